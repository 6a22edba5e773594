"""The flags that odds, cast, rest and day share, and what an author asked for with them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from m6spell.cli.value_types import Between, ExistingPath
from m6spell.model.design import HIGHEST_BASE, Magnitude
from m6spell.model.limits import HIGHEST_LEVEL
from m6spell.rules import ars
from m6spell.rules.design import STEPS, parameter_named

if TYPE_CHECKING:
    from m6spell.rules.stretching import Stretch

MOST_BONUS = 100
DESIGN_FLAGS = ("base", *STEPS, "magnitudes")
SET_WHEN_EMPTY = ("pay", "magnitudes")  # by --no-pay, and by --magnitudes none


@dataclass(frozen=True)
class Request:
    """One field for each flag, named like it. One that was not given is None, False or empty."""

    project: tuple[Path, ...]
    caster: str | None
    json: bool
    spell: str | None = None
    level: int | None = None
    tier: str | None = None
    reverse: bool = False
    magic: str | None = None
    wild: bool = False
    arts: tuple[str, ...] | None = None
    difficulty: int | None = None
    ley: int | None = None
    bonus: int | None = None
    base: int | None = None
    guideline: str | None = None
    range: str | None = None
    duration: str | None = None
    target: str | None = None
    magnitudes: tuple[Magnitude, ...] | None = None
    # cast
    roll: tuple[int, ...] | None = None
    drain_roll: tuple[int, ...] | None = None
    seed: int | None = None
    pay: bool | None = None
    undo: bool = False
    # odds
    system: str | None = None
    attribute: str | None = None
    skill: int | None = None
    attempt: int | None = None
    tries: int | None = None
    technique: tuple[str, ...] = ()
    form: tuple[str, ...] = ()

    @property
    def is_wild(self) -> bool:
        return self.wild or self.arts is not None

    @property
    def stretch(self) -> "Stretch":
        from m6spell.rules.stretching import Stretch

        return Stretch(self.base, self.range, self.duration, self.target, self.magnitudes)

    def given(self, *names: str) -> list[str]:
        """Those of the named flags that were given, as they are typed."""
        values = ((name, getattr(self, name)) for name in names)
        return [
            "--no-pay" if value is False else f"--{name.replace('_', '-')}"
            for name, value in values
            if value is not None
            if name in SET_WHEN_EMPTY or not (value is False or value == ())
        ]

    def refuse(self, names: Iterable[str], reason: str) -> None:
        if flags := self.given(*names):
            raise click.UsageError(f"{flags[0]} {reason}.")

    def check(self) -> None:
        """Refuse flags that contradict each other in any project."""
        if len(flags := self.given("level", "tier", "reverse")) > 1:
            raise click.UsageError(
                f"{flags[0]} and {flags[1]} do not go together. To cast a tier or a reversed "
                "form at a higher level, give its own name and --level."
            )
        if self.spell is None:
            self.refuse(("tier", "reverse", "magic"), "needs a spell")
        else:
            self.refuse(("wild", "arts"), "is for casting with no spell")
        if self.difficulty is not None:
            self.refuse(
                ["level", "guideline", *DESIGN_FLAGS], "and --difficulty do not go together"
            )
        if self.arts is None:
            self.refuse(["guideline"], "is for a wild casting, and needs --arts")
        if self.spell is None and self.base is None and self.guideline is None:
            self.refuse(DESIGN_FLAGS, "needs a spell, or --base; m6spell guidelines lists bases")
        if self.spell is None and self.base:
            self.refuse(["level"], "and --base do not go together")
        if self.caster and self.spell is None and self.given("wild", "arts", "difficulty", "base"):
            self.refuse(["level"], "needs a spell")
            if not (self.arts and (self.base or self.guideline or self.difficulty)):
                raise click.UsageError(
                    'Wild casting needs --arts "Rego Auram", and --base 5 or --difficulty 7. '
                    "m6spell guidelines lists what each base can do."
                )


def _as_in_spells(context: click.Context, option: click.Parameter, text: str | None) -> Any:
    """Reads --arts, --difficulty and --magnitudes like the fields of those names."""
    if text is None:
        return None
    from m6spell.language.fields import read_field
    from m6spell.language.mistake import Mistake

    try:
        return read_field(str(option.name), text.strip().removesuffix("?"))
    except (Mistake, ExceptionGroup) as problem:
        found = problem.exceptions if isinstance(problem, ExceptionGroup) else [problem]
        reasons = (f"{each.message}; {each.hint}" for each in found if isinstance(each, Mistake))
        raise click.BadParameter(" ".join(reasons)) from None


def _step(context: click.Context, option: click.Parameter, text: str | None) -> Any:
    parameter = next(name for name in STEPS if name == option.name)
    if text is None:
        return None
    if text and (name := parameter_named(parameter, text)):
        return name
    raise click.BadParameter(f"choose from {', '.join(STEPS[parameter])}.")


def _one_name(context: click.Context, option: click.Parameter, words: tuple[str, ...]) -> Any:
    """A spell's name needs no quotes."""
    return " ".join(words) if words else None


def read_faces(context: click.Context, option: click.Parameter, text: str | None) -> Any:
    if text is None:
        return None
    faces = re.split(r"[\s,+]+", text.strip())
    if not all(re.fullmatch("[0-9]{1,4}", face) for face in faces):
        raise click.BadParameter("give what each die shows, with commas between, such as 3,5.")
    return tuple(map(int, faces))


project_option = click.option(
    "--project",
    multiple=True,
    type=ExistingPath(),
    metavar="PATH",
    help="The project's folder or spell file, if not content/ or this folder.",
)
json_option = click.option("--json", is_flag=True, help="Print JSON.")
_SPELL_OPTIONS = (
    click.argument("spell", nargs=-1, callback=_one_name, metavar="[SPELL]"),
    click.option(
        "--level", type=Between(0, HIGHEST_LEVEL), metavar="N", help="The level to cast at."
    ),
    click.option("--tier", metavar="NAME", help="One of the spell's tiers."),
    click.option("--reverse", is_flag=True, help="The spell's reversed form."),
    click.option("--magic", metavar="KIND", help="Monstrous6: the kind of magic to cast it as."),
    click.option("--wild", is_flag=True, help="Ars: combine Arts with no learned spell."),
    click.option(
        "--arts",
        callback=_as_in_spells,
        metavar="ARTS",
        help="Ars: for a wild casting, with any requisites.",
    ),
    click.option(
        "--difficulty",
        callback=_as_in_spells,
        metavar="N",
        help="Ars: a number or a name such as Hard. It picks a tier, or --wild raises it.",
    ),
    click.option(
        "--base",
        type=Between(1, HIGHEST_BASE),
        metavar="N",
        help="The Ars level of the bare effect, for a wild casting or a General spell.",
    ),
    click.option("--guideline", metavar="WORDS", help="Ars: a few of its words, for --arts."),
    *(
        click.option(f"--{name}", callback=_step, metavar="NAME", help=f"Such as {example}.")
        for name, example in (("range", "Sight"), ("duration", "Sun"), ("target", "Group"))
    ),
    click.option(
        "--magnitudes", callback=_as_in_spells, metavar="STEPS", help='Such as "+1 size".'
    ),
    click.option(
        "--ley",
        type=Between(0, ars.MOST_LEY_LINES),
        metavar="N",
        help="Ars: how many ley lines meet here.",
    ),
    click.option(
        "--bonus",
        type=Between(-MOST_BONUS, MOST_BONUS),
        metavar="N",
        help="Add to the casting roll, for the situation; -2 is a penalty.",
    ),
)


def spell_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_SPELL_OPTIONS):
        command = option(command)
    return command
