"""The exercises and predictions of chapter 04."""

from gtbook.formats.notation import tree
from gtbook.games.checkers.evaluation import Evaluation
from gtbook.games.checkers.rules import Checkers
from gtbook.games.examples import example
from gtbook.search.minimax import minimax
from gtbook.trees.tree import Tree, walk
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import equal_to, function_like, tree_with
from gtbook.tutor.exercises.prediction import Prediction, Takes, yes_if
from gtbook.tutor.exercises.samples import sample_positions

_ESTIMATED = "A=[B=[D=[1, 9] ~ 4, E=[2, 3] ~ 6] ~ 0, C=[F=[8, 7] ~ 3, G=5] ~ 9]"
_MATERIAL = Evaluation(men=2, kings=3)


def _deeper_is_worse(tree: Tree) -> str | None:
    if any(len(at) in (1, 2) and n.children and not n.estimate for at, n in walk(tree)):
        return "Every inner node at depths 1 and 2 needs an estimate, as in `[1, 9] ~ 4`."
    one, two, full = (minimax(tree, depth).move for depth in (1, 2, None))
    found = f"Depth 1 chooses {one}, depth 2 chooses {two}, and the full search chooses {full}."
    return None if one == full != two else found


def _share(state: Checkers) -> float:
    black, white = (2 * men + 3 * kings for men, kings in map(state.count, (0, 1)))
    return (black - white) / (black + white)


EXERCISES = [
    Exercise(
        "depth-two",
        equal_to(
            lambda: minimax(tree(_ESTIMATED), 2).value,
            "Use only the numbers that stand two plies below A.",
            {9: "That is what depth 1 gives.", 5: "That is what the full search gives."},
        ),
        hint="The search stops at D, E, F and G. It never reads the estimates of B and C.",
        why="P2 takes 4 at B, from the estimates 4 and 6. He takes 3 at C, from the estimate 3 "
        "and the real score 5. P1 takes the 4.",
        code="answer = 4",
    ),
    Exercise(
        "deeper-is-worse",
        tree_with(_deeper_is_worse),
        hint="A node may have just one child. Put good estimates at depth 1, and a bad one at 2.",
        why="A deeper search helps only as far as the estimates that it reaches are better.",
        code='answer = "[good=[[9] ~ 0] ~ 9, bad=[[1] ~ 5] ~ 1]"',
    ),
    Exercise(
        "find-the-shot",
        equal_to(
            lambda: minimax(Checkers("B:W24,25,27,29:B9,12,14,17"), 3, _MATERIAL).move,
            "Look for a move that forces White to capture, and then lets you jump twice.",
        ),
        hint="Which capture would bring a white man to 18, in front of your man on 14?",
        why="After 17-22 White must play 25x18. Then 14x23x32 takes two men and makes a king.",
        code='answer = "17-22"',
    ),
    Exercise(
        "trade-when-ahead",
        function_like("share(state)", _share, lambda: [(p,) for p in sample_positions()]),
        hint="Work out each side's material with `state.count`, at 2 for a man and 3 for a king.",
        why="An even trade keeps the lead and shrinks the total, so the side that leads likes it.",
        code="""
        def share(state):
            black_men, black_kings = state.count(gt.P1)
            white_men, white_kings = state.count(gt.P2)
            black, white = 2 * black_men + 3 * black_kings, 2 * white_men + 3 * white_kings
            return (black - white) / (black + white)
        """,
    ),
]

_KINDER = example("checkers").with_leaf("I", 12)


def _scale_matters() -> bool:
    searches = [minimax(Checkers(), 3, Evaluation(men=n * 9, centre=n)) for n in (1, 10)]
    return len({search.move for search in searches}) > 1


PREDICTIONS = [
    Prediction(
        "a-kinder-leaf",
        Takes.CLICK,
        "Suppose that I had been estimated at +12, and not −12. To which child would the computer "
        "move?",
        lambda: minimax(_KINDER).move,
        "P2 would now take G, so C is worth 1. That is still less than 4.",
        {"B": "", "C": "C now has the two best leaves, but the choice there is still P2's."},
        shown=lambda: _KINDER,
        after=lambda: minimax(_KINDER),
    ),
    Prediction(
        "ten-times-the-weights",
        Takes.CHOICE,
        "You multiply every weight by 10. Can that change the move that the search chooses?",
        lambda: yes_if(_scale_matters()),
        "Minimax only ever compares estimates, and their order stays as it was. Only the ratios "
        "of the weights matter, as long as a win still outranks them all.",
        {
            "Yes": "Every estimate grows tenfold, but which comparison would come out differently?",
            "No": "",
        },
    ),
]
