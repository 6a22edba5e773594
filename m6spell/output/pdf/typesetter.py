"""Running our Typst templates, which get their data as JSON and only ever show it."""

import json
import os
import struct
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import file_digest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, TypeVar
from zlib import compress, crc32, decompress

import typst

from m6spell import edition
from m6spell.model.diagnostics import M6SpellError, did_you_mean, error, quoted
from m6spell.model.picture import Picture
from m6spell.model.print_options import INCH, PrintOptions
from m6spell.model.source import without_controls
from m6spell.output import fonts
from m6spell.output.pdf.page_boxes import with_bleed_boxes

Job = TypeVar("Job")
Result = TypeVar("Result")

MOST_THREADS = 8  # each holds some memory, and Python's share of the work does not spread
TEMPLATES = Path(__file__).parent / "templates"  # all that a template is able to read
PNG_DPI = 300
PNG_HEADER = 33  # bytes of signature and IHDR
# These come with Typst. Libertinus has the Greek and Cyrillic that Cinzel lacks.
SERIF_FONT = "Libertinus Serif"
CODE_FONT = "DejaVu Sans Mono"
SYMBOL_FONT = "New Computer Modern Math"


def on_all_cores(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """The results in order. Typst lets go of Python's lock, so threads are enough."""
    pool = edition.pool(min(MOST_THREADS, os.cpu_count() or 1))
    try:
        yield from pool.map(work, jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def to_json(data: object, pictures: set[Picture] | None = None) -> str:
    """A picture becomes its name and shape, and is added to `pictures`."""

    def fields(value: Any) -> dict[str, Any]:
        if not isinstance(value, Picture):
            return {name: getattr(value, name) for name in value.__dataclass_fields__}
        if pictures is not None:
            pictures.add(value)
        return {"name": value.name, "aspect": value.aspect}

    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=fields)


@dataclass(frozen=True, slots=True)
class Packed:
    """A template's data in little memory, for a caller who holds it while Typst works."""

    squeezed: bytes
    pictures: set[Picture]

    @classmethod
    def of(cls, data: object) -> "Packed":
        pictures: set[Picture] = set()
        return cls(compress(to_json(data, pictures).encode(errors="replace"), 1), pictures)


class Typesetter:
    """Typst with our fonts and the author's, never the machine's. Threads may share one.

    A template reads `sys.inputs.data` and `sys.inputs.fonts`. Data may hold dataclasses.
    """

    def __init__(self, options: PrintOptions) -> None:
        for folder in options.font_folders:
            if not os.path.isdir(folder):  # noqa: PTH112 (Path raises for too long a name)
                hint = "name a folder that holds .ttf or .otf files"
                message = f"there is no font folder {folder}"
                raise M6SpellError(error("no-font-folder", message, hint=hint))
        folders = [str(fonts.FOLDER), *options.font_folders]
        self._fonts = typst.Fonts(include_system_fonts=False, font_paths=folders)
        self.faces = sorted(
            self._fonts.fonts(), key=lambda face: (face.family, face.weight, face.path or "")
        )
        self._files = {face.path: face.family for face in self.faces if face.path}
        spare = [fonts.BODY_FONT, *sorted(set(self._files.values()) - {fonts.TITLE_FONT})]
        spare = list(dict.fromkeys([*spare, SERIF_FONT, CODE_FONT, SYMBOL_FONT]))
        # Cinzel has a few Greek letters for mathematics, which would stand out in a Greek name.
        cinzel = {"name": fonts.TITLE_FONT, "covers": r"\P{Greek}"}
        self.families = {
            "title": [*self._chosen(options.title_font), cinzel, SERIF_FONT, *spare],
            "body": [*self._chosen(options.body_font), *spare],
            "code": [CODE_FONT, *spare],
        }

    def _chosen(self, family: str | None) -> list[str]:
        if family is None:
            return []
        known = self._fonts.families()
        if family.casefold() in map(str.casefold, known):
            return [family]
        hint = did_you_mean(family, known) or (
            f"put its file in one of font_folders, or choose from {', '.join(known)}"
        )
        raise M6SpellError(error("unknown-font", f"no font is named {quoted(family)}", hint=hint))

    def fingerprint(self) -> str:
        """Changes with the version of Typst and with any font."""
        digests = []
        for path in self._files:
            with Path(path).open("rb") as stream:
                digests.append(file_digest(stream, "sha256").hexdigest())
        return to_json([vars(typst)["__version__"], self.families, sorted(digests)])

    def pdf(self, template: str, data: object) -> bytes:
        """Tagged, and the same bytes for the same data."""
        (document,) = self._compile(template, data, "pdf")
        return with_bleed_boxes(document)

    def pngs(self, template: str, data: object, dpi: float = PNG_DPI) -> list[bytes]:
        """Each is marked as of 300 dpi, so that a card prints at true size and is known as ours."""
        per_metre = round(PNG_DPI / INCH * 1000)
        chunk = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)
        chunk = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", crc32(chunk))
        images = self._compile(template, data, "png", dpi)
        return [image[:PNG_HEADER] + chunk + image[PNG_HEADER:] for image in images]

    def svgs(self, template: str, data: object) -> list[bytes]:
        """With each letter as a shape, so that no font of the browser's can stand in."""
        return self._compile(template, data, "svg")

    def answer(self, template: str, data: object) -> Any:
        """The value of the template's one `metadata` labelled <answer>."""
        with self._compiler(template, data) as compiler:
            answer = compiler.query("<answer>", "value", one=True)
        return json.loads(answer)

    def _compile(
        self, template: str, data: object, kind: Literal["pdf", "png", "svg"], dpi: float = PNG_DPI
    ) -> list[bytes]:
        with self._compiler(template, data) as compiler:
            made = compiler.compile(format=kind, ppi=dpi, timestamp=0)
        return [made] if isinstance(made, bytes) else made or []

    @contextmanager
    def _compiler(self, template: str, data: object) -> Iterator[typst.Compiler]:
        pictures: set[Picture] = set()
        inputs = {"fonts": to_json(self.families)}
        if isinstance(data, Packed):
            inputs["data"], pictures = decompress(data.squeezed).decode(), data.pictures
        else:
            inputs["data"] = to_json(data, pictures)
        inputs["data"] = without_controls(inputs["data"])
        with _root({each.name: each.for_print for each in pictures}) as root:
            compiler = typst.Compiler(
                root / template, root, font_paths=self._fonts, sys_inputs=inputs
            )
            del inputs  # Typst has its own copy
            yield compiler


@contextmanager
def _root(files: dict[str, bytes]) -> Iterator[Path]:
    """All that Typst may read. It takes bytes only from files, so these get a folder for a time."""
    if not files:
        yield TEMPLATES
        return
    with TemporaryDirectory(prefix="m6spell-") as folder:
        templates = {path.name: path.read_bytes() for path in TEMPLATES.glob("*.typ")}
        for name, content in (files | templates).items():
            Path(folder, name).write_bytes(content)
        yield Path(folder)
