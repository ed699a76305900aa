"""The refusal of a name that no chapter uses."""

import difflib
from collections.abc import Collection

from gtbook.words import brief


def require_name(name: str, names: Collection[str], noun: str) -> None:
    if name not in list(names):
        near = difflib.get_close_matches(brief(name), names, 1)
        advice = f"Did you mean {near[0]!r}?" if near else "Each chapter gives the names to use."
        raise ValueError(f"There is no {noun} called {brief(repr(name))}. {advice}")
