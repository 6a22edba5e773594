"""python -m tools.reference: writes the manual's pages of commands and messages from the code.

Git merges these pages by keeping the lines of both sides. If a test then fails, run this again.
"""

from collections import defaultdict

import click

from m6spell.cli import main
from m6spell.model.codes import MEANINGS
from tools.commits import ROOT

FOLDER = ROOT / "docs/reference"
MARK = "<!-- Made by: python -m tools.reference -->"
COMMANDS = """\
# Commands

`m6spell COMMAND --help` has more, with examples. A PATH is a spell file, a `spells.json` or a
folder: see [files](files.md). Exit status is 0 when done, 1 for errors in the content and 2 for
wrong usage. Data goes to standard output and messages to standard error, in UTF-8; `NO_COLOR` turns
colour off.

For completion, put `eval "$(_M6SPELL_COMPLETE=bash_source m6spell)"` in `.bashrc`; zsh has
`zsh_source`, and fish `_M6SPELL_COMPLETE=fish_source m6spell | source`.
"""
MESSAGES = """\
# Messages

Each has a place, a stable code and a hint. Errors stop a build, warnings stop it under `--strict`,
and notices stop nothing.

`check --json` prints the counts `spells`, `errors` and `warnings`, the list `diagnostics`, and any
`notices`. Each has `severity`, `code`, `message`, `hint`, `file`, `line`, `column`, `length` and
`also`, the other place in a clash. Places count from 1, and are `null` where there is none.
"""


def commands_page():
    """A flag that several commands share is told once, after them all."""
    root = click.Context(main, info_name="m6spell")
    commands = {name: main.get_command(root, name) for name in main.list_commands(root)}
    takers = defaultdict(list)
    for name, command in commands.items():
        for option in command.params:
            if record := isinstance(option, click.Option) and option.get_help_record(root):
                takers[f"- `{record[0]}`: {' '.join(record[1].split())}"].append(name)
    flags = defaultdict(list)
    for line, names in takers.items():
        flags[tuple(names)].append(line)
    parts = [MARK, COMMANDS.strip()]
    for name, command in commands.items():
        usage = " ".join((name, *command.collect_usage_pieces(root)[1:]))
        parts += (f"## `{usage}`", command.get_short_help_str(200))
        parts.append("\n".join(flags.pop((name,), ())))
    parts.append("## Flags that several commands take")
    for names, lines in flags.items():
        parts += (", ".join(f"`{name}`" for name in names) + ":", "\n".join(lines))
    return parts


def messages_page():
    parts = [MARK, MESSAGES.strip()]
    for subject, meanings in MEANINGS.items():
        lines = (f"- `{code}`: {meaning}" for code, meaning in sorted(meanings.items()))
        parts += (f"## {subject}", "\n".join(lines))
    return parts


def pages():
    parts = {"commands.md": commands_page(), "messages.md": messages_page()}
    return {FOLDER / name: "\n\n".join(filter(None, parts[name])) + "\n" for name in parts}


if __name__ == "__main__":
    for file, text in pages().items():
        file.write_text(text, encoding="utf-8", newline="\n")
