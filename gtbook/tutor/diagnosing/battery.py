"""The cases for each algorithm: trees built to expose each mistake, and random ones."""

import functools
import itertools
import random
from collections.abc import Callable, Iterator
from typing import Any

from gtbook.formats import notation
from gtbook.state import CHANCE, P1, Payoffs
from gtbook.trees.edits import lettered
from gtbook.trees.random_trees import lone_score, narrow_tree, split, uneven_tree, with_points_won
from gtbook.trees.tree import Tree, changed, grafted, rescored
from gtbook.trees.walking import inner_nodes
from gtbook.tutor.diagnosing.algorithms import ALGORITHMS
from gtbook.tutor.diagnosing.cases import Case
from gtbook.tutor.running.positions import WithPointsWon

_TWO_PLAYERS = """
    3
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
_TRANSPOSED = """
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
"""
# The window must stop at a chance node, since a bound from a child would spoil the average.
_WITH_CHANCE = """
    chance[1/4: 8, 3/4: -4]
    [a=2, b=chance[1/4: 9, 3/4: 1]]
    P1[5, chance[P2[4, 0], 8]]
    P2[5, chance[P1[6, 9], 3]]
"""
_INFINITE = """
    [[-inf], [-inf]]
    P2[[inf], [inf]]
    [-inf, -inf]
    P2[inf, inf]
    [[-inf, 3], 1, [inf]]
    P2[[inf, 3], 1, [-inf]]
"""
# A position is met at two depths, the nearer first and the nearer last.
_TWO_DEPTHS = """
    [[[1, 2] ~ 6] ~ 0, [[[[1, 2] ~ 6] ~ 0] ~ 0] ~ 0] ~ 0
    [[[[[8, 9] ~ 3] ~ 0] ~ 0] ~ 0, [[8, 9] ~ 3] ~ 0] ~ 0
    P1[P2[1, 2] ~ 6, P1[P2[1, 2] ~ 6] ~ 0] ~ 0
    P1[P1[P2[8, 9] ~ 3] ~ 0, P2[8, 9] ~ 3] ~ 0
"""
# What was found at a position settles it the next time: exactly, from below, and from above.
_SETTLED = """
    [[3, 4], [3, 4]]
    [3, [2, 9], 4, [2, 9]]
    [[2, [5, 9]], [3, [5, 9]]]
    [[[5, [2, 9]]], [[6, [2, 9]]]]
    P1[3, P1[P1[-2, 1], 4, P1[-2, 1]]]
    P2[P1[1, P1[2, -2, 1]], P1[2, -2, 1]]
    P2[P1[4, P2[4, -4]], P2[4, -4]]
    P1[P2[3, P2[0, 3]], P2[0, 3]]
    P1[P2[-3, P1[P1[P1[-3, -3]], P1[-3, -3]]], P1[P1[P1[-3, -3]], P1[-3, -3]]]
    P2[P1[P2[P2[3, P2[P1[-1, -1], 4]]], P2[P1[-1, -1], 4]]]
    P2[2, P1[1, 2], P1[1, 2]]
    P2[P1[-4, P1[P2[4, -4, -2], P2[4, -4, -2]]]]
    P1[inf, P2[-inf]]
    P2[-inf, P1[-1]]
"""
_EXCHANGES = """
    [3, [[[[[[[[[[[[5, 1], 6]]]]]]]]]]]] ~ 0
    [2, 7]
    [[3, 9], 4] ~ 6
    [[[1, 2] ~ 8, [3, 4] ~ 6], [9, 9] ~ 5] ~ 0
    P2[[[[5, 6] ~ 2, 1]], [0, 0] ~ 4] ~ 0
"""
_THREE_PLAYERS = """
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
    [(3,2,5), [(2,5,3), [(6,1,3), [(6,1,3)]], (3,7,0)]]
    [P3[(2,5,3), [(3,5,2), [(1,5,4), [(2,5,3)]], (5,2,3)]]]
    [(5,5,0), [(7,3,0), [(0,6,4), (5,5,0)], (4,0,6)]]
    P1[(5,3,2), P3[P1[(4,3,3), P2[(5,5,0), (2,6,2)]]]]
"""
# A player's bound, added to a score of that same player or counted twice, reaches maxsum.
_OWN_BOUND = (
    "P1[(6,2,2), P1[(5,3,2), (9,1,0)]]",
    "P1[(6,2,2), P2[P3[P1[(5,3,2), (9,1,0)]]]]",
    "P1[(5,4,1), P2[(3,3,4), P1[(4,2,4), (6,4,0)]]]",
    "P1[(5,4,1), P2[(3,3,4), P2[(4,3,3), (6,4,0)]]]",
    "P1[(5,4,1), P1[(3,3,4), P2[(4,3,3), (6,4,0)]]]",
)
# Cuts on entry, after a child, and with no point left; and trees that are one point short of each.
_POINTS_WON = """
    [(5,3,2), [(4,3,3), (2,5,3)] ~ (1,3,3)] ~ (0,0,0)
    [(5,3,2), P1[(4,3,3), (2,5,3)] ~ (1,3,3)] ~ (0,0,0)
    [(5,3,2), [(6,2,2), (5,1,4)] ~ (3,1,2)] ~ (0,0,0)
    [(5,3,2), [(6,2,2)] ~ (1,2,2)] ~ (0,0,0)
    [(5,3,2), [(4,3,3), (2,5,3)] ~ (1,0,3)] ~ (0,0,0)
    [(5,3,2), [(5,1,4), (6,2,2)] ~ (1,0,2)] ~ (0,0,0)
    [(4,3,3), [(3,2,5), (5,3,2)] ~ (1,1,2)] ~ (0,0,0)
    [(5,3,2), (6,2,2)] ~ (1,2,2)
    [(5,3,2)] ~ (5,3,2)
    [(0,0,10), [(0,0,10)] ~ (0,0,10)] ~ (0,0,10)
    P3[(4,6,0)] ~ (4,6,0)
    [(6,2,2), P1[(5,3,2), (7,2,1)] ~ (2,2,1)] ~ (0,0,0)
"""
# In each, P3's first leaf invites a cut on P1's bound. They differ in what P2 has by then.
# The last leaf of P3 varies, so that any tuple that a cut hands up is wrong for one of them.
_TEMPTATIONS = (
    "[(5,4,1), [[(3,1,6), {}], (6,2,2)]]",  # no best
    "[(5,4,1), [(6,2,2), [(3,1,6), {}]]]",  # a best that is not blocked
    "[(5,4,1), [(3,1,6), [(3,1,6), {}], (6,2,2)]]",  # a move still to come
)


def _tempting() -> list[Tree]:
    texts = [text.format(leaf) for text in _TEMPTATIONS for leaf in ("(0,3,7)", "(1,0,9)")]
    texts += [text.replace("(3,1,6), (", "(1,3,6), (") for text in texts]
    return list(map(notation.tree, texts))


def _written(lines: str) -> list[Tree]:
    return [notation.tree(line) for line in lines.strip().splitlines()]


def _grown(
    rng: random.Random, count: int, score: Callable[[], Payoffs], **options: Any
) -> Iterator[Tree]:
    """Uneven trees. In a third the turns rotate from P1, in a third from anyone."""
    players = len(score())
    for i in range(count):
        depth = rng.choice((2, 3, 3, 4, 4))
        first = rng.randrange(players) if i % 3 else P1
        tree = uneven_tree(rng, depth, score, players, first=first, in_turn=i % 3 < 2, **options)
        yield lettered(tree) if i % 2 else tree


def _extremes(players: int) -> Iterator[Tree]:
    """Trees whose scores lie beyond any finite number that might stand for "no best yet"."""
    for size, sign, mover in itertools.product((10**3, 10**7, 10**20), (-1, 1), ("P1", "P2")):
        scores = [sign * size * k for k in (3, 2, 4, 5)]
        a, b, c, d = scores if players == 2 else [(x,) * players for x in scores]
        yield notation.tree(f"{mover}[{a}, {b}, [{c}, {d}]]")


def _turned(tree: Tree, by: int) -> Tree:
    """The same game, with each player's part given to one further on."""
    mover = tree.player if tree.player is CHANCE else (tree.player + by) % tree.players
    old = tree.estimate if tree.children else tree.payoffs()
    score = old and old[-by:] + old[:-by]
    children = [_turned(child, by) for child in tree.children]
    return changed(tree, player=mover, children=children, score=score)


def _two_player_cases(name: str, rng: random.Random) -> Iterator[Case]:
    def lone(most: int) -> Callable[[], Payoffs]:
        return lambda: lone_score(rng, most)

    algorithm = ALGORITHMS[name]
    trees = [*_written(_TWO_PLAYERS), *_extremes(2)]
    if algorithm.has_chance:
        trees += _written(_WITH_CHANCE)
        trees += _grown(rng, 60, lone(9), chance=0.35)
    elif algorithm.takes_budget:
        yield from _budget_cases(name, rng, lone(9))
        return
    elif algorithm.takes_depth:
        flat = [tree for tree in [*trees, *_written(_INFINITE)] if tree.height <= 2]
        yield from (Case(name, _with_guesses(tree, rng), 3) for tree in flat)
        if algorithm.waits_for_quiet:
            yield from (
                Case(name, tree, depth) for tree in _written(_EXCHANGES) for depth in (0, 1)
            )
        yield from (Case(name, tree, 9) for tree in _written(_TRANSPOSED))
        for tree in [*_written(_TWO_DEPTHS), *_grown(rng, 30, lone(9), estimates=True)]:
            tree = _with_exchanges(tree, rng) if algorithm.waits_for_quiet else tree
            yield from (Case(name, tree, depth) for depth in range(tree.height + 2))
        return
    else:
        trees += [*_written(_TRANSPOSED), *_written(_INFINITE), *_written(_FAR_BOUNDS)]
        trees += [*_grown(rng, 60, lone(20)), *_grown(rng, 45, lone(2))]
        if algorithm.has_table:
            trees += [_turned(tree, by) for tree in _written(_SETTLED) for by in (0, 1)]
            trees += [_with_twins(tree, rng) for tree in _grown(rng, 90, lone(4)) if tree.size < 30]
    yield from (Case(name, tree) for tree in trees)


def _budget_cases(name: str, rng: random.Random, score: Callable[[], Payoffs]) -> Iterator[Case]:
    """Budgets that end just after a depth, and in the middle of the next."""
    small = [tree for tree in _written(_TWO_PLAYERS) if tree.children]
    trees = [*(_with_guesses(t, rng) for t in small), *_grown(rng, 30, score, estimates=True)]
    trees += [_with_guesses(tree, rng) for tree in _written(_INFINITE)]
    trees.append(_with_guesses(notation.tree("[" * 24 + "11, 12" + "]" * 24), rng))
    for tree in trees:
        costs = Case(name, tree).costs
        middles = [(cost + more) // 2 for cost, more in itertools.pairwise(costs)]
        for budget in sorted({*(cost + 1 for cost in costs), *middles[-2:]}):
            yield Case(name, tree, budget)


def _with_exchanges(tree: Tree, rng: random.Random) -> Tree:
    """Some nodes lose their estimates, and so are not quiet."""
    if not tree.children:
        return tree
    children = [_with_exchanges(child, rng) for child in tree.children]
    return changed(tree, children=children, score=tree.estimate if rng.random() < 0.55 else None)


def _with_twins(tree: Tree, rng: random.Random) -> Tree:
    """Some branches are replaced by copies of others, so that a table has work to do."""
    for _ in range(3):
        inner = {place: node for place, node in inner_nodes(tree).items() if place}
        if low := [node for node in inner.values() if node.height < 3]:
            tree = grafted(tree, rng.choice(list(inner)), rng.choice(low))
    return notation.tree(str(tree))


def _pooled_cases(name: str, rng: random.Random) -> Iterator[Case]:
    def grow(me: int, ply: int, height: int, most: int) -> Tree:
        mover, score = (me + ply % 2) % 3, tuple([rng.randint(-most, most) for _ in range(3)])
        if ply == height or (ply > 1 and rng.random() < 0.2):
            return Tree("", mover, (), score)
        width = rng.choice((2, 2, 3, 4)) if ply % 2 else rng.choice((1, 2, 2))
        children = [grow(me, ply + 1, height, most) for _ in range(width)]
        return Tree("", mover, tuple(children), score)

    for i, height in enumerate([1] * 6 + [2] * 9 + [3] * 18 + [4] * 9 + [5] * 3):
        tree = grow(i % 3, 0, height, 10**20 if i % 7 == 6 else 9)
        yield from (Case(name, tree, depth) for depth in range(i % 2, height + 2))


def _with_guesses(tree: Tree, rng: random.Random) -> Tree:
    children, score = [_with_guesses(child, rng) for child in tree.children], lone_score(rng, 9)
    return changed(tree, children=children, score=score) if children else tree


def _many_player_cases(name: str, rng: random.Random) -> Iterator[Case]:
    def free(players: int) -> Callable[[], Payoffs]:
        return lambda: tuple([rng.randint(-9, 9) for _ in range(players)])

    algorithm = ALGORITHMS[name]
    built = [*_written(_THREE_PLAYERS), *map(notation.tree, _OWN_BOUND)]
    trees = [*built, *_grown(rng, 45, lambda: split(rng, 10, 3))]
    if not algorithm.takes_maxsum:
        trees += [*_extremes(3), *_grown(rng, 30, free(3))]
        if algorithm.takes_me:
            trees += [rescored(t, lambda old: (old[0], 0, 0)) for t in _written(_TRANSPOSED)[:4:2]]
        else:
            trees += [*_grown(rng, 6, free(2)), *_grown(rng, 6, free(4))]
        for i, tree in enumerate(trees):
            if algorithm.takes_me:
                sides = range(3) if tree.size < 11 else [i // 3 % 3]
                yield from (Case(name, tree, me) for me in sides)
            else:
                yield Case(name, tree)
        return
    if algorithm.position is WithPointsWon:
        yield from _cases_with_points_won(name, rng, built)
        return
    traps = _tempting()
    built = [tree for tree in built + traps if tree.height > 1]
    trees += traps + [_turned(tree, 1 + i % 2) for i, tree in enumerate(built)]
    trees += [notation.tree(f"P3[(0,0,0), {tree}]") for tree in built if tree.height > 2]
    trees += [narrow_tree(rng, depth) for depth in (3, 4, 5) * 20]
    trees += _grown(rng, 12, lambda: split(rng, rng.randint(7, 10), 3))
    yield from (Case(name, tree, 10) for tree in trees)
    yield from (Case(name, tree, 30) for tree in _grown(rng, 24, lambda: split(rng, 30, 3)))
    # With so few points, one player often has them all.
    yield from (Case(name, tree, 2) for tree in _grown(rng, 40, lambda: split(rng, 2, 3)))
    yield from (Case(name, _spine(rng, 2 + i % 5, None, i % 3 == 0), 20) for i in range(160))


def _cases_with_points_won(name: str, rng: random.Random, plain: list[Tree]) -> Iterator[Case]:
    """In the plain trees nothing is won before the end."""

    def at_nothing(tree: Tree) -> Tree:
        children = list(map(at_nothing, tree.children))
        return changed(tree, children=children, score=(0, 0, 0)) if children else tree

    built = [*_written(_POINTS_WON), *map(at_nothing, plain + _tempting())]
    yield from (Case(name, _turned(tree, i % 3), 10) for i, tree in enumerate(built))
    for maxsum, count in (3, 60), (10, 120), (30, 60):
        for shape in _grown(rng, count, lambda: (0, 0, 0)):
            yield Case(name, with_points_won(shape, rng, 3, maxsum), maxsum)


def _spine(rng: random.Random, depth: int, mover: int | None, in_turn: bool) -> Tree:
    """A long way down on which every node has a bound, of any size and of any player's."""
    mover = rng.randrange(3) if mover is None else mover
    children = [Tree("", P1, (), split(rng, 20, 3)) for _ in range(rng.randint(1, 3))]
    if depth:
        below = _spine(rng, depth - 1, (mover + 1) % 3 if in_turn else None, in_turn)
        children.insert(rng.randint(1, len(children)), below)
    return Tree("", mover, tuple(children), None)


@functools.cache
def cases_for(name: str) -> tuple[Case, ...]:
    """An algorithm's cases, the smallest first. They are the same on every run.

    >>> print(cases_for("minimax")[0].tree)
    3
    """
    algorithm = ALGORITHMS[name]
    make = _two_player_cases if algorithm.players == 2 else _many_player_cases
    cases = (_pooled_cases if algorithm.pools_replies else make)(name, random.Random(5))
    # The written trees lead among the tiny ones: they must come before any state goes stale.
    return tuple(sorted(cases, key=lambda case: max(case.tree.size, 3)))
