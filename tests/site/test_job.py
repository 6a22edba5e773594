"""The whole job, from a plain static server and then with none."""

import json
from io import BytesIO
from zipfile import ZipFile

import typst
from PIL import Image

from m6spell.project import load
from tests.app.visits import click, drop, sees, set_text
from tests.site.visiting import browsing, downloaded, follow, go, hosting, opened, pages_of
from tests.support import run

BOOK = """
= Salt Charms
== Hail Dart
_1st-level evocation (wizard)_ \\
*Casting Time:* 1 action \\
*Range:* 60 feet \\
*Duration:* Instantaneous

One creature takes 2d10 cold damage.
== Dry Socks
_1st-level transmutation (cleric)_ \\
*Casting Time:* 1 action \\
*Range:* Touch \\
*Duration:* 1 day

They stay dry.
"""
# It has a word of its own for a level, which m6spell must be taught.
ODD_BOOK = "\n\n".join(
    f"== {name} Charm\n*Rung:* {at % 3 + 2} \\\n*Range:* 9 feet \\\n*Duration:* 1 turn\n\n"
    f"Every {name.lower()} within reach is mended, and stays as dry as a hayloft."
    for at, name in enumerate(("Net", "Oar", "Sail", "Keel", "Rope", "Creel"))
)
SPELL = """\
spell Moth Lamp
  level: 1
  range: touch
  duration: 1 hour

  > It glows <img src=x onerror=alert(1)></script> softly.
"""
WIDTH = "(image) => image.decode().then(() => image.naturalWidth)"
SECRET = b"Taken at home"


def photograph():
    """On its side, as a phone stores one, and with words that must reach no output."""
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: SECRET.decode()})
    Image.new("RGB", (600, 900), "teal").save(file := BytesIO(), "JPEG", exif=exif, comment=SECRET)
    return file.getvalue()


def test_a_book_becomes_a_deck_and_all_is_there_offline(site, playwright, tmp_path):
    asked, faults, profile = [], [], tmp_path / "profile"

    def watch(context):
        context.on("request", lambda request: asked.append(request.url))
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("dialog", lambda dialog: faults.append(dialog.message))
        context.on("console", lambda said: "Security Policy" in said.text and faults.append(said))

    with hosting(site) as host, browsing(playwright, profile) as context:
        watch(context)
        tab, screen = opened(context, host.address)
        assert sees(screen, "Bottled Thunder")
        assert tab.inner_text("#downloaded") == "Never downloaded."
        follow(screen, "Import")
        with screen.expect_navigation():
            drop(screen, "#books", "charms.pdf", typst.compile(BOOK.encode()))
        follow(screen, "Add 2 spells")
        assert sees(screen, "Added 2 spells.")

        follow(screen, "Import")
        with screen.expect_navigation():
            drop(screen, "#books", "mending.pdf", typst.compile(ODD_BOOK.encode()))
        assert screen.get_by_alt_text("Page 1 of the book").evaluate(WIDTH) > 100
        click(screen, "Level")
        assert sees(screen, "Read again: 6 spells, 6 changed.")
        follow(screen, "Add 6 spells")

        follow(screen, "New spell")
        set_text(screen, SPELL)
        photo = {"name": "moth.jpg", "mimeType": "image/jpeg", "buffer": photograph()}
        screen.set_input_files("#picture", photo)
        screen.wait_for_function(
            "() => monaco.editor.getModels()[0].getValue().includes('moth.jpg')"
        )
        screen.get_by_alt_text("for Moth Lamp").wait_for()
        click(screen, "Save")
        screen.wait_for_selector("#state:text-is('Saved')")

        go(screen, "party?new=1")
        screen.get_by_label("Name").fill("Old Meg")
        with screen.expect_navigation():
            screen.get_by_label("Name").press("Enter")
        screen.get_by_label("Hail Dart").check()
        screen.get_by_label("Moth Lamp").check()
        follow(screen, "Print Old Meg's deck")
        deck = downloaded(tab, screen.locator("[id='get-cards.pdf']"))
        assert {"Hail", "Moth", "softly."} <= {word for page in pages_of(deck) for word in page}
        assert (b"/Width 900" in deck, b"/Height 600" in deck, SECRET in deck) == (1, 1, 0)

        go(screen, "table?caster=Old Meg")
        screen.get_by_label("Your own dice").fill("6, 5")
        screen.get_by_role("button", name="Hail Dart").click()
        assert sees(screen, "Undo the last cast")
        tab.wait_for_selector("body[data-whole]")

    with browsing(playwright, profile) as context:  # the server has gone
        watch(context)
        tab, screen = opened(context, host.address + "#table?caster=Old+Meg")
        assert sees(screen, "Undo the last cast")
        go(screen, "print?caster=Old Meg")
        assert pages_of(downloaded(tab, screen.locator("[id='get-cards.pdf']"))) == pages_of(deck)
        screen.locator("#more summary").click()
        database = downloaded(tab, screen.locator("#get-json"))
        ZipFile(BytesIO(downloaded(tab, tab.locator("#download")))).extractall(tmp_path / "mine")
        tab.wait_for_selector("#downloaded:not(.warning)")

    assert faults == []
    home = host.address.removesuffix(f"{site.name}/")
    assert [
        url for url in asked if not url.startswith((host.address, f"blob:{home}", "data:"))
    ] == []
    levels = {spell.name: spell.level for spell in load([tmp_path / "mine"]).grimoire.spells}
    assert (levels["Sail Charm"], levels["Dry Socks"]) == (4, 1)
    formats = ("--format", "json", "--format", "cards.pdf")
    built = run(
        "build", f"{tmp_path}/mine", "--caster", "Old Meg", *formats, "-o", f"{tmp_path}/out"
    )
    assert built.exit_code == 0
    assert len(json.loads(database)["spells"]) == 2
    assert (tmp_path / "out/spells.json").read_bytes() == database
    assert pages_of((tmp_path / "out/cards.pdf").read_bytes()) == pages_of(deck)
