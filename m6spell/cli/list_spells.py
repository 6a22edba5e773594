"""m6spell list"""

from pathlib import Path
from typing import Any

import click

from m6spell.cli.options import (
    CASTERS_SPELLS,
    caster_option,
    choices,
    paths_argument,
    selection_options,
    system_option,
)


@click.command(
    "list",
    epilog="""\b
Examples:
  m6spell list
  m6spell list --class wizard --level 0-3
  m6spell list --search "fire wall"
""",
)
@paths_argument
@click.option("--search", "query", metavar="WORDS", help="Only spells with all of these words.")
@system_option
@selection_options
@caster_option(CASTERS_SPELLS)
def list_spells(
    paths: tuple[Path, ...], query: str | None, system: str | None, **flags: Any
) -> None:
    """List spells, by level and name."""
    from rich import box
    from rich.table import Column, Table

    from m6spell import project
    from m6spell.cli.terminal import counted, err, out, plain, show_diagnostics, stop_for
    from m6spell.output.search import search
    from m6spell.output.view.build import spell_view

    loaded = project.load(paths, choices(system, flags), pictures=False)
    stop_for(loaded.errors)
    selected = loaded.handout()
    show_diagnostics(selected.diagnostics)
    handout = selected.value
    grimoire = handout.grimoire
    is_ars = handout.settings.system == "ars"
    table = Table(
        Column("Spell", style="bold", overflow="fold"),
        Column("Level", justify="right"),
        Column("Difficulty", justify="right"),
        Column("Arts" if is_ars else "School", overflow="fold"),
        Column("Magic", overflow="fold"),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
    )
    spells = {spell.id: spell for spell in handout.spells}
    views = [spell_view(spell, grimoire, handout.caster) for spell in handout.spells]
    views = search(views, query) if query else views
    for view in views:
        spell = spells[view.id]
        name = view.name if len(grimoire.matching(spell.name)) < 2 else f"{view.name} ({view.id})"
        # A card falls back on the other system's word, which would be wrong under this heading.
        category = view.category if (spell.forms if is_ars else spell.school) else ""
        cells = (name, view.level, view.difficulty, category, ", ".join(view.magic))
        table.add_row(*(plain(str(cell)) for cell in cells))
    # Piped output is not wrapped, so that each spell stays on one line.
    if views:
        out.print(table, width=None if out.is_terminal else 10_000, crop=False)
    err.print(counted(len(views), "spell"))
