"""How long `gt.check` takes on the blind set of right and wrong answers."""

from functools import partial
from statistics import median

from tests.tutor.diagnosing.blind_answers import RIGHT, WRONG

import gtbook as gt
from tests.benchmarks.measure import Row, timed


def run():
    times = [timed(partial(gt.check, name, f)).seconds for name, f, *_ in RIGHT + WRONG]
    measured = f"median {median(times):.2f} s, slowest {max(times):.2f} s"
    yield Row(f"Check an algorithm ({len(times)} answers)", measured, "1 s", max(times) < 1)
