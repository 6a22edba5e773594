"""Making a spell's view."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from m6spell.model.caster import Caster
from m6spell.model.grimoire import Grimoire
from m6spell.model.settings import System
from m6spell.model.spell import TEXT_FIELDS, Listing, Spell
from m6spell.model.templates import fill, placed_effects
from m6spell.output.runs import Worked, blocks_of, capitalized, field_runs, printable, runs_of
from m6spell.output.view.casting import Casting, percent
from m6spell.output.view.palette import spell_look
from m6spell.output.view.spell import (
    DESIGN,
    SEPARATOR,
    SpellView,
    StatLine,
    VariantView,
    led_by,
    stats_paragraph,
)
from m6spell.output.view.tables import growing_effects, levels_table, tier_columns, tiers_table
from m6spell.prose import Blocks, Figure, Heading, Paragraph, Run, with_pictures
from m6spell.prose.saves import save_in_words
from m6spell.rules import ars, results
from m6spell.rules.design import Design, design_of, own_design

EARLIER_ATTEMPTS = "+1 for each earlier attempt"
MARGIN_NOTE = " +N: beat the difficulty by N or more"
MISHAP_LABELS = {
    "monstrous6": {"fumble": "Fumble, on a 2", "doubles": "Also, on doubles"},
    "ars": {"fumble": "Fumble, on all ones", "drain": "Also, on a failed drain"},
}


def spell_view(spell: Spell, grimoire: Grimoire, caster: Caster | None = None) -> SpellView:
    """Under the grimoire's settings, which also name the system."""
    casting = Casting(spell, grimoire, caster)
    tiers = [Casting(tier, grimoire, caster) for tier in spell.tiers]
    columns = tier_columns(casting, tiers)
    variants = [_variant(tier, casting, columns, is_reverse=False) for tier in tiers]
    if spell.reverse:
        reverse = Casting(spell.reverse, grimoire, caster)
        variants.append(_variant(reverse, casting, (), is_reverse=True))
    variants = [
        _with_design(each, form, spell) for each, form in zip(variants, spell.variants, strict=True)
    ]
    difficulty, design = casting.difficulty(), design_of(spell)
    shown = {*placed_effects(spell), *(each.name.casefold() for each in growing_effects(casting))}
    return SpellView(
        id=spell.id,
        name=printable(spell.name),
        level=casting.level,
        level_label=level_label(casting.level, grimoire.settings.system),
        category=_category(casting),
        magic=_listed(spell.magic, casting.level),
        classes=_listed(spell.classes, casting.level),
        look=spell_look(spell, grimoire.settings, grimoire.pictures, caster),
        difficulty=difficulty,
        difficulty_note=(ars.ladder_name(difficulty) or "") if casting.is_ars else EARLIER_ATTEMPTS,
        marks=tuple(mark for mark, marked in _marks(spell).items() if marked),
        stats=(*_fields(casting), *_effect_lines(casting, shown), *_design_lines(design)),
        design=design,
        flavor=printable(spell.flavor or ""),
        text=_text(casting),
        levels=levels_table(casting),
        results=_results(casting),
        bare_results=_results(casting, with_chances=False) if casting.can_pay else None,
        tiers=tiers_table(casting, tiers),
        variants=tuple(variants),
        caster=casting.caster_view(),
        tags=tuple(map(printable, spell.tags)),
        source=spell.source and printable(spell.source),
        credit=spell.credit and printable(spell.credit),
        image=grimoire.pictures.of_spell(spell, spell.image),
        summary=field_runs(spell.summary, casting.filling) if spell.summary else (),
        has_attack=bool(spell.attack),
    )


def _design_lines(design: Design | None) -> tuple[StatLine, ...]:
    return (StatLine(DESIGN, (Run(printable(design.working)),)),) if design else ()


def _with_design(view: VariantView, variant: Spell, spell: Spell) -> VariantView:
    design = own_design(variant, spell)
    return replace(view, stats=(*view.stats, *_design_lines(design)), design=design)


def _text(casting: Casting) -> Blocks:
    blocks = blocks_of(casting.spell.text, casting.filling)
    return with_pictures(blocks, partial(casting.grimoire.pictures.of_spell, casting.spell))


def _own_image(variant: Casting, casting: Casting) -> Blocks:
    path = variant.spell.image
    picture = variant.grimoire.pictures.of_spell(variant.spell, path)
    return (Figure(path, "", picture),) if path and picture and path != casting.spell.image else ()


def level_label(level: int, system: System) -> str:
    return f"Level {level}" if level or system == "ars" else "Cantrip"


def arts_label(spell: Spell) -> str:
    """Such as "Rego Auram (Vim)": the primary Arts, then the others in brackets."""
    others = ", ".join(spell.techniques[1:] + spell.forms[1:])
    return " ".join(spell.techniques[:1] + spell.forms[:1]) + (others and f" ({others})")


def credits_of(spells: Iterable[Spell]) -> tuple[tuple[str, str], ...]:
    """Each different (source, credit), where there is a credit. The source may be empty."""
    forms = (each for spell in spells for each in (spell, *spell.variants))
    pairs = {
        (printable(each.source or ""), printable(each.credit)) for each in forms if each.credit
    }
    return tuple(sorted(pairs))


def _category(casting: Casting) -> str:
    spell = casting.spell
    school = capitalized(fill(spell.school or "", spell, casting.level, casting.numbers))
    return (arts_label(spell) or school) if casting.is_ars else (school or arts_label(spell))


def _listed(listings: tuple[Listing, ...], level: int) -> tuple[str, ...]:
    return tuple(
        capitalized(each.name if each.level == level else f"{each.name} {each.level}")
        for each in listings
    )


def _marks(spell: Spell) -> dict[str, bool]:
    return {"Concentration": spell.concentration, "Ritual": spell.ritual}


def _fields(casting: Casting) -> Iterator[StatLine]:
    spell = casting.spell
    templates = [(name.title(), getattr(spell, name)) for name in TEXT_FIELDS if name != "school"]
    if spell.save:
        templates.append(("Save", save_in_words(spell.save)))
    templates += [(printable(stat.label), stat.value) for stat in spell.stats]
    for label, template in templates:
        if template is not None:
            yield StatLine(label, field_runs(template, casting.filling))


def _effect_lines(casting: Casting, shown: Collection[str]) -> Iterator[StatLine]:
    for effect in casting.spell.effects:
        if effect.name.casefold() not in shown:
            value = field_runs(f"{{{effect.name}}}", casting.filling)
            yield StatLine(capitalized(effect.name), value)


def _restated(variant: Casting, casting: Casting) -> Iterator[StatLine]:
    """What the variant changes besides its level, text and effects."""
    own, inherited = variant.spell, casting.spell
    changes = [
        (mark, "yes" if marked else "no")
        for mark, marked in _marks(own).items()
        if marked != _marks(inherited)[mark]
    ]
    if inherited.save and not own.save:
        changes.append(("Save", "none"))
    if _category(variant) != _category(casting):
        changes.append(
            ("Arts" if _category(variant) == arts_label(own) else "School", _category(variant))
        )
    plain = inherited.variant(own.name, own.level)
    for label, listings, before in (
        ("Magic", own.magic, plain.magic),
        ("Classes", own.classes, plain.classes),
    ):
        if listings != before:
            changes.append((label, ", ".join(_listed(listings, variant.level))))
    fields = set(_fields(casting))
    yield from (line for line in _fields(variant) if line not in fields)
    yield from (StatLine(label, runs_of(value)) for label, value in changes)
    mine, usual = variant.caster_view(), casting.caster_view()
    if mine and usual and (variant.pools, variant.numbers) != (casting.pools, casting.numbers):
        yield from mine.stats


def _variant(
    variant: Casting, casting: Casting, columns: Collection[str], *, is_reverse: bool
) -> VariantView:
    own = variant.spell
    has_text = own.text != casting.spell.text
    shown = {name.casefold() for name in columns} | (placed_effects(own) if has_text else set())
    for effect in own.effects:
        unchanged = variant.phrase(effect.name) == casting.phrase(effect.name)
        if unchanged or (has_text and effect in casting.spell.effects):
            shown.add(effect.name.casefold())
    flavor = (Paragraph((Run(printable(own.flavor), italic=True),)),) if own.flavor else ()
    grows_apart = any(each not in casting.spell.effects for each in growing_effects(variant))
    summary = [
        level_label(variant.level, variant.grimoire.settings.system),
        f"Difficulty {variant.difficulty()}",
    ]
    return VariantView(
        name=printable(own.name),
        reversed=is_reverse,
        level=variant.level,
        difficulty=variant.difficulty(),
        summary=SEPARATOR.join(["Reversed"] * is_reverse + summary),
        stats=(*_restated(variant, casting), *_effect_lines(variant, shown)),
        text=_own_image(variant, casting) + flavor + (_text(variant) if has_text else ()),
        levels=levels_table(variant) if grows_apart else None,
    )


def _results(casting: Casting, *, with_chances: bool = True) -> Blocks:
    """The margins, lowest first, then the mishaps that the system has."""
    spell, system = casting.spell, casting.grimoire.settings.system
    stated = {result.name: result for result in spell.results}
    names = [name for name in results.names(spell.results, system) if name in stated]
    if not names:
        return ()
    names.sort(key=lambda name: (not stated[name].margin, name != results.FAILURE))
    has_margins = bool(stated[names[0]].margin)
    blocks = [Heading((Run("Results"), *[Run(MARGIN_NOTE, italic=True)] * has_margins))]
    chances = casting.result_chances() if with_chances else {}
    rows = (block for name in names for block in _result(stated[name], casting, chances.get(name)))
    apart = [each.name for each in spell.variants if not results.has_margins(each, spell)]
    note = Run(printable(f"Margins do not apply to {' or '.join(apart)}."), italic=True)
    return (*blocks, *rows, *[Paragraph((note,))] * bool(apart))


def _result(result: Spell, casting: Casting, chance: Fraction | None) -> Blocks:
    """A label, then only what differs from what the result inherits."""
    inherited = replace(casting, spell=casting.spell.result(result.name))
    view = _variant(replace(casting, spell=result), inherited, (), is_reverse=False)
    labels = MISHAP_LABELS[casting.grimoire.settings.system]
    label = labels.get(result.name, result.name.title())
    note = ": " if chance is None else f" ({percent(chance)}): "
    # Only the label is bold, so that the eye can run down the results.
    runs = tuple(replace(run, bold=False) for run in stats_paragraph(view.stats).runs)
    blocks = (*view.text, *[Paragraph(runs)] * bool(runs), *filter(None, [view.levels]))
    return led_by((Run(label, bold=True), Worked(note, source=result.name)), blocks)
