"""Strategies: making, listing and counting them."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from gtbook.errors import require_whole
from gtbook.state import CHANCE, Drawable, Move, player_name
from gtbook.trees.addresses import NodeMap, call
from gtbook.trees.tree import Place, Tree, locate, node_at, require_tree
from gtbook.words import brief


class Strategy(NodeMap[Move], Drawable):
    """A move for each of some nodes: one player's, or (in a *profile*) everyone's."""

    def __init__(self, tree: Tree, player: int | None, choices: Mapping[Place, int]) -> None:
        self.tree, self.player, self._choices = tree, player, dict(choices)
        super().__init__(
            tree, {place: node_at(tree, place).moves()[i] for place, i in choices.items()}
        )

    def of(self, player: int) -> "Strategy":
        """One player's part of a profile."""
        own = {p: i for p, i in self._choices.items() if node_at(self.tree, p).player == player}
        return Strategy(self.tree, require_player(self.tree, player), own)

    def __hash__(self) -> int:
        return hash(frozenset(self._choices.items()))

    def __str__(self) -> str:
        def at(node: Any) -> str:
            return node if isinstance(node, str) else "-".join(map(str, node)) or "start"

        return ", ".join(f"{at(node)}→{move}" for node, move in self.items()) or "no choices"


def require_player(tree: Tree, player: int) -> int:
    return require_whole(player, "player (gt.P1 is 0)", 0, tree.players - 1)


def choices_in(tree: Tree, *plans: Mapping[Any, Move]) -> dict[Place, int]:
    """Several strategies or dicts, as one choice of child for each place."""
    choices: dict[Place, int] = {}
    for plan in plans:
        if isinstance(plan, Strategy) and plan.tree is tree:
            choices.update(plan._choices)
            continue
        if not isinstance(plan, Mapping):
            raise ValueError(f'A strategy maps nodes to moves, as in {{"t": "q"}}: {brief(plan)}')
        for node, move in plan.items():
            place = locate(tree, node)
            try:
                (choices[place],) = locate(node_at(tree, place), (move,))
            except ValueError as error:
                raise ValueError(f"At {call(tree, place)}: {error}") from None
            if node_at(tree, place).player is CHANCE:
                raise ValueError(f"Nobody chooses at {call(tree, place)}: it is a chance node.")
    return choices


def reached(tree: Tree, choices: Mapping[Place, int], player: int | None = None) -> list[Place]:
    """The nodes that these choices leave possible. Where `player` has none, the first counts."""
    places: list[Place] = []
    stack: list[tuple[Place, Tree]] = [((), tree)]
    while stack:
        place, node = stack.pop()
        places.append(place)
        only = choices.get(place, 0 if node.player == player else None)
        below = [((*place, i), c) for i, c in enumerate(node.children) if only in (None, i)]
        stack.extend(below[::-1])
    return places


def _moves_at(tree: Tree, player: int, place: Place) -> int:
    node = node_at(tree, place)
    return len(node.children) if node.player == player else 0


def strategy(tree: Tree, player: int, choices: Mapping[Any, Move]) -> Strategy:
    """A player's strategy, from a dict. It must cover every node of theirs that it can reach.

    >>> plan = gt.strategy(gt.example("strategies"), gt.P1, {"t": "q", "j": "b"})
    >>> plan["j"], plan["q", "j"]
    ('b', 'b')
    """
    require_player(require_tree(tree, "strategy"), player)
    chosen = choices_in(tree, choices)
    for place in chosen:
        if not _moves_at(tree, player, place):
            raise ValueError(f"{player_name(player)} does not move at {call(tree, place)}.")
    for place in reached(tree, chosen):
        if _moves_at(tree, player, place) and place not in chosen:
            raise ValueError(f"This strategy can reach {call(tree, place)}, but has no move there.")
    return Strategy(tree, player, chosen)


def strategies(tree: Tree, player: int, reduced: bool = True) -> Iterator[Strategy]:
    """Each of a player's strategies in turn. A reduced one skips the nodes that it rules out.

    >>> next(gt.strategies(gt.example("strategies"), gt.P1))
    {'t': 'q', 'j': 'a'}
    """
    require_player(require_tree(tree, "strategies"), player)

    def odometer() -> Iterator[Strategy]:
        choices: dict[Place, int] = {}
        while True:
            places = reached(tree, choices, player) if reduced else reached(tree, {})
            choices = {p: choices.get(p, 0) for p in places if _moves_at(tree, player, p)}
            yield Strategy(tree, player, choices)
            while choices:  # Turn the last wheel that has not come round.
                place, i = choices.popitem()
                if i + 1 < _moves_at(tree, player, place):
                    choices[place] = i + 1
                    break
            else:
                return

    return odometer()


def count_strategies(tree: Tree, player: int, reduced: bool = True) -> int:
    """How many strategies a player has, found without listing them.

    >>> game = gt.example("strategies")
    >>> gt.count_strategies(game, gt.P1), gt.count_strategies(game, gt.P1, reduced=False)
    (6, 24)
    """
    require_player(require_tree(tree, "count_strategies"), player)

    def count(node: Tree) -> int:
        counts = list(map(count, node.children))
        if not counts or node.player != player:
            return math.prod(counts)
        return sum(counts) if reduced else len(counts) * math.prod(counts)

    return count(tree)
