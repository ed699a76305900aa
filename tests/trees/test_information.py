"""Information sets: in the notation, in files, in strategies and pictures, and for the searches."""

import pickle
from copy import deepcopy
from functools import partial
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gtbook as gt
from gtbook.formats.efg import read_efg
from gtbook.formats.efg_writing import write_efg
from gtbook.formats.nfg import read_nfg
from tests.generated import mangled, quick
from tests.hidden import full_strategies, hidden_tree, payoffs_of, seeds

PENNIES = gt.tree("[H=@x[h=1, t=-1], T=@x[h=-1, t=1]]")
NFG = 'NFG 1 R "" { "A" "B" } { { "u" "d" } 2 } "note" { { "" 1, 2 } { "x" 3 1/2 } } 1 0 2 1'


@quick(100)
@given(seeds, st.integers(1, 3), st.booleans())
def test_sets_survive_every_copy(seed, players, recall):
    tree = hidden_tree(seed, players, recall)
    copies = [gt.tree(str(tree)), read_efg(write_efg(tree)), pickle.loads(pickle.dumps(tree))]
    for copy in *copies, gt.expand(tree), tree.mirrored().mirrored(), tree.shifted(0):
        assert copy == tree and hash(copy) == hash(tree)
        for player in range(players):
            assert copy.information_sets(player) == tree.information_sets(player)


def test_equality_sees_the_sets_and_not_their_names():
    assert gt.tree(str(PENNIES).replace("@x", '@"a b"')) == PENNIES
    assert gt.tree(str(PENNIES).replace("@x", "")) != PENNIES
    assert gt.minimax(gt.tree("[@x[1, 2], @y[3, P1@x[4, 5]]]")).value == 3  # Each is alone.


@quick(100)
@given(seeds, st.booleans())
def test_strategies_and_tables_are_those_of_brute_force(seed, recall):
    tree = hidden_tree(seed, recall=recall)

    def leaves(node, choices):
        below = [node.children[choices[id(node)]]] if id(node) in choices else node.children
        return id(node), *(leaf for child in below for leaf in leaves(child, choices))

    for player in gt.P1, gt.P2:
        full = list(full_strategies(tree, player))
        reduced = {leaves(tree, plan) for plan in full}
        for is_reduced, count in (False, len(full)), (True, len(reduced)):
            listed = list(gt.strategies(tree, player, is_reduced))
            assert (
                len(set(listed))
                == len(listed)
                == gt.count_strategies(tree, player, is_reduced)
                == count
            )
    table = gt.payoff_table(tree, player=gt.P2)
    assert table.tolist() == [
        [gt.play(tree, dict(a), dict(b)).payoffs[1] for b in table.columns] for a in table.rows
    ]
    cells = {
        payoffs_of(tree, a | b)[1]
        for a in full_strategies(tree, 0)
        for b in full_strategies(tree, 1)
    }
    assert set(table.flat) == cells


def test_a_strategy_makes_one_choice_for_a_set():
    plan = gt.strategy(PENNIES, gt.P2, {"x": "t"})
    assert (plan["H"], plan["T"], len(plan), str(plan)) == ("t", "t", 1, "x→t")
    assert plan == gt.strategy(PENNIES, gt.P2, {"T": "t"}) == gt.payoff_table(PENNIES).columns[1]
    with pytest.raises(ValueError, match="same move at them all"):
        gt.strategy(PENNIES, gt.P2, {"H": "t", "T": "h"})


def test_a_click_in_the_picker_moves_the_whole_set():
    picker = gt.strategy_picker(PENNIES)
    picker._pick(str(list(picker._figure.scene).index((1, 1))))
    assert "x→t" in picker._canvas.steps[0][0] and "H-t scores -1" in picker._canvas.steps[0][0]


def test_every_kind_of_picture_has_the_dashed_line(tmp_path):
    picture = gt.draw(PENNIES)
    picture.save(tmp_path / "a.tikz")
    assert (
        "P2 cannot tell apart node 1 (H) and node 2 (T)." in picture.alt
        and 'stroke-dasharray="6 4"' in picture.svg
    )
    assert (
        "constraint=false" in picture.dot and "thick, dashed" in (tmp_path / "a.tikz").read_text()
    )
    ElementTree.fromstring(gt.draw(gt.Poker("kuhn"), 3).svg)
    assert gt.draw(gt.Poker("kuhn"), 3).alt.count("P1 cannot tell apart") == 3


def zero(state):
    return 0


SEARCHES = [
    gt.minimax,
    gt.alphabeta,
    gt.maxn,
    partial(gt.maxn, prune="speculative"),
    gt.paranoid,
    gt.best_reply,
    gt.uct,
    partial(gt.deepen, evaluate=zero, depth=2),
    gt.budgeted(gt.alphabeta, zero, nodes=100),
    gt.unsound.deep,
    gt.unsound.first_attempt,
    gt.solve,
    gt.outcomes,
    gt.equilibria,
    gt.deviations,
    gt.best_first,
    gt.could_skip,
    gt.tie_explorer,
    partial(gt.sweep, leaf=("H", "h")),
]


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("game", [PENNIES, PENNIES["H"], gt.Poker("kuhn").play("K").play("J")])
def test_no_search_may_peek(search, game):
    with pytest.raises(ValueError, match=r"needs perfect information.*gt\.nash.*gt\.cfr"):
        search(game)


def test_a_wrapper_around_an_open_tree_hides_nothing():
    class Wrapped:
        def __getattr__(self, name):
            return getattr(gt.tree([[1, 2], 0]), name)

    assert gt.minimax(Wrapped()).value == 1


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[@x[1, 2], @x[1, 2, 3]]", "same moves.*column 12"),
        ("[@x[a=1, b=2], @x[b=1, a=2]]", "same moves"),
        ("chance@x[1, 2]", "Chance has no information sets"),
        ("P1@[1, 2]", "Expected a name"),
        ("P1@", "Expected a name"),
    ],
)
def test_a_set_that_cannot_be_is_refused_with_its_place(text, reason):
    with pytest.raises(ValueError, match=reason):
        gt.tree(text)


def test_both_forms_of_nfg_read_with_the_first_player_changing_fastest(tmp_path):
    tree = gt.tree("[u=@x[1=(1, 2), 2=(3, 1/2)], d=@x[1=(0, 0), 2=(1, 2)]]")
    assert read_nfg(NFG) == tree == read_nfg(NFG.partition('"note"')[0] + "1 2 0 0 3 .5 1 2")
    gt.save(tree, tmp_path / "a.nfg")
    assert gt.load(tmp_path / "a.nfg") == tree
    for other in "[[1, 2], [3, 4]]", "[1, [2, 3]]", "[@x[1, inf], @x[1, 2]]":
        with pytest.raises(ValueError, match="holds only a table"):
            gt.save(gt.tree(other), tmp_path / "a.nfg")
    with pytest.raises(ValueError, match="at most 1,000,000 cells"):
        read_nfg('NFG 1 R "" { "" "" } { 99999 99999 } 1')


@quick(300)
@given(mangled([NFG], [*'{}," /-', " 0 ", " 3 ", "9" * 30, "1e999"]))
def test_any_nfg_reads_or_is_refused_with_its_place(text):
    try:
        tree = read_nfg(text)
    except ValueError as error:
        assert "(line " in str(error)
    else:
        assert gt.tree(str(tree)) == tree


@quick(50)
@given(seeds)
def test_the_observations_give_the_sets_even_where_equal_nodes_are_each_alone(seed):
    for tree in hidden_tree(seed), gt.tree("[[1, 2], [1, 2]]"):
        groups = {}
        for node in tree.nodes():
            if node.children and node.player == gt.P2:
                groups.setdefault(node.observation(), []).append(node)
        assert list(groups.values()) == tree.information_sets(gt.P2)


def test_a_deep_copy_of_a_strategy_still_knows_a_node_that_is_in_no_set():
    game = gt.tree("[a=@x[l=1, r=0], b=@x[l=0, r=2], c=[l=3, r=0]]")
    strategy = {node.observation(): node.moves()[0] for node in game.nodes() if node.children}
    assert deepcopy(strategy) == strategy
