import re
from pathlib import Path

from tests.convert.converting import outcome

PAGE = Path(__file__).parents[4] / "docs" / "conversion-dice.md"


def test_the_manual_shows_real_results():
    examples = re.findall(r"^\| `(.+)` \| `(.+)` \|$", PAGE.read_text("utf-8"), re.MULTILINE)
    assert len(examples) > 20
    assert [(source, outcome(source)[0]) for source, _ in examples] == examples
