"""m6spell balance"""

from pathlib import Path
from typing import Any

import click

from m6spell.cli.options import (
    caster_option,
    choices,
    paths_argument,
    selection_options,
    system_option,
)


@click.command(
    epilog="""\b
Examples:
  m6spell balance
  m6spell balance --spell "Cinder Lance"
  m6spell balance --level 1-3 --against "My Old Book"
"""
)
@paths_argument
@click.option("--against", metavar="SOURCE", help="Compare with this book of the project.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@system_option
@selection_options
@caster_option("Only this caster's spells.")
def balance(
    paths: tuple[Path, ...], against: str | None, as_json: bool, system: str | None, **flags: Any
) -> None:
    """Weigh damage and healing against published spells.

    Nothing else that a spell does is weighed. The published spells are those of the 5e SRD.
    """
    from m6spell import project
    from m6spell.cli.play.odds_tables import show_standings
    from m6spell.cli.terminal import counted, err, plain, print_json, show_diagnostics, stop_for
    from m6spell.output.balance import standing_data
    from m6spell.rules.balance import ONLY_DAMAGE, peers_in, standings

    loaded = project.load(paths, choices(system, flags), pictures=False)
    stop_for(loaded.errors)
    selected = loaded.handout()
    show_diagnostics(selected.diagnostics)
    handout = selected.value
    peers = None if against is None else peers_in(handout.grimoire, against)
    by_spell = [standings(spell, handout.settings, peers) for spell in handout.spells]
    found = [each for of_spell in by_spell for each in of_spell]
    if as_json:
        print_json([standing_data(each) for each in found])
        return
    show_standings(found)
    if found:
        err.print("\nPeers is the range of the middle half of the spells at that level.")
    weighed = f"Weighed {sum(map(bool, by_spell)):,} of {counted(len(by_spell), 'spell')}."
    err.print(plain(f"{weighed} {ONLY_DAMAGE}"))
