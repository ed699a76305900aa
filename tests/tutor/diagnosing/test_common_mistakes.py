"""The names that the checker gives to common mistakes."""

import pytest

import gtbook as gt
from tests.tutor.diagnosing.common_mistakes import RIGHT, WRONG
from tests.tutor.diagnosing.right_answers import checked

# The names that are right for each numbered mistake.
NAMES = {
    1: {"swapped", "both-maximise", "both-minimise"},
    2: {"wrong-side", "wrong-score"},
    3: {"turn-from-depth"},
    4: {"depth-off-by-one"},
    5: {"finished-game"},
    6: {"finite-start", "no-move"},
    7: {"wrong-move"},
    8: {"no-pruning", "root-window", "no-deep-cuts"},
    9: {"shared-window", "window-not-flipped"},
    10: {"bound-as-tie"},
    11: {"table"},
    12: {"componentwise", "whole-tuples", "always-p1"},
    13: {"deep-pruning", "own-bound"},
    14: {"not-blocked", "no-second-search"},
}


@pytest.mark.parametrize(("name", "function"), RIGHT)
def test_no_right_answer_fails(name, function):
    report = gt.check(name, function)
    assert report.ok, report


# The known misses. A negamax that hands its window down unchanged never cuts, and is told so.
OTHERWISE_NAMED = {"ab_not_flipped": "no-pruning"}


@pytest.mark.parametrize(("name", "function", "number"), WRONG)
def test_a_wrong_answer_is_rightly_named(name, function, number):
    report = (gt.check if number == 10 else checked)(name, function)
    known = OTHERWISE_NAMED.get(function.__name__)
    assert report.mistake == known if known else report.mistake in NAMES[number]


def deep_last_tie(state, maxsum):
    def visit(s, claims):
        if not s.moves():
            return s.payoffs(), None
        claims = dict(claims)
        rivals = [c for who, c in claims.items() if who != s.player]
        kept = None
        for m in s.moves():
            t = visit(s.play(m), claims)[0]
            if kept is None or t[s.player] >= kept[0][s.player]:
                kept = (t, m)
            own = kept[0][s.player]
            if rivals and own + max(rivals) >= maxsum:
                break
            claims[s.player] = max(own, claims.get(s.player, 0))
        return kept

    return visit(state, {})


def test_a_tie_taken_late_is_not_blamed_on_a_cut():
    report = gt.check("deep", deep_last_tie)
    assert "the first on a tie" in report.message and "cut child" not in report.message
