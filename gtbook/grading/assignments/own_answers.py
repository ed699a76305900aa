"""Marking an answer to an instructor's own question."""

import math
import numbers
import re
import string
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from fractions import Fraction
from typing import Any

from gtbook.formats import notation
from gtbook.grading.assignments.feedback import Feedback
from gtbook.scores import exact
from gtbook.tutor.answers.forms import OneNumber
from gtbook.tutor.answers.key import Key
from gtbook.tutor.answers.writing import typed
from gtbook.words import brief, folded


def own_question(
    expected: Any,
    given: Any,
    *,
    also: Sequence[Any] = (),
    any_order: bool = False,
    tolerance: float = 0,
    choices: Sequence[str] = (),
) -> Feedback:
    """`expected` and the options are as the instructor's TOML file gave them."""
    letters = string.ascii_uppercase[: len(choices)]
    said = folded(given if isinstance(given, str) else typed(given))
    if said not in map(folded, letters):  # A choice may be written out.
        given = dict(zip(map(folded, choices), letters, strict=True)).get(said, given)
    markings = []
    for answer in expected, *also:
        key, mine = Key(as_right_answer(answer, any_order), letters), given
        if isinstance(given, Set) and isinstance(key.right, list):
            mine = _in_some_order(given, key)
        markings.append(marking := key.mark(mine))
        is_meant = any(Key(other).mark(mine).is_right for other in _also_meant(answer))
        if marking.is_right or is_meant or _is_near(marking.answer, key.right, exact(tolerance)):
            return Feedback(True, "", share=1)
    reason = markings[0].flaw or f"It is not `{brief(typed(given), 200)}`."
    shown = typed(as_right_answer(expected, any_order) if any_order else expected)
    within = f", give or take {tolerance:g}" if tolerance else ""
    share = max(marking.share for marking in markings)
    return Feedback(False, f"{reason} The answer is `{shown}`{within}.", share=share)


def _is_near(given: Any, right: Any, tolerance: Any) -> bool:
    if isinstance(right, dict) and isinstance(given, dict):
        return all(_is_near(given.get(name), value, tolerance) for name, value in right.items())
    if isinstance(right, list | tuple) and isinstance(given, list | tuple):
        pairs = zip(given, right, strict=False)
        return len(given) == len(right) and all(_is_near(a, b, tolerance) for a, b in pairs)
    are_numbers = all(isinstance(x, numbers.Real) for x in (given, right))
    return bool(given == right or (are_numbers and abs(given - right) <= tolerance))


def _also_meant(expected: Any) -> Iterator[Any]:
    """What a student would be taken to mean by the instructor's answer: "yes", "25%" or "2**10"."""
    if isinstance(expected, float):
        simple = Fraction(expected).limit_denominator(10_000)
        if math.isclose(simple, expected, rel_tol=1e-12):
            yield exact(simple)
    elif isinstance(expected, str) and folded(expected) in ("yes", "no"):
        yield folded(expected) == "yes"
    elif isinstance(expected, str) and not re.search(r"\d\s*[-–]", expected):  # 17-22 is a move.
        with suppress(ValueError):
            yield exact(OneNumber().read(expected))


def as_right_answer(expected: Any, any_order: bool = False) -> Any:
    """TOML has no fractions and no tuples, so a text may stand for one: "7/3", or "(1, 2, 7)"."""
    if any_order:
        return {tuple(x) if isinstance(x, list) else x for x in map(as_right_answer, expected)}
    if isinstance(expected, dict):
        return {str(name): as_right_answer(value) for name, value in expected.items()}
    if isinstance(expected, list | tuple):
        return list(map(as_right_answer, expected))
    if not isinstance(expected, str):
        return expected if isinstance(expected, bool) else exact(expected)
    if folded(expected) in ("true", "false"):
        return folded(expected) == "true"
    try:
        numbers = re.split(r"[\s,]+", expected.strip("()[] "))
        scores = notation.tree(f"({','.join(numbers)})").payoffs()
    except ValueError:
        return expected
    return scores[0] if len(scores) == 1 else scores


def _in_some_order(given: Set[Any], key: Key) -> Any:
    """TOML has no sets either, so a list may be meant as one.

    A set is taken for the list if it is written in the list's order, or if that order is only
    alphabetical or numerical. Otherwise it stays a set, and is told that the order counts.
    """
    if key.mark(list(given)).is_right:
        return list(given)
    are_simple = all(isinstance(item, str) for item in key.right) or all(
        isinstance(item, numbers.Real) for item in key.right
    )
    if are_simple and key.right == sorted(set(key.right)):
        return key.right if Key(set(key.right)).mark(given).is_right else list(given)
    return given
