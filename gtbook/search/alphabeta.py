"""Alpha-beta: minimax that skips what cannot matter. Chapter 05.

Alpha is the most that the maximiser can already get on the way to a node, and beta the least that
the minimiser can already hold her to. Only a value between the two could change a choice above.

Donald Knuth and Ronald Moore, "An analysis of alpha-beta pruning", Artificial Intelligence 6
(1975).
"""

from functools import partial
from typing import Any

from gtbook.scores import INF
from gtbook.search.leaves import NumberReader, Reader, warn_if_a_win_is_outranked
from gtbook.search.reasons import Closed, Window
from gtbook.search.result import Result
from gtbook.search.run import Evaluate, Found, Run
from gtbook.search.star1 import CheckedReader, scores_between, search_within_scores
from gtbook.state import CHANCE, P1, Number, State
from gtbook.words import brief


def alphabeta(
    state: State,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    *,
    window: tuple[Number, Number] = (-INF, INF),
    strict: bool = False,
    scores: tuple[Number, Number] | None = None,
    record: bool | None = None,
) -> Result:
    """The value and move of `minimax`, from fewer leaves.

    The value is exact inside `window` and a bound outside it (fail-soft). A node is cut when
    alpha >= beta, or with `strict=True` only when alpha > beta.

    `scores=(lowest, highest)` promises that every leaf and estimate lies within those limits. It
    then also cuts at and below chance nodes and, unless `strict`, where a player reaches a limit.

    >>> gt.alphabeta(gt.tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    alpha-beta: value 3, move 0; 7 leaves read
    >>> gt.alphabeta(gt.tree("[5, chance[1, x=9]]"), scores=(0, 9)).skipped
    ['x']
    """
    try:
        alpha, beta = window
        is_open = -INF <= alpha < beta or (strict and -INF <= alpha == beta)
    except (TypeError, ValueError):
        is_open = False
    if not is_open:
        raise ValueError(f"window is (alpha, beta), with alpha below beta; it is {brief(window)}.")
    run = Run("alpha-beta", state, depth, evaluate, record, side=P1)
    if scores is None:
        read = NumberReader(run)
        result = search_window(run, read, Window(*window), strict)
    else:
        read = CheckedReader(run, scores_between(scores, state))
        result = search_within_scores(run, read, Window(*window), strict, read.scores)
    warn_if_a_win_is_outranked(read)
    return result


def search_window(run: Run, read: Reader, window: Window, strict: bool) -> Result:
    """Alpha-beta in which `run.side` maximises and everyone else minimises."""
    log, side = run.log, run.side

    def search(state: State, depth: int, alpha: Number = -INF, beta: Number = INF) -> Found:
        run.nodes += 1
        if log:
            log.enter(state, Window(alpha, beta))
        moves = state.moves()
        if not moves:
            return read.payoff(state)
        if depth == 0:
            return read.estimate(state)
        player = state.player
        if player is CHANCE:
            return run.chance(state, partial(search, depth=depth))
        if player not in read.movers:
            read.admit(player)

        maximising = player == side
        best: Any = None
        for move in moves:
            if log:
                log.toward(move)
            value, rest = search(state.play(move), depth - 1, alpha, beta)
            # Only a strict improvement counts: a cut child's bound may tie with the best.
            if best is None or (value > best if maximising else value < best):
                best, choice, best_rest = value, move, rest
                if maximising and best > alpha:
                    alpha = best
                if not maximising and best < beta:
                    beta = best
                if log:
                    log.improve(best, Window(alpha, beta))
            if alpha >= beta:
                if strict and alpha == beta:
                    continue  # Some courses do not cut on a tie.
                if log and move != moves[-1]:
                    log.cut(best, Closed(Window(alpha, beta), strict))
                break
        if log:
            log.leave(best)
        return best, (choice,) + best_rest

    return run.result(lambda: search(run.root, run.plies, *window))
