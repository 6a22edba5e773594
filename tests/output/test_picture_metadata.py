"""A picture's metadata never leaves it, and its looks always do."""

import re
import zlib
from base64 import b64decode, b64encode
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from m6spell.language.mistake import Mistake
from m6spell.output.formats import FILES
from m6spell.output.pictures import picture_of
from tests.support import all_files, typed

SECRET = b"HOMEPLACE"
XMP = b'<x:xmpmeta xmlns:x="adobe:ns:meta/">HOMEPLACE</x:xmpmeta>'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">{}</svg>'
RED, BLUE = (255, 0, 0), (0, 0, 255)


def saved(image, kind, **options):
    image.save(stream := BytesIO(), kind, **options)
    return stream.getvalue()


def swapping_profile():
    """sRGB with red and blue changed over, and a note of its owner."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = re.sub(rb"[rb]XYZ", lambda tag: b"bXYZ" if tag[0] == b"rXYZ" else b"rXYZ", srgb)
    return (len(swapped) + 12).to_bytes(4) + swapped[4:] + SECRET.ljust(12, b"\0")


def located(kind, place="everywhere"):
    """On its side, its left half is red."""
    image = Image.new("RGB", (64, 32), RED)
    image.paste(BLUE, (32, 0, 64, 32))
    exif, chunks = Image.Exif(), PngImagePlugin.PngInfo()
    exif.update({0x0112: 6, 0x010E: SECRET.decode()})
    chunks.add_text("Comment", SECRET.decode(), zip=True)
    chunks.add(b"prVt", SECRET)
    places = {"exif": exif, "xmp": XMP, "comment": SECRET, "pnginfo": chunks}
    places["icc_profile"] = swapping_profile()
    chosen = {key: value for key, value in places.items() if place in (key, "everywhere")}
    return saved(image, kind, **chosen) + SECRET * (place in ("end", "everywhere"))


def drawing():
    inline = f"data:image/jpeg;base64,{b64encode(located('JPEG')).decode()}"
    return f"""<!DOCTYPE svg [<!ENTITY ns "urn:HOMEPLACE">]><?editor HOMEPLACE?><!-- HOMEPLACE -->
    <svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" xmlns:e="&ns;"
      viewBox="0 0 40 20" e:file="HOMEPLACE" content="HOMEPLACE" data-name="HOMEPLACE">
      <title>HOMEPLACE</title><desc>HOMEPLACE</desc><metadata>HOMEPLACE</metadata>
      <e:note>HOMEPLACE</e:note>
      <style>/* HOMEPLACE */ g {{ cursor: url({inline});
        mask: url(data:text/plain,HOMEPLACE) }}</style>
      <g id="HOMEPLACE" class="HOMEPLACE" aria-label="HOMEPLACE">HOMEPLACE
        <image x:href="{inline}" x:title="HOMEPLACE" width="20" height="20"/></g>
    </svg>""".encode()


def leaks(data):
    """As it stands, or inside base64 or deflated data, however deep."""
    inner = [b64decode(each) for each in re.findall(rb"base64,([\w+/=]+)", data)]
    for start in re.finditer(rb"(?:stream\n|\0\0)(?=x[\x01\x5e\x9c\xda])", data):
        with suppress(zlib.error):
            inner.append(zlib.decompressobj().decompress(memoryview(data)[start.end() :]))
    return SECRET in data or any(map(leaks, inner))


@pytest.mark.parametrize(
    ("kind", "place"),
    [
        *(("JPEG", each) for each in ("exif", "comment", "icc_profile", "end", "everywhere")),
        *(("PNG", each) for each in ("exif", "pnginfo", "icc_profile", "end")),
        *(("WEBP", each) for each in ("exif", "xmp", "icc_profile")),
    ],
)
def test_no_part_of_a_file_but_its_pixels_is_kept(kind, place):
    picture = picture_of(data := located(kind, place))
    assert leaks(data)
    assert not leaks(picture.for_web + picture.for_print)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_it_keeps_its_way_up_and_its_colours(kind):
    image = Image.open(BytesIO(picture_of(located(kind)).for_web))
    assert image.size == (32, 64)
    assert image.getpixel((16, 8)) == pytest.approx(BLUE, abs=6)  # as its profile has red
    assert image.getpixel((16, 56)) == pytest.approx(RED, abs=6)


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
def test_a_png_keeps_every_pixel_and_its_transparency(mode):
    noise = Image.frombytes("RGBA", (16, 16), bytes(range(256)) * 4).convert(mode)
    data = saved(noise, "PNG", **({"transparency": 4} if mode == "L" else {}))
    before, after = (Image.open(BytesIO(each)) for each in (data, picture_of(data).for_web))
    assert after.convert("RGBA").tobytes() == before.convert("RGBA").tobytes()


def test_a_drawing_keeps_its_lettering_and_the_names_that_it_uses():
    parts = (
        '<style>.ink { fill: red }</style><path id="a b" d="M0 0"/><use href="#a%20b" class="ink"/>'
        "<text>One <title>note</title>two <tspan>three</tspan><desc/> four</text>"
    )
    kept = picture_of(SVG.format(parts).encode()).for_web.decode()
    assert re.sub("<title>note</title>|<desc/>", "", parts) in kept


@pytest.mark.parametrize(
    "svg",
    [
        '<!DOCTYPE svg [<!ENTITY e SYSTEM "note.txt">]>' + SVG.format("<text>&e;</text>"),
        '<?xml version="1.0" encoding="unheard-of"?>' + SVG.format(""),
        SVG.format("<g>" * 5000 + "</g>" * 5000),
        SVG.format('<image href="data:image/png;base64,é"/>'),
    ],
    ids=["another file", "encoding", "depth", "base64"],
)
def test_a_drawing_that_cannot_be_vetted_is_refused(svg):
    with pytest.raises(Mistake):
        picture_of(svg.encode())


def test_no_output_holds_it_wherever_a_picture_is_used(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pictures = {f"a.{kind.lower()}": located(kind) for kind in ("JPEG", "PNG", "WEBP")}
    for name, data in (pictures | {"a.svg": drawing()}).items():
        Path(name).write_bytes(data)
    Path("intro.md").write_text("# Hello\n\n![](a.svg)\n")
    Path("m6spell.toml").write_text(
        '[print]\nbacks = "long-edge"\nback_image = "a.jpeg"\nemblems.Arcane = "a.svg"\n'
        '[book]\ncover = "a.webp"\nbefore = "intro.md"\nbooklet = true\n'
    )
    text = "".join(f"> ![]({name})\n>\n" for name in (*pictures, "a.svg"))
    Path("a.spell").write_text(f"spell Moth\nlevel: 1\nimage: a.jpeg\n{text}> It flutters.\n")
    built = typed(f"build --format {','.join(FILES)} --no-reference-cards --size mini")
    assert (built.exit_code, "left out" in built.stderr) == (0, False), built.stderr
    outputs = all_files("build")
    assert {Path(name).suffix for name in outputs} >= {".jpeg", ".png", ".webp", ".svg", ".pdf"}
    assert [name for name, data in outputs.items() if leaks(data)] == []
