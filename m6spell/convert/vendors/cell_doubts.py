"""What a spreadsheet program may have done to a cell, in a workbook or in CSV."""

import re
from collections.abc import Iterator, Sequence

from m6spell.convert.readers.csv import Row
from m6spell.convert.vendors.record_values import is_idle
from m6spell.model.diagnostics import quoted

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
# Typed as "1-4" or "1/2", and shown as "4-Jan", "Feb-12" or "2026-01-04"
DATE = re.compile(
    rf"""\d\d?\.?[-/ ]{MONTH}(?:[-/ ]\d{{2,4}})? | {MONTH}[-/ ]\d{{1,4}}(?:,[ ]\d{{4}})?
    | \d{{4}}[-/]\d\d?[-/]\d\d?(?:[ T]00:00(?::00)?)? | \d\d?[-/.]\d\d?[-/.](?:\d{{4}}|[2-4]\d)""",
    re.VERBOSE | re.IGNORECASE,
)
ERROR = re.compile(r"#(?:N/A|NAME\?|[A-Z/0]{3,7}!)|Err:\d{3}")
OF_DATES = re.compile(
    r"date|added|created|edited|modified|published|release|changed", re.IGNORECASE
)
AS_DATE = (
    "{} looks like a date, which a spreadsheet makes of figures such as 1-4 or 1/2. "
    "Put back what was meant."
)
FAILED = "A cell under {} shows the error {}. Add its value."


def doubts_in(row: Row, labels: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_doubts(row, labels)))


def _doubts(row: Row, labels: Sequence[str]) -> Iterator[str]:
    for column, (label, cell) in enumerate(zip(labels, row.cells, strict=False)):
        own = list(row.doubts.get(column, ()))
        if DATE.fullmatch(cell) and not OF_DATES.search(label):
            own.append(AS_DATE.format(quoted(cell)))
        elif ERROR.fullmatch(cell):
            own.append(FAILED.format(quoted(label), cell))
        yield from own if own and not is_idle(label, "any") else ()
