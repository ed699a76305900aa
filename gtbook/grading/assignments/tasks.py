"""A task is a numbered problem of an assignment or an exam: its kind, its trees and its points."""

import string
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gtbook.grading.assignments.contests import Contest
from gtbook.grading.assignments.programming import Programming
from gtbook.trees.tree import Tree
from gtbook.tutor.problems.kind import Kind
from gtbook.tutor.running.positions import Arguments


@dataclass(frozen=True)
class OwnQuestion:
    """An instructor's question. It has an `answer`, `tests` or `cases`, or is graded by hand."""

    name: str
    title: str
    question: str
    answer: Any = None
    solution: str = ""
    tests: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)  # for `own_answers.own_question`
    cases: Sequence[str] = ()  # each as the text of a call's arguments

    @property
    def words(self) -> str:
        choices = zip(string.ascii_uppercase, self.options.get("choices", ()), strict=False)
        return "\n\n".join([self.question, *(f"({letter}) {text}" for letter, text in choices)])


@dataclass(frozen=True)
class Task:
    """`trees` is the pool, of which each student gets one. `points` has one entry for each part."""

    kind: Kind | Programming | Contest | OwnQuestion
    points: Sequence[float]
    trees: Sequence[Tree] = ()
    cases: Sequence[Sequence[Arguments]] = field(default=(), repr=False)  # for each part
    preface: str = ""  # the instructor's words, before the kind's own
    has_math: bool = False  # in the instructor's words
    options: Mapping[str, Any] = field(default_factory=dict)  # that the data file stores
    seed: str = ""  # of the hidden cases or openings, which students never see


def worth(task: Task, total: float) -> Task:
    """The task with another total, which its parts share as before."""
    if not 0.1 <= total <= 10_000:
        raise ValueError(f"{task.kind.name} must be worth from 0.1 to 10,000 points, not {total}.")
    first = [round(total * points / sum(task.points), 2) for points in task.points[:-1]]
    return replace(task, points=[*first, round(total - sum(first), 2)])


def label(number: int, part: int) -> str:
    """Problems count from 1 and parts from 0, so (3, 1) is "3b"."""
    return f"{number}{chr(ord('a') + part)}"


def points_text(points: float) -> str:
    return f"{round(points, 2):g} {'point' if points == 1 else 'points'}"
