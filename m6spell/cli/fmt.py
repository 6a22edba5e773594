"""m6spell fmt"""

from functools import partial
from pathlib import Path

import click

from m6spell.cli.options import paths_argument
from m6spell.model.diagnostics import M6SpellError


@click.command(
    epilog="""\b
Examples:
  m6spell fmt
  m6spell fmt --check fire.spell
"""
)
@paths_argument
@click.option("--check", is_flag=True, help="Change nothing; list the files that would change.")
def fmt(paths: tuple[Path, ...], check: bool) -> None:
    """Tidy spell files into the standard layout.

    Comments and meaning are kept. A file that is read-only or has errors is left as it is.
    """
    from m6spell import project
    from m6spell.cli.terminal import counted, err, plain, show_diagnostics

    found = project.spell_files(paths)
    show_diagnostics(found.diagnostics)
    files = found.value
    changed = refused = 0
    for file in files:
        try:
            formatting = partial(project.format_file, file)
            change = formatting()
            if change.edits and not check:
                change = project.perform([file], formatting)
        except M6SpellError as problem:
            show_diagnostics(problem.diagnostics)
            refused += 1
            continue
        show_diagnostics(change.notices)
        if change.edits:
            click.echo(plain(str(file)))
            changed += 1
    summary = (
        f"{'Would format' if check else 'Formatted'} {changed} of {counted(len(files), 'file')}"
    )
    err.print(f"{summary}; {refused} with errors left untouched." if refused else f"{summary}.")
    if refused or (check and changed):
        raise click.exceptions.Exit(1)
