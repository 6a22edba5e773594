"""A spell converts to the same spell whatever format it comes in."""

import csv
import io
import json
import textwrap
from dataclasses import dataclass, replace
from html import escape
from random import Random

import pytest

from m6spell.convert.pipeline import convert_sources
from m6spell.model.source import Source
from m6spell.prose import texts
from m6spell.prose.read_markdown import read_markdown

NAMES = ("Brine Lash", "Peat Flare", "Hail of Burrs", "Eel Spark", "Sour Wind", "Thistle Rain")
SAVES = ("Strength", "Dexterity", "Constitution", "Wisdom")
OPENINGS = (
    "A low hum rises from the reeds, and the air over the water begins to shiver.",
    "You snap a dry twig. Something old and patient turns its attention to your foes.",
    "Grey mist gathers around your hand and leaps toward a spot that you can see.",
)
MOODS = ("It sulks in a corner.", "It hums a tune.", "It hops on one leg.", "It counts its toes.")
ROWS = {4: ("1", "2", "3", "4"), 8: ("1-2", "3-4", "5-6", "7-8"), 10: ("1", "2-6", "7-8", "9-10")}
WIDTHS = range(45, 90)


@dataclass
class Invented:
    name: str
    level: int
    fields: dict[str, str]
    save: str
    paragraphs: list[str]
    table: list[tuple[str, str]]
    higher: str


def fifth_edition(random, level, sides, harm):
    save = random.choice(SAVES)
    fields = {
        "School": random.choice(("evocation", "conjuration")),
        "Casting Time": random.choice(("1 action", "1 bonus action", "10 minutes")),
        "Range": random.choice(("Touch", "60 feet", "120 feet")),
        "Components": random.choice(("V", "V, S", "V, S, M (a wet reed)")),
        "Duration": random.choice(("Instantaneous", "1 hour")),
    }
    wordings = (
        f"The target must make a {save} saving throw. It takes {harm} on a failed save, or half "
        "as much damage on a successful one.",
        f"Each creature there must succeed on a {save} saving throw or take {harm} and drop "
        "whatever it holds.",
    )
    higher = (
        f"When you cast this spell using a spell slot of level {level + 1} or higher, the damage "
        f"increases by 1d{sides} for each slot level above {level}."
    )
    return fields, save, random.choice(wordings), higher


def old_school(random, level, sides, harm):
    save = random.choice(("spells", "poison"))
    fields = {
        "Range": random.choice(("touch", "60'")),
        "Duration": random.choice(("instant", "1 round per level", f"1d{sides} turns")),
    }
    wordings = (
        f"The victim takes 1d{sides} points of damage per caster level. A successful save vs. "
        f"{save} halves the damage.",
        f"The victim must save vs. {save} or take {harm}, plus 1 per level of the caster.",
    )
    return fields, save, random.choice(wordings), ""


def invent(name, game, random):
    level, sides = random.randint(1, 5), random.choice((4, 6, 8, 10, 12))
    dice = f"{random.randint(2, 6)}d{sides}{random.choice(('', '', ' + 2'))}"
    harm = f"{dice} {random.choice(('cold', 'fire', 'acid'))} damage"
    fields, save, rules, higher = game(random, level, sides, harm)
    paragraphs, table = [random.choice(OPENINGS), rules], []
    if random.random() < 0.5:
        die = random.choice([*ROWS])
        paragraphs.append(f"Roll a d{die} to learn what the target does on its next turn.")
        table = [(f"d{die}", "Mood"), *zip(ROWS[die], MOODS, strict=True)]
    return Invented(name, level, fields, save, paragraphs, table, higher)


def emphasised(text, random, marks):
    """Stretches of words, anywhere: also the "cold" of "2d6 cold damage"."""
    words, done = text.split(), []
    while words:
        length = random.randint(1, 3)
        stretch, words = " ".join(words[:length]), words[length:]
        done.append(random.choice(marks).format(stretch) if random.random() < 0.3 else stretch)
    return " ".join(done)


def markdown_body(spell, random):
    marks = ("*{}*", "**{}**", "_{}_", "***{}***")
    parts = [emphasised(each, random, marks) for each in spell.paragraphs]
    rows = [f"| {roll} | {mood} |" for roll, mood in spell.table]
    return "\n\n".join([*parts, "\n".join([*rows[:1], "|---|---|", *rows[1:]]) if rows else ""])


def html_body(spell, random):
    marks = ("<i>{}</i>", "<strong>{}</strong>", "<span>{}</span>")
    parts = (f"<p>{emphasised(escape(each), random, marks)}</p>\n" for each in spell.paragraphs)
    rows = "".join(f"<tr><td>{roll}<td>{mood}" for roll, mood in spell.table)
    return "".join(parts) + (rows and f"<table>{rows}</table>")


def stats(spell):
    return {"Level": spell.level, **spell.fields}.items()


def as_markdown(spells, random):
    return "\n\n".join(
        f"## {spell.name}\n\n"
        + "".join(f"**{label}:** {value}\n" for label, value in stats(spell))
        + f"\n{markdown_body(spell, random)}\n\n"
        + (spell.higher and f"***At Higher Levels.*** {emphasised(spell.higher, random, ['*{}*'])}")
        for spell in spells
    )


def as_html(spells, random):
    return "<html><body>" + "\n".join(
        f"<h2>{spell.name}</h2><p>"
        + "<br>".join(f"<b>{label}:</b> {value}" for label, value in stats(spell))
        + html_body(spell, random)
        + (spell.higher and f"<p><b>At Higher Levels.</b> {spell.higher}")
        for spell in spells
    )


def as_wrapped_text(spells, random):
    width, parts = random.choice(WIDTHS), []
    for spell in spells:
        parts.append("\n".join([spell.name, *(f"{k}: {value}" for k, value in stats(spell))]))
        parts += [textwrap.fill(each, width) for each in spell.paragraphs]
        parts.append("\n".join(f"{roll:<7}{mood}" for roll, mood in spell.table))
        parts.append(spell.higher and textwrap.fill(f"At Higher Levels. {spell.higher}", width))
    return "\n\n".join(filter(None, parts))


def records(spells, random):
    for spell in spells:
        body = random.choice((markdown_body, html_body))(spell, random)
        prose = {"Description": body, "At Higher Levels": spell.higher}
        yield {"Name": spell.name, **dict(stats(spell)), **prose}


def as_json(spells, random):
    return json.dumps(list(records(spells, random)), indent=1)


def as_csv(spells, random):
    rows, sheet = list(records(spells, random)), io.StringIO()
    writer = csv.DictWriter(sheet, rows[0], delimiter=random.choice(",;\t"), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return sheet.getvalue()


def meanings(text):
    """Each spell with its text as the kind and the words of each block."""
    outcome = convert_sources([Source("spells", text)])
    assert outcome.diagnostics == ()
    bodies = [(spell, read_markdown(spell.text)) for spell in outcome.value.spells]
    return [replace(spell, text=[(b.kind, *texts((b,))) for b in body]) for spell, body in bodies]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", [fifth_edition, old_school])
def test_every_format_gives_the_same_spells(game, seed):
    random = Random(seed)
    invented = [invent(name, game, random) for name in NAMES]
    expected = meanings(as_wrapped_text(invented, random))
    for source, spell in zip(invented, expected, strict=True):
        assert (spell.name, spell.level) == (source.name, source.level)
        assert (spell.save.against, spell.range) == (source.save, source.fields["Range"])
        assert any(each.scaling and each.name != "duration" for each in spell.effects)
        assert any(kind == "table" for kind, *_ in spell.text) == bool(source.table)
    for render in (as_markdown, as_html, as_json, as_csv):
        for found, wanted in zip(meanings(render(invented, random)), expected, strict=True):
            assert found == wanted, render.__name__
