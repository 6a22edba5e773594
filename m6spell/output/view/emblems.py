"""Emblems for schools, Forms and kinds of magic, drawn on a 48 by 48 grid."""

from dataclasses import dataclass

from m6spell.output.view.subjects import SUBJECTS


@dataclass(frozen=True, slots=True)
class Drawing:
    lines: str = ""  # an SVG path to stroke
    solid: str = ""  # an SVG path to fill, even-odd


def _disc(x: float, y: float, radius: float, height: float | None = None) -> str:
    arc = f"a{radius} {height or radius} 0 1 0"
    return f"M{x - radius:g} {y}{arc} {2 * radius} 0{arc} {-2 * radius} 0z"


def _sparkle(x: float, y: float, radius: float) -> str:
    inner = radius / 7
    left, right, top, bottom = x - inner, x + inner, y - inner, y + inner
    return (
        f"M{x} {y - radius}Q{right:.1f} {top:.1f} {x + radius} {y}"
        f"Q{right:.1f} {bottom:.1f} {x} {y + radius}Q{left:.1f} {bottom:.1f} {x - radius} {y}"
        f"Q{left:.1f} {top:.1f} {x} {y - radius}z"
    )


FALLBACK = "spark"
EMBLEMS = {
    "abjuration": Drawing(
        "M24 4c5 4 10 5 16 5v13c0 11-7 18-16 22C15 40 8 33 8 22V9c6 0 11-1 16-5z",
        "M24 11c3 2 7 3 11 3.5V22c0 8-4.5 13-11 16.5z",
    ),
    "conjuration": Drawing("M10 43V20a14 15 0 0 1 28 0v23M5 43h38", _sparkle(24, 25, 11)),
    "divination": Drawing(
        "M3 28c12-17 30-17 42 0c-12 16-30 16-42 0zM24 4v5M11 8l2.5 4M37 8l-2.5 4",
        _disc(24, 27.5, 8) + _disc(26.5, 25, 2.5),
    ),
    "enchantment": Drawing(
        "M24 42C12 33 5 26 5 17.5C5 7 19 4 24 14C29 4 43 7 43 17.5C43 26 36 33 24 42z",
        _sparkle(24, 26, 8),
    ),
    "evocation": Drawing(
        "M6 14l5 4M37 31l5 4M41 9l-4 4M11 35l-4 4", "M31 1L11 27h11l-5 20l20-28H26z"
    ),
    "illusion": Drawing(
        solid="M7 6q17 7 34 0v17c0 12-9 19-17 22C16 42 7 35 7 23z"
        "M12 20q5-6 10 1q-6 3-10-1zM36 20q-5-6-10 1q6 3 10-1zM15 30q9 4 18 0q-9 14-18 0z"
    ),
    "necromancy": Drawing(
        solid="M24 3C13 3 6 10 6 20c0 7 3 11 8 13v11h4.5v-6h3v6h5v-6h3v6H34V33c5-2 8-6 8-13"
        f"C42 10 35 3 24 3z{_disc(16.5, 22, 4.8)}{_disc(31.5, 22, 4.8)}M24 26.5l3 6h-6z"
    ),
    "transmutation": Drawing(
        "M17 5h14M19.5 5v13L8 38q-2 5 4 5h24q6 0 4-5L28.5 18V5",
        f"M14 28q5-3 10 0t10 0l7 12l-3 3H10l-3-3z{_disc(20, 36, 2.2)}{_disc(29, 37, 1.5)}",
    ),
    "animal": Drawing(
        solid="M24 23c6 0 7 5 11 9c6 7 1 13-5 12q-6-2-12 0c-6 1-11-5-5-12c4-4 5-9 11-9z"
        + _disc(17.5, 12, 5, 7.5)
        + _disc(30.5, 12, 5, 7.5)
        + _disc(7, 24, 4.5, 6)
        + _disc(41, 24, 4.5, 6)
    ),
    "aquam": Drawing(
        "M24 4c6 10 14 17 14 26a14 14 0 0 1-28 0c0-9 8-16 14-26z",
        "M10 29q7-6 14 0t14 0a14 14.5 0 0 1-28 0z",
    ),
    "auram": Drawing("M4 18h19a6 6 0 1 0-6-7M4 25h33a7 7 0 1 0-6-9M9 32h18a6 6 0 1 1-6 7"),
    "corpus": Drawing(
        solid="M12 29V11a2.5 2.5 0 0 1 5 0v11h1.5V6a2.5 2.5 0 0 1 5 0v15H25V7.5"
        "a2.5 2.5 0 0 1 5 0V22h1.5v-9a2.5 2.5 0 0 1 5 0v17l4-5.5c2-3 6.5-.5 4.5 3"
        f"L37 40c-3 4-6 5.5-11 5.5c-9 0-14-6-14-16.5z{_disc(24.5, 33, 4)}"
    ),
    "herbam": Drawing("M13 35C5 17 21 6 42 6c0 21-11 37-29 29zM6 42l26-26M19 29v-9M24 24h8"),
    "ignem": Drawing(
        solid="M24 2c2 9 9 12 10 20q3-2 3.5-6C46 30 39 46 24 46C9 46 4 32 12 20q1 4 4 5"
        "C14 15 22 10 24 2zM24 26c-2 5-7 7-7 11.5c0 7 14 7 14 0c0-4.5-5-6.5-7-11.5z"
    ),
    "imaginem": Drawing(
        "M26.5 10.5L30 6l14 18l-14 18l-3.5-4.5", "M18 4l15.5 20L18 44L2.5 24z" + _sparkle(18, 24, 9)
    ),
    "mentem": Drawing(
        solid="M13 45V34C1 23 6 3 23 3c11 0 16 7 16 16l5 9l-5 1.5V34q0 5-9 4v7z"
        + _sparkle(22, 18, 10)
    ),
    "terram": Drawing("M3 41L19 8l10 19l5-8l11 22z", "M19 8l16 33H22l-4-11l3-8z"),
    "vim": Drawing(_disc(24, 24, 15), _sparkle(24, 24, 24) + _disc(24, 24, 3)),
    "arcane": Drawing(solid="M22 4a20 20 0 1 0 21 27A16.5 16.5 0 0 1 22 4z" + _sparkle(34, 15, 10)),
    "divine": Drawing(
        "M24 3v7M24 38v7M3 24h7M38 24h7M10 10l4 4M34 34l4 4M38 10l-4 4M14 34l-4 4",
        _disc(24, 24, 9.5),
    ),
    "holiday": Drawing(
        "M24 3v42M6 13.5l36 21M42 13.5l-36 21M19 7l5 5l5-5M19 41l5-5l5 5"
        "M7 20l6.5-2L12 11M41 28l-6.5 2l1.5 7M36 11l-1.5 7l6.5 2M12 37l1.5-7L7 28"
    ),
    "die": Drawing(
        "M13 6h22q7 0 7 7v22q0 7-7 7H13q-7 0-7-7V13q0-7 7-7z",
        "".join(_disc(x, y, 3.2) for x in (17, 31) for y in (15, 24, 33)),
    ),
    "hourglass": Drawing(
        "M10 5h28M10 43h28M14 5c0 13 8 14 8 19s-8 6-8 19M34 5c0 13-8 14-8 19s8 6 8 19",
        "M24 32l9 10H15zM17 15h14l-7 8z",
    ),
    "book": Drawing(
        "M24 12C19 8 11 7 4 9v29c7-2 15-1 20 3c5-4 13-5 20-3V9c-7-2-15-1-20 3v29"
        "M10 17q4 0 8 1.5M10 25q4 0 8 1.5M38 17q-4 0-8 1.5M38 25q-4 0-8 1.5"
    ),
    FALLBACK: Drawing(solid=_sparkle(21, 27, 19) + _sparkle(38, 10, 8)),
}
EMBLEMS |= {subject: EMBLEMS[lender] for subject, (lender, _) in SUBJECTS.items()}


def emblem_svg(name: str, color: str = "currentColor") -> str:
    """A square SVG image that takes the size of its box."""
    drawing = EMBLEMS[name]
    stroke = f'stroke="{color}" stroke-width="3" stroke-linecap="round" stroke-linejoin="round"'
    lines = drawing.lines and f'<path d="{drawing.lines}" fill="none" {stroke}/>'
    solid = drawing.solid and f'<path d="{drawing.solid}" fill="{color}" fill-rule="evenodd"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48">{lines}{solid}</svg>'
