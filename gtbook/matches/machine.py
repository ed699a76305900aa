"""The opponent of `gt.play_against`. Unlike a search, it knows the game so far."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from gtbook.matches.budget import budgeted
from gtbook.scores import as_payoffs, summable
from gtbook.search.deepen import deepen
from gtbook.search.maxn import maxn
from gtbook.search.result import Result
from gtbook.search.run import Evaluate
from gtbook.search.uct import uct
from gtbook.state import Move, Payoffs, Wrapper
from gtbook.validation.random_games import PayoffShape
from gtbook.validation.snapshots import snapshot

SECONDS = 3  # for one move of a duel with an evaluation
_HASTE = 1e-6  # what a win is worth more, and a loss less, for coming at once
_RECALL = 4  # plies ahead at which a repetition is noticed
_DEEPEST = 100


def _identity(state: Any) -> Hashable:
    """What stays the same when a position comes up again."""
    if any("__eq__" in vars(kind) for kind in type(state).__mro__[:-1]):
        with suppress(TypeError):  # It may be equal to others and yet have no hash.
            return hash(state), state
    return state.key() if hasattr(state, "key") else tuple(snapshot(state).items())


class _InPlay(Wrapper):
    """A position in the machine's search: a repetition is a draw, and a quick win is best."""

    __slots__ = ("earlier", "is_repeat", "ply", "stakes", "state")

    def __init__(
        self, state: Any, earlier: set[Hashable], stakes: PayoffShape, ply: int = 0
    ) -> None:
        self.state, self.earlier, self.stakes, self.ply = state, earlier, stakes, ply
        self.is_repeat = 0 < ply <= _RECALL and _identity(state) in earlier and bool(state.moves())

    @property
    def player(self) -> Any:
        return self.state.player

    def moves(self) -> Any:
        return () if self.is_repeat else self.state.moves()

    def play(self, move: Move) -> "_InPlay":
        return _InPlay(self.state.play(move), self.earlier, self.stakes, self.ply + 1)

    def payoffs(self) -> Payoffs:
        if self.is_repeat:
            return (self.stakes.share,) * self.stakes.players
        payoffs = as_payoffs(self.state.payoffs())
        if not self.stakes.is_duel or payoffs[0] == payoffs[1]:
            return payoffs
        first, second = map(summable, payoffs)
        bonus = _HASTE * (_DEEPEST - self.ply) * (1 if first > second else -1)
        return first + bonus, second - bonus

    def __getattr__(self, name: str) -> Any:
        member = getattr(self.state, name)
        return (lambda: (member(), self.ply)) if name == "key" else member


@dataclass(frozen=True)
class Machine:
    """With no `evaluate` it solves the position if it can, and otherwise samples games."""

    stakes: PayoffShape
    evaluate: Evaluate | None

    def search(self, positions: Sequence[Any], strength: int, deeper: int = 0) -> Result:
        """`strength` is the depth in a duel with an evaluation, and otherwise sets a budget."""
        root = _InPlay(positions[-1], set(map(_identity, positions)), self.stakes)
        nodes, judge = 1_000 * strength**2, self.evaluate or self.stakes.even

        def evaluate(position: _InPlay) -> Any:
            if isinstance(estimate := judge(position.state), Result):
                raise ValueError(
                    "That function is a player, not an evaluation. Pass it as player=."
                )
            return estimate

        found: Result
        if not self.stakes.is_duel:
            found = budgeted(maxn, evaluate, nodes=nodes)(root)
        elif self.evaluate:
            found = deepen(root, evaluate, depth=strength + deeper, seconds=SECONDS)
        else:
            found = deepen(root, evaluate, depth=_DEEPEST, nodes=nodes)
        if self.evaluate or self._is_sure(found, root, nodes):
            return found
        return uct(root, nodes=nodes, seed=len(positions))

    def _is_sure(self, found: Result, root: _InPlay, nodes: int) -> bool:
        """Whether a search without an evaluation has solved the game, or seen a forced result."""
        for move in found.line:
            root = root.play(move)
        is_forced = not root.moves() and found.value != self.stakes.even(root)
        return found.nodes < nodes or (self.stakes.is_duel and is_forced)
