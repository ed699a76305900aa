"""Running nbgrader's grading and feedback for the students who need it, on all cores."""

import contextlib
import functools
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any

from nbgrader.converters import Autograde, GenerateFeedback, NbGraderException
from tqdm import tqdm

from gtbook.grading.marking.marks import has_page, remove_feedback, standings
from gtbook.grading.plugins import configure
from gtbook.grading.sandbox.process import cores, require_confinement
from gtbook.grading.submissions.course import Course, open_course


class _Errors(logging.Handler):
    """nbgrader logs a student's failure as a traceback, and goes on."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.causes: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if (text := record.getMessage()).startswith("Traceback"):
            lines = text.rpartition('\n  File "')[2].splitlines()[1:]
            self.causes.append(next(line for line in lines if line[:1] != " ").partition(": ")[2])


@functools.cache
def _converters(root: Path, name: str, unconfined: bool) -> list[Any]:
    """One of each for a worker, as a converter is slow to start. They start with nobody to do."""
    settings = open_course(root, name).settings
    configure(settings.config)
    settings.config.Sandbox.unconfined = unconfined
    settings.coursedir.assignment_id = name
    converters = [
        kind(settings.coursedir, parent=settings) for kind in (Autograde, GenerateFeedback)
    ]
    for converter in converters:
        converter.force, converter.init_notebooks = True, lambda: None
        converter.start()
    return converters


def _work_on(root: Path, name: str, unconfined: bool, student: str, grades: bool) -> str:
    """Gives the reason, if it fails."""
    for converter in _converters(root, name, unconfined)[not grades :]:
        converter.coursedir.student_id = student
        converter.log.addHandler(errors := _Errors())
        try:
            with contextlib.chdir(root):
                type(converter).init_notebooks(converter)
                converter.convert_notebooks()
        except (NbGraderException, OSError) as error:
            return [*errors.causes, str(error)][0]
        finally:
            converter.log.removeHandler(errors)
    return ""


def _end_with_the_command() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def _results(
    work: Callable[[str, bool], str], to_do: dict[str, bool], jobs: int
) -> Generator[tuple[str, str], None, None]:
    """Each student, with the reason if the work on them has failed."""
    if jobs == 1:
        _converters.cache_clear()
        yield from ((student, work(student, grades)) for student, grades in to_do.items())
        return
    with ProcessPoolExecutor(
        jobs, multiprocessing.get_context("spawn"), _end_with_the_command
    ) as pool:
        try:
            futures = {pool.submit(work, *each): each[0] for each in to_do.items()}
            yield from ((futures[future], future.result()) for future in as_completed(futures))
        except BrokenProcessPool:
            raise ValueError(
                "A process that was grading has died. Run the command again."
            ) from None
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.kill()
            raise


def bring_up_to_date(
    course: Course, unconfined: bool, force: bool, jobs: int | None
) -> tuple[list[str], list[tuple[str, str]]]:
    """Gives those who have been graded, and each failure with its reason."""
    to_do = {  # whether each needs grading, or only a new page
        student: force or not standing.is_graded
        for student, standing in standings(course).items()
        if force or not has_page(course, student, standing)
    }
    if not to_do:
        return [], []
    if any(to_do.values()) and not unconfined:
        require_confinement()
    for student in to_do:
        remove_feedback(course, student)
    work = functools.partial(_work_on, course.root, course.name, unconfined)
    with contextlib.closing(_results(work, to_do, min(jobs or cores(), len(to_do)))) as results:
        reasons = dict(tqdm(results, "Grading", len(to_do), unit="student"))
    graded = [student for student in to_do if to_do[student] and not reasons[student]]
    return graded, [(student, reason) for student, reason in reasons.items() if reason]
