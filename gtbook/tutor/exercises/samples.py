"""Trees and positions on which the functions of several chapters are tried."""

import random
from collections.abc import Iterator

from gtbook.games.checkers.rules import Checkers
from gtbook.state import Payoffs
from gtbook.trees.random_trees import lone_score, split, uneven_tree
from gtbook.trees.tree import Tree


def sample_trees(players: int = 2, count: int = 40) -> list[Tree]:
    """Small trees of uneven depth, with ties, in which any player may move anywhere."""
    rng = random.Random(players)

    def score() -> Payoffs:
        return lone_score(rng, 4) if players == 2 else split(rng, 10, players)

    return [
        uneven_tree(rng, 1 + i % 4, score, players, first=rng.randrange(players), in_turn=False)
        for i in range(count)
    ]


def sample_positions() -> Iterator[Checkers]:
    fens = ("B:W21-32:B1-12", "W:W21,22,K5:B1,2", "B:W30:B9,10,K27", "W:W18,27,K32:B6,14,K15,23")
    for position in map(Checkers, fens):
        yield from (position, position.play(position.moves()[0]))


def each_tree(players: int = 2, count: int = 40) -> list[tuple[Tree]]:
    """The sample trees, each as the arguments of one call."""
    return [(tree,) for tree in sample_trees(players, count)]


def splits() -> list[Payoffs]:
    """Every way for three players to share 10 points."""
    return [(a, b, 10 - a - b) for a in range(11) for b in range(11 - a)]
