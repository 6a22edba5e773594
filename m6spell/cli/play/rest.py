"""m6spell rest"""

from functools import partial
from typing import Any

import click

from m6spell.cli.options import caster_option
from m6spell.cli.play.request import Request, json_option, project_option


@click.command(
    epilog="""\b
Examples:
  m6spell rest --caster mira
  m6spell rest --all
"""
)
@click.argument("name", nargs=-1, metavar="[NAME]")
@caster_option("Who rests, from m6spell.toml.")
@click.option("--all", "everyone", is_flag=True, help="Every caster rests.")
@project_option
@json_option
def rest(name: tuple[str, ...], caster: str | None, everyone: bool, **flags: Any) -> None:
    """Take a long rest, which restores a caster's day."""
    from m6spell import project
    from m6spell.cli.play.caster import loaded_settings, named_caster
    from m6spell.cli.play.teller import Teller

    who = " ".join(filter(None, (caster, *name)))
    if bool(who) == everyone:
        raise click.UsageError("Say who rests, as in: m6spell rest --caster mira, or else --all")
    request = Request(caster=who, **flags)
    if everyone:
        resting = partial(project.rest_party, request.project, loaded_settings(request))
    else:
        resting = partial(project.take_rest, request.project, named_caster(request)[0])
    Teller(request.json).tell(project.play(request.project, resting))
