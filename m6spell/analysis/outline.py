"""A text's spells, terms and guidelines, each with its parts and the lines that it takes."""

from dataclasses import dataclass, field

from m6spell.language.blocks import read_blocks
from m6spell.language.lines import TOP_HEADERS, Line
from m6spell.model.source import Source


@dataclass
class Heading:
    header: Line
    lines: list[Line]  # its own, without its parts'
    parts: list["Heading"] = field(default_factory=list)  # tiers, results and a reversed form

    @property
    def last(self) -> Line:
        """Comments at its end may be about what follows."""
        filled = (each for each in reversed(self.lines) if each.kind not in ("blank", "comment"))
        return self.parts[-1].last if self.parts else next(filled, self.header)


def outline(source: Source) -> list[Heading]:
    headings: list[Heading] = []
    for block in read_blocks(source).value:
        if block.header:
            is_part = headings and block.header.key not in TOP_HEADERS
            (headings[-1].parts if is_part else headings).append(Heading(block.header, block.lines))
    return headings
