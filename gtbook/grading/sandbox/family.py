"""Measuring and ending a student's process, together with any that it has started."""

import os
from contextlib import suppress
from pathlib import Path

import psutil


class Family:
    """The first process may be only a launcher, as it is in a virtual environment on Windows."""

    def __init__(self, first: int, folder: Path, can_grow: bool) -> None:
        self._members, self._folder, self._can_grow = [psutil.Process(first)], folder, can_grow
        self._seconds: dict[int, float] = {}  # Those who have ended still count.
        self._at_start = 0
        self._at_start = self.added_memory()

    def _all(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            found = self._members[0].children(recursive=True) if self._can_grow else []
            self._members += [member for member in found if member not in self._members]
        return self._members

    def seconds(self) -> float:
        """Of processor time."""
        for member in self._members:
            with suppress(psutil.Error):
                self._seconds[member.pid] = sum(member.cpu_times()[:2])
        return sum(self._seconds.values())

    def added_memory(self) -> int:
        """In bytes, since the start. Files count too, as their folder may itself be in memory."""
        total = -self._at_start
        for member in self._all():
            with suppress(psutil.Error):
                total += member.memory_info().rss
        for here, _, names in os.walk(self._folder):
            with suppress(OSError):
                total += sum(os.lstat(os.path.join(here, name)).st_size for name in names)
        return total

    def kill(self) -> None:
        for member in self._all():
            with suppress(psutil.Error):
                member.kill()
