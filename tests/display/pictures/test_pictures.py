import json
import os
import re
import subprocess
import sys
import warnings
from fractions import Fraction
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pygraphviz
import pytest
import vl_convert
from hypothesis import given

import gtbook as gt
from gtbook import limits, theme
from tests.generated import baited, many_sided, quick, trees

AWKWARD = ["B:W18:B1", "<b>x</b>", "<x>", '"><img src=x>', "&alpha; & \\N", "ends in \\", "]]>$x$"]
TREE = gt.example("strategies")


def named(name):
    return gt.tree(f"{json.dumps(name)}=[{json.dumps(name)}=[1, 2], b=3]")


def texts(picture):
    found = ElementTree.fromstring(picture.svg).iterfind(".//{*}text")
    return ["".join(text.itertext()) for text in found]


def count_nodes(picture):
    groups = ElementTree.fromstring(picture.svg).iterfind(".//{*}g[@class]")
    return sum("node" in group.get("class").split() for group in groups)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.text += dict(attributes).get("alt", "")

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_stays_text_in_svg(name):
    tree = named(name)
    for thing in tree, gt.alphabeta(tree), next(gt.strategies(tree, gt.P1)), {name: gt.Nim(1)}:
        assert name in texts(gt.draw(thing))


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_stays_one_whole_label_in_dot(name):
    graph = pygraphviz.AGraph(string=gt.draw(named(name)).dot)
    assert (len(graph.nodes()), len(graph.edges())) == (5, 4)
    rendered = ElementTree.fromstring(graph.draw(format="svg", prog="dot"))
    assert name in [text.text for text in rendered.iterfind(".//{*}text")]


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_stays_text_in_html(name):
    def pages(name):
        players = dict.fromkeys([name, "other"], lambda state: 1)
        standings = gt.tournament(gt.Nim(1), players, progress=False)
        shown = [gt.minimax(named(name)), standings, gt.draw(standings)]
        table = gt.payoff_table(named(name))._repr_mimebundle_()["text/html"]
        return [
            Page(html) for html in [table, *(s._repr_mimebundle_()["text/html"] for s in shown)]
        ]

    for page, plain in zip(pages(name), pages("a"), strict=True):
        assert page.tags == plain.tags
        assert name in page.text or json.dumps(name) in page.text


def test_control_characters_do_not_break_a_picture():
    assert "a b c" in texts(gt.draw(named("a\x01b\ud800c")))


def test_trees_draw_quietly_with_no_dot_on_the_path(tmp_path):
    code = "import gtbook as gt; print(gt.draw(gt.example('deep')).svg[:4])"
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=Path(gt.__file__).parents[1],
        env=os.environ | {"PATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (done.stdout, done.stderr) == ("<svg\n", "")


def test_children_are_drawn_from_left_to_right():
    svg = ElementTree.fromstring(gt.draw(gt.tree([[0, 1, 2], [3, 4], [5, 6, 7, 8]])).svg)
    leaves = svg.iterfind(".//{*}text[@class='value']")
    in_order = sorted(leaves, key=lambda text: float(text.get("x")))
    assert "".join(piece for text in in_order for piece in text.itertext()) == "012345678"


def test_a_big_tree_folds_into_stubs_that_count_what_they_hide():
    tree = gt.random_tree(4, 7)
    picture = gt.draw(tree)
    hidden = [int(text[1:].split()[0]) for text in texts(picture) if text.startswith("+")]
    assert count_nodes(picture) <= limits.PICTURE_NODES
    assert count_nodes(picture) + sum(hidden) == tree.size


@quick(40)
@given(trees(many_sided, chance=0.2) | trees(baited))
def test_every_search_of_any_tree_draws_every_node(tree):
    results = gt.maxn(tree, prune="speculative"), gt.paranoid(tree, player=0), gt.uct(tree, 9)
    assert [count_nodes(gt.draw(result)) for result in results] == [tree.size] * 3


def test_a_cut_shows_its_reason_and_a_cut_node_its_bound():
    assert "5 + 3 + 4 ≥ 10" in texts(
        gt.draw(gt.maxn(gt.example("last-branch"), prune="last-branch"))
    )
    assert "≤ 1" in texts(gt.draw(gt.alphabeta(gt.example("checkers"))))


@pytest.mark.parametrize(
    "thing",
    [
        TREE,
        gt.path(TREE, "t-q-h"),
        next(gt.equilibria(TREE)),
        gt.best_reply(gt.Reversi(), 1, gt.Reversi.discs, record=True),
        gt.deepen(gt.Checkers(), gt.Evaluation(), depth=2, record=True),
        *(gt.Checkers(), gt.Nim(3), gt.Reversi(), gt.TicTacToe(), gt.Tricks()),
    ],
    ids=lambda thing: type(thing).__name__,
)
def test_things_show_themselves_as_an_image_with_words_for_it(thing):
    page = Page(thing._repr_mimebundle_()["text/html"])
    assert page.tags == ["div", "img"]
    assert page.text and " at 0x" not in page.text
    assert texts(gt.draw(thing)) is not None


def test_saving_a_script_for_which_there_may_be_no_font_warns(tmp_path):
    with pytest.warns(UserWarning, match="will show as boxes unless"):
        gt.draw(gt.tree("[दो=1, 二=2]")).save(tmp_path / "a.png")
    with warnings.catch_warnings(action="error"):
        gt.draw(gt.alphabeta(gt.tree("[é=[3], Ж=[2, α=9]]"))).save(tmp_path / "b.png")


def test_a_chart_keeps_words_as_text_and_in_order_and_gives_each_series_its_look():
    picture = gt.chart({"<b>&": {"z": 1, "a": Fraction(1, 2)}, "$x$": {"z": 3}}, x="'q'", y="[0]")
    assert [t for t in texts(picture) if t in ("z", "a", "'q'", "[0]", "<b>&", "$x$")] == [
        *("z", "a", "'q'", "[0]", "<b>&", "$x$")
    ]
    assert all(theme.style_of(player)[1] in picture.svg for player in (0, 1))
    points = re.findall(r'<path transform="translate[^>]* d="([^"]*)" fill="(#\w+)"', picture.svg)
    assert (
        len({shape for shape, _ in points if shape}) >= len({colour for _, colour in points}) == 2
    )


def test_a_chart_leaves_a_gap_for_a_value_that_its_axis_cannot_show():
    picture = gt.chart({"n": {1: 0, 2: 10, 3: 10_000, 4: float("inf")}}, log=True)
    assert {"10", "10,000"} <= set(texts(picture)) and "inf at 4" in picture.alt


@pytest.mark.parametrize("series", [{}, [1, 2], {"a": {}}, {"a": [1]}, {"a": {1: "two"}}])
def test_a_chart_of_anything_else_is_refused(series):
    with pytest.raises(ValueError, match="named series of numbers"):
        gt.chart(series)


@pytest.mark.parametrize("points", [{1: 1.7e308}, {10**400: 1}, {1: 10**400}])
def test_a_chart_of_vast_numbers_is_refused(points):
    with pytest.raises(ValueError, match="up to 300 digits"):
        gt.chart({"a": points}, log=True)


def test_a_png_is_asked_for_as_both_versions_of_vl_convert_allow(monkeypatch, tmp_path):
    convert = vl_convert.svg_to_png
    monkeypatch.setattr(vl_convert, "svg_to_png", lambda svg, **options: convert(svg, **options))
    gt.draw(gt.tree([1, 2])).save(tmp_path / "tree.png")
    assert (tmp_path / "tree.png").read_bytes().startswith(b"\x89PNG")
