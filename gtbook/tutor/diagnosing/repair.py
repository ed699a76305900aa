"""The search for a small edit that makes a wrong function pass every case.

An edit that does so shows, by experiment, which line is at fault. The search has a fixed budget of
work, so the same function always gets the same report.
"""

import ast
import difflib
import itertools
import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from gtbook.tutor.diagnosing.borrowing import Batch, Borrower
from gtbook.tutor.diagnosing.cases import Case, Failure, Specification
from gtbook.tutor.diagnosing.edits import Code, Edit, small_edits
from gtbook.tutor.running.source import Definition
from gtbook.tutor.running.subjects import Subject
from gtbook.words import brief

# A unit of work is about one node of a case, or eight characters that are compiled.
_FIRST_EDIT, _A_SMALLER_EDIT, _SECOND_EDIT = 450_000, 100_000, 100_000
_TINY = 3  # words and signs that an edit adds or removes. The search ends at such a repair.
_MOST_SECONDS = 120  # This is for a function that is slow in a way that steps do not show.
_HALF_REPAIRS = 2  # edits that mend only some cases, and are then tried with a second edit
_SAMPLE = 12  # of the cases that failed, and again of those that passed
_LONGEST = 6_000  # characters of source
_FAMILIAR = 4  # the extra cost of changing a line that the solution has too
_ADVICE = {
    "change": ("Look at {}:", "A change there"),
    "repeat": ("Look at {}:", "The same change, there and wherever else it fits,"),
    "add": ("Something is missing after {}:", "One more statement there"),
    "move": ("Look at where {} stands, and at its indent:", "Moving it"),
    "remove": ("Look at {}:", "Leaving it out"),
}


class Repair(NamedTuple):
    """The `words` point at the line, and `change` gives the edit away."""

    file: str
    line: int
    code: str  # on that line
    words: str
    change: str
    copy: Subject  # the function with the edit


class _Candidate(NamedTuple):
    definitions: list[Definition]
    edits: tuple[tuple[int, Edit], ...] = ()  # each with the number of the definition that it edits
    share: float = 0  # of the cases that it mends
    size: int = 0  # of the last edit


class _Search:
    def __init__(self, specification: Specification, failure: Failure) -> None:
        self._subject, self._cases = failure.subject, specification.cases()
        self._solution = list(map(Code, specification.solution()))
        self._shown = failure.trial.case
        self._passed, self._failed = (
            _spread([trial.case for trial in failure.trials if bool(trial.fault) == is_faulty])
            for is_faulty in (False, True)
        )
        self._traps: list[Case] = []  # cases that have caught an edit which passed the samples
        self._work = 0
        self.is_stopped, self._deadline = False, time.monotonic() + _MOST_SECONDS

    def _passes(self, subject: Subject, case: Case) -> bool:
        trial = case.run(subject)
        is_endless = trial.trouble and trial.trouble.mistake.startswith("endless")
        self._work += case.steps // (30 if is_endless else 300)
        self.is_stopped |= subject.is_spent or time.monotonic() > self._deadline
        return not trial.fault and not self.is_stopped

    def share_mended(self, definitions: Sequence[Definition]) -> float:
        """1 if it passes every case; 0 if it fails the one that is shown, or one that passed."""
        subject = self._subject.edited(definitions)
        passes = partial(self._passes, subject)
        if not all(map(passes, [self._shown, *self._passed])):
            return 0
        if failures := sum(not passes(case) for case in self._failed):
            return 0.9 - failures / (2 * _SAMPLE)
        trap = next((case for case in [*self._traps, *self._cases] if not passes(case)), None)
        self._traps += [trap] if trap and trap not in self._traps else []
        return 0.9 if trap else 1

    def repaired(self, original: list[Definition]) -> _Candidate | None:
        if self.share_mended(original) == 1:
            return None  # A fresh copy is right as it stands, so no line is at fault.
        for first in self.improve(_Candidate(original), _FIRST_EDIT)[:_HALF_REPAIRS]:
            for candidate in [first] if first.share == 1 else self.improve(first, _SECOND_EDIT):
                if candidate.share == 1:
                    return candidate
        return None

    def improve(self, start: _Candidate, budget: int) -> list[_Candidate]:
        """The edits that mend something, the best first.

        A large edit may mend everything only by going round the fault. So when one does, the
        search goes on for a while among the edits that are smaller.
        """
        found, tried, self._work = [], {definition.text for definition in start.definitions}, 0
        words, smallest = [_words(definition.text) for definition in start.definitions], _LONGEST
        codes = list(map(Code, start.definitions))
        for i, edit in self._edits(codes):
            if self._work > budget or self.is_stopped or smallest <= _TINY:
                break
            self._work += 5
            new = _words(edit.text)
            size = (new - words[i]).total() + (words[i] - new).total()
            if edit.text in tried or size >= smallest:
                continue
            tried.add(edit.text)
            self._work += len(edit.text) // 8
            definitions = [*start.definitions]
            definitions[i] = definitions[i]._replace(text=edit.text)
            if share := self.share_mended(definitions):
                found.append(_Candidate(definitions, (*start.edits, (i, edit)), share, size))
            if share == 1:
                smallest, budget = size, min(budget, self._work + _A_SMALLER_EDIT)
        return sorted(found, key=lambda candidate: (-candidate.share, candidate.size))

    def _edits(self, codes: Sequence[Code]) -> Iterator[tuple[int, Edit]]:
        statements = [statement for code in codes for statement in code.statements]
        functions = {s.name: s for s in statements if isinstance(s, ast.FunctionDef)}
        batches: list[tuple[int, Batch]] = []
        for i, code in enumerate(codes):
            borrower = Borrower(code, codes, self._solution)
            familiar = borrower.familiar_lines()
            for edit in small_edits(code, functions):
                extra = _FAMILIAR if edit.line in familiar and edit.kind != "move" else 0
                batches.append((i, Batch(edit.cost + extra, [edit])))
            batches += [(i, batch) for batch in borrower.batches(familiar, _FAMILIAR)]
        for i, batch in sorted(batches, key=lambda pair: pair[1].cost):
            yield from ((i, edit) for edit in batch.edits)


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+|[-+*/<>=!]+", text))


def _spread(cases: Sequence[Case]) -> list[Case]:
    """The first few, and then ever fewer of the larger ones."""
    return [cases[i] for i in sorted({n * n // 2 for n in range(_SAMPLE + 1)}) if i < len(cases)]


def find_repair(specification: Specification, failure: Failure) -> Repair | None:
    trouble = failure.trial.trouble
    if failure.subject.is_spent or (trouble and trouble.mistake in ("library", "stopped")):
        return None
    original = failure.subject.definitions()
    if not 0 < sum(len(definition.text) for definition in original) <= _LONGEST:
        return None
    try:
        mended = _Search(specification, failure).repaired(original)
    except (SyntaxError, RecursionError):
        return None  # The source cannot stand on its own, or is nested too deeply to be edited.
    return _told(original, mended, failure.subject, len(specification.cases())) if mended else None


def _told(original: list[Definition], mended: _Candidate, subject: Subject, cases: int) -> Repair:
    i, edit = mended.edits[0]
    definition, lines, at = original[i], original[i].text.split("\n"), edit.line
    while at > 1 and not lines[at - 1].partition("#")[0].strip():
        at -= 1  # A statement that is missing belongs after the last line of code.
    line, code = definition.line + at - 1, lines[at - 1]
    look, how = _ADVICE[edit.kind]
    if len(mended.edits) > 1:
        how = "A change there, together with a second one,"
    look = look.format(f"line {line} of `{definition.name}`")
    words = f"{look}\n\n    {brief(code.strip(), 200)}\n\n"
    words += f"{how} makes your function right in all {cases} cases."
    rows = itertools.chain(*map(_diff, original, mended.definitions))
    change = "The lines marked - give way to those marked +.\n\n    " + "\n    ".join(rows)
    return Repair(definition.file, line, code, words, change, subject.edited(mended.definitions))


def _diff(old: Definition, new: Definition) -> Iterator[str]:
    """Both are written out afresh, which drops the brackets that an edit adds for safety."""
    before, after = (ast.unparse(ast.parse(each.text)).split("\n") for each in (old, new))
    rows = list(difflib.unified_diff(before, after, lineterm="", n=1))[3:]
    yield from ("…" if row.startswith("@@") else row for row in rows if row.strip("+- "))
