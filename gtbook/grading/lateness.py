"""How late each submission is, and what that costs."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from nbgrader.preprocessors import AssignLatePenalties

from gtbook.grading import records
from gtbook.grading.course import Course
from gtbook.grading.originals import Manifest
from gtbook.grading.roster import Roster, Student
from gtbook.grading.senders import Sender, in_utc, sender_of, time_in, words_in
from gtbook.words import brief, counted, folded

DAY = 86_400
_UNITS = {"d|t|j|g": DAY, "h|st|o|u": 3_600, "m": 60, "s": 1}  # how each begins, in seven languages
_STATUS = re.compile("status|statut|estado|stato")
_HANDED_IN = re.compile(r".+ (submission|abgabe|travail remis|entrega|consegna|inzending|envio)")
_OWN_DUE_DATE = re.compile("due date|falligkeitsdatum|abgabetermin")  # where Moodle has overrides
_LATE = re.compile(r"\b(late|spat|spater|retard|despues|tarde|ritardo|laat|atrasado)\b")


class Late(NamedTuple):
    """Canvas says that work is late, but not by how much. Then `is_known` is false."""

    seconds: float
    is_known: bool = True

    @property
    def days(self) -> int:
        """Each day that has begun counts."""
        return math.ceil(self.seconds / DAY)


@dataclass
class LateRules:
    """All that the instructor and the gradebook have said of lateness, for one assignment."""

    penalty: str = ""  # for each day: points, or a percentage of the assignment's
    extensions: dict[str, float] = field(
        default_factory=dict
    )  # in days, by the name that was typed
    folders: dict[str, str] = field(default_factory=dict)  # of those names, once they are known
    days_late: dict[str, Any] = field(
        default_factory=dict
    )  # as typed, with the work that it is for
    worksheet: dict[str, Any] = field(default_factory=dict)  # Moodle's time, lateness and extension


def late_rules(course: Course, database: Any) -> LateRules:
    return LateRules(**records.load(database, course.entry(database).id))


class LateOptions(NamedTuple):
    """The options of `gtbook autograde`, as they were typed."""

    due: datetime | None = None
    penalty: str | None = None
    extend: Sequence[str] = ()
    late: Sequence[str] = ()


def update_rules(
    course: Course, database: Any, options: LateOptions, roster: Roster | None
) -> None:
    rules, students = late_rules(course, database), course.students()
    rows = {s: fits[0] for s in students if roster and len(fits := roster.whose(sender_of(s))) == 1}

    def folder_of(name: str) -> str | None:
        """Nothing, for one of the class who has not handed in yet. None, for an unknown name."""
        found = [s for s in students if folded(s) == folded(name)]
        found = found or [
            s for s in students if sorted(words_in(sender_of(s).name)) == sorted(words_in(name))
        ]
        if len(found) != 1 and roster and len(fits := roster.whose(Sender(name))) == 1:
            found = [s for s in rows if set(fits[0]) & set(rows[s])] or [""]
        return found[0] if len(found) == 1 else None

    def days_by_name(option: str, items: Sequence[str]) -> dict[str, float]:
        days = {}
        for name, _, number in (item.rpartition("=") for item in items):
            if not name or not re.fullmatch(r"\d{1,4}(\.\d+)?", number.strip()):
                raise ValueError(
                    f"{option} takes NAME=DAYS, as in 'Ann Lee=2'; not {brief(number)!r}."
                )
            if folder_of(name) is None or (option == "--late" and not folder_of(name)):
                raise ValueError(
                    f"{option} names {brief(name)!r}, which is not exactly one student or group."
                )
            days[name] = float(number)
        return days

    if options.penalty is not None:
        if not re.fullmatch(r"\d{1,5}(\.\d+)? ?%?", options.penalty):
            raise ValueError(
                f"--penalty takes points or a percentage, as in 10%; not {brief(options.penalty)!r}."
            )
        rules.penalty = options.penalty
    for name, days in days_by_name("--extend", options.extend).items():
        rules.extensions.pop(name, None)  # Of two names for one student, the later counts.
        rules.extensions[name] = days
    rules.folders |= {name: folder for name in rules.extensions if (folder := folder_of(name))}
    for name, days in days_by_name("--late", options.late).items():
        rules.days_late[str(folder_of(name))] = (
            days,
            Manifest(course, str(folder_of(name))).chosen_from,
        )
    if roster and roster.is_worksheet:
        rules.worksheet |= {
            folder: _in_the_worksheet(roster, members[0]) for folder, members in rows.items()
        }
    if options.due:
        course.entry(database).duedate = datetime.fromisoformat(in_utc(options.due))
    if options.due or rules != late_rules(course, database):
        records.store(database, course.entry(database).id, rules)


def _in_the_worksheet(roster: Roster, student: Student) -> list[Any]:
    """When the work came, how many seconds late Moodle calls it, and whether it has its own date.

    The status reads "Submitted for grading - 2 days 3 hours late", rounded down.
    """
    status, came, own_date = (
        "".join(student.cells[i] for i in roster.columns(heading)[:1])
        for heading in (_STATUS, _HANDED_IN, _OWN_DUE_DATE)
    )
    parts, seconds = status.split(" - ")[1:], 0
    words = " ".join(words_in("".join(parts[:1])))
    if _LATE.search(words) and came != "-":
        for number, unit in re.findall(r"(\d+) ([a-z]+)", words):
            seconds += int(number) * next((s for u, s in _UNITS.items() if re.match(u, unit)), DAY)
    return [time_in(came), seconds and seconds + 1, any(map(time_in, [*parts, own_date]))]


def lateness(course: Course, rules: LateRules, submission: Any) -> Late | None:
    """After any extension. None, if nothing shows when the work came."""
    student, due = submission.student.id, submission.assignment.duedate
    manifest = Manifest(course, student)
    came, stated, has_own_date = rules.worksheet.get(student, ("", None, False))
    time = submission.timestamp or (came and datetime.fromisoformat(came))
    days, work = rules.days_late.get(student, (0, None))
    if work == manifest.chosen_from:
        late = Late(days * DAY)
    elif due and time and not has_own_date:
        late = Late((time - due).total_seconds())
    elif stated is not None:
        late = Late(stated)
    elif manifest.chosen and sender_of(student).system == "canvas":
        is_late = manifest.chosen.is_late
        late = Late(is_late, is_known=not is_late)
    else:
        return None
    extension = submission.extension.total_seconds() if submission.extension else 0
    for name, days in rules.extensions.items():
        extension = days * DAY if rules.folders.get(name) == student else extension
    return late._replace(seconds=max(0, late.seconds - extension))


def penalty_for(course: Course, rules: LateRules, notebook: Any) -> float | None:
    """By the assignment's own rule, or else by the plugin that nbgrader is set to use."""
    late = lateness(course, rules, notebook.assignment)
    if not late or not late.seconds:
        return None
    if rules.penalty:
        amount, whole = float(rules.penalty.rstrip("% ")), notebook.assignment.assignment.max_score
        share = amount / 100 if "%" in rules.penalty else amount / (whole or 1)
        penalty = late.days * share * notebook.max_score
    else:
        step = AssignLatePenalties(parent=course.settings)
        step.init_plugin()
        student = notebook.student.id
        penalty = step.plugin_inst.late_submission_penalty(student, notebook.score, late.seconds)
    return None if penalty is None else round(min(max(penalty, 0), notebook.score), 2)


def in_words(late: Late) -> str:
    return f"is {counted(late.days, 'day')} late" if late.is_known else "is marked late by Canvas"
