"""Calling a reader's function so that nothing it does can hang or flood the notebook."""

import abc
import contextlib
import ctypes
import inspect
import io
import queue
import random
import re
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from importlib import _bootstrap
from types import FrameType
from typing import Any, NamedTuple

from gtbook.words import brief

SECONDS = 2.0  # for one call
IMPORT_SECONDS = 60.0  # more, for what it imports
TICK = 0.05
PRINTED = 2_000  # characters kept
_RECURSION = 3_000  # Much deeper, and endless recursion can crash the interpreter.
_LIBRARIES = {"gtbook", "numpy", *sys.stdlib_module_names} - {"__main__"}


class Trouble(NamedTuple):
    """Why a call gave no usable answer. The `words` complete the sentence "Your function ..."."""

    mistake: str
    words: str


class Stopped(BaseException):
    """Ends a call from outside, passing any `except Exception`. It may carry a `Trouble`."""


class _OutOfTime(Stopped):
    """The stop that is raised in the worker thread when its time is up.

    A bare `except:` would catch it. So it also sets a trace function, which raises again there.
    """

    def __init__(self) -> None:
        sys.settrace(lambda *_: None)
        for frame, _ in traceback.walk_stack(sys._getframe(1)):
            if is_the_readers(frame):
                frame.f_trace, frame.f_trace_lines = _stop, True


class _Parked(Stopped):
    """The last resort, for code that catches all that is raised: its thread sleeps for good."""

    def __init__(self) -> None:
        threading.Event().wait()


def _stop(frame: FrameType, event: str, argument: Any) -> Any:
    """A trace function can raise only once, so it waits for the line of the `except:`."""
    if event == "line":
        raise Stopped
    return _stop


ENDLESS_LOOP = Trouble(
    "endless-loop", "did not finish, so it was stopped. Look for a loop that never ends."
)
ENDLESS_RECURSION = Trouble(
    "endless-recursion",
    "calls itself without end. Each call must be about `state.play(move)`, not `state`, "
    "and a position without moves must make no further call.",
)


class _Capped(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: PRINTED - self.tell()])
        return len(text)


class Guard(abc.ABC):
    """Once a call has run out of time, the guard is `spent` and runs no more.

    >>> with guarded() as guard:
    ...     good, bad = guard.call(divmod, 7, 2), guard.call(divmod, 7, 0)
    >>> good, bad.mistake
    ((3, 1), 'exception')
    """

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.spent = False
        self.printed = _Capped()

    @abc.abstractmethod
    def call(self, function: Callable[..., Any], *args: Any, grace: float = 0) -> Any:
        """What the function returns, or a `Trouble`. `grace` is extra time, in seconds."""

    def close(self) -> None:
        self.spent = True


class _ThreadGuard(Guard):
    """It makes the calls in one worker thread, and waits for each."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self._calls: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._busy = False
        self._worker = threading.Thread(target=self._serve, daemon=True)
        self._worker.start()

    def call(self, function: Callable[..., Any], *args: Any, grace: float = 0) -> Any:
        if not self.spent:
            self._busy = True
            self._calls.put((function, args))
            running, importing = self.seconds + grace, IMPORT_SECONDS
            while min(running, importing) > 0:
                with contextlib.suppress(queue.Empty):
                    answer = self._answers.get(timeout=TICK)
                    self._busy = False
                    return answer
                if self._is_importing():
                    importing -= TICK
                else:
                    running -= TICK
            self.close()
        return ENDLESS_LOOP

    def _is_importing(self) -> bool:
        """The first import of a large library is slow, and is no fault of the function's."""
        # We look at the import locks, because walking a running thread's stack can crash Python.
        locks = [reference() for reference in list(vars(_bootstrap)["_module_locks"].values())]
        return any(lock and lock.owner == self._worker.ident for lock in locks)

    def _serve(self) -> None:
        with contextlib.suppress(Stopped):
            for function, args in iter(self._calls.get, None):
                random.seed(0)  # A function that breaks ties at random gets one report.
                try:
                    self._answers.put(function(*args))
                except BaseException as error:
                    if self.spent:
                        break
                    self._answers.put(explain(error))
        self._busy = False

    def close(self) -> None:
        if self.spent:
            return
        self.spent = True
        self._calls.put(None)
        # Repeated, because the reader's code may swallow one. A sleeping thread is left behind.
        for stop in [_OutOfTime] * 50 + [_Parked] * 5:
            if self._busy and self._worker.is_alive():
                _raise_in(self._worker, stop)
                self._worker.join(0.005)
        if self._busy:
            # Until some thread takes such an exception, Python 3.11 hangs in every traced call.
            with contextlib.suppress(Stopped):
                _raise_in(threading.current_thread(), Stopped)
                self._worker.join(TICK)


new_guard: Callable[[float], Guard] = _ThreadGuard  # A browser has no threads, and its own guard.


def _raise_in(thread: threading.Thread, stop: type[Stopped]) -> None:
    number = ctypes.c_ulong(thread.ident or 0)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(number, ctypes.py_object(stop))


@contextlib.contextmanager
def guarded(seconds: float | None = None) -> Iterator[Guard]:
    """A `Guard`. While it lasts, the start of all that is printed goes to its `printed`.

    >>> with guarded() as guard:
    ...     guard.call(print, "x" * 5000)
    >>> len(guard.printed.getvalue())
    2000
    """
    guard, dice, limit = new_guard(seconds or SECONDS), random.getstate(), sys.getrecursionlimit()
    with contextlib.redirect_stdout(guard.printed), contextlib.redirect_stderr(guard.printed):
        try:
            sys.setrecursionlimit(min(limit, _RECURSION))
            yield guard
        finally:
            guard.close()
            random.setstate(dice)
            sys.setrecursionlimit(limit)


def explain(error: BaseException) -> Trouble:
    if isinstance(error, Stopped):
        return error.args[0] if error.args else ENDLESS_LOOP
    if isinstance(error, RecursionError):
        return ENDLESS_RECURSION
    frames = [row for row in traceback.walk_tb(error.__traceback__) if is_the_readers(row[0])]
    said = traceback.format_exception_only(error)[-1].strip()
    words = f"raised `{steady(said, 300).replace('`', '')}`"
    if not frames:
        return Trouble("exception", f"{words}.")
    frame, line = frames[-1]
    code = traceback.StackSummary.extract(iter(frames[-1:]))[0].line
    place = f"at line {line}, in `{frame.f_code.co_name}`"
    return Trouble(
        "exception", f"{words} {place}" + (f":\n\n    {brief(code, 200)}" if code else ".")
    )


def is_the_readers(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__", "").partition(".")[0] not in _LIBRARIES


def steady(text: str, width: int = 80) -> str:
    """The start of a text, without the addresses and serial numbers that change from run to run.

    >>> steady("<map object at 0x7f3a> and <position 12.3>")
    '<map object> and <position>'
    """
    return brief(re.sub(r" at 0x[0-9a-fA-F]+|(?<=<position) \d+\.\d+", "", text), width)


def misfit(function: Any, signature: str, count: int) -> Trouble | None:
    """Why this cannot be called with `count` arguments, if it cannot.

    >>> misfit(lambda: 0, "minimax(state)", 1).mistake
    'arguments'
    """
    if not callable(function):
        words = f"is `{steady(repr(function))}`, which cannot be called. Hand in the function"
        return Trouble("not-a-function", f"{words} itself: its name, with no brackets after it.")
    try:
        inspect.signature(function, follow_wrapped=False).bind(*range(count))
    except TypeError as error:
        words = (
            f"cannot be called as `{signature}`: {error}. Any further parameter needs a default."
        )
        return Trouble("arguments", words)
    except ValueError:
        pass  # Some built-in functions have no signature.
    return None
