"""Two versions of a text side by side, for the author to choose between."""

from difflib import SequenceMatcher

from flask import render_template


def sides_html(mine: str, theirs: str) -> str:
    left, right = mine.splitlines(keepends=True), theirs.splitlines(keepends=True)
    parts = SequenceMatcher(None, left, right).get_opcodes()
    return render_template(
        "clash.html",
        mine=[("".join(left[start:end]), kind != "equal") for kind, start, end, _, _ in parts],
        theirs=[("".join(right[start:end]), kind != "equal") for kind, _, _, start, end in parts],
        is_gone=not theirs,
    )
