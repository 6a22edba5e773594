import pytest

from tests.lsp.editor import Editor
from tests.support import ROOT


@pytest.fixture(scope="session")
def one_editor(tmp_path_factory):
    """Starting a server is most of a test's time, so they share one."""
    log = tmp_path_factory.mktemp("lsp") / "log"
    with log.open("wb") as stream:
        editor = Editor(cwd=ROOT, stderr=stream)
        yield editor
        assert (editor.quit(), log.read_text()) == (0, "")


@pytest.fixture
def editor(one_editor, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield one_editor
    for address in list(one_editor.texts):
        one_editor.close(address)
    one_editor.told.clear()
