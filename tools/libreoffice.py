"""Compares the words and numbers that the office readers give with those that LibreOffice shows.

    python -m tools.libreoffice FILE_OR_FOLDER... [--cache FOLDER]

LibreOffice prints each document as PDF, and each workbook as a web page. What it shows must be in
the lines or in the ledger, and what is in the lines it must show. Exits 1 if a file differs.
"""

import argparse
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from html import unescape
from pathlib import Path
from unicodedata import normalize

import pypdfium2

from m6spell.convert.readers.office.archive import opened
from m6spell.convert.readers.office.documents import BOOKS, WORKBOOKS
from m6spell.convert.readers.office.symbols import CODED, SYMBOL
from m6spell.model.diagnostics import M6SpellError
from m6spell.model.source import Binary
from m6spell.prose import plain

EXPORTS = {".docx": "pdf", ".odt": "pdf", ".xlsx": "html", ".xlsm": "html", ".ods": "html"}
# A raised or lowered figure, a number, a word, or a sign
TOKEN = re.compile(r"[⁰¹²³⁴-⁹]+|[₀-₉]+|\d+(?:[.,]\d+)*|[^\W\d_⁰¹²³⁴-⁹₀-₉]+|[-+×÷%/]")
SIGNS = str.maketrans(dict.fromkeys("−–‑\ufffe\x02", "-") | {"\xad": ""})
MOST_QUOTED = 12
MOST_MEMORY = 1_500_000_000


@dataclass
class Read:
    shown: list[str] = field(default_factory=list)
    ledger: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def read(path: Path) -> Read:
    found = Read()
    with opened(Binary(path.name, path.read_bytes())) as archive:
        if archive.kind in BOOKS:
            book = BOOKS[archive.kind](archive)
            for line in book.lines:
                found.shown += (line.written.removeprefix("- "), *map(plain, line.footnotes))
                found.doubts += line.doubts
            found.ledger += (*(x.text for x in book.omitted), *(x.written for x in book.furniture))
            return found
        for sheet in WORKBOOKS[archive.kind](archive):
            for row in sheet.rows:
                cells = (cell for at, cell in enumerate(row.cells) if at not in row.merged)
                (found.ledger if sheet.is_hidden else found.shown).extend(cells)
                found.doubts += (doubt for each in row.doubts.values() for doubt in each)
            found.ledger += (text for _, text, _ in sheet.omitted)
    return found


def exported(paths: list[Path], cache: Path) -> dict[Path, Path]:
    """Where each one's export is. LibreOffice starts once for each kind that the cache lacks."""
    names = {path: sha256(path.read_bytes()).hexdigest()[:16] + path.suffix for path in paths}
    results = {x: (cache / names[x]).with_suffix(f".{EXPORTS[x.suffix]}") for x in paths}
    for kind in sorted(set(EXPORTS.values())):
        due = [x for x in paths if EXPORTS[x.suffix] == kind and not (cache / names[x]).exists()]
        copies = [Path(shutil.copy(path, cache / names[path])) for path in due]
        while copies and not run_libreoffice(
            copies, kind, cache
        ):  # then go on past the file that ended it
            copies = [each for each in copies if not each.with_suffix(f".{kind}").exists()][1:]
    return results


def run_libreoffice(files: list[Path], kind: str, cache: Path) -> bool:
    """LibreOffice takes all the memory there is for a sheet with one far cell, so it has a cap."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))

    profile = f"-env:UserInstallation={(cache / 'profile').resolve().as_uri()}"
    options = ["--headless", "--norestore", "--convert-to", kind, "--outdir", str(cache)]
    command = ["soffice", profile, *options, *map(str, files)]
    return not subprocess.run(command, check=False, capture_output=True, preexec_fn=cap).returncode


def text_of(export: Path) -> str:
    if export.suffix == ".pdf":
        pages = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(export))
        return CODED.sub(lambda code: SYMBOL.get(ord(code[0]) - 0xF000, ""), "\n".join(pages))
    tables = re.findall(r"(?s)<table.*?</table>", export.read_text("utf-8", "replace"))
    text = re.sub(
        r"(?s)<comment>.*?</comment>|</?(?:font|[bius]|a|span)\b[^>]*>", "", " ".join(tables)
    )
    return unescape(re.sub(r"<[^>]*>", " ", text))


def tokens(texts: Iterable[str]) -> Counter[str]:
    found = TOKEN.findall("\n".join(texts).translate(SIGNS))
    return Counter(normalize("NFKC", each).casefold() for each in found)


def differences(ours: Read, theirs: str) -> tuple[Counter[str], Counter[str]]:
    """What only LibreOffice shows, and what only the reader gives."""
    shown, ledger, printed = tokens(ours.shown), tokens(ours.ledger), tokens([theirs])
    lost, added = printed - shown, shown - printed
    for token in list(lost):
        # A PDF's text does not part a raised or struck figure from its neighbour, as we do.
        halves = ((token[:at], token[at:]) for at in range(1, len(token)))
        parts = next((x for x in halves if all(y in added or y in ledger for y in x)), ())
        if parts or token in ledger:
            added -= Counter(parts * lost.pop(token))
    for word in filter(str.isalpha, list(added)):  # and a narrow cell breaks a word
        for halves in (Counter((word[:at], word[at:])) for at in range(1, len(word))):
            while added[word] and halves <= lost:
                lost, added = lost - halves, added - Counter([word])
    return lost, added


def verdict(path: Path, export: Path) -> tuple[str, str]:
    try:
        ours = read(path)
    except M6SpellError as refusal:
        return "differs" if export.exists() else "refused by both", refusal.diagnostics[0].message
    if not export.exists():
        return "refused by LibreOffice", ""
    lost, added = differences(ours, text_of(export))
    said = "; ".join(
        f"{side}: {' '.join(f'{x}×{n}' if n > 1 else x for x, n in found.most_common(MOST_QUOTED))}"
        for side, found in (("only LibreOffice", lost), ("only m6spell", added))
        if found
    )
    return "same" if not said else "differs, with a review" if ours.doubts else "differs", said


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("inputs", nargs="+", type=Path)
    parser.add_argument("--cache", type=Path, help="keeps LibreOffice's exports for the next run")
    given = parser.parse_args()
    found = (x for each in given.inputs for x in (each, *sorted(each.rglob("*"))))
    paths = [each for each in found if each.suffix in EXPORTS]
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        cache = given.cache or Path(scratch)
        cache.mkdir(parents=True, exist_ok=True)
        for path, result in exported(paths, cache).items():
            kind, said = verdict(path, result)
            counts[kind] += 1
            if kind != "same":
                print(f"{path.name}: {kind}. {said}")
    print(", ".join(f"{count} {kind}" for kind, count in counts.most_common()))
    return int(counts["differs"] > 0 or not counts)


if __name__ == "__main__":
    sys.exit(main())
