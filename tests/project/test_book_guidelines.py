"""An update takes a guideline out only if its own book has dropped it."""

from pathlib import Path

import pytest

from m6spell import project as ops
from tests.convert.test_guidelines import SPELL
from tests.support import typed

HEADING = "### Creo Ignem Guidelines\n\n"
FIRST = ["2: Light a wick", "4: Toast a bun", "5: Dry a cloak", "10: Fire a kiln"]


@pytest.mark.parametrize(
    ("name", "second"),
    [
        ("book.md", ["2: Heat a nail", "15: Melt lead"]),
        ("book.md", FIRST[:3]),
        ("-", ["2: Heat a nail", "15: Melt lead"]),
        ("-", [FIRST[0], FIRST[3]]),
    ],
    ids=["same title", "first pages", "another paste", "some pasted again"],
)
def test_another_list_or_a_part_of_one_takes_none_out(tmp_path, monkeypatch, name, second):
    monkeypatch.chdir(tmp_path)
    for lines, flags in ((FIRST, ""), (second, "--update")):
        text = HEADING + "".join(f"Level {line}\n\n" for line in lines) + SPELL
        Path("book.md").write_text(text)
        result = typed(f"convert {name} -o b.spell {flags}", input=text)
        assert result.exit_code == 0, result.output
    kept = [f"{each.base}: {each.text}" for each in ops.load().grimoire.guidelines]
    assert sorted(kept) == sorted({*FIRST, *second})
