from m6spell.output.view.build import spell_view
from m6spell.output.view.cache import spell_views
from tests.output.html.samples import SPELLS, handout


def test_kept_views_are_never_stale():
    edits = [
        handout(),
        handout(SPELLS.replace("grass", "hay")),
        handout(SPELLS.replace("spell Žár Wall", "spell Other Wall")),  # a link loses its spell
        handout(),
        handout(caster="ada"),
        handout(toml='system = "ars"'),
    ]
    for each in edits:
        fresh = [spell_view(spell, each.grimoire, each.caster) for spell in each.spells]
        assert spell_views(each) == fresh


def test_an_edit_costs_only_its_own_view():
    before = spell_views(handout())
    after = spell_views(handout(SPELLS.replace("grass", "hay")))
    assert [new.name for old, new in zip(before, after, strict=True) if new is not old] == [
        "Wildfire"
    ]
