"""Change a skipped leaf, and see whether the root notices."""

from functools import partial
from typing import Any

import ipywidgets as widgets

from gtbook.display.controls.control import Control
from gtbook.display.pictures.draw import draw
from gtbook.scores import show
from gtbook.search.by_name import UNSOUND, search_named
from gtbook.search.maxn import maxn
from gtbook.search.pruning import PRUNINGS
from gtbook.state import player_name
from gtbook.trees.addresses import call
from gtbook.trees.tree import Tree, locate, require_tree


class LeafLab(Control):
    def __init__(self, tree: Tree, leaf: Any, method: str) -> None:
        name, payoffs = call(tree, locate(tree, leaf)), tree[leaf].payoffs()
        if len(payoffs) < 2 or not all(isinstance(x, int) and x >= 0 for x in payoffs):
            raise ValueError(
                f"The sliders need two or more whole scores, none negative, at {name}."
            )
        self._sum = int(sum(payoffs))
        super().__init__(f"Share {self._sum} points out at {name}. Does pruning stay right?")
        self._tree, self._leaf, self._balancing = tree, leaf, False
        self._sliders = [
            self._slider(player_name(p), int(x), self._sum, action=partial(self._balance, p))
            for p, x in enumerate(payoffs)
        ]
        for slider in self._sliders:
            slider.layout.width = "220px"
        options = list(dict.fromkeys([method, *PRUNINGS[1:], *UNSOUND]))
        self._method = self._input(widgets.Dropdown(options=options, description="Pruning"))
        self._arrange(self._sliders, self._method, self._error, self._status, self._canvas)

    def _balance(self, moved: int) -> None:
        """The next players give or take the difference, so the sum stays as it was."""
        if self._balancing:
            return
        self._balancing = True
        for other in self._sliders[moved + 1 :] + self._sliders[:moved]:
            other.value = max(0, other.value + self._sum - sum(s.value for s in self._sliders))
        self._balancing = False
        self._refresh()

    def _refresh(self) -> None:
        tree = self._tree.with_leaf(self._leaf, tuple(slider.value for slider in self._sliders))
        true, pruned = maxn(tree), search_named(self._method.value)(tree)
        self._canvas.show(draw({"Every leaf read": true, "Pruned": pruned}))
        verdict = "They agree." if true.value == pruned.value else "The pruned search is wrong."
        self._say(f"True root: {show(true.value)}. Pruned root: {show(pruned.value)}. {verdict}")


def leaf_lab(tree: Tree, leaf: Any, method: str = "shallow") -> LeafLab:
    """A control with sliders for one leaf, which shows the true root beside the pruned one.

    >>> gt.leaf_lab(gt.example("deep"), "G", "deep")
    <LeafLab>
    """
    search_named(method)
    return LeafLab(require_tree(tree, "leaf_lab"), leaf, method)
