"""What every sound pruning of max^n needs: its limits, its rule for ties, and safe sums."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from gtbook.scores import summable
from gtbook.search.bounds import Bounds, rounding_slack
from gtbook.search.leaves import TupleReader
from gtbook.search.reasons import Inequality
from gtbook.search.run import Found, Run
from gtbook.state import Number, Payoffs
from gtbook.words import brief

Ties: TypeAlias = str | Callable[[Payoffs, int], Any]
TieRule: TypeAlias = Callable[[Payoffs, Payoffs, int], bool]


def tie_rule(ties: Ties) -> TieRule:
    """A function of two tied tuples, in their order, and the mover: does the later one win?"""
    if callable(ties):
        return lambda earlier, later, player: ties(later, player) > ties(earlier, player)
    if ties not in ("first", "last"):
        raise ValueError(
            f'ties is "first", "last" or a function key(payoffs, player); not {brief(repr(ties))}.'
        )
    return lambda earlier, later, player: ties == "last"


_EXACT = {int, Fraction}


class Refused(NamedTuple):
    """The node's true tuple is blocked by the bound of one of these players."""

    by: frozenset[int]


class Cutter:
    def __init__(self, run: Run, bounds: Bounds, ties: Ties) -> None:
        self.run, self.log, self.bounds = run, run.log, bounds
        self.read, self.later_wins = TupleReader(run, self.check), tie_rule(ties)
        self.slack: float = 0  # for the rounding of the leaves that have been read
        # Unless the first child wins ties, a tuple that only equals a bound may still be chosen.
        self.strict = ties != "first"
        self.reaches = operator.gt if self.strict else operator.ge

    def immediate_cut(self, best: Payoffs, me: int) -> Inequality | None:
        """The mover has the most that anyone can get."""
        own, most = best[me], self.bounds.most(len(best))
        if self.strict or own < most or not self.surely_reaches([own], most, best):
            return None
        return Inequality((), own, 0, most, strict=False)

    def surely_reaches(self, claims: list[Number], limit: Number, best: Payoffs) -> bool:
        """Whether these scores add up to the limit.

        Floats may pass the limits by a rounding error, and so may those of a leaf that we have
        not read. So among floats a cut needs more than all such errors together.
        """
        if not self.slack and _EXACT.issuperset(map(type, claims)):
            return bool(self.reaches(sum(claims), limit))
        slack = self.slack or rounding_slack(self.bounds, claims)  # Chance may have made floats.
        return bool(self.reaches(sum(map(summable, claims)) - 2 * len(best) * slack, limit))

    def check(self, payoffs: Payoffs) -> None:
        self.bounds.check(payoffs)
        self.slack = max(self.slack, rounding_slack(self.bounds, payoffs))

    def refuse(self, players: set[int]) -> Found:
        if self.log:
            self.log.leave(None, sorted(players))
        return Refused(frozenset(players)), ()
