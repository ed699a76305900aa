"""The exercises and predictions of chapter 13."""

from gtbook.formats.notation import tree
from gtbook.games.reversi import Reversi
from gtbook.scores import show
from gtbook.search.best_reply import Reply, best_reply
from gtbook.search.maxn import maxn
from gtbook.search.paranoid import paranoid
from gtbook.state import P1
from gtbook.trees.tree import Tree, scores_in
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import equal_to, function_like, sum_of_ten, tree_with
from gtbook.tutor.exercises.prediction import Prediction, Takes
from gtbook.tutor.exercises.samples import sample_trees

_GANG = "[[[(3,4,3), (6,2,2)], [(7,2,1), (4,0,6)]], [[(2,6,2), (4,1,5)], [(5,2,3), (8,1,1)]]]"


def _price_of_fear(tree: Tree) -> str | None:
    if not tree.children or tree.player != P1:
        return "P1 must move first."
    bold, timid = maxn(tree).value[P1], maxn(tree.play(paranoid(tree).move)).value[P1]
    found = f"The max^n move gets her {show(bold)}, and the paranoid move {show(timid)}."
    return sum_of_ten(tree) or (None if bold - timid >= 7 else found)


def _boards() -> list[tuple[Reversi]]:
    boards = [Reversi()]
    while moves := boards[-1].moves():
        boards.append(boards[-1].play(moves[-1]))
    return [(board,) for board in boards]


def _with_corners(board: Reversi) -> tuple[int, ...]:
    owned = [set(board.squares(player)) for player in range(3)]
    return tuple(len(squares) + 5 * len(squares & {"a1", "f1", "a6", "f6"}) for squares in owned)


EXERCISES = [
    Exercise(
        "paranoid-by-hand",
        equal_to(
            lambda: paranoid(tree(_GANG)).value,
            "Look only at P1's scores, and let both P2 and P3 minimise them.",
            {5: "That is what max^n expects. A paranoid P1 does not trust P3 to serve himself."},
        ),
        hint="Under each of P1's moves, the gang can reach any of four leaves.",
        why="The gang holds her to 3 on the left and to 2 on the right, so she can be sure of 3.",
        code="answer = 3",
    ),
    Exercise(
        "pooled-moves",
        equal_to(
            lambda: 5 * (3 * 5) * 5,
            "There are three plies: mine, the pooled one, and mine again.",
            {5**5: "That is the full tree, in which all three opponents move."},
        ),
        hint="How many moves has the pooled ply?",
        why="5 moves of mine, 3 × 5 replies, and 5 of mine again make 375. The full tree would "
        "need five plies and 3,125 leaves.",
        code="answer = 375",
    ),
    Exercise(
        "price-of-fear",
        tree_with(_price_of_fear, players=3),
        hint="Offer a small sure gain, and a large one that P2 could spoil only at a cost.",
        why="P2 would not choose the leaf that hurts her, but a paranoid P1 fears it.",
        code='answer = "P1[(1,5,4), P2[(8,2,0), (0,0,10)]]"',
    ),
    Exercise(
        "optimist",
        function_like(
            "optimist(state, me)",
            lambda tree, me: max(leaf[me] for leaf in scores_in(tree).leaves),
            lambda: [(tree, me) for tree in sample_trees(3, 20) for me in range(3)],
        ),
        hint="Does it still matter whose turn it is?",
        why="Everyone maximises the same score, so the value is simply `me`'s best leaf.",
        code="""
        def optimist(state, me):
            if not state.moves():
                return state.payoffs()[me]
            return max(optimist(state.play(move), me) for move in state.moves())
        """,
    ),
    Exercise(
        "corners",
        function_like("corners(state)", _with_corners, _boards),
        hint="Return a tuple of three numbers. A corner counts 6 in all, as it is a disc too.",
        why="A feature that lasts is worth more than one that can change hands on the next move.",
        code="""
        def corners(state):
            return tuple(
                sum(6 if square in ("a1", "f1", "a6", "f6") else 1 for square in state.squares(p))
                for p in range(3)
            )
        """,
    ),
]

_FEARED = tree("A=[B=[E=(7,3,0), F=(0,2,8)], C=[G=(3,5,2), H=(4,4,2)], D=[I=(5,4,1), J=(2,1,7)]]")


def _own_moves() -> int:
    line = best_reply(Reversi(), 4, Reversi.discs).line
    return sum(not isinstance(move, Reply) for move in line)


PREDICTIONS = [
    Prediction(
        "the-fearful-move",
        Takes.CLICK,
        "To which child does a paranoid P1 move?",
        lambda: paranoid(_FEARED).move,
        "She looks only at her own scores, and expects the least: 0 at B, 3 at C and 2 at D.",
        {
            "B": "Max^n goes there, as P2 prefers E. But she fears that he will take F to spite "
            "her.",
            "C": "",
            "D": "P2 could leave her 2 there.",
        },
        shown=lambda: _FEARED,
        after=lambda: paranoid(_FEARED),
    ),
    Prediction(
        "my-own-moves",
        Takes.NUMBER,
        "Six people play, and it is my turn. In a search four plies deep, paranoid search sees "
        "one move of mine. How many does best-reply search see?",
        _own_moves,
        "Its plies are mine, theirs, mine and theirs, however many opponents there are. More "
        "opponents only make their layer wider.",
        {
            1: "All five opponents share a single ply.",
            4: "The opponents still get a ply after each of mine.",
        },
    ),
]
