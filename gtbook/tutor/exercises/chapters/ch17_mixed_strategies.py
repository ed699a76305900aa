"""The exercises and predictions of chapter 17."""

import random
from fractions import Fraction
from typing import Any

from gtbook.formats.notation import tree
from gtbook.scores import average
from gtbook.theory.mixing import as_fraction, mixed
from gtbook.tutor.diagnosing.sections import Section
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import equal_to, function_like, verdict
from gtbook.tutor.exercises.prediction import Prediction, Takes
from gtbook.tutor.problems.problem import Problem
from gtbook.tutor.report import Report

Table = list[list[int]]
_EXCERPT = [[7, 2], [3, 5]]


def _tables(count: int, most: int) -> list[Table]:
    rng = random.Random(17)
    shapes = [(2 + i % 2, 2 + i // 2 % 3) for i in range(count)]
    return [[[rng.randint(-most, most) for _ in range(w)] for _ in range(h)] for h, w in shapes]


def _mix_by(regrets: list[float]) -> list[float]:
    wishes = [max(regret, 0) for regret in regrets]
    return (
        [wish / sum(wishes) for wish in wishes] if any(wishes) else [1 / len(wishes)] * len(wishes)
    )


def _learned(table: Table, rounds: int) -> list[float]:
    hers, his, played = [0.0] * len(table), [0.0] * len(table[0]), [0.0] * len(table)
    for _ in range(rounds):
        rows, columns = _mix_by(hers), _mix_by(his)
        by_row = [average(columns, row) for row in table]
        by_column = [average(rows, column) for column in zip(*table, strict=True)]
        result = average(rows, by_row)
        hers = [regret + score - result for regret, score in zip(hers, by_row, strict=True)]
        his = [regret + result - score for regret, score in zip(his, by_column, strict=True)]
        played = [total + p for total, p in zip(played, rows, strict=True)]
    return [total / rounds for total in played]


def _without_dominated(table: Table) -> Table:
    return [row for row in table if not any(all(map(int.__lt__, row, other)) for other in table)]


def _shuns_the_largest(answer: Any) -> Report:
    try:
        game = mixed(answer)
    except ValueError as error:
        return verdict(str(error))
    tops = list(map(max, game._payoffs))
    if (len(game.rows), len(game.columns)) != (2, 2):
        return verdict("It needs two rows and two columns.")
    if tops[0] == tops[1]:
        return verdict("The largest payoff is in both rows. Put it in just one.")
    p = game.rows[tops.index(max(tops))]
    found = f"Here she plays that row with the probability {as_fraction(p)}."
    return verdict(None if 0 < p <= Fraction(1, 10) else found)


EXERCISES = [
    Exercise(
        "regret-matching",
        function_like(
            "learn(table, rounds)",
            _learned,
            lambda: [(t, n) for n in (1, 2, 3, 30) for t in [_EXCERPT, *_tables(12, 99)]],
        ),
        hint="Work out both mixes before you change any regret. P2 pays, so he regrets a column "
        "that would have cost him less than the result.",
        why="Each round adds to every regret what that strategy would have gained over the mix. "
        "The answer is the average of P1's mixes, and not the last one.",
        code=Section.LEARNING_BY_REGRET,
    ),
    Exercise(
        "two-by-two",
        lambda answer: Problem("mixed", tree([[3, 2], [0, 4]])).judge(answer),
        hint="Call the top row's probability p. Write what she averages against each column.",
        why="3p = 2p + 4(1 − p) gives p = 4/5, and the value is 12/5.",
        code='answer = "(4/5, 1/5)"',
    ),
    Exercise(
        "a-dearer-rock",
        equal_to(
            lambda: mixed([[0, -1, 2], [1, 0, -1], [-2, 1, 0]]).rows,
            "Work out what that mix averages against rock, against paper and against scissors.",
            {(Fraction(1, 2), Fraction(1, 4), Fraction(1, 4)): "Paper would then win on average."},
        ),
        hint="Against rock, your paper wins 1 and your scissors lose 2. Those must cancel.",
        why="Paper must be twice as likely as scissors, and twice as likely as rock. A better rock "
        "makes its enemy commoner, and not itself.",
        code='answer = "(1/4, 1/2, 1/4)"',
    ),
    Exercise(
        "shun-the-prize",
        _shuns_the_largest,
        hint="He guards against a large prize by nearly always playing the other column.",
        why="Her mix must make his two columns equally bad for him, so the larger the prize, the "
        "less often she needs to threaten it.",
        code="answer = [[9, 0], [0, 1]]",
    ),
    Exercise(
        "dominated-rows",
        function_like(
            "without_dominated(table)",
            _without_dominated,
            lambda: [(table,) for table in _tables(60, 2)],
        ),
        hint="A row goes if there is any one row that beats it in all the columns.",
        why="No row is strictly above itself, so each can simply be tried against all the rows.",
        code="""
        def without_dominated(table):
            def beats(upper, lower):
                return all(a > b for a, b in zip(upper, lower))

            return [row for row in table if not any(beats(other, row) for other in table)]
        """,
    ),
]

PREDICTIONS = [
    Prediction(
        "sure-with-a-coin",
        Takes.NUMBER,
        "P1 tosses a fair coin to choose between 1A and 1B. P2 knows that, but cannot see the "
        "coin. What is she sure to average?",
        lambda: min(mixed(_EXCERPT)._replies_to([Fraction(1, 2)] * 2)),
        "She averages 5 against 2C, and 3.5 against 2D. He picks 2D.",
        {
            2: "That is the worst single game. We ask for her average.",
            5: "That is against 2C. He may pick the other column.",
            Fraction(17, 4): "That supposes that he tosses a coin too. He picks his best column.",
        },
    ),
    Prediction(
        "a-larger-prize",
        Takes.CHOICE,
        "The 7 in row 1A is raised to 12. How often should P1 now play 1A?",
        lambda: "Less often" if mixed([[12, 2], [3, 5]]).rows[0] < Fraction(2, 7) else "More often",
        "The line against 2C gets steeper, so the two lines cross further left, at 1/6. P2 now "
        "fears 1A and leans to 2D, where 1B is the better row. The value still rises.",
        {
            "More often": "P2 sees the 12 as well, and will keep away from that column.",
            "Just as often": "With 2/7, her two lines would no longer meet.",
            "Less often": "",
        },
    ),
]
