"""Endless practice: a control that deals by-hand problems and explains the first mistake."""

import inspect
import secrets
import string
from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from gtbook.display.controls.control import Control, close_whole, row
from gtbook.display.pictures.figure import Figure
from gtbook.display.pictures.marks import Mark
from gtbook.formats import notation
from gtbook.state import Number
from gtbook.theme import escape
from gtbook.trees.tree import Place, node_at
from gtbook.trees.walking import leaves_of
from gtbook.tutor.answers.forms import ByName, Form, Name, OneNumber, Row, SetOf, Stretch
from gtbook.tutor.answers.writing import spoken
from gtbook.tutor.problems.cuts import cuts_told
from gtbook.tutor.problems.dealing import deal, kind_of
from gtbook.tutor.problems.kind import SIZES, Kind
from gtbook.tutor.problems.problem import (
    KINDS,
    Problem,
    as_asked,
    fitted,
    judge_part,
    keys_of,
    rules_of,
)
from gtbook.tutor.report import Report
from gtbook.words import listed


class _Boxes:
    """Where the answer to one part is typed: one box, or a box for each node."""

    def __init__(self, label: str, form: Form) -> None:
        self.by_node = isinstance(form, ByName)
        forms = form.forms if isinstance(form, ByName) else {label: form}
        self.boxes = [_box(name, form) for name, form in forms.items()]

    def answer(self) -> Any:
        """None, as long as nothing is typed."""
        if not any(box.value.strip() for box in self.boxes):
            return None
        if self.by_node:
            return {box.description: box.value for box in self.boxes}
        return self.boxes[0].value


def _box(label: str, form: Form) -> Any:
    width, example = 320, "names, such as X Y Z"
    if isinstance(form, OneNumber):
        width, example = 70, ""
    elif isinstance(form, Name):
        width, example = 80, "a name"
    elif isinstance(form, Row):
        width, example = max(110, 45 * form.length), "a tuple"
    elif isinstance(form, Stretch):
        example = "such as x <= 7, x > 7, any x or no x"
    elif isinstance(form, SetOf) and isinstance(form.form, Row):
        example = "tuples, such as (1, 2, 7), (0, 5, 5)"
    room = 16 + 7 * len(label)
    look = {"layout": {"width": f"{room + width}px"}, "style": {"description_width": f"{room}px"}}
    return widgets.Text(description=label, placeholder=example, **look)


class Practice(Control):
    """`problem` is the one on show."""

    def __init__(self, problem: Problem, size: int | None) -> None:
        """A reader's own tree has no size, and no other tree follows it."""
        self.problem, self._kind = problem, problem._kind
        super().__init__(f"Practice: {self._kind.title}.")
        self._rules, self._questions = widgets.HTML(), widgets.VBox()
        self._is_dealt = size is not None
        inputs = [self._button("Check", self._check), self._button("Show the answer", self._reveal)]
        if size is not None:
            self._size = self._slider("Size", size, SIZES, 1, action=self._deal)
            self._size.layout.width = "180px"
            inputs += [self._button("New problem", self._deal), self._size]
        self._start()
        self._arrange(self._rules, self._canvas, self._questions, inputs, self._status, self._error)

    def _deal(self) -> None:
        dealt = deal(self.problem.skill, self._size.value, secrets.randbits(32))
        self.problem = replace(self.problem, tree=dealt.tree)
        self._start()
        self._refresh()

    def _start(self) -> None:
        tree = self.problem.tree
        scene, self._alt = as_asked(self.problem)
        self._figure = Figure(scene, [((), Mark(note="skip"))])
        self._claimed: set[Place] = set()
        self._rules.value = escape(rules_of(self.problem))
        self._parts = dict(zip(string.ascii_lowercase, self._kind.parts, strict=False))
        self._typed: dict[str, _Boxes] = {}
        rows = []
        for letter, part in self._parts.items():
            click = " Click them." if part.picks_leaves else ""
            rows.append(widgets.HTML(f"<b>({letter})</b> {escape(part.question)}{click}"))
            if not part.picks_leaves:
                self._typed[letter] = _Boxes(f"Answer ({letter})", keys_of(part, tree)[0].form)
                rows.append(row(*self._typed[letter].boxes))
        former, self._questions.children = self._questions.children, rows
        for old in former:
            close_whole(old)

    def _refresh(self) -> None:
        marks = dict.fromkeys(self._claimed, Mark("picked", note="skip"))
        picks = leaves_of(self.problem.tree) if self.problem.is_about_cuts else ()
        shown = self._kind.shown and self._kind.shown(self.problem.tree)
        self._canvas.show(shown or self._figure.picture(marks, self._alt, "", picks))
        self._say()

    def _pick(self, pick: str) -> None:
        self._claimed ^= {list(self._figure.scene)[int(pick)]}
        self._refresh()

    def _answer_to(self, letter: str) -> Any:
        """None if the part has not been tried. A tree that is dealt has a leaf to skip."""
        if letter in self._typed:
            return self._typed[letter].answer()
        claimed = {node_at(self.problem.tree, place).name for place in self._claimed}
        must_skip = self._is_dealt and not self.problem._variant
        return claimed if claimed or not must_skip else None

    def _check(self) -> None:
        verdicts, is_done = [], True
        for letter, part in self._parts.items():
            given = self._answer_to(letter)
            if given is None:
                report = Report(False, "", tried=False)
            else:
                share, reason = judge_part(part, self.problem.tree, given)
                report = Report(share == 1, reason.replace("`", ""))
            verdicts.append(f"({letter}) {report!r}")
            is_done = is_done and report.ok
        if is_done:
            self._canvas.show(self.problem.worked())
        self._say(*verdicts)

    def _reveal(self) -> None:
        self._canvas.show(self.problem.worked())
        tree = self.problem.tree
        answers = [f"({letter}) {spoken(part.right(tree))}" for letter, part in self._parts.items()]
        self._say(
            *answers, *(cuts_told(self.problem.search()) if self.problem.is_about_cuts else ())
        )

    def _still_html(self, notice: str) -> str:
        questions = " ".join(part.question for part in self._kind.parts)
        answers = "; ".join(spoken(part.right(self.problem.tree)) for part in self._kind.parts)
        return (
            f"{super()._still_html(notice)}<p>{self._rules.value} {escape(questions)}</p>"
            f"<details><summary>Answer</summary>{escape(answers)}</details>"
        )


def _takes(kind: Kind, option: str) -> bool:
    return kind.variant is not None and option in inspect.signature(kind.variant).parameters


def _under(kind: Kind, options: dict[str, Any]) -> Kind | None:
    for option in options:
        if not _takes(kind, option):
            skills = listed(name for name, other in KINDS.items() if _takes(other, option))
            raise ValueError(f"{kind.name} has no option {option}. It is for {skills}.")
    return kind.variant(**options) if kind.variant and options else None


def practice(
    skill: str,
    size: int = 1,
    *,
    seed: int = 0,
    tree: Any = None,
    strict: bool = False,
    scores: tuple[Number, Number] | None = None,
) -> Practice:
    """A control that deals one by-hand problem after another, in sizes 1 to 3.

    The skills are the by-hand problems of `gtbook assign --list`, such as "minimax", "alphabeta"
    and "speculative". `seed` fixes the first problem.

    With `tree`, it sets the problem on that tree alone, and gives letters to nodes without names.
    With `strict=True`, alpha-beta does not cut on ties. `scores` gives "chance-pruning" the limits
    of your tree, where they are wider than its lowest and highest leaf.

    >>> gt.practice("alphabeta").problem.tree.size
    13
    >>> gt.practice("alphabeta", tree="[3, [3, z=0]]").problem.answer
    {'z'}
    >>> gt.practice("alphabeta", tree="[3, [3, z=0]]", strict=True).problem.answer
    set()
    """
    options = {"strict": strict, "scores": scores}
    variant = _under(kind_of(skill), {name: value for name, value in options.items() if value})
    if tree is not None:
        own = fitted(variant or kind_of(skill), notation.tree(tree))
        return Practice(Problem(skill, own, variant), None)
    if scores is not None:
        raise ValueError("scores gives the limits of your own tree, so pass tree too.")
    return Practice(Problem(skill, deal(skill, size, seed).tree, variant), size)
