"""An EPUB e-book: its pages, in reading order, are one book."""

from m6spell.convert.readers.document import Document, Line, retyped
from m6spell.convert.readers.html import emphasis_in, read_html
from m6spell.convert.readers.office.archive import Archive, attributes
from m6spell.files import decode
from m6spell.model import limits


def read_epub(archive: Archive) -> Document:
    path = attributes(archive.xml("META-INF/container.xml").find(".//rootfile"))["full-path"]
    package = archive.xml(path)
    files = {x.get("id"): archive.beside(path, x.get("href", "")) for x in package.iter("item")}
    pages = dict.fromkeys(files[each.get("idref")] for each in package.iter("itemref"))
    locks = archive.xml("META-INF/encryption.xml", is_needed=False).iter("CipherReference")
    if pages.keys() & {archive.beside("", each.get("URI", "")) for each in locks}:
        raise archive.locked()
    sheets = (each for each in archive.sizes if each.endswith(".css"))
    css = "".join(archive.read(each, limits.FILE_BYTES).decode(errors="ignore") for each in sheets)
    classes = emphasis_in(css)
    lines: list[Line] = []
    furniture: list[Line] = []
    for page in pages:
        read = read_html(decode(archive.read(page, limits.FILE_BYTES), archive.name), classes)
        lines += read.lines
        furniture += read.furniture
        if len(lines) > limits.DOCUMENT_LINES:
            raise archive.too_large(f"has over {limits.DOCUMENT_LINES:,} paragraphs")
    return retyped(archive.name, lines, furniture, package.findtext(".//title", ""))
