"""Wording made ready to print: amounts and links put in, and dice picked out."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from m6spell.prose import Blocks, Run, Runs, with_runs
from m6spell.prose.fields import read_field
from m6spell.prose.lexicon import UNPRINTABLE, figures_in
from m6spell.prose.read_markdown import read_markdown

# "1,000" in "1,000 feet"
LEADING_NUMBER = re.compile(r"\d+(?:,\d{3})*(?![\w,])")


@dataclass(frozen=True, slots=True)
class Worked(Run):
    """A part of an amount that would be another for other numbers. Its parts share a `source`."""

    source: object = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Filling:
    """What a spell's placeholders print and where its links lead; None where unknown."""

    amount: Callable[[str], str | None] = lambda name: None
    link: Callable[[str], str | None] = lambda name: None
    source: Callable[[str], object] = lambda name: None  # of an amount that may vary

    def filled(self, runs: Runs) -> Runs:
        return tuple(piece for run in runs for piece in self._pieces(self._marked(run)))

    def _marked(self, run: Run) -> Run:
        if run.placeholder and (source := self.source(run.placeholder)):
            return Worked(
                run.text, run.bold, run.italic, run.code, False, None, run.placeholder, source
            )
        return run

    def _pieces(self, run: Run) -> Iterator[Run]:
        phrase = self.amount(run.placeholder) if run.placeholder else None
        text = printable(run.text if phrase is None else phrase)
        if run.link:
            yield replace(run, text=text, link=self.link(run.link))
            return
        run = replace(run, placeholder=None)
        if phrase and (number := LEADING_NUMBER.match(text)):
            yield replace(run, text=number[0], dice=True)
            text = text[number.end() :]
        done = 0
        for start, end in figures_in(text):
            if start > done:
                yield replace(run, text=text[done:start])
            yield replace(run, text=text[start:end], dice=True)
            done = end
        if done < len(text):
            yield replace(run, text=text[done:])


NO_FILLING = Filling()


def printable(text: str) -> str:
    """With a space for each control character."""
    return UNPRINTABLE.sub(" ", text)


def capitalized(text: str) -> str:
    return printable(text[:1].upper() + text[1:])


def runs_of(text: str) -> Runs:
    """Plain text, which holds no Markdown, placeholders or links."""
    return NO_FILLING.filled((Run(text),))


def amount_runs(phrase: str, source: object = None) -> Runs:
    """An amount as its placeholder would print it."""
    filling = Filling(lambda _: phrase, source=lambda _: source)
    return filling.filled((Run("", placeholder="amount"),))


def field_runs(template: str, filling: Filling) -> Runs:
    return filling.filled(read_field(template))


def blocks_of(markdown: str, filling: Filling = NO_FILLING) -> Blocks:
    return with_runs(read_markdown(markdown, filling.filled), filling.filled)
