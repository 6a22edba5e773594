"""Completions and the outline, in the protocol's terms."""

from collections.abc import Iterator
from textwrap import dedent

from lsprotocol import types
from lsprotocol.types import CompletionItemKind, SymbolKind

from m6spell.analysis.completing import completions
from m6spell.analysis.inserts import MENUS
from m6spell.analysis.outline import Heading
from m6spell.lsp.texts import Text
from m6spell.model.grimoire import Grimoire

COMPLETIONS = {
    "keyword": CompletionItemKind.Keyword,
    "value": CompletionItemKind.Value,
    "effect": CompletionItemKind.Variable,
    "link": CompletionItemKind.Reference,
}
SYMBOLS = {"spell": SymbolKind.Class, "term": SymbolKind.Key, "guideline": SymbolKind.Constant}


def offers(
    text: Text, position: types.Position, grimoire: Grimoire, *, with_snippets: bool
) -> Iterator[types.CompletionItem]:
    """A keyword brings with it those of the Write screen's inserts that start with it."""
    line, column = text.place(position)
    for rank, each in enumerate(completions(text.content, line, column, grimoire)):
        place = types.Range(text.position(line, each.start), text.position(line, each.end))
        yield types.CompletionItem(
            each.label,
            kind=COMPLETIONS[each.kind],
            detail=each.note or None,
            sort_text=f"{rank:05}",
            text_edit=text.edit(place, each.text),
        )
        is_fresh = with_snippets and each.kind == "keyword" and each.end == column
        for insert in (x for menu in MENUS.values() for x in menu) if is_fresh else ():
            if (snippet := dedent(insert.snippet).lstrip()).startswith(f"{each.label} "):
                yield types.CompletionItem(
                    f"{each.label} ({insert.label})",
                    kind=CompletionItemKind.Snippet,
                    detail=insert.note or None,
                    sort_text=f"{rank:05}+",
                    filter_text=each.label,
                    insert_text_format=types.InsertTextFormat.Snippet,
                    text_edit=text.edit(place, snippet),
                )


def symbol(text: Text, heading: Heading) -> types.DocumentSymbol:
    header = heading.header
    name = header.value_span if header.value else header.span
    return types.DocumentSymbol(
        header.value or header.key,
        SYMBOLS.get(header.key, SymbolKind.Method),
        types.Range(text.range(header.span).start, text.range(heading.last.span).end),
        text.range(name),
        header.key,
        children=[symbol(text, each) for each in heading.parts],
    )
