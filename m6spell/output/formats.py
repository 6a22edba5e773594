"""Which files each format makes, and who makes them."""

from collections.abc import Callable, Iterable, Iterator, MutableMapping
from dataclasses import replace
from typing import TYPE_CHECKING

from m6spell import edition
from m6spell.model.diagnostics import Diagnostic, Outcome, in_reading_order
from m6spell.model.print_options import PRESETS, PrintOptions
from m6spell.model.settings import Settings
from m6spell.model.source import without_controls
from m6spell.output.stamps import stamped

if TYPE_CHECKING:
    from m6spell.output.selection import Handout

FILES = {
    "json": ("spells.json",),
    "html": ("cards.html", "book.html"),
    "pdf": ("cards.pdf", "book.pdf"),
    "png": ("cards",),
    "sheets": ("sheets",),
    "markdown": ("spells.md",),
    "notes": ("notes",),
    "csv": ("spells.csv",),
}
BOOKLET = "booklet.pdf"  # comes with book.pdf, where the settings ask for it
FOLDERS = ("cards", "sheets", "notes")
DECKS = ("cards.html", "cards.pdf", "cards", "sheets")
DEFAULT_FORMATS = ("json", "html", "pdf")
# A format's name asks for all its files, and a file's name for that one.
CHOICES = {**FILES, **{name: (name,) for key in ("html", "pdf") for name in FILES[key]}}
CHOICES[BOOKLET] = (BOOKLET,)

DRAWN = ("book.pdf", BOOKLET, "cards.pdf")  # in the order that keeps the cores busiest

Content = str | bytes | dict[str, bytes]
Progress = Callable[[int, int], None]


def default_formats(options: PrintOptions) -> list[str]:
    return [PRESETS[options.preset].format] if options.preset else list(DEFAULT_FORMATS)


def for_booklet(settings: Settings) -> Settings:
    """With pages that go two to a sheet of the paper chosen."""
    is_metric = (settings.book.paper or settings.print.paper) in ("a4", "a5")
    book = replace(settings.book, paper="a5" if is_metric else "half-letter", booklet=True)
    return replace(settings, book=book)


def wanted_files(formats: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name for choice in formats for name in CHOICES[choice]))


def render_files(
    handout: "Handout",
    formats: Iterable[str],
    cache: MutableMapping[str, str] | None = None,
    progress: Progress | None = None,
) -> Outcome[dict[str, bytes]]:
    """Each file's bytes by its path within the output folder. Stops at the first error."""
    from concurrent.futures import Future

    wanted, settings = wanted_files(formats), handout.settings
    with_book = "book.pdf" in wanted and settings.book.booklet
    is_laid_out_once = with_book and for_booklet(settings).book_size == settings.book_size
    wanted = [name for name in wanted if name != BOOKLET or not with_book]
    wanted += [BOOKLET] if with_book and not is_laid_out_once else []
    made: dict[str, Content | Future[bytes]] = {}
    report: list[Diagnostic] = []
    # Typst draws each PDF on another core, while Python goes on to the next file.
    with edition.pool(len(DRAWN)) as pool:
        for name in dict.fromkeys([*(name for name in DRAWN if name in wanted), *wanted]):
            outcome = _render(name, handout, cache, progress)
            report += outcome.diagnostics
            if not outcome.ok:
                break
            if not callable(content := outcome.value):
                made[name] = content
            else:
                made[name] = content() if handout.is_large else pool.submit(content)
    files: dict[str, bytes] = {}
    for name in filter(made.__contains__, wanted):
        done = made[name]
        files.update(_named(name, done.result() if isinstance(done, Future) else done))
    if "book.pdf" in files and is_laid_out_once:
        from m6spell.output.pdf.book.booklet import booklet_pdf

        files[BOOKLET] = booklet_pdf(files["book.pdf"], settings)
    files = {name: stamped(name, data) for name, data in files.items()}
    return Outcome(files, in_reading_order(dict.fromkeys(report)))


def _named(name: str, content: Content) -> Iterator[tuple[str, bytes]]:
    if isinstance(content, dict):
        yield from ((f"{name}/{file}", data) for file, data in content.items())
    else:
        yield name, content.encode() if isinstance(content, str) else content


def _without_controls(page: Outcome[str]) -> Outcome[str]:
    return Outcome(without_controls(page.value), page.diagnostics)


def _render(
    name: str, handout: "Handout", cache: MutableMapping[str, str] | None, progress: Progress | None
) -> Outcome[Content | Callable[[], bytes]]:
    # Each writer is imported only when asked for, since their libraries are slow to load.
    match name:
        case "spells.json":
            from m6spell.output.database import database_json

            return Outcome(database_json(handout))
        case "cards.html":
            from m6spell.output.html.cards import cards_html

            return _without_controls(cards_html(handout))
        case "book.html":
            from m6spell.output.html.book import book_html

            return _without_controls(book_html(handout))
        case "cards.pdf":
            from m6spell.output.pdf.deck.cards import cards_to_draw

            return cards_to_draw(handout, cache, progress)
        case "cards":
            from m6spell.output.pdf.deck.cards import cards_png

            return cards_png(handout, cache, progress)
        case "sheets":
            from m6spell.output.pdf.deck.grids import card_grids

            return card_grids(handout, cache, progress)
        case "notes":
            from m6spell.output.export_notes import spell_notes

            return Outcome(spell_notes(handout))
        case "book.pdf":
            from m6spell.output.pdf.book.document import book_to_draw

            return book_to_draw(handout)
        case "booklet.pdf":
            from m6spell.output.pdf.book.booklet import booklet_to_draw

            return booklet_to_draw(handout)
        case "spells.md":
            from m6spell.output.export_markdown import spells_markdown

            return Outcome(without_controls(spells_markdown(handout)))
        case _:
            from m6spell.output.export_csv import spells_csv

            return Outcome(spells_csv(handout))
