"""m6spell build"""

from pathlib import Path
from typing import Any

import click

from m6spell.cli.options import (
    CASTERS_SPELLS,
    choices,
    paths_argument,
    print_options,
    selection_options,
    system_option,
)
from m6spell.cli.value_types import is_path
from m6spell.model.diagnostics import did_you_mean, quoted
from m6spell.output.formats import CHOICES

MOST_WARNINGS = 10
FILE_ENDINGS = (".json", ".html", ".pdf", ".png", ".md", ".csv")


def _formats(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> list[str]:
    names = [name for value in values for name in value.lower().replace(",", " ").split()]
    for name in names:
        if name not in CHOICES:
            hint = did_you_mean(name, CHOICES) or f"choose from {', '.join(CHOICES)}"
            raise click.BadParameter(f"{quoted(name)} is not a format; {hint}")
    return names


def _folder(ctx: click.Context, param: click.Parameter, path: Path) -> Path:
    if path.suffix.lower() in FILE_ENDINGS and not is_path(path, Path.is_dir):
        raise click.BadParameter(f"name a folder, such as {path.stem}, and not a file.")
    return path


@click.command(
    epilog="""\b
Examples:
  m6spell build
  m6spell build --caster mira -o mira --paper a4 --backs long-edge
  m6spell build --caster mira --caster oswin
  m6spell build srd.spell --class wizard --level 0-3 --format cards.pdf
"""
)
@paths_argument
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default=Path("build"),
    callback=_folder,
    show_default=True,
    help="The folder to write to.",
)
@click.option(
    "--format",
    "formats",
    multiple=True,
    callback=_formats,
    metavar="LIST",
    help="Any of json, html, pdf, png, sheets, markdown, notes and csv, or a single file such as"
    " cards.pdf.  [default: json,html,pdf, or what a preset needs]",
)
@click.option("--strict", is_flag=True, help="Write nothing if there are warnings.")
@click.option("--force", is_flag=True, help="Replace files that m6spell did not make.")
@system_option
@print_options
@selection_options
@click.option(
    "--caster",
    multiple=True,
    metavar="NAME",
    help=f"{CASTERS_SPELLS} Repeat it for a folder each.",
)
def build(
    paths: tuple[Path, ...],
    output: Path,
    formats: list[str],
    strict: bool,
    force: bool,
    system: str | None,
    caster: tuple[str, ...],
    **flags: Any,
) -> None:
    """Make cards, spellbooks and spells.json.

    Reads .spell files, or a spells.json. With no PATH, reads content/, or else this folder.
    """
    from m6spell import project
    from m6spell.cli.terminal import counted, err, plain, progress, show_diagnostics, stop_for

    def sound(name: str | None) -> project.Project:
        found = project.load(paths, choices(system, flags | {"caster": name}))
        stop_for(found.errors)
        return found

    loaded = map(sound, caster or [None])
    with progress("Building") as advance:
        built = project.build(loaded, output, formats, force=force, strict=strict, progress=advance)
    show_diagnostics(built.diagnostics)
    doubts = built.value.doubts if built.ok else ()
    show_diagnostics(doubts[:MOST_WARNINGS])
    if unshown := doubts[MOST_WARNINGS:]:
        err.print(f"… and {counted(len(unshown), 'more warning')}, which m6spell check shows.")
    if not built.value.decks:
        err.print("Nothing was written.")
        raise click.exceptions.Exit(1)
    for deck in built.value.decks:
        spells = counted(len(deck.handout.spells), "spell")
        err.print(plain(f"Built {spells} in {deck.folder}: {', '.join(deck.names)}"))
