"""Playing a reader's game at random, in search of a flaw."""

import copy
import itertools
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from gtbook import limits
from gtbook.scores import show
from gtbook.state import Move, Payoffs, require_mover
from gtbook.validation.members import Flaw, View, after_playing, errors_as, key_of, view_of
from gtbook.validation.random_games import ENDLESS, random_move
from gtbook.validation.snapshots import changes, snapshot
from gtbook.words import brief, listed

_WIDE_PLIES = 100  # of a game, that are searched for changes and equal keys
_WIDTH = 12
_OPENING_POSITIONS = 1_500
_ENDING_PLIES, _ENDING_POSITIONS = 12, 400
_PAIRS = 300  # of positions with equal keys, that are played on side by side


def changed_position(names: Sequence[str] = ()) -> Flaw:
    seen = f" (its {listed(names[:3])})" if names else ""
    return Flaw(
        "position-changes",
        f"play(move) changes the position that it is called on{seen}, which a search still needs. "
        "Copy the board, change the copy, and return a new position. For a list of lists, copy "
        "each row: [row[:] for row in board].",
    )


def way_in_words(moves: Sequence[Move]) -> str:
    """
    >>> way_in_words([]), way_in_words([3, "a"])
    ('at the start', "after the moves [3, 'a']")
    """
    return f"after the moves {brief(list(moves), 600)}" if moves else "at the start"


class _Stop(NamedTuple):
    """A position, as it was when a game came by."""

    state: Any
    view: View
    way: tuple[Move, ...]


class Playtest:
    """Its methods yield after each position, and raise a `Flaw`. `way` then leads to the place."""

    def __init__(self, start: Any) -> None:
        self.start = start
        with suppress(Exception):  # A faulty game must not spoil the reader's own position.
            self.start = copy.deepcopy(start)
        self.way: Sequence[Move] = ()
        self.ends: list[Payoffs] = []
        self.lengths: list[int] = []
        self._rng = random.Random(0)
        self._by_key: dict[Any, _Stop] = {}
        self._pairs = 0

    def games(self, count: int) -> Iterator[None]:
        for _ in range(count):
            stops: list[_Stop] = []
            yield from self._play(stops)
            self._check_end(stops)
            yield from self._play_again(stops)

    def keys(self, games: int) -> Iterator[None]:
        """Move orders cross near the start and near an end, so look there in full."""
        start = self._stop(self.start, ())
        yield from self._keys_below(start, _OPENING_POSITIONS)
        for _ in range(games):
            stops, self._pairs = [start], min(self._pairs, _PAIRS - 5)
            while len(stops) < _WIDE_PLIES and (children := self._children(stops[-1])):
                for child in children:
                    yield from self._check_key(child)
                stops.append(self._rng.choice(children))
            yield from self._keys_below(stops[-_ENDING_PLIES:][0], _ENDING_POSITIONS)

    def _keys_below(self, top: _Stop, positions: int) -> Iterator[None]:
        queue = [top]
        for stop in itertools.islice(queue, positions):
            if len(queue) < positions:
                queue += self._children(stop)
            yield from self._check_key(stop)

    def _stop(self, state: Any, way: tuple[Move, ...]) -> _Stop:
        self.way = way
        return _Stop(state, view_of(state), way)

    def _after(self, stop: _Stop, move: Move) -> _Stop:
        self.way = way = (*stop.way, move)
        child = after_playing(stop.state, move)
        if child is stop.state and view_of(child) != stop.view:
            raise changed_position()
        return self._stop(child, way)

    def _children(self, stop: _Stop) -> list[_Stop]:
        moves = stop.view.moves
        some = moves if len(moves) <= _WIDTH else self._rng.sample(moves, _WIDTH)
        return [self._after(stop, move) for move in some]

    def _play(self, stops: list[_Stop]) -> Iterator[None]:
        stops.append(stop := self._stop(self.start, ()))
        self._first_change: tuple[Sequence[Move], list[str]] | None = None
        while stop.view.moves:
            if len(stop.way) == limits.GAME_PLIES:
                self.way = stop.way[:20]
                words = "moves() must be empty when the game is over. These were its first moves."
                raise Flaw("endless-game", f"{ENDLESS} {words}")
            before = snapshot(stop.state) if len(stop.way) < _WIDE_PLIES else {}
            child = self._after(stop, random_move(stop.state, self._rng))
            # A change may only be a cache, so it counts once the position behaves differently.
            if before and not self._first_change and (names := changes(before, stop.state)):
                self._first_change = child.way, names
            if view_of(stop.state) != stop.view:
                raise self._as_a_change()
            stops.append(stop := child)
            yield

    def _as_a_change(self) -> Flaw:
        self.way, names = self._first_change or (self.way, [])
        return changed_position(names)

    def _check_end(self, stops: list[_Stop]) -> None:
        payoffs = stops[-1].view.payoffs or ()
        self.ends.append(payoffs)
        self.lengths.append(len(stops) - 1)
        if len(payoffs) != len(self.ends[0]):
            words = f"payoffs() gives {show(payoffs)}, and in another game {show(self.ends[0])}."
            raise Flaw("payoffs", f"{words} It must always give one number for each player.")
        for stop in stops[:-1]:
            self.way = stop.way
            with errors_as("player"):
                require_mover(stop.view.player, len(payoffs))

    def _play_again(self, stops: list[_Stop]) -> Iterator[None]:
        """The same moves from the same start must make the same game."""
        state = self.start
        for stop in stops:
            self.way = stop.way
            state = state.play(stop.way[-1]) if stop.way else state
            if view_of(stop.state) != stop.view:
                raise self._as_a_change()
            if view_of(state) != stop.view:
                raise self._as_a_change() if self._first_change else _unrepeatable()
            yield

    def _check_key(self, stop: _Stop) -> Iterator[None]:
        self.way = stop.way
        other = self._by_key.setdefault(key_of(stop.state), stop)
        is_twin = other is stop or snapshot(other.state) == snapshot(stop.state)
        if not is_twin and (self._pairs < _PAIRS or other.view.player != stop.view.player):
            self._pairs += 1
            if difference := (yield from self._difference(other, stop)):
                self.way = stop.way
                raise Flaw(
                    "equal-keys",
                    f"key() is {brief(repr(stop.state.key()))} here, and also "
                    f"{way_in_words(other.way)}. But {difference}. The key must hold all that the "
                    "rest of the game depends on, such as the mover and the scores so far.",
                )
        yield

    def _difference(self, one: _Stop, other: _Stop) -> Any:
        """Play on from both, by moves to equal keys, so that a key may ignore a symmetry."""
        for ply in range(_WIDE_PLIES):
            lead = "played on alike, they come to positions in which " if ply else ""
            if one.view.player != other.view.player and one.view.moves and other.view.moves:
                return f"{lead}the movers differ"
            if one.view.payoffs != other.view.payoffs:
                return f"{lead}the results differ"
            ones, others = (
                {key_of(child.state): child for child in map(self._after, [s] * len(ms), ms)}
                for s, ms in ((one, one.view.moves), (other, other.view.moves))
            )
            if ones.keys() != others.keys():
                return f"{lead}the moves lead to different positions"
            if not ones:
                break
            key = self._rng.choice(list(ones))
            one, other = ones[key], others[key]
            yield
        return ""


def _unrepeatable() -> Flaw:
    return Flaw(
        "unrepeatable",
        "The same moves from the same start led to another game the second time. A position must "
        "share nothing that changes, such as a board on the class. If play(move) rolls dice, make "
        "each roll a move of gt.CHANCE.",
    )


def first_flaw(start: Any) -> Flaw | None:
    """What a few games show, with its place. An error in the reader's own code shows nothing."""
    test = Playtest(start)
    try:
        list(test.games(3))
        if hasattr(start, "key"):
            test.way = ()
            key_of(test.start)
    except Flaw as flaw:
        return Flaw(flaw.mistake, f"{flaw} It shows {way_in_words(test.way)}.")
    except Exception:
        return None
    return None
