"""Carrying what a source has changed in one spell into the author's edited copy of it.

There are three versions of everything: `old` and `new` as converted, and `mine` in the author's
file. A line or paragraph follows the source only where `mine` still equals `old`.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from m6spell.language.blocks import Block, text_lines
from m6spell.language.compile import compile_sources
from m6spell.language.fields import SUGGESTED
from m6spell.language.format import canonical_value
from m6spell.language.layout import CommentedLine, laid_out, written
from m6spell.language.lines import Line
from m6spell.language.parse import Parsed, parse_source
from m6spell.language.revision import Revision, last_line, stated_lines
from m6spell.language.write import write_spells
from m6spell.model.diagnostics import quoted
from m6spell.model.grimoire import name_key
from m6spell.model.source import Source
from m6spell.model.spell import Spell
from m6spell.project.pairing import same_paragraphs

LONGEST_QUOTE = 2_000  # of the source's words in a review
BREAK = Line("text")
SAYS = "The newer source has {new} where your edit is kept. Take what you want of it."
DROPS = "The newer source no longer has {old}, but your edit of it is kept. Delete it if you agree."
TANGLED = (
    "The newer source changes this spell in ways that do not fit your edits, so none was made. "
    "It now has: {new}"
)

Paragraph = list[Line]


def merge_spell(
    revision: Revision, mine: Parsed, old: Spell, new: Spell, settled: Collection[str] = ()
) -> bool:
    """Whether there was a clash. `settled` are fields that the top of the file has seen to."""
    older, newer = _as_written(old), _as_written(new)
    assert mine.block.header
    place = mine.block.header.span.line, last_line((mine, *mine.variants)[-1].block)
    mistakes = _mistakes(revision, mine, place)
    # An effect that the source has dropped may still be shown in a paragraph of the author's.
    for keeps_effects in (False, True):
        merge = _Merge(revision, settled, keeps_effects)
        merge.spell(mine, older, newer)
        if _mistakes(revision, mine, place) <= mistakes:
            return merge.has_clash
        revision.restore(*place)
    had = {written(line) for line in _all_lines(older)}
    fresh = " / ".join(text for text in map(written, _all_lines(newer)) if text not in had)
    merge.clash(mine.block, TANGLED, new=fresh or "less")
    return True


def _as_written(spell: Spell) -> Parsed:
    return parse_source(Source("", write_spells([spell]))).value[0]


def _all_lines(spell: Parsed) -> Iterator[Line]:
    yield from spell.defaults
    for part in (spell, *spell.variants):
        yield from filter(None, (part.block.header, *stated_lines(part.block)))


def _mistakes(revision: Revision, spell: Parsed, place: tuple[int, int]) -> int:
    text = "\n".join((*map(written, spell.defaults), revision.between(*place)))
    found = compile_sources([Source("", text)]).diagnostics
    return sum(each.severity == "error" for each in found)


@dataclass
class _Merge:
    revision: Revision
    settled: Collection[str]
    keeps_effects: bool
    has_clash: bool = False

    def spell(self, mine: Parsed, old: Parsed, new: Parsed) -> None:
        self.block(mine, old, new)
        mines, olds, news = map(_variants, (mine, old, new))
        last = (mine, *mine.variants)[-1].block
        for key in dict.fromkeys((*olds, *news)):
            own, was, now = mines.get(key), olds.get(key), news.get(key)
            if own and was and now:
                self.block(own, was, now)
            elif own and was and _meaning(own) == _meaning(was):
                self.revision.remove_block(own.block)
            elif own and was:
                self.clash(own.block, DROPS, old=_meaning(was)[0])
            elif own and now and _meaning(own) != _meaning(now):
                self.clash(own.block, SAYS, new=" / ".join(_meaning(now)))
            elif now and not own and not was:
                assert now.block.header
                lines = list(map(CommentedLine, stated_lines(now.block)))
                self.revision.add_block(last, laid_out(CommentedLine(now.block.header), lines))

    def block(self, mine: Parsed, old: Parsed, new: Parsed) -> None:
        own, was, now = (part.block.header for part in (mine, old, new))
        if own and was and now and own.value == was.value != now.value:
            self.revision.replace(own, [now])
        mines, olds, news = map(_statements, (mine, old, new))
        for key in dict.fromkeys((*olds, *news)):
            if key not in self.settled:
                self.statement(mine, *(lines.get(key, []) for lines in (mines, olds, news)))
        self.text(mine.block, *(_paragraphs(part.block) for part in (mine, old, new)))

    def statement(self, part: Parsed, mine: list[Line], old: list[Line], new: list[Line]) -> None:
        """One field, stat or effect. A stat may have several lines."""
        own, was, now = (list(map(canonical_value, lines)) for lines in (mine, old, new))
        if now in (was, own) or (self.keeps_effects and not new and old[0].kind == "effect"):
            return
        is_default = bool(mine) and mine[0] in part.defaults
        if own != was:
            # Neither a choice for the whole file nor confirmed Arts give way to a doubt.
            if not is_default and not (new and new[0].key == "arts" and SUGGESTED in now[0]):
                lines = " / ".join(map(written, new or old))
                self.clash(part.block, SAYS if new else DROPS, old=lines, new=lines)
        elif mine and not is_default:
            self.replace(mine, new)
        else:
            for line in new:
                self.revision.add(part.block, line)

    def text(
        self, block: Block, mine: list[Paragraph], old: list[Paragraph], new: list[Paragraph]
    ) -> None:
        own, was, now = (list(map(_words, side)) for side in (mine, old, new))
        if now in (was, own):
            return
        to_mine, to_new = same_paragraphs(was, own), same_paragraphs(was, now)
        dropped = set()
        for place, words in enumerate(was):
            edited = own[to_mine[place]] if place in to_mine else None
            newer = now[to_new[place]] if place in to_new else None
            if newer in (words, edited):
                continue
            if edited != words:
                self.clash(block, SAYS if newer else DROPS, old=words, new=newer or "")
            elif newer:
                self.replace(mine[to_mine[place]], new[to_new[place]])
            else:
                dropped.add(to_mine[place])
        self.drop(block, mine, dropped)
        # What the source adds goes after the nearest paragraph above it that the author has kept.
        stays = {second: to_mine.get(first) for first, second in to_new.items()}
        typed = {own[place] for place in set(range(len(own))) - set(to_mine.values())}
        added: dict[int | None, list[Line]] = {}
        above = None
        for place, paragraph in enumerate(new):
            if place not in stays and now[place] not in typed:
                added.setdefault(above, []).extend((BREAK, *paragraph))
            above = above if stays.get(place) is None else stays[place]
        first = next((each for place, each in enumerate(mine) if place not in dropped), None)
        for above, lines in added.items():
            if above is not None:
                self.revision.insert(mine[above][-1], lines)
            elif first:
                self.revision.insert(first[0], [*lines[1:], BREAK], before=True)
            elif mine:
                self.revision.insert(mine[0][0], lines[1:])
            else:
                self.revision.add_text(block, lines[1:])

    def drop(self, block: Block, paragraphs: list[Paragraph], dropped: Collection[int]) -> None:
        """Each with one of the breaks beside it."""
        breaks = {line.span.line: line for line in block.of_kind("text") if line.span.length}
        breaks = {number: line for number, line in breaks.items() if not line.value}
        first_kept = next((n for n in range(len(paragraphs)) if n not in dropped), len(paragraphs))
        for place in dropped:
            lines = paragraphs[place]
            beside = lines[0].span.line - 1 if place > first_kept else lines[-1].span.line + 1
            self.replace([*lines, *filter(None, [breaks.get(beside)])], [])

    def replace(self, old: Sequence[Line], new: Sequence[Line]) -> None:
        for place, line in enumerate(old):
            self.revision.replace(line, [] if place else new)

    def clash(self, block: Block, wording: str, old: str = "", new: str = "") -> None:
        review = wording.format(old=quoted(old), new=quoted(new, LONGEST_QUOTE))
        self.has_clash = True
        if all(line.value != review for line in block.lines):
            self.revision.add(block, Line("field", "review", review))


def _variants(spell: Parsed) -> dict[tuple[str, str], Parsed]:
    """A spell has one reversed form, whatever it is called."""
    headers = ((part.block.header, part) for part in spell.variants)
    return {
        (header.key, "" if header.key == "reverse" else name_key(part.spell.name)): part
        for header, part in headers
        if header
    }


def _statements(part: Parsed) -> dict[str, list[Line]]:
    """By what they state. Each review is a statement of its own."""
    statements: dict[str, list[Line]] = {}
    for line in part.lines:
        if line.kind == "field":
            key = f"review {line.value}" if line.key == "review" else line.key
            statements.setdefault(key, []).append(line)
        elif line.kind in ("stat", "effect"):
            statements.setdefault(f"{line.kind} {line.key.casefold()}", []).append(line)
    return statements


def _paragraphs(block: Block) -> list[Paragraph]:
    """A table or a list is one, since its rows depend on each other."""
    runs = groupby(text_lines(block), key=lambda line: bool(line.value))
    return [list(lines) for is_filled, lines in runs if is_filled]


def _words(paragraph: Paragraph) -> str:
    """Wrapping a paragraph anew is no edit of it."""
    return " ".join(word for line in paragraph for word in line.value.split())


def _meaning(part: Parsed) -> list[str]:
    """Its header, and all that it says, whatever the layout."""
    assert part.block.header
    lines = (line for lines in _statements(part).values() for line in lines)
    stated = (written(Line(line.kind, line.key, canonical_value(line))) for line in lines)
    return [written(part.block.header), *sorted(stated), *map(_words, _paragraphs(part.block))]
