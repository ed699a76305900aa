"""Picking out some of the nodes of a tree, and facts about its shape."""

from gtbook.scores import INF
from gtbook.state import CHANCE
from gtbook.trees.tree import Place, Tree, scores_in, walk


def row_by_row(tree: Tree) -> dict[Place, Tree]:
    return dict(sorted(walk(tree), key=lambda item: len(item[0])))


def inner_nodes(tree: Tree) -> dict[Place, Tree]:
    """The nodes that have children, row by row."""
    return {place: node for place, node in row_by_row(tree).items() if node.children}


def leaves_of(tree: Tree) -> dict[Place, Tree]:
    """The leaves, from left to right."""
    return {place: node for place, node in walk(tree) if not node.children}


def count_leaves(tree: Tree) -> int:
    return sum(not node.children for node in tree.nodes())


def has_chance(tree: Tree) -> bool:
    return any(node.children and node.player is CHANCE for node in tree.nodes())


def is_at_or_below(place: Place, above: Place) -> bool:
    return place[: len(above)] == above


def turns_rotate(tree: Tree) -> bool:
    """Whether the players take turns in order, whoever starts."""
    players = tree.players

    def follows(node: Tree, turn: int | None) -> bool:
        if node.player is CHANCE or not node.children:
            return all(follows(child, turn) for child in node.children)
        after = (node.player + 1) % players
        return turn in (None, node.player) and all(follows(c, after) for c in node.children)

    return follows(tree, None)


def is_finite(tree: Tree) -> bool:
    return not any(score in (-INF, INF) for leaf in scores_in(tree).leaves for score in leaf)


def require_finite(tree: Tree) -> None:
    if not is_finite(tree):
        raise ValueError("An infinite score has no average. Use finite ones.")
