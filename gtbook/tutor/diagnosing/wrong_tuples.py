"""The first wrong call of a search whose values are tuples: the first to break its rule."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from gtbook.display.pictures.sentences import say
from gtbook.scores import alike
from gtbook.search.bounds import Bounds
from gtbook.search.reasons import Above
from gtbook.state import Payoffs, player_name
from gtbook.theory.equilibria import outcomes
from gtbook.tutor.diagnosing import wrong_calls
from gtbook.tutor.diagnosing.styles import TracedRun
from gtbook.tutor.diagnosing.wrong_calls import WrongCall, at, names, returned
from gtbook.tutor.watching.visits import UNSEEN, Visit
from gtbook.words import joined, listed


@dataclass
class Knowledge:
    """What a visit was entitled to know, and what it had found when it ended."""

    visit: Visit
    above: Above
    best: Payoffs | None = None  # of all the tuples that its children handed up
    sure: Payoffs | None = None  # of those that are exact
    bets: list[Visit] = field(default_factory=list)  # children cut on a bound from above it
    reason: Above | None = None  # the bounds that allow it to stop
    # The first child that it need not have tried, with its bounds and its best at that time.
    could_stop: tuple[Visit, Above, Payoffs | None] | None = None
    may_cut_on_entry: bool = False

    @property
    def me(self) -> Any:
        return self.visit.node.player

    @property
    def is_unsafe(self) -> bool:
        has_cut = (self.visit.children or self.may_cut_on_entry) and self.visit.untried
        return bool(has_cut) and self.reason is None

    @property
    def is_exact(self) -> bool:
        return not self.visit.untried and not self.bets


def _knowledge(run: TracedRun, visit: Visit, above: Above = ()) -> Iterator[Knowledge]:
    """One for each visit from here down, in the order in which they ended."""
    here = Knowledge(visit, above)
    me, players = here.me, run.case.tree.players
    rule = run.case.rule
    reason = (
        partial(rule.reason_to_cut, above, visit.node, limits=Bounds(run.case.number))
        if rule
        else lambda _: None
    )
    here.may_cut_on_entry = bool(rule and rule.counts_won and visit.parent)
    here.reason = on_entry = reason(())
    for child in visit.children:
        if here.reason is not None and not here.could_stop:
            here.could_stop = child, here.reason, here.best
        is_last = child.place[-1] == len(visit.node.children) - 1
        handed = rule.handed_down(above, me, here.best or (), is_last) if rule else ()
        *deeper, below = _knowledge(run, child, handed)
        yield from (*deeper, below)
        here.bets = [bet for bet in here.bets if bet.place != child.place]
        stopped = child.untried or child.value is None
        if below.bets or (stopped and len(below.reason or ()) > 1):
            here.bets.append(child)
        if isinstance(child.value, tuple) and len(child.value) == players:
            here.best = _better(here.best, child.value, me)
            if below.is_exact:
                here.sure = _better(here.sure, child.value, me)
        if here.best:
            here.reason = on_entry or reason(here.best)
    yield here


def _is_blocked(scores: Payoffs, above: Above) -> bool:
    return any(scores[player] <= bound for player, bound in above)


def _better(best: Payoffs | None, value: Payoffs, me: int) -> Payoffs:
    return value if best is None or value[me] > best[me] else best


def first_wrong_call(run: TracedRun) -> WrongCall:
    if run.trial.fault == "move":
        return wrong_calls.wrong_move(run, lambda child: sorted(outcomes(child)))
    if run.trial.fault == "leaves":
        return wrong_calls.out_of_order(run) or _missed_cut(run) or wrong_calls.unfollowed(run)
    for here in _knowledge(run, run.root):
        if not run.case.is_sound and here.could_stop:
            return _went_on(run, here)
        if here.visit.value is not UNSEEN and (error := _error_at(run, here)):
            return error
    return wrong_calls.unfollowed(run)


def _error_at(run: TracedRun, here: Knowledge) -> WrongCall | None:
    visit, node, value = here.visit, here.visit.node, here.visit.value
    name, gave = run.case.name_of(visit.place), f"Your function returned {returned(run, visit)}"
    truths = sorted(outcomes(node))
    worth = " or ".join(map(say, truths))
    is_sound = run.case.is_sound

    def error(kind: str, *words: str) -> WrongCall:
        return WrongCall(kind, visit, joined(*words), visit.ended)

    if (is_sound or not node.children) and any(alike(value, truth) for truth in truths):
        return None
    if visit.is_reused:
        fact = f"{gave} for it without looking again, but it is worth {worth}."
        return error("value-reused", wrong_calls.reuse(run, visit), fact)
    if not node.children:
        return error("leaf-value", f"At {name} the game is over, with {worth}.", f"{gave}.")
    if not visit.children and here.reason is None:
        why = _why_no_cut(run, here) if here.may_cut_on_entry else ""
        return error("moves-not-tried", at(run, visit), f"{gave} without trying a move.", why)
    if not visit.children:
        return None
    if any(child.value is UNSEEN for child in visit.tried):
        return None
    seen = f"{at(run, visit)} {wrong_calls.children_returned(run, visit)}."
    mover = player_name(here.me)
    if value is None:
        is_refused = here.reason or (here.bets and here.best and _is_blocked(here.best, here.above))
        is_hopeless = here.reason is not None and all(_is_blocked(t, here.above) for t in truths)
        if is_sound and (is_refused or is_hopeless):
            return None
    elif here.best and not _is_a_best(here):
        rule = f"{mover} takes the tuple in which {mover}'s own score is largest, {say(here.best)}."
        return error("node-value", seen, f"{gave}.", rule)
    if here.is_unsafe:
        skips = f"{gave} without trying {names(run, visit.untried)}"
        skips += f", but {name} is worth {worth}." if value and is_sound else "."
        given = wrong_calls.arguments(visit.calls[-1] if visit.calls else None)
        return error("moves-not-tried", seen, skips, _why_no_cut(run, here), given)
    if value is None:
        return error("node-value", seen, f"{gave}, but {name} is worth {worth}.")
    if not is_sound:
        return _later_tie(run, here, seen)
    # A tuple that is not the true one does no harm if both would be refused higher up.
    is_refused = _is_blocked(value, here.above) and any(_is_blocked(t, here.above) for t in truths)
    if is_refused or here.reason is not None:
        return None
    if here.bets and here.sure and not _is_blocked(here.sure, here.above) and value == here.sure:
        bets = names(run, [bet.place for bet in here.bets])
        words = (
            f"The cut under {bets} rested on a bound from above {name}, and holds only if the "
            f"best at {name} would be refused there. {say(value)} would not be. {gave} all the "
            f"same, but {name} is worth {worth}."
        )
        return error("no-second-search", seen, words)
    source = next((child for child in reversed(visit.tried) if child.value == value), None)
    if not source or value in outcomes(source.node):
        return error("node-value", seen, f"{gave}, but {name} is worth {worth}.")
    other, really = run.case.name_of(source.place), say(min(outcomes(source.node)))
    words = (
        f"{gave}. But the search of {other} was cut short, and {other} is really worth {really}."
    )
    return error("cut-value-used", seen, words)


def _is_a_best(here: Knowledge) -> bool:
    """Whether the tuple that came back is a child's, and as good as any exact one."""
    value, sure = here.visit.value, here.sure
    is_a_childs = any(alike(value, child.value) for child in here.visit.children)
    return is_a_childs and (sure is None or value[here.me] >= sure[here.me])


def _later_tie(run: TracedRun, here: Knowledge, seen: str) -> WrongCall | None:
    """An unsound rule has just one answer: the first of the best tuples that were handed up."""
    if alike(here.visit.value, here.best):
        return None
    words = (
        f"{seen} Your function returned {returned(run, here.visit)}. The rule takes the first of "
        f"the tuples that are best for {player_name(here.me)}, {say(here.best)}."
    )
    return WrongCall("node-value", here.visit, words, here.visit.ended)


def _has(bounds: Above) -> str:
    return listed(f"{player_name(player)} has {say(score)}" for player, score in bounds)


def _sum(run: TracedRun, here: Knowledge, bounds: Above, best: Payoffs | None) -> str:
    return " + ".join(map(say, run.case.rule.claims(bounds, here.visit.node, best or ())))


def _points(run: TracedRun, here: Knowledge) -> str:
    rule = run.case.rule
    won = f"The points won there are {say(here.visit.node.estimate)}."
    return won if rule and rule.counts_won else ""


def _why_no_cut(run: TracedRun, here: Knowledge) -> str:
    rule = run.case.rule
    if not rule or not (here.best or rule.counts_won):
        return ""
    bounds = rule.usable(here.above, here.me) if here.best else here.above
    if not bounds:
        return "The rule gives it no other player's bound to cut on."
    if rule.method == "deep":
        bounds = (max(bounds, key=lambda bound: bound[1]),)
    total = _sum(run, here, bounds, here.best)
    return joined(
        _points(run, here),
        f"The rule lets it use only that {_has(bounds)} higher up, and {total} is less than "
        f"{run.case.number}.",
    )


def _missed_cut(run: TracedRun) -> WrongCall | None:
    needless = wrong_calls.needless_visit(run)
    path = needless.path() if needless else []
    found = [h for h in _knowledge(run, run.root) if h.could_stop and h.visit in path]
    return _went_on(run, found[0]) if found else None


def _went_on(run: TracedRun, here: Knowledge) -> WrongCall:
    assert here.could_stop
    child, bounds, best = here.could_stop
    call = here.visit.calls[-1] if here.visit.calls else None
    own = f"{player_name(here.me)} already has {say(best[here.me])} there" if best else ""
    higher = f"{'higher' if own else 'Higher'} up {_has(bounds)}" if bounds else ""
    words = joined(
        at(run, here.visit),
        _points(run, here),
        f"{joined(own, higher, by=', and ')}. As {_sum(run, here, bounds, best)} ≥ "
        f"{run.case.number}, the rule cuts, but your function went on to "
        f"{names(run, [child.place])}.",
        wrong_calls.arguments(call),
    )
    return WrongCall("missed-cut", here.visit, words, child.began)
