"""A spells.json back as spells, so that the database alone can print any deck."""

import json
import posixpath
import re
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from m6spell.language.amounts import parse_amount
from m6spell.language.mistake import Mistake
from m6spell.model import limits
from m6spell.model.design import Guideline, Magnitude
from m6spell.model.diagnostics import M6SpellError, Span, error, quoted
from m6spell.model.effect import Effect, Scaling, Stage
from m6spell.model.grimoire import Grimoire
from m6spell.model.source import Source
from m6spell.model.spell import TEXT_FIELDS, Listing, Save, Spell, Stat
from m6spell.model.term import Term
from m6spell.output.schema import FORMAT, schema_errors
from m6spell.rules import ars
from m6spell.settings.database_rules import rules_from_data

Data = dict[str, Any]

# A picture in Markdown, and the start of its path
FIGURE = re.compile(r"(!\[[^\]\n]{0,1000}\]\(<?)([^\s<>()]+)")


def read_database(source: Source) -> Grimoire:
    """Raises M6SpellError unless the text is a valid database."""
    data = _loaded(source)
    place = Span(source.name)
    if not isinstance(data, dict) or not {"format", "spells"} <= data.keys():
        hint = "for another program's spells, run m6spell convert first"
        other = error("bad-database", "this is not an m6spell database", place, hint)
        raise M6SpellError(other.in_the_app("Import reads other programs' spells"))
    if isinstance(data["format"], int) and data["format"] > FORMAT:
        message = f"this database has format {data['format']}, from a newer m6spell"
        raise M6SpellError(error("bad-database", message, place, "upgrade m6spell"))
    if isinstance(data["spells"], list) and len(data["spells"]) > limits.SPELLS:
        message = f"this database is over the limit of {limits.SPELLS:,} spells"
        raise M6SpellError(error("too-large", message, place))
    if errors := schema_errors(data, source.name):
        raise M6SpellError(*errors)
    settings = replace(rules_from_data(data["rules"]), title=data["title"])
    terms = tuple(
        Term(each["name"], tuple(each["also"]), _text_from(each.get("picture_folder"), text), place)
        for each in data.get("terms", ())
        for text in [(each | each["templates"])["text"]]
    )
    guidelines = tuple(
        Guideline(tuple(x["techniques"]), tuple(x["forms"]), x["base"], x["text"], x["source"])
        for x in data.get("guidelines", ())
    )
    spells = tuple(_from(x.get("picture_folder"), _spell(x, place)) for x in data["spells"])
    return Grimoire(spells, settings, terms, guidelines=guidelines)


def _from(folder: str | None, spell: Spell) -> Spell:
    """With its pictures' paths counted from the project's folder, and not from its old file's."""
    if not folder:
        return spell
    return replace(
        spell,
        image=spell.image and _path_from(folder, spell.image),
        text=_text_from(folder, spell.text),
        results=tuple(_from(folder, each) for each in spell.results),
        tiers=tuple(_from(folder, each) for each in spell.tiers),
        reverse=spell.reverse and _from(folder, spell.reverse),
    )


def _text_from(folder: str | None, text: str) -> str:
    if not folder:
        return text
    return FIGURE.sub(lambda found: found[1] + _path_from(quote(folder), found[2]), text)


def _path_from(folder: str, path: str) -> str:
    return path if ":" in path else posixpath.normpath(posixpath.join(folder, path))


def _loaded(source: Source) -> Any:
    try:
        # JSON Schema counts 2.0 as an integer, so it has to become one.
        data = json.loads(source.text, parse_float=lambda text: _whole_if_it_is(float(text)))
        json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
    except json.JSONDecodeError as problem:
        line = source.text.split("\n", problem.lineno)[problem.lineno - 1]
        span = Span(source.name, problem.lineno, problem.colno, 1, line)
        message = f"this is not valid JSON: {problem.msg[0].lower()}{problem.msg[1:]}"
        raise M6SpellError(error("bad-database", message, span)) from None
    except (RecursionError, ValueError):
        message = "this JSON is nested too deeply, or has a number or a character out of range"
        raise M6SpellError(error("bad-database", message, Span(source.name))) from None
    return data


def _whole_if_it_is(number: float) -> int | float:
    return int(number) if number.is_integer() else number


def _spell(data: Data, place: Span) -> Spell:
    # A result holds only what a result can restate.
    rest: Data = data | dict.fromkeys(("summary", "flavor", "reverse"))
    rest |= {"results": [], "tiers": [], "id": ""}
    school = {key: value for key, value in data["templates"].items() if key == "school"}
    results = (
        _spell(rest | each | {"templates": school | each["templates"]}, place)
        for each in data.get("results", ())
    )
    wording = data | data["templates"]
    try:
        effects = tuple(map(_effect, data["effects"]))
    except Mistake as mistake:
        message = f"in {quoted(data['name'])}, {mistake.message}"
        raise M6SpellError(error("bad-database", message, place, mistake.hint)) from None
    same = ("id", "name", "level", "concentration", "ritual", "source", "credit", "origin")
    lists = ("techniques", "forms", "tags", "allow", "review")
    fields: Data = {name: wording[name] for name in (*same, *TEXT_FIELDS)}
    fields |= {name: tuple(data[name]) for name in lists}
    if design := data.get("design"):
        magnitudes = tuple(Magnitude(**each) for each in design["magnitudes"])
        fields |= {"base": design["base"], "magnitudes": magnitudes}
    spell = Spell(
        **fields,
        magic=tuple(Listing(**each) for each in data["magic"]),
        classes=tuple(Listing(**each) for each in data["classes"]),
        save=wording["save"] and Save(**wording["save"]),
        stats=tuple(Stat(**each) for each in wording["stats"]),
        effects=effects,
        text=wording["text"] or "",
        arts_suggested=data.get("arts_suggested", False),
        summary=wording.get("summary"),
        flavor=data.get("flavor"),
        results=tuple(results),
        tiers=tuple(_spell(tier, place) for tier in data["tiers"]),
        reverse=data["reverse"] and _spell(data["reverse"], place),
        image=data.get("image"),
        span=place,
    )
    stated = data["difficulty"]["ars"]
    return spell if stated == ars.difficulty(spell) else replace(spell, difficulty=stated)


def _effect(data: Data) -> Effect:
    scaling = tuple(
        Scaling(
            parse_amount(each["add"]), each["by"], each["every"], each["after"], tuple(each["at"])
        )
        for each in data["scaling"]
    )
    most = None if data["max"] is None else parse_amount(data["max"])
    stages = tuple(
        Stage(parse_amount(each["amount"]), each["unit"], each["by"], each["at"])
        for each in data.get("then", ())
    )
    return Effect(data["name"], parse_amount(data["amount"]), data["unit"], scaling, most, stages)
