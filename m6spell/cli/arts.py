"""m6spell arts"""

from pathlib import Path

import click

from m6spell.cli.options import paths_argument


@click.command(
    epilog="""\b
Examples:
  m6spell arts                    see the suggestions, and the words behind them
  m6spell arts book.spell --write
"""
)
@paths_argument
@click.option("--write", is_flag=True, help="Give each spell its likeliest pair, marked with ?.")
@click.option("--suggested", is_flag=True, help="Also show the spells whose Arts end in ?.")
@click.option("--json", "as_json", is_flag=True, help="Print the suggestions as JSON.")
def arts(paths: tuple[Path, ...], write: bool, suggested: bool, as_json: bool) -> None:
    """Suggest a Technique and a Form for each spell with no Arts."""
    from m6spell import project
    from m6spell.cli.terminal import counted, err, print_json, say, show_diagnostics, stop_for

    loaded = project.load(paths, pictures=False)
    stop_for(loaded.errors)
    show_diagnostics(loaded.left_out)
    spells = loaded.grimoire.spells
    shown = [each for each in spells if not each.techniques or (suggested and each.arts_suggested)]
    found = [(spell, project.suggest_arts(spell)) for spell in shown]
    written = project.give_arts(loaded) if write else None
    kept = project.apply(written) if written else ()
    data = []
    for spell, suggestions in found:
        pairs = [{"technique": each.technique, "form": each.form} for each in suggestions]
        data.append({"id": spell.id, "name": spell.name, "suggestions": pairs})
        if not as_json:
            now = f" (now {' '.join(spell.techniques + spell.forms)}?)" if spell.techniques else ""
            say(spell.name + now, style="bold")
            for each in suggestions:
                reasons = ", ".join(each.reasons) or "a guess: no word speaks for it"
                say(f"  {f'{each.technique} {each.form}':<20}{reasons}")
    if as_json:
        print_json(data)
    lacking = sum(not spell.techniques for spell in spells)
    if written and written.value:
        show_diagnostics(kept)
        done = counted(written.value, "spell")
        err.print(f"Wrote Arts for {done}. Delete each ? once you agree.")
    if written and lacking > written.value:
        left = counted(lacking - written.value, "spell")
        err.print(f"Nothing was written for {left} from a database: name the .spell files instead.")
    elif lacking and not written:
        err.print(f"{counted(lacking, 'spell')} with no Arts; --write gives each its first pair.")
    elif not shown:
        unsure = sum(spell.arts_suggested for spell in spells)
        more = f" To see the {unsure:,} marked with ?, add --suggested." if unsure else ""
        err.print(f"Every spell has Arts.{more}")
