"""What a folder remembers of earlier work. It can be lost or damaged at any time."""

import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from m6spell.model.diagnostics import M6SpellError
from m6spell.project.applying import apply
from m6spell.project.change import overwriting
from m6spell.project.finding import real

FOLDER = Path(".m6spell-cache")
PLANS = FOLDER / "plans"  # of cards, by a key of all that each depends on
OUTPUTS = FOLDER / "outputs"  # the checksum of each file that was written, by its name
ORIGINALS = FOLDER / "originals"  # in a project's own folder: of the spells that the app imported
BOOKS = FOLDER / "books"  # in a browser only: a copy of each PDF that they are printed in
IMAGE_LIST = FOLDER / "images"  # all that version 0.1.0 recorded: the name of each PNG


def users_folder(name: str) -> Path:
    """In the user's own cache, outside every project."""
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    caches = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or usual
    return real(Path(os.path.expanduser(caches), "m6spell", name))  # noqa: PTH111 (no home is no error)


def checksum(data: bytes) -> str:
    return sha256(data).hexdigest()


def recall(file: Path) -> dict[str, str]:
    with suppress(OSError, ValueError):
        written, _, body = file.read_bytes().partition(b"\n")
        if written.decode() == checksum(body):
            return dict(json.loads(body))
    return {}


def remember(file: Path, values: Mapping[str, str]) -> None:
    body = json.dumps(dict(values)).encode()
    if not os.path.islink(file):
        with suppress(M6SpellError):
            apply(overwriting(file.parent, {file: checksum(body).encode() + b"\n" + body}))


def listed_images(folder: Path) -> list[str]:
    with suppress(OSError, ValueError):
        return (folder / IMAGE_LIST).read_text(encoding="utf-8").split("\n")
    return []
