"""Arguments and flags that several commands share."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import click

from m6spell.cli.value_types import ExistingPath

if TYPE_CHECKING:
    from m6spell.project import Choices

Command = TypeVar("Command", bound=Callable[..., Any])

SET_BY_PRESETS = ("paper", "backs", "back_offset", "bleed")


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


paths_argument = click.argument("paths", nargs=-1, type=ExistingPath(), metavar="[PATH]...")
system_option = click.option(
    "--system",
    type=click.Choice(["monstrous6", "ars"], case_sensitive=False),
    help="Which rules to use, in place of the project's.",
)


def caster_option(help: str, *, required: bool = False) -> Callable[[Command], Command]:
    """For the commands that take one caster."""

    def last(ctx: click.Context, param: click.Parameter, names: tuple[str, ...]) -> str | None:
        if names[1:] and not ctx.resilient_parsing:
            from m6spell.cli.terminal import err, plain

            err.print(plain(f"This command takes one caster, so only {names[-1]} is used."))
        return names[-1] if names else None

    return click.option(
        "--caster", multiple=True, callback=last, required=required, metavar="NAME", help=help
    )


CASTERS_SPELLS = "This caster's spells, with their own numbers filled in."

# These are named as in [print], and read by the same code.
selection_options = _together(
    click.option("--level", multiple=True, metavar="N[-M]", help="Only these levels."),
    click.option("--magic", multiple=True, metavar="KIND", help="Only this kind of magic."),
    click.option("--class", multiple=True, metavar="NAME", help="Only this class's spells."),
    click.option("--school", multiple=True, metavar="NAME", help="Only this school."),
    click.option("--art", multiple=True, metavar="NAME", help="Only this Technique or Form."),
    click.option("--tag", multiple=True, metavar="NAME", help="Only spells with this tag."),
    click.option("--spell", multiple=True, metavar="NAME", help="Only this spell; repeatable."),
)
print_options = _together(
    click.option("--paper", metavar="NAME", help="letter, a4, or card for one card a page."),
    click.option("--size", metavar="SIZE", help="poker, bridge, tarot, mini, index, or 63x88mm."),
    click.option("--backs", metavar="WAY", help="Double-sided: long-edge, short-edge, fold, none."),
    click.option("--back-offset", metavar="X,Y", help="Move the backs right and down, in mm."),
    click.option("--bleed", metavar="LENGTH", help="Colour past the cut, such as 3mm or 0.125in."),
    click.option("--per-sheet", metavar="N", help="At most this many cards on a sheet."),
    click.option(
        "--preset",
        metavar="NAME",
        help="For print on demand: makeplayingcards, thegamecrafter or drivethrucards.",
    ),
    click.option("--theme", metavar="NAME", help="color, grimoire or ink-saver."),
    click.option(
        "--reference-cards/--no-reference-cards",
        default=None,
        help="Whether a deck starts with the rules and tracking cards.",
    ),
)


def choices(system: Any, flags: Mapping[str, Any]) -> "Choices":
    """From --system and the flags above. A value that cannot be read is wrong usage."""
    from m6spell.language.mistake import Mistake
    from m6spell.model.print_options import PrintOptions
    from m6spell.project import Choices
    from m6spell.settings.print_options import with_print_option

    given = {key: value for key, value in flags.items() if value is not None and value != ()}
    for key, value in given.items():
        try:
            with_print_option(PrintOptions(), key, value)
        except Mistake as mistake:
            flag = f"--{key.replace('_', '-')}"
            message = f"{mistake.message}; {mistake.hint}"
            raise click.BadParameter(message, param_hint=flag) from None
    if "preset" in given and (taken := [key for key in SET_BY_PRESETS if key in given]):
        raise click.UsageError(f"--preset sets --{taken[0].replace('_', '-')}, so leave one out.")
    return Choices(system, given)
