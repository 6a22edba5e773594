"""The files in an archive that is no document, and in the archives inside it."""

import re
from collections.abc import Container
from pathlib import PurePosixPath

from m6spell.convert.readers.office.archive import SMALL_BYTES, Archive, opened
from m6spell.model import limits
from m6spell.model.diagnostics import M6SpellError
from m6spell.model.source import Binary

HIDDEN = re.compile(r"(?:^|/)(?:\.[^./]|__MACOSX/|node_modules/)")
TEXT_PART = re.compile(r"\.(?:xml|x?html?)$")  # of a document


def unpacked(file: Binary, unwanted: Container[str]) -> dict[str, bytes | None] | None:
    """By their names; None for those with an `unwanted` suffix. None for a document."""
    with opened(file) as outermost:
        if outermost.kind != "files":
            return None
        most = min(limits.UNPACKED_BYTES, max(SMALL_BYTES, limits.UNPACKED_TIMES * outermost.size))
        found: dict[str, bytes | None] = {}
        spent = 0

        def spend(size: int) -> None:
            nonlocal spent
            if (spent := spent + size) > most:
                is_swollen = most < limits.UNPACKED_BYTES
                limit = (
                    f"{limits.UNPACKED_TIMES} times its size"
                    if is_swollen
                    else f"{most // 1_000_000} MB"
                )
                raise outermost.too_large(f"unpacks to over {limit}")
            if len(found) > limits.ARCHIVE_FILES:
                raise outermost.too_large(f"holds more than {limits.ARCHIVE_FILES:,} files")

        def take(archive: Archive, depth: int) -> None:
            if depth > limits.ARCHIVE_DEPTH:
                raise outermost.too_large(f"is more than {limits.ARCHIVE_DEPTH} archives deep")
            for path in sorted(
                (x for x in archive.sizes if not HIDDEN.search(x)), key=str.casefold
            ):
                name, is_wanted = (
                    f"{archive.name}/{path}",
                    PurePosixPath(path).suffix.lower() not in unwanted,
                )
                spend(archive.sizes[path] * is_wanted)
                found[name] = data = archive.read(path) if is_wanted else None
                if data and data.startswith(b"PK\3\4"):
                    look_inside(Binary(name, data), depth)

        def look_inside(inner: Binary, depth: int) -> None:
            try:
                with opened(inner) as archive:
                    if archive.kind == "files":
                        take(archive, depth + 1)
                        del found[inner.name]
                    else:
                        spend(sum(size for x, size in archive.sizes.items() if TEXT_PART.search(x)))
            except M6SpellError as problem:  # damage is told when the file's turn comes
                if problem.diagnostics[0].code == "too-large":
                    raise

        take(outermost, 1)
    return found
