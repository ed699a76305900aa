"""Alpha-beta, with a transposition table and without. Chapters 05 and 06."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from gtbook.formats import notation
from gtbook.scores import INF, alike
from gtbook.search.alphabeta import alphabeta
from gtbook.search.result import Result
from gtbook.state import Number
from gtbook.trees.tree import Place, Tree, changed, grafted
from gtbook.trees.walking import inner_nodes, leaves_of
from gtbook.tutor.diagnosing import mistakes, stock
from gtbook.tutor.diagnosing.algorithm import algorithm
from gtbook.tutor.diagnosing.cases import Failure, Mistake, Model, Trial, section
from gtbook.tutor.diagnosing.search_cases import SearchCase
from gtbook.tutor.running.positions import Position

WIDE = -INF, INF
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
    P2[P1[0, P2[4, 0, 4], 1], P2[4, 0, 4]]
    P1[P1[P1[1, P1[-1, P2[0, 0]]]]]
    P2[P1[-4, P1[P2[4, -4, -2], P2[4, -4, -2]]]]
    P2[P1[7, P2[5, 1]], P1[0, P2[5, 1]]]
    P1[inf, P2[-inf]]
    P2[-inf, P1[-1]]
"""


@dataclass
class _Search:
    """Alpha-beta in one of its conventions, and perhaps with a mistake. True stands for MAX."""

    case: Any
    strict: bool = False
    returns: str = "best"  # or its "own end" of the window, "clamped", or "all clamped"
    # These are the mistakes.
    start: tuple[Any, Any] = WIDE
    cuts_for: Sequence[bool] = (True, False)
    last_wins_for: Sequence[bool] = ()
    wrong_end_for: Sequence[bool] = ()
    is_shared: bool = False
    # The window for a child, from the node's own, its best, its ply, and whether it is MAX's.
    handed: Callable[..., Any] = lambda low, high, best, ply, is_max: (low, high)
    on_a_new_mover: Callable[..., Any] = lambda low, high, is_max: (low, high)

    def __post_init__(self) -> None:
        self.read: set[Place] = set()
        self.table: dict[Tree, tuple[Number, Number]] = {}
        self.has_repeated, self.move, self._latest = False, None, self.start
        self.value = self._value(self.case.tree, (), *self.start)

    def _is_closed(self, alpha: Any, beta: Any) -> bool:
        return bool(alpha > beta or (alpha == beta and not self.strict))

    def _value(self, node: Tree, place: Place, alpha: Any, beta: Any) -> Any:
        if not mistakes.chooses(node) or self.case.stops_at(node, len(place)):
            self.read.add(place)
            value = self.case.worth(node, len(place))
            return max(alpha, min(beta, value)) if self.returns == "all clamped" else value
        if not isinstance(self.case, _TableCase):
            return self._try_moves(node, place, alpha, beta)
        if (key := changed(node, name="")) in self.table:
            low, high = self.table[key]
            if (low == high and abs(low) != INF) or self._is_closed(low, beta):
                return low
            if self._is_closed(alpha, high):
                return high
            self.has_repeated = True
        best = self._try_moves(node, place, alpha, beta)
        self.table[key] = (best if best > alpha else -INF), (best if best < beta else INF)
        return best

    def _try_moves(self, node: Tree, place: Place, alpha: Any, beta: Any) -> Any:
        is_max, low, high = node.player == self.case.side, alpha, beta
        best, choice = -INF if is_max else INF, 0
        for i, child in enumerate(node.children):
            window = self.handed(low, high, best, len(place), is_max)
            if child.player != node.player:
                window = self.on_a_new_mover(*window, is_max)
            value = self._value(child, (*place, i), *window)
            wins_a_tie = value == best and is_max in self.last_wins_for
            if wins_a_tie or (value > best if is_max else value < best):
                best, choice = value, i
            low, high = self._latest if self.is_shared else (low, high)
            self._latest = (max(low, value), high) if is_max else (low, min(high, value))
            low, high = self._latest
            if is_max in self.cuts_for and self._is_closed(low, high):
                break
        self.move = node.moves()[choice]  # The root is the last to set it.
        fails_hard = "clamped" in self.returns and self._is_closed(low, high)
        if is_max in self.wrong_end_for and not fails_hard:
            return high if is_max else low
        if "clamped" in self.returns:
            return min(beta, max(alpha, best)) if is_max else max(alpha, min(beta, best))
        return best if self.returns == "best" else low if is_max else high


_CONVENTIONS: list[dict[str, Any]] = [
    {"returns": returns, "strict": strict}
    for returns in ("clamped", "best", "own end", "all clamped")  # The last clamps leaves too.
    for strict in (True, False)
]


def _searches(*variants: dict[str, Any]) -> mistakes.Models:
    """Models that must give the same value from the same leaves, and perhaps the same move."""

    def fits(options: dict[str, Any], trial: Trial) -> bool:
        search = _Search(trial.case, **options)
        is_alike = trial.has_found(search.value, search.read)
        return is_alike and (not search.last_wins_for or alike(trial.answer.move, search.move))

    return lambda _: [partial(fits, other | one) for one in variants for other in _CONVENTIONS]


def _finite_windows(failure: Failure) -> Iterator[Model]:
    for n in mistakes.numbers_in(failure):
        for start in (-n, n), (-n, INF), (-INF, n):
            yield from _searches({"start": start})(failure)


def _own_bound(low: Any, high: Any, best: Any, ply: int, is_max: bool) -> Any:
    return (best, INF) if is_max else (-INF, best)


_SIDES = [True, False], [True], [False]
_ANY_FAULT, _WINDOW = ("value", "move", "leaves"), section(5, "The window")
OF_WINDOWS = [
    mistakes.FINITE_START._replace(models=_finite_windows),
    BOUND_AS_TIE := Mistake(
        "bound-as-tie",
        "It takes a cut child for a tie. What a cut child hands up is only a bound, and the "
        "truth may be worse, so only a strictly better child may replace the best.",
        _searches(*({"last_wins_for": sides, "returns": "best"} for sides in _SIDES)),
        ["move"],
        section(5, "Cutting on ties"),
    ),
    # A search that fails hard then always gives its last move, as some other mistakes do too.
    BOUND_AS_TIE._replace(
        models=_searches(*({"last_wins_for": sides} for sides in _SIDES)), repaired_at="[<>]"
    ),
    Mistake(
        "shared-window",
        "The window is shared, so what one node learns narrows it for nodes elsewhere, or for "
        "the next search. Each call needs an alpha and a beta of its own.",
        _searches({"is_shared": True}),
        _ANY_FAULT,
        _WINDOW,
    ),
    Mistake(
        "wrong-end",
        "It returns the wrong end of the window. Having tried its moves, a node that fails hard "
        "returns the end that it narrows itself: α for P1, and β for P2.",
        _searches(*({"wrong_end_for": sides} for sides in _SIDES)),
        section=_WINDOW,
        repaired_at="return",
    ),
    mistakes.NO_PRUNING._replace(faults=["leaves"]),
    mistakes.NO_PRUNING._replace(models=_searches({"handed": lambda *_: WIDE}), faults=["leaves"]),
    Mistake(
        "window-not-flipped",
        "A child gets the window the wrong way round. In negamax the opponent sees both ends "
        "negated and exchanged; with a case for each player, they stay as they are.",
        _searches(
            {"on_a_new_mover": lambda alpha, beta, _: (beta, alpha)},
            {"on_a_new_mover": lambda alpha, beta, _: (-alpha, -beta)},
            {"on_a_new_mover": lambda alpha, beta, _: (-beta, -alpha)},
            {"handed": lambda alpha, beta, *_: (beta, alpha)},
            {"handed": lambda alpha, beta, *_: (-beta, -alpha)},
        ),
        _ANY_FAULT,
        _WINDOW,
    ),
    Mistake(
        "one-sided",
        "It cuts at only one player's nodes. Both ends of the window must narrow, and both "
        "players must stop when it closes.",
        _searches({"cuts_for": [True]}, {"cuts_for": [False]}),
        ["leaves"],
        _WINDOW,
    ),
    Mistake(
        "root-window",
        "It prunes lower down, but not on the root's own bound. What the root has found so far "
        "must reach its later children too.",
        _searches({"handed": lambda low, high, best, ply, _: (low, high) if ply else WIDE}),
        ["leaves"],
    ),
    Mistake(
        "no-deep-cuts",
        "Every cut that it misses needs a bound from above the parent. The whole window must be "
        "passed down.",
        _searches(
            {"handed": _own_bound},
            {"on_a_new_mover": lambda low, high, is_max: (low, INF) if is_max else (-INF, high)},
            {"handed": lambda low, high, best, ply, is_max: (low, INF) if is_max else (-INF, high)},
        ),
        ["leaves"],
        section(5, "Deep cut-offs"),
    ),
]


class AlphaBetaCase(SearchCase):
    prunes = True

    def search(self, tree: Tree) -> Result:
        return alphabeta(tree)

    def readings(self) -> Iterator[set[Place]]:
        for convention in _CONVENTIONS[:4]:  # The others read no more.
            search = _Search(self, **convention)
            # Once a position must be searched twice, tables differ too much to set a limit.
            yield set(leaves_of(self.tree)) if search.has_repeated else search.read


class _LeavesApart(Position):
    """No two leaves are one position, so a table that holds only leaves saves no read."""

    def _identity(self) -> tuple[Any, ...]:
        return *super()._identity(), None if self._state.children else self._place


class _TableCase(AlphaBetaCase):
    position = _LeavesApart


def _with_twins(tree: Tree, rng: random.Random) -> Tree:
    """Some branches are replaced by copies of others, so that a table has work to do."""
    for _ in range(3):
        inner = {place: node for place, node in inner_nodes(tree).items() if place}
        if low := [node for node in inner.values() if node.height < 3]:
            tree = grafted(tree, rng.choice(list(inner)), rng.choice(low))
    return notation.tree(str(tree))


def _table_cases() -> Iterable[_TableCase]:
    rng = random.Random(5)
    trees = stock.trees(infinite=True)
    trees += [stock.turned(tree, by) for tree in stock.written(_SETTLED) for by in (0, 1)]
    trees += [_with_twins(t, rng) for t in stock.grown(rng, 90, stock.lone(rng, 4)) if t.size < 30]
    return (_TableCase(tree, {"table": {}}) for tree in trees)


ALGORITHMS = [
    algorithm(
        "alphabeta",
        "alphabeta(state)",
        (5, "Alpha-beta in code"),
        hint="Start from minimax, and hand each child two numbers: what P1 can already get, and "
        "what P2 can already hold P1 to. Stop when nothing lies between them.",
        cases=lambda: map(AlphaBetaCase, stock.trees(infinite=True)),
        mistakes=[*OF_WINDOWS, *mistakes.OF_TWO_PLAYERS],
    ),
    algorithm(
        "table",
        "with_table(state, table)",
        (6, "Transposition tables"),
        hint="Remember the window with which a call began. A result at or below its α is only an "
        "upper bound, and one at or above its β only a lower bound.",
        cases=_table_cases,
        mistakes=[*OF_WINDOWS, *mistakes.OF_TWO_PLAYERS],
    ),
]
