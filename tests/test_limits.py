"""Up to each limit everything works, and past it there is a refusal."""

import decimal
import functools
import pickle
from functools import partial

import pytest

import gtbook as gt
from gtbook import limits
from tests.oracles import Endless

DEEPEST = {
    "choices": "[1, " * limits.PLIES + "2" + "]" * limits.PLIES,
    "chance": "[chance[1, " * (limits.PLIES // 2) + "2" + "]]" * (limits.PLIES // 2),
}


def nested(depth, width):
    return functools.reduce(lambda inner, _: [inner] * width, range(depth), 1)


def holding_itself():
    items = [1]
    items.append(items)
    return items


@pytest.mark.parametrize("kind", DEEPEST)
def test_the_deepest_tree_is_copied_saved_and_read(kind, tmp_path):
    tree = gt.tree(DEEPEST[kind])
    gt.save(tree, tmp_path / "deep.efg")
    copies = [
        gt.tree(str(tree)),
        gt.load(tmp_path / "deep.efg"),
        gt.expand(tree),
        pickle.loads(pickle.dumps(tree)),
        tree.shifted(0),
    ]
    assert tree.height == limits.PLIES
    assert copies == [tree] * 5


@pytest.mark.parametrize("kind", DEEPEST)
def test_the_deepest_tree_is_solved_every_way(kind):
    tree = gt.tree(DEEPEST[kind])
    profile = next(gt.equilibria(tree))
    values = [
        gt.alphabeta(tree).value,
        gt.paranoid(tree).value,
        gt.maxn(tree, prune="speculative").value[0],
        gt.unsound.deep(tree).value[0],
        gt.deepen(tree, lambda _: 0, depth=limits.PLIES).value,
        gt.minimax(gt.best_first(tree)).value,
        gt.payoff_table(tree).maximin().value,
        gt.play(tree, profile).score,
        min(gt.outcomes(tree))[0],
    ]
    assert values == [gt.minimax(tree).value] * 9
    assert gt.deviations(tree, profile) == []


def test_the_deepest_tree_is_drawn_and_stepped():
    result = gt.maxn(gt.zipper(limits.PLIES), prune="speculative")
    assert gt.draw(result).dot.count("->") == 2 * limits.PLIES
    assert gt.step(result).sentences[-1].startswith("Done")


def test_a_very_wide_node_is_searched_with_a_record_and_drawn_as_a_stub():
    tree = gt.tree([0] * 20_000 + [1])
    assert gt.alphabeta(tree, record=True).move == 20_000
    assert "+20,001 nodes" in gt.draw(tree).svg


def test_a_table_of_half_a_million_cells_shows_a_part_and_finds_its_last_column():
    table = gt.payoff_table(gt.tree([[2, 1]] * 15))
    assert "Part of 15 rows and 32,768 columns" in table._repr_mimebundle_()["text/html"]
    assert table.minimax()[:2] == (1, "32768")


def test_an_average_too_long_to_print_is_shown_rounded():
    tree = gt.tree("chance[" + ", ".join(f"1/{10**290 + i}" for i in range(20)) + "]")
    assert "value 1e-290" in repr(gt.minimax(tree))


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda: gt.tree("[" * 10**5), "300 plies"),
        (lambda: gt.tree(nested(5000, 1)), "300 plies"),
        (lambda: gt.tree(nested(200, 2)), "2,000,000 nodes"),
        (lambda: gt.tree(holding_itself()), "holds itself"),
        (lambda: gt.tree("1e999999999"), "300 digits"),
        (lambda: gt.tree("9" * 10**5), "300 digits"),
        (lambda: gt.tree([10**5000]), "300 digits"),
        (lambda: gt.tree([decimal.Decimal("1e-999999999")]), "300 digits"),
        (lambda: gt.tree(f"chance[1/{10**200}: 1, 1/{10**200 + 1}: 2, 3]"), "300 digits"),
        (lambda: gt.tree([(0,) * 101]), "100 players"),
        (lambda: gt.random_tree(7, 10), "2,000,000 nodes"),
        (lambda: gt.random_tree(300, (1, 2)), "2,000,000 nodes"),
        (lambda: gt.random_tree(scores=5), r"\(least, most\)"),
        (lambda: gt.zipper(301), "1 to 300"),
        (lambda: gt.expand(Endless()), "300 plies"),
        (lambda: gt.minimax(Endless()), "may never end"),
        (lambda: gt.alphabeta(gt.Checkers()), "may never end"),
        (lambda: gt.alphabeta(Endless(), 10**6, lambda _: 0), "may never end"),
        (lambda: gt.maxn(Endless(), prune="speculative", bounds=gt.Bounds(0)), "may never end"),
        (lambda: gt.uct(Endless()), "10,000 plies"),
        (lambda: gt.minimax(gt.TicTacToe(), record=True), "100,000 nodes"),
        (lambda: gt.payoff_table(gt.random_tree(6, 3)), "1,000,000 cells"),
        (lambda: gt.tournament(gt.Reversi(), dict.fromkeys(range(200), min)), "1,000,000 games"),
    ],
)
def test_past_a_limit_there_is_a_refusal_that_names_it(attempt, reason):
    with pytest.raises(ValueError, match=reason):
        attempt()


def test_nodes_are_counted_as_a_tree_is_read_or_expanded(monkeypatch):
    monkeypatch.setattr(limits, "NODES", 7)
    assert gt.tree("[[1, 2], [3, 4]]").size == 7
    for attempt in lambda: gt.tree("[[1, 2], [3, 4], 5]"), lambda: gt.expand(gt.Nim(4)):
        with pytest.raises(ValueError, match="as a State instead"):
            attempt()


def test_a_vast_text_is_refused_before_it_is_read(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "NODES", 3)
    assert gt.tree('["a,b,c"=(1, 2, 3), (4, 5, 6),]  # [,,,').size == 3
    (tmp_path / "vast.efg").write_text("never read" + '\nt "" 0' * 4)
    for attempt in lambda: gt.tree("[never read, 1, 2]"), lambda: gt.load(tmp_path / "vast.efg"):
        with pytest.raises(ValueError, match="as a State instead"):
            attempt()


def test_a_chance_node_with_too_many_outcomes_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "OUTCOMES", 100)
    ties = (f"P1[(0, 0), (0, {2**i})]" for i in range(40))
    with pytest.raises(ValueError, match="List some of the equilibria"):
        gt.outcomes(gt.tree(f"chance[{', '.join(ties)}]"))


@pytest.mark.parametrize("piece", ["{\n[", "{", "1-", "1", '[a "', '[a "\\'])
def test_a_long_run_of_one_pdn_token_is_refused_in_one_pass(piece, tmp_path):
    (tmp_path / "long.pdn").write_text(piece * 200_000)
    with pytest.raises(ValueError, match="No game could be read"):
        gt.read_pdn(tmp_path / "long.pdn")


def test_a_chance_node_is_not_refused_for_outcomes_that_it_does_not_have():
    ties = "P1[" + ", ".join(f"(0, {n})" for n in range(320)) + "]"
    assert len(gt.outcomes(gt.tree(f"chance[{ties}, {ties}]"))) == 639


def test_a_long_match_is_played_and_one_past_the_limit_is_refused_by_its_games():
    def interrupt(state):
        raise KeyboardInterrupt

    play = partial(gt.match, gt.Nim(1), {"a": interrupt, "b": interrupt}, opening=0, progress=False)
    assert play(games=200_002).planned == 200_002
    with pytest.raises(ValueError, match=r"games must be .* to 1,000,000"):
        play(games=1_000_002)


def test_a_vast_expansion_is_refused_before_any_leaf_is_evaluated(monkeypatch):
    monkeypatch.setattr(limits, "NODES", 5_000)
    with pytest.raises(ValueError, match="A tree can have at most"):
        gt.expand(gt.Checkers(), 9, lambda state: pytest.fail("It should only count."))
