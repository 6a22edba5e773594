"""m6spell guidelines"""

import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import click

from m6spell.model.arts import FORMS, TECHNIQUES, art_named
from m6spell.model.design import GENERAL, Guideline
from m6spell.model.diagnostics import M6SpellError, likely_meant, quoted


@click.command(
    epilog="""\b
Examples:
  m6spell guidelines Creo Ignem
  m6spell guidelines Corpus --search heal
  m6spell guidelines CrIg book.spell --json
"""
)
@click.argument("words", nargs=-1, metavar="[ARTS] [PATH]...")
@click.option("--search", "query", metavar="WORDS", help="Only those with all of these words.")
@click.option("--json", "as_json", is_flag=True, help="Print them as JSON.")
def guidelines(words: tuple[str, ...], query: str | None, as_json: bool) -> None:
    """List what each base can do with some Arts, to design an Ars spell by."""
    from m6spell.cli.terminal import counted, err, print_json, say
    from m6spell.language.guidelines import guidelines_for
    from m6spell.output.database import guideline_data
    from m6spell.rules.design import difficulty_of

    arts, paths = _arts_and_paths(words)
    found = [
        (each, None if each.base == GENERAL else difficulty_of(each.base))
        for each in guidelines_for(own_guidelines(paths), arts, query or "")
    ]
    if as_json:
        print_json([guideline_data(each) | {"difficulty": against} for each, against in found])
        return
    for heading, group in groupby(found, lambda pair: pair[0].arts):
        say(heading, style="bold")
        say("     Base  Difficulty", style="dim")
        for each, against in group:
            source = f" ({each.source})" if each.source else ""
            say(f"  {each.base:>7}  {against or '':>10}  {each.text}{source}")
    more = " Each difficulty is for Personal, Momentary and Individual." if found else ""
    err.print(f"{counted(len(found), 'guideline')}.{more}")


def own_guidelines(paths: Sequence[Path]) -> tuple[Guideline, ...]:
    from m6spell import project
    from m6spell.cli.terminal import stop_for

    try:
        loaded = project.load(paths, pictures=False)
    except M6SpellError as problem:
        if problem.diagnostics[-1].code != "no-spells":
            raise
        return ()  # ours need no project
    stop_for([each for each in loaded.errors if each.code != "no-spells"])
    return loaded.grimoire.guidelines


def _arts_and_paths(words: tuple[str, ...]) -> tuple[list[str], list[Path]]:
    """Arts need no quotes, and may be a Technique or a Form alone."""
    arts: list[str] = []
    paths: list[Path] = []
    for word in words:
        names = re.findall(r"[^\s(),+]+", word)
        spelt = (each for x in names for each in ([x] if art_named(x) else re.findall("..?", x)))
        named = list(map(art_named, spelt))
        if named and all(named) and not paths:
            arts += filter(None, named)
        elif Path(word).exists():
            paths.append(Path(word))
        else:
            wrong = next((name for name in names if not art_named(name)), word)
            meant = likely_meant(wrong, TECHNIQUES + FORMS)
            hint = f" Did you mean {meant}?" if meant else ""
            raise click.UsageError(f"{quoted(word)} names no Arts, file or folder.{hint}")
    return arts, paths
