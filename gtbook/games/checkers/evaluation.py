"""Guessing who is ahead at checkers, from features of the board."""

import math
import numbers
from collections.abc import Callable
from typing import Any

from gtbook.games.checkers.rules import Checkers
from gtbook.games.checkers.squares import BIT, BOARD, ROWS, bits, mask
from gtbook.state import Number

_CENTRE = mask([10, 11, 14, 15, 18, 19, 22, 23])
_ROW_BITS = [sum(rows for row, rows in enumerate(ROWS) if row >> bit & 1) for bit in range(3)]


def _lead(state: Checkers, squares: int) -> int:
    return (state._black & squares).bit_count() - (state._white & squares).bit_count()


def _advancement(state: Checkers) -> int:
    """The rows that the men have come. A black man on row r has come r; a white one, 7 - r."""
    men = (state._black | state._white) & ~state._kings
    ones, twos, fours = _ROW_BITS
    rows = (men & ones).bit_count() + 2 * (men & twos).bit_count() + 4 * (men & fours).bit_count()
    return rows - 7 * (men & state._white).bit_count()


def _back_row(state: Checkers) -> int:
    return _lead(state, (state._black & ROWS[0] | state._white & ROWS[7]) & ~state._kings)


def _mobility(state: Checkers) -> int:
    """The steps to an empty square that the pieces have, whoever is to move."""
    black, white, kings = state._black, state._white, state._kings
    empty = BOARD ^ black ^ white
    lead = (black << 4 & empty).bit_count() + (black << 5 & empty).bit_count()
    lead -= (white >> 4 & empty).bit_count() + (white >> 5 & empty).bit_count()
    if kings:
        black, white = black & kings, white & kings
        lead += (black >> 4 & empty).bit_count() + (black >> 5 & empty).bit_count()
        lead -= (white << 4 & empty).bit_count() + (white << 5 & empty).bit_count()
    return lead


# Each feature is Black's count less White's.
FEATURES: dict[str, Callable[[Checkers], int]] = {
    "men": lambda state: _lead(state, ~state._kings),
    "kings": lambda state: _lead(state, state._kings),
    "advancement": _advancement,
    "back_row": _back_row,
    "centre": lambda state: _lead(state, _CENTRE),
    "mobility": _mobility,
}
DEFAULT = {"men": 100, "kings": 150, "advancement": 2, "back_row": 8, "centre": 4, "mobility": 3}


class Evaluation:
    """A weighted sum of features, from Black's side. With no weights, a sensible mix.

    The features are men, kings, advancement, back_row, centre and mobility.

    >>> material = gt.Evaluation(men=2, kings=3)
    >>> material(gt.Checkers("W:W21:B1,K2"))
    3
    """

    def __init__(self, **weights: Any) -> None:
        for name, weight in weights.items():
            if name not in FEATURES:
                raise ValueError(f"There is no feature {name!r}. Use {', '.join(FEATURES)}.")
            if not isinstance(weight, numbers.Real) or not math.isfinite(weight):
                raise ValueError(f"The weight of {name} must be a finite number, not {weight!r}.")
        self._weights: dict[str, Number] = weights or dict(DEFAULT)
        self._man, self._king = self._weights.get("men", 0), self._weights.get("kings", 0)
        self._others = [
            (name, weight)
            for name, weight in self._weights.items()
            if weight and name not in ("men", "kings")
        ]

    @property
    def weights(self) -> dict[str, Number]:
        return dict(self._weights)

    def __call__(self, state: Checkers) -> Number:
        # Material is counted in line, as nearly every evaluation has it and this is the hot path.
        try:
            score = self._man * (state._black.bit_count() - state._white.bit_count())
        except AttributeError:
            raise ValueError(f"Evaluation scores checkers, not {type(state).__name__}.") from None
        if state._kings:
            score += (self._king - self._man) * _lead(state, state._kings)
        if self._others:
            for name, weight in self._others:
                score += weight * FEATURES[name](state)
        return score

    @staticmethod
    def features(state: Checkers) -> dict[str, int]:
        """Black's lead in each feature."""
        return {name: feature(state) for name, feature in FEATURES.items()}

    def __repr__(self) -> str:
        return f"Evaluation({', '.join(f'{k}={v}' for k, v in self._weights.items())})"


_PLACES = {bit: (2 * ((n - 1) % 4) + 1 - (n - 1) // 4 % 2, (n - 1) // 4) for n, bit in BIT.items()}
_APART = {
    a: {b: max(abs(x - u), abs(y - v)) for b, (u, v) in _PLACES.items()}
    for a, (x, y) in _PLACES.items()
}
_USUAL, _MATERIAL = Evaluation(), Evaluation(men=100, kings=150)


def extra_depth(state: Checkers, depth: int) -> int:
    """With few pieces there are few moves, so the same time buys more plies."""
    pieces = (state._black | state._white).bit_count()
    return 2 * depth if pieces <= 3 else depth if pieces <= 6 else 0


def closing_in(state: Checkers) -> float:
    """The usual evaluation, in which the side that leads also hunts with its kings, and trades."""
    score, lead = _USUAL(state), float(_MATERIAL(state))
    if abs(lead) < 100:
        return float(score)
    hunters, prey = (state._black, state._white) if lead > 0 else (state._white, state._black)
    quarry = list(bits(prey))
    steps = sum(min(_APART[king][bit] for bit in quarry) for king in bits(hunters & state._kings))
    return float(score + (1 if lead > 0 else -1) * (60 / len(quarry) - 5 * steps))
