"""Changing a setting in the text of m6spell.toml, and leaving every other character alone.

Edits are made at the places that were read, since tomlkit's own drop the comments beside a list's
item or below a table. Each raises M6SpellError if the text is not TOML.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import tomlkit

from m6spell.model.source import Source
from m6spell.settings.toml_document import Document, Entry, Placed
from m6spell.settings.toml_reader import Table, folded, read_tree

Keys = Sequence[str]
LONGEST_LINE = 100
HEADING_DEPTHS = {"casters": 2}  # [casters.mira]; any other section is one deep


@dataclass(frozen=True)
class _Part:
    entry: Entry
    keys: tuple[str, ...]  # folded, and from the top of the file
    under: tuple[str, ...]  # the heading or the { } table that holds it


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
    text, path = _document(text).text, tuple(map(folded, keys))
    if value is None:
        while within := [each for each in _parts(text) if each.keys[: len(path)] == path]:
            text = _without(text, within[-1].entry)
        return text
    if not (placed := _value(text, keys)):
        return _with_new(text, keys, value)
    old = setting(text, keys)
    if not (isinstance(old, list) and isinstance(value, list)):
        return _replaced(text, placed, _written(value))
    text = with_items_changed(text, keys, {each: None for each in old if each not in value})
    added = [_written(item) for item in value if item not in old]
    return _with_items(text, _value(text, keys) or placed, added)


def with_items_changed(text: str, keys: Keys, changes: Mapping[str, str | None]) -> str:
    """Each item of a list that is in `changes` is renamed where it stands, or for None removed."""
    text = _document(text).text
    if not (value := _value(text, keys)):
        return text
    for item in reversed(value.content if isinstance(value.content, list) else [value]):
        if item.content not in list(changes):
            continue
        if (new := changes[item.content]) is not None:
            text = _replaced(text, item, _written(new))
        else:
            text = _replaced(text, item, "[]") if item is value else _without(text, item)
    return text


def with_key_renamed(text: str, keys: Keys, name: str) -> str:
    """The last of `keys` becomes `name`, in every heading and dotted key that has it."""
    text, path = _document(text).text, tuple(map(folded, keys))
    for part in reversed(_parts(text)):
        index = len(path) - 1 - (len(part.keys) - len(part.entry.names))
        if part.keys[: len(path)] == path and index >= 0:
            text = _replaced(text, part.entry.names[index], _key(name))
    return text


def _document(text: str) -> Document:
    return Document(Source("m6spell.toml", text))


@lru_cache(maxsize=1)
def _parts(text: str) -> list[_Part]:
    def within(entries: tuple[Entry, ...], under: tuple[str, ...]) -> Iterator[_Part]:
        for entry in entries:
            keys = (*under, *(folded(str(name.content)) for name in entry.names))
            yield _Part(entry, keys, under if entry.value else keys)
            inside = entry.value.content if entry.value else entry.below
            yield from within(inside if isinstance(inside, tuple) else (), keys)

    return list(within(_document(text).entries(), ()))


def _value(text: str, keys: Keys) -> Placed | None:
    path = tuple(map(folded, keys))
    return next((each.entry.value for each in _parts(text) if each.keys == path), None)


def _replaced(text: str, old: Placed, new: str) -> str:
    return text[: old.start] + new + text[old.end :]


def _without(text: str, old: Placed | Entry) -> str:
    """With its comma, and its line if nothing else is on it. A comment stays."""
    before, after = text[: old.start], text[old.end :]
    if comma := re.match(r"((?:\s|#[^\n]*)*+),[ \t]*", after):
        after = comma[1] + after[comma.end() :]
    elif before.rstrip(" \t").endswith(","):
        before = before.rstrip(" \t")[:-1]
    indent = before[before.rfind("\n") + 1 :]
    if not indent.strip() and (rest := re.match(r"[ \t]*(\n|\Z)", after)):
        return before.removesuffix(indent) + after[rest.end() :]
    return before + after


def _with_items(text: str, brackets: Placed, items: list[str]) -> str:
    """At the end: on lines of their own if the others are, or will not fit."""
    if not items:
        return text
    start, end = brackets.start + 1, brackets.end - 1
    if "\n" not in text[start:end]:
        held = brackets.content if isinstance(brackets.content, list | tuple) else ()
        every = [*(text[each.start : each.end] for each in held), *items]
        inside = ", ".join(every)
        if text[end] == "}":
            inside = f" {inside} "
        elif start - text.rfind("\n", 0, start) + len(inside) > LONGEST_LINE:
            inside = "\n" + "".join(f"  {each},\n" for each in every)
    else:
        last = len(_document(text).bare[:end].rstrip())
        comma = "" if text[last - 1] in ",[{" else ","
        inside = (text[start:last] + comma + text[last:end]).rstrip()
        indent = re.findall(r"\n([ \t]*)", inside)[-1:] or ["  "]
        inside += "\n" + "".join(f"{indent[0]}{each},\n" for each in items)
    return text[:start] + inside + text[end:]


def _with_new(text: str, keys: Keys, value: object) -> str:
    path, parts = tuple(map(folded, keys)), _parts(text)
    depth = min(HEADING_DEPTHS.get(path[0], 1), len(path) - 1)
    homes = [
        each
        for each in parts
        if each.keys == path[: len(each.keys)]
        and (not each.entry.value or isinstance(each.entry.value.content, tuple))
    ]
    home = max(homes, key=lambda each: len(each.keys), default=None)
    under, braces = (home.keys, home.entry.value) if home else ((), None)
    siblings = [each for each in parts if each.under == under]
    # TOML does not let a table that dotted keys have begun be begun again.
    is_dotted = any(each.keys[: len(under) + 1] == path[: len(under) + 1] for each in siblings)
    if len(under) < depth and not is_dotted and not braces:
        heading = f"[{'.'.join(map(_key, keys[:depth]))}]\n"
        return with_setting(f"{text.rstrip()}\n\n{heading}".lstrip("\n"), keys, value)
    first, *rest = keys[len(under) :]
    if is_dotted:
        line = f"{'.'.join(map(_key, (first, *rest)))} = {_written(value)}"
    else:
        for key in reversed(rest):
            value = {key: value}
        line = f"{_key(first)} = {_written(value)}"
    if braces:
        return _with_items(text, braces, [line])
    if siblings:
        after = text.count("\n", 0, siblings[-1].entry.end) + 1
    else:  # a title is only skipped while it is first
        after = title.line if (title := _document(text).title) else 0
    lines = text.split("\n")
    return "\n".join([*lines[:after], line, *(lines[after:] or [""])])


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _written(key)


def _written(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_written(each)}" for key, each in value.items())
        return f"{{ {pairs} }}"
    written = tomlkit.item(value).as_string()
    if isinstance(value, list) and len(written) > LONGEST_LINE:
        return "[\n" + "".join(f"  {_written(each)},\n" for each in value) + "]"
    return written
