"""Write's Design panel: what its menus show, and what choosing from one does to the text."""

from collections.abc import Mapping

from flask import render_template

from m6spell.analysis import designing
from m6spell.analysis.designing import Draft
from m6spell.analysis.odds import TierOdds
from m6spell.app.design_menus import STEP_MENUS, guideline_menu
from m6spell.model.arts import FORMS, TECHNIQUES
from m6spell.model.diagnostics import M6SpellError, error
from m6spell.rules.design import STEPS, design_of, parameter_named
from m6spell.rules.ladder import words_of
from m6spell.rules.stretching import with_base

SIZES = {"0": "Usual", **{str(steps): f"{10**steps:,} times (+{steps})" for steps in range(1, 5)}}


def panel_html(draft: Draft, odds: TierOdds | None, last_chosen: str) -> str:
    """A base may have several guidelines: the one in the spell's words, or the last chosen."""
    part = with_base(draft.part)
    menu = guideline_menu(draft.own_guidelines, draft.arts)
    fitting = [key for key, each in menu.items() if each.base == part.base]
    fitting.sort(key=lambda key: (words_of(menu[key]) != part.text, key != last_chosen))
    return render_template(
        "write_design.html",
        draft=draft,
        part=part,
        design=design_of(part),
        all_arts={"technique": TECHNIQUES, "form": FORMS},
        guidelines=menu,
        guideline=next(iter(fitting), ""),
        step_menus=STEP_MENUS,
        steps={name: parameter_named(name, getattr(part, name)) for name in STEPS},
        sizes=SIZES,
        odds=odds,
    )


def redesigned(draft: Draft | None, chosen: Mapping[str, str]) -> str:
    """The whole text, after one `menu` has been given a `value`."""
    menu, value = chosen["menu"], chosen["value"]
    if draft is None:
        raise M6SpellError(error("no-spells", "there is no spell here to design"))
    if menu == "ladder":
        return designing.with_ladder(draft)
    if menu == "size" and value in SIZES:
        return designing.with_size(draft, int(value))
    if value in TECHNIQUES:
        return designing.with_arts(draft, (value, draft.arts[1]))
    if value in FORMS:
        return designing.with_arts(draft, (draft.arts[0], value))
    if guideline := guideline_menu(draft.own_guidelines, draft.arts).get(value):
        return designing.with_guideline(draft, guideline)
    for parameter, names in STEPS.items():
        if parameter == menu and value in names:
            return designing.with_step(draft, parameter, value)
    raise M6SpellError(error("file-changed", "that menu was out of date, so choose again"))
