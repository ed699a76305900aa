"""What students really hand in."""

import random
import sys
import threading
import time

import pytest

import gtbook as gt
from gtbook.tutor.diagnosing import stock
from gtbook.tutor.diagnosing.algorithm import algorithm
from gtbook.tutor.diagnosing.check import check_function
from gtbook.tutor.diagnosing.search_cases import SearchCase
from gtbook.tutor.exercises.catalogue import Exercise, all_of
from gtbook.tutor.running import guard
from tests.tutor.diagnosing import right_answers as r
from tests.tutor.diagnosing.right_answers import checked, compiled, edit


@pytest.mark.parametrize(
    ("name", "answer", "mistake"),
    [
        ("minimax", (4, "B"), "not-a-function"),
        ("minimax", lambda: 0, "arguments"),
        ("alphabeta", lambda state, alpha, beta: 0, "arguments"),
        ("shallow", lambda state: 0, "arguments"),
        ("minimax", lambda state: 4, "not-a-pair"),
        ("maxn", lambda state: (4, 3, 3), "not-a-pair"),
        ("minimax", lambda state: (None, 4), "not-a-pair"),
        ("minimax", lambda state: ((4, -4), None), "value-shape"),
        ("maxn", lambda state: (4, None), "value-shape"),
        ("minimax", lambda state: None, "returns-none"),
        ("minimax", lambda state: (yield), "not-a-pair"),
        ("minimax", lambda state: sys.exit(), "exception"),
        ("minimax", lambda state: state.children, "exception"),
        ("minimax", gt.minimax, "library"),
        ("alphabeta", lambda state: (gt.alphabeta(state).value, None), "library"),
        ("minimax", lambda state: gt.minimax(gt.expand(state)), "library"),
        ("shallow", lambda state, maxsum: gt.maxn(state, prune="shallow"), "library"),
    ],
)
def test_an_answer_of_the_wrong_kind_is_named(name, answer, mistake):
    report = checked(name, answer)
    assert (report.ok, report.mistake) == (False, mistake)
    assert report._repr_html_()


def test_a_pair_the_wrong_way_round_is_named():
    source = edit(r.LISTED, "f(s", "g(s") + "def f(s): return g(s)[::-1]"
    assert "The value comes first" in checked("minimax", compiled(source)).message


def test_the_library_is_noticed_even_if_the_error_is_swallowed():
    source = "def f(s):\n    try: gt.minimax(s)\n    except BaseException: return 3, None"
    assert checked("minimax", compiled(source)).mistake == "library"


def test_an_exception_is_shown_at_the_readers_line():
    report = checked("minimax", compiled(edit(r.LISTED, "s.play(m)", "s.play('x')")))
    assert "ValueError: 'x' is not a legal move" in report.message
    assert "at line 3" in report.message and "options = [" in report.message
    assert "gtbook" not in report.message


def test_endless_recursion_is_named():
    source = edit(r.LISTED, "s.play(m)", "s")
    assert checked("minimax", compiled(source)).mistake == "endless-recursion"


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True: print('x' * 100)",
        "while s.moves() or True: pass",
        "while True:\n        try: sum(range(99))\n        except Exception: pass",
        "while True:\n        try: sum(range(99))\n        except: pass",
        "while True:\n        try:\n            print([i for i in range(50)])\n        except: 0",
    ],
)
def test_an_endless_loop_is_stopped(body, monkeypatch, capsys):
    monkeypatch.setattr(guard, "SECONDS", 0.2)
    before = set(threading.enumerate())
    report = checked("minimax", compiled(f"def f(s):\n    {body}"))
    assert report.mistake == "endless-loop"
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()
    assert capsys.readouterr().out == ""


def test_a_loop_that_swallows_every_stop_uses_no_more_time(monkeypatch):
    monkeypatch.setattr(guard, "SECONDS", 0.2)
    source = """
    rounds = []
    def f(s):
        while True:
            try:
                while True:
                    try: rounds.append(sum(range(99)))
                    except: pass
            except: pass
    """
    function = compiled(source)
    assert checked("minimax", function).mistake == "endless-loop"
    before = len(function.__globals__["rounds"])
    time.sleep(0.2)
    assert len(function.__globals__["rounds"]) == before


def test_what_came_back_is_told_where_a_helper_gives_none():
    source = edit(r.LISTED, "f(s", "g(s") + "def f(s): return None and g(s)"
    message = checked("minimax", compiled(source)).message
    assert "returned `None`" in message and "line 5 of `f`" in message and "missing" not in message


def test_a_flood_of_print_is_hidden_and_does_not_fail_a_right_answer(capsys):
    source = edit(r.LISTED, "def f(s):", "def f(s):\n    print(s, 'x' * 5000)")
    assert checked("minimax", compiled(source))
    assert capsys.readouterr() == ("", "")


def test_a_check_leaves_the_readers_random_numbers_alone():
    before = random.getstate()
    checked("minimax", compiled(r.RANDOM_TIES))
    assert random.getstate() == before


def test_a_slow_import_is_no_endless_loop(tmp_path, monkeypatch):
    (tmp_path / "slow_to_import.py").write_text("import time\ntime.sleep(1.5)")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(guard, "SECONDS", 1)
    source = edit(r.LISTED, "def f(s):", "def f(s):\n    import slow_to_import")
    assert checked("minimax", compiled(source))


def test_a_thread_that_was_left_asleep_does_not_spoil_the_next_check(monkeypatch):
    monkeypatch.setattr(guard, "SECONDS", 0.2)
    sleeper = compiled("import time\ndef f(s): time.sleep(30)")
    assert checked("minimax", sleeper).mistake == "endless-loop"
    monkeypatch.undo()
    greedy = edit(r.LISTED, "else min", "else max")
    assert "B returned 7" in checked("minimax", compiled(greedy)).message


@pytest.mark.parametrize("name", [name for name, e in all_of(Exercise).items() if e.specification])
def test_a_function_that_always_raises_gets_a_report_in_every_exercise(name):
    report = checked(name, lambda *arguments: 1 / 0)
    assert report.mistake == "exception" and report._repr_mimebundle_() is not None


def test_an_algorithm_that_the_library_lacks_is_explained_by_its_own_rule():
    class Maximax(SearchCase):
        def backed_up(self, node, values):
            return max(values)

    cases = [Maximax(tree) for tree in stock.trees()]
    defined = algorithm("maximax", "f(state)", (3, "Maximax"), hint="", cases=lambda: cases)
    report = check_function(defined.specification, compiled(r.LISTED), repairs=False)
    assert "right answer is value 7" in report.message and "takes the largest" in report.message


def test_a_deepening_whose_values_are_rounded_is_told_which_depth_it_kept():
    source = edit(
        r.GIVING_UP,
        *("g(s, d, e, left) or answer", "answer or g(s, d, e, left)"),
        *("return answer", "return answer[0] * (1 + 1e-13), answer[1]"),
    )
    report = checked("deepening", compiled(source))
    assert "Its answer is that of depth 1." in report.message
