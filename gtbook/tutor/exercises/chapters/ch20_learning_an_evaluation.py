"""The exercises and predictions of chapter 20."""

import itertools
import math
import random
from fractions import Fraction
from typing import Any

from gtbook.scores import INF, exact, show
from gtbook.tutor.diagnosing.check_function import Arguments, check_function
from gtbook.tutor.diagnosing.sections import Section
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import equal_to, function_like, verdict
from gtbook.tutor.exercises.prediction import Prediction, Takes
from gtbook.tutor.report import Report

Vector = Any  # a numpy array; numpy is imported only when an answer is checked


def _targets(values: list[Any], result: Any, decay: Any) -> list[Any]:
    """Each position's blend of all that comes after it."""
    targets = [result]
    for value in reversed(values[1:]):
        targets.append((1 - decay) * value + decay * targets[-1])
    return targets[::-1]


def _updated(weights: Vector, game: list[Vector], result: int, rate: float, decay: float) -> Vector:
    """By way of the targets, which gives the same sum as the chapter's running trace."""
    values = [math.tanh(weights @ features) for features in game]
    steps = zip(game, values, _targets(values, result, decay), strict=True)
    change = sum(rate * (target - v) * (1 - v * v) * features for features, v, target in steps)
    return (weights + change).tolist()


def _is_the_update(answer: Any) -> Report:
    import numpy as np

    rng, cases = random.Random(20), list[Arguments]()
    for i in range(40):
        weights = np.array([rng.randint(-4, 4) / 10 if i > 1 else 0.0 for _ in range(2)])
        game = [np.array([float(rng.randint(-2, 2)), 1.0]) for _ in range(1 + i // 2 % 4)]
        cases.append((weights, game, (1, -1, 0)[i % 3], 0.1, (0.5, 0.8, 0, 1)[i // 10]))
    return check_function(answer, "update(weights, game, result, rate, decay)", cases, _updated)


def _promise(mean: float, prior: float, visits: int, parent_visits: int, c: float) -> float:
    return mean + c * prior * math.sqrt(parent_visits) / (1 + visits)


def _next_child() -> str:
    children = {"A": (0.5, 0.2, 5), "B": (0.2, 0.5, 3), "C": (0.0, 0.3, 0)}
    return max(children, key=lambda name: _promise(*children[name], 9, 1))


def _target_cases() -> list[Arguments]:
    rng = random.Random(20)
    games = [[rng.randint(-9, 9) / 10 for _ in range(1 + i % 5)] for i in range(30)]
    return [(game, i % 3 - 1, (0.5, 0, 1, 0.8)[i % 4]) for i, game in enumerate(games)]


def _defies_every_weight(answer: Any) -> Report:
    """The weights that fit a position fill half a plane, so it is enough to try near the edges."""
    try:
        wins = [(exact(a) * result, exact(b) * result) for (a, b), result in answer]
        is_readable = 0 < len(wins) <= 4 and all(result in (1, -1) for _, result in answer)
    except (TypeError, ValueError):
        is_readable = False
    if not is_readable or any(INF in map(abs, win) for win in wins):
        return verdict(
            "Give up to four pairs such as `((2, 1), -1)`, each with the result 1 or -1."
        )
    if any(a * d == b * c for (a, b), (c, d) in itertools.combinations(wins, 2)) or (0, 0) in wins:
        return verdict(
            "That is too easy: no position's features may be 0, or a multiple of another's."
        )
    edges = [(sign * b, -sign * a) for a, b in wins for sign in (1, -1)]
    between = [(u[0] + v[0], u[1] + v[1]) for u, v in itertools.combinations(edges, 2)]
    for u, v in wins + between:
        if all(u * a + v * b > 0 for a, b in wins):
            return verdict(f"The weights {show((u, v))} give every position the right sign.")
    return verdict(None)


_HALF = Fraction(1, 2)
EXERCISES = [
    Exercise(
        "td-update",
        _is_the_update,
        hint="Work out all the values first, with the old weights, and put the result at the end "
        "of that list. Each step then looks at one value and the next.",
        why="Each surprise is shared out among the positions before it, by a trace that fades.",
        code=Section.THE_UPDATE,
    ),
    Exercise(
        "one-update",
        equal_to(
            lambda: Fraction(1, 10) * (2 * _HALF + 1),
            "Every value is 0, so each slope is 1, and only the last step has a surprise.",
            {
                Fraction(3, 10): "The first position's share has faded by then.",
                Fraction(1, 4): "It is the earlier position whose share fades.",
            },
        ),
        hint="The trace is 2 after the first position. What is it after the second?",
        why="The trace ends as 0.5 × 2 + 1 = 2, the surprise is 1, and the rate is 0.1.",
        code="answer = 0.2",
    ),
    Exercise(
        "td-targets",
        function_like("targets(values, result, decay)", _targets, _target_cases),
        hint="Work backward from the result.",
        why="With a decay of 1 every target is the result, and with 0 it is the next value.",
        code="""
        def targets(values, result, decay):
            found = [result]
            for value in reversed(values[1:]):
                found.insert(0, (1 - decay) * value + decay * found[0])
            return found
        """,
    ),
    Exercise(
        "guided-choice",
        equal_to(
            _next_child,
            "Add to each mean its prior, times √9, over one more than its visits.",
            {"A": "A has the best mean, but its bonus is only 0.1."},
            names="ABC",
        ),
        hint="The square root of the parent's visits is 3.",
        why="A has 0.5 + 0.1, B has 0.2 + 0.375, and C has 0 + 0.9.",
        code='answer = "C"',
    ),
    Exercise(
        "beyond-weights",
        _defies_every_weight,
        hint="Let each feature be good alone, and both together be bad.",
        why="Two weights can only draw one straight line between the wins and the losses. A "
        "feature for the two together could bend it, and a network can make such features.",
        code="answer = [((1, 0), 1), ((0, 1), 1), ((1, 1), -1)]",
    ),
]

_GAME = {
    "The first": (0.1, 0.2),
    "The second": (0.2, 0.9),
    "The third": (0.9, 0.8),
    "The fourth": (0.8, 1),
}
PREDICTIONS = [
    Prediction(
        "where-the-surprise-is",
        Takes.CHOICE,
        "Four positions of a game have the forecasts 0.1, 0.2, 0.9 and 0.8, and then Black wins, "
        "which scores 1. Which forecast is furthest from the one that follows it?",
        lambda: max(_GAME, key=lambda name: abs(_GAME[name][1] - _GAME[name][0])),
        "From 0.2 it jumps to 0.9. Something was about to happen there that it did not see.",
        {
            "The first": "It is furthest from the result, but close to the next forecast.",
            "The second": "",
            "The third": "It is 0.1 above the next, so it will be lowered a little.",
            "The fourth": "It is only 0.2 short of the result.",
        },
    ),
    Prediction(
        "a-first-lesson",
        Takes.NUMBER,
        "All the weights are 0, and the first game is a draw, which scores 0. How many of the six "
        "weights change?",
        lambda: sum(map(bool, _targets([0] * 6, 0, _HALF))),
        "Every forecast is 0, and so is the result. With no surprise there is nothing to learn.",
        {6: "They would after a win or a loss. What is the surprise in this game?"},
    ),
]
