"""An equation, in MathML or in Word's own markup, as one line of text."""

import re
from unicodedata import normalize
from xml.etree.ElementTree import Element

from m6spell.convert.readers.composing import EDGE, Look, Mark, Piece
from m6spell.convert.readers.scripts import FIGURES, subscript, superscript

DOUBT = Mark('An equation was written out on one line at "{}". Check it against the book.')
# Their parts follow one another.
ROWS = set(
    "math mrow mi mn mo mtext ms mspace mstyle mpadded semantics mtd oMath oMathPara r t e num den"
    " sub sup deg box borderBox func fName ins".split()
)
UNSEEN = {"annotation", "annotation-xml", "mphantom", "phant", "del", "none"}
SCRIPTS = {"msup": "^", "sSup": "^", "msub": "_", "sSub": "_", "msubsup": "_^", "sSubSup": "_^"}
ONE_TERM = re.compile(r"\d+(?:\.\d+)?|[^\W\d]+|\([^()]*\)")
STYLED_LETTERS = re.compile("[\U0001d400-\U0001d7ffℎ]")
INVISIBLE = dict.fromkeys(range(0x2061, 0x2065), "\0")  # operators, such as the times of "2x"


def equation(root: Element, look: Look) -> list[Piece]:
    unknown: list[str] = []
    text = STYLED_LETTERS.sub(lambda letter: normalize("NFKC", letter[0]), _text(root, unknown))
    words = " ".join(_row([text.translate(INVISIBLE)]).split())
    return [DOUBT if unknown else EDGE, (words, look), EDGE]


def _text(element: Element, unknown: list[str]) -> str:
    tag = element.tag
    children = [x for x in element if x.tag not in UNSEEN and not x.tag.endswith("Pr")]
    parts = [_text(each, unknown) for each in children]
    if tag in ("mfrac", "f") and len(parts) == 2:
        return f"\0{_term(parts[0])}/{_term(parts[1])}\0"
    if len(parts) == len(SCRIPTS.get(tag, "")) + 1 > 1:
        return _term(parts[0]) + "".join(map(_script, SCRIPTS[tag], parts[1:]))
    if tag in ("msqrt", "mroot", "rad") and parts:
        degree = "" if tag == "msqrt" else parts.pop(0 if tag == "rad" else -1)
        return f"{superscript(_row([degree]))}√{_term(_row(parts))}"
    if tag in ("mfenced", "d"):
        opening = element.get("open", _setting(element, "begChr", "("))
        closing = element.get("close", _setting(element, "endChr", ")"))
        return opening + ", ".join(_row([each]) for each in parts) + closing
    if tag not in ROWS:
        unknown.append(tag)
        sign = _setting(element, "chr", "")
        return " ".join((sign, element.text or "", *(_row([each]) for each in parts)))
    own = element.text or ""
    own = own if tag in ("t", "mtext") else " " if tag == "mspace" else own.strip()
    return own + "".join(parts)


def _row(parts: list[str]) -> str:
    """A fraction comes between nulls, which become spaces where they part it from a word."""
    return re.sub(r"(?<=\w)\0+(?=\w)", " ", "".join(parts)).replace("\0", "")


def _term(text: str) -> str:
    text = _row([text]).strip()
    return text if ONE_TERM.fullmatch(text) else f"({text})"


def _script(sign: str, text: str) -> str:
    if FIGURES.fullmatch(text := _row([text])):
        return superscript(text) if sign == "^" else subscript(text)
    return text if text in ("", "st", "nd", "rd", "th", "′", "″") else f"{sign}{_term(text)}"


def _setting(element: Element, name: str, usual: str) -> str:
    stated = element.find(f"{element.tag}Pr/{name}") if element.tag.isalpha() else None
    return usual if stated is None else next(iter(stated.attrib.values()), "")
