"""Recorded games in Portable Draughts Notation, as real files spell it."""

import warnings
from dataclasses import dataclass, field

from gtbook.files import PathLike, read_text
from gtbook.games.checkers.fen import (
    START,
    moves_fitting,
    no_such_move,
    read_route,
)
from gtbook.games.checkers.pdn_records import Token, records
from gtbook.games.checkers.rules import Checkers
from gtbook.games.checkers.squares import route
from gtbook.words import brief

_WARNINGS = 100
_MOST_READINGS = 64


@dataclass
class RecordedGame:
    """One record's main line. `positions` starts with the position before the first move."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)
    positions: list[Checkers] = field(default_factory=list, repr=False)
    _comments: dict[int, str] = field(
        default_factory=dict, repr=False, compare=False
    )  # by position


def read_pdn(path: PathLike) -> list[RecordedGame]:
    """The games of English checkers in a file. A bad record is skipped, with a warning.

    >>> _ = (folder / "one.pdn").write_text('[Event "Club night"] 1. 11-15 22-18 2. 15x22 *')
    >>> [game] = gt.read_pdn(folder / "one.pdn")
    >>> game.tags, game.moves, len(game.positions)
    ({'Event': 'Club night'}, ['11-15', '22-18', '15x22'], 4)
    """
    games, faults = [], []
    for record in records(read_text(path)):
        while record:
            line = record[0].line
            try:
                game, record = _replay(record)
                games.append(game)
            except ValueError as error:
                faults.append(f"{path}: skipped the record at line {line}. {error}")
                break
    if not games:
        cause = faults[0] if faults else f"{path} has no tags and no moves."
        raise ValueError(f"No game could be read. {cause}")
    if len(faults) > _WARNINGS:
        faults[_WARNINGS:] = [f"{path}: skipped {len(faults) - _WARNINGS:,} more records."]
    for fault in faults:
        warnings.warn(fault, stacklevel=2)
    return games


@dataclass
class _Reading:
    """One way to understand the moves so far. A capture with only its ends may allow several."""

    positions: list[Checkers]
    moves: list[str] = field(default_factory=list)
    hops: list[int] = field(default_factory=list)  # Some sites write each hop as a move.

    def after(self, squares: list[int]) -> list["_Reading"]:
        """The readings that go on with this move. It changes this one, if that is one of them."""
        if not squares or (self.hops and self.hops[-1] != squares[0]):
            return []
        hops, position = self.hops[:-1] + squares, self.positions[-1]
        routes = [route(move) for move in position.moves()]
        has_its_ends = any((path[0], path[-1]) == (hops[0], hops[-1]) for path in routes)
        if not has_its_ends and any(path[: len(hops)] == hops for path in routes):
            self.hops = hops
            return [self]
        # A king that goes round a circle ends in one position, whichever way he goes.
        ways = {position.play(move): move for move in moves_fitting(hops, position.moves())[::-1]}
        copies = [_Reading(self.positions[:], self.moves[:]) for _ in range(len(ways) - 1)]
        readings = [self, *copies][: len(ways)]
        for reading, (after, move) in zip(readings, reversed(ways.items()), strict=True):
            reading.hops = []
            reading.moves.append(move)
            reading.positions.append(after)
        return readings


def _set_up(fen: str) -> list[Checkers]:
    """With `?` for the side to move, the first move has to show whose turn it is."""
    side, colon, rest = fen.strip().partition(":")
    return [Checkers(f"{side}{colon}{rest}") for side in ("BW" if side == "?" else [side])]


def _replay(record: list[Token]) -> tuple[RecordedGame, list[Token]]:
    """The game, and the tokens that turn out to belong to the next."""
    tags = {token.key: token.text for token in record if token.kind == "tag"}
    plain = {key.lower(): value.strip() for key, value in tags.items()}
    if (kind := (plain.get("gametype") or "21").split(",")[0].strip()) != "21":
        raise ValueError(f"Its GameType is {brief(kind)}, and English checkers is 21.")
    readings = [_Reading([start]) for start in _set_up(plain.get("fen") or START)]
    doubt = "Its FEN does not say who moves first."
    steps = [token for token in record if token.kind not in ("tag", "comment")]
    rest: list[Token] = []
    positions_after = {-1: 0}  # each step's last position
    for i, token in enumerate(steps):
        try:
            going_on = _take(token, readings)
        except ValueError as error:
            # In PDN 2.0 a star marks a forced move, and in 3.0 it ends the game.
            if i and steps[i - 1].kind == "star" and _is_a_first_move(token):
                rest = steps[i:]
                break
            raise ValueError(f"On line {token.line}: {error}") from None
        if len(going_on) > len(readings) == 1:
            ways = " or ".join(reading.moves[-1] for reading in going_on if reading.moves)
            doubt = f"On line {token.line}: {token.text} is ambiguous: write {ways}."
        readings = going_on
        positions_after[i] = len(readings[0].positions) - 1
        if len(readings) > _MOST_READINGS:
            raise ValueError(doubt)
    finished = [reading for reading in readings if not reading.hops]
    if not finished:
        jump = "x".join(map(str, readings[0].hops))
        raise ValueError(f"On line {steps[-1].line}: the jump {jump} is not finished.")
    if len(finished) > 1:
        raise ValueError(doubt)
    comments = _comments(record, positions_after)
    return RecordedGame(
        record[0].line, tags, finished[0].moves, finished[0].positions, comments
    ), rest


def _comments(record: list[Token], positions_after: dict[int, int]) -> dict[int, str]:
    comments, step = dict[int, str](), -1
    for token in record:
        step += token.kind not in ("tag", "comment")
        if token.kind == "comment" and token.text[0] == "{" and step in positions_after:
            earlier = comments.get(positions_after[step], "")
            comments[positions_after[step]] = " ".join(f"{earlier} {token.text[1:-1]}".split())
    return comments


def _is_a_first_move(token: Token) -> bool:
    return token.kind == "move" and bool(moves_fitting(read_route(token.text), Checkers().moves()))


def _take(token: Token, readings: list[_Reading]) -> list[_Reading]:
    """The readings that are left after one more token."""
    if token.kind == "star":
        return readings
    if token.kind == "setup":
        starts = _set_up(token.text)
        return [_Reading([*r.positions, start], r.moves[:]) for r in readings for start in starts]
    if token.kind in ("open", "unclosed"):
        raise ValueError(f"This {token.text[0]} is never closed.")
    if token.kind != "move":
        raise ValueError(f"{brief(token.text, 30)!r} is not a move, a tag or a comment.")
    squares, first = read_route(token.text), readings[0]
    if going_on := [later for reading in readings for later in reading.after(squares)]:
        return going_on
    if first.hops:
        raise ValueError(f"the jump {'x'.join(map(str, first.hops))} is not finished.")
    raise no_such_move(token.text, first.positions[-1].moves())
