"""Imported spells as their book had them, kept in the project's cache for their reviews."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from m6spell.model.spell import Spell
from m6spell.project import cache
from m6spell.project.finding import real

if TYPE_CHECKING:
    from m6spell.convert.passes.sequence import Converted

# A cache may come with someone else's project, so only these tags are let through, and bare.
TAGS = "blockquote|br|code|d[dlt]|del|em|h[1-6r]|li|[ou]l|p|pre|strong|table|t[dhr]|tbody|thead"
MARKUP = re.compile(rf'<(?:(ol start="\d+"|/?(?:{TAGS}))(?: [^<>]*)?>)?')


def keep_originals(folder: Path, file: Path, entries: Iterable["Converted"]) -> None:
    from m6spell.convert.report.page import compared

    kept = {
        _key(folder, file, entry.spell): "<hr>".join(compared(entry).originals)
        for entry in entries
        if any(part.review for part in entry.spell.parts)
    }
    store = folder / cache.ORIGINALS
    if kept and real(store).is_relative_to(folder):
        cache.remember(store, cache.recall(store) | kept)


def original_html(folder: Path, file: Path, spell: Spell) -> str:
    """Safe to show, with what was changed marked. Empty unless the app imported it."""
    html = str(cache.recall(folder / cache.ORIGINALS).get(_key(folder, file, spell), ""))
    return MARKUP.sub(lambda tag: f"<{tag[1]}>" if tag[1] else "&lt;", html)


def _key(folder: Path, file: Path, spell: Spell) -> str:
    return f"{Path(os.path.relpath(file, folder)).as_posix()}\n{spell.name}"
