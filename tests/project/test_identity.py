"""A book or a spell is the same only if its text bears that out, and an update remembers how."""

import io
import shutil
from pathlib import Path

import pytest
import typst

from m6spell import project as ops
from m6spell.project.inputs import PASTED
from tests.support import all_files, typed

BOOKS = Path(__file__).parent / "changes"
OUT, BASELINE = Path("b.spell"), Path(".b.spell.baseline")
FEN, CORRECTED, PEAK = (
    (BOOKS / f"{name}.md").read_text() for name in ("fen", "fen-corrected", "peak")
)
OWN_STEP = "\nspell Bog Step\n  level: 2\n  > My own, which sinks whoever follows you.\n"
MIRA = '[casters.mira]\nattributes.Knowledge = 3\nskills.Arcane = 1\nspells = ["Light"]\n'


def convert(text, flags="--update", name="book.md", output=OUT):
    Path(name).write_text(text)
    result = typed(f"convert {name} -o {output} {flags}")
    assert result.exit_code == 0, result.output
    return " ".join(result.stderr.split())


def edit(old, new):
    assert old in OUT.read_text()
    OUT.write_text(OUT.read_text().replace(old, new, 1))


def spells():
    loaded = ops.load()
    assert [each.code for each in loaded.diagnostics if each.code != "review"] == []
    return {(each.name, each.source): each for each in loaded.grimoire.spells}


def spell(name, source="Fen Lore"):
    return spells()[name, source]


def dice():
    return str(spell("Eel Call").effects[0].amount)


def delete(name):
    return ops.perform([], lambda: ops.delete_spell(ops.load(), ops.load().grimoire.find(name)))


@pytest.fixture(autouse=True)
def fen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    convert(FEN, "", "fen.md")


@pytest.mark.parametrize("name", ["peak.md", "fen.md"])
def test_another_books_namesake_is_added_beside_it(name):
    light = spell("Light")
    assert "both are kept" in convert(PEAK, name=name)
    assert (spell("Light"), spell("Light", "Peak Lore").level) == (light, 3)
    convert(CORRECTED)
    before = all_files()
    assert "Nothing new" in convert(PEAK, name=name)
    assert (len(spells()), dice(), all_files()) == (5, "3d6", before)


def test_another_book_of_the_same_title_gets_one_of_its_own():
    twin = PEAK.replace("Peak Lore", "Fen Lore")
    assert "kept-both" in convert(twin)
    convert(twin.replace("a loaf", "a bun"))
    assert "reed" in spell("Light").text and "bun" in spell("Light", "Fen Lore (2)").text


def test_a_book_that_reprints_a_spell_is_still_another_book():
    convert(f"{PEAK}\n{FEN[FEN.index('## Eel Call') :]}")
    assert spell("Eel Call", "Peak Lore") and "reed" in spell("Light").text


def test_a_retitled_copy_is_merged_under_the_title_that_it_had():
    convert(CORRECTED.replace("Fen Lore", "Lore of the Fens"), name="v2.md")
    assert ({source for _, source in spells()}, dice()) == ({"Fen Lore"}, "3d6")


def test_an_unrelated_spell_under_a_name_that_the_book_had_is_kept_beside_it():
    other = FEN[: FEN.index("## Light")] + PEAK[PEAK.index("## Light") :]
    book = other + FEN[FEN.index("## Bog Step") :]
    assert "kept-both" in convert(book)
    assert "reed" in spell("Light").text and "boulder" in spell("Light (2)").text
    assert "Nothing new" in convert(book)


@pytest.mark.parametrize("by_command", [False, True])
def test_a_renamed_spell_gets_the_change_and_the_authors_namesake_does_not(by_command):
    if by_command:
        typed("rename 'Bog Step' 'Mud Walk'")
    else:
        edit("spell Bog Step", "spell Mud Walk")
    OUT.write_text(OUT.read_text() + OWN_STEP)
    convert(FEN.replace("no track", "no print").replace("2nd", "3rd"))
    assert (spell("Mud Walk").level, "no print" in spell("Mud Walk").text) == (3, True)
    assert OUT.read_text().endswith(OWN_STEP)


def test_two_names_swapped():
    edit("spell Bog Step", "spell X")
    edit("spell Eel Call", "spell Bog Step")
    edit("spell X", "spell Eel Call")
    convert(CORRECTED.replace("no track", "no print"))
    assert "no print" in spell("Eel Call").text
    assert str(spell("Bog Step").effects[0].amount) == "3d6"
    assert not any(each.review for each in spells().values())


def test_a_spell_renamed_by_command_is_found_though_every_word_is_changed():
    typed("rename Light Glim")
    edit("A reed glows like a candle until dawn.", "Something else entirely.")
    convert(FEN.replace("30 feet", "90 feet"))
    assert (spell("Glim").range, len(spells())) == ("90 feet", 3)


def test_the_books_links_follow_the_authors_names_and_deletions():
    linking = FEN + "It works like the *bog step* spell.\n"
    convert(linking)
    typed("rename 'Bog Step' 'Mud Walk'")
    delete("Light")
    more = "\n\nIt shines like the *light* spell."
    convert(linking.replace("step* spell.", f"step* spell, but wetter.{more}"))
    eel = spell("Eel Call")
    assert "[[Mud Walk]] spell, but wetter" in eel.text and "the Light spell" in eel.text
    assert not eel.review


def test_a_new_spell_of_the_book_does_not_take_over_the_authors_namesake():
    own = OWN_STEP.replace("Bog Step", "Mire")
    OUT.write_text(OUT.read_text() + own)
    convert(CORRECTED)
    convert(CORRECTED.replace("turns soft", "turns very soft"))
    assert own in OUT.read_text() and "very soft" in spell("Mire (2)").text


@pytest.mark.parametrize("flags", ["--force", "--update"])
def test_an_older_copy_that_is_put_back_gets_the_corrections(flags):
    edit("a candle", "a taper")
    if flags == "--update":
        shutil.copy(OUT, "b.spell.bak")
    convert(CORRECTED, flags)
    Path("b.spell.bak").replace(OUT)
    assert "older-copy" in convert(CORRECTED)
    assert (dice(), "a taper" in spell("Light").text, len(spells())) == ("3d6", True, 4)


def test_an_older_copy_that_was_edited_since_is_told_how_to_get_them():
    older = OUT.read_text().replace("a candle", "a taper")
    convert(CORRECTED)
    OUT.write_text(older)
    said = convert(CORRECTED)
    assert dice() == "1d6" and '--spell "Eel Call"' in said and '--spell "Mire"' in said
    convert(CORRECTED, "--update --spell 'Eel Call' --spell Mire")
    assert (dice(), len(spells())) == ("3d6", 4)


def test_a_spell_file_that_is_renamed_finds_its_baseline():
    delete("Light")
    OUT.rename("fens.spell")
    convert(CORRECTED, output="fens.spell")
    assert (dice(), len(spells())) == ("3d6", 3)
    assert [each.name for each in Path().glob(".*")] == [".fens.spell.baseline"]


def test_one_correction_that_the_author_takes_out_stays_out():
    newer = FEN.replace("1d6", "3d6")
    convert(newer)
    edit("3d6", "1d6")
    convert(newer)
    assert dice() == "1d6"


def test_a_deleted_spell_comes_back_only_when_it_is_named():
    before = OUT.read_text()
    delete("Bog Step")
    assert "you deleted them: Bog Step" in convert(FEN, "--update --forget")
    assert "Brought back: Bog Step" in convert(FEN, "--update --spell 'bog step'")
    assert OUT.read_text() == before
    assert "Added: Mire" in convert(CORRECTED)


def test_flags_are_remembered_for_their_own_book_until_replaced_or_forgotten():
    d10 = CORRECTED.replace("3d6", "3d10")
    convert(FEN.replace("1d6", "1d10"), "--update --keep-dice --magic Divine --credit Us")
    assert "--magic Divine --credit Us --keep-dice" in convert(d10, name="v2.md")
    assert (dice(), spell("Mire").magic[0].name, spell("Mire").credit) == ("3d10", "Divine", "Us")
    convert(PEAK + "It falls for 1d10 damage.")
    peak = spell("Light", "Peak Lore")
    assert (peak.magic[0].name, str(peak.effects[0].amount)) == ("Arcane", "1d6+2")
    convert(d10, "--update --magic Holiday")
    assert (dice(), spell("Mire").magic[0].name) == ("3d10", "Holiday")
    convert(d10, "--update --forget")
    assert "remembered" not in convert(d10)
    assert (dice(), spell("Mire").magic[0].name, spell("Mire").credit) == ("3d6+6", "Arcane", None)


def test_two_books_in_one_update_each_have_their_own_flags():
    convert(FEN, "--update --magic Divine", "fen.md")
    convert(PEAK, name="peak.md")
    Path("fen.md").write_text(CORRECTED)
    assert typed("convert fen.md peak.md -o b.spell --update").exit_code == 0
    kinds = spell("Mire").magic[0].name, spell("Light", "Peak Lore").magic[0].name
    assert kinds == ("Divine", "Arcane")


@pytest.mark.parametrize("output", ["b.spell", "out/"])
def test_the_chosen_spells_are_remembered(output):
    OUT.unlink()
    convert(FEN, "--spell 'Eel Call' --source Mine", output=output)
    assert "Not chosen: Light, Bog Step, Mire" in convert(CORRECTED, output=output)
    assert str(spell("Eel Call", "Mine").effects[0].amount) == "3d6"
    convert(CORRECTED, "--update --spell Mire", output=output)
    convert(CORRECTED, output=output)
    assert sorted(spells()) == [("Eel Call", "Mine"), ("Mire", "Mine")]
    convert(CORRECTED, "--update --forget", output=output)
    assert [source for _, source in spells()] == ["Fen Lore"] * 4


def test_the_pages_of_a_pdf_are_remembered_and_other_pages_overwrite_nothing():
    def printed(*texts):
        page = "= Sink\n\n*Level:* 1\n\n*Range:* 5 feet\n\n*Duration:* 1 turn\n\n{}\n"
        source = "#pagebreak()\n".join(map(page.format, texts))
        Path("bogs.pdf").write_bytes(typst.compile(source.encode()))

    def texts(flags=""):
        assert typed(f"convert bogs.pdf -o b.spell --update {flags}").exit_code == 0
        return sorted(each.text for (name, _), each in spells().items() if "Sink" in name)

    first, second = "A basin of clean water comes.", "The ground opens under one foe and holds it."
    printed(first, second)
    assert texts("--pages 2") == [second]
    printed(first, second := second.replace("holds", "grips"))
    assert texts() == [second]
    assert texts("--pages 1") == [first, second]


def test_notes_in_a_baseline_that_make_no_sense_are_passed_over():
    flags = '{"level": "x", "pages": [[1]], "magic": 3, "folders": 1}'
    notes = (
        f'#: {{"book": "Fen Lore", "flags": {flags}, "titles": [1], "inputs": []}}\n#: [\n#: 3\n'
    )
    BASELINE.write_text(BASELINE.read_text() + notes)
    convert(CORRECTED)
    assert dice() == "3d6"


@pytest.mark.parametrize("output", ["b.spell --update", "peak.spell"])
def test_a_casters_list_goes_on_meaning_the_same_spell(output):
    Path("m6spell.toml").write_text(MIRA)
    assert "mira's list keeps" in convert(PEAK, "", output=output)
    assert spells() and ops.load_settings().value.casters["mira"].spells == ("light-fen-lore",)
    delete("light-peak-lore")
    assert Path("m6spell.toml").read_text() == MIRA


def imported(text, name=PASTED, ticks=None, **options):
    """As the app does it. Gives the states that were on offer, and the change."""
    streams = {Path(name): io.BytesIO(text.encode())}
    read = ops.read_books([Path(name)], streams=streams, options=options).value
    file = ops.usual_file(ops.load(), read)
    offers = ops.offers(ops.load(), read, file)
    chosen = [at for at, each in enumerate(offers) if each.is_ticked] if ticks is None else ticks
    change = ops.perform([], lambda: ops.import_spells(ops.load(), read, file, chosen))
    return [each.state for each in offers], change


def test_two_pastes_of_one_name_are_two_spells_and_a_second_paste_of_either_is_none():
    first = PEAK[PEAK.index("## Light") :].replace("Light", "Moonbeam")
    second = first.replace("One boulder weighs no more than a loaf", "A pale ray burns one foe")
    assert [imported(text)[0] for text in (first, second)] == [["new"], ["namesake"]]
    assert [imported(text)[0] for text in (first, second)] == [["same"], ["same"]]
    assert sum(name == "Moonbeam" for name, _ in spells()) == 2


def test_a_pasted_spell_that_was_deleted_is_shown_so_and_ticking_restores_it():
    delete("Bog Step")
    step = FEN[FEN.index("## Bog Step") : FEN.index("## Eel Call")]
    assert imported(step)[0] == ["deleted"]
    assert imported(step, ticks=[0])[1].value.restored == ["Bog Step"]
    assert spell("Bog Step")


def test_a_paste_of_a_books_spell_does_not_take_away_what_its_heading_gave_it():
    sink = "Sink\nRange: 5 feet\nDuration: 1 turn\nThe ground opens under one foe and holds it.\n"
    imported(f"## Third Level Cleric Spells\n\n{sink}\n{sink.replace('Sink', 'Pit')}", "bogs.txt")
    assert imported(sink)[0] == ["same"]
    imported(sink.replace("5 feet", "9 feet"))
    (found,) = ops.load().grimoire.matching("Sink")
    assert (found.level, found.classes[0].name, found.range) == (3, "cleric", "9 feet")


def test_an_import_remembers_its_title_flags_and_ticks_under_a_new_file_name():
    OUT.write_text("spell Mine\n  level: 1\n  > Mine.\n")
    BASELINE.unlink()
    book = FEN.replace("1d6", "1d10")
    imported(book, "fen.md", [1, 2], source="Mine", keep_dice=True)
    states, _ = imported(CORRECTED.replace("3d6", "3d10"), "fen_v2.md")
    assert states == ["skipped", "same", "changed", "new"]
    assert str(spell("Eel Call", "Mine").effects[0].amount) == "3d10"
    assert len(spells()) == 4


def test_an_import_does_not_write_through_a_link_in_the_baselines_place(tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "notes"
    outside.write_text("Mine")
    BASELINE.unlink()
    BASELINE.symlink_to(outside)
    assert imported(CORRECTED, "fen.md")[1].value.added == ["Mire"]
    assert outside.read_text() == "Mine"


def test_an_import_is_undone_whole():
    before = all_files()
    for text in (CORRECTED, PEAK):
        change = imported(text, "book.md")[1]
        ops.perform([], lambda change=change: ops.undone(ops.load(), change))
        assert all_files() == before


def ward(stats, gain):
    level, reach, duration = stats.split(", ")
    return (
        f"## Ward\n\nLevel: Cleric {level}\nRange: {reach}\nDuration: {duration}\n\n"
        f"The target gains a +1 bonus to {gain}.\n"
    )


@pytest.mark.parametrize(
    ("name", "stats"),
    [("moor.md", "3, Touch, 1 day"), ("moor.md", "1, Self, 1 turn"), ("own.md", "3, Touch, 1 day")],
)
def test_stock_words_do_not_make_two_short_namesakes_one(name, stats):
    convert(ward("1, Self, 1 turn", "armor class"), name="own.md")
    assert "both are kept" in convert(ward(stats, "saving throws"), name=name)
    assert len(ops.load().grimoire.matching("Ward")) == 2
    assert "Defense" in spell("Ward", "own").text


def test_a_book_of_one_short_spell_still_takes_a_correction_and_a_new_title():
    convert(ward("1, Self, 1 turn", "armor class"), name="own.md")
    convert(ward("2, Self, 1 turn", "armor"), name="own.md")
    convert(ward("3, Self, 1 turn", "armor"), name="copy.md")
    assert [each.level for each in ops.load().grimoire.matching("Ward")] == [3]
