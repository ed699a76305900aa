"""The ways to judge an answer to an exercise."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from gtbook.display.pictures.draw import draw
from gtbook.formats import notation
from gtbook.scores import show
from gtbook.search.maxn import maxn
from gtbook.trees.tree import Tree, scores_in
from gtbook.trees.walking import count_leaves
from gtbook.tutor.answers.key import Key
from gtbook.tutor.answers.writing import typed
from gtbook.tutor.diagnosing.check_function import Arguments, check_function
from gtbook.tutor.exercises.exercise import Judge
from gtbook.tutor.problems.problem import Problem
from gtbook.tutor.report import Report
from gtbook.words import brief

NO_CHANCE = "The function is for games without chance."


def verdict(fault: str | None) -> Report:
    return Report(not fault, fault or "")


def equal_to(
    right: Callable[[], Any],
    otherwise: str,
    slips: Mapping[Any, str] = {},
    names: Collection[str] = (),
) -> Judge:
    """The answer is what `right` computes. `slips` explains the wrong answers that we expect.

    `names` are those that the question offers, if it is answered with some of them.
    """

    def judge(answer: Any) -> Report:
        marked = Key(right(), names).mark(answer)
        if marked.is_right:
            return verdict(None)
        known = [why for slip, why in slips.items() if Key(slip, names).mark(answer).is_right]
        if known:
            return verdict(known[0])
        return verdict(marked.flaw or f"It is not `{brief(typed(marked.answer))}`. {otherwise}")

    return judge


def by_hand(skill: str, tree: str) -> Judge:
    """The main question of one of the catalogue's problems, on this tree."""
    return lambda answer: Problem(skill, notation.tree(tree)).judge(answer)


def tree_with(fault: Callable[[Tree], str | None], players: int = 2, leaves: int = 12) -> Judge:
    """The answer is a small tree in which `fault` finds nothing wrong."""

    def judge(answer: Any) -> Report:
        try:
            tree = notation.tree(answer)
            if tree.players != players:
                return verdict(f"Each leaf needs payoffs for {players} players.")
            if (count := count_leaves(tree)) > leaves:
                return verdict(f"Use at most {leaves} leaves; this tree has {count}.")
            found = fault(tree)
        except ValueError as error:
            return verdict(str(error).replace("\n", "\n\n", 1))
        return Report(not found, found or "", picture=draw(tree))

    return judge


def function_like(
    signature: str,
    right: Callable[..., Any],
    cases: Callable[[], Iterable[Arguments]],
    whole_trees: bool = False,
) -> Judge:
    """The answer is a function that agrees with `right` on all the cases."""

    def judge(answer: Any) -> Report:
        return check_function(answer, signature, list(cases()), right, whole_trees=whole_trees)

    return judge


def sum_of_ten(tree: Tree) -> str | None:
    """What is wrong, unless every leaf shares out 10."""
    for leaf in sorted(scores_in(tree).leaves):
        if sum(leaf) != 10 or min(leaf) < 0:
            return f"Each leaf must add up to 10, with no score below 0; {show(leaf)} does not."
    return None


def count_reads(tree: Tree, method: str | None) -> int:
    return maxn(tree, prune=method, record=False).leaves


def two_more_reads(tree: Tree, slow: str | None, quick: str | None) -> str | None:
    more, fewer = count_reads(tree, slow), count_reads(tree, quick)
    found = f"The reads are {more} for {slow}, and {fewer} for {quick or 'plain max^n'}."
    return sum_of_ten(tree) or (None if more >= fewer + 2 else found)
