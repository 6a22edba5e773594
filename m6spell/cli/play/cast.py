"""m6spell cast"""

from dataclasses import fields
from typing import TYPE_CHECKING, Any

import click

from m6spell.cli.options import caster_option
from m6spell.cli.play.request import Request, json_option, project_option, read_faces, spell_options
from m6spell.model.diagnostics import M6SpellError

if TYPE_CHECKING:
    from collections.abc import Callable

    from m6spell.cli.play.teller import Teller
    from m6spell.output.play.told import Told


@click.command(
    epilog="""\b
Examples:
  m6spell cast "Cinder Lance" --caster mira
  m6spell cast "Cinder Lance" --caster mira --level 4 --roll 3,3 --pay
  m6spell cast --caster mira --no-pay         settle doubles that were left open
  m6spell cast --caster mira --undo           take back the last cast or rest
  m6spell cast "Still the Wind" --caster oswin --roll 7,4 --drain-roll 2,5
  m6spell cast Kindle --caster oswin --range Sight --target Group
  m6spell cast --arts "Creo Ignem" --base 10 --range Voice --caster oswin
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
@click.option("--undo", is_flag=True, help="Take back the caster's last cast or rest.")
@project_option
@json_option
def cast(**flags: Any) -> None:
    """Cast a spell, and keep track of the caster's day."""
    from m6spell.cli.play.teller import Teller

    request = Request(**flags)
    if request.undo:
        if request.spell is not None:
            raise click.UsageError("--undo takes back the last cast or rest, so name no spell.")
        always = ("project", "caster", "json", "undo")
        others = (each.name for each in fields(request) if each.name not in always)
        request.refuse(others, "and --undo do not go together")
    request.check()
    if request.roll:
        request.refuse(["seed"], "and --roll do not go together")
    if request.spell is None and not (request.is_wild or request.undo):
        if request.pay is None:
            raise click.UsageError('Name a spell, as in: m6spell cast "Cinder Lance" --caster mira')
        request.refuse(("level", "roll", "seed", "bonus"), "needs a spell")
    teller = Teller(request.json)
    try:
        teller.tell(_played(request, teller))
    except M6SpellError as problem:
        if (first := problem.diagnostics[0]).code != "wrong-dice":
            raise
        flag = "--drain-roll" if "drain roll" in first.message else "--roll"
        message = f"{first.message}, with commas between and no spaces."
        raise click.BadParameter(message, param_hint=flag) from None


def _played(request: Request, teller: "Teller") -> "Told":
    from m6spell import project
    from m6spell.cli.play.caster import named_caster, named_casting, named_spell, wild_casting
    from m6spell.cli.play.teller import has_terminal
    from m6spell.model.caster import ArsCaster
    from m6spell.rules.casting import Casting, require_known
    from m6spell.rules.monstrous6 import CASTING_DICE
    from m6spell.rules.rolling import check_faces

    def played(operation: "Callable[..., project.Change[Told]]", *arguments: Any) -> "Told":
        return project.play(request.project, lambda: operation(request.project, *arguments))

    caster, settings = named_caster(request)
    if request.undo:
        return played(project.take_back, caster)
    if request.roll and not isinstance(caster, ArsCaster):  # or "--roll 4 5" would spoil the name
        check_faces(CASTING_DICE, request.roll, "casting")
    if request.spell is not None:
        chosen, grimoire = named_spell(request, caster)
        require_known(grimoire, caster, chosen.spell)
        casting = named_casting(request, chosen, caster, settings)
    elif isinstance(caster, ArsCaster):
        casting = Casting(wild_casting(request, caster, settings.ars))
    else:
        return played(project.pay_for_doubles, caster, bool(request.pay))
    order = project.Order(
        level=casting.level,
        bonus=request.bonus or 0,
        roll=request.roll,
        seed=request.seed,
        magic=request.magic,
        pay=request.pay,
        ask=teller.ask if has_terminal() else None,
        ley=request.ley or 0,
        drain_roll=request.drain_roll,
        wild=request.is_wild,
    )
    return played(project.cast, settings, caster, casting.form, order)
