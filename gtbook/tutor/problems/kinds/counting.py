"""Counting games and strategies."""

import random
from functools import partial
from typing import Any

from gtbook.display.pictures.draw import draw
from gtbook.display.pictures.picture import Picture
from gtbook.display.pictures.sentences import say
from gtbook.state import P1, P2, player_name
from gtbook.theory.paths import path
from gtbook.theory.strategies import count_strategies
from gtbook.trees.random_trees import lone_score, ragged_tree
from gtbook.trees.tree import Tree
from gtbook.trees.walking import count_leaves
from gtbook.tutor.problems.kind import Kind, Part
from gtbook.tutor.problems.parts import always, with_values
from gtbook.words import listed

_PLAYERS = {"P1": P1, "P2": P2}


def _outer_game(tree: Tree) -> list[str]:
    if not tree.children:
        return [tree.name]
    return [tree.name, *_outer_game(tree.children[0 if tree.player == P1 else -1])]


def _grow_games(rng: random.Random, size: int) -> Tree | None:
    """The trees of a size have the same number of nodes, but any of three numbers of leaves."""
    leaves = 4 + 3 * size + rng.randrange(3)
    while True:
        tree = ragged_tree(rng, leaves, 5, lambda: lone_score(rng, 9), widest=4)
        if tree.size == 9 + 4 * size and tree.height >= 3 and len(_outer_game(tree)) >= 3:
            return tree


def _grow_strategies(rng: random.Random, size: int) -> Tree | None:
    """The players' counts differ, and P1 has fewer reduced strategies than full ones."""
    tree = ragged_tree(rng, 3 + 4 * size, 3 + size // 2, lambda: lone_score(rng, 9))
    hers, his = count_strategies(tree, P1), count_strategies(tree, P2)
    return tree if his != hers < count_strategies(tree, P1, reduced=False) else None


def _wrong_count(player: int, tree: Tree, given: Any) -> str:
    who = player_name(player)
    if given == count_strategies(tree, player, reduced=False):
        return (
            f"{say(given)} counts {who}'s full strategies. A reduced one has no move at the nodes "
            "that its own earlier moves rule out."
        )
    below = listed(f"{child.name} has {count_strategies(child, player)}" for child in tree.children)
    rule = "picks one child, so add" if tree.player == player else "must cover all, so multiply"
    return f"{who} does not have {say(given)}. Below {tree.name}: {below}. There {who} {rule}."


def _count_for(player: int) -> Part:
    return Part(
        f"How many reduced strategies has {player_name(player)}?",
        lambda tree: count_strategies(tree, player),
        partial(_wrong_count, player),
        points=2,
    )


def _first_wrong_count(tree: Tree, given: Any) -> str:
    who = next(who for who, p in _PLAYERS.items() if given[who] != count_strategies(tree, p))
    return _wrong_count(_PLAYERS[who], tree, given[who])


def _counts_picture(tree: Tree) -> Picture:
    panels = {
        f"{who}'s strategies from each node": with_values(tree, partial(count_strategies, player=p))
        for who, p in _PLAYERS.items()
    }
    return draw(panels)


KINDS = [
    Kind(
        name="games",
        chapter=1,
        title="Games as paths",
        rules="Play starts at the root and ends at a leaf.",
        parts=[
            Part(
                "How many different games can be played?",
                count_leaves,
                always("Each game ends at a leaf of its own, so count the leaves at every depth."),
            ),
            Part(
                "How many moves are made in the longest game?",
                lambda tree: tree.height,
                always("A move is an edge, so count the edges down to the deepest leaf."),
            ),
            Part(
                "P1 always takes the leftmost child, and P2 the rightmost. Which nodes does the "
                "game visit, from the root to the leaf?",
                _outer_game,
                always("Start with the root, and at each node look at whose turn it is."),
            ),
        ],
        growers=[_grow_games],
        picture=lambda tree: draw(path(tree, _outer_game(tree)[1:])),
    ),
    Kind(
        name="strategies",
        chapter=2,
        title="Counting strategies",
        rules="A reduced strategy has no move at the nodes that its own earlier moves rule out.",
        parts=[_count_for(P1), _count_for(P2)],
        in_short=Part(
            "How many reduced strategies has P1, and how many has P2?",
            lambda tree: {who: count_strategies(tree, p) for who, p in _PLAYERS.items()},
            _first_wrong_count,
            names=list(_PLAYERS),
        ),
        growers=[_grow_strategies],
        picture=_counts_picture,
    ),
]
