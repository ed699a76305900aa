"""Practice on a reader's own tree, and the problems whose answers are windows or ranges."""

from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gtbook as gt
from gtbook.theory.spans import ANYWHERE, NOWHERE, Span
from gtbook.tutor.answers.key import Key
from gtbook.tutor.problems.cuts import first_error
from gtbook.tutor.problems.dealing import deal
from gtbook.tutor.problems.problem import judge_part, question_picture
from tests import generated, oracles

TIE = "[a=3, b=[c=3, z=0]]"


def checked(control):
    control._check()
    return control._status.value


@pytest.mark.parametrize(("strict", "verdict"), [(False, "z is never read"), (True, "(b) Right")])
def test_a_claim_that_nothing_is_skipped_is_judged_under_either_convention(strict, verdict):
    control = gt.practice("alphabeta", tree=TIE, strict=strict)
    assert verdict in checked(control)
    assert ("do not cut on ties" in control._rules.value) == strict
    assert "New problem" not in str([getattr(w, "children", ()) for w in control.children])


def test_a_cut_on_a_tie_is_explained_where_ties_do_not_cut():
    report = gt.practice("alphabeta", tree=TIE, strict=True).problem.judge("z")
    assert "a tie does not cut" in report.message


def test_a_new_problem_keeps_the_convention():
    control = gt.practice("windows", strict=True)
    control._deal()
    assert "do not cut on ties" in control._rules.value


@generated.quick(60)
@given(
    st.tuples(st.just("chance-pruning"), generated.trees(generated.zero_sum, depth=4, chance=0.3))
    | st.tuples(st.just("alphabeta"), generated.trees(generated.zero_sum, depth=4, infinite=True))
    | st.tuples(st.just("branch-and-bound"), generated.trees(generated.scoring, gaps=0.2)),
    st.booleans(),
)
def test_a_slip_on_any_leaf_of_any_tree_is_explained_at_that_leaf(problem, strict):
    skill, tree = problem
    if tree.player is gt.CHANCE or ("~" not in str(tree) and skill == "branch-and-bound"):
        return
    problem = gt.practice(skill, tree=tree, strict=strict and "and" not in skill).problem
    right = problem.answer
    for leaf in [node.name for _, node in oracles.walk(problem.tree) if not node.moves()][:12]:
        message = problem.judge(right ^ {leaf}).message
        assert message.startswith(f"{leaf} is ") and ("never read" in message) == (leaf in right)


def test_a_bound_whose_own_player_moves_is_not_said_to_need_a_last_child():
    tree = gt.tree("A=P1[B=(5,4,1), C=P2[D=(3,3,4), E=P1[F=(4,2,4), G=(6,4,0)]]]")
    why = first_error(gt.maxn(tree, prune="speculative"), {"G"})
    assert why.endswith("P1's 5 does not come down this far: P1 also moves at E.")


def test_the_limits_of_an_own_tree_may_be_wider_than_its_leaves():
    tree = "[5, chance[0, z=9]]"
    assert gt.practice("chance-pruning", tree=tree).problem.answer == {"z"}
    wider = gt.practice("chance-pruning", tree=tree, scores=(0, 20)).problem
    assert wider.answer == set() and "from 0 to 20" in wider.question
    assert "anything from 0 to 10" in wider.judge("z").message


def test_a_wrong_window_is_traced_to_where_each_end_comes_from():
    problem = gt.practice("windows", tree="A=[3, B=[5, C=[1, 2]]]").problem
    assert problem.judge("B = (3, ∞), C = (3, 5)")
    assert problem.judge({"B": (3, inf), "C": (-inf, 5)}).message == (
        "At C, α is 3, P1's best so far at A. β is 5, P2's best so far at B. "
        "You have (−∞, 5) there."
    )


def test_the_unknown_leaf_is_not_shown_and_a_wrong_range_gets_an_x_to_try():
    problem = gt.practice("unknown-leaf", tree="[a=3, b=[x=77, z=9]]").problem
    picture = question_picture(problem)
    assert "77" not in picture.alt and ">77<" not in picture.svg
    chosen, skipped = problem._kind.parts
    assert judge_part(chosen, problem.tree, "x >= 3").reason.startswith("Try x = 3. At ")
    assert judge_part(skipped, problem.tree, "x < 3").reason.startswith(
        "Try x = 3. z is never read"
    )
    assert judge_part(skipped, problem.tree, "any x").reason.startswith("Try x = 4. z is read")


@pytest.mark.parametrize(
    ("span", "spellings"),
    [
        (
            Span(-inf, 3, False, True),
            "x<=3|X ≤ 3|3 >= x|x =< 3.0|(-inf, 3]|for x <= 3|-∞ < x ≤ 6/2",
        ),
        (Span(-2, inf, False, False), "x > −2|-2<x|x in (-2, ∞)|(-2, inf]"),
        (Span(2, 5, False, True), "2 < x <= 5|5 ≥ x > 2|(2,5]"),
        (Span(3, 3, True, True), "x = 3|x == 3|[3, 3]"),
        (ANYWHERE, "any x|Always|all|(-inf, inf)"),
        (NOWHERE, "no x|never|none|5 < x < 2"),
    ],
)
def test_a_range_may_be_written_any_way(span, spellings):
    for text in spellings.split("|"):
        assert Key(span).mark(text).is_right, text
    for text in "3", "x", "x < y", "1 < 2 < x", 3, None, "x < 1 or x > 2":
        assert "must be a range" in Key(span).mark(text).flaw
    assert "a range in quotes" in Key(span).mark(3).flaw


def test_a_table_is_shown_as_a_table_and_a_wrong_mix_is_told_its_guarantee():
    problem = gt.practice("mixed", tree=[[7, 2], [3, 5]]).problem
    assert question_picture(problem).alt == "A table. row 1: 7, 2; row 2: 3, 5."
    assert problem.judge("0.29, 0.71") and "sure of only 3.5" in problem.judge("1/2 1/2").message
    assert "value" in deal("mixed", 3).worked().svg


@pytest.mark.parametrize(
    ("skill", "options", "words"),
    [
        ("alphabeta", {"tree": "[1, chance[1, 2]]"}, "chance-pruning"),
        ("minimax", {"strict": True}, "It is for alphabeta, windows"),
        ("alphabeta", {"tree": TIE, "scores": (0, 3)}, "It is for chance-pruning"),
        ("chance-pruning", {"scores": (0, 3)}, "pass tree too"),
        ("chance-pruning", {"tree": "[1, far=9]", "scores": (0, 3)}, "far scores 9"),
        ("unknown-leaf", {"tree": TIE}, "Name the unknown leaf x"),
        ("unknown-leaf", {"tree": "[1, x=2]"}, "no leaf after x"),
        ("branch-and-bound", {"tree": "[low=(0,1,1)] ~ (1,0,0)"}, "fall from 1 to 0 at low"),
        ("ucb", {"tree": "[7/11, 3/6]"}, "a leaf for each of its games"),
        ("mixed", {"tree": [[1, 1], [1, 1]]}, "more than one best mix"),
        ("mixed", {"tree": [[1, 2], [3]]}, "Row 2 has 1 cell"),
        ("nash", {"tree": "[[1, 2], [3, 4, 5]]"}, "Row 2 has 3 cells"),
        ("nash", {"tree": "[[inf, 2], [3, 4]]"}, "Use finite ones"),
    ],
)
def test_refusals(skill, options, words):
    with pytest.raises(ValueError, match=words):
        gt.practice(skill, **options)


@pytest.mark.parametrize(("constant", "selected"), [(1.4, "d"), (1.5, "c"), (0, "d")])
def test_ucb_takes_a_courses_own_constant_wins_and_visits(constant, selected):
    # With 1.4 the sums at the root are 1.098, 1.050 and 1.088; with 1.5, 1.122, 1.118 and 1.152.
    tree = "[a=[d=(16, 26), e=(3, 53)] ~ (60, 79), b=(1, 10), c=(2, 11)]"
    control = gt.practice("ucb", tree=tree, exploration=constant)
    assert control.problem.answer == selected and f"+ {constant} × √" in control.problem.question
    assert "60 of 79" in control._still().alt
    assert "√(ln 100 / 79)" in control.problem.judge("b").message


@pytest.mark.parametrize(
    ("tree", "reason"),
    [
        ("[a=[(1, 2)], b=(1, 3)]", "visits of a after"),
        ("[a=[(1, 5)] ~ (1, 2)]", "a has too few"),
        ("[1, 2]", "wins and visits"),
    ],
)
def test_counts_that_cannot_be_are_refused(tree, reason):
    with pytest.raises(ValueError, match=reason):
        gt.practice("ucb", tree=tree)
