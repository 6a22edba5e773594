"""The starter grimoire, printed in random layouts, is read back the same."""

import re
import textwrap
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from m6spell.files import read_source
from m6spell.language.compile import compile_sources
from m6spell.model.templates import filled
from tests.convert.reading import blocks_of, text_of
from tests.support import ROOT

LABELS = {
    "time": ["Casting Time", "Cast Time", "Time to Cast"],
    "range": ["Range", "Spell Range"],
    "area": ["Area", "Area of Effect"],
    "target": ["Target", "Targets"],
    "duration": ["Duration"],
    "components": ["Components", "Component"],
}
FIELD_FORMS = ["{}: {}", "**{}:** {}", "**{}**: {}", "**{}** {}", "*{}:* {}", "{}\t{}", "{}:\t{}"]
NAME_FORMS = ["{}", "## {}", "#### {}", "**{}**"]
LEVEL_FORMS = ["{class} {level}", "Level: {class} {level}", "Tier {level}, {class}",
               "*Level {level} ({class})*", "Spell Level: {class}, {ordinal} Level"]  # fmt: skip
TITLE_FORMS = ["{ordinal} Level {class} Spells", "# {class} Spells: Level {level}"]
ORDINALS = ["0th", "1st", "2nd", "3rd", *(f"{n}th" for n in range(4, 13))]


@cache
def own_spells():
    """Those whose text is paragraphs alone, so that any line of it may be wrapped."""
    files = sorted((ROOT / "content").glob("*.spell"))
    spells = map(filled, compile_sources([read_source(file) for file in files]).value.spells)
    return [each for each in spells if each.range and not re.search(r"(?m)^[-|#\d]", each.text)]


def paragraphs_of(spell):
    return [" ".join(each.split()) for each in spell.text.split("\n\n")]


def fields_of(spell):
    return {name: getattr(spell, name) for name in LABELS if getattr(spell, name)}


def wrapped(text, width):
    return textwrap.fill(
        text,
        width,
        break_long_words=False,
        break_on_hyphens=False,
        expand_tabs=False,
        replace_whitespace=False,
    )


def printed(spell, class_name, layout):
    words = {"class": class_name, "level": spell.level, "ordinal": ORDINALS[spell.level]}
    values = fields_of(spell)
    fields = [
        layout["field"].format(layout["case"](layout["labels"][name]), values[name])
        for name in layout["order"]
        if name in values
    ]
    step = layout["per line"]
    lines = [layout["between"].join(fields[at : at + step]) for at in range(0, len(fields), step)]
    level = layout["level"].format(**words)
    name = layout["name"].format(spell.name)
    opening = [level, name] if layout["level"] in TITLE_FORMS else [name, level]
    head = opening + [wrapped(line, layout["width"]) if step == 1 else line for line in lines]
    text = [wrapped(each, layout["width"]) for each in paragraphs_of(spell)]
    return "\n\n".join([layout["gap"].join(head), *text])


LAYOUTS = st.fixed_dictionaries(
    {
        "labels": st.fixed_dictionaries(
            {key: st.sampled_from(each) for key, each in LABELS.items()}
        ),
        "order": st.permutations(list(LABELS)),
        "field": st.sampled_from(FIELD_FORMS),
        "case": st.sampled_from([str, str.upper]),
        "per line": st.sampled_from([1, 2]),
        "between": st.sampled_from(["\t", "    ", "; ", " | "]),
        "name": st.sampled_from(NAME_FORMS),
        "level": st.sampled_from(LEVEL_FORMS + TITLE_FORMS),
        "gap": st.sampled_from(["\n", "\n\n"]),
        "width": st.integers(30, 120) | st.just(10_000),
    }
)
CLASSES = st.sampled_from(["Cleric", "Magic-User", "Druid", "Wizard"])
OWN_SPELLS = st.deferred(lambda: st.sampled_from(own_spells()))


@settings(max_examples=300)
@given(st.lists(st.tuples(OWN_SPELLS, CLASSES), min_size=1, max_size=4), LAYOUTS)
def test_any_layout_gives_the_same_spells(spells, layout):
    blocks = blocks_of("\n\n".join(printed(spell, name, layout) for spell, name in spells))
    assert [
        (b.name, b.level, b.classes[0].name, b.fields, b.stats, text_of(b)) for b in blocks
    ] == [
        (s.name, s.level, name.lower(), fields_of(s), (), "\n\n".join(paragraphs_of(s)))
        for s, name in spells
    ]


@settings(max_examples=300)
@given(OWN_SPELLS, st.integers(24, 140), st.sampled_from(["\n", "\n\n"]))
def test_any_width_gives_the_same_spell(spell, width, gap):
    head = [f"Level {spell.level} Evocation (Bard, Cleric, Druid, Sorcerer, Wizard)"]
    head += [f"{LABELS[name][0]}: {value}" for name, value in fields_of(spell).items()]

    def read(width):
        lines = "\n".join([spell.name, *(wrapped(line, width) for line in head)])
        text = "\n\n".join(wrapped(each, width) for each in paragraphs_of(spell))
        return [
            (b.name, b.level, b.classes, b.fields, text_of(b))
            for b in blocks_of(lines + gap + text)
        ]

    assert read(width) == read(10_000) != []
