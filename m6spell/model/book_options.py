"""How the book is made: the settings under [book]. Lengths are in millimetres."""

from dataclasses import dataclass
from typing import Literal

from m6spell.model.print_options import INCH, PAPER_SIZES, Size

BookPaper = Literal["letter", "a4", "half-letter", "a5"]
Order = Literal["level", "name", "school", "file"]
Lists = Literal["magic", "class", "none"]

BOOK_SIZES = {**PAPER_SIZES, "half-letter": Size(5.5 * INCH, 8.5 * INCH), "a5": Size(148, 210)}


@dataclass(frozen=True, slots=True)
class BookOptions:
    paper: BookPaper | None = None  # that of [print]
    cover: str | None = None  # paths are as written, and count from m6spell.toml
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    order: Order = "level"
    lists: Lists | None = None  # by magic, in a book that has lists
    bleed: float = 0
    booklet: bool = False
