"""The first slip of an iterative deepening: in one of its searches, or in what it makes of them."""

from collections.abc import Iterator
from dataclasses import replace

from gtbook.display.pictures.sentences import say
from gtbook.tutor.diagnosing import number_slips
from gtbook.tutor.diagnosing.slips import Seen, Slip
from gtbook.tutor.diagnosing.styles import Run, Style, is_number
from gtbook.tutor.running.alike import alike
from gtbook.tutor.running.guard import steady
from gtbook.tutor.running.tracing import Call
from gtbook.tutor.watching.visits import UNSEEN, searchers_in, visits_of
from gtbook.words import joined


def searches_in(run: Run) -> Iterator[Run]:
    """Each search from the root, as a run of its own, to the depth that it was seen to reach."""

    def innermost(call: Call) -> list[Call]:
        inner = [c for c in call.inner if c.place in ((), None) and c.has_scored]
        return [found for c in inner for found in innermost(c)] or (
            [call] if call.place == () else []
        )

    searchers = searchers_in(run.moments)
    for call in innermost(run.root.calls[0]) if run.root.calls else ():
        if call is not run.root.calls[0]:
            root = visits_of(run.case.tree, run.moments, searchers, call)
            depth = max(visit.ply for visit in root.walk())
            yield Run(replace(run.trial, case=run.case.to_depth(depth)), root, run.moments)


def first_slip(run: Run, style: Style) -> Slip:
    case, trial, root = run.case, run.trial, run.root
    plays = [(i, m.place) for i, m in enumerate(run.moments) if m.kind == "play" and m.place]
    if trial.fault == "budget":
        moment, place = plays[case.number]
        words = (
            f"The budget was spent when your function played the move to {case.name_of(place)}. "
            f"That was its move number {case.number + 1}, of {len(plays)} in all."
        )
        return Slip(Seen.OVER_BUDGET, root, words, moment)
    searches = list(searches_in(run))
    for search in searches:
        style.interpret(search)
        # A search that ran into the budget may return anything.
        had_room = sum(i < search.root.ended for i, _ in plays) + len(searches) < case.number
        has_ended = search.root.value is not UNSEEN and is_number(search.root.value)
        if had_room and has_ended and number_slips.is_wrong(search.case, search.root):
            slip = number_slips.wrong_value(search)
            return slip._replace(words=f"In the search to depth {search.case.depth}: {slip.words}")
    depth = case.affordable_depth
    value, move = case.to_depth(depth).answers[0]
    gave = f"value {say(trial.value)} and move `{steady(repr(trial.move), 30)}`"
    fits = [
        less
        for less in range(1, depth)
        if any(alike(answer, (trial.value, trial.move)) for answer in case.to_depth(less).answers)
    ]
    began = ", ".join(str(search.case.depth) for search in searches[:8])
    words = joined(
        f"Your function played {len(plays)} moves.",
        f"Its searches reached these depths in turn: {began}." if searches else "",
        f"It returned {gave}, which is the answer of",
        f"depth {fits[-1]}." if fits else "no finished depth.",
        f"The budget is enough to finish depth {depth}, which gives value {say(value)} and move "
        f"`{move!r}`.",
    )
    return Slip(Seen.DEPTH_KEPT, root, words, root.ended)
