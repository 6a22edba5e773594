"""Foundry's links, roll buttons and formulas, such as [[/r 2d6]] or @UUID[…]{Mend}, in words."""

import ast
import math
import re
from collections.abc import Mapping
from html import escape
from itertools import zip_longest

from m6spell.convert.readers.entities import unescape
from m6spell.convert.vendors import fifth_edition as wording
from m6spell.convert.vendors.five_tools import plain_words
from m6spell.model.diagnostics import quoted

# "[[/damage 2d6 type=fire]]{Burn}", "@UUID[Item.x]{Mend}", "&Reference[prone]"
ENRICHER = re.compile(
    r"""
    (?: \[\[ (?P<roll> (?:[^\[\]]|\[[^\[\]]{0,40}\]){1,300}+ ) \]\]
      | (?:@|&(?:amp;)?) (?P<link>[A-Z][A-Za-z]{1,20}|reference|embed)
        \[ (?P<target> (?:[^\[\]] | \[(?:[^\[\]]|\[[^\[\]]{0,40}+\]){0,80}+\]){1,500}+ ) \]
    )
    (?: \{ (?P<label>[^{}]{1,300}+) \} )?
    """,
    re.VERBOSE,
)
# Notes on how to work the program's buttons, which players never see.
PROGRAM_NOTE = re.compile(
    r"<section\b[^<>]*+>(?:\s|<\w+>){0,9}Foundry Note.*?(?:</section>|\Z)", re.DOTALL
)
# A button that puts the spell's effect on a token, in a paragraph of its own
EFFECT_BUTTON = re.compile(
    r"""(?:(?<=[.}\]>]\ )|(?<=[.}\]>])) @(?:UUID|Compendium)\[
        (?: [^\[\]]{0,80}(?:spell-effects|Effect:)[^\[\]]{0,200}+\](?:\{[^{}]{0,200}+\})?
          | [^\[\]]{1,200}+\]\{(?:Spell\ )?Effect:[^{}]{0,200}+\} )
    (?=\s*+(?:</?(?:p|li|br)\b|@|\Z))""",
    re.VERBOSE,
)
ACTION_GLYPH = re.compile(r'<span class="(?:action-glyph|pf2-icon)">(\w)</span>')
GLYPHS = {"1": "1 action", "a": "1 action", "2": "2 actions", "d": "2 actions", "3": "3 actions"}
GLYPHS |= {"t": "3 actions", "r": "reaction", "f": "free action"}
DAMAGE_KINDS = re.compile(r"\[([a-z, ]{1,60})\]")  # "2d6[persistent,fire]"
IMPORTED_TAG = re.compile(r"\{@[^{}]{1,200}+\}")  # left by importers of 5etools data
# A link that rolls on the table below it, and so serves as its caption.
TABLE_BUTTON = re.compile(r"<p>(@[^<>]{1,300}+)</p>(?=\s*+<table)")
BUTTONS = ("Damage", "Check", "Template")  # of Pathfinder's second edition
OPTION = re.compile(r'(?<!\S)(\w+)=("[^"]*+"|\S++)')
NEXT_WORDS = re.compile(r"(?:\s|<[^<>]*+>)*+([^<.]{0,160})")
FORMULA = re.compile(r"[\d@(]|d\d|[-+*/]")


class Enrichers:
    """Puts a description's enrichers in words, and keeps the doubts.

    `facts` holds what the record says under "damage", "template" and "affects".
    """

    def __init__(self, level: int = 1, facts: Mapping[str, str] | None = None) -> None:
        self._level, self._facts = level, facts or {}
        self._has_table = False
        self._missing: list[str] = []
        self._unknown: list[str] = []

    def in_words(self, html: str) -> str:
        self._has_table = "<table" in html
        html = IMPORTED_TAG.sub(lambda tag: plain_words(tag[0]), PROGRAM_NOTE.sub("", html))
        html = ACTION_GLYPH.sub(lambda x: f"({GLYPHS.get(x[1].lower(), x[1])})", html)
        html = EFFECT_BUTTON.sub("", html)
        return ENRICHER.sub(self._words, TABLE_BUTTON.sub(r"<p><b>\1</b></p>", html))

    @property
    def review(self) -> tuple[str, ...]:
        doubts = []
        if self._missing:
            parts = " and ".join(dict.fromkeys(self._missing[:5]))
            doubts.append(f"Foundry keeps {parts} outside this spell. Copy it into the text.")
        if self._unknown:
            doubts.append(f"Only Foundry can work out {quoted(self._unknown[0])}. Put it in words.")
        return tuple(doubts)

    def _words(self, enricher: re.Match[str]) -> str:
        label = enricher["label"] or ""
        if enricher["link"] and (label or enricher["link"] not in BUTTONS):
            return self._link(enricher["link"].lower(), enricher["target"], label)
        roll = unescape(enricher["roll"] or f"{enricher['link']} {enricher['target']}").strip()
        if label:
            is_counter = "@" in roll and not roll.startswith("/")  # a figure for one character
            return "" if is_counter else ENRICHER.sub("", label)
        following = NEXT_WORDS.match(enricher.string, enricher.end())
        words = self._roll(roll, following[1].lower() if following else "")
        if "@" in words:
            self._unknown.append(words)
        return escape(words)

    def _link(self, kind: str, target: str, label: str) -> str:
        key = OPTION.sub("", target).strip() or target.partition("=")[2].partition(" ")[0]
        is_table = "table" in f"{kind} {target}".lower() and kind != "reference"
        if kind == "embed" or (is_table and not self._has_table):
            part = "table" if is_table else "passage"
            self._missing.append(f"the {part} {quoted(label)}" if label else f"a {part}")
            return "" if kind == "embed" else label
        if kind == "reference":
            return label or _key_words(key)
        if label or not re.fullmatch(r"\w{16}", name := key.rpartition(".")[2]):
            return label or name
        self._unknown.append(f"@{kind}[{target}]")
        return f"@{kind}[{target}]"

    def _roll(self, roll: str, following: str) -> str:
        command, _, rest = roll.partition(" ")
        options = {key: value.strip('"') for key, value in OPTION.findall(rest)}
        words = OPTION.sub("", rest.partition("#")[0]).split()
        if command in ("Check", "Template"):
            return _button(command, rest, following)
        if command == "Damage" or (command.startswith("/") and DAMAGE_KINDS.search(rest)):
            return self._kinds_of_damage(re.split("[|#]", rest)[0], following)
        if command in ("check", "request") and words[1:] and words[0].isdecimal():  # Shadowdark's
            return f"DC {words[0]} {words[1].upper()}"
        if command == "/act":
            return " ".join(words).replace("-", " ").title()
        if command == "lookup":
            return self._looked_up(words)
        if command in ("/check", "/skill", "/tool", "/save", "/concentration"):
            return _test(command, words, options, following)
        if command in ("/damage", "/heal", "/healing"):
            return self._damage(command, words, options, following)
        if command == "/item":
            return " ".join(words)
        if command == "/attack":
            return " ".join(word for word in words if FORMULA.match(word)) or "spell attack"
        formula = " ".join(words) if command.startswith("/") else roll.partition("#")[0]
        return worked_out(re.sub(r"\[([^\[\]]*+)\]", "", formula), self._level)

    def _kinds_of_damage(self, formula: str, following: str) -> str:
        """ "2d6 persistent fire and 1 acid", from "2d6[persistent,fire],1[acid]"."""
        formula = re.sub(r"\[(splash|precision)\]\)\[", r")[\1,", formula)
        parts = DAMAGE_KINDS.split(formula.replace("{", "").replace("}", ""))
        said = []
        for amount, written in zip_longest(parts[::2], parts[1::2], fillvalue=""):
            kinds = sorted(written.replace(",", " ").split(), key=lambda x: x != "persistent")
            kinds = [] if "healing" in kinds else kinds
            unsaid = (x for x in kinds if x not in (*following.split()[:2], "untyped"))
            if amount := worked_out(amount.strip(" ,+"), self._level):
                is_bracketed = amount[0] == "(" and amount.find(")") == len(amount) - 1
                said.append(" ".join((amount[1:-1] if is_bracketed else amount, *unsaid)))
        return " and ".join(said)

    def _looked_up(self, words: list[str]) -> str:
        path = words[0] if words else ""
        found = self._facts.get(path.rpartition(".")[2]) or worked_out(path, self._level)
        return found[:1].upper() + found[1:] if "capitalize" in words else found

    def _damage(self, command: str, words: list[str], options: dict[str, str], after: str) -> str:
        formula = options.get("formula") or " ".join(filter(FORMULA.match, words))
        kinds = [word for word in words if word.isalpha() and word not in ("average", "extended")]
        kinds = re.split("[|/]", options.get("type", "")) if "type" in options else kinds
        said = worked_out(formula, self._level) if formula else self._facts.get("damage", "")
        if command == "/damage":
            return f"{said} {' or '.join(_key_words(kind) for kind in kinds)}".strip()
        unit = "temporary hit points" if {"temp", "temphp"} & {*kinds} else "hit points"
        return said if "hit point" in after[:25] else f"{said} {unit}"


def _button(command: str, written: str, following: str) -> str:
    """ "20-foot burst" or "DC 5 flat check", from "type:burst|distance:20" or "flat|dc:5"."""
    parts = [part.strip().partition(":") for part in written.split("|")]
    options = {key: value if mark else "true" for key, mark, value in parts}
    kind = options.get("type", parts[0][0])
    if command == "Template":
        return wording.area(kind, options.get("distance", ""))
    named = "flat check" if kind == "flat" else kind.replace("-", " ").title()
    named = named.removesuffix(" check") if following.startswith("check") else named
    difficulty = f"DC {options['dc']} " if options.get("dc", "").isdecimal() else ""
    return f"{difficulty}{'basic ' * (options.get('basic') == 'true')}{named}"


def _test(command: str, words: list[str], options: dict[str, str], following: str) -> str:
    """Such as "DC 15 Strength (Athletics)", with "check" where the button would add it."""
    keys = [*words, *re.split("[|/]", f"{options.get('ability', '')}|{options.get('skill', '')}")]
    skills = [skill for key in keys if (skill := _skill_named(key))]
    abilities = [name for key in keys if (name := wording.ability_named(key))]
    usual = "con" if command == "/concentration" else skills[0][1] if skills else ""
    said = " or ".join(abilities) or wording.ability_named(usual) or ""
    if skills:
        said += f" ({' or '.join(name for name, _ in skills)})"
    difficulty = options.get("dc") or next(filter(str.isdecimal, words), "")
    if difficulty.isdecimal():
        said = f"DC {difficulty} {said}"
    noun = "saving throw" if command in ("/save", "/concentration") else "check"
    is_long = options.get("format") == "long" or "long" in words
    return f"{said} {noun}" if is_long and not following.startswith(noun) else said


# Codes of the dnd5e system


SKILLS = {
    "acr": ("Acrobatics", "dex"),
    "ani": ("Animal Handling", "wis"),
    "arc": ("Arcana", "int"),
    "ath": ("Athletics", "str"),
    "dec": ("Deception", "cha"),
    "his": ("History", "int"),
    "ins": ("Insight", "wis"),
    "itm": ("Intimidation", "cha"),
    "inv": ("Investigation", "int"),
    "med": ("Medicine", "wis"),
    "nat": ("Nature", "int"),
    "prc": ("Perception", "wis"),
    "prf": ("Performance", "cha"),
    "per": ("Persuasion", "cha"),
    "rel": ("Religion", "int"),
    "slt": ("Sleight of Hand", "dex"),
    "ste": ("Stealth", "dex"),
    "sur": ("Survival", "wis"),
}
# The first words of rules whose keys run two words together, as "difficultterrain" does.
FIRST_WORDS = (
    "bright|dim|difficult|heavily|lightly|short|long|damage|half|total|opportunity|temporary"
    "|bonus|unarmed|hit|death|saving|ability|critical|spell"
)
RUN_TOGETHER = re.compile(rf"^({FIRST_WORDS})(?!casting)(?=[a-z]{{4}})", re.IGNORECASE)


def spaced(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key)


def _key_words(key: str) -> str:
    """ "Heavily Obscured", from "HeavilyObscured" or "heavilyobscured"."""
    words = RUN_TOGETHER.sub(r"\1 ", spaced(key)).split()
    return " ".join(word[0].upper() + word[1:] for word in words)


def _skill_named(word: str) -> tuple[str, str] | None:
    """The skill's name and its usual ability's code."""
    word = word.casefold()
    by_name = (each for each in SKILLS.values() if each[0].replace(" ", "").lower() == word)
    return SKILLS.get(word) or next(by_name, None)


# Formulas, such as "20 * @item.level", worked out for a spell at its own level


LONGEST_FORMULA = 120
FUNCTIONS = {"floor": math.floor, "ceil": math.ceil, "min": min, "max": max, "pow": math.pow}
NO_ARITHMETIC = re.compile(r"[^\w .,()<>=?:*/+-]|\d[a-zA-Z]|\*\*|<<|\.(?!\d)")
CHOICE = re.compile(r"([^?:]+)\?([^?:]+):(.+)")  # "@item.level < 9 ? 1 : 8"
DICE_COUNT = re.compile(r"\b[a-z]{3,5}\([^()]*+\)(?=d\d)|\((?:[^()]|\([^()]*+\))*+\)(?=d\d)")
CASTER_WORDS = {
    "@mod": "your spellcasting ability modifier",
    "@attributes.spell.mod": "your spellcasting ability modifier",
    "@attributes.spell.dc": "your spell save DC",
    "@attributes.spelldc": "your spell save DC",
    "@prof": "your proficiency bonus",
    "@details.level": "your level",
}


def worked_out(formula: str, level: int) -> str:
    """A number where the formula has one; else the formula, with what is known put in."""
    known = {"@item.level": str(level), "@scaling.increase": "0", "@scaling": "1", **CASTER_WORDS}
    known["@item.rank"] = str(level)
    formula = re.sub(r"@[\w.]+", lambda name: known.get(name[0], name[0]), formula.strip())
    if number := _number(formula):
        return number
    formula = DICE_COUNT.sub(lambda count: _number(count[0]) or count[0], formula)
    return formula.replace("*", "×")


def _number(formula: str) -> str | None:
    """Powers and shifts are left alone, as they could take any time."""
    from simpleeval import InvalidExpression, SimpleEval

    if not formula or len(formula) > LONGEST_FORMULA or NO_ARITHMETIC.search(formula):
        return None
    if choice := CHOICE.fullmatch(formula):
        formula = f"({choice[2]}) if ({choice[1]}) else ({choice[3]})"
    try:
        tree = ast.parse(formula, mode="eval").body
        return f"{SimpleEval(functions=FUNCTIONS, names={}).eval(formula, tree):.10g}"
    except (SyntaxError, InvalidExpression, ValueError, TypeError, ArithmeticError):
        return None
