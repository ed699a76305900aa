"""The first slip of a search whose values are single numbers.

A call is right if its value is true wherever that can matter: inside the window that its place in
the tree calls for. That holds for every convention, with pruning or without. The slip is in the
first wrong call whose children are all right.
"""

import itertools
from typing import Any

from gtbook.display.pictures.sentences import say
from gtbook.scores import INF
from gtbook.search.reasons import Window
from gtbook.state import CHANCE
from gtbook.tutor.diagnosing import slips
from gtbook.tutor.diagnosing.cases import Case
from gtbook.tutor.diagnosing.slips import Seen, Slip, at, names, returned
from gtbook.tutor.diagnosing.styles import Run, is_number
from gtbook.tutor.running.alike import alike
from gtbook.tutor.watching.visits import UNSEEN, Visit
from gtbook.words import counted, joined

WIDE = Window(-INF, INF)


def first_slip(run: Run) -> Slip:
    if run.trial.fault == "move":
        if visit := _wrong_without_a_cut(run):
            return _own_slip(run, visit)
        return slips.wrong_move(run, lambda child: [run.case.worth(child, 1)])
    if run.trial.fault == "leaves":
        return slips.out_of_order(run) or missed_cut(run) or slips.unfollowed(run)
    return wrong_value(run)


def _wrong_without_a_cut(run: Run) -> Visit | None:
    """In a search that neither cuts nor has a window, every value must be exact."""
    visits = list(run.root.walk())
    if run.case.algorithm.has_window or any(v.window or (v.children and v.untried) for v in visits):
        return None
    wrong = [
        visit
        for visit in visits
        if is_number(visit.value) and not alike(visit.value, run.case.worth(visit.node, visit.ply))
    ]
    return min(wrong, key=lambda visit: (visit.ended, -visit.ply), default=None)


def clamped(value: Any, window: tuple[Any, Any]) -> Any:
    return max(window[0], min(window[1], value))


def narrowed(case: Case, visit: Visit, window: tuple[Any, Any], value: Any) -> Window:
    """A node's window once a child has reported."""
    alpha, beta = window
    if visit.node.player == case.side:
        return Window(max(alpha, value), beta)
    return Window(alpha, min(beta, value))


def due_window(case: Case, visit: Visit) -> Window:
    """The values that can matter at a visit, given all that was searched before it."""
    parent = visit.parent
    if not parent or parent.node.player is CHANCE:
        return WIDE
    window = due_window(case, parent)
    for sibling in parent.tried:
        if sibling.place == visit.place:
            break
        window = narrowed(case, parent, window, case.worth(sibling.node, sibling.ply))
    return window


def _agrees(value: Any, truth: Any, window: tuple[Any, Any]) -> bool:
    if not is_number(value):  # A node that cannot matter may say so in any way.
        return not window[0] < truth < window[1]
    return window[0] >= window[1] or alike(clamped(value, window), clamped(truth, window))


def is_wrong(case: Case, visit: Visit) -> bool:
    truth = case.worth(visit.node, visit.ply)
    return visit.value is not UNSEEN and not _agrees(visit.value, truth, due_window(case, visit))


def wrong_value(run: Run) -> Slip:
    case, visit = run.case, run.root
    while not case.stops_at(visit.node, visit.ply):
        child = next((child for child in visit.tried if is_wrong(case, child)), None)
        if child is None:
            break
        visit = child
    if visit.value is UNSEEN:
        return slips.unfollowed(run)
    slip = _own_slip(run, visit)
    if slip.kind in (Seen.STOPS_EARLY, Seen.GOES_TOO_DEEP):
        return _depth_handed_down(run, visit) or slip
    if visit.window and _agrees(visit.value, case.worth(visit.node, visit.ply), visit.window):
        return _too_narrow(run, visit) or slip
    return slip


def _own_slip(run: Run, visit: Visit) -> Slip:
    case, node, name = run.case, visit.node, run.case.name_of(visit.place)
    truth, gave = say(case.worth(node, visit.ply)), returned(run, visit)

    def slip(kind: Seen, *words: str) -> Slip:
        return Slip(kind, visit, joined(*words), visit.ended)

    if visit.is_reused:
        fact = f"Your function returned {gave} for it without looking again, but it is worth"
        worth = f"{truth} {slips.for_searcher(run)} here."
        return slip(Seen.VALUE_REUSED, slips.reuse(run, visit), fact, worth)
    evaluated = f"evaluated {names(run, dict.fromkeys(visit.evaluated))}" if visit.evaluated else ""
    if not node.children:
        over = f"At {name} the game is over, and is worth {truth} {slips.for_searcher(run)}."
        if evaluated and not visit.has_read:
            return slip(Seen.POSITION_EVALUATED, over, f"Your function {evaluated} instead.")
        return slip(Seen.LEAF_VALUE, over, f"Your function returned {gave}.")
    if case.stops_at(node, visit.ply):
        limit = f"{_how_deep(run, visit)} So it is worth its estimate, {truth}."
        if visit.children:
            went = f"Your function went on to {names(run, [visit.children[0].place])}."
            return Slip(Seen.GOES_TOO_DEEP, visit, f"{limit} {went}", visit.children[0].began)
        if evaluated and visit.place not in visit.evaluated:
            return slip(Seen.POSITION_EVALUATED, limit, f"Your function {evaluated} instead.")
        return slip(Seen.ESTIMATE_VALUE, limit, f"Your function returned {gave}.")
    if not visit.children:
        if evaluated:
            return slip(
                Seen.STOPS_EARLY,
                _how_deep(run, visit),
                f"So its moves must be tried. Your function {evaluated} instead.",
            )
        fact = f"Your function returned {gave} without trying a move, but {name} is worth {truth}."
        return slip(Seen.MOVES_NOT_TRIED, at(run, visit), fact)
    return _choice_slip(run, visit)


def _how_deep(run: Run, visit: Visit) -> str:
    case, name = run.case, run.case.name_of(visit.place)
    down = f"{counted(visit.ply, 'ply', 'plies')} down" if visit.ply else "the root"
    quiet = ""
    if case.algorithm.waits_for_quiet and visit.ply >= case.depth:
        quiet = f" It is {'' if case.stops_at(visit.node, visit.ply) else 'not '}quiet."
    return f"{name} is {down}, and the search has depth {case.depth}.{quiet}"


def _choice_slip(run: Run, visit: Visit) -> Slip:
    case, node, name = run.case, visit.node, run.case.name_of(visit.place)
    truth = say(case.worth(node, visit.ply))
    seen = f"{at(run, visit)} {slips.children_returned(run, visit)}."
    gave = f"Your function returned {returned(run, visit)}"
    if reused := next(
        (child for child in visit.tried if child.is_reused and not child.calls), None
    ):
        words = f"{seen} {gave}, but {name} is worth {truth}. {slips.reuse(run, reused)}"
        return Slip(Seen.VALUE_REUSED, visit, words, visit.ended)
    if any(child.value is UNSEEN for child in visit.tried):
        return slips.unfollowed(run)
    if node.player is CHANCE:
        odds = say(node.probabilities())
        rule = f"With the probabilities {odds}, the weighted average is {truth}."
        skipped = f" without trying {names(run, visit.untried)}" if visit.untried else ""
        return Slip(Seen.NODE_VALUE, visit, f"{seen} {gave}{skipped}. {rule}", visit.ended)
    values = [child.value for child in visit.tried if is_number(child.value)]
    window = due_window(case, visit)
    is_fair = values and _agrees(visit.value, case.backed_up(node, values), window)
    if visit.untried and (is_fair or _is_end_of_window(visit)):
        words = f"{seen} {gave} without trying {names(run, visit.untried)}, but {name} is worth "
        words += f"{truth}. {_what_matters(window)}"
        return Slip(Seen.MOVES_NOT_TRIED, visit, words, visit.ended)
    most = "largest" if node.player == case.side else "smallest"
    rule = f"It should be the {most} of those {slips.for_searcher(run)}"
    rule += f", which is {say(case.backed_up(node, values))}." if values else "."
    return Slip(Seen.NODE_VALUE, visit, f"{seen} {gave}. {rule}", visit.ended)


def _is_end_of_window(visit: Visit) -> bool:
    """Whether it was cut, and failed hard, in a window that its children had really closed."""
    last = visit.tried[-1].value
    if not visit.window or not is_number(last):
        return False
    return bool(visit.value == clamped(last, visit.window) != last)


def _what_matters(window: Window) -> str:
    if window == WIDE:
        return "Any value could matter there."
    return f"Any value between {say(window.alpha)} and {say(window.beta)} could matter there."


def _handing(run: Run, visit: Visit, *more: str) -> Slip:
    name = run.case.name_of(visit.place)
    meaning = ""
    if visit.sign < 0 and visit.window:
        ends = " to ".join(map(say, visit.window))
        meaning = f", which {slips.for_searcher(run)} is {ends}"
    if visit.parent:
        start = f"{at(run, visit.parent)} Your function handed {name} {visit.window_text}"
    else:
        start = f"The search of {name} began with {visit.window_text}"
    words = joined(f"{start}{meaning}.", *more)
    return Slip(Seen.WINDOW_HANDED_DOWN, visit, words, visit.began)


def _too_narrow(run: Run, misled: Visit) -> Slip | None:
    """A call kept its contract, but in a window that left out values that matter."""
    for visit in misled.path():
        due = due_window(run.case, visit)
        if visit.window and (visit.window[0] > due.alpha or visit.window[1] < due.beta):
            name, truth = run.case.name_of(misled.place), run.case.worth(misled.node, misled.ply)
            harm = f"{name} then returned {returned(run, misled)}, though it is worth {say(truth)}."
            return _handing(run, visit, _what_matters(due), harm)
    return None


def _depth_handed_down(run: Run, misled: Visit) -> Slip | None:
    """Only where one whole number counts the plies that are left, and nothing else counts any."""
    path = [visit for visit in misled.path() if visit.call]
    for above, visit in itertools.pairwise(path):
        before, after = _whole_numbers(above), _whole_numbers(visit)
        left = run.case.depth - above.ply
        depths = [name for name in before if before[name] == left and name in after]
        depths = [name for name in depths if name[0] in "dp" or len(depths) == 1]
        others = [name for name in after if name not in depths and after[name] != before.get(name)]
        if len(depths) != 1 or any(after[name] in (visit.ply, visit.ply + 1) for name in others):
            return None
        [name] = depths
        if any(call.given.get(name, after[name]) != after[name] for call in visit.calls):
            return None  # The node changed the number itself.
        if after[name] != left - 1:
            words = (
                f"At {names(run, [above.place])}, `{name}` was {say(left)}. Your function handed "
                f"{names(run, [visit.place])} `{name}` = {say(after[name])}. Every move uses up "
                f"one ply, which leaves {say(left - 1)}."
            )
            return Slip(Seen.DEPTH_HANDED_DOWN, visit, words, visit.began)
    return None


def _whole_numbers(visit: Visit) -> dict[str, int]:
    given = visit.calls[-1].given
    counts = {name: value for name, value in given.items() if type(value) is int}
    return {name: value for name, value in counts.items() if f"`{name}`" not in visit.window_text}


def missed_cut(run: Run) -> Slip | None:
    case, needless = run.case, slips.needless_visit(run)
    if not needless or not (visit := needless.parent):
        return None
    due = due_window(case, needless)
    if due.alpha < due.beta:
        again = next((v for v in needless.path() if v.twin is not None and v.node.children), None)
        if not again:
            return None
        words = "What was found there settles it, but your function searched it again."
        return Slip(Seen.SEARCHED_AGAIN, again, f"{slips.reuse(run, again)} {words}", again.began)
    went = f"your function went on to {names(run, [needless.place])}"
    if lost := _where_the_bound_was_lost(case, needless):
        ends = " to ".join(map(say, due_window(case, lost)))
        missed = f"So no cut came at {names(run, [visit.place])}: {went}."
        return _handing(run, lost, f"Only values from {ends} could matter there.", missed)
    words = (
        f"{at(run, visit)} P1 could already be sure of {say(due.alpha)}, and P2 could already hold "
        f"her to {say(due.beta)}. No further move there can matter, but {went}."
    )
    given = f"The call had {visit.window_text}." if visit.window else ""
    return Slip(Seen.MISSED_CUT, visit, joined(words, given), needless.began)


def _where_the_bound_was_lost(case: Case, needless: Visit) -> Visit | None:
    """The visit from which on the window was too wide for this cut, if it was."""
    *above, visit, _ = needless.path()
    due = due_window(case, needless)
    end = 1 if visit.node.player == case.side else 0  # the end that comes from higher up

    def lacks_it(visit: Visit) -> bool:
        if not visit.window or due_window(case, visit)[end] != due[end]:
            return False
        return bool(visit.window[1] > due.beta if end else visit.window[0] < due.alpha)

    lost = None
    for step in [visit, *reversed(above)]:
        if not lacks_it(step):
            break
        lost = step
    return lost
