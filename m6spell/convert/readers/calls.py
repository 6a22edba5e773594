"""The marks in a line that call footnotes."""

import re
from collections.abc import Mapping

from m6spell.convert.readers.document import Line
from m6spell.convert.readers.label_shapes import holds_field
from m6spell.convert.vocabulary.level_line import parse_level_line
from m6spell.convert.vocabulary.names import is_title
from m6spell.prose import Run, Runs, merged, plain, stripped, substituted


def add_footnotes(line: Line, notes: Mapping[str, Runs]) -> None:
    """`notes` are by their marks. Prose keeps them; a name, a level or a field does not."""
    marks = re.compile("|".join(map(re.escape, sorted(notes, key=len, reverse=True))))
    bare = stripped(substituted(line.runs, marks, ""))
    text = plain(bare)
    is_prose = not (line.heading or is_title(text) or holds_field(bare or line.runs, text))
    # A star after a name may also say that the spell can be reversed.
    if line.cells or not bare or "*" in notes or (is_prose and not parse_level_line(text)):
        line.footnotes += tuple(merged((Run(f"{mark} "), *x)) for mark, x in notes.items())
    else:
        line.footnotes += tuple(notes.values())
        line.runs, line.plain = bare, text
