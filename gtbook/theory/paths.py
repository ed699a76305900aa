"""A game played is a path from the root."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gtbook.scores import average, show
from gtbook.state import CHANCE, Drawable, Move, Payoffs, player_name
from gtbook.theory.strategies import choices_in
from gtbook.trees.addresses import call, moves_to
from gtbook.trees.tree import Place, Tree, locate, node_at, require_tree, scores_in
from gtbook.words import joined


@dataclass(frozen=True, repr=False)
class Path(Drawable):
    """The `moves` of one game and the `payoffs` at its end; past a chance node, the expected."""

    tree: Tree
    _place: Place
    payoffs: Payoffs

    @property
    def moves(self) -> tuple[Move, ...]:
        return moves_to(self.tree, self._place)

    @property
    def score(self) -> Any:
        """P1's payoff in a zero-sum game of two, and else the whole tuple."""
        return self.payoffs[0] if scores_in(self.tree).are_lone else self.payoffs

    def __str__(self) -> str:
        return joined(self.tree.name, *map(str, self.moves), by="-")

    def __repr__(self) -> str:
        return f"{str(self) or 'The game'} scores {show(self.score)}"


def path(tree: Tree, moves: str | Sequence[Move]) -> Path:
    """The game that these moves make. In a text they are joined by hyphens; the root may lead.

    >>> gt.path(gt.example("strategies"), "t-q-h")
    t-q-h scores 7
    """
    require_tree(tree, "path")
    if isinstance(moves, str):
        words = [word.strip() for word in moves.split("-")]
        node, moves = tree, []
        if words[0] == tree.name and words[0] not in tree.moves():
            del words[0]
        for word in words:
            moves.append(int(word) if word.isdecimal() and word not in node.moves() else word)
            node = node.play(moves[-1])
    place = locate(tree, tuple(moves))
    if node_at(tree, place).children:
        raise ValueError(f"This game stops at {call(tree, place)}, which is not a leaf.")
    return Path(tree, place, node_at(tree, place).payoffs())


def play(tree: Tree, *strategies: Mapping[Any, Move]) -> Path:
    """The game that results when the players follow these strategies.

    >>> gt.play(gt.example("strategies"), {"t": "q", "j": "b"}, {"q": "j", "r": "k", "w": "n"})
    t-q-j-b scores 2
    """
    choices = choices_in(require_tree(tree, "play"), *strategies)
    place: Place = ()
    while place in choices:
        place = (*place, choices[place])
    return Path(tree, place, payoffs_from(tree, place, choices))


def payoffs_from(tree: Tree, place: Place, choices: Mapping[Place, int]) -> Payoffs:
    """What everyone expects if play starts at this node and follows the choices."""

    def follow(node: Tree, place: Place) -> Any:
        while node.children and node.player is not CHANCE:
            if place not in choices:
                mover = player_name(node.player)
                raise ValueError(f"No strategy says what {mover} does at {call(tree, place)}.")
            node, place = node.children[choices[place]], (*place, choices[place])
        below = [follow(child, (*place, i)) for i, child in enumerate(node.children)]
        return average(node.probabilities(), below) if below else node.payoffs()

    return tuple(follow(node_at(tree, place), place))
