"""The starter grimoire is clean, and shows everything that the language and both systems can do."""

import pytest

from m6spell.language.terms import terms_used
from m6spell.model.arts import FORMS, TECHNIQUES
from m6spell.model.caster import ArsCaster
from m6spell.model.templates import Link, pieces
from m6spell.output.selection import select
from m6spell.output.view.palette import SCHOOL_STEMS
from m6spell.project import load
from tests.output.book_checks import book_faults
from tests.output.decks import book_pdf, cards_of
from tests.output.pdf_checks import spell_runs
from tests.support import ROOT, run

CONTENT = ROOT / "content"


@pytest.fixture(scope="module")
def grimoire():
    return load([CONTENT]).grimoire


@pytest.mark.parametrize(
    "command", ["check --strict", "check --strict --system ars", "fmt --check"]
)
def test_it_is_clean(command):
    result = run(*command.split(), CONTENT)
    assert result.exit_code == 0, result.output


def test_it_covers_every_level_kind_school_and_art(grimoire):
    spells = grimoire.spells
    assert len(spells) >= 36
    assert {spell.level for spell in spells} == set(range(10))
    assert {spell.magic[0].name for spell in spells} == {"Arcane", "Divine", "Holiday"}
    assert {spell.school for spell in spells} == set(SCHOOL_STEMS.values())
    assert {spell.techniques[0] for spell in spells} == set(TECHNIQUES)
    assert {spell.forms[0] for spell in spells} == set(FORMS)


def test_it_shows_tiers_reversed_forms_tables_links_and_scaling(grimoire):
    spells = grimoire.spells
    assert any(spell.tiers for spell in spells)
    assert any(spell.reverse for spell in spells)
    assert any("| d66 |" in spell.text for spell in spells)
    assert any(isinstance(piece, Link) for spell in spells for piece in pieces(spell.text))
    scales = {step.by for spell in spells for effect in spell.effects for step in effect.scaling}
    assert scales == {"spell level", "caster level", "skill"}


def test_it_shows_results_and_a_term(grimoire):
    assert {each.name for spell in grimoire.spells for each in spell.results} >= {"+3", "fumble"}
    assert grimoire.terms[0] in terms_used(grimoire, grimoire.spells)


def test_it_has_a_caster_for_each_kind_of_magic_and_each_ars_role(grimoire):
    casters = grimoire.settings.casters.values()
    assert {each.role for each in casters if isinstance(each, ArsCaster)} == {"mage", "cleric"}
    skills = {skill for each in casters if not isinstance(each, ArsCaster) for skill in each.skills}
    assert skills == {"Arcane", "Divine", "Holiday"}


def test_nearly_every_spell_fits_one_poker_card(grimoire):
    runs = spell_runs(cards_of(select(grimoire)))
    assert len(runs) >= len(grimoire.spells)
    assert sum(len(cards) > 1 for cards in runs) <= 2


def test_its_book_has_no_fault(grimoire):
    handout = select(grimoire)
    assert book_faults(book_pdf(handout).value, handout) == []


def test_it_shows_designs_and_a_guideline(grimoire):
    assert {spell.base for spell in grimoire.spells} > {None, "General"}
    assert any(spell.magnitudes for spell in grimoire.spells)
    assert grimoire.guidelines
