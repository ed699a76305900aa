"""Faulty ways to make a node's value from its children's, each under the name of its mistake."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias, cast

from gtbook.scores import average
from gtbook.state import CHANCE, P1
from gtbook.tutor.diagnosing.algorithms import Algorithm
from gtbook.tutor.diagnosing.cases import Case
from gtbook.tutor.diagnosing.styles import Style, is_row
from gtbook.tutor.watching.visits import Visit

# Given a visit and the values that its children returned: the values that it might return.
Model: TypeAlias = Callable[[Case, Visit, list[Any]], list[Any]]
Guess: TypeAlias = Callable[[Case, Visit], Any]

# Ways to tell whose turn it is without asking.
_ASSUMED: list[Guess] = [
    lambda case, visit: visit.ply % case.tree.players,
    lambda case, visit: visit.ply % 3 % case.tree.players,
    lambda case, visit: (cast(int, case.tree.player) + visit.ply) % case.tree.players,
    lambda case, visit: (case.side + visit.ply) % case.tree.players,
    lambda case, visit: (case.side + visit.ply % 2) % case.tree.players,
    lambda case, visit: (case.depth - visit.ply) % 2,
    lambda case, visit: (case.depth - visit.ply + 1) % 2,
]
_CHANCES: list[tuple[str, Callable[[Any, Any], Any]]] = [
    ("chance-weights", lambda _, values: sum(values) * Fraction(1, len(values))),
    ("chance-weights", lambda _, values: sum(values)),
    ("chance-weights", lambda odds, values: average(odds, values) * Fraction(1, len(values))),
    ("chance-weights", lambda odds, values: average(odds[::-1], values)),
    ("chance-weights", lambda odds, values: odds[0] * sum(values)),
    ("chance-weights", lambda odds, values: odds[-1] * values[-1]),
    ("chance-weights", lambda odds, values: values[odds.index(max(odds))]),
    ("chance-as-player", lambda _, values: max(values)),
    ("chance-as-player", lambda _, values: min(values)),
]


def rightly(case: Case, visit: Visit, values: list[Any]) -> list[Any]:
    if case.algorithm.gives_tuples:
        return _best_by(lambda scores: scores[visit.node.player], values)
    is_partial = visit.node.player is CHANCE and visit.untried
    return [] if is_partial else [case.backed_up(visit.node, values)]


def _best_by(score: Callable[[Any], Any], values: list[Any]) -> list[Any]:
    most = max(map(score, values))
    return [value for value in values if score(value) == most]


def _maximising(where: Guess, case: Case, visit: Visit, values: list[Any]) -> list[Any]:
    if visit.node.player is CHANCE:
        return rightly(case, visit, values)
    return [max(values) if where(case, visit) else min(values)]


def _serving(who: Guess, case: Case, visit: Visit, values: list[Any]) -> list[Any]:
    if not case.algorithm.gives_tuples:
        return _maximising(lambda *_: who(case, visit) == case.side, case, visit, values)
    return _best_by(lambda scores: scores[who(case, visit) % len(scores)], values)


def _at_chance(mean: Any, case: Case, visit: Visit, values: list[Any]) -> list[Any]:
    if visit.node.player is CHANCE and not visit.untried:
        return [mean(visit.node.probabilities(), values)]
    return rightly(case, visit, values)


def _negamax(turn: int, case: Case, visit: Visit, values: list[Any]) -> list[Any]:
    """Every child's own number is multiplied by `turn`, whoever moves there."""
    if visit.node.player is CHANCE or all(child.sign > 0 for child in [visit, *visit.tried]):
        return [*rightly(case, visit, values), turn * max(values), max(turn * v for v in values)]
    return [visit.sign * max(turn * child.sign * child.value for child in visit.tried)]


def _selfish(case: Case, visit: Visit, _: list[Any]) -> list[Any]:
    calls = [child.call for child in visit.tried]
    rows = [Style.part_of(call.returned, case, 0) for call in calls if call]
    if not rows or not all(map(is_row, rows)):
        return []
    return [row[case.side] for row in _best_by(lambda row: row[visit.node.player], rows)]


def choice_models(algorithm: Algorithm, is_negamax: bool) -> Iterator[tuple[str, Model]]:
    """The simplest lead."""
    yield "first-move-only", lambda case, visit, values: values[:1]
    yield from _tuple_models() if algorithm.gives_tuples else _number_models(algorithm, is_negamax)
    yield from (("turn-from-depth", partial(_serving, who)) for who in _ASSUMED)


def _number_models(algorithm: Algorithm, is_negamax: bool) -> Iterator[tuple[str, Model]]:
    if is_negamax:
        yield "wrong-side", partial(_negamax, 1)
        yield "turn-from-depth", partial(_negamax, -1)
    yield "swapped", partial(_maximising, lambda case, visit: visit.node.player != case.side)
    yield "both-maximise", partial(_maximising, lambda *_: True)
    yield "both-minimise", partial(_maximising, lambda *_: False)
    if algorithm.takes_me:
        yield "not-paranoid", _selfish
        for who in (lambda _: P1, lambda case: case.tree.player):
            where = partial(lambda who, case, visit: visit.node.player == who(case), who)
            yield "wrong-maximiser", partial(_maximising, where)
    if algorithm.has_chance:
        yield from ((mistake, partial(_at_chance, mean)) for mistake, mean in _CHANCES)


def _tuple_models() -> Iterator[tuple[str, Model]]:
    yield "componentwise", lambda case, visit, values: [tuple(map(max, *values, values[0]))]
    yield "whole-tuples", lambda case, visit, values: [max(values)]
    yield "always-p1", partial(_serving, lambda *_: P1)
    yield "swapped", lambda case, visit, values: _best_by(lambda v: -v[visit.node.player], values)
    yield "wrong-score", lambda case, visit, values: _best_by(sum, values)
    yield "wrong-score", partial(_serving, lambda case, visit: case.tree.player)
    for step in (1, -1):
        who = partial(lambda step, case, visit: visit.node.player + step, step)
        yield "wrong-score", partial(_serving, who)
