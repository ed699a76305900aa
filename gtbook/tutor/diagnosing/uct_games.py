"""Replaying the games of a reader's UCT. Whatever its random numbers, each choice has a rule.

The ends of the games say which way each one went, and so what the tree must hold by then.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gtbook.trees.tree import Place, Tree, node_at
from gtbook.tutor.running.tracing import Moment


class Game(NamedTuple):
    end: Place
    moment: int


def games_in(moments: Sequence[Moment]) -> list[Game]:
    """Payoffs may be read many times, so a new game needs a move in between."""
    games, has_moved = [], False
    for now, (kind, place, _, _) in enumerate(moments):
        if kind == "read" and has_moved and place:
            games.append(Game(place, now))
        has_moved = kind == "play" or (has_moved and kind != "read")
    return games


def _mover(tree: Tree, child: Place) -> Any:
    return node_at(tree, child[:-1]).player


class Breach(NamedTuple):
    """A game that went to `child`, against the rule."""

    number: int
    game: Game
    child: Place


@dataclass
class Replayed:
    """The tree that UCT must have grown. `owner` says whose payoffs make a child's mean."""

    tree: Tree
    c: float
    owner: Callable[[Tree, Place], Any] = _mover
    visits: dict[Place, int] = field(default_factory=dict)
    totals: dict[Place, float] = field(default_factory=dict)
    playouts: list[Place] = field(default_factory=list)
    breach: Breach | None = None
    is_whole: bool = True  # Near the leaves, a game may need no new move, and cannot be seen.

    def follow(self, games: Sequence[Game], skip: int = 0) -> "Replayed":
        """Some programs play their first game from the root itself: they `skip` one."""
        for number, game in enumerate(games[skip:], skip + 1):
            place: Place = ()
            while not place or place in self.visits:
                place = game.end[: len(place) + 1]
                if not self._allows(place):
                    self.breach = Breach(number, game, place)
                    return self
            self.playouts.append(game.end[len(place) :])
            self._back_up(place, node_at(self.tree, game.end))
            if len(place) >= self.tree.height - 1:
                self.is_whole = False
                break
        return self

    def _back_up(self, place: Place, leaf: Tree) -> None:
        for child in (place[:ply] for ply in range(1, len(place) + 1)):
            self.visits[child] = self.visits.get(child, 0) + 1
            payoff = leaf.payoffs()[self.owner(self.tree, child)]
            self.totals[child] = self.totals.get(child, 0) + float(payoff)

    def children(self, place: Place) -> list[Place]:
        return [(*place, i) for i in range(len(node_at(self.tree, place).children))]

    def mean(self, child: Place) -> float:
        return self.totals[child] / self.visits[child]

    def visits_to(self, place: Place) -> int:
        return self.visits[place] if place else sum(self.visits[c] for c in self.children(()))

    def promise(self, child: Place, more: int = 0) -> float:
        parent = max(1, self.visits_to(child[:-1]) + more)
        return self.mean(child) + self.c * math.sqrt(math.log(parent) / self.visits[child])

    def _allows(self, child: Place) -> bool:
        siblings = self.children(child[:-1])
        if any(sibling not in self.visits for sibling in siblings):
            return child not in self.visits
        # Programs differ on whether a parent's visits count its first game, or this one.
        return any(
            self.promise(child, more) >= max(self.promise(s, more) for s in siblings) - 1e-9
            for more in (0, -1, 1)
        )
