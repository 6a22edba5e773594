"""convert --update, through the real converter and real files."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from m6spell import project
from m6spell.language.format import format_source
from m6spell.model.source import Source
from tests.convert.converting import table
from tests.support import all_files, grimoire_of, typed

OUT = Path("book.spell")
SINK = "The ground opens under one foe.\n\nIt takes 2d10 cold damage.\n\nEscape is hard."
GLOW = "A pale moth circles your head and lights the way home."


def record(name, text, **fields):
    return {"name": name, "level": 1, "class": "wizard", "range": "5 feet", **fields, "text": text}


def book(sink=SINK, glow=GLOW, **fields):
    return [record("Sink", sink, **fields), record("Glow", glow)]


def convert(records, flags="--update", output=OUT, name="fens.json"):
    Path(name).write_text(json.dumps({"spells": records}))
    result = typed(f"convert {name} -o {output} {flags}")
    assert result.exit_code == 0, result.output
    return result.stderr


def edit(old, new, file=OUT):
    text = file.read_text()
    assert old in text, text
    file.write_text(text.replace(old, new, 1))


def spell(name):
    return grimoire_of(OUT.read_text()).find(name)


def clashes(name):
    return [review for review in spell(name).review if "newer source" in review]


@pytest.fixture(autouse=True)
def converted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    convert(book(), "")


def test_edits_and_changes_to_neighbouring_lines_are_both_kept():
    edit("  range: 5 feet", "  # Too short.\n\tRange :  50 feet")
    edit("The ground opens", "The bog opens")
    expected = OUT.read_text().replace("level: 1", "level: 2", 1).replace("It takes", "All take")
    said = convert(book(SINK.replace("It takes", "All take"), level=2))
    assert OUT.read_text() == expected
    assert "Changed: Sink\n" in said


def test_new_house_rules_reach_an_edited_paragraph():
    edit("It takes", "The wretch takes")
    Path("m6spell.toml").write_text('[convert]\ndice = { d10 = "2d6" }\n')
    convert(book())
    assert str(spell("Sink").effects[0].amount) == "4d6"
    assert "The wretch takes" in spell("Sink").text
    assert not clashes("Sink")


def test_a_clash_keeps_the_authors_words_and_is_said_once():
    edit("range: 5 feet", "range: 50 feet")
    edit("one foe", "two foes")
    newer = book(SINK.replace("one foe", "a giant"), range="10 feet")
    assert "clash to review: Sink" in convert(newer)
    assert (spell("Sink").range, "two foes" in spell("Sink").text) == ("50 feet", True)
    assert ["range: 10 feet" in clashes("Sink")[0], "a giant" in clashes("Sink")[1]] == [True] * 2
    kept = "".join(line for line in OUT.read_text().splitlines(True) if "review:" not in line)
    OUT.write_text(kept)
    assert "Nothing new" in convert(newer)
    convert(book(SINK.replace("one foe", "a giant"), range="10 feet", level=3))
    assert (spell("Sink").level, spell("Sink").review) == (3, ())


def test_a_renamed_spell_gets_its_changes_and_a_deleted_one_stays_deleted():
    edit("spell Sink", "spell Mire")
    edit("one foe", "a foe")
    OUT.write_text(OUT.read_text().partition("spell Glow")[0])
    said = convert(book(glow="It shines.", level=4))
    assert [(each.name, each.level) for each in grimoire_of(OUT.read_text()).spells] == [
        ("Mire", 4)
    ]
    assert "you deleted them: Glow" in said


def test_the_authors_own_blocks_stay_where_they_are():
    own = (
        "  result +3\n    > Deep.\n\nterm Mired\n  > Stuck.\n\nspell Mine\n  level: 1\n  > Hm.\n\n"
    )
    edit("spell Glow", own + "spell Glow")
    sink, glow = book(SINK + "\n\nIt is wet.")
    convert([sink, record("Reed", "A reed grows."), glow])
    headers = [line.strip() for line in OUT.read_text().splitlines() if ":" not in line]
    order = ["> It is wet.", "result +3", "spell Reed", "term Mired", "spell Mine", "spell Glow"]
    assert [line for line in headers if line in order] == order


def test_a_reversed_form_comes_and_goes_unless_it_was_edited():
    reversed_glow = book(glow=f"{GLOW}\n\nReversed: Gloom\n\nA black moth eats the light.")
    before = OUT.read_text()
    convert(reversed_glow)
    assert spell("Glow").reverse.name == "Gloom"
    convert(book())
    assert OUT.read_text() == before
    convert(reversed_glow)
    edit("black", "grey")
    convert(book())
    assert "grey" in spell("Glow").reverse.text
    assert "no longer has" in spell("Glow").reverse.review[0]


def test_converted_results_are_merged_one_by_one():
    def checked(*rows):
        text = table(
            "Spell Check | Result", "1 | Lost, failure, and worse.", "2-11 | Lost. Failure."
        )
        return book(glow="\n".join([text, "| 12-13 | A moth glows. |", *rows]))

    convert(checked("| 14-17 | Two moths glow. |", "| 18+ | Ten moths glow. |"))
    edit("Two moths", "Three moths")
    convert(checked("| 14-17 | Two moths glow. |", "| 18-29 | Ten shine. |", "| 30+ | A sun. |"))
    margins = [each.text for each in spell("Glow").results if each.margin]
    assert margins == ["Three moths glow.", "Ten shine.", "A sun."]
    assert not clashes("Glow")


def test_an_effect_that_the_author_still_shows_is_not_dropped():
    name = spell("Sink").effects[0].name
    edit("hard.", f"hard, or {{{name}}} more.")
    convert(book(SINK.replace("takes 2d10 cold damage", "shivers")))
    assert "shivers" in spell("Sink").text
    assert spell("Sink").effect(name)


def test_changes_that_would_not_compile_become_a_review():
    name = spell("Sink").effects[0].name
    edit(f"effect {name}", "effect nip")
    edit(f"{{{name}}}", "{nip}")
    before = spell("Sink").text
    convert(book(SINK.replace("Escape is hard.", "Anyone who helps it takes 2d10 cold damage.")))
    assert spell("Sink").text == before
    assert "Anyone who helps" in clashes("Sink")[0]


def test_the_top_of_the_file():
    assert "Nothing new" in convert(book(), name="fens-2.json")
    convert(book(), "--update --credit Us --source fens-2")
    assert "Nothing new" in convert(book())
    assert OUT.read_text().startswith("source: fens-2\ncredit: Us\n\nspell Sink")
    assert OUT.read_text().count("source:") == 1
    edit("source: fens-2", "source: My Fens")
    convert([*book(), record("Reed", "A reed grows.")], "--update --credit Us")
    assert {each.source for each in grimoire_of(OUT.read_text()).spells} == {"My Fens"}
    assert not clashes("Sink")
    convert([record("Crag", "A crag rises."), record("Sink", "A pothole.")], name="hills.json")
    assert len(grimoire_of(OUT.read_text()).matching("Sink")) == 2
    assert (spell("Crag").source, spell("Crag").credit, spell("Reed").credit) == (
        "hills",
        None,
        "Us",
    )


@pytest.mark.parametrize("baseline", [None, "spell\0"])
def test_with_no_baseline_only_missing_spells_are_added(baseline):
    record_file = Path(".book.spell.baseline")
    record_file.write_text(baseline) if baseline else record_file.unlink()
    before = OUT.read_text()
    newer = [*book(level=2), record("Reed", "A reed grows.")]
    assert "no-baseline" in convert(newer)
    assert OUT.read_text().startswith(before) and spell("Reed")
    convert([*book(level=2, range="9 feet"), *newer[2:]])
    assert (spell("Sink").level, spell("Sink").range) == (1, "9 feet")


def test_a_deleted_output_is_made_afresh():
    before = OUT.read_text()
    OUT.unlink()
    convert(book())
    assert OUT.read_text() == before


def test_one_spell_at_a_time():
    both = [*book(), record("Deep Sink", "Works like Sink, but deeper.")]
    before = OUT.read_text()
    convert(both, "--update --spell deep-sink")
    assert OUT.read_text().startswith(before)
    assert "[[Sink]]" in spell("Deep Sink").text
    assert "Nothing new" in convert(both)


def test_a_folder_of_two_books():
    convert(book(), "", "out")
    convert([record("Crag", "A crag rises.")], "", "out", "hills.json")
    Path("out/sink.spell").rename("out/mud.spell")
    Path("out/glow.spell").unlink()
    Path("out/reed.spell").write_text("spell Rush\n  level: 1\n  > Mine.\n")
    convert([*book(level=2), record("Reed", "A reed grows.")], output="out")
    hills = [record("Crag", "A crag falls."), record("Sink", "A pothole.")]
    convert(hills, output="out", name="hills.json")
    texts = {path.stem: path.read_text() for path in Path("out").glob("*.spell")}
    assert sorted(texts) == ["crag", "mud", "reed", "reed_2", "sink"]
    assert "level: 2" in texts["mud"] and "falls" in texts["crag"] and "Mine" in texts["reed"]


def test_windows_line_endings_and_a_byte_order_mark_stay():
    OUT.write_bytes(b"\xef\xbb\xbf" + OUT.read_bytes().replace(b"\n", b"\r\n"))
    expected = OUT.read_bytes().replace(b"level: 1", b"level: 2", 1)
    convert(book(level=2))
    assert OUT.read_bytes() == expected


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        ("-o book.spell --update", 1, "cannot-update"),
        ("-o book.spell --update --force", 2, "--force"),
        ("--update", 2, "needs -o"),
        ("-o other.spell --update --report notes.html", 1, "file-exists"),
    ],
)
def test_a_refusal_changes_nothing(flags, status, words):
    edit("level: 1", "level: high")
    Path("notes.html").write_text("Mine")
    before = all_files()
    result = typed(f"convert fens.json {flags}")
    assert (result.exit_code, words in result.stderr, all_files()) == (status, True, before)


PARAGRAPHS = [
    *("The mire stirs.", "The mire stirs and sighs.", "Frogs fall silent.", "Escape is hard."),
    *("It takes 2d8 cold damage.", "It takes 1d10 fire damage.", "- Reeds bend.\n- Reeds break."),
]
texts = st.lists(st.sampled_from(PARAGRAPHS), min_size=1, max_size=4, unique=True).map("\n\n".join)
versions = st.fixed_dictionaries(
    {"level": st.integers(1, 2), "text": texts},
    optional={"range": st.sampled_from(["5 feet", "9 feet"]), "school": st.just("illusion")},
)
# Two spells stay as they are, by which the book is known whatever becomes of the other two.
STEADY = [record("Reed", "A reed grows."), record("Crag", "A crag rises.")]
books = st.tuples(versions, versions).map(
    lambda pair: [{"name": "Sink", **pair[0]}, {"name": "Glow", **pair[1]}, *STEADY]
)
edits = st.lists(
    st.tuples(st.integers(0, 99), st.sampled_from(["reword", "delete", "comment", "add"])),
    max_size=5,
)


def edited(text, changes):
    """Each word that the author types is marked with a ~."""
    lines = text.splitlines()
    for number, (place, change) in enumerate(changes):
        place %= len(lines)
        line, mark = lines[place], f"~{number}"
        if change == "comment":
            lines.insert(place, f"  # {mark}")
        elif change == "add" and line.startswith("  > "):
            lines.insert(place + 1, f"  >\n  > Mine {mark}.")
        elif line.lstrip().startswith(("> ", "range", "school", "review")):
            lines[place] = f"{line} {mark}" if change == "reword" else f"  # was here {mark}"
        elif line.startswith("spell") and change == "reword":
            lines[place] = f"{line} {mark}"
    return "\n".join(lines) + "\n"


def updated(folder, records):
    source, output = Path(folder, "fens.json"), Path(folder, "book.spell")
    source.write_text(json.dumps({"spells": records}))
    project.convert([source], project.Destination(output), update=True)
    return output


@settings(max_examples=40)
@given(books, books, edits)
def test_no_edit_is_ever_lost_and_nothing_new_changes_no_byte(old, new, changes):
    with tempfile.TemporaryDirectory() as folder:
        output = updated(folder, old)
        mine = edited(output.read_text(), changes)
        output.write_text(mine)
        before = all_files(folder)
        updated(folder, old)
        assert all_files(folder) == before
        merged = updated(folder, new).read_text()
        typed_lines = [line for line in mine.splitlines() if "~" in line]
        assert [line for line in merged.splitlines() if line in typed_lines] == typed_lines
        assert len(grimoire_of(merged).spells) == 4
        before = all_files(folder)
        updated(folder, new)
        assert all_files(folder) == before


@settings(max_examples=25)
@given(books, books)
def test_an_unedited_file_becomes_what_a_fresh_conversion_gives(old, new):
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as other:
        updated(folder, old)
        merged, fresh = (updated(each, new).read_text() for each in (folder, other))
        assert format_source(Source("", merged)).value == merged
        assert sorted(merged.splitlines()) == sorted(fresh.splitlines())
        assert [each.text for each in grimoire_of(merged).spells] == [
            each.text for each in grimoire_of(fresh).spells
        ]
