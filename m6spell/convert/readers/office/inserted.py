"""A file that lies whole inside a DOCX file, and that Word shows as a part of it."""

from dataclasses import replace
from email import message_from_bytes
from email.message import Message

from m6spell.convert.readers.document import Document
from m6spell.convert.readers.html import read_html
from m6spell.convert.readers.office.archive import Archive
from m6spell.convert.readers.text.lines import plain_lines
from m6spell.files import decode


def inserted_text(archive: Archive, path: str, data: bytes) -> Document | None:
    """None if it is neither a web page nor plain text."""
    suffix = path.rpartition(".")[2].casefold()
    if data[:13].lower() == b"mime-version:" or suffix in ("mht", "mhtml"):
        pages = (x for x in message_from_bytes(data).walk() if x.get_content_type() == "text/html")
        data, suffix = _content(next(pages, Message())), "html"
    if suffix == "txt":
        source = decode(data, archive.name)
        return Document(source, [replace(x, fresh=True) for x in plain_lines(source.text)])
    is_page = "htm" in suffix or data.lstrip(b"\xef\xbb\xbf \r\n")[:5].lower() in (
        b"<html",
        b"<!doc",
    )
    return read_html(decode(data, archive.name)) if is_page and data else None


def _content(part: Message) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""
