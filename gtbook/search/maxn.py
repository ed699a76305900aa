"""Max^n: every player takes the child that is best for themselves. Chapters 07 and 08.

Carol Luckhardt and Keki Irani, "An algorithmic solution of n-person games", AAAI (1986).
"""

from functools import partial
from typing import Any

from gtbook.search.bounds import Bounds, bounds_for
from gtbook.search.branch_and_bound import BRANCH_AND_BOUND, search_with_points_won
from gtbook.search.cutting import Ties, tie_rule
from gtbook.search.leaves import TupleReader
from gtbook.search.pruning import PRUNINGS, search_pruned
from gtbook.search.result import Result
from gtbook.search.run import Evaluate, Found, Run
from gtbook.state import CHANCE, Payoffs, State
from gtbook.words import brief

ALL_PRUNINGS = (*PRUNINGS, BRANCH_AND_BOUND)


def maxn(
    state: State,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    *,
    ties: Ties = "first",
    prune: str | None = None,
    bounds: Bounds | None = None,
    record: bool | None = None,
) -> Result:
    """The payoffs that best play leads to, for any number of players and any turn order.

    `ties` is "first", "last", or `key(payoffs, player)`, of which the largest wins. `prune` is
    "immediate", "shallow", "last-branch" or "speculative"; each includes those before it, and
    none changes the value or the move. Pruning needs `bounds`, which a `Tree` works out itself.

    `prune="branch-and-bound"` is shallow pruning that also counts the points already won. The game
    gives them by `secured()`, and a `Tree` by its `~` estimates.

    >>> gt.maxn(gt.example("shallow"))
    max^n: value (6, 2, 2), move B; 3 leaves read
    >>> gt.maxn(gt.example("shallow"), prune="shallow").skipped
    ['E']
    """
    if prune is not None and prune not in ALL_PRUNINGS:
        raise ValueError(f"prune is one of {', '.join(ALL_PRUNINGS)}; not {brief(repr(prune))}.")
    run = Run(f"{prune} pruning" if prune else "max^n", state, depth, evaluate, record)
    if prune == BRANCH_AND_BOUND:
        return search_with_points_won(run, bounds_for(state, bounds), ties)
    if prune:
        return search_pruned(run, prune, bounds_for(state, bounds), ties)
    read = TupleReader(run, None if bounds is None else bounds_for(state, bounds).check)
    log, later_wins, first_wins = run.log, tie_rule(ties), ties == "first"

    def is_better(value: Payoffs, best: Payoffs, me: int) -> bool:
        return value[me] > best[me] or (value[me] == best[me] and later_wins(best, value, me))

    def search(state: State, depth: int) -> Found:
        run.nodes += 1
        if log:
            log.enter(state)
        moves = state.moves()
        if not moves:
            return read.payoff(state)
        if depth == 0:
            return read.estimate(state)
        me = state.player
        if me is CHANCE:
            return run.chance(state, partial(search, depth=depth))
        if me not in read.movers:
            read.admit(me)

        best: Any = None
        for move in moves:
            if log:
                log.toward(move)
            value, rest = search(state.play(move), depth - 1)
            if best is None or (value[me] > best[me] if first_wins else is_better(value, best, me)):
                best, choice, best_rest = value, move, rest
                if log:
                    log.improve(best)
        if log:
            log.leave(best)
        return best, (choice,) + best_rest

    return run.result(lambda: search(state, run.plies))
