"""Finding the pictures and chapters that a project names, with a word on each that is unusable."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from m6spell.files import read_file, read_source
from m6spell.language.check import MOST_SUGGESTIONS
from m6spell.language.mistake import Mistake
from m6spell.language.parse import Parsed
from m6spell.model import limits
from m6spell.model.diagnostics import (
    Diagnostic,
    M6SpellError,
    Outcome,
    Span,
    did_you_mean,
    error,
    quoted,
    warning,
)
from m6spell.model.grimoire import Grimoire
from m6spell.model.picture import SETTINGS, Picture, Pictures
from m6spell.model.print_options import INCH, Size
from m6spell.model.settings import Settings
from m6spell.model.source import Source
from m6spell.model.spell import Spell
from m6spell.model.templates import Link, pieces
from m6spell.output.selection import Handout
from m6spell.output.view.casting import link_target
from m6spell.project.finding import real
from m6spell.prose import Figure, walk
from m6spell.prose.read_markdown import read_markdown

ADDRESS = re.compile(r"[a-z][a-z\d+.-]+:|//|\\\\|www\.", re.IGNORECASE)  # but not "C:"
LEAST_DPI, GOOD_DPI = 150, 300
EMBLEM = Size(12, 12)
REMEMBERED = 512  # pictures, so that a preview reads again only what has changed


@dataclass(frozen=True, slots=True)
class _Use:
    path: str  # as written
    file: str  # that names it, or SETTINGS
    span: Span
    room: Size  # that it must fill; with a height of 0, its longer side is this wide


def illustrated(
    grimoire: Grimoire, parsed: Sequence[Parsed], folders: Sequence[Path], toml: Source | None
) -> Outcome[tuple[Grimoire, tuple[Path, ...]]]:
    """With its pictures and chapters, and where they were looked for: never outside `folders`."""
    finder = _Finder([real(folder) for folder in folders], toml)
    settings = grimoire.settings
    chapters = {
        path: chapter
        for path in (*settings.book.before, *settings.book.after)
        if (chapter := finder.chapter(path))
    }
    across = Size(settings.print.size.width, 0)
    uses = [*_of_settings(settings, toml), *_of_spells(grimoire.spells, parsed, across)]
    for term in grimoire.terms:
        if span := term.span:
            uses += (_Use(path, span.file, span, across) for path in _figures(term.text))
    for chapter in chapters.values():
        finder.report += (*chapter.notices, *_broken_links(chapter, grimoire))
        for path in dict.fromkeys(_figures(chapter.text)):
            uses.append(_Use(path, chapter.name, _place(path, chapter), across))
    named = {(use.file, use.path): found for use in uses if (found := finder.picture(use))}
    pictures = Pictures(named, _subfolders({file for file, _ in named}, finder.folders[0]))
    complete = replace(grimoire, pictures=pictures, chapters=chapters)
    return Outcome((complete, tuple(finder.files)), tuple(dict.fromkeys(finder.report)))


def _subfolders(files: Iterable[str], root: Path) -> dict[str, str]:
    folders = {file: real(Path(file).parent) for file in files if file.lower().endswith(".spell")}
    return {
        file: folder.relative_to(root).as_posix()
        for file, folder in folders.items()
        if folder != root and folder.is_relative_to(root)
    }


def unread_files(handout: Handout) -> Iterator[Diagnostic]:
    """For a handout that was made with no folder to read from."""
    book, options = handout.settings.book, handout.settings.print
    paths = [book.cover, *book.before, *book.after, options.back_image, *options.emblems.values()]
    paths += (path for spell in handout.spells for path in _paths(spell))
    for path in dict.fromkeys(filter(None, paths)):
        message = f"{quoted(path)} is left out, since no files are read here"
        yield warning("missing-picture", message, hint="build the project with m6spell build")


def _paths(spell: Spell) -> list[str]:
    return [path for part in spell.parts for path in (part.image, *_figures(part.text)) if path]


def _of_settings(settings: Settings, toml: Source | None) -> Iterator[_Use]:
    options = settings.print
    rooms = [(settings.book.cover, settings.book_size), (options.back_image, options.size)]
    for path, room in (*rooms, *((path, EMBLEM) for path in options.emblems.values())):
        if path and toml:
            yield _Use(path, SETTINGS, _place(path, toml), room)


def _of_spells(spells: Iterable[Spell], parsed: Sequence[Parsed], room: Size) -> Iterator[_Use]:
    stated = {each.spell.span: each for each in parsed}
    for spell in spells:
        paths = _paths(spell)
        if not paths or not spell.span:
            continue
        parts = [own, *own.variants] if (own := stated.get(spell.span)) else []
        lines = [line for part in parts for line in part.lines if line.kind != "comment"]
        for path in dict.fromkeys(paths):
            spans = (
                line.value_span.within(line.value.find(path), len(path))
                for line in lines
                if path in line.value
            )
            yield _Use(path, spell.span.file, next(spans, spell.span), room)


def _figures(text: str) -> list[str]:
    blocks = walk(read_markdown(text)) if "![" in text else ()
    return [block.path for block in blocks if isinstance(block, Figure)]


def _place(words: str, source: Source) -> Span:
    """Where the words first stand, outside a comment."""
    text, at = source.text, -1
    while (at := text.find(words, at + 1)) >= 0:
        start, end = text.rfind("\n", 0, at) + 1, text.find("\n", at)
        line = text[start:end] if end >= 0 else text[start:]
        if not line.lstrip().startswith("#"):
            return Span(source.name, text.count("\n", 0, at) + 1, at - start + 1, len(words), line)
    return Span(source.name)


def _broken_links(chapter: Source, grimoire: Grimoire) -> Iterator[Diagnostic]:
    for number, line in enumerate(chapter.text.split("\n"), 1):
        for mark in pieces(line):
            if isinstance(mark, Link) and not link_target(grimoire, mark.name):
                span = Span(chapter.name, number, mark.start + 1, mark.end - mark.start, line)
                hint = "add that spell, or remove the double brackets"
                yield warning("unknown-link", f"no spell is named {quoted(mark.name)}", span, hint)


@dataclass
class _Finder:
    folders: Sequence[Path]
    toml: Source | None
    report: list[Diagnostic] = field(default_factory=list)
    files: dict[Path, None] = field(default_factory=dict)

    def chapter(self, path: str) -> Source | None:
        """A book without one of its chapters is not the book, so here a fault is an error."""
        assert self.toml  # which named it
        span = _place(path, self.toml)
        try:
            chapter = read_source(self._file(path, self.toml.name))
        except Mistake as mistake:
            message = f"the chapter {quoted(path)} {mistake.message}"
            self.report.append(error("bad-chapter", message, span, mistake.hint))
            return None
        except M6SpellError as problem:
            self.report += problem.diagnostics
            return None
        if len(chapter.text) > limits.CHAPTER_CHARACTERS:
            message = f"this chapter is over the limit of {limits.CHAPTER_CHARACTERS:,} characters"
            self.report.append(error("too-large", message, span, "split it into several"))
            return None
        return chapter

    def picture(self, use: _Use) -> Picture | None:
        try:
            file = self._file(use.path, use.file or use.span.file)
            status = file.stat()
            found = _read(real(file), status.st_mtime_ns, status.st_size)
        except Mistake as mistake:
            found = mistake
        if isinstance(found, Mistake):
            message = f"the picture {quoted(use.path)} {found.message}, so it is left out"
            self.report.append(warning(found.code, message, use.span, found.hint))
            return None
        self.report += _coarseness(found, use)
        return found

    def _file(self, path: str, beside: str) -> Path:
        if ADDRESS.match(path):
            hint = "nothing is ever fetched: save it in the project's folder, and name that file"
            raise Mistake("is an address", hint, code="picture-address")
        folder, path = Path(beside).parent, path.replace("\\", "/").replace("\0", "")
        # Editors write a space in a Markdown path as %20. A database lies apart from its pictures.
        places = [folder / path, folder / unquote(path).replace("\0", "")]
        places += [self.folders[0] / path] if beside.lower().endswith(".json") else []
        inside = [each for each in places if any(map(real(each).is_relative_to, self.folders))]
        self.files |= dict.fromkeys(inside)
        if file := next(filter(os.path.isfile, inside), None):
            return file
        if places[0] not in inside:
            hint = f"copy it into {self.folders[0]}, or a folder below"
            raise Mistake("is outside the project", hint, code="picture-outside")
        near = os.walk(places[0].parent) if len(self.report) < MOST_SUGGESTIONS else iter(())
        _, _, names = next(near, ("", [], []))
        hint = did_you_mean(places[0].name, names) or f"a path counts from the folder of {beside}"
        raise Mistake("is not there", hint, code="missing-picture")


@lru_cache(maxsize=REMEMBERED)
def _read(file: Path, changed: int, size: int) -> Picture | Mistake:
    from m6spell.output.pictures import picture_of

    if size > limits.FILE_BYTES:
        reason = f"is over the limit of {limits.FILE_BYTES // 1_000_000} MB"
        return Mistake(reason, "scale it down, or save it as JPEG", code="huge-picture")
    try:
        return picture_of(read_file(file))
    except M6SpellError:
        raise Mistake("cannot be read", "check its permissions", code="bad-picture") from None
    except Mistake as mistake:
        return mistake.with_traceback(None)


def _coarseness(picture: Picture, use: _Use) -> Iterator[Diagnostic]:
    room = use.room
    if room.height:
        dpi = INCH * min(picture.width / room.width, picture.height / room.height)
    else:
        dpi = INCH * max(picture.width, picture.height) / room.width
    if dpi < LEAST_DPI and not picture.is_vector:
        width, height = (round(side * GOOD_DPI / dpi) for side in (picture.width, picture.height))
        size = f"{picture.width} × {picture.height} pixels"
        message = f"the picture {quoted(use.path)} has {size}, and will look coarse in print"
        hint = f"{width} × {height} would be sharp at this size"
        yield warning("coarse-picture", message, use.span, hint)
