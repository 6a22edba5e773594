import os
import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

import pytest

from tests.support import typed

NOBODY = 65534


@pytest.fixture(scope="session")
def code_loaded(tmp_path_factory):
    """Python and this checkout may lie where only root can read them."""
    with chdir(tmp_path_factory.mktemp("warm")):
        Path("book.txt").write_text("Sink\nLevel: 1\nRange: 5 feet\nDuration: 1 turn\nIt sinks.")
        for line in ("init", "fmt", "list", "check", "build --format json", "convert . -o out"):
            assert typed(line).exit_code == 0
        assert typed("cast Thistle Volley --caster mira").exit_code == 0


@pytest.fixture
def ordinary_user(code_loaded):
    """A new project as the current folder, for a user whom permissions bind, as root is not."""
    if os.name == "nt":
        pytest.skip("these are Unix permissions")
    is_root = os.geteuid() == 0
    folder = Path(tempfile.mkdtemp())
    with chdir(folder):
        typed("init")
        if is_root:
            for path in (folder, *folder.iterdir()):
                os.chown(path, NOBODY, NOBODY)
            os.setresgid(NOBODY, NOBODY, 0)
            os.setresuid(NOBODY, NOBODY, 0)
        try:
            yield folder
        finally:
            if is_root:
                os.setresuid(0, 0, 0)
                os.setresgid(0, 0, 0)
    for path in (folder, *folder.iterdir()):
        path.chmod(0o700)
    shutil.rmtree(folder)
