"""What goes on each card of a deck, before it is fitted to a size."""

from dataclasses import dataclass, replace

from m6spell.model.picture import Picture
from m6spell.model.settings import SYSTEM_NAMES
from m6spell.output.runs import capitalized, printable
from m6spell.output.selection import Handout
from m6spell.output.view.build import credits_of
from m6spell.output.view.casting import roll_lines, usual_aptitude
from m6spell.output.view.palette import Look, deck_look
from m6spell.output.view.rules import rules_blocks
from m6spell.output.view.spell import SEPARATOR, CasterView, SpellView, StatLine, stats_paragraph
from m6spell.output.view.tables import LevelsTable
from m6spell.output.view.terms import terms_blocks
from m6spell.output.view.tracker import tracker_blocks
from m6spell.prose import Blocks, Figure, Paragraph, Run, texts, walk


@dataclass(frozen=True, slots=True)
class CardView:
    """A spell, or a reference card, which has no difficulty. It may need several cards."""

    id: str
    name: str
    look: Look
    lead: str  # "Level 2": the start of the subtitle, in bold
    kind: str  # "Evocation · Arcane": the rest of it
    body: Blocks
    difficulty: int | None = None
    difficulty_note: str = ""
    marks: tuple[str, ...] = ()
    stats: tuple[StatLine, ...] = ()
    caster: CasterView | None = None
    footer: tuple[str, ...] = ()  # the caster, the classes and the source
    flavor: str = ""  # printed only where it costs no smaller type and no extra card
    image: Picture | None = None

    def picture_count(self) -> int:
        return bool(self.image) + sum(isinstance(block, Figure) for block in walk(self.body))

    def wording(self) -> str:
        """All of its words, in no particular order."""
        stats = self.stats + (self.caster.stats if self.caster else ())
        prose = texts((stats_paragraph(stats), *self.body))
        return "\n".join(
            (self.name, self.lead, self.kind, self.flavor, *self.marks, *self.footer, *prose)
        )


def spell_card(view: SpellView) -> CardView:
    return CardView(
        id=view.id,
        name=view.name,
        look=view.look,
        lead=view.level_label,
        kind=SEPARATOR.join(filter(None, (view.category, ", ".join(view.magic)))),
        body=view.body,
        flavor=view.flavor,
        difficulty=view.difficulty,
        difficulty_note=view.difficulty_note,
        marks=view.marks,
        stats=view.stats,
        caster=view.caster,
        footer=tuple(
            filter(
                None,
                (view.caster.name if view.caster else "", ", ".join(view.classes), view.source),
            )
        ),
    )


def deck_card(view: SpellView, handout: Handout) -> CardView:
    """Without what the reference cards say once, and with a rule for a regular table of levels."""
    card, settings, caster = spell_card(view), handout.settings, view.caster
    body = tuple(
        Paragraph(block.rule) if isinstance(block, LevelsTable) and block.rule else block
        for block in card.body
    )
    usual = usual_aptitude(handout.caster, settings)
    if caster and usual and settings.print.reference_cards:
        roll, _ = roll_lines(usual)
        caster = replace(caster, stats=tuple(each for each in caster.stats if each != roll))
    stats = card.stats
    if view.has_attack and settings.print.reference_cards:
        stats = tuple(map(_pointing_to_terms, stats))
    if settings.system == "ars" and view.difficulty_note:
        stats += (StatLine("Difficulty", (Run(view.difficulty_note),)),)
    return replace(card, body=body, stats=stats, caster=caster, image=view.image)


def _pointing_to_terms(stat: StatLine) -> StatLine:
    """What an attack rolls is a ruling, which an author may replace."""
    return (
        replace(stat, value=(*stat.value, Run(" (see Terms)"))) if stat.label == "Attack" else stat
    )


def opening_cards(handout: Handout) -> list[CardView]:
    """The rules in force and a card for keeping count, unless they are turned off."""
    settings, caster = handout.settings, handout.caster
    if not settings.print.reference_cards:
        return []
    tracker = "Wounds" if settings.system == "ars" else "Casting Day"
    return [
        _reference(handout, "Casting Rules", "die", rules_blocks(settings)),
        _reference(handout, tracker, "hourglass", tracker_blocks(handout.grimoire, caster)),
    ]


def closing_cards(handout: Handout) -> list[CardView]:
    """The terms that the spells use, and the credits, which no option leaves out."""
    credits = tuple(
        Paragraph((Run(source and f"{source}\n", bold=True), Run(credit)))
        for source, credit in credits_of(handout.spells)
    )
    cards = (("Terms", "book", terms_blocks(handout)), ("Credits", "spark", credits))
    return [_reference(handout, name, emblem, body) for name, emblem, body in cards if body]


def common_card(handout: Handout) -> CardView:
    """Only its back is shown, where a deck needs one back for all."""
    settings = handout.settings
    name, lead = printable(handout.grimoire.title), SYSTEM_NAMES[settings.system]
    return CardView("back", name, deck_look(settings), lead, "", ())


def _reference(handout: Handout, name: str, emblem: str, body: Blocks) -> CardView:
    return CardView(
        id=name.lower().replace(" ", "-"),
        name=name,
        look=deck_look(handout.settings, emblem),
        lead=SYSTEM_NAMES[handout.settings.system],
        kind=capitalized(handout.caster.name) if handout.caster else "",
        body=body,
        footer=(printable(handout.grimoire.title),),
    )
