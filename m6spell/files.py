"""Reading a file: the one place where bytes become text."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from m6spell.model import limits
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Span, error, notice
from m6spell.model.source import Binary, Source

# By how much each must lead. Western text has few letters to go by, and is the likeliest.
CODE_PAGES = {"cp1252": 0, "cp1250": 0.018, "cp1251": 0.018, "cp1253": 0.018}
DECLARED = 0.9  # chardet's confidence in the encoding that a file names
# All that tells of an encoding. The English of a spell's labels would outweigh it.
TELLING = re.compile(rb"(?i:<(?:meta|\?xml)[^<>]*+>)|(?<![!-\xff])[!-~]*+[\x80-\xff][!-\xff]*+")
PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0"
    rb"|\0...ftyp(?:hei[cx]|mif1|avif)",
    re.DOTALL,
)
GARBLED = re.compile("â€|[ÂÃÅÐÑ][\x80-\xbf]")  # UTF-8 that was read as Windows-1252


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
    is_wide = data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    if PICTURE.match(data):
        message = "this is a picture, not a text file"
        hint = "have a text recognition (OCR) program read it, and convert the text"
        raise M6SpellError(error("not-text", message, Span(name), hint))
    text = data.decode("utf-16" if is_wide else "utf-8", "replace")
    if "\0" in text:
        hint = "save it as plain text, in UTF-8"
        raise M6SpellError(error("not-text", "this is not a text file", Span(name), hint))
    if text.startswith("{\\rtf"):
        hint = "save it as plain text; in TextEdit, choose Format, then Make Plain Text"
        raise M6SpellError(error("not-text", "this file is rich text", Span(name), hint))
    if is_wide or "\ufffd" not in text or _is_utf_8(data):
        return Source.of(name, text)
    encoding = _encoding_of(data)
    # Two editors may have saved it in turn, so some of its lines may be UTF-8.
    lines = (x.decode("utf-8" if _is_utf_8(x) else encoding, "replace") for x in data.split(b"\n"))
    source = Source.of(name, ungarbled("\n".join(lines), is_likely=True))
    return replace(source, encoding=encoding, notices=(_not_unicode(data, source, encoding),))


def _is_utf_8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def _encoding_of(data: bytes) -> str:
    import chardet
    import ftfy.bad_codecs  # noqa: F401  # its "sloppy" code pages take every byte

    words = dict.fromkeys(TELLING.findall(data))
    sample = b" ".join(x for x in words if x.isascii() or not _is_utf_8(x))
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        compat_names=False,
        prefer_superset=True,
        exclude_encodings=["utf-8"],
    )
    leads = [
        (each["confidence"] - CODE_PAGES.get(name, DECLARED), name)
        for each in guesses
        if (name := each["encoding"])
    ]
    _, best = max([(0, "cp1252"), *leads])
    return f"sloppy-{best}" if best in CODE_PAGES else best


def ungarbled(text: str, *, is_likely: bool = False) -> str:
    """With letters mended that were once read in the wrong encoding, such as "â€™"."""
    if not (is_likely or GARBLED.search(text)):
        return text
    from ftfy import fix_encoding

    if is_likely:
        return fix_encoding(text)
    pieces = re.split(r'(["\n])', text)  # only some lines or records may be garbled
    return "".join(fix_encoding(each) if GARBLED.search(each) else each for each in pieces)


def _not_unicode(data: bytes, source: Source, encoding: str) -> Diagnostic:
    """Shows the first line that is not UTF-8, as it was read, for the author to judge."""
    as_utf_8 = Source.of(source.name, data.decode(errors="replace")).text
    *above, before = as_utf_8.partition("\ufffd")[0].split("\n")
    line = source.text.split("\n")[: len(above) + 1][-1]
    span = Span(source.name, len(above) + 1, len(before) + 1, 1, line)
    called = encoding.removeprefix("sloppy-").replace("cp125", "Windows-125")
    message = f"this file is not UTF-8, so it was read as {called}"
    return notice("not-unicode", message, span, "check its letters, and save it as UTF-8")
