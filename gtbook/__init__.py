"""Game trees for a textbook: `import gtbook as gt`.

`__init__.pyi` lists the public names. Each is imported when it is first used, because numpy,
Graphviz and the widgets are slow to load. Every module but `gtbook.unsound` is private.
"""

import ast
import importlib
from pathlib import Path
from typing import Any

from gtbook import unsound as unsound
from gtbook.state import Drawable

_MODULE_OF = {
    alias.name: statement.module
    for statement in ast.parse(Path(__file__).with_suffix(".pyi").read_bytes()).body
    for alias in statement.names
}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'gtbook' has no attribute {name!r}")
    globals()[name] = getattr(importlib.import_module(_MODULE_OF[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__


def _display(thing: Any) -> dict[str, Any]:
    from gtbook.display.notebook import output_for

    return output_for(thing)


Drawable._display = staticmethod(_display)
