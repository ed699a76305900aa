"""`check`, `hint` and `solution`: the reader's side of every exercise."""

import dis
import html
import textwrap
from dataclasses import dataclass, replace
from typing import Any

from gtbook.tutor.diagnosing.algorithms import ALGORITHMS
from gtbook.tutor.diagnosing.check_algorithm import check_algorithm
from gtbook.tutor.diagnosing.sections import Section
from gtbook.tutor.exercises.book_solutions import code_in_the_book
from gtbook.tutor.exercises.chapters import EXERCISES
from gtbook.tutor.exercises.naming import require_name
from gtbook.tutor.report import Report, paragraphs
from gtbook.words import joined


class Help:
    """A graded notebook shuts the hints and solutions, for as long as its kernel runs."""

    is_open = True


@dataclass(frozen=True, repr=False)
class Advice:
    """Some words, and perhaps some code to go with them."""

    text: str
    code: str = ""

    def __repr__(self) -> str:
        return f"{self.text}\n\n{self.code}".strip()

    def _repr_html_(self) -> str:
        code = f"<pre><code>{html.escape(self.code)}</code></pre>" if self.code else ""
        return paragraphs(self.text) + code


_SHUT = Advice("Hints and solutions are shut in an assignment.")


def _require_name(name: str) -> None:
    require_name(name, [*EXERCISES, *ALGORITHMS], "exercise")


def is_untouched(answer: Any) -> bool:
    """Whether this is still `...`, a collection of them, or a function with `...` for a body."""
    if isinstance(answer, dict | tuple | list) and answer:
        return all(x is ... for x in (answer.values() if isinstance(answer, dict) else answer))
    if not hasattr(answer, "__code__"):
        return answer is ...
    steps = [step for step in dis.get_instructions(answer) if step.opname not in ("RESUME", "NOP")]
    return all(step.opname.startswith(("RETURN_", "LOAD_CONST")) for step in steps) and all(
        step.argval is None for step in steps
    )


def check(name: str, answer: Any) -> Report:
    """Judge an answer to an exercise. The report shows itself, and is true if the answer is right.

    It also has `ok`, `mistake` (a short stable name, or None) and `counterexample` (a tree).

    >>> gt.check("minimax", lambda state: (0, None)).ok
    False
    >>> gt.check("minimax", ...)
    Not tried yet. Put your answer in place of `...`, and run the cell again.
    """
    _require_name(name)
    if is_untouched(answer):
        words = "Put your answer in place of `...`, and run the cell again."
        report = Report(False, words, tried=False)
    else:
        report = (
            check_algorithm(name, answer) if name in ALGORITHMS else EXERCISES[name].judge(answer)
        )
    if not Help.is_open:
        return report
    if report.ok and name in ALGORITHMS:
        return report
    more = f'For a worked solution, run `gt.solution("{name}")` in a new cell.'
    if report.ok:
        lead = "Here is how our own tree does it." if report.picture else ""  # Many are right.
        return replace(report, message=report.message or joined(lead, EXERCISES[name].why))
    return replace(report, help=f"{hint(name).text}\n\n{more}")


def hint(name: str) -> Advice:
    """A nudge towards the answer to an exercise.

    >>> gt.hint("first-move")
    Cover the tree ...
    """
    _require_name(name)
    words = ALGORITHMS[name].hint if name in ALGORITHMS else EXERCISES[name].hint
    return Advice(words) if Help.is_open else _SHUT


def solution(name: str) -> Advice:
    """The worked solution to an exercise.

    >>> gt.solution("first-move").code
    'answer = "right"'
    """
    _require_name(name)
    if not Help.is_open:
        return _SHUT
    if name in ALGORITHMS:
        section = ALGORITHMS[name].section
        return Advice(f"This is from {section}.", code_in_the_book(name, section.chapter))
    exercise = EXERCISES[name]
    if isinstance(exercise.code, Section):
        return Advice(exercise.why, code_in_the_book(name, exercise.code.chapter))
    return Advice(exercise.why, textwrap.dedent(exercise.code).strip())
