"""Charts of the leaves that each pruning method reads, against depth, branching and order."""

import functools
import statistics

import ipywidgets as widgets

from gtbook.display.controls.control import Control
from gtbook.display.pictures.charts import chart
from gtbook.search.maxn import maxn
from gtbook.search.pruning import PRUNINGS
from gtbook.theory.experiments import best_first
from gtbook.trees.random_trees import random_tree

_TREES = 12
# The (depth, branching) of each point on the x axis.
_AXES = {
    "depth": {depth: (depth, 3) for depth in range(2, 7)},
    "branching": {branching: (4, branching) for branching in range(2, 7)},
}


@functools.cache
def _per_cent_read(depth: int, branching: int, ordered: bool) -> dict[str, float]:
    trees = [random_tree(depth, branching, players=3, seed=seed) for seed in range(_TREES)]
    trees = list(map(best_first, trees)) if ordered else trees
    read = {m: [maxn(tree, prune=m, record=False).leaves for tree in trees] for m in PRUNINGS}
    return {m: round(100 * statistics.mean(n) / branching**depth, 1) for m, n in read.items()}


class PruningCharts(Control):
    def __init__(self) -> None:
        super().__init__("Choose what to vary, and whether the best moves are tried first.")
        self._axis = self._input(widgets.Dropdown(options=list(_AXES), description="Against"))
        self._sorted = self._input(widgets.Checkbox(description="Best moves first", indent=False))
        self._arrange([self._axis, self._sorted], self._error, self._status, self._canvas)

    def _refresh(self) -> None:
        axis = self._axis.value
        points = {x: _per_cent_read(*shape, self._sorted.value) for x, shape in _AXES[axis].items()}
        series = {name: {x: read[name] for x, read in points.items()} for name in PRUNINGS}
        self._canvas.show(chart(series, x=axis, y="per cent of leaves read"))
        fixed = "3 children to a node" if axis == "depth" else "depth 4"
        self._say(f"Each point is the mean of {_TREES} random three-player trees with {fixed}.")


def pruning_charts() -> PruningCharts:
    """A control that charts how many leaves each multi-player pruning method reads.

    >>> gt.pruning_charts()
    <PruningCharts>
    """
    return PruningCharts()
