"""The sound ways to prune max^n: immediate, shallow, last-branch and speculative.

A *bound* is an ancestor's best score so far, kept with that ancestor's player. A tuple is
*blocked* by a bound if that ancestor would refuse it. One procedure does all four methods. For each
node it finds the exact tuple, or else `Refused`: a promise that the true tuple is blocked.

It goes further than chapters 09, 11 and 12: it hands down the bounds of any number of ancestors,
and a best counts as blocked if any of them blocks it.

Richard Korf, "Multi-player alpha-beta pruning", Artificial Intelligence 48 (1991).
Nathan Sturtevant, "Last-branch and speculative pruning algorithms for max^n", IJCAI (2003).
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from gtbook.search.bounds import Bounds
from gtbook.search.cutting import Cutter, Refused, Ties
from gtbook.search.reasons import Above, Inequality, LostBet
from gtbook.search.result import Result
from gtbook.search.run import Found, Line, Run
from gtbook.state import CHANCE, Move, Number, Payoffs, State, bad_mover

PRUNINGS = ("immediate", "shallow", "last-branch", "speculative")


class Bet(NamedTuple):
    """A child that was cut with the help of bounds from above its parent."""

    child: int
    old_bound: Number  # the parent's own, at that time
    counts_on: frozenset[int]  # the players whose bounds helped


@dataclass(slots=True)
class _Node:
    """What is known of a node while its children are searched."""

    state: State
    moves: Sequence[Move]
    depth: int
    me: int
    above: Above
    best: Payoffs = ()  # empty until the first child is done
    chosen: int = 0
    line: Line = ()
    bets: list[Bet] = field(default_factory=list)


def search_pruned(run: Run, method: str, bounds: Bounds, ties: Ties) -> Result:
    pruner = _Pruner(run, method, bounds, ties)
    return run.result(lambda: pruner.search(run.root, run.plies))


class _Pruner(Cutter):
    def __init__(self, run: Run, method: str, bounds: Bounds, ties: Ties) -> None:
        super().__init__(run, bounds, ties)
        self.method = method

    def search(self, state: State, depth: int, above: Above = ()) -> Found:
        self.run.nodes += 1
        moves = state.moves()
        if moves and above:  # A player's own bound says nothing about what is left for them.
            above = tuple([(player, score) for player, score in above if player != state.player])
        if self.log:
            self.log.enter(state, above)
        if not moves:
            return self.read.payoff(state)
        if depth == 0:
            return self.read.estimate(state)
        if state.player is CHANCE:
            return self.run.chance(state, partial(self.search, depth=depth))

        node = _Node(state, moves, depth, state.player, above)
        for i in range(len(moves)):
            is_last = i == len(moves) - 1
            counts_on = self.try_child(node, i, self.bounds_for_child(node, is_last))
            if counts_on:
                node.bets.append(Bet(i, node.best[node.me], counts_on))
                continue
            if why := self.immediate_cut(node.best, node.me):
                if self.log and not is_last:
                    self.log.cut(node.best, why)
                break
            saves_work = not is_last or node.bets
            if saves_work and (why := self.cut_on_bounds(node)):
                if self.log:
                    self.log.cut(node.best, why)
                return self.refuse({player for player, _ in why.bounds})
        return self.settle_bets(node)

    def bounds_for_child(self, node: _Node, is_last: bool) -> Above:
        """The one place in which the four methods differ."""
        if not node.best or self.method == "immediate":
            return ()
        own = ((node.me, node.best[node.me]),)
        may_hand_on = self.method == "speculative" or (self.method == "last-branch" and is_last)
        if may_hand_on and self.who_blocks(node) is not None:
            return node.above + own
        return own

    def try_child(self, node: _Node, i: int, bounds: Above) -> frozenset[int]:
        """Search a child, and keep it if it is the best. If it is cut, whose bounds helped?"""
        move = node.moves[i]
        if self.log:
            self.log.toward(move)
        value, rest = self.search(node.state.play(move), node.depth - 1, bounds)
        if isinstance(value, Refused):
            return value.by - {node.me}
        if not 0 <= node.me < len(value):
            raise bad_mover(node.state.player)
        if not node.best or self.is_better(node, i, value):
            node.best, node.chosen, node.line = value, i, (move, *rest)
            if self.log:
                self.log.improve(value)
        return frozenset()

    def is_better(self, node: _Node, i: int, value: Payoffs) -> bool:
        me, best = node.me, node.best
        if value[me] != best[me]:
            return value[me] > best[me]
        if i > node.chosen:
            return self.later_wins(best, value, me)
        return not self.later_wins(value, best, me)  # A child that is searched again is earlier.

    def who_blocks(self, node: _Node) -> int | None:
        """The nearest player above who would refuse the node's best."""
        for player, score in reversed(node.above):
            if self.reaches(score, node.best[player]):
                return player
        return None

    def cut_on_bounds(self, node: _Node) -> Inequality | None:
        """The fewest nearest bounds that no tuple as good for the mover can all beat."""
        own, maxsum = node.best[node.me], self.bounds.maxsum
        claims = [own]
        for count, (_, score) in enumerate(reversed(node.above), 1):
            claims.append(score)
            bystanders = (len(node.best) - len(claims)) * self.bounds.minp
            if self.surely_reaches(claims, maxsum - bystanders, node.best):
                return Inequality(node.above[-count:], own, bystanders, maxsum, self.strict)
        return None

    def settle_bets(self, node: _Node) -> Found:
        """The bets are won if the best is blocked. If not, each child is searched again."""
        while node.bets:
            blocker = self.who_blocks(node)
            if blocker is not None:
                return self.refuse({blocker}.union(*(bet.counts_on for bet in node.bets)))
            bet = node.bets.pop(0)
            if self.log:
                why = LostBet(node.best, bet.old_bound, tuple(sorted(bet.counts_on)))
                self.log.again(bet.child, why)
            # The old bound: this child lies left of best, so it wins a tie.
            self.try_child(node, bet.child, ((node.me, bet.old_bound),))
        if self.log:
            self.log.leave(node.best)
        return node.best, node.line
