"""The odds panel and the day's bar show what the Python rules say."""

import json
import random
from fractions import Fraction

import pytest

from m6spell.model.caster import ArsCaster
from m6spell.output.html.book import book_html
from m6spell.output.view.casting import percent
from m6spell.rules import ars, casters, results
from tests.browser import firefox_path
from tests.output.html.samples import SPELLS, handout
from tests.output.html.test_book import PHONE, printed
from tests.support import run

TWO_KINDS = """
spell Either
  level: 1
  magic: Arcane, Divine 2
  effect glow: 1d6, +1d6 per spell level
  > Light. Whoever looks makes a saving throw.
  tier Hymn
    level: 4
    magic: Divine
spell Rote
  level: 2
  magic: Arcane, Holiday
  > A trick.
spell Far
  level: 1
  magic: Wyrd
  > A save against nothing.
"""
CY = """
[magic]
Arcane = "Knowledge"
Divine = "Presence"
Holiday = "Presence"
Wyrd = "Luck"
[casters.cy]
attributes = { Knowledge = 3, Presence = 4 }
skills = { Arcane = 3, Divine = 2 }
spells = ["Either", "Rote", "Far"]
"""


def spots(page, spell_id, within=""):
    return page.locator(f"[id={spell_id}] {within} .spot").all_text_contents()


def roll(page, spell_id):
    return page.text_content(f"[id={spell_id}] .roll").strip()


def press(page, *names):
    for name in names:
        page.locator(".day").get_by_role("button", name=name).click()


def today(page):
    return " ".join(page.locator(".day").get_by_role("status").text_content().split())


def test_difficulty_and_chance_follow_the_panel(visit):
    page = visit(book_html(handout()).value)
    assert spots(page, "ember-dart", ".badge") == ["12 "]
    page.get_by_label("Attribute", exact=True).fill("3")
    page.get_by_label("Skill", exact=True).fill("2")
    assert spots(page, "ember-dart", ".badge") == ["12 58%"]
    assert roll(page, "ember-dart") == "Cast 2d6+5 (58% success)"

    press(page, "+1 attempt")
    assert spots(page, "wildfire") == ["15 17%"]
    assert spots(page, "ember-dart", ".stats") == ["15 17%"] * 2  # a cleric's, and reversed
    assert spots(page, "ember-dart", ".series")[:3] == ["13 42%", "14 28%", "15 17%"]
    assert spots(page, "ember-dart", "table:not(.series)") == ["13 42%", "17 3%"]

    page.reload()
    assert spots(page, "wildfire") == ["15 17%"]
    page.get_by_label("Skill", exact=True).fill("99")
    assert spots(page, "wildfire") == ["15 "]
    assert page.text_content(".advice") == "Skill must be a whole number from 0 to 12."


def test_a_casters_panel_has_each_of_her_attributes_and_skills(visit):
    page = visit(book_html(handout(caster="ada")).value)
    assert page.get_by_label("Knowledge", exact=True).input_value() == "3"
    assert roll(page, "ψίθυρος").startswith("Cast 2d6+7 as Arcane at level 0 (92% success)")
    assert spots(page, "ember-dart", ".badge") == ["14 28%"]  # a cleric's level 3
    page.get_by_label("Knowledge: one less").click()
    assert spots(page, "ember-dart", ".badge") == ["14 17%"]
    assert roll(page, "žár-wall") == "Cast 2d6+6 (42% success)"
    page.get_by_role("button", name="Reset").click()
    page.wait_for_selector("#ember-dart .badge:has-text('28%')")


def test_ars_odds_agree_with_the_rules(visit):
    book = handout(toml='system = "ars"\n[ars]\nwild = 3\nwounds = "half"', caster="bran")
    page = visit(book_html(book).value)
    assert roll(page, "žár-wall").startswith("Cast d10 + d6 (55% success) Drain d8 + d6")
    enter = """values => {
      const form = document.querySelector("#_odds");
      for (const name in values) form.elements[name][name === "wild" ? "checked" : "value"] = values[name];
      form.dispatchEvent(new Event("input"));
    }"""  # noqa: E501
    chance, rules = random.Random(6), book.settings.ars
    for _ in range(12):
        dice = {name: chance.randrange(8) for name in ("Ars", "Morph", "attribute")}
        dice |= {art: chance.randrange(8) for art in ars.GENERAL_SKILLS if chance.random() < 0.6}
        ley, wild = chance.randrange(5), chance.random() < 0.5
        page.evaluate(
            enter, dict.fromkeys(ars.GENERAL_SKILLS, "") | dice | {"ley": ley, "wild": wild}
        )
        steps = {name: ars.STEPS[place] for name, place in dice.items()}
        caster = ArsCaster("bran", "mage", {"Intelligence": steps.pop("attribute")}, steps)

        def odds(spell, caster=caster, ley=ley, wild=wild):
            pools = casters.pools(spell, caster).on_ley_lines(ley, rules)
            return ars.odds(pools, ars.difficulty(spell) + 3 * wild, rules)

        spell = book.grimoire.find("Ember Dart")
        expected = [
            f"{each.difficulty} {percent(each.success)}"
            for each in map(odds, (spell, *spell.tiers))
        ]
        assert spots(page, "ember-dart", "table:not(.series)") == expected
        wall = odds(book.grimoire.find("Žár Wall"))
        drain = f"({percent(wall.wounded)} wounded, mean Wounds {float(wall.mean_wounds):.1f})"
        assert roll(page, "žár-wall").endswith(drain)


def test_an_ars_spell_without_arts_has_a_difficulty_and_no_chance(visit):
    bare = "spell Bare\nlevel: 2\n> Words."
    book = handout(bare, 'system = "ars"', caster="bran", spell=["Bare"])
    assert spots(visit(book_html(book).value), "bare") == ["7 "]


def test_the_day_agrees_with_the_commands(visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "book.spell").write_text(TWO_KINDS)
    (tmp_path / "m6spell.toml").write_text(CY)
    page = visit(book_html(handout(TWO_KINDS, CY, caster="cy")).value, **PHONE)
    knowledge, presence = ["Pay a point", "Knowledge"], ["Pay a point", "Presence"]
    steps = [
        ("cast Rote --roll 1,2", ["+1 attempt"]),
        ("cast Rote --roll 3,3 --pay", ["+1 attempt", *knowledge]),  # a tie between two kinds
        ("cast Rote --roll 3,3 --pay", ["+1 attempt", *knowledge]),  # Divine is now better
        ("cast Hymn --roll 4,4 --pay", ["+1 attempt", *presence]),
        ("rest", ["Rest"]),
        ("cast Rote --roll 3,3 --no-pay", ["+1 attempt", "Pay a point", "Arcane"]),
        ("cast --undo", ["Undo", "Undo"]),
    ]
    for command, buttons in steps:
        assert run(*command.split(), "--caster", "cy").exit_code == 0
        press(page, *buttons)
        said = run("day", "--caster", "cy").stdout.splitlines()[0].removeprefix("cy: ")
        assert today(page).removeprefix("Today: ").lower() == said.lower()
        odds = json.loads(run("odds", "--caster", "cy", "--json").stdout)
        castings = {each["spell"]: each for each in odds["castings"]}
        for name in ("Either", "Rote"):
            told, line = castings[name], roll(page, name.lower())
            chance = percent(Fraction(told["success"]))
            assert spots(page, name.lower(), ".badge") == [f"{told['difficulty']} {chance}"]
            if told["locked_out"]:
                assert line == "Locked out of Arcane until a rest"
            else:
                assert line.startswith(f"Cast 2d6+{told['attribute'] + told['skill']} ")
                save = f"Save difficulty {told['save_difficulty']}"
                assert line.endswith(save) == (name == "Either")
        assert f" as {castings['Either']['magic']} at " in roll(page, "either")


SALVE = """
spell Either
  level: 1
  magic: Divine
  classes: wizard, cleric 3
  duration: {span}
  effect life: 1d6 + attribute, +1d6 per spell level
  effect span: 1 round per caster level
  > It gives {life}.
"""


def amounts(page):
    return page.locator("#either :is(.stats, .prose > p) [data-amount]").all_text_contents()


def test_amounts_follow_a_payment_as_cast_does(visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "book.spell").write_text(SALVE)
    (tmp_path / "m6spell.toml").write_text(toml := CY.replace(', "Rote", "Far"', ""))
    page = visit(book_html(handout(SALVE, toml, caster="cy")).value)
    rested = ["6 rounds", "1d6+4 (-1 per Presence paid)"]
    assert amounts(page) == rested
    run("cast", "Either", "--caster", "cy", "--roll", "3,3", "--pay")
    press(page, "Pay a point", "Presence")
    cast = json.loads(run("cast", "Either", "--caster", "cy", "--roll", "6,5", "--json").stdout)
    life, span = (each["amount"] for each in cast["effects"])
    assert amounts(page) == [f"{span} rounds", life] == ["6 rounds", "1d6+3"]
    assert page.locator("#either .series [data-amount]").nth(1).text_content() == "2d6+3"
    press(page, "Rest")
    assert amounts(page) == rested


def test_amounts_follow_the_panel_and_a_classs_level(visit):
    page = visit(book_html(handout(SALVE + SPELLS)).value)
    page.get_by_label("Cleric", exact=True).check()
    assert amounts(page) == ["1 round per caster level", "3d6 + attribute"]
    page.get_by_label("Attribute", exact=True).fill("3")
    page.get_by_label("Skill", exact=True).fill("2")
    assert amounts(page) == ["5 rounds", "3d6+3"]
    page.get_by_label("Cleric", exact=True).uncheck()
    assert amounts(page) == ["5 rounds", "1d6+3"]


def test_a_tiers_risk_of_wounds_follows_the_ley_lines(visit):
    page = visit(book_html(handout(toml='system = "ars"', caster="bran")).value)
    risks = page.locator("#ember-dart .risk")
    assert risks.all_text_contents() == ["13%", "100%"]
    page.get_by_label("Ley lines", exact=True).fill("1")
    assert risks.first.text_content() == "1%"


def test_lowering_an_attribute_changes_the_kind_of_magic(visit):
    text = TWO_KINDS.replace("magic: Divine\n", "magic: Arcane\n    school: Divine\n")
    page = visit(book_html(handout(text, CY, caster="cy")).value)
    page.get_by_label("Knowledge: one less").click(click_count=2)
    assert roll(page, "either").startswith("Cast 2d6+6 as Divine at level 2 (58% success)")
    assert spots(page, "either", ".series")[:2] == ["12 42%", "13 58%"]  # level 1 is Arcane only
    assert page.text_content("#either .prose .roll").startswith("Cast 2d6+3 ")  # the tier's own
    assert today(page).endswith("With Knowledge 1.")


def test_cannot_cast_stays(visit):
    page = visit(book_html(handout(TWO_KINDS, CY, caster="cy")).value)
    press(page, "+1 attempt")
    assert roll(page, "far") == "Cannot cast without Luck"
    page.fill("#_search", "save")  # which the roll of Either has too
    assert page.locator(".spell:visible h3").all_text_contents() == ["Far"]


BOLT = """
spell Bolt
level: 1
classes: wizard, cleric 3
arts: Creo Ignem
> Zap.
result +3
effect burn: 1d6, +1d6 per spell level
result failure
> It fizzles.
result drain
> You smoke.
"""


def result_chances(page):
    return [each.strip(" ():") for each in page.locator("[data-result]").all_text_contents()]


def test_results_follow_the_day_the_panel_and_a_classs_level(visit):
    page = visit(book_html(handout(SPELLS + BOLT)).value)
    assert result_chances(page) == ["", ""]
    page.get_by_label("Attribute", exact=True).fill("3")
    page.get_by_label("Skill", exact=True).fill("2")
    assert result_chances(page) == ["17%", "42%"]  # 2d6+5 against 12
    press(page, "+1 attempt")
    assert spots(page, "bolt", ".series")[0] == "13 42%"
    assert result_chances(page) == ["8%", "58%"]
    page.get_by_label("Cleric", exact=True).check()
    assert result_chances(page) == ["0%", "83%"]


def test_ars_results_follow_ley_lines_and_wild_casting(visit):
    book = handout(BOLT, 'system = "ars"', caster="bran", spell=["Bolt"])
    page, (spell,), rules = visit(book_html(book).value), book.spells, book.settings.ars
    page.get_by_label("Wild casting").check()
    for ley in (0, 1):
        page.get_by_label("Ley lines", exact=True).fill(str(ley))
        pools = casters.pools(spell, book.caster).on_ley_lines(ley, rules)
        chances = results.ars_chances(spell.results, pools, ars.difficulty(spell) + rules.wild)
        assert result_chances(page) == [percent(chances[x]) for x in ("+3", "failure", "drain")]


def test_the_bar_is_always_in_sight_and_paper_is_rested(visit):
    page = visit(book_html(handout()).value, **PHONE)
    press(page, "+1 attempt", "Pay a point", "Enter your Attribute")
    page.keyboard.type("3")
    press(page, "Pay a point", "Attribute 3 → 2")
    page.reload()
    assert today(page) == "Today: 1 attempt, Attribute 2 of 3. Next difficulty: 12 + level."
    for end in (0, 99999):
        page.evaluate(f"scrollTo(0, {end})")
        box = page.locator(".day").bounding_box()
        assert round(box["y"] + box["height"]) == PHONE["viewport"]["height"]
    last = page.locator("#_credits").bounding_box()
    assert last["y"] + last["height"] < box["y"]

    text = printed(page)
    assert "Cast 2d6+3 (28% success)" in text  # Ember Dart, against 12
    assert "Odds with Attribute 3." in text
    assert "Today" not in text
    assert spots(page, "ember-dart", ".badge") == ["13 8%"]


def test_an_ars_day_counts_wounds_and_tells_of_wild_casting(visit):
    page = visit(book_html(handout(toml='system = "ars"', caster="bran")).value)
    press(page, "+1 attempt", "+1 Wound", "+1 Wound")
    assert spots(page, "žár-wall", ".badge") == ["9 55%"]
    page.get_by_label("Wild casting").check()
    page.get_by_label("Ley lines: one more").click()
    page.reload()
    assert today(page) == (
        "Today: 1 attempt, 2 Wounds (10 of 12 life left). With Ley lines 1, Wild casting (+4)."
    )
    assert spots(page, "žár-wall", ".badge") == ["13 50%"]
    assert "Cast d10 + d6 (55% success)" in printed(page)
    press(page, "Rest")
    assert today(page).startswith("Rested. With")


def test_a_day_belongs_to_one_book_in_all_its_tabs(visit, tmp_path):
    html = book_html(handout()).value
    page = visit(html)
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    press(page, "+1 attempt")
    other_tab.wait_for_selector(".day:has-text('Today: 1 attempt')")
    (tmp_path / "copy.html").write_text(html, encoding="utf-8")
    other_tab.goto((tmp_path / "copy.html").as_uri())
    # Firefox gives each file a storage of its own.
    assert today(other_tab).startswith("Rested" if firefox_path() else "Today: 1 attempt")
    rebuilds = {
        SPELLS.replace("Wildfire", "Brushfire"): "Rested",  # another book, with the same title
        SPELLS.replace("grass", "hay"): "Today: 1 attempt",
    }
    for text, start in rebuilds.items():
        (tmp_path / "page0.html").write_text(book_html(handout(text)).value, encoding="utf-8")
        page.reload()
        assert today(page).startswith(start)


@pytest.mark.parametrize("book", [{"toml": 'title = "Ours"\n'}, {"caster": "ada"}])
def test_a_day_outlasts_a_new_spell(visit, tmp_path, book):
    page = visit(book_html(handout(**book)).value)
    press(page, "+1 attempt")
    more = f"{SPELLS}\nspell Fresh\nlevel: 1\narts: Creo Ignem\n> New."
    rebuilt = book_html(handout(more, **book)).value
    (tmp_path / "page0.html").write_text(rebuilt, encoding="utf-8")
    page.reload()
    assert "Fresh" in page.text_content("main")
    assert today(page).startswith("Today: 1 attempt")


def test_an_authors_own_page_still_gets_the_bar(visit, tmp_path):
    (tmp_path / "book.html").write_text(
        '{% extends "m6spell/book.html" %}{% block masthead %}Ours{% endblock %}'
    )
    (tmp_path / "spell.html").write_text(
        '<p class="spell" id="{{ entry.view.id }}">{{ [entry.difficulty]|runs }}</p>'
    )
    page = visit(book_html(handout(templates=str(tmp_path))).value)
    press(page, "+1 attempt")
    page.get_by_label("Cleric", exact=True).click()
    assert spots(page, "žár-wall") == ["15 "]
    assert today(page).startswith("Today: 1 attempt.")
