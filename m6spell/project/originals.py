"""Imported spells as their book had them, kept in the project's cache. No output reads it."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from m6spell import edition
from m6spell.model.diagnostics import M6SpellError
from m6spell.model.grimoire import name_key
from m6spell.model.source import Binary
from m6spell.model.spell import TEXT_FIELDS, Spell
from m6spell.project import cache
from m6spell.project.applying import apply
from m6spell.project.baseline import Baseline, baselines_over
from m6spell.project.change import overwriting
from m6spell.project.finding import real

if TYPE_CHECKING:
    from m6spell.convert.passes.sequence import Converted
    from m6spell.convert.report.pictures import Picture

# A cache may come with someone else's project, so only these tags are let through, and bare.
TAGS = "blockquote|br|code|d[dlt]|del|em|h[1-6r]|li|[ou]l|p|pre|strong|table|t[dhr]|tbody|thead"
MARKUP = re.compile(rf'<(?:(ol start="\d+"|/?(?:{TAGS}))(?: [^<>]*)?>)?')
COPY_NAME = re.compile("[0-9a-f]{64}")
MOST_COPIES = 20  # of PDFs, for all projects; the earliest imported go first
MOST_VERSIONS = 4  # of one name: an import may be undone, and books share names
ALIKE = 0.6  # the share of its words that tells a spell in another file


@dataclass(frozen=True, slots=True)
class Original:
    file: str  # that it was imported into
    words: str  # those of the spell that it became, by which namesakes are told apart
    html: str
    book: str  # the name of its PDF's copy, if it came from one
    clippings: tuple[tuple[int, float, float, float, float], ...]  # each a page and a box

    def beside(self, spell: Spell) -> str:
        """Safe to show, with the words that the spell no longer has marked."""
        from m6spell.convert.report.differences import marked
        from m6spell.convert.report.sides import result_side

        safe = MARKUP.sub(lambda tag: f"<{tag[1]}>" if tag[1] else "&lt;", self.html)
        return marked(safe, result_side(spell))[0]

    def pictures(self, folder: Path) -> list[tuple[int, "Picture"]]:
        """Each with its page."""
        from m6spell.convert.report.pictures import pictures_of
        from m6spell.convert.stat_block import Clipping

        copy = books_folder(folder) / self.book
        if not (COPY_NAME.fullmatch(self.book) and os.path.isfile(copy)):
            return []
        book = Binary(self.book, copy)
        drawn = pictures_of(Clipping(book, each[0], each[1:]) for each in self.clippings)
        return [(clipping.page, picture) for clipping, picture in drawn.items()]


def keep_originals(folder: Path, file: Path, entries: Iterable["Converted"]) -> None:
    """A PDF is copied, since drawing every spell of a long one would take a minute."""
    from m6spell.convert.report.sides import original_side

    store = folder / cache.ORIGINALS
    if real(store) != store:
        return
    kept = {name: list(_read(versions)) for name, versions in cache.recall(store).items()}
    copies: dict[Path | bytes, str] = {}
    for entry in entries:
        clippings = [each for block in entry.blocks for each in block.clippings]
        content = clippings[0].file.content if clippings else b""
        if isinstance(content, bytes) and content and content not in copies:
            copies[content] = cache.checksum(content)
        new = Original(
            _name_of(folder, file),
            " ".join(sorted(_words(entry.spell))),
            "<hr>".join(map(original_side, entry.blocks)),
            copies.get(content, ""),
            tuple((x.page, *x.box) for x in clippings if x.file == clippings[0].file),
        )
        name = name_key(entry.spell.name)
        others = (x for x in kept.get(name, ()) if (x.file, x.words) != (new.file, new.words))
        kept[name] = [new, *others][:MOST_VERSIONS]
    with suppress(M6SpellError):
        apply(overwriting(folder, {folder / cache.FOLDER / ".gitignore": b"*\n"}))
    _keep_copies(folder, {name: data for data, name in copies.items() if isinstance(data, bytes)})
    cache.remember(store, {name: json.dumps([*map(asdict, x)]) for name, x in kept.items()})


def books_folder(project: Path) -> Path:
    """The user's own cache, so that giving a project away gives no book with it."""
    if not edition.IS_INSTALLED:  # a browser has no folder to give, and its archive has no cache
        return project / cache.BOOKS
    return cache.users_folder("books")


def _keep_copies(project: Path, copies: Mapping[str, bytes]) -> None:
    books = books_folder(project)
    with suppress(M6SpellError, OSError):
        old = [x for x in books.glob("*") if COPY_NAME.fullmatch(x.name) and x.name not in copies]
        old.sort(key=lambda each: each.stat().st_mtime, reverse=True)
        files: dict[Path, bytes | None] = dict.fromkeys(old[max(0, MOST_COPIES - len(copies)) :])
        files |= {books / name: data for name, data in copies.items()}
        if copies:
            apply(overwriting(books if edition.IS_INSTALLED else project, files))


def original_of(folder: Path, file: Path, spell: Spell) -> Original | None:
    """Of a spell that the app imported, though it has been edited, renamed or moved since."""
    if not (kept := cache.recall(folder / cache.ORIGINALS)):
        return None
    renamings = (Baseline.read(each).own_names.items() for each in baselines_over(file, folder))
    earlier = (was for each in renamings for (was, _), now in each if now == spell.name)
    found = (x for name in (*earlier, spell.name) for x in _read(kept.get(name_key(name), "")))
    words, home = _words(spell), _name_of(folder, file)

    def likeness(original: Original) -> float:
        """That of the same file is enough by itself."""
        own = set(original.words.split())
        return len(own & words) / len(own | words) + ALIKE * (original.file == home)

    best = max(found, key=likeness, default=None)
    return best if best and likeness(best) >= ALIKE else None


def _read(versions: str) -> Iterator[Original]:
    with suppress(ValueError, TypeError, KeyError, RecursionError, OverflowError):
        for each in json.loads(versions):
            file, words, html, book = (str(each[x]) for x in ("file", "words", "html", "book"))
            clippings = tuple(
                (int(page), float(left), float(top), float(right), float(bottom))
                for page, left, top, right, bottom in each["clippings"]
            )
            yield Original(file, words, html, book, clippings)


def _words(spell: Spell) -> set[str]:
    said = (str(spell.level), spell.text, *(getattr(spell, name) or "" for name in TEXT_FIELDS))
    return set(" ".join(said).casefold().split())


def _name_of(folder: Path, file: Path) -> str:
    return Path(os.path.relpath(file, folder)).as_posix()
