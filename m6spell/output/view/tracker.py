"""The card for ticking off a day's attempts and paid points, or Wounds."""

from collections.abc import Iterable

from m6spell.model.arts import FORMS, TECHNIQUES
from m6spell.model.caster import ArsCaster, Caster, Monstrous6Caster
from m6spell.model.dice import Amount
from m6spell.model.grimoire import Grimoire
from m6spell.output.runs import printable, runs_of
from m6spell.output.view.casting import percent, roll_lines, usual_aptitude
from m6spell.prose import TICK_BOX, Align, Blocks, Paragraph, Run, Runs, Table
from m6spell.rules import ars, casters, monstrous6

ATTEMPTS = 14
POINTS = 5  # boxes for an attribute that is not known
MOST_POINTS = 20
WOUNDS = 30


def tracker_blocks(grimoire: Grimoire, caster: Caster | None) -> Blocks:
    settings = grimoire.settings
    if settings.system == "ars":
        return _wounds(caster if isinstance(caster, ArsCaster) else None)
    return _day(grimoire, caster if isinstance(caster, Monstrous6Caster) else None)


def _boxes(count: int) -> Runs:
    return (Run(TICK_BOX), Run(" ")) * count


def _series(header: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Table:
    """Numbers, with a box to tick after each row of them."""
    cells = tuple((*map(runs_of, row), (Run(TICK_BOX),)) for row in rows)
    align: tuple[Align, ...] = ("center",)
    return Table(tuple(map(runs_of, header)), cells, align * len(header), series=True)


def _note(text: str) -> Paragraph:
    return Paragraph((Run(text, italic=True),))


def _kinds_cast(grimoire: Grimoire, caster: Monstrous6Caster) -> set[str]:
    """Those that the caster is skilled in, or must use for some spell of theirs."""
    settings = grimoire.settings
    kinds = {kind for kind in settings.magic if casters.spelled(kind, caster.skills)}
    for spell in casters.known_spells(grimoire, caster):
        for form in (spell, *spell.variants):
            ways = casters.aptitudes(form, caster, settings)
            kinds.update(way.magic for way in [way for way in ways if way.skill_name] or ways)
    return kinds


def _day(grimoire: Grimoire, caster: Monstrous6Caster | None) -> Blocks:
    settings = grimoire.settings
    kinds = (caster and _kinds_cast(grimoire, caster)) or settings.magic
    attempts = (
        (f"+{monstrous6.difficulty(0, number) - monstrous6.difficulty(0)}",)
        for number in range(1, ATTEMPTS + 1)
    )
    points, locks = [], []
    for attribute in dict.fromkeys(settings.magic.values()):
        value = caster and casters.look_up(attribute, caster.attributes)
        if caster and value is None:
            continue
        payable = min(MOST_POINTS, value - monstrous6.LOWEST_ATTRIBUTE) if value else POINTS
        name = f"{attribute} {value}" if value else attribute
        boxes = _boxes(payable) or runs_of("none to pay")
        points.append(Paragraph((Run(f"{printable(name)}, paid\N{EN SPACE}", bold=True), *boxes)))
        for kind, governor in settings.magic.items():
            if governor == attribute and kind in kinds:
                locks += [Run(TICK_BOX), *runs_of(f"\N{NO-BREAK SPACE}{kind} \N{EN SPACE}")]
    usual = usual_aptitude(caster, settings)
    return (
        *_usual_roll(usual),
        _note("Add the number over the next empty box to a card's difficulty, and tick the box."),
        _series(("Add", "Tried"), attempts),
        *_chances(usual),
        *points,
        Paragraph((Run("Locked out\N{EN SPACE}", bold=True), *locks)),
        _note("A long rest clears all."),
    )


def _usual_roll(usual: casters.Aptitude | None) -> Blocks:
    """The spells' own cards give a roll only where it is another."""
    if not usual:
        return ()
    roll, _ = roll_lines(usual)
    others = Run(", unless a card says otherwise.")
    return (Paragraph((Run(f"{roll.label} ", bold=True), *roll.value, others)),)


def _chances(usual: casters.Aptitude | None) -> Blocks:
    """One table serves every spell, attempt and payment, since each only moves the difficulty."""
    bonus = usual.attribute + usual.skill if usual else 0
    least, most = bonus + monstrous6.NATURAL_FAILURE + 1, bonus + monstrous6.NATURAL_SUCCESS
    ends = {least: "≤", most: "≥"}
    rows = tuple(
        (
            (Run(f"{ends.get(each, '')}{each}"),),
            (Run(percent(monstrous6.roll_chance(bonus, each))),),
        )
        for each in range(least, most + 1)
    )
    header = (runs_of("Difficulty" if usual else "Needed"), runs_of("Chance"))
    note = "Needed is today's difficulty, less your attribute and skill."
    if usual:
        note = f"Here, each {usual.attribute_name} paid counts as +1."
    return (Table(header, rows, ("center", "center"), series=True), _note(note))


def _wounds(caster: ArsCaster | None) -> Blocks:
    def entry(name: str, die: Amount | None) -> Runs:
        return runs_of(f"{name} {ars.step_text(die) if die else '–' if caster else 'd___'}")

    half = len(TECHNIQUES)
    dice = tuple(
        tuple(entry(art, casters.art_die(caster, art) if caster else None) for art in arts)
        for arts in zip(TECHNIQUES, FORMS[:half], FORMS[half:], strict=True)
    )
    drain = (
        ars.DRAIN_ATTRIBUTES[caster.role] if caster else " or ".join(ars.DRAIN_ATTRIBUTES.values())
    )
    life = casters.life(caster) if caster else None
    boxes = ((str(number),) for number in range(1, min(life or WOUNDS, WOUNDS) + 1))
    return (
        Paragraph((Run("Life ", bold=True), Run(f"{life or '___'}: that many Wounds kill."))),
        _series(("Wounds", "Taken"), boxes),
        _note("Drain is rolled against the difficulty at a card's top right. Only rest heals it."),
        Table(tuple(map(runs_of, ("Techniques", "Forms", ""))), dice, ("left",) * 3),
        Paragraph(
            (Run("Drain ", bold=True), *entry(drain, casters.drain_die(caster) if caster else None))
        ),
    )
