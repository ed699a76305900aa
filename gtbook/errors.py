"""Errors that say what is wrong, and where."""

import difflib
import sys
import traceback
import warnings
from collections.abc import Collection
from typing import Any

from gtbook.words import brief


def require_whole(value: Any, name: str, least: int = 0, most: int | None = None) -> int:
    whole = hasattr(value, "__index__") and not isinstance(value, bool)
    if not whole or value < least or (most is not None and value > most):
        span = f"{least} or more" if most is None else f"from {least} to {most:,}"
        raise ValueError(f"{name} must be a whole number, {span}; it is {brief(repr(value))}.")
    return int(value)


def require_known(name: str, names: Collection[str], noun: str, advice: str = "") -> None:
    """Raise an error that offers the nearest name, or else gives the advice or all the names."""
    if name not in list(names):
        near = difflib.get_close_matches(brief(name).lower(), names, 1)
        advice = f"Did you mean {near[0]!r}?" if near else advice or f"Use {', '.join(names)}."
        raise ValueError(f"There is no {noun} called {brief(repr(name))}. {advice}")


def warn(words: str) -> None:
    """A warning that points at the reader's own line, however deep in the library it arises."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    names = (frame.f_globals.get("__name__", "") for frame in frames)
    level = next((i for i, name in enumerate(names, 1) if not name.startswith("gtbook.")), 1)
    warnings.warn(words, stacklevel=level)


class FormatError(ValueError):
    """A mistake in a text, with its line and column and the place shown."""

    @classmethod
    def at(cls, text: str, offset: int, message: object) -> "FormatError":
        start = text.rfind("\n", 0, offset) + 1
        line, column = text.count("\n", 0, offset) + 1, offset - start + 1
        left = max(start, offset - 50)
        shown = text[left : offset + 30].partition("\n")[0]
        shown = "".join(c if c.isprintable() else " " for c in shown)
        cause, stop, advice = str(message).partition(". ")
        where = f"{cause.rstrip('.')} (line {line}, column {column})"
        head = where + (stop + advice if advice else ":")
        return cls(f"{head}\n    {shown}\n    {' ' * (offset - left)}^")
