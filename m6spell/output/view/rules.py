"""The casting rules in force, house settings included, for the rules card and the books."""

from m6spell.model.arts import DIFFICULTY_PER_LEVEL, LADDER
from m6spell.model.settings import ArsRules, Settings
from m6spell.model.templates import escape_markdown
from m6spell.output.runs import blocks_of
from m6spell.prose import Blocks
from m6spell.rules import ars, monstrous6

MONSTROUS6_RULES = """
**To cast,** roll 2d6 + attribute + skill and meet **{base} + spell level + attempts today,**
counting this one and failures, in any magic. A spell's printed difficulty is for attempt 1.

**Saves** against your spells must meet **{save} + attribute + skill.**

**A natural {success}** succeeds and **a natural {failure}** fails, on casting rolls and saves.

**Doubles** succeed or fail as usual. Then pay 1 point of the attribute, or cast no more
of that kind of magic until a long rest. At attribute {lowest} you cannot pay.

**A long rest** restores the attribute and resets the count.

**Attributes:** {attributes}.

**House rules:** An effect's roll totals at least {minimum}. Caster level is {caster_level}, rested,
unless you have a level. Advantage is +{advantage} and disadvantage -{advantage}.
"""

ARS_RULES = """
**To cast,** roll your lowest die among the spell's Techniques plus your lowest among its Forms,
and meet the difficulty. Lacking an Art, use Ars or Morph.

**Drain,** success or not: roll the lower of those dice again, plus {mage} (mage) or {cleric}
(cleric), against the same difficulty. Failure deals {wounds}, which only rest heals.

**Wild casting** with no learned spell adds +{wild} to the difficulty. Clerics cannot.

**Each ley line** adds a {ley_die} to both rolls.

**Saves** are rolled against the spell's difficulty.

**Level** 0 is difficulty {least}. Each level adds {step}, also when you cast a spell higher.

**Difficulties:** {ladder}.
"""


def rules_blocks(settings: Settings) -> Blocks:
    return _ars(settings.ars) if settings.system == "ars" else _monstrous6(settings)


def _monstrous6(settings: Settings) -> Blocks:
    kinds: dict[str, list[str]] = {}
    for kind, attribute in settings.magic.items():
        kinds.setdefault(attribute, []).append(kind)
    attributes = "; ".join(f"{name} for {' or '.join(each)} magic" for name, each in kinds.items())
    text = MONSTROUS6_RULES.format(
        base=monstrous6.BASE_DIFFICULTY,
        save=monstrous6.BASE_SAVE_DIFFICULTY,
        success=monstrous6.NATURAL_SUCCESS,
        failure=monstrous6.NATURAL_FAILURE,
        lowest=monstrous6.LOWEST_ATTRIBUTE,
        attributes=escape_markdown(" ".join(attributes.split())),
        minimum=settings.monstrous6.minimum_roll,
        caster_level=settings.monstrous6.caster_level,
        advantage=settings.convert.advantage,
    )
    return blocks_of(text)


def _ars(rules: ArsRules) -> Blocks:
    wounds = {
        "shortfall": "Wounds equal to the shortfall",
        "half": "Wounds equal to half the shortfall, rounded up",
        1: "1 Wound",
    }
    text = ARS_RULES.format(
        **ars.DRAIN_ATTRIBUTES,
        wounds=wounds.get(rules.wounds, f"{rules.wounds} Wounds"),
        wild=rules.wild,
        ley_die=ars.step_text(rules.ley_die),
        ladder=", ".join(f"{name} {rung}" for name, rung in LADDER.items()),
        least=ars.level_difficulty(0),
        step=DIFFICULTY_PER_LEVEL,
    )
    return blocks_of(text)
