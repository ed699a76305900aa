"""From a function that failed to a small run that shows its first slip, and the cause if any."""

from typing import NamedTuple

from gtbook.formats import notation
from gtbook.trees.edits import shrink
from gtbook.trees.tree import Tree
from gtbook.tutor.diagnosing.causes import cause_of
from gtbook.tutor.diagnosing.evidence import Evidence, is_edge
from gtbook.tutor.diagnosing.pooled import is_pooled
from gtbook.tutor.diagnosing.slips import Seen, Slip
from gtbook.tutor.diagnosing.styles import Run
from gtbook.tutor.diagnosing.trials import Subject, Trial

_SMALL = 8  # leaves
_KINDS = 3  # of slip, for which a cause is sought


class Finding(NamedTuple):
    run: Run
    slip: Slip
    cause: str | None = None


def diagnose(subject: Subject, trials: list[Trial]) -> Finding | None:
    """Some of these trials have a fault. It is None if the fault does not come again."""
    # Wrong answers on ordinary trees lead, so that a slip at the edges hides no larger one.
    faulty = sorted((t for t in trials if t.fault), key=lambda t: (is_edge(t.case), not t.wrong))
    if (trouble := trials[0].trouble) and trouble.mistake != "exception":
        faulty = trials[:1]  # Even on the first tree, the answer has the wrong shape.
    evidence = Evidence(subject, [t.case for t in trials], [t.case for t in faulty])
    runs = {run.case: run for run in evidence.runs}
    if stale := _stale(evidence, trials):
        return _with_lines(evidence, stale)
    findings: dict[Seen, Finding] = {}
    for trial in faulty:
        run = runs.get(trial.case)
        if not run or (findings and trial.wrong != faulty[0].wrong) or len(findings) == _KINDS:
            break
        if (slip := evidence.slip_in(run)) and slip.kind not in findings:
            run, slip, _ = _smallest(evidence, Finding(run, slip))
            findings[slip.kind] = found = Finding(run, slip, cause_of(slip, run, evidence))
            if found.cause and not subject.guard.spent:
                return _with_lines(evidence, found)
    return _with_lines(evidence, next(iter(findings.values()))) if findings else None


def _stale(evidence: Evidence, trials: list[Trial]) -> Finding | None:
    """A case that it got right at first is now wrong."""
    right = {trial.case for trial in trials if not trial.wrong}
    for run in evidence.runs:
        if run.case in right and run.trial.wrong and (slip := evidence.slip_in(run)):
            is_window = slip.kind is Seen.WINDOW_HANDED_DOWN
            return Finding(run, slip, "shared-window" if is_window else "leftover-state")
    return None


def _symptoms(finding: Finding) -> tuple[object, ...]:
    trial = finding.run.trial
    return trial.fault, trial.trouble and trial.trouble.mistake, finding.slip.kind


def _smallest(evidence: Evidence, found: Finding) -> Finding:
    """The same slip, on as small a tree as taking parts away can give."""

    def keeps(tree: Tree) -> bool:
        nonlocal found
        if evidence.subject.guard.spent or not _fits(evidence, tree):
            return False
        # Read back from its text, it is the very tree that the reader will paste.
        run = evidence.run(found.run.case.on(notation.tree(str(tree))))
        slip = evidence.slip_in(run)
        if not slip or _symptoms(Finding(run, slip)) != _symptoms(found):
            return False
        found = Finding(run, slip)
        return True

    shrink(found.run.case.tree, keeps)
    while found.run.case.leaves > _SMALL and any(map(keeps, found.run.case.tree.children)):
        shrink(found.run.case.tree, keeps)
    return found


def _fits(evidence: Evidence, tree: Tree) -> bool:
    if evidence.algorithm.takes_budget:
        return bool(tree.children)
    return not evidence.algorithm.pools_replies or is_pooled(tree)


def _with_lines(evidence: Evidence, found: Finding) -> Finding:
    """Once more, for the stepper. The report and the stepper must tell of one and the same run."""
    run = evidence.run(found.run.case, with_lines=True)
    slip = evidence.slip_in(run)
    again = Finding(run, slip, found.cause) if slip else found
    return again if _symptoms(again) == _symptoms(found) else found
