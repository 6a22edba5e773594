"""Changing one setting in the text of m6spell.toml, and leaving every other character alone.

It works on the tokens of our own reader, since a TOML library refuses much that the reader allows.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from m6spell.language.mistake import Mistake
from m6spell.model.source import Source
from m6spell.settings.toml_reader import Document, Statement, Table, Token, folded, read_tree

Keys = Sequence[str]
LONGEST_LINE = 100
HEADING_DEPTHS = {"casters": 2}  # [casters.mira]; any other section is one deep


@dataclass(frozen=True)
class _Part:
    """A heading, a setting, or an item between brackets."""

    keys: tuple[str, ...]  # folded, and from the top of the file
    tokens: list[Token]
    value: list[Token]  # none for a heading
    under: tuple[str, ...] = ()  # the heading or the { } table that holds it


@lru_cache(maxsize=1)  # a form asks for each of its settings in turn
def _tree(text: str) -> Table:
    return read_tree(Source("", text)).value


def setting(text: str, keys: Keys) -> object:
    """The value as it is written, or None."""
    table, entry = _tree(text), None
    for key in keys:
        if not (entry := table.get(folded(key))):
            return None
        table = entry.content if isinstance(entry.content, dict) else {}
    return entry.plain() if entry else None


def with_setting(text: str, keys: Keys, value: object) -> str:
    """None removes the setting, or the whole table. A list keeps the items that stay in place."""
    path = tuple(map(folded, keys))
    if value is None:
        while within := [each for each in _parts(text) if each.keys[: len(path)] == path]:
            text = _without(text, within[-1].tokens)
        return text
    part = next((each for each in _parts(text) if each.keys == path and each.value), None)
    if part is None:
        return _with_new(text, keys, value)
    old = setting(text, keys)
    if not (isinstance(old, list) and isinstance(value, list)):
        return text[: part.value[0].start] + _written(value) + text[part.value[-1].end :]
    for item, tokens in reversed(list(zip(old, _items(part.value), strict=True))):
        text = text if item in value else _without(text, tokens)
    added = [_written(item) for item in value if item not in old]
    return _with_items(text, next(each for each in _parts(text) if each.keys == path), added)


def _parts(text: str) -> Iterator[_Part]:
    document = Document(Source("", text))

    def settings(tokens: list[Token], under: tuple[str, ...]) -> Iterator[_Part]:
        statement = Statement(document, tokens)
        keys = (*under, *(folded(key.text) for key in statement.assigned_keys()))
        value = tokens[statement.index :]
        yield _Part(keys, tokens, value, under)
        if value and value[0].text == "{":
            for item in _items(value):
                yield from settings(item, keys)

    heading: tuple[str, ...] = ()
    for tokens in document.statements():
        try:
            if tokens[0].text == "[":
                heading = tuple(folded(key.text) for key in Statement(document, tokens).heading())
                yield _Part(heading, tokens, [], heading)
            else:
                yield from settings(tokens, heading)
        except Mistake:  # such as a title on the first line
            continue


def _items(bracketed: list[Token]) -> list[list[Token]]:
    items: list[list[Token]] = [[]]
    depth = 0
    for token in bracketed[1:-1]:
        depth += (token.text in ("[", "{")) - (token.text in ("]", "}"))
        if token.text == "," and not depth:
            items.append([])
        else:
            items[-1].append(token)
    return list(filter(None, items))


def _without(text: str, tokens: list[Token]) -> str:
    """With its comma, and its line if nothing else is on it. A comment stays."""
    before, after = text[: tokens[0].start], text[tokens[-1].end :]
    if comma := re.match(r"((?:\s|#[^\n]*)*+),[ \t]*", after):
        after = comma[1] + after[comma.end() :]
    elif before.rstrip(" \t").endswith(","):
        before = before.rstrip(" \t")[:-1]
    indent = before[before.rfind("\n") + 1 :]
    if not indent.strip() and (rest := re.match(r"[ \t]*(\n|\Z)", after)):
        return before.removesuffix(indent) + after[rest.end() :]
    return before + after


def _with_items(text: str, part: _Part, items: list[str]) -> str:
    """At the end of its brackets: on lines of their own if the others are, or will not fit."""
    if not items:
        return text
    opening, last, closing = part.value[0], part.value[-2], part.value[-1]
    inside = text[opening.end : closing.start]
    if "\n" not in inside:
        every = [*(text[each[0].start : each[-1].end] for each in _items(part.value)), *items]
        inside = ", ".join(every)
        if opening.text == "{":
            inside = f" {inside} "
        elif opening.end - part.tokens[0].start + len(inside) >= LONGEST_LINE:
            inside = "\n" + "".join(f"  {each},\n" for each in every)
    else:
        comma = "" if last.text in (",", opening.text) else ","
        inside = (text[opening.end : last.end] + comma + text[last.end : closing.start]).rstrip()
        indent = re.findall(r"\n([ \t]*)", inside)[-1:] or ["  "]
        inside += "\n" + "".join(f"{indent[0]}{each},\n" for each in items)
    return text[: opening.end] + inside + text[closing.start :]


def _with_new(text: str, keys: Keys, value: object) -> str:
    path, parts = tuple(map(folded, keys)), list(_parts(text))
    depth = min(HEADING_DEPTHS.get(path[0], 1), len(path) - 1)
    homes = [
        each
        for each in parts
        if each.keys == path[: len(each.keys)] and (not each.value or each.value[0].text == "{")
    ]
    home = max(homes, key=lambda each: len(each.keys), default=None)
    under = home.keys if home else ()
    siblings = [each for each in parts if each.under == under]
    # TOML does not let a table that dotted keys have begun be begun again.
    is_dotted = any(each.keys[: len(under) + 1] == path[: len(under) + 1] for each in siblings)
    if len(under) < depth and not is_dotted and not (home and home.value):
        heading = f"[{'.'.join(map(_key, keys[:depth]))}]\n"
        return with_setting(f"{text.rstrip()}\n\n{heading}".lstrip("\n"), keys, value)
    first, *rest = keys[len(under) :]
    if is_dotted:
        line = f"{'.'.join(map(_key, (first, *rest)))} = {_written(value)}"
    else:
        for key in reversed(rest):
            value = {key: value}
        line = f"{_key(first)} = {_written(value)}"
    if home and home.value:
        return _with_items(text, home, [line])
    if not siblings:
        return f"{line}\n{text}"
    above, below = text[: siblings[-1].tokens[-1].end], text[siblings[-1].tokens[-1].end :]
    comment, _, below = below.partition("\n")
    return f"{above}{comment}\n{line}\n{below}"


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _written(key)


def _written(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_written(each)}" for key, each in value.items())
        return f"{{ {pairs} }}"
    if isinstance(value, list):
        items = list(map(_written, value))
        if len(", ".join(items)) >= LONGEST_LINE:
            return "[\n" + "".join(f"  {each},\n" for each in items) + "]"
    return json.dumps(value, ensure_ascii=False)
