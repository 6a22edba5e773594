"""The public API. Spells cross it only as text and as spells.json's data, which are both stable."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, get_args

from m6spell.convert.stat_block import Game
from m6spell.language.compile import compile_sources
from m6spell.model.diagnostics import Diagnostic as Diagnostic
from m6spell.model.diagnostics import M6SpellError as M6SpellError
from m6spell.model.diagnostics import Outcome as Outcome
from m6spell.model.limits import HIGHEST_LEVEL
from m6spell.model.settings import Settings
from m6spell.model.source import Source, without_controls
from m6spell.output.database import database
from m6spell.output.database_read import read_database
from m6spell.output.formats import CHOICES, DEFAULT_FORMATS, render_files
from m6spell.output.selection import select
from m6spell.project.illustrating import unread_files
from m6spell.project.loading import Choices, with_choices
from m6spell.rules.odds import Odds as Odds
from m6spell.rules.odds import odds as odds
from m6spell.settings.read import read_settings


def parse_settings(text: str) -> Settings:
    """The text of an m6spell.toml, for the other functions' `settings`. Raises M6SpellError."""
    outcome = read_settings(Source.of("m6spell.toml", text))
    if not outcome.ok:
        raise M6SpellError(*outcome.diagnostics)
    return outcome.value


def compile_spells(
    source: str | Mapping[str, str], *, settings: Settings | None = None
) -> Outcome[dict[str, Any] | None]:
    """Spell source, or several by file name, to the data of spells.json; None after errors."""
    texts = {"spells.spell": source} if isinstance(source, str) else source
    compiled = compile_sources([Source(*each) for each in texts.items()], settings)
    data = database(compiled.value, compiled.value.title) if compiled.ok else None
    return Outcome(data, compiled.diagnostics)


def convert_spells(
    text: str,
    *,
    name: str = "spells",
    game: Game | None = None,
    level: int | None = None,
    source: str | None = None,
    credit: str | None = None,
    keep_dice: bool = False,
    examples: str | Iterable[str] = (),
    labels: str | Iterable[str] = (),
    not_spells: str | Iterable[str] = (),
    settings: Settings | None = None,
) -> Outcome[str]:
    """Another game's stat blocks to spell source, with an error for each one left out."""
    from m6spell.convert.pipeline import convert_sources
    from m6spell.convert.teaching import Teaching

    if game not in (None, *get_args(Game)) or not 0 <= (level or 0) <= HIGHEST_LEVEL:
        raise ValueError(f"game is one of {get_args(Game)}, and level from 0 to {HIGHEST_LEVEL}")
    taught = ((x,) if isinstance(x, str) else tuple(x) for x in (examples, labels, not_spells))
    outcome = convert_sources(
        [Source.of(name, text)],
        settings,
        game=game,
        level=level,
        source=source,
        credit=credit,
        keep_dice=keep_dice,
        teaching=Teaching(*taught),
    )
    return Outcome(without_controls(outcome.value.text), outcome.diagnostics)


def render(
    data: Mapping[str, Any],
    formats: str | Iterable[str] = DEFAULT_FORMATS,
    *,
    settings: Settings | None = None,
) -> Outcome[dict[str, bytes]]:
    """A database's data to files, by name. `settings` gives print options and casters."""
    names = [formats] if isinstance(formats, str) else list(formats)
    if not set(names) <= CHOICES.keys():
        raise ValueError(f"formats are among {', '.join(CHOICES)}")
    try:
        grimoire = read_database(Source("spells.json", json.dumps(dict(data))))
        given = settings or Settings()
        chosen = grimoire.settings.printed_as(given)
        chosen = with_choices(chosen, Choices())
        handout = select(replace(grimoire, settings=chosen))
        rendered = render_files(handout, names)
        return Outcome(rendered.value, (*rendered.diagnostics, *unread_files(handout)))
    except M6SpellError as problem:
        return Outcome({}, problem.diagnostics)
