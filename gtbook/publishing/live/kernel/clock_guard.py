"""The guard for a Python with no threads: it reads the clock at every call and every loop."""

import contextlib
import random
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

from gtbook.tutor.running.guard import ENDLESS_LOOP, IMPORT_SECONDS, TICK, Guard, Stopped, explain

_SLOWER = 3  # than Python outside a browser
_FRAMES = 400  # Much deeper, and a recursion that passes through C overflows the browser's stack.
_TOOL = 4  # one of the ids of sys.monitoring that are not set aside


class ClockGuard(Guard):
    """It cannot stop a loop that runs inside one built-in function, such as `sum(count())`."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self._deepest = sys.getrecursionlimit() - max(_room_on_stack() - _FRAMES, 0)

    def call(self, function: Callable[..., Any], *args: Any, grace: float = 0) -> Any:
        if self.spent:
            return ENDLESS_LOOP
        random.seed(0)
        self._running, self._importing = _SLOWER * (self.seconds + grace), IMPORT_SECONDS
        self._last_tick = time.monotonic()
        try:
            with _recursion_limit(self._deepest), _at_calls_and_loops(self._tick):
                answer = _watched(function, args)
        except BaseException as error:
            answer = explain(error)
        return ENDLESS_LOOP if self.spent else answer

    def _tick(self, *_: object) -> None:
        """Once time is up it raises at every chance, so no `except` can hold it for long."""
        now = time.monotonic()
        if now - self._last_tick < TICK and not self.spent:
            return
        frames = [frame for frame, _ in traceback.walk_stack(sys._getframe(1))]
        # While a function sleeps, the browser runs other code. That must be left alone.
        if not any(frame.f_code is _watched.__code__ for frame in frames[1:]):
            return
        if any(map(_is_importing, frames)):
            self._importing -= now - self._last_tick
        else:
            self._running -= now - self._last_tick
        self._last_tick = now
        if min(self._running, self._importing) <= 0:
            self.spent = True
            raise Stopped


def _watched(function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
    return function(*args)


def _is_importing(frame: FrameType) -> bool:
    return frame.f_code.co_filename == "<frozen importlib._bootstrap>"


@contextlib.contextmanager
def _at_calls_and_loops(callback: Callable[..., None]) -> Iterator[None]:
    monitoring = vars(sys)["monitoring"]  # New in Python 3.12, so the type checker lacks it.
    starts, jumps = monitoring.events.PY_START, monitoring.events.JUMP
    monitoring.use_tool_id(_TOOL, "gtbook")
    try:
        for event in (starts, jumps):
            monitoring.register_callback(_TOOL, event, callback)
        monitoring.set_events(_TOOL, starts | jumps)
        yield
    finally:
        monitoring.set_events(_TOOL, 0)
        monitoring.free_tool_id(_TOOL)


@contextlib.contextmanager
def _recursion_limit(deepest: int) -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(min(limit, deepest))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def _room_on_stack() -> int:
    """Python counts more frames than it shows here, so the only way to know is to try."""
    try:
        return 1 + _room_on_stack()
    except RecursionError:
        return 0
