"""Writing to the terminal: data on standard output, messages on standard error."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import click
from rich.console import Console

from m6spell.model.diagnostics import Diagnostic
from m6spell.output.messages import counted as counted
from m6spell.output.messages import described
from m6spell.output.messages import plain as plain

out = Console(markup=False, emoji=False, highlight=False)
err = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)

MOST_SHOWN = 1000


def say(*lines: str, style: str | None = None) -> None:
    for line in lines:
        out.print(plain(line), style=style, soft_wrap=True)


def print_json(data: Mapping[str, Any] | Sequence[Any]) -> None:
    """Fractions become text such as "7/12", to stay exact."""
    click.echo(json.dumps(data, indent=2, default=str))


def stop_for(errors: Sequence[Diagnostic]) -> None:
    """Show them and exit 1, if there are any."""
    if errors:
        show_diagnostics(errors)
        err.print(f"Stopped by {counted(len(errors), 'error')}.")
        raise click.exceptions.Exit(1)


def show_diagnostics(diagnostics: Sequence[Diagnostic], most: int = MOST_SHOWN) -> None:
    for diagnostic in diagnostics[:most]:
        err.print(described(diagnostic))
    if len(diagnostics) > most:
        err.print(f"… and {len(diagnostics) - most:,} more.")


@contextmanager
def progress(description: str, *, is_shown: bool = True) -> Iterator[Callable[[int, int], None]]:
    """A bar that goes away when done, moved by the (done, total) callback. Only on a terminal."""
    if not (is_shown and err.is_terminal):
        yield lambda done, total: None
        return
    from rich.progress import BarColumn, Progress, SpinnerColumn, TimeElapsedColumn

    columns = (SpinnerColumn(), "{task.description}", BarColumn(), TimeElapsedColumn())
    with Progress(*columns, console=err, transient=True) as bar:
        task = bar.add_task(description, total=None)
        # One step is kept back for the work that follows the counted part.
        yield lambda done, total: bar.update(task, completed=done, total=total + 1)
