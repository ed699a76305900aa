"""`gtbook collect`: from a download to the folder `submitted`, with every original kept.

A student's files are kept first. What is filed is then chosen from all that has ever come, so
neither the order of the downloads nor an interrupt makes a difference.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from gtbook import limits
from gtbook.files import Content
from gtbook.formats.notebooks import notebook_text
from gtbook.grading.submissions import choosing
from gtbook.grading.submissions.course import Course, digest, files_in
from gtbook.grading.submissions.downloads import (
    DownloadedFile,
    in_archive,
    in_folder,
    within_limits,
)
from gtbook.grading.submissions.matching import Download
from gtbook.grading.submissions.originals import Manifest, Original, SetAside
from gtbook.grading.submissions.roster import Roster
from gtbook.grading.submissions.senders import Label
from gtbook.words import brief


@dataclass
class Collected:
    filed: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    failures: list[tuple[str, str]] = field(default_factory=list)  # of this machine, as a full disk
    notes: list[tuple[str, str]] = field(default_factory=list)  # on this download alone


class _Student:
    def __init__(self, course: Course, name: str) -> None:
        self.course, self.manifest = course, Manifest(course, name)
        self.folder = course.folder("submitted", name)
        self.path, self.note = course.notebook("submitted", name), ""

    def receive(self, arrivals: list[tuple[Label, DownloadedFile]], aside: SetAside) -> None:
        """Keep whatever has not come before."""
        manifest, labels = self.manifest, {entry: label for label, entry in arrivals}
        left_out, contents = list[str](), {}
        for entry in within_limits(labels, "What was handed in", left_out):
            try:
                contents[entry] = entry.read()
            except ValueError as error:
                left_out.append(str(error))
        if not manifest.files and self.path.is_file() and not left_out:
            kept_with_no_manifest = files_in(manifest.folder).values()
            if all(data in kept_with_no_manifest for data in contents.values()):
                return
        count = len(manifest.files)
        for entry, data in contents.items():
            file = Original("", "", manifest.run, *labels[entry][1:])
            if file.system == "moodle":  # Its names have no order, but its zips have dates.
                dates = [each.date for each in labels]
                file = file._replace(
                    serial=max(dates) or max([0, *(f.serial for f in manifest.files)])
                )
            manifest.add(data, file)
        if left_out or len(manifest.files) > count:
            manifest.left_out = left_out
            if not manifest.chosen:
                self.take_what_is_filed(in_place=False)
        elif self._is_an_earlier_version(contents.values()):
            self.note = "This download has work that came before. The later work stays."
        manifest.save()
        for entry, data in contents.items():
            aside.release(entry, data)

    def _is_an_earlier_version(self, contents: Iterable[bytes]) -> bool:
        """Where files have no number or time, an old download looks like a return to old work."""
        chosen, digests = self.manifest.chosen, set(map(digest, contents))
        if not chosen or chosen.digest in digests or chosen.time or chosen.system == "canvas":
            return False
        earlier = (file for file in self.manifest.files if file.order < chosen.order)
        return any(file.digest in digests and file.file.endswith(".ipynb") for file in earlier)

    def take_what_is_filed(self, in_place: bool) -> None:
        """Files that the exchange, the instructor or an earlier release has put in `submitted`."""
        manifest, files = self.manifest, files_in(self.folder)
        if any(manifest.written.get(name) != digest(data) for name, data in files.items()):
            last, run = manifest.chosen or Original("", "", 0, ""), manifest.run * in_place
            for name, data in files.items():
                manifest.add(data, last._replace(file=name, run=run, time="", in_place=in_place))
            manifest.save()

    def file(self) -> bool:
        """Put the best of the originals in `submitted`. Gives whether that has changed anything."""
        manifest, notes = self.manifest, list[str]()
        if not manifest.files or (self.path.is_file() and not manifest.has_unfiled_work):
            return False
        files, there = choosing.files_of(manifest, notes), files_in(self.folder)
        wanted, manifest.chosen = dict[str, bytes](), None
        if best := choosing.best_of(self.course, files, notes):
            text = notebook_text(best.rebuilt.notebook).encode("utf-8", "backslashreplace")
            others = choosing.beside(self.course, best.file, files)
            manifest.chosen = choosing.as_late_as_its_files(best, others)
            wanted = {name: file.entry.read() for name, file in others.items()}
            wanted[self.path.name] = text
            if manifest.chosen.time:
                wanted[choosing.TIMESTAMP] = f"{manifest.chosen.time} UTC".encode()
            is_as_before = manifest.written.get(self.path.name) == digest(text)
            manifest.written = {name: digest(data) for name, data in wanted.items()}
            if is_as_before and self.path.name in there:  # The instructor may have mended it.
                wanted[self.path.name] = there[self.path.name]
        changes: dict[Path, Content] = {}
        for name in sorted(there.keys() | wanted.keys()):
            if there.get(name) != wanted.get(name):
                changes[self.folder / name] = wanted.get(name)
                if name in there:
                    manifest.keep(f"replaced-{PurePosixPath(name).name}", there[name])
        manifest.typed_id = best.rebuilt.typed_id if best else ""
        manifest.chosen_from, manifest.notes = digest(manifest.files), list(dict.fromkeys(notes))
        manifest.save(changes)
        return bool(best and changes)


def collect(course: Course, source: Path | None, roster: Roster | None) -> Collected:
    """With no source, it only finishes what an earlier run has begun."""
    submitted = course.root / course.layout.submitted_directory
    in_place = source is not None and source.resolve() in (course.root, submitted.resolve())
    known = {*course.students(), *course.with_originals()}
    collected, aside = Collected(), SetAside(course)
    download = Download(course.name, None if in_place else roster, sorted(known))
    if source:
        folder = submitted if in_place else source
        entries = in_folder(folder) if folder.is_dir() else in_archive(source, str(source))
        others = {path.name for path in course.folder("source").parent.glob("*")} - {course.name}
        download.sort(list(entries), others, aside.origins())
        if not download.arrivals and not download.strays:
            raise ValueError(f"{source} holds no submission of {course.name}.")
    for entry, why in download.strays:
        try:
            if entry.leaves_the_folder or entry.size > limits.SUBMISSION_BYTES:
                collected.notes.append(("", f"{brief(entry.path, 200)} {why}"))
            else:
                aside.add(entry, why)
        except (ValueError, OSError) as error:
            collected.failures.append((entry.path, str(error)))
    for name in sorted({*download.arrivals, *known}):
        try:
            student, arrivals = _Student(course, name), download.arrivals.get(name)
            if arrivals and in_place and files_in(student.folder):
                student.take_what_is_filed(in_place=True)
            elif arrivals:
                student.receive(arrivals, aside)
                collected.notes += [(name, student.note)] * bool(student.note)
            if (arrivals or student.manifest.has_unfiled_work) and student.file():
                collected.filed.append(name)
            elif arrivals and student.path.is_file():
                collected.unchanged.append(name)
        except (ValueError, OSError) as error:
            collected.failures.append((name, str(error)))
    return collected
