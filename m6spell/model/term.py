"""A term: rules text that spells share."""

from dataclasses import dataclass, field

from m6spell.model.diagnostics import Span


@dataclass(frozen=True, slots=True)
class Term:
    name: str
    also: tuple[str, ...] = ()  # other spellings
    text: str = ""  # Markdown, which may hold links
    span: Span | None = field(default=None, compare=False, repr=False)

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name, *self.also)
