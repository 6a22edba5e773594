"""A grimoire as spells.json."""

import json
from dataclasses import asdict, replace
from typing import Any

from m6spell.model.design import Guideline
from m6spell.model.diagnostics import M6SpellError
from m6spell.model.effect import Effect
from m6spell.model.grimoire import Grimoire
from m6spell.model.limits import HIGHEST_LISTED_LEVEL
from m6spell.model.source import without_controls
from m6spell.model.spell import RESULT_FIELDS, TEXT_FIELDS, Spell
from m6spell.model.templates import filled
from m6spell.model.term import Term
from m6spell.output.schema import FORMAT, schema_errors
from m6spell.output.selection import Handout
from m6spell.rules import amounts, ars, monstrous6
from m6spell.rules.design import design_of
from m6spell.settings.database_rules import rules_to_data

Data = dict[str, Any]


def database_json(handout: Handout) -> str:
    """The text of spells.json. It is never written unless it is valid."""
    data = database(replace(handout.grimoire, spells=handout.spells), handout.grimoire.title)
    if errors := schema_errors(data, "spells.json"):
        raise M6SpellError(*errors)
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def database(grimoire: Grimoire, title: str) -> Data:
    settings = grimoire.settings
    least = settings.monstrous6.minimum_roll if settings.system == "monstrous6" else None

    def placed(data: Data, owner: Spell | Term, has_picture: bool) -> Data:
        folder = owner.span and has_picture and grimoire.pictures.folders.get(owner.span.file)
        return data | _if_used(picture_folder=folder)

    spells = (
        placed(spell_data(each, least), each, any(x.image or "![" in x.text for x in each.parts))
        for each in sorted(grimoire.spells, key=lambda spell: spell.id)
    )
    terms = (placed(_term_data(term), term, "![" in term.text) for term in grimoire.terms)
    data = {
        "format": FORMAT,
        "title": title,
        "rules": rules_to_data(grimoire.settings),
        "spells": list(spells),
        **_if_used(terms=list(terms)),
        **_if_used(guidelines=list(map(guideline_data, grimoire.guidelines))),
    }
    return dict(_without_controls(data))


def _without_controls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_controls(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_without_controls, value))
    return without_controls(value) if isinstance(value, str) else value


def spell_data(spell: Spell, least: int | None) -> Data:
    """`least` is the least that an effect's roll totals."""
    shown, written = _wording(filled(spell)), _wording(spell)
    return {
        "id": spell.id,
        "name": spell.name,
        "level": spell.level,
        "magic": [asdict(each) for each in spell.magic],
        "classes": [asdict(each) for each in spell.classes],
        "techniques": list(spell.techniques),
        "forms": list(spell.forms),
        "difficulty": {
            "monstrous6": monstrous6.difficulty(spell.level),
            "ars": ars.difficulty(spell) if spell.techniques else None,
        },
        **{name: shown[name] for name in TEXT_FIELDS},
        "concentration": spell.concentration,
        "ritual": spell.ritual,
        "save": shown["save"],
        "stats": shown["stats"],
        "effects": [_effect_data(effect, spell.level, least) for effect in spell.effects],
        "text": shown["text"],
        "templates": {name: value for name, value in written.items() if value != shown[name]},
        "tiers": [spell_data(tier, least) for tier in spell.tiers],
        "reverse": spell.reverse and spell_data(spell.reverse, least),
        "tags": list(spell.tags),
        "allow": list(spell.allow),
        "review": list(spell.review),
        "source": spell.source,
        "credit": spell.credit,
        "origin": spell.origin,
        **_if_used(arts_suggested=spell.arts_suggested),
        **_if_used(design=design_data(spell)),
        **_if_used(image=spell.image, flavor=spell.flavor, summary=shown["summary"]),
        **_if_used(results=[_result_data(each, least) for each in spell.results]),
    }


def _if_used(**fields: Any) -> Data:
    """Fields added since the format began, which appear only where their feature is used."""
    return {name: value for name, value in fields.items() if value}


def design_data(spell: Spell) -> Data | None:
    if not (design := design_of(spell)):
        return None
    magnitudes = [asdict(each) for each in spell.magnitudes]
    return {"base": design.base, "magnitudes": magnitudes, "ars_level": design.ars_level}


def guideline_data(guideline: Guideline) -> Data:
    return {
        "techniques": list(guideline.techniques),
        "forms": list(guideline.forms),
        "base": guideline.base,
        "text": guideline.text,
        "source": guideline.source,
    }


def _term_data(term: Term) -> Data:
    text = filled(Spell(term.name, 0, text=term.text)).text
    templates = {} if text == term.text else {"text": term.text}
    return {"name": term.name, "also": list(term.also), "text": text, "templates": templates}


def _result_data(result: Spell, least: int | None) -> Data:
    kept = (*RESULT_FIELDS, "stats", "effects", "text", "templates")
    data = {name: value for name, value in spell_data(result, least).items() if name in kept}
    return {"name": result.name, "margin": result.margin, **data}


def _wording(spell: Spell) -> Data:
    return {
        **{name: getattr(spell, name) for name in TEXT_FIELDS},
        "save": spell.save and asdict(spell.save),
        "stats": [asdict(stat) for stat in spell.stats],
        "text": spell.text or None,
        "summary": spell.summary,
    }


def _effect_data(effect: Effect, level: int, least: int | None) -> Data:
    return {
        "name": effect.name,
        "amount": str(effect.amount),
        "unit": effect.unit,
        "max": None if effect.max is None else str(effect.max),
        "scaling": [
            {
                "add": str(step.add),
                "by": step.by,
                "every": step.every,
                "after": step.after,
                "at": list(step.at),
            }
            for step in effect.scaling
        ],
        **_if_used(then=[asdict(each) | {"amount": str(each.amount)} for each in effect.stages]),
        "levels": [
            _level_data(effect, each, least)
            for each in range(level, max(level, HIGHEST_LISTED_LEVEL) + 1)
        ],
    }


def _level_data(effect: Effect, level: int, least: int | None) -> Data:
    staged = effect.staged(level)
    data = {
        "level": level,
        "amount": staged.phrase(level, unit=False),
        "mean": _mean(staged, level, least),
    }
    return data | {"unit": staged.unit} if effect.stages else data


def _mean(effect: Effect, level: int, least: int | None) -> int | float | None:
    mean = amounts.mean(effect.amount_at(level), least)
    if mean is None or not effect.is_settled():
        return None
    return int(mean) if mean.denominator == 1 else float(mean)
