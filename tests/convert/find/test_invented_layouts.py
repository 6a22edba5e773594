"""A layout that nobody has seen is read back whole, with at most one example."""

import random
from dataclasses import dataclass

import pytest

from m6spell.convert.sources import kept, spells_in
from m6spell.convert.teaching import Teaching
from m6spell.model.source import Source
from tests.convert.reading import text_of

SYLLABLES = [a + b for a in "bdfgkmnpvz" for b in ("ab", "ek", "iv", "om", "ush")]
KNOWN = {"Range": "range", "Duration": "duration", "Target": "target"}
VALUES = ["30 feet", "touch", "1 hour", "one hen", "3 candles", "Until dawn", "loud", "2 miles"]
SENTENCES = [
    "A cracked pot holds water again.",
    "Every hen within earshot comes to you, and stays until it is fed.",
    "The stone keeps its warmth for a whole night.",
    "One door forgets that it was ever locked.",
    "It has no effect on eels.",
]
NAMES = ["## {}", "#### {}", "**{}**", "{}", "CAPITALS", "### {}"]
RUN_IN_NAMES = ["**{}.** ", "- **{}:** ", "{}: ", "- {} – ", "*{}.* "]
FIELDS = ["{}: {}", "**{}:** {}", "**{}** {}", "- {}: {}", "{}\t{}", "{} - {}"]
PLACES = ["field", "under", "name", "above", "bare", "foot"]


@dataclass
class Invented:
    name: str
    level: int
    values: dict[str, str]
    paragraphs: list[str]


def word(rng):
    return "".join(rng.sample(SYLLABLES, 2)).title()


def invented(rng):
    """A book, and the spells in it."""
    is_list = rng.random() < 0.25
    place = rng.choice(["name", "above", "bare"] if is_list else PLACES)
    name_form, field_form = rng.choice(RUN_IN_NAMES if is_list else NAMES), rng.choice(FIELDS)
    labels = [] if is_list else [rng.choice([x, word(rng)]) for x in KNOWN][: rng.randint(0, 3)]
    level_word, gap, between = word(rng), rng.choice(["\n", "\n\n"]), rng.choice(["\n", "; "])
    between = gap if field_form[0] == "-" or ":" not in field_form or between == "\n" else between
    levels = [level for level in (1, 2, 3) for _ in range(rng.randint(2, 4))]
    spells = [
        Invented(
            " ".join(word(rng) for _ in range(rng.randint(1, 3))),
            level,
            {label: rng.choice(VALUES) for label in labels},
            [
                " ".join(rng.sample(SENTENCES, 2))
                for _ in range(1 if is_list else rng.randint(1, 2))
            ],
        )
        for level in (levels if place in ("above", "bare") else rng.sample(levels, len(levels)))
    ]
    parts = [f"# {word(rng)} {word(rng)}", "These were written down over one wet winter."]
    for last, spell in zip([None, *spells], spells, strict=False):
        if place in ("above", "bare") and (not last or last.level != spell.level):
            title = f"# {level_word} {spell.level}"
            parts.append(str(spell.level) if place == "bare" else title)
        name = spell.name.upper() if name_form == "CAPITALS" else spell.name
        name += f" ({spell.level})" if place == "name" else ""
        head = [name if name_form == "CAPITALS" else name_form.format(name)]
        head += [f"*{level_word} {spell.level}*"] if place == "under" else []
        values = {**spell.values, **({level_word: spell.level} if place == "field" else {})}
        head += [between.join(field_form.format(*x) for x in values.items())] if values else []
        foot = [str(spell.level)] if place == "foot" else []
        text = "\n\n".join(spell.paragraphs + foot)
        parts.append(head[0] + text if is_list else f"{gap.join(head)}\n\n{text}")
    return "\n\n".join(parts), spells


def read_back(block):
    fields = {label: block.fields[x] for label, x in KNOWN.items() if x in block.fields}
    values = fields | {each.label: each.value for each in block.stats}
    return Invented(block.name, block.level, values, text_of(block).split("\n\n"))


@pytest.mark.parametrize("seed", range(150))
def test_an_invented_layout(seed):
    rng = random.Random(seed)
    book, spells = invented(rng)
    example = rng.choice(spells)
    files = [kept(Source("book.md", book), None, print)]
    (reading,), _, problems = spells_in(files, None, Teaching((f"{example.name}={example.level}",)))
    assert list(map(read_back, reading.blocks)) == spells, book
    assert (problems, reading.diagnostics) == ([], ()), book
