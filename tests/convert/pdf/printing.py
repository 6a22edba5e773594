"""Markdown made into PDFs by three programs, each in a layout of its own.

`python -m tests.convert.pdf.printing` remakes libreoffice.pdf, which is kept since few machines
have that program.
"""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import typst
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

FOLDER = Path(__file__).parent
SPELLS = (FOLDER / "spells.md").read_text(encoding="utf-8")
MARKDOWN = MarkdownIt("commonmark").enable("table")

HOMEBREWERY = """
@page { size: letter; margin: 1.4cm 1.9cm 1.7cm;
  @bottom-right { content: counter(page); font: 9pt serif }
  @bottom-left { content: "PART 3 | MAGIC OF THE FEN"; font: 7pt serif } }
body { columns: 2; column-gap: .9cm; column-fill: auto; font: .34cm/1.25 serif; margin: 0 }
h1 { column-span: all; font-size: .89cm }
h1, h4 { font-variant: small-caps; color: #58180d; margin: .3cm 0 0; break-after: avoid }
h4 { font-size: .458cm }
p, ul { margin: 0 }
p + p + p + p { text-indent: 1em }
p:has(br) { margin: .2cm 0 }
ul { position: relative; padding-left: 1.4em; margin-bottom: .8em }
table { width: 100%; margin: .3cm 0; font: .318cm sans-serif; border-collapse: collapse }
td, th { padding: .05cm .15cm; text-align: left }
td:first-child { white-space: nowrap }
tr:nth-child(odd) td { background: #e0e5c1 }
"""
TYPST = """
#set page(paper: "a5", columns: 2, margin: 14mm, numbering: "1",
  header: text(7pt)[Magic of the Fen #h(1fr) Second printing])
#set text(9pt, hyphenate: true)
#set par(justify: true)
#show heading.where(level: 4): it => block(sticky: true, text(11pt, smallcaps(it.body)))
"""
LIBREOFFICE = "<style>p, td, th, li { font-size: 10pt } h4 { font-size: 13pt }</style>"


def by_chromium(browser, markdown=SPELLS, style=HOMEBREWERY):
    page = browser.new_page()
    page.set_content(f"<!doctype html><style>{style}</style>{MARKDOWN.render(markdown)}")
    printed = page.pdf(prefer_css_page_size=True, print_background=True)
    page.close()
    return printed


def by_typst(markdown=SPELLS, style=TYPST):
    body = _typst(SyntaxTreeNode(MARKDOWN.parse(markdown)))
    return typst.compile(f"{style}\n{body}".encode(), ignore_system_fonts=True)


def _typst(node):
    inside = "".join(map(_typst, node.children))
    match node.type:
        case "text" | "code_inline":
            return f"#{json.dumps(node.content, ensure_ascii=False)};"
        case "heading":
            return f"#heading(level: {node.tag[1]})[{inside}]\n\n"
        case "table":
            return f"#table(columns: {len(node.children[0].children[0].children)}, {inside})\n\n"
    forms = {
        "paragraph": "{}\n\n",
        "hardbreak": "\\\n",
        "softbreak": " ",
        "strong": "#strong[{}];",
        "em": "#emph[{}];",
        "bullet_list": "#list({})\n\n",
        "ordered_list": "#enum({})\n\n",
        "thead": "table.header({}),",
        "th": "strong[{}],",
        "td": "[{}],",
        "list_item": "[{}],",
    }
    return forms.get(node.type, "{}").format(inside)


def by_libreoffice(markdown=SPELLS, style=LIBREOFFICE, columns=2):
    body = f'<div id="a" style="column-count: {columns}">{MARKDOWN.render(markdown)}</div>'
    with TemporaryDirectory() as folder:
        page = Path(folder, "spells.html")
        page.write_text(f'<html><meta charset="utf-8">{style}<body>{body}', encoding="utf-8")
        command = ["soffice", "--headless", "--infilter=HTML (StarWriter)", "--convert-to", "pdf"]
        subprocess.run([*command, page.name], cwd=folder, check=True, capture_output=True)
        return page.with_suffix(".pdf").read_bytes()


if __name__ == "__main__":
    (FOLDER / "libreoffice.pdf").write_bytes(by_libreoffice())
