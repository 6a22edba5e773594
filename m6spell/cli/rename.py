"""m6spell rename"""

from pathlib import Path

import click

from m6spell.cli.options import paths_argument


@click.command(
    epilog="""\b
Examples:
  m6spell rename "Bog Step" "Mud Walk"
  m6spell rename --caster mira "Mira Reed"
"""
)
@click.argument("old")
@click.argument("new")
@paths_argument
@click.option("--caster", "is_caster", is_flag=True, help="Rename a caster, and not a spell.")
def rename(old: str, new: str, paths: tuple[Path, ...], is_caster: bool) -> None:
    """Rename a spell or a caster, and all that refers to it.

    A spell's links and the casters' lists follow it, and convert --update still finds it. A caster
    keeps their day. Where two spells share a name, give the id, or the PATH of the one file.
    """
    from m6spell import project
    from m6spell.cli.terminal import err, plain, show_diagnostics

    def renaming() -> "project.Change[str]":
        loaded = project.load_for_change(paths)
        if is_caster:
            return project.rename_caster(loaded, old, new)
        return project.rename_spell(loaded, project.spell_named(loaded, old, paths), new)

    change = project.perform(paths, renaming)
    show_diagnostics(change.notices)
    done = change.words.replace("renaming", "Renamed", 1)
    err.print(plain(f"{done}." if change.edits else f"That is its name already: {change.value}."))
