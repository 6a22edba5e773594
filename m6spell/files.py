"""Reading a file: the one place where bytes become text."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from bs4.dammit import EncodingDetector, UnicodeDammit

from m6spell.model import limits
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Span, error, notice
from m6spell.model.source import Binary, Source

HEAD_BYTES = 4096  # where a web page or an XML file declares its encoding
EMPTY = (b"", BOM_UTF16_LE, BOM_UTF16_BE)  # the library finds letters in these
ENCODING_NAMES = {"cp1252": "Windows-1252", "latin-1": "Windows-1252"}


def read_bytes(stream: BinaryIO, name: str) -> bytes:
    data = stream.read(limits.FILE_BYTES + 1)
    _check_size(len(data), limits.FILE_BYTES, name)
    return data


def read_file(path: Path) -> bytes:
    with _opened(path) as stream:
        return read_bytes(stream, str(path))


def read_input(
    file: Path | BinaryIO, name: str, is_document: Callable[[bytes], bool]
) -> tuple[bytes, Binary | None]:
    """All the bytes of a text; or the start of a document, and the document."""
    with _opened(file) if isinstance(file, Path) else nullcontext(file) as stream:
        data = stream.read(limits.FILE_BYTES + 1)
        if not is_document(data):
            _check_size(len(data), limits.FILE_BYTES, name)
            return data, None
        if isinstance(file, Path) and file.is_file():
            _check_size(file.stat().st_size, limits.DOCUMENT_BYTES, name)
            return data, Binary(name, file)
        if len(data) > limits.FILE_BYTES:
            data += stream.read(limits.DOCUMENT_BYTES - limits.FILE_BYTES)
        _check_size(len(data), limits.DOCUMENT_BYTES, name)
        return data, Binary(name, data)


def _check_size(size: int, most: int, name: str) -> None:
    if size > most:
        message = f"the file is over the limit of {most // 1_000_000} MB"
        raise M6SpellError(error("too-large", message, Span(name), "split it into smaller files"))


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as stream:
            yield stream
    except OSError as problem:
        message = f"the file cannot be read: {problem.strerror}"
        raise M6SpellError(error("cannot-read", message, Span(str(path)))) from problem


def read_source(path: Path) -> Source:
    return decode(read_file(path), str(path))


def decode(data: bytes, name: str) -> Source:
    """The text, with "\\n" for every line ending."""
    if data in EMPTY:
        return Source(name, "")
    declared = EncodingDetector.find_declared_encoding(data[:HEAD_BYTES], is_html=True)
    # Latin-1 takes any byte, so nothing is left to statistics, which misread short Western texts.
    # A declaration that could be read as ASCII is wrong to say UTF-16.
    encodings = ["utf-8", declared or "cp1252", "cp1252", "latin-1"]
    decoded = UnicodeDammit(data, user_encodings=encodings, exclude_encodings=["utf-16"])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if "\0" in text:
        hint = "save it as plain text, in UTF-8"
        raise M6SpellError(error("not-text", "this is not a text file", Span(name), hint))
    if text.startswith("{\\rtf"):
        hint = "save it as plain text; in TextEdit, choose Format, then Make Plain Text"
        raise M6SpellError(error("not-text", "this file is rich text", Span(name), hint))
    if encoding.startswith("utf"):
        return Source.of(name, text)
    from ftfy import fix_encoding

    source = Source.of(name, fix_encoding(text))  # most of it may have been UTF-8 after all
    return replace(source, encoding=encoding, notices=(_not_unicode(data, source, encoding),))


def _not_unicode(data: bytes, source: Source, encoding: str) -> Diagnostic:
    """Shows the first line that is not UTF-8, as it was read, for the author to judge."""
    as_utf_8 = Source.of(source.name, data.decode(errors="replace")).text
    *above, before = as_utf_8.partition("\ufffd")[0].split("\n")
    line = source.text.split("\n")[: len(above) + 1][-1]
    span = Span(source.name, len(above) + 1, len(before) + 1, 1, line)
    message = f"this file is not UTF-8, so it was read as {ENCODING_NAMES.get(encoding, encoding)}"
    return notice("not-unicode", message, span, "check its letters, and save it as UTF-8")
