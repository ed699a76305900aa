"""An assignment as one student was given it: their trees, and how each part is judged."""

from collections.abc import Sequence
from typing import Any, Protocol

from gtbook.display.pictures.draw import draw
from gtbook.display.pictures.picture import Picture
from gtbook.errors import require_whole
from gtbook.formats import notation
from gtbook.grading.assignments import data_file
from gtbook.grading.assignments.feedback import Feedback, by_hand
from gtbook.grading.assignments.offered import OFFERED, Offer
from gtbook.grading.assignments.own_answers import own_question
from gtbook.grading.assignments.programming import Programming
from gtbook.grading.assignments.project import Project
from gtbook.grading.assignments.student_ids import pick
from gtbook.grading.assignments.tasks import label
from gtbook.trees.tree import Tree
from gtbook.tutor.diagnosing.cases import Arguments
from gtbook.tutor.problems.problem import KINDS, Problem, question_picture
from gtbook.words import brief


class Work(Protocol):
    """A student's answers: in their own kernel, or handed in. One that is missing is an error."""

    def written(self, variable: str) -> Any: ...

    def function(self, kind: Programming, cases: Sequence[Arguments]) -> Feedback: ...

    def match(self, rung: int, seed: str) -> Feedback: ...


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
        tree, kind = self.tree(problem), self.data.problems[problem - 1].kind
        return question_picture(Problem(kind, tree)) if kind in KINDS else draw(tree)

    def find(self, part: str) -> tuple[int, int, Offer | None]:
        """The part's problem, its place there, and its kind. An own question has no kind."""
        if part not in self.parts:
            raise ValueError(f"There is no part {brief(repr(part))}. Use {', '.join(self.parts)}.")
        number, i = self.parts[part]
        name = self.data.problems[number - 1].kind
        if name and name not in OFFERED:
            raise ValueError(f"The problem {name} needs a newer gtbook. Upgrade gtbook.")
        return number, i, OFFERED[name] if name else None

    def judge(self, work: Work, part: str, expected: Any = None, **options: Any) -> Feedback:
        number, i, kind = self.find(part)
        try:
            if isinstance(kind, Programming):
                stored = self.data.problems[number - 1].cases[i]
                return work.function(kind, [(notation.tree(t), *rest) for t, *rest in stored])
            if isinstance(kind, Project):
                return work.match(i, "grading")
            given = work.written(f"answer_{part}")
            if kind:
                return by_hand(Problem(kind.name, self.tree(number)), kind.parts[i], given)
            return own_question(expected, given, **options)
        except ValueError as error:
            return Feedback(False, str(error))
