import functools
import itertools
import random
from fractions import Fraction

import pytest
from hypothesis import given

import gtbook as gt
from tests import oracles
from tests.generated import baited, many_sided, narrow, quick, trees, zero_sum

SEARCHES = ["immediate", "shallow", "last-branch", "speculative"]
TIES = ["first", "last", lambda payoffs, player: -payoffs[player - 1]]
GAMES = trees(many_sided) | trees(many_sided, chance=0.15) | trees(narrow) | trees(baited)
BET = "P1[(5,4,1), P2[(3,3,4), P3[(4,2,4), {}], {}]]".format


@functools.cache
def narrow_trees():
    rng = random.Random(0)
    return [narrow(rng) for _ in range(300)] + [baited(rng) for _ in range(500)]


def wrong_answers(search, ties="first"):
    results = ((search(tree), oracles.maxn(tree, ties)) for tree in narrow_trees())
    return sum((result.value, result.line) != truth for result, truth in results)


@quick(400)
@given(GAMES)
def test_every_sound_method_gives_the_true_tuple_and_line(tree):
    for ties in TIES:
        truth = oracles.maxn(tree, ties)
        for method in [None, *SEARCHES]:
            result = gt.maxn(tree, ties=ties, prune=method, record=False)
            assert (result.value, result.line) == truth


@pytest.mark.parametrize("method", SEARCHES[1:])
@pytest.mark.parametrize("ties", TIES)
def test_no_narrow_deep_tree_fools_a_sound_method(method, ties):
    assert (
        wrong_answers(functools.partial(gt.maxn, prune=method, ties=ties, record=False), ties) == 0
    )


@pytest.mark.parametrize("search", [gt.unsound.deep, gt.unsound.first_attempt])
def test_the_same_trees_fool_both_unsound_methods(search):
    assert wrong_answers(functools.partial(search, record=False)) >= 5


def test_the_same_trees_include_lost_bets():
    records = (gt.maxn(tree, prune="speculative").record for tree in narrow_trees())
    assert sum(any(event.kind == "again" for event in record.events) for record in records) >= 5


@quick(200)
@given(GAMES)
def test_every_tuple_and_inequality_in_the_record_is_true(tree):
    for method, ties in itertools.product([None, *SEARCHES], TIES[:2]):
        result = gt.maxn(tree, prune=method, ties=ties, record=True)
        for node, value in result.values.items():
            assert value == oracles.maxn(tree[node], ties)[0]
        for why in [event.why for event in result.record.events if event.kind == "cut"]:
            claimed = sum(score for _, score in why.bounds) + why.own + why.others
            assert claimed > why.limit if why.strict else claimed >= why.limit
        assert result.leaves == sum(event.kind == "read" for event in result.record.events)


@quick()
@given(GAMES)
def test_each_method_up_to_last_branch_reads_no_more_than_the_one_before(tree):
    leaves = [gt.maxn(tree, prune=method).leaves for method in [None, *SEARCHES[:3]]]
    assert leaves == sorted(leaves, reverse=True)


@quick()
@given(trees(zero_sum))
def test_deep_pruning_is_right_for_two_players_with_a_constant_sum(tree):
    assert gt.unsound.deep(tree).value == oracles.maxn(tree)[0]


@pytest.mark.parametrize("method", [None, *SEARCHES])
@pytest.mark.parametrize("players", [3, 4])
def test_pruning_is_right_at_cards_where_turns_do_not_rotate(method, players):
    def guess(deal):
        return tuple(won + Fraction(3 - sum(deal.won), players) for won in deal.won)

    for seed, depth in itertools.product(range(3), [-1, 5]):
        deal = gt.Tricks(players, 3, seed=seed)
        limit = () if depth < 0 else (depth, guess)
        result = gt.maxn(deal, *limit, prune=method, bounds=gt.Bounds(3))
        assert (result.value, result.line) == oracles.maxn(deal, "first", depth, guess)


@pytest.mark.parametrize(
    ("text", "value", "leaves"),
    [
        ("P1[(6,2,2), P2[(3,5,2), (1,7,2)]]", (6, 2, 2), {"immediate": 3, "shallow": 2}),
        (
            "P1[(5,4,1), P2[(3,3,4), P3[(4,2,4), (0,5,5)]]]",
            (5, 4, 1),
            {"shallow": 4, "last-branch": 3},
        ),
        (BET("(1,4,5)", "(2,2,6)"), (5, 4, 1), {"last-branch": 5, "speculative": 4}),
        (BET("(0,5,5)", "(6,4,0)"), (5, 4, 1), {"speculative": 6}),
        (BET("(0,4,6)", "(6,4,0)"), (5, 4, 1), {"speculative": 6}),
        (BET("(0,4,6), (5,5,0)", "(6,4,0)"), (5, 4, 1), {"speculative": 7}),
        ("P1[(6,2,2), P1[(5,3,2), (9,1,0)]]", (9, 1, 0), {"shallow": 3}),
    ],
)
def test_the_smallest_trees_give_their_values_and_leaf_counts(text, value, leaves):
    results = {method: gt.maxn(gt.tree(text), prune=method) for method in SEARCHES}
    assert {result.value for result in results.values()} == {value}
    assert {method: results[method].leaves for method in leaves} == leaves


@pytest.mark.parametrize("method", [None, *SEARCHES])
@pytest.mark.parametrize(
    ("text", "value"),
    [("P1[(5,4,1), P2[(5,5,0), (6,2,2)]]", (5, 5, 0)), (BET("(0,4,6)", "(6,4,0)"), (6, 4, 0))],
)
def test_a_tie_is_not_cut_away_when_the_last_child_wins_ties(method, text, value):
    assert gt.maxn(gt.tree(text), prune=method, ties="last").value == value


@pytest.mark.parametrize(
    ("name", "method", "reason"),
    [("shallow", "shallow", "6 + 5 ≥ 10"), ("last-branch", "last-branch", "5 + 3 + 4 ≥ 10")],
)
def test_a_cut_carries_its_inequality_and_leaves_its_node_without_a_value(name, method, reason):
    result = gt.maxn(gt.example(name), prune=method)
    assert [str(event.why) for event in result.record.events if event.kind == "cut"] == [reason]
    assert "C" not in result.values


def test_a_second_search_carries_its_cause():
    events = gt.maxn(gt.example("bet-lost"), prune="speculative").record.events
    assert [tuple(e.why) for e in events if e.kind == "again"] == [((6, 4, 0), 3, (gt.P1,))]


@pytest.mark.parametrize(
    ("search", "name"), [(gt.unsound.deep, "deep"), (gt.unsound.first_attempt, "first-attempt")]
)
def test_an_unsound_method_returns_the_wrong_root_and_says_that_it_may(search, name):
    result = search(gt.example(name))
    assert (result.value, gt.maxn(gt.example(name)).value) == ((6, 2, 2), (5, 4, 1))
    assert "may be wrong" in repr(result)


def test_the_leaf_that_deep_pruning_skips_decides_the_root():
    tree = gt.example("deep")
    [skipped] = gt.unsound.deep(tree).skipped
    assert gt.maxn(tree.with_leaf(skipped, (4, 4, 2))).value == (6, 2, 2)


@pytest.mark.parametrize("branching", [2, 3, 4])
def test_shallow_pruning_reaches_korfs_best_case(branching):
    def grow(depth, mover, payoffs):
        if not depth:
            return payoffs
        little = Fraction(min(payoffs), 4)
        greedy = tuple(10 - 2 * little if p == mover % 3 else little for p in range(3))
        rest = [grow(depth - 1, mover + 1, greedy) for _ in range(branching - 1)]
        return [grow(depth - 1, mover + 1, payoffs), *rest]

    counts = [1, branching]
    while len(counts) < 6:
        counts.append(counts[-1] + (branching - 1) * counts[-2])
    made = [gt.tree(grow(depth, 1, (4, 3, 3))) for depth in range(6)]
    assert [gt.maxn(tree, prune="shallow").leaves for tree in made] == counts


@pytest.mark.parametrize(("players", "b"), [(3, 2), (3, 3), (3, 4), (4, 2), (4, 3), (2, 3)])
def test_equal_leaves_reach_the_best_cases_of_speculative_and_paranoid_search(players, b):
    nested, counts = (1,) * players, []
    for d in range(7):
        recurrence = sum((b - 1) ** j * count for j, count in enumerate(counts[::-1][:players]))
        counts.append(b**d if d < players else recurrence)
        tree, mine = gt.tree(nested), -(-d // players)
        assert gt.maxn(tree, prune="speculative", record=False).leaves == counts[d]
        assert gt.paranoid(tree, record=False).leaves == b**mine + b ** (d - mine) - 1
        nested = [nested] * b


@pytest.mark.parametrize(
    ("branching", "count", "unordered", "best_first"),
    [
        (2, 300, [99, 89, 85, 85, 53], [98, 70, 61, 61, 30]),
        (3, 60, [99, 81, 72, 67, 20], [97, 51, 42, 35, 12]),
        (4, 20, [98, 74, 63, 55, 9], [96, 39, 32, 22, 7]),
    ],
)
def test_the_share_of_leaves_read_on_random_trees_is_as_tabled(
    branching, count, unordered, best_first
):
    def read(for_maxn, for_paranoid):
        results = [gt.maxn(for_maxn, prune=method, record=False) for method in SEARCHES]
        return [result.leaves for result in [*results, gt.paranoid(for_paranoid, record=False)]]

    def paranoid_order(node):
        if not node.children:
            return node.payoffs()[gt.P1], node.payoffs()
        below = sorted(
            map(paranoid_order, node.children), key=lambda c: c[0], reverse=not node.player
        )
        return below[0][0], [nested for _, nested in below]

    made = [gt.random_tree(6, branching, players=3, seed=seed) for seed in range(count)]
    as_made = [read(tree, tree) for tree in made]
    ordered = [read(gt.best_first(tree), gt.tree(paranoid_order(tree)[1])) for tree in made]
    for rows, table in (as_made, unordered), (ordered, best_first):
        shares = [100 * sum(column) / count / branching**6 for column in zip(*rows, strict=True)]
        assert shares == pytest.approx(table, abs=2.5)


@pytest.mark.parametrize("wrap", [gt.tree, oracles.Plain])
@pytest.mark.parametrize(
    ("bounds", "fault"),
    [
        (gt.Bounds(9), "above maxsum"),
        (gt.Bounds(10, minp=2), "below minp"),
        (gt.Bounds(10, maxp=5), "above maxp"),
        (gt.Bounds(11, minsum=11), "below minsum"),
    ],
)
def test_a_leaf_outside_the_bounds_is_refused(wrap, bounds, fault):
    with pytest.raises(ValueError, match=fault):
        gt.maxn(wrap(gt.tree("[(6,3,1), (4,3,3)]")), prune="shallow", bounds=bounds)


def test_a_zero_sum_shift_makes_minp_negative_and_changes_no_move():
    tree = gt.example("last-branch")
    shifted = tree.with_sum(0)
    assert gt.Bounds.of(shifted).minp == Fraction(-10, 3)
    assert gt.maxn(shifted, prune="last-branch").skipped == ["G"]


@pytest.mark.parametrize(
    ("state", "options", "reason"),
    [
        (gt.Tricks(), {"prune": "shallow"}, "pass bounds"),
        (gt.tree("[1, inf]"), {"prune": "shallow"}, "finite"),
        (gt.tree([1]), {"prune": "deep"}, "prune is one of"),
        (gt.tree([1]), {"ties": "random"}, "ties is"),
    ],
)
def test_pruning_refuses_what_it_cannot_do(state, options, reason):
    with pytest.raises(ValueError, match=reason):
        gt.maxn(state, **options)
