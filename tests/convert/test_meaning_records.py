"""What a program's records mean, through the real command."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from m6spell.convert.pipeline import convert_sources
from m6spell.model.source import Source
from tests.convert.converting import spell_of
from tests.support import ROOT, grimoire_of, run

CASES = Path(__file__).parent / "cases" / "meaning"
SCARECROW = (
    "A scarecrow lurches to your aid.\n\n- **Speed** 20 ft.\n\n### Actions\n\n"
    "***Swipe.*** It rakes one foe with straw fingers."
)
OWN = {"name": "Slow Whistle", "level": 2, "range": "30 feet", "description": "You whistle."}
BOXES = {"level": 2, "activation": {"type": "special"}, "range": {"value": 30, "units": "ft"}}


def case(name, **changes):
    (record,) = json.loads((CASES / name).read_text("utf-8"))
    return {**record, "fields": record["fields"] | changes}


def foundry(html, **boxes):
    system = BOXES | boxes | {"description": {"value": html}}
    return {"name": "Fog", "type": "spell", "system": system}


def converted(record):
    result = run("convert", "-", input=json.dumps([record]))
    assert result.exit_code == 0, result.stderr
    (spell,) = grimoire_of(result.stdout).spells
    return spell


@pytest.mark.parametrize(
    "record",
    [
        case("rule-and-html.json"),
        case(
            "rule-and-html.json",
            desc="A scarecrow lurches to your aid.\n- - -\n* <b>Speed</b> 20 ft.\n___\n"
            "## Actions\n<i><b>Swipe.</b></i> It rakes one foe with straw fingers.",
        ),
        OWN
        | {
            "description": "<p>A scarecrow lurches to your aid.</p><hr><ul><li>**Speed** 20 ft."
            "</li></ul><h4>Actions</h4><p>***Swipe.*** It rakes one foe with straw fingers.</p>"
        },
        foundry(SCARECROW.replace("### Actions", '<h2 class="big">Actions</h2>')),
    ],
)
def test_markdown_and_html_in_one_description(record):
    assert converted(record).text == SCARECROW


@pytest.mark.parametrize(
    ("record", "time", "duration"),
    [
        (case("bare-time-unit.json"), "1 round", "Instantaneous"),
        (case("bare-time-unit.json", casting_time="Hour", duration="day"), "1 hour", "1 day"),
        (case("bare-time-unit.json", casting_time="3rounds", duration="1day"), "3 rounds", "1 day"),
        (OWN | {"castingTime": "minute"}, "1 minute", None),
        (OWN | {"castingTime": "bonus_action"}, "1 bonus action", None),
        (OWN | {"castingTime": "hours"}, "hours", None),
    ],
)
def test_a_bare_unit_of_time_is_one_of_it(record, time, duration):
    spell = converted(record)
    assert (spell.time, spell.duration) == (time, duration)


def test_a_stat_line_over_the_text_outranks_its_box():
    spell = converted(foundry("<p><b>Casting Time:</b> 1 action or 1 hour</p><p>Fog gathers.</p>"))
    assert (spell.time, spell.text) == ("1 action or 1 hour", "Fog gathers.")


def test_a_count_of_targets_is_no_area():
    html = "<p>Fog hides the creature.</p>"
    assert converted(foundry(html, target={"value": 1, "type": "creature"})).area is None


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("<p>It works from 12 th level.</p>", "It works from 12th level."),
        ("The fog lifts. ### More Spells", "The fog lifts."),
        ("<p>Say <name> if STR<DEX, or else wait.</p>", "Say <name> if STR<DEX, or else wait."),
    ],
)
def test_what_an_export_did_to_the_words(written, text):
    assert converted(OWN | {"description": written}).text == text


def test_plain_records_load_no_other_reader():
    record = json.dumps(OWN | {"dnd_class": "Bard"})
    code = (
        "import sys; from m6spell.convert.pipeline import Source, read_source;"
        f"assert read_source(Source('a', {record!r}), None).blocks;"
        "print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True)
    heavy = {"tinycss2", "yaml", "defusedxml", "simpleeval", "m6spell.convert.find.spells"}
    assert not heavy & {*done.stdout.decode().split()}


@pytest.mark.parametrize("label", ["At Higher Levels.", "At higher levels:", "At Higher Levels.."])
def test_a_run_in_title_goes_with_its_sentence(label):
    growth = "The damage increases by 1d6 for each slot level above 2nd."
    spell = spell_of(f"One creature takes 2d6 cold damage. {label} {growth}")
    assert spell.text == "One creature takes {cold} damage."
    kept = spell_of(f"One creature sinks. {label} It sinks further.")
    assert kept.text.endswith(".** It sinks further.") and "\n\n**At" in kept.text


def test_a_trigger_does_not_end_stats_that_lost_their_line_breaks():
    time = "Bonus Action, which you take after hitting a creature with a Melee weapon or a Club"
    spell = spell_of(f"Casting Time: {time} Range: Self Duration: 1 minute The target glows red.")
    assert (spell.range, spell.duration, spell.text) == (
        "Self",
        "1 minute",
        "The target glows red.",
    )


@pytest.mark.parametrize(
    ("time", "is_doubted"),
    [("1 week Radius: 10 feet", True), ("1 hour Gifts (any): two", True), ("1 (if wet: 2)", False)],
)
def test_an_unknown_label_inside_a_field_gets_a_review(time, is_doubted):
    assert any("stands inside" in x for x in spell_of(time=time).review) == is_doubted


RISES = "It deals 2d6 cold damage.\n\nThe damage increases by 1d6 for each slot level above 2nd."
FIFTH = {"level": 2, "time": "1 action", "description": RISES}


@pytest.mark.parametrize(
    "records",
    [
        [{**FIFTH, "type": "Level 2 Evocation (Wizard)", "classes": "Wizard, Bard"}],
        [{**FIFTH, "time": "1 minute", "save": "Wisdom", "school": "Evocation", "components": "V"}],
        [*[FIFTH] * 5, {**FIFTH, "time": "1 turn"}],
    ],
)
def test_a_5e_record_is_not_taken_for_an_older_games(records):
    named = [{"name": f"Frost {'I' * at}", **each} for at, each in enumerate(records, 1)]
    last = convert_sources([Source("a.json", json.dumps(named))]).value.spells[-1]
    assert last.effects[0].scaling


@pytest.mark.parametrize(
    "fields",
    [
        {"description_html": "<p>You sink.</p>", "descriptionText": "You sink.", "range": "9 feet"},
        {"text": "You sink.", "level_name": "2nd Level", "range": 9, "rangeUnit": "Foot"},
        {"text": "You sink.", "SpellData": {"Range": "9 feet"}, "schema_version": 3},
        {"spelldescription": "You sink.", "spellRange": "9 feet", "spellAtHigherLevels": ""},
    ],
)
def test_the_names_that_small_programs_give_to_fields(fields):
    record = json.dumps([{"name": "Sink", "level": 2, **fields}])
    (spell,) = convert_sources([Source("spells.json", record)]).value.spells
    assert (spell.text, spell.range, spell.stats, spell.review) == ("You sink.", "9 feet", (), ())


def test_a_code_in_a_field_gets_a_review():
    (review,) = spell_of(range={"origin": "Far", "farValue": 60}).review
    assert "program's code" in review
