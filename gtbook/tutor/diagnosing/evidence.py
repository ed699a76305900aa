"""All that is known about a function that failed, and the means to find out more."""

from collections.abc import Iterator
from functools import cached_property
from types import CodeType

from gtbook.trees.tree import scores_in
from gtbook.tutor.diagnosing import deepening_slips, number_slips, slips, tuple_slips
from gtbook.tutor.diagnosing.cases import Case
from gtbook.tutor.diagnosing.slips import Slip
from gtbook.tutor.diagnosing.styles import VAST, Run, style_of
from gtbook.tutor.diagnosing.trials import Subject, Trial
from gtbook.tutor.running.tracing import Moment, Tracer
from gtbook.tutor.running.variables import Variables
from gtbook.tutor.watching.visits import Visit, searchers_in, visits_of

_MOST_NODES = 2_500  # in the runs that are traced, beside those that went wrong
_MOST_NODES_WITH_BOUNDS = 1_500  # Multi-player pruning takes longer to trace.
_MOST_FAULTS = 25


class Evidence:
    """A function's `runs` on the cases that it got wrong and on many others, the smallest first."""

    def __init__(self, subject: Subject, cases: list[Case], faulty: list[Case]) -> None:
        self.subject, self.algorithm = subject, cases[0].algorithm
        self._searchers: set[CodeType] = set()
        chosen, nodes = set(faulty[:_MOST_FAULTS]), 0
        for case in cases:
            nodes += max(case.tree.size, case.number if self.algorithm.takes_budget else 0)
            if nodes < (_MOST_NODES_WITH_BOUNDS if self.algorithm.rule else _MOST_NODES):
                chosen.add(case)
        # A function may get to no score in one run, so all of them say which functions search.
        self.runs = [
            Run(trial, visits_of(trial.case.tree, moments, self._searchers), moments)
            for trial, moments in [self._traced(case) for case in cases if case in chosen]
        ]
        searches = [part for run in self.runs for part in self._searches_in(run)]
        self.style = style_of(searches or self.runs)
        for run in self.runs:
            self.style.interpret(run)

    def _searches_in(self, run: Run) -> Iterator[Run]:
        return deepening_slips.searches_in(run) if self.algorithm.takes_budget else iter(())

    def _traced(self, case: Case, variables: Variables | None = None) -> tuple[Trial, list[Moment]]:
        tracer = Tracer(variables)
        trial = self.subject.run(case, tracer=tracer)
        moments = tracer.moments[:]  # A thread that is being stopped may still add to them.
        self._searchers |= searchers_in(moments)
        return trial, moments

    def run(self, case: Case, with_lines: bool = False) -> Run:
        trial, moments = self._traced(case, Variables(case.name_of) if with_lines else None)
        run = Run(trial, visits_of(case.tree, moments, self._searchers), moments)
        self.style.interpret(run)
        return run

    def slip_in(self, run: Run) -> Slip | None:
        if not run.trial.fault:
            return None
        if run.trial.trouble:
            return slips.trouble(run)
        if self.algorithm.takes_budget:
            return deepening_slips.first_slip(run, self.style)
        if self.algorithm.gives_tuples:
            return tuple_slips.first_slip(run)
        return number_slips.first_slip(run)

    @cached_property
    def ordinary(self) -> list[Run]:
        return [run for run in self.runs if not is_edge(run.case)]

    @cached_property
    def visits(self) -> list[tuple[Case, Visit]]:
        return [(run.case, visit) for run in self.runs for visit in run.root.walk()]


def is_edge(case: Case) -> bool:
    """A leaf at the root, depth 0, vast scores, or an unusual number of players."""
    unusual = case.algorithm.players is None and case.tree.players != 3
    scores = [score for payoffs in scores_in(case.tree).leaves for score in payoffs]
    is_vast = not all(-VAST < score < VAST for score in scores)
    return unusual or is_vast or not case.tree.children or not case.depth
