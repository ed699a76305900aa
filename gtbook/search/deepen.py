"""Iterative deepening: alpha-beta to depth 1, 2, 3 and on, each helping the next. Chapter 06.

David Slate and Lawrence Atkin, "Chess 4.5: the Northwestern University chess program", in Chess
Skill in Man and Machine (1977).
"""

import time
from collections import OrderedDict
from collections.abc import MutableMapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from gtbook import limits
from gtbook.errors import require_whole
from gtbook.scores import INF
from gtbook.search.leaves import NumberReader, warn_if_a_win_is_outranked
from gtbook.search.reasons import Closed, Window
from gtbook.search.record import Record
from gtbook.search.result import Result
from gtbook.search.run import ENDLESS, Evaluate, Found, Line, Run
from gtbook.search.table import Entry, store
from gtbook.state import CHANCE, P1, P2, Move, Number, State, bad_mover, require_member

_LONGEST_EXCHANGE = 30  # plies that quiescence may add


class _Spent(Exception):
    """The budget has run out."""


def deepen(
    state: State,
    evaluate: Evaluate | None = None,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    seconds: float | None = None,
    ordering: bool = True,
    table: bool | MutableMapping[Any, Entry] | None = None,
    table_size: int = 200_000,
    quiescence: bool | None = None,
    record: bool = False,
) -> Result:
    """Search deeper and deeper until `depth`, `nodes` or `seconds` is spent, or the game is solved.

    The result is that of the last depth finished, which is its `.depth`; the counts cover all.
    `ordering` tries the moves first that did well before. `table` needs `key()` and `quiescence`
    needs `is_quiet()`; by default each is on if the game has it. Pass a dict as `table` to share
    one between searches that use the same `evaluate`.

    >>> result = gt.deepen(gt.Checkers(), gt.Evaluation(), depth=4)
    >>> result.depth, result.move in gt.Checkers().moves()
    (4, True)
    """
    if depth is None and nodes is None and seconds is None:
        raise ValueError("deepen needs to know when to stop: give depth, nodes or seconds.")
    if seconds is not None and not (isinstance(seconds, int | float) and 0 <= seconds < INF):
        raise ValueError(f"seconds must be a finite number, 0 or more; it is {seconds!r}.")
    run = Run("deepen", state, 0, evaluate, record=False, side=P1)
    if table is None:
        table = hasattr(state, "key")
    if quiescence is None:
        quiescence = hasattr(state, "is_quiet")
    if table is True:
        table = OrderedDict()
    if table is not False:
        require_member(state, "key", "A transposition table")
    if quiescence:
        require_member(state, "is_quiet", "Quiescence")
    searcher = _Searcher(
        run,
        table=None if table is False else table,
        table_size=require_whole(table_size, "table_size", 1),
        ordering=ordering,
        quiescence=quiescence,
        most_nodes=INF if nodes is None else require_whole(nodes, "nodes"),
        deadline=None if seconds is None else time.perf_counter() + seconds,
    )
    deepest = limits.PLIES if depth is None else require_whole(depth, "depth")
    result, read = None, None
    for plies in range(min(1, deepest), deepest + 1):
        if plies > limits.PLIES:
            raise ValueError(ENDLESS)
        try:
            result, read = searcher.search_to(plies, record), searcher.read
        except _Spent:
            break
        if searcher.guesses == 0:  # Every line reached the end of the game.
            break
    if read:
        warn_if_a_win_is_outranked(read)
    result = result or _first_move(run)
    return replace(result, leaves=run.leaves, nodes=run.nodes)


def _first_move(run: Run) -> Result:
    """Not even depth 1 was finished, but a player must move."""
    run.depth, run.log = 0, None
    state, read = run.root, NumberReader(run)
    if not state.moves():
        return run.result(lambda: read.payoff(state))
    value, _ = read.estimate(state)
    line = () if state.player is CHANCE else (state.moves()[0],)
    return run.result(lambda: (value, line))


@dataclass
class _Searcher:
    """Alpha-beta with a memory that lasts from one depth to the next."""

    run: Run
    table: MutableMapping[Any, Entry] | None
    table_size: int
    ordering: bool
    quiescence: bool
    most_nodes: float
    deadline: float | None
    killers: dict[int, Move] = field(default_factory=dict)  # at each ply, the last move to cut
    best_line: Line = ()
    read: NumberReader = field(init=False)
    guesses: int = 0  # the estimates that this depth has relied on

    def search_to(self, depth: int, record: bool) -> Result:
        run = self.run
        run.depth, run.log = depth, Record(run.root, P1) if record else None
        self.read, self.guesses = NumberReader(run), 0
        result = run.result(lambda: self.search(run.root, depth, 0, self.best_line))
        self.best_line = result.line
        return result

    def search(
        self, state: Any, depth: int, ply: int, hint: Line, alpha: Number = -INF, beta: Number = INF
    ) -> Found:
        """`hint` is the line that was best from here in the last search, if it came this way."""
        run, log = self.run, self.run.log
        if run.nodes >= self.most_nodes or (self.deadline and time.perf_counter() > self.deadline):
            raise _Spent
        run.nodes += 1
        if log:
            log.enter(state, Window(alpha, beta))
        if not state.moves():
            return self.read.payoff(state)
        if depth <= 0 and not self.must_look_on(state, depth):
            self.guesses += 1
            return self.read.estimate(state)
        if state.player is CHANCE:
            return run.chance(state, partial(self.search, depth=depth, ply=ply, hint=()))
        if state.player not in (P1, P2):
            raise bad_mover(state.player)
        if self.table is None:
            return self.try_moves(state, depth, ply, hint, alpha, beta)

        key = state.key()
        if entry := self.table.get(key):
            value = entry.settles(alpha, beta) if entry.depth == depth else None
            if value is not None:
                self.guesses += entry.guessed
                if log:
                    log.read(entry.known(), "table")
                return value, entry.line
            hint = hint or entry.line
        guesses = self.guesses
        found = self.try_moves(state, depth, ply, hint, alpha, beta)
        entry = Entry.of(depth, found, Window(alpha, beta), guessed=self.guesses > guesses)
        store(self.table, self.table_size, key, entry)
        return found

    def must_look_on(self, state: Any, depth: int) -> bool:
        """Quiescence: past the depth limit, play an exchange out before judging it."""
        return self.quiescence and depth >= -_LONGEST_EXCHANGE and not state.is_quiet()

    def try_moves(
        self, state: State, depth: int, ply: int, hint: Line, alpha: Number, beta: Number
    ) -> Found:
        log, moves = self.run.log, self.in_order(state.moves(), hint, ply)
        maximising = state.player == P1
        best: Any = None
        for move in moves:
            if log:
                log.toward(move)
            next_hint = hint[1:] if best is None else ()
            value, rest = self.search(state.play(move), depth - 1, ply + 1, next_hint, alpha, beta)
            if best is None or (value > best if maximising else value < best):
                best, line = value, (move, *rest)
                if maximising:
                    alpha = max(alpha, best)
                else:
                    beta = min(beta, best)
                if log:
                    log.improve(best, Window(alpha, beta))
                if alpha >= beta:
                    self.killers[ply] = move
                    if log and move != moves[-1]:
                        log.cut(best, Closed(Window(alpha, beta), strict=False))
                    break
        if log:
            log.leave(best)
        return best, line

    def in_order(self, moves: Sequence[Move], hint: Line, ply: int) -> Sequence[Move]:
        """The move that was best here last time, then the killer, then the rest."""
        if not self.ordering or len(moves) == 1:
            return moves
        ordered = list(moves)
        for favourite in (self.killers.get(ply), *hint[:1]):
            if favourite in ordered:
                ordered.remove(favourite)
                ordered.insert(0, favourite)
        return ordered
