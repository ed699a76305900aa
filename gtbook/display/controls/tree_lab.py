"""The tree lab: type a tree, or change a leaf, and see it searched."""

from typing import Any

import ipywidgets as widgets

from gtbook.display.controls.control import Control
from gtbook.display.pictures.descriptions import describe
from gtbook.display.pictures.figure import Figure
from gtbook.display.pictures.marks import Marks, add
from gtbook.display.pictures.picture import Picture
from gtbook.display.pictures.story import Story
from gtbook.formats import notation
from gtbook.search.by_name import SEARCHES, UNSOUND, plain_method, search_named
from gtbook.trees.addresses import call, moves_to
from gtbook.trees.tree import Place, Tree, node_at


class TreeLab(Control):
    """`tree` is the last tree that was typed without a mistake."""

    def __init__(self, source: Any, method: str | None) -> None:
        super().__init__("Edit the text, or click a leaf and give it a new score.")
        self.tree: Tree = notation.tree(source)
        self._leaf: Place | None = None
        method = method or plain_method(self.tree)
        search_named(method)
        text = source.strip() if isinstance(source, str) else str(self.tree)
        rows = min(8, text.count("\n") + 2)
        area = widgets.Textarea(text, description="Tree", rows=rows, layout={"width": "98%"})
        menu = [name for name in SEARCHES if name not in UNSOUND or name == method]
        self._text = self._input(area)
        self._method = self._input(
            widgets.Dropdown(options=menu, value=method, description="Search")
        )
        score = widgets.Text(description="Leaf's score", disabled=True)
        self._score = self._input(score, self._rescore)
        self._arrange(self._text, [self._method, self._score], self._error, self._canvas)

    def _refresh(self) -> None:
        tree = notation.tree(self._text.value)
        self._result = search_named(self._method.value)(tree, record=True)
        self._story, self.tree = Story(self._result), tree
        self._figure = Figure(self._story.scene, self._story.marks.items())
        if self._leaf not in self._leaves():
            self._leaf, self._score.disabled, self._score.placeholder = None, True, "click a leaf"
        with self._canvas.hold_sync():
            self._canvas.show(self._picture(self._story.marks))
            self._draw()

    def _leaves(self) -> list[Place]:
        return [place for place, spot in self._story.scene.items() if spot.mover is None]

    def _picture(self, marks: Marks) -> Picture:
        alt = describe(self._story.scene, marks, caption := repr(self._result))
        return self._figure.picture(marks, alt, caption, self._leaves())

    def _draw(self) -> None:
        marks = add(dict(self._story.marks), [] if self._leaf is None else [self._leaf], "picked")
        self._canvas.show_marks(self._figure, marks, self._picture(marks))

    def _pick(self, pick: str) -> None:
        self._leaf = list(self._story.scene)[int(pick)]
        self._draw()
        leaf = node_at(self.tree, self._leaf)
        now = Tree("", leaf.player, (), leaf.payoffs())
        with self._score.hold_sync():
            self._score.value, self._score.placeholder = "", f"type one in place of {now}"
            self._score.disabled = False
        self._score.focus()

    def _rescore(self) -> None:
        if self._leaf is None or not self._score.value.strip("-− "):
            return
        score = notation.tree(self._score.value)
        if score.children:
            raise ValueError(f"Give {call(self.tree, self._leaf)} a number or a tuple.")
        self._text.value = str(
            self.tree.with_leaf(moves_to(self.tree, self._leaf), score.payoffs())
        )


def tree_lab(tree: Any = "[[4, 5, 6], [1, 7, -12]]", method: str | None = None) -> TreeLab:
    """A control in which to type a tree and see it searched. `method` names a search.

    >>> gt.tree_lab("[[4, 5], 3]", "alphabeta").tree.size
    5
    """
    return TreeLab(tree, method)
