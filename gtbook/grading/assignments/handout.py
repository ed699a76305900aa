"""An assignment as one student was given it: their trees, and how each part is judged."""

import random
from collections.abc import Sequence
from typing import Any, Protocol

from gtbook.display.pictures.draw import draw
from gtbook.display.pictures.picture import Picture
from gtbook.errors import require_whole
from gtbook.formats import notation
from gtbook.grading.assignments import data_file, own_functions
from gtbook.grading.assignments.contests import Contest
from gtbook.grading.assignments.feedback import Feedback, by_hand
from gtbook.grading.assignments.offered import OFFERED, Offer, under
from gtbook.grading.assignments.own_answers import own_question
from gtbook.grading.assignments.programming import Programming
from gtbook.grading.assignments.stages import Stage
from gtbook.grading.assignments.student_ids import pick
from gtbook.grading.assignments.tasks import label
from gtbook.trees.tree import Tree
from gtbook.tutor.problems.kind import Kind
from gtbook.tutor.problems.problem import Problem, question_picture
from gtbook.tutor.running.positions import Arguments
from gtbook.words import brief


class Work(Protocol):
    """A student's answers: in their own kernel, or handed in. One that is missing is an error."""

    def written(self, variable: str) -> Any: ...

    def function(self, kind: Programming, cases: Sequence[Arguments]) -> Feedback: ...

    def match(self, contest: Contest, rung: int, seed: str) -> Feedback: ...


class Unfinished(ValueError):
    """A fault in an answer. Jupyter shows its words and no traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).replace("`", "").splitlines()


class Handout:
    """Problems are numbers, and parts are labels like "2b"."""

    def __init__(self, data: data_file.Stored, student: str) -> None:
        self.data, self.student = data, student
        self.parts = {
            label(number, i): (number, i)
            for number, problem in enumerate(data.problems, 1)
            for i in range(len(problem.points))
        }

    def tree(self, problem: int) -> Tree:
        problems = self.data.problems
        pool = problems[require_whole(problem, "problem", 1, len(problems)) - 1].trees
        if not pool:
            raise ValueError(f"Problem {problem} has no tree.")
        if len(pool) > 1 and not self.student.strip():
            raise Unfinished("Type your id in the first cell, and run the notebook from the top.")
        return notation.tree(pool[pick(self.data.name, problem, self.student, len(pool))])

    def show(self, problem: int) -> Picture:
        tree, (_, _, kind) = self.tree(problem), self.find(label(problem, 0))
        if isinstance(kind, Kind):
            return question_picture(Problem(kind.name, tree, kind))
        return draw(tree)

    def find(self, part: str) -> tuple[int, int, Offer | None]:
        """The part's problem, its place there, and its kind. An own question has no kind."""
        if part not in self.parts:
            raise ValueError(f"There is no part {brief(repr(part))}. Use {', '.join(self.parts)}.")
        number, i = self.parts[part]
        name, *_, options = self.data.problems[number - 1]
        if name and name not in OFFERED:
            raise ValueError(f"The problem {name} needs a newer gtbook. Upgrade gtbook.")
        return number, i, under(OFFERED[name], options) if name else None

    def judge(self, work: Work, part: str, expected: Any = None, **options: Any) -> Feedback:
        """`expected` and the options are from the hidden test, so no student has seen them."""
        number, i, kind = self.find(part)
        stored = self.data.problems[number - 1]
        if "solution" in options:
            own = own_functions.as_graded(stored.options, options["solution"])
            kind, cases = own, list(map(own_functions.arguments_in, options["cases"]))
        elif isinstance(kind, Stage):
            cases = kind.cases(random.Random(options["seed"]))[i]
        elif isinstance(kind, Programming):
            cases = [(notation.tree(tree), *rest) for tree, *rest in stored.cases[i]]
        try:
            if isinstance(kind, Programming):
                return work.function(kind, cases)
            if isinstance(kind, Contest):
                return work.match(kind, i, options.get("seed", "grading"))
            given = work.written(f"answer_{part}")
            if kind:
                return by_hand(Problem(kind.name, self.tree(number), kind), kind.parts[i], given)
            return own_question(expected, given, **options)
        except ValueError as error:
            return Feedback(False, str(error))
