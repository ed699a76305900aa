"""The explicit game tree."""

import functools
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from gtbook.errors import require_whole
from gtbook.scores import exact, exact_payoffs, has_every_sum, is_zero_sum, show
from gtbook.state import (
    CHANCE,
    Drawable,
    Move,
    Mover,
    Number,
    Payoffs,
    State,
    illegal,
    player_name,
    refuse_proxy,
)
from gtbook.words import brief

Place: TypeAlias = tuple[int, ...]  # the child taken at each step down from the root


class TreeScores(NamedTuple):
    """The distinct tuples in a tree, the distinct sums of its leaves, and if it hides moves."""

    leaves: frozenset[Payoffs]
    estimates: frozenset[Payoffs]
    sums: frozenset[Number]
    hides: bool

    @classmethod
    def of(
        cls, leaves: Iterable[Payoffs], estimates: Iterable[Payoffs], hides: bool
    ) -> "TreeScores":
        found = frozenset(leaves)
        sums = {sum(payoffs) for payoffs in found if not has_every_sum(payoffs)}
        return cls(found, frozenset(estimates), frozenset(sums or {0}), hides)

    @property
    def are_lone(self) -> bool:
        """Whether each can be written as a lone number, since the two payoffs are opposite."""
        return all(map(is_zero_sum, self.leaves | self.estimates))


class Tree(Drawable):
    """A game written out in full. Make one with `gt.tree`, `gt.load` or `gt.expand`.

    A node is known by its name, or by the tuple of moves that leads to it.

    >>> game = gt.tree("A=[B=[4, 5], C=[1, 7]]")
    >>> game.size, game.height, game.players, game.moves()
    (7, 2, 2, ('B', 'C'))
    >>> print(game["C"], game["C", 1])
    C=P2[1, 7] 7
    """

    __slots__ = (
        "_index", "_moves", "_names", "_odds", "_score", "_scores", "_set",
        "children", "height", "name", "player", "size",
    )  # fmt: skip
    __iter__ = None  # Looking a node up does not make a tree a sequence.

    def __init__(
        self,
        name: str,
        player: Mover,
        children: tuple["Tree", ...],
        score: Payoffs | None,
        odds: tuple[Number, ...] = (),
        information_set: str | None = None,
    ) -> None:
        self.name = name
        self.player = player
        self.children = children
        self._score = score  # a leaf's payoffs, or an inner node's estimate
        self._odds = odds
        self._set = information_set
        self.size: int = 1
        self.height: int = 0
        if children:
            self.size += sum([child.size for child in children])
            self.height = 1 + max([child.height for child in children])
        names = tuple([child.name for child in children]) if children else ()
        self._moves, self._index = _moves_to(names)
        self._names: dict[str, Place | None] | None = None
        self._scores: TreeScores | None = None

    def moves(self) -> tuple[Move, ...]:
        """Each child's name where that tells it from its siblings, and else its position."""
        return self._moves

    def play(self, move: Move) -> "Tree":
        try:
            return self.children[self._index[move]]
        except (KeyError, TypeError):
            raise illegal(move, self._moves) from None

    def payoffs(self) -> Payoffs:
        if self.children or self._score is None:
            raise ValueError("The game is not over here, so there are no payoffs yet.")
        return self._score

    def probabilities(self) -> tuple[Number, ...]:
        """At a chance node, the probability of each move."""
        return self._odds

    def observation(self) -> "str | Alone":
        """The name of this node's information set. A node that is in none has a key of its own."""
        return self._set or Alone(self)

    def information_sets(self, player: int) -> list[list["Tree"]]:
        """The nodes of a player, in groups whose members that player cannot tell apart.

        >>> game = gt.tree("A=[B=@x[1, 2], C=@x[3, 4], D=[5, 6]]")
        >>> [[node.name for node in nodes] for nodes in game.information_sets(gt.P2)]
        [['B', 'C'], ['D']]
        """
        require_player(self, player)
        sets: dict[str | int, list[Tree]] = {}
        for i, node in enumerate(self.nodes()):
            if node.children and node.player == player:
                sets.setdefault(node._set or i, []).append(node)
        return list(sets.values())

    @property
    def estimate(self) -> Payoffs | None:
        """The score written after `~`, which a search reads at its depth limit."""
        return self._score if self.children else None

    def secured(self) -> Payoffs:
        """For branch-and-bound, the points already won: the estimate, or a leaf's payoffs."""
        if self._score is None:
            raise ValueError(f"Write the points won at {self.name or 'this node'} after a ~.")
        return self._score

    @property
    def players(self) -> int:
        node = self
        while node.children:
            node = node.children[0]
        return len(node.payoffs())

    def nodes(self) -> Iterator["Tree"]:
        """This node and all below it, parents first and from left to right.

        >>> [node.name for node in gt.tree("A=[B=[D=1], C=2]").nodes()]
        ['A', 'B', 'D', 'C']
        """
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.children))

    def with_leaf(self, node: Any, score: Any) -> "Tree":
        """A copy in which one leaf has another score."""
        place, payoffs = locate(self, node), exact_payoffs(score)
        old = node_at(self, place)
        if old.children:
            raise ValueError(f"{brief(repr(node))} is not a leaf.")
        if len(payoffs) != self.players:
            raise ValueError(f"This tree's leaves have {self.players} payoffs, not {len(payoffs)}.")
        return grafted(self, place, Tree(old.name, old.player, (), payoffs))

    def mirrored(self) -> "Tree":
        """A copy with every node's children in reverse order: a search goes from right to left.

        >>> print(gt.tree("[a=[1, 2], b=chance[1/4: 3, 3/4: 4]]").mirrored())
        P1[b=chance[3/4: 4, 1/4: 3], a=P2[2, 1]]
        """
        children = [child.mirrored() for child in reversed(self.children)]
        return changed(self, children=children, odds=self._odds[::-1])

    def with_mover(self, old: Mover, new: Mover) -> "Tree":
        """A copy in which `new` moves wherever `old` did. For `gt.CHANCE` the odds are equal.

        >>> print(gt.tree("[[1, 2], 3]").with_mover(gt.P2, gt.CHANCE))
        P1[chance[0.5: 1, 0.5: 2], 3]
        """
        for mover in old, new:
            if mover is not CHANCE and not (type(mover) is int and 0 <= mover < self.players):
                raise ValueError(
                    f"A mover is gt.CHANCE or one of this tree's {self.players} players, such as "
                    f"gt.P1, which is 0; not {brief(repr(mover))}."
                )
        if old != new and new is not CHANCE and scores_in(self).hides:
            raise ValueError(
                "In a tree with information sets, only chance can take a player's part."
            )
        return self if old == new else handed_over(self, old, new)

    def shifted(self, by: Number | Payoffs) -> "Tree":
        """A copy with a number added to every payoff, or with one number for each player."""
        steps = exact_payoffs(by if isinstance(by, tuple) else (by,) * self.players)
        if len(steps) != self.players:
            raise ValueError(f"Give one number, or one for each of the {self.players} players.")
        return rescored(self, lambda old: tuple(map(sum, zip(old, steps, strict=True))))

    def with_sum(self, wanted: Number) -> "Tree":
        """A constant-sum tree, shifted evenly to another sum. `with_sum(0)` is zero-sum."""
        sums = scores_in(self).sums
        if len(sums) > 1:
            span = f"{show(min(sums))} to {show(max(sums))}"
            raise ValueError(f"No shift gives this tree one sum: its sums run from {span}.")
        return self.shifted((exact(wanted) - min(sums)) * Fraction(1, self.players))

    def __getitem__(self, node: Any) -> "Tree":
        return node_at(self, locate(self, node))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tree):
            return NotImplemented
        pairs = zip(self._rows(), other._rows(), strict=True)
        return self.size == other.size and all(a == b for a, b in pairs)

    def __hash__(self) -> int:
        return hash(tuple(self._rows()))

    def __deepcopy__(self, _: Any) -> "Tree":
        """A tree never changes, and a copy of a strategy must still know its nodes."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # A flat list, because pickle recurses several times for each ply.
        rows = [
            (n.name, n.player, len(n.children), n._score, n._odds, n._set) for n in self.nodes()
        ]
        return _from_rows, (rows,)

    def __str__(self) -> str:
        lone = scores_in(self).are_lone
        write = functools.cache(lambda score: show(score[0] if lone else score))
        parts: list[str] = []

        def visit(node: Tree) -> None:
            if node.name:
                parts.append(f"{_written(node.name)}=")
            if not node.children:
                parts.append(write(node._score))
                return
            parts.append(
                player_name(node.player) + (f"@{_written(node._set)}[" if node._set else "[")
            )
            for i, child in enumerate(node.children):
                if i:
                    parts.append(", ")
                if node._odds:
                    parts.append(f"{show(node._odds[i])}: ")
                visit(child)
            parts.append("]" if node._score is None else f"] ~ {write(node._score)}")

        visit(self)
        return "".join(parts)

    def __repr__(self) -> str:
        return f"gt.tree({str(self)!r})" if self.size <= 200 else f"<Tree of {self.size:,} nodes>"

    def _rows(self) -> Iterator[tuple[Any, ...]]:
        """An information set is known by its first node here, whatever its name is."""
        firsts: dict[tuple[Mover, str], int] = {}
        for i, n in enumerate(self.nodes()):
            first = firsts.setdefault((n.player, n._set), i) if n._set else i
            yield (
                n.name,
                n.player if n.children else None,
                len(n.children),
                n._score,
                n._odds,
                first,
            )


def _written(name: str) -> str:
    return name if name.isascii() and name.isidentifier() else json.dumps(name, ensure_ascii=False)


class Alone:
    """What the mover knows at a node that they can tell from all others, even from an equal one."""

    def __init__(self, node: Tree) -> None:
        self._node = node

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Alone) and self._node is other._node

    def __hash__(self) -> int:
        return id(self._node)

    def __repr__(self) -> str:
        return f"<node {self._node.name}>" if self._node.name else "<a node>"


def set_name(node: Tree) -> str:
    """The name of the node's information set. It is empty if the node is alone."""
    return node._set or ""


@functools.lru_cache(maxsize=256)
def _moves_to(names: tuple[str, ...]) -> tuple[tuple[Move, ...], dict[Move, int]]:
    uses = Counter(names)
    moves = tuple(name if name and uses[name] == 1 else i for i, name in enumerate(names))
    return moves, {move: i for i, move in enumerate(moves)}


def _from_rows(rows: list[tuple[Any, ...]]) -> Tree:
    stack: list[Tree] = []
    for name, player, count, *rest in reversed(rows):
        stack.append(Tree(name, player, tuple([stack.pop() for _ in range(count)]), *rest))
    return stack[0]


def require_tree(thing: object, feature: str) -> Tree:
    refuse_proxy(thing)
    if not isinstance(thing, Tree):
        maker = "gt.tree" if isinstance(thing, str | list) else "gt.expand"
        raise ValueError(f"{feature} needs a Tree. Make one with {maker}(...).")
    return thing


def require_player(tree: Tree, player: int) -> int:
    return require_whole(player, "player (gt.P1 is 0)", 0, tree.players - 1)


def scores_in(tree: Tree) -> TreeScores:
    if tree._scores is None:
        nodes = list(tree.nodes())
        tree._scores = TreeScores.of(
            [node.payoffs() for node in nodes if not node.children],
            [node.estimate for node in nodes if node.estimate],
            any(node._set for node in nodes),
        )
    return tree._scores


def child_index(state: State, move: Move) -> int:
    """Where a legal move stands among the moves."""
    return state._index[move] if isinstance(state, Tree) else state.moves().index(move)


def places_by_name(tree: Tree) -> dict[str, Place | None]:
    """The place of each name; None for a name that several nodes share."""
    if tree._names is None:
        names: dict[str, Place | None] = {}
        for place, node in walk(tree):
            if node.name:
                names[node.name] = None if node.name in names else place
        tree._names = names
    return tree._names


def locate(root: State, node: Any) -> Place:
    """The place of a node that is given by the moves that lead to it, or in a tree by name."""
    if isinstance(root, Tree) and isinstance(node, str):
        names = places_by_name(root)
        if (found := names.get(node)) is None:
            some = "Several nodes are" if node in names else "No node is"
            raise ValueError(f"{some} named {brief(node)!r}. Give the moves that lead to it.")
        return found
    place, state = [], root
    for move in node if isinstance(node, tuple | list) else (node,):
        if not isinstance(state, Tree) and move not in state.moves():
            raise illegal(move, state.moves())
        state, parent = state.play(move), state
        place.append(child_index(parent, move))
    return tuple(place)


def walk(tree: Tree) -> Iterator[tuple[Place, Tree]]:
    """As `Tree.nodes`, with each node's place."""
    stack: list[tuple[Place, Tree]] = [((), tree)]
    while stack:
        place, node = stack.pop()
        yield place, node
        stack.extend(reversed([((*place, i), child) for i, child in enumerate(node.children)]))


def node_at(tree: Tree, place: Place) -> Tree:
    for i in place:
        tree = tree.children[i]
    return tree


def changed(node: Tree, **parts: Any) -> Tree:
    """A copy of one node with another `name`, `player`, `children`, `score`, `odds` or `set`.

    The score is a leaf's payoffs, or an inner node's estimate.
    """
    return type(node)(
        parts.get("name", node.name),
        parts.get("player", node.player),
        tuple(parts.get("children", node.children)),
        parts.get("score", node._score),
        parts.get("odds", node._odds),
        parts.get("set", node._set),
    )


def grafted(tree: Tree, place: Place, branch: Tree) -> Tree:
    """A copy with this branch in place of the one at `place`."""
    if not place:
        return branch
    children = list(tree.children)
    children[place[0]] = grafted(children[place[0]], place[1:], branch)
    return changed(tree, children=children)


def rescored(tree: Tree, change: Callable[[Payoffs], Any]) -> Tree:
    """A copy in which every leaf and every estimate has gone through `change`."""
    children = [rescored(child, change) for child in tree.children]
    score = exact_payoffs(change(tree._score)) if tree._score else None
    return changed(tree, children=children, score=score)


def handed_over(tree: Tree, old: Mover, new: Mover) -> Tree:
    """A copy in which one mover's nodes are another's."""
    children = [handed_over(child, old, new) for child in tree.children]
    if not children or tree.player != old:
        return changed(tree, children=children)
    odds = (exact(Fraction(1, len(children))),) * len(children) if new is CHANCE else ()
    return changed(tree, children=children, player=new, odds=odds, set=None)
