"""The predictions and exercises of chapter 23."""

import random
import re
from fractions import Fraction

import gtbook as gt


def with_open_cards(tree):
    return gt.tree(re.sub(r'@(\w+|"[^"]*")', "", str(tree)))


gt.prediction(
    "with-open-cards",
    "The shortcut solves each of the two deals with the coin in view, and takes the average. What "
    "does it say that staying is worth?",
    answer=lambda: gt.minimax(gt.tree("chance[P1[2, -2], P1[-2, 2]]")).value,
    wrong={
        0: "That is what staying is really worth. But the shortcut can see the coin.",
        1: "That is what leaving is worth.",
    },
    why="With the coin in view she guesses right in both deals. So the shortcut stays, for 2. But "
    "a real guess averages 0, and she should have left with 1.",
)

gt.prediction(
    "the-hopeless-jack",
    "Think back to chapter 17. P2 holds the jack, which loses every showdown, and P1 has checked. "
    "If CFR works, how often will it have him bet in the long run?",
    answer="Sometimes",
    choices={
        "Never": "Then P1 would fold her queen to every bet. What would he regret?",
        "Sometimes": "",
        "Always": "P1 would then call with her queen, and he would regret his bets.",
    },
    why="A bet wins if P1 folds a queen. He bluffs more while she folds too often, and less while "
    "she calls too often.",
)

# The dots stand for scores.
SHAPES = [
    "chance[1/3: P1@x[a=., b=.], P1@x[a=., b=.]]",
    "chance[3/4: P2@x[a=., b=.], P2@x[a=., b=.]]",
    "chance[1/5: P1@x[a=P2@y[c=., d=.], b=.], P1@x[a=., b=P2@y[c=., d=.]]]",
    "chance[2/3: P1@x[a=., b=P1@z[c=., d=., e=.]], P1@x[a=., b=P1@z[c=., d=., e=.]]]",
    "chance[1/4: P2@x[a=P1@y[c=., d=.], b=P2@z[e=., f=.]], P2@x[a=P1@y[c=., d=.], "
    "b=chance[1/3: P2@z[e=., f=.], P1@y[c=., d=.]]]]",
    # With many moves the play is mixed, and so shows the size of each regret as well as its sign.
    "P1@x[a=chance[1/3: f=., g=.], b=chance[1/4: h=., i=.], c=chance[4/5: j=., k=.], d=., e=.]",
    "P2@x[a=chance[1/3: f=., g=.], b=chance[1/4: h=., i=.], c=chance[4/5: j=., k=.], d=., e=.]",
    "chance[2/5: chance[1/3: P1@x[a=., b=., c=., d=.], P1@x[a=., b=., c=., d=.]], "
    "P1@x[a=., b=., c=., d=.]]",
]


def games(most):
    """Scores of up to `most`. Large ones leave no ties, which floats would break at random."""
    rng = random.Random(23)
    poker = re.sub(r"=-?\d", "=.", str(gt.expand(gt.Poker("kuhn"))))
    for shape in [*SHAPES * 4, poker, poker]:
        yield gt.tree(re.sub(r"=\.", lambda _: f"={rng.randint(-most, most)}", shape))


def with_strategies():
    rng = random.Random(23)
    for game in games(9):
        strategy = {}
        for node in game.nodes():
            if node.children and node.player != gt.CHANCE:
                weights = [rng.randint(0, 3) for _ in node.moves()]
                weights[rng.randrange(len(weights))] += 1
                odds = [Fraction(weight, sum(weights)) for weight in weights]
                strategy[node.observation()] = dict(zip(node.moves(), odds, strict=True))
        yield game, strategy


gt.exercise(
    "best-reply-value",
    cases=lambda trees: [(game, me, plan) for game, plan in with_strategies() for me in (0, 1)],
    hint="Use a dict from each observation to a list of (position, weight). Choose a move only "
    "once the pile is empty, since a group is not complete until then.",
    why="All the positions of a set are moved together, so they get the same move. Later sets are "
    "settled inside the call for each move.",
)

gt.exercise(
    "cfr",
    cases=lambda trees: [(game, n) for game in games(997) for n in (1, 2, 3, 4, 7)],
    hint="Work out the whole strategy before each walk. A regret is weighted by chance and the "
    "other player, and what is played by the mover alone.",
    why="Each set is visited once for each of its positions, so its regrets add up over them.",
)

gt.exercise(
    "count-by-sets",
    tree="[a=@x[l=1, r=0], b=@x[l=0, r=2], c=[l=3, m=-1, r=0], d=@x[l=-2, r=1]]",
    answer=lambda tree: gt.count_strategies(tree, gt.P2),
    wrong={
        24: "That lets him choose at each of his four nodes. Three of them are one set.",
        2: "The node c is a set of its own, and needs a move too.",
        5: "A strategy covers both sets, so multiply.",
    },
    hint="Count P2's information sets, and the moves at each.",
    why="He has a set with two moves and a set with three, and 2 × 3 = 6.",
)

gt.exercise(
    "too-many-bluffs",
    answer=min(
        Fraction(high, 2) + Fraction(bluff, 4) + Fraction(-1, 4)
        for high, bluff in [(1, 1), (2, -2)]
    ),
    wrong={
        Fraction(1, 2): "That is if he folds. He can do better.",
        Fraction(1, 3): "That is the value of the game. Her mix is not the best one.",
    },
    otherwise="There are three cases: a high card, a bluff, and a check with the low card.",
    hint="Work out her average if he always folds, and if he always calls. He picks the lower.",
    why="If he calls, she gets 1/2 × 2 + 1/4 × (−2) + 1/4 × (−1) = 1/4. If he folds, she gets 1/2.",
)


def is_better_not_to_know(tree):
    if all(len(nodes) == 1 for nodes in tree.information_sets(gt.P2)):
        return "P2 needs an information set with two nodes. Give both the same name after an @."
    blind = min(each.payoffs[gt.P2] for each in gt.nash(tree))
    seeing = gt.maxn(with_open_cards(tree)).value[gt.P2]
    return blind > seeing or f"P2 may get {blind} here, and gets {seeing} when he can see."


gt.exercise(
    "better-not-to-know",
    answer=gt.tree("[a=@x[l=(2, 2), r=(4, 0)], b=@x[l=(1, 0), r=(3, 1)]]"),
    test=is_better_not_to_know,
    leaves=4,
    hint="Give P1 a move that is better for her whatever P2 does. Then let her other move draw a "
    "reply from P2 that she likes still more, if he can see it.",
    why="Unseen, P1 plays a, since it always gives her 1 more, and P2 gets 2. Once he can see, she "
    "plays b, which makes him answer r. She gets 3, and he only 1.",
)


def worth(state, strategy):
    if not state.moves():
        return state.payoffs()[gt.P1]
    if state.player == gt.CHANCE:
        odds = dict(zip(state.moves(), state.probabilities(), strict=True))
    else:
        odds = strategy[state.observation()]
    return sum(p * worth(state.play(move), strategy) for move, p in odds.items())


gt.exercise(
    "strategy-worth",
    solution=worth,
    cases=lambda trees: with_strategies(),
    hint="A player who follows a strategy is like a chance node with known probabilities.",
    why="Every inner node is an average. Only the source of its probabilities differs.",
)
