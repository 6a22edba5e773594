"""Word processors' files and e-books."""

import pytest

from tests.convert.readers.office.making import (
    converted,
    docx,
    epub,
    open_document,
    paragraph,
    text_run,
    word_table,
)

FIELDS = ("2nd-level evocation", "Casting Time: 1 action", "Range: 60 feet")


def spell(name, *text, look="", own=""):
    return paragraph(name, look, own) + "".join(map(paragraph, (*FIELDS, *text)))


def texts(data):
    return {name: each.text for name, each in converted(data)[0].items()}


STYLES = """
<w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="22"/></w:rPr></w:rPrDefault></w:docDefaults>
<w:style w:styleId="Titre2"><w:name w:val="heading 2"/></w:style>
<w:style w:styleId="Mine"><w:basedOn w:val="Titre2"/></w:style>
<w:style w:styleId="Loud"><w:basedOn w:val="Loud"/><w:rPr><w:b/></w:rPr></w:style>"""


@pytest.mark.parametrize(
    "title", [{"own": '<w:pStyle w:val="Mine"/>'}, {"look": '<w:sz w:val="32"/>'}]
)
def test_a_title_ends_a_spell_with_or_without_heading_styles(title):
    after = paragraph("Goods for sale", **title) + paragraph("rope costs 1 gp.")
    data = docx(spell("Reed Snare", "Reeds bind a foe.", **title), after, styles=STYLES)
    assert texts(data) == {"Reed Snare": "Reeds bind a foe."}


def test_what_word_shows_is_what_is_read():
    note = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    box = f"<w:txbxContent>{paragraph('Mind the eels.')}</w:txbxContent>"
    pieces = (
        text_run("Reeds "),
        "<w:del><w:r><w:delText>tickle</w:delText></w:r></w:del>",
        "<w:ins>" + text_run("bind", '<w:rStyle w:val="Loud"/>') + "</w:ins>",
        text_run(" secretly", "<w:vanish/>"),
        "<w:r><w:instrText>HYPERLINK x</w:instrText></w:r>",
        f"<w:hyperlink>{text_run(' a foe.')}</w:hyperlink>{note}",
        f"<w:r><w:Choice>{box}</w:Choice><w:Fallback>{box}</w:Fallback></w:r>",
    )
    notes = f'<w:footnote w:id="2">{paragraph("Not a heron.")}</w:footnote>'
    parts = {"styles": STYLES, "footnotes": notes, "header1": paragraph("Fen Lore")}
    spells, said = converted(docx(spell("Reed Snare"), f"<w:p>{''.join(pieces)}</w:p>", **parts))
    assert spells["Reed Snare"].text == "Reeds **bind** a foe.\n\nMind the eels.\n\nNot a heron."
    assert "Left out 3 passages" in said


def test_lists_and_tables_in_word():
    levels = "".join(f'<w:lvl><w:numFmt w:val="{x}"/></w:lvl>' for x in ("decimal", "bullet"))
    numbering = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
    numbering += '<w:num w:numId="5"><w:abstractNumId w:val="0"/></w:num>'
    listed = '<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="5"/></w:numPr>'
    items = [paragraph(x, own=listed.format(int(x == "Deep."))) for x in ("Mud.", "Deep.", "Fog.")]
    table = word_table(
        [paragraph(x, "<w:b/>") for x in ("Size", "Depth")], map(paragraph, ("Small", "Knee"))
    )
    text = texts(docx(spell("Sink", "Choose:"), *items, table, numbering=numbering))["Sink"]
    assert text.replace("\n\n", "\n") == (
        "Choose:\n1. Mud.\n   - Deep.\n2. Fog.\n| Size | Depth |\n| --- | --- |\n| Small | Knee |"
    )


def test_a_sheet_of_cards_laid_out_as_a_table():
    table = word_table([spell("Reed Snare", "Reeds bind."), spell("Bog Sink", "It sinks.")])
    assert texts(docx(table)) == {"Reed Snare": "Reeds bind.", "Bog Sink": "It sinks."}


def test_a_stat_block_drawn_as_a_table():
    rows = [["Reed Snare"], ["Level", "2"], ["Range", "60 feet"], ["Reeds bind a foe."]]
    spells, _ = converted(docx(word_table(*(map(paragraph, row) for row in rows))))
    snare = spells["Reed Snare"]
    assert (snare.level, snare.range, snare.text) == (2, "60 feet", "Reeds bind a foe.")


def test_open_document_text():
    styles = """
    <style:style style:name="T" style:family="text"><style:text-properties fo:font-style="italic"/>
    </style:style><text:list-style style:name="L">
    <text:list-level-style-number text:level="1" style:num-format="1"/></text:list-style>"""
    body = f"""<text:tracked-changes><text:p>Gone.</text:p></text:tracked-changes>
    <text:h text:outline-level="2">Reed Snare</text:h>
    <text:p>{"<text:line-break/>".join(FIELDS)}</text:p>
    <text:p>Reeds<text:s/><text:span text:style-name="T">bind</text:span> a foe.<text:note>
    <text:note-citation>1</text:note-citation><text:note-body><text:p>Not a heron.</text:p>
    </text:note-body></text:note><office:annotation><text:p>Too strong?</text:p></office:annotation>
    </text:p><text:list text:style-name="L"><text:list-item><text:p>Mud.</text:p></text:list-item>
    <text:list-item><text:p>Fog.</text:p></text:list-item></text:list>"""
    spells, said = converted(open_document("text", body, styles))
    snare = spells["Reed Snare"]
    assert (snare.level, snare.range) == (2, "60 feet")
    assert snare.text == "Reeds *bind* a foe.\n\n1. Mud.\n2. Fog.\n\nNot a heron."
    assert "Left out 1 passage" in said


def test_an_e_books_pages_are_one_book_in_their_own_order():
    first = "<h2>Reed Snare</h2>" + "".join(f"<p>{each}</p>" for each in FIELDS)
    second = (
        '<p>Reeds <span class="x c3">bind</span> a <span style="font-weight:700">foe</span>.</p>'
    )
    snare = converted(epub(first, second, css=".c2, .c3 { font-style: italic }"))[0]["Reed Snare"]
    assert (snare.text, snare.source) == ("Reeds *bind* a **foe**.", "Fen Lore")
