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


SPELL = "spell {}\n  level: 1\n\n  > A small light floats over the target for one hour.\n"
BY_CODE_PAGE = {
    "cp1252": "Faerûn|10²|1d6×10|Crème brûlée|Señor|Dragão|Ærø|Mühe|1½ miles|à la|£5|Niño’s 90°|"
    "Þorn|Ìle|Drizzt’s Façade|naïve|Jötunn|Lothlórien|Sigilò|—|Magia é ação|Épée très sûre",
    "cp1250": "Příliš|Płomień|Mały płomień unosi się|Tűzgolyó és erős szél",
    "cp1251": "Огонь|Её щит|Вогняна куля",
    "cp1253": "Φωτιά",
}


@pytest.mark.parametrize(
    ("name", "encoding"), [(x, code) for code, own in BY_CODE_PAGE.items() for x in own.split("|")]
)
def test_a_name_in_a_windows_code_page_among_english_words(name, encoding):
    assert decode(SPELL.format(name).encode(encoding), "file").text == SPELL.format(name)


@pytest.mark.parametrize("stray", ["crème", "1½", "it’s", "Faerûn"])
@pytest.mark.parametrize("name", ["Płomień", "Огонь", "Say “stop”", "Café"])
def test_a_file_that_two_editors_saved(name, stray):
    data = SPELL.format(name).encode() + f"  > {stray}".encode("cp1252")
    assert decode(data, "file").text == f"{SPELL.format(name)}  > {stray}"


def test_a_picture_is_not_text():
    with pytest.raises(M6SpellError, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "card.png")


def test_a_huge_file_is_refused():
    with pytest.raises(M6SpellError, match="20 MB"):
        read_bytes(io.BytesIO(b" " * (limits.FILE_BYTES + 1)), "huge")
