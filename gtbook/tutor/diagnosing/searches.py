"""What is said and drawn when a search fails."""

from collections.abc import Callable
from typing import Any

from gtbook.display.pictures.draw import marked
from gtbook.display.pictures.marks import Mark, add, value_text
from gtbook.display.pictures.picture import Picture, side_by_side
from gtbook.display.pictures.scene import scene_of
from gtbook.display.pictures.sentences import say
from gtbook.display.pictures.story import Story
from gtbook.scores import alike
from gtbook.trees.tree import Place
from gtbook.trees.walking import inner_nodes
from gtbook.tutor.diagnosing import wrong_calls
from gtbook.tutor.diagnosing.cases import Explanation, Failure
from gtbook.tutor.diagnosing.runs import TracedRun
from gtbook.tutor.diagnosing.search_cases import UNSEEN, SearchCase
from gtbook.tutor.diagnosing.wrong_calls import WrongCall
from gtbook.tutor.running.guard import steady
from gtbook.tutor.running.positions import Log
from gtbook.tutor.running.tracing import Tracer
from gtbook.words import joined


def explain_search(
    failure: Failure,
    first_wrong_call: Callable[[TracedRun], WrongCall] = wrong_calls.first_wrong_call,
) -> Explanation:
    trial, case = failure.traced(), failure.trial.case
    run = TracedRun(
        trial, case.run(failure.repaired, Log(tracer=Tracer())) if failure.repaired else None
    )
    wrong = WrongCall("wrong-value", (), "")
    if run.calls:
        wrong = wrong_calls.trouble(run) if trial.trouble else first_wrong_call(run)
    # Without a repair to compare with, an earlier call may have been wrong in a way not seen.
    lead = f"Where it {'first ' * bool(run.repaired)}goes wrong: "
    has_a_place = wrong.kind not in ("trouble", "wrong-value")
    words = [_outcome(run), case.legend, lead * has_a_place + wrong.words]
    return Explanation(trial, words, wrong.kind, _picture(run, wrong.place), wrong.moment)


def _answer(case: SearchCase, value: Any, move: Any) -> str:
    """A move that is a number is also given by the letter that the picture shows."""
    leads = [i for i, other in enumerate(case.tree.moves()) if other == i and alike(move, other)]
    move = joined(f"move {steady(repr(move), 30)}", *(f"(to {case.name_of((i,))})" for i in leads))
    value = "" if value is UNSEEN else f"value {steady(say(value), 50)}"
    return joined(value, move * case.gives_a_move, by=", ")


def _librarys_answer(case: SearchCase) -> tuple[Any, Any] | None:
    """It is None if the library lacks this algorithm, and so gives another answer."""
    result = case.result
    move = case.tree.moves()[case.named.moves().index(result.move)] if result.line else None
    return (result.value, move) if (result.value, move) in case.answers else None


def _right_answer(case: SearchCase) -> str:
    return _answer(case, *(_librarys_answer(case) or case.answers[0]))


def _outcome(run: TracedRun) -> str:
    case, trial = run.case, run.trial
    start = f"On the tree below{f', with {case.given}' if case.given else ''}, your function"
    if trial.trouble:
        return f"{start} {trial.trouble.words}"
    if trial.fault not in ("value", "move"):
        return f"{start} {case.what_it_did(trial)}"
    right = f"{'The' if len(case.answers) == 1 else 'One'} right answer is"
    gives = f"{start} gives {_answer(case, *trial.answer)}."
    return f"{gives} {right if case.is_sound else 'The rule gives'} {_right_answer(case)}."


def _picture(run: TracedRun, wrong: Place) -> Picture:
    case, trial, scene = run.case, run.trial, scene_of(run.case.named)
    move = None if trial.trouble else trial.answer.move
    played = [(i,) for i, other in enumerate(case.tree.moves()) if alike(move, other)]
    reached = {(), *played, *(run.entered(run.calls[0]) if run.calls else ())}
    marks = add(add({}, trial.read, "read"), scene.keys() - reached, "faded")
    caption = "Yours: no answer"
    if not trial.trouble:
        add(add(marks, played, "line"), [wrong], "bad")
        values = {call.place or (): run.value(call) for call in run.searches if run.inner(call)}
        for place, value in (values | {(): trial.answer.value}).items():
            if value is not None and value is not UNSEEN:
                marks[place] = marks.get(place, Mark())._replace(value=value_text(value))
        caption = f"Yours: {_answer(case, *trial.answer)}; {len(trial.read)} read"
    title = f"Right: {_right_answer(case)}"
    if _librarys_answer(case):
        story = Story(case.result)
        title += f"; {len(story.record.scored())} read"
        right = marked(story.scene, story.marks)
    else:
        nodes = {} if case.gives_tuples else inner_nodes(case.tree)
        boxes = {at: Mark(value=value_text(case.worth(n, len(at)))) for at, n in nodes.items()}
        right = marked(scene, boxes)
    return side_by_side({caption: marked(scene, marks), title: right})
