"""Word's fields. Most store what they show; these are the ones that do not."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from m6spell.convert.readers.composing import EDGE, OBJECT, Look, Piece
from m6spell.convert.readers.office.archive import attributes
from m6spell.convert.readers.office.docx_styles import is_on, value
from m6spell.convert.readers.office.symbols import symbol

SYMBOL = re.compile(r'SYMBOL +(0x[0-9a-f]{1,4}|\d{1,5})(?:.*?\\f +(?:"([^"]*)"|(\w+)))?', re.I)
FRACTION = re.compile(r"EQ +\\f ?\( ?(\w+) ?[,;] ?(\w+) ?\)", re.IGNORECASE)
DRAWN = re.compile(r"(?:EQ|AUTONUM\w*|LISTNUM|SYMBOL)\b", re.IGNORECASE)


@dataclass(slots=True)
class Field:
    code: str = ""
    form: Element | None = None  # its settings, if it is a form's
    is_in_code: bool = True  # its result has not begun
    has_result: bool = False

    def drawn(self, look: Look) -> list[Piece]:
        """What Word draws for it, if it stores no result."""
        code = self.code[:200].strip()
        if self.has_result:
            return []
        if self.form is not None and self.form.find("checkBox") is not None:
            state = "checked" if self.form.find("checkBox/checked") is not None else "default"
            return [("☒" if is_on(self.form, f"checkBox/{state}") else "☐", look)]
        if self.form is not None:
            chosen = int(
                value(self.form, "ddList/result") or value(self.form, "ddList/default") or 0
            )
            entries = self.form.findall("ddList/listEntry")[chosen:][:1]
            return [(attributes(each).get("val", ""), look) for each in entries]
        if sign := SYMBOL.match(code):
            number = int(sign[1], 16 if "x" in sign[1].lower() else 10)
            return [symbol(number, sign[2] or sign[3] or look.face, look)]
        if fraction := FRACTION.fullmatch(code):
            return [EDGE, (f"{fraction[1]}/{fraction[2]}", look), EDGE]
        return [OBJECT] if DRAWN.match(code) else []
