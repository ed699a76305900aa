"""All that an instructor can set: by-hand kinds, programming problems, and the project."""

import random
from collections.abc import Sequence
from typing import TypeAlias

from tqdm import tqdm

from gtbook.errors import require_known
from gtbook.grading.assignments.programming import PROGRAMMING, Programming
from gtbook.grading.assignments.project import PROJECT, Project
from gtbook.grading.assignments.tasks import Task
from gtbook.tutor.problems.dealing import deal_pool
from gtbook.tutor.problems.kind import Kind
from gtbook.tutor.problems.problem import KINDS
from gtbook.words import folded

Offer: TypeAlias = Kind | Programming | Project

_ALL: list[Offer] = [*KINDS.values(), *PROGRAMMING, PROJECT]
OFFERED = {kind.name: kind for kind in sorted(_ALL, key=lambda kind: kind.chapter)}


def kind_named(name: str) -> Offer:
    require_known(name := folded(name), OFFERED, "problem", "gtbook assign --list shows them all.")
    return OFFERED[name]


def of_chapters(span: range) -> list[Offer]:
    if kinds := [kind for kind in OFFERED.values() if kind.chapter in span]:
        return kinds
    others = sorted({kind.chapter for kind in _ALL})
    raise ValueError(
        f"Chapter {span[0]} has no problems. These have: {', '.join(map(str, others))}."
    )


def dealt(kinds: Sequence[Offer], seed: str, size: int, count: int) -> list[Task]:
    """A task for each kind. Adding or dropping one kind leaves the trees of the others alone."""
    tasks: list[Task] = []
    with tqdm(total=count * len(kinds), desc="Dealing", unit="tree", leave=False, delay=2) as bar:

        def tell(found: int) -> None:
            bar.update(count * len(tasks) + found - bar.n)

        for i, kind in enumerate(kinds):
            rng = random.Random(f"{seed} {kind.name} {kinds[:i].count(kind)}")
            if isinstance(kind, Kind):
                tasks.append(Task(kind, kind.points, deal_pool(kind, rng, size, count, tell)))
            elif isinstance(kind, Project):
                tasks.append(Task(kind, kind.points))
            else:
                tasks.append(Task(kind, kind.points, cases=kind.cases(rng)))
    return tasks
