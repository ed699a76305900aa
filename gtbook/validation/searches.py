"""How a search catches a mistake in the game. It looks before it starts and after it ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakKeyDictionary

from gtbook.state import unwrapped
from gtbook.validation.members import is_from_the_library
from gtbook.validation.playtest import changed_position, first_flaw
from gtbook.validation.snapshots import changes, snapshot

_RAW = TypeError, AttributeError, LookupError
# For each class, the attributes that were found to change harmlessly, such as a cache.
_CACHES: WeakKeyDictionary[type, set[str]] = WeakKeyDictionary()


def is_the_librarys(state: Any) -> bool:
    return type(state).__module__.startswith("gtbook.")


@contextmanager
def validating(state: Any) -> Iterator[None]:
    """Refuse a game whose start has changed, and put a name to an error that it has caused."""
    start = unwrapped(state)
    if is_the_librarys(start):
        yield
        return
    turn, before = _turn(start), snapshot(start)

    def refuse(is_suspect: bool, cause: Exception | None = None) -> None:
        names, caches = changes(before, start), _CACHES.setdefault(type(start), set())
        flaw = first_flaw(start) if is_suspect or not caches.issuperset(names) else None
        if flaw and (is_suspect or flaw.mistake in ("position-changes", "play")):
            raise ValueError(str(flaw)) from cause
        if _turn(start) != turn:
            raise ValueError(str(changed_position(names))) from cause
        caches.update(names)

    try:
        yield
    except Exception as error:
        is_raw = isinstance(error, _RAW) or "truth value of an array" in str(error)
        refuse(is_raw and is_from_the_library(error), error)
        raise
    refuse(False)


def _turn(state: Any) -> tuple[int, Any]:
    moves = state.moves() or ()
    return len(moves), state.player if moves else None


def require_valid(state: Any) -> None:
    """For a control, which can afford a few games before it starts."""
    if not is_the_librarys(state) and (flaw := first_flaw(state)):
        raise ValueError(str(flaw))
