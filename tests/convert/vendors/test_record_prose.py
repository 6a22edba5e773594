"""What a record or a page holds in and beside a spell's description."""

import pytest

from m6spell.convert.readers.html import MOST_TAGS_IN_PAGE
from tests.convert.reading import block_of, blocks_of, names, reading_of, text_of

FOG = {"name": "Fog", "level": 2, "range": "30 feet", "description": "Fog gathers."}


@pytest.mark.parametrize(
    "description",
    [
        "<p>Level: 2</p><p><b>Range:</b> 30 feet <b>Duration:</b> 1 turn</p><p>It rolls.</p>",
        "Fog\nMagic-User 2\nRange: 30 feet\nDuration: 1 turn\nIt rolls.",
        "Level: 2 Range: 30 feet Duration: 1 turn Description: It rolls.",
        "Fog Magic-User 2 Range: 30 feet Duration: 1 turn Effect: It rolls.",
    ],
)
def test_stat_lines_that_open_a_description_become_fields(description):
    block = block_of([{"name": "Fog", "description": description}])
    assert (block.level, text_of(block)) == (2, "It rolls.")
    assert block.fields == {"range": "30 feet", "duration": "1 turn"}


@pytest.mark.parametrize(
    "text",
    [
        "You breathe out a *cold* grey fog.",
        "Pale, thin reeds of fog rise around you.",
        "Your Strength, Dexterity and wits turn to fog.",
        "A Huge eel of fog swims through the air.",
        "Ash-grey fog hides all that stands within it for the whole night. Target: any foe in it",
    ],
)
def test_a_description_that_lost_its_line_breaks(text):
    stats = "2nd-level conjuration Range: 30 feet Components: V, M (a reed) Duration: 2 turns"
    block = block_of([{"name": "Fog", "components": "V, M", "description": f"{stats} {text}"}])
    assert (block.level, block.stats, text_of(block)) == (2, (), text)
    assert block.fields == {
        "school": "conjuration",
        "range": "30 feet",
        "components": "V, M (a reed)",
        "duration": "2 turns",
    }


@pytest.mark.parametrize(
    "text", ["Pale, thin reeds fill a 20-foot square.", "A Huge eel bites you."]
)
def test_text_after_a_list_of_classes_is_no_class(text):
    stats = "Level: 2 Range: 30 feet Duration: 1 turn Classes: Cleric, Druid"
    block = block_of([{"name": "Fog", "description": f"{stats} {text}"}])
    assert ([each.name for each in block.classes], text_of(block)) == (["cleric", "druid"], text)


def test_a_field_that_the_description_contradicts_keeps_both():
    block = block_of(FOG | {"description": "Range: 130 feet\nDuration: 1 turn\nIt rolls."})
    assert block.fields["range"] == "30 feet"
    assert [(stat.label, stat.value) for stat in block.stats] == [("Range", "130 feet")]


def test_labels_inside_a_sentence_stay_in_the_text():
    text = "Fog gathers. It acts as a spell with Range: 10 feet and Duration: 1 turn would do."
    assert text_of(block_of(FOG | {"description": text})) == text


def test_invisible_characters_do_not_split_a_word():
    block = block_of(FOG | {"description": "Foes have dis\u2060advan\u200btage."})
    assert text_of(block) == "Foes have disadvantage."


def test_a_labelled_paragraph_is_no_stat_line():
    text = "**Target:** Choose one creature. It coughs.\n\nThe fog lifts."
    assert text_of(block_of(FOG | {"description": text})) == text


@pytest.mark.parametrize(
    ("more", "text"),
    [
        (
            {"outcomes": [{"roll": 1, "result": "Rain"}, {"roll": 2, "result": "Hail"}]},
            "**Outcomes**\n\n| Roll | Result |\n| --- | --- |\n| 1 | Rain |\n| 2 | Hail |",
        ),
        (
            {"mishap": {"name": "Backdraft", "description": "You cough."}},
            "**Mishap: Backdraft.** You cough.",
        ),
    ],
)
def test_groups_beside_the_description_join_it(more, text):
    assert text_of(block_of(FOG | more)) == f"Fog gathers.\n\n{text}"


def test_an_exports_links_and_lost_spaces():
    block = block_of(FOG | {"description": "Fog gathers.You see @UUID[Compendium.x.y]{Gust}."})
    assert text_of(block) == "Fog gathers. You see Gust."


def test_a_row_of_totals_is_no_spell():
    sheet = "Name,Level,Range,Description\nFog,2,30 feet,Fog gathers.\nTotal,1,,"
    assert names(reading_of(sheet)) == ["Fog"]


def test_a_page_with_a_definition_list_and_a_footer():
    page = (
        "<html><body><h2>Fog</h2><dl><dt>Level</dt><dd>2</dd><dt>Range</dt><dd>30 feet</dd></dl>"
        "<p>Fog <span>gathers</span>.</p><div class=footer>All about us.</div></body></html>"
    )
    block = block_of(page, "fog.html")
    assert (block.level, block.fields, text_of(block)) == (2, {"range": "30 feet"}, "Fog gathers.")


def test_a_page_with_too_many_tags_is_refused():
    (problem,) = reading_of("<p>a</p>" * (MOST_TAGS_IN_PAGE + 1), "fog.html").diagnostics
    assert (problem.code, "50,000 HTML tags" in problem.message) == ("too-large", True)


def test_an_authors_line_is_no_part_of_a_name():
    fog, hail = blocks_of("""
        Fog (by the Fen School)
        Level: 2
        Range: 30 feet
        Fog gathers.

        Hail
        From Fen Lore (p. 12)
        Level: 3
        Range: 30 feet
        Hail falls.
    """)
    assert (fog.name, fog.stats[0].value) == ("Fog", "the Fen School")
    assert (hail.name, text_of(hail)) == ("Hail", "From Fen Lore (p. 12)\n\nHail falls.")


@pytest.mark.parametrize(
    "description",
    [
        "It sinks ~~thirty~~ 20 feet.",
        "It sinks **~~thirty~~** 20 feet.",
        "It sinks [s]thirty[/s] 20 feet.",
        "It sinks {~~thirty~>20~~} feet.",
        "It sinks " + "".join(f"{each}\u0336" for each in "thirty") + " 20 feet.",
    ],
)
def test_struck_markdown_is_in_the_ledger_and_not_in_the_text(description):
    block = block_of([FOG | {"description": description}])
    assert (text_of(block), block.review) == ("It sinks 20 feet.", ())
    assert block.unplaced == (("description", "thirty"),)


def test_markdown_struck_between_figures_gets_a_review():
    block = block_of([FOG | {"description": "It deals 1~~0~~2d6 damage."}])
    assert "struck out between two figures" in block.review[0]
