"""A ZIP archive, read within limits: a small one can unpack to any size."""

import posixpath
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from m6spell.convert.readers.record import too_deep, too_large
from m6spell.model import limits
from m6spell.model.diagnostics import M6SpellError, Span, error
from m6spell.model.source import Binary

Kind = Literal["docx", "odt", "xlsx", "ods", "epub", "other", "files"]
Element = Any  # of lxml

# A file that only one kind of document holds, or the end of the type that it states.
SIGNS: dict[str, Kind] = {
    "word/document.xml": "docx",
    "word/document2.xml": "docx",
    "xl/workbook.xml": "xlsx",
    "META-INF/container.xml": "epub",
    "[Content_Types].xml": "other",
    "Index/Document.iwa": "other",
}
OPEN_DOCUMENTS: dict[bytes, Kind] = {b"text": "odt", b"spreadsheet": "ods"}
SMALL_BYTES = 2_000_000  # up to this, an archive may have been packed to any size
SAVE_AGAIN = "download or copy it again, or open it in its own program and save it anew"
SPLIT = "split it, or keep only the part with the spells"


class Archive:
    def __init__(self, name: str, packed: ZipFile) -> None:
        self.name, self._packed = name, packed
        self.sizes = {x.filename: x.file_size for x in packed.infolist() if not x.is_dir()}
        if len(self.sizes) > limits.ARCHIVE_FILES:
            raise self.too_large(f"holds more than {limits.ARCHIVE_FILES:,} files")
        self.size = sum(each.compress_size for each in packed.infolist())
        self._bytes = self._packed_bytes = self._marks = 0

    @property
    def kind(self) -> Kind:
        if "content.xml" in self.sizes and "mimetype" in self.sizes:
            stated = self.read("mimetype").strip().rpartition(b".")[2].partition(b"-")[0]
            return OPEN_DOCUMENTS.get(stated, "other")
        return next((kind for sign, kind in SIGNS.items() if sign in self.sizes), "files")

    def read(self, path: str, most: int = limits.UNPACKED_BYTES) -> bytes:
        """`most` is for this file and all that were read before it."""
        info = self._packed.getinfo(path)
        if info.flag_bits & 1:
            raise self.locked()
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without a bound
            message = "this archive is packed by a method that m6spell cannot read"
            raise self.refusal(message, "unpack it, and convert the folder")
        self._bytes += info.file_size
        self._packed_bytes += info.compress_size
        if self._bytes > max(SMALL_BYTES, limits.UNPACKED_TIMES * self._packed_bytes):
            raise self.too_large(f"unpacks to over {limits.UNPACKED_TIMES} times its size")
        if self._bytes > most:
            raise self.too_large(f"unpacks to over {most // 1_000_000} MB")
        with self._packed.open(info) as stream:
            return stream.read(info.file_size)

    def xml(self, path: str, *, is_needed: bool = True) -> Element:
        """With no namespaces in its tags."""
        data = self.read(path) if is_needed or path in self.sizes else b"<none/>"
        self._marks += data.count(b"<") + data.count(b"=")
        if self._marks > limits.XML_MARKS:
            raise self.too_large(f"has more than {limits.XML_MARKS:,} XML tags and attributes")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        root = etree.fromstring(data, parser)
        if root.xpath("/*" * (limits.NESTING + 1)):
            raise too_deep(Span(self.name))
        for element in root.iter("*"):
            element.tag = element.tag.rpartition("}")[2]
        return root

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
def opened(file: Binary) -> Iterator[Archive]:
    """Damage that is met while it is open becomes a refusal."""
    damage = (BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, etree.XMLSyntaxError)
    try:
        with file.open() as stream, ZipFile(stream) as packed:
            archive = Archive(file.name, packed)
            manifest = "META-INF/manifest.xml"
            if manifest in archive.sizes and b"encryption-data" in archive.read(manifest):
                raise archive.locked()
            yield archive
    except (*damage, LookupError, ValueError) as problem:  # a part is missing, or a number is none
        message = "this file is damaged or cut off"
        raise M6SpellError(error("bad-document", message, Span(file.name), SAVE_AGAIN)) from problem


def attributes(element: Element | None) -> dict[str, str]:
    """By their names without namespaces."""
    pairs = () if element is None else element.items()
    return {name.rpartition("}")[2]: value for name, value in pairs}
