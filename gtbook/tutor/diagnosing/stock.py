"""The stock of trees that all checks share: awkward ones written by hand, and random ones."""

import itertools
import random
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from gtbook.formats import notation
from gtbook.state import CHANCE, P1, Payoffs
from gtbook.trees.edits import lettered
from gtbook.trees.random_trees import lone_score, split, uneven_tree
from gtbook.trees.tree import Tree, changed

TWO_PLAYERS = """
    3
    -4
    [2, 7]
    P2[7, 2]
    [a=2, b=7, c=4]
    P2[a=7, b=2, c=4]
    [-7, -2, -4]
    [[3], [3, 0]]
    P2[[3], [3, 8]]
    [5, [2, 9]]
    P2[5, [8, 1]]
    [[5, [8, 1]]]
    P2[[5, [2, 9]]]
    [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
    [5, [[[3, 8], 9], 7]]
    P2[5, [[[7, 2], 1], 3]]
    [[5, [[[7, 2], 1], 3]]]
    P1[2, P1[1, 5]]
    P2[6, P2[8, 3]]
    P1[4, P1[P2[2, 9], 5]]
    P2[4, P2[P1[7, 1], 3]]
    P1[P2[P2[6, 4], 5], P1[3, P2[7, 8]]]
"""
# A position is first cut, and then met again where its exact value matters.
TRANSPOSED = """
    [[3, [5, 9]], [[5, 9], 8]]
    P2[[7, [5, 1]], [[5, 1], 2]]
    [[3, [5, 9]], [[5, 9]]]
    P2[[7, [5, 1]], [[5, 1]]]
    [[[6, [4, 1]], [[4, 1], 2]]]
    P2[[[3, [5, 9]], [[5, 9], 8]]]
    [[3, [[[5, 9]]]], [[[[5, 9]]], 8]]
    [[3, [[5, 6], 9]], [[[5, 6], 9], 8]]
"""
# A bound must come down through a node whose own best is worse, and be updated from both ends.
_FAR_BOUNDS = """
    [5, [[1, [3, 9]]]]
    P2[5, [[9, [7, 1]]]]
    [[-6, [[-5, [-8, 9]]]]]
    P2[-9, 5, P1[P1[3, -8]]]
    [7, -9, P2[P1[P2[6, 8]]]]
    [0, [1, [[[[-1, 1]]]]]]
    P2[[[-1, [-1, P1[0, -1]]]]]
    [[[0, [[-2, [-1, -3]]]]]]
    P1[3, P1[0, -1, P2[2, 2]]]
    P2[-3, P2[0, 1, P1[-2, -2]]]
"""
# The window must stop at a chance node, since a bound from a child would spoil the average.
_WITH_CHANCE = """
    chance[1/4: 8, 3/4: -4]
    [a=2, b=chance[1/4: 9, 3/4: 1]]
    P1[5, chance[P2[4, 0], 8]]
    P2[5, chance[P1[6, 9], 3]]
"""
INFINITE = """
    [[-inf], [-inf]]
    P2[[inf], [inf]]
    [-inf, -inf]
    P2[inf, inf]
    [[-inf, 3], 1, [inf]]
    P2[[inf, 3], 1, [-inf]]
"""
THREE_PLAYERS = """
    [(1,5,4), (7,2,1), [(3,4,3), (0,9,1)]]
    [(1,5,4), (5,4,1), [(2,1,7), (4,3,3), [(3,2,5), (0,4,6)]]]
    [(5,3,2), [(3,1,6), [(4,1,5), (0,4,6)], (1,2,7), (6,3,1)]]
    [(4,3,3), [(3,2,5), [(3,2,5), (2,1,7)], [(4,1,5), (0,4,6)], (5,3,2)]]
    [(4,3,3), [(3,2,5), [(4,1,5), (0,4,6)], [(3,2,5), (2,1,7)], (5,3,2)]]
    (5,3,2)
    [(2,7,1), (6,1,3)]
    P2[(6,1,3), (2,7,1)]
    [a=(2,7,1), b=(6,1,3), c=(3,2,5)]
    P2[a=(6,1,3), b=(2,7,1), c=(3,2,5)]
    P3[(6,1,3), (3,2,5), (2,7,1)]
    [(4,1,5), (4,5,1), (4,3,3)]
    [(0,4,6), (0,7,3)]
    [(1,5,4), [(7,0,3), (6,0,4)]]
    [(4,3,3), [(6,4,0), (1,4,5)]]
    [(6,2,2), [(3,5,2), (1,7,2)]]
    [(5,4,1), [(5,5,0), (1,7,2)]]
    [(5,4,1), [(6,3,1), (1,7,2)]]
    [(4,4,2), [(4,5,1), (5,1,4)], (1,1,8)]
    [(4,4,2), [(5,5,0), (3,6,1)]]
    [(4,4,2), [(2,5,3), (4,6,0)]]
    [(3,3,3), [(1,4,1), (5,5,0)]]
    [(4,4,2), [(4,6,0), (0,7,3)]]
    [(4,4,2), [(3,5,2), (5,5,0), (1,1,8)]]
    [(2,4,4), [(1,6,3), (3,7,0)]]
    P1[(1,1,8), P2[(2,6,2), P2[(0,5,5), (3,7,0)]]]
    P1[(6,2,2), P3[(3,2,5), (1,2,7)]]
    [(6,3,1), [(3,3,4), [(4,2,4), (0,5,5)]]]
    [(6,3,1), [(3,3,4), [(4,2,4), (1,4,5)], (2,2,6)]]
    [(5,4,1), [(3,3,4), [(4,2,4), (0,4,6)], (6,4,0)]]
    [(5,4,1), [(3,3,4), [(4,2,4), (0,4,6), (5,5,0)], (6,4,0)]]
    [(4,4,2), [(3,3,4), [(2,2,6), (0,3,7)], [(1,3,6), (0,1,9)], (2,1,7)]]
    [(4,4,2), [(3,1,6), [(2,2,6), (0,1,9)], [(1,3,6), (0,4,6)], (7,3,0)]]
    [(4,4,2), [(3,1,6), [(2,2,6), (0,3,7)], [(7,2,1), (8,2,0)]]]
    [(4,4,2), [(3,1,6), [(2,1,7), (0,2,8)], [(2,2,6), (0,3,7)], (7,2,1)]]
    [(4,4,2), [(3,1,6), [(2,2,6), (0,3,7)], (7,2,1), [(3,1,6), (0,0,9)]]]
    [(2,7,0), [[(6,4,0), (3,1,4)]]]
    [[[(0,5,5), (1,7,2), [(6,4,0), (0,8,2)]]]]
    P3[[[[(0,6,4), (9,1,0), [(7,1,2), (6,2,2)]]]]]
    [[(5,3,2), [(4,3,3), [(5,0,5)]]]]
    [[(5,5,0), [(7,0,3), [(0,6,4)]]]]
    [[(9,1,0), [(7,0,3), [(3,3,4)]]]]
    [(5,2,3), [(2,5,3), [(8,1,1), (0,4,6)]]]
    [(3,7,0), [(1,5,4), [(1,6,3), (8,2,0)]]]
    [(3,2,5), [(2,5,3), [(6,1,3), [(6,1,3)]], (3,7,0)]]
    [P3[(2,5,3), [(3,5,2), [(1,5,4), [(2,5,3)]], (5,2,3)]]]
    [(5,5,0), [(7,3,0), [(0,6,4), (5,5,0)], (4,0,6)]]
    P1[(5,3,2), P3[P1[(4,3,3), P2[(5,5,0), (2,6,2)]]]]
    P1[(6,2,2), P1[(5,3,2), (9,1,0)]]
    P1[(6,2,2), P2[P3[P1[(5,3,2), (9,1,0)]]]]
    P1[(5,4,1), P2[(3,3,4), P1[(4,2,4), (6,4,0)]]]
    P1[(5,4,1), P2[(3,3,4), P2[(4,3,3), (6,4,0)]]]
    P1[(5,4,1), P1[(3,3,4), P2[(4,3,3), (6,4,0)]]]
"""


def written(lines: str) -> list[Tree]:
    return [notation.tree(line) for line in lines.strip().splitlines()]


def grown(
    rng: random.Random, count: int, score: Callable[[], Payoffs], **options: Any
) -> Iterator[Tree]:
    """Uneven trees. In a third the turns rotate from P1, in a third from anyone."""
    players = len(score())
    for i in range(count):
        depth = rng.choice((2, 3, 3, 4, 4))
        first = rng.randrange(players) if i % 3 else P1
        tree = uneven_tree(rng, depth, score, players, first=first, in_turn=i % 3 < 2, **options)
        yield lettered(tree) if i % 2 else tree


def extremes(players: int) -> list[Tree]:
    """Trees whose scores lie beyond any finite number that might stand for "no best yet"."""
    found = []
    for size, sign, mover in itertools.product((10**3, 10**7, 10**20), (-1, 1), ("P1", "P2")):
        scores = [sign * size * k for k in (3, 2, 4, 5)]
        a, b, c, d = scores if players == 2 else [(x,) * players for x in scores]
        found.append(notation.tree(f"{mover}[{a}, {b}, [{c}, {d}]]"))
    return found


def turned(tree: Tree, by: int) -> Tree:
    """The same game, with each player's part given to one further on."""
    mover = tree.player if tree.player is CHANCE else (tree.player + by) % tree.players
    old = tree.estimate if tree.children else tree.payoffs()
    score = old and old[-by:] + old[:-by]
    children = [turned(child, by) for child in tree.children]
    return changed(tree, player=mover, children=children, score=score)


def with_guesses(tree: Tree, rng: random.Random) -> Tree:
    children, score = [with_guesses(child, rng) for child in tree.children], lone_score(rng, 9)
    return changed(tree, children=children, score=score) if children else tree


def lone(rng: random.Random, most: int) -> Callable[[], Payoffs]:
    return lambda: lone_score(rng, most)


def free(rng: random.Random, players: int, most: int = 9) -> Callable[[], Payoffs]:
    return lambda: tuple([rng.randint(-most, most) for _ in range(players)])


def trees(
    players: int | Iterable[int] = 2, chance: bool = False, infinite: bool = False
) -> list[Tree]:
    """Small trees for so many players, the same on every run.

    Among them are a lone leaf, single moves, ties, moves that are 0, movers out of turn, and
    negative and vast scores. `chance` and `infinite` add two-player trees with such parts.
    """
    if not isinstance(players, int):
        return [tree for count in players for tree in trees(count, chance, infinite)]
    rng = random.Random(5)
    if players > 2:
        found = [*written(THREE_PLAYERS)] if players == 3 else []
        found += grown(rng, 45, lambda: split(rng, 10, players))
        found += extremes(players)
        return found + [t for most in (9, 1) for t in grown(rng, 30, free(rng, players, most))]
    found = [*written(TWO_PLAYERS), *extremes(2)]
    if chance:
        return [*found, *written(_WITH_CHANCE), *grown(rng, 60, lone(rng, 9), chance=0.35)]
    found += [*written(TRANSPOSED), *written(INFINITE if infinite else ""), *written(_FAR_BOUNDS)]
    return [*found, *grown(rng, 60, lone(rng, 20)), *grown(rng, 45, lone(rng, 2))]
