"""m6spell cast"""

from typing import Any

import click

from m6spell.cli.options import caster_option
from m6spell.cli.play.request import (
    Request,
    json_option,
    project_option,
    read_faces,
    spell_options,
)


@click.command(
    epilog="""\b
Examples:
  m6spell cast "Cinder Lance" --caster mira
  m6spell cast "Cinder Lance" --caster mira --level 4 --roll 3,3 --pay
  m6spell cast --caster mira --no-pay         settle doubles that were left open
  m6spell cast "Still the Wind" --caster oswin --roll 7,4 --drain-roll 2,5
  m6spell cast --wild --arts "Rego Auram" --difficulty 7 --caster oswin
"""
)
@caster_option("Who casts, from m6spell.toml.", required=True)
@spell_options
@click.option("--roll", callback=read_faces, metavar="N,N", help="Dice rolled at the table.")
@click.option("--drain-roll", callback=read_faces, metavar="N,N", help="Ars: the same for drain.")
@click.option("--seed", type=int, metavar="N", help="Roll the same dice every time.")
@click.option(
    "--pay/--no-pay",
    default=None,
    help="Monstrous6: on doubles, pay a point of the attribute, or be locked out.",
)
@project_option
@json_option
def cast(**flags: Any) -> None:
    """Cast a spell, and keep track of the caster's day."""
    from m6spell.cli.play.cast_ars import cast_ars
    from m6spell.cli.play.cast_monstrous6 import cast_monstrous6
    from m6spell.cli.play.caster import named_caster, named_spell
    from m6spell.cli.play.rolls import check_faces
    from m6spell.model.caster import ArsCaster
    from m6spell.project import locked_day
    from m6spell.rules.casting import require_known
    from m6spell.rules.monstrous6 import CASTING_DICE

    request = Request(**flags)
    request.check()
    if request.roll:
        request.refuse(["seed"], "and --roll do not go together")
    if request.spell is None and not request.wild:
        if request.pay is None:
            raise click.UsageError('Name a spell, as in: m6spell cast "Cinder Lance" --caster mira')
        request.refuse(("level", "roll", "seed"), "needs a spell")
    caster, settings = named_caster(request)
    if request.roll and not isinstance(caster, ArsCaster):  # or "--roll 4 5" would spoil the name
        check_faces(CASTING_DICE, request.roll, "--roll")
    form = None
    if request.spell is not None:
        chosen, grimoire = named_spell(request, caster)
        require_known(grimoire, caster, chosen.spell)
        form = chosen.form
    with locked_day(request.project, caster) as saved:
        if isinstance(caster, ArsCaster):
            cast_ars(request, settings, caster, form, saved)
        else:
            cast_monstrous6(request, settings, caster, form, saved)
