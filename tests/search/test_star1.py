"""Alpha-beta with limits on the scores, against brute force and a plain Star1."""

import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gtbook as gt
from tests import generated, oracles

TREES = generated.trees(generated.zero_sum, chance=0.35)
BERKELEY = "P1[chance[P2[2, 2], P2[1, 2]], chance[P2[0, f=2], P2[g=-1, h=0]]]"


def limits_of(tree):
    scores = [node.payoffs()[0] for _, node in oracles.walk(tree) if not node.moves()]
    return min(scores), max(scores)


@generated.quick(600)
@given(
    TREES, st.sampled_from([0, 0, 1, math.inf]), st.sampled_from([0, 2, math.inf]), st.booleans()
)
def test_the_value_and_the_line_are_those_of_the_plain_search(tree, below, above, strict):
    low, high = limits_of(tree)
    result = gt.alphabeta(tree, scores=(low - below, high + above), strict=strict)
    payoffs, line = oracles.maxn(tree)
    assert (result.value, result.line) == (payoffs[0], line)
    assert set(gt.alphabeta(tree, strict=strict).skipped) <= set(result.skipped)
    for node, value in result.values.items():
        true = oracles.against_all(tree[node], 0)
        assert eval(
            f"true {getattr(value, 'relation', '==')} v".replace("≤", "<=").replace("≥", ">="),
            {"true": true, "v": getattr(value, "value", value)},
        )
    assert all(s.endswith(".") and "None" not in s for s in gt.step(result).sentences)


@generated.quick(200)
@given(TREES, st.integers(-4, 3), st.integers(1, 4))
def test_the_value_is_exact_inside_a_window_and_a_bound_outside(tree, alpha, width):
    value = gt.alphabeta(tree, window=(alpha, alpha + width), scores=limits_of(tree)).value
    true = oracles.against_all(tree, 0)
    assert true <= value <= alpha or alpha + width <= value <= true or value == true


@pytest.mark.parametrize(
    ("text", "scores", "value", "skipped"),
    [
        ("P1[5, chance[1, z=9]]", (0, 9), 5, ["z"]),
        ("P1[5, chance[1, z=9]]", (0, 10), 5, []),
        ("P1[5, chance[1, z=9]]", None, 5, []),
        (BERKELEY, (-2, 2), Fraction(3, 2), ["f", "g", "h"]),
        ("P1[5, chance[P2[4, 0], z=8]]", (0, 9), 5, ["z"]),
        ("P1[9, z=3]", (0, 9), 9, ["z"]),
        ("P2[0, z=3]", (0, math.inf), 0, ["z"]),
        ("chance[0: z=1, 1: 2]", (0, 9), 2, ["z"]),
        ("P1[0.3, z=0.1]", [0.1, 0.3], Fraction(3, 10), ["z"]),
    ],
)
def test_the_smallest_trees(text, scores, value, skipped):
    result = gt.alphabeta(gt.tree(text), scores=scores)
    assert (result.value, result.skipped) == (value, skipped)


def test_the_stepper_gives_the_reasons():
    said = " ".join(gt.step(gt.alphabeta(gt.tree(BERKELEY), scores=(-2, 2))).sentences)
    assert "can already hold this node to 0, where only more than 1 matters" in said
    assert (
        "Even if all that is unread were 2, this node would average at most 1 (1 ≤ α=1.5)" in said
    )
    assert (
        "no leaf is worth more"
        in gt.step(gt.alphabeta(gt.tree([9, 3]), scores=(0, 9))).sentences[3]
    )


def test_a_game_and_its_estimates_are_held_to_the_limits():
    dice = gt.Dice(limit=4)
    bounded, plain = gt.alphabeta(dice, scores=(-1, 1)), gt.alphabeta(dice)
    assert bounded.value == plain.value and bounded.leaves < plain.leaves
    with pytest.raises(ValueError, match=r"The position .* scores -1, but scores=\(0, 1\)"):
        gt.alphabeta(gt.TicTacToe("XX./OO./X.."), scores=(0, 1))
    with pytest.raises(ValueError, match="scores 7"):
        gt.alphabeta(gt.TicTacToe(), 1, lambda state: 7, scores=(-1, 1))


@pytest.mark.parametrize(
    ("text", "depth", "words"),
    [
        ("[9, far=10]", None, "^far scores 10"),
        ("[9, [1, -1]]", None, "^The node after 1, 1 scores -1"),
        ("[9, guess=[1] ~ 12]", 1, "^guess scores 12"),
    ],
)
def test_a_score_past_the_limits_is_refused_by_name_even_if_it_would_be_skipped(text, depth, words):
    with pytest.raises(ValueError, match=words):
        gt.alphabeta(gt.tree(text), depth, scores=(0, 9))


@pytest.mark.parametrize("scores", [5, (3, 1), (1, 2, 3), "ab", (0, math.nan), (math.inf,) * 2, ()])
def test_limits_that_are_no_range_are_refused(scores):
    with pytest.raises(ValueError, match=r"scores is \(lowest, highest\)"):
        gt.alphabeta(gt.tree([1, 2]), scores=scores)
