"""A class from its download to its gradebook, beside the four commands of the first release."""

import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.benchmarks.measure import Row
from tests.classroom import ROOT, Course, first_release
from tests.grading import damage, made_up

INTO = "--into", "book.csv"


def one_command(course):
    course.gtbook("autograde", "download.zip", *INTO)


def four_commands(course):
    course.gtbook("collect", "download.zip")
    course.nbgrader("autograde")
    course.nbgrader("generate_feedback")
    course.gtbook("grades", *INTO)


def measured(work):
    """The elapsed seconds, and the most megabytes that its processes held together."""
    peak, is_done = 0, threading.Event()

    def watch():
        nonlocal peak
        while not is_done.wait(1):
            with suppress(psutil.Error):
                family = psutil.Process().children(recursive=True)
                peak = max(peak, sum(each.memory_full_info().pss for each in family))

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    work()
    is_done.set()
    return time.perf_counter() - start, peak / 2**20


def graded(size, commands, root=ROOT):
    with tempfile.TemporaryDirectory() as folder:
        course = Course(Path(folder), "hw1", *made_up.OPTIONS, root=root)
        teams = made_up.class_of(course, size, troublesome=False, groups=False)
        delivery = made_up.canvas([team._replace(attempts=team.attempts[-1:]) for team in teams])
        (course.folder / "download.zip").write_bytes(damage.zipped(dict(delivery.files)))
        (course.folder / "book.csv").write_bytes(delivery.gradebook)
        seconds, megabytes = measured(lambda: commands(course))
        if root != ROOT:
            return seconds, megabytes, None
        marks = made_up.marks_in(course.folder / "book-hw1.csv", delivery.column)
        assert marks == made_up.earned(teams)
        return seconds, megabytes, measured(lambda: commands(course))[0]


def run():
    _, small, _ = graded(50, one_command)
    seconds, large, again = graded(200, one_command)
    yield Row("gtbook autograde, 200 submissions", f"{seconds:.0f} s; {again:.0f} s when run again")
    yield Row("Its memory, for 50 and for 200", f"{small:.0f} MB and {large:.0f} MB")
    with tempfile.TemporaryDirectory() as folder:
        if root := first_release(Path(folder)):
            before, megabytes, _ = graded(200, four_commands, root)
            words = f"{before:.0f} s, {megabytes:.0f} MB; the ratio is {seconds / before:.2f}"
            yield Row(
                "The same with the first release's commands", words, "0.25", seconds <= before / 4
            )
