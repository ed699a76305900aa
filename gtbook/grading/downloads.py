"""The files in a download, and whose each one is. None is read until it is needed."""

import os
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gtbook import limits
from gtbook.grading.roster import Roster, Student
from gtbook.grading.senders import Label, Sender, labels_of, sender_of, words_in
from gtbook.words import brief, listed

_EXCHANGE = re.compile(
    r"(?P<name>[^+]+)\+(?P<assignment>[^+]+)\+((?P<time>[-\d]{10} [:\d]{8})[.\d]* UTC|\d{4}-).*"
)
_CLUTTER = re.compile(r"\.(?!\.$).*|__MACOSX|__pycache__|Thumbs\.db")
_IS_UTF8 = 0x800  # a flag that macOS leaves out


class Entry(NamedTuple):
    """A file that has not been read yet. `parts` is its path inside the download."""

    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]
    leaves_the_folder: bool = False

    @property
    def path(self) -> str:
        return "/".join(self.parts)


def _is_clutter(parts: tuple[str, ...]) -> bool:
    return not parts or any(map(_CLUTTER.fullmatch, parts))


def in_archive(file: Path, name: str) -> Iterator[Entry]:
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError):
        raise ValueError(f"{name} is not a zip file, or is damaged.") from None
    if len(archive.infolist()) > limits.ARCHIVE_FILES:
        raise ValueError(f"{name} holds over {limits.ARCHIVE_FILES:,} files.")
    for member in archive.infolist():
        text = member.filename
        if not member.flag_bits & _IS_UTF8:
            with suppress(UnicodeError):
                text = text.encode("cp437").decode()
        path = PurePosixPath(text.replace("\\", "/"))
        if path.name and not member.is_dir() and not _is_clutter(path.parts):
            escapes = path.is_absolute() or ".." in path.parts or path.parts[0].endswith(":")
            yield Entry(path.parts, member.file_size, partial(_unpacked, archive, member), escapes)


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except Exception as error:  # Each kind of compression has errors of its own.
        raise ValueError(f"{member.filename} cannot be read: {brief(str(error))}") from None


def in_folder(folder: Path) -> Iterator[Entry]:
    for here, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_clutter((name,)))
        links = [name for name in folders if Path(here, name).is_symlink()]
        for path in (
            Path(here, name) for name in sorted(files + links) if not _is_clutter((name,))
        ):
            escapes = not path.resolve().is_relative_to(folder.resolve())
            if escapes or path.is_file():
                size = 0 if escapes else path.stat().st_size
                yield Entry(path.relative_to(folder).parts, size, path.read_bytes, escapes)


def within_limits(
    entries: Iterable[Entry], whole: str, notes: list[str], room: int | None = None
) -> list[Entry]:
    """Those of one student's files that may be read. The largest are the ones left out."""
    kept, room = list[Entry](), limits.SUBMISSION_BYTES if room is None else room
    for entry in sorted(entries, key=lambda entry: (not entry.path.endswith(".ipynb"), entry.size)):
        if entry.leaves_the_folder:
            notes.append(f"{brief(entry.path)} leads out of the folder.")
        elif entry.size > room:
            most = f"{limits.SUBMISSION_BYTES >> 20} MB"
            notes.append(f"{whole} unpacks to over {most}; {entry.parts[-1]} is left out.")
        elif len(kept) == limits.SUBMISSION_FILES:
            notes.append(f"{whole} has over {len(kept):,} files; the largest are left out.")
            break
        else:
            room -= entry.size
            kept.append(entry)
    return kept


class Download:
    """`arrivals` has each student's files, and `strays` those that are not certainly anybody's."""

    def __init__(self, assignment: str, roster: Roster | None, filed: Collection[str]) -> None:
        self.assignment, self.roster = assignment, roster
        self.arrivals = defaultdict[str, list[tuple[Label, Entry]]](list)
        self.strays: list[tuple[Entry, str]] = []
        self._folders = {folder: sender_of(folder) for folder in filed}
        self._rows = {folder: self._whose(sender) for folder, sender in self._folders.items()}

    def sort(self, entries: list[Entry], other_assignments: Collection[str]) -> None:
        entries = self._unwrapped(entries)
        labels = [labels_of(entry.parts, self.assignment) for entry in entries]
        is_from_a_system = any(labels)
        for entry, readings in zip(entries, labels, strict=True):
            if not readings:
                exchange = next(filter(None, map(_EXCHANGE.fullmatch, entry.parts)), None)
                if exchange and exchange["assignment"] != self.assignment:
                    continue
                if entry.path == "index.html" or (
                    entry.parts[2:] and entry.parts[1] in other_assignments
                ):
                    continue
                readings = self._by_folder(entry, exchange, is_from_a_system)
            try:
                label = self._certain(readings)
            except ValueError as doubt:
                self.strays.append(
                    (entry, "leads out of the folder." if entry.leaves_the_folder else str(doubt))
                )
            else:
                self.arrivals[self._folder_for(label.sender)].append((label, entry))

    def _unwrapped(self, entries: list[Entry]) -> list[Entry]:
        """Without the one folder that holds everybody, as a folder that was zipped has."""
        inside = [entry for entry in entries if not entry.leaves_the_folder]
        if len({entry.parts[0] for entry in inside}) != 1 or not all(e.parts[1:] for e in inside):
            return entries
        top = inside[0].parts[0]
        if (
            top in self._folders
            or self._whose(Sender(top))
            or labels_of((top, ""), self.assignment)
        ):
            return entries
        folders = {entry.parts[1] for entry in inside if entry.parts[2:]}
        has_class = len(folders) > 1 or folders & self._folders.keys() or top == self.assignment
        is_named = all(labels_of(e.parts[1:], self.assignment) for e in inside)
        if (
            (has_class and folders and self.assignment not in folders)
            or is_named
            or self._has_students(inside)
        ):
            return [e if e.leaves_the_folder else e._replace(parts=e.parts[1:]) for e in entries]
        return entries

    def _has_students(self, entries: list[Entry]) -> bool:
        paths = [entry.parts[1:] for entry in entries]
        return sum(bool(labels_of(p, self.assignment)) for p in paths) > 1 or any(
            self._whose(Sender(p[0] if p[1:] else Path(p[0]).stem)) for p in paths
        )

    def _by_folder(self, entry: Entry, exchange: re.Match[str] | None, is_odd: bool) -> list[Label]:
        """A folder or a file that is called after its student. It is odd in a system's download."""
        first, *inside = entry.parts
        if exchange:
            file = "/".join(entry.parts[entry.parts.index(exchange[0]) + 1 :])
            return [Label(Sender(exchange["name"]), file, time=exchange["time"] or "")]
        if first in ("/", ".."):
            return []
        if inside:
            own = inside[1:] if inside[1:] and inside[0] == self.assignment else inside
            return [Label(sender_of(first), "/".join(own))]
        stem, is_work = Path(first).stem, first.lower().endswith((".ipynb", ".zip", ".py"))
        title = words_in(self.assignment)
        says_who = is_work and not is_odd and words_in(stem)[: len(title)] != title
        return [Label(sender_of(stem), first)] if says_who or self._whose(Sender(stem)) else []

    def _whose(self, sender: Sender) -> list[list[Student]]:
        return self.roster.whose(sender) if self.roster else []

    def _certain(self, readings: list[Label]) -> Label:
        readings = [label for label in readings if label.sender.folder]
        if not readings:
            raise ValueError("does not say whose it is.")
        if not self.roster:
            if (
                readings[0].serial
                and not readings[0].prefix
                and not readings[0].sender.name[-1:].isdigit()
            ):
                return readings[0]  # In a quiz, all the digits after a name are the user's number.
            if len(readings) > 1:
                raise ValueError("can be read in several ways. Give the gradebook with --roster.")
            return readings[0]
        fits = [(label, students) for label in readings for students in self._whose(label.sender)]
        named = [(label, s) for label, s in fits if s[1:] or s[0].is_named_in(label.sender.name)]
        if len(fits := fits if len(fits) == 1 else named or fits) == 1:
            return fits[0][0]
        if not fits:
            raise ValueError(f"fits nobody in {self.roster.path.name}.")
        raise ValueError(
            f"could be from {' or '.join(listed(s.label for s in each) for _, each in fits)}."
        )

    def _folder_for(self, sender: Sender) -> str:
        """The folder that this sender has already, perhaps under another name, or else a new one."""
        if sender.folder in self._folders:
            return sender.folder
        rows = self._whose(sender)
        for folder, other in self._folders.items():
            if sender.number and other[1:] == sender[1:]:
                # In Moodle, a group and a participant may have the same number.
                if sender.system != "moodle" or (rows and rows == self._rows[folder]):
                    return folder
            elif (
                rows
                and rows == self._rows[folder]
                and (rows[0][1:] or not (sender.number and other.number))
            ):
                return folder
        self._folders[sender.folder], self._rows[sender.folder] = sender, rows
        return sender.folder
