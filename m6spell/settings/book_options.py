"""Reading the [book] table."""

from typing import get_args

from m6spell.model.book_options import BookPaper, Lists, Order
from m6spell.settings import values
from m6spell.settings.print_options import bleed_length, choice, file_name
from m6spell.settings.table_walk import Readers


def _chapters(value: object) -> tuple[str, ...]:
    return tuple(map(file_name, value if isinstance(value, list) else [value]))


BOOK: Readers = {
    "paper": choice("a paper for the book", get_args(BookPaper)),
    "cover": file_name,
    "before": _chapters,
    "after": _chapters,
    "order": choice("an order of spells", get_args(Order)),
    "lists": choice("a kind of spell list", get_args(Lists)),
    "bleed": bleed_length,
    "booklet": values.flag,
}
