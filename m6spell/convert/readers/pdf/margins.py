"""Running heads, page numbers and thumb tabs, told by their place on page after page."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from operator import attrgetter

from m6spell.convert.readers.label_shapes import holds_field
from m6spell.convert.readers.pdf.phrase import Page, Phrase, as_one, by_baseline
from m6spell.convert.vocabulary.labels import SPELL_FIELDS, meaning_of
from m6spell.convert.vocabulary.level_line import parse_level_line
from m6spell.convert.vocabulary.names import is_title
from m6spell.convert.vocabulary.titles import is_section_title
from m6spell.prose.lexicon import ends_sentence

EDGE_ROWS = 3  # at the top and at the foot
MARGIN = 0.15  # of the page's height or width
RIM = 0.045  # where only a printer's own header stands
CARD_WIDTH = 290  # points; no book is narrower
PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?\d{1,4}(?: ?(?:/|of) ?\d{1,4})?\W*")


def in_margins(pages: Mapping[int, Page], size: float) -> set[Phrase]:
    """`size` is that of the book's text."""
    return {
        *_heads(pages, size),
        *_guide_words(pages, size),
        *_page_numbers(pages),
        *_tabs(pages, size),
    }.difference(_other_numbers(pages))


def _other_numbers(pages: Mapping[int, Page]) -> Iterator[Phrase]:
    """Figures at one place on each page that do not count the pages, as a card's level."""
    places: dict[object, dict[int, Phrase]] = defaultdict(dict)
    for number, page in pages.items():
        for each in page.phrases:
            if each.text.isdecimal() and len(each.text) < 3:
                places[each.size, round(each.left / 8), round(each.y / 6)][number] = each
    for own in places.values():
        steps = [(b - a, int(own[b].text) - int(own[a].text)) for a, b in pairwise(own)]
        counting = sum(rise in (turned, 2 * turned) for turned, rise in steps)
        is_card = not steps and len(pages) == 1 and pages[min(own)].width < CARD_WIDTH
        if is_card or (2 * len(own) > len(pages) and counting < 0.6 * len(steps)):
            yield from own.values()


def _heads(pages: Mapping[int, Page], size: float) -> Iterator[Phrase]:
    tops = Counter(min(x.phrases, key=attrgetter("y")).text for x in pages.values() if x.phrases)
    often = max(1, len(pages) / 3)
    recurring = {text for text in tops if tops[text] > often and not is_section_title(text)}
    heights: dict[int, list[tuple[int, list[Phrase]]]] = defaultdict(list)
    in_use = Counter(y for x in pages.values() for y in {round(each.y / 3) for each in x.phrases})
    for number, page in pages.items():
        for row, room in _edge_rows(page, size, recurring):
            heights[round(row[0].y / 3)].append((number, row))
            whole = as_one(row)
            is_on_rim = not RIM < whole.y / page.height < 1 - RIM and whole.size < size
            is_apart = not row[1:] or (room > 3.5 * size and not ends_sentence(whole.text))
            is_numbered = any(PAGE_NUMBER.fullmatch(each.text) for each in row)
            if room and (is_on_rim or (is_apart and is_numbered)):
                yield from row
    for height, rows in heights.items():
        counts = Counter(_key(each, number) for number, row in rows for each in row)
        repeats = [any(counts[_key(x, number)] > 1 for x in row) for number, row in rows]
        if 2 * sum(repeats) > in_use[height] >= max(2, min(4, len(pages) / 2)):
            # Beside a page number, or in small type, a head may change with every page.
            for (_, row), is_repeated in zip(rows, repeats, strict=True):
                yield from row if is_repeated or row[0].size < size else ()


def _guide_words(pages: Mapping[int, Page], size: float) -> Iterator[Phrase]:
    """Titles over most pages, which may differ on each. Text that runs on under one shows it."""
    heads: dict[int, list[list[Phrase]]] = defaultdict(list)
    proven = set()
    for page in pages.values():
        top, *rows = by_baseline(page.phrases) or [[]]
        if not rows or top[0].y > MARGIN * page.height or rows[0][0].y - top[0].y < 1.8 * size:
            continue
        if all(is_title(x.text) or PAGE_NUMBER.fullmatch(x.text) for x in top):
            heads[height := round(top[0].y / 3)].append(top)
            runs_on = any(x.text[0].islower() and x.text.count(" ") > 3 for x in rows[0])
            others = {x.text.casefold() for row in rows for x in row}
            if runs_on or all(x.text.casefold() in others for x in top):
                proven.add(height)
    for height in proven:
        if len(heads[height]) >= max(2, len(pages) / 2):
            yield from (each for row in heads[height] for each in row)


def _page_numbers(pages: Mapping[int, Page]) -> Iterator[Phrase]:
    """Figures near an edge that count up with the pages, even those level with the text."""
    series = defaultdict(list)
    for number, page in pages.items():
        for each in page.phrases:
            is_inside = MARGIN < each.y / page.height < 1 - MARGIN
            if each.text.isdecimal() and len(each.text) < 5 and not is_inside:
                series[int(each.text) - number, each.size, round(each.y / 6)].append(each)
    least = max(2, len(pages) / 4)
    return (x for each in series.values() if len({x.text for x in each}) >= least for x in each)


def _tabs(pages: Mapping[int, Page], size: float) -> Iterator[Phrase]:
    """Titles beside the text, or huge ones behind it, at the same height on many pages."""
    tabs = defaultdict(list)
    often = max(3, len(pages) / 3)
    places = Counter((x.text, x.y // 3) for page in pages.values() for x in page.phrases)
    for page in pages.values():
        inner = [x for x in page.phrases if x.right > MARGIN * page.width]
        inner = [x for x in inner if x.left < (1 - MARGIN) * page.width]
        inner = [x for x in inner if places[x.text, x.y // 3] < often or _is_stat(x)]
        left = min((each.left for each in inner), default=0)
        right = max((each.right for each in inner), default=page.width)
        for each in page.phrases:
            is_behind = each.size > 3 * size and each.y / page.height > MARGIN
            if is_behind or each.right < left - size / 3 or each.left > right + size / 3:
                tabs[each.text, each.y // 3].append(each)
    titles = [x for x in tabs.values() if len(x) >= often and is_title(x[0].text)]
    # Labels may stand in a margin too, but "Classes" among other chapters is none.
    chapters = Counter(x[0].left // 3 for x in titles if not meaning_of(x[0].text))
    for alike in titles:
        if not meaning_of(alike[0].text) or chapters[alike[0].left // 3] > 3:
            yield from alike


def _edge_rows(
    page: Page, size: float, recurring: set[str]
) -> Iterator[tuple[list[Phrase], float]]:
    """Those that a gap parts from the text, and that gap where nothing stands further out."""
    rows = by_baseline(page.phrases)
    for inwards, edge in ((rows, 0), (rows[::-1], page.height)):
        outside: list[list[Phrase]] = []
        for at, row in enumerate(inwards[:EDGE_ROWS]):
            whole = as_one(row)
            is_large = whole.size > 1.25 * size and not PAGE_NUMBER.fullmatch(whole.text)
            is_large = is_large and whole.text not in recurring
            if abs(whole.y - edge) > MARGIN * page.height or is_large:
                break
            if (whole.text[0].islower() and whole.text[-1] == ".") or any(map(_is_stat, row)):
                break
            outside.append(row)
            room = next((abs(x[0].y - whole.y) for x in inwards[at + 1 : at + 2]), page.height)
            if room > 1.6 * size:
                yield from ((each, 0 if at else room) for each in outside)
                outside = []


def _key(phrase: Phrase, page: int) -> object:
    """The same for a head on each page. Figures alone must count up with the pages."""
    if any(map(str.isalpha, phrase.text)):
        return re.sub(r"\d+", "0", phrase.text)
    number = re.search(r"\d{1,4}", phrase.text)
    return int(number[0]) - page if number and PAGE_NUMBER.fullmatch(phrase.text) else phrase


def _is_stat(phrase: Phrase) -> bool:
    is_level = (
        not phrase.text[0].islower()
        and "spells" not in phrase.text.casefold()
        and not phrase.text.isdigit()
    )
    is_level = is_level and bool(parse_level_line(phrase.text))
    is_label = meaning_of(phrase.text) in (*SPELL_FIELDS, "text")
    return is_level or is_label or holds_field(phrase.runs, phrase.text)
