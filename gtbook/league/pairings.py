"""Who meets whom, and the games of one such meeting."""

import contextlib
import itertools
import random
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gtbook.assignments.project import SECONDS, Forfeit
from gtbook.games.connect_four import ConnectFour
from gtbook.grading.confined import for_one_game
from gtbook.league.entrants import FUNCTION, Entrant
from gtbook.sandbox.process import Rules, require_confinement
from gtbook.sandbox.program import Answer, Place, Program
from gtbook.state import P1, P2

_OPENING = 2  # random plies
# For each entrant, the statements that had to be stopped, so that they cost their time only once.
_stopped = defaultdict[tuple[str, Rules], dict[Place, str]](dict)


class Game(NamedTuple):
    first: str
    second: str
    moves: str
    points: float  # the first player's
    forfeit: str = ""  # what the loser did
    other_forfeit: str = ""  # If the other could not move either, neither gets a point.


class Outcome(NamedTuple):
    games: list[Game]
    attempts: dict[str, list[str]]  # what each player tried, and the confinement refused


class Pairing(NamedTuple):
    one: Entrant
    other: Entrant
    rules: Rules
    seconds: float | None  # for one move, in place of the project's time for a game
    seed: str
    openings: int  # each is played from both sides

    @property
    def key(self) -> str:
        """All that its games depend on."""
        players = sorted([self.one.fingerprint, self.other.fingerprint])
        limits = self.seconds or f"{SECONDS}/game", self.rules.megabytes
        return " ".join(map(str, [*players, *limits, self.openings, self.seed]))


def meetings(entrants: Sequence[Entrant], opponents: int, seed: str) -> list[Sequence[Entrant]]:
    """All against all; or in a large class, each against their neighbours in a random ring."""
    if len(entrants) - 1 <= opponents:
        return list(itertools.combinations(entrants, 2))
    ring = sorted(entrants, key=lambda entrant: random.Random(f"{seed} {entrant.name}").random())
    steps = range(1, (opponents + 1) // 2 + 1)
    pairs = {frozenset({i, (i + step) % len(ring)}) for step in steps for i in range(len(ring))}
    return [[ring[i] for i in pair] for pair in sorted(map(sorted, pairs))]


class _Seat:
    """An entrant in one pairing. After an error, its notebook is read in the next way, if any."""

    def __init__(self, entrant: Entrant, rules: Rules) -> None:
        script = entrant.file.rpartition("/")[2] if entrant.file.lower().endswith(".py") else ""
        self.name, self.program = entrant.name, Program(entrant.cells, entrant.files, script)
        self.program.stopped = _stopped[entrant.fingerprint, rules]
        self.answers: list[Answer] = list(self.program.readings(FUNCTION, entrant.home, rules))
        self.has_raised = False


def _game(seats: Sequence[_Seat], seconds: float | None, rng: random.Random) -> Game:
    dice = rng.getrandbits(32)
    players = [
        for_one_game(s.answers[0], seconds or SECONDS, dice, each_move=bool(seconds)) for s in seats
    ]
    state, moves = ConnectFour(), ""

    def turn(state: ConnectFour) -> tuple[int, str]:
        try:
            return players[state.player](state, rng.getrandbits(32)), ""
        except Forfeit as forfeit:
            seats[state.player].has_raised |= not forfeit.was_stopped
            return 0, " ".join(str(forfeit).split())

    while state.moves():
        move, fault = (rng.choice(state.moves()), "") if len(moves) < _OPENING else turn(state)
        if fault:
            # To win by a forfeit, a player must be able to move.
            other = turn(state.play(state.moves()[0]))[1] if len(moves) == _OPENING else ""
            return Game(
                seats[P1].name, seats[P2].name, moves, float(state.player == P2), fault, other
            )
        state, moves = state.play(move), f"{moves}{move}"
    return Game(seats[P1].name, seats[P2].name, moves, (1 + state.payoffs()[P1]) / 2)


def play(pairing: Pairing) -> Outcome:
    if pairing.rules.confined:
        require_confinement()
    entrants = sorted([pairing.one, pairing.other], key=lambda entrant: entrant.name)
    seats = [_Seat(entrant, pairing.rules) for entrant in entrants]
    about = pairing.seed, *(entrant.name for entrant in entrants)
    with contextlib.closing(seats[0].program), contextlib.closing(seats[1].program):
        while True:
            games = [
                _game(order, pairing.seconds, random.Random(f"{about} {opening}"))
                for opening in range(pairing.openings)
                for order in (seats, seats[::-1])
            ]
            if not (again := [seat for seat in seats if seat.has_raised and seat.answers[1:]]):
                return Outcome(
                    games, {s.name: list(s.program.attempts) for s in seats if s.program.attempts}
                )
            for seat in again:
                seat.answers.pop(0).stop()
                seat.has_raised = False
