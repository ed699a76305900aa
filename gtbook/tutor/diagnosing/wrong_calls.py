"""The first wrong call of a search, in words that are true whatever the cause.

Nothing here needs to know a reader's style. Each call is compared with the same call of the
function's own repaired copy, and the leaves that it read with those that a right search reads.
"""

import itertools
from typing import Any, NamedTuple

from gtbook.display.pictures.marks import way_to
from gtbook.display.pictures.sentences import say
from gtbook.scores import alike
from gtbook.search.events import Again
from gtbook.state import CHANCE
from gtbook.trees.tree import Place
from gtbook.trees.walking import is_at_or_below
from gtbook.tutor.diagnosing import facts
from gtbook.tutor.diagnosing.runs import TracedRun
from gtbook.tutor.diagnosing.search_cases import UNSEEN
from gtbook.tutor.running.tracing import Call, places_in
from gtbook.tutor.running.variables import text_of
from gtbook.tutor.watching.retelling import is_number
from gtbook.words import joined, listed

_REPAIRED = "With the line below repaired, it"


class WrongCall(NamedTuple):
    """The `kind` is the report's `mistake`, unless a cause can be named."""

    kind: str
    place: Place
    words: str
    moment: int | None = None  # None stands for the end of the run.


def first_wrong_call(run: TracedRun) -> WrongCall:
    if run.trial.fault == "leaves" and (disorder := out_of_order(run)):
        return disorder
    if run.trial.fault == "move" and run.trial.answer.value is not UNSEEN:
        return _wrong_move(run)
    return descend(run, run.calls[0], run.repaired.calls[0] if run.repaired else None)


def descend(run: TracedRun, call: Call, right: Call | None) -> WrongCall:
    """Go down to a call that is wrong, although all that it was given was right."""
    rights = run.repaired.inner(right) if run.repaired and right else []
    for child, other in itertools.zip_longest(inner := run.inner(call), rights[: len(inner)]):
        other = other if other and other.place == child.place else None
        if is_wrong(run, child, other):
            return (other and _handed_down(run, call, child, other)) or descend(run, child, other)
    return _own_error(run, call, right)


def is_wrong(run: TracedRun, call: Call, right: Call | None) -> bool:
    case, place, value = run.case, call.place or (), run.value(call)
    if run.trial.fault == "leaves":
        return _needless(run, run.calls[0]) in run.scored(call) and case.needs(place)
    if run.repaired and right:
        return not alike(value, run.repaired.value(right))
    # Failing that, a value is wrong only if no cut, no window and no change of sign can explain it.
    if any(is_at_or_below(leaf, place) for leaf in case.horizon - run.scored(call).keys()):
        return False
    if case.gives_tuples:
        return isinstance(value, tuple) and not any(alike(value, x) for x in case.worths(place))
    allowed = filter(is_number, [*case.worths(place), *call.given.values()])
    return is_number(value) and not any(alike(abs(value), abs(number)) for number in allowed)


def _plain_arguments(call: Call) -> dict[str, Any]:
    """Not a table or an object, since those change as the search goes on."""
    plain = bool, tuple, list, type(None)
    return {name: x for name, x in call.given.items() if isinstance(x, plain) or is_number(x)}


def _in_words(arguments: dict[str, Any]) -> str:
    return listed(f"`{name}` = `{text_of(value)}`" for name, value in arguments.items())


def _handed_down(run: TracedRun, parent: Call, call: Call, right: Call) -> WrongCall | None:
    case, place = run.case, parent.place or ()
    pairs = [(name, x, right.given.get(name, x)) for name, x in _plain_arguments(call).items()]
    # No position is equal to one from another run, so the texts must differ too.
    had = {name: x for name, x, y in pairs if not alike(x, y) and text_of(x) != text_of(y)}
    if not (due := {name: right.given[name] for name in had}):
        return None
    kind, _, harm, _ = _own_error(run, call, right)
    is_a_flag = all(value in (-1, 0, 1) for value in [*had.values(), *due.values()])
    if kind in ("stops-early", "goes-too-deep"):
        kind = "depth-handed-down"
    elif case.prunes and not case.gives_tuples and not is_a_flag:
        kind = "window-handed-down"
    words = joined(
        facts.turn(case, place),
        f"Your function handed {case.name_of(call.place or ())} {_in_words(had)}.",
        f"{_REPAIRED} hands down {_in_words(due)}.\n\nWhat came of that: {harm}",
    )
    return WrongCall(kind, place, words, call.began)


def _own_error(run: TracedRun, call: Call, right: Call | None) -> WrongCall:
    if error := _wrong_depth(run, call) or _wrong_leaves(run, call):
        return error
    return _wrong_move(run) if run.value(call) is UNSEEN else _wrong_value(run, call, right)


def _wrong_depth(run: TracedRun, call: Call) -> WrongCall | None:
    case, scored = run.case, run.scored(call)
    searches = [(search.place or (), run.scored(search)) for search in run.searches]
    for place, moment in scored.items():
        here = max((at for at, nodes in searches if place in nodes), default=())
        limit = next((up for up in [(), *way_to(place)] if up in case.horizon), None)
        did = f"evaluated {case.name_of(place)} instead"
        if limit is not None and limit != place:
            kind, at = "goes-too-deep", limit
            did = f"went on to {case.name_of(place[: len(limit) + 1])}"
        elif not is_at_or_below(place, here):
            kind, at = "position-evaluated", here
        elif not run.node(place).children and place not in places_in(run.moments, call, "read"):
            kind, at = "position-evaluated", place
        elif limit is None and sum(is_at_or_below(other, place) for other in scored) == 1:
            kind, at = "stops-early", place
        else:
            continue
        return WrongCall(kind, at, f"{facts.stopping(case, at)} Your function {did}.", moment)
    return None


def _needless(run: TracedRun, call: Call) -> Place | None:
    """The first leaf that it read although no right search does, where that counts as a fault."""
    counts = run.trial.fault == "leaves" or not run.case.is_sound
    return next((leaf for leaf in run.scored(call) if counts and not run.case.needs(leaf)), None)


def _wrong_leaves(run: TracedRun, call: Call) -> WrongCall | None:
    case, here, needless = run.case, call.place or (), _needless(run, call)
    unread = set() if run.trial.fault == "leaves" else case.must_read - run.scored(call).keys()
    odd = [leaf for leaf in [*unread, needless] if leaf and is_at_or_below(leaf, here)]
    if not odd or here in case.horizon:
        return None
    return (_read_in_vain if min(odd) == needless else _never_read)(run, call, min(odd))


def _read_in_vain(run: TracedRun, call: Call, leaf: Place) -> WrongCall:
    case, moment = run.case, run.scored(call)[leaf]
    has_a_cut = leaf not in case.record.scored()
    for place in way_to(leaf):
        if not has_a_cut and (same := facts.repetition(case, place)):
            words = "What was found there settles it, but your function searched it again."
            return WrongCall("searched-again", place, f"{same} {words}", moment)
    child = next(itertools.filterfalse(case.needs, way_to(leaf)))
    why = facts.reading(case, leaf) if has_a_cut else ""
    words = _parting(run, call, child, f"went on to {case.name_of(child)}", why)
    return WrongCall("missed-cut", child[:-1], words, moment)


def _never_read(run: TracedRun, call: Call, leaf: Place) -> WrongCall:
    case, entered, scored = run.case, run.entered(call), run.scored(call)
    for place in way_to(leaf):
        is_bare = place in entered and not any(is_at_or_below(other, place) for other in scored)
        if is_bare and (same := facts.repetition(case, place)):
            words = f"Your function did not look again, but {facts.worth(case, place)} here."
            return WrongCall("value-reused", place, f"{same} {words}", call.ended)
    child = next((place for place in way_to(leaf) if place not in entered), leaf)
    did = f"stopped without {'scoring' if child in entered else 'trying'} {case.name_of(child)}"
    did += f", but {facts.worth(case, child[:-1])}" * case.is_sound
    words = _parting(run, call, child, did, facts.reading(case, leaf) if child[-1] else "")
    again = any(isinstance(e, Again) and is_at_or_below(leaf, e.place) for e in case.record.events)
    kind = "no-second-search" if again else "moves-not-tried"
    return WrongCall(kind, child[:-1], words, call.ended)


def _parting(run: TracedRun, call: Call, child: Place, did: str, why: str) -> str:
    """What happened at a node from which the function and a right search go different ways."""
    calls = [c for c in run.searches if c.place == child[:-1] and c.began >= call.began]
    given = _plain_arguments(calls[0]) if calls else {}
    given = {name: x for name, x in given.items() if (name, x) not in run.case.others.items()}
    had = f"The call had {_in_words(given)}." if given else ""
    return joined(facts.turn(run.case, child[:-1]), f"Your function {did}.", why, had)


def _wrong_value(run: TracedRun, call: Call, right: Call | None) -> WrongCall:
    case, place, value = run.case, call.place or (), run.value(call)
    gave = f"Your function returned {_returned(run, call)}."
    if run.repaired and right and run.repaired.value(right) not in case.worths(place):
        gave += f" {_REPAIRED} returns {_returned(run.repaired, right)}."
    if place in case.horizon:
        kind = "estimate-value" if run.node(place).children else "leaf-value"
        return WrongCall(kind, place, f"{facts.stopping(case, place)} {gave}", call.ended)
    kind, rule = "node-value", facts.choice(case, place)
    children = {child.place or (): run.value(child) for child in run.inner(call)}
    for below, handed_up in children.items() if case.gives_tuples and case.is_sound else ():
        if value and below != place and handed_up == value not in case.worths(below):
            kind = "cut-value-used"
            rule = f"But after a cut, that is no true value: {facts.worth(case, below)}."
        elif value and not handed_up and case.worths(below)[0] in case.worths(place):
            kind = "no-second-search" if case.result.method.startswith("speculative") else kind
            rule = f"But {facts.worth(case, below)}, and cannot be left out. {rule}"
    if not children and any(len(leaf) > len(place) + 1 for leaf in run.scored(call)):
        kind, rule = "wrong-value", f"{rule} Its calls do not show where it went wrong."
    words = joined(facts.turn(case, place), _children_returned(run, call), gave, rule)
    return WrongCall(kind, place, words, call.ended)


def _wrong_move(run: TracedRun) -> WrongCall:
    case, (value, move), moves = run.case, run.trial.answer, run.case.tree.moves()
    right = "" if value is UNSEEN else f"the right value, {say(value)}, but with "
    gave = f"Your function returned {right}the move `{text_of(move)}`"
    chosen = next(((i,) for i, other in enumerate(moves) if alike(move, other)), None)
    if () in case.horizon or case.tree.player is CHANCE:
        why = facts.stopping(case, ()) if () in case.horizon else facts.turn(case, ())
        return WrongCall("wrong-move", (), f"{why} The move must be `None`. {gave}.")
    if chosen is None:
        gave += f", which is not one of its moves, `{moves}`."
    elif case.is_sound:
        gave += f". That leads to {case.name_of(chosen)}, and {facts.worth(case, chosen)}."
    else:
        gave += f". {facts.choice(case, ())}"
    words = joined(facts.turn(case, ()), _children_returned(run, run.calls[0]), gave)
    return WrongCall("wrong-move", (), words)


def _returned(run: TracedRun, call: Call) -> str:
    value = run.value(call)
    return f"`{text_of(call.returned)}`" if value is None else say(value)


def _children_returned(run: TracedRun, call: Call) -> str:
    """As in "B returned 3 and C returned 5." A helper for the same node is looked through."""
    inner = run.inner(call)
    if len(inner) == 1 and inner[0].place == (call.place or ()):
        helper = f"`{inner[0].code.co_name}` returned {_returned(run, inner[0])}."
        return joined(_children_returned(run, inner[0]), helper)
    last = {run.case.name_of(child.place or ()): _returned(run, child) for child in inner}
    return listed(f"{name} returned {value}" for name, value in last.items()) + "." if last else ""


def out_of_order(run: TracedRun) -> WrongCall | None:
    case, entered = run.case, run.entered(run.calls[0])
    for child, moment in list(entered.items())[1:]:
        due = (*child[:-1], child[-1] - 1)
        if child[-1] and entered.get(due, len(run.moments)) > moment:
            words = (
                f"{facts.turn(case, child[:-1])} Your function went to {case.name_of(child)} while "
                f"{case.name_of(due)} was still untried. The moves must be tried in the order "
                "given, since the cuts depend on it."
            )
            return WrongCall("move-order", child[:-1], words, moment)
    return None


def trouble(run: TracedRun) -> WrongCall:
    """Where an exception came, or what the outermost call did instead of answering."""
    call = next((c for c in reversed(run.searches) if c.ended is None), run.calls[0])
    place, words = call.place or (), ""
    if call.ended is None:
        words = f"That was in the call for {run.case.name_of(place)}"
        words += "." if run.node(place).children else ", where the game is over."
        for last in run.inner(call)[-1:]:
            name = run.case.name_of(last.place or ())
            words += f" The call for {name} had just returned `{text_of(last.returned)}`."
    elif run.trial.answer.mistake == "returns-none":
        words = f"The last line that it ran was line {call.line} of `{call.code.co_name}`."
    return WrongCall("trouble", place, words)
