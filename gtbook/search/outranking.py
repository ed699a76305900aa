"""The warning that an evaluation outranks a win, so that a search turns wins down."""

from typing import Any

from gtbook.errors import warn
from gtbook.scores import INF, show
from gtbook.search.leaves import NumberReader
from gtbook.state import P1, unwrapped
from gtbook.vetting.playouts import random_ends


def warn_if_a_win_is_outranked(read: NumberReader) -> None:
    """A tree's estimates are its author's to choose, and `largest_estimate` is the cure."""
    if read.is_tree or read.largest < INF:
        return
    total = read.sum or 0
    sides: list[tuple[int, Any, Any]] = [
        (+1, read.highest_payoff, read.highest_estimate),
        (-1, read.lowest_payoff, read.lowest_estimate),
    ]
    for sign, win, estimate in sides:
        if sign * total / 2 < sign * win < sign * estimate:
            # Where wins come in many sizes, the search may have met only small ones.
            try:
                ends = [end[P1] for end in random_ends(unwrapped(read.run.root), 30)]
            except ValueError:
                ends = []
            if all(sign * end < sign * estimate for end in ends):
                _warn(max([win, *ends]) if sign > 0 else total - min([win, *ends]))
                return


def _warn(win: object) -> None:
    warn(
        f"evaluate gave an estimate that passes the score of a win, {show(win)}, so the search may "
        "turn a win down. Make a win worth more than any estimate: scale payoffs() up or evaluate "
        "down, or give the game a largest_estimate."
    )
