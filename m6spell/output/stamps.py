"""The checksum that an output carries in itself, which shows that nobody has edited it since.

Each kind of file holds it where no reader of that kind is disturbed. It covers the file's name, so
a copy that the author keeps under another is theirs. Every later release must still read these.
"""

import re
import zlib
from hashlib import sha256
from pathlib import PurePosixPath

TEXTS = (".html", ".md", ".json", ".csv")
STAMPS = {
    ".html": re.compile(rb"<!-- m6spell \w{16} -->\n"),
    ".md": re.compile(rb"\n\[//\]: # \(m6spell \w{16}\)\n|(?<=generator: m6spell\n)stamp: \S+\n"),
    ".json": re.compile(rb"(?<=\n)[ \t]{64}\n"),
    ".pdf": re.compile(rb"%m6spell \w{16}\n"),
    ".png": re.compile(rb"\0\0\0\x18tEXtm6spell\0\w{16}.{4}", re.DOTALL),
}
NOTE = b"---\ngenerator: m6spell\n"
PNG_END = -12  # the chunk that ends the file


def stamped(name: str, data: bytes) -> bytes:
    """`name` is the file's path within the output folder."""
    if _is_named_by_content(name, data):
        return data
    digest = sha256(f"{name}\n".encode() + _unix(name, data)).hexdigest()[:16]
    stamp, bits = f"m6spell {digest}".encode(), f"{int(digest, 16):064b}"
    match _suffix(name):
        case ".html":
            return b"%b<!-- %b -->\n" % (data, stamp)
        case ".md" if data.startswith(NOTE):
            return b'%bstamp: "%b"\n%b' % (NOTE, digest.encode(), data.removeprefix(NOTE))
        case ".md":
            return b"%b\n[//]: # (%b)\n" % (data, stamp)
        case ".json":  # the schema allows no other field, but JSON allows any white space
            return data + bits.replace("0", " ").replace("1", "\t").encode() + b"\n"
        case ".csv":  # a CSV has no comments, but a plain heading is the same in quotes or out
            return _with_headings_quoted(data, bits)
        case ".pdf":  # after all that the file points to
            above, mark, below = data.rpartition(b"startxref")
            return b"%b%%%b\n%b%b" % (above, stamp, mark, below)
        case ".png":
            chunk = b"tEXt" + stamp.replace(b" ", b"\0")
            whole = (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
            return data[:PNG_END] + whole + data[PNG_END:]
    return data


def has_stamp(name: str, data: bytes) -> bool:
    """Whether or not it still fits."""
    pattern = STAMPS.get(_suffix(name))
    return bool(pattern and pattern.search(_unix(name, data)))


def is_as_stamped(name: str, data: bytes) -> bool:
    if _is_named_by_content(name, data):
        return True
    data = _unix(name, data)
    if _suffix(name) == ".csv":
        return stamped(name, _with_headings_quoted(data, "1" * 64)) == data
    if not has_stamp(name, data):
        return False
    *_, stamp = STAMPS[_suffix(name)].finditer(data)
    return stamped(name, data[: stamp.start()] + data[stamp.end() :]) == data


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _is_named_by_content(name: str, data: bytes) -> bool:
    """As the pictures among the notes are."""
    stem = PurePosixPath(name).stem
    return len(stem) == 20 and sha256(data).hexdigest().startswith(stem)


def _unix(name: str, data: bytes) -> bytes:
    """Version control may change how lines end, which is no edit."""
    return data.replace(b"\r\n", b"\n") if _suffix(name) in TEXTS else data


def _with_headings_quoted(csv: bytes, bits: str) -> bytes:
    line = re.split(rb"[\r\n]", csv, maxsplit=1)[0]
    first, *others = line.split(b",")
    plain = (each.strip(b'"') for each in others)
    cells = (b'"%b"' % each if bit == "1" else each for each, bit in zip(plain, bits, strict=False))
    return b",".join([first, *cells]) + csv[len(line) :]
