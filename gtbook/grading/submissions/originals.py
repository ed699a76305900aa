"""Every file that has come, kept as it came. docs/reference/formats.md describes the manifest."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gtbook.files import Content, fingerprints, numbered_names, write_all
from gtbook.grading.submissions.course import Course, digest
from gtbook.grading.submissions.downloads import DownloadedFile

MANIFEST = ".manifest.json"


class Original(NamedTuple):
    """One file of a student's. The fields from `file` to `system` are those of its label."""

    kept_as: str
    digest: str
    run: int  # of `gtbook collect`, counting those in which this student had something new
    file: str
    prefix: str = ""
    time: str = ""
    serial: int = 0
    is_late: bool = False
    system: str = ""
    in_place: bool = False  # It was put straight into `submitted`, so nothing earlier counts.

    @property
    def identity(self) -> tuple[object, ...]:
        number = self.serial if self.system == "canvas" else 0
        return self.digest, self.file, self.time, number, self.in_place and self.run

    @property
    def attempt(self) -> tuple[int, str]:
        return self.run * self.in_place, self.time

    @property
    def order(self) -> tuple[int, str, int, int]:
        return *self.attempt, self.serial, self.run

    @property
    def is_zip(self) -> bool:
        return self.file.lower().endswith(".zip")


def safe_name(name: str, longest: int = 60) -> str:
    return re.sub(r'[/\\:*?"<>|\x00-\x1f]|^\.', "_", name[-longest:]) or "file"


def _free(name: str, taken: Iterable[str]) -> str:
    used = {each.casefold() for each in taken}
    return next(p.name for p in numbered_names(Path(name)) if p.name.casefold() not in used)


class Manifest:
    """What one student has handed in, and what has been filed from it."""

    def __init__(self, course: Course, student: str) -> None:
        self.folder = course.originals(student)
        path = self.folder / MANIFEST
        try:
            stored = json.loads(path.read_bytes()) if path.is_file() else {}
            self.files = [Original(**file) for file in stored.get("files", ())]
        except (ValueError, TypeError, AttributeError):
            raise ValueError(f"{path} is damaged. Delete it, and collect the work again.") from None
        self.chosen: Original | None = stored.get("chosen") and Original(**stored["chosen"])
        self.chosen_from: str = stored.get("chosen_from", "")
        self.written: dict[str, str] = stored.get("written", {})  # in `submitted`, with digests
        self.notes: list[str] = stored.get("notes", [])
        self.typed_id: str = stored.get("typed_id", "")
        self.left_out: list[str] = stored.get("left_out", [])
        self.run = 1 + max((file.run for file in self.files), default=0)
        self._pending: dict[Path, Content] = {}

    @property
    def has_unfiled_work(self) -> bool:
        return bool(self.files) and self.chosen_from != digest(self.files)

    def add(self, data: bytes, file: Original) -> None:
        """List a file and keep it, unless it has come before."""
        file = file._replace(digest=digest(data))
        for i, old in enumerate(self.files):
            if old.identity == file.identity:  # An extension in Canvas takes LATE out of the name.
                self.files[i] = old._replace(is_late=file.is_late, prefix=file.prefix or old.prefix)
                return
        kept_as = self.keep(file.file.rpartition("/")[2] or "receipt.txt", data)
        self.files.append(file._replace(kept_as=kept_as))

    def keep(self, name: str, data: bytes) -> str:
        """The name under which these bytes are kept, once the manifest is saved."""
        there = {path.name: path for path in self.folder.glob("*") if path.is_file()}
        for kept, path in there.items():
            if path.stat().st_size == len(data) and path.read_bytes() == data:
                return kept
        kept = _free(safe_name(name), [*(p.name for p in [*self.folder.glob("*"), *self._pending])])
        self._pending[self.folder / kept] = data
        return kept

    def save(self, filed: dict[Path, Content] | None = None) -> None:
        """Write the new originals, these files and the manifest. The manifest goes last."""
        stored = {
            "format": 1,
            "files": [file._asdict() for file in self.files],
            "chosen": self.chosen and self.chosen._asdict(),
            **{
                name: getattr(self, name)
                for name in ("chosen_from", "written", "notes", "left_out", "typed_id")
            },
        }
        path, text = self.folder / MANIFEST, json.dumps(stored, indent=1)
        if self._pending or filed or not path.is_file() or path.read_text("utf-8") != text:
            contents = self._pending | (filed or {}) | {path: text}
            write_all(contents, fingerprints(contents))
        self._pending = {}


class SetAside:
    """The files that are not certainly anybody's. Each is listed until it leaves its folder."""

    def __init__(self, course: Course) -> None:
        self.folder = course.root / "set-aside" / course.name
        self._path = self.folder / MANIFEST
        self._files: dict[str, list[str]] = (
            json.loads(self._path.read_bytes()) if self._path.is_file() else {}
        )
        self._paths = {path for _, path, _ in self._files.values()}

    def add(self, entry: DownloadedFile, why: str) -> None:
        key = digest(entry.path, data := entry.read())
        contents: dict[Path, Content] = {}
        if key not in self._files:
            kept = _free(safe_name(entry.path), [kept for kept, _, _ in self._files.values()])
            self._files[key], contents = [kept, entry.path, why], {self.folder / kept: data}
        self._files[key][2] = why
        self._save(contents)

    def release(self, entry: DownloadedFile, data: bytes) -> None:
        """This file has found its student after all."""
        if entry.path in self._paths and (found := self._files.pop(digest(entry.path, data), None)):
            self._save({self.folder / found[0]: None} if (self.folder / found[0]).exists() else {})

    def _save(self, contents: dict[Path, Content]) -> None:
        contents = contents | {self._path: json.dumps(self._files, indent=1)}
        write_all(contents, fingerprints(contents))

    def origins(self) -> dict[str, tuple[str, ...]]:
        """Each file's path in its download, by the name that it has been given here."""
        return {kept: tuple(path.split("/")) for kept, path, _ in self._files.values()}

    def notes(self) -> list[str]:
        waiting = (each for each in self._files.values() if (self.folder / each[0]).exists())
        return sorted(f"{path} {why}" for _, path, why in waiting)
