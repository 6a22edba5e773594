"""A casting as the Table shows it before anything is rolled."""

from dataclasses import dataclass

from m6spell.model.caster import ArsCaster, Caster
from m6spell.model.settings import Settings
from m6spell.model.spell import Spell
from m6spell.output.play.risks import design_working
from m6spell.output.play.wording import as_cast, casting_with
from m6spell.output.play.working import modifier_text, roll_text
from m6spell.output.view.casting import percent
from m6spell.project import Order
from m6spell.rules import ars, ars_casting, monstrous6_casting
from m6spell.rules.day import Day


@dataclass(frozen=True, slots=True)
class Drain:
    dice: str
    wounded: str  # a chance, such as "31%"
    dying: str
    can_kill: bool


@dataclass(frozen=True, slots=True)
class Offer:
    """A spell, a tier, a reversed form or a wild casting, as the next casting of the day."""

    form: Spell  # at the level that it would be cast at
    caster: Caster  # with the numbers that they would cast it with
    difficulty: int
    dice: str
    chance: str | None  # None while the caster is locked out
    working: tuple[str, ...]  # of its design
    drain: Drain | None = None


def offer(form: Spell, caster: Caster, settings: Settings, day: Day, order: Order) -> Offer:
    if isinstance(caster, ArsCaster):
        return _ars_offer(form, caster, settings, day, order)
    attempt = monstrous6_casting.prepare(
        form, caster, settings, day, order.level, None, order.bonus
    )
    return Offer(
        as_cast(attempt.form, attempt.level),
        casting_with(attempt.aptitude, caster),
        attempt.difficulty,
        roll_text(attempt.aptitude, order.bonus),
        None if attempt.locked_out else percent(attempt.forecast(1)[0].success),
        design_working(attempt.form, attempt.level).lines,
    )


def _ars_offer(form: Spell, caster: ArsCaster, settings: Settings, day: Day, order: Order) -> Offer:
    rules = settings.ars
    attempt = ars_casting.prepare(form, caster, settings, order.level, order.bonus, day)
    odds, pools = attempt.odds(order.ley, rules), attempt.pools.on_ley_lines(order.ley, rules)
    working = design_working(attempt.form, attempt.level, is_wild=order.wild).lines
    if order.wild:
        tame = attempt.difficulty - rules.wild
        working += (f"Difficulty: {tame} + {rules.wild} for wild casting = {attempt.difficulty}.",)
    return Offer(
        as_cast(attempt.form, attempt.level),
        caster,
        attempt.difficulty,
        ars.pool_text(pools.casting) + modifier_text(order.bonus),
        percent(odds.success),
        working,
        Drain(
            ars.pool_text(pools.drain), percent(odds.wounded), percent(odds.dying), odds.dying > 0
        ),
    )
