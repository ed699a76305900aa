"""Sorting the files of a download by student. Only what fits exactly one is theirs."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from gtbook.grading.submissions.downloads import DownloadedFile
from gtbook.grading.submissions.roster import Roster, Student
from gtbook.grading.submissions.senders import Label, Sender, labels_of, sender_of, words_in
from gtbook.words import listed

_EXCHANGE = re.compile(
    r"(?P<name>[^+]+)\+(?P<assignment>[^+]+)\+((?P<time>[-\d]{10} [:\d]{8})[.\d]* UTC|\d{4}-).*"
)


class Download:
    """`arrivals` has each student's files, and `strays` those that are not certainly anybody's."""

    def __init__(self, assignment: str, roster: Roster | None, filed: Collection[str]) -> None:
        self.assignment, self.roster = assignment, roster
        self.arrivals = defaultdict[str, list[tuple[Label, DownloadedFile]]](list)
        self.strays: list[tuple[DownloadedFile, str]] = []
        self._folders = {folder: self._whose(sender_of(folder)) for folder in filed}

    def sort(
        self,
        entries: list[DownloadedFile],
        other_assignments: Collection[str],
        origins: Mapping[str, tuple[str, ...]],
    ) -> None:
        """`origins` has the first path of each file that has been set aside, by its name there."""
        entries = self._unwrapped(entries)
        labels = _with_one_title([labels_of(entry.parts, self.assignment) for entry in entries])
        is_from_a_system = any(labels)
        for entry, readings in zip(entries, labels, strict=True):
            if not readings and self._is_not_this_work(entry, other_assignments):
                continue
            if (
                entry.parts[1:]
                and entry.parts[-1] in origins
                and self._is_a_student(entry.parts[0])
            ):
                readings = self._rescued(entry.parts[0], origins[entry.parts[-1]])
            try:
                folder, label = self._certain(readings or self._by_folder(entry, is_from_a_system))
            except ValueError as doubt:
                why = "leads out of the folder." if entry.leaves_the_folder else str(doubt)
                self.strays.append((entry, why))
            else:
                self.arrivals[folder].append((label, entry))

    def _rescued(self, student: str, origin: tuple[str, ...]) -> list[Label]:
        """The instructor has said whose a file is. Its first name still says when it came."""
        label, *_ = *labels_of(origin, self.assignment), Label(Sender(""), origin[-1])
        return [label._replace(sender=sender_of(student))]

    def _whose(self, sender: Sender) -> list[list[Student]]:
        return self.roster.whose(sender) if self.roster else []

    def _is_a_student(self, name: str) -> bool:
        return name in self._folders or bool(self._whose(Sender(name)))

    def _unwrapped(self, entries: list[DownloadedFile]) -> list[DownloadedFile]:
        """Without the one folder that holds everybody, as a folder that was zipped has."""
        paths = [entry.parts for entry in entries if not entry.leaves_the_folder]
        if len({path[0] for path in paths}) != 1 or not all(path[1:] for path in paths):
            return entries
        top, below = paths[0][0], [path[1:] for path in paths]
        if self._is_a_student(top) or labels_of((top, ""), self.assignment):
            return entries
        folders = {path[0] for path in below if path[1:]}
        named = [path for path in below if labels_of(path, self.assignment)]
        holds_the_class = (
            (len(folders) > (top != self.assignment) and self.assignment not in folders)
            or len(named) >= min(2, len(below))
            or any(self._is_a_student(_name_in(path)) for path in below)
        )
        if not holds_the_class:
            return entries
        return [e if e.leaves_the_folder else e._replace(parts=e.parts[1:]) for e in entries]

    def _is_not_this_work(self, entry: DownloadedFile, other_assignments: Collection[str]) -> bool:
        """Brightspace's table of contents, or what was handed in for another assignment."""
        if exchange := _exchange_in(entry):
            return exchange["assignment"] != self.assignment
        is_for_another = bool(entry.parts[2:]) and entry.parts[1] in other_assignments
        return is_for_another or entry.path == "index.html"

    def _by_folder(self, entry: DownloadedFile, is_from_a_system: bool) -> list[Label]:
        """A folder or a file that is called after its student."""
        first, *inside = entry.parts
        if exchange := _exchange_in(entry):
            file = "/".join(entry.parts[entry.parts.index(exchange[0]) + 1 :])
            return [Label(Sender(exchange["name"]), file, time=exchange["time"] or "")]
        if first in ("/", ".."):
            return []
        if inside:
            own = inside[1:] if inside[1:] and inside[0] == self.assignment else inside
            return [Label(sender_of(first), "/".join(own))]
        name, title = _name_in(entry.parts), words_in(self.assignment)
        is_work = first.lower().endswith((".ipynb", ".zip", ".py"))
        says_who = is_work and not is_from_a_system and words_in(name)[: len(title)] != title
        return [Label(sender_of(name), first)] if says_who or self._is_a_student(name) else []

    def _certain(self, readings: list[Label]) -> tuple[str, Label]:
        """The one reading that fits, with its folder. Otherwise the error says why not."""
        if not (readings := [label for label in readings if label.sender.folder]):
            raise ValueError("does not say whose it is.")
        first = readings[0]
        is_a_quiz = first.sender.system == "canvas" and first.serial and not first.prefix
        if not self.roster:  # In a quiz, all the digits after a name are then the user's number.
            if readings[1:] and not is_a_quiz:
                raise ValueError("can be read in several ways. Give the gradebook with --roster.")
            return self._folder_for(first.sender), first
        fits = [(label, students) for label in readings for students in self._whose(label.sender)]
        named = [(label, s) for label, s in fits if s[1:] or s[0].is_named_in(label.sender.name)]
        fits = named or [(label, s) for label, s in fits if label is first or not is_a_quiz]
        if not fits:
            raise ValueError(f"fits nobody in {self.roster.path.name}.")
        if fits[1:]:
            people = (listed(student.full_label for student in students) for _, students in fits)
            raise ValueError(f"could be from {' or '.join(people)}.")
        label = fits[0][0]
        # Where Canvas's numbers can be read in several ways, only a name lets work join other work.
        may_join = bool(named) or not readings[1:] or label.sender.system != "canvas"
        return self._folder_for(label.sender) if may_join else label.sender.folder, label

    def _folder_for(self, sender: Sender) -> str:
        """The folder that this sender has already, perhaps under another name, or a new one."""
        if sender.folder not in self._folders:
            rows = self._whose(sender)
            for folder, their_rows in self._folders.items():
                if _are_the_same(sender, sender_of(folder), rows if rows == their_rows else []):
                    return folder
            self._folders[sender.folder] = rows
        return sender.folder


def _are_the_same(one: Sender, other: Sender, shared_rows: list[list[Student]]) -> bool:
    if one.number and (one.system, one.number) == (other.system, other.number):
        # In Moodle, a group and a participant may have the same number.
        return one.system != "moodle" or bool(shared_rows)
    is_a_group = bool(shared_rows and shared_rows[0][1:])
    return is_a_group or bool(shared_rows and not (one.number and other.number))


def _name_in(path: tuple[str, ...]) -> str:
    return path[0] if path[1:] else PurePosixPath(path[0]).stem


def _exchange_in(entry: DownloadedFile) -> re.Match[str] | None:
    return next(filter(None, map(_EXCHANGE.fullmatch, entry.parts)), None)


def _with_one_title(labels: list[list[Label]]) -> list[list[Label]]:
    """All the files from Blackboard start with the same title, which rules out some readings."""
    titled = [each for each in labels if each and each[0].sender.system == "blackboard"]
    shared = set.intersection(*({label.prefix for label in each} for each in titled or [[]]))
    return [[label for label in each if label.prefix in shared] or each for each in labels]
