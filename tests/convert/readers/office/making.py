"""The least that makes a DOCX, ODT, XLSX, ODS or EPUB file."""

from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from m6spell.convert.pipeline import convert_sources
from m6spell.model.settings import ConvertSettings, Settings
from m6spell.model.source import Binary, Source
from m6spell.model.templates import filled
from tests.support import grimoire_of, run

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
OPEN = " ".join(f'xmlns:{x}="urn:{x}"' for x in "office text style fo table draw".split())


def packed(files, method=ZIP_DEFLATED):
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, method)  # undated, so always the same
    return data.getvalue()


def text_run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{escape(text)}</w:t></w:r>"


def paragraph(text, look="", own=""):
    return f"<w:p><w:pPr>{own}</w:pPr>{text_run(text, look)}</w:p>"


def word_table(*rows):
    cells = ("".join(f"<w:tc>{cell}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{each}</w:tr>' for each in cells)}</w:tbl>"


def docx(*blocks, **parts):
    parts["document"] = f"<w:body>{''.join(blocks)}</w:body>"
    return packed({f"word/{x}.xml": f"<w:{x} {WORD}>{xml}</w:{x}>" for x, xml in parts.items()})


def open_document(kind, body, styles=""):
    inside = f"{styles}<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    content = f"<office:document-content {OPEN}>{inside}</office:document-content>"
    return packed(
        {"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content}
    )


def sheet_rows(rows):
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'
    return "".join(f"<row>{''.join(cell.format(escape(x)) for x in row)}</row>" for row in rows)


def xlsx(sheets, **parts):
    """`sheets` has each one's XML by its name."""
    names = "".join(f'<sheet name="{x}" r:id="{at}"/>' for at, x in enumerate(sheets))
    links = "".join(f'<Relationship Id="{at}" Target="{at}.xml"/>' for at in range(len(sheets)))
    files = {
        f"xl/{at}.xml": f"<worksheet>{xml}</worksheet>" for at, xml in enumerate(sheets.values())
    }
    files["xl/workbook.xml"] = f'<workbook xmlns:r="urn:r"><sheets>{names}</sheets></workbook>'
    files["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    return packed(files | {f"xl/{name}.xml": xml for name, xml in parts.items()})


def epub(*pages, css="", **more):
    order = range(len(pages))
    items = "".join(f'<item id="p{at}" href="page%20{9 - at}.xhtml"/>' for at in order)
    spine = "".join(f'<itemref idref="p{at}"/>' for at in order)
    return packed(
        {
            "META-INF/container.xml": '<container><rootfile full-path="a/b.opf"/></container>',
            "a/b.opf": f"<package><title>Fen Lore</title>{items}<spine>{spine}</spine></package>",
            "a/look.css": css,
            **{f"a/page {9 - at}.xhtml": f"<html><body>{pages[at]}</body></html>" for at in order},
            **{f"META-INF/{name}.xml": xml for name, xml in more.items()},
        }
    )


def converted(data):
    """The spells by name, and what the command said."""
    result = run("convert", "-", input=data)
    assert result.exit_code == 0, result.stderr
    return {x.name: filled(x) for x in grimoire_of(result.stdout).spells}, result.stderr


def conversion(data, name="book"):
    """The spells by name, with the source's numbers; the ledger as one text; and the messages."""
    source = Source(name, data) if isinstance(data, str) else Binary(name, data)
    settings = Settings(convert=ConvertSettings(modifiers="kept"))
    outcome = convert_sources([source], settings, keep_dice=True)
    spells = {x.name: filled(x) for x in grimoire_of(outcome.value.text).spells}
    ledger = "\n".join(f"{each.reason}: {each.text}" for each in outcome.value.left_out)
    return spells, ledger, [each.message for each in outcome.diagnostics]


def check_sink(data, text, left_out="", doubt="", name="book"):
    """The spell Sink has this text; `left_out` is in the ledger, and `doubt` in each review."""
    spells, ledger, _ = conversion(data, name)
    sink = spells["Sink"]
    assert sink.text == text, sink.text
    assert left_out in ledger, ledger
    assert all(doubt in each for each in sink.review), sink.review
    assert bool(sink.review) == bool(doubt), sink.review
