"""m6spell odds"""

from typing import Any

import click

from m6spell.cli.options import caster_option, system_option
from m6spell.cli.play.request import Request, json_option, project_option, spell_options
from m6spell.cli.value_types import Between

MOST_TRIES = 20


@click.command(
    epilog="""\b
Examples:
  m6spell odds --attribute 3 --skill 2 --level 1
  m6spell odds --system ars --technique d10 --form d8 --form d6 --attribute d8 --difficulty 7
  m6spell odds "Cinder Lance" --caster mira
  m6spell odds "Cinder Lance" --attribute 4 --skill 3
  m6spell odds Kindle --caster oswin --range Sight --target Group
  m6spell odds --arts "Creo Ignem" --base 10 --range Voice --caster oswin
  m6spell odds --caster oswin                 every spell the caster knows
"""
)
@caster_option("Use this caster's numbers and saved day.")
@click.option("--attribute", metavar="N|DIE", help="With no caster: such as 3, or d8 for Ars.")
@click.option("--skill", type=Between(0, 100), metavar="N", help="Monstrous6: the skill.")
@click.option(
    "--attempt",
    type=Between(1, 100),
    metavar="N",
    help="Monstrous6: which of the day's attempts to start from.",
)
@click.option(
    "--tries",
    type=Between(1, MOST_TRIES),
    metavar="N",
    help="Monstrous6: how many attempts to show, if not 6.",
)
@click.option("--technique", multiple=True, metavar="DIE", help="Ars: one for each Technique.")
@click.option("--form", multiple=True, metavar="DIE", help="Ars: one for each Form.")
@spell_options
@system_option
@project_option
@json_option
def odds(**flags: Any) -> None:
    """Show exact odds, from numbers or for a spell and a caster."""
    from m6spell.cli.play.odds_ars import ars_odds
    from m6spell.cli.play.odds_monstrous6 import monstrous6_odds
    from m6spell.cli.play.odds_question import ask
    from m6spell.model.caster import ArsCaster

    request = Request(**flags)
    request.check()
    question = ask(request)
    if isinstance(question.caster, ArsCaster):
        ars_odds(question, question.caster)
    else:
        monstrous6_odds(question, question.caster)
