"""m6spell show"""

from pathlib import Path
from typing import Any

import click

from m6spell.cli.options import (
    CASTERS_SPELLS,
    caster_option,
    choices,
    selection_options,
    system_option,
)
from m6spell.cli.value_types import is_path


@click.command(
    epilog="""\b
Examples:
  m6spell show "Cinder Lance"
  m6spell show "Cinder Lance" --caster mira
  m6spell show Light srd.spell
  m6spell show --school illusion
"""
)
@click.argument("words", nargs=-1, type=click.Path(), metavar="[SPELL]... [PATH]...")
@system_option
@selection_options
@caster_option(CASTERS_SPELLS)
def show(words: tuple[str, ...], system: str | None, **flags: Any) -> None:
    """Show spells in full, as their cards would.

    SPELL is a name or an id. With none, every selected spell is shown.
    """
    from m6spell import project
    from m6spell.cli.spell_panel import spell_panel
    from m6spell.cli.terminal import out, show_diagnostics, stop_for
    from m6spell.output.view.build import spell_view

    paths = [word for word in words if is_path(word)]
    names = [word for word in words if word not in paths]
    loaded = project.load(list(map(Path, paths)), choices(system, flags), pictures=False)
    stop_for(loaded.errors)
    if loaded.grimoire.linked(" ".join(names), None):  # one name, typed without quotes
        names = [" ".join(names)]
    selected = loaded.handout(names)
    show_diagnostics(selected.diagnostics)
    handout = selected.value
    for spell in handout.spells:
        out.print(spell_panel(spell_view(spell, handout.grimoire, handout.caster)))
