"""Fields that books put after the text: a design line, the classes, the material component."""

import re
from collections.abc import Sequence

from m6spell.convert.find.fields import without_stop
from m6spell.convert.readers.document import joined
from m6spell.convert.vocabulary.labels import meaning_of
from m6spell.convert.vocabulary.level_line import sort_words
from m6spell.prose import (
    Block,
    Blocks,
    Heading,
    Paragraph,
    Runs,
    cut,
    plain,
    stripped,
    texts,
    with_runs,
)

Values = list[tuple[str, str]]  # each with its label

# "(Base 4, +1 Touch, +2 Sun)", at the end of a paragraph or as one
DESIGN_LINE = re.compile(r"\((?:Base\b|Design\b)")
DESIGN_NOTE = re.compile(r"[,;.]? (?P<mark>[*†‡]) ?[A-Za-z]+ [a-z]")
LONE_ASIDE = re.compile(r"\([^()]{3,200}\)\.?")
# D&D Beyond's footnote: "* - (a firefly in a jar)"
MATERIAL_NOTE = re.compile(r"\**+ ?- ?\((.+)\)")
CLOSING_FIELD = re.compile(r"([A-Z][A-Za-z ]{3,20})[:.] +(.{1,200})")
RUN_IN_FIELD = re.compile(r"(?:(?<=[.;”\"]) |^)(Range|Duration): ((?:[^:.]|\.(?! [A-Z]))+)$")
CLOSING_MEANINGS = ("classes", "book", "tags", "design")


def split_closing(body: Blocks, *, is_ars: bool) -> tuple[Blocks, Values]:
    """The text, and the labelled values taken from its end."""
    if is_ars and (split := _split_design(body)):
        return split
    blocks = list(body)
    values = []
    while blocks:
        closing = CLOSING_FIELD.fullmatch(_words(blocks[-1]))
        if note := MATERIAL_NOTE.fullmatch(_words(blocks[-1])):
            values.append(("materials", note[1]))
        elif closing and meaning_of(closing[1]) in CLOSING_MEANINGS:
            values.append((closing[1], closing[2].rstrip(".")))
        elif _is_card_foot(blocks):
            values.append(("Type", _words(blocks[-1])))
        else:
            break
        blocks.pop()
    for block in blocks[1:]:  # a note may come after the classes
        closing = CLOSING_FIELD.fullmatch(_words(block))
        if closing and meaning_of(closing[1]) == "classes":
            line = sort_words(closing[2])
            if len(line.traits.classes) > len(line.unknown):
                blocks.remove(block)
                values.append(("classes", closing[2]))
                break
    return tuple(blocks), values[::-1]


def _is_card_foot(blocks: Sequence[Block]) -> bool:
    """Nothing but classes or a level line, after the last sentence."""
    foot = _words(blocks[-1])
    if len(blocks) < 2 or len(foot) > 100 or not isinstance(blocks[-1], Paragraph):
        return False
    line = sort_words(foot)
    is_plain = not (line.unknown or line.asides or re.search(r"(?i)[.:]|spells|list", foot))
    is_telling = line.traits.classes or (line.traits.has_level and line.schools)
    is_ended = not isinstance(blocks[-2], Paragraph) or _words(blocks[-2]).endswith((".", ".)"))
    return bool(is_plain and is_telling and is_ended)


def split_run_in_fields(body: Blocks) -> tuple[Blocks, Values]:
    """The oldest books end a spell's paragraph with "Duration: 2 turns. Range: 12”."."""
    values: Values = []
    while body and isinstance(last := body[-1], Paragraph) and len(values) < 2:
        text = plain(last.runs)
        found = RUN_IN_FIELD.search(text, max(0, len(text) - 100))
        if not found or not (found.start() or body[1:]):
            break
        values.insert(0, (found[1], without_stop(found[2].rstrip("; "))))
        body = (
            (*body[:-1], Paragraph(cut(last.runs, 0, found.start())))
            if found.start()
            else body[:-1]
        )
    return body, values


def _words(block: Block) -> str:
    """Of a paragraph, or of a list with one item."""
    words = list(texts((block,)))
    return "" if words[1:] or isinstance(block, Heading) else "".join(words)


def _split_design(body: Blocks) -> tuple[Blocks, Values] | None:
    values: Values = []

    def without_design(runs: Runs) -> Runs:
        text = plain(runs)
        if values or not (found := DESIGN_LINE.search(text)):
            return runs
        end = found.start() + _closing_bracket(text[found.start() :])
        # A design line is never printed, so a footnote inside it goes to the text.
        note = DESIGN_NOTE.search(text, found.start(), end)
        values.append(("design", text[found.start() + 1 : note.start() if note else end]))
        footnote = cut(runs, note.start("mark"), end) if note else ()
        after = cut(runs, len(text) - len(text[end + 1 :].lstrip(". ")))
        return joined((stripped(cut(runs, 0, found.start())), footnote, after), " ")

    blocks = [block for block in with_runs(body, without_design) if any(texts((block,)))]
    if not values and blocks[1:] and LONE_ASIDE.fullmatch(_words(blocks[-1])):
        values.append(("design", _words(blocks.pop()).rstrip(".")[1:-1]))
    return (tuple(blocks), values) if values else None


def _closing_bracket(text: str) -> int:
    depth = 0
    for index, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if not depth:
            return index
    return len(text)
