"""The compendium XML of the Fight Club 5 and Game Master 5 apps."""

import re

from m6spell.convert.readers.record import Record, Surroundings
from m6spell.convert.stat_block import FieldName, StatBlock
from m6spell.convert.vendors import fifth_edition as wording
from m6spell.convert.vendors.description import plain_blocks

# "Source: Spells of the Fens p. 12", closing the text
CITATION = re.compile(r"^[ \t]*+Source:\s++(.{1,300}(?:\n\t.{1,300}){0,9})\Z", re.MULTILINE)
# The apps filter by class only, so compendiums list "School: Evocation" or "Touch Spells" as one.
NOT_A_CLASS = re.compile(r"School:|.* Spells$|Ritual Caster")


def is_spell(record: Record, around: Surroundings) -> bool:
    """A <spell> with only a name and classes just adds a spell to those classes' lists."""
    is_placed = around.keys[-2:] == ("compendium", "spell") or around.keys == ("spell",)
    return is_placed and "text" in record and ("time" in record or "school" in record)


def read(record: Record, around: Surroundings) -> StatBlock:
    text = "\n".join(each if isinstance(each, str) else "" for each in record.each("text")).strip()
    citation = CITATION.search(text)
    cited = " ".join(citation[1].split()) if citation else ""
    book = wording.book_from(cited)
    names = [re.sub(r"\[\d+\]", "", name).strip() for name in record.words("classes").split(",")]
    names = [name for name in names if not NOT_A_CLASS.match(name)]
    fields: dict[FieldName, str] = {
        "school": wording.school_from(record.words("school")),
        "time": wording.time_from(record.words("time")),
        "range": record.words("range"),
        "duration": record.words("duration"),
        "components": record.words("components"),
    }
    return StatBlock(
        name=record.words("name"),
        game="5e",
        span=around.span,
        level=wording.level_from(record.words("level")) or 0,
        classes=wording.classes_from(name for name in names if "(" not in name),
        fields=wording.stated(fields),
        body=plain_blocks(text[: citation.start()] if citation else text),
        ritual=record.flag("ritual"),
        tags=wording.subclass_tags(name for name in names if "(" in name),
        book=book,
        origin=cited if book and cited != book else None,
    )
