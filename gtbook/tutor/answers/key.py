"""A right answer, and the marking of other answers against it. All that is typed comes here."""

import math
from collections.abc import Collection, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from gtbook.scores import exact
from gtbook.tutor.answers.arithmetic import FormError, Unreadable
from gtbook.tutor.answers.forms import form_of
from gtbook.words import brief, joined, listed

_LEAST_PLACES = 2  # of a decimal that stands for a fraction such as 8/3
_FULL_PLACES = 9  # A decimal this long has come out of a calculator, which cut it short.


class Marking(NamedTuple):
    """What an answer means, and its share of the points. A `flaw` is a fault of form."""

    answer: Any
    share: float
    flaw: str = ""

    @property
    def is_right(self) -> bool:
        return self.share == 1


class Key:
    """`right` is a number, a truth, a name, a tuple of numbers, or a list, set or dict of them.

    `names` are all those that the question offers. Without them, any word may be meant.

    >>> key = Key({"A": Fraction(8, 3), "B": -1}, names="ABC")
    >>> key.mark("a = 2.67, b = −1").share, key.mark({"A": "2 2/3", "B": "?"}).share
    (1.0, 0.5)
    """

    def __init__(self, right: Any, names: Collection[str] = ()) -> None:
        self.right, self.names = right, list(names)
        own_words = [part for part in _parts(right) if isinstance(part, str)]
        self.form = form_of(right, self.names or own_words)

    def read(self, given: Any) -> Any:
        """What an answer means. This, and its errors, give nothing of the key away."""
        answer = self.form.read(given)
        if flaw := self._flaw(answer):
            raise FormError(flaw)
        return answer

    def mark(self, given: Any) -> Marking:
        try:
            written = self.form.read(given)
        except FormError as error:
            return Marking(None, 0, str(error))
        answer = _as_meant(written, self.right)
        share = _share(answer, self.right)
        if share == 1:
            return Marking(answer, share)
        return Marking(answer, share, self._flaw(answer) or _too_rough(written, self.right))

    def _flaw(self, answer: Any) -> str:
        if not isinstance(answer, dict):
            return self._unknown_name(answer if isinstance(answer, list | set) else [answer])
        for name in self.right:
            if isinstance(answer.get(name), Unreadable):
                return f"The entry for {name} cannot be read. {answer[name].reason}"
        if missing := [name for name in self.right if answer.get(name) is None]:
            gap = f"A value is missing for {brief(listed(missing), 200)}."
            return joined(gap, self._unknown_name(answer))
        return ""

    def _unknown_name(self, items: Iterable[Any]) -> str:
        unknown = [item for item in items if isinstance(item, str) and item not in self.names]
        return (
            f"Nothing here is called {brief(min(unknown), 30)!r}." if unknown and self.names else ""
        )


def _as_meant(written: Any, right: Any) -> Any:
    """The answer with each decimal made exact, or replaced by the fraction that it stands for."""
    if isinstance(written, dict):
        asked = written.keys() & right.keys()
        return written | {name: _as_meant(written[name], right[name]) for name in asked}
    if isinstance(written, set):
        return {
            next((member for member in right if _as_meant(item, member) == member), item)
            for item in written
        }
    if isinstance(written, list | tuple) and len(written) == len(right):
        return type(written)(map(_as_meant, written, right))
    if not isinstance(written, Decimal):
        return written
    # It passes for a fraction that no decimal can write, or if a calculator has cut it short.
    least = _FULL_PLACES if _is_decimal(right) else _LEAST_PLACES
    return (
        right if _places(written) >= least and _is_rounding_of(written, right) else exact(written)
    )


def _is_rounding_of(decimal: Decimal, number: Any) -> bool:
    """Whether it is this fraction, rounded or cut off at its last place."""
    if not isinstance(number, Fraction) or not decimal:
        return False
    given, last_place = Fraction(decimal), Fraction(10) ** -_places(decimal)
    return (
        abs(number - given) <= last_place / 2
        or math.trunc(number / last_place) * last_place == given
    )


def _too_rough(written: Any, right: Any) -> str:
    """A rounding that is not good enough is a fault of form, and not of reasoning."""
    if isinstance(right, dict):
        entries = (_too_rough(written[name], right[name]) for name in right)
        return next(filter(None, entries), "")
    for decimal, number in zip(_parts(written), _parts(right), strict=False):
        is_rough = isinstance(decimal, Decimal) and _as_meant(decimal, number) != number
        if is_rough and _places(decimal) > 0 and _is_rounding_of(decimal, number):
            return f"If `{decimal}` is rounded, write it exactly, as a fraction such as `7/3`."
    return ""


def _places(decimal: Decimal) -> int:
    return -int(decimal.as_tuple().exponent)


def _is_decimal(number: Any) -> bool:
    below = getattr(number, "denominator", 1)
    return bool(pow(10, below.bit_length(), below) == 0)


def _parts(answer: Any) -> list[Any]:
    """All the numbers and names in an answer."""
    if isinstance(answer, dict):
        return _parts([*answer, *answer.values()])
    if isinstance(answer, list | tuple | set | frozenset):
        return [part for item in answer for part in _parts(item)]
    return [answer]


def _share(answer: Any, right: Any) -> float:
    """Each entry of a dict or a set counts alike. In a set, a wrong one cancels a right one."""
    if isinstance(right, dict) and right:
        return sum(answer.get(name) == value for name, value in right.items()) / len(right)
    if isinstance(right, set | frozenset) and right:
        return max(0, len(answer & right) - len(answer - right)) / len(right)
    return float(answer == right)
