"""The grader's hold on a student's process: starting it, asking it, and keeping it to a budget."""

import atexit
import contextlib
import functools
import json
import os
import pickle
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, Any, NamedTuple

import psutil

from gtbook import limits
from gtbook.sandbox.messages import Side, well_formed
from gtbook.words import brief

_TICK = 0.02  # seconds between two measurements
_SETTINGS = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
}
# The rest of the environment is not passed on, as it may hold passwords and tokens.
_PASSED_ON = ("PATH", "PYTHONPATH", "PYTHONUSERBASE", "LD_LIBRARY_PATH", "HOME", "SYSTEMROOT")
_CANNOT_CONFINE = (
    "This system cannot confine students' code, so none was run ({cause}). gtbook can do it on "
    'Linux 5.13 or later and on macOS, with pip install ".[course]". On Windows, use WSL 2. Or '
    "pass --unconfined, which runs that code with your own permissions; for nbgrader's commands, "
    "add c.Sandbox.unconfined = True to nbgrader_config.py."
)
_PRIVATE = re.compile("_|gi_|cr_|ag_|mro$")  # The others lead from a generator to its frame.
_lock = threading.Lock()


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


def _start(rules: Rules, *more: str, **streams: Any) -> "subprocess.Popen[bytes]":
    script = Path(__file__).with_name("start.py")
    command = [sys.executable, "-P", str(script), str(rules.with_library), str(rules.confined)]
    passed_on = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    # In a session of its own it has no terminal, and Ctrl+C reaches the grader alone.
    return subprocess.Popen(
        [*command, *more], env=passed_on | _SETTINGS, start_new_session=True, **streams
    )


@functools.cache
def _server(rules: Rules, owner: int) -> tuple[socket.socket, Path]:
    """A way to reach the server that forks processes under these rules, and its folder."""
    folder = Path(tempfile.mkdtemp(prefix="gtbook-")).resolve()
    ours, theirs = socket.socketpair()
    with theirs, tempfile.TemporaryFile() as log:
        server = _start(rules, str(folder), stdin=theirs, stdout=log, stderr=log, cwd=folder)
        theirs.close()
        if not ours.recv(1):
            server.wait()
            ours.close()
            shutil.rmtree(folder, ignore_errors=True)
            log.seek(0)
            raise OSError(log.read().decode(errors="replace").strip().rpartition("\n")[2])
    atexit.register(server.wait)
    atexit.register(ours.close)
    return ours, folder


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
        self._members: list[psutil.Process] = []
        self._used: dict[int, float] = {}
        self._at_start, self._measured = 0, time.monotonic()
        self._cleanup = contextlib.ExitStack()
        try:
            self._open(files, script)
        except (Ended, Exception) as error:
            self.close()
            raise OSError(f"A process for a student's code did not start: {error}") from None

    def _open(self, files: Mapping[str, bytes], script: str) -> None:
        self._thread = self._cleanup.enter_context(ThreadPoolExecutor(1))
        folder = self._connect()
        scratch = tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True)
        self._folder = Path(self._cleanup.enter_context(scratch))
        self._cleanup.callback(self._kill)
        self._members.append(psutil.Process(self._receive()[-1]))
        for name, data in files.items():
            (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self._folder / name).write_bytes(data)
        self._at_start = self._memory()
        self.allow(60)
        self.ask("enter", str(self._folder), script)

    def _connect(self) -> Path | None:
        """Open the pipes to a new process. Gives the folder in which its scratch folder belongs."""
        self._requests: IO[bytes]
        self._replies: IO[bytes]
        if not hasattr(os, "fork"):
            if self.rules.confined:
                raise OSError("it has no sandbox that gtbook can use")
            pipe: Any = subprocess.PIPE
            child: Any = _start(self.rules, stdin=pipe, stdout=pipe)
            self._cleanup.callback(child.wait)
            self._requests, self._replies, folder = child.stdin, child.stdout, None
            self._members.append(psutil.Process(child.pid))  # It may be only a launcher.
        else:
            with _lock:
                server, folder = _server(Rules(*self.rules[:2]), os.getpid())
                (they_read, we_write), (we_read, they_write) = os.pipe(), os.pipe()
                self._requests, self._replies = os.fdopen(we_write, "wb"), os.fdopen(we_read, "rb")
                with open(they_read, "rb"), open(they_write, "wb"):
                    socket.send_fds(server, [b"\n"], [they_read, they_write])
        return folder

    def allow(self, seconds: float) -> None:
        """Give the process so much processor time from now on, for all that it is asked.

        A busy machine thus costs a student nothing. A process that only waits is stopped too.
        """
        self._seconds, self._since = seconds, self._processor_time()
        self._patience, self.used = 3 * seconds + 2, 0.0

    def _processor_time(self) -> float:
        for member in self._members:
            with contextlib.suppress(psutil.Error):
                self._used[member.pid] = sum(member.cpu_times()[:2])
        return sum(self._used.values())

    def _memory(self) -> int:
        """Files count too, as the folder for them may itself be in memory."""
        total = 0
        for member in self._members:
            with contextlib.suppress(psutil.Error):
                total += member.memory_info().rss
        for here, _, names in os.walk(self._folder):
            with contextlib.suppress(OSError):
                total += sum(os.lstat(os.path.join(here, name)).st_size for name in names)
        return total

    def _find_members(self) -> None:
        if self.rules.confined and sys.platform == "linux":  # There it can have no child.
            return
        with contextlib.suppress(psutil.Error):
            family = self._members[0].children(recursive=True) if self._members else []
            self._members += [member for member in family if member not in self._members]

    def exchange(self, message: tuple[Any, ...]) -> Any:
        if self.has_ended:
            raise Ended("had already been stopped")
        request = pickle.dumps(self.pickled(message))
        try:
            reply, is_done = self._thread.submit(self._talk, request), False
            while not is_done:
                started = time.monotonic()
                with contextlib.suppress(TimeoutError):
                    reply.exception(timeout=_TICK)
                is_done = reply.done()
                # A machine that was suspended must not use up the patience at one stroke.
                self._patience -= min(time.monotonic() - started, 1)
                self._enforce()
            try:
                return well_formed(self.decoded(reply.result()))
            except Exception:
                raise Ended("ended its process") from None
        except (Ended, KeyboardInterrupt):
            self.close()
            raise

    def _talk(self, request: bytes) -> Any:
        """This runs in a thread, as a student's process may never read or never answer."""
        self._requests.write(request)
        self._requests.flush()
        while (reply := self._receive())[1] == "attempt":
            if len(self.attempts) < 5:
                self.attempts[brief(str(reply[2]), 250)] = None
        return reply

    def _receive(self) -> Any:
        return json.loads(self._replies.readline(limits.REPLY_BYTES))

    def _enforce(self) -> None:
        if time.monotonic() - self._measured >= _TICK:
            self._measured = time.monotonic()
            self._find_members()
            if self._memory() - self._at_start > self.rules.megabytes << 20:
                raise Ended(f"used over {self.rules.megabytes:,} MB")
        self.used = self._processor_time() - self._since
        if self._patience < 0 or self.used > self._seconds:
            raise OutOfTime(f"took over {self._seconds:g} s")

    def answer(self, name: str, *arguments: Any) -> tuple[Any, ...]:
        """A student's code may use only what the tests have lent it, and only its public members."""
        match name, arguments:
            case "operate", ("getattr" | "setattr", _, str(member), *_) if _PRIVATE.match(member):
                return "error", "AttributeError", member, ""
            case ("call", (thing, *_)) | ("operate", (_, thing, *_)) if self.has_lent(thing):
                return super().answer(name, *arguments)
        return "error", "TypeError", "That cannot be asked of the grader.", ""

    def _kill(self) -> None:
        self._find_members()
        for member in self._members:
            with contextlib.suppress(psutil.Error):
                member.kill()
        for pipe in self._requests, self._replies:
            with contextlib.suppress(OSError):
                pipe.close()

    def close(self) -> None:
        self.has_ended = True
        self._cleanup.close()
