"""A student's notebook as a program. A statement that fails or overruns costs only itself."""

import ast
import contextlib
import enum
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gtbook.grading.sandbox.cells import is_left_blank, read_cell, text_of
from gtbook.grading.sandbox.process import Ended, Process, Rules
from gtbook.words import brief

# In seconds of processor time. Once a program has been slow, its scratch work is soon stopped.
_STATEMENT, _HURRIED, _SLOW, _LOADING = 10, 1, 30, 90
_MOST_STOPS = 30
Place = tuple[int, int]  # of a statement: its cell, and its number in that cell


class Reading(enum.Enum):
    """People do not run a notebook from top to bottom, so an answer may need a later cell."""

    OWN_CELL = "as the answer's own cell left it"
    WITH_LATER_NAMES = "the same, with the names that only later cells define"
    LAST_CELL = "as the last cell left it"


class Program:
    """All the code cells of one student, with their files. Close it to end its processes."""

    def __init__(self, cells: Sequence[str], files: Mapping[str, bytes], script: str = "") -> None:
        self.cells, self.files, self.script = list(map(read_cell, cells)), files, script
        self.stopped: dict[Place, str] = {}  # These statements are not run again.
        self.attempts: dict[str, None] = {}  # what the confinement has refused
        self._answers: dict[tuple[Any, ...], Answer] = {}

    def answer(self, name: str, cell: int, rules: Rules, reading: Reading) -> "Answer":
        key = name, cell, rules, reading
        return self._answers.setdefault(key, Answer(self, *key))

    def readings(self, name: str, cell: int, rules: Rules) -> Iterator["Answer"]:
        has_more = any(later.statements for later in self.cells[cell + 1 :])
        for reading in Reading if has_more else [Reading.OWN_CELL]:
            yield self.answer(name, cell, rules, reading)

    def lacking_modules(self, name: str, report: str) -> str:
        """The modules that could not be imported, if the report on this answer misses a name."""
        failures = [
            w for a in self._answers.values() if a.name == name for _, w in a.failures.values()
        ]
        modules = sorted(set(re.findall(r"No module named '([\w.]+)'", " ".join(failures))))
        return ", ".join(modules) if re.search("NameError|There is no function", report) else ""

    def close(self) -> None:
        for answer in self._answers.values():
            answer.stop()


class Answer:
    """One name of a program, in a process that starts when it is needed and again after a stop."""

    def __init__(self, program: Program, name: str, cell: int, rules: Rules, reading: Reading):
        self.program, self.name, self.cell = program, name, cell
        self.rules, self.reading = rules, reading
        self.failures: dict[Place, Any] = {}  # the `Trouble` of each statement that has failed
        self._process: Process | None = None
        self._next = 0  # the first cell that the process has not run
        self._spent = 0.0  # on loading, since that last succeeded

    def process(self) -> Process:
        """The process, with the program loaded. It raises `Ended` if that cannot be done."""
        while True:
            if not self._process or self._process.has_ended:
                self.stop()
                if self._spent > _LOADING or len(self.program.stopped) > _MOST_STOPS:
                    raise Ended("comes after too much other code that had to be stopped")
                program = self.program
                self._process = Process(self.rules, program.files, program.attempts, program.script)
            if self._next > self.cell:
                self._process.allow(_STATEMENT)
                return self._process
            with contextlib.suppress(Ended):
                self._load(self._process)
                self._next, self._spent = self.cell + 1, 0

    def _load(self, process: Process) -> None:
        self._run(process, self._places(range(self._next, self.cell + 1)))
        if self.reading is not Reading.OWN_CELL:
            too_early = [place for place, failure in self.failures.items() if failure[0] == "name"]
            later = self._places(range(self.cell + 1, len(self.program.cells)))
            if self.reading is Reading.WITH_LATER_NAMES:
                self._ask(process, (-1, len(self.program.stopped)), "keep")
            self._run(process, later)
            self._ask(process, (-1, len(self.program.stopped)), "restore")
            self._run(process, too_early)

    def _places(self, cells: range) -> list[Place]:
        return [
            (i, j)
            for i in cells
            for j, statement in enumerate(self.program.cells[i].statements)
            if (i, j) not in self.program.stopped and not self._is_left_out(statement)
        ]

    def _is_left_out(self, statement: ast.stmt) -> bool:
        if isinstance(statement, ast.FunctionDef):
            return statement.name == self.name and is_left_blank(statement)
        # A player is loaded many times, and has no use for the assignment, which is slow to open.
        ours = "assignment.confirm(", *["assignment = gt.assignment("] * (self.name == "player")
        return isinstance(statement, ast.Expr | ast.Assign) and text_of(statement).startswith(ours)

    def _run(self, process: Process, places: list[Place]) -> None:
        for place in places:
            cell = self.program.cells[place[0]]
            request = "run", place[0], cell.text, cell.statements[place[1]], self.name
            self.failures.pop(place, None)
            if failure := self._ask(process, place, *request):
                self.failures[place] = failure

    def _ask(self, process: Process, place: Place, *request: Any) -> Any:
        """If the process has to be stopped, the statement at this place is left out from now on."""
        is_slow = self._spent > _SLOW or len(self.program.stopped) >= _SLOW / _STATEMENT
        process.allow(_HURRIED if is_slow and place[0] != self.cell else _STATEMENT)
        try:
            if self._spent > _LOADING:
                raise Ended(f"came after {_LOADING} s of other work")
            failure = process.ask(*request)
            return failure and (str(failure[0]), str(failure[1]))
        except (Ended, Exception) as error:
            process.close()
            self.program.stopped[place] = str(error)
            raise Ended(str(error)) from None
        finally:
            self._spent += process.used

    def show(self, cell: int, code: str, seconds: float) -> Any:
        """Run the program as far as this cell, and then this code in its place."""
        self.cell = cell - 1
        process = self.process()
        process.allow(seconds)
        self._next = cell + 1
        return process.ask("show", read_cell(code).statements)

    def why_missing(self) -> str:
        """What went wrong in the answer's own cell, for a student whose function is not there."""
        words = [self.program.cells[self.cell].error]
        words += [why for (i, _), (_, why) in self.failures.items() if i == self.cell]
        words += [f"{why}." for (i, _), why in self.program.stopped.items() if i == self.cell]
        return next((f" Its cell {brief(why, 600)}" for why in words if why), "")

    def stop(self) -> None:
        if self._process:
            self._process.close()
        self._process, self._next, self.failures = None, 0, {}
