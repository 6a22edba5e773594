"""A spell's colour and emblem: by school in Monstrous6 and by Form in Ars, else by its subject."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from zlib import crc32

from m6spell.model.caster import Caster, Monstrous6Caster
from m6spell.model.picture import Picture, Pictures
from m6spell.model.print_options import PrintOptions
from m6spell.model.settings import Settings
from m6spell.model.spell import Spell
from m6spell.output.view.emblems import FALLBACK
from m6spell.output.view.subjects import OPENING, SUBJECTS, subject_of
from m6spell.rules.casters import aptitude

INK = "#1d1a17"
WHITE = "#ffffff"
BLACK = "#000000"
PALE_INK = "#f4efe4"  # for dark paper
# The grimoire theme
PARCHMENT, SEPIA, GILT, LEATHER = "#f5ead0", "#2b1b10", "#ecd08c", "#1f120b"
NEUTRAL = "#3d4452"
COLORS = {
    "abjuration": "#1f5a96",
    "conjuration": "#96600f",
    "divination": "#17707a",
    "enchantment": "#a32a69",
    "evocation": "#ab2a20",
    "illusion": "#62399b",
    "necromancy": "#2f3b36",
    "transmutation": "#3c7029",
    "animal": "#85501f",
    "aquam": "#1a549c",
    "auram": "#1b7388",
    "corpus": "#8e2238",
    "herbam": "#35702b",
    "ignem": "#b53a12",
    "imaginem": "#a02e7c",
    "mentem": "#453f9c",
    "terram": "#5b5340",
    "vim": "#632a86",
    "arcane": "#3c3f91",
    "divine": "#8d6708",
    "holiday": "#1c6b4a",
}
# How other games' schools begin, as in "Alteration" and "Illusion/Phantasm".
SCHOOL_STEMS = {
    "abjur": "abjuration",
    "protect": "abjuration",
    "conjur": "conjuration",
    "summon": "conjuration",
    "divinat": "divination",
    "enchant": "enchantment",
    "charm": "enchantment",
    "evoc": "evocation",
    "invoc": "evocation",
    "illus": "illusion",
    "phantas": "illusion",
    "necro": "necromancy",
    "transmut": "transmutation",
    "alter": "transmutation",
}
READABLE_CONTRAST = 4.5  # WCAG's least for small text
MOST_SHADES = 40  # by then a colour is all but black or white


@dataclass(frozen=True, slots=True)
class Look:
    emblem: str  # a key of EMBLEMS
    color: str  # for bands and frames
    on_color: str  # for text on `color`
    accent: str  # `color`, darkened if need be, for text on `paper` or on `tint`
    tint: str  # a wash of `color` over `paper`
    paper: str = WHITE
    ink: str = INK
    picture: Picture | None = None  # the author's own emblem, in place of ours


def spell_look(
    spell: Spell, settings: Settings, pictures: Pictures | None = None, caster: Caster | None = None
) -> Look:
    written = (spell.school or "").casefold()
    known = (name for stem, name in SCHOOL_STEMS.items() if written.startswith(stem))
    school = [written, *known] if written else []
    form = [art.casefold() for art in spell.forms[:1]]
    way = aptitude(spell, caster, settings) if isinstance(caster, Monstrous6Caster) else None
    kinds = [way.magic.casefold()] if way else [each.name.casefold() for each in spell.magic[:1]]
    names = [*form, *school, *kinds] if settings.system == "ars" else [*school, *form, *kinds]
    emblem = next((name for name in names if name in COLORS), FALLBACK)
    subject = None if school or form else subject_of(spell.name, spell.text[:OPENING])
    others = [*spell.techniques[:1], *(listing.name for listing in spell.classes), *spell.tags]
    wanted = [*names, *(name.casefold() for name in others), *filter(None, [subject])]
    options = settings.print

    def chosen(table: Mapping[str, str]) -> str | None:
        return next((table[name] for name in (*wanted, "default") if name in table), None)

    if subject:
        emblem, ours = subject, COLORS[SUBJECTS[subject][0]]
    elif emblem in (*school, *form):
        ours = COLORS[emblem]
    else:
        ours = _color_by_name(names[0]) if names else NEUTRAL
    found = _themed(emblem, chosen(options.colors) or _aged(ours, options), options)
    picture = pictures.of_setting(chosen(options.emblems)) if pictures else None
    return replace(found, picture=picture) if picture else found


def deck_look(settings: Settings, emblem: str = FALLBACK) -> Look:
    """For what belongs to no one spell: reference cards, title pages."""
    options = settings.print
    usual = "#46291a" if options.theme == "grimoire" else NEUTRAL
    return _themed(emblem, options.colors.get("default", usual), options)


def _color_by_name(name: str) -> str:
    """An author's own school or kind of magic gets one of our colours, always the same one."""
    place = crc32(name.encode(errors="replace")) % len(COLORS)
    return COLORS.get(name) or list(COLORS.values())[place]


def _aged(color: str, options: PrintOptions) -> str:
    """Our own colours are dyed leather in the grimoire theme. An author's stay as written."""
    return mix(color, LEATHER, 0.42) if options.theme == "grimoire" else color


def _themed(emblem: str, color: str, options: PrintOptions) -> Look:
    is_old = options.theme == "grimoire"
    paper = options.paper_color or (PARCHMENT if is_old else WHITE)
    ink = options.ink_color or _most_readable(paper, SEPIA if is_old else INK, PALE_INK)
    return look(emblem, color, paper, ink, GILT if is_old else WHITE)


@lru_cache(maxsize=256)
def look(emblem: str, color: str, paper: str = WHITE, ink: str = INK, light: str = WHITE) -> Look:
    """`light` is for text on `color`, where that is dark enough."""
    accent, furthest = color, _most_readable(paper, BLACK, WHITE)
    for _ in range(MOST_SHADES):
        if contrast(accent, paper) < READABLE_CONTRAST:
            accent = mix(accent, furthest, 0.1)
    is_readable = contrast(light, color) >= READABLE_CONTRAST
    on_color = light if is_readable else _most_readable(color, WHITE, INK)
    return Look(emblem, color, on_color, accent, mix(color, paper, 0.89), paper, ink)


def _most_readable(ground: str, *colors: str) -> str:
    return max(colors, key=lambda color: contrast(color, ground))


def mix(color: str, other: str, share: float) -> str:
    """`color` with that share of `other` in it."""
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(mine + (theirs - mine) * share) for mine, theirs in pairs).hex()


def contrast(color: str, other: str) -> float:
    darker, lighter = sorted((_luminance(color), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: str) -> float:
    channels = (value / 255 for value in bytes.fromhex(color[1:]))
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
