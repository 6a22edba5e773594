"""One account of play, in both of its forms."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Told:
    lines: tuple[str, ...] = ()  # they hold an author's words as written; details are indented
    data: dict[str, Any] = field(default_factory=dict)  # what --json prints

    def __add__(self, later: "Told") -> "Told":
        return Told(self.lines + later.lines, self.data | later.data)
