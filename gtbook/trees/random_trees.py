"""Random trees, each fixed by a seed."""

import itertools
import operator
import random
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from gtbook import limits
from gtbook.errors import require_whole
from gtbook.scores import exact
from gtbook.state import CHANCE, P1, Payoffs
from gtbook.trees.builder import TOO_LARGE, Builder, from_lists
from gtbook.trees.tree import Tree, changed
from gtbook.words import brief


def random_tree(
    depth: int = 3,
    branching: int | tuple[int, int] = 2,
    *,
    players: int = 2,
    maxsum: int | None = None,
    scores: tuple[int, int] = (-9, 9),
    seed: int | str = 0,
) -> Tree:
    """A tree of even depth, in which the players take turns. One seed gives one tree.

    `branching` is a number of children, or the least and the most. Two players get lone scores
    from the range `scores`. More players, or a `maxsum`, get even-handed splits of `maxsum` (10).

    >>> gt.random_tree(2, 2, seed=1)
    gt.tree('P1[P2[-5, 9], P2[-7, -1]]')
    """
    require_whole(depth, "depth", 0, limits.PLIES)
    require_whole(players, "players", 1, limits.PLAYERS)
    least, most = _span(branching if isinstance(branching, Sequence) else [branching] * 2)
    require_whole(least, "branching", 1)
    if sum(Fraction(least + most, 2) ** ply for ply in range(depth + 1)) > limits.NODES:
        raise ValueError(TOO_LARGE)
    scores = _span(scores)
    lone = players == 2 and maxsum is None
    whole = require_whole(10 if maxsum is None else maxsum, "maxsum", 0, 10**18)
    rng, builder = random.Random(seed), Builder()

    def grow(depth: int) -> None:
        if depth:
            builder.open()
            for _ in range(least if least == most else rng.randint(least, most)):
                grow(depth - 1)
            builder.close()
        elif lone:
            builder.leaf((score := rng.randint(*scores), -score))
        else:
            builder.leaf(split(rng, whole, players))

    grow(depth)
    return builder.finish()


def _span(pair: Any) -> tuple[int, int]:
    match pair:
        case [least, most] if all(hasattr(end, "__index__") for end in pair) and least <= most:
            return int(least), int(most)
    raise ValueError(
        f"branching and scores take whole numbers, as (least, most); not {brief(pair)}."
    )


def split(rng: random.Random, whole: int, players: int) -> Payoffs:
    """One of the ways to share out a whole number, each as likely as any other."""
    walls = [-1, *sorted(rng.sample(range(whole + players - 1), players - 1)), whole + players - 1]
    return tuple([right - left - 1 for left, right in itertools.pairwise(walls)])


def narrow_tree(rng: random.Random, depth: int, players: int = 3, maxsum: int = 10) -> Tree:
    """A tree in which deep cuts are common, which in plain random trees they are not.

    Each node's first child is a leaf that gives its mover a little over a fair share.
    """

    def grow(depth: int, mover: int) -> object:
        if not depth:
            return split(rng, maxsum, players)
        own = min(maxsum, maxsum // players + rng.randint(0, 3))
        rest = split(rng, maxsum - own, players - 1)
        deeper = [grow(depth - 1, (mover + 1) % players) for _ in range(rng.choice((1, 1, 2)))]
        leaves = [split(rng, maxsum, players) for _ in range(rng.randint(0, 1))]
        return [(*rest[:mover], own, *rest[mover:]), *deeper, *leaves]

    return from_lists(grow(depth, 0))


def baited_tree(rng: random.Random, players: int, maxsum: int) -> Tree:
    """A tree whose first leaf gives P1 about half. Deep cuts need such a bound at the root."""

    def grow(depth: int, first: Payoffs) -> object:
        if not depth:
            return first
        others = range(rng.randint(2, 3))
        return [first, *(grow(depth - 1, split(rng, maxsum, players)) for _ in others)]

    own = maxsum // 2 + rng.randint(0, 1)
    bait = own, *split(rng, maxsum - own, players - 1)
    return from_lists(grow(rng.choice((3, 3, 4)), bait))


def uneven_tree(
    rng: random.Random,
    depth: int,
    score: Callable[[], Payoffs],
    players: int,
    *,
    first: int = P1,
    in_turn: bool = True,
    early_leaves: float = 0.2,
    chance: float = 0,
    estimates: bool = False,
) -> Tree:
    """A tree for trying a function on, with one to three children to a node.

    `first` moves at the root; after that the players move `in_turn`, or else at random.
    `early_leaves` and `chance` are the probabilities that a node is a leaf or a chance node.
    """
    builder = Builder()

    def grow(left: int, mover: int) -> None:
        if not left or (left < depth and rng.random() < early_leaves):
            builder.leaf(score())
            return
        width = rng.choice((1, 2, 2, 2, 3) if left > 2 else (2, 2, 3))
        if rng.random() < chance:
            builder.open(mover=CHANCE)
            weights = [rng.randint(1, 4) for _ in range(width)]
            for weight in weights:
                builder.probability(exact(Fraction(weight, sum(weights))))
                grow(left - 1, mover)
            builder.close()
            return
        builder.open(mover=mover)
        after = [(mover + 1) % players if in_turn else rng.randrange(players) for _ in range(width)]
        for player in after:
            grow(left - 1, player)
        builder.close(score() if estimates else None)

    grow(depth, first)
    return builder.finish()


def lone_score(rng: random.Random, most: int) -> Payoffs:
    """Opposite payoffs for two players, from -most to most."""
    score = rng.randint(-most, most)
    return score, -score


def ragged_tree(
    rng: random.Random, leaves: int, height: int, score: Callable[[], Payoffs], widest: int = 3
) -> Tree:
    """A tree with just so many leaves, at any depth up to `height`. The players take turns."""
    builder = Builder()

    def grow(leaves: int, height: int) -> None:
        if leaves == 1:
            builder.leaf(score())
            return
        while True:
            width = rng.randint(2, min(widest, leaves))
            shares = [int(share) + 1 for share in split(rng, leaves - width, width)]
            if max(shares) <= widest ** (height - 1):
                break
        builder.open()
        for share in shares:
            grow(share, height - 1)
        builder.close()

    grow(leaves, height)
    return builder.finish()


def with_points_won(shape: Tree, rng: random.Random, players: int = 3, maxsum: int = 10) -> Tree:
    """A tree of this shape in which each move wins somebody a few points, written after `~`."""

    def grow(node: Tree, won: Payoffs) -> Tree:
        spare = maxsum - int(sum(won))
        gain = rng.randint(0, min(spare, 1 + maxsum // shape.height)) if node.children else spare
        if node is not shape:
            won = tuple(map(operator.add, won, split(rng, gain, players)))
        return changed(node, children=[grow(child, won) for child in node.children], score=won)

    return grow(shape, (0,) * players)
