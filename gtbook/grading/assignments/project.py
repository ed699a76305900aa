"""The project: a player for Connect Four, tried against a ladder of baselines.

Stored assignments are graded by this ladder, so its players and seeds never change.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from gtbook.games.connect_four import ConnectFour
from gtbook.grading.assignments.feedback import Feedback
from gtbook.matches.playing import Played, Player, play_game
from gtbook.search.alphabeta import alphabeta
from gtbook.state import P1, P2, Move, Wrapper

SECONDS = 5  # of processor time for all of a player's moves in one game, in a tournament too
GAMES = 12  # against each baseline
OPENING = 2  # random plies
_MOST_STOPS = 3  # A player that has had to be stopped in so many games loses the match.
_FROM_THE_MIDDLE = (1, 2, 4, 7, 4, 2, 1)


class _Shuffled(Wrapper):
    """The root's moves in a random order, so that a search breaks its ties at random."""

    def __init__(self, state: Any, seed: int) -> None:
        self.state, self.player, self.play, self.payoffs = (
            state,
            state.player,
            state.play,
            state.payoffs,
        )
        self._order = random.Random(seed).sample(state.moves(), len(state.moves()))

    def moves(self) -> list[Move]:
        return self._order


def _centre(state: Any) -> float:
    first, second = (sum(_FROM_THE_MIDDLE[c] for c, _ in state.squares(p)) for p in (P1, P2))
    return (first - second) / 200


def _baseline(depth: int, evaluate: Callable[[Any], float], state: Any, seed: int) -> Move:
    shuffled = _Shuffled(state, seed)
    return alphabeta(shuffled, depth, evaluate).move if depth else shuffled.moves()[0]


class Rung(NamedTuple):
    words: str
    player: Player


LADDER = [
    Rung("moves at random", partial(_baseline, 0, _centre)),
    Rung(
        "takes a win, blocks a loss, and otherwise moves at random",
        partial(_baseline, 2, lambda _: 0),
    ),
    Rung("looks two plies ahead, and likes the middle", partial(_baseline, 2, _centre)),
    Rung("looks four plies ahead, and likes the middle", partial(_baseline, 4, _centre)),
]

KEY = """\
    steps = (0, 1), (1, 0), (1, 1), (1, -1)
    board = [(column, row) for column in range(7) for row in range(6)]
    lines = [{(c + i * x, r + i * y) for i in range(4)} for c, r in board for x, y in steps]
    lines = [line for line in lines if line <= set(board)]

    def evaluate(position):
        first, second = set(position.squares(gt.P1)), set(position.squares(gt.P2))
        score = sum(len(line & first) ** 2 for line in lines if line.isdisjoint(second))
        score -= sum(len(line & second) ** 2 for line in lines if line.isdisjoint(first))
        return score / 1000

    return gt.deepen(state, evaluate, nodes=1000)"""


@dataclass(frozen=True)
class Project:
    name: str = "connect-four"
    chapter: int = 16
    title: str = "A player for Connect Four"
    question: str = (
        "Write `player(state)`. It is given a position of `gt.ConnectFour`, and returns a move, or "
        "the result of a search. You may use the library. All its moves in one game may together "
        f"take {SECONDS} seconds of processor time, here and in a class tournament. A player makes "
        "at most 20 moves, so `gt.deepen(..., seconds=0.2)` is within that. With `nodes=` in place "
        "of `seconds=`, it plays the same moves on every machine. Going over the time, an error or "
        "an illegal move loses that game. The player cannot start other processes or use the "
        "network, and any one statement that prepares it may take 10 seconds.\n\n"
        f"It plays {GAMES} games against each of these baselines, from random openings and from "
        "both sides. More than half of the points in that match earns the part."
    )

    @property
    def points(self) -> list[float]:
        return [2, 2, 3, 3]


PROJECT = Project()


class Forfeit(Exception):
    """A player has lost the game without a move. The words say what "it" did."""

    def __init__(self, words: str, was_stopped: bool = False) -> None:
        super().__init__(words)
        self.was_stopped = was_stopped


def climb(for_one_game: Callable[[], Player], rung: int, seed: str) -> Feedback:
    """Whether a student's player beats one baseline, and how the match went."""
    games, forfeits = list[Played](), list[Forfeit]()

    def you(player: Player, state: Any, seed: int) -> Any:
        try:
            return player(state, seed)
        except Forfeit as forfeit:
            forfeits.append(forfeit)
            raise

    for number in range(GAMES):
        seats = ("you", partial(you, for_one_game())), ("the baseline", LADDER[rung].player)
        opening = random.Random(f"{seed} {rung} {number // 2}").getrandbits(32)
        in_order = seats[::-1] if number % 2 else seats
        games.append(play_game(ConnectFour(), in_order, opening, OPENING, Forfeit))
        if len(stops := [forfeit for forfeit in forfeits if forfeit.was_stopped]) == _MOST_STOPS:
            words = f"Your player was stopped in {len(stops)} games. In the first, {stops[0]}"
            return Feedback(False, words, "stopped")
    scores = [game.points[game.seats.index("you")] for game in games]
    words = (
        f"Your player won {scores.count(1)}, drew {scores.count(0.5)} and lost {scores.count(0)}."
    )
    if forfeits:
        words += f" It forfeited {len(forfeits)}. In the first, {forfeits[0]}"
    elif 0 in scores:
        lost = games[scores.index(0)]
        side = "first" if lost.seats[0] == "you" else "second"
        words += f' Moving {side}, it lost `gt.ConnectFour("{"".join(map(str, lost.moves))}")`.'
    has_won = sum(scores) > GAMES / 2
    mistake = "exception" if len(forfeits) > len(stops) else "lost"
    return Feedback(has_won, words, None if has_won else mistake, share=has_won)
