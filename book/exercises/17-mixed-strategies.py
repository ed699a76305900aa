"""The predictions and exercises of chapter 17."""

import random
from fractions import Fraction

import gtbook as gt

EXCERPT = [[7, 2], [3, 5]]


gt.prediction(
    "sure-with-a-coin",
    "P1 tosses a fair coin to choose between 1A and 1B. P2 knows that, but cannot see the "
    "coin. What is she sure to average?",
    answer=min(Fraction(sum(column), 2) for column in zip(*EXCERPT, strict=True)),
    wrong={
        2: "That is the worst single game. We ask for her average.",
        5: "That is against 2C. He may pick the other column.",
        Fraction(17, 4): "That supposes that he tosses a coin too. He picks his best column.",
    },
    why="She averages 5 against 2C, and 3.5 against 2D. He picks 2D.",
)

gt.prediction(
    "a-larger-prize",
    "The 7 in row 1A is raised to 12. How often should P1 now play 1A?",
    answer=lambda: (
        "Less often"
        if gt.mixed([[12, 2], [3, 5]]).rows[0] < gt.mixed(EXCERPT).rows[0]
        else "More often"
    ),
    choices={
        "More often": "P2 sees the 12 as well, and will keep away from that column.",
        "Just as often": "With 2/7, her two lines would no longer meet.",
        "Less often": "",
    },
    why="The line against 2C gets steeper, so the two lines cross further left, at 1/6. P2 now "
    "fears 1A and leans to 2D, where 1B is the better row. The value still rises.",
)


def tables(count, most):
    rng = random.Random(17)
    shapes = [(2 + i % 2, 2 + i // 2 % 3) for i in range(count)]
    return [[[rng.randint(-most, most) for _ in range(w)] for _ in range(h)] for h, w in shapes]


gt.exercise(
    "regret-matching",
    cases=lambda trees: [
        (t, n) for n in (1, 2, 3, 4, 5, 6, 30) for t in [EXCERPT, *tables(12, 99)]
    ],
    hint="Work out both mixes before you change any regret. P2 pays, so he regrets a column "
    "that would have cost him less than the result.",
    why="Each round adds to every regret what that strategy would have gained over the mix. "
    "The answer is the average of P1's mixes, and not the last one.",
)

gt.exercise(
    "two-by-two",
    tree=[[3, 2], [0, 4]],
    problem="mixed",
    hint="Call the top row's probability p. Write what she averages against each column.",
    why="3p = 2p + 4(1 − p) gives p = 4/5, and the value is 12/5.",
)

gt.exercise(
    "a-dearer-rock",
    answer=lambda: gt.mixed([[0, -1, 2], [1, 0, -1], [-2, 1, 0]]).rows,
    wrong={(Fraction(1, 2), Fraction(1, 4), Fraction(1, 4)): "Paper would then win on average."},
    otherwise="Work out what that mix averages against rock, against paper and against scissors.",
    hint="Against rock, your paper wins 1 and your scissors lose 2. Those must cancel.",
    why="Paper must be twice as likely as scissors, and twice as likely as rock. A better rock "
    "makes its enemy commoner, and not itself.",
)


def shuns_the_largest(table):
    game = gt.mixed(table)
    if (len(game.rows), len(game.columns)) != (2, 2):
        return "It needs two rows and two columns."
    tops = [max(map(Fraction, row)) for row in table]
    if tops[0] == tops[1]:
        return "The largest payoff is in both rows. Put it in just one."
    p = game.rows[tops.index(max(tops))]
    return 0 < p <= Fraction(1, 10) or f"Here she plays that row with the probability {p}."


gt.exercise(
    "shun-the-prize",
    answer=[[9, 0], [0, 1]],
    test=shuns_the_largest,
    hint="He guards against a large prize by nearly always playing the other column.",
    why="Her mix must make his two columns equally bad for him, so the larger the prize, the "
    "less often she needs to threaten it.",
)


def without_dominated(table):
    def beats(upper, lower):
        return all(a > b for a, b in zip(upper, lower, strict=True))

    return [row for row in table if not any(beats(other, row) for other in table)]


gt.exercise(
    "dominated-rows",
    solution=without_dominated,
    cases=[[[3, 1]], [[1], [2], [2]], [[1, 1], [1, 1], [2, 2], [3, 3]], *tables(60, 2)],
    hint="A row goes if there is any one row that beats it in all the columns.",
    why="No row is strictly above itself, so each can simply be tried against all the rows.",
)
