"""Branch-and-bound for max^n: points that are already won limit what is left. Chapter 19.

It includes shallow pruning, which is the same rule where nobody has won anything yet.

Nathan Sturtevant and Richard Korf, "On pruning techniques for multi-player games", AAAI (2000).
"""

from functools import partial
from typing import Any

from gtbook.scores import as_payoffs, show
from gtbook.search.bounds import Bounds, rounding_slack
from gtbook.search.cutting import Cutter, Refused, Ties
from gtbook.search.reasons import Above, AllThatIsLeft, Reason, Stakes, TooFewLeft
from gtbook.search.result import Result
from gtbook.search.run import Found, Line, Run
from gtbook.state import CHANCE, Number, Payoffs, State, player_name, require_member, require_mover
from gtbook.trees.addresses import call, name_of
from gtbook.trees.tree import Place, Tree
from gtbook.words import brief

BRANCH_AND_BOUND = "branch-and-bound"


def search_with_points_won(run: Run, bounds: Bounds, ties: Ties) -> Result:
    if isinstance(root := run.root, Tree):
        nothing = (bounds.minp,) * root.players
        _require_rising(root, (), root, ())
    else:
        first = require_member(root, "secured", "Branch-and-bound")()
        nothing = (bounds.minp,) * len(as_payoffs(first, "secured()"))
    searcher = _BranchAndBound(run, bounds, ties)
    return run.result(lambda: searcher.search(root, run.plies, nothing))


def _require_rising(root: Tree, place: Place, node: Tree, before: Payoffs) -> None:
    """All of a tree is known, so even the part that will be skipped is checked."""
    won = (node.estimate or before) if node.children else node.payoffs()
    if any(now < earlier for now, earlier in zip(won, before, strict=False)):
        raise _fallen(call(root, place), before, won)
    for i, child in enumerate(node.children):
        _require_rising(root, (*place, i), child, won)


def _fallen(name: str, before: Payoffs, after: Payoffs) -> ValueError:
    player = next(p for p, earlier in enumerate(before) if after[p] < earlier)
    return ValueError(
        f"{player_name(player)}'s points fall from {show(before[player])} to "
        f"{show(after[player])} at {name}. Branch-and-bound needs points that, once won, are kept "
        "by every later position, leaf and estimate."
    )


class _BranchAndBound(Cutter):
    def search(self, state: State, depth: int, before: Payoffs, above: Above = ()) -> Found:
        """`before` holds the points won at the parent, and `above` the parent's bound, if any."""
        self.run.nodes += 1
        moves = state.moves()
        won = self.points_won(state, before) if moves else before
        stakes = Stakes(above, won, self.bounds.maxsum - sum(won))
        if self.log:
            self.log.enter(state, stakes)
        if not moves or depth == 0:
            found = self.read.estimate(state) if moves else self.read.payoff(state)
            self.require_kept(state, won, found[0])
            return found
        if hopeless := self.too_few_left(stakes):
            return self.cut_on(hopeless, won)
        me = state.player
        if me is CHANCE:
            return self.run.chance(state, partial(self.search, depth=depth, before=won))
        if me not in self.read.movers:
            require_mover(me, len(won))
            self.read.admit(me)

        best: Payoffs = ()
        line: Line = ()
        for i, move in enumerate(moves, 1):
            if self.log:
                self.log.toward(move)
            mine = ((me, best[me]),) if best else ()
            value, rest = self.search(state.play(move), depth - 1, won, mine)
            if isinstance(value, Refused) or (best and not self.is_better(value, best, me)):
                continue
            best, line = value, (move, *rest)
            if self.log:
                self.log.improve(best)
            if i == len(moves):
                break
            if why := self.nothing_more_to_gain(stakes, best, me):
                if self.log:
                    self.log.cut(best, why)
                break
            if too_few := self.too_few_left(stakes, me, best[me]):
                return self.cut_on(too_few, best)
        if self.log:
            self.log.leave(best)
        return best, line

    def points_won(self, state: Any, before: Payoffs) -> Payoffs:
        """Nobody ends below minp, and a tree's node without `~` has its parent's points."""
        given = (state.estimate or before) if isinstance(state, Tree) else state.secured()
        if type(given) is tuple and given == before:
            return before
        won = tuple([max(points, self.bounds.minp) for points in as_payoffs(given, "secured()")])
        self.require_kept(state, before, won)
        return won

    def require_kept(self, state: State, before: Payoffs, after: Payoffs) -> None:
        if len(after) != len(before):
            raise ValueError(
                f"secured() must give one number for each player. It gave {brief(show(before))}, "
                f"and {name_of(state)} has {brief(show(after))}."
            )
        fall = max([earlier - now for earlier, now in zip(before, after, strict=True)])
        if fall > 0 and fall > rounding_slack(self.bounds, before + after):
            raise _fallen(name_of(state), before, after)

    def is_better(self, value: Payoffs, best: Payoffs, me: int) -> bool:
        return value[me] > best[me] or (value[me] == best[me] and self.later_wins(best, value, me))

    def nothing_more_to_gain(self, stakes: Stakes, best: Payoffs, me: int) -> Reason | None:
        claims = list(stakes.won)
        claims[me] = best[me]
        if self.strict or not self.surely_reaches(claims, self.bounds.maxsum, best):
            return self.immediate_cut(best, me)
        return AllThatIsLeft(best[me], stakes.won[me], stakes.spare)

    def too_few_left(
        self, stakes: Stakes, me: int | None = None, own: Number = 0
    ) -> TooFewLeft | None:
        """Whether the parent's mover cannot pass their bound, once `me` is sure of `own`."""
        if not stakes.above or stakes.above[0][0] == me:
            return None
        [(rival, bound)] = stakes.above
        claims = list(stakes.won)
        if me is not None:
            claims[me] = own
        left, claims[rival] = self.bounds.maxsum - sum(claims), bound
        if not self.surely_reaches(claims, self.bounds.maxsum, stakes.won):
            return None
        return TooFewLeft(rival, stakes.won[rival], left, bound, self.strict)

    def cut_on(self, why: TooFewLeft, best: Payoffs) -> Found:
        if self.log:
            self.log.cut(best, why)
        return self.refuse({why.player})
