"""Each range of a sweep, against a search of the tree with that leaf put in."""

import itertools
import random
from fractions import Fraction
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gtbook as gt
from gtbook.display.controls.sweep_lab import SweepLab
from tests import generated, oracles

HAIR = Fraction(1, 10**9)


@generated.quick(300)
@given(
    generated.trees(generated.zero_sum, depth=4, chance=0.3)
    | generated.trees(generated.zero_sum, depth=4, infinite=True),
    st.integers(0, 999),
    st.sampled_from([{}, {}, {"strict": True}, {"scores": (-20, 20)}, {"scores": (-20, inf)}]),
)
def test_it_agrees_with_with_leaf_inside_and_at_both_ends_of_every_range(tree, seed, options):
    rng = random.Random(seed)
    leaf = rng.choice([path for path, node in oracles.walk(tree) if not node.moves()])
    if "inf" in str(tree):
        options = {}
    ranges = gt.sweep(tree, leaf, **options)
    low, high = options.get("scores", (-inf, inf))
    assert (ranges[0].low, ranges[-1].high) == (low, high)
    for a, b in itertools.pairwise(ranges):
        assert a.high == b.low and (a.move, a.skipped) != (b.move, b.skipped)
    ends = [end for r in ranges for end in (r.low, r.high) if abs(end) < inf]
    tries = [end + step for end in ends for step in (-HAIR, 0, HAIR)] + [-(10**6), 10**6]
    tries += [Fraction(rng.randint(-264, 264), 12) for _ in range(12)]
    for x in (x for x in tries if low <= x <= high):
        [found] = [r for r in ranges if x in r]
        result = gt.alphabeta(tree.with_leaf(leaf, x), **options)
        assert (found.move, found.skipped) == (result.move, result.skipped)
        formulas = [f.replace("−", "-").replace("∞", "inf") for f in found._values]
        formulas = [f"({f.replace('x', '*x' if f[0].isdigit() else 'x')})" for f in formulas]
        assert any(eval(f, {"x": x, "inf": inf}) == pytest.approx(result.value) for f in formulas)


def test_a_tie_can_be_a_range_of_its_own():
    ranges = gt.sweep(gt.tree("[a=3, b=[x=0, z=9]]"), "x", strict=True)
    assert [(str(r), r.move, r.skipped) for r in ranges] == [
        ("x < 3", "a", ["z"]),
        ("x = 3", "a", []),
        ("x > 3", "b", []),
    ]


def test_with_chance_the_ends_are_exact_and_a_float_means_what_it_prints_as():
    low, high = gt.sweep(gt.tree("[a=1.1, b=chance[1/3: x=0, 2/3: 1.6]]"), "x", "minimax")
    assert low.high == Fraction(1, 10) and 0.1 in low and 0.1 not in high and inf not in high
    assert high._values == ["x/3 + 16/15"]


def test_two_players_may_have_any_constant_sum():
    assert [r.move for r in gt.sweep(gt.tree("[a=(6, 4), x=(1, 9)]"), "x")] == ["a", "x"]


def test_it_shows_a_table_a_chart_and_a_slider_that_stops_in_every_range():
    ranges = gt.sweep(gt.tree('[a=1, "<b>"=chance[x=0, [1.25, 1.5]]]'), "x")
    shown = ranges._repr_mimebundle_()
    assert "<table>" in shown["text/html"] and "A chart of value against x" in shown["text/html"]
    assert "<td>&lt;b&gt;" in shown["text/html"] and "A chart" in gt.draw(ranges).alt
    lab = SweepLab(ranges)
    for r in ranges:
        lab._x.value = next(x for _, x in lab._x.options if x in r)
        assert f"move {r.move}" in lab._canvas.alt and not lab._error.value


@pytest.mark.parametrize(
    ("text", "leaf", "options", "words"),
    [
        ("[a=1, b=2]", "q", {}, "No node is named 'q'"),
        ("[a=[1], b=2]", "a", {}, "a is not a leaf"),
        ("[a=1, b=2]", (5,), {}, "5 is not a legal move"),
        ("[a=(1, 2, 3), (3, 2, 1)]", "a", {}, "use leaf_lab"),
        ("[a=1, b=2]", "a", {"method": "uct"}, "takes"),
        ("[a=1, b=2]", "a", {"method": "minimax", "strict": True}, "options of alphabeta"),
        ("[a=1, b=20]", "a", {"scores": (0, 9)}, "b scores 20"),
        (str([[1] * 40] * 40), (0, 0), {}, "1,000 nodes"),
    ],
    ids=lambda given: str(given)[:20],
)
def test_refusals(text, leaf, options, words):
    with pytest.raises(ValueError, match=words):
        gt.sweep(gt.tree(text), leaf, **options)
