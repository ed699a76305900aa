"""Filling one column of the gradebook that a course's system exported."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from gtbook.grading.submissions.roster import BLACKBOARD_COLUMN, BRIGHTSPACE_COLUMN, Roster, Student
from gtbook.grading.submissions.senders import letters_in, sender_of
from gtbook.words import brief, folded, listed

_NUMBER = re.compile(r"\d+([.,]\d+)?")
_MAXIMUM = re.compile(r"bestwertung|(\w+ )?(maxim|massim)\w+( \w+)?")
_DECIMAL = re.compile(r"-?\d+([.,])\d+")
_GRADE = re.compile("grade|bewertung|note|calificacion|valutazione|cijfer|nota")  # in a worksheet
_AFTER_A_TITLE = rf" \([^()]+\)$|{BLACKBOARD_COLUMN}|{BRIGHTSPACE_COLUMN}"
_EXCUSED = ("ex", "excused", "exempt", "n/a")
_NO_MARK = ("", "-", "needs grading", "needs marking", "in progress")


class Filled(NamedTuple):
    data: bytes
    marks: int
    notes: list[tuple[str, str]]  # each with whom it is about
    absent: list[str]  # those who have handed in nothing


def _as_number(text: str) -> float | None:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def _titles(head: str) -> list[str]:
    """What a heading may be called. Moodle's is "Assignment: hw1 (Real)"."""
    if re.search(r"(?i)\((percentage|letter|feedback)\)$", head):  # These are not for points.
        return []
    short = re.sub(_AFTER_A_TITLE, "", unicodedata.normalize("NFKC", head))
    return list(map(letters_in, filter(None, [head, short, short.partition(": ")[2]])))


class Column:
    """Where an assignment's marks belong. It refuses at once if that, or their scale, is in doubt.

    `scale` says whether to scale the marks to a column with another maximum; None is not to say.
    """

    def __init__(
        self, roster: Roster, assignment: str, out_of: float, asked: str | None, scale: bool | None
    ) -> None:
        self.roster, self.out_of = roster, out_of
        found = self._find(assignment, asked)
        self.is_new, self.place = found is None, len(roster.heads) if found is None else found
        self.heading = assignment if found is None else roster.heads[found]
        most = None if self.is_new else self._maximum()
        differs = most and abs(most - out_of) > 0.005
        if differs and scale is None:
            raise ValueError(
                f"{assignment} is out of {out_of:g}, but the column {brief(self.heading)} of "
                f"{roster.path} is out of {most:g}. Pass --scale to scale the marks to that, or "
                "--raw to keep the points as they are. Nothing was written."
            )
        if scale and not most and not self.is_new:
            raise ValueError(
                f"{roster.path} gives no maximum for {self.heading}, so --scale has none."
            )
        self.factor = most / out_of if most and out_of and scale else 1
        self._mark = self._decimal_mark()

    def _find(self, assignment: str, asked: str | None) -> int | None:
        roster, wanted = self.roster, asked or assignment
        rules = [
            [i for i, head in enumerate(roster.heads) if folded(head) == folded(wanted)],
            [i for i, head in enumerate(roster.heads) if letters_in(wanted) in _titles(head)],
            roster.columns(_GRADE) if roster.is_worksheet and not asked else [],
        ]
        for first, *others in filter(None, rules):
            if others:
                raise ValueError(f"Several columns fit {brief(wanted)}. Give one with --column.")
            return first
        marks = f"{BLACKBOARD_COLUMN}|{BRIGHTSPACE_COLUMN}|^End-of-Line"
        takes_no_new_column = roster.is_worksheet or any(re.search(marks, h) for h in roster.heads)
        if asked or takes_no_new_column:
            heads = brief(", ".join(roster.heads), 600)
            raise ValueError(
                f"{roster.path} has no column {brief(wanted)!r}: {heads}. Name one with --column."
            )
        return None

    def _points_rows(self) -> list[int]:
        """Canvas gives each column's maximum in a row that is no student's, above theirs."""
        first = min([len(self.roster.table), *(student.row for student in self.roster.students)])
        return [n for n, cells in self.roster.rows.items() if n < first and cells[0]]

    def _maximum(self) -> float | None:
        roster, after = self.roster, [*self.roster.columns(_MAXIMUM), self.place + 1][0]
        stated = re.findall(
            r"(?:MaxPoints:|\[[^][]*:\D*)([\d.,]*\d)[^][]*(?:>|\] *\|\d+)$", self.heading
        )
        stated += [roster.rows[n][self.place] for n in self._points_rows()]
        if roster.is_worksheet and after < len(roster.heads):  # It has a column for that.
            stated += [student.cells[after] for student in roster.students]
        return next(filter(None, map(_as_number, stated)), None)

    def _decimal_mark(self) -> str:
        """The file's own. If it has no decimals, semicolons between its cells suggest a comma."""
        for start in self.place, 0:
            cells = (cell for row in self.roster.rows.values() for cell in row[start:])
            if marks := [found[1] for found in map(_DECIMAL.fullmatch, cells) if found]:
                return Counter(marks).most_common(1)[0][0]
        return "," if self.roster.table.delimiter == ";" else "."

    def _text(self, points: float) -> str:
        return f"{points:.2f}".rstrip("0").rstrip(".").replace(".", self._mark)

    def _add(self) -> None:
        texts = dict.fromkeys(self._points_rows(), self._text(self.out_of))
        texts[self.roster.top] = self.heading
        for n in [self.roster.top, *(n for n, cells in self.roster.rows.items() if any(cells))]:
            self.roster.table.write(n, self.place, texts.get(n, ""), is_new=True)

    def fill(self, marks: Mapping[str, float | None]) -> Filled:
        """`marks` has everyone who has handed in, with None for those whose mark is not ready."""
        if self.is_new:
            self._add()
        claims, notes, count = defaultdict[Student, list[str]](list), [], 0
        for folder, points in marks.items():
            if len(fits := self.roster.whose(sender_of(folder))) == 1:
                for student in fits[0]:
                    claims[student].append(folder)
            else:
                has = "has handed in" if points is None else f"has {self._text(points)} points"
                why = "cannot be told from somebody else" if fits else "fits no row"
                notes.append((folder, f"It {has}, but {why} in {self.roster.path.name}."))
        for student, (folder, *others) in claims.items():
            if others:
                note = f"Its row fits {listed([folder, *others])}, so its cell is left as it was."
                notes.append((student.label, note))
                continue
            is_written, note = self._write(student, marks[folder])
            count += is_written
            notes += [(folder, note)] * bool(note)
        absent = [student.label for student in self.roster.students if student not in claims]
        return Filled(self.roster.table.data(), count, notes, absent)

    def _write(self, student: Student, points: float | None) -> tuple[bool, str]:
        """Whether the cell now holds the mark, and what the instructor should know."""
        old = "" if self.is_new else student.cells[self.place]
        had_a_mark, who = folded(old) not in _NO_MARK, student.label
        if points is None:
            return False, f"The gradebook still holds {brief(old)} for {who}." * had_a_mark
        new = self._text(points * self.factor)
        if folded(old) in _EXCUSED:
            return False, f"{old} stays for {who}, who would have {new}."
        if _as_number(old) == _as_number(new):
            return True, ""
        self.roster.table.write(student.row, self.place, new)
        return True, f"{new} replaces {brief(old)} for {who}." * had_a_mark
