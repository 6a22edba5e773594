"""Pictures that have been read and found safe, and how a spell or a setting finds its own."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from m6spell.model.spell import Spell

SETTINGS = ""  # in place of a file's name, for the pictures that m6spell.toml names


@dataclass(frozen=True, slots=True)
class Picture:
    name: str  # a digest of its content
    width: float  # in pixels
    height: float
    is_vector: bool
    media_type: str = field(repr=False, compare=False)
    for_web: bytes = field(repr=False, compare=False)
    for_print: bytes = field(repr=False, compare=False)  # a drawing is a page of PDF here

    @property
    def aspect(self) -> float:
        return self.width / self.height


@dataclass(frozen=True)
class Pictures:
    """By the file that names each, and its path as written there. Refused ones are absent."""

    named: Mapping[tuple[str, str], Picture] = field(default_factory=dict)
    # Of each file below the project's folder that names a picture: the path to its own folder.
    folders: Mapping[str, str] = field(default_factory=dict)

    def of_spell(self, spell: Spell, path: str | None) -> Picture | None:
        return self.named.get((spell.span.file, path)) if path and spell.span else None

    def of_file(self, file: str, path: str) -> Picture | None:
        return self.named.get((file, path))

    def of_setting(self, path: str | None) -> Picture | None:
        return self.named.get((SETTINGS, path)) if path else None
