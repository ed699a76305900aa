"""Naming the cause of a slip. A cause is named only if it explains every call that was seen."""

import itertools
from collections.abc import Callable
from typing import Any

from gtbook.scores import INF
from gtbook.state import CHANCE, P1
from gtbook.theory.equilibria import outcomes
from gtbook.tutor.diagnosing.cases import Case
from gtbook.tutor.diagnosing.choice_models import Model, choice_models, rightly
from gtbook.tutor.diagnosing.cut_causes import cause_of_cut, cause_of_missed_cut
from gtbook.tutor.diagnosing.evidence import Evidence
from gtbook.tutor.diagnosing.number_slips import clamped
from gtbook.tutor.diagnosing.slips import Seen, Slip
from gtbook.tutor.diagnosing.styles import Run, is_number
from gtbook.tutor.running.alike import alike
from gtbook.tutor.watching.visits import UNSEEN, Visit


def cause_of(slip: Slip, run: Run, evidence: Evidence) -> str | None:
    """The name of the mistake behind this slip, if one can be shown."""
    tests = [_table, _finished_game, *_TESTS.get(slip.kind, ())]
    return next(filter(None, (test(slip, run, evidence) for test in tests)), None)


def _table(slip: Slip, run: Run, evidence: Evidence) -> str | None:
    """It reused an answer, and is right as soon as no two positions are equal."""
    if not run.trial.wrong or not any(visit.is_reused for visit in run.root.walk()):
        return None
    wrong = [run, *(other for other in evidence.ordinary if other.trial.wrong)]
    return None if any(evidence.subject.run(r.case, False).wrong for r in wrong) else "table"


def _finished_game(slip: Slip, run: Run, evidence: Evidence) -> str | None:
    """It goes wrong at the end of a game, and only in runs that meet one."""
    visit = slip.visit
    if not evidence.algorithm.takes_depth or visit.node.children or visit.has_read:
        return None
    if slip.kind not in (Seen.POSITION_EVALUATED, Seen.LEAF_VALUE, Seen.TROUBLE):
        return None
    wrong = [other.root for other in evidence.runs if other.trial.wrong]
    all_meet_one = all(any(not v.node.children for v in root.walk()) for root in wrong)
    return "finished-game" if all_meet_one and len(wrong) < len(evidence.runs) else None


def _side(slip: Slip, run: Run, evidence: Evidence) -> str | None:
    """Wherever it scores such a position, it gives another player's score, or the right one."""
    if evidence.algorithm.gives_tuples:
        return None
    is_leaf = slip.kind is Seen.LEAF_VALUE
    scored = [
        (case, visit)
        for case, visit in [*evidence.visits, (run.case, slip.visit)]
        if visit.value is not UNSEEN and not visit.children
        if (visit.has_read if is_leaf else visit.evaluated and visit.node.children)
    ]
    if (run.case, slip.visit) not in scored:
        return None
    if evidence.algorithm.players == 2:
        truths = [(visit.value, case.worth(visit.node, visit.ply)) for case, visit in scored]
        is_turned = all(value in (truth, -truth) for value, truth in truths)
        return "wrong-side" if is_turned else None
    owners: list[Callable[[Case, Visit], Any]] = [
        lambda case, visit: P1,
        lambda case, visit: case.tree.player,
        lambda case, visit: visit.node.player,
    ]
    for owner in owners if is_leaf else ():
        if all(v.value == v.node.payoffs()[owner(case, v)] for case, v in scored):
            return "wrong-score"
    return None


def _choices(slip: Slip, run: Run, evidence: Evidence) -> list[tuple[Case, Visit, list[Any]]]:
    """The visits in which a value was made from children's values, and those values."""
    found = []
    for case, visit in [(run.case, slip.visit), *evidence.visits]:
        values = [child.value for child in visit.tried]
        if case.algorithm.rule:  # A child that was cut may hand up nothing.
            values = [value for value in values if value is not None]
            if visit.value is None and visit is not slip.visit:
                continue
        if values and visit.value is not UNSEEN and all(_is_score(case, v) for v in values):
            found.append((case, visit, values))
    return found if found and found[0][1] is slip.visit else []


def _is_score(case: Case, value: Any) -> bool:
    is_row = isinstance(value, tuple) and len(value) == case.tree.players
    return is_row if case.algorithm.gives_tuples else is_number(value)


def _explains(model: Model, case: Case, visit: Visit, values: list[Any]) -> bool:
    """A search that fails hard returns an end of its window in place of what lies beyond."""
    expected = model(case, visit, values)
    if visit.window and not case.algorithm.gives_tuples:
        alpha, beta = visit.window
        expected += [clamped(value, visit.window) for value in expected]
        expected += [alpha, beta] if alpha >= beta else []
    return any(alike(visit.value, value) for value in expected)


def _choice(slip: Slip, run: Run, evidence: Evidence) -> str | None:
    choices = _choices(slip, run, evidence)
    if not choices or _explains(rightly, *choices[0]):
        return None
    is_negamax = any(visit.sign < 0 for _, visit, _ in choices)
    for mistake, model in choice_models(evidence.algorithm, is_negamax):
        if all(_explains(model, *choice) for choice in choices):
            return mistake
    misfits = [choice for choice in choices if not _explains(rightly, *choice)]
    if evidence.algorithm.gives_tuples:
        return _tuple_start(choices, misfits)
    if all(not v.parent and alike(v.value, -rightly(c, v, vs)[0]) for c, v, vs in misfits):
        return "wrong-side"  # Only the answer is, at the root.
    movers = {visit.node.player == case.side for case, visit, _ in misfits}
    causes = {
        _start([c for c in choices if (c[1].node.player == c[0].side) == is_mine], is_mine)
        for is_mine in movers
    }
    return causes.pop() if len(causes) == 1 else None


def _start(choices: list[tuple[Case, Visit, list[Any]]], is_mine: bool) -> str | None:
    """The same player's choices, some of them wrong because of what the best starts as."""
    choices = [choice for choice in choices if choice[1].node.player is not CHANCE]
    wrong = [choice[1] for choice in choices if not _explains(rightly, *choice)]
    if not wrong or not is_number(start := wrong[0].value):
        return None
    windows = [(visit.value, visit.window) for _, visit, _ in choices if visit.window]
    if len({value for value, _ in windows}) > 1 and all(v == w[is_mine] for v, w in windows):
        return "wrong-end"
    if start == (-INF if is_mine else INF):
        return "best-not-updated" if all(v.value == start for _, v, _ in choices) else None

    def starting(case: Case, visit: Visit, values: list[Any]) -> list[Any]:
        return rightly(case, visit, [*values, start])

    if not all(_explains(starting, *choice) for choice in choices):
        return None
    return "wrong-start" if abs(start) == INF else "finite-start"


def _tuple_start(choices: list[Any], misfits: list[Any]) -> str | None:
    """It returns one and the same thing whenever no child gives the mover enough."""

    def most(choice: Any) -> Any:
        _, visit, values = choice
        return max(value[visit.node.player] for value in values)

    fits = [choice for choice in choices if choice not in misfits]
    starts = {frozenset(visit.value or ()) for _, visit, _ in misfits}
    if fits and len(starts) == 1 and max(map(most, misfits)) <= min(map(most, fits)):
        return "finite-start"
    return None


def _depth(slip: Slip, run: Run, evidence: Evidence) -> str | None:
    """Every estimate is made at the same wrong distance from the limit, or none is made."""
    visits = [(c, v) for c, v in evidence.visits if c.depth > 1 and v.node.children]
    stops = {visit.ply - case.depth for case, visit in visits if visit.evaluated}
    passes = {visit.ply - case.depth for case, visit in visits if visit.children}
    if not stops:
        ever_stops = any(visit.evaluated and visit.ply for _, visit in evidence.visits)
        return "depth-ignored" if max(passes, default=0) > 0 and not ever_stops else None
    return "depth-off-by-one" if stops in ({1}, {-1}) and max(passes) < min(stops) else None


def _move(slip: Slip, run: Run, evidence: Evidence) -> str | None:
    wrong = [run, *(other for other in evidence.runs if other.trial.fault == "move")]
    if evidence.algorithm.is_sound and all(map(_takes_a_bound_for_a_tie, wrong)):
        return "bound-as-tie"
    if any(other.trial.move is not None or not other.root.children for other in wrong):
        return None
    if evidence.algorithm.gives_tuples:
        return None
    if all(abs(other.trial.value) == INF for other in wrong):
        return "no-move"
    return None


def _takes_a_bound_for_a_tie(run: Run) -> bool:
    """The move is that of the last child to report a tie, which is really worth less."""
    root, moves = run.root, run.root.node.moves()
    if run.case.algorithm.gives_tuples:
        me: Any = root.node.player
        own = [(child, child.value[me]) for child in root.tried if isinstance(child.value, tuple)]
        ties = [child for child, score in own if score == run.trial.value[me]]
    else:
        ties = [child for child in root.tried if alike(child.value, run.trial.value)]
    return len(ties) > 1 and alike(run.trial.move, moves[ties[-1].place[-1]])


def _tie(slip: Slip, run: Run, evidence: Evidence) -> str | None:
    """Every node takes the last of its best children, also where that one was cut."""
    choices = _choices(slip, run, evidence)
    if not choices or not all(v.value == rightly(c, v, vs)[-1] for c, v, vs in choices):
        return None
    ties = rightly(*choices[0])
    return "bound-as-tie" if any(v in outcomes(slip.visit.node) for v in ties[:-1]) else None


def _first_move(slip: Slip, run: Run, evidence: Evidence) -> str | None:
    visits = (visit for other in evidence.ordinary for visit in other.root.walk())
    tried = {child.place[-1] for child in itertools.chain(*(v.children for v in visits))}
    return "first-move-only" if tried == {0} else None


_DEPTH = (Seen.STOPS_EARLY, Seen.GOES_TOO_DEEP, Seen.DEPTH_HANDED_DOWN)
_TESTS: dict[Seen, list[Callable[[Slip, Run, Evidence], str | None]]] = {
    Seen.LEAF_VALUE: [_side],
    Seen.ESTIMATE_VALUE: [_side],
    Seen.NODE_VALUE: [_choice],
    Seen.WRONG_MOVE: [_move],
    Seen.CUT_VALUE_USED: [_tie],
    Seen.MOVES_NOT_TRIED: [_first_move, cause_of_cut],
    Seen.WINDOW_HANDED_DOWN: [cause_of_cut, cause_of_missed_cut],
    Seen.MISSED_CUT: [cause_of_missed_cut],
    **{kind: [_depth] for kind in _DEPTH},
}
