"""The grader's hold on a student's process: asking it, and keeping it to a budget."""

import contextlib
import functools
import json
import os
import pickle
import re
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gtbook import limits
from gtbook.grading.sandbox.family import Family
from gtbook.grading.sandbox.launching import connect
from gtbook.grading.sandbox.messages import Side, well_formed
from gtbook.words import brief

_TICK = 0.02  # seconds between two measurements
_CANNOT_CONFINE = (
    "This system cannot confine students' code, so none was run ({cause}). gtbook can do it on "
    'Linux 5.13 or later and on macOS, with pip install ".[course]". On Windows, use WSL 2. Or '
    "pass --unconfined, which runs that code with your own permissions; for nbgrader's commands, "
    "add c.Sandbox.unconfined = True to nbgrader_config.py."
)
_PRIVATE = re.compile("_|gi_|cr_|ag_|mro$")  # The others lead from a generator to its frame.


class Rules(NamedTuple):
    with_library: bool
    confined: bool = True
    megabytes: int = limits.STUDENT_MEGABYTES


class Ended(BaseException):
    """The process has ended, or has been stopped. The words complete "Your code ...".

    It is no `Exception`, so that an instructor's test cannot catch it by accident.
    """


class OutOfTime(Ended):
    pass


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@functools.cache
def require_confinement() -> None:
    """Refuse, before any work is done, where a process cannot be confined."""
    try:
        Process(Rules(with_library=True), {}, {}).close()
    except OSError as error:
        raise ValueError(_CANNOT_CONFINE.format(cause=error)) from None


class Process(Side):
    """A new process, in a scratch folder that holds these files.

    An `OSError` is a failure of this machine, and `Ended` is the student's doing.
    """

    def __init__(
        self, rules: Rules, files: Mapping[str, bytes], attempts: dict[str, None], script: str = ""
    ) -> None:
        """What the process tries to do and may not is added to `attempts`."""
        super().__init__()
        self.rules, self.attempts, self.has_ended = rules, attempts, False
        self._cleanup, self._unread = contextlib.ExitStack(), bytearray()
        try:
            self._open(files, script)
        except (Ended, Exception) as error:
            self.close()
            raise OSError(f"A process for a student's code did not start: {error}") from None

    def _open(self, files: Mapping[str, bytes], script: str) -> None:
        self._socket, launcher, home = connect(self.rules.with_library, self.rules.confined)
        self._cleanup.enter_context(self._socket)
        scratch = tempfile.TemporaryDirectory(dir=home, ignore_cleanup_errors=True)
        folder = Path(self._cleanup.enter_context(scratch))
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        with self._socket.makefile("rb") as first:
            process = json.loads(first.readline())[-1]
        can_fork = not (self.rules.confined and sys.platform == "linux")
        self._family = Family(launcher or process, folder, can_fork)
        self._cleanup.callback(self._family.kill)
        self._socket.settimeout(_TICK)
        self._measured = time.monotonic()
        self.allow(60)
        self.ask("enter", str(folder), script)

    def allow(self, seconds: float) -> None:
        """Give the process so much processor time from now on, for all that it is asked.

        A busy machine thus costs a student nothing. A process that only waits is stopped too.
        """
        self._seconds, self._since = seconds, self._family.seconds()
        self._patience, self.used = 3 * seconds + 2, 0.0

    def exchange(self, message: tuple[Any, ...]) -> Any:
        if self.has_ended:
            raise Ended("had already been stopped")
        request = memoryview(pickle.dumps(self.pickled(message)))
        try:
            while request:
                request = request[self._on_the_clock(self._socket.send, request) :]
            while (reply := self._receive())[1] == "attempt":
                if len(self.attempts) < 5:
                    self.attempts[brief(str(reply[2]), 250)] = None
            return well_formed(self.decoded(reply))
        except BaseException as error:
            self.close()
            raise Ended("ended its process") if isinstance(error, Exception) else error from None

    def _receive(self) -> Any:
        while (end := self._unread.find(b"\n")) < 0:
            if not (more := self._on_the_clock(self._socket.recv, 2**16)):
                raise EOFError
            self._unread += more
            if len(self._unread) > limits.REPLY_BYTES:
                raise EOFError
        line, self._unread = self._unread[:end], self._unread[end + 1 :]
        return json.loads(line)

    def _on_the_clock(self, transfer: Callable[[Any], Any], argument: Any) -> Any:
        """Wait for one read or write, and meanwhile hold the process to its limits."""
        while True:
            started = time.monotonic()
            try:
                return transfer(argument)
            except TimeoutError:
                pass
            finally:
                # A machine that was suspended must not use up the patience at one stroke.
                self._patience -= min(time.monotonic() - started, 1)
                if time.monotonic() - self._measured >= _TICK:
                    self._measure()

    def _measure(self) -> None:
        self._measured = time.monotonic()
        if self._family.added_memory() > self.rules.megabytes << 20:
            raise Ended(f"used over {self.rules.megabytes:,} MB")
        self.used = self._family.seconds() - self._since
        if self._patience < 0 or self.used > self._seconds:
            raise OutOfTime(f"took over {self._seconds:g} s")

    def answer(self, name: str, *arguments: Any) -> tuple[Any, ...]:
        """A student's code may use only the public members of what the tests have lent it."""
        match name, arguments:
            case "operate", ("getattr" | "setattr", _, str(member), *_) if _PRIVATE.match(member):
                return "error", "AttributeError", member, ""
            case ("call", (thing, *_)) | ("operate", (_, thing, *_)) if self.has_lent(thing):
                return super().answer(name, *arguments)
        return "error", "TypeError", "That cannot be asked of the grader.", ""

    def close(self) -> None:
        self.has_ended = True
        self._cleanup.close()
