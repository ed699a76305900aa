"""A student's functions, players and tested code, each called in a confined process."""

import ast
import builtins
import contextlib
import io
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from gtbook.grading.assignments.feedback import Feedback, programmed
from gtbook.grading.assignments.programming import Programming
from gtbook.grading.assignments.project import Forfeit
from gtbook.grading.sandbox.cells import read_cell
from gtbook.grading.sandbox.messages import TESTS, StudentError
from gtbook.grading.sandbox.process import Ended, OutOfTime, Process
from gtbook.grading.sandbox.program import Answer
from gtbook.matches.playing import Player
from gtbook.state import Move
from gtbook.tutor.diagnosing.check_function import Arguments, compare
from gtbook.tutor.running.guard import ENDLESS_LOOP, SECONDS, Trouble
from gtbook.words import brief


class _Missing(Exception):
    """The program has not defined the name that was asked for."""


def best_reading(readings: Iterator[Answer], judge: Callable[[Answer], Feedback]) -> Feedback:
    """The first that is right. Failing that, the first that gets past a missing name."""
    found = []
    for answer in readings:
        try:
            feedback = judge(answer)
        except Ended as error:
            feedback = Feedback(False, f"Your code {error}.", "stopped")
        except _Missing as error:
            feedback = Feedback(False, str(error), "missing")
        except StudentError as error:
            feedback = Feedback(False, f"Your code {error.words}", "exception")
        if feedback.ok:
            return feedback
        found.append(feedback)
        if feedback.mistake in ("stopped", "endless-loop", "lost"):
            break
    return next(
        (each for each in found if "NameError" not in each.message and each.mistake != "missing"),
        found[0],
    )


def require_name(answer: Answer) -> None:
    if not answer.process().ask("has", answer.name):
        raise _Missing(f"There is no function `{answer.name}`.{answer.why_missing()}")


class _Function:
    """The checker's way to call a function that is in a confined process."""

    def __init__(self, answer: Answer, whole_trees: bool) -> None:
        self.answer, self.whole_trees, self.is_spent = answer, whole_trees, False

    def call(self, arguments: Sequence[Any], grace: float) -> Any:
        process = self.answer.process()
        process.allow(SECONDS + grace)
        try:
            reply = process.ask("attempt", self.answer.name, arguments, self.whole_trees)
        except Ended as error:
            self.is_spent = True
            return ENDLESS_LOOP if isinstance(error, OutOfTime) else Trouble("stopped", f"{error}.")
        match reply:
            case [None, given]:
                return given
            case [[str(mistake), str(words)], _]:
                return Trouble(mistake, brief(words, 1_000))
        raise Ended("answered in its grader's place")

    def replay(self, *_: Any) -> None:
        return None


def judge_function(
    answer: Answer, kind: Programming, cases: Sequence[Arguments], whole_trees: bool
) -> Feedback:
    require_name(answer)
    if misfit := answer.process().ask("misfit", answer.name, kind.signature, len(cases[0])):
        return Feedback(False, f"Your answer {getattr(misfit, 'words', '')}")
    function = _Function(answer, whole_trees)
    return programmed(kind, partial(compare, function, kind.signature, cases, same=kind.same))


def for_one_game(
    answer: Answer, seconds: float, dice: int = 0, plays: int | None = None, each_move: bool = False
) -> Player:
    """A player that has so many seconds for this game, or else for `each_move`.

    `dice` seeds its `random`. Whatever it does wrong is a `Forfeit`.
    """
    process: Process | None = None

    def move(state: Any, seed: int) -> Move:
        nonlocal process
        try:
            if not process:
                require_name(answer)
                process = answer.process()
                process.allow(seconds)
                process.ask("seed", dice)
            choice = process.ask("move", answer.name, state, seed, plays)
            if each_move:  # From now, so that thinking in the opponent's time counts too.
                process.allow(seconds)
            return state.moves()[choice]
        except Ended as error:
            raise Forfeit(f"it {error}.", was_stopped=True) from None
        except _Missing as error:
            raise Forfeit(f"on loading, it failed. {error}") from None
        except (LookupError, TypeError, StudentError) as error:
            raise Forfeit(f"it {getattr(error, 'words', 'gave an illegal move.')}") from None

    return move


class _Names(dict[str, Any]):
    """What the tests find when they lack a name: Python's own, and then the student's."""

    def __init__(self, process: Process, asked: Sequence[str]) -> None:
        super().__init__(
            {name: thing for name, thing in vars(builtins).items() if name not in asked}
        )
        self.process = process

    def __missing__(self, name: str) -> Any:
        return self.process.ask("get", name)


def run_tests(
    answer: Answer,
    tests: str,
    key: str,
    asked: Sequence[str],
    given: dict[str, Any],
    seconds: float,
) -> Feedback:
    """Run an instructor's tests here, where the student's code cannot see them or their verdict."""
    if answer.name:
        require_name(answer)
    process = answer.process()
    process.allow(seconds)
    names = {
        **given,
        "gt": sys.modules["gtbook"],
        "__name__": TESTS,
        "__builtins__": _Names(process, asked),
    }
    imports = [s for s in read_cell(key).statements if isinstance(s, ast.Import | ast.ImportFrom)]
    with contextlib.redirect_stdout(io.StringIO()):
        for statement in [*imports, *read_cell(tests).statements]:
            try:
                exec(compile(ast.Module([statement], []), "<tests>", "exec"), names)
            except (Exception, SystemExit) as error:
                code = "\n    ".join(brief(ast.unparse(statement), 600).splitlines())
                said = brief(f"{type(error).__name__}: {error}".strip(": "), 300).replace("`", "")
                why = f"Your code {error.words}" if isinstance(error, StudentError) else f"`{said}`"
                return Feedback(False, f"This test fails:\n\n    {code}\n\n{why}")
    given.update({name: thing for name, thing in names.items() if name not in asked})
    return Feedback(True, "", share=1)
