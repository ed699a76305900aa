"""The exercises and predictions of chapter 05."""

from typing import Any

from gtbook.formats.notation import tree
from gtbook.games.examples import example
from gtbook.scores import INF
from gtbook.search.alphabeta import alphabeta
from gtbook.search.minimax import minimax
from gtbook.search.reasons import Bound
from gtbook.state import Number
from gtbook.trees.tree import Tree, locate
from gtbook.trees.walking import has_chance
from gtbook.tutor.diagnosing.check_function import check_function
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import NO_CHANCE, by_hand, equal_to, tree_with, verdict
from gtbook.tutor.exercises.prediction import Prediction, Takes, yes_if
from gtbook.tutor.exercises.samples import sample_trees
from gtbook.tutor.report import Report
from gtbook.tutor.running.guard import guarded
from gtbook.tutor.running.positions import Log, call_on_positions
from gtbook.words import listed

_CUTS = "A=[B=[D=[H=3, I=5], E=[J=6, K=9]], C=[F=[L=1, M=2], G=[N=0, O=-1]]]"


def _window_at_e() -> Any:
    events = alphabeta(tree(_CUTS))._recorded().events
    return next(event.why for event in events if event.place == (0, 1))


def _reads_all_eight(tree: Tree) -> str | None:
    if tree.height != 3 or tree.size != 15 or any(len(n.children) > 2 for n in tree.nodes()):
        return "The tree needs depth 3, and two moves at every node."
    read = alphabeta(tree).leaves
    return None if read == 8 else f"Alpha-beta reads only {read} leaves here."


def _clamped(tree: Tree, alpha: Number, beta: Number) -> Any:
    return max(alpha, min(beta, minimax(tree).value))


def _fails_hard(answer: Any) -> Report:
    windows = (-INF, INF), (-1, 2), (0, 1)
    cases = [(tree, *window) for tree in sample_trees() for window in windows]
    report = check_function(answer, "fail_hard(state, alpha, beta)", cases, _clamped)
    if not report:
        return report
    sketch, log = example("checkers"), Log()
    with guarded() as guard:
        call_on_positions(guard, answer, (sketch, -INF, INF), log)
    needless = [name for name in alphabeta(sketch).skipped if locate(sketch, name) in log.read]
    if needless:
        return verdict(
            f"The values are right, but it must prune: in the sketch it reads {listed(needless)}."
        )
    return report


def _shows_false_tie(tree: Tree) -> str | None:
    if has_chance(tree):
        return NO_CHANCE
    result = alphabeta(tree)
    reports = {move: result.values.get((move,)) for move in tree.moves()}
    ties = [
        m for m, v in reports.items() if (v.value if isinstance(v, Bound) else v) == result.value
    ]
    if ties and minimax(tree.play(ties[-1])).value != result.value:
        return None
    return "Here the move that it returns is as good as any."


EXERCISES = [
    Exercise(
        "mark-the-cuts",
        by_hand("alphabeta", _CUTS),
        hint="Write the window beside each node as you enter it. There is a cut at E and one at C.",
        why="B has β = 5 from D, so J's 6 cuts K. Then A has α = 5, and F gives P2 a 2 at C, "
        "which cuts all of G.",
        code='answer = {"K", "N", "O"}',
    ),
    Exercise(
        "window-at-a-node",
        equal_to(
            _window_at_e,
            "E gets B's window as it stands once D is finished.",
            {(5, INF): "D's 5 goes to B, which is P2's node. He lowers β; he never raises α."},
        ),
        hint="Has any node on the path A-B got a value from a child yet? Whose node is it?",
        why="A has no finished child, so α is still −∞. B has 5 from D, so β is 5.",
        code='answer = (float("-inf"), 5)',
    ),
    Exercise(
        "worst-order",
        tree_with(_reads_all_eight),
        hint="At every node, put the child that is better for its mover second.",
        why="If each move beats the one before it, the window closes too late to skip anything.",
        code='answer = "[[[3, 4], [1, 2]], [[7, 8], [5, 6]]]"',
    ),
    Exercise(
        "fail-hard",
        _fails_hard,
        hint="P1's nodes can return `alpha` itself, and P2's `beta`. Leaves need clamping too.",
        why="The window is the running best, so `best` is not needed. The price is a weaker bound.",
        code="""
        def fail_hard(state, alpha, beta):
            if not state.moves():
                return max(alpha, min(beta, state.payoffs()[gt.P1]))
            for move in state.moves():
                value = fail_hard(state.play(move), alpha, beta)
                alpha, beta = (value, beta) if state.player == gt.P1 else (alpha, value)
                if alpha >= beta:
                    break
            return alpha if state.player == gt.P1 else beta
        """,
    ),
    Exercise(
        "alphabeta-bug",
        tree_with(_shows_false_tie),
        hint="What does it do when a child reports the same number as the best so far?",
        why="With `>=` and `<=`, a cut child's bound can tie with the best and take its place. "
        "Change the move only for a strictly better value, or for the first child.",
        code='answer = "[[5, 8], [5, -9]]"',
    ),
]

_UNREAD = tree("A=[B=6, C=[D=2, E=9]]")
_THREE = tree("A=[B=[E=3, F=12, G=8], C=[H=2, I=4, J=6], D=[K=14, L=5, M=2]]")
_DEEP_BETA = tree("A=P2[B=4, C=P1[D=1, E=P2[F=P1[H=2, J=7, K=0], G=3]]]")


def _reads_with_first(leaf: str) -> int:
    """The leaves that are read when this one leads D's children."""
    b, c, d = _THREE.children
    others = [str(child) for child in d.children if child.name != leaf]
    return alphabeta(tree(f"A=P1[{b}, {c}, D=P2[{d[leaf]}, {', '.join(others)}]]")).leaves


PREDICTIONS = [
    Prediction(
        "any-other-number",
        Takes.CHOICE,
        "You have read B and D. Could any number in the place of E make P1 choose C?",
        lambda: yes_if(
            any(minimax(_UNREAD.with_leaf("E", x)).move == "C" for x in range(-99, 100))
        ),
        "P2 can have 2 at C, and takes E only if it is even less. So C is worth at most 2, and P1 "
        "has 6.",
        {
            "Yes": "A large number there would be good for P1, but it is P2 who chooses at C.",
            "No": "",
        },
        shown=lambda: _UNREAD,
    ),
    Prediction(
        "which-first",
        Takes.CLICK,
        "Which leaf of D would have to come first, for the other two to be skipped?",
        lambda: min("KLM", key=_reads_with_first),
        "P1 has α = 3 from B, so the window closes when β falls to 3 or less. The order of the "
        "moves decides how much is cut.",
        {
            "K": "K comes first as it is, and only lowers β to 14.",
            "L": "L would lower β to 5, which is still above α.",
            "M": "",
        },
        shown=lambda: _THREE,
    ),
    Prediction(
        "a-deep-beta",
        Takes.CLICK,
        "P2 moves first here. Alpha-beta skips just one leaf. Which?",
        lambda: alphabeta(_DEEP_BETA).skipped[0],
        "B sets β = 4, and D sets α = 1. F gets the window (1, 4), and J raises its α to 7. Then "
        "7 ≥ 4 closes it, on a β from three plies up.",
        {
            "D": "A first child is always read.",
            "J": "H raises α only to 2, so the window at F is still open.",
            "K": "",
            "G": "F reports 7 to E, which is P2's node. That does not lower β, so the window "
            "there is still (1, 4).",
        },
        shown=lambda: _DEEP_BETA,
        after=lambda: alphabeta(_DEEP_BETA),
    ),
]
