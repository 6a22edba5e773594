from tests.convert.readers.office.making import (
    check_sink,
    conversion,
    converted,
    open_document,
    sheet_rows,
    xlsx,
)

HEADER = ["Name", "Level", "Range", "Description"]


def summary(data):
    return {name: (x.level, x.range, x.text) for name, x in converted(data)[0].items()}


def test_every_sheet_is_read_and_one_of_other_things_is_left_out():
    unused = [f"flag_{number}" for number in range(60)]
    sink = ["Sink", "2", "NULL", "It sinks.", *["NULL", "0"] * 30]
    sheets = {
        "Read me": [["Made for the fen game"]],
        "Cleric": [HEADER + unused, sink],
        "Level 3": [["Spell", "Effect"], ["Snare", "It binds."]],
        "Magic Items": [["Name", "Description"], ["Boots", "You walk on mud."]],
    }
    spells, said = converted(xlsx({name: sheet_rows(rows) for name, rows in sheets.items()}))
    sink, snare = spells.values()
    assert (sink.classes[0].name, sink.range, sink.stats, snare.level) == ("cleric", None, (), 3)
    assert "Left out 2 sheets" in said


def test_shared_strings_numbers_and_merged_cells():
    strings = "<sst><si><r><t>Bog </t></r><r><t>Sink</t></r></si><si><t>It sinks.</t></si></sst>"
    styles = '<s><numFmt numFmtId="164" formatCode="0&quot; feet&quot;"/>'
    styles += '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></s>'
    first = '<c t="s"><v>0</v></c><c><v>2.0</v></c><c s="1"><v>30</v></c><c t="s"><v>1</v></c>'
    below = sheet_rows([["", "", "", "It stays down."], ["Snare", "", "", "It binds."]])
    merged = '<mergeCell ref="A2:A3"/><mergeCell ref="B2:B4"/>'
    sheet = f"{sheet_rows([HEADER])}<row>{first}</row>{below}{merged}"
    assert summary(xlsx({"a": sheet}, sharedStrings=strings, styles=styles)) == {
        "Bog Sink": (2, "30 feet", "It sinks.\n\nIt stays down."),
        "Snare": (2, None, "It binds."),
    }


def test_a_spell_in_each_column_or_on_a_sheet_of_its_own():
    rows = [HEADER, ["Sink", "1", "5 feet", "It sinks."], ["Snare", "2", "touch", "It binds."]]
    page = [["Fog"], ["Level", "3"], ["Range", "1 mile"], ["Fog rises."]]
    assert summary(xlsx({"a": sheet_rows(zip(*rows, strict=True)), "b": sheet_rows(page)})) == {
        "Sink": (1, "5 feet", "It sinks."),
        "Snare": (2, "touch", "It binds."),
        "Fog": (3, "1 mile", "Fog rises."),
    }


def test_one_far_cell_costs_nothing():
    far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    sheet = sheet_rows([HEADER, ["Sink", "1", "5 feet", "It sinks."]]) + far
    assert summary(xlsx({"a": sheet})) == {"Sink": (1, "5 feet", "It sinks.")}


def test_an_open_document_sheet_with_its_endless_blanks():
    def row(cells):
        written = (f"<table:table-cell><text:p>{x}</text:p></table:table-cell>" for x in cells)
        blanks = '<table:table-cell table:number-columns-repeated="16000"/>'
        return f"<table:table-row>{''.join(written)}{blanks}</table:table-row>"

    rest = '<table:table-row table:number-rows-repeated="1048000"/>'
    sink = row(["Sink", "3,0", "5<text:s/>feet", "It sinks.</text:p><text:p>It stays down."])
    table = f'<table:table table:name="a">{row(HEADER)}{sink}{rest}</table:table>'
    right = {"Sink": (3, "5 feet", "It sinks.\n\nIt stays down.")}
    assert summary(open_document("spreadsheet", table)) == right


def test_hidden_rows_columns_and_cells_are_in_the_ledger():
    rows = [[*HEADER, "Secret"], ["Sink", "1", "5 feet", "It sinks.", "Eels."]]
    cut = sheet_rows([["Snare", "2", "touch", "It binds."]]).replace("<row", '<row hidden="1"')
    cell = '<row><c r="{}2" s="{}"><v>{}</v></c></row>'.replace("<row", '<row r="2"').format
    styles = """<s><numFmt numFmtId="164" formatCode=";;;"/>
    <fonts><font/><font><strike/></font></fonts>
    <cellXfs><xf/><xf numFmtId="164"/><xf fontId="1"/></cellXfs></s>"""
    sheet = f'<col min="5" max="5" hidden="1"/>{sheet_rows(rows)}{cut}'
    sheet += f"{cell('F', 1, 77)}{cell('G', 2, 88)}"
    spells, ledger, _ = conversion(xlsx({"a": sheet}, styles=styles))
    assert [(x.name, x.text, x.stats) for x in spells.values()] == [("Sink", "It sinks.", ())]
    assert all(words in ledger for words in ("Eels.", "Snare | 2", "seen: 77", "struck out: 88"))


def test_an_open_document_sheet_hides_and_strikes_out_too():
    def row(*cells, own=""):
        written = (f"<table:table-cell><text:p>{x}</text:p></table:table-cell>" for x in cells)
        return f"<table:table-row {own}>{''.join(written)}</table:table-row>"

    style = """<style:style style:name="S" style:family="text">
    <style:text-properties style:text-line-through-style="solid"/></style:style>"""
    columns = """<table:table-column table:number-columns-repeated="4"/>
    <table:table-column table:visibility="collapse"/>"""
    text = 'It sinks <text:span text:style-name="S">1</text:span>2 feet.'
    rows = row(*HEADER, "Secret") + row("Sink", "1", "5 feet", text, "Eels.")
    rows += row("Snare", "2", "touch", "It binds.", own='table:visibility="filter"')
    data = open_document("spreadsheet", f"<table:table>{columns}{rows}</table:table>", style)
    spells, ledger, _ = conversion(data)
    assert [(x.text, x.stats) for x in spells.values()] == [("It sinks 2 feet.", ())]
    assert all(words in ledger for words in ("Eels.", "Snare | 2", "struck out: 1"))


def test_namesakes_that_differ_stay_apart():
    sheets = {x: sheet_rows([HEADER, ["Sink", x, "5 feet", "It sinks."]]) for x in "12"}
    assert [level for level, *_ in summary(xlsx(sheets)).values()] == [1, 2]


def test_a_date_in_csv_is_reviewed_unless_it_is_meant():
    text = "Name,Level,Damage,Date added,Text\nSink,1,4-Jan,2025-03-01,It sinks.\n"
    check_sink(text, "It sinks.", doubt="4-Jan", name="a.csv")
