"""What a position holds at one moment, in a form that can be compared with a later one."""

import array
from collections import deque
from collections.abc import Hashable
from typing import Any

_MOST_PARTS = 1_000
_PLAIN = {int, float, str, bool, bytes, type(None)}


def attributes(thing: object) -> dict[str, Any]:
    """Those in its `__dict__` and its slots, or the fields of a named tuple."""
    if isinstance(thing, tuple):
        return dict(zip(getattr(thing, "_fields", ()), thing, strict=False))
    held: Any = object.__getstate__(thing)
    in_dict, in_slots = held if isinstance(held, tuple) else (held, None)
    return {**(in_dict or {}), **(in_slots or {})}


def snapshot(state: object) -> dict[str, Hashable]:
    """Each attribute, with its lists, dicts, arrays and objects copied, up to a limit.

    >>> from types import SimpleNamespace
    >>> snapshot(SimpleNamespace(board=[["X"], []], turn=1))
    {'board': (('X',), ()), 'turn': 1}
    """
    room = 0

    def copied(thing: Any, levels: int) -> Hashable:
        nonlocal room
        if type(thing) in _PLAIN:
            return thing  # type: ignore[no-any-return]
        if isinstance(thing, bytearray | array.array) or hasattr(type(thing), "__array__"):
            return thing.tobytes() if hasattr(thing, "tobytes") else str(thing)
        if isinstance(thing, dict):
            parts: Any = thing.items()
        elif isinstance(thing, list | tuple | set | frozenset | deque):
            parts = thing
        else:
            parts = () if callable(thing) else attributes(thing).items()
        if not levels or (room := room - len(parts)) < 0:
            return len(parts)
        return tuple([copied(part, levels - 1) for part in parts])

    held = {}
    for name, value in attributes(state).items():
        room = _MOST_PARTS
        held[name] = copied(value, 6)
    return held


def changes(before: dict[str, Hashable], state: object) -> list[str]:
    """The attributes that have changed since. One that was None has only been filled in."""
    now = snapshot(state)
    return [name for name, old in before.items() if old is not None and now.get(name) != old]
