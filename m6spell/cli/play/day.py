"""m6spell day"""

from typing import Any

import click

from m6spell.cli.options import caster_option
from m6spell.cli.play.request import Request, json_option, project_option


@click.command(
    epilog="""\b
Examples:
  m6spell day
  m6spell day --caster mira
"""
)
@click.argument("name", nargs=-1, metavar="[NAME]")
@caster_option("Only this caster, from m6spell.toml.")
@project_option
@json_option
def day(name: tuple[str, ...], caster: str | None, **flags: Any) -> None:
    """Show what each caster has cast and spent today."""
    from m6spell import project
    from m6spell.cli.play.caster import loaded_settings, named_caster
    from m6spell.cli.play.teller import Teller

    request = Request(caster=" ".join(filter(None, (caster, *name))), **flags)
    if request.caster:
        told = project.caster_day(request.project, named_caster(request)[0])
    else:
        told = project.party_day(request.project, loaded_settings(request))
    Teller(request.json).tell(told)
