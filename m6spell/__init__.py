"""A spell compiler for tabletop game authors.

The names in `__all__` are the public API: see docs/reference/api.md. All else is internal.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from m6spell.api import (
        Diagnostic,
        M6SpellError,
        Odds,
        Outcome,
        compile_spells,
        convert_spells,
        odds,
        parse_settings,
        render,
    )

__all__ = [
    "Diagnostic",
    "M6SpellError",
    "Odds",
    "Outcome",
    "compile_spells",
    "convert_spells",
    "odds",
    "parse_settings",
    "render",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line does not wait for the whole pipeline.
    if name in __all__:
        from m6spell import api

        return getattr(api, name)
    raise AttributeError(f"module 'm6spell' has no attribute {name!r}")
