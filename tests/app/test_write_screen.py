"""Saving, clashes, renaming and pictures, through the editor."""

import re
from pathlib import Path

from playwright.sync_api import expect

from m6spell.project import load
from tests.app.visits import (
    click,
    drop,
    editor_text,
    names,
    notice,
    picture,
    sees,
    set_text,
    spells,
)

ASH = "spell Ash\n  level: 0\n  > It settles.\n"
BELL = "spell Bell\n  level: 1\n  > It rings, unlike [[Ash]].\n"
COAL = "spell Coal\n  level: 2\n  > It glows.\n"
FILE = Path("spells.spell")


def change_on_disk(old, new):
    FILE.write_text(FILE.read_text().replace(old, new))


def holds(page, text):
    page.wait_for_function("text => monaco.editor.getModels()[0].getValue() === text", arg=text)
    return True


def test_a_rename_is_followed_and_a_typo_saved_at_once_is_called_one(server, page):
    FILE.write_text(f"{ASH}\n{BELL}")
    settings = Path("m6spell.toml")
    settings.write_text(settings.read_text() + 'spells = ["Ash"]\n')
    page.goto(server.address + "write?spell=ash")
    set_text(page, ASH.replace("Ash", "Cinder"))
    click(page, "Save")
    assert sees(page, "Saved.")
    assert "[[Cinder]]" in spells()["Bell"].text
    click(page, "Rename")
    page.get_by_label("New name").fill("Grey Snow")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Grey Snow")
    project = load()
    assert (project.grimoire.settings.casters["mira"].spells, project.diagnostics) == (
        ("Grey Snow",),
        (),
    )

    page.evaluate("monaco.editor.getEditors()[0].focus()")
    page.keyboard.press("Control+End")
    page.keyboard.insert_text("  rnage: touch")
    page.keyboard.press("Control+s")
    expect(notice(page)).to_contain_text("Saved, but it has a mistake")


def test_a_whole_file_keeps_a_spell_added_on_disk_and_marks_a_clash(server, page):
    FILE.write_text(f"{ASH}\n{BELL}")
    page.goto(server.address + "write?file=spells.spell")
    set_text(page, FILE.read_text().replace("settles", "drifts"))
    change_on_disk("It settles.", "It sinks.")
    FILE.write_text(f"{FILE.read_text()}\n{COAL}")
    click(page, "Save")
    expect(page.locator("#mine mark")).to_have_text(["> It drifts."])
    expect(page.locator("#theirs mark")).to_have_text(["> It sinks."])
    change_on_disk("It sinks.", "It swims.")  # while the question is open
    click(page, "Save mine")
    expect(page.locator("#theirs mark")).to_have_text(["> It swims."])
    click(page, "Save mine")
    expect(notice(page)).to_contain_text("Saved")
    assert (
        editor_text(page)
        == FILE.read_text()
        == f"{ASH}\n{BELL}\n{COAL}".replace("settles", "drifts")
    )


def test_after_a_clash_there_is_one_of_each_spell_and_the_files_text_is_the_files(server, page):
    FILE.write_text(BELL.replace("[[Ash]]", "wool"))
    page.goto(server.address + "write?spell=bell")
    set_text(page, both := f"{FILE.read_text()}\n{COAL}")
    click(page, "Save")
    assert sees(page, "Saved.")
    change_on_disk("glows", "smokes")
    set_text(page, both.replace("glows", "cracks"))
    click(page, "Save")
    click(page, "Save mine")
    expect(page.locator("#state")).to_have_text("Saved")
    assert (names(), spells()["Coal"].text) == (["Bell", "Coal"], "It cracks.")

    for word, buttons in (
        ("hisses", ["Use the file's"]),
        ("spits", ["Keep writing", "Discard changes"]),
    ):
        set_text(page, both.replace("glows", "is mine"))
        FILE.write_text(both.replace("glows", word))
        click(page, "Save")
        assert sees(page, "changed elsewhere")
        for button in buttons:
            click(page, button)
        assert holds(page, FILE.read_text())
        expect(page.locator("#state")).to_have_text("Saved")

    set_text(page, both)
    FILE.write_text(ASH)
    click(page, "Save")
    click(page, "Use the file's")
    assert sees(page, "Bell has been renamed or deleted.")
    assert editor_text(page) == ASH


def test_a_picture_is_chosen_or_dropped_and_said_to_be_crowded_out(server, page):
    FILE.write_text(ASH)
    page.goto(server.address + "write?spell=ash")
    editor_text(page)
    teal, red = picture(), picture(color="red")
    with page.expect_file_chooser() as chooser:
        click(page, "Picture…")
    chooser.value.set_files({"name": "My Ash.PNG", "mimeType": "image/png", "buffer": teal})
    assert holds(page, ASH.replace("  >", "  image: art/my-ash.png\n  >"))
    drop(page, "#editor .view-lines", "my ash.png", red)
    text = ASH.replace("  >", "  image: art/my-ash-2.png\n  >")
    assert holds(page, text)
    drop(page, "#shown", "notes.png", b"no picture")
    expect(notice(page)).to_contain_text(re.compile("picture .notes.png"))
    assert {file.name: file.read_bytes() for file in Path("art").iterdir()} == {
        "my-ash.png": teal,
        "my-ash-2.png": red,
    }
    click(page, "Save")
    assert sees(page, "Saved.")
    assert load().grimoire.pictures.of_spell(spells()["Ash"], "art/my-ash-2.png")
    set_text(page, text + "  >\n  > ![](art/my-ash.png)\n" * 9)
    expect(page.locator("#marks")).to_contain_text("no room for a picture")


def test_a_link_is_completed_from_the_project(server, page):
    FILE.write_text(f"{ASH}\n{COAL}")
    page.goto(server.address + "write?spell=ash")
    editor_text(page)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("End")
    page.keyboard.type(" 🔥 [[Coa")
    expect(page.locator(".suggest-widget .focused")).to_contain_text("Coal")
    page.keyboard.press("Enter")
    assert holds(page, ASH.replace("settles.", "settles. 🔥 [[Coal]]"))
