"""Small decks and books for tests, built with chosen options."""

from dataclasses import replace
from io import BytesIO

from PIL import Image

from m6spell.model.diagnostics import Outcome
from m6spell.model.picture import SETTINGS, Pictures
from m6spell.model.print_options import PrintOptions
from m6spell.model.settings import Settings
from m6spell.output.pdf.book.document import book_to_draw
from m6spell.output.pdf.deck.cards import cards_to_draw
from m6spell.output.pictures import picture_of
from tests.output.pdf_checks import read_cards, read_pages
from tests.support import handout_of


def spell(name, text="It works.", fields=""):
    quoted = "".join(f"> {line}\n" for line in text.split("\n"))
    return f"spell {name}\nlevel: 1\n{fields}\n{quoted}\n"


def numbered_words(count, stem="word"):
    """All different, so that each lost word shows."""
    return " ".join(f"{stem}{number}" for number in range(count))


def handout_with(source, **options):
    options.setdefault("reference_cards", False)
    return handout_of(source, Settings(print=PrintOptions(**options)))


def cards_pdf(handout, cache=None, progress=None):
    return _drawn(cards_to_draw(handout, cache, progress))


def book_pdf(handout):
    return _drawn(book_to_draw(handout))


def _drawn(ready):
    return Outcome(ready.value(), ready.diagnostics)


def cards_of(handout):
    return read_cards(read_pages(cards_pdf(handout).value), handout.settings.print.size)


def picture(color, size=(600, 300)):
    Image.new("RGB", size, color).save(saved := BytesIO(), "PNG")
    return picture_of(saved.getvalue())


def with_pictures(handout, **files):
    """Each keyword is a path, without its ".png", that the spells and the settings may name."""
    places = (handout.spells[0].span.file, SETTINGS)
    named = {(place, f"{path}.png"): each for place in places for path, each in files.items()}
    return replace(handout, grimoire=replace(handout.grimoire, pictures=Pictures(named)))
