"""The examples in docs/conversion.md."""

import re

import pytest

from m6spell.model.templates import filled
from tests.support import ROOT, grimoire_of, run

PAGE = (ROOT / "docs" / "conversion.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("language", ["csv", "yaml"])
def test_the_examples_give_one_spell(language):
    example = re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]
    (spell,) = grimoire_of(run("convert", "-", input=example).stdout).spells
    assert (spell.name, spell.level, spell.classes[0].name) == ("Bog Sink", 2, "cleric")
    assert filled(spell).text == "The ground swallows one creature, for 1d6+2 damage."
