"""What a check is made of: cases, the trial of a function on each, and models of mistakes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

from gtbook.display.pictures.picture import Picture
from gtbook.scores import alike
from gtbook.state import player_name
from gtbook.trees.edits import lettered
from gtbook.trees.tree import Place, Tree, node_at
from gtbook.tutor.running.guard import Trouble
from gtbook.tutor.running.positions import Arguments, Log, Logged, Position
from gtbook.tutor.running.source import Definition
from gtbook.tutor.running.subjects import Subject
from gtbook.tutor.running.tracing import Tracer
from gtbook.tutor.running.variables import Variables


class Case(ABC):
    """One call of a function, and what the function must do in it."""

    tree: Any  # None if the function takes no tree
    position: ClassVar[type[Logged]] = Position  # what the function gets in place of a node
    is_plain: ClassVar[bool] = True  # whether the tree itself has all that the function asks for

    @property
    @abstractmethod
    def arguments(self) -> Arguments: ...

    @abstractmethod
    def fault(self, trial: "Trial") -> str | None:
        """How an answer is wrong, if it is: "value", "move", "leaves" or a word of its own."""

    @abstractmethod
    def smaller(self) -> Iterable[Self]:
        """The cases to try in its place, in the search for the smallest one that fails."""

    @property
    def is_unusual(self) -> bool:
        """A mistake is shown on an unusual case only if it shows on no other."""
        return False

    @property
    def steps(self) -> int:
        """How many calls, rounds of a loop, sums and assignments an edited function may take."""
        return 3_000 + 300 * int(self.tree.size) if self.tree else 30_000

    @cached_property
    def named(self) -> Tree:
        """The tree as a report draws it. The function still gets the tree's own moves."""
        return lettered(self.tree)

    def name_of(self, place: Place) -> str:
        return node_at(self.named, place).name

    def mover_at(self, place: Place) -> str:
        return player_name(node_at(self.tree, place).player)

    def praise(self, count: int) -> str:
        return f"It gives the right answer in all {count} cases."

    def call(self, subject: Subject, log: Log) -> Any:
        return subject.call(self.arguments, log, self.position, 0, self.steps)

    def run(self, subject: Subject, log: Log | None = None) -> "Trial":
        log = log or Log()
        return Trial(self, self.call(subject, log), log)


class Trial:
    """What a function did in one case. It is judged at once, as a later call may change it."""

    def __init__(self, case: Any, answer: Any, log: Log) -> None:
        self.case, self.answer = case, answer
        self.read, self.made, self.plays = log.read, log.made, log.plays
        # The moments are copied, because a thread that is being stopped may still add to them.
        self.moments = log.tracer.moments[:] if log.tracer else []
        self.trouble = answer if isinstance(answer, Trouble) else None
        self.fault: str | None = "trouble" if self.trouble else case.fault(self)

    def has_found(self, value: Any, read: set[Place]) -> bool:
        """Whether a search gave this value, from just these leaves."""
        return not self.trouble and alike(self.answer.value, value) and self.read == read


class Failure(NamedTuple):
    """The smallest trial that went wrong, the function, all its trials, and its repaired copy."""

    trial: Trial
    subject: Subject
    trials: Sequence[Trial]
    repaired: Subject | None = None

    def traced(self, transpose: bool = True) -> Trial:
        """The trial made again line by line, if it then goes wrong in the same way."""
        case, log = self.trial.case, Log(transpose, Tracer(Variables(self.trial.case.name_of)))
        again: Trial = case.run(self.subject, log)
        is_alike = (again.fault, again.trouble) == (self.trial.fault, self.trial.trouble)
        return again if is_alike and again.moments else self.trial


Model: TypeAlias = Callable[[Trial], bool]  # whether a function with some mistake would do this


class Mistake(NamedTuple):
    """A cause that can be named, if one of its `models` fits the function in every case.

    `faults` are those that it can account for. Without a `section`, the reader is sent to the one
    that builds the algorithm. Where another mistake behaves in just the same way, `repaired_at` is
    a pattern that the repaired line must have too.
    """

    name: str
    words: str
    models: Callable[[Failure], Iterable[Model]]
    faults: Sequence[str] = ("value",)
    section: str = ""
    repaired_at: str = ""


class Explanation(NamedTuple):
    """What was seen in a failed trial. `moment` is the point of the run at which it went wrong."""

    trial: Trial
    words: Sequence[str]
    kind: str | None = None
    picture: Picture | None = None
    moment: int | None = None  # None stands for the end of the run.
    shows_tree: bool = True


@dataclass(frozen=True, kw_only=True, eq=False)
class Specification:
    """All that the checker knows of a function that a reader is asked to write."""

    signature: str
    cases: Callable[[], Sequence[Case]]  # the smallest first, and the same on every run
    explain: Callable[[Failure], Explanation]
    solution: Callable[[], Sequence[Definition]] = tuple  # A repair may borrow from it.
    mistakes: Sequence[Mistake] = ()
    section: str = ""  # of the book


def section(chapter: int, heading: str) -> str:
    return f'chapter {chapter:02}, "{heading}"'
