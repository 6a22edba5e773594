"""m6spell init"""

from pathlib import Path

import click


@click.command(
    epilog="""\b
Example:
  m6spell init my-spells
"""
)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default=Path())
def init(folder: Path) -> None:
    """Start a project, with settings, a sample spell and a launcher.

    FOLDER is made if need be; without it, this folder is used. No file is overwritten.
    """
    from m6spell import project
    from m6spell.cli.terminal import err, plain

    project.apply(change := project.create(folder))
    settings, sample, launcher = change.value
    err.print(plain(f"Made {settings} and {sample}."))
    err.print(plain(f'Double-click "{launcher.name}" there to open the app. Or, in a terminal:\n'))
    if folder.parts:
        err.print(plain(f'  cd "{folder}"' if " " in str(folder) else f"  cd {folder}"))
    err.print("  m6spell app       import, write, print and cast in your browser")
    err.print("  m6spell serve     see your cards as you write")
    err.print("  m6spell build     make cards and handouts in build/")
