"""Finding, copying, deleting and undoing, through the screens."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import expect

from tests.app.visits import address_in, ask, at_rest, click, names, notice, sees, slow_double_click

ASH = "spell Ash\n  level: 0\n  ritual: yes\n  > It settles.\n"
BELL = "spell Bell\n  level: 1\n  concentration: yes\n  > It rings.\n"
COAL = "spell Coal\n  level: 2\n  effect burn: 8d6 fire\n  > It deals {burn} damage.\n"
NOTE = "# Ideas for next week:\n# a bigger bell\n"


def test_search_finds_what_the_cards_show_and_can_leave_out(server, page):
    Path("spells.spell").write_text(f"{ASH}\n{BELL}\n{COAL}")
    page.goto(server.address)
    shown = page.locator(".spells b")
    for words, found in {
        "ritual": ["Ash"],
        "concentration": ["Bell"],
        "cantrip": ["Ash"],
        "8d6": ["Coal"],
        "-ritual": ["Bell", "Coal"],
        'it -8d6 -"it rings"': ["Ash"],
        "": ["Ash", "Bell", "Coal"],
    }.items():
        page.get_by_label("Search").fill(words)
        expect(shown).to_have_text(found)
    page.get_by_label("Casting").select_option("Not Concentration")
    expect(shown).to_have_text(["Ash", "Coal"])
    page.get_by_label("Level").select_option("Not Cantrip")
    expect(shown).to_have_text(["Coal"])
    copy, delete = (page.get_by_label(f"{x} Coal").bounding_box() for x in ("Copy", "Delete"))
    assert min(copy["height"], delete["height"]) >= 40
    assert delete["x"] - copy["x"] - copy["width"] >= 8


def test_a_deletion_keeps_comments_tells_of_lists_and_has_its_own_undo(server, page):
    file, settings = Path("spells.spell"), Path("m6spell.toml")
    file.write_text(f"{ASH}\n{BELL}\n{NOTE}\n{COAL}")
    settings.write_text(settings.read_text() + 'spells = ["Bell", "Coal"]\n')
    page.goto(server.address)
    click(page, "Delete Bell")
    expect(notice(page)).to_contain_text(re.compile("Deleted Bell.*mira", re.I | re.S))
    assert NOTE in file.read_text()

    other_tab = {"kind": "spell", "file": file.name, "old": ASH, "text": ASH + "  > Slowly.\n"}
    assert ask(server, "write/save", other_tab)[0] == 200
    notice(page).get_by_role("button", name="Undo").click()
    assert sees(page, "Undid deleting Bell.")
    assert (names(), "Slowly." in file.read_text()) == (["Ash", "Bell", "Coal"], True)
    assert ('"Bell"' in settings.read_text(), file.read_text().count(NOTE)) == (True, 1)


def test_a_double_click_or_a_request_sent_twice_acts_once(server, page):
    Path("spells.spell").write_text(f"{ASH}\n{BELL}\n{COAL}")
    page.goto(server.address)
    slow_double_click(page, page.get_by_label("Delete Ash"))
    assert names() == ["Bell", "Coal"]
    page.get_by_label("Delete Bell").dblclick()
    assert sees(page, "Deleted Bell.")
    slow_double_click(page, page.locator("#undo"))
    assert names() == ["Bell", "Coal"]
    for start in ("undo/", "library/copy/coal", "library/delete/bell"):
        address = address_in(server, "library", start)
        assert [ask(server, address, {})[0] for _ in range(2)] == [204, 422]
    assert names() == ["Ash", "Coal", "Coal 2"]
    page.reload()
    at_rest(page)
    page.get_by_label("Copy Ash").dblclick()
    assert sees(page, "This is a copy of Ash.")
    assert names() == ["Ash", "Ash 2", "Coal", "Coal 2"]


def test_two_apps_on_one_folder_keep_all_that_they_call_saved(start):
    def save_many(server, letter):
        form = {"kind": "new", "file": "spells.spell", "old": ""}
        texts = (f"spell {letter}{number}\n  level: 1\n  > Hi.\n" for number in range(40))
        return [ask(server, "write/save", form | {"text": text})[0] for text in texts]

    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(save_many, (start(), start()), "AB"))
    assert (answers, len(names())) == ([[200] * 40] * 2, 81)


def test_the_menus_follow_the_spells_without_a_reload(server, page):
    Path("spells.spell").write_text(f"{ASH}\n{BELL}\n{COAL}")
    page.goto(server.address + "library")
    levels = page.locator("#filter-level > option")
    page.get_by_label("Delete Coal").click()
    expect(levels).to_have_text(["Any level", "Cantrip", "Level 1"])
    page.locator("#filter-level").select_option("1")
    assert sees(page, "1 of 2 spells")
    page.get_by_label("Delete Bell").click()
    assert sees(page, "0 of 1 spell")
    expect(page.locator("#filter-level")).to_have_value("1")
