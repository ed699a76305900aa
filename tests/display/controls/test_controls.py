"""What the controls do in the kernel. tests/browser works them with a real mouse and keyboard."""

import math
import random
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ipywidgets.widgets.widget import _instances as open_widgets

import gtbook as gt
from gtbook.search.by_name import SEARCHES
from gtbook.trees.random_trees import narrow_tree

QUICK = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def click(control, pick):
    control._canvas._handle_custom_msg({"pick": str(pick)}, [])


def offered(control):
    return re.findall(r'data-pick="([^"]+)"', control._canvas.svg)


@QUICK
@given(st.integers(0, 10_000), st.sampled_from(sorted(SEARCHES.keys() - {"uct"})))
def test_the_last_step_fades_just_the_leaves_that_were_skipped(seed, method):
    tree = narrow_tree(random.Random(seed), 4, 2 if method in ("minimax", "alphabeta") else 3)
    result = SEARCHES[method](tree)
    stepper = gt.step(result)
    groups = ElementTree.fromstring(stepper._canvas.picture.svg).iterfind(".//*[@data-n]")
    faded = [
        g for g in groups if "faded" in g.get("class") and g[:1] and "leaf" in g[0].get("class")
    ]
    assert len(faded) == len(result.skipped)
    assert all(sentence.endswith(".") and "None" not in sentence for sentence in stepper.sentences)


def test_the_stepper_tells_a_shallow_cut_with_its_numbers():
    sentences = gt.step(gt.maxn(gt.example("shallow"), prune="shallow")).sentences
    assert (
        "P2 can already get 5, so P1 would get at most 5 here, and has 6 elsewhere "
        "(6 + 5 ≥ 10): skip the rest."
    ) in sentences


@pytest.mark.parametrize(
    "search",
    [
        lambda: gt.alphabeta(gt.Dice(2, 2), record=True),
        lambda: gt.deepen(gt.Checkers(), gt.Evaluation(), depth=3, record=True),
        lambda: gt.best_reply(gt.Reversi(), 2, gt.Reversi.discs, record=True),
        lambda: gt.uct(gt.Tricks(4, 2), 30, record=True),
        lambda: gt.minimax(gt.tree("[[1, 2] ~ 3, 4]"), 1),
        lambda: gt.minimax(gt.tree(5)),
    ],
)
def test_any_search_of_any_game_can_be_stepped(search):
    assert gt.step(search()).sentences[-1].startswith("Done: the value is")


def test_a_search_without_a_record_says_how_to_get_one():
    with pytest.raises(ValueError, match="record=True"):
        gt.step(gt.minimax(gt.Nim(3)))


@pytest.mark.parametrize(
    ("start", "side"), [(gt.Checkers(), 0), (gt.Checkers(), 1), (gt.Reversi(), 2)]
)
def test_clicking_whatever_is_offered_plays_a_game_to_its_end(start, side):
    board, rng = gt.play_against(start, side=side, strength=1), random.Random(1)
    while picks := offered(board):
        click(board, rng.choice(picks))
        assert not board._error.value
    assert re.search("wins|You win|draw|goes to", board._status.value)


def test_the_third_repetition_ends_a_game_on_the_board():
    board = gt.play_against("B:WK32:BK1", lambda state: 0, strength=1)
    for square in [1, 5, 5, 1] * 10:
        click(board, square)
    assert "three times" in board._status.value and not offered(board)


def test_undo_goes_back_to_the_readers_last_turn():
    board = gt.play_against(side=gt.P2, strength=1)
    first = board.position
    for square in re.split("[x-]", first.moves()[0]):
        click(board, square)
    assert board.position != first
    board._undo()
    assert board.position == first


@QUICK
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 10)), min_size=1, max_size=3))
def test_the_leaf_labs_sliders_keep_their_sum_and_a_sound_method_agrees(moves):
    lab = gt.leaf_lab(gt.example("last-branch"), "G", "last-branch")
    for player, score in moves:
        lab._sliders[player].value = score
        assert lab._sliders[player].value == score and sum(s.value for s in lab._sliders) == 10
        assert "They agree" in lab._status.value


def test_the_other_outcomes_share_what_the_probability_slider_leaves():
    lab = gt.chance_lab(gt.tree("[chance[0.5: a=1, 0.3: b=2, 0.2: c=3]]"), "a")
    lab._probability.value = 0
    assert re.findall(r"with probability ([\d.]*\d)", lab._canvas.alt) == ["0", "0.6", "0.4"]


def test_an_error_shows_as_text_and_goes_when_it_is_mended():
    lab = gt.tree_lab("[1, 2]")
    lab._text.value = "[1, <b>2]"
    assert "&lt;b&gt;" in lab._error.value and lab.tree == gt.tree([1, 2])
    lab._text.value = "[1, 3]"
    assert not lab._error.value and lab.tree == gt.tree([1, 3])


def questions(result):
    stepper = gt.step(result)
    return [(stepper.sentences[int(i)], *asked) for i, asked in stepper._canvas.questions.items()]


@QUICK
@given(st.integers(0, 10_000), st.sampled_from(sorted(SEARCHES.keys() - {"uct"})))
def test_a_stepper_asks_about_each_cut_and_its_answers_are_what_happens_next(seed, method):
    tree = narrow_tree(random.Random(seed), 4, 2 if method in ("minimax", "alphabeta") else 3)
    result = SEARCHES[method](tree)
    asked = questions(result)
    for sentence, _, choices, right, _ in asked:
        assert right in choices and len(set(choices)) == len(choices) > 1
        assert (right == "Cut") == ("skip the rest" in sentence)
        assert right in ("Cut", "Go on") or right.replace("No tuple", "no tuple") in sentence
    cuts = sum("skip the rest" in sentence for sentence in gt.step(result).sentences)
    assert [right for *_, right, _ in asked].count("Cut") == cuts


def test_a_search_that_never_cuts_is_asked_only_for_values():
    asked = questions(gt.minimax(gt.tree("A=[B=[3, 5], C=chance[1, 2]]")))
    assert [(choices, right) for _, _, choices, right, _ in asked] == [
        (["3", "5"], "3"),
        (["1", "1.5", "2"], "1.5"),
        (["3", "1.5"], "3"),
    ]


def test_each_game_of_uct_is_told_in_four_phases_with_sums_that_hold():
    sentences = gt.step(gt.uct(gt.tree("A=[B=[D=1, E=0], C=[F=-1, G=1]]"), 20)).sentences
    for game in range(1, 21):
        phases = [s.split(": ")[1].split(".")[0] for s in sentences if f"Game {game}:" in s]
        assert list(dict.fromkeys(phases)) == ["select", "expand", "play out", "back up"]
    choices = [s for s in sentences if "takes the largest" in s]
    assert f"+ {2 * math.sqrt(math.log(2)):.2f} =" in choices[0]
    for sentence in choices:
        sums = {n: float(x.replace("−", "-")) for x, n in re.findall(r"= (\S+) for (\w)", sentence)}
        assert len(sums) == 2 and sums[sentence[-2]] == max(sums.values())


def test_a_long_run_of_uct_still_fits_a_stepper():
    assert len(gt.step(gt.uct(gt.tree([[1, 2], [3, 4]]), 19_900)).sentences) <= 20_000


def test_best_reply_names_who_replies():
    result = gt.best_reply(gt.Reversi(), 2, gt.Reversi.discs, record=True)
    told = [s for s in gt.step(result).sentences if s.startswith("Estimate") and "P3: " in s]
    assert told and all("by P3's reply" in s and "P2" not in s for s in told)
    assert "P2 or P3 moves" in gt.draw(result).svg


def test_a_legend_gives_both_names_where_there_are_two_rivals():
    assert "P2 (MIN) moves" in gt.draw("MAX[MIN[1, 2], 3]").svg
    assert "MIN" not in gt.draw(gt.example("shallow")).svg


def test_the_chance_lab_opens_at_the_trees_own_probability():
    lab = gt.chance_lab(gt.tree("[0, chance[1/3: win=9, 2/3: -3]]"), "win")
    assert lab._probability.label == "1/3" and "value 1," in lab._canvas.alt


def test_the_picker_says_why_a_ruled_out_node_cannot_be_chosen():
    picker = gt.strategy_picker(gt.example("strategies"))
    [d] = re.findall(r'data-pick="(\d+)"[^>]*aria-label="d"', picker._canvas.svg)
    click(picker, d)
    [[words, *_]] = picker._canvas.steps
    assert "at t rules k out" in words and "Click r first" in words


def test_compare_never_deals_a_tree_twice_and_its_text_is_the_tree_that_it_shows():
    comparison = gt.compare(gt.random_tree(3, 2, players=3, seed=4), ["maxn"])
    texts = [comparison._text.value]
    for _ in range(6):
        comparison._deal()
        texts.append(comparison._text.value)
    assert len(set(texts)) == 7
    comparison._sorted.value = True
    assert comparison._text.value == str(gt.best_first(gt.tree(texts[-1]))) != texts[-1]
    assert gt.draw(gt.maxn(gt.tree(comparison._text.value))).alt in comparison._canvas.alt
    comparison._sorted.value = False
    assert comparison._text.value == texts[-1]
    comparison._sorted.value = True
    comparison._text.value = "[(1, 2, 3), (3, 2, 1)]"
    assert not comparison._sorted.value and "node 1, worth (1, 2, 3)" in comparison._canvas.alt


@pytest.mark.parametrize(
    "make",
    [
        lambda: gt.practice("minimax"),
        lambda: gt.tie_explorer(gt.example("ties")),
        lambda: gt.ask("how-many-games"),
        lambda: gt.watch(lambda state: 0, gt.tree([1]), beside=gt.minimax(gt.tree([1]))),
        gt.play_against,
        gt.evaluation_lab,
    ],
)
def test_closing_a_control_closes_all_of_its_widgets(make):
    before = set(open_widgets)
    control = make()
    getattr(control, "_deal", int)()
    control.close()
    assert set(open_widgets) <= before
