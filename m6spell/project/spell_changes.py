"""Renaming, copying and deleting one spell. Each refuses a spell that is not the one `seen`."""

import re
from collections.abc import Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path

from m6spell.language.lines import read_lines
from m6spell.model import limits
from m6spell.model.diagnostics import M6SpellError, error, quoted
from m6spell.model.grimoire import Grimoire, name_key
from m6spell.model.source import CONTROLS, Source
from m6spell.model.spell import Spell
from m6spell.model.term import Term
from m6spell.project.change import Change, stale
from m6spell.project.finding import is_spell_file, real
from m6spell.project.following import rewriting
from m6spell.project.loading import Project
from m6spell.project.passages import Passage, passage_at, renamed
from m6spell.prose.lexicon import UNPRINTABLE


def spell_named(project: Project, name: str, paths: Sequence[Path]) -> Spell:
    """By its name or id. Of namesakes, the one that is in these paths."""
    places = list(map(real, paths))
    inside = [
        spell
        for spell in project.grimoire.matching(name)
        if spell.span and any(map(real(Path(spell.span.file)).is_relative_to, places))
    ]
    return inside[0] if len(inside) == 1 else project.grimoire.find(name)


def spell_version(project: Project, spell: Spell) -> str:
    """Changes when the spell does, and when it is copied."""
    state = spell, spell.span and spell.span.file, _copy_name(spell, project.grimoire)
    return sha256(ascii(state).encode()).hexdigest()[:16]


def rename_spell(project: Project, spell: Spell, name: str, seen: str | None = None) -> Change[str]:
    """Gives the new name."""
    name, grimoire = checked_name(name, "spell"), project.grimoire
    file, text, passage = _located(project, spell, seen)
    (header,) = read_lines(Source("", f"spell {name}"))
    if (header.kind, header.value) != ("header", name) or "[" in name or "]" in name:
        message = f"{quoted(name)} cannot be a spell's name, since no link could lead to it"
        raise M6SpellError(error("bad-value", message, hint="leave out the brackets or colon"))
    spells = (each for each in grimoire.spells if each.id != spell.id)
    others: tuple[Spell | Term, ...] = (
        *(part for each in spells for part in (each, *each.variants)),
        *grimoire.terms,
    )
    taken = next((each for each in others if name_key(each.name) == name_key(name)), None)
    if taken and name_key(name) != name_key(spell.name):
        message = f"the name {quoted(name)} is taken"
        raise M6SpellError(error("duplicate-spell", message, taken.span, "choose another name"))
    # What refers to it could be in any file, so none may be left unread.
    elsewhere = (x for x in project.errors if x.span and not is_spell_file(Path(x.span.file).name))
    if errors := [*elsewhere, *(each for each in project.left_out if each.severity == "error")]:
        refusal = error("cannot-rename", "nothing was renamed", hint="correct those above first")
        raise M6SpellError(*dict.fromkeys(errors), refusal)
    new = text[: passage.start] + renamed(passage.text, name) + text[passage.end :]
    words = f"renaming {spell.name} to {name}"
    return rewriting(project, words, {file: new}, renamed={spell.span: name}).giving(name)


def copy_spell(project: Project, spell: Spell, seen: str | None = None) -> Change[str]:
    """Gives the copy's name."""
    file, text, passage = _located(project, spell, seen)
    name = _copy_name(spell, project.grimoire)
    own = passage.alone
    new = f"{text[: own.end]}\n\n{renamed(own.text, name)}{text[own.end :]}"
    return rewriting(project, f"copying {spell.name}", {file: new}).giving(name)


def delete_spell(project: Project, spell: Spell, seen: str | None = None) -> Change[None]:
    """Links to it become plain words, and it leaves casters' lists."""
    file, text, passage = _located(project, spell, seen)
    above, below = text[: passage.start], text[passage.alone.end :]
    if below.strip():
        new = above + below.lstrip("\n")
    else:
        new = above.rstrip("\n") + "\n" if above.strip() else ""
    return rewriting(
        project, f"deleting {spell.name}", {file: new}, renamed={spell.span: None}, prune=True
    )


def checked_name(name: str, kind: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise M6SpellError(error("bad-value", f"a {kind} needs a name"))
    if CONTROLS.search(name) or UNPRINTABLE.search(name) or re.search("[\ud800-\udfff]", name):
        raise M6SpellError(error("bad-value", "this name holds a character that cannot be shown"))
    if len(name) > limits.NAME_CHARACTERS:
        message = f"this name is over the limit of {limits.NAME_CHARACTERS} characters"
        raise M6SpellError(error("too-large", message))
    return name


def _copy_name(spell: Spell, grimoire: Grimoire) -> str:
    names = (f"{spell.name} {number}" for number in count(2))
    return next(name for name in names if not grimoire.matching(name))


def _located(project: Project, spell: Spell, seen: str | None) -> tuple[Path, str, Passage]:
    if spell not in project.grimoire.matching(spell.name) or seen not in (
        None,
        spell_version(project, spell),
    ):
        raise stale(spell.name)
    source = spell.span and project.source(file := Path(spell.span.file))
    if not (spell.span and source and is_spell_file(file.name)):
        message = f"{spell.name} is from a database, which is not edited"
        raise M6SpellError(error("not-a-spell-file", message, hint="name the .spell files instead"))
    passage = passage_at(source.text, spell.span.line)
    # A first line with a slip in it starts no passage, so the spell above would be taken too.
    headers = (each.block.header for each in project.parsed)
    broken = (each.span for each in headers if each and each.broken)
    if passage is None or any(
        each.file == source.name and passage_at(source.text, each.line) == passage
        for each in broken
    ):
        message = f"it is not clear where {spell.name} starts and ends"
        raise M6SpellError(error("outside-spell", message, spell.span, "mend its mistakes first"))
    return file, source.text, passage
