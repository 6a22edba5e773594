"""Pictures, from an author's folder to what a handout holds."""

import base64
import json
import struct
import zlib
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from m6spell import project
from m6spell.output.pictures import picture_of
from m6spell.output.view.build import spell_view
from m6spell.prose import Figure, Paragraph, Run
from tests.support import run

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">{}</svg>'
DOT = '<circle cx="20" cy="10" r="9" fill="#c00"/>'


def raster(kind="PNG", size=(600, 400), mode="RGB", **options):
    Image.new(mode, size).save(saved := BytesIO(), kind, **options)
    return saved.getvalue()


def claiming(width, height):
    """A small PNG whose header says that it is a large one."""
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return raster()[:12] + header + struct.pack(">I", zlib.crc32(header)) + raster()[33:]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "zine/spells/art").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "zine")
    Path("m6spell.toml").touch()


def loaded(path, data=None, text="It flutters."):
    if data is not None:
        Path("spells", path).write_bytes(data if isinstance(data, bytes) else data.encode())
    Path("spells/moth.spell").write_text(f"spell Moth\n  level: 1\n  image: {path}\n  > {text}\n")
    found = project.load()
    return spell_view(found.grimoire.spells[0], found.grimoire), found.diagnostics


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (raster(), "png"),
        (raster("JPEG"), "jpeg"),
        (raster("JPEG", mode="CMYK"), "jpeg"),
        (raster(mode="I;16"), "png"),
        (raster("WEBP"), "webp"),
        (SVG.format(DOT).replace("40 20", "30 20").encode("utf-16"), "svg+xml"),
    ],
    ids=["png", "jpeg", "cmyk", "deep-grey", "webp", "svg"],
)
def test_a_picture_is_known_by_its_content(data, kind):
    view, said = loaded("art/moth.png", data)
    assert said == ()
    assert (view.image.media_type, round(view.image.aspect, 3)) == (f"image/{kind}", 1.5)


@pytest.mark.parametrize(
    ("path", "data", "code"),
    [
        ("art/none.png", None, "missing-picture"),
        ("art", None, "missing-picture"),
        ("https://example.invalid/moth.png", None, "picture-address"),
        ("../../moth.png", raster(), "picture-outside"),
        ("art/moth.png", claiming(9_000, 9_000), "huge-picture"),
        ("art/moth.png", claiming(90_000, 90_000), "huge-picture"),
        ("art/moth.png", raster()[:200], "bad-picture"),
        ("art/moth.gif", raster("GIF"), "bad-picture"),
        ("art/moth.svg", "", "bad-picture"),
        ("art/moth.svg", SVG.format("<g>"), "bad-picture"),
        ("art/moth.svg", SVG.format('<image href="wing.png"/>'), "bad-picture"),
    ],
    ids=lambda value: value[:14] if isinstance(value, str) else "",
)
def test_an_unusable_picture_is_named_and_left_out(path, data, code):
    view, (said,) = loaded(path, data)
    assert view.image is None
    assert (said.severity, said.code, said.span.line) == ("warning", code, 3)
    assert path in said.message


def test_slight_damage_that_a_browser_reads_past_is_mended():
    whole = raster(compress_level=1)
    view, said = loaded("art/moth.png", whole[:-12])
    assert (view.image.width, said) == (600, ())
    assert run("build", "--format", "book.pdf").exit_code == 0


def test_a_link_out_of_the_project_is_not_followed():
    Path("../moth.png").write_bytes(raster())
    try:
        Path("spells/art/moth.png").symlink_to(Path("../moth.png").resolve())
    except OSError:
        pytest.skip("this account may not make links")
    assert [each.code for each in loaded("art/moth.png")[1]] == ["picture-outside"]


def test_a_coarse_picture_is_printed_with_the_size_it_needs():
    view, (said,) = loaded("art/moth.png", raster(size=(100, 50)))
    assert view.image
    assert (said.code, said.hint[:9]) == ("coarse-picture", "750 × 375")


def test_a_photograph_is_turned_upright_and_loses_its_notes():
    notes = Image.Exif()
    notes.update({0x0112: 6, 0x010E: "at home"})
    picture = loaded("art/moth.jpg", raster("JPEG", exif=notes))[0].image
    assert (picture.width, picture.height) == (400, 600)
    assert b"at home" not in picture.for_web + picture.for_print


def test_a_drawing_keeps_nothing_that_runs_or_fetches():
    inline = base64.b64encode(picture_of(raster()).for_web).decode()
    parts = (
        "<script>one()</script><style>@import 'far.css'; g { fill: url(far.svg#a) }</style>"
        f'<a href="far.html" onclick="two()">{DOT}</a><foreignObject>three</foreignObject>'
        f'<rect fill="url(#near)"/><image href="data:image/png;base64,{inline}"/>'
    )
    kept = loaded("art/moth.svg", SVG.format(parts))[0].image.for_web.decode()
    assert not [word for word in ("one(", "two(", "three", "far.") if word in kept]
    assert all(part in kept for part in (DOT, "url(#near)", inline))


@pytest.mark.parametrize("written", ["art/a moth.png", "art/a%20moth.png", "art\\a moth.png"])
def test_a_picture_in_text_parts_its_paragraph(written):
    view, said = loaded("art/a moth.png", raster(), f"Look: ![A *moth*]({written}) ![lost](no.png)")
    assert view.text == (
        Paragraph((Run("Look:"),)),
        Figure(written, "A moth", view.image),
        Paragraph((Run("lost", italic=True),)),
    )
    assert [(each.code, each.span.line) for each in said] == [("missing-picture", 4)]


def test_the_database_names_an_image_only_where_there_is_one():
    loaded("art/moth.png", raster())
    Path("plain.spell").write_text("spell Plain\n  level: 1\n  > Nothing.\n")
    assert run("build", "--format", "json", "-o", "out", "--strict").exit_code == 0
    moth, plain = json.loads(Path("out/spells.json").read_text())["spells"]
    assert (moth["image"], "image" in plain) == ("art/moth.png", False)
    assert (moth["picture_folder"], "picture_folder" in plain) == ("spells", False)


def test_a_build_from_the_database_finds_pictures_named_from_a_subfolder():
    Path("shared.png").write_bytes(raster(size=(700, 400)))
    before, _ = loaded("art/moth.png", raster(), "![Wings](../shared.png)")
    assert run("build", "--format", "json", "-o", "out", "--strict").exit_code == 0
    found = project.load([Path("out/spells.json")])
    after = spell_view(found.grimoire.spells[0], found.grimoire)
    assert found.diagnostics == ()
    assert (after.image, after.text[0].picture) == (before.image, before.text[0].picture)
    assert after.image.width == 600
