"""Running nbgrader's grading and feedback for the students who need it, on all cores."""

import functools
import logging
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any

from nbgrader.converters import Autograde, GenerateFeedback, NbGraderException
from tqdm import tqdm

from gtbook.grading.course import Course, open_course
from gtbook.grading.marks import has_page, standings
from gtbook.grading.plugins import configure
from gtbook.sandbox.process import cores, require_confinement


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
    os.chdir(root)
    for converter in _converters(root, name, unconfined)[not grades :]:
        converter.coursedir.student_id = student
        converter.log.addHandler(errors := _Errors())
        try:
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


def bring_up_to_date(
    course: Course, unconfined: bool, force: bool, jobs: int | None
) -> tuple[list[str], list[tuple[str, str]]]:
    """Gives those who have been graded, and each failure with its reason."""
    to_do = {
        student: force or not standing.is_graded
        for student, standing in standings(course).items()
        if force or not has_page(course, student, standing)
    }
    if any(to_do.values()) and not unconfined:
        require_confinement()
    graded, failures = [], []
    if not to_do:
        return [], []
    workers, context = min(jobs or cores(), len(to_do)), multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(workers, context, _end_with_the_command) as pool:
        try:
            work = functools.partial(_work_on, course.root, course.name, unconfined)
            futures = {
                pool.submit(work, student, grades): student for student, grades in to_do.items()
            }
            for future in tqdm(as_completed(futures), "Grading", len(to_do), unit="student"):
                if reason := future.result():
                    failures.append((futures[future], reason))
                elif to_do[futures[future]]:
                    graded.append(futures[future])
        except BrokenProcessPool:
            raise ValueError(
                "A process that was grading has died. Run the same command to go on."
            ) from None
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.kill()
            raise
    return graded, failures
