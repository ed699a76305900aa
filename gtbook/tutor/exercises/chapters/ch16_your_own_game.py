"""The exercises and predictions of chapter 16."""

import itertools
import random
from collections.abc import Iterator
from typing import Any

from gtbook.games.connect_four import ConnectFour
from gtbook.games.nim import Nim
from gtbook.games.tictactoe import TicTacToe
from gtbook.state import P1, P2
from gtbook.tutor.diagnosing.check_game import check_game
from gtbook.tutor.exercises.exercise import Exercise
from gtbook.tutor.exercises.judges import equal_to, function_like
from gtbook.tutor.exercises.prediction import Prediction, Takes, yes_if


def _lines(columns: int = 7, rows: int = 6) -> list[set[tuple[int, int]]]:
    squares = set(itertools.product(range(columns), range(rows)))
    steps = (1, 0), (0, 1), (1, 1), (1, -1)
    lines = [{(x + i * u, y + i * v) for i in range(4)} for x, y in squares for u, v in steps]
    return [line for line in lines if line <= squares]


def _positions(*starts: Any) -> Iterator[tuple[Any]]:
    """The unfinished positions of a few random games."""
    rng = random.Random(16)
    for state in starts * 4:
        while state.moves():
            yield (state,)
            state = state.play(rng.choice(state.moves()))


def _winning_moves(state: Any) -> list[Any]:
    ends = {move: after for move in state.moves() if not (after := state.play(move)).moves()}
    return [move for move, end in ends.items() if end.payoffs()[state.player] > 0]


def _open_lines(state: ConnectFour) -> int:
    x, o = set(state.squares(P1)), set(state.squares(P2))
    counts = [(len(line & x), len(line & o)) for line in _lines()]
    return sum(4**xs // 4 - 4**os // 4 for xs, os in counts if not (xs and os))


EXERCISES = [
    Exercise(
        "lines-of-four",
        equal_to(
            lambda: len(_lines(8, 7)),
            "Count the places at which a line can start, for each of the four directions.",
            {67: "You have left out the diagonals.", 87: "The diagonals run two ways."},
        ),
        hint="In a row of 8 squares, a line of four can start in 5 places.",
        why="There are 5 × 7 across, 8 × 4 up, and 5 × 4 on each of the two diagonals.",
        code="answer = 107",
    ),
    Exercise(
        "wins-in-one",
        function_like(
            "winning_moves(state)",
            _winning_moves,
            lambda: _positions(TicTacToe(), Nim(5, most=2), ConnectFour()),
        ),
        hint="Play each move. Is the game over? If so, what is the payoff of the one who moved?",
        why="The payoff to look at is that of the mover *before* the move. A full board may end "
        "the game with no win.",
        code="""
        def winning_moves(state):
            def wins(move):
                after = state.play(move)
                return not after.moves() and after.payoffs()[state.player] > 0

            return [move for move in state.moves() if wins(move)]
        """,
    ),
    Exercise(
        "open-lines",
        function_like("open_lines(state)", _open_lines, lambda: _positions(ConnectFour())),
        hint="Make a set of each player's squares. `len(line & squares)` counts theirs in a line.",
        why="A blocked line can never win, so it counts for nobody. With 69 lines of up to 16 "
        "points each, a win of 2,000 is surely above every estimate.",
        code="""
        def open_lines(state):
            x, o = set(state.squares(gt.P1)), set(state.squares(gt.P2))
            squares = {(column, row) for column in range(7) for row in range(6)}
            points, total = [0, 1, 4, 16], 0
            for column, row in squares:
                for right, up in [(1, 0), (0, 1), (1, 1), (1, -1)]:
                    line = {(column + i * right, row + i * up) for i in range(4)}
                    if line <= squares and not (line & x and line & o):
                        total += points[len(line & x)] - points[len(line & o)]
            return total
        """,
    ),
    Exercise(
        "game",
        check_game,
        hint="A game needs `player`, `moves()`, `play(move)` and `payoffs()`. To look at a "
        "position that the report names, play its moves from the start, one by one.",
        why="Here is Chomp. A bar is the lengths of its rows, and a move is (row, column).",
        code="""
        from dataclasses import dataclass


        @dataclass(frozen=True)
        class Chomp:
            rows: tuple = (4, 4, 4)
            player: int = gt.P1

            def moves(self):
                return [(y, x) for y, length in enumerate(self.rows) for x in range(length)]

            def play(self, move):
                y, x = move
                rows = self.rows[:y] + tuple(min(length, x) for length in self.rows[y:])
                return Chomp(rows, 1 - self.player)

            def payoffs(self):
                return (1, -1) if self.player == gt.P1 else (-1, 1)

            def __str__(self):
                return "\\n".join(("#" * length).ljust(4, ".") for length in self.rows)


        answer = Chomp()
        """,
    ),
]

_THREE = ConnectFour("060605")


def _takes_the_win() -> str:
    def worth(state: ConnectFour) -> int:
        x, o = set(state.squares(P1)), set(state.squares(P2))
        lead = sum(len(line & x) - len(line & o) for line in _lines())
        return lead if state.moves() else state.payoffs()[P1]

    return yes_if(max(_THREE.moves(), key=lambda move: worth(_THREE.play(move))) == 0)


PREDICTIONS = [
    Prediction(
        "lines-through-a-corner",
        Takes.NUMBER,
        "On how many lines of four does a corner square lie?",
        lambda: sum((0, 0) in line for line in _lines()),
        "One runs across, one up, and one along the diagonal. So a disc in the middle is on over "
        "four times as many.",
        {2: "There is a diagonal too.", 4: "The other diagonal leaves the board at once."},
    ),
    Prediction(
        "a-win-declined",
        Takes.CHOICE,
        "X can win in column 0, and our rules pay 1 for that. Will our new player go there?",
        _takes_the_win,
        "A disc in the middle column gives her a lead of 8, and 8 is more than 1.",
        {"Yes": "It sees the win. But what does it compare the win with?", "No": ""},
        shown=lambda: _THREE,
    ),
]
