"""What an author should know before a deck is printed, shared or sold."""

from collections.abc import Iterable, Iterator

from m6spell.model.diagnostics import Diagnostic, first_few, notice, quoted, warning
from m6spell.model.grimoire import name_key
from m6spell.model.print_options import PRESETS
from m6spell.model.settings import Settings
from m6spell.output.formats import for_booklet, wanted_files
from m6spell.output.selection import Handout
from m6spell.output.view.palette import READABLE_CONTRAST, contrast, deck_look

MOST_NAMED = 3
PDF_X = (
    "cards.pdf is in RGB, and they ask for PDF/X-1a:2003 in CMYK. Convert it, with a program such"
    " as Acrobat, and check the proof"
)


def deck_reminders(handout: Handout, formats: Iterable[str]) -> Iterator[Diagnostic]:
    yield from _licence(handout)
    look, options = deck_look(handout.settings), handout.settings.print
    if options.ink_color and contrast(look.ink, look.paper) < READABLE_CONTRAST:
        message = f"ink_color {look.ink} will be hard to read on paper of {look.paper}"
        yield warning(
            "faint-ink", message, hint="leave ink_color out, and a readable one is chosen"
        )
    if options.preset:
        preset = PRESETS[options.preset]
        is_pdf = preset.format == "cards.pdf" and preset.format in wanted_files(formats)
        hint = PDF_X if is_pdf else "compare them with its template, and check the proof"
        message = f"these sizes are our best knowledge of what {preset.service} asks for"
        yield notice("check-the-proof", message, hint=hint)


def booklet_advice(settings: Settings) -> str:
    sheets = "A4" if for_booklet(settings).book.paper == "a5" else "US Letter"
    return f"print it on both sides of {sheets} paper, flip on the short edge, and fold it in half"


def _licence(handout: Handout) -> Iterator[Diagnostic]:
    """Converting gives each spell a source. A source that is the project itself is the author's."""
    own = name_key(handout.settings.title)
    sources = {spell.source for spell in handout.spells if spell.source and not spell.credit}
    if names := sorted(quoted(source) for source in sources if name_key(source) != own):
        listed = first_few(names, MOST_NAMED)
        hint = (
            "if they are someone else's, check the licence before you share or sell this deck."
            ' Most ask for a notice: a "credit:" line puts it on the last card'
        )
        yield notice("no-credit", f"the spells from {listed} have no credit", hint=hint)
