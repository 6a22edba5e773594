"""Any spell that the language can express."""

from dataclasses import replace

from hypothesis import strategies as st

from m6spell.model.arts import FORMS, TECHNIQUES
from m6spell.model.design import Magnitude
from m6spell.model.dice import Amount
from m6spell.model.effect import Effect, Scaling, Stage
from m6spell.model.spell import MISHAPS, TEXT_FIELDS, Listing, Save, Spell, Stat
from m6spell.model.templates import escape

LETTERS = "abcXYZéñčλЖ火"
MARKS = "#>:*_|<&\"'{}[]\\$@%-+.0123 "

levels = st.integers(0, 12)
words = st.text(LETTERS, min_size=1, max_size=6)
lines = st.text(LETTERS + MARKS + ",()", min_size=1, max_size=20).map(str.strip).filter(bool)
names = lines.filter(lambda name: not name.startswith(":"))
templates = lines.map(escape)
texts = st.lists(st.just("") | templates | templates.map("  {}".format), max_size=4).flatmap(
    lambda middle: templates.map(lambda edge: "\n".join([edge, *middle, edge]))
)
small = st.integers(-3, 3)
sums = st.builds(
    Amount.of,
    st.integers(-2, 9),
    st.sampled_from([2, 3, 6, 8, 66, 100]),
    st.integers(-20, 20) | st.just(12_000),
    attribute=small,
    skill=small,
)
multiplied = st.builds(Amount.multiplied, sums, st.sampled_from([2, 10, 1000]))
amounts = sums | multiplied | st.builds(Amount.__add__, multiplied, sums | multiplied)
scales = st.sampled_from(["spell level", "caster level", "attribute", "skill"])
scalings = st.builds(Scaling, amounts, scales, st.integers(1, 4), levels) | st.builds(
    Scaling,
    amounts,
    scales,
    at=st.lists(st.integers(1, 200), min_size=1, max_size=3).map(sorted).map(tuple),
)
effects = st.builds(
    Effect,
    words,
    st.just(Amount()) | amounts,
    st.sampled_from([None, "fire", "round", "feet per round", "'", '"', "%", "-foot cube", "ft."]),
    st.lists(scalings, max_size=3).map(tuple),
    st.none() | amounts,
    st.lists(st.builds(Stage, amounts, st.just("days"), scales, levels), max_size=1).map(tuple),
)


def several(items, key=str, least=0):
    return st.lists(items, min_size=least, max_size=3, unique_by=lambda x: key(x).casefold()).map(
        tuple
    )


def listings(least=0):
    return several(st.builds(Listing, words, levels), lambda each: each.name, least)


saves = st.builds(Save, words.map("{} (a, b)".format), st.none() | templates)
bare_spells = st.builds(
    Spell,
    names,
    levels,
    magic=listings(),
    classes=listings(),
    difficulty=st.none() | st.integers(1, 99),
    **dict.fromkeys(TEXT_FIELDS, st.none() | templates),
    concentration=st.booleans(),
    ritual=st.booleans(),
    save=st.none() | saves,
    stats=several(st.builds(Stat, words, templates), lambda stat: stat.label),
    effects=several(effects, lambda effect: effect.name),
    text=st.just("") | texts,
    tags=several(words),
    allow=several(st.sampled_from(["d8", "d100", "advantage"])),
    review=several(lines),
    source=st.none() | lines,
    credit=st.none() | lines,
    origin=st.none() | lines,
    summary=st.none() | templates,
    flavor=st.none() | lines,
)
restated = st.fixed_dictionaries(
    {},
    optional={
        "range": templates,
        "text": texts,
        "save": st.none() | saves,
        "ritual": st.booleans(),
        "classes": listings(least=1),
        "difficulty": st.integers(1, 99),
        "review": several(lines),
    },
)


@st.composite
def spells(draw):
    spell = draw(bare_spells)
    if draw(st.booleans()):
        techniques = draw(several(st.sampled_from(TECHNIQUES), least=1))
        spell = replace(
            spell, techniques=techniques, forms=draw(several(st.sampled_from(FORMS), least=1))
        )
        spell = replace(spell, arts_suggested=draw(st.booleans()))

    if draw(st.booleans()):
        steps = st.builds(Magnitude, st.integers(-3, 6), words | st.just("size (a, 2 b), c"))
        base, magnitudes = st.integers(1, 60) | st.just("General"), st.lists(steps, max_size=2)
        # A duration that is not in the table leaves the level as it is stated.
        spell = replace(spell, base=draw(base), magnitudes=tuple(draw(magnitudes)), duration="?")

    def variant():
        own = tuple(
            replace(draw(effects), name=effect.name) if draw(st.booleans()) else effect
            for effect in spell.effects
        )
        return replace(spell.variant(draw(names), draw(levels)), effects=own, **draw(restated))

    tiers = tuple(variant() for _ in range(draw(st.integers(0, 2))))
    outcomes = draw(several(st.sampled_from(["+1", "+12", *MISHAPS])))
    results = tuple(
        replace(spell.result(name), text=draw(texts), range=draw(templates)) for name in outcomes
    )
    reverse = variant() if draw(st.booleans()) else None
    return replace(spell, results=results, tiers=tiers, reverse=reverse)


# Lines that are right, nearly right and nonsense, for files that no author would write.
fragments = st.sampled_from(
    [
        *(
            "spell ",
            "spel ",
            "tier ",
            "reverse ",
            "result ",
            "term ",
            "guideline ",
            "base: ",
            "magnitudes: ",
            ", then ",
            "stat ",
            "effect ",
            "effect a: ",
            "> ",
            "# ",
            ":",
        ),
        *(
            "level: ",
            "arts: ",
            "save: ",
            "classes: ",
            "allow: ",
            "difficulty: ",
            "magic: ",
            "tags: ",
        ),
        *("1d6", "d", "d%", "0", "2", "1,000", "٣", "²", " x ", "+", "-", "(", ")", ",", " ", "\t"),
        *(
            " per ",
            " at ",
            "spell level",
            "caster level",
            "level",
            " after ",
            " max ",
            "ſkill",
            "İ",
        ),
        *("{a}", "{", "[[", "]]", "\\", "|", "Creo", "Ig", "fire", "\n", "\n", "\n", "\r", "\x0c"),
    ]
)
noise = st.lists(fragments | st.text(max_size=3), max_size=30).map("".join)
