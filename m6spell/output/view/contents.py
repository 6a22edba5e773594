"""What either book holds and in what order: its spells in groups, and the author's chapters."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import PurePath

from m6spell.model.book_options import Order
from m6spell.model.grimoire import Grimoire, name_key
from m6spell.model.source import Source, without_controls
from m6spell.model.spell import Spell
from m6spell.output.runs import Filling, blocks_of, capitalized
from m6spell.output.selection import Handout
from m6spell.output.view.casting import link_target
from m6spell.output.view.indexes import alphabetical, name_order
from m6spell.output.view.spell import SpellView
from m6spell.output.view.terms import terms_blocks
from m6spell.prose import Block, Blocks, Heading, plain, texts, with_pictures

NO_SCHOOL = "Other Spells"
# What note-taking programs put on top of a file, between two lines of dashes
FRONT_MATTER = re.compile(r"\A\s*---\n(?:[\w-]+:.*\n)(?:(?:[\w-]+:|[ -] ).*\n)*+---\n")
STATED_TITLE = re.compile(r"""^title: *["']?(.*?)["']? *$""", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Part:
    title: str  # empty for what comes before a chapter's first subheading
    blocks: Blocks


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    parts: tuple[Part, ...]

    def wording(self) -> str:
        parts = (text for part in self.parts for text in (part.title, *texts(part.blocks)))
        return "\n".join((self.title, *parts))


def spell_groups(
    spells: Iterable[Spell], views: Iterable[SpellView], order: Order
) -> list[tuple[str, list[SpellView]]]:
    """Each with its heading. In order of name or of file there is one, with none."""

    def place(pair: tuple[Spell, SpellView]) -> tuple[object, ...]:
        spell, view = pair
        if order == "file" and spell.span:
            return PurePath(spell.span.file.casefold()).parts, spell.span.line
        school = _school(view) if order == "school" else ""
        level = view.level * (order != "name")
        return not school, alphabetical(school), level, name_order(spell)

    def heading(view: SpellView) -> str:
        if order == "school":
            return _school(view) or NO_SCHOOL
        return view.level_label if order == "level" else ""

    ordered = (view for _, view in sorted(zip(spells, views, strict=True), key=place))
    groups = [list(group) for _, group in groupby(ordered, lambda view: name_key(heading(view)))]
    return [(heading(group[0]), group) for group in groups]


def _school(view: SpellView) -> str:
    """Without any note in brackets, as in "Evocation (fire)" and "Rego Auram (Vim)"."""
    return re.split(r"(?<=.)[(\[]", view.category)[0].strip()


def book_terms(handout: Handout) -> Blocks:
    return terms_blocks(handout, (chapter.text for chapter in handout.grimoire.chapters.values()))


def chapters(paths: Sequence[str], grimoire: Grimoire) -> list[Chapter]:
    sources = (grimoire.chapters[path] for path in paths if path in grimoire.chapters)
    return [chapter for source in sources for chapter in _chapters(source, grimoire)]


def _chapters(source: Source, grimoire: Grimoire) -> Iterator[Chapter]:
    """A file's largest headings start chapters if it opens with one, and the next largest parts."""
    text, title = source.text, capitalized(re.sub(r"[-_ ]+", " ", PurePath(source.name).stem))
    if front := FRONT_MATTER.match(text):
        stated = STATED_TITLE.search(front[0])
        text, title = text[front.end() :], (stated and without_controls(stated[1])) or title
    filling = Filling(link=partial(link_target, grimoire))
    blocks = with_pictures(
        blocks_of(text, filling), partial(grimoire.pictures.of_file, source.name)
    )
    depths = sorted({block.depth for block in blocks if isinstance(block, Heading)})
    opening = next((block for block in blocks if block.kind != "figure"), None)
    is_titled = depths[:1] == [1] or (isinstance(opening, Heading) and opening.depth == depths[0])
    top, below, *_ = (*([] if is_titled else [0]), *depths, 0, 0)
    first, *rest = _parted(blocks, top)
    if rest:  # what stands above the first heading, such as a picture, goes under it
        rest[0] = replace(rest[0], blocks=first.blocks + rest[0].blocks)
    for whole in rest or [first]:
        yield Chapter(whole.title or title, tuple(_parted(whole.blocks, below)))


def _parted(blocks: Blocks, depth: int) -> list[Part]:
    parts: list[tuple[str, list[Block]]] = [("", [])]
    for block in blocks:
        if isinstance(block, Heading) and block.depth == depth:
            parts.append((plain(block.runs), []))
        else:
            parts[-1][1].append(block)
    return [Part(title, tuple(own)) for title, own in parts]
