import random
import re
import warnings
from xml.etree import ElementTree

import pytest
from hypothesis import given

import gtbook as gt
from tests.generated import mangled, quick
from tests.oracles import needs_data, perft, reference

FENS = ["B:W21-32:B1-12", "W:WK19,K23,30:B1,5,K12", "B:BK01,a3:W.", "W:W:BK10"]
PIECES = [*"BWK:,-.? 09", "33", "a1", "h7", "²", "٣"]


def check_reading(fen):
    """A text is refused, or else gives a position that reads back."""
    with warnings.catch_warnings(action="ignore"):
        try:
            state = gt.Checkers(fen)
        except ValueError as error:
            assert str(error).startswith("Cannot read the position")
        else:
            assert gt.Checkers(state.fen) == state
            assert all(state.play(move).player != state.player for move in state.moves())


@quick(400)
@given(mangled(FENS, PIECES))
def test_any_fen_reads_or_is_refused(fen):
    check_reading(fen)


def test_the_start_has_the_published_move_counts():
    assert [perft(gt.Checkers(), depth) for depth in range(1, 7)] == [7, 49, 302, 1469, 7361, 36768]


@needs_data
@pytest.mark.parametrize("case", reference("perft.json", "positions"), ids=lambda case: case["fen"])
def test_every_reference_position_has_its_move_counts(case):
    counts, start = case["counts"][:8], gt.Checkers(case["fen"])
    assert [perft(start, depth + 1) for depth in range(len(counts))] == counts


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("B:W26,27:B22", {"22x31"}),
        ("B:W26,27:BK22", {"22x31x24"}),
        ("B:W22:BK4", {"4-8"}),
        ("B:W6,7,14,15:B2", {"2x9x18", "2x11x18"}),
        ("B:W14,15,22,23:BK10", {"10x17x26x19x10", "10x19x26x17x10"}),
        ("B:W8,11:B4", set()),
    ],
)
def test_crowning_ends_a_jump_kings_do_not_fly_and_every_route_has_its_name(fen, moves):
    assert set(gt.Checkers(fen).moves()) == moves


def test_a_short_capture_is_refused_only_where_it_is_ambiguous():
    assert gt.Checkers("B:W26,27:BK22").play("22x24").fen == "W:W:BK24"
    with pytest.raises(ValueError, match="ambiguous: write 2x9x18 or 2x11x18"):
        gt.Checkers("B:W6,7,14,15:B2").play("2x18")


@pytest.mark.parametrize("written", ["09-13", "9x13", " 9 – 13 ", "9:13"])
def test_a_move_reads_as_people_write_it(written):
    assert gt.Checkers().play(written) == gt.Checkers().play("9-13")


@pytest.mark.parametrize("move", ["11-15", "", None, (22, 18), ["22-18"], "22-18-15"])
def test_a_move_played_twice_or_no_move_at_all_is_refused(move):
    with pytest.raises(ValueError, match="not a legal move"):
        gt.Checkers().play("11-15").play(move)


def test_a_side_with_no_pieces_has_lost():
    state = gt.Checkers("W:W:BK10")
    assert state.moves() == ()
    assert state.payoffs()[gt.P1] > 0


@pytest.mark.parametrize(
    ("fen", "reason"),
    [
        ("B:W33:B1", "no square 33"),
        ("B:W5:B5", "twice"),
        ("B:W9-5:B1", "backwards"),
        ("W5", "side"),
    ],
)
def test_a_bad_fen_builds_no_board(fen, reason):
    with pytest.raises(ValueError, match=reason):
        gt.Checkers(fen)


def test_a_man_on_his_crowning_row_is_kept_with_a_warning():
    with pytest.warns(UserWarning, match="K30"):
        assert gt.Checkers("B:W5:B30").count(gt.P1) == (1, 0)


@pytest.mark.parametrize("depth", range(5))
def test_the_evaluation_is_from_blacks_side_whoever_moves(depth):
    state, guess = gt.Checkers("W:W29-32:B1-3"), gt.Evaluation()
    assert gt.alphabeta(state, depth, guess).value < 0
    assert gt.deepen(state, guess, depth=depth).value < 0


def test_features_equal_a_count_square_by_square():
    rng, state = random.Random(3), gt.Checkers()
    weights = {"men": 7, "kings": 11, "advancement": 2, "back_row": 3, "centre": 5, "mobility": 13}
    while state.moves():
        counts = dict.fromkeys(weights, 0)
        for sign, side in zip((-1, 1), state.fen.split(":")[1:], strict=True):
            for king, square in re.findall(r"(K?)(\d+)", side):
                row = (int(square) - 1) // 4 if sign > 0 else (32 - int(square)) // 4
                counts["kings" if king else "men"] += sign
                counts["advancement"] += sign * row * (not king)
                counts["back_row"] += sign * (not king and not row)
                counts["centre"] += sign * (int(square) in (10, 11, 14, 15, 18, 19, 22, 23))
                lists = f"W{king}{square}:B" if sign < 0 else f"W:B{king}{square}"
                steps = gt.Checkers(f"{side[0]}:{lists}").moves()  # on an empty board
                taken = re.findall(r"\d+", state.fen)
                counts["mobility"] += sign * sum(s.split("-")[1] not in taken for s in steps)
        assert gt.Evaluation.features(state) == counts
        assert gt.Evaluation(**weights)(state) == sum(weights[f] * n for f, n in counts.items())
        state = state.play(rng.choice(state.moves()))


def test_a_win_outranks_every_estimate_and_a_quick_win_a_slow_one():
    state = gt.Checkers("B:W29:BK18,K21")
    values = {
        m: gt.alphabeta(state.play(m), 6, lambda _: float("inf")).value for m in state.moves()
    }
    assert len({value for value in values.values() if value > state.largest_estimate}) > 1
    assert gt.alphabeta(state, 7, lambda _: float("inf")).value == max(values.values()) == 10**9 - 3


def test_the_third_occurrence_of_a_position_is_a_draw():
    positions = [gt.Checkers("B:WK32:BK1")]
    for move in ["1-5", "32-28", "5-1", "28-32"] * 2:
        assert positions[-1].drawn(positions[:-1]) is None
        positions.append(positions[-1].play(move))
    assert "three times" in positions[-1].drawn(positions[:-1])


@pytest.mark.parametrize(("opening", "plies"), [([], 80), (["4-8"], 81)])
def test_forty_moves_each_without_a_capture_or_a_mans_move_are_a_draw(opening, plies):
    positions = [gt.Checkers("B:WK31,K32:BK1,K2,4")]
    positions += [positions[0].play(move) for move in opening]
    while not (reason := positions[-1].drawn(positions[:-1])):
        state = positions[-1]
        afters = (
            state.play(move) for move in state.moves() if move.split("-")[0] not in ("4", "8")
        )
        home = re.compile(r".:WK(2[1-9]|3\d),K\d+:B(K?(\d|1[0-2]),?){3}")
        positions.append(min(filter(lambda s: home.fullmatch(s.fen), afters), key=positions.count))
    assert (len(positions) - 1, reason[:8]) == (plies, "40 moves")


def test_the_board_numbers_its_32_squares():
    texts = ElementTree.fromstring(gt.draw(gt.Checkers()).svg).itertext()
    assert list(map(int, texts)) == list(range(1, 33))


def test_a_fen_may_end_with_counters_of_moves():
    assert gt.Checkers("B:W21-32:B1-12:H0:F1") == gt.Checkers()


def test_a_fen_may_leave_a_colour_out():
    assert gt.Checkers("W:WK18") == gt.Checkers("W:WK18:B")
