"""Finding each card's plan in the cache, and planning only those that are not there."""

import json
from collections.abc import Callable, MutableMapping
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from m6spell.model.print_options import PrintOptions
from m6spell.model.spell import Spell
from m6spell.model.templates import Link, pieces
from m6spell.output.pdf.deck.frame import Metrics
from m6spell.output.pdf.deck.planning import plans
from m6spell.output.pdf.typesetter import Typesetter
from m6spell.output.selection import Handout
from m6spell.output.view.band import strip_columns
from m6spell.output.view.build import spell_view
from m6spell.output.view.cache import spell_views
from m6spell.output.view.cards import CardView, deck_card
from m6spell.output.view.casting import link_target
from m6spell.output.view.palette import Look, spell_look

Cache = MutableMapping[str, str]
Progress = Callable[[int, int], None]
Plan = dict[str, Any]  # as planning.py wrote it, with its "look" and its Pictures
Subject = Spell | CardView


def deck_plans(
    subjects: list[Subject],
    handout: Handout,
    typesetter: Typesetter,
    stored: Cache,
    progress: Progress | None,
) -> list[tuple[Subject, Plan]]:
    options = handout.settings.print
    # Paper, backs, bleed, theme and colours change no plan, and neither do the other casters.
    relevant = PrintOptions(size=options.size, reference_cards=options.reference_cards)
    settings = replace(handout.settings, print=relevant, casters={}, title=None)
    columns = strip_columns(handout)
    context = _digest(f"{_program()}{typesetter.fingerprint()}{settings}{handout.caster}{columns}")
    keys = [_digest(f"{context}{_words(each, handout)}") for each in subjects]
    found = {key: plan for key in keys if (plan := _unsealed(key, stored.get(key)))}
    missing = {key: each for key, each in zip(keys, subjects, strict=True) if key not in found}
    if missing:
        views = iter(spell_views(handout, (x for x in missing.values() if isinstance(x, Spell))))
        cards = [
            each if isinstance(each, CardView) else deck_card(next(views), handout, columns)
            for each in missing.values()
        ]
        planned = plans(cards, Metrics.of(options.size), typesetter)
        for key, plan in zip(missing, planned, strict=True):
            found[key] = plan
            stored[key] = _digest(key + plan) + plan
            if progress:
                progress(len(found), len(keys) + 1)  # the last step is drawing
    pictures = {each.name: each for each in handout.grimoire.pictures.named.values()}

    def ready(subject: Subject, key: str) -> Plan:
        plan: Plan = json.loads(found[key])
        used = [pictures[name] for name in plan["pictures"]]
        return plan | {"look": _look(subject, handout), "pictures": used}

    return [(each, ready(each, key)) for each, key in zip(subjects, keys, strict=True)]


def _look(subject: Subject, handout: Handout) -> Look:
    if isinstance(subject, CardView):
        return subject.look
    return spell_look(subject, handout.settings, handout.grimoire.pictures, handout.caster)


def _words(subject: Subject, handout: Handout) -> str:
    """With whether each link leads anywhere: all that a card takes from other spells."""
    if isinstance(subject, CardView):
        return str([subject.name, subject.lead, subject.kind, subject.body, subject.footer])
    if any(part.image or "![" in part.text for part in subject.parts):
        return str(
            spell_view(subject, handout.grimoire, handout.caster)
        )  # with each picture's digest
    links = [
        link_target(handout.grimoire, piece.name, each.source) is not None
        for each in subject.parts
        for template in each.templates()
        if "[[" in template
        for piece in pieces(template)
        if isinstance(piece, Link)
    ]
    return f"{subject}{links}"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def _unsealed(key: str, entry: object) -> str | None:
    """The plan, if the entry still starts with the checksum that it was stored with."""
    if not isinstance(entry, str):
        return None
    checksum, plan = entry[: len(key)], entry[len(key) :]
    return plan if checksum == _digest(key + plan) else None


@cache
def _program() -> str:
    """Changes with any code or template that shapes a plan, so no version needs raising."""
    package = Path(__file__).parents[3]
    patterns = ("model/*.py", "prose/*.py", "rules/*.py", "output/**/*.py", "output/**/*.typ")
    paths = sorted(path for pattern in patterns for path in package.glob(pattern))
    return sha256(b"".join(map(Path.read_bytes, paths))).hexdigest()
