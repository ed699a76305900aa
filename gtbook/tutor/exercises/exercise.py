"""An exercise in a chapter."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from gtbook.tutor.diagnosing.sections import Section
from gtbook.tutor.report import Report

Judge: TypeAlias = Callable[[Any], Report]


@dataclass(frozen=True)
class Exercise:
    """`code` is the one source of the solution: the last name that it defines is the answer.

    It may instead be the section of the book that has the solution in a folded cell.
    """

    name: str
    judge: Judge
    hint: str
    why: str
    code: str | Section
