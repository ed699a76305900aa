"""A slip in a reader's game is named, by the check and by every search. A sound game is let be."""

import ast
import copy
import re
import warnings
from typing import NamedTuple

import pytest

import gtbook as gt
from tests.own_games import (
    CHANGING,
    FLAWED,
    MISNUMBERED,
    MISSHAPEN,
    SOUND,
    Mancala,
    Noughts,
    Stones,
    variant,
)


def first_move(state):
    return state.moves()[0]


def zero(state):
    return 0


def zeros(state):
    return 0, 0


def bounded(state, depth):
    return gt.maxn(state, depth, zeros, prune="speculative", bounds=gt.Bounds(0, -9, 9))


USES = {
    "minimax": lambda state, depth: gt.minimax(state, depth, zero),
    "alphabeta": lambda state, depth: gt.alphabeta(state, depth, zero),
    "recorded": lambda state, depth: gt.alphabeta(state, depth, zero, record=True),
    "deepen": lambda state, depth: gt.deepen(state, zero, depth=depth),
    "maxn": lambda state, depth: gt.maxn(state, depth, zeros),
    "pruned": bounded,
    "paranoid": lambda state, depth: gt.paranoid(state, depth, zeros),
    "best_reply": lambda state, depth: gt.best_reply(state, depth, zeros),
    "uct": lambda state, depth: gt.uct(state, 4 * depth),
    "budgeted": lambda state, depth: gt.budgeted(gt.alphabeta, zero, nodes=9 * depth)(state),
    "expand": lambda state, depth: gt.expand(state, depth, zero),
    "match": lambda state, _: gt.match(state, {"a": first_move, "b": first_move}, progress=False),
}
EVERY_USE = pytest.mark.parametrize("use", USES)


@EVERY_USE
@pytest.mark.parametrize("depth", [1, 5])
@pytest.mark.parametrize("slip", CHANGING)
def test_a_position_that_changes_is_refused_with_the_advice_to_copy(slip, depth, use):
    if (slip, use) == ("in place", "best_reply"):  # There, with_player makes the copy.
        use = "paranoid"
    with pytest.raises(ValueError, match=r"play\(move\) changes.*Copy the board"):
        USES[use](CHANGING[slip](), depth)


def test_a_change_is_caught_though_the_moves_stay_the_same():
    def play(self, move):
        self.taken[0] += move
        return type(self)(self.left, 1 - self.turn)

    def moves(self):
        return [1, 2] if self.taken[0] < 40 else []

    start = variant(Stones, play=play, moves=moves, taken=[0])()
    start.taken = type(start).taken
    with pytest.raises(ValueError, match="Copy the board"):
        gt.minimax(start, 1, zero)


@EVERY_USE
@pytest.mark.parametrize("depth", [1, 5])
@pytest.mark.parametrize("slip", MISNUMBERED)
def test_players_who_are_numbered_otherwise_are_refused(slip, depth, use):
    with pytest.raises(ValueError, match=r"player is (2|-1) here.*Players count from 0"):
        USES[use](MISNUMBERED[slip](), depth)


@EVERY_USE
@pytest.mark.parametrize("slip", MISSHAPEN)
def test_a_misshapen_member_works_or_is_named(slip, use):
    game, member = MISSHAPEN[slip]
    try:
        found = USES[use](game(), 5)
    except ValueError as error:
        assert re.search(rf"\b{member}\(", str(error))
    else:
        if isinstance(found, gt.Result):
            assert found.value == USES[use](Stones(), 5).value
        elif use == "match":
            assert all(not game.note or f"{member}(" in game.note for game in found.games)


@pytest.mark.parametrize("search", [gt.minimax, gt.maxn, gt.paranoid, gt.best_reply, gt.expand])
def test_the_keys_of_a_dict_are_never_read_as_estimates(search):
    with pytest.raises(ValueError, match="evaluate must give"):
        search(Stones(), 1, lambda state: {gt.P1: 1, gt.P2: -1})


def test_expand_takes_a_list_of_estimates():
    assert gt.expand(Stones(), 1, lambda state: [2, 3]) == gt.tree('["1"=(2, 3), "2"=(2, 3)]')


@EVERY_USE
@pytest.mark.parametrize("game", SOUND)
def test_a_sound_game_is_searched_in_silence(game, use):
    start = game()
    if start.player is gt.CHANCE or (use == "best_reply" and isinstance(start, Mancala)):
        start = Stones()
    with warnings.catch_warnings(action="error"):
        assert USES[use](start, 3) is not None


def test_a_search_of_a_sound_game_plays_no_move_but_its_own():
    played = []
    game = variant(Noughts, play=lambda s, move: played.append(move) or Noughts.play(s, move))
    assert gt.alphabeta(game(), 4, zero).nodes - 1 == len(played)


def test_a_readers_own_exception_passes_through_a_search():
    with pytest.raises(KeyError, match="mine"):
        gt.minimax(Stones(), 1, lambda state: {}["mine"])


@pytest.mark.parametrize(("game", "mistake"), FLAWED)
def test_the_check_names_each_flaw_and_its_place(game, mistake):
    report = gt.check("game", game())
    assert (report.ok, report.mistake) == (False, mistake), report
    assert mistake == "not-a-game" or re.search("at the start|after the moves", report.message)


def test_the_moves_in_a_report_lead_to_the_flaw():
    def moves(self):
        return Noughts.moves(self) * (2 if str(self).startswith("XO") else 1)

    state = variant(Noughts, moves=moves)()
    for move in ast.literal_eval(re.search(r"moves (\[.*\])", gt.check("game", state).message)[1]):
        state = state.play(move)
    assert str(state).startswith("XO")


def test_the_check_leaves_the_readers_position_as_it_was():
    start = CHANGING["shared rows"]()
    rows = copy.deepcopy(start.rows)
    assert not gt.check("game", start) and start.rows == rows


OURS = [gt.Nim(3, 4), gt.TicTacToe(), gt.Checkers(), gt.Reversi(), gt.Tricks(), gt.Dice()]


@pytest.mark.parametrize("start", [*(g() for g in SOUND), *OURS, gt.ConnectFour(), gt.zipper(3)])
def test_the_check_passes_a_sound_game_and_says_how_to_search_it(start):
    report = gt.check("game", start)
    assert report.ok, report
    has_three = isinstance(start, gt.Reversi | gt.Tricks | gt.Tree)
    assert ("gt.maxn" in report.message) == has_three


@pytest.mark.parametrize(("board", "estimate"), [("XX./OO./...", 2), ("XX./OO./X..", -2)])
@pytest.mark.parametrize(
    "use", [gt.minimax, gt.alphabeta, lambda s, d, e: gt.deepen(s, e, depth=d)]
)
@pytest.mark.parametrize("depth", [1, 3])
def test_an_estimate_that_passes_a_win_gets_one_warning_at_the_readers_line(
    board, estimate, use, depth
):
    with pytest.warns(UserWarning, match="passes the score of a win, 1,.*scale payoffs") as caught:
        use(gt.TicTacToe(board), depth, lambda state: estimate)
    assert [warning.filename for warning in caught] == [__file__]


def test_an_estimate_that_a_larger_win_could_match_gets_no_warning():
    def lead(state):
        return state.pits[3] - state.pits[7]

    with warnings.catch_warnings(action="error"):
        gt.alphabeta(gt.TicTacToe("XX./OO./..."), 1, lambda state: 0.9)
        assert gt.deepen(Mancala(), lead, depth=9).depth == 9


def test_a_budget_stops_deepening_once_the_game_is_solved():
    state = gt.Reversi()
    while sum(state.discs()) < 35:
        state = state.play(state.moves()[0])
    assert gt.budgeted(gt.best_reply, gt.Reversi.discs, nodes=1000)(state).depth == 1


def test_a_named_tuple_that_shares_its_list_is_refused():
    class Pile(NamedTuple):
        taken: list
        player: int = 0

        def moves(self):
            return [1, 2] if sum(self.taken) < 30 else []

        def play(self, move):
            self.taken.append(move)
            return Pile(self.taken, 1 - self.player)

        def payoffs(self):
            return 1, -1

    with pytest.raises(ValueError, match=r"changes the position that it is called on \(its taken"):
        gt.minimax(Pile([]), 1, zero)


def test_a_cache_is_looked_into_once_and_not_at_every_search():
    played = []

    def play(self, move):
        played.append(move)
        self.count += 1
        return Stones.play(self, move)

    start = variant(Stones, play=play, count=0)()
    start.count = 0
    gt.minimax(start)
    played.clear()
    assert gt.minimax(start).nodes - 1 == len(played)
