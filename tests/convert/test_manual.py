"""The manual's example of a record of one's own, and the same as nested YAML."""

import re

import pytest

from m6spell.model.templates import filled
from tests.support import ROOT, grimoire_of, run

PAGE = (ROOT / "docs" / "reference" / "conversion.md").read_text(encoding="utf-8")
CSV = re.search(r"```csv\n(.*?)```", PAGE, re.DOTALL)[1]
YAML = """\
title: Spells of the Fens
spells:
  cleric:
    level 2:
      Bog Sink:
        range: 50 feet
        duration: 1 turn
        description: The ground swallows one creature, for 1d10 damage.
"""


@pytest.mark.parametrize("example", [CSV, YAML], ids=["csv", "yaml"])
def test_the_examples_give_one_spell(example):
    (spell,) = grimoire_of(run("convert", "-", input=example).stdout).spells
    assert (spell.name, spell.level, spell.classes[0].name) == ("Bog Sink", 2, "cleric")
    assert filled(spell).text == "The ground swallows one creature, for 1d6+2 damage."
