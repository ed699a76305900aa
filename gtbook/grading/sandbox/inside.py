"""The student's process. It runs their statements and calls their functions when it is asked to."""

import ast
import base64
import contextlib
import linecache
import os
import pickle
import random
import re
import sys
import tempfile
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from gtbook import limits
from gtbook.games.players import answer_of, as_player, move_in
from gtbook.grading.sandbox.confinement import Confinement
from gtbook.grading.sandbox.messages import Side
from gtbook.tutor.running.guard import Guard, Trouble, explain, misfit
from gtbook.tutor.running.positions import LIBRARY, Log, Position
from gtbook.tutor.running.source import Definition, definitions_of
from gtbook.tutor.running.subjects import Local
from gtbook.words import brief

_ATTEMPTS = {
    **dict.fromkeys(["open", "os.listdir", "os.scandir"], "open"),
    **dict.fromkeys(["os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.chmod"], "change"),
    **dict.fromkeys(["socket.__new__", "socket.getaddrinfo"], "use the network"),
    **dict.fromkeys(["os.fork", "os.system", "os.exec", "subprocess.Popen"], "start a program"),
    **dict.fromkeys(["os.kill", "os.killpg"], "signal a process"),
}


class _LibraryUsed(Exception):
    """A function of the library was called where the problem does not allow it."""


class _Unavailable(type):
    def __call__(cls, *arguments: Any, **options: Any) -> Any:
        raise _LibraryUsed("The library is not available in this problem.")

    def __getattr__(cls, name: str) -> Any:
        return unavailable(name)


def unavailable(name: str) -> type:
    """What takes the place of a name of the library. It can be imported, or be an annotation."""
    if name.startswith("_"):
        raise AttributeError(name)
    return _Unavailable(name, (), {})


class _Shell(InteractiveShell):
    def system(self, command: str) -> None:
        """`!pip install` and its like do nothing."""


class _Direct(Guard):
    """The grader keeps the time from outside, so a call needs no thread."""

    def call(self, function: Any, *args: Any, grace: float = 0) -> Any:
        random.seed(0)
        try:
            return function(*args)
        except BaseException as error:
            return _trouble(error)


def _trouble(error: BaseException) -> Trouble:
    if isinstance(error, _LibraryUsed):
        return LIBRARY
    if isinstance(error, ModuleNotFoundError) and str(error.name).startswith("gtbook."):
        return LIBRARY
    trouble = explain(error)
    return trouble._replace(mistake="name") if isinstance(error, NameError) else trouble


def _storable(data: dict[str, Any]) -> dict[str, Any]:
    return {k: base64.b64encode(v).decode() if isinstance(v, bytes) else v for k, v in data.items()}


class Inside(Side):
    def __init__(self) -> None:
        super().__init__()
        settings = Config({"HistoryManager": {"enabled": False}})
        with tempfile.TemporaryDirectory() as folder:
            self._shell: Any = _Shell.instance(config=settings, ipython_dir=folder)
        self._shell.db = {}  # `%cd` would keep a history in a file.
        self._names = self._shell.user_ns
        self._names["gt"] = sys.modules["gtbook"]
        self._names["open"] = open  # IPython's own would show in reports.
        self._confinement: Confinement | None = None
        self._kept: dict[str, Any] = {}
        self._edits: list[Definition] = []  # the latest, from which `_copy` was made
        self._copy: Any = None

    def prepare_confinement(self, hides_gtbook: bool, folder: Path) -> None:
        (links := folder / "packages").mkdir()
        self._confinement = Confinement(hides_gtbook, links)

    def serve(self, requests: int, replies: int) -> None:
        """Answer until the grader hangs up. All that is printed goes nowhere."""
        self._requests, self._replies = os.fdopen(requests, "rb"), os.fdopen(replies, "wb")
        for number in 0, 1, 2:
            os.dup2(os.open(os.devnull, os.O_RDWR), number)
        message: tuple[Any, ...] = ("result", os.getpid())
        with contextlib.suppress(EOFError):
            while True:
                message = self.answer(*self.exchange(message)[1:])

    def exchange(self, message: tuple[Any, ...]) -> Any:
        try:
            self._send(message)
        except (RecursionError, ValueError):
            self._send(("error", "ValueError", "", "returned a value that is too large."))
        return self.unpickled(pickle.load(self._requests))

    def _send(self, message: tuple[Any, ...]) -> None:
        if len(line := self.as_json(message)) >= limits.REPLY_BYTES:
            raise ValueError
        self._replies.write(line + b"\n")
        self._replies.flush()

    def describe(self, error: BaseException) -> str:
        return _trouble(error).words

    def do_enter(self, folder: str, script: str) -> None:
        """A `script` runs as a module that is imported, and a notebook as the main program."""
        os.chdir(folder)
        os.environ.update(HOME=folder, TMPDIR=folder)
        tempfile.tempdir = folder
        if self._confinement:
            import resource

            resource.setrlimit(resource.RLIMIT_FSIZE, (limits.SUBMISSION_BYTES,) * 2)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            self._confinement.apply(Path(folder))
            self._allowed = {Path(folder), Path(os.devnull), *self._confinement.readable}
            sys.addaudithook(self._notice)
        sys.path.insert(0, folder)
        sys.setrecursionlimit(3_000)
        random.seed(0)
        if script:
            self._names.update(__name__="entrant", __file__=os.path.join(folder, script))
            sys.modules["entrant"] = self._shell.user_module

    def _notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Tell the grader of an attempt that the system is about to refuse. This stops nothing."""
        if not (what := _ATTEMPTS.get(event)):
            return
        if what in ("open", "change"):
            if not isinstance(arguments[0], str | bytes | os.PathLike):
                return
            path = Path(os.path.realpath(name := os.fsdecode(arguments[0])))
            if self._allowed.intersection([path, *path.parents]):
                return
            what = f"{what} {brief(name, 200)}"
        # Python and its packages look around a great deal while they import or show a traceback.
        for frame, _ in traceback.walk_stack(sys._getframe(1)):
            if re.search("importlib|linecache|IPython", frame.f_code.co_filename):
                return
            if frame.f_code.co_filename.startswith(("<cell", tempfile.gettempdir())):
                self._send(("attempt", what))
                return

    def do_run(self, cell: int, text: str, statement: ast.stmt, answer: str) -> Trouble | None:
        """Run one statement of a cell. Gives what went wrong, if anything did."""
        name, function = f"<cell {cell + 1}>", self._names.get(answer)
        linecache.cache[name] = len(text), None, text.splitlines(keepends=True), name
        try:
            exec(self._shell.compile(ast.Module([statement], []), name, "exec"), self._names)
        except BaseException as error:
            return _trouble(error)
        finally:
            # Scratch work such as `for player in (0, 1)` does not take the answer away.
            if callable(function) and not callable(self._names.get(answer)):
                self._names[answer] = function
        return None

    def do_show(self, statements: list[ast.stmt]) -> list[Any]:
        """Run one of the instructor's cells as a kernel would.

        Gives what it printed, what it displayed, its result, and its error.
        """
        result, error = {}, ""
        with capture_output() as captured:
            try:
                for statement in statements:
                    if statement is statements[-1] and isinstance(statement, ast.Expr):
                        code = compile(ast.Expression(statement.value), "<this cell>", "eval")
                    else:
                        code = compile(ast.Module([statement], []), "<this cell>", "exec")
                    if (value := eval(code, self._names)) is not None:
                        result = self._shell.display_formatter.format(value)[0]
            except BaseException as raised:
                error = _trouble(raised).words
        displays = [_storable(output.data) for output in captured.outputs]
        return [captured.stdout + captured.stderr, displays, _storable(result), error]

    def do_keep(self) -> None:
        self._kept = dict(self._names)

    def do_restore(self) -> None:
        self._names.update(self._kept)

    def do_seed(self, seed: int) -> None:
        random.seed(seed)

    def do_has(self, name: str) -> bool:
        return name in self._names

    def do_get(self, name: str) -> Any:
        return self._names[name]

    def do_misfit(self, name: str, signature: str, count: int) -> Trouble | None:
        return misfit(self._names[name], signature, count)

    def do_definitions(self, name: str) -> list[list[Any]]:
        return list(map(list, definitions_of(self._names[name])))

    def do_attempt(
        self,
        name: str,
        arguments: Sequence[Any],
        proxy: bool,
        edits: list[Definition],
        steps: int,
    ) -> list[Any]:
        """Call a function or an edited copy. Gives any `Trouble`, the result and what it read."""
        subject = Local(self._names[name], lambda: _Direct(0))
        if edits:
            subject = self._copy = self._copy if edits == self._edits else subject.edited(edits)
            self._edits = edits
        given = subject.call(tuple(arguments), log := Log(), Position if proxy else None, 0, steps)
        trouble = list(given) if isinstance(given, Trouble) else None
        return [trouble, None if trouble else given, sorted(log.read)]

    def do_move(self, name: str, state: Any, seed: int, plays: int | None) -> int:
        """The place of a player's move among the legal ones."""
        player, moves = as_player(name, self._names[name]), list(state.moves())
        if plays:
            from gtbook.matches.budget import held_to  # It is there only with the library.

            player = held_to(player, plays)
        return moves.index(move_in(answer_of(player, state, seed), state))
