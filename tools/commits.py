"""Copies of m6spell's code, from this checkout or from any commit, and how to run one."""

import io
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import click

ROOT = Path(__file__).resolve().parent.parent
CODE = ("m6spell", "grammar")


def copy_code(commit: str | None, folder: Path) -> Path:
    """Without a commit it copies the checkout, which can then be edited while the copy runs."""
    if commit is None:
        for name in CODE:
            shutil.copytree(
                ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        return folder
    command = ["git", "archive", "--format=zip", commit, *CODE]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        raise click.ClickException(f"git archive: {archive.stderr.decode().strip()}")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return folder


def importing(code: Path) -> dict[str, str]:
    """The environment in which Python, started outside a checkout, takes m6spell from `code`."""
    return {**os.environ, "PYTHONPATH": str(code)}
