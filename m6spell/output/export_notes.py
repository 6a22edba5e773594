"""notes/: a Markdown file for each spell, with front matter and [[links]], as Obsidian has them."""

import json
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from pathvalidate import sanitize_filename

from m6spell.model.grimoire import name_key
from m6spell.model.picture import Picture
from m6spell.model.source import without_controls
from m6spell.model.spell import TEXT_FIELDS
from m6spell.output.export_markdown import MARKUP, spell_parts
from m6spell.output.selection import Handout
from m6spell.output.view.cache import spell_views
from m6spell.output.view.casting import TERMS
from m6spell.output.view.spell import SpellView
from m6spell.output.view.terms import terms_blocks
from m6spell.prose import Figure, Run, plain, walk
from m6spell.prose.write_markdown import MarkdownWriter

SIGN = "generator: m6spell"  # by which a rebuild knows the note as ours
LINK_BAR = re.compile(r"(\[\[[^][|]*+)\|")
LONGEST_NAME_BYTES = 120
NOT_IN_NAMES = re.compile(r'[#^\[\]|\\:*?"<>\x00-\x1f\x7f-\x9f]|%(?=%)')  # of links, or of files
# Tags, mathematics, comments, highlights and the names of blocks.
NOTE_MARKUP = re.compile(
    MARKUP.pattern + r"|#(?=\S)|[$]|%(?=%)|(?<=%)%|=(?==)|(?<==)=|\^(?=[\w-]+$)"
)


def spell_notes(handout: Handout) -> dict[str, bytes]:
    """By file name: each spell's own name, and a digest for each picture."""
    views = spell_views(handout)
    terms = terms_blocks(handout)
    stems = _stems([*[(TERMS, "Terms")] * bool(terms), *((each.id, each.name) for each in views)])

    def words(run: Run) -> str:
        if not (stem := stems.get(run.link or "")):
            return _as_text(run.text)
        shown = re.sub(r"[\[\]|<]", "", run.text)
        return f"[[{stem}]]" if stem == shown else f"[[{stem}|{shown.replace('%%', '% %')}]]"

    writer = MarkdownWriter(words, lambda figure: _file(figure.picture) if figure.picture else "")
    files = {}
    for view in map(_with_image_in_text, views):
        parts = [_front_matter(view), *spell_parts(view, writer, _as_text)]
        parts.append(f"*{_as_text(view.credit)}*" if view.credit else "")
        files[f"{stems[view.id]}.md"] = _note(parts)
        pictures = (each.picture for each in walk(view.body) if isinstance(each, Figure))
        files |= {_file(picture): picture.for_web for picture in pictures if picture}
    if terms:
        files[f"{stems[TERMS]}.md"] = _note([f"---\n{SIGN}\n---", writer.blocks(terms)])
    return files


def _as_text(text: str) -> str:
    return NOTE_MARKUP.sub(r"\\\g<0>", text)


def _tag(written: str) -> str:
    """Obsidian takes letters, digits, "_", "-" and "/", but not digits alone."""
    kept = (each if _is_for_tags(each) else " " for each in written.replace("&", " and "))
    tag = "-".join("".join(kept).split()).strip("/-")
    return f"_{tag}" if tag.isdecimal() else tag


def _is_for_tags(character: str) -> bool:
    """Emoji and the marks on letters too."""
    category = unicodedata.category(character)
    return character in "_-/" or category[0] in "LMN" or category == "So"


def _note(parts: list[str]) -> bytes:
    """In a table, the bar inside a link must not end the cell."""
    lines = "\n\n".join(filter(None, parts)).split("\n")
    mended = (LINK_BAR.sub(r"\1\\|", line) if line.endswith(" |") else line for line in lines)
    return without_controls("\n".join(mended) + "\n").encode()


def _with_image_in_text(view: SpellView) -> SpellView:
    return replace(view, text=(Figure("", "", view.image), *view.text)) if view.image else view


def _file(picture: Picture) -> str:
    return f"{picture.name}.{picture.media_type.removeprefix('image/').removesuffix('+xml')}"


def _stems(names: Iterable[tuple[str, str]]) -> dict[str, str]:
    """By id. They differ even where the case of letters does not count."""
    stems, taken = {}, set()
    for key, written in names:
        name = sanitize_filename(
            NOT_IN_NAMES.sub("", written.replace("/", "-")).lstrip(". "),  # or it would be hidden
            max_len=LONGEST_NAME_BYTES,
            fs_encoding="utf-8",
            reserved_name_handler=lambda refusal: f"{refusal.reserved_name} spell",
        )
        stem = name = name or "Spell"
        number = 1
        while name_key(stem) in taken:
            number += 1
            stem = f"{name} {number}"
        stems[key] = stem
        taken.add(name_key(stem))
    return stems


def _front_matter(view: SpellView) -> str:
    """YAML takes JSON as a value, which keeps any wording a plain string."""
    properties = {
        "name": view.name,
        "aliases": [variant.name for variant in view.variants],
        "level": view.level,
        "difficulty": view.difficulty,
        "category": view.category,
        "magic": view.magic,
        "classes": view.classes,
        "concentration": "Concentration" in view.marks,
        "ritual": "Ritual" in view.marks,
        "tags": list(dict.fromkeys(filter(None, map(_tag, view.tags)))),
        "source": view.source,
    }
    stats = ((stat.label.lower(), plain(stat.value)) for stat in view.stats)
    properties |= {label: value for label, value in stats if label in (*TEXT_FIELDS, "save")}
    lines = (
        f"{key}: {json.dumps(value, ensure_ascii=False)}"
        for key, value in properties.items()
        if value not in (None, "", (), [])
    )
    return "\n".join(["---", SIGN, *lines, "---"])
