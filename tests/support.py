"""Shortcuts from spell source to what a test wants to look at."""

import shlex
from pathlib import Path
from textwrap import dedent

from click.testing import CliRunner

from m6spell.cli import main
from m6spell.language.compile import compile_sources
from m6spell.model.source import Source
from m6spell.output.selection import select

ROOT = Path(__file__).parent.parent


def compiled(text, settings=None):
    return compile_sources([Source("test.spell", dedent(text))], settings)


def grimoire_of(text, settings=None):
    outcome = compiled(text, settings)
    assert outcome.ok, outcome.diagnostics
    return outcome.value


def handout_of(text, settings=None):
    return select(grimoire_of(text, settings))


def run(*args, **options):
    """The command's click Result. An unexpected exception fails the test."""
    arguments = list(map(str, args))
    return CliRunner().invoke(
        main, arguments, prog_name="m6spell", catch_exceptions=False, **options
    )


def typed(line, **options):
    return run(*shlex.split(line), **options)


def all_files(folder="."):
    """The bytes of every file in and below a folder, hidden ones too."""
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.as_posix(): path.read_bytes() for path in files}
