"""Bringing a picture into a project, for a spell to name."""

import os
from itertools import count
from pathlib import Path, PurePosixPath

from m6spell.language.mistake import Mistake
from m6spell.model import limits
from m6spell.model.diagnostics import M6SpellError, error, quoted
from m6spell.project.change import Change, Edit, held
from m6spell.project.loading import Project
from m6spell.project.writing import file_stems

FOLDER = "art"
ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".svg")


def add_picture(project: Project, spell_file: Path, name: str, data: bytes) -> Change[str]:
    """Gives the path for an `image:` line. It replaces no file, and stores no picture twice."""
    from m6spell.output.pictures import picture_of

    given = PurePosixPath(name.replace("\\", "/"))
    try:
        if len(data) > limits.FILE_BYTES:
            reason = f"is over the limit of {limits.FILE_BYTES // 1_000_000} MB"
            raise Mistake(reason, "scale it down, or save it as JPEG", code="huge-picture")
        picture = picture_of(data)
    except Mistake as mistake:
        message = f"the picture {quoted(given.name)} {mistake.message}"
        raise M6SpellError(error(mistake.code, message, hint=mistake.hint)) from None
    (stem,) = file_stems([given.stem])
    ending = given.suffix.lower()
    if ending not in ENDINGS:
        ending = "." + picture.media_type.removeprefix("image/").removesuffix("+xml")
    folder = spell_file.parent / FOLDER
    files = (folder / f"{stem}{f'-{number}' * (number > 1)}{ending}" for number in count(1))
    file = next(each for each in files if not os.path.lexists(each) or _holds(each, data))
    edits = (Edit(file, held(file), data),)
    return Change(f"adding {file.name}", project.folder, edits, value=f"{FOLDER}/{file.name}")


def _holds(file: Path, data: bytes) -> bool:
    is_plain = os.path.isfile(file) and not os.path.islink(file)
    return is_plain and file.stat().st_size == len(data) and held(file) == data
