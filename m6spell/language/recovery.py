"""Lines that fit no form: say once what was probably meant, and go on as if it had been."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from m6spell.language.fields import FIELDS
from m6spell.language.lines import Line
from m6spell.model import limits
from m6spell.model.diagnostics import Diagnostic, closest, error, quoted, warning
from m6spell.prose.lexicon import DIE, cue

HEADER_WORDS = ("spell", "tier", "reverse", "result", "term", "guideline")
FIRST_WORD = re.compile(r"(?P<word>[^\W\d_]*)[\s=:]*(?P<rest>.*)", re.DOTALL)
STARTS_WITH_DICE = cue(DIE)
TEXT_HINT = "put > before each line of a spell's text"
MOST_TITLE_LINES = 3
MOST_NAME_WORDS = 8

# What other games call our fields.
SYNONYMS = {
    "casting time": "time",
    "saving throw": "save",
    "area of effect": "area",
    "class": "classes",
    "technique": "arts",
    "form": "arts",
    "material": "components",
    "flavour": "flavor",
    "author": "credit",
    "title": "source",
    "picture": "image",
}


def is_unfit(line: Line) -> bool:
    return line.kind == "unfit" or (line.kind == "field" and line.key not in FIELDS)


def mend(lines: Sequence[Line], report: list[Diagnostic]) -> Iterator[Line]:
    """The lines with none left unfit or unknown. What is mended is reported and marked broken."""
    titles = _title_lines(lines)
    in_prose = False
    for index, line in enumerate(lines):
        if line in titles:
            hint = "start it with # to make it a comment"
            report.append(warning("title-line", "this line is skipped as a title", line.span, hint))
            yield replace(line, kind="comment", value=f"# {line.value}")
        elif is_unfit(line):
            mended, diagnostic = _guess(line, _opens_block(lines, index))
            # A pasted passage is one mistake, however many lines it has.
            if not (in_prose and mended.kind == "text" and diagnostic.code == "unknown-line"):
                report.append(diagnostic)
            in_prose = mended.kind == "text"
            yield replace(mended, broken=True)
        else:
            in_prose = in_prose and line.kind == "blank"
            yield line


def _title_lines(lines: Sequence[Line]) -> list[Line]:
    """Loose words at the very top, unless they are a spell's name or a slip of a keyword."""
    top = list(takewhile(lambda line: line.kind != "header", lines))
    content = [line for line in top if line.kind not in ("blank", "comment")]
    titles = list(takewhile(lambda line: line.kind == "unfit", content))
    is_spell = any(line.kind in ("text", "effect") or line.key == "level" for line in content)
    if is_spell or len(top) == len(lines) or len(titles) > MOST_TITLE_LINES:
        return []
    return [
        line
        for line in titles
        # With no text below it, "Terms of the Pact" is no slip for a term.
        for meant in [_guess(line, False)[0]]
        if line.value.casefold().startswith("spells")
        or meant.kind == "text"
        or meant.key in ("term", "result", "guideline")
        if len(line.value) <= limits.NAME_CHARACTERS
    ]


def _opens_block(lines: Sequence[Line], index: int) -> bool:
    """Whether the line stands where a spell's name would: after a gap, above a level."""
    following = (line for line in lines[index + 1 : index + 8] if line.kind != "blank")
    fields = takewhile(lambda line: line.kind == "field", islice(following, 6))
    after_gap = index == 0 or lines[index - 1].kind in ("blank", "comment", "text")
    return after_gap and any(line.key in ("level", "base") for line in fields)


def _guess(line: Line, opens_block: bool) -> tuple[Line, Diagnostic]:
    written = line.span.source_line.strip()
    if len(written) > limits.LINE_CHARACTERS:
        message = f"this line is over the limit of {limits.LINE_CHARACTERS:,} characters"
        return Line("text", span=line.span), error("too-large", message, line.span, "split it")
    parts = FIRST_WORD.match(written)
    assert parts  # the pattern matches anything
    word, rest = parts["word"].lower(), parts["rest"]
    word_span = line.span.within(0, len(parts["word"]))
    is_sentence = written.endswith((".", ",")) or len(written.split()) > MOST_NAME_WORDS
    keyword = closest(word, (*HEADER_WORDS, "stat", "effect", *FIELDS), cutoff=0.75)

    def slip(mended: Line, message: str, hint: str) -> tuple[Line, Diagnostic]:
        return mended, error("unknown-line", message, word_span, hint)

    def misspelt(mended: Line) -> tuple[Line, Diagnostic]:
        message = f"{quoted(word)} is not a keyword"
        return mended, error("unknown-line", message, word_span).meaning(keyword)

    if keyword in ("stat", "effect") and (word == keyword or line.key != word) and rest:
        name = re.split(r"\s*[:=]" if ":" in rest else r"\s", rest)[0]
        if line.kind == "field" or (word == keyword and not is_sentence):
            example = "effect burn: 3d6 fire" if keyword == "effect" else "stat Weight: 2 pounds"
            mended = Line("effect" if keyword == "effect" else "stat", name, "", line.span)
            if word != keyword:
                return misspelt(mended)
            if line.key == word:
                mended = replace(mended, key="")
            return slip(mended, f"this {keyword} needs a name and then a colon", f"write {example}")
    if keyword in HEADER_WORDS and not is_sentence and (word == keyword or line.key != word):
        mended = Line("header", keyword, rest, line.span)
        if word == keyword:
            return slip(
                mended, f"only a space goes after {keyword}", f"write {keyword} {rest[:60]}"
            )
        return misspelt(mended)
    if (
        line.kind == "field"
        and len(line.key.split()) <= 3
        and not (word in FIELDS and rest[:1].isdigit())
    ):
        return _unknown_field(line)
    if word in FIELDS and not is_sentence:
        mended = Line("field", word, rest, line.span)
        return slip(mended, f"{word} needs a colon after it", f"write {word}: {rest[:60]}")
    if opens_block and not is_sentence:
        message = "this looks like a spell's name, but nothing says so"
        hint = f"write spell {written[:60]}"
        return Line("header", "spell", written, line.span), error(
            "unknown-line", message, line.span, hint
        )
    hint = f"{TEXT_HINT} (m6spell convert reads other games' spells)"
    message = "this line is not a field, an effect or text"
    loose = error("unknown-line", message, line.span, hint)
    loose = loose.in_the_app(f"{TEXT_HINT} (Import reads other games' spells)")
    return Line("text", "", written, line.span), loose.mended("Make it text", "> ", line.start)


def _unknown_field(line: Line) -> tuple[Line, Diagnostic]:
    label = line.span.source_line.strip().partition(":")[0].strip()
    unknown = error("unknown-field", f"{quoted(label)} is not a field", line.key_span)
    # "Damage: 2d6" is no slip for image.
    names = [name for name in (*FIELDS, *SYNONYMS) if name != "image" or "." in line.value[-5:-1]]
    if line.key in ("text", "description", "desc"):
        labelled = line.span.within(0, line.span.length - len(line.value))
        unknown = replace(unknown, hint=TEXT_HINT).mended("Make it text", "> ", labelled)
        return replace(line, kind="text"), unknown
    if meant := closest(line.key, names, cutoff=0.7) or _abbreviated(line.key):
        meant = SYNONYMS.get(meant, meant)
        return replace(line, key=meant), unknown.meaning(meant)
    if STARTS_WITH_DICE.match(line.value):
        hint = f"for an amount to roll, put the word effect before {quoted(line.key)}"
        unknown = replace(unknown, hint=hint).mended("Make it an effect", "effect ", line.start)
        return replace(line, kind="effect"), unknown
    hint = f"for a stat line of your own, write stat {label[:60]}: …"
    return line, replace(unknown, hint=hint).mended("Keep it as a line", "stat ", line.start)


def _abbreviated(key: str) -> str | None:
    """The field that "lvl" or "dur" is short for."""
    letters = re.compile(".*".join(map(re.escape, key[:8].rstrip("."))))
    return next((name for name in FIELDS if len(key) > 1 and letters.match(name)), None)
