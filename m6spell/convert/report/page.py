"""One self-contained page: trouble, what was left out, the spells to review, then the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from m6spell.convert.passes.sequence import Converted
from m6spell.convert.pipeline import Conversion, reviews_of
from m6spell.convert.report.differences import marked
from m6spell.convert.report.pictures import pictures_of
from m6spell.convert.report.sides import original_side, result_side
from m6spell.convert.stat_block import LeftOut
from m6spell.model.diagnostics import Diagnostic
from m6spell.model.grimoire import name_key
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
        comparison = compared(entry, f"spell-{number}")
        is_changed = "<ins>" in comparison.result or "<del>" in "".join(comparison.originals)
        group = "To review" if comparison.reviews else "Changed" if is_changed else "Same wording"
        groups[group].append(comparison)
    left_out: dict[str, list[LeftOut]] = {}
    for each in conversion.left_out:
        left_out.setdefault(each.reason, []).append(each)
    sources = dict.fromkeys(filter(None, (spell.source for spell in conversion.spells)))
    blocks = (x for group in groups.values() for each in group for x in each.entry.blocks)
    page = TEMPLATES.get_template("report.html").render(
        title=next(iter(sources)) if len(sources) == 1 else f"Spells from {len(sources)} sources",
        conversion=conversion,
        problems=problems,
        left_out=left_out,
        pictures=pictures_of(each for block in blocks for each in block.clippings),
        groups={title: group for title, group in groups.items() if group},
    )
    return UNPRINTABLE.sub("", page)


def compared(entry: Converted, anchor: str = "") -> Comparison:
    """A reversed form with a stat block of its own is compared with that."""
    spell, reverse = entry.spell, entry.spell.reverse
    own = [bool(reverse and name_key(x.name) == name_key(reverse.name)) for x in entry.blocks]
    sides = {False: result_side(replace(spell, reverse=None) if any(own) else spell)}
    if reverse and any(own):
        sides[True] = result_side(reverse)
    pairs = [marked(original_side(x), sides[y]) for x, y in zip(entry.blocks, own, strict=True)]
    result = Markup(pairs[0][1])
    if reverse and any(own[1:]):
        result += Markup("<h4>Reversed: {}</h4>").format(reverse.name)
        result += Markup(pairs[own.index(True)][1])
    originals = [Markup(original) for original, _ in pairs]
    return Comparison(anchor, entry, reviews_of(spell), originals, result)
