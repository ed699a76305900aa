"""Marking one part of a submission: a share of its points, and a report that says why."""

from dataclasses import dataclass, replace
from typing import Any

from gtbook.tutor.answers.writing import typed
from gtbook.tutor.problems.kind import Part
from gtbook.tutor.problems.problem import Problem, judge_part
from gtbook.tutor.report import Report


@dataclass(frozen=True, repr=False)
class Feedback(Report):
    """A report on work that is handed in, so there is no "not yet"."""

    share: float = 0

    @property
    def verdict(self) -> str:
        return "Right." if self.ok else "Partly right." if self.share else "Not right."


def by_hand(problem: Problem, part: Part, given: Any) -> Feedback:
    share, reason = judge_part(part, problem.tree, given)
    if share == 1:
        return Feedback(True, "", share=1)
    words = f"{reason}\n\nThe answer is `{typed(part.right(problem.tree))}`."
    return Feedback(False, words, picture=problem.worked(), share=share)


def programmed(report: Report) -> Feedback:
    # A feedback page has no kernel, and would show a stepper in place of the words.
    return Feedback(**vars(replace(report, stepper=None)), share=1 if report.ok else 0)
