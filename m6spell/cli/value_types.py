"""Kinds of value on the command line, which refuse in plain words."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click


class Between(click.ParamType[int]):
    """click's IntRange speaks of "0<=x<=12"."""

    name = "n"

    def __init__(self, least: int, most: int) -> None:
        self.least, self.most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        text = str(value).strip()
        if not (re.fullmatch(r"[-+]?\d{1,9}", text) and self.least <= int(text) <= self.most):
            self.fail(f"give a whole number from {self.least} to {self.most}.", param, ctx)
        return int(text)


class Pages(click.ParamType[tuple[range, ...]]):
    """Such as "12-30, 45, 100-"."""

    name = "pages"
    PART = re.compile(r"(\d{1,6})(?:([-–])(\d{0,6}))?")
    END = 1_000_000

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[range, ...]:
        if isinstance(value, tuple):
            return value
        ranges = []
        for text in re.sub(r"\s*([-–])\s*", r"\1", value).replace(",", " ").split() or [""]:
            part = self.PART.fullmatch(text)
            first = int(part[1]) if part else 0
            last = int(part[3] or self.END) if part and part[2] else first
            if not 0 < first <= last:
                self.fail("give pages from 1, such as 12 or 12-30,45 or 100-.", param, ctx)
            ranges.append(range(first, last + 1))
        return tuple(ranges)


class ExistingPath(click.Path):
    def __init__(self, *, allow_dash: bool = False) -> None:
        super().__init__(exists=True, allow_dash=allow_dash, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return super().convert(value, param, ctx)
        except click.BadParameter as problem:
            if reason := _unusable(Path(value)):
                raise click.UsageError(f"{str(value)!r} cannot be opened: {reason}.", ctx) from None
            advice = "Check the spelling, and put quotes around a name that has spaces."
            raise click.UsageError(f"{problem.message} {advice}", ctx) from None


def _unusable(path: Path) -> str | None:
    """click says "does not exist" of a link that loops, or a file in a folder that is shut."""
    try:
        path.stat()
    except FileNotFoundError:
        return None
    except OSError as problem:
        return problem.strerror
    return "Permission denied"


def is_path(word: str | Path, kind: Callable[[Path], bool] = Path.exists) -> bool:
    """Whether a word names a file or a folder, as `kind` says. Any text may be asked about."""
    try:
        return bool(word) and kind(Path(word))
    except OSError:
        return False
