"""The files in a zip or a folder, within the limits. None is read until it is needed."""

import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gtbook import limits
from gtbook.words import brief

_CLUTTER = re.compile(r"\.(?!\.$).*|__MACOSX|__pycache__|Thumbs\.db")
_IS_UTF8 = 0x800  # a flag that macOS leaves out


class DownloadedFile(NamedTuple):
    """A file that has not been read yet. `parts` is its path inside the download."""

    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]
    leaves_the_folder: bool = False
    date: int = 0  # that a zip gives it, as the digits from the year to the second

    @property
    def path(self) -> str:
        return "/".join(self.parts)


def _is_clutter(parts: tuple[str, ...]) -> bool:
    return not parts or any(map(_CLUTTER.fullmatch, parts))


def in_archive(file: Path, name: str) -> Iterator[DownloadedFile]:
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
            date = int("".join(f"{part:02}" for part in member.date_time))
            read = partial(_unpacked, archive, member)
            yield DownloadedFile(path.parts, member.file_size, read, escapes, date)


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except Exception as error:  # Each kind of compression has errors of its own.
        raise ValueError(f"{member.filename} cannot be read: {brief(str(error))}") from None


def in_folder(folder: Path) -> Iterator[DownloadedFile]:
    for here, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_clutter((name,)))
        links = [name for name in folders if Path(here, name).is_symlink()]
        for path in (Path(here, n) for n in sorted(files + links) if not _is_clutter((n,))):
            escapes = not path.resolve().is_relative_to(folder.resolve())
            if escapes or path.is_file():
                size = 0 if escapes else path.stat().st_size
                yield DownloadedFile(path.relative_to(folder).parts, size, path.read_bytes, escapes)


def within_limits(
    entries: Iterable[DownloadedFile], whole: str, notes: list[str], room: int | None = None
) -> list[DownloadedFile]:
    """Those of one student's files that may be read. The largest are the ones left out."""
    kept, room = list[DownloadedFile](), limits.SUBMISSION_BYTES if room is None else room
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
