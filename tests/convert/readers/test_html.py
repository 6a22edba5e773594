"""What a browser shows of a page, an e-book or a record's description."""

import json

import pytest

from m6spell.convert.readers.html import read_html
from m6spell.convert.readers.looks import Lettering
from m6spell.model.source import Source
from tests.convert.readers.office.making import check_sink, conversion, epub

HEAD = "<h2>Sink</h2><p>Level: 2<p>Range: 5 feet"
STYLE = """<style>p .gone, #gone {display: none} p span.gone.back {display: inline}
.old {text-decoration: line-through} .up {vertical-align: super} .less::before {content: "−"}
@media print {.wide {display: none}}</style>"""
# What stands between "It sinks 1" and "0 feet."; then the text, the ledger and the review
BETWEEN = {
    "struck": ("<s>5</s>", "1 0", "struck out: 5", "struck"),
    "struck by a class": ('<span class="old">5</span>', "1 0", "struck out: 5", "struck"),
    "deleted": ("<del>5</del><ins>2</ins>", "120", "deleted: 5", ""),
    "hidden": ('<span class="gone">5</span><b hidden>6</b>', "10", "5", ""),
    "for screen readers": ('<span class="a sr-only">5</span>', "10", "5", ""),
    "invisible": ('<span style="visibility:hidden">5</span>', "10", "5", ""),
    "shown again": ('<span class="gone back wide">5</span>', "150", "", ""),
    "raised": ('<span class="up">2</span>', "1²0", "", ""),
    "lowered": ("<sub>2</sub>", "1₂0", "", ""),
    "a sign from a style": ('<span class="less"></span>', "1−0", "", ""),
    "in the Symbol font": ('<font face="Symbol">´</font>', "1×0", "", ""),
    "a picture of a sign": ('<img alt="×">', "1×0", "", ""),
    "a picture": ('<img src="a.png">', "1 0", "", "not be read"),
    "a tag of the site's": ("<x-roll>5</x-roll>", "1 5 0", "", "not be read"),
    "a form's field": ('<input value="4">', "1 4 0", "", ""),
    "a form's list": ("<select><option>3<option selected>4</select>", "1 4 0", "", ""),
    "a power": ("<math><msup><mn>2</mn><mn>3</mn></msup></math>", "1 2³0", "", ""),
    "a comment": ("<!-- <b>5</b> --><![if x]>", "10", "", ""),
}


@pytest.mark.parametrize("case", BETWEEN)
def test_what_stands_between_two_figures(case):
    markup, shown, left_out, doubt = BETWEEN[case]
    page = f"<html>{STYLE}{HEAD}<p>It sinks 1{markup}0 feet.</html>"
    check_sink(page, f"It sinks {shown} feet.", left_out, doubt)


@pytest.mark.parametrize(
    ("listed", "labels"),
    [
        ("<ol start=0><li>Mud.<li hidden>Mud.<li>Mud.<li value=5>Mud.", ["0.", "1.", "5."]),
        ("<ol reversed><li>Mud.<li>Mud.", ["2.", "1."]),
        ("<ol type=I start=3><li>Mud.<li>Mud.", ["III.", "IV."]),
        ('<ol style="list-style: lower-alpha"><li>Mud.<li>Mud.', ["a.", "b."]),
    ],
)
def test_a_list_keeps_its_numbers(listed, labels):
    text = conversion(f"{HEAD}<p>Choose:{listed}</ol>")[0]["Sink"].text
    assert text.split()[1::2] == labels


def test_a_hidden_row_is_left_out_but_a_panel_that_a_click_opens_is_read():
    table = "<table><tr><td>Size<td>Depth<tr hidden><td>Tiny<td>Neck<tr><td>Small<td>Knee</table>"
    panel = f'<a aria-controls="a"></a><div id="a" hidden><p>It sinks.{table}</div>'
    text = "It sinks.\n\n| Size | Depth |\n| --- | --- |\n| Small | Knee |"
    check_sink(HEAD + panel, text, "Tiny Neck")


def test_a_note_on_another_page_of_an_e_book():
    call = '<a id="back" href="page%208.xhtml#n"><sup>1</sup></a>'
    note = '<p><a id="n" href="page%209.xhtml#back">1</a> Or wades.</p>'
    fog = "<h2>Fog</h2><p>Level: 1</p><p>Range: 5 feet</p><p>Fog rises.</p>"
    fog, sink = conversion(epub(f"{HEAD}<p>It sinks.{call}</p>", fog + note))[0].values()
    assert (sink.text, fog.text) == ("It sinks.\n\nOr wades.", "Fog rises.")


def test_a_record_s_description_is_read_as_it_shows():
    text = "<p>It sinks <s>1</s>2 feet, or 3<img src=a>4.<span hidden>Eels.</span></p>"
    record = {"name": "Sink", "level": 2, "range": "5 feet", "description": text}
    check_sink(json.dumps([record]), "It sinks 2 feet, or 3 4.", "Eels.", "not be read")


def test_markup_among_the_words_of_an_xml_record():
    text = "<text>It sinks <s>1</s>2 feet, or 3<sup>2</sup>.</text>"
    record = f"<spell><name>Sink</name><level>2</level><range>5 feet</range>{text}</spell>"
    check_sink(f"<spells>{record}</spells>", "It sinks 2 feet, or 3².", "text\n1")


def test_tags_that_are_never_closed_or_are_closed_out_of_turn():
    text = "<p>" + "<font size=2>" * 300 + "It <b>sinks <i>far</b> down</i>."
    check_sink(HEAD + text, "It **sinks** ***far*** *down*.")


def test_lines_keep_their_looks():
    style = (
        "p.name {font: small-caps 20px Fell, serif; color: #a00; text-align: center; margin: 2em}"
    )
    page = f'<style>{style}</style><p class="name">Sink<p>It sinks.'
    name = read_html(Source("a.html", page)).lines[0].looks
    assert (name.at(0), name.centred, name.space_above) == (
        Lettering("Fell", 15, "aa0000", True),
        True,
        30,
    )
