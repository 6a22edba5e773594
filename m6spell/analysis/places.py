"""Columns as editors count them: in the units of an encoding, and from 0."""

# By the language server protocol's names: each one's codec, and the bytes in its unit.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def units(line: str, column: int, encoding: str = "utf-16") -> int:
    """How many stand before this column."""
    codec, size = _UNITS[encoding]
    return len(line[: column - 1].encode(codec, "surrogatepass")) // size


def column_at(line: str, count: int, encoding: str = "utf-16") -> int:
    """The column that has this many units before it."""
    codec, size = _UNITS[encoding]
    return len(line.encode(codec, "replace")[: count * size].decode(codec, "ignore")) + 1
