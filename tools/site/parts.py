"""What the site takes from PyPI and npm, and compiling Python for it. All of it is cached."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from hashlib import sha256
from importlib.util import decode_source
from pathlib import Path
from zipfile import ZipFile

from tools.commits import ROOT

PYODIDE = "314.0.8"
PYTHON = "3.14"
WASM = "pyemscripten_2026_0_wasm32"
# PyYAML and MarkupSafe have no wheel for a browser, but work without their compiled halves.
PLATFORMS = (WASM, "manylinux2014_x86_64")
PINS = {"rpds-py": "2026.12.2"}  # where constraints.txt's version has no wheel for a browser
MPL_FROM = "pathspec"  # Pyodide comes without the text of its licence, which this one shares
UNUSED = {"filelock", "lsprotocol", "pillow", "psutil", "pygls", "pygments"}  # by a browser
LIBRARY = "/m6spell"  # where the worker puts all of it
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "m6spell-site"


def normal(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def cached(name, make):
    """A folder that is there only once `make` has filled it."""
    folder = CACHE / name
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            make(made := Path(scratch, "made"))
            made.rename(folder)
    return folder


def program(name):
    return shutil.which(name) or sys.exit(f"Building the site needs Node.js: {name} was not found.")


def pyodide():
    def fetch(folder):
        command = [program("npm"), "pack", "--silent", f"pyodide@{PYODIDE}"]
        subprocess.run(command, cwd=folder.parent, check=True, stdout=subprocess.DEVNULL)
        folder.mkdir()
        with tarfile.open(folder.parent / f"pyodide-{PYODIDE}.tgz") as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                (folder / Path(member.name).name).write_bytes(archive.extractfile(member).read())

    return cached(f"pyodide-{PYODIDE}", fetch)


def wheels():
    """Each library's files, by its name and version."""
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pairs = (line.split("==") for line in lines if "==" in line)
    pins = {normal(name): version for name, version in pairs} | PINS
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    names = {normal(re.match(r"[\w.-]+", each)[0]) for each in project["dependencies"]}
    wanted = sorted({*names, MPL_FROM} - UNUSED)
    constraints = "".join(f"{name}=={version}\n" for name, version in pins.items())

    def fetch(folder):
        (file := folder.with_name("pins.txt")).write_text(constraints, encoding="utf-8")
        command = [sys.executable, "-m", "pip", "download", "-qq", "--disable-pip-version-check"]
        command += ["--only-binary=:all:", f"--python-version={PYTHON}", "-c", file, "-d", folder]
        subprocess.run([*command, *(f"--platform={x}" for x in PLATFORMS), *wanted], check=True)

    key = sha256(f"{wanted}{constraints}{PLATFORMS}".encode()).hexdigest()[:16]
    found = {}
    for wheel in sorted(cached(f"wheels-{key}", fetch).glob("*.whl")):
        name, version = wheel.name.split("-")[:2]
        if (name := normal(name)) not in pins:
            sys.exit(f"The site needs {name}, which constraints.txt does not pin.")
        if name not in UNUSED:
            found[name, version] = {
                path: data
                for path, data in unzipped(wheel).items()
                if WASM in wheel.name or not path.endswith(".so")
            }
    return found


def unzipped(file):
    with ZipFile(file) as archive:
        return {x.filename: archive.read(x) for x in archive.infolist() if not x.is_dir()}


def compiled(sources):
    """Each one's bytecode, by its path in the worker. Compiling would be most of every start."""
    folder = cached(f"compiled-{PYODIDE}", Path.mkdir)
    keys = {path: sha256(path.encode() + data).hexdigest() for path, data in sources.items()}
    missing = [(key, path) for path, key in keys.items() if not (folder / key).exists()]
    if missing:
        with tempfile.TemporaryDirectory() as scratch:
            jobs = [(key, path, decode_source(sources[path])) for key, path in missing]
            (file := Path(scratch, "jobs.json")).write_text(json.dumps(jobs), encoding="utf-8")
            script = Path(__file__).with_name("compile.mjs")
            subprocess.run([program("node"), script, pyodide(), file, folder], check=True)
    return {path: (folder / key).read_bytes() for path, key in keys.items()}
