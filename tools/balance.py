"""python -m tools.balance SRD: remakes the figures that `m6spell balance` compares with."""

import tempfile
import textwrap
from pathlib import Path

import click

from m6spell import project
from m6spell.model.settings import SYSTEM_NAMES, Settings
from m6spell.rules import balance_figures
from m6spell.rules.balance import means_by_level

HEAD = '''"""The mean of each spell that deals damage or heals, by system and level.

Statistics of the System Reference Document 5.1 by Wizards of the Coast LLC (CC BY 4.0).
Made by tools/balance.py: run it again when the weighing or the converter's dice change.
"""

# fmt: off
SRD_MEANS: dict[str, dict[int, list[float]]] = {
'''


def figures(srd: Path, system: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "m6spell.toml").write_text(f'system = "{system}"\n', encoding="utf-8")
        outcome = project.convert([srd], project.Destination(Path(folder, "srd.spell")))
    means = means_by_level(outcome.value.conversion.spells, Settings(system=system))
    rows = (f"{level}: {[round(mean, 1) for mean in row]}," for level, row in means.items())
    indents = {"initial_indent": " " * 8, "subsequent_indent": " " * 12}
    lines = "\n".join(textwrap.fill(row, 100, **indents) for row in rows)
    return f'    "{system}": {{\n{lines}\n    }},\n'


@click.command()
@click.argument("srd", type=click.Path(exists=True, path_type=Path))
def main(srd: Path) -> None:
    """SRD is the spells of the 5e SRD 5.1, in any form that `convert` reads."""
    text = HEAD + "".join(figures(srd, system) for system in SYSTEM_NAMES) + "}\n"
    Path(balance_figures.__file__).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
