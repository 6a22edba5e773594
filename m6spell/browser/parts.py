"""The large libraries, each of which is fetched when it is first used and not when imported."""

import sys
from collections.abc import Callable, Iterable
from importlib import import_module, invalidate_caches
from types import ModuleType
from typing import Any

from m6spell.model.diagnostics import M6SpellError, error


def put_off(names: Iterable[str], fetch: Callable[[str], bool]) -> None:
    for name in names:
        sys.modules[name] = _stand_in(name, fetch)


def _stand_in(name: str, fetch: Callable[[str], bool]) -> ModuleType:
    module = ModuleType(name)

    def load(attribute: str) -> Any:
        if attribute.startswith("__"):  # importing and `inspect` ask for these
            raise AttributeError(attribute)
        if not fetch(name):
            message = "the part of m6spell that does this has not reached this browser yet"
            raise M6SpellError(error("app", message, hint="go online, and load the page again"))
        del sys.modules[name], vars(module)["__getattr__"]
        invalidate_caches()
        vars(module).update(vars(import_module(name)))
        return getattr(module, attribute)

    vars(module)["__getattr__"] = load
    return module
