"""A second copy of the app's unsaved typing, since a browser keeps its own by the port.

It is in the user's cache, so that giving a project away gives no draft with it. Each draft is
JSON, as the app's drafts.js stores it.
"""

import json
import os
from collections.abc import Mapping
from pathlib import Path

from m6spell import edition
from m6spell.model.diagnostics import M6SpellError, error
from m6spell.project import cache
from m6spell.project.locking import locked

MOST_KEPT = 200  # notes of drafts that have gone are the first to be dropped


def kept_drafts(project: Path) -> dict[str, str] | None:
    """None in the browser edition, which has no ports."""
    return cache.recall(_store(project)) if edition.IS_INSTALLED else None


def keep_drafts(project: Path, drafts: Mapping[str, str]) -> None:
    """Of two versions of a draft, the later stays, in whatever order they arrive."""
    store = _store(project)
    with locked(store.parent):
        versions = (*cache.recall(store).items(), *drafts.items())
        latest = dict(sorted(versions, key=lambda each: _standing(each[1])[1]))
        keys = sorted(latest, key=lambda key: _standing(latest[key]))
        cache.remember(store, {key: latest[key] for key in keys[-MOST_KEPT:]})


def _standing(text: str) -> tuple[bool, float]:
    """Whether the draft is still there, and when it was kept."""
    try:
        draft = json.loads(text)
        return "isGone" not in draft, float(draft["keptAt"])
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        raise M6SpellError(error("bad-value", "this is not a draft")) from None


def _store(project: Path) -> Path:
    return cache.users_folder("drafts") / cache.checksum(os.fsencode(project))
