"""How a line is set on its page. A reader fills in what its format knows, and leaves the rest."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Lettering:
    face: str = ""  # the family, without its weight or slant
    size: float = 0  # in points; only sizes within one document compare
    colour: str = ""  # "rrggbb", or "" for black
    small_caps: bool = False


@dataclass(frozen=True, slots=True)
class Looks:
    # Each change of lettering, by its place in the line's plain text. The first is at 0.
    letterings: tuple[tuple[int, Lettering], ...] = ()
    centred: bool = False
    space_above: float = 0  # in points, beyond the usual step from one line to the next

    def at(self, place: int = 0) -> Lettering:
        before = (each for start, each in reversed(self.letterings) if start <= place)
        return next(before, Lettering())

    def rest(self, place: int) -> "Looks":
        """Of the line from this place on."""
        if not self.letterings:
            return self
        later = ((start - place, each) for start, each in self.letterings if start > place)
        return replace(self, letterings=((0, self.at(place)), *later))
