"""The names that the checker gives to common mistakes."""

import pytest

import gtbook as gt
from tests.tutor.diagnosing.common_mistakes import RIGHT, WRONG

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


def test_no_wrong_answer_passes_and_nine_in_ten_are_rightly_named():
    reports = [(f.__name__, gt.check(name, f), number) for name, f, number in WRONG]
    assert [name for name, report, _ in reports if report.ok] == []
    missed = {name: r.mistake for name, r, number in reports if r.mistake not in NAMES[number]}
    print(f"{len(WRONG) - len(missed)} of {len(WRONG)} rightly named; the others: {missed}")
    assert len(missed) <= len(WRONG) / 10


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
    assert "takes the first" in report.message and "cut child" not in report.message
