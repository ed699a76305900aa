"""The check of one of the book's algorithms, as a reader has written it."""

import itertools
from collections.abc import Iterator
from typing import Any

from gtbook.tutor.diagnosing import slips
from gtbook.tutor.diagnosing.algorithms import ALGORITHMS
from gtbook.tutor.diagnosing.battery import cases_for
from gtbook.tutor.diagnosing.counterexample import report_of
from gtbook.tutor.diagnosing.diagnosis import Finding, diagnose
from gtbook.tutor.diagnosing.mistakes import MISTAKES
from gtbook.tutor.diagnosing.styles import Run
from gtbook.tutor.diagnosing.trials import Subject, Trial
from gtbook.tutor.report import Report
from gtbook.tutor.running.guard import guarded, misfit
from gtbook.tutor.running.positions import Log
from gtbook.tutor.running.tracing import Tracer
from gtbook.tutor.running.variables import Variables
from gtbook.tutor.watching.visits import searchers_in, visits_of

_FINAL = ("endless-loop", "endless-recursion", "library")
_GLIMPSE = 0.3  # seconds, for another look at a function that does not end


def check_algorithm(name: str, function: Any) -> Report:
    """Try a function on many trees. If it fails, show a small one, and where it first goes wrong.

    >>> report = check_algorithm("minimax", lambda state: None)
    >>> report.mistake, report.counterexample
    ('returns-none', gt.tree('3'))
    """
    algorithm = ALGORITHMS[name]
    signature = algorithm.signature
    if trouble := misfit(function, signature, signature.count(",") + 1):
        return Report(False, f"Your answer {trouble.words}", trouble.mistake)
    with guarded() as guard:
        subject, finding = Subject(function, guard), None
        trials = list(_trials(subject, name))
        if _is_hopeless(trials[-1]):
            faulty = trials[-1:]
        else:
            faulty = [trial for trial in trials if trial.fault]
            finding = diagnose(subject, trials) if faulty else None
            stale = _stale(subject, trials) if algorithm.takes_me and not faulty else None
            if stale is not None:
                return stale
    if faulty:
        return report_of(finding or _glimpse(function, faulty[0]))
    prunes = ", and it makes the cuts" if algorithm.may_read else ""
    return Report(True, f"Its value and move are right in all {len(trials)} cases{prunes}.")


def _trials(subject: Subject, name: str) -> Iterator[Trial]:
    """One for each case, unless the function shows that more would only cost time."""
    for case in cases_for(name):
        yield (trial := subject.run(case))
        if _is_hopeless(trial) or trial.fault == "budget":
            return


def _is_hopeless(trial: Trial) -> bool:
    return trial.trouble is not None and trial.trouble.mistake in _FINAL


def _stale(subject: Subject, trials: list[Trial]) -> Report | None:
    """A table may outlive a call, but then it must know for whom each value was found."""
    for first, second in itertools.pairwise(trial.case for trial in trials):
        if first.tree is second.tree:
            subject.run_with(first, log := Log())
            if subject.run_with(second, log.sequel()).wrong:
                words = (
                    f"Your function was called on one tree with `me` = {first.number}, and then "
                    f"with `me` = {second.number}. The second answer was wrong, though it is right "
                    f"when that call comes alone.\n\nThe cause: {MISTAKES['leftover-state'].words}"
                )
                return Report(False, words, "leftover-state", second.tree)
    return None


def _glimpse(function: Any, trial: Trial) -> Finding:
    """For a fault that cannot be studied: the start of one more run, if that ends the same way."""
    tracer = Tracer(Variables(trial.case.name_of))
    with guarded(_GLIMPSE) as guard:
        again = Subject(function, guard).run(trial.case, tracer=tracer)
    moments = tracer.moments[:] if trial.trouble and again.trouble == trial.trouble else []
    run = Run(trial, visits_of(trial.case.tree, moments, searchers_in(moments)), moments)
    return Finding(run, slips.trouble(run) if trial.trouble else slips.unfollowed(run))
