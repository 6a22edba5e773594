""" "Functions like X" becomes a link, when X is among the spells converted."""

import re
from collections.abc import Iterable
from itertools import islice

from m6spell.convert.passes.draft import Draft
from m6spell.model.grimoire import name_key
from m6spell.model.spell import Spell
from m6spell.prose import Run
from m6spell.prose.lexicon import cue
from m6spell.prose.passage import Edit

MOST_NAME_WORDS = 8
# "functions like", "works exactly as the", "identical to". After a `loose` one, ordinary words
# may follow, so there a name must be in emphasis or come before the word "spell".
LIKENESS = cue(r"""\b(?=[abdefilorsvw])(?:
        (?:functions?|works?|operates?|acts?|behaves?)[ ](?:(?:just|exactly|much|otherwise)[ ])?
            (?:like|as(?:[ ]per)?|the[ ]same[ ]as)
      | identical(?:ly)?[ ]to(?:[ ]th(?:at|ose)[ ]of)?
      | (?P<loose>similar(?:ly)?[ ]to|same[ ](?:\w+[ ]){0,2}as|resembles|duplicates|like
            |(?<!such[ ])as(?:[ ](?:per|with|for|(?:if|though)[ ](?:affected[ ])?by))?
            |(?:effects?|version|reverse|form)[ ]of)
    )[ ](?P<article>(?:the|an?)[ ])?
    (?=[^\W_])""")
# After a name: "as a marsh light or wisp spell"
ANOTHER_NAME = cue(r"[ ](?P<loose>or|and)[ ](?P<article>an?[ ])?(?=[^\W_])")
WORD = re.compile(r"[\w'/-]+")
THE_SPELL = re.compile(r"(?:(?:[\w-]{1,20} ){0,2}(?:spell|power),? )", re.IGNORECASE)
_CLASS = r"(?:magic[- ]user|wizard|mage|illusionist|cleric|priest|druid|arcane|divine)[\w']*"
# "the same as that for Wizards", "as the cleric spell of the same name"
NAMESAKE = cue(rf"""
      \b(?:spell|one)[ ]of[ ]the[ ]same[ ]name\b
    | \b(?:as|like|identical[ ]to)[ ]
      (?: (?:that|the[ ](?:one|spell))[ ](?:for|of)[ ](?:the[ ])?{_CLASS}
        | the[ ](?:\w+[ -]level[ ])?{_CLASS}[ ](?:spell|version)(?=[.,;]|[ ](?:except|but)|$) )""")


class Catalogue:
    """The spells converted together, by the names that a text may call them."""

    def __init__(self, spells: Iterable[tuple[str, Spell]]) -> None:
        """Each with the name its source gave it, before any "(cleric)" was added."""
        self._spells: dict[str, dict[tuple[str, str], str]] = {}
        self._given: dict[tuple[str | None, str], tuple[str | None, str]] = {}
        self._namesakes: dict[tuple[str | None, str], list[str]] = {}
        for given, spell in spells:
            self._given[spell.source, spell.name] = (spell.source, name_key(given))
            self._namesakes.setdefault((spell.source, name_key(given)), []).append(spell.name)
            names = [(given, spell.name)] + [(each.name, each.name) for each in spell.variants]
            for called, name in names:
                # Lists file "Mass Heal" under "Heal, Mass".
                for key in {name_key(called), name_key(" ".join(called.rsplit(", ", 1)[::-1]))}:
                    for place in (*_places(spell), ("", "")):
                        self._spells.setdefault(key, {}).setdefault(place, name)

    def find(self, words: str, spell: Spell) -> str | None:
        """The name to link to: of the spell's own class and source, if there is a choice."""
        named = self._spells.get(name_key(words), {})
        return next((named[key] for key in (*_places(spell), ("", "")) if key in named), None)

    def namesake(self, spell: Spell) -> str | None:
        """The one other spell of its book that had its name."""
        names = self._namesakes[self._given[spell.source, spell.name]]
        return next(name for name in names if name != spell.name) if len(names) == 2 else None


def _places(spell: Spell) -> list[tuple[str, str]]:
    source = name_key(spell.source)
    return [(source, each.name) for each in spell.classes] + [(source, "")]


def add_links(draft: Draft) -> None:
    edits: list[Edit] = []
    for likeness in LIKENESS.finditer(draft.text.plain):
        if not edits or likeness.start() >= edits[-1].end:
            link = _link(likeness, draft)
            second = link and ANOTHER_NAME.match(draft.text.plain, link[-1].end)
            edits += link + (_link(second, draft) if second else [])
    name = draft.job.namesake
    if name and not edits and "]" not in name and (same := NAMESAKE.search(draft.text.plain)):
        words: tuple[str | Run, ...] = (" (see ", Run(name, link=name), ")")
        if not draft.text.plain.startswith(" (see ", same.end()):
            edits += (Edit(same.end(), same.end(), each) for each in words)
    draft.edit("text", edits)


def _link(likeness: re.Match[str], draft: Draft) -> list[Edit]:
    """For the longest name that follows. A comma in the name's emphasis loses that emphasis."""
    text, start = likeness.string, likeness.end()
    if likeness["article"] and draft.text.emphasis_at(start).start == likeness.start("article"):
        start = likeness.start("article")  # it is part of the name
    titled = None if draft.text.emphasis_at(start) else THE_SPELL.match(text, start, start + 60)
    start = titled.end() if titled else start
    emphasis = draft.text.emphasis_at(start)
    line = re.split(r"[\n\t{]", text[start : start + 100])[0]
    for word in reversed(list(islice(WORD.finditer(line), MOST_NAME_WORDS))):
        end = start + word.end()
        name = draft.job.linked(draft.text.written[start:end])
        if not name or re.search(r"[\[\]]", name):
            continue
        link = Edit(start, end, Run(name, link=name))
        rest = text[end : emphasis.stop]
        if emphasis.start == start and end <= emphasis.stop and rest.strip() in ("", *",.;:"):
            return [link, Edit(end, emphasis.stop, Run(rest))] if rest else [link]
        says_spell = titled or re.match(r" (?:spell|power)\b", text[end : end + 7])
        ends_there = re.match(r"[,.;:)]| (?:except|but|save|with)\b|$", text[end : end + 8], re.M)
        if emphasis.start != start and (says_spell or (ends_there and not likeness["loose"])):
            return [link]
    return []
