"""The mistakes that any search can have, each with models that behave as such a search would.

Most of the models are one plain search, in which a single part is replaced by a wrong one.
"""

import itertools
import operator
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import Any, TypeAlias

from gtbook.scores import INF, alike
from gtbook.state import CHANCE, P2
from gtbook.trees.tree import Tree
from gtbook.trees.walking import count_leaves
from gtbook.tutor.diagnosing.cases import Failure, Mistake, Model, Trial, section
from gtbook.tutor.diagnosing.search_cases import SearchCase
from gtbook.tutor.running.positions import Log
from gtbook.tutor.watching.retelling import is_number

Part: TypeAlias = Callable[[Any, Any, int], Any]  # given a case, a node and the node's ply
Models: TypeAlias = Callable[[Failure], Iterable[Model]]


def _score(case: SearchCase, node: Tree, ply: int) -> Any:
    if node.children:
        return case.estimate(node)
    return node.payoffs() if case.gives_tuples else node.payoffs()[case.side]


@dataclass(frozen=True)
class Search:
    """The model of a search without cuts. `choose` gets the children's values and a mover's key."""

    stops: Part = lambda case, node, ply: case.stops_at(node, ply)
    score: Part = _score
    mover: Part = lambda case, node, ply: node.player
    odds: Callable[[Any], Any] = lambda odds: odds
    choose: Callable[[list[Any], Any], Any] = lambda values, key: max(values, key=key)

    def __call__(self, trial: Trial) -> bool:
        """Whether it gives the trial's value, if the first child or else the last wins a tie."""
        orders = (1, -1) if trial.case.gives_tuples else (1,)
        try:
            values = [self._value(trial.case, trial.case.tree, 0, order) for order in orders]
        except (IndexError, TypeError):
            return trial.trouble is not None  # A function with this mistake raises here.
        return not trial.trouble and any(alike(trial.answer.value, value) for value in values)

    def _value(self, case: SearchCase, node: Tree, ply: int, order: int) -> Any:
        if not node.children or self.stops(case, node, ply):
            return self.score(case, node, ply)
        values = [self._value(case, child, ply + 1, order) for child in node.children]
        if (mover := self.mover(case, node, ply)) is CHANCE:
            return sum(map(operator.mul, self.odds(node.probabilities()), values))
        sign = operator.pos if mover == case.side else operator.neg
        return self.choose(values[::order], itemgetter(mover) if case.gives_tuples else sign)


def wrong(part: str, *variants: Callable[..., Any]) -> Models:
    """Searches in which this part is each of the variants in turn."""
    return lambda _: [Search(**{part: variant}) for variant in variants]


def with_movers(*movers: Part) -> Models:
    """Chance keeps its nodes, and the players' numbers go round."""

    def mover(variant: Part, case: SearchCase, node: Tree, ply: int) -> Any:
        return CHANCE if node.player is CHANCE else variant(case, node, ply) % case.tree.players

    return wrong("mover", *(partial(mover, variant) for variant in movers))


def chooses(node: Tree) -> bool:
    return bool(node.children) and node.player is not CHANCE


def numbers_in(failure: Failure) -> list[Any]:
    """Those that a finite start might be: 0, the wrong answer, and any in the source."""
    source = " ".join(definition.text for definition in failure.subject.definitions())
    value: Any = getattr(failure.trial.answer, "value", None)
    found = [0, *map(float, re.findall(r"\b\d+\.?\d*(?:e\d+)?\b", source))]
    found += [abs(x) for x in (value if isinstance(value, tuple) else [value]) if is_number(x)]
    return [number for number in dict.fromkeys(found) if number < INF]


def _finite_starts(failure: Failure) -> Iterator[Model]:
    """The best starts at one number for the searcher, and at another for the opponents."""

    def choose(own: Any, others: Any, values: list[Any], key: Any) -> Any:
        return max(own if key(1) > 0 else others, *values, key=key)

    for n in numbers_in(failure):
        for starts in (-n, n), (n, n), (-n, -n), (-n, INF), (-INF, n):
            yield Search(choose=partial(choose, *starts))


def _stuck_at(end: float) -> Models:
    """At both players' nodes or at one's, the best stays at this end of the mover's scale."""

    def choose(sides: Sequence[int], values: list[Any], key: Any) -> Any:
        return key(end) if key(1) in sides else max(values, key=key)

    return wrong("choose", *(partial(choose, sides) for sides in ([1, -1], [1], [-1])))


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
    is_lost = trial.answer.value == loss and loss in losses
    return trial.answer.move is None if is_lost else not trial.fault


def _negamax(leaf: Any, estimate: Any, turn: Any, root: Any, trial: Trial) -> bool:
    """Each of the four gives the sign by which a value is multiplied, from the movers' signs."""
    case = trial.case

    def sign(node: Tree) -> int:
        return -1 if node.player == P2 else 1

    def value(node: Tree, ply: int) -> Any:
        if not chooses(node) or case.stops_at(node, ply):
            return (estimate if node.children else leaf)(sign(node)) * case.worth(node, ply)
        return max(turn(sign(node) * sign(c)) * value(c, ply + 1) for c in node.children)

    answer = root(sign(case.tree)) * value(case.tree, 0)
    return not trial.trouble and alike(trial.answer.value, answer)


def _wrong_sides(_: Failure) -> Iterator[Model]:
    kept, dropped = operator.pos, abs
    scores = kept, dropped, operator.neg
    for signs in itertools.product(scores, scores, (kept, dropped), scores):
        yield partial(_negamax, *signs)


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
    if failure.trial.case.gives_tuples:
        yield Search(mover=lambda case, node, ply: ply % 3)  # It raises if there are two players.
    else:
        for root in operator.pos, abs:
            yield partial(_negamax, operator.pos, operator.pos, lambda _: -1, root)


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
    wrong("choose", lambda values, key: min(values, key=key)),
)
FINITE_START = Mistake(
    "finite-start",
    "It behaves as if the best score, or a bound, started at 0 or another finite number, "
    "which a real score may fail to beat. Before the first child there is no best.",
    _finite_starts,
)
OF_ANY_SEARCH = [
    SWAPPED,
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
        wrong("choose", lambda values, key: values[0]),
    ),
    Mistake(
        "turn-from-depth",
        "It assumes whose turn it is. Any player may move at the root, and a player may move "
        "twice running: only `state.player` can tell.",
        _assumed_turns,
    ),
]
OF_NUMBERS = [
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
    FINITE_START,
    Mistake(
        "wrong-start",
        "Whatever its children are worth, a node comes out as the infinity that its mover "
        "likes most. The best value must start at the other infinity, or with the first "
        "child.",
        _stuck_at(INF),
    ),
    Mistake(
        "best-not-updated",
        "Whatever its children are worth, a node comes out as the infinity that its mover "
        "likes least. Look at the comparison that decides whether a child is better, and at "
        "the assignment under it.",
        _stuck_at(-INF),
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
