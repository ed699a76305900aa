"""Max^n, its ties, and paranoid search."""

import random
from functools import partial
from typing import Any

from gtbook.display.pictures.draw import draw
from gtbook.display.pictures.picture import Picture
from gtbook.display.pictures.sentences import say
from gtbook.search.maxn import maxn
from gtbook.search.paranoid import paranoid
from gtbook.state import P1
from gtbook.theory.equilibria import outcomes
from gtbook.trees.random_trees import ragged_tree, split
from gtbook.trees.tree import Tree
from gtbook.tutor.answers.writing import spoken
from gtbook.tutor.problems.kind import SIZES, Kind, Part, Scoring
from gtbook.tutor.problems.parts import (
    LEFTMOST,
    TUPLES,
    best_move,
    every_value,
    has_one_best,
    root_value,
    values_matter,
    with_values,
)

_paranoid = partial(paranoid, player=P1)
_last_wins = partial(maxn, ties="last")


def _three_players(rng: random.Random, size: int, height: int) -> Tree:
    return ragged_tree(rng, 4 + 2 * size, height, lambda: split(rng, 10, 3))


def _grow_maxn(rng: random.Random, size: int) -> Tree | None:
    tree = _three_players(rng, size, height=4 if size == SIZES else 3)
    return tree if values_matter(tree) else None


def _grow_tied(rng: random.Random, size: int) -> Tree | None:
    """From size 2, a third outcome needs ties that are broken both ways in one search."""
    # In shares of 5 ties are common, and doubling them keeps the book's sum of 10.
    tree = ragged_tree(rng, 4 + 2 * size, 3, lambda: tuple(2 * x for x in split(rng, 5, 3)))
    if len(outcomes(tree)) < (2 if size == 1 else 3):
        return None
    return tree if maxn(tree, record=False).value != _last_wins(tree, record=False).value else None


def _grow_frightening(rng: random.Random, size: int) -> Tree | None:
    """Fear changes P1's move."""
    tree = _three_players(rng, size, height=4 if size == SIZES else 3)
    if _paranoid(tree, record=False).move == maxn(tree, record=False).move:
        return None
    is_clear = has_one_best([_paranoid(child, record=False).value for child in tree.children])
    return tree if is_clear and values_matter(tree) else None


def _wrong_outcome(tree: Tree, given: Any) -> str:
    odd = min(given ^ outcomes(tree))
    offers = "; ".join(f"{c.name} can give {spoken(outcomes(c))}" for c in tree.children)
    return (
        f"{say(odd)} {'cannot' if odd in given else 'can'} reach the root. {offers}. A tuple can "
        "win if the mover likes it at least as much as the worst that each other child can give."
    )


def _outcomes_picture(tree: Tree) -> Picture:
    return with_values(tree, lambda node: " or ".join(map(say, sorted(outcomes(node)))))


def _paranoid_picture(tree: Tree) -> Picture:
    feared = with_values(tree, lambda node: _paranoid(node).value)
    return draw({"Paranoid": feared, "Max^n": maxn(tree)})


KINDS = [
    Kind(
        name="maxn",
        chapter=7,
        title="Max^n",
        rules=f"{TUPLES} {LEFTMOST}",
        parts=[every_value(maxn), best_move(maxn)],
        growers=[_grow_maxn],
        search=maxn,
        scoring=Scoring.TUPLES,
    ),
    Kind(
        name="ties",
        chapter=8,
        title="Ties",
        rules=f"{TUPLES} The players follow max^n.",
        parts=[
            root_value(maxn, "if every tie goes to the leftmost child"),
            root_value(_last_wins, "if every tie goes to the rightmost"),
            Part(
                "Each node may break its ties as it likes. Which tuples can reach the root?",
                outcomes,
                _wrong_outcome,
                points=2,
            ),
        ],
        growers=[_grow_tied],
        picture=_outcomes_picture,
        scoring=Scoring.TUPLES,
    ),
    Kind(
        name="paranoid",
        chapter=13,
        title="Paranoid search",
        rules=f"{TUPLES} P1 searches, and supposes that all the others minimise P1's score. "
        f"{LEFTMOST}",
        parts=[every_value(_paranoid), root_value(maxn, "under max^n instead")],
        growers=[_grow_frightening],
        picture=_paranoid_picture,
        scoring=Scoring.TUPLES,
    ),
]
