"""Whether what a function returned is the right answer, in whatever type."""

import numbers
from collections.abc import Mapping, Set
from typing import Any

from gtbook.scores import close


def alike(given: Any, wanted: Any) -> bool:
    """Equality that takes lists for tuples, and forgives the rounding of floats.

    >>> alike([0.1 + 0.2, "a"], (0.3, "a")), alike(1, 2)
    (True, False)
    """
    if isinstance(given, numbers.Real) and isinstance(wanted, numbers.Real):
        return bool(close(given, wanted))  # type: ignore[arg-type]
    if hasattr(given, "tolist"):
        given = given.tolist()
    if isinstance(given, tuple | list) and isinstance(wanted, tuple | list):
        return len(given) == len(wanted) and all(map(alike, given, wanted))
    if isinstance(given, Mapping) and isinstance(wanted, Mapping):
        return given.keys() == wanted.keys() and all(alike(given[k], wanted[k]) for k in wanted)
    if isinstance(given, tuple | list) and isinstance(wanted, Set):
        return all(x in list(wanted) for x in given) and all(x in given for x in wanted)
    return bool(given == wanted)
