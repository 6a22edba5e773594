"""What is probably a slip, but may be meant. These are notices, so they fail nothing."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from m6spell.language.lines import Line
from m6spell.language.parse import Parsed
from m6spell.model.diagnostics import Diagnostic, closest, notice, quoted
from m6spell.model.grimoire import name_key
from m6spell.model.settings import Settings
from m6spell.output.balance import in_words
from m6spell.prose.lexicon import DAMAGE_TYPE
from m6spell.rules.balance import standings
from m6spell.rules.casters import look_up, spelled

DAMAGE_TYPES = DAMAGE_TYPE.strip("(?:)").split("|")
OUT_OF_LINE_CODE = "out-of-line"
SHORT_WORD = 5  # letters; changing one makes another real word, as in "mire" or "gold"


def second_thoughts(parsed: Sequence[Parsed], settings: Settings) -> Iterator[Diagnostic]:
    for spell in parsed:
        for part in (spell, *spell.variants):
            yield from _misspelt_damage(part)
        yield from _out_of_line(spell, settings)
    if settings.system == "monstrous6":
        yield from _unlikely_magic(parsed, settings)


def _out_of_line(parsed: Parsed, settings: Settings) -> Iterator[Diagnostic]:
    """One notice for a spell, however many of its tiers are as strong."""
    for each in standings(parsed.spell, settings):
        if each.is_out_of_line and OUT_OF_LINE_CODE not in each.form.allow:
            message = f"{quoted(each.form.name)} is far stronger than published spells"
            level = each.suggested_level
            fix = f"try level {level}, or lessen it" if level > each.form.level else "lessen it"
            hint = f"{fix}; only damage and healing are weighed, so if it is fair, add the line"
            span = each.form.span or parsed.spell.span
            yield notice(
                OUT_OF_LINE_CODE,
                f"{message}: {in_words(each)}",
                span,
                f"{hint} allow: {OUT_OF_LINE_CODE}",
            )
            return


def _misspelt_damage(part: Parsed) -> Iterator[Diagnostic]:
    units = {effect.name: effect.unit or "" for effect in part.spell.effects}
    for line in part.block.of_kind("effect"):
        word = units.get(line.key, "").removesuffix(" damage")
        if word and word in line.value and (meant := _damage_type_meant(word.casefold())):
            span = line.value_span.within(line.value.index(word), len(word))
            message = f"{quoted(word)} is not a usual type of damage, and will print as it is"
            yield notice("odd-damage-type", message, span).meaning(meant)


@lru_cache(maxsize=1024)
def _damage_type_meant(word: str) -> str | None:
    """Authors invent types, so only the nearest misses count."""
    for known in DAMAGE_TYPES:
        if word[0] != known[0] or word.startswith(known) or known.startswith(word):
            continue
        is_near = len(known) > SHORT_WORD and closest(word, [known], cutoff=0.85)
        if is_near or sorted(word) == sorted(known):
            return None if word in DAMAGE_TYPES else known
    return None


def _unlikely_magic(parsed: Sequence[Parsed], settings: Settings) -> Iterator[Diagnostic]:
    """Spells left as the first kind, though their classes have another. One notice tells of all."""
    first = next(iter(settings.magic), "")
    found = [
        (each, kind)
        for each in parsed
        if all(name_key(listed.name) == name_key(first) for listed in each.spell.magic)
        if (kind := _kind_of_classes(each, settings)) not in (None, first)
    ]
    if not found:
        return
    each, kind = found[0]
    fields: dict[str, Line] = {line.key: line for line in each.lines if line.kind == "field"}
    classes, magic = fields["classes"], fields.get("magic")
    which = f"{len(found):,} spells, starting here, are" if found[1:] else "this spell is"
    message = f"{which} {first} magic, but {quoted(classes.value)} suggests {kind}"
    doubt = notice("unlikely-magic", message, classes.value_span, f"if so, write magic: {kind}")
    if magic and magic not in each.defaults:
        yield doubt.mended(f"Make it {kind}", kind, magic.value_span)
    else:
        line = f"magic: {kind}\n{' ' * classes.indent}"
        yield doubt.mended(f"Make it {kind}", line, classes.start)


def _kind_of_classes(each: Parsed, settings: Settings) -> str | None:
    """As the converter would have it, if all the spell's classes agree."""
    if not each.spell.classes:
        return None
    from m6spell.convert.vocabulary.classes import MAGIC_OF_CLASS, class_named

    kinds = {
        spelled(
            look_up(listed.name, settings.convert.classes)
            or MAGIC_OF_CLASS.get(class_named(listed.name) or ""),
            settings.magic,
        )
        for listed in each.spell.classes
    }
    return kinds.pop() if len(kinds) == 1 else None
