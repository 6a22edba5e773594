"""Making several files at once."""

from m6spell.output import selection
from m6spell.output.formats import DEFAULT_FORMATS, render_files, wanted_files
from tests.output.decks import handout_with, numbered_words, spell


def test_files_are_the_same_made_side_by_side_or_one_at_a_time(monkeypatch):
    handout = handout_with(spell("Gust") + spell("Saga", numbered_words(300)))
    together = render_files(handout, DEFAULT_FORMATS)
    monkeypatch.setattr(selection, "MANY_SPELLS", 1)
    assert handout.is_large
    assert render_files(handout, DEFAULT_FORMATS) == together
    assert list(together.value) == wanted_files(DEFAULT_FORMATS)
