"""`assignment`: all that a generated notebook calls."""

import json
import logging
import os
import random
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from gtbook.display.pictures.picture import Picture
from gtbook.files import PathLike
from gtbook.games.players import as_player
from gtbook.grading.assignments import data_file, own_functions
from gtbook.grading.assignments.answer_cells import written
from gtbook.grading.assignments.contests import SECONDS, Contest, Forfeit, climb
from gtbook.grading.assignments.course_config import LINES
from gtbook.grading.assignments.feedback import Feedback, programmed
from gtbook.grading.assignments.games import library_call_in
from gtbook.grading.assignments.handout import Handout, Unfinished
from gtbook.grading.assignments.programming import Programming
from gtbook.grading.assignments.stages import Stage
from gtbook.matches.budget import held_to
from gtbook.matches.playing import Choice, Player, ask
from gtbook.trees.tree import Tree
from gtbook.tutor.answers.writing import typed
from gtbook.tutor.diagnosing.check import check_function
from gtbook.tutor.exercises.checking import Help
from gtbook.tutor.problems.problem import keys_of
from gtbook.tutor.report import Report
from gtbook.tutor.running.guard import ENDLESS_LOOP, Trouble, guarded
from gtbook.tutor.running.positions import Arguments
from gtbook.tutor.running.source import definitions_of
from gtbook.words import brief, joined


class Points(float):
    """nbgrader reads the number as it is shown, and a student's `%precision` would round that."""

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(repr(float(self)))


class InKernel:
    """The answers that have been run in this kernel."""

    def __init__(self, data: data_file.Stored, names: dict[str, Any], cells: list[str]) -> None:
        self.data, self.names, self.cells = data, names, cells

    def written(self, variable: str) -> Any:
        if (given := written(variable, self.cells, self.names)) is ...:
            raise ValueError(f"There is no answer. Set `{variable}`, and run its cell.")
        return given

    def _named(self, name: str, allows_library: bool) -> Any:
        """A use of the library would work here, and then fail in grading. So it is refused now."""
        if name not in self.names:
            raise ValueError(f"There is no function `{name}`. Define it, and run its cell.")
        for definition in () if allows_library else definitions_of(self.names[name]):
            if used := library_call_in(definition.text):
                raise ValueError(f"`{used}` is not available in this problem.")
        return self.names[name]

    def report(self, kind: Programming, cases: Sequence[Arguments]) -> Report:
        """It may point at a line, but it offers no repair, which would be a piece of the key."""
        library = self.data.allows_library or kind.allows_library
        function = self._named(kind.right.__name__, library)
        report = check_function(
            kind.specification(cases, library), function, isinstance(kind, Stage)
        )
        return replace(report, repair="")

    def function(self, kind: Programming, cases: Sequence[Arguments]) -> Feedback:
        return programmed(self.report(kind, cases))

    def match(self, contest: Contest, rung: int, seed: str) -> Feedback:
        player = as_player(contest.function, self._named(contest.function, contest.allows_library))
        player = held_to(player, self.data.plays) if self.data.plays else player
        with ExitStack() as guards:
            return climb(contest, lambda: _on_the_clock(player, guards), rung, seed)


def _on_the_clock(player: Player, guards: ExitStack) -> Player:
    """A player with its time for one game. The guard is for a move that never ends."""
    guards.close()
    guard, used = guards.enter_context(guarded(SECONDS)), 0.0

    def choose(state: Any, seed: int) -> Choice:
        random.seed(seed)  # The guard's own seed is the same for every call.
        return ask(player, state, seed)

    def move(state: Any, seed: int) -> Any:
        nonlocal used
        started = time.process_time()
        choice = guard.call(choose, state, seed)
        used += time.process_time() - started
        if choice is ENDLESS_LOOP or used > SECONDS:
            raise Forfeit(f"it took over {SECONDS} s.", was_stopped=True)
        if isinstance(choice, Trouble):
            raise Forfeit(f"it {choice.words}")
        return choice.move

    return move


class Assignment:
    """One student's view of an assignment. Problems are numbers, and parts are labels like "2b"."""

    def __init__(self, path: PathLike, student: str) -> None:
        self._handout, self._path = Handout(data_file.load(path), student), Path(path).absolute()
        shell: Any = get_ipython()
        names, cells = (
            (shell.user_ns, shell.history_manager.input_hist_parsed) if shell else ({}, [])
        )
        self._work = InKernel(self._handout.data, names, cells)
        if os.environ.get("NBGRADER_EXECUTION") == "autograde":
            # An error would only be a mark of 0. The kernel's log goes to nbgrader's terminal.
            words = "This would be graded unconfined. Add these lines to nbgrader_config.py:\n%s"
            logging.getLogger("IPKernelApp").error(words, LINES)
            os._exit(1)

    def tree(self, problem: int) -> Tree:
        """This student's tree for a problem."""
        return self._handout.tree(problem)

    def show(self, problem: int) -> Picture:
        return self._handout.show(problem)

    def confirm(self, part: str) -> None:
        """Say whether an answer has the right form, but not whether it is right."""
        number, i, kind = self._handout.find(part)
        try:
            if isinstance(kind, Stage):
                cases = [kind.example, *kind.cases(random.Random("practice"))[i]]
                display(report := self._work.report(kind, cases))  # type: ignore[no-untyped-call]
                if not report:  # nbgrader's Validate button knows a failure only by its error.
                    raise ValueError("this test fails.")
                print(f"{part}: grading tries other trees of the same kinds.")
                return
            if isinstance(kind, Programming):
                self._try_the_example(part, kind, kind.example)
                return
            if "function" in (options := self._handout.data.problems[number - 1].options):
                self._try_the_example(part, *own_functions.as_shown(options))
                return
            if isinstance(kind, Contest):
                match = self._work.match(kind, i, "practice")
                verdict = "would earn" if match.ok else "would not earn"
                print(f"{part}: {match.message.replace('`', '')}")
                print(f"That {verdict} the points. Grading uses other openings.")
                return
            given = self._work.written(f"answer_{part}")
            if kind:
                given = keys_of(kind.parts[i], self.tree(number))[0].read(given)
        except ValueError as error:
            raise Unfinished(f"{part}: {error}") from None
        print(f"{part}: your answer is {brief(typed(given), 300)}. It is judged after you hand in.")

    def _try_the_example(self, part: str, kind: Programming, example: Arguments) -> None:
        if not (report := self._work.report(kind, [example])):
            tree = report.counterexample and f"The tree: {report.counterexample}"
            raise ValueError(joined(report.message, tree or "", by="\n"))
        print(f"{part}: your function gets the example right. Grading tries more cases.")

    def grade(self, part: str, expected: Any = None, **options: Any) -> float | None:
        """Judge a part for `nbgrader validate`, which reads None as full points, and an error as 0.

        When work is graded, this call is read from its cell and judged outside any kernel.
        """
        self._handout.find(part)
        if not os.environ.get("NBGRADER_EXECUTION"):
            print("Answers are judged only while nbgrader runs the notebook.")
            return 0.0
        feedback = self._handout.judge(self._work, part, expected, **options)
        display(feedback)  # type: ignore[no-untyped-call]
        if not feedback.share:
            raise Unfinished(f"No points for {part}.")
        return None if feedback.ok else Points(round(feedback.share * self._points(part), 2))

    def _points(self, part: str) -> float:
        """The points in the notebook come first, as the instructor may have changed them there."""
        with suppress(OSError, ValueError, KeyError):
            for cell in json.loads(self._path.with_suffix(".ipynb").read_bytes())["cells"]:
                if (marks := cell["metadata"].get("nbgrader", {})).get("grade_id") == part:
                    return float(marks["points"])
        number, i = self._handout.parts[part]
        return self._handout.data.problems[number - 1].points[i]

    def __repr__(self) -> str:
        return f"<Assignment {self._handout.data.name}: parts {', '.join(self._handout.parts)}>"


def assignment(path: PathLike, student: str = "") -> Assignment:
    """Open the data of an assignment that `gtbook assign` wrote. Its notebook makes this call.

    It shuts hints and solutions until the kernel restarts. `student` is the id that chooses the
    trees, where each student has their own.

    >>> gt.assignment(folder / "hw1.json")
    Traceback (most recent call last):
    ValueError: Cannot read ... Keep that file in the same folder as this notebook.
    """
    opened = Assignment(path, str(student))
    Help.is_open = False
    return opened
