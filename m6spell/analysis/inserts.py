"""What the editor offers to put in, so that the language need not be learnt first."""

from dataclasses import dataclass
from typing import Literal

from m6spell.model.caster import Caster
from m6spell.model.settings import Settings
from m6spell.rules.casters import spelled, system_of

SAMPLE_RANGE, SAMPLE_DAMAGE = "30 feet", "2d6 fire"
SAMPLE_TEXT = "Say what the spell does. One creature takes {damage} damage."
_NEW_SPELL = f"""\
spell New Spell
  level: 1
  magic: {{magic}}
  school: evocation
  time: 1 action
  range: {SAMPLE_RANGE}
  duration: Instantaneous
  effect damage: {SAMPLE_DAMAGE}

  > {SAMPLE_TEXT}
"""
_NEW_ARS_SPELL = f"""\
spell New Spell
  arts: Creo Ignem
  base: 5
  range: Touch
  target: Individual
  duration: Momentary
  effect damage: {SAMPLE_DAMAGE}

  > {SAMPLE_TEXT}
"""


def new_spell(settings: Settings, caster: Caster | None = None) -> str:
    """In the kind of magic that the caster last seen is skilled in. An Ars spell is designed."""
    if "ars" in (settings.system, caster and system_of(caster)):
        return _NEW_ARS_SPELL
    skills = caster.skills if caster else {}
    kinds = [kind for kind in settings.magic if spelled(kind, skills)] or list(settings.magic)
    return _NEW_SPELL.replace("{magic}", kinds[0])


@dataclass(frozen=True, slots=True)
class Insert:
    label: str
    snippet: str  # ${1:…} marks what is to be typed over
    place: Literal["fields", "text", "end"] = "fields"
    note: str = ""


def _field(label: str, key: str, example: str) -> Insert:
    return Insert(label, f"  {key}: ${{1:{example}}}", note=example)


def _effect(label: str, name: str, amount: str) -> Insert:
    return Insert(label, f"  effect ${{1:{name}}}: ${{2:{amount}}}", note=amount)


def _part(label: str, lines: str, note: str) -> Insert:
    return Insert(label, f"\n  {lines}\n    > ${{9:Say what happens.}}", "end", note)


SUMMARY = _field("Summary for the card", "summary", "What it does, in a line.")
MENUS = {
    "Field": (
        _field("School", "school", "evocation"),
        _field("Kind of magic", "magic", "Arcane"),
        _field("Classes", "classes", "wizard, cleric 3"),
        _field("Arts", "arts", "Creo Ignem"),
        _field("Difficulty, in Ars", "difficulty", "9"),
        _field("Casting time", "time", "1 action"),
        _field("Range", "range", "30 feet"),
        _field("Area", "area", "10-foot radius"),
        _field("Target", "target", "one creature"),
        _field("Duration", "duration", "1 minute"),
        _field("Save", "save", "Dexterity, half"),
        _field("Components", "components", "a pinch of salt"),
        _field("Concentration", "concentration", "yes"),
        _field("Ritual", "ritual", "yes"),
        SUMMARY,
        _field("Flavor", "flavor", "The sea always collects."),
        _field("Tags", "tags", "fire, battle"),
        Insert("Any other line", "  stat ${1:Cost}: ${2:one candle}", note="Cost: one candle"),
    ),
    "Effect": (
        _effect("Dice to roll", "harm", "2d6 fire"),
        _effect("More when cast higher", "blast", "2d6 fire, +1d6 per spell level"),
        _effect("More for a better caster", "span", "1 round per caster level"),
        _effect("With the caster's attribute", "healing", "1d6 + attribute"),
    ),
    "Tier": (
        _part(
            "A stronger casting", "tier ${1:Greater Form}\n    level: ${2:3}", "at a higher level"
        ),
        _part("A weaker casting", "tier ${1:Lesser Form}\n    level: ${2:0}", "at a lower level"),
        _part("The spell reversed", "reverse ${1:Reversed Form}", "its opposite"),
    ),
    "Result": (
        _part("A great success", "result +${1:3}", "beats the difficulty by 3"),
        _part("A failure", "result failure", "the roll misses"),
        _part("A fumble", "result fumble", "all ones"),
        _part("Doubles", "result doubles", "Monstrous6"),
        _part("A failed drain roll", "result drain", "Ars"),
    ),
    "Text": (
        Insert("An effect's amount", "{$1}", "text", "{harm}"),
        Insert("A link to a spell", "[[$1]]", "text", "[[Rime Wall]]"),
        Insert("A term that spells share", "\nterm ${1:Drenched}\n  > ${2:What it means.}", "end"),
        Insert("A new paragraph", "\n  >\n  > ${1:And more.}", "text"),
        Insert(
            "A table to roll on",
            "\n  >\n  > | 1d6 | ${1:Result} |\n  > |---|---|\n"
            "  > | 1-3 | ${2:One thing.} |\n  > | 4-6 | ${3:Another.} |",
            "text",
        ),
    ),
}
