"""A recorded search as a table, with a row for each visit to an inner node."""

import itertools
from dataclasses import dataclass
from typing import Any, NamedTuple

from gtbook.scores import pretty, show
from gtbook.search.events import Cut, Enter, Improve, Leave, Read, Sample
from gtbook.search.reasons import Above, Reason, Stakes, Window
from gtbook.search.result import Result
from gtbook.state import Drawable, Mover, player_name
from gtbook.trees.addresses import address, call
from gtbook.trees.tree import Place
from gtbook.words import as_columns

_HEADS = ["node", "mover", "on entry", "on leaving", "value", "cut"]


class TraceRow(NamedTuple):
    """`entry` is the window, or the (player, score) bounds, that the node was given.

    `exit` is its window when it ended. `value` is None where max^n cut it, and `cut` says why.
    """

    node: Any
    player: Mover
    entry: Window | Above | None
    exit: Window | None
    value: Any = None
    cut: Reason | None = None


@dataclass(frozen=True, repr=False, eq=False)
class Trace(Drawable):
    """The `rows` are in the order in which the visits began. `gt.draw` puts them on the tree."""

    rows: list[TraceRow]
    _places: list[Place]
    _result: Result

    def __repr__(self) -> str:
        return as_columns(cells_of(self))


def cells_of(trace: Trace) -> list[list[str]]:
    """The headings, and then the rows, without the columns that this search leaves empty."""
    root = trace._result._recorded().root
    rows = [
        [
            call(root, place).removeprefix("the node "),
            player_name(visit.player),
            entry_text(visit.entry),
            entry_text(visit.exit),
            "none" if visit.value is None else pretty(show(visit.value)),
            pretty(str(visit.cut or "")),
        ]
        for place, visit in zip(trace._places, trace.rows, strict=True)
    ]
    used = [i for i in range(len(_HEADS)) if not rows or any(row[i] for row in rows)]
    return [[row[i] for i in used] for row in (_HEADS, *rows)]


def entry_text(entry: Window | Above | None) -> str:
    if isinstance(entry, Window):
        return pretty(str(entry))
    return pretty(", ".join(f"{player_name(p)} has {show(score)}" for p, score in entry or ()))


def trace(result: Result) -> Trace:
    """A table of each visit to an inner node: its window or bounds, its value, and any cut.

    `gt.draw` of it is the searched tree, with what each node was given written above it.

    >>> gt.trace(gt.alphabeta(gt.example("checkers")))
    node  mover  on entry  on leaving  value  cut
    A     P1     α=−∞ β=∞  α=4 β=∞     4
    B     P2     α=−∞ β=∞  α=−∞ β=4    4
    C     P2     α=4 β=∞   α=4 β=1     ≤ 1    α=4 ≥ β=1
    >>> _.rows[2].entry
    Window(alpha=4, beta=inf)
    """
    if not isinstance(result, Result):
        raise ValueError("trace needs the result of a search, as in gt.trace(gt.alphabeta(tree)).")
    record = result._recorded()
    visits: list[tuple[Place, TraceRow]] = []
    latest: dict[Place, int] = {}  # where each node's present visit stands among them

    def amend(place: Place, **fields: Any) -> None:
        visits[latest[place]] = place, visits[latest[place]][1]._replace(**fields)

    for event, after in itertools.pairwise([*record.events, None]):
        match event:
            case Sample():
                raise ValueError("UCT has no windows or bounds to trace. Use gt.step(result).")
            case Enter(place=place, why=why) if not isinstance(after, Read):
                latest[place], entry = len(visits), why.above if isinstance(why, Stakes) else why
                window = entry if isinstance(entry, Window) else None
                player = record.states[place].player
                visits.append((place, TraceRow(address(record.root, place), player, entry, window)))
            case Improve():
                amend(event.place, exit=event.why)
            case Cut():
                amend(event.place, cut=event.why)
            case Leave():
                amend(event.place, value=event.value)
    return Trace([visit for _, visit in visits], [place for place, _ in visits], result)
