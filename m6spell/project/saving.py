"""Saving what was typed in an editor, into a file that may have changed since it was opened."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from m6spell.model.diagnostics import M6SpellError, Span, error, quoted
from m6spell.model.grimoire import name_key
from m6spell.project.caster_changes import rewriting_settings
from m6spell.project.change import Change, text_of
from m6spell.project.finding import is_spell_file, real, roots
from m6spell.project.following import Renamed, rewriting
from m6spell.project.loading import Project
from m6spell.project.passages import Passage, passage_at, passages, place_of, refuse_stray_lines
from m6spell.project.reconciling import GAP, merged_parts, merged_spells, refuse_twins, spell_key

LONGEST_FILE_NAME = 200  # in bytes, which leaves room for a baseline's and a copy's


@dataclass(frozen=True, slots=True)
class Saved:
    text: str  # what the editor should hold now
    names: list[str]  # of the spells and terms in that
    merged: bool  # whether it has taken in changes from the file


class Clash(M6SpellError):  # noqa: N818
    """The same spell or setting was changed in the file too."""

    def __init__(self, file: Path, theirs: str, mine: str) -> None:
        message = "this has changed in the file since it was opened, so nothing was saved"
        super().__init__(error("file-changed", message, Span(str(file))))
        self.theirs = theirs  # the file's version of what was opened; empty if that has gone
        self.mine = mine  # what would stand in its place if it were overruled


def own_file(project: Project, name: str) -> Path:
    """The settings or a spell file. No name leads anywhere else, not even through a link."""
    folder, settings = real(roots(project.paths)[0]), project.settings_file
    if name == Path(os.path.relpath(settings, folder)).as_posix():
        file, home = settings, settings.parent
    else:
        file, home = folder / name, folder
    parts = Path(name).parts
    is_plain = name.isprintable() and not any(each[0] == "." for each in parts)
    is_ours = file == settings or (is_plain and is_spell_file(file.name))
    if not (is_ours and real(file).is_relative_to(home)):
        message = f"{quoted(name)} is not one of this project's own files"
        raise M6SpellError(error("outside-project", message))
    if max(len(part.encode()) for part in parts) > LONGEST_FILE_NAME and not os.path.exists(file):
        raise M6SpellError(error("too-large", "this file's name is too long", hint="shorten it"))
    return file


def save_text(
    project: Project, file: Path, old: str, new: str, overrule: bool = False
) -> Change[Saved]:
    """A whole spell file, or the settings. `old` is the text that was opened."""
    now, is_settings = _text(project, file), real(file) == real(project.settings_file)
    is_simple = is_settings or now in (old, new)
    merged = merged_parts(old, new, now) if is_simple else merged_spells(old, new, now)
    if merged.has_clash and not overrule:
        raise Clash(file, now, merged.text)
    words = f"saving {file.name}"
    if is_settings:
        change = rewriting_settings(project, words, merged.text)
    else:
        change = rewriting(project, words, {file: merged.text})
    text = _final(change, merged.text)
    names = [] if is_settings else [each.name for each in passages(text)]
    return change.giving(Saved(text, names, text != new))


def save_spells(
    project: Project, file: Path, old: str, new: str, overrule: bool = False
) -> Change[Saved]:
    """One or more spells of a file. `old` is those that were opened, and empty for new ones."""
    refuse_stray_lines(new)
    if not passages(new):
        hint = "to delete a spell, find it in the Library"
        raise M6SpellError(error("no-spells", "there is no spell here to save", hint=hint))
    now, old, own = _text(project, file), old.rstrip(), new.rstrip()
    start = place_of(now, old) if old else None
    if start is not None:
        text = now[:start] + own + now[start + len(old) :]
    elif not old and place_of(now, own) is None:
        text = f"{now.rstrip()}{GAP}{own}\n".lstrip("\n")
    else:
        merged = merged_spells(old, own, now, is_part=True)
        text, own = merged.text, GAP.join(merged.own)
        if merged.has_clash and not overrule:
            theirs = GAP.join(merged.theirs)
            raise Clash(file, theirs and f"{theirs}\n", f"{own}\n")
    refuse_twins(now, text)
    names = [each.name for each in passages(own)]
    words = f"saving {names[0] if names else file.name}"
    change = rewriting(project, words, {file: text}, renamed=_renamed(project, file, now, old, own))
    # Its own links may have followed a new name.
    followed = dict(zip(passages(text), passages(_final(change, text)), strict=True))
    for before, after in followed.items():
        own = own.replace(before.text, after.text) if before.text != after.text else own
    is_merged = own != new.rstrip()
    return change.giving(Saved(f"{own}\n" if is_merged else new, names, is_merged))


def _text(project: Project, file: Path) -> str:
    source = project.source(file)
    return source.text if source else text_of(file) or ""


def _final(change: Change[None], text: str) -> str:
    """Of the file that was saved, whose edit is the first."""
    return change.edits[0].texts[1] if change.edits else text


def _renamed(project: Project, file: Path, now: str, old: str, new: str) -> Renamed:
    """Where one name has gone from the editor and one has come, whatever became of the text."""
    olds, news = passages(old), passages(new)
    gone = [each for each in olds if name_key(each.name) not in _names(news)]
    come = [each for each in news if name_key(each.name) not in _names(olds)]
    source = project.source(file)
    if not (source and len(gone) == len(come) == 1):
        return {}
    return {
        spell.span: come[0].name
        for spell in project.grimoire.matching(gone[0].name)
        if spell.span and spell.span.file == source.name
        if (passage := passage_at(now, spell.span.line))
        if spell_key(passage) == spell_key(gone[0])
    }


def _names(found: Sequence[Passage]) -> set[str]:
    return {name_key(each.name) for each in found}
