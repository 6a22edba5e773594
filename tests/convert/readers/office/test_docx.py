"""What Word shows, for each kind of markup that could change a number or bring in hidden words."""

import pytest

from m6spell.convert.detect import open_source
from m6spell.convert.readers.looks import Lettering
from m6spell.model.source import Binary
from tests.convert.readers.office.making import (
    WORD,
    check_sink,
    conversion,
    docx,
    packed,
    paragraph,
    word_table,
)
from tests.convert.readers.office.making import text_run as run

HEAD = "".join(map(paragraph, ("Sink", "Level: 2", "Range: 5 feet")))
STYLES = """<w:style w:styleId="Gone"><w:rPr><w:dstrike/><w:strike w:val="0"/></w:rPr></w:style>
<w:style w:styleId="Mine"><w:basedOn w:val="Gone"/></w:style>"""


def field(code, result="", form=""):
    edge = '<w:r><w:fldChar w:fldCharType="{}">{}</w:fldChar></w:r>'.format
    result = result and edge("separate", "") + run(result)
    code = f"<w:r><w:instrText>{code}</w:instrText></w:r>"
    return edge("begin", form) + code + result + edge("end", "")


def maths(tag, *parts):
    inside = "".join(f"<w:e><w:r><w:t>{each}</w:t></w:r></w:e>" for each in parts)
    return f"<w:oMath><w:{tag}>{inside}</w:{tag}></w:oMath>"


CHOICES = (
    '<w:ddList><w:result w:val="1"/><w:listEntry w:val="3"/><w:listEntry w:val="4"/></w:ddList>'
)
# What stands between "It sinks 1" and "0 feet."; then the text, the ledger and the review
BETWEEN = {
    "deleted": ("<w:del><w:r><w:delText>5</w:delText></w:r></w:del>", "10", "deleted: 5", ""),
    "moved": (f"<w:moveFrom>{run('5')}</w:moveFrom><w:moveTo>{run('2')}</w:moveTo>", "120", "", ""),
    "struck by a style": (run("5", '<w:rStyle w:val="Mine"/>'), "1 0", "struck out: 5", "struck"),
    "white": (run("5", '<w:color w:val="FFFFFF"/>'), "10", "seen: 5", ""),
    "white on black": (
        run("5", '<w:color w:val="FFFFFF"/><w:shd w:fill="000000"/>'),
        "150",
        "",
        "",
    ),
    "lowered": (run("2", '<w:vertAlign w:val="subscript"/>'), "1₂0", "", ""),
    "raised by hand": (run("2", '<w:position w:val="8"/>'), "1²0", "", ""),
    "a bookmark": ('<w:bookmarkStart w:id="1"/><w:proofErr/>', "10", "", ""),
    "in the Symbol font": (run("´", '<w:rFonts w:ascii="Symbol"/>'), "1×0", "", ""),
    "an unknown symbol": ('<w:r><w:sym w:font="Dice" w:char="F041"/></w:r>', "1 0", "", "symbol"),
    "a picture": ("<w:r><w:drawing><w:inline/></w:drawing></w:r>", "1 0", "", "not be read"),
    "an old equation": ("<w:r><w:object/></w:r>", "1 0", "", "formula"),
    "unknown markup": (f"<w:new>{run('5')}</w:new>", "1 5 0", "", "not be read"),
    "a fraction": (maths("f", "a+1", "2"), "1(a+1)/2 0", "", ""),
    "a power": (maths("sSup", "2", "3"), "1 2³0", "", ""),
    "a matrix": (maths("m", "2", "3"), "1 2 3 0", "", "equation"),
    "a symbol's field": (field(r'SYMBOL 180 \f "Symbol"'), "1×0", "", ""),
    "a fraction's field": (field(r"EQ \f(1,2)"), "1 1/2 0", "", ""),
    "a form's list": (field("FORMDROPDOWN", form=f"<w:ffData>{CHOICES}</w:ffData>"), "140", "", ""),
    "a field in a field": (
        field(f"IF </w:instrText></w:r>{field('A', '9')}<w:r><w:instrText>", "2"),
        "120",
        "",
        "",
    ),
}


@pytest.mark.parametrize("case", BETWEEN)
def test_what_stands_between_two_figures(case):
    markup, shown, left_out, doubt = BETWEEN[case]
    data = docx(HEAD, f"<w:p>{run('It sinks 1')}{markup}{run('0 feet.')}</w:p>", styles=STYLES)
    check_sink(data, f"It sinks {shown} feet.", left_out, doubt)


def test_a_picture_before_a_number_may_be_its_sign():
    sign = "<w:r><w:drawing/></w:r>"
    data = docx(HEAD, f"<w:p>{run('Sink ')}{sign}{run('2 feet.')}</w:p>")
    check_sink(data, "Sink 2 feet.", doubt="Sink …2 feet")


def test_lists_that_share_a_count_restart_or_nest():
    level = '<w:lvl w:ilvl="{}"><w:start w:val="1"/><w:numFmt w:val="{}"/>'
    level += '<w:lvlText w:val="{}"/></w:lvl>'
    levels = level.format(0, "decimal", "%1)") + level.format(1, "lowerRoman", "%1.%2")
    again = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    numbering = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>' + "".join(
        f'<w:num w:numId="{number}"><w:abstractNumId w:val="0"/>{own}</w:num>'
        for number, own in ((1, ""), (2, ""), (3, again))
    )
    item = '<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="{}"/></w:numPr>'
    places = ((0, 1), (1, 1), (1, 1), (0, 2), (1, 2), (0, 3), (0, 3))
    items = (paragraph("Mud.", own=item.format(*each)) for each in places)
    text = conversion(docx(HEAD, paragraph("Choose:"), *items, numbering=numbering))[0]["Sink"].text
    assert text.split()[1::2] == ["1.", "1.i", "1.ii", "2.", "2.i", "7.", "8."]


def test_a_deleted_row_and_a_footnote_in_a_cell():
    note = f'<w:p>{run("Knee")}<w:r><w:footnoteReference w:id="2"/></w:r></w:p>'
    rows = (map(paragraph, ("Size", "Depth")), map(paragraph, ("Tiny", "Neck")))
    table = word_table(*rows, [paragraph("Small"), note]).split("<w:tr>")
    table[2] = f"<w:trPr><w:del/></w:trPr>{table[2]}"
    notes = f'<w:footnote w:id="2">{paragraph("Or shin.")}</w:footnote>'
    data = docx(HEAD, paragraph("It sinks."), "<w:tr>".join(table), footnotes=notes)
    text = "It sinks.\n\n| Size | Depth |\n| --- | --- |\n| Small | Knee |\n\nOr shin."
    check_sink(data, text, "Tiny")


def test_a_drop_capital_joins_its_word():
    capital = paragraph("M", own='<w:framePr w:dropCap="drop"/>')
    check_sink(docx(HEAD, capital, paragraph("ud rises.")), "Mud rises.")


@pytest.mark.parametrize(("name", "is_read"), [("a.docx", True), ("a.txt", True), ("a.rtf", False)])
def test_an_inserted_file_is_read_or_named(name, is_read):
    body = f'<w:document {WORD}>{HEAD}{paragraph("It sinks.")}<w:altChunk w:id="a"/></w:document>'
    inner = docx(paragraph("It stays.")) if name == "a.docx" else "It stays."
    links = f'<Relationships><Relationship Id="a" Target="{name}"/></Relationships>'
    files = {"word/document.xml": body, "word/_rels/document.xml.rels": links}
    spells, _, messages = conversion(packed(files | {f"word/{name}": inner}))
    assert (spells["Sink"].text.endswith("It stays."), name in str(messages)) == (
        is_read,
        not is_read,
    )


def test_lines_keep_their_looks():
    look = '<w:rFonts w:ascii="Fell"/><w:sz w:val="28"/><w:color w:val="AA0000"/><w:smallCaps/>'
    own = '<w:pPr><w:jc w:val="center"/><w:spacing w:before="240"/></w:pPr>'
    data = docx(f"<w:p>{own}{run(' Sink', look)}{run(' (mud)')}</w:p>", paragraph("It sinks."))
    name, text = (line.looks for line in open_source(Binary("a.docx", data), None).lines)
    assert name.letterings == ((0, Lettering("Fell", 14, "aa0000", True)), (4, Lettering()))
    assert (name.centred, name.space_above, text.centred, text.space_above) == (True, 12, False, 0)
