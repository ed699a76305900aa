"""When max^n may cut, by each method's rule and by each rule that is one condition short."""

from dataclasses import dataclass

from gtbook.search.reasons import Above
from gtbook.state import Number, Payoffs


@dataclass(frozen=True)
class Rule:
    """A child always gets its parent's bound. These say when it gets those from higher up too."""

    inherits: bool = True
    needs_best: bool = True
    needs_blocked: bool = True
    needs_last: bool = False
    adds_bounds: bool = True  # or else it tries each one alone
    drops_own: bool = True  # A player's own bound never competes with that player's score.
    counts_won: bool = False  # The points that the others have already won go into the sum.

    def handed_down(self, above: Above, me: int, best: Payoffs | None, is_last: bool) -> Above:
        keeps = self.inherits and (is_last or not self.needs_last)
        if best is None:
            return above if keeps and not self.needs_best else ()
        others = self.usable(above, me)
        if not keeps or (self.needs_blocked and not is_blocked(best, others)):
            return ((me, best[me]),)
        # Bounds that are added up must be those of different players.
        return (*(others if self.adds_bounds else above), (me, best[me]))

    def usable(self, above: Above, me: int) -> Above:
        return tuple(bound for bound in above if bound[0] != me or not self.drops_own)

    def claims(self, bounds: Above, me: int, best: Payoffs | None, won: Payoffs) -> list[Number]:
        """The scores that are added up: the bounds, the mover's best, and what others have won."""
        scores = [*bounds, *([(me, best[me])] if best else [])]
        counted = {player for player, _ in scores}
        others = [points for p, points in enumerate(won) if p not in counted and self.counts_won]
        return [score for _, score in scores] + others

    def reason_on_entry(self, above: Above, me: int, maxsum: Number, won: Payoffs) -> Above | None:
        """Before a node has a best, even its own mover's bound can cut it."""
        has_too_few = above and sum(self.claims(above, me, None, won)) >= maxsum
        return above if self.counts_won and has_too_few else None

    def reason(
        self, above: Above, me: int, best: Payoffs, maxsum: Number, won: Payoffs = ()
    ) -> Above | None:
        """The fewest bounds that allow a cut, which may be none at all. None if no cut is allowed.

        >>> SPECULATIVE.reason(((0, 5), (1, 3)), 2, (4, 2, 4), 10)
        ((0, 5), (1, 3))
        """
        bounds = self.usable(above, me)
        if self.adds_bounds:
            groups = [bounds[start:] for start in reversed(range(len(bounds) + 1))]
        else:
            groups = [(bound,) for bound in reversed(bounds)]
        return next((g for g in groups if sum(self.claims(g, me, best, won)) >= maxsum), None)


def is_blocked(scores: Payoffs, above: Above) -> bool:
    """Whether a player higher up already has as much as this tuple would give them."""
    return any(scores[player] <= bound for player, bound in above)


SHALLOW = Rule(inherits=False)
LAST_BRANCH = Rule(needs_last=True)
SPECULATIVE = Rule()
DEEP = Rule(needs_best=False, needs_blocked=False, adds_bounds=False)
BRANCH_AND_BOUND = Rule(inherits=False, counts_won=True)
