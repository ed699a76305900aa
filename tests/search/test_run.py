"""What all searches share: the checks on a reader's game, and the record."""

import warnings
from functools import partial

import numpy as np
import pytest

import gtbook as gt
from tests.oracles import Endless, Plain

BOUNDS = gt.Bounds(0, minp=-100)
BY_NUMBER = [gt.minimax, gt.alphabeta]
BY_TUPLE = [
    gt.maxn,
    partial(gt.maxn, prune="speculative", bounds=BOUNDS),
    partial(gt.unsound.deep, bounds=BOUNDS),
    gt.paranoid,
]
SEARCHES = [*BY_NUMBER, *BY_TUPLE, gt.uct]


def game(**members):
    """A game of one move, with some members replaced."""
    usual = {
        "player": 0,
        "over": False,
        "moves": lambda self: [] if self.over else ["a", "b"],
        "play": lambda self, move: game(**members | {"over": True}),
        "payoffs": lambda self: (1, -1),
    }
    return type("Game", (), usual | members)()


@pytest.mark.parametrize("search", SEARCHES)
def test_four_members_are_all_that_a_game_needs(search):
    result = search(Plain(gt.example("checkers")), record=True)
    assert result.move == "B"
    assert gt.draw(result).svg


@pytest.mark.parametrize("search", SEARCHES)
def test_a_record_changes_no_answer_and_no_count(search):
    tree = gt.random_tree(4, 3)
    on, off = (search(tree, record=record) for record in (True, False))
    assert (on.value, on.line, on.leaves, on.nodes) == (off.value, off.line, off.leaves, off.nodes)


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize(
    ("state", "reason"),
    [
        ([1, 2], r"gt\.tree"),
        (gt.Nim, "is a class"),
        (5, r"no moves\(\)"),
        (game(moves=lambda self: iter("ab")), "a list or a tuple"),
        (game(player=lambda self: 0), "attribute or a property"),
        (game(player=2), "count from 0|no P3"),
        (game(player=-1), "count from 0|0 or more"),
        (game(player="X"), "count from 0|whole number"),
        (game(player=None), "count from 0|whole number"),
        (game(payoffs=lambda self: 1), "one number for each player"),
        (game(payoffs=lambda self: None), "one number for each player"),
        (game(payoffs=lambda self: ("win", "loss")), "one number for each player"),
        (game(payoffs=lambda self: (float("nan"), 0)), "one number for each player"),
        (game(player=gt.CHANCE), r"probabilities\(\)|Chance moves first"),
        (game(player=gt.CHANCE, probabilities=lambda self: [1, 1]), "to 1|Chance moves first"),
    ],
)
def test_a_faulty_game_is_refused_with_the_cause(search, state, reason):
    with pytest.raises(ValueError, match=reason):
        search(state)


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("kind", [list, np.array])
def test_payoffs_may_be_a_list_or_an_array(search, kind):
    assert search(game(payoffs=lambda self: kind([1, -1]))).value in (1, (1, -1))


@pytest.mark.parametrize("search", BY_NUMBER + BY_TUPLE)
@pytest.mark.parametrize(
    ("depth", "evaluate", "reason"),
    [
        (1, None, "Pass evaluate"),
        (1, 3, "must be a function"),
        (1, lambda _: None, "evaluate must give"),
        (1, lambda _: float("nan"), "evaluate must give"),
        (-1, None, "whole number"),
        (1.5, None, "whole number"),
    ],
)
def test_a_faulty_depth_or_evaluation_is_refused(search, depth, evaluate, reason):
    with pytest.raises(ValueError, match=reason):
        search(Endless(), depth, evaluate)


def test_only_a_small_tree_is_recorded_unasked():
    assert gt.minimax(gt.random_tree(3, 3)).record
    for state in gt.random_tree(7, 3), gt.Nim(3):
        with pytest.raises(ValueError, match="record=True"):
            _ = gt.minimax(state).values


def test_outside_a_tree_the_skipped_are_the_moves_never_tried():
    result = gt.alphabeta(Plain(gt.tree([5, [1, [2, 3]]])), record=True)
    assert result.skipped == [(1, 1)]


def test_an_interrupted_search_leaves_the_position_usable():
    def interrupt(_):
        raise KeyboardInterrupt

    start = gt.Checkers()
    with pytest.raises(KeyboardInterrupt):
        gt.deepen(start, interrupt, depth=3)
    assert gt.minimax(start, 3, gt.Evaluation()).leaves == 302


@pytest.mark.parametrize("search", [gt.minimax, gt.alphabeta, gt.maxn, gt.paranoid])
def test_an_evaluation_without_a_depth_warns_before_the_search_starts(search):
    with warnings.catch_warnings(action="error"), pytest.raises(UserWarning, match="a depth"):
        search(gt.ConnectFour(), evaluate=lambda state: 0)


@pytest.mark.parametrize("search", [gt.minimax, gt.alphabeta])
@pytest.mark.parametrize("start", [gt.Reversi(), gt.Tricks(3, 2)])
def test_a_sound_game_of_three_is_told_to_use_maxn(search, start):
    with pytest.raises(ValueError, match=r"this game has 3 players\. Use maxn"):
        search(start)
