"""The predictions and exercises of chapter 20."""

import itertools
import math
import random
from fractions import Fraction

import gtbook as gt

FORECASTS = {
    "The first": (0.1, 0.2),
    "The second": (0.2, 0.9),
    "The third": (0.9, 0.8),
    "The fourth": (0.8, 1),
}


gt.prediction(
    "where-the-surprise-is",
    "Four positions of a game have the forecasts 0.1, 0.2, 0.9 and 0.8, and then Black wins, "
    "which scores 1. Which forecast is furthest from the one that follows it?",
    answer=max(FORECASTS, key=lambda name: abs(FORECASTS[name][1] - FORECASTS[name][0])),
    choices={
        "The first": "It is furthest from the result, but close to the next forecast.",
        "The second": "",
        "The third": "It is 0.1 above the next, so it will be lowered a little.",
        "The fourth": "It is only 0.2 short of the result.",
    },
    why="From 0.2 it jumps to 0.9. Something was about to happen there that it did not see.",
)

gt.prediction(
    "a-first-lesson",
    "All the weights are 0, and the first game is a draw, which scores 0. How many of the six "
    "weights change?",
    answer=lambda: sum(map(bool, targets([0] * 6, 0, 0.5))),
    wrong={6: "They would after a win or a loss. What is the surprise in this game?"},
    why="Every forecast is 0, and so is the result. With no surprise there is nothing to learn.",
)


def games(trees):
    """Each game comes first with one position, then with two, and so on."""
    import numpy as np  # It is slow to import, so it waits until this exercise is checked.

    rng = random.Random(20)
    for i in range(12):
        weights = np.array([rng.randint(-4, 4) / 10 for _ in range(2)])
        game = [np.array([float(rng.choice((-2, -1, 1, 2))), 1.0]) for _ in range(4)]
        for length in range(1, 5):
            yield (
                weights,
                game[:length],
                (1, -1, 0)[i % 3],
                (0.1, 0.3)[i % 2],
                (0.8, 0.5, 0, 1)[i // 3],
            )


gt.exercise(
    "td-update",
    cases=games,
    hint="Work out all the values first, with the old weights, and put the result at the end "
    "of that list. Each step then looks at one value and the next.",
    why="Each surprise is shared out among the positions before it, by a trace that fades.",
)

gt.exercise(
    "one-update",
    answer=Fraction(1, 10) * (2 * Fraction(1, 2) + 1),
    wrong={
        Fraction(3, 10): "The first position's share has faded by then.",
        Fraction(1, 4): "It is the earlier position whose share fades.",
    },
    otherwise="Every value is 0, so each slope is 1, and only the last step has a surprise.",
    hint="The trace is 2 after the first position. What is it after the second?",
    why="The trace ends as 0.5 × 2 + 1 = 2, the surprise is 1, and the rate is 0.1.",
)


def forecasts(trees):
    rng = random.Random(20)
    for i in range(12):
        values = [rng.randint(-9, 9) / 10 for _ in range(5)]
        for length in range(1, 6):
            yield values[:length], (1, -1, 0)[i % 3], (0.8, 0.5, 0, 1)[i // 3]


def targets(values, result, decay):
    found = [result]
    for value in reversed(values[1:]):
        found.insert(0, (1 - decay) * value + decay * found[0])
    return found


gt.exercise(
    "td-targets",
    solution=targets,
    cases=forecasts,
    hint="Work backward from the result.",
    why="With a decay of 1 every target is the result, and with 0 it is the next value.",
)


def next_child():
    def promise(mean, prior, visits):
        return mean + prior * math.sqrt(9) / (1 + visits)

    children = {"A": (0.5, 0.2, 5), "B": (0.2, 0.5, 3), "C": (0.0, 0.3, 0)}
    return max(children, key=lambda name: promise(*children[name]))


gt.exercise(
    "guided-choice",
    answer=next_child,
    names="ABC",
    wrong={"A": "A has the best mean, but its bonus is only 0.1."},
    otherwise="Add to each mean its prior, times √9, over one more than its visits.",
    hint="The square root of the parent's visits is 3.",
    why="A has 0.5 + 0.1, B has 0.2 + 0.375, and C has 0 + 0.9.",
)


def defies_every_weight(positions):
    """The weights that fit a position fill half a plane, so it is enough to try near the edges."""
    try:
        wins = [
            (Fraction(str(a)) * result, Fraction(str(b)) * result) for (a, b), result in positions
        ]
        is_readable = 0 < len(wins) <= 4 and all(result in (1, -1) for _, result in positions)
    except (TypeError, ValueError):
        is_readable = False
    if not is_readable:
        return "Give up to four pairs such as `((2, 1), -1)`, each with the result 1 or -1."
    if any(a * d == b * c for (a, b), (c, d) in itertools.combinations(wins, 2)) or (0, 0) in wins:
        return "That is too easy: no position's features may be 0, or a multiple of another's."
    edges = [(sign * b, -sign * a) for a, b in wins for sign in (1, -1)]
    between = [(u[0] + v[0], u[1] + v[1]) for u, v in itertools.combinations(edges, 2)]
    for u, v in wins + between:
        if all(u * a + v * b > 0 for a, b in wins):
            return f"The weights ({u}, {v}) give every position the right sign."
    return True


gt.exercise(
    "beyond-weights",
    answer=[((1, 0), 1), ((0, 1), 1), ((1, 1), -1)],
    test=defies_every_weight,
    hint="Let each feature be good alone, and both together be bad.",
    why="Two weights can only draw one straight line between the wins and the losses. A "
    "feature for the two together could bend it, and a network can make such features.",
)
