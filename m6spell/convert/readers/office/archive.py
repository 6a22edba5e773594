"""A ZIP archive, read within limits: a small one can unpack to any size."""

import posixpath
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, Literal, NoReturn
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from defusedxml.common import DefusedXmlException, DTDForbidden
from defusedxml.ElementTree import DefusedXMLParser

from m6spell.convert.readers.record import too_deep, too_large
from m6spell.model import limits
from m6spell.model.diagnostics import M6SpellError, Span, error
from m6spell.model.source import Binary

Kind = Literal["docx", "odt", "xlsx", "ods", "epub", "other", "files"]

# A file that only one kind of document holds, or the end of the type that it states.
SIGNS: dict[str, Kind] = {
    "word/document.xml": "docx",
    "xl/workbook.xml": "xlsx",
    "META-INF/container.xml": "epub",
    "[Content_Types].xml": "other",
    "Index/Document.iwa": "other",
}
OPEN_DOCUMENTS: dict[bytes, Kind] = {b"text": "odt", b"spreadsheet": "ods"}
MAIN_PARTS: dict[re.Pattern[str], Kind] = {
    re.compile(r"^(?!visio/).*document\d*\.xml$"): "docx",
    re.compile(r"book\d*\.xml$"): "xlsx",
}
LONG_NAMESPACE = re.compile(rb"""xmlns[^\s=<]*+\s*+=\s*+(?:"[^"]{500}|'[^']{500})""")
SMALL_BYTES = 2_000_000  # up to this, an archive may have been packed to any size
SAVE_AGAIN = "download or copy it again, or open it in its own program and save it anew"
SPLIT = "split it, or keep only the part with the spells"


class Archive:
    def __init__(self, name: str, packed: ZipFile, outer: "Archive | None" = None) -> None:
        """What is unpacked from it counts against the limits of an `outer` one."""
        self.name, self._packed, self.outer = name, packed, outer
        files = [each for each in packed.infolist() if not each.is_dir()]
        if len(files) > limits.ARCHIVE_FILES:
            raise self.too_large(f"holds more than {limits.ARCHIVE_FILES:,} files")
        self._files = dict(_by_name(files))
        self.sizes = {name: each.file_size for name, each in self._files.items()}
        self._spellings = {name.casefold(): name for name in self._files}
        self.size = sum(each.compress_size for each in packed.infolist())
        self._bytes = self._packed_bytes = self._marks = 0

    @property
    def kind(self) -> Kind:
        if "content.xml" in self.sizes and "mimetype" in self.sizes:
            stated = self.read("mimetype").strip().rpartition(b".")[2].partition(b"-")[0]
            return OPEN_DOCUMENTS.get(stated, "other")
        main = self.linked("", "officeDocument").casefold()
        named = (kind for sign, kind in MAIN_PARTS.items() if sign.search(main))
        signs = (kind for sign, kind in SIGNS.items() if self.has(sign))
        return next(named, None) or next(signs, "files")

    def has(self, path: str) -> bool:
        """Documents name their own parts in any letter case."""
        return path.casefold() in self._spellings

    def read(self, path: str, most: int = limits.UNPACKED_BYTES) -> bytes:
        """`most` is for this file and all that were read before it."""
        info = self._files.get(path) or self._files[self._spellings[path.casefold()]]
        if info.flag_bits & 1:
            raise self.locked()
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without a bound
            message = "this archive is packed by a method that m6spell cannot read"
            raise self.refusal(message, "unpack it, and convert the folder")
        whole = self.outer or self
        whole._bytes += info.file_size
        self._packed_bytes += info.compress_size
        if whole._bytes > max(SMALL_BYTES, limits.UNPACKED_TIMES * whole._packed_bytes):
            raise self.too_large(f"unpacks to over {limits.UNPACKED_TIMES} times its size")
        if whole._bytes > most:
            raise self.too_large(f"unpacks to over {most // 1_000_000} MB")
        with self._packed.open(info) as stream:
            return stream.read(info.file_size)

    def xml(self, path: str, *, is_needed: bool = True) -> Element:
        """With no namespaces in its tags."""
        data = self.read(path) if is_needed or self.has(path) else b"<none/>"
        whole = self.outer or self
        whole._marks += data.count(b"<") + data.count(b"=")
        if whole._marks > limits.XML_MARKS:
            raise self.too_large(f"has more than {limits.XML_MARKS:,} XML tags and attributes")
        try:
            _vet(data)
        except DefusedXmlException as problem:
            message = "this file's XML defines entities, which can expand without end"
            raise self.refusal(message, SAVE_AGAIN) from problem
        root = fromstring(data)
        level = [root]
        for _ in range(limits.NESTING):
            for element in level:
                element.tag = local_name(element.tag)
            level = [child for element in level for child in element]
        if level:
            raise too_deep(Span(self.name))
        return root

    def links(self, path: str) -> dict[str, tuple[str, str]]:
        """What an Office part refers to: each one's type and path, by its id."""
        folder, name = posixpath.split(path)
        listed = self.xml(posixpath.join(folder, "_rels", f"{name}.rels"), is_needed=False)
        return {
            x.get("Id", ""): (posixpath.basename(x.get("Type", "")), self.beside(path, target))
            for x in listed
            if (target := x.get("Target"))
        }

    def linked(self, path: str, kind: str, usual: str = "") -> str:
        found = (to for each, to in self.links(path).values() if each == kind and self.has(to))
        return next(found, usual)

    def beside(self, path: str, link: str) -> str:
        """Where a link in the file at `path` leads."""
        joined = posixpath.join(posixpath.dirname(path), unquote(link))
        return posixpath.normpath(joined).lstrip("/")

    def too_large(self, what: str) -> M6SpellError:
        return too_large(f"this file {what}", Span(self.name), SPLIT)

    def locked(self) -> M6SpellError:
        message = "this file is locked with a password, or against copying"
        return self.refusal(message, "open it in its own program, and save a copy with no lock")

    def refusal(self, message: str, hint: str) -> M6SpellError:
        return M6SpellError(error("bad-document", message, Span(self.name), hint))


@contextmanager
def opened(file: Binary, outer: Archive | None = None) -> Iterator[Archive]:
    """Damage that is met while it is open becomes a refusal."""
    damage = (BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, ParseError)
    try:
        with file.open() as stream, ZipFile(stream) as packed:
            archive = Archive(file.name, packed, outer)
            manifest = "META-INF/manifest.xml"
            if manifest in archive.sizes and b"encryption-data" in archive.read(manifest):
                raise archive.locked()
            yield archive
    except (
        *damage,
        LookupError,
        ValueError,
        OverflowError,
    ) as problem:  # a part or number is amiss
        message = "this file is damaged or cut off"
        raise M6SpellError(error("bad-document", message, Span(file.name), SAVE_AGAIN)) from problem


def attributes(element: Element | None) -> dict[str, str]:
    """By their names without namespaces."""
    pairs = () if element is None else element.items()
    return {local_name(name): value for name, value in pairs}


@lru_cache(maxsize=2048)
def local_name(name: str) -> str:
    return name.rpartition("}")[2]


def _by_name(files: list[ZipInfo]) -> Iterator[tuple[str, ZipInfo]]:
    """An archive may hold two files of one name: the later is "spells (2).txt"."""
    uses: dict[str, int] = {}
    for each in files:
        name = each.filename.replace("\\", "/")
        while name in uses:
            uses[name] += 1
            stem, suffix = posixpath.splitext(name)
            name = f"{stem} ({uses[name]}){suffix}"
        uses[name] = 1
        yield name, each


class _Prologue:
    """Ends parsing at the first element."""

    def start(self, *_: object) -> NoReturn:
        raise StopIteration


def _vet(data: bytes) -> None:
    """Whatever can expand is declared before the first element, so the fast parser may go on."""

    def refuse(*_: object) -> NoReturn:
        raise DTDForbidden("", "", "")

    if LONG_NAMESPACE.search(data.replace(b"\0", b"")):  # it is copied into each name
        refuse()
    parser: Any = DefusedXMLParser(target=_Prologue())
    parser.parser.AttlistDeclHandler = refuse  # a default value is copied to each element
    with suppress(StopIteration):
        parser.feed(data)
        parser.close()
