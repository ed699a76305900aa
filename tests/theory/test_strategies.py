import numpy as np
import pytest
from hypothesis import given

import gtbook as gt
from tests import oracles
from tests.generated import many_sided, quick, trees, zero_sum

TREE = gt.example("strategies")
ROWS = {"A": {"t": "q", "j": "b"}, "B": {"t": "w", "n": "e", "p": "g"}}
COLUMNS = {"C": {"q": "h", "r": "k", "w": "p"}, "D": {"q": "j", "r": "k", "w": "n"}}


def reduce(plan):
    """Drop the nodes that the plan's own choices rule out."""
    return {
        path: move
        for path, move in plan.items()
        if all(plan.get(path[:i], step) == step for i, step in enumerate(path))
    }


@quick(100)
@given(trees(many_sided, players=2, depth=3, chance=0.15) | trees(many_sided, players=3, depth=3))
def test_strategies_and_their_counts_equal_brute_force(tree):
    if gt.count_strategies(tree, gt.P2, reduced=False) > 500:
        tree = tree.children[0]
    full = oracles.plans(tree, gt.P2)
    for reduced, plans in (False, full), (True, map(reduce, full)):
        truth = sorted({tuple(sorted(plan.items())) for plan in plans})
        assert (
            sorted(tuple(sorted(s.items())) for s in gt.strategies(tree, gt.P2, reduced)) == truth
        )
        assert gt.count_strategies(tree, gt.P2, reduced) == len(truth)


@quick(100)
@given(trees(many_sided, players=2, depth=3, chance=0.2))
def test_each_cell_is_the_game_of_its_row_against_its_column(tree):
    for player in gt.P1, gt.P2:
        table = gt.payoff_table(tree, player=player)
        rows, columns = list(map(dict, table.rows)), list(map(dict, table.columns))
        cells = [[oracles.follow(tree, a | b)[player] for b in columns] for a in rows]
        assert table.tolist() == cells
        own, other = (rows, columns) if player == gt.P1 else (columns, rows)
        for safest, plans in (table.maximin(), own), (table.minimax(), other):
            assert dict(safest.strategy) == plans[int(safest.label) - 1]
    assert gt.payoff_table(tree, rows[-1:], player=gt.P2).tolist() == cells[-1:]


@quick(100)
@given(trees(zero_sum, depth=3, chance=0.15) | trees(zero_sum, depth=3, infinite=True))
def test_the_whole_table_has_a_saddle_point_at_the_minimax_value(tree):
    table = gt.payoff_table(tree)
    row, column = table.maximin(), table.minimax()
    assert row.value == column.value == oracles.against_all(tree, gt.P1)
    assert gt.play(tree, row.strategy, column.strategy).score == row.value


def test_the_books_tree_has_6_and_8_reduced_strategies_and_24_full_ones():
    counts = [gt.count_strategies(TREE, *who) for who in [(gt.P1,), (gt.P2,), (gt.P1, False)]]
    assert counts == [6, 8, 24]


def test_the_books_paths_and_excerpt_give_their_scores():
    assert [gt.path(TREE, text).score for text in ("t-q-h", "t-r-k-d")] == [7, 1]
    games = [str(gt.play(TREE, a, b)) for a in ROWS.values() for b in COLUMNS.values()]
    assert games == ["t-q-h", "t-q-j-b", "t-w-p-g", "t-w-n-e"]
    table = gt.payoff_table(TREE, ROWS, COLUMNS)
    assert table.tolist() == [[7, 2], [3, 5]]
    assert (table.maximin()[:2], table.minimax()[:2]) == ((3, "B"), (5, "D"))


def test_a_table_is_a_numpy_array_and_what_is_made_of_it_is_plain():
    table = gt.payoff_table(TREE)
    assert isinstance(table, np.ndarray)
    assert {type(made) for made in (table[0], table + 1, table.min(axis=1))} == {np.ndarray}


def test_a_table_turned_on_its_side_says_that_it_has_lost_its_strategies():
    with pytest.raises(ValueError, match="payoff_table"):
        gt.payoff_table(TREE).T.maximin()


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"t": "q"}, "can reach j"),
        ({"t": "z"}, "At t: 'z' is not a legal move"),
        ({"t": "q", "j": "a", "q": "h"}, "P1 does not move at q"),
        ({"zz": "q"}, "No node is named"),
        (["q"], "maps nodes to moves"),
    ],
)
def test_a_faulty_strategy_is_refused_with_its_node(choices, reason):
    with pytest.raises(ValueError, match=reason):
        gt.strategy(TREE, gt.P1, choices)


def test_a_path_must_end_at_a_leaf():
    with pytest.raises(ValueError, match="stops at q"):
        gt.path(TREE, "t-q")


def test_a_path_reads_back_from_its_text_where_nodes_have_no_names():
    tree = gt.tree([[4, 5], [1, 7]])
    assert gt.path(tree, str(gt.path(tree, (1, 0)))).score == 1


def test_a_table_of_p2s_payoffs_gives_what_p2_can_secure():
    tree = gt.tree("[a=[x=3,y=5], b=[z=1,w=9]]")
    table = gt.payoff_table(tree, player=gt.P2)
    safest = table.maximin()
    assert safest.value == table.minimax().value == -gt.minimax(tree).value == -3
    assert min(gt.play(tree, row, safest.strategy).payoffs[gt.P2] for row in table.rows) == -3
    assert "column's least" in table._repr_mimebundle_()["text/html"]
