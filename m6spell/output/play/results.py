"""What came of a casting: its result's words, with its effects and tables rolled."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from m6spell.model.spell import TEXT_FIELDS, Spell
from m6spell.model.templates import filled
from m6spell.output.play.told import Told
from m6spell.output.runs import blocks_of
from m6spell.prose import Blocks, Code, Heading, Listed, Paragraph, Quote, Table, plain
from m6spell.prose.lexicon import NO_RESULT
from m6spell.prose.saves import save_in_words
from m6spell.rules.casting import CastEffect, CastResult
from m6spell.rules.rolling import EffectRoll, Roller, TableRoll
from m6spell.rules.wording import calls_for_save, makes_attack

MOST_DICE_SHOWN = 30
HEADINGS = {
    "failure": "On a failure:",
    "fumble": "A fumble:",
    "doubles": "And for the doubles:",
    "drain": "And for the drain:",
}


@dataclass(frozen=True, slots=True)
class Force:
    """What a casting brings to bear on its targets."""

    save_difficulty: int
    attack: int  # Monstrous6 adds this to each attack's dice. In Ars it is the attack itself
    attack_dice: tuple[int, ...] = ()


def what_happens(result: CastResult, form: Spell, force: Force, roller: Roller) -> Told:
    """`form` is what was cast, whose own words are on its card and so go unsaid."""
    own = filled(result.form, result.level, result.caster)
    is_stated = any(each.name == result.name for each in form.results)
    has_text = is_stated and result.form.text != form.result(result.name).text
    blocks = blocks_of(own.text)
    rolls = list(roller.effects(result.effects))
    tables = list(roller.tables(blocks))
    lines = [*_text_lines(blocks, bool(tables))] if has_text else []
    if is_stated:
        lines += _restated(own, filled(form.result(result.name), result.level, result.caster))
    shown = [each for each in rolls if not each.rolled or each.rolled.amount]  # not a plain 0
    has_save = bool(own.save) or (not form.save and calls_for_save(result.form))
    attacks = _attacks(shown, force, roller) if makes_attack(result.form) else Told()
    for _, group in groupby(shown, lambda each: each.effect):
        first, *more = group
        if more and attacks.lines and force.attack_dice:  # each roll is told with its attack
            lines.append(effect_text(first.effect))
        else:
            lines.append(_effect_line([first, *more], is_sure=not (has_save or attacks.lines)))
    lines += attacks.lines
    lines += map(_table_line, tables)
    if own.save:
        lines.append(f"save: {save_in_words(own.save)}, difficulty {force.save_difficulty}")
    elif has_save:
        lines.append(f"save: difficulty {force.save_difficulty}")
    data: dict[str, Any] = {"effects": list(map(_roll_data, rolls)), **attacks.data}
    if tables:
        data["tables"] = list(map(_table_data, tables))
    if form.results:
        data |= {"result": result.name, "text": own.text or None}
    heading = [HEADINGS.get(result.name, f"Result {result.name}:")] * is_stated
    return Told((*heading, *(f"  {line}" for line in lines)), data)


def beside(result: CastResult | None, form: Spell, force: Force, roller: Roller) -> Told:
    """For doubles or a failed drain roll, where the spell has a result for them."""
    if result is None:
        return Told()
    told = what_happens(result, form, force, roller)
    return Told(told.lines, {"also": told.data})


def effect_text(each: CastEffect) -> str:
    """Such as "burn: 3d6 fire", but not "cold: 3d6 cold damage"."""
    effect = each.effect
    unit = (effect.unit or "").casefold()
    is_named = effect.name.casefold() in (unit, unit.removesuffix(" damage"))
    return f"{effect.name}: {effect.phrase(each.level, each.caster, unit=not is_named)}"


def effect_data(each: CastEffect) -> dict[str, Any]:
    amount = each.effect.phrase(each.level, each.caster, unit=False)
    return {"name": each.effect.name, "amount": amount, "unit": each.effect.unit}


def _text_lines(blocks: Blocks, has_rolled: bool) -> Iterator[str]:
    for block in blocks:
        match block:
            case Paragraph() | Heading():
                yield " ".join(plain(block.runs).split())
            case Listed():
                for item in block.items:
                    yield " ".join((item.marker, *_text_lines(item.blocks, has_rolled)))
            case Quote():
                yield from _text_lines(block.blocks, has_rolled)
            case Table() if not has_rolled:
                yield from (" | ".join(map(plain, row)) for row in (block.header, *block.rows))
            case Code():
                yield from block.text.splitlines()


def _restated(own: Spell, inherited: Spell) -> list[str]:
    names = [name for name in TEXT_FIELDS if getattr(own, name) != getattr(inherited, name)]
    lines = [f"{name}: {getattr(own, name)}" for name in names]
    if own.concentration != inherited.concentration:
        lines.append(f"concentration: {'yes' if own.concentration else 'no'}")
    if inherited.save and not own.save:
        lines.append("save: none")
    return lines + [
        f"{each.label}: {each.value}" for each in own.stats if each not in inherited.stats
    ]


def _attacks(rolls: Sequence[EffectRoll], force: Force, roller: Roller) -> Told:
    """One attack, or one for each ray with what it deals. Only the table knows what hits."""
    if not force.attack_dice:
        return Told((f"attack: the casting roll, {force.attack}, against the target's Defense",))
    lines, data = [], []
    repeated = [each for each in rolls if each.repeat and each.rolled]
    for number in range(1, max((each.repeat or 1 for each in repeated), default=1) + 1):
        dice = roller.pool(force.attack_dice, None, "attack")
        line = f"{added_up([*dice, force.attack])} against the target's Defense"
        dealt = " and ".join(
            each.effect.effect.with_unit(each.rolled.result)
            for each in repeated
            if each.repeat == number and each.rolled
        )
        lines.append(f"attack {number}: {line}; on a hit, {dealt}" if dealt else f"attack: {line}")
        data.append({"dice": dice, "total": sum(dice) + force.attack})
    return Told(tuple(lines), {"attacks": data})


def added_up(numbers: Iterable[int]) -> str:
    """Such as "3 + 3 + 5 = 11"."""
    numbers = list(numbers)
    return f"{' + '.join(map(str, numbers)).replace('+ -', '- ')} = {sum(numbers)}"


def _effect_line(rolls: Sequence[EffectRoll], *, is_sure: bool) -> str:
    """One roll with its dice, or the totals of several, added up if none of them can miss."""
    line, rolled, effect = effect_text(rolls[0].effect), rolls[0].rolled, rolls[0].effect.effect
    if not (rolled and rolled.dice):
        return line
    if len(rolls) > 1:
        results = [each.rolled.result for each in rolls if each.rolled]
        line += f", rolled {len(rolls)} times for {', '.join(map(str, results))}"
        whole = effect.with_unit(sum(results[1:], results[0]))
        return f"{line}: {whole} in all" if is_sure else line
    if len(rolled.dice) <= MOST_DICE_SHOWN:
        line += f", rolled {', '.join(map(str, rolled.dice))}"
    return f"{line}: {effect.with_unit(rolled.result)}{' (the minimum roll)' * rolled.raised}"


def _roll_data(roll: EffectRoll) -> dict[str, Any]:
    dice = roll.rolled.dice if roll.rolled else ()
    data = {**effect_data(roll.effect), "dice": dice, "total": roll.total}
    return data | {"repeat": roll.repeat} if roll.repeat else data


def _row_text(roll: TableRoll) -> str | None:
    if roll.row is None:
        return None
    cells = [(heading, text) for heading, text in roll.row.cells if text not in NO_RESULT]
    is_alone = len(roll.row.cells) == 1
    return "; ".join(text if is_alone or not head else f"{head}: {text}" for head, text in cells)


def _table_line(roll: TableRoll) -> str:
    row = _row_text(roll)
    words = "no row covers it" if row is None else row or "nothing"
    return f"{roll.table.name} table, rolled {roll.total}: {words}"


def _table_data(roll: TableRoll) -> dict[str, Any]:
    return {"die": roll.table.name, "total": roll.total, "row": _row_text(roll)}
