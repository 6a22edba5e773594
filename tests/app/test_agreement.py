"""After a point is paid, the Table, `cast` and the card's own instructions give the same amounts.

To hold a converted book to this too, name its .spell file in M6SPELL_AGREEMENT.
"""

import os
import re
import shutil
from dataclasses import replace
from html import unescape
from pathlib import Path

import pytest

from m6spell import project
from m6spell.language.amounts import parse_amount
from m6spell.model.dice import Amount
from m6spell.output.view.build import spell_view
from m6spell.prose import plain, texts
from m6spell.rules.casting import choose
from tests.app.visits import address_in, ask
from tests.support import ROOT, typed

CASTER = """
[casters.jo]
attributes = { Knowledge = 4, Presence = 4 }
skills = { Arcane = 1, Divine = 1, Holiday = 1 }

[magic]
Arcane = "Knowledge"
Divine = "Knowledge"
Holiday = "Knowledge"
"""
OWN = """\
spell Ember Flick
  level: 0
  attack: ranged
  effect beams: 1, +1 at caster level 5, 11
  effect damage per beam: 1d6+2 fire, +1d6+2 at caster level 5, 11
  > Each of {beams} beams deals {damage per beam}.

spell Salve
  level: 1
  range: {reach}
  effect reach: 10 feet per attribute
  effect life: 2d6 + attribute, +1d6 per spell level
  effect sparks: 1d6 per attribute
  effect span: 1 round per caster level
  > It gives {life} life and {sparks} sparks for {span}.
"""
AMOUNT = r"(?P<amount>\d[\dd,+-]*)(?P<unit>[^()\d]*?)"
PER_POINT = re.compile(rf"{AMOUNT} \((?P<change>[-+]\d+) per Knowledge paid\)")
AT_POINTS = re.compile(rf"{AMOUNT} \((?P<steps>[^()]* at Knowledge \d)\)")


def as_the_card_says(words):
    """What a player who has paid one point of four makes of them."""

    def less(found):
        amount = parse_amount(found["amount"]) + Amount.of(number=int(found["change"]))
        return f"{amount}{found['unit']}"

    def looked_up(found):
        now = re.match(r"(\S+) at Knowledge 3", found["steps"])
        return f"{now[1] if now else found['amount']}{found['unit']}"

    return AT_POINTS.sub(looked_up, PER_POINT.sub(less, words))


def squeezed(words):
    return re.sub(r"\s", "", words)


BOOKS = [None, ROOT / "content/holidays.spell", *filter(None, [os.getenv("M6SPELL_AGREEMENT")])]


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: Path(book or "own").stem)
def test_every_spell(server, book):
    Path("m6spell.toml").write_text(CASTER)
    shutil.copy(book, "spells.spell") if book else Path("spells.spell").write_text(OWN)
    grimoire = project.load().grimoire
    jo, changed = grimoire.settings.casters["jo"], 0
    typed(f"cast {grimoire.spells[0].id} --caster jo --roll 1,1 --pay")
    for spell in grimoire.spells:
        plain_spell = replace(spell, results=())  # the roll below is a plain success
        view = spell_view(plain_spell, grimoire, jo)
        printed = [*(plain(each.value) for each in view.stats), *texts(view.text)]
        card = list(map(as_the_card_says, printed))
        changed += card != printed

        level = view.level
        order = project.Order(roll=(6, 5), bonus=10 + level + 2 - 15)
        form = choose(grimoire, jo, spell.id).form
        cast = project.cast((), grimoire.settings, jo, form, order).value.data
        address = address_in(server, "table", "table/cast")
        address = re.sub(r"spell=[^&]*&place=\d+", f"spell={spell.id}&place=0", address)
        form = {"caster": "jo", "roll": "6 5", "bonus": order.bonus}
        assert ask(server, address, form)[0] == 204
        told = ask(server, "table")[1].partition('id="told"')[2]
        working, _, wording = squeezed(unescape(re.sub("<[^<>]*>", "", told))).partition("Longrest")
        project.perform((), lambda: project.take_back((), jo))

        assert (cast["succeeded"], cast["attribute"]) == (True, 3)
        assert [each for each in card if squeezed(each) not in wording] == [], spell.name
        on_card = squeezed(" ".join((*card, *texts([view.levels] if view.levels else []))))
        for effect in (each for each in cast["effects"] if each["amount"] != "0"):
            assert squeezed(f"{effect['name']}:{effect['amount']}").lower() in working.lower()
            assert squeezed(effect["amount"]) in on_card, (spell.name, effect)
    assert changed or book
