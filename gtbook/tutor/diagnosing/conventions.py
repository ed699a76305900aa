"""The leaves that right answers read. Conventions differ, so these are the unions over them."""

import itertools
import operator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from gtbook.scores import INF
from gtbook.search.bounds import Bounds
from gtbook.search.deep import deep
from gtbook.search.maxn import maxn
from gtbook.state import CHANCE, P1, Move, Number, Payoffs
from gtbook.theory.equilibria import outcomes
from gtbook.trees.tree import Place, Tree, changed, walk
from gtbook.trees.walking import turns_rotate


def read_by_alphabeta(tree: Tree) -> set[Place]:
    """What alpha-beta reads: cutting on ties or not, and fail-soft or fail-hard.

    >>> sorted(read_by_alphabeta(gt.tree([3, [3, 2, 1]])))
    [(0,), (1, 0), (1, 1)]
    """
    return {place for search in _alphabetas(tree, has_table=False) for place in search.read}


def read_with_table(tree: Tree) -> set[Place] | None:
    """The same with a table. Once a position must be searched twice, tables differ too much.

    >>> sorted(read_with_table(gt.tree([[3, 4], [3, 4]])))
    [(0, 0), (0, 1)]
    """
    searches = _alphabetas(tree, has_table=True)
    if any(search.has_repeated for search in searches):
        return None
    return {place for search in searches for place in search.read}


def _alphabetas(tree: Tree, has_table: bool) -> list["_AlphaBeta"]:
    forms = itertools.product((operator.ge, operator.gt), (False, True))
    searches = [_AlphaBeta(closed, is_hard, has_table) for closed, is_hard in forms]
    for search in searches:
        search.value(tree, (), -INF, INF)
    return searches


@dataclass
class _AlphaBeta:
    closed: Any  # >= cuts on ties, and > does not
    is_hard: bool
    has_table: bool
    read: set[Place] = field(default_factory=set)
    table: dict[Tree, tuple[Number, Number]] = field(default_factory=dict)
    has_repeated: bool = False

    def value(self, node: Tree, place: Place, alpha: Number, beta: Number) -> Any:
        if not node.children:
            self.read.add(place)
            return node.payoffs()[P1]
        if not self.has_table:
            return self.try_moves(node, place, alpha, beta)
        key = changed(node, name="")
        if key in self.table:
            low, high = self.table[key]
            if (low == high and abs(low) != INF) or self.closed(low, beta):
                return low
            if self.closed(alpha, high):
                return high
            self.has_repeated = True
        best = self.try_moves(node, place, alpha, beta)
        self.table[key] = (best if best > alpha else -INF), (best if best < beta else INF)
        return best

    def try_moves(self, node: Tree, place: Place, alpha: Number, beta: Number) -> Any:
        low, high, values = alpha, beta, []
        for i, child in enumerate(node.children):
            values.append(value := self.value(child, (*place, i), low, high))
            low, high = (max(low, value), high) if node.player == P1 else (low, min(high, value))
            if self.closed(low, high):
                break
        best = max(values) if node.player == P1 else min(values)
        return max(alpha, min(beta, best)) if self.is_hard else best


def deep_answers(tree: Tree, maxsum: Number) -> list[tuple[Any, Move]]:
    """Deep pruning is unsound, so its answer is whatever its rule gives."""
    result = deep(tree, bounds=Bounds(maxsum), record=False)
    return [(result.value, result.move)]


def read_by_deep(tree: Tree, maxsum: Number) -> set[Place]:
    return deep(tree, bounds=Bounds(maxsum), record=True)._recorded().scored()


class _Form(NamedTuple):
    """One way to write multi-player pruning for three players."""

    reaches: Any  # >= cuts on ties, and > does not
    partial: bool  # A cut node hands up its best so far, instead of None.
    eager: bool  # A lost bet is settled at once, instead of after the last child.
    cuts_at_end: bool  # The test is made after the last child too, where it skips nothing.


def read_by_maxn(tree: Tree, maxsum: Number, method: str) -> set[Place]:
    """What the library and the three-player forms of a method read, on a tree without ties.

    A second search is allowed to read all of its subtree.

    >>> tree = gt.tree("[(6,3,1), [(3,3,4), [(4,2,4), (0,4,6)]]]")
    >>> [len(read_by_maxn(tree, 10, method)) for method in ("shallow", "last-branch")]
    [4, 3]
    """
    read = maxn(tree, prune=method, bounds=Bounds(maxsum), record=True)._recorded().scored()

    def search(node: Tree, place: Place, above: Any, form: _Form) -> tuple[Payoffs, int]:
        """The best tuple, and how many bounds the cut needed: 0 if there was none."""
        if not node.children:
            read.add(place)
            return node.payoffs(), 0
        q: Any = node.player
        above = [(p, score) for p, score in above if p != q]
        best: Payoffs = ()
        bets: list[int] = []

        def blocked() -> bool:
            return any(form.reaches(score, best[p]) for p, score in above[-1:])

        for i, child in enumerate(node.children):
            is_last = i == len(node.children) - 1
            down = [(q, best[q])] if best else []
            if (
                best
                and blocked()
                and (method == "speculative" or (method != "shallow" and is_last))
            ):
                down = above[-1:] + down
            value, needed = search(child, (*place, i), down, form)
            if needed == 2:
                bets.append(i)
            usable = not needed or (form.partial and (needed == 1 or is_last))
            if usable and (not best or value[q] > best[q]):
                best = value
            are_lost = (form.eager or is_last) and not blocked()
            while bets and are_lost:
                again = node.children[bet := bets.pop(0)]
                read.update((*place, bet, *p) for p, n in walk(again) if not n.children)
                best = max(best, maxn(again, record=False).value, key=lambda v: v[q])
            for k in range(1, len(above) + 1):
                claimed = best[q] + sum(score for _, score in above[-k:])
                if (form.cuts_at_end or not is_last) and form.reaches(claimed, maxsum):
                    return best, k
        return best, int(bool(bets))

    for form in itertools.product((operator.ge, operator.gt), *[(False, True)] * 3):
        search(tree, (), [], _Form(*form))
    return read


def most_for_maxn(method: str, tree: Tree, maxsum: Number) -> set[Place] | None:
    """The leaves that a multi-player pruning may read; None where its forms differ too much."""
    if method != "shallow" and not turns_rotate(tree):
        return None
    if _has_ties(tree):
        return None  # The way that ties are broken changes the bounds, and so the cuts.
    return read_by_maxn(tree, maxsum, method)


def most_with_points_won(tree: Tree, maxsum: Number) -> set[Place] | None:
    """What branch-and-bound reads, whether it cuts on ties or not."""
    if _has_ties(tree):
        return None
    search = partial(maxn, tree, prune="branch-and-bound", bounds=Bounds(maxsum), record=True)
    return {place for ties in ("first", "last") for place in search(ties=ties)._recorded().scored()}


def _has_ties(tree: Tree) -> bool:
    """Whether some mover meets two different tuples that are equally good."""
    for node in tree.nodes():
        values = {value for child in node.children for value in outcomes(child)}
        if node.player is not CHANCE and len({v[node.player] for v in values}) < len(values):
            return True
    return False
