"""The mistakes that any search can have, each with models that behave as such a search would.

Most of them come to searching a slightly different game rightly. To swap max and min, for example,
is to search the tree in which the movers are swapped.
"""

import itertools
import operator
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeAlias

from gtbook.scores import INF, alike
from gtbook.state import CHANCE, P1, P2
from gtbook.trees.tree import Tree, changed
from gtbook.trees.walking import count_leaves
from gtbook.tutor.diagnosing.cases import Failure, Mistake, Model, Trial, section
from gtbook.tutor.diagnosing.search_cases import SearchCase
from gtbook.tutor.running.positions import Log
from gtbook.tutor.watching.retelling import is_number

Change: TypeAlias = Callable[[Any, Tree, int], dict[str, Any]]  # given a case, a node and its ply
Turn: TypeAlias = Callable[[Any, Any, int], int]


def giving(value: Callable[[Any], Any]) -> Model:
    """The model of a function whose value in a case is this."""

    def model(trial: Trial) -> bool:
        try:
            expected = value(trial.case)
        except (IndexError, TypeError):
            return trial.trouble is not None  # A function with this mistake raises here.
        return not trial.trouble and alike(trial.answer.value, expected)

    return model


def answering(other: Callable[[Any], SearchCase]) -> Model:
    """The model of a function that gives a right value for another case."""

    def model(trial: Trial) -> bool:
        try:
            answers = other(trial.case).answers
        except ValueError:
            return False  # The other case has no answer, as when its scores break the limits.
        return not trial.trouble and any(alike(trial.answer.value, value) for value, _ in answers)

    return model


def in_another_game(change: Change) -> Model:
    def rebuilt(case: SearchCase, node: Tree, ply: int) -> Tree:
        node = changed(node, children=[rebuilt(case, child, ply + 1) for child in node.children])
        return changed(node, **change(case, node, ply))

    return answering(lambda case: case.on(rebuilt(case, case.tree, 0)))


def chooses(node: Tree) -> bool:
    return bool(node.children) and node.player is not CHANCE


def with_movers(*movers: Turn) -> Callable[[Failure], Iterable[Model]]:
    def change(mover: Turn, case: SearchCase, node: Tree, ply: int) -> dict[str, Any]:
        return {"player": mover(case, node, ply) % case.tree.players} if chooses(node) else {}

    return lambda _: [in_another_game(partial(change, mover)) for mover in movers]


def with_changes(*changes: Change) -> Callable[[Failure], Iterable[Model]]:
    return lambda _: map(in_another_game, changes)


def numbers_in(failure: Failure) -> list[Any]:
    """Those that a finite start might be: 0, the wrong answer, and any in the source."""
    source = " ".join(definition.text for definition in failure.subject.definitions())
    value: Any = getattr(failure.trial.answer, "value", None)
    found = [0, *map(float, re.findall(r"\b\d+\.?\d*(?:e\d+)?\b", source))]
    found += [abs(x) for x in (value if isinstance(value, tuple) else [value]) if is_number(x)]
    return [number for number in dict.fromkeys(found) if number < INF]


def _starting_with(own: Any, others: Any, alone: bool = False) -> Model:
    """Each node has a first child with this score, where the searcher moves and where others do.

    None stands for no such child. If it is `alone`, the node has no other children.
    """

    def change(case: SearchCase, node: Tree, ply: int) -> dict[str, Any]:
        start = own if case.gives_tuples or node.player == case.side else others
        if not chooses(node) or start is None:
            return {}
        leaf = Tree("", P1, (), (start,) * case.tree.players)
        return {"children": [leaf] if alone else [leaf, *node.children]}

    return in_another_game(change)


def _finite_starts(failure: Failure) -> Iterator[Model]:
    for n in numbers_in(failure):
        for own, others in (-n, n), (n, n), (-n, -n), (-n, None), (None, n):
            yield _starting_with(own, others)


def _infinite_starts(own: float) -> Callable[[Failure], Iterable[Model]]:
    pairs = (own, -own), (own, None), (None, -own)
    return lambda _: [_starting_with(mine, others, alone=True) for mine, others in pairs]


def _is_right_without_twins(failure: Failure) -> list[Model]:
    def model(trial: Trial) -> bool:
        if trial.fault not in (None, "leaves"):
            trial = trial.case.run(failure.subject, Log(transpose=False))
        return trial.fault in (None, "leaves")

    return [model]


def _reads_every_leaf(failure: Failure) -> list[Model]:
    def model(trial: Trial) -> bool:
        if len(trial.read) < (leaves := count_leaves(trial.case.tree)):
            trial = trial.case.run(failure.subject, Log(transpose=False))  # It may keep a table.
        return len(trial.read) == leaves

    return [model]


def _has_no_move_when_lost(losses: Sequence[float], trial: Trial) -> bool:
    case = trial.case
    if trial.fault not in (None, "move") or not chooses(case.tree) or case.stops_at(case.tree, 0):
        return not trial.fault
    loss = -INF if case.tree.player == case.side else INF
    return (
        trial.answer.move is None
        if trial.answer.value == loss and loss in losses
        else not trial.fault
    )


def _negamax(leaf: Any, estimate: Any, turn: Any, root: Any, case: SearchCase) -> Any:
    """Each of the four gives the sign by which a value is multiplied, from the movers' signs."""

    def sign(node: Tree) -> int:
        return -1 if node.player == P2 else 1

    def value(node: Tree, ply: int) -> Any:
        if not chooses(node) or case.stops_at(node, ply):
            return (estimate if node.children else leaf)(sign(node)) * case.worth(node, ply)
        return max(
            turn(sign(node) * sign(child)) * value(child, ply + 1) for child in node.children
        )

    return root(sign(case.tree)) * value(case.tree, 0)


def _wrong_sides(_: Failure) -> Iterator[Model]:
    kept, dropped = operator.pos, abs
    scores = kept, dropped, operator.neg
    for signs in itertools.product(scores, scores, (kept, dropped), scores):
        yield giving(partial(_negamax, *signs))


_ASSUMED_TURNS = with_movers(
    lambda case, node, ply: ply,
    lambda case, node, ply: ply % 3,
    lambda case, node, ply: ply + (0 if case.tree.player is CHANCE else case.tree.player),
    lambda case, node, ply: case.side + ply,
    lambda case, node, ply: case.side + ply % 2,
    lambda case, node, ply: (case.depth - ply) % 2,
    lambda case, node, ply: (case.depth - ply + 1) % 2,
)


def _assumed_turns(failure: Failure) -> Iterator[Model]:
    yield from _ASSUMED_TURNS(failure)
    if not failure.trial.case.gives_tuples:
        for root in operator.pos, abs:
            yield giving(partial(_negamax, operator.pos, operator.pos, lambda _: -1, root))


NO_PRUNING = Mistake(
    "no-pruning",
    "No bound ever causes a cut. A cut needs a bound that is kept up to date, handed to the "
    "child (flipped, in negamax), and tested there.",
    _reads_every_leaf,
    ["leaves", "value"],
)
SWAPPED = Mistake(
    "swapped",
    "Max and min are swapped: each player takes the child that is worst for them.",
    with_movers(lambda case, node, ply: case.side + (node.player == case.side)),
)
FINITE_START = Mistake(
    "finite-start",
    "It behaves as if the best score, or a bound, started at 0 or another finite number, "
    "which a real score may fail to beat. Before the first child there is no best.",
    _finite_starts,
)
OF_ANY_SEARCH = [
    Mistake(
        "table",
        "It goes wrong only where a position is met twice, so its table reuses too much. A "
        "value found after a cut is only a bound, and one found at another depth is another "
        "value.",
        _is_right_without_twins,
        ["value", "move"],
        section(6, "Transposition tables"),
    ),
    Mistake(
        "first-move-only",
        "Only the first move at each node counts. Look for a `return` or a cut in the first "
        "round of the loop, a comparison that never holds, or a window that is closed from the "
        "start, perhaps by an earlier call.",
        with_changes(
            lambda case, node, ply: {"children": node.children[:1]} if chooses(node) else {}
        ),
    ),
    TURN_FROM_DEPTH := Mistake(
        "turn-from-depth",
        "It assumes whose turn it is. Any player may move at the root, and a player may move "
        "twice running: only `state.player` can tell.",
        _assumed_turns,
    ),
    FINITE_START,
]
OF_NUMBERS = [
    SWAPPED,
    Mistake(
        "both-maximise",
        "Every player takes the largest value. An opponent wants it small.",
        with_movers(lambda case, node, ply: case.side),
    ),
    Mistake(
        "both-minimise",
        "Every player takes the smallest value. The player whose score it is wants it large.",
        with_movers(lambda case, node, ply: case.side + 1),
    ),
    *OF_ANY_SEARCH,
    Mistake(
        "wrong-start",
        "Whatever its children are worth, a node comes out as the infinity that its mover "
        "likes most. The best value must start at the other infinity, or with the first "
        "child.",
        _infinite_starts(INF),
    ),
    Mistake(
        "best-not-updated",
        "Whatever its children are worth, a node comes out as the infinity that its mover "
        "likes least. Look at the comparison that decides whether a child is better, and at "
        "the assignment under it.",
        _infinite_starts(-INF),
    ),
    Mistake(
        "no-move",
        "No move comes back when every move loses. The first move must count as the best so "
        "far, whatever it is worth.",
        lambda _: [partial(_has_no_move_when_lost, x) for x in ([-INF, INF], [-INF], [INF])],
        ["move"],
    ),
]
OF_TWO_PLAYERS = [
    *OF_NUMBERS,
    Mistake(
        "wrong-side",
        "A value is taken from the wrong player's side. Payoffs, estimates and your answer all "
        "count for the same player, whoever is to move. Negamax must turn them to the mover's "
        "side on the way in, and back on the way out.",
        _wrong_sides,
        section=section(3, "Negamax"),
    ),
]
