"""What an Ars spell is designed from: a guideline's base, and magnitudes on top of it."""

from dataclasses import dataclass, field
from typing import Final, Literal

from m6spell.model.diagnostics import Span

GENERAL: Final = "General"  # the base of an effect whose strength is chosen at casting
HIGHEST_BASE = 200
MOST_MAGNITUDES = 20  # for one reason

Base = int | Literal["General"]


@dataclass(frozen=True, slots=True)
class Magnitude:
    steps: int
    reason: str

    def __str__(self) -> str:
        return f"{self.steps:+} {self.reason}".strip()


@dataclass(frozen=True, slots=True)
class Guideline:
    """What a base of so much can do with some Arts."""

    techniques: tuple[str, ...]
    forms: tuple[str, ...]
    base: Base
    text: str  # one line of plain text
    source: str | None = None
    span: Span | None = field(default=None, compare=False, repr=False)

    @property
    def arts(self) -> str:
        return " ".join(self.techniques + self.forms)
