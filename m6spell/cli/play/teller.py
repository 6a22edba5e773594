"""Telling play at the terminal, with the question that doubles raise."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

import click

from m6spell.cli.terminal import err, plain, print_json, say
from m6spell.output.play.told import Told


@dataclass
class Teller:
    json: bool
    said: int = 0  # lines, which came before a question

    def tell(self, told: Told) -> None:
        if self.json:
            print_json(told.data)
        else:
            say(*told.lines[self.said :])

    def ask(self, lines: Sequence[str], question: str) -> bool:
        for line in lines[self.said :]:
            if self.json:
                err.print(plain(line))
            else:
                say(line)
        self.said = len(lines)
        try:
            return click.confirm(plain(question), default=None, err=True)
        except click.Abort:
            err.print("\nStopped. Nothing was saved: the day is as it was before this command.")
            raise click.exceptions.Exit(1) from None


def has_terminal() -> bool:
    # Both ends: Windows calls an input from NUL a terminal too.
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr))
