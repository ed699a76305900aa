"""A question that a chapter puts before it tells."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from gtbook.tutor.answers.key import Key
from gtbook.tutor.answers.writing import spoken
from gtbook.tutor.report import Report
from gtbook.words import joined


class Takes(Enum):
    CHOICE = auto()
    CLICK = auto()  # on a node of the tree that is shown
    NUMBER = auto()


@dataclass(frozen=True)
class Prediction:
    """`replies` has words for each choice or node on offer, or for the likely wrong numbers.

    `right` computes the answer. `shown` and `after` give what to draw before it and with it.
    """

    name: str
    takes: Takes
    question: str
    right: Callable[[], Any]
    why: str
    replies: Mapping[Any, str] = field(default_factory=dict)
    shown: Callable[[], Any] | None = None
    after: Callable[[], Any] | None = None

    def judge(self, answer: Any) -> Report:
        """The reply to this very answer. One that cannot be read has not been tried."""
        right = self.right()
        if self.takes is Takes.NUMBER:
            marked = Key(right).mark(answer)
            if marked.flaw:
                return Report(False, marked.flaw, tried=False)
            answer = marked.answer
        reply = self.replies.get(answer, "")
        if answer == right:
            return Report(True, joined(reply, self.why))
        if self.takes is Takes.NUMBER and not reply:
            reply = f"That is too {'low' if answer < right else 'high'}."
        return Report(False, f"{reply}\n\n{self.told}")

    @property
    def told(self) -> str:
        return f"The answer: {spoken(self.right())}. {self.why}"


def yes_if(truth: object) -> str:
    return "Yes" if truth else "No"
