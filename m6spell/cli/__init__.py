"""The m6spell command. Commands import the pipeline only when they run, to start quickly."""

import atexit
import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from m6spell.model.diagnostics import M6SpellError, Span, error, likely_meant
from m6spell.model.source import CONTROLS, without_controls

# In the order an author meets them. Each is a module, with a function of the same name.
COMMANDS = {
    "init": "init",
    "app": "app",
    "convert": "convert",
    "check": "check",
    "fmt": "fmt",
    "rename": "rename",
    "arts": "arts",
    "guidelines": "guidelines",
    "balance": "balance",
    "serve": "serve",
    "build": "build",
    "list": "list_spells",
    "show": "show",
    "odds": "play.odds",
    "cast": "play.cast",
    "day": "play.day",
    "rest": "play.rest",
    "schema": "schema",
    "lsp": "lsp",
}
# What people try, and what it is called here. Spelling alone would suggest something else.
OTHER_WORDS = {
    "help": "--help",
    "new": "init",
    "import": "convert",
    "format": "fmt",
    "preview": "serve",
    "print": "build",
    "export": "build",
    "roll": "cast",
    "undo": "cast --undo",
    "search": "list --search",
    "--double-sided": "--backs",
    "--duplex": "--backs",
    "--player": "--caster",
    "--character": "--caster",
}


class Commands(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        gc.set_threshold(100_000)  # spells hold no cycles, so searching them for some is wasted
        atexit.register(gc.freeze)  # and so is Python's last search, as it exits
        try:
            return super().main(*args, **options)
        except OSError as problem:
            _stop_for(problem)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _plain_usage_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _plain_usage_errors():
                return super().invoke(ctx)
        except M6SpellError as problem:
            from m6spell.cli.terminal import show_diagnostics

            show_diagnostics(problem.diagnostics)
            ctx.exit(1)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"{__name__}.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, COMMANDS[cmd_name].rpartition(".")[2])
        return command


@contextmanager
def _plain_usage_errors() -> Iterator[None]:
    """With our own suggestions: click's go by spelling alone, and need little likeness."""
    try:
        yield
    except click.NoSuchCommand as problem:
        word = problem.command_name
        meant = OTHER_WORDS.get(word) or likely_meant(word, COMMANDS)
        raise _suggesting(problem, meant) from None
    except click.NoSuchOption as problem:
        params = problem.ctx.command.get_params(problem.ctx) if problem.ctx else []
        flags = [flag for each in params for flag in (*each.opts, *each.secondary_opts)]
        word = problem.option_name
        by_name = {flag[2:]: flag for flag in flags if flag.startswith("--")}
        meant = by_name.get(likely_meant(word.lstrip("-"), by_name) or "")
        meant = OTHER_WORDS[word] if OTHER_WORDS.get(word) in flags else meant
        raise _suggesting(problem, meant) from None
    except click.UsageError as problem:
        if not CONTROLS.search(message := problem.format_message()):
            raise
        raise click.UsageError(without_controls(message), problem.ctx) from None


def _suggesting(problem: click.UsageError, meant: str | None) -> click.UsageError:
    suggestion = f" Did you mean {meant!r}?" if meant else ""
    return click.UsageError(problem.message + suggestion, problem.ctx)


def _stop_for(problem: OSError) -> NoReturn:
    """What the system refuses outside any one file: a full disk, or a folder that has gone."""
    from m6spell.cli.terminal import show_diagnostics

    place = Span(str(problem.filename)) if problem.filename else None
    message = f"the system stopped this command: {problem.strerror or problem}"
    hint = "check that this folder still exists, and that there is room where the output goes"
    with suppress(OSError):
        show_diagnostics([error("system", message, place, hint)])
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # closed now, or Python would try again as it exits
            with suppress(OSError):
                stream.close()
    sys.exit(1)


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""\b
Examples:
  m6spell init my-spells                    start a project
  m6spell convert book.md -o book.spell     bring in spells you own
  m6spell build --paper a4                  make cards and handouts in build/
  m6spell build --help                      more on one command
""",
)
@click.version_option(package_name="m6spell", prog_name="m6spell")
def main() -> None:
    """Check spells, and turn them into cards, handouts and a database."""
    # Redirected output on Windows would otherwise be in a code page that lacks most letters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
