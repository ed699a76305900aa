"""Filling one column of the gradebook that a course's system exported."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from gtbook.grading.roster import BLACKBOARD_COLUMN, BRIGHTSPACE_COLUMN, Roster, Student
from gtbook.grading.senders import sender_of, words_in
from gtbook.words import brief, folded, listed

_NUMBER = re.compile(r"\d+([.,]\d+)?")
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

    def _find(self, assignment: str, asked: str | None) -> int | None:
        roster, wanted = self.roster, asked or assignment

        def titled(head: str) -> bool:
            short = re.sub(_AFTER_A_TITLE, "", head)
            titles = head, short, short.partition(": ")[2]  # Moodle's is "Assignment: hw1 (Real)".
            return any("".join(words_in(title)) == "".join(words_in(wanted)) for title in titles)

        rules = [
            [i for i, head in enumerate(roster.heads) if folded(head) == folded(wanted)],
            # A mark must not go into Moodle's column of percentages, or into that of letters.
            [
                i
                for i, h in enumerate(roster.heads)
                if titled(h) and not re.search(r"(?i)\((percentage|letter|feedback)\)$", h)
            ],
            roster.columns(_GRADE) if roster.is_worksheet and not asked else [],
        ]
        for places in filter(None, rules):
            if len(places) > 1:
                raise ValueError(
                    f"Several columns fit {brief(wanted)}. Give one in full, with --column."
                )
            return places[0]
        marks = f"{BLACKBOARD_COLUMN}|{BRIGHTSPACE_COLUMN}|^End-of-Line"
        takes_no_new_column = roster.is_worksheet or any(re.search(marks, h) for h in roster.heads)
        if asked or takes_no_new_column:
            raise ValueError(
                f"{roster.path} has no column {brief(wanted)!r}: {brief(', '.join(roster.heads), 600)}. "
                "Name one of those with --column."
            )
        return None

    def _points_rows(self) -> list[int]:
        """Canvas gives each column's maximum in a row that is no student's, above theirs."""
        first = min(
            (student.row for student in self.roster.students), default=len(self.roster.table)
        )
        return [n for n, cells in self.roster.rows.items() if n < first and cells[0]]

    def _maximum(self) -> float | None:
        roster, after = self.roster, self.place + 1
        stated = re.findall(
            r"(?:MaxPoints:|\[[^][]*:\D*)([\d.,]*\d)[^][]*(?:>|\] *\|\d+)$", self.heading
        )
        stated += [roster.rows[n][self.place] for n in self._points_rows()]
        if roster.is_worksheet and after < len(roster.heads):  # There it is in the next column.
            stated += [student.cells[after] for student in roster.students]
        return next(filter(None, map(_as_number, stated)), None)

    def _decimal_mark(self) -> str:
        """The file's own. If it has no decimals, semicolons between its cells suggest a comma."""
        rows = self.roster.rows.values()
        for cells in (
            [c for row in rows for c in row[self.place :]],
            [c for row in rows for c in row],
        ):
            marks = [found[1] for cell in cells if (found := re.fullmatch(r"-?\d+([.,])\d+", cell))]
            if marks:
                return Counter(marks).most_common(1)[0][0]
        return "," if self.roster.table.delimiter == ";" else "."

    def fill(self, marks: Mapping[str, float | None]) -> Filled:
        """`marks` has everyone who has handed in, with None for those whose mark is not ready."""
        table, mark = self.roster.table, self._decimal_mark()

        def written(points: float) -> str:
            return f"{points:.2f}".rstrip("0").rstrip(".").replace(".", mark)

        if self.is_new:
            texts = dict.fromkeys(self._points_rows(), written(self.out_of))
            for n in (n for n, cells in self.roster.rows.items() if any(cells)):
                table.write(n, self.place, texts.get(n, ""), is_new=True)
            table.write(self.roster.top, self.place, self.heading, is_new=True)
        claims, notes, count = defaultdict[Student, list[str]](list), [], 0
        for folder, points in marks.items():
            if len(fits := self.roster.whose(sender_of(folder))) == 1:
                for student in fits[0]:
                    claims[student].append(folder)
            else:
                has = "has handed in" if points is None else f"has {written(points)} points"
                why = "cannot be told from somebody else" if fits else "fits no row"
                notes.append((folder, f"It {has}, but {why} in {self.roster.path.name}."))
        for student, (folder, *others) in claims.items():
            old, points = "" if self.is_new else student.cells[self.place], marks[folder]
            if others:
                whose = listed([folder, *others])
                notes.append(
                    (student.label, f"{whose} cannot be told from each other, so the cell is left.")
                )
            elif points is None:
                if folded(old) not in _NO_MARK:
                    notes.append(
                        (folder, f"The gradebook still holds {brief(old)} for {student.label}.")
                    )
            elif folded(old) in _EXCUSED:
                notes.append(
                    (folder, f"{old} stays for {student.label}, who would have {written(points)}.")
                )
            else:
                count, new = count + 1, written(points * self.factor)
                if _as_number(old) != _as_number(new):
                    table.write(student.row, self.place, new)
                    if folded(old) not in _NO_MARK:
                        notes.append((folder, f"{new} replaces {brief(old)} for {student.label}."))
        absent = [student.label for student in self.roster.students if student not in claims]
        return Filled(table.data(), count, notes, absent)
