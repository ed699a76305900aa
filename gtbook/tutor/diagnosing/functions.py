"""The cases of any function that must agree with a solution, and what is said when it does not."""

import contextlib
import copy
import functools
import inspect
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from types import FrameType
from typing import Any

from gtbook.display.pictures.draw import draw
from gtbook.scores import alike
from gtbook.trees.edits import smaller_trees
from gtbook.trees.information import hides
from gtbook.trees.tree import Tree
from gtbook.tutor.diagnosing.cases import Case, Explanation, Failure, Mistake, Specification, Trial
from gtbook.tutor.running.positions import Arguments, Log
from gtbook.tutor.running.source import definitions_of
from gtbook.tutor.running.subjects import Subject
from gtbook.tutor.running.variables import text_of
from gtbook.words import counted, joined, listed

_PATIENCE = 20  # how many times slower than the solution a reader's function may be
_LARGEST = 400  # nodes, in a tree that is made smaller
_MOST_PARTS = 4  # that a report lists


@dataclass(frozen=True, eq=False)
class FunctionCase(Case):
    """With `library`, the function gets the tree itself, and may hand it to gtbook's searches."""

    given: Arguments
    solution: Callable[..., Any]
    same: Callable[[Any, Any], bool] = alike
    library: bool = False
    most_leaves: Callable[..., int] | None = None
    has_parts: bool = True  # whether the answer is made from the answers for the children

    @property
    def tree(self) -> Tree | None:
        return self.given[0] if self.given and isinstance(self.given[0], Tree) else None

    @property
    def arguments(self) -> Arguments:
        """Copies of whatever a function could change, numpy's arrays among them."""
        return tuple(copy.deepcopy(arg) if hasattr(arg, "copy") else arg for arg in self.given)

    @functools.cached_property
    def _solved(self) -> tuple[Any, float]:
        started = time.perf_counter()
        return self.solution(*self.arguments), time.perf_counter() - started

    @property
    def wanted(self) -> Any:
        return self._solved[0]

    def call(self, subject: Subject, log: Log) -> Any:
        proxy = self.position if self.tree and not self.library else None
        return subject.call(self.arguments, log, proxy, _PATIENCE * self._solved[1], self.steps)

    def fault(self, trial: Trial) -> str | None:
        if not self.same(trial.answer, self.wanted):
            return "value"
        reads_too_many = self.most_leaves and len(trial.read) > self.most_leaves(*self.given)
        return "leaves" if reads_too_many else None

    def smaller(self) -> Iterator["FunctionCase"]:
        yield from self.parts()
        if self.tree and self.tree.size <= _LARGEST:
            yield from self._valid((tree, *self.given[1:]) for tree in smaller_trees(self.tree))

    def parts(self) -> list["FunctionCase"]:
        """The calls that the solution makes of itself, or else the same call on each child.

        So the smallest case is a wrong call that was rightly made, and whose own parts are right.
        """
        if not self.has_parts or hides(self.tree):  # A branch of such a tree is another game.
            return []
        code, calls, depth = getattr(self.solution, "__code__", None), list[Arguments](), 0

        def listen(frame: FrameType, event: str, _: Any) -> None:
            nonlocal depth
            if frame.f_code is code and event in ("call", "return"):
                depth += 1 if event == "call" else -1
                if (depth, event) == (2, "call") and code.co_argcount == len(self.given):
                    names = code.co_varnames[: code.co_argcount]
                    calls.append(tuple(frame.f_locals[name] for name in names))

        before = sys.getprofile()
        sys.setprofile(listen)
        try:
            self.solution(*self.arguments)
        finally:
            sys.setprofile(before)
        children = self.tree.children if self.tree else ()
        return list(self._valid(calls or [(child, *self.given[1:]) for child in children]))

    def _valid(self, calls: Iterable[Arguments]) -> Iterator["FunctionCase"]:
        """A smaller tree may no longer fit the other arguments, and the solution then says so."""
        for given in calls:
            with contextlib.suppress(Exception):
                (case := replace(self, given=given)).wanted  # noqa: B018
                yield case


def agreeing_with(
    solution: Callable[..., Any],
    cases: Callable[[], Iterable[Arguments]],
    mistakes: Sequence[Mistake] = (),
    **options: Any,
) -> Specification:
    """A function that must do what `solution` does. The options are those of `FunctionCase`."""

    @functools.cache
    def smallest_first() -> list[FunctionCase]:
        made = [FunctionCase(given, solution, **options) for given in cases()]
        return sorted(made, key=lambda case: case.tree.size if case.tree else 0)

    parameters = inspect.signature(solution).parameters.values()
    names = [each.name for each in parameters if each.default is each.empty]
    return Specification(
        signature=f"{solution.__name__.strip('<>')}({', '.join(names)})",
        cases=smallest_first,
        explain=functools.partial(_explain, names),
        solution=functools.partial(definitions_of, solution),
        mistakes=mistakes,
    )


def _explain(parameters: Sequence[str], failure: Failure) -> Explanation:
    def call_of(case: FunctionCase, tree: str = "") -> str:
        texts = list(map(text_of, case.given))
        return f"`{failure.subject.name}({', '.join([tree, *texts[1:]] if tree else texts)})`"

    trial, subject, trials, _ = failure
    case, tree = trial.case, trial.case.tree
    how, kind = _how_it_failed(trial)
    call = f"{call_of(case, 'tree')} on the tree below" if tree else call_of(case)
    parts = [] if trial.fault != "value" else [part.run(subject) for part in case.parts()]
    words = [f"Called as {call}, your function {how}", _nearest_right(case, parameters, trials)]
    if parts and not any(part.fault for part in parts):
        gives = dict.fromkeys(f"{call_of(p.case)} gives `{text_of(p.answer)}`" for p in parts)
        shown = listed(list(gives)[:_MOST_PARTS])
        words[1] = f"This is the first call to go wrong. It is right on the parts: {shown}."
    trial = failure.traced() if tree and not case.library else trial
    return Explanation(trial, words, kind, tree and draw(tree))


def _how_it_failed(trial: Trial) -> tuple[str, str | None]:
    case, given = trial.case, trial.answer
    if trial.trouble:
        return trial.trouble.words, None
    if trial.fault == "leaves":
        read, most = counted(len(trial.read), "leaf", "leaves"), case.most_leaves(*case.given)
        return f"is right, but it must prune: it reads {read}, and {most} would do.", "missed-cut"
    if isinstance(given, set) and isinstance(case.wanted, list) and alike(case.wanted, given):
        return "returned a set. The order counts here, so return a list.", None
    words = f"returned `{text_of(given)}`, but the right answer is `{text_of(case.wanted)}`."
    if isinstance(given, set) and isinstance(case.wanted, set) and len(case.wanted) > _MOST_PARTS:
        differences = {"lacks": case.wanted - given, "should not have": given - case.wanted}
        words += "".join(f" Yours {v} `{text_of(x)}`." for v, x in differences.items() if x)
    return words, "returns-none" if given is None else None


def _nearest_right(case: FunctionCase, parameters: Sequence[str], trials: Sequence[Trial]) -> str:
    """The last earlier case that differs in one argument, as by having one round fewer."""
    texts, words = list(map(repr, case.given)), ""
    for trial in () if case.tree else trials:
        if trial.fault:
            break
        pairs = zip(parameters, trial.case.given, texts, strict=False)
        changes = [f"`{name}` = `{text_of(arg)}`" for name, arg, text in pairs if repr(arg) != text]
        if len(changes) == 1 < len(texts):
            words = joined("With", changes[0], "and the rest the same, it is right.")
    return words
