"""m6spell rest"""

from typing import Any

import click

from m6spell.cli.options import caster_option
from m6spell.cli.play.request import Request, json_option, project_option


@click.command(
    epilog="""\b
Examples:
  m6spell rest --caster mira
"""
)
@click.argument("name", nargs=-1, metavar="[NAME]")
@caster_option("Who rests, from m6spell.toml.")
@project_option
@json_option
def rest(name: tuple[str, ...], caster: str | None, **flags: Any) -> None:
    """Take a long rest, which restores a caster's day."""
    from m6spell.cli.play.caster import day_summary, named_caster
    from m6spell.cli.terminal import print_json, say
    from m6spell.project import locked_day
    from m6spell.rules.day import Day
    from m6spell.rules.day_file import day_to_data

    if not (who := " ".join(filter(None, (caster, *name)))):
        raise click.UsageError("Say who rests, as in: m6spell rest --caster mira")
    request = Request(caster=who, **flags)
    with locked_day(request.project, named_caster(request)[0]) as saved:
        saved.save(Day())
    if request.json:
        print_json({"caster": saved.caster.name, "day": day_to_data(Day())})
    elif saved.day == Day():
        say(f"{saved.caster.name} is already rested.")
    else:
        say(f"{saved.caster.name} rests. Cleared: {day_summary(saved.caster, saved.day)}.")
