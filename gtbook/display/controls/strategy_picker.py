"""The strategy picker: choose for both players, and see the game and its cell in the table."""

from gtbook.display.controls.control import Control
from gtbook.display.controls.mixer import Mixer
from gtbook.display.pictures.descriptions import describe
from gtbook.display.pictures.figure import Figure
from gtbook.display.pictures.marks import add, way_to
from gtbook.display.pictures.scene import scene_of
from gtbook.display.pictures.tables import COLUMNS, ROWS, table_html
from gtbook.state import P1, P2
from gtbook.theory.mixing import Mixed
from gtbook.theory.paths import play
from gtbook.theory.strategies import Strategy, reached
from gtbook.theory.tables import payoff_table
from gtbook.trees.addresses import call
from gtbook.trees.information import hidden_sets
from gtbook.trees.tree import Place, Tree


class StrategyPicker(Control):
    def __init__(self, tree: Tree) -> None:
        super().__init__("Click a node to make the player above it choose it.")
        self._table = payoff_table(tree)
        if self._table.shape[0] > ROWS or self._table.shape[1] > COLUMNS:
            raise ValueError(
                f"The picker shows {ROWS} by {COLUMNS} strategies. Use a smaller tree."
            )
        self._tree, self._figure = tree, Figure(scene_of(tree))
        self._choices = {p: 0 for p, spot in self._figure.scene.items() if spot.mover in (P1, P2)}
        self._sets = hidden_sets(tree)
        self._rows, self._columns = self._table.rows, self._table.columns
        self._canvas.table = table_html(self._table, margins=False)
        self._picks = [p for p in self._figure.scene if p and p[:-1] in self._choices]
        self._canvas.show(self._figure.picture({}, "", "", self._picks))
        self._arrange(self._error, self._canvas)

    def _reduced(self, player: int) -> Strategy:
        own = Strategy(self._tree, None, self._choices).of(player)._choices
        met = {other for place in reached(self._tree, own) for other in self._together(place)}
        return Strategy(self._tree, player, {p: i for p, i in own.items() if p in met})

    def _together(self, place: Place) -> list[Place]:
        return self._sets.get(place, [place])

    def _pick(self, pick: str) -> None:
        place = list(self._figure.scene)[int(pick)]
        parent, scene = place[:-1], self._figure.scene
        own = {p: i for p, i in self._choices.items() if scene[p].mover == scene[parent].mover}
        ahead = (way for way in way_to(parent) if own.get(way[:-1], way[-1]) != way[-1])
        is_open = parent in self._reduced(scene[parent].state.player)._choices  # type: ignore[arg-type]
        if not is_open and (missed := next(ahead, None)):
            there, fork, needed = (call(self._tree, p) for p in (parent, missed[:-1], missed))
            self._refresh(
                f"{scene[parent].who}'s own choice at {fork} rules {there} out, so this strategy "
                f"has no move there. Click {needed} first."
            )
            return
        self._choices |= dict.fromkeys(self._together(parent), place[-1])
        self._refresh()

    def _refresh(self, refusal: str = "") -> None:
        scene, mine, theirs = self._figure.scene, self._reduced(P1), self._reduced(P2)
        game = play(self._tree, mine, theirs)
        marks = add({}, [(*place, i) for place, i in mine._choices.items()], "blue")
        add(marks, [(*place, i) for place, i in theirs._choices.items()], "yellow")
        add(marks, [(), *way_to(game._place)], "now")
        picture = self._figure.picture(marks, describe(scene, marks, repr(game)), "", self._picks)
        words = f"P1 (solid blue): {mine}. P2 (dashed yellow): {theirs}.\n{game!r}."
        row, column = self._rows.index(mine), self._columns.index(theirs)
        with self._canvas.hold_sync():
            self._canvas.show_marks(self._figure, marks, picture, refusal or words)
            self._canvas.cell = row * len(self._columns) + column


def strategy_picker(tree: Tree | Mixed) -> StrategyPicker | Mixer:
    """A control in which to click both players' strategies and see the game that results.

    For a table from `mixed`, it has sliders that mix the rows, and shows what each column leaves.

    >>> gt.strategy_picker(gt.example("strategies"))
    <StrategyPicker>
    """
    return Mixer(tree) if isinstance(tree, Mixed) else StrategyPicker(tree)
