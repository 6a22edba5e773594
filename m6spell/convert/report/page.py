"""One self-contained page: what was left out, then the spells to review, then the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from m6spell.convert.passes.sequence import Converted
from m6spell.convert.pipeline import Conversion, reviews_of
from m6spell.convert.report.differences import marked
from m6spell.convert.report.sides import original_side, result_side
from m6spell.model.diagnostics import Diagnostic
from m6spell.prose.lexicon import UNPRINTABLE

TEMPLATES = Environment(
    loader=PackageLoader("m6spell.convert", "report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True, slots=True)
class Comparison:
    anchor: str
    entry: Converted
    reviews: list[str]
    originals: list[Markup]
    result: Markup


def report_html(conversion: Conversion, problems: Sequence[Diagnostic] = ()) -> str:
    groups: dict[str, list[Comparison]] = {"To review": [], "Changed": [], "Same wording": []}
    for number, entry in enumerate(conversion.entries, 1):
        comparison = _compared(entry, f"spell-{number}")
        is_changed = entry.changes or entry.spell.effects or entry.spell.variants
        group = "To review" if comparison.reviews else "Changed" if is_changed else "Same wording"
        groups[group].append(comparison)
    sources = dict.fromkeys(filter(None, (spell.source for spell in conversion.spells)))
    page = TEMPLATES.get_template("report.html").render(
        title=next(iter(sources)) if len(sources) == 1 else f"Spells from {len(sources)} sources",
        conversion=conversion,
        problems=problems,
        groups={title: group for title, group in groups.items() if group},
    )
    return UNPRINTABLE.sub("", page)


def _compared(entry: Converted, anchor: str) -> Comparison:
    result = result_side(entry.spell)
    pairs = [marked(original_side(block), result) for block in entry.blocks]
    originals = [Markup(original) for original, _ in pairs]
    return Comparison(anchor, entry, reviews_of(entry.spell), originals, Markup(pairs[0][1]))
