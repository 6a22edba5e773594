import io

import pytest

from m6spell.files import decode, read_bytes
from m6spell.model import limits
from m6spell.model.diagnostics import M6SpellError

WESTERN = [
    "spell Café\n",
    "> “Déjà vu” — 1d6 × 10’\n",
    "é",
    "range: 30\u00a0ft",
    "½ damage",
    "a–b",
    "ñandú",
]
OTHER = ["spell Ж\n", "λ", "火", "spell Příliš žluťoučký\n", "🔥", "*" * 5000 + "é", "d6−1", ""]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", WESTERN)
def test_western_text_in_each_encoding(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding), "file").text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", OTHER, ids=range(len(OTHER)))
def test_other_scripts(text, encoding):
    assert decode(text.encode(encoding), "file").text == text


def test_a_picture_is_not_text():
    with pytest.raises(M6SpellError, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "card.png")


def test_a_huge_file_is_refused():
    with pytest.raises(M6SpellError, match="20 MB"):
        read_bytes(io.BytesIO(b" " * (limits.FILE_BYTES + 1)), "huge")
