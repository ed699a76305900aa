"""Giving each test cell of a rebuilt notebook the outputs from which nbgrader reads its points.

No kernel runs. A by-hand answer is read from its text, and code runs in confined processes.
"""

import ast
import contextlib
import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from nbformat.v4 import new_output

from gtbook.display.pictures.picture import Picture
from gtbook.grading.assignments.answer_cells import written
from gtbook.grading.assignments.contests import CONNECT_FOUR, SECONDS, Contest, climb
from gtbook.grading.assignments.feedback import Feedback
from gtbook.grading.assignments.handout import Handout
from gtbook.grading.assignments.programming import Programming
from gtbook.grading.marking import confined
from gtbook.grading.sandbox.cells import read_cell, text_of
from gtbook.grading.sandbox.process import Ended, Rules
from gtbook.grading.sandbox.program import Answer, Program, Reading
from gtbook.grading.submissions.course import digest
from gtbook.grading.submissions.rebuilding import OWN, marks_of, name_of, names_asked
from gtbook.tutor.running.positions import Arguments
from gtbook.words import brief

_output: Any = new_output
_IS_NO_INPUT = re.compile(r"\.ipynb$|^timestamp\.txt$|^submission_secret\.txt$")  # of a player
_SHOW = re.compile(r"assignment\.show\((\d+)\)")


def _is_a_test(cell: Any) -> bool:
    marks = marks_of(cell)
    return bool(cell.cell_type == "code" and marks.get("grade") and not marks.get("solution"))


def call_of_grade(statement: ast.stmt) -> tuple[list[Any], dict[str, Any]] | None:
    """The arguments, if this is `assignment.grade(...)` with plain values."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("assignment"), "grade"), values, options)):
            try:
                named = {str(option.arg): ast.literal_eval(option.value) for option in options}
                return list(map(ast.literal_eval, values)), named
            except ValueError:
                raise ValueError(
                    f"{text_of(statement)} needs plain values, and no variables."
                ) from None
    return None


def shown(thing: Feedback | Picture | str) -> Any:
    if isinstance(thing, str):
        return _output("stream", name="stdout", text=thing)
    page = thing._html() if isinstance(thing, Picture) else thing._repr_html_()
    output = _output("display_data", {"text/html": page, "text/plain": repr(thing)})
    if isinstance(thing, Feedback):  # The class report counts these.
        output.metadata.gtbook = {"mistake": thing.mistake or "", "answer": thing.answer}
    return output


def _failure(words: str) -> Any:
    return _output("error", ename="Unfinished", evalue=words, traceback=words.splitlines())


def _plain_output(kind: str, data: Any) -> list[Any]:
    """Only text and PNG are kept, as HTML from a student's process would be theirs to write."""
    safe = {"text/plain": str(data["text/plain"])} if "text/plain" in data else {}
    if safe and re.fullmatch(r"[A-Za-z0-9+/=\n]+", str(data.get("image/png", ""))):
        safe["image/png"] = str(data["image/png"])
    return [_output(kind, safe)] if safe else []


class Judge:
    """One student's notebook. `matches` has how their players did when they were graded before.

    A player may depend on the clock, so a match that has been played is not played again.
    """

    def __init__(
        self,
        notebook: Any,
        source: Any,
        handout: Handout,
        files: dict[str, bytes],
        rules: Rules,
        seconds: float,
        matches: dict[str, Any],
    ) -> None:
        self.cells, self.handout, self.rules, self.seconds = notebook.cells, handout, rules, seconds
        self.matches, self.notes = matches, list[str]()
        self._keys = {name_of(cell): cell.source for cell in source.cells}
        self._program = Program(list(map(self._code_in, self.cells)), files)
        self._kernel = self._program.answer("", -1, rules, Reading.OWN_CELL)
        self._tests_names: dict[str, Any] = {"assignment": handout}
        self._at = 0  # the cell that is being judged

    def _code_in(self, cell: Any) -> str:
        if name_of(cell) == "id":
            return f"student_id = {self.handout.student!r}"
        is_code = cell.cell_type == "code" and not _is_a_test(cell)
        return cell.source if is_code and not _SHOW.fullmatch(cell.source) else ""

    def run(self) -> None:
        with contextlib.closing(self._program):
            code = [(i, cell) for i, cell in enumerate(self.cells) if cell.cell_type == "code"]
            for count, (self._at, cell) in enumerate(code, 1):
                cell.outputs, cell.execution_count = self._outputs(cell), count
        for what in self._program.attempts:
            self.notes.append(f"Its code tried to {what}, and was refused.")

    def _outputs(self, cell: Any) -> list[Any]:
        if _is_a_test(cell):
            return self._test(cell)
        is_the_students = marks_of(cell).get("solution") or name_of(cell).startswith(OWN)
        if is_the_students or name_of(cell) == "setup":
            return []
        if problem := _SHOW.fullmatch(cell.source):
            return [shown(self.handout.show(int(problem[1])))]
        return self._among_their_cells(cell.source)

    def _test(self, cell: Any) -> list[Any]:
        part, (_, statements, error) = name_of(cell), read_cell(cell.source)
        if error:
            raise ValueError(f"The test {part} {error}")
        calls = [call for call in map(call_of_grade, statements) if call]
        ours = "assignment.confirm(", "assignment.grade("
        code = "\n".join(text for text in map(text_of, statements) if not text.startswith(ours))
        if calls:
            added = self._among_their_cells(f"{code}\npass") if code else []
            feedbacks = [self.handout.judge(self, *values, **options) for values, options in calls]
            if not code:  # The feedback shows this cell, whose call may hold a seed or a solution.
                cell.source = cell.source.partition("\n### BEGIN HIDDEN TESTS")[0]
            return added + self._verdict(cell, feedbacks)
        is_from_a_file_of_problems = part in self.handout.parts and code.endswith("\npass")
        if is_from_a_file_of_problems:
            return self._verdict(cell, [self._own_tests(code)])
        return self._among_their_cells(code)

    def _verdict(self, cell: Any, feedbacks: list[Feedback]) -> list[Any]:
        """nbgrader reads an error as no points, a number as so many, and anything else as all."""
        part, outputs = name_of(cell), list(map(shown, feedbacks))
        for feedback in feedbacks:
            if feedback.mistake == "stopped" or "ModuleNotFoundError" in feedback.message:
                words = re.sub(r"(?i)^.*?your |`", "", feedback.message.partition("\n")[0])
                self.notes.append(f"In problem {part[:-1]}, its {brief(words, 250)}")
        if not all(feedback.share for feedback in feedbacks):
            return [*outputs, _failure(f"The tests give no points for {part}.")]
        if not feedbacks[-1].ok:
            points = round(feedbacks[-1].share * float(marks_of(cell)["points"]), 2)
            outputs.append(_output("execute_result", {"text/plain": repr(points)}))
        return outputs

    def _among_their_cells(self, code: str) -> list[Any]:
        """Run what the instructor has added by hand, in one confined process with the notebook."""
        try:
            text, displays, result, error = self._kernel.show(self._at, code, self.seconds)
            outputs = [shown(brief(str(text), 100_000))] if text else []
            for data in displays[:50]:
                outputs += _plain_output("display_data", data)
            outputs += _plain_output("execute_result", result)
            return [*outputs, _failure(f"This cell {error}")] if error else outputs
        except OSError:
            raise
        except (Ended, Exception) as error:
            return [_failure(f"This cell {error}.")]

    def _home(self, name: str = "") -> int:
        """The answer's cell: the one whose key defines this name, or else the nearest above."""
        answers = [i for i, cell in enumerate(self.cells) if marks_of(cell).get("solution")]
        above = [i for i in answers if i < self._at] or [0]
        return ([i for i in above if name in names_asked(self._key_of(i))] or above)[-1]

    def _key_of(self, i: int) -> str:
        return str(self._keys.get(name_of(self.cells[i]), ""))

    def _best(self, name: str, rules: Rules, judge: Any) -> Feedback:
        readings = self._program.readings(name, self._home(name), rules)
        feedback = confined.best_reading(readings, judge)
        if not feedback.ok and (lacking := self._program.lacking_modules(name, feedback.message)):
            self.notes.append(
                f"{name} failed, and its notebook imports {lacking}, which is not here."
            )
        return feedback

    def _own_tests(self, tests: str) -> Feedback:
        asked = names_asked(key := self._key_of(self._home()))

        def judge(answer: Answer) -> Feedback:
            return confined.run_tests(answer, tests, key, asked, self._tests_names, self.seconds)

        return self._best([*asked, ""][0], self.rules, judge)

    def written(self, variable: str) -> Any:
        answers = (cell.source for cell in self.cells if marks_of(cell).get("solution"))
        given = written(variable, [text for text in answers if text.startswith(variable)], ["gt"])
        if given is ...:
            raise ValueError(f"There is no answer. `{variable}` is not set.")
        return given

    def function(self, kind: Programming, cases: Sequence[Arguments]) -> Feedback:
        library = self.handout.data.allows_library or kind.allows_library
        judge = confined.FunctionJudge(kind.specification(cases, library), kind.is_scored_by_case)
        best = self._best(kind.right.__name__, self.rules._replace(with_library=library), judge)
        return judge.finished(best)

    def match(self, contest: Contest, rung: int, seed: str) -> Feedback:
        plays = self.handout.data.plays

        def judge(answer: Answer) -> Feedback:
            confined.require_name(answer)
            player = partial(confined.for_one_game, answer, SECONDS, plays=plays)
            return climb(contest, player, rung, seed)

        files = {k: v for k, v in self._program.files.items() if not _IS_NO_INPUT.search(k)}
        which = [] if contest == CONNECT_FOUR else [contest.name, seed]
        key = digest([cell.text for cell in self._program.cells], files, rung, plays, *which)
        if key not in self.matches:
            rules = self.rules._replace(with_library=contest.allows_library)
            feedback = self._best(contest.function, rules, judge)
            if feedback.mistake not in (None, "lost", "stopped"):  # A package may be missing.
                return feedback
            attempts = list(self._program.attempts)
            self.matches[key] = feedback.ok, feedback.message, feedback.mistake, attempts
        has_won, words, mistake, attempts = self.matches[key]
        self._program.attempts.update(dict.fromkeys(attempts))
        return Feedback(has_won, words, mistake, share=has_won)
