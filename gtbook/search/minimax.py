"""Minimax: back values up from the leaves, reading every one. Chapters 03 and 04.

Claude Shannon, "Programming a computer for playing chess", Philosophical Magazine 41 (1950).
"""

from functools import partial
from typing import Any

from gtbook.search.leaves import NumberReader, warn_if_a_win_is_outranked
from gtbook.search.result import Result
from gtbook.search.run import Evaluate, Found, Run
from gtbook.state import CHANCE, P1, P2, State


def minimax(
    state: State,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    *,
    record: bool | None = None,
) -> Result:
    """The value to P1 of a two-player game with a constant sum. Chance nodes average.

    After `depth` moves, `evaluate(state)` guesses the value, again from P1's side.

    >>> gt.minimax(gt.example("strategies"))
    minimax: value 4, move w; 9 leaves read
    """
    run = Run("minimax", state, depth, evaluate, record, side=P1)
    log, read = run.log, NumberReader(run)

    def search(state: State, depth: int) -> Found:
        run.nodes += 1
        if log:
            log.enter(state)
        moves = state.moves()
        if not moves:
            return read.payoff(state)
        if depth == 0:
            return read.estimate(state)
        player = state.player
        if player is CHANCE:
            return run.chance(state, partial(search, depth=depth))
        if player not in (P1, P2):
            read.admit(player)

        best: Any = None
        for move in moves:
            if log:
                log.toward(move)
            value, rest = search(state.play(move), depth - 1)
            # P1 wants the largest value and P2 the smallest. The first child wins a tie.
            if best is None or (value > best if player == P1 else value < best):
                best, choice, best_rest = value, move, rest
                if log:
                    log.improve(best)
        if log:
            log.leave(best)
        return best, (choice,) + best_rest

    result = run.result(lambda: search(state, run.plies))
    warn_if_a_win_is_outranked(read)
    return result
