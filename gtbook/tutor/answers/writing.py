"""An answer written out, for a cell or for paper."""

import numbers
from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any

from gtbook import limits
from gtbook.display.pictures.sentences import say
from gtbook.scores import INF, show
from gtbook.theory.spans import Span
from gtbook.tutor.answers.arithmetic import Unreadable
from gtbook.tutor.running.guard import steady

_KEYBOARD = str.maketrans({"≤": "<=", "≥": ">=", "−": "-"})


def typed(answer: Any) -> str:
    """An answer as a student would type it."""
    if isinstance(answer, list):
        return f"[{_items(answer, typed)}]"
    if isinstance(answer, tuple):
        return f"({_items(answer, typed)})"
    if isinstance(answer, Mapping | Set):
        return f"{{{_items(answer, typed)}}}" if answer else "set()"
    if isinstance(answer, Span):
        return f'"{str(answer).translate(_KEYBOARD)}"'
    if isinstance(answer, float) and abs(answer) == INF:
        return f'float("{answer}")'
    if isinstance(answer, Unreadable) or answer is ...:
        return "..."
    if isinstance(answer, int) and abs(answer) >= 10**limits.DIGITS:
        return "a vast number"
    return show(answer) if isinstance(answer, numbers.Number) else steady(repr(answer), 1000)


def spoken(answer: Any) -> str:
    """An answer as a student would write it on paper."""
    if isinstance(answer, Mapping | Set | list):
        return _items(answer, spoken, " = ") or "none"
    return answer if isinstance(answer, str) else say(answer)


def _items(answer: Iterable[Any], write: Callable[[Any], str], pair: str = ": ") -> str:
    if isinstance(answer, Mapping):
        return ", ".join(f"{write(name)}{pair}{write(value)}" for name, value in answer.items())
    written = map(write, answer)
    return ", ".join(sorted(written) if isinstance(answer, Set) else written)
