"""Star1: alpha-beta that knows the lowest and the highest score. Chapter 18.

A chance node then has limits before its last outcome is known, so a window can pass through it.

Bruce Ballard, "The *-minimax search procedure for trees containing chance nodes", Artificial
Intelligence 21 (1983).
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from gtbook.scores import INF, average, exact, is_number, probabilities, show, whole_if_can
from gtbook.search.leaves import NumberReader, Reader
from gtbook.search.reasons import AtLimit, Closed, OutOfWindow, Scores, Window
from gtbook.search.result import Result
from gtbook.search.run import Found, Run
from gtbook.state import CHANCE, P1, Number, State
from gtbook.trees.addresses import call, name_of
from gtbook.trees.expanding import written_estimate
from gtbook.trees.tree import Tree, walk
from gtbook.words import brief, capitalised


def scores_between(given: Any, root: State) -> Scores:
    """In a tree, as in its leaves, a float means what it prints as."""
    match given:
        case [low, high] if is_number(low) and is_number(high) and -INF < high >= low < INF:
            return Scores(*map(exact, given)) if isinstance(root, Tree) else Scores(low, high)
    raise ValueError(f"scores is (lowest, highest), as in (-2, 2); it is {brief(given)}.")


class CheckedReader(NumberReader):
    """It refuses a score that is past the limits. A tree's are all checked before the search."""

    def __init__(self, run: Run, scores: Scores) -> None:
        super().__init__(run)
        self.scores = scores
        if isinstance(run.root, Tree):
            for place, node in walk(run.root):
                is_read = not node.children or run.evaluate is written_estimate
                score = node.estimate if node.children else node.payoffs()
                if is_read and score and not self._fits(score[P1]):
                    raise self._error(call(run.root, place), score[P1])

    def payoff(self, state: State) -> Found:
        return self._checked(state, super().payoff(state))

    def estimate(self, state: State) -> Found:
        return self._checked(state, super().estimate(state))

    def _fits(self, score: Number) -> bool:
        return self.scores.low <= score <= self.scores.high and abs(score) != INF

    def _checked(self, state: State, found: Found) -> Found:
        if not self._fits(found[0]):
            raise self._error(name_of(state), found[0])
        return found

    def _error(self, name: str, score: Number) -> ValueError:
        return ValueError(
            f"{capitalised(name)} scores {show(score)}, but scores={show(tuple(self.scores))} "
            "promises a finite score within those limits. Pruning could give a wrong answer."
        )


def search_within_scores(
    run: Run, read: Reader, window: Window, strict: bool, scores: Scores
) -> Result:
    """Alpha-beta with two more cuts: at a chance node, and where the mover has reached a limit."""
    if log := run.log:
        log.scores = scores

    def search(state: State, alpha: Number, beta: Number, depth: int) -> Found:
        run.nodes += 1
        if log:
            log.enter(state, Window(alpha, beta))
        if not state.moves():
            return read.payoff(state)
        if depth == 0:
            return read.estimate(state)
        if state.player is CHANCE:
            outcome = partial(search, depth=depth)
            return _average(run, state, outcome, Window(alpha, beta), scores, strict)
        read.admit(state.player)
        return choose(state, alpha, beta, depth)

    def choose(state: State, alpha: Number, beta: Number, depth: int) -> Found:
        moves, maximising = state.moves(), state.player == P1
        best: Any = None
        for move in moves:
            if log:
                log.toward(move)
            value, rest = search(state.play(move), alpha, beta, depth - 1)
            if best is None or (value > best if maximising else value < best):
                best, line = value, (move, *rest)
                alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
                if log:
                    log.improve(best, Window(alpha, beta))
            if why := reason_to_cut(Window(alpha, beta), best, maximising):
                if log and move != moves[-1]:
                    log.cut(best, why)
                break
        if log:
            log.leave(best)
        return best, line

    def reason_to_cut(now: Window, best: Number, maximising: bool) -> Closed | AtLimit | None:
        if now.alpha > now.beta or (now.alpha == now.beta and not strict):
            return Closed(now, strict)
        is_at_limit = best == (scores.high if maximising else scores.low)
        return AtLimit(best, maximising) if is_at_limit and not strict else None

    return run.result(lambda: search(run.root, *window, run.plies))


def _average(
    run: Run,
    state: State,
    search: Callable[[State, Number, Number], Found],
    window: Window,
    scores: Scores,
    strict: bool,
) -> Found:
    """A chance node's value, or a bound as soon as that value must lie outside the window."""
    log, (alpha, beta) = run.log, window
    outcomes = [(p, move) for p, move in zip(probabilities(state), state.moves(), strict=True) if p]
    odds, values = [p for p, _ in outcomes], list[Number]()
    seen: Number = 0  # the weighted sum so far
    unseen = sum(odds)  # the probability of the outcomes still to come
    least, most = scores  # that the average can still be
    is_low = is_high = False  # whether the last outcome fell outside its own window
    for p, move in outcomes:
        if is_low or (most < alpha if strict else most <= alpha):
            return _stop(
                run, OutOfWindow(whole_if_can(min(most, alpha)), window, scores, True, strict)
            )
        if is_high or (least > beta if strict else least >= beta):
            return _stop(
                run, OutOfWindow(whole_if_can(max(least, beta)), window, scores, False, strict)
            )
        unseen = unseen - p if len(values) + 1 < len(odds) else 0
        at_worst, at_best = (unseen * scores.low, unseen * scores.high) if unseen else (0, 0)
        low, high = _needed(alpha, seen, at_best, p), _needed(beta, seen, at_worst, p)
        if log:
            log.toward(move)
        value, _ = search(state.play(move), low, high)
        values.append(value)
        seen += p * value
        least, most = seen + at_worst, seen + at_best
        is_low, is_high = (value < low, value > high) if strict else (value <= low, value >= high)
    # Floats may round the average of a bound back into the window.
    expected = average(odds, values)
    expected = min(expected, alpha) if is_low else max(expected, beta) if is_high else expected
    if log:
        log.leave(expected)
    return expected, ()


def _needed(end: Number, seen: Number, rest: Number, p: Number) -> Number:
    """What an outcome of probability p must be worth, to bring the average to this end."""
    return end if end in (-INF, INF) else whole_if_can((end - seen - rest) * (1 / Fraction(p)))


def _stop(run: Run, why: OutOfWindow) -> Found:
    if run.log:
        run.log.cut(why.bound, why)
        run.log.leave(why.bound)
    return why.bound, ()
