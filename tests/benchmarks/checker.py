"""How long `gt.check` takes on the newest set of right and wrong answers."""

from functools import partial
from statistics import median

import gtbook as gt
from tests.benchmarks.measure import Row, timed
from tests.tutor.diagnosing.answer_sets import SETS, answers_in


def run():
    times = {True: [], False: []}
    for answer in answers_in(SETS[-1]):
        seconds = timed(partial(gt.check, answer.exercise, answer.function())).seconds
        times[answer.is_right].append(seconds)
    for kind, each in ("right", times[True]), ("wrong", times[False]):
        measured = f"median {median(each):.2f} s, slowest {max(each):.2f} s"
        yield Row(f"Check {len(each)} {kind} answers", measured)
