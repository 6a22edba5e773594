"""Renaming, copying, deleting and saving spells, with all that follows, and taking it back."""

from pathlib import Path

import pytest

from m6spell import project as ops
from m6spell.model.diagnostics import M6SpellError
from tests.support import all_files, typed

MOTH = "spell Moth\n  level: 1\n  > A pale moth circles your head and lights the way home.\n"
GNAT = "spell Gnat\n  level: 1\n  > It bites, and flies as [[moth]] does.\n"
WASP = "spell Wasp\n  level: 2\n  > It stings whoever stands nearest to the jam.\n"
SETTINGS = """\
[casters.mira]
attributes = { Knowledge = 3 }
skills = { Arcane = 2 }
spells = [
  "Moth",  # from her aunt
  "Gnat",
]
"""
FILE, TOML = Path("a.spell"), Path("m6spell.toml")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    FILE.write_text(f"source: Fens\n\n{MOTH}\n{GNAT}\n{WASP}")
    TOML.write_text(SETTINGS)


def do(operation, *arguments, **options):
    return ops.perform([], lambda: operation(ops.load(), *arguments, **options))


def to(operation, name, *arguments):
    return do(operation, ops.load().grimoire.find(name), *arguments)


def edit(old, new, file=FILE):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


def names():
    return [each.spell.name for each in ops.load().parsed]


def said(change):
    return " / ".join(each.message for each in change.notices)


def refusal(operation, *arguments):
    before = all_files()
    with pytest.raises(M6SpellError) as problem:
        operation(*arguments)
    assert all_files() == before
    return problem.value


def test_a_rename_reaches_every_file_that_names_the_spell_and_changes_nothing_else():
    Path("more").mkdir()
    other = "# [[Moth]]\r\nterm Lit\r\n  > By [[Moth]], not \\[[Moth]].\r\n"
    Path("more/b.spell").write_bytes(other.encode())
    Path("intro.md").write_text("# Start\n\nSee [[ Moth ]].\n")
    edit("[casters", 'print.spell = "moth"\nbook.before = "intro.md"\n[casters', TOML)
    expected = all_files()
    for name, old, new in (
        ("a.spell", "spell Moth", "spell Lamp Fly"),
        ("a.spell", "[[moth]]", "[[Lamp Fly]]"),
        ("more/b.spell", "By [[Moth]]", "By [[Lamp Fly]]"),
        ("intro.md", "[[ Moth ]]", "[[Lamp Fly]]"),
        ("m6spell.toml", '"Moth"', '"Lamp Fly"'),
        ("m6spell.toml", '"moth"', '"Lamp Fly"'),
    ):
        expected[name] = expected[name].replace(old.encode(), new.encode())
    result = typed("rename moth 'Lamp Fly' a.spell")
    assert (result.exit_code, all_files()) == (0, expected)
    assert "Renamed Moth to Lamp Fly." in result.stderr
    assert typed("check --strict").exit_code == 0


def test_a_rename_leaves_what_refers_to_a_namesake():
    other = f"source: Hills\n\n{MOTH.replace('pale', 'grey')}\n{GNAT.replace('Gnat', 'Midge')}"
    Path("b.spell").write_text(other)
    edit('"Moth"', '"moth-hills"', TOML)
    assert "ambiguous-spell" in typed("rename Moth Lamp").stderr
    assert typed("rename Moth Lamp a.spell").exit_code == 0
    assert (Path("b.spell").read_text(), "[[Lamp]]" in FILE.read_text()) == (other, True)
    assert TOML.read_text() == SETTINGS  # the id has gone with the need for it


@pytest.mark.parametrize("name", ["wasp", "", " ", "A]]b", ": x", "a\x7fb", "x" * 501])
def test_a_name_that_cannot_be(name):
    refusal(to, ops.rename_spell, "Moth", name)


def test_nothing_is_renamed_while_the_lists_cannot_be_read():
    edit("]\n", "\n", TOML)
    assert "nothing was renamed" in str(refusal(to, ops.rename_spell, "Moth", "Lamp"))


def test_an_editor_can_look_at_a_rename_of_unsaved_text():
    before, unsaved = all_files(), f"# Draft\n\n{MOTH}\n{GNAT}"
    loaded = ops.load(unsaved={FILE: unsaved})
    change = ops.rename_spell(loaded, loaded.grimoire.find("Moth"), "Lamp")
    renamed = unsaved.replace("spell Moth", "spell Lamp").replace("[[moth]]", "[[Lamp]]")
    assert (change.edits[0].texts, all_files()) == ((unsaved, renamed), before)
    assert refusal(ops.apply, change).diagnostics[0].code == "file-changed"


def test_a_deletion_keeps_the_comments_below_and_leaves_no_dead_name():
    edit("home.\n", "home.\n  # Too weak?\n\n# Biters\n\n# To do: more\n")
    before = all_files()
    change = to(ops.delete_spell, "Moth")
    assert FILE.read_text().startswith("source: Fens\n\n# Biters\n\n# To do: more\n\nspell Gnat")
    assert "flies as moth does" in FILE.read_text()
    assert "mira's list no longer has" in said(change) and "# from her aunt" in TOML.read_text()
    assert typed("check --strict").exit_code == 0
    do(ops.undone, change)
    assert all_files() == before


def test_a_caster_whose_last_spell_is_deleted_does_not_get_them_all():
    to(ops.delete_spell, "Moth")
    to(ops.delete_spell, "Gnat")
    assert ops.load().grimoire.settings.casters["mira"].spells == ()


@pytest.mark.parametrize("operation", [ops.delete_spell, ops.copy_spell])
def test_a_request_that_comes_twice_is_done_once(operation):
    loaded = ops.load()
    spell = loaded.grimoire.find("Wasp")
    seen = ops.spell_version(loaded, spell)
    do(operation, spell, seen)
    assert refusal(do, operation, spell, seen).diagnostics[0].code == "file-changed"


def test_an_undo_goes_round_later_changes_and_happens_once():
    deletion = to(ops.delete_spell, "Moth")
    do(ops.save_spells, FILE, WASP, WASP.replace("jam", "honey"))
    edit("It bites", "It nips")
    do(ops.set_known, "mira", [ops.load().grimoire.find("Wasp")], True)
    undoing = do(ops.undone, deletion)
    later = f"{GNAT.replace('bites', 'nips')}\n{WASP.replace('jam', 'honey')}"
    assert FILE.read_text() == f"source: Fens\n\n{MOTH}\n{later}"
    assert ops.load().grimoire.settings.casters["mira"].spells == ("Moth", "Gnat", "Wasp")
    refusal(do, ops.undone, deletion)
    do(ops.undone, undoing)
    assert names() == ["Gnat", "Wasp"]


def test_an_undo_never_takes_what_was_typed_since():
    saving = do(ops.save_spells, FILE, "", "spell Ant\n  level: 1\n  > It digs.")
    edit("It digs.", "It digs deep.")
    refusal(do, ops.undone, saving)


def test_a_link_made_since_a_rename_follows_its_undo():
    renaming = to(ops.rename_spell, "Moth", "Lamp")
    Path("b.spell").write_text("spell Ant\n  level: 1\n  > Not [[Lamp]].\n")
    do(ops.undone, renaming)
    assert "[[Moth]]" in Path("b.spell").read_text()
    assert typed("check --strict").exit_code == 0


def test_what_an_undo_puts_back_follows_a_rename_made_since():
    unticking = do(ops.set_known, "mira", [ops.load().grimoire.find("Moth")], False)
    deletion = to(ops.delete_spell, "Gnat")
    to(ops.rename_spell, "Moth", "Lamp")
    do(ops.undone, deletion)
    do(ops.undone, unticking)
    assert "flies as [[Lamp]] does" in FILE.read_text()
    assert set(ops.load().grimoire.settings.casters["mira"].spells) == {"Lamp", "Gnat"}


@pytest.mark.parametrize("text", ["pale moth", "wholly other thing, with no word left of what"])
def test_a_rename_typed_in_the_editor_is_a_rename(text):
    new = f"spell Lamp\n  level: 1\n  > A {text} circles, as [[Moth]] does.\n"
    saved = do(ops.save_spells, FILE, MOTH, new).value
    assert saved.text == new.replace("[[Moth]]", "[[Lamp]]")
    assert TOML.read_text() == SETTINGS.replace("Moth", "Lamp")
    assert typed("check --strict").exit_code == 0


def test_two_names_swapped_in_a_whole_file():
    old = FILE.read_text()
    new = old.replace("spell Moth", "spell X").replace("spell Wasp", "spell Moth")
    do(ops.save_text, FILE, old, new.replace("spell X", "spell Wasp"))
    assert "[[Wasp]]" in FILE.read_text()
    assert TOML.read_text() == SETTINGS.replace("Moth", "Wasp")


def test_a_spell_cut_from_a_file_is_told_of_and_keeps_its_place_on_lists():
    old = FILE.read_text()
    change = do(ops.save_text, FILE, old, old.replace(MOTH, ""))
    assert "still names the missing" in said(change) and "lead nowhere" in said(change)
    assert (TOML.read_text(), "[[moth]]" in FILE.read_text()) == (SETTINGS, True)


def test_a_whole_file_keeps_a_spell_that_was_added_on_disk():
    old, ant = FILE.read_text(), "spell Ant\n  level: 1\n  > It digs.\n"
    FILE.write_text(f"{old.replace('jam', 'honey')}\n{ant}")
    mine = old.replace("jam", "cake").replace("pale", "grey")
    clash = refusal(do, ops.save_text, FILE, old, mine)
    assert (clash.theirs, clash.mine) == (FILE.read_text(), f"{mine}\n{ant}")
    assert do(ops.save_text, FILE, old, mine, overrule=True).value.text == clash.mine
    assert FILE.read_text() == clash.mine


def test_two_spells_in_one_editor_against_a_changed_file():
    both = f"{MOTH}\n{GNAT}"
    edit("It bites", "It nips")
    saved = do(ops.save_spells, FILE, both, both.replace("pale", "grey")).value
    assert saved.text == both.replace("pale", "grey").replace("bites", "nips")
    edit("It nips", "It hums")
    mine = saved.text.replace("nips", "chews")
    clash = refusal(do, ops.save_spells, FILE, saved.text, mine)
    assert clash.theirs == saved.text.replace("nips", "hums")
    do(ops.save_spells, FILE, saved.text, mine, overrule=True)
    assert FILE.read_text() == f"source: Fens\n\n{mine}\n{WASP}"


def test_a_spell_that_was_deleted_on_disk_is_saved_again_only_when_overruled():
    edit(f"\n{WASP}", "")
    mine = WASP.replace("jam", "cake")
    assert refusal(do, ops.save_spells, FILE, WASP, mine).theirs == ""
    do(ops.save_spells, FILE, WASP, mine, overrule=True)
    assert FILE.read_text().endswith(f"{GNAT}\n{mine}")


def test_a_new_spell_is_saved_once_and_never_over_a_namesake():
    for _ in range(2):
        do(ops.save_spells, FILE, "", "spell Ant\n  level: 1\n  > It digs.\n")
    assert names() == ["Moth", "Gnat", "Wasp", "Ant"]
    twin = refusal(do, ops.save_spells, FILE, "", "spell ant\n  level: 2\n  > Another.\n")
    assert twin.diagnostics[0].code == "duplicate-spell"


@pytest.mark.parametrize(
    "name", ["../x.spell", ".x.spell", "x.txt", "x\0.spell", "x" * 300 + ".spell"]
)
def test_a_file_name_that_is_not_the_projects(name):
    refusal(ops.own_file, ops.load(), name)
