"""Scores compiled spells against a key. docs/development/measuring.md explains each figure."""

import csv
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# The patterns are independent of m6spell's own, so that a fault there cannot hide itself here.
MOST_ODD_WORDS = 4  # lost and added long words of one spell: published copies differ a little
BINARY = {".pdf", ".docx", ".odt", ".epub", ".xlsx"}
NOT_RULES_TEXT = {"id", "name", "review", "allow", "origin", "source", "credit"}
REWORDED = {"advantage", "disadvantage", "spellcasting", "ability", "modifier", "increases"}
OUR_WORDS = {"higher", "levels", "penalty", "difficulty", "attribute", "caster"}
OTHER_DIE = re.compile(r"(?<!\w)\d*d(?!(?:2|3|6|66|666)s?\b)(?:\d+s?\b|%)", re.I)
ADVANTAGE = re.compile(
    r"(?<!special )(?<!unfair )(?<!major )(?<!attack )\b(?:dis)?advantage\b(?! of\b)", re.I
)
DAMAGE = re.compile(r"(\d+)d(4|6|8|10|12)(?: ?\+ ?(\d+))? \w+ damage")
RISING_DICE = re.compile(r"increases by \d+d\d+ for (?:each|every)")
# Another program's markup, garbled bytes, or a second stat block inside the text.
RESIDUE = re.compile(
    r"</?(?:p|h\d|em|strong|span|div|br|td|tr|li|b|i)\b[^<>]*>|&(?:#\d+|[a-z]{2,6});|\{@|@\w+\["
    r"|\[\[/|\\[a-zA-Z]{3,}\{|â€|Ã[\x80-\xbf]|\ufffd|(?m:^\W*Casting Time\W*:)"
)
D6_OFFSET = {"4": -1, "6": 0, "8": 0, "10": 2, "12": 3}

SHARES = ("right", "words", "whole", "dice", "rolled", "scaled", "saves")  # per cent that pass
COUNTS = ("strays", "unconverted", "silent", "residue", "reviews")  # spells that do not

Spell = dict[str, Any]
Row = dict[str, str]


@dataclass
class Score:
    """For each figure, how many things were tried and which of them missed."""

    tried: dict[str, int] = field(default_factory=lambda: defaultdict(int))
    missed: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def mark(self, figure: str, what: str, passed: bool) -> None:
        self.tried[figure] += 1
        if not passed:
            self.missed[figure].append(what)

    def figures(self) -> dict[str, float]:
        shares = {
            name: round(100 * (tried - len(self.missed[name])) / tried, 1)
            for name in SHARES
            if (tried := self.tried[name])
        }
        return shares | {name: len(self.missed[name]) for name in COUNTS}


def score(spells: list[Spell], collection: Path, reference: Path | None) -> Score:
    result = Score()
    key = read_table(collection / "key.tsv")
    by_name = defaultdict(list)
    for spell in spells:
        for named in filter(None, (spell, spell["reverse"])):
            by_name[plain_name(named["name"])].append(spell)
    for row in key:
        namesakes = by_name.get(plain_name(row["name"]), [])
        result.mark("right", row["name"], any(agrees(spell, row) for spell in namesakes))
    known = {plain_name(row["name"]) for row in key}
    for spell in spells:
        name, reviewed = spell["name"], bool(spell["review"])
        foreign = any(OTHER_DIE.search(t) or ADVANTAGE.search(t) for t in rules_text(spell))
        result.mark("strays", name, plain_name(name) in known)
        result.mark("unconverted", name, not foreign)
        result.mark("silent", name, reviewed or not foreign)
        result.mark("residue", name, reviewed or not has_residue(spell))
        result.mark("reviews", name, not reviewed)
    if reference:
        for record in json.loads(next(reference.glob("input/*.json")).read_bytes()):
            fields = record.get("fields", record)
            if namesakes := by_name.get(plain_name(fields["name"])):
                mark_agreement(result, namesakes, fields)
    else:
        kept = long_words(spells)
        for word in sorted(vocabulary(collection / "input")):
            result.mark("words", word, word in kept)
    return result


def mark_agreement(result: Score, namesakes: list[Spell], fields: dict[str, Any]) -> None:
    """Compares a spell with the fields of a reference copy, from 5e-bits or Open5e."""
    spell, name = namesakes[0], fields["name"]
    text = " ".join(rules_text(fields["desc"]))
    higher = " ".join(rules_text(fields.get("higher_level")))
    if RISING_DICE.search(higher):
        result.mark("scaled", name, any(effect["scaling"] for effect in spell["effects"]))
    # An effect may replace the higher-level text.
    wanted = long_words(text if spell["effects"] else [text, higher])
    kept = long_words(namesakes)
    for word in sorted(wanted):
        result.mark("words", f"{word} in {name}", word in kept)
    added = long_words(spell["text"]) - long_words(list(fields.values())) - OUR_WORDS
    result.mark("whole", name, len(wanted - kept) + len(added) <= MOST_ODD_WORDS)
    amounts = [effect["amount"] for effect in spell["effects"]]
    for roll in DAMAGE.findall(text):
        dice = remapped(*roll)
        result.mark("dice", f"{dice} in {name}", mentions(namesakes, dice))
        result.mark("rolled", f"{dice} in {name}", mentions(amounts, dice))
    if ability := save_of(fields):
        result.mark("saves", name, ability in (spell["save"] or {}).get("against", "").lower())


def vocabulary(source: Path) -> set[str]:
    files = [file for file in files_in(source) if file.suffix not in BINARY]
    text = " ".join(file.read_text(encoding="utf-8", errors="replace") for file in files)
    return long_words(re.sub(r" ?-\n", "", text))


def files_in(source: Path) -> list[Path]:
    return [source] if source.is_file() else sorted(filter(Path.is_file, source.rglob("*")))


def read_table(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def plain_name(name: str) -> str:
    name = re.sub(r"\(.*?\)|^the ", "", unicodedata.normalize("NFKD", name).casefold())
    return re.sub(r"[^a-z0-9]", "", name)


def rules_text(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from rules_text(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key not in NOT_RULES_TEXT:
                yield from rules_text(item)


def long_words(value: Any) -> set[str]:
    return set(re.findall(r"[a-z]{6,}", " ".join(rules_text(value)).lower())) - REWORDED


def agrees(spell: Spell, row: Row) -> bool:
    entries = [spell, *spell["classes"], *spell["magic"]]
    arts = "".join(names[0][:2] for names in (spell["techniques"], spell["forms"]) if names)
    return (
        row["level"] in {"", *(str(entry["level"]) for entry in entries)}
        and row.get("arts", "") in {"", arts}
        and row.get("magic", "") in {"", *(kind["name"] for kind in spell["magic"])}
        and row.get("school", "") in (spell["school"] or "").lower()
        and row.get("concentration", "") in {"", "yes" if spell["concentration"] else "no"}
    )


def remapped(count: str, sides: str, bonus: str) -> str:
    modifier = int(count) * D6_OFFSET[sides] + int(bonus or 0)
    return f"{count}d6{modifier:+}" if modifier else f"{count}d6"


def mentions(value: Any, dice: str) -> bool:
    text = re.sub(r" ?([+-]) ?", r"\1", " ; ".join(rules_text(value)).replace("\u2212", "-"))
    return bool(re.search(rf"(?<!\d){re.escape(dice)}(?![+-]?\d+\b(?!d))", text))


def save_of(fields: dict[str, Any]) -> str:
    """The first letters of the ability, where the reference has one and its text bears it out."""
    named = fields.get("saving_throw_ability") or fields.get("dc", {}).get("dc_type", {}).get(
        "name"
    )
    ability = (named or "")[:3].lower()
    text = " ".join(rules_text(fields["desc"])).lower()
    return ability if ability and re.search(rf"\b{ability}\w* saving throw", text) else ""


def has_residue(spell: Spell) -> bool:
    is_empty = not spell["text"] and not spell["effects"]
    return is_empty or any(RESIDUE.search(text) for text in (spell["name"], *rules_text(spell)))
