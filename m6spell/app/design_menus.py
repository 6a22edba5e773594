"""The menus of an Ars design, which the Table and Write share."""

from collections.abc import Iterable, Sequence
from zlib import crc32

from m6spell.language.guidelines import guidelines_for
from m6spell.model.design import Guideline
from m6spell.rules.design import STEPS

STEP_MENUS = {
    parameter: {name: f"{name} (+{steps})" if steps else name for name, steps in table.items()}
    for parameter, table in STEPS.items()
}


def guideline_menu(own: Iterable[Guideline], arts: Sequence[str]) -> dict[str, Guideline]:
    """By keys that never come to mean another guideline, however old the page is."""
    return {
        f"{crc32(f'{each.arts} {each.base} {each.text}'.encode()):x}": each
        for each in guidelines_for(own, arts)
    }
