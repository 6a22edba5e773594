"""One-line fields in and out. They may hold placeholders and links, but are not Markdown."""

from m6spell.model.templates import Link, Placeholder, escape, pieces
from m6spell.prose import Run, Runs, merged


def read_field(template: str) -> Runs:
    return tuple(Run(each) if isinstance(each, str) else run_of(each) for each in pieces(template))


def write_field(runs: Runs) -> str:
    return "".join(mark_of(run) or escape(run.text) for run in merged(runs))


def run_of(mark: Placeholder | Link) -> Run:
    if isinstance(mark, Link):
        return Run(mark.name, link=mark.name)
    return Run(f"{{{mark.name}}}", placeholder=mark.name)


def mark_of(run: Run) -> str | None:
    return f"[[{run.link}]]" if run.link else run.text if run.placeholder else None
