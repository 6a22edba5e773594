"""Playing a caster's day: casting, resting and taking either back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from m6spell.model.caster import ArsCaster, Caster, Monstrous6Caster
from m6spell.model.diagnostics import M6SpellError
from m6spell.model.settings import Settings
from m6spell.model.spell import Spell
from m6spell.output.play.day import day_so_far, day_summary, today
from m6spell.output.play.told import Told
from m6spell.output.play.working import ars_working, monstrous6_working
from m6spell.project.applying import perform
from m6spell.project.change import Change, Edit
from m6spell.project.days import SavedDay, days_left_behind, saved_history
from m6spell.project.finding import real
from m6spell.project.locking import BUSY, unlocked
from m6spell.rules import ars_casting, monstrous6, monstrous6_casting
from m6spell.rules.casting import refusal
from m6spell.rules.day import Day, Step, can_pay, settled
from m6spell.rules.results import FAILURE, SUCCESS
from m6spell.rules.rolling import Roller

# From the lines told so far and a question about doubles, to whether the caster pays.
Ask = Callable[[Sequence[str], str], bool]


@dataclass(frozen=True, slots=True)
class Order:
    """How a spell is cast. Dice that are not given are rolled."""

    level: int | None = None
    bonus: int = 0
    roll: tuple[int, ...] | None = None
    seed: int | None = None
    magic: str | None = None  # Monstrous6, as are the next two
    pay: bool | None = None  # with neither this nor `ask`, doubles stay open
    ask: Ask | None = None
    ley: int = 0  # Ars, as are the next two
    drain_roll: tuple[int, ...] | None = None
    wild: bool = False  # the form is one from `wild_spell`


def play(paths: Sequence[Path], operation: Callable[[], Change[Told]]) -> Told:
    """Performs one of the operations below, each of which refuses a day that is not `seen`."""
    try:
        return perform(paths, operation).value
    except M6SpellError as problem:
        said = (replace(x, code="day-busy") if x.code == BUSY else x for x in problem.diagnostics)
        raise M6SpellError(*said) from None


def cast(
    paths: Sequence[Path],
    settings: Settings,
    caster: Caster,
    form: Spell,
    order: Order,
    seen: str | None = None,
) -> Change[Told]:
    """`form` is from `rules.casting.choose`. Raises M6SpellError if the rules forbid the cast."""
    roller = Roller(Random(order.seed))
    saved = SavedDay.read(paths, caster.name, seen)
    if isinstance(caster, ArsCaster):
        day, told = _cast_ars(saved.day, settings, caster, form, order, roller)
    else:
        day, told = _cast_monstrous6(saved, settings, caster, form, order, roller)
    if order.ask:
        SavedDay.read(paths, caster.name, saved.version)
    name = told.data["spell"] or form.name  # a higher level may have reached a tier
    verdict = "succeeds" if told.data["succeeded"] else "fails"
    if (result := told.data.get("result", SUCCESS)) not in (SUCCESS, FAILURE):
        verdict += f" ({result})"
    edit = saved.edit(day, (*saved.history, Step("cast", f"{name}: {verdict}", saved.day)))
    return _change(f"casting {name}", edit, told + today(caster, day))


def pay_for_doubles(
    paths: Sequence[Path], caster: Monstrous6Caster, pay: bool, seen: str | None = None
) -> Change[Told]:
    """This ends the cast that rolled them, so one `take_back` undoes both."""
    saved = SavedDay.read(paths, caster.name, seen)
    if saved.day.open_choice is None:
        message = f"{caster.name} has no doubles to settle"
        raise refusal("no-choice", message, "name a spell to cast")
    day, price = _settle(caster, saved.day, Order(pay=pay), Told())
    return _change("settling doubles", saved.edit(day, saved.history), price + today(caster, day))


def take_rest(paths: Sequence[Path], caster: Caster, seen: str | None = None) -> Change[Told]:
    saved = SavedDay.read(paths, caster.name, seen)
    line = f"{caster.name} is already rested."
    if saved.day != Day():
        line = f"{caster.name} rests. Cleared: {day_summary(caster, saved.day)}."
    told = Told((line,), today(caster, Day()).data)
    return _change(f"{caster.name}'s rest", _rested(saved), told)


def _rested(saved: SavedDay) -> Edit:
    steps = [Step("rest", "a long rest", saved.day)] if saved.day != Day() else []
    return saved.edit(Day(), (*saved.history, *steps))


def rest_party(paths: Sequence[Path], settings: Settings) -> Change[Told]:
    """It ends the days of those who have left too, or a later namesake would start with one."""
    rests = [take_rest(paths, caster) for caster in _party(settings)]
    edits = tuple(edit for rest in rests for edit in rest.edits)
    edits += tuple(map(_rested, days_left_behind(paths, settings.casters)))
    told = _of_party(rest.value for rest in rests)
    return Change("the party's rest", rests[0].home, edits, value=told)


def take_back(paths: Sequence[Path], caster: Caster, seen: str | None = None) -> Change[Told]:
    saved = SavedDay.read(paths, caster.name, seen)
    if not saved.history:
        raise refusal("nothing-to-undo", f"{caster.name} has no cast or rest to take back")
    last = saved.history[-1]
    taken_back = Told(
        (f"Taken back for {caster.name}: the last {last.did} ({last.note}).",), {"undone": last.did}
    )
    edit = saved.edit(last.before, saved.history[:-1])
    return _change(f"taking back a {last.did}", edit, taken_back + today(caster, last.before))


def _change(words: str, edit: Edit, told: Told) -> Change[Told]:
    return Change(words, real(edit.file.parent), (edit,), value=told)


def caster_day(paths: Sequence[Path], caster: Caster) -> Told:
    return day_so_far(caster, *saved_history(paths, caster))


def party_day(paths: Sequence[Path], settings: Settings) -> Told:
    return _of_party(caster_day(paths, caster) for caster in _party(settings))


def _party(settings: Settings) -> Iterable[Caster]:
    if not settings.casters:
        hint = "describe one in m6spell.toml, under a heading such as [casters.mira]"
        raise refusal("unknown-caster", "this project has no casters", hint)
    return settings.casters.values()


def _of_party(accounts: Iterable[Told]) -> Told:
    told = list(accounts)
    lines = tuple(line for each in told for line in each.lines)
    return Told(lines, {"casters": [each.data for each in told]})


def _cast_ars(
    day: Day, settings: Settings, caster: ArsCaster, form: Spell, order: Order, roller: Roller
) -> tuple[Day, Told]:
    attempt = ars_casting.prepare(form, caster, settings, order.level, order.bonus, day)
    pools = attempt.pools.on_ley_lines(order.ley, settings.ars)
    dice = roller.pool(pools.casting, order.roll, "casting")
    drain_dice = roller.pool(pools.drain, order.drain_roll, "drain")
    cast = ars_casting.cast(attempt, day, dice, drain_dice, settings.ars)
    return cast.day, ars_working(caster, cast, order.ley, order.wild, settings.ars, roller)


def _cast_monstrous6(
    saved: SavedDay,
    settings: Settings,
    caster: Monstrous6Caster,
    form: Spell,
    order: Order,
    roller: Roller,
) -> tuple[Day, Told]:
    dice = roller.pool(monstrous6.CASTING_DICE, order.roll, "casting")
    day, told = _settle(caster, saved.day, order, Told(), "The last cast was doubles. ")
    attempt = monstrous6_casting.prepare(
        form, caster, settings, day, order.level, order.magic, order.bonus
    )
    if attempt.locked_out and not saved.day.is_locked_out(attempt.aptitude.magic):
        raise refusal(
            "locked-out",
            f"unless the last doubles are paid for, {caster.name} can cast no more "
            f"{attempt.aptitude.magic} magic until a long rest",
            "nothing was saved; to record the lock-out, give --no-pay with no spell",
            "nothing was saved; choose the price of those doubles first",
        )
    cast = monstrous6_casting.cast(attempt, caster, day, dice)
    return _settle(caster, cast.day, order, told + monstrous6_working(caster, cast, roller))


def _settle(
    caster: Monstrous6Caster, day: Day, order: Order, told: Told, lead: str = ""
) -> tuple[Day, Told]:
    """The day with any open choice made, if there is a way to make it, and that added to `told`."""
    choice, pay = day.open_choice, order.pay
    if choice is None:
        return day, told
    locked = f"can cast no more {choice.magic} magic until a long rest."
    if not can_pay(caster, day, choice):
        line = f"{lead}{caster.name} has no {choice.attribute} to spare, and {locked}"
        return settled(caster, day, pay=False), told + Told((line,))
    if pay is None and order.ask:
        question = f"{lead}Pay 1 {choice.attribute} to go on casting {choice.magic} magic today?"
        with unlocked():
            pay = order.ask(told.lines, question)
    if pay is None:
        line = (
            f"The next cast needs --pay (lose 1 {choice.attribute}) or --no-pay "
            f"(no more {choice.magic} magic until a long rest)."
        )
        return day, told + Told((line,))
    price = f"pays 1 {choice.attribute}." if pay else f"does not pay, and {locked}"
    return settled(caster, day, pay), told + Told((f"{lead}{caster.name} {price}",))
