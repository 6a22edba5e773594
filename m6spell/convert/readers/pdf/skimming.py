"""Which pages of a long book need not be laid out, told from their raw text. In doubt, all do."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pypdfium2 import PdfPage

from m6spell.convert.readers.pdf.annotations import annotations_of
from m6spell.convert.readers.pdf.glyphs import laid_out
from m6spell.convert.readers.pdf.pdfium import UprightPage
from m6spell.convert.readers.pdf.phrase import Page
from m6spell.convert.vocabulary.classes import class_named
from m6spell.convert.vocabulary.labels import SPELL_FIELDS, meaning_of
from m6spell.convert.vocabulary.level_line import parse_level_line
from m6spell.convert.vocabulary.names import is_title, split_name
from m6spell.convert.vocabulary.titles import BOOK_PART, LIST_TITLE, is_section_title

LONG_BOOK = 150  # pages; a shorter one is laid out whole
ENOUGH = 20  # pages with a spell's fields, to show that the book labels its spells
WORTH = 0.4  # of the pages; to put off fewer saves less than a second reading may cost
CLASS_PAGES = 8  # for which the title of a class may hold, over a list of its spells
STAT_LINES = 4  # from one label of a stat block to the next, at most
NO_SIGN, CLASS, TITLE, OTHER, FIELDS = range(5)  # what a page shows of spells
# The pages around each sign that are laid out with it
NEAR = {NO_SIGN: (), CLASS: (), TITLE: (0, 1), OTHER: (-1, 0, 1, 2), FIELDS: (-1, 0, 1, 2)}
# "Range: near", "Range 30 feet", or "Range" in a cell of its own
OPENING_LABEL = re.compile(r"\W{0,2}([A-Z][\w/'’ ]{0,24}?)(?:(?P<colon> ?:)|\.? (?=[\d+])|$)")
FIELD = re.compile(r"(?:R(?:ange|ANGE)?|D(?:uration|URATION)?|Components?|Cast\w* [Tt]ime) ?:")
BARE_FIELD = re.compile(r"(?:Range|Duration|Components?|Cast(?:ing)?(?: Time)?)\b", re.IGNORECASE)
RUN_IN_NAME = re.compile(r"(?:\W |\d+\. )?([A-Z][^.:]{2,60}?[\d)\]])(?:[.:]| [-–—]|$)")
# Up to a line's first number, unless that is a bonus, a share or dice
NUMBER = re.compile(r"(?![^.:]*[+%])(\D{0,60}?)(?:\d\d?(?![\dd])|(?i:\w cantrip|gen\b))")
NOT_LEVELS = ("creature", "item")
ENGLISH = (" the ", " and ", " of ", " to ", " with ", " is ")


@dataclass(slots=True)
class Glance:
    text: str
    sign: int
    page: Page | None  # laid out while it was open, if it has a sign


def glance_at(page: PdfPage, most_characters: int) -> Glance:
    upright = UprightPage(page)
    text, sign = "", OTHER
    if upright.characters <= most_characters and not annotations_of(upright).entries:
        raw = upright.text.get_text_range(errors="replace").replace("\ufffe", "-\r\n")
        text = "\n".join([" ".join(line.split()) for line in raw.split("\r\n")])
        sign = sign_in(text)
    is_needed = sign > CLASS or not text
    return Glance(text, sign, laid_out(upright, most_characters) if is_needed else None)


def far_from_spells(signs: Mapping[int, int]) -> set[int]:
    """None are, in a book whose spells would not show in its raw text."""
    if sum(sign == FIELDS for sign in signs.values()) < ENOUGH:
        return set()
    near = {page + step for page, sign in signs.items() for step in NEAR[sign]}
    for page in (page for page, sign in signs.items() if sign == CLASS):
        chapter = range(page, page + CLASS_PAGES)
        near.update(range(page, max((x for x in chapter if signs.get(x, 0) > CLASS), default=0)))
    far = signs.keys() - near
    return far if len(far) >= WORTH * len(signs) else set()


def sign_in(text: str) -> int:
    if 400 * sum(map(text.count, ENGLISH)) < len(text) - 400:
        return OTHER  # a list of names, another language, or letters that cannot be judged
    lines = text.split("\n")
    openings = [(at, line) for at, line in enumerate(lines) if line and not line[0].islower()]
    bare = [(at, x[0].casefold()) for at, line in openings if (x := BARE_FIELD.match(line))]
    if FIELD.search(text) or _stand_together(bare):
        return FIELDS
    if _has_other_labels(openings) or any(_has_level(line) for _, line in openings):
        return OTHER
    if any(_is_over_spells(line) or _opens_field(line) for _, line in openings):
        return TITLE
    titles = (line.removeprefix("The ") for _, line in openings if len(line) < 25)
    return CLASS if any(map(class_named, titles)) else NO_SIGN


def _opens_field(line: str) -> bool:
    return ":" in line and meaning_of(line.partition(":")[0]) in SPELL_FIELDS


def _stand_together(labels: Sequence[tuple[int, str | None]]) -> bool:
    return any(b - a <= STAT_LINES and x != y for (a, x), (b, y) in pairwise(labels))


def _has_other_labels(lines: Sequence[tuple[int, str]]) -> bool:
    """A spell's rarer fields; or any labels at all, unless the page shows them to be creatures'."""
    found = [(at, x) for at, line in lines if (x := OPENING_LABEL.match(line))]
    meanings = [(at, meaning_of(x[1])) for at, x in found]
    if _stand_together([each for each in meanings if each[1] in SPELL_FIELDS]):
        return True
    is_creature = any(meaning == "creature" for _, meaning in meanings)
    return not is_creature and _stand_together([(at, x[1]) for at, x in found if x["colon"]])


def _has_level(line: str) -> bool:
    """A level line, or a name with its level."""
    if not (number := NUMBER.match(line)) or meaning_of(number[1]) in NOT_LEVELS:
        return False
    if (name := RUN_IN_NAME.match(line)) and split_name(name[1])[1].has_level:
        return True
    return len(line) < 45 and not line.endswith((".", ",")) and bool(parse_level_line(line))


def _is_over_spells(line: str) -> bool:
    if len(line) > 60 or not is_title(line.rstrip(":")):
        return False
    is_section = is_section_title(line) and not BOOK_PART.match(line)
    return bool(is_section or LIST_TITLE.search(line) or parse_level_line(line))
