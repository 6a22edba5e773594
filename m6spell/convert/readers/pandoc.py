"""LaTeX, RTF and other markup become Markdown through pandoc, which the author installs."""

import re
from shutil import which

from m6spell.convert.vocabulary.labels import SPELL_FIELDS, meaning_of, stat_label
from m6spell.model import limits
from m6spell.model.diagnostics import Diagnostic, M6SpellError, Span, error
from m6spell.model.source import Source

NAMES = {
    "latex": "LaTeX",
    "rtf": "rich text",
    "rst": "reStructuredText",
    "org": "Org text",
    "mediawiki": "wiki text",
    "dokuwiki": "wiki text",
    "textile": "Textile",
    "typst": "Typst source",
}
BY_SUFFIX = {"tex": "latex", "typ": "typst", "wiki": "mediawiki", "wikitext": "mediawiki"}
LATEX = re.compile(r"^ *+\\(?:documentclass\b|begin\{(?:document|spell)\}|DndSpellHeader)", re.M)
SECONDS = 6  # and as many again for each 200,000 characters
EVERY_HEADING = "#+OPTIONS: H:9\n"  # Org's deeper ones would become lists
MEMORY = "1000M"

WIKI_TEMPLATE = re.compile(r"\{\{([^{}]*+)\}\}")
PARAMETER = re.compile(r"\s*+[A-Za-z][\w ]{0,30}=")
PIPED_LINK = re.compile(r"\[\[(?!File:|Image:|Category:)[^\[\]|]*+\|([^\[\]|]*+)\]\]")
DEEPEST_TEMPLATE = 4

# The macros of the D&D 5e LaTeX template, present and past. A book's own definitions outrank them.
HEAD = r"""\subsubsection{#1}\emph{#2}\par\textbf{Casting Time:} #3\par\textbf{Range:} #4\par
    \textbf{Components:} #5\par\textbf{Duration:} #6\par"""
TEMPLATE = (
    rf"""
\providecommand{{\DndSpellHeader}}[6]{{{HEAD}}}
\providecommand{{\spellheader}}[6]{{{HEAD}}}
\newenvironment{{spell}}[6]{{{HEAD}}}{{\par}}
"""
    + r"""
\providecommand{\DndItemHeader}[2]{\subsubsection{#1}\emph{#2}\par}
\providecommand{\subtitlesection}[2]{\subsubsection{#1}\emph{#2}\par}
\providecommand{\DndFeatHeader}[1]{\subsection{#1}}
\providecommand{\DndArea}[1]{\subsection{#1}}
\providecommand{\DndDropCapLine}[3][]{#2#3}
\providecommand{\DndDice}[1]{#1}
\providecommand{\DndMonsterAction}[1]{\par\textbf{#1.} }
\newenvironment{DndMonster}[2][]{\subsubsection{#2}}{\par}
\newenvironment{DndComment}[2][]{\begin{quote}\textbf{#2}\par}{\end{quote}}
\newenvironment{DndSidebar}[2][]{\begin{quote}\textbf{#2}\par}{\end{quote}}
\newenvironment{DndReadAloud}[1][]{\begin{quote}}{\end{quote}}
"""
)
TABLE = re.compile(r"\\begin\{DndTable\}(?:\[([^\]]{0,300}+)\])?")
# A creature's numbers, as in "\DndMonsterBasics[speed = {30 ft.}]"
MONSTER_PART = re.compile(r"\\DndMonster(?!Spell)[A-Za-z]++\s*+\[([^\[\]]{0,3000}+)\]")
TABLE_PART = re.compile(r"\\end(?:first|last)?(?:head|foot)\b")  # swallows a number after it
TABLE_TITLE = re.compile(r"header ?= ?(\{[^{}]*\}|[^,]*)")
SKIPPED = re.compile(r"^\[INFO\] Skipped '\\([A-Za-z]+)\s*+((?:[^\n]|\n )*?)' at ", re.MULTILINE)
# Macros whose arguments are not printed where they stand
UNPRINTED = re.compile(
    r"^(?:begin|end|set|new|renew|def|use|fancy|include|document)"
    r"|index|contents|mark|colou?r|font|style|setup|label|space|graphic|image|Document",
    re.IGNORECASE,
)


def markup_of(name: str, start: str) -> str | None:
    """Pandoc's name for the format, if the file is one for pandoc."""
    suffix = name.rpartition(".")[2].casefold()
    if start.startswith("{\\rtf"):
        return "rtf"
    if suffix in (*NAMES, *BY_SUFFIX) and suffix != "rtf":
        return BY_SUFFIX.get(suffix, suffix)
    return "latex" if LATEX.search(start) else None


def missing(markup: str, name: str) -> Diagnostic | None:
    if which("pandoc"):
        return None
    message = f"this is {NAMES[markup]}, which m6spell reads through the free program pandoc"
    hint = "install it from pandoc.org/installing; or export the file as PDF or DOCX"
    return error("needs-pandoc", message, Span(name), hint)


def as_markdown(source: Source, markup: str) -> str:
    if refusal := missing(markup, source.name):
        raise M6SpellError(refusal)
    if markup == "mediawiki":
        source = Source(source.name, _without_templates(source.text))
    if markup == "rtf":  # pandoc would swallow the letter after "\u8217?"
        source = Source(source.name, re.sub(r"(\\u-?\d++)(?![ \\{}])", r"\1 ", source.text))
    if markup != "latex":
        return _run(source, markup, EVERY_HEADING if markup == "org" else "")[0]
    text = TABLE.sub(_tabular, source.text).replace(r"\end{DndTable}", r"\end{tabular}")
    text = MONSTER_PART.sub(lambda part: rf"\par {part[1].replace('=', ': ')}\par ", text)
    source = Source(source.name, TABLE_PART.sub(r"\g<0>{}", text))
    template = TEMPLATE.replace("\n", "")  # so that its messages count the book's own lines
    markdown, log = _run(source, markup, template)
    used = set(re.findall(r"\\([A-Za-z]+)", text.rpartition(r"\begin{document}")[2]))
    skipped = (each for each in SKIPPED.finditer(log) if each[1] in used)
    macros = "".join(dict(filter(None, map(_printing, skipped))).values())
    return _run(source, markup, template + macros)[0] if macros else markdown


def without_pictures(rich_text: bytes) -> str:
    """Their hexadecimal digits are most of an illustrated file."""
    return re.sub(rb"(?:[0-9a-fA-F]{60,}+\s*+){4,}+", b"00", rich_text).decode("latin-1")


def _without_templates(wiki: str) -> str:
    """Pandoc drops them, and wikis keep whole stat blocks in them."""
    wiki = PIPED_LINK.sub(r"[[\1]]", wiki.replace("{{!}}", "&#124;"))
    for _ in range(DEEPEST_TEMPLATE):
        wiki = WIKI_TEMPLATE.sub(_parameters, wiki)
    return wiki


def _parameters(template: re.Match[str]) -> str:
    given = template[1].split("|")[1:]
    named = [each.partition("=") for each in given if PARAMETER.match(each)]
    if not named:
        return "".join(given[-1:])  # as in {{spell|Reed Snare}}
    lines = [
        f"==== {value} ====" if meaning_of(key) == "name" else f"'''{stat_label(key)}:''' {value}"
        for key, _, written in sorted(named, key=lambda pair: _place(meaning_of(pair[0])))
        if (value := written.strip())
    ]
    return "\n\n" + "\n\n".join(lines) + "\n\n"


def _place(meaning: str | None) -> int:
    """The name comes first, and the text after the fields."""
    return {"name": 0, None: 2, "text": 3, "higher": 4}.get(meaning, 1)


def _tabular(table: re.Match[str]) -> str:
    title = TABLE_TITLE.search(table[1] or "")
    return (rf"\par\textbf{{{title[1]}}}\par" if title else "") + r"\begin{tabular}"


def _printing(skipped: re.Match[str]) -> tuple[str, str] | None:
    """Pandoc drops a macro that it does not know, words and all. This defines it to print them."""
    name, written = skipped.groups()
    count = depth = 0
    for brace in re.findall(r"(?<!\\)[{}]", written):
        count += brace == "{" and not depth
        depth += 1 if brace == "{" else -1
    is_label = meaning_of(name) in (*SPELL_FIELDS, "classes", "materials", "higher")
    has_words = re.search(r"\{[^{}]*?(?:[A-Za-z]{3}|\dd\d)", written)
    if not 0 < count < 9 or not (is_label or (has_words and not UNPRINTED.search(name))):
        return None
    marks = [f"#{number}" for number in range(2, count + 2)]  # the first is the optional one
    body = (r"\par " if count > 2 else " ").join(["", *marks, ""]) if marks[1:] else marks[0]
    body = rf"\par\textbf{{{name.title()}:}} {body}\par" if is_label else body
    return name, rf"\providecommand{{\{name}}}[{count + 1}][]{{{body}}}"


def _run(source: Source, markup: str, preamble: str) -> tuple[str, str]:
    """The Markdown, and what pandoc says of its work. It may open no file and no address."""
    import subprocess  # every conversion loads this module, and few need that

    options = ["--sandbox", "--verbose", "--wrap=preserve", "-f", markup, "-t", "gfm-pipe_tables"]
    try:
        done = subprocess.run(
            [which("pandoc") or "pandoc", "+RTS", f"-M{MEMORY}", "-RTS", *options],
            input=(preamble + source.text).encode(errors="replace"),
            capture_output=True,
            timeout=SECONDS * (1 + min(len(source.text) / 200_000, 10)),
            check=False,
        )
        said = done.stderr.decode(errors="replace")
    except (subprocess.TimeoutExpired, OSError) as problem:
        raise _refusal(source, getattr(problem, "strerror", None) or "it did not finish") from None
    if done.returncode or len(done.stdout) > limits.FILE_BYTES:
        words = " ".join(re.sub(r"(?m)^\[(?:INFO|WARNING)\].*(?:\n .*)*", "", said).split())
        raise _refusal(source, words[:200] or "it grew past the limit")
    markdown = done.stdout.decode(errors="replace").replace("\r\n", "\n")
    return re.sub(r"\*{4}([^*\n]+)\*{4}", r"**\1**", markdown), said  # bold inside bold


def _refusal(source: Source, reason: str) -> M6SpellError:
    message = f"pandoc could not read this file: {reason}"
    hint = "make a PDF of it and convert that; or install pandoc 3, if yours is older"
    return M6SpellError(error("bad-document", message, Span(source.name), hint))
