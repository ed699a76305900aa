"""The things that a search can do. Each has a `kind`, a `place`, a `value` and a `why`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from gtbook.search.reasons import Bound, Handed, LostBet, Reason, Window
from gtbook.state import Number, Payoffs
from gtbook.trees.tree import Place

Value: TypeAlias = Number | Payoffs
Source: TypeAlias = Literal["end", "estimate", "table"]


class Enter(NamedTuple):
    """It goes down to a node. `why` is the window, or the bounds, that it takes along."""

    kind: Literal["enter"]
    place: Place
    value: None
    why: Handed


class Read(NamedTuple):
    """It scores a node without looking below it. `why` is where the score comes from."""

    kind: Literal["read"]
    place: Place
    value: Value | Bound
    why: Source


class Improve(NamedTuple):
    """The child that it has just left is the node's new best. `why` is the new window."""

    kind: Literal["improve"]
    place: Place
    value: Value
    why: Window | None


class Cut(NamedTuple):
    """It stops searching a node, whose best so far is `value`."""

    kind: Literal["cut"]
    place: Place
    value: Value
    why: Reason


class Again(NamedTuple):
    """It goes back to search the node's child number `value` a second time."""

    kind: Literal["again"]
    place: Place
    value: int
    why: LostBet


class Leave(NamedTuple):
    """It goes back up. A node that max^n cut has no value, and `why` lists who would refuse it."""

    kind: Literal["leave"]
    place: Place
    value: Value | Bound | None
    why: Sequence[int] | None


class Sample(NamedTuple):
    """UCT plays one game, with the payoffs `value`. `why` is (visits, mean) on the way down."""

    kind: Literal["sample"]
    place: Place
    value: Payoffs
    why: Sequence[tuple[int, Payoffs]]


Event: TypeAlias = Enter | Read | Improve | Cut | Again | Leave | Sample
