"""How late each submission is, and what that costs."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from nbgrader.preprocessors import AssignLatePenalties

from gtbook.grading.marking import records
from gtbook.grading.submissions.course import Course
from gtbook.grading.submissions.originals import Manifest
from gtbook.grading.submissions.roster import STATUS, Roster, Student
from gtbook.grading.submissions.senders import Sender, in_utc, sender_of, time_in, words_in
from gtbook.words import brief, counted, folded

DAY = 86_400
_UNITS = {"d|t|j|g": DAY, "h|st|o|u": 3_600, "m": 60, "s": 1}  # how each begins, in seven languages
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
    extensions: dict[str, float] = field(default_factory=dict)  # in days, by the name as typed
    folders: dict[str, str] = field(default_factory=dict)  # of those names, once they are known
    days_late: dict[str, Any] = field(default_factory=dict)  # with the work that they are for
    worksheet: dict[str, Any] = field(default_factory=dict)  # what Moodle's says of each folder


def late_rules(course: Course, database: Any) -> LateRules:
    return LateRules(**records.load(database, course.entry(database).id))


class LateOptions(NamedTuple):
    """The options of `gtbook autograde`, as they were typed."""

    due: datetime | None = None
    penalty: str | None = None
    extend: Sequence[str] = ()
    late: Sequence[str] = ()


def _days_by_name(option: str, items: Sequence[str]) -> Iterator[tuple[str, float]]:
    for item in items:
        if not (found := re.fullmatch(r"(.+)= *(\d{1,4}(\.\d+)?)", item)):
            raise ValueError(f"{option} takes NAME=DAYS, as in 'Ann Lee=2'; not {brief(item)!r}.")
        yield found[1].strip(), float(found[2])


def _folder_of(name: str, rows: Mapping[str, list[Student]], roster: Roster | None) -> str | None:
    """Nothing, for one of the class who has not handed in yet. None, for an unknown name."""
    if found := [folder for folder in rows if folded(folder) == folded(name)]:
        return found[0]
    if roster and (fits := roster.whose(Sender(name))):
        found = [folder for folder in rows if set(fits[0]) & set(rows[folder])] or [""]
        return None if fits[1:] or found[1:] else found[0]
    words = sorted(words_in(name))
    found = [folder for folder in rows if sorted(words_in(sender_of(folder).name)) == words]
    return found[0] if len(found) == 1 else None


def update_rules(
    course: Course, database: Any, options: LateOptions, roster: Roster | None
) -> None:
    rules, rows = late_rules(course, database), dict[str, list[Student]]()
    for student in course.students():
        fits = roster.whose(sender_of(student)) if roster else []
        rows[student] = fits[0] if len(fits) == 1 else []
        if roster and roster.is_worksheet and rows[student]:
            # An extension for one member holds for their group.
            said = max((_in_the_worksheet(roster, each) for each in rows[student]), key=_leniency)
            if said != rules.worksheet.get(student, [])[:-1]:
                rules.worksheet[student] = [*said, _work_of(course, student)]
    if options.penalty is not None:
        if not re.fullmatch(r"\d{1,5}(\.\d+)? ?%?", penalty := options.penalty):
            raise ValueError(f"--penalty takes 2 or 10%, for example; not {brief(penalty)!r}.")
        rules.penalty = penalty
    for name, days in _days_by_name("--extend", options.extend):
        if _folder_of(name, rows, roster) is None:
            raise ValueError(f"--extend names {brief(name)!r}, which is not exactly one student.")
        rules.extensions.pop(name, None)  # Of two names for one student, the later counts.
        rules.extensions[name] = days
    for name in rules.extensions:
        if folder := _folder_of(name, rows, roster):
            rules.folders[name] = folder
    for name, days in _days_by_name("--late", options.late):
        if not (folder := _folder_of(name, rows, roster)):
            raise ValueError(f"--late names {brief(name)!r}, which is not exactly one submission.")
        rules.days_late[folder] = [days, _work_of(course, folder)]
    if options.due:
        course.entry(database).duedate = datetime.fromisoformat(in_utc(options.due))
    if options.due or rules != late_rules(course, database):
        records.store(database, course.entry(database).id, rules)


def _work_of(course: Course, student: str) -> str:
    chosen = Manifest(course, student).chosen
    return chosen.digest if chosen else ""


def _leniency(said: list[Any]) -> tuple[bool, float]:
    return said[2], -(said[1] or 0)


def is_newer_than_its_row(course: Course, rules: LateRules, student: str) -> bool:
    """Whether the work has changed since Moodle's worksheet last said anything new of it."""
    return student in rules.worksheet and rules.worksheet[student][-1] != _work_of(course, student)


def _in_the_worksheet(roster: Roster, student: Student) -> list[Any]:
    """When the work came, how many seconds late Moodle calls it, and whether it has its own date.

    The status reads "Submitted for grading - 2 days 3 hours late", rounded down.
    """
    status, came, own_date = (
        "".join(student.cells[i] for i in roster.columns(heading)[:1])
        for heading in (STATUS, _HANDED_IN, _OWN_DUE_DATE)
    )
    if not status or came == "-":  # It was exported before the work came, or we cannot read it.
        return [time_in(came), None, False]
    parts, seconds = status.split(" - ")[1:], 0
    for words in filter(_LATE.search, (" ".join(words_in(part)) for part in parts)):
        for number, unit in re.findall(r"(\d+) ([a-z]+)", words):
            seconds += int(number) * next((s for u, s in _UNITS.items() if re.match(u, unit)), DAY)
    return [time_in(came), seconds and seconds + 1, any(map(time_in, [*parts, own_date]))]


def lateness(course: Course, rules: LateRules, submission: Any) -> Late | None:
    """After any extension. None, if nothing shows when the work came."""
    student, due = submission.student.id, submission.assignment.duedate
    manifest = Manifest(course, student)
    came, stated, has_own_date, *_ = rules.worksheet.get(student, ("", None, False))
    time = submission.timestamp or (came and datetime.fromisoformat(came))
    days, work = rules.days_late.get(student, (0, None))
    if work == _work_of(course, student):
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
