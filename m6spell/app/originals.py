"""Imported spells as their book had them, kept in the project's cache for their reviews."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup

from m6spell.app.workspace import workspace
from m6spell.model.spell import Spell
from m6spell.project import cache
from m6spell.project.finding import real

if TYPE_CHECKING:
    from m6spell.convert.passes.sequence import Converted

# A cache may come with someone else's project, so only these tags are let through, and bare.
TAGS = "blockquote|br|code|d[dlt]|del|em|h[1-6r]|li|[ou]l|p|pre|strong|table|t[dhr]|tbody|thead"
MARKUP = re.compile(rf'<(?:(ol start="\d+"|/?(?:{TAGS}))(?: [^<>]*)?>)?')


def keep_originals(file: Path, entries: Iterable["Converted"]) -> None:
    from m6spell.convert.report.page import compared

    kept = {
        _key(file, entry.spell): "<hr>".join(compared(entry).originals)
        for entry in entries
        if any(part.review for part in entry.spell.parts)
    }
    store = workspace.folder / cache.ORIGINALS
    if kept and real(store).is_relative_to(workspace.folder):
        cache.remember(store, cache.recall(store) | kept)


def original(file: Path, spell: Spell) -> Markup:
    """With what was changed marked. Empty unless the app imported it."""
    html = str(cache.recall(workspace.folder / cache.ORIGINALS).get(_key(file, spell), ""))
    return Markup(MARKUP.sub(lambda tag: f"<{tag[1]}>" if tag[1] else "&lt;", html))


def _key(file: Path, spell: Spell) -> str:
    return f"{workspace.name_of(file)}\n{spell.name}"
