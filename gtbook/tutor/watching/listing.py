"""The reader's source, and the stack at each line, in the form in which the canvas shows them."""

import bisect
import inspect
import itertools
import textwrap
from collections.abc import Sequence
from types import CodeType
from typing import Any

from gtbook.tutor.running.tracing import Moment
from gtbook.tutor.running.variables import Snapshot


class Listing:
    """A *stop* is a moment at which a line can be lit. `starts` has the moment of each step."""

    def __init__(self, moments: Sequence[Moment], starts: Sequence[int]) -> None:
        self._sources: list[tuple[int, list[str]]] = []
        self._numbers: dict[CodeType, int | None] = {}
        self._frames: list[list[Any]] = []
        self._frame_numbers: dict[int, int] = {}
        self._starts = list(itertools.accumulate(starts, max))
        stops = [(i, moment.stack) for i, moment in enumerate(moments) if moment.stack]
        stops = [(i, stack) for i, stack in stops if self._source_of(stack.code) is not None]
        self._moments = [i for i, _ in stops]
        self._stops = [(self.step_at(i), self._frame(stack)) for i, stack in stops]
        later = moments[self._moments[-1] + 1 :] if stops else ()
        self._is_whole = not any(moment.kind == "return" for moment in later)

    def step_at(self, moment: int) -> int:
        return bisect.bisect_right(self._starts, moment) - 1

    def stop_at(self, moment: int) -> int:
        """-1 before the first, and past the last that was kept."""
        if self._moments and moment > self._moments[-1] and not self._is_whole:
            return -1
        return bisect.bisect_right(self._moments, moment) - 1

    def for_canvas(self) -> dict[str, Any]:
        """Empty where there is no source."""
        if not self._stops:
            return {}
        return {
            "sources": self._sources,
            "frames": self._frames,
            "stops": self._stops,
            "stop_of_step": [self.stop_at(start) for start in self._starts],
        }

    def _source_of(self, code: CodeType) -> int | None:
        if code not in self._numbers:
            try:
                lines, first = inspect.getsourcelines(code)
            except OSError:
                self._numbers[code] = None
            else:
                self._numbers[code] = len(self._sources)
                self._sources.append((first, textwrap.dedent("".join(lines)).splitlines()))
        return self._numbers[code]

    def _frame(self, top: Snapshot) -> int:
        new: list[Snapshot] = []
        stack: Snapshot | None = top
        while stack and id(stack) not in self._frame_numbers:
            new.append(stack)
            stack = stack.below
        for stack in reversed(new):
            code, node, line, variables, returns, below = stack
            title = f"{code.co_name} at {node}" if node else code.co_name
            under = self._frame_numbers[id(below)] if below else None
            self._frame_numbers[id(stack)] = len(self._frames)
            self._frames.append([title, self._source_of(code), line, variables, returns, under])
        return self._frame_numbers[id(top)]
