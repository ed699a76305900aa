"""Starting a process for a student's code. Where it can be, it is forked from a waiting server."""

import atexit
import contextlib
import functools
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any, NamedTuple

_SETTINGS = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
}
# The rest of the environment is not passed on, as it may hold passwords and tokens.
_PASSED_ON = "PATH PYTHONPATH PYTHONUSERBASE LD_LIBRARY_PATH HOME USERPROFILE SYSTEMROOT TEMP"
_lock = threading.Lock()


class Connection(NamedTuple):
    socket: socket.socket
    launcher: int | None  # the process that we started, if this one is not forked
    home: Path | None  # where its scratch folder belongs


def _start(*arguments: object, **streams: Any) -> Any:
    command = [
        sys.executable,
        "-P",
        str(Path(__file__).with_name("start.py")),
        *map(str, arguments),
    ]
    passed_on = {name: os.environ[name] for name in _PASSED_ON.split() if name in os.environ}
    # In a session of its own it has no terminal, and Ctrl+C reaches the grader alone.
    return subprocess.Popen(command, env=passed_on | _SETTINGS, start_new_session=True, **streams)


@functools.cache
def _server(with_library: bool, confined: bool) -> tuple[socket.socket, Path]:
    folder = Path(tempfile.mkdtemp(prefix="gtbook-")).resolve()
    ours, theirs = socket.socketpair()
    with tempfile.TemporaryFile() as log:
        with theirs:
            streams = {"stdin": theirs, "stdout": log, "stderr": log, "cwd": folder}
            server = _start(with_library, confined, folder, **streams)
        if not ours.recv(1):
            server.wait()
            ours.close()
            shutil.rmtree(folder, ignore_errors=True)
            log.seek(0)
            raise OSError(log.read().decode(errors="replace").strip().rpartition("\n")[2])
    atexit.register(server.wait)
    atexit.register(ours.close)
    return ours, folder


def connect(with_library: bool, confined: bool) -> Connection:
    if confined and not hasattr(os, "fork"):
        raise OSError("it has no sandbox that gtbook can use")
    if hasattr(os, "fork"):
        with _lock:
            server, home = _server(with_library, confined)
            ours, theirs = socket.socketpair()
            with theirs:
                socket.send_fds(server, [b"\n"], [theirs.fileno()])
        return Connection(ours, None, home)
    ours, theirs = socket.socketpair()
    child = _start(with_library, confined, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    with theirs:  # On Windows a pipe cannot be read with a time limit, but a socket can.
        relays = (theirs.makefile("rb"), child.stdin), (child.stdout, theirs.makefile("wb"))
    for source, sink in relays:
        threading.Thread(target=_relay, args=(source, sink, theirs, child), daemon=True).start()
    return Connection(ours, child.pid, None)


def _relay(source: Any, sink: Any, end: socket.socket, child: Any) -> None:
    with contextlib.suppress(OSError), source, sink:
        while data := source.read1():
            sink.write(data)
            sink.flush()
        end.shutdown(socket.SHUT_RDWR)
    child.wait()
