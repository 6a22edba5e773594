"""Reading the manual's pages, and typing their commands."""

import re
import shlex

from tests.support import ROOT, run

DOCS = ROOT / "docs"
PAGES = {path.relative_to(DOCS).as_posix(): path for path in sorted(DOCS.rglob("*.md"))}
PAGES |= {
    name: ROOT / name
    for name in ("README.md", "CHANGELOG.md", "examples/salt-and-tallow/README.md")
}
# A fenced block, and the file that the words before it say to put it in.
BLOCK = re.compile(
    r"(?:(?:Save|Add|Put)\sthis\s[a-z\s]+`(?P<file>[^`]+)`:\n\n)?"
    r"```(?P<kind>[\w-]*)\n(?P<body>.*?)```",
    re.DOTALL,
)


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def prose_of(page):
    return BLOCK.sub("", text_of(page))


def blocks(page, kind):
    return [block["body"] for block in BLOCK.finditer(text_of(page)) if block["kind"] == kind]


def sessions(body):
    """Each command after a $, with the lines that it must print."""
    return re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]


def type_in(session, monkeypatch):
    command, *expected = session.splitlines()
    program, *arguments = shlex.split(command, comments=True)
    if program == "cd":
        monkeypatch.chdir(*arguments)
        return
    assert program == "m6spell"
    result = run(*arguments)
    assert result.exit_code == ("error[" in session), result.output
    assert set(expected) <= set(result.output.splitlines()), result.output
