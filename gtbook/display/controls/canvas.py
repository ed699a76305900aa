"""The Python side of the canvas."""

import json
import string
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from gtbook import limits, theme
from gtbook.display.pictures.descriptions import describe
from gtbook.display.pictures.figure import Figure
from gtbook.display.pictures.marks import STYLE, Mark, Marks
from gtbook.display.pictures.picture import Picture
from gtbook.display.pictures.replays import Frame
from gtbook.display.pictures.scene import Scene
from gtbook.display.pictures.story import Step


def _asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


_SCRIPT = "\n".join(map(_asset, ["inputs.js", "source.js", "asking.js", "canvas.js"]))
SCRIPT_FOR_A_PAGE = _SCRIPT + _asset("no_kernel.js")
_LIT = f".gt-table td[aria-current] {{ background: {theme.GLOW}; color: {theme.INK}; }}"
CSS = STYLE + _asset("canvas.css") + _LIT


def _unstyled(svg: str) -> str:
    """The page has our styles already. Each new copy would make it restyle all of JupyterLab."""
    return svg.replace(f"<style>{STYLE}</style>", "")


class Canvas(anywidget.AnyWidget):
    """One picture. `on_pick` is called with the id of any part of it that is clicked."""

    _esm, _css = _SCRIPT, CSS
    svg = traitlets.Unicode().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    table = traitlets.Unicode().tag(sync=True)  # as HTML, to stand under the picture
    cell = traitlets.Int().tag(sync=True)  # of that table, which is lit; counted row by row
    steps: "traitlets.List[Any]" = traitlets.List().tag(sync=True)
    frames: "traitlets.List[Any]" = traitlets.List().tag(sync=True)  # a picture for each step
    index = traitlets.Int().tag(sync=True)
    lines: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)  # of a watched function
    questions: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)  # by the step's index
    stop = traitlets.Int(-1).tag(sync=True)  # among those lines; it must belong to the step

    def __init__(self, on_pick: Callable[[str], None] | None = None) -> None:
        super().__init__(layout={"min_width": "0", "flex": "0 1 auto"})
        self.picture: Picture | None = None  # what stands in where no kernel runs
        if on_pick:
            self.on_msg(lambda _, content, __: on_pick(content["pick"]))

    def show(self, picture: Picture) -> None:
        with self.hold_sync():
            self.picture, self.steps = picture, []
            self.svg, self.alt = _unstyled(picture.svg), picture.alt

    def show_marks(self, figure: Figure, marks: Marks, picture: Picture, words: str = "") -> None:
        """Restyle the figure that is on show, as a step does. A new picture would be slower."""
        with self.hold_sync():
            self.picture, self.alt = picture, picture.alt
            self.steps = [[words, None, [[figure.ids[p], mark] for p, mark in marks.items()], ""]]

    def clear(self) -> None:
        self.picture, self.svg, self.alt = None, "", ""

    def show_steps(self, scene: Scene, steps: Sequence[Step], caption: str) -> None:
        """Lay the tree out once. The browser then restyles it for each step."""
        if len(steps) > limits.STEPS:
            raise ValueError(
                f"This search has {len(steps):,} steps, and a stepper holds {limits.STEPS:,}. "
                "Search a smaller tree, or less deeply."
            )
        room = [change for step in steps for change in step.changes.items()]
        # All inner nodes get one size of box, or the picture would show which are never reached.
        inner = [place for place, spot in scene.items() if spot.mover is not None]
        values = [
            mark.value for place, mark in room if mark.value and scene[place].mover is not None
        ]
        widest = max(values, key=lambda value: theme.text_width("".join(value)), default=None)
        figure = Figure(scene, room + [(place, Mark(value=widest)) for place in inner])
        final: Marks = {place: mark for step in steps for place, mark in step.changes.items()}
        ids: dict[Any, int] = figure.ids
        with self.hold_sync():
            self.picture = figure.picture(final, describe(scene, final, caption))
            self.svg, self.alt = _unstyled(figure.svg({})), describe(scene, {})
            self.index = 0
            self.steps = [
                [sentence, ids.get(place), [[ids[p], mark] for p, mark in changes.items()], fact]
                for sentence, place, changes, _, fact, _ in steps
            ]

    def show_frames(self, frames: Sequence[Frame]) -> None:
        """Each step has a whole picture of its own."""
        with self.hold_sync():
            self.show(frames[-1].picture)
            self.frames = [[picture.svg, picture.alt] for picture, _ in frames]
            self.steps = [[sentence, None, [], ""] for _, sentence in frames]

    def show_lines(self, lines: dict[str, Any]) -> None:
        self.lines = lines
        if lines:
            self.layout.flex = "1 1 auto"

    def play(self) -> None:
        self.send({"play": True})

    def page(self, title: str, fills_the_screen: bool = False) -> str:
        """The canvas as one HTML file, which needs no kernel and no network."""
        state = {"svg": self.svg, "alt": self.alt, "steps": self.steps, "index": 0}
        state |= {"lines": self.lines, "questions": self.questions, "stop": -1}
        state |= {"frames": self.frames, "table": self.table, "cell": self.cell}
        return string.Template(_asset("page.html")).substitute(
            title=theme.escape(title),
            css=CSS,
            script=SCRIPT_FOR_A_PAGE,
            look="gt-fills" if fills_the_screen and not self.lines else "",
            state=json.dumps(state).replace("<", "\\u003c"),
        )
