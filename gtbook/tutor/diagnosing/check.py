"""The check of a function: its cases, the smallest that fails, a tested repair, and the cause."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from gtbook.tutor.diagnosing.cases import Case, Explanation, Failure, Mistake, Specification, Trial
from gtbook.tutor.diagnosing.repair import Repair, find_repair
from gtbook.tutor.report import Report
from gtbook.tutor.running.guard import misfit, steady
from gtbook.tutor.running.subjects import Subject, in_this_process
from gtbook.words import joined

LEFTOVER_STATE = Mistake(
    "leftover-state",
    "The same call gives different answers at different times. Something outlives a call: look "
    "for a global variable, or a list or dict as a default argument.",
    lambda failure: (),
)
# After one of these, more cases only cost time.
_HOPELESS = "endless-loop", "endless-recursion", "library", "stopped"
_MOST_SMALLER = 1_000  # cases that are tried in the search for the smallest
_REPEATS = 12  # of each kind of case, in the search for leftover state


def check_function(specification: Specification, function: Any, repairs: bool = True) -> Report:
    """Try a function on all the cases. If it fails, say where and how it goes wrong."""
    count = len(specification.cases()[0].arguments)
    if trouble := misfit(function, specification.signature, count):
        return Report(False, f"Your answer {trouble.words}", trouble.mistake)
    with in_this_process(function) as subject:
        return check_subject(specification, subject, repairs)


def check_subject(specification: Specification, subject: Subject, repairs: bool = True) -> Report:
    cases = specification.cases()
    trials = list(_trials(subject, cases))
    if not any(trial.fault for trial in trials):
        return Report(True, cases[0].praise(len(trials)))
    if subject.is_spent and (definitions := subject.definitions()):
        # A copy that counts its steps can be run again and again, although it never ends.
        copy = subject.edited(definitions)
        if (again := trials[-1].case.run(copy)).trouble == trials[-1].trouble:
            subject, trials[-1] = copy, again
    stale = _leftover_state(subject, trials)
    failure = Failure(stale or _smallest(subject, _clearest(trials)), subject, trials)
    repair = find_repair(specification, failure) if repairs else None
    explanation = specification.explain(failure._replace(repaired=repair and repair.copy))
    cause = LEFTOVER_STATE if stale else _cause(specification, failure, repair)
    return _report(specification, explanation, cause, repair)


def _trials(subject: Subject, cases: Sequence[Case]) -> Iterator[Trial]:
    for case in cases:
        yield (trial := case.run(subject))
        if _is_hopeless(trial) or trial.fault == "budget":
            return


def _is_hopeless(trial: Trial) -> bool:
    return trial.trouble is not None and trial.trouble.mistake in _HOPELESS


def _clearest(trials: Sequence[Trial]) -> Trial:
    """A wrong value on an ordinary case comes first, so that no lesser fault hides it."""
    if _is_hopeless(trials[-1]):
        return trials[-1]
    if trials[0].trouble and trials[0].trouble.mistake != "exception":
        return trials[0]  # Even in the first case, the answer has the wrong shape.
    faulty = [trial for trial in trials if trial.fault]
    waste = "leaves", "states"
    return min(faulty, key=lambda t: (t.case.is_unusual, t.fault in waste, t.fault == "move"))


def _smallest(subject: Subject, trial: Trial) -> Trial:
    """The same fault, in as small a case as taking parts away can give."""

    def symptoms(trial: Trial) -> tuple[object, ...]:
        return trial.fault, trial.trouble and trial.trouble.mistake

    tries = iter(range(_MOST_SMALLER))
    while True:
        cases = (case for case, _ in zip(trial.case.smaller(), tries, strict=False))
        trials = (case.run(subject) for case in cases if not subject.is_spent)
        smaller = next((other for other in trials if symptoms(other) == symptoms(trial)), None)
        if not smaller or subject.is_spent:
            return trial
        trial = smaller


def _leftover_state(subject: Subject, trials: Sequence[Trial]) -> Trial | None:
    """A wrong answer in a case to which the function has also given another answer."""
    if _is_hopeless(trials[-1]):
        return None
    right = [trial for trial in trials if not trial.fault][:_REPEATS]
    wrong = [trial for trial in trials if trial.fault == "value"][:_REPEATS]
    for trial in right + wrong:
        before = steady(repr(trial.case.run(subject).answer), 999) if trial.fault else None
        again: Trial = trial.case.run(subject)
        is_wrong = again.fault not in (None, "leaves") and not _is_hopeless(again)
        if is_wrong and steady(repr(again.answer), 999) != before:
            return again
    return None


def _cause(specification: Specification, failure: Failure, repair: Repair | None) -> Mistake | None:
    """The first mistake of which some model does what the function did in every case."""
    if len(failure.trials) < len(specification.cases()):
        return None
    # A model that does not fit is soonest found out in the cases that went wrong.
    trials = [failure.trial, *sorted(failure.trials, key=lambda trial: not trial.fault)]
    for mistake in specification.mistakes:
        is_at_its_line = re.search(mistake.repaired_at, repair.code if repair else "")
        may_apply = is_at_its_line and failure.trial.fault in mistake.faults
        if may_apply and any(all(map(model, trials)) for model in mistake.models(failure)):
            return mistake
    return None


def _report(
    specification: Specification, seen: Explanation, cause: Mistake | None, repair: Repair | None
) -> Report:
    trial = seen.trial
    section = (cause and cause.section) or ((cause or not trial.trouble) and specification.section)
    paragraphs = [*seen.words, repair and repair.words, cause and f"The cause: {cause.words}"]
    return Report(
        False,
        joined(*paragraphs, f"See {section}." if section else "", by="\n\n"),
        cause.name if cause else trial.trouble.mistake if trial.trouble else seen.kind,
        trial.case.tree if seen.shows_tree else None,
        seen.picture,
        line=repair.line if repair else None,
        repair=repair.change if repair else "",
        stepper=partial(_stepper, seen, repair) if trial.moments and seen.picture else None,
        is_plain_tree=trial.case.is_plain,
    )


def _at_the_line(trial: Trial, wrong: int, repair: Repair) -> int:
    """The last moment at which the repaired line ran before things went wrong, or else the next."""
    stacks = [(i, m.stack) for i, m in enumerate(trial.moments) if m.kind == "line"]
    place = repair.file, repair.line
    there = [(i, at) for i, at in stacks if at and (at.code.co_filename, at.line) == place]
    # A lambda or a comprehension on that line has hardly any variables to show.
    runs = [i for i, at in there if at.code.co_name.isidentifier()] or [i for i, _ in there]
    return max((i for i in runs if i <= wrong), default=runs[0] if runs else wrong)


def _stepper(seen: Explanation, repair: Repair | None) -> Any:
    from gtbook.tutor.watching.watcher import replayed  # The widgets are slow to import.

    trial, wrong = seen.trial, seen.moment or len(seen.trial.moments) - 1
    moment = _at_the_line(trial, wrong, repair) if repair else wrong
    return replayed(trial.case.named, trial.moments, moment, trial.answer, trial.case.mover_at)
