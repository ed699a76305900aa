"""One of the algorithms that the book builds, as `gt.check` knows it."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from gtbook.tutor.diagnosing.cases import (
    Case,
    Explanation,
    Failure,
    Mistake,
    Specification,
    section,
)
from gtbook.tutor.diagnosing.searches import explain_search
from gtbook.tutor.running.source import definitions_of
from gtbook.tutor.solutions import last_function_in, solution_in_the_book


class Algorithm(NamedTuple):
    """The book's solution is in the cells of its chapter that are tagged `solution-NAME`."""

    name: str
    chapter: int
    hint: str  # a nudge that gives no code
    specification: Specification


def algorithm(
    name: str,
    signature: str,
    place: tuple[int, str],
    *,
    hint: str,
    cases: Callable[[], Iterable[Case]],
    mistakes: Sequence[Mistake] = (),
    explain: Callable[[Failure], Explanation] = explain_search,
) -> Algorithm:
    """`place` is the chapter and the heading under which the book builds it."""
    # Among the tiny trees the written ones stay first, so that they come before any state is stale.
    in_order = functools.cache(lambda: sorted(cases(), key=lambda case: max(case.tree.size, 3)))
    specification = Specification(
        signature=signature,
        cases=in_order,
        explain=explain,
        solution=lambda: definitions_of(last_function_in(solution_in_the_book(name, place[0]))),
        mistakes=mistakes,
        section=section(*place),
    )
    return Algorithm(name, place[0], hint, specification)
