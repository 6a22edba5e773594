"""Writes the app as static files: python -m tools.site [FOLDER]. It needs Node.js."""

import gzip
import json
import re
import shutil
import sys
import sysconfig
from base64 import b64encode
from hashlib import sha256
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, ZipInfo

import typst

from m6spell.output import fonts
from m6spell.output.view.emblems import FALLBACK, emblem_svg
from tools.commits import ROOT
from tools.site import parts

PIECE_BYTES = 2_000_000  # so that progress shows, and a broken download loses little
LATER = ("rocher", "typst", "pypdfium2")  # the editor, the typesetter and the PDF reader
# What the first paint needs has its own name on the host. The rest is packed into pieces.
PLAIN = re.compile(r"index\.html|start\.js|theme\.js|manifest\.json|.*\.(css|png|woff2)")
LICENCE = re.compile(r"(?i)/licenses/|(licen[cs]e|copying|notices?|ofl)(\.\w+)?$")
UNNEEDED = re.compile(
    r"\.dist-info/(?!METADATA)|/(tests|benchmarks)/|\.pyi$|^pypdfium2_cli/"
    r"|^rocher/vs/(nls\.messages\.(?!js)|assets/(ts|css|html|json)\.worker)"
)
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
}
ICON = b"""
#set page(width: 72pt, height: 72pt, margin: 15pt, fill: rgb("#3f4451"))
#image(bytes(sys.inputs.svg), format: "svg", width: 100%)
"""


def files_in(folder):
    """Less what Python and authors' tools leave about."""
    files = {x.relative_to(folder).as_posix(): x for x in sorted(folder.rglob("*")) if x.is_file()}
    left = re.compile(r"(^|/)(\.|__pycache__)|\.day\.json$")
    return {name: file.read_bytes() for name, file in files.items() if not left.search(name)}


def zipped(files):
    with ZipFile(stream := BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data)
    return stream.getvalue()


def bundled(files):
    """As site/framing.js reads it."""
    sizes = [(name, len(data)) for name, data in files.items()]
    return json.dumps(sizes).encode() + b"\n" + b"".join(files.values())


def python_files(libraries):
    """The bundles, and the standard library. Only our own sources stay: cards' plans hash them."""
    ours = {f"m6spell/{name}": data for name, data in files_in(ROOT / "m6spell").items()}
    ours["m6spell/language/spell.lark"] = (ROOT / "grammar/spell.lark").read_bytes()
    groups = {"python": ours, **{name: {} for name in LATER}}
    for (name, _), files in libraries.items():
        if name != parts.MPL_FROM:
            needed = {path: data for path, data in files.items() if not UNNEEDED.search(path)}
            groups[name if name in LATER else "python"] |= needed
    homes = dict.fromkeys(groups, parts.LIBRARY) | {"standard": "/lib/python"}
    groups["standard"] = parts.unzipped(parts.pyodide() / "python_stdlib.zip")
    sources = [(x, path) for x, files in groups.items() for path in files if path.endswith(".py")]
    code = parts.compiled({f"{homes[x]}/{path}": groups[x][path] for x, path in sources})
    for group, path in sources:
        compiled, name = code[f"{homes[group]}/{path}"], PurePosixPath(path)
        if path.startswith("m6spell/"):
            tag = f"cpython-{parts.PYTHON.replace('.', '')}"
            groups[group][f"{name.parent}/__pycache__/{name.stem}.{tag}.pyc"] = compiled
        else:
            del groups[group][path]
            groups[group][f"{path}c"] = compiled
    standard = {"pyodide/python_stdlib.zip": zipped(groups.pop("standard"))}
    return standard | {f"{name}.bundle": bundled(files) for name, files in groups.items()}


def page_files():
    files = files_in(ROOT / "site")
    shared = [ROOT / "m6spell/app/static" / name for name in ("frame.css", "theme.js")]
    shared += [fonts.FOLDER / f"{name}.woff2" for name in ("AlegreyaSans-Regular", "Cinzel-Bold")]
    files |= {file.name: file.read_bytes() for file in shared}
    inputs = {"svg": emblem_svg(FALLBACK).replace("currentColor", "#e3c27a")}
    for side in (192, 512):
        files[f"icon-{side}.png"] = typst.compile(ICON, format="png", ppi=side, sys_inputs=inputs)
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"):
        files[f"pyodide/{name}"] = (parts.pyodide() / name).read_bytes()
    return files | {"starter.zip": zipped(files_in(ROOT / "content"))}


def licences(libraries):
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    python = python if python.exists() else Path(sys.base_prefix, python.name)  # as on Windows
    texts = {"m6spell": (ROOT / "LICENSE").read_bytes()}
    texts |= {file.name: file.read_bytes() for file in sorted(fonts.FOLDER.glob("*-OFL.txt"))}
    texts[f"Pyodide {parts.PYODIDE}"] = (
        b"Unchanged but for its standard library being compiled. It is under the Mozilla Public\n"
        b"License 2.0, given below. Source: https://github.com/pyodide/pyodide\n"
    )
    texts["Python"] = python.read_bytes()
    for (name, version), files in libraries.items():
        found = {path: data for path, data in files.items() if LICENCE.search(path)}
        if name == parts.MPL_FROM:
            texts["Mozilla Public License 2.0"] = next(iter(found.values()))
            continue
        # A wheel with no such file states its licence in its metadata.
        found = found or {path: data for path, data in files.items() if path.endswith("METADATA")}
        texts |= {f"{name} {version}: {path.partition('/')[2]}": x for path, x in found.items()}
    sections = (f"==== {name} ====\n\n{x.decode(errors='replace')}" for name, x in texts.items())
    return "\n\n".join(sections).encode("utf-8-sig")  # the mark, for a host that names no charset


def hosted(files):
    """The files as the host has them, with a service worker that knows each by its checksum."""
    script, listed, written = files.pop("service-worker.js"), {}, {}
    for name, data in files.items():
        is_plain = bool(PLAIN.fullmatch(name))
        pieces = {name: data}
        if not is_plain:
            packed = gzip.compress(data, 6, mtime=0)
            cut = (packed[at : at + PIECE_BYTES] for at in range(0, len(packed), PIECE_BYTES))
            pieces = {f"pieces/{sha256(each).hexdigest()[:20]}.bin": each for each in cut}
        written |= pieces
        stage = "page" if is_plain or name.endswith(".js") else "first"
        listed[name] = {
            "type": TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"),
            "stage": "later" if name.removesuffix(".bundle") in LATER else stage,
            "packed": not is_plain,
            "pieces": [_piece(path, each) for path, each in pieces.items()],
        }
    version = sha256(json.dumps(listed).encode() + script).hexdigest()[:16]
    head = f'const VERSION = "{version}";\nconst FILES = {json.dumps(listed)};\n\n'
    return written | {"service-worker.js": head.encode() + script}


def _piece(path, data):
    integrity = f"sha256-{b64encode(sha256(data).digest()).decode()}"
    return {"path": path, "integrity": integrity, "size": len(data)}


def build(folder):
    if any(folder.glob("*")) and not (folder / "service-worker.js").exists():
        sys.exit(f"{folder} holds something other than the site. Name an empty folder.")
    libraries = parts.wheels()
    files = hosted(page_files() | python_files(libraries)) | {"licences.txt": licences(libraries)}
    shutil.rmtree(folder / "pieces", ignore_errors=True)
    (folder / "pieces").mkdir(parents=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return sum(map(len, files.values()))


if __name__ == "__main__":
    target = Path(sys.argv[1] if sys.argv[1:] else ROOT / "build/site")
    print(f"Wrote {build(target) / 1e6:.0f} MB to {target}. Any plain web server can serve it.")
