"""What every stage says about its input, and where."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher, get_close_matches
from typing import Generic, Literal, TypeVar

T = TypeVar("T", covariant=True)
Face = Literal["terminal", "editor", "app"]


@dataclass(frozen=True, slots=True)
class Span:
    """A place in a file. Lines and columns count from 1; line 0 means the whole file."""

    file: str
    line: int = 0
    column: int = 1
    length: int = 0
    source_line: str = ""
    page: int = 0  # in a PDF, whose lines have no numbers that its reader could find

    def within(self, offset: int, length: int) -> "Span":
        """The part of this span that starts `offset` characters in."""
        return Span(self.file, self.line, self.column + offset, length, self.source_line)

    def __str__(self) -> str:
        if self.page:
            return f"{self.file}, page {self.page}"
        return f"{self.file}:{self.line}:{self.column}" if self.line else self.file


@dataclass(frozen=True, slots=True)
class Mend:
    """An edit that does as a hint says, for an editor to offer as a button."""

    label: str
    text: str
    span: Span  # what the text replaces


@dataclass(frozen=True, slots=True)
class Diagnostic:
    severity: Literal["error", "warning", "notice"]
    code: str
    message: str
    span: Span | None = None
    hint: str | None = None
    also: Span | None = None  # the other place, when two things clash
    # For someone who has the app's controls, and no terminal: "" for no hint, None for the same.
    app_hint: str | None = field(default=None, compare=False, repr=False)
    mend: Mend | None = field(default=None, compare=False, repr=False)

    def hint_for(self, face: Face) -> str:
        """An editor's user has the commands and the files, as a terminal's has."""
        hint = self.app_hint if face == "app" else None
        return (self.hint or "") if hint is None else hint

    def in_the_app(self, hint: str | None) -> "Diagnostic":
        return replace(self, app_hint=hint)

    def mended(self, label: str, text: str, span: Span | None = None) -> "Diagnostic":
        """By default the text replaces what is marked."""
        span = span or self.span
        return replace(self, mend=Mend(label, text, span) if span else None)

    def meaning(self, meant: str | None) -> "Diagnostic":
        """With what the marked words were a slip for, if that is known, in place of its hint."""
        if meant is None:
            return self
        return replace(self, hint=f"did you mean {meant}?", app_hint=None).mended(
            f"Use {meant}", meant
        )


def error(
    code: str,
    message: str,
    span: Span | None = None,
    hint: str | None = None,
    also: Span | None = None,
) -> Diagnostic:
    return Diagnostic("error", code, message, span, hint, also)


def warning(
    code: str, message: str, span: Span | None = None, hint: str | None = None
) -> Diagnostic:
    return Diagnostic("warning", code, message, span, hint)


def notice(
    code: str, message: str, span: Span | None = None, hint: str | None = None
) -> Diagnostic:
    """What the author should know, such as how a file was read. It fails nothing, even --strict."""
    return Diagnostic("notice", code, message, span, hint)


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)


def in_reading_order(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Each once, by file, line and column."""

    def place(diagnostic: Diagnostic) -> tuple[str, int, int]:
        span = diagnostic.span or Span("")
        return span.file, span.line, span.column

    return tuple(sorted(dict.fromkeys(diagnostics), key=place))


@dataclass(frozen=True)
class Outcome(Generic[T]):
    """A stage's result with what it had to say. After errors, the value is what could be saved."""

    value: T
    diagnostics: tuple[Diagnostic, ...] = ()

    @property
    def ok(self) -> bool:
        return not has_errors(self.diagnostics)


class M6SpellError(Exception):
    """Input that stops a whole step. The command line shows it as a message and exits 1."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(
            f"{each.span}: {each.message}" if each.span else each.message
            for each in self.diagnostics
        )


def closest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is most likely a slip for, ignoring case."""
    by_key = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word.casefold()[:100], by_key, n=1, cutoff=cutoff)
    return by_key[matches[0]] if matches else None


def likely_meant(word: str, choices: Iterable[str]) -> str | None:
    """The closest choice, if it is near enough to suggest: cover is no slip for convert."""
    match = closest(word, choices)
    if match is None:
        return None
    typed, meant = word.casefold()[:100], match.casefold()
    edits = SequenceMatcher(None, typed, meant).get_opcodes()
    slips = sum(max(b - a, d - c) for kind, a, b, c, d in edits if kind != "equal")
    is_part = typed in meant or meant in typed
    is_shuffled = sorted(typed) == sorted(meant)
    return match if is_part or is_shuffled or slips <= max(1, len(typed) // 3) else None


def did_you_mean(word: str, choices: Iterable[str]) -> str | None:
    match = likely_meant(word, choices)
    return f"did you mean {match}?" if match else None


def quoted(text: str, most: int = 60) -> str:
    """An author's words for use inside a message."""
    return f'"{text}"' if len(text) <= most else f'"{text[: most - 1]}…"'


def first_few(names: Sequence[str], most: int) -> str:
    """Such as "Moth, Gust and 3 more"."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if names[most:] else "")
