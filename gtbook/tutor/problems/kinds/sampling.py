"""One choice of UCT, from the results of its games so far."""

import math
import random
from fractions import Fraction
from typing import Any

from gtbook.display.pictures.picture import Picture
from gtbook.display.pictures.sentences import say
from gtbook.scores import average, pretty
from gtbook.state import P1, player_name
from gtbook.trees.builder import from_lists
from gtbook.trees.tree import Tree
from gtbook.trees.walking import count_leaves
from gtbook.tutor.problems.kind import Kind, Part
from gtbook.tutor.problems.parts import LEFTMOST, always, has_one_best, with_values
from gtbook.words import listed

_C = 2
_MARGIN = 0.15  # between the largest sum and the next, so that rounding cannot decide


def _results(node: Tree) -> list[Any]:
    return [leaf.payoffs()[P1] for leaf in node.nodes() if not leaf.children]


def _mean(node: Tree) -> Any:
    results = _results(node)
    return average([Fraction(1, len(results))] * len(results), results)


def _terms(parent: Tree, child: Tree) -> tuple[float, float]:
    """The child's mean for the player who chooses it, and its bonus."""
    mean = _mean(child) if parent.player == P1 else -_mean(child)
    return float(mean), _C * math.sqrt(math.log(count_leaves(parent)) / count_leaves(child))


def _promises(parent: Tree) -> list[float]:
    return [sum(_terms(parent, child)) for child in parent.children]


def _selected(tree: Tree) -> list[Tree]:
    """The way down, from the root."""
    promises = _promises(tree)
    child = tree.children[promises.index(max(promises))]
    return [tree, *_selected(child)] if child.height > 1 else [tree, child]


def _sums(tree: Tree, _: Any) -> str:
    def told(parent: Tree, child: Tree) -> str:
        mean, bonus = _terms(parent, child)
        root = f"√(ln {count_leaves(parent)} / {count_leaves(child)})"
        return pretty(f"{mean:.2f} + {_C}{root} = {mean + bonus:.2f}") + f" at {child.name}"

    return " ".join(
        f"At {node.name}, {player_name(node.player)} compares "
        f"{listed(told(node, child) for child in node.children)}."
        for node in _selected(tree)[:-1]
    )


def _wrong_mean(tree: Tree, given: Any) -> str:
    child = next(child for child in tree.children if given[child.name] != _mean(child))
    return f"The games through {child.name} gave {listed(map(say, _results(child)))}."


def _picture(tree: Tree) -> Picture:
    boxes = {id(tree): f"{count_leaves(tree)}×"}
    for parent in _selected(tree)[:-1]:
        for child in parent.children:
            mean, bonus = _terms(parent, child)
            boxes[id(child)] = pretty(f"{mean:.2f} + {bonus:.2f}")
    return with_values(tree, lambda node: boxes.get(id(node), f"{count_leaves(node)}×"))


def _lacks_games(tree: Tree) -> str | None:
    if all(child.children for child in tree.children):
        return None
    return "Give each child a leaf for each of its games: 2 wins in 3 is [1, 1, 0]."


def _grow(rng: random.Random, size: int) -> Tree | None:
    """Every choice is clear, and the bonus mostly overturns the best mean at the root."""

    def games(counts: Any) -> Any:
        if isinstance(counts, int):
            return [rng.choice((-1, 0, 1, 1)) for _ in range(counts)]
        return [games(count) for count in rng.sample(counts, len(counts))]

    shapes: Any = [(1, 2, 4), (1, 2, 4, 5), ((1, 3), (1, 2), (2, 3))]
    tree = from_lists(games(shapes[size - 1]))
    way = _selected(tree)
    for node in way[:-1]:
        *_, second, first = sorted(_promises(node))
        if first - second < _MARGIN:
            return None
    means = [_mean(child) for child in tree.children]
    is_overturned = _mean(way[1]) < max(means)
    return tree if has_one_best(means) and (is_overturned or rng.random() < 0.2) else None


KINDS = [
    Kind(
        name="ucb",
        chapter=14,
        title="A choice by UCT",
        rules="The inner nodes are UCT's tree. Each leaf is the result, for P1, of one game that "
        "has gone through the nodes above it, so a node's visits are the leaves below it. P2's "
        "payoff is minus P1's. A mover selects the child with the largest mean of their own payoff "
        f"+ {_C} × √(ln(the parent's visits) / the child's visits). {LEFTMOST}",
        parts=[
            Part(
                "What is the mean result, for P1, of each child of the root?",
                lambda tree: {child.name: _mean(child) for child in tree.children},
                _wrong_mean,
            ),
            Part(
                "Which is the lowest inner node that the next game selects?",
                lambda tree: _selected(tree)[-1].name,
                _sums,
                points=2,
            ),
            Part(
                "If the search stopped now, to which child would UCT move?",
                lambda tree: max(tree.children, key=count_leaves).name,
                always("UCT plays the move that it has visited most, whatever the means are."),
            ),
        ],
        growers=[_grow],
        picture=_picture,
        needs=_lacks_games,
    )
]
