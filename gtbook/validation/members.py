"""Asking one position for each of its members, and refusing an answer that breaks the protocol."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from gtbook.scores import as_payoffs, probabilities
from gtbook.state import CHANCE, Move, Mover, Payoffs, missing_method, require_state
from gtbook.words import brief


class Flaw(ValueError):
    """`mistake` is a short stable name for it."""

    def __init__(self, mistake: str, words: str) -> None:
        super().__init__(words)
        self.mistake = mistake


def is_from_the_library(error: BaseException) -> bool:
    """Whether it was raised in gtbook's code, and not in the reader's."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    return trace is not None and trace.tb_frame.f_globals.get("__name__", "")[:7] == "gtbook."


@contextmanager
def errors_as(mistake: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        if not is_from_the_library(error):
            raise
        raise Flaw(mistake, str(error)) from None


class View(NamedTuple):
    """All that a search can learn from a position without playing a move."""

    moves: list[Move]
    player: Mover | None
    payoffs: Payoffs | None


def view_of(state: Any) -> View:
    moves = _moves_of(state)
    if not moves:
        with errors_as("payoffs"):
            return View([], None, as_payoffs(state.payoffs()))
    with errors_as("player"):
        require_state(state)
    if state.player is CHANCE:
        with errors_as("probabilities"):
            probabilities(state)
    return View(moves, state.player, None)


def _moves_of(state: Any) -> list[Move]:
    moves = state.moves()
    if not isinstance(moves, Sequence):
        words = "moves() must return a list or a tuple, empty when the game is over"
        raise Flaw("moves", f"{words}; it gave {brief(repr(moves))}.")
    if any(getattr(move, "ndim", 0) for move in moves):
        words = "moves() gives numpy arrays, which == cannot tell apart. Make each a tuple."
        raise Flaw("moves", words)
    moves = list(moves)
    for i, move in enumerate(moves):
        if moves.index(move) < i:
            raise Flaw("repeated-move", f"moves() gives {brief(repr(move))} twice.")
    if list(state.moves()) != moves:
        words = "moves() gives other moves, or another order, when it is asked again."
        raise Flaw("moves", f"{words} Use plain values, such as numbers or tuples, in one order.")
    return moves


def after_playing(state: Any, move: Move) -> Any:
    child = state.play(move)
    if member := missing_method(child):
        words = f"play(move) must return the next position; it gave {brief(repr(child))}"
        raise Flaw("play", f"{words}, which has no {member}().")
    return child


def key_of(state: Any) -> Any:
    key = state.key()
    try:
        hash(key)
    except TypeError:
        words = "key() must return something that a dict can look up, such as a tuple or a text"
        raise Flaw("key", f"{words}, with no list inside; it gave {brief(repr(key))}.") from None
    return key
