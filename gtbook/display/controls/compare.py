"""Several methods side by side on one tree."""

import itertools
import random
from collections.abc import Sequence

import ipywidgets as widgets

from gtbook.display.controls.control import Control
from gtbook.display.pictures.draw import draw
from gtbook.display.pictures.sentences import say
from gtbook.display.pictures.tables import html_table
from gtbook.formats import notation
from gtbook.search.branch_and_bound import BRANCH_AND_BOUND
from gtbook.search.by_name import search_named
from gtbook.theory.experiments import best_first
from gtbook.trees.random_trees import random_tree, with_points_won
from gtbook.trees.tree import Tree, require_tree


class Comparison(Control):
    def __init__(self, tree: Tree, methods: Sequence[str]) -> None:
        super().__init__("Edit the tree, or deal a new one, and compare what each method does.")
        self._methods = {name: search_named(name) for name in methods}
        self._players, self._counts = tree.players, widgets.HTML()
        self._seeds, self._seen = itertools.count(1), {tree}
        self._unsorted = str(tree)  # the text to which "Best moves first" goes back
        self._ours = self._unsorted  # the text that is known to agree with the checkbox
        area = widgets.Textarea(str(tree), description="Tree", layout={"width": "98%"})
        self._text = self._input(area)
        box = widgets.Checkbox(description="Best moves first", indent=False)
        self._sorted = self._input(box, self._reorder)
        inputs = [self._button("New random tree", self._deal), self._sorted]
        self._arrange(self._text, inputs, self._error, self._counts, self._canvas)

    def _deal(self) -> None:
        trees = (random_tree(3, 2, players=self._players, seed=seed) for seed in self._seeds)
        self._seen.add(tree := next(tree for tree in trees if tree not in self._seen))
        if BRANCH_AND_BOUND in self._methods:
            tree = with_points_won(tree, random.Random(len(self._seen)), self._players)
        self._unsorted = str(tree)
        self._reorder()

    def _reorder(self) -> None:
        self._ours = self._unsorted
        if self._sorted.value:
            self._ours = str(best_first(notation.tree(self._unsorted)))
        self._text.value = self._ours

    def _refresh(self) -> None:
        if self._text.value != self._ours:  # The reader has typed it, so it stays as typed.
            self._ours = self._unsorted = self._text.value
            self._sorted.value = False
        tree = notation.tree(self._text.value)
        results = {name: search(tree, record=True) for name, search in self._methods.items()}
        self._canvas.show(draw(results))
        rows = [(name, say(r.value), r.move, r.leaves) for name, r in results.items()]
        self._counts.value = html_table(["method", "value", "move", "leaves read"], rows)


def compare(
    tree: Tree, methods: Sequence[str] = ("maxn", "shallow", "last-branch", "speculative")
) -> Comparison:
    """A control that runs several searches, by name, on one tree.

    >>> gt.compare(gt.example("ties"), ["maxn", "paranoid"])
    <Comparison>
    """
    return Comparison(
        require_tree(tree, "compare"), [methods] if isinstance(methods, str) else methods
    )
