"""The label that a browser draws before each item of a list."""

import re
from collections.abc import Callable, Iterator

from m6spell.convert.readers.html.tree import Tag
from m6spell.convert.readers.numbering import BULLET, figure

LIST_STYLES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
LIST_STYLES |= {"lower-roman": "i", "upper-roman": "I", "decimal-leading-zero": "01"}
LIST_STYLES |= {"decimal": "1", "disc": BULLET, "circle": BULLET, "square": BULLET}


def labels_of(listing: Tag, is_hidden: Callable[[Tag], bool]) -> Iterator[tuple[Tag, str]]:
    items = [x for x in listing.tags("li") if x.within(("ul", "ol")) is listing]
    items = [each for each in items if not is_hidden(each)]
    step = 1 if listing.get("reversed") is None else -1
    count = listing.number("start", 1 if step > 0 else len(items))
    for item in items:
        count = item.number("value", count)
        style = (
            _list_style(item) or _list_style(listing) or ("1" if listing.tag == "ol" else BULLET)
        )
        yield item, BULLET if style == BULLET else f"{figure(count, style)}."
        count += step


def _list_style(tag: Tag) -> str:
    """Google Docs draws each label with a counter."""
    said = re.findall(
        r"[\w-]+", f"{tag.style.get('before', '')} {tag.style.get('list-style-type')}"
    )
    stated = tag.get("type") if tag.get("type") in ("1", "a", "A", "i", "I") else None
    return next((LIST_STYLES[word] for word in said if word in LIST_STYLES), stated or "")
