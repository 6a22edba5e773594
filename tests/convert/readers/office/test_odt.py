"""What LibreOffice shows, for markup that could change a number or bring in hidden words."""

import pytest

from m6spell.convert.detect import open_source
from m6spell.convert.readers.looks import Lettering
from m6spell.model.source import Binary
from tests.convert.readers.office.making import check_sink, conversion, open_document

HEAD = "<text:h>Sink</text:h><text:p>Level: 2</text:p><text:p>Range: 5 feet</text:p>"
LOOKS = {
    "S": 'style:text-line-through-style="solid"',
    "U": 'style:text-position="33% 58%"',
    "N": 'fo:font-family="Fell" fo:font-size="14pt" '
    'fo:color="#aa0000" fo:font-variant="small-caps"',
    "H": 'fo:font-size="50%"',
}
STYLES = "".join(
    f'<style:style style:name="{name}" style:family="text">'
    f"<style:text-properties {look}/></style:style>"
    for name, look in LOOKS.items()
)
STYLES += """<style:style style:name="N" style:family="paragraph">
<style:paragraph-properties fo:text-align="center" fo:margin-top="0.5in"/></style:style>
<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="A"
style:num-suffix=")"/></text:list-style>"""
BEFORE = """<office:forms><draw:form><draw:text draw:id="c" draw:current-value="4"/></draw:form>
</office:forms><text:tracked-changes><text:changed-region text:id="x"><text:deletion/>
</text:changed-region></text:tracked-changes>"""
HALF = "<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>"
DELETED = '<text:change-start text:change-id="x"/>5<text:change-end text:change-id="x"/>'


def span(style, text):
    return f'<text:span text:style-name="{style}">{text}</text:span>'


# What stands between "It sinks 1" and "0 feet."; then the text, the ledger and the review
BETWEEN = {
    "struck": (span("S", "5"), "1 0", "struck out: 5", "struck"),
    "raised": (span("U", "2"), "1²0", "", ""),
    "deleted": (DELETED, "10", "deleted: 5", ""),
    "a page's end": ("<text:soft-page-break/>", "10", "", ""),
    "a formula": (f"<draw:frame><draw:object>{HALF}</draw:object></draw:frame>", "1 1/2 0", "", ""),
    "a picture": ("<draw:frame><draw:image/></draw:frame>", "1 0", "", "not be read"),
    "a form's field": ('<draw:control draw:control="c"/>', "1 4 0", "", ""),
    "unknown markup": ("<text:new/>", "1 0", "", "not be read"),
}


@pytest.mark.parametrize("case", BETWEEN)
def test_what_stands_between_two_figures(case):
    markup, shown, left_out, doubt = BETWEEN[case]
    data = open_document(
        "text", f"{BEFORE}{HEAD}<text:p>It sinks 1{markup}0 feet.</text:p>", STYLES
    )
    check_sink(data, f"It sinks {shown} feet.", left_out, doubt)


def test_a_list_goes_on_from_another_or_from_a_stated_count():
    item = "<text:list-item {}><text:p>Mud.</text:p></text:list-item>".format
    lists = (
        ('xml:id="a"', item("") * 2),
        ("", item("") + item('text:start-value="5"')),
        ('text:continue-list="a"', item("")),
    )
    body = "".join(f'<text:list text:style-name="L" {own}>{x}</text:list>' for own, x in lists)
    text = conversion(open_document("text", HEAD + body, STYLES))[0]["Sink"].text
    assert text.split()[::2] == ["A)", "B)", "A)", "E)", "C)"]


def test_a_merged_cell_speaks_for_its_rows():
    cell = "<table:table-cell {1}><text:p>{0}</text:p></table:table-cell>".format
    rows = (
        cell("Size", "") + cell("Depth", ""),
        cell("Tiny", "") + cell("Knee", 'table:number-rows-spanned="2"'),
        cell("Small", "")
        + "<table:covered-table-cell><text:p>Old</text:p></table:covered-table-cell>",
    )
    table = "".join(f"<table:table-row>{each}</table:table-row>" for each in rows)
    data = open_document(
        "text", f"{HEAD}<text:p>It sinks.</text:p><table:table>{table}</table:table>"
    )
    text = "It sinks.\n\n| Size | Depth |\n| --- | --- |\n| Tiny | Knee |\n| Small | Knee |"
    check_sink(data, text, "Old")


def test_lines_keep_their_looks():
    body = f'<text:p text:style-name="N">{span("N", "Sink" + span("H", " mud"))}</text:p>'
    (line,) = open_source(Binary("a.odt", open_document("text", body, STYLES)), None).lines
    assert (line.looks.at(0), line.looks.at(5).size) == (Lettering("Fell", 14, "aa0000", True), 7)
    assert (line.looks.centred, line.looks.space_above) == (True, 36)
