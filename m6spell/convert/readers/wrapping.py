"""Whether a line break ends a paragraph or only the room on the line, and how lines join."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from statistics import median

from m6spell.convert.readers.document import Line, joined
from m6spell.convert.readers.label_shapes import holds_field
from m6spell.convert.vocabulary.names import SMALL_WORDS, is_title
from m6spell.prose import Run, Runs, merged, plain, squeezed, substituted
from m6spell.prose.lexicon import NUMBER_WORDS, ends_sentence

NARROWEST = 20
LONG_WORD = 5  # letters; a longer one is seldom half of another
ENOUGH_LINES = 300  # to show whether a text breaks plain words
WIDEST = 160  # no one wraps text wider than this
# "Audible Alarm. The", "**Mishap.** The"
RUN_IN_TITLE = re.compile(r"([^.:!?]{3,50})[.:] +[A-Z0-9]")
SPLIT_WORD = re.compile(r"[^\W_] ?-$")
# Words that no title, value or paragraph ends with.
JOINING_WORDS = {*SMALL_WORDS, *"per plus your each every that which until".split()}
# Words that keep their hyphen when a line breaks at it, unless a suffix follows: "long-er".
COMPOUND_STARTS = (
    "twenty thirty forty fifty sixty self half non well foot feet mile inch higher lower long short"
    f" giant semi quasi {' '.join(NUMBER_WORDS[1:10])}"
).split()
COMPOUND_ENDS = (
    "foot feet mile inch level radius diameter sized size shaped based like user users wide tall"
    " high thick square cube handed colored coloured aligned made"
).split()
SUFFIXES = "er est ly en ens ened ing ish th ty teen way".split()
# Words that often make half of a compound, for a text too short to show that they are words.
HALVES = """
    pale dark light bright deep dull black white grey gray blue green brown yellow red gold silver
    iron steel stone wood bone blood fire flame frost ice cold hot warm wind storm rain snow water
    sea earth mud sand smoke star moon sun night day death life mind soul spirit spell magic god
    man dog wolf bird horse fist hand head heart eye foot skin knee waist full free open wide thin
    hard soft sharp fast slow high low great small large new old ill sweet foul razor rock paper
    proof born bound tight clad filled eyed headed hearted looking smelling moving wise worn
""".split()
SYLLABLES = re.compile(r"(?:ion|ure|ment|ness|less|ful|ous|ble|[ae]n(?:ce|t)|ning|ity|ive|al)s?$")
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
BREAKS = (" -\n", " \xad\n", "-\n", "\xad\n")
LAST_WORD = re.compile(r"(?P<word>[^\W_]+)(?P<space> ?)-$")
FIRST_WORD = re.compile(r"[^\W_]+-?")
# A line's end; or "grape- sized", left by an earlier joining, but not "one- or two-handed".
SEAM = re.compile(r" -\n|-\n|\n|-(?<=[^\W\d_]{2}-) (?=[a-z]{2})(?!(?:and|or|to)\b)")
# "( so ), and so ." where a PDF changes font
STRAY_SPACE = re.compile(r" (?<=\( )| (?=\))| (?<=[a-z] )(?=[.,](?: [^.]|$))|\xad")


def breaks_off(text: str) -> bool:
    """Whether the words cannot end here."""
    last = text[-20:].rpartition(" ")[2]
    is_dangling = last in JOINING_WORDS or (len(last) > 1 and last.lower() in SMALL_WORDS)
    return is_dangling or text.endswith((",", ";", "+", "/", "(", "&", "×", "\xad"))


def is_bracket_open(text: str) -> bool:
    return text.count("(") > text.count(")")


def is_unfinished(text: str) -> bool:
    """Broken off, or stopped in the middle of a word."""
    return breaks_off(text) or bool(SPLIT_WORD.search(text[-3:]))


class Wrapping:
    """The habits of one text: how wide its lines run, and what marks its paragraphs."""

    def __init__(self, lines: Sequence[Line], *, is_excerpt: bool = False) -> None:
        """An excerpt has too few lines for the longest to show how wide they may be."""
        prose = [
            (above, below)
            for above, below in pairwise(lines)
            if not (above.heading or above.cells or below.heading or below.cells or below.fresh)
            and not is_title(above.plain)
            and not holds_field(above.runs, above.plain, bare=True)
        ]
        broken = [
            (above, below)
            for above, below in prose
            if not ends_sentence(above.plain) and below.plain[0].islower() and not below.marker
        ]
        widths = [above.length for above, below in broken if not below.new_page]
        wrapped = bool(widths) and median(widths) <= WIDEST and 6 * len(widths) > len(prose)
        self.width = int(median(widths)) if wrapped else 0
        stray_gaps = sum(below.gap and not below.new_page for _, below in broken)
        gaps = sum(below.gap and not below.new_page for _, below in prose)
        self.gaps_count = stray_gaps < 2 or 10 * stray_gaps < gaps
        ends = sum(ends_sentence(above.plain) for above, _ in prose)
        self._gaps_part_paragraphs = self.gaps_count and 3 * gaps >= ends
        lengths = (line.length for line in lines if not (line.cells or is_excerpt))
        self._longest = max(lengths, default=0)
        self.hyphens = Hyphens([line.plain for line in lines])

    def is_full(self, above: Line, below: Line) -> bool:
        """Whether the first word below had no room on the line above."""
        needed = above.length + 1 + len(below.written[:60].partition(" ")[0])
        if self.width:
            return 0.9 * self.width < needed and above.length < 1.5 * self.width + 20
        # With no broken sentence to go by, only the longest line shows the width.
        return NARROWEST <= self._longest < min(needed, WIDEST)

    def is_parted(self, below: Line) -> bool:
        """Whether a blank line or a forced break that means something comes before the line."""
        return below.fresh or (below.gap and self.gaps_count and not below.new_page)

    def runs_on(self, first: Line, above: Line, below: Line) -> bool:
        """Whether `below` belongs to the paragraph that starts at `first` and ends in `above`."""
        if not ends_sentence(above.plain):
            return self._ends_midway(first, above, below)
        if self.is_parted(below):
            return False
        if below.plain[0].islower():
            return True
        if not self.is_full(above, below):
            return False
        if (below.gap or above.plain.endswith(":")) and not self.width:
            return False
        title = RUN_IN_TITLE.match(below.plain)
        if title and is_title(title[1]) and not self._gaps_part_paragraphs:
            return False
        if first.marker:
            return below.indent > first.indent or not below.gap
        hangs = above is not first and above.indent > first.indent
        return below.indent == above.indent if hangs else below.indent <= above.indent

    def _ends_midway(self, first: Line, above: Line, below: Line) -> bool:
        if is_unfinished(above.plain):
            return not (self.is_parted(below) and (first.marker or above.plain.endswith(";")))
        if below.plain[0].islower():
            return not (self.is_parted(below) and (first.marker or is_title(above.plain)))
        if self.is_parted(below):
            return False
        if self.is_full(above, below) or (below.plain.isdecimal() and not is_title(above.plain)):
            return True
        if first.marker:  # list items seldom end in a full stop
            return below.indent > first.indent
        is_prose = not is_title(above.plain) and len(above.plain) > (self.width * 0.7 or 40)
        return is_prose and not is_title(below.plain) and (below.new_page or not self.width)


class Hyphens:
    """The text's own unbroken words tell how a broken one is spelt."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines

    @cached_property
    def _words(self) -> set[str]:
        text = "\n".join(self._lines) + "\n"
        for each in BREAKS:
            text = text.replace(each, "\0")
        unbroken = (each for each in set(text.split()) if "\0" not in each)
        return set(WORD.findall(" ".join(unbroken).casefold()))

    @cached_property
    def _splits_words(self) -> bool:
        """Whether this text breaks plain words, so that few end-of-line hyphens are real."""
        halves = (
            (LAST_WORD.search(above[-40:]), FIRST_WORD.match(below))
            for above, below in pairwise(self._lines)
            if above.endswith("-")
        )
        pairs = [(a["word"].casefold(), b[0].casefold()) for a, b in halves if a and b]
        strange = sum(self._words.isdisjoint(pair) for pair in pairs)
        return 2 * strange > len(pairs) > 2 or any(a + b in self._words for a, b in pairs)

    @cached_property
    def _compounds(self) -> set[str]:
        """The starts and ends of the text's hyphenated words: "half-" and "-elf"."""
        parts = [word.split("-") for word in self._words if "-" in word]
        return {each for part in parts for each in (f"{part[0]}-", f"-{part[-1]}")}

    def joined(self, pieces: Sequence[Runs]) -> Runs:
        if not any(run.bold or run.italic for piece in pieces for run in piece):
            return merged([Run(self.joined_words(*map(plain, pieces)))])
        runs = substituted(joined(map(squeezed, pieces), "\n"), SEAM, self._at_seam)
        return substituted(runs, STRAY_SPACE, "")

    def joined_words(self, *pieces: str) -> str:
        text = "\n".join(filter(None, (" ".join(each.split()) for each in pieces)))
        return STRAY_SPACE.sub("", SEAM.sub(self._at_seam, text))

    def _at_seam(self, seam: re.Match[str]) -> str:
        """What belongs between the words on either side of it."""
        hyphen = seam[0][:-1]
        above = seam.string[max(0, seam.start() - 40) : seam.start()] + hyphen
        if above.endswith(("\xad", "/", "—", "–")) and above[-2:-1] != " ":
            return ""
        last = LAST_WORD.search(above) if hyphen else None
        first = FIRST_WORD.match(seam.string, seam.end())
        if not last or not first:
            return f"{hyphen} "
        if first[0] in ("and", "or"):  # "one- or two-handed", but "superi-or"
            is_whole = last["word"].casefold() in self._words or not self._splits_words
            is_paired = re.match(r" \w+-", seam.string[first.end() :][:30])
            return "- " if is_whole or is_paired or not last["word"].isalpha() else ""
        left, right = last["word"], first[0].rstrip("-")
        same_case = right.islower() or (left.isupper() and right.isupper())
        if not (left.isalpha() and right.isalpha() and same_case):
            return " - " if last["space"] else "-"
        left, right = left.casefold(), right.casefold()
        if left + right in self._words:
            return ""
        is_compound = (left in COMPOUND_STARTS and right not in SUFFIXES) or right in COMPOUND_ENDS
        if is_compound or f"{left}-{right}" in self._words:
            return "-"
        if min(len(left), len(right)) > LONG_WORD and {left, right} & self._words:
            return "-"  # long words are seldom run together
        shortest = min(len(left), len(right)) if {left, right} <= self._words else 0
        is_chain = first[0][-1] == "-" or above[: last.start()].endswith("-")  # "out-of-the-way"
        is_usual = shortest > 2 and not self._compounds.isdisjoint((f"{left}-", f"-{right}"))
        is_usual = is_usual or (is_chain and right in SMALL_WORDS)
        if is_usual or (is_chain and shortest):
            return "-"
        known = [each in HALVES or each in self._words for each in (left, right)]
        is_long = min(len(left), len(right)) > 3 and not SYLLABLES.search(right)
        are_words = (all(known) and len(right) > 2 < len(left)) or (any(known) and is_long)
        is_sure = are_words or (seam[0][-1] == "\n" and len(self._lines) > ENOUGH_LINES)
        return "-" if is_sure and not self._splits_words else ""
