"""The ornament of the ornate frame, for cards and books: SVG images in one colour each."""

from math import cos, pi, sin

from m6spell.output.view.palette import BLACK, WHITE, mix

VINE_SIZE = 60  # the side of a corner's vine, in its own units
# Letters of no alphabet, as strokes on a grid of 4 by 6 about its middle.
RUNES = (
    "M0-3v6M-2-1h4M-1.5 3h3",
    "M-1.5 3v-6l3 2l-3 2l3 2",
    "M-2 3l2-6l2 6M-2 0h4",
    "M1.5-2.5a1.7 1.7 0 1 0-1.5 2.5v3M-1.5 2h3",
    "M-2-3l4 3l-4 3M2-3v.1M2 3v.1",
    "M0-3l2 3l-2 3l-2-3zM0 0v.1",
    "M-2-3v2.5q2 2.5 4 0v-2.5M0-3v6",
    "M-2-3h4l-4 6h4",
    "M-1.5-3v6M1.5-3v6M-1.5-1l3 2",
    "M0 3v-3m-1.6-1.5a1.6 1.5 0 1 0 3.2 0a1.6 1.5 0 1 0-3.2 0",
    "M-2 3v-6l2 3l2-3v6",
)
RUNES_IN_A_RING = 28


def _svg(box: str, color: str, body: str) -> str:
    """What `body` does not say otherwise of is a line."""
    paint = f'fill="none" stroke="{color}" stroke-linecap="round" stroke-linejoin="round"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}"><g {paint}>{body}</g></svg>'


def _line(path: str, width: float) -> str:
    return f'<path d="{path}" stroke-width="{width}"/>'


def _solid(path: str, color: str) -> str:
    return f'<path d="{path}" fill="{color}" stroke="none"/>'


def _polar(radius: float, turns: float, x: float = 0, y: float = 0) -> str:
    """Clockwise from the top."""
    return f"{x + radius * sin(2 * pi * turns):.2f} {y - radius * cos(2 * pi * turns):.2f}"


def _ring(radius: float, x: float = 0, y: float = 0) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius:g} {y:g}{arc} {2 * radius} 0{arc} {-2 * radius} 0z"


def _leaf(x: float, y: float, degrees: float, length: float) -> str:
    """From its stalk, at an angle clockwise from straight up."""
    tip, one, other = (
        _polar(length * reach, (degrees + turn) / 360, x, y)
        for reach, turn in ((1, 0), (0.56, -42), (0.56, 42))
    )
    return f"M{x} {y}Q{one} {tip}Q{other} {x} {y}z"


def _and_mirrored(body: str, matrix: str) -> str:
    return f'{body}<g transform="matrix({matrix})">{body}</g>'


def _vine(color: str) -> str:
    stems = (
        "M3 3C10 9 15 2 23 2.5c8 .5 10 11 3 12.5c-5 1-7.5-5-3.5-6.8c2.3-1 4 1.3 2.5 2.6"
        "M25 2.8C31 4 33 9.5 39 9.5c6 0 6.5-7 2.3-7.3c-3-.2-3.5 3.5-.8 3.7"
        "M39 9.5C46 10 48 3.5 54 3.5"
    )
    leaves = (_leaf(52, 3.7, 86, 8), _leaf(45, 8, 112, 7), _leaf(29, 4.2, 68, 6.5))
    buds = _leaf(9, 6.5, 108, 10) + _ring(1.1, 33.5, 12.5) + _ring(1, 24.6, 10.6)
    half = _line(stems, 0.9) + _solid("".join(leaves) + buds, color)
    middle = _leaf(6, 6, 135, 21) + _ring(1.5, 23.5, 23.5) + _ring(2, 3, 3)
    return _and_mirrored(half, "0 1 1 0 0 0") + _solid(middle, color)


def corner_svg(color: str) -> str:
    """A vine for a top left corner. It is square."""
    return _svg(f"0 0 {VINE_SIZE} {VINE_SIZE}", color, _vine(color))


def binding_svg(width: float, height: float, color: str) -> str:
    """The tooling of a book's cover, to fill a box of so many points: rules, and vines inside."""
    unit = (min(width, height) / 160) ** 0.6
    wide, high = round(width / unit, 2), round(height / unit, 2)

    def rule(inset: float, thickness: float) -> str:
        return _line(f"M{inset} {inset}H{wide - inset:g}V{high - inset:g}H{inset}z", thickness)

    scale = min(0.8, (min(wide, high) / 2 - 10) / VINE_SIZE)
    corner = f'<g transform="translate(6 6) scale({scale:.2f})">{_vine(color)}</g>'
    corners = _and_mirrored(_and_mirrored(corner, f"-1 0 0 1 {wide} 0"), f"1 0 0 -1 0 {high}")
    return _svg(f"0 0 {wide} {high}", color, rule(0.7, 1.3) + rule(3.2, 0.4) + corners)


def fleuron_svg(color: str) -> str:
    """A rule that flowers in the middle, sixteen times as wide as it is high."""
    curls = "M4 0C7-3.5 12-3.5 13-1.3c.6 1.6-1.7 2.2-2.2.8"
    side = _and_mirrored(_line(curls, 0.6), "1 0 0 -1 0 0")
    side += _solid(f"{_leaf(14, 0, 90, 8)}{_ring(0.9, 23.5)}M26-.45L64 0L26 .45z", color)
    body = _and_mirrored(side, "-1 0 0 1 0 0") + _solid("M0-3.8L3.2 0L0 3.8L-3.2 0z", color)
    return _svg("-64 -4 128 8", color, body)


def sigil_svg(color: str) -> str:
    """A circle of runes and a star, with room for an emblem a third as wide in the middle."""
    runes = "".join(
        f'<path d="{RUNES[place * 4 % len(RUNES)]}"'
        f' transform="rotate({place * 360 / RUNES_IN_A_RING:.1f}) translate(0 -41.5)"/>'
        for place in range(RUNES_IN_A_RING)
    )
    rays = "".join(
        f"M{_polar(24, (point - 0.5) / 8)}L{_polar(34, point / 8)}L{_polar(24, (point + 0.5) / 8)}"
        for point in range(8)
    )
    dots = "".join(f"M{_polar(30, (point + 0.5) / 8)}h.01" for point in range(8))
    return _svg(
        "-50 -50 100 100",
        color,
        _line(_ring(49) + _ring(34.5), 1.1)
        + _line(_ring(47) + _ring(36.3) + _ring(22.3), 0.35)
        + _line(_ring(24) + rays, 0.7)
        + _line(dots, 2.2)
        + f'<g stroke-width="0.65">{runes}</g>',
    )


def seal_svg(color: str) -> str:
    """A blob of wax, with a hollow for a number. `color` is in hexadecimal."""
    reaches = (14.6, 13.2, 14.9, 13.6, 14.2, 15, 13.1, 14.7, 13.8, 14.9, 13.3)
    count = len(reaches)
    edge = f"M{_polar(13, -0.5 / count)}" + "".join(
        f"Q{_polar(reach + 1, place / count)} {_polar(13, (place + 0.5) / count)}"
        for place, reach in enumerate(reaches)
    )
    dark, light = mix(color, BLACK, 0.35), mix(color, WHITE, 0.3)
    return _svg(
        "-15 -15 30 30",
        dark,
        f'<path d="{edge}z" fill="{color}" stroke-width="0.6"/>'
        f'<path d="{_ring(10.6, 0.3, 0.4)}" stroke="{light}" stroke-width="0.7"/>'
        f'<path d="{_ring(10.4)}" fill="{mix(color, BLACK, 0.14)}" stroke-width="0.7"/>',
    )


def mount_svg(color: str, shade: str) -> str:
    """A book's metal corner, 30 square, for a top left corner that lies at 4 across and down."""
    arm = (
        "M1.5 1.5H12q1.5 1.2 4 .6q3-.8 5 .9q4-.2 9 1q-5 1.2-9 1q-2 1.7-5 .9q-3-.7-5 .3Q7.5 5.5 7 7z"
    )
    studs = _ring(1.15, 4.2, 4.2) + _ring(0.6, 17.8, 4) + _ring(0.6, 4, 17.8)
    body = _and_mirrored(f'<path d="{arm}" fill="{color}" stroke-width="0.2"/>', "0 1 1 0 0 0")
    return _svg("0 0 30 30", color, body + _solid(studs, shade))


def diaper_svg(color: str) -> str:
    """One square tile of the pattern that is pressed into leather."""
    petals = "".join(
        _leaf(x, y, degrees, 4.2)
        for x, y in ((8, 8), (0, 0), (16, 0), (0, 16), (16, 16))
        for degrees in (0, 90, 180, 270)
    )
    return _svg("0 0 16 16", color, _line("M8 0l8 8l-8 8l-8-8z", 0.4) + _solid(petals, color))
