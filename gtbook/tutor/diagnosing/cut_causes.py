"""Naming the cause of a cut that is not safe, or of one that is missed."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gtbook.scores import INF
from gtbook.search.reasons import Window
from gtbook.trees.tree import Tree
from gtbook.tutor.diagnosing import slips
from gtbook.tutor.diagnosing.algorithms import ALGORITHMS
from gtbook.tutor.diagnosing.cases import Case
from gtbook.tutor.diagnosing.cut_rules import Rule
from gtbook.tutor.diagnosing.evidence import Evidence
from gtbook.tutor.diagnosing.number_slips import WIDE, due_window, narrowed
from gtbook.tutor.diagnosing.slips import Seen, Slip
from gtbook.tutor.diagnosing.styles import Run, is_number
from gtbook.tutor.diagnosing.tuple_slips import standings
from gtbook.tutor.watching.visits import Visit


def cause_of_cut(slip: Slip, run: Run, evidence: Evidence) -> str | None:
    runs = [run, *evidence.ordinary]
    if rule := evidence.algorithm.rule:
        for mistake, lax in _laxer_than(rule) if evidence.algorithm.is_sound else ():
            if slip.visit.children and _allows_every_cut(lax, runs):
                return mistake
        return None
    if slip.kind is Seen.WINDOW_HANDED_DOWN and not slip.visit.parent:
        starts = {other.root.window for other in runs if other.root.sign > 0}
        is_finite = any(abs(end) != INF for end in slip.visit.window or ())
        return "finite-start" if is_finite and len(starts) == 1 else None
    has_cut = slip.visit.children or slip.kind is Seen.WINDOW_HANDED_DOWN
    if run.trial.wrong and has_cut and all(map(_shares_one_window, runs)):
        return "shared-window"
    return "window-not-flipped" if _turns_the_window_wrongly(runs) else None


def _laxer_than(rule: Rule) -> Iterator[tuple[str, Rule]]:
    if rule.needs_last:
        yield "not-last", replace(rule, needs_last=False)
    if rule.inherits:
        yield "not-blocked", replace(rule, needs_blocked=False, needs_best=not rule.needs_last)
    yield "own-bound", replace(rule, drops_own=False)
    for adds_bounds in (False, True):
        yield "deep-pruning", Rule(needs_best=False, needs_blocked=False, adds_bounds=adds_bounds)


def _allows_every_cut(rule: Rule | None, runs: list[Run]) -> bool:
    return not any(here.is_unsafe for run in runs for here in standings(run, rule))


def _shares_one_window(run: Run) -> bool:
    """Whether each node stops just when a window that all nodes narrow together has closed."""
    window = WIDE

    def follows(visit: Visit) -> bool:
        nonlocal window
        for i, child in enumerate(visit.children):
            if (i and window.alpha > window.beta) or not follows(child):
                return False
            if is_number(child.value):
                window = narrowed(run.case, visit, window, child.value)
        return not (visit.children and visit.untried) or window.alpha >= window.beta

    return follows(run.root)


def _handings(run: Run) -> Iterator[tuple[tuple[Any, Any], tuple[Any, Any], bool]]:
    """At each change of mover: the parent's window, the child's, and whether it must be flipped."""

    def own(window: Any, visit: Visit) -> tuple[Any, Any]:
        return tuple(window) if visit.sign > 0 else (-window[1], -window[0])

    for visit in run.root.walk():
        window: Any = visit.window
        for child in visit.children if window else ():
            if child.window and child.node.player != visit.node.player:
                yield own(window, visit), own(child.window, child), child.sign != visit.sign
            if is_number(child.value):
                window = narrowed(run.case, visit, window, child.value)


def _turns_the_window_wrongly(runs: list[Run]) -> bool:
    """Whether every child gets its parent's two ends, but always in the same wrong way."""
    handings = [handing for run in runs for handing in _handings(run)]
    for (low, high), sign in itertools.product([(0, 1), (1, 0)], (1, -1)):
        if handings and all(to == (sign * of[low], sign * of[high]) for of, to, _ in handings):
            return (low, sign) != ((1, -1) if handings[0][2] else (0, 1))
    return False


def cause_of_missed_cut(slip: Slip, run: Run, evidence: Evidence) -> str | None:
    algorithm, runs = evidence.algorithm, evidence.ordinary
    if run.trial.fault != "leaves" and algorithm.is_sound:
        return None
    counts_won = bool(algorithm.rule and algorithm.rule.counts_won)
    without_bounds = _NoBounds(counts_won=counts_won)
    if _allows_every_cut(without_bounds, runs) if algorithm.rule else not _cutters(runs):
        return "no-pruning"
    missed = [run, *(other for other in runs if other.trial.fault == "leaves")]
    if algorithm.has_window and len(_cutters(runs)) == 1:
        return "one-sided"
    if not algorithm.is_sound:
        return "only-shallow" if _allows_every_cut(ALGORITHMS["shallow"].rule, runs) else None
    if counts_won and _allows_every_cut(ALGORITHMS["shallow"].rule, runs):
        return "points-unused"
    if not any(evidence.subject.run(_lower_down(other.case)).fault for other in missed):
        return "root-window"
    if algorithm.has_window:
        return "no-deep-cuts" if all(map(_misses_a_deep_cut, missed)) else None
    for method in algorithm.weaker:
        as_weaker = (replace(r.trial, case=replace(r.case, name=method)) for r in missed)
        if _allows_every_cut(ALGORITHMS[method].rule, runs) and not any(t.fault for t in as_weaker):
            return f"only-{method}"
    return None


class _NoBounds(Rule):
    def handed_down(self, *_: Any, **__: Any) -> tuple[()]:
        return ()


def _cutters(runs: list[Run]) -> set[Any]:
    """The players at whose nodes a move is ever left untried."""
    visits = (visit for run in runs for visit in run.root.walk())
    return {visit.node.player for visit in visits if visit.children and visit.untried}


def _lower_down(case: Case) -> Case:
    """The same game, after one forced move."""
    mover: Any = case.tree.player
    return case.on(Tree("", (mover - 1) % case.tree.players, (case.tree,), None))


def _misses_a_deep_cut(run: Run) -> bool:
    """Whether the first cut that it misses needs a bound from above the parent."""
    needless = slips.needless_visit(run)
    if not needless or needless.ply < 3:
        return False
    *_, parent, visit, _ = needless.path()
    window = due_window(run.case, needless)
    near: Window = WIDE
    for above, below in ((parent, visit), (visit, needless)):
        for child in above.children[: above.children.index(below)]:
            near = narrowed(run.case, above, near, run.case.worth(child.node, child.ply))
    return window.alpha >= window.beta and near.alpha <= near.beta
