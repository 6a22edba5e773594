"""What a book's owner says of it: some of its spells, what its labels mean, what is no spell."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from m6spell.convert.vocabulary.labels import key_of, meaning_of
from m6spell.model.diagnostics import Diagnostic, M6SpellError, did_you_mean, error, quoted

KEPT, DROPPED = "kept in the text", "left out"  # the meanings that only an owner can give
# What `--label` takes after its "=", and the meaning that each has in the vocabulary
FIELDS = {
    field: meaning_of(field) or field
    for field in "level school classes time range area target duration components materials save "
    "attack ritual concentration arts tags source stat".split()
} | {"text": KEPT, "none": DROPPED}
REFUSED = "What you said is no spell, or is like it"
UNWANTED = "A field that you said to leave out"
WITH_LEVEL = re.compile(r"(.*\S)\s*=\s*([^=]*)")


@dataclass(frozen=True, slots=True)
class Example:
    name: str  # as the book prints it
    level: int | None = None  # as the book numbers it


@dataclass(frozen=True, slots=True)
class Teaching:
    """Each as it was typed, which is all that is stored."""

    examples: tuple[str, ...] = ()  # "Mend Pot" or "Mend Pot=1"
    labels: tuple[str, ...] = ()  # "Reach=range"
    not_spells: tuple[str, ...] = ()

    def spells(self) -> list[Example]:
        return list(map(_example, self.examples))

    def meanings(self) -> dict[str, str]:
        """By each label's key."""
        return dict(map(_label, self.labels))


UNTAUGHT = Teaching()


def unknown_example(name: str, names: Iterable[str]) -> Diagnostic:
    by_key = {each.casefold(): each for each in names}
    nearest = [quoted(by_key[each]) for each in get_close_matches(name.casefold()[:100], by_key)]
    hint = f"the nearest names are {', '.join(nearest)}" if nearest else None
    message = f"the book describes no spell named {quoted(name)}"
    return error("unknown-example", message, hint=hint or "give a name as the book prints it")


def _example(typed: str) -> Example:
    parts = WITH_LEVEL.fullmatch(typed.strip())
    name, level = parts.groups() if parts else (typed.strip(), "")
    if not key_of(name) or (parts and not re.fullmatch("[0-9]{1,3}", level)):
        message = f"the example {quoted(typed)} is neither NAME nor NAME=LEVEL"
        raise M6SpellError(error("bad-example", message, hint='write it as "Mend Pot=1"'))
    return Example(name, int(level) if level else None)


def _label(typed: str) -> tuple[str, str]:
    word, _, field = (part.strip() for part in typed.rpartition("="))
    if not key_of(word):
        message = f"the label {quoted(typed)} is not WORD=FIELD"
        raise M6SpellError(error("bad-label", message, hint="write it as Reach=range"))
    meaning = FIELDS.get(field.casefold()) or meaning_of(field) or ""
    if meaning not in FIELDS.values():
        hint = did_you_mean(field, FIELDS) or f"the fields are {', '.join(FIELDS)}"
        raise M6SpellError(error("bad-label", f"there is no field {quoted(field)}", hint=hint))
    return key_of(word), meaning
