"""A slider for one probability, which can change the best move."""

from fractions import Fraction
from typing import Any

import ipywidgets as widgets

from gtbook.display.controls.control import Control
from gtbook.display.pictures.draw import draw
from gtbook.scores import exact, show
from gtbook.search.by_name import SEARCHES, plain_method
from gtbook.state import CHANCE
from gtbook.trees.addresses import call
from gtbook.trees.tree import Tree, changed, grafted, locate, node_at, require_tree


class ChanceLab(Control):
    def __init__(self, tree: Tree, node: Any) -> None:
        self._tree, self._place = tree, locate(tree, node)
        name, self._lottery = call(tree, self._place), node_at(tree, self._place[:-1])
        if not self._place or self._lottery.player is not CHANCE or len(self._lottery.children) < 2:
            raise ValueError(f"{name} must be one of several children of a chance node.")
        super().__init__(f"Make {name} more or less likely. Where does the best move change?")
        now = Fraction(self._lottery.probabilities()[self._place[-1]])
        stops = sorted({now, *(Fraction(per_cent, 100) for per_cent in range(101))})
        options = [(show(exact(p)), p) for p in stops]
        slider = widgets.SelectionSlider(options=options, value=now, description="Probability")
        self._probability = self._input(slider)
        self._arrange(self._probability, self._error, self._canvas)

    def _refresh(self) -> None:
        # The other outcomes share what is left, in their old proportions.
        old, i, p = self._lottery, self._place[-1], self._probability.value
        rest = 1 - old.probabilities()[i]
        shares = [
            x / Fraction(rest) if rest else Fraction(1, len(old.probabilities()) - 1)
            for x in old.probabilities()
        ]
        odds = tuple(exact(p if j == i else (1 - p) * share) for j, share in enumerate(shares))
        lottery = changed(old, odds=odds)
        tree = grafted(self._tree, self._place[:-1], lottery)
        self._canvas.show(draw(SEARCHES[plain_method(tree)](tree, record=True)))


def chance_lab(tree: Tree, node: Any) -> ChanceLab:
    """A control with a slider for the probability of `node`, a child of a chance node.

    >>> gt.chance_lab(gt.tree("[stay=0, go=chance[win=9, lose=-3]]"), "win")
    <ChanceLab>
    """
    return ChanceLab(require_tree(tree, "chance_lab"), node)
