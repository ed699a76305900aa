"""Positions as text, such as B:W18,K22:B1-3,K30, and moves as people write them."""

import re
import warnings
from collections.abc import Sequence

from gtbook.games.checkers.squares import BIT, ROWS, SQUARE, bits, route
from gtbook.state import illegal
from gtbook.words import brief

START = "B:W21-32:B1-12"
_DASHES = str.maketrans("–—−‑×", "----x")
_SQUARE = r"(?:[0-9]{1,3}|[a-h][1-8])"
MOVE = rf"(?:{_SQUARE}(?:\s*+[-–—−‑x×:]\s*+{_SQUARE})++|(?:[a-h][1-8]){{2,}}+)"


def read_square(text: str) -> int:
    """A number from 1 to 32, or a name such as a1, with Black on ranks 1 to 3."""
    if text[0].isdigit():
        if int(text) in BIT:
            return int(text)
        raise ValueError(f"There is no square {int(text)}; they run from 1 to 32.")
    file, rank = ord(text[0]) - ord("a"), int(text[1]) - 1
    if (file + rank) % 2:
        raise ValueError(f"{text} is a light square; the game is played on the dark ones.")
    return 4 * rank + 4 - file // 2


def read_fen(fen: str) -> tuple[int, int, int, int]:
    """The mover, Black's pieces, White's pieces and the kings."""
    try:
        if not isinstance(fen, str) or len(fen) > 1000:
            raise ValueError("It must be a short text.")
        side, *lists = "".join(fen.lower().translate(_DASHES).split()).strip('".').split(":")
        lists = [part for part in lists if not re.fullmatch(r"[hf]\d+", part)]  # counters of moves
        colours = sorted(part[:1] for part in lists)
        if side not in ("b", "w") or colours not in (["b"], ["w"], ["b", "w"]):
            raise ValueError(f"It needs the side to move, and then each colour's list: {START}.")
        pieces, kings = {"b": 0, "w": 0}, 0
        for part in lists:
            for item in filter(None, part[1:].split(",")):
                if not (found := re.fullmatch(rf"(k?)({_SQUARE})(?:-({_SQUARE}))?", item)):
                    raise ValueError(f"{brief(item, 20)!r} is not a square or a range.")
                first, last = read_square(found[2]), read_square(found[3] or found[2])
                if first > last:
                    raise ValueError(f"The range {first}-{last} runs backwards.")
                for square in range(first, last + 1):
                    if BIT[square] & (pieces["b"] | pieces["w"]):
                        raise ValueError(f"Square {square} is given twice.")
                    pieces[part[0]] |= BIT[square]
                    kings |= BIT[square] if found[1] else 0
    except ValueError as error:
        raise ValueError(f"Cannot read the position {brief(repr(fen))}. {error}") from None
    if stuck := (pieces["b"] & ROWS[7] | pieces["w"] & ROWS[0]) & ~kings:
        # Published problems do this, so it is read as written.
        square = SQUARE[stuck & -stuck]
        warnings.warn(
            f"In {fen}, the man on {square} is on his crowning row and can never move. "
            f"Write K{square} if he is a king.",
            stacklevel=3,
        )
    return "bw".index(side), pieces["b"], pieces["w"], kings


def write_fen(player: int, black: int, white: int, kings: int) -> str:
    def squares(pieces: int) -> str:
        return ",".join(f"{'K' if bit & kings else ''}{SQUARE[bit]}" for bit in bits(pieces))

    return f"{'BW'[player]}:W{squares(white)}:B{squares(black)}"


def read_route(text: object) -> list[int]:
    """The squares of a written move; none if it is not one."""
    written = text.strip().lower() if isinstance(text, str) and len(text) < 200 else ""
    squares = re.findall(_SQUARE, written) if re.fullmatch(MOVE, written) else []
    return [read_square(square) for square in squares]


def moves_fitting(squares: list[int], moves: Sequence[str]) -> list[str]:
    """The legal moves that a route may mean. A jump may leave out the squares on its way."""

    def fits(path: list[int]) -> bool:
        between = iter(path[1:-1])
        ends = (path[0], path[-1]) == (squares[0], squares[-1])
        return ends and all(square in between for square in squares[1:-1])

    in_full = [move for move in moves if route(move) == squares]
    return in_full or [move for move in moves if squares and fits(route(move))]


def no_such_move(text: object, moves: Sequence[str]) -> ValueError:
    forced = " A capture must be played." if moves and "x" in moves[0] else ""
    return ValueError(f"{illegal(text, moves)}{forced}")


def match_move(text: object, moves: Sequence[str]) -> str:
    """The one legal move that the text means."""
    found = moves_fitting(read_route(text), moves)
    if len(found) > 1:
        raise ValueError(f"{text} is ambiguous: write {' or '.join(found)}.")
    if not found:
        raise no_such_move(text, moves)
    return found[0]
