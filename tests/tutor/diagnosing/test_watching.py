import pytest

import gtbook as gt
from gtbook.tutor.running import guard
from gtbook.tutor.watching import watcher as watching
from tests.tutor.diagnosing import right_answers as r
from tests.tutor.diagnosing.right_answers import compiled, edit

TREE = gt.tree("A=[B=[D=4, E=5], C=[G=1, H=7, I=-12]]")


def watch(source, state=TREE, *args, **options):
    return gt.watch(compiled(source), state, *args, **options)


def test_the_steps_tell_the_visits_the_values_and_what_was_never_read():
    assert watch(r.SOFT).sentences[1:] == [
        "Start at A, where P1 chooses. The call has a = −∞, b = ∞.",
        "Go down to B, where P2 chooses. The call has a = −∞, b = ∞.",
        "Read D: 4.",
        "Read E: 5.",
        "B returns 4.",
        "Go down to C, where P2 chooses. The call has a = 4, b = ∞.",
        "Read G: 1.",
        "C returns 1, with 2 moves not tried.",
        "A returns 4.",
        "Done: it returns (4, 'B'). It never read 2 leaves: H, I.",
    ]


def test_what_a_leaf_returns_is_told_if_it_is_not_what_was_read():
    assert "Read a: 3. The call returns −3." in watch(r.NEGAMAX, gt.tree("[a=3]")).sentences


def test_a_function_with_no_recursion_can_be_watched():
    source = """
    def f(s):
        stack, total = [s], 0
        while stack:
            s = stack.pop()
            stack += [s.play(m) for m in s.moves()]
            total += 0 if s.moves() else s.payoffs()[0]
        return total
    """
    sentences = watch(source).sentences
    assert sentences[3] == "Read I: −12." and "Go back up from C." in sentences


def test_evaluate_gets_the_real_state_and_counts_as_a_read():
    seen = []
    stepper = watch(r.limited(r.LISTED), gt.TicTacToe(), 1, lambda s: seen.append(s) or 0)
    assert [type(state) for state in seen] == [gt.TicTacToe] * 9
    assert sum(sentence.startswith("Estimate") for sentence in stepper.sentences) == 9


@pytest.mark.parametrize("source", [r.SOFT, r.HARD, r.WINDOW_NEGAMAX, r.ROOT_APART])
def test_a_right_alphabeta_never_parts_from_the_library(source):
    for seed in range(3):
        tree = gt.random_tree(3, 3, seed=seed)
        assert watch(source, tree, beside=gt.alphabeta(tree)).difference is None


def test_tuples_are_compared_too():
    tree = gt.random_tree(3, 2, players=3)
    assert watch(r.MAXN, tree, beside=gt.maxn(tree)).difference is None
    assert watch(edit(r.MAXN, "s.player", "0"), tree, beside=gt.maxn(tree)).difference


def test_the_button_jumps_to_the_missed_cut():
    stepper = watch(r.LISTED, beside=gt.alphabeta(TREE))
    button = stepper.children[0].children[0]
    assert button.description == "First difference"
    button.click()
    assert stepper.sentences[stepper.index] == "Read H: 7."
    assert stepper.other.sentences[stepper.other.index].endswith("skip the rest.")


def test_the_first_difference_may_be_a_value_or_the_move():
    for change, sentence in (
        (("== 0", "== 1"), "B returns 5."),
        (("[0], m)", "[0], s.moves()[-1])"), "Done"),
    ):
        stepper = watch(edit(r.LISTED, *change), beside=gt.minimax(TREE))
        stepper.first_difference()
        assert stepper.sentences[stepper.index].startswith(sentence)


def test_the_steps_before_an_exception_are_kept():
    stepper = watch(edit(r.LISTED, "s.payoffs()[0]", "1 // (s.payoffs()[0] - 1)"))
    assert stepper.sentences[-2] == "Read G: 1."
    assert "ZeroDivisionError" in stepper.sentences[-1]
    assert "at line 2" in stepper._repr_mimebundle_()["text/html"]


def test_a_function_that_fails_at_once_still_gives_a_stepper():
    stepper = gt.watch(lambda state: 1 / 0, TREE, beside=gt.minimax(TREE))
    assert "ZeroDivisionError" in stepper.sentences[-1] and stepper.difference == (2, 2)


def test_a_function_that_never_ends_is_stopped(monkeypatch):
    assert "without end" in watch(edit(r.LISTED, "s.play(m)", "s")).sentences[-1]
    monkeypatch.setattr(guard, "SECONDS", 0.2)
    monkeypatch.setattr(watching, "_GRACE", 0)
    source = "def f(s):\n    s.play('B').moves()\n    while True: print('x')"
    stepper = watch(source, beside=gt.minimax(TREE))
    assert stepper.sentences[-2].startswith("Go down to B") and "stopped" in stepper.sentences[-1]
    assert stepper.difference == (3, 3)


def test_a_search_too_long_for_a_stepper_keeps_its_start(monkeypatch):
    monkeypatch.setattr(guard, "SECONDS", 600)  # It is the size that must stop it, not the clock.
    sentences = watch(r.LISTED, gt.Nim(1000)).sentences
    assert len(sentences) > 300 and "give it a depth limit" in sentences[-1]


def test_a_watched_function_saves_as_one_page(tmp_path):
    watch(r.SOFT).save(tmp_path / "mine.html")
    assert "C returns 1" in (tmp_path / "mine.html").read_text(encoding="utf-8")


def test_wrong_arguments_are_refused():
    with pytest.raises(ValueError, match="other arguments after the state"):
        watch(r.SHALLOW)
    with pytest.raises(ValueError, match="not a game yet"):
        watch(r.SOFT, [1, 2])
    with pytest.raises(ValueError, match="another position"):
        watch(r.SOFT, beside=gt.minimax(gt.tree([1, 2])))
    with pytest.raises(ValueError, match="result of a search"):
        watch(r.SOFT, beside=gt.minimax)


def frames_at(stepper, stop):
    """The stack at a stop, the innermost first: the title, the lit line and the variables."""
    lines = stepper._canvas.lines
    at = lines["stops"][stop][1]
    while at is not None:
        title, source, line, variables, _, at = lines["frames"][at]
        first, text = lines["sources"][source]
        yield title, text[line - first].strip(), dict(variables)


def test_each_step_has_its_line_its_calls_and_their_variables():
    stepper = watch(r.SOFT)
    step = stepper.sentences.index("C returns 1, with 2 moves not tried.")
    inner, outer = frames_at(stepper, stepper._canvas.lines["stop_of_step"][step])
    assert inner[:2] == ("f at C", "return best, move")
    assert inner[2].items() >= {"s": "C", "a": "4", "b": "1", "best": "1", "m": "'G'"}.items()
    assert outer[:2] == ("f at A", "v = f(s.play(m), a, b)[0]")


def test_a_function_without_source_is_stepped_by_node_alone():
    names = {}
    exec("def f(s): return s.play('B').play('D').payoffs()", names)
    stepper = gt.watch(names["f"], TREE)
    assert stepper._canvas.lines == {} and "Read D: 4." in stepper.sentences


def test_a_failed_check_opens_at_the_line_at_fault():
    stepper = gt.check("minimax", compiled(edit(r.LOOP, "s.player == 0", "True"))).watch()
    assert stepper.sentences[stepper.index] == "Start at A, where P2 chooses."
    [(_, line, variables)] = frames_at(stepper, stepper._canvas.stop)
    assert (line, variables["s"]) == ("high = True", "A")


def test_a_move_that_is_overwritten_is_a_difference():
    source = edit(r.LOOP, "v, below = f", "v, move = f")
    stepper = watch(source, beside=gt.minimax(TREE))
    stepper.first_difference()
    assert stepper.index == len(stepper.sentences) - 1
