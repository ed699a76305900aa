"""From a finding to a report: what was seen, its cause, two pictures, and a stepper."""

from typing import Any

from gtbook.display.pictures.draw import marked
from gtbook.display.pictures.marks import Mark, add, value_text, way_to
from gtbook.display.pictures.picture import Picture, side_by_side
from gtbook.display.pictures.scene import scene_of
from gtbook.display.pictures.sentences import say
from gtbook.display.pictures.story import Story
from gtbook.search.result import Result
from gtbook.state import player_name
from gtbook.tutor.diagnosing.cases import Case
from gtbook.tutor.diagnosing.diagnosis import Finding
from gtbook.tutor.diagnosing.mistakes import MISTAKES
from gtbook.tutor.diagnosing.slips import Seen
from gtbook.tutor.diagnosing.trials import Trial
from gtbook.tutor.report import Replay, Report
from gtbook.tutor.running.alike import alike
from gtbook.tutor.running.guard import steady
from gtbook.tutor.running.positions import WithPointsWon
from gtbook.words import counted, joined

_TWO_PLAYER = ("both-maximise", "both-minimise", "bound-as-tie", "wrong-side")


def _answer(case: Case, value: Any, move: Any) -> str:
    """A move that is a number is also given by the letter that the picture shows."""
    moves = case.tree.moves()
    leads = [case.name_of((i,)) for i, m in enumerate(moves) if m == i and alike(move, m)]
    text = f"value {steady(say(value), 50)}, move {steady(repr(move), 30)}"
    return f"{text} (to {leads[0]})" if leads else text


def _right(case: Case) -> tuple[Result, str]:
    """The library's search of the tree with its letters, and a right answer in words."""
    number = case.affordable_depth if case.algorithm.takes_budget else case.number
    result = case.algorithm.search(case.named, number)
    move = case.tree.moves()[case.named.moves().index(result.move)] if result.line else None
    return result, _answer(case, result.value, move)


def _picture(finding: Finding) -> Picture:
    trial, place = finding.run.trial, finding.slip.visit.place
    case, scene = trial.case, scene_of(trial.case.named)
    played = [(i,) for i, move in enumerate(case.tree.moves()) if alike(trial.move, move)]
    visited = {visit.place: visit for visit in finding.run.root.walk()}
    reached = {*visited, *played, *(above for read in trial.read for above in way_to(read))}
    marks = add(add({}, trial.read, "read"), scene.keys() - reached, "faded")
    caption = "Yours: no answer"
    if not trial.trouble:
        add(add(marks, played, "line"), [place], "bad")
        for at, visit in visited.items():
            value = visit.value if at else trial.value
            if visit.children and isinstance(value, int | float | tuple) and _shows_values(case):
                marks[at] = marks.get(at, Mark())._replace(value=value_text(value))
        marks[()] = marks.get((), Mark())._replace(value=value_text(trial.value))
        caption = f"Yours: {_answer(case, trial.value, trial.move)}; {len(trial.read)} read"
    right, answer = _right(case)
    story = Story(right)
    model = f"Right: {answer}; {len(story.record.scored())} read"
    return side_by_side({caption: marked(scene, marks), model: marked(story.scene, story.marks)})


def _shows_values(case: Case) -> bool:
    """A deepening gives each node several."""
    return not case.algorithm.takes_budget


def _given(case: Case) -> str:
    algorithm = case.algorithm
    parts = []
    if algorithm.takes_me or algorithm.pools_replies:
        parts.append(f"`me` = {case.side} ({player_name(case.side)})")
    if algorithm.takes_maxsum:
        parts.append(f"`maxsum` = {case.number}")
    if algorithm.takes_depth or algorithm.takes_budget:
        name = "depth" if algorithm.takes_depth else "budget"
        parts.append(f"`{name}` = {case.number} and an `evaluate` that gives the numbers after ~")
    return f", with {', '.join(parts)}" if parts else ""


def _legend(case: Case) -> str:
    if case.algorithm.waits_for_quiet:
        return "A node with no ~ is not quiet."
    if case.algorithm.position is WithPointsWon:
        return "The tuple after ~ is a node's `secured()`."
    if case.algorithm.pools_replies:
        first, second = (player_name((case.side + step) % 3) for step in (1, 2))
        return (
            f"A node with {first}'s shape holds both opponents' moves: the first half, rounded up, "
            f"are {first}'s, and the rest {second}'s."
        )
    return ""


def _outcome(trial: Trial) -> str:
    case = trial.case
    start = f"On the tree below{_given(case)}, your function"
    if trial.trouble:
        return f"{start} {trial.trouble.words}"
    if trial.fault == "budget":
        return f"{start} plays {trial.plays} moves."
    if trial.fault == "leaves":
        read = f"reads {counted(len(trial.read), 'leaf', 'leaves')}"
        return f"{start} gives the right answer, but {read}; {case.most_leaves} would do."
    gives = f"{start} gives {_answer(case, trial.value, trial.move)}."
    if not case.algorithm.is_sound:
        return f"{gives} The rule gives {_right(case)[1]}."
    return (
        f"{gives} {'The' if len(case.answers) == 1 else 'One'} right answer is {_right(case)[1]}."
    )


def report_of(finding: Finding) -> Report:
    """The report on a function that failed.

    >>> gt.check("minimax", lambda state: 3).counterexample
    gt.tree('3')
    """
    (trial, _, moments), slip, cause = finding
    case, section, words = trial.case, trial.case.algorithm.section, ""
    if cause:
        words, own_section = MISTAKES[cause]
        # A section on alpha-beta or on two players is no help with another algorithm.
        if own_section and (cause not in _TWO_PLAYER or case.tree.players == 2):
            section = own_section
    seen = slip.words
    if slip.kind not in (Seen.TROUBLE, Seen.WRONG_VALUE):
        seen = f"Where it first goes wrong: {seen}"
    parts = _outcome(trial), _legend(case), seen, words and f"The cause: {words}"
    mistake = cause or (trial.trouble.mistake if trial.trouble else slip.kind.value)
    see = "" if trial.trouble and not cause else f"See {section}."
    replay = Replay(case.named, moments, slip.moment, trial.trouble, case.mover_at)
    return Report(
        False,
        joined(*parts, see, by="\n\n"),
        mistake,
        case.tree,
        _picture(finding),
        replay=replay if moments else None,
        is_plain_tree=not (case.algorithm.waits_for_quiet or case.algorithm.pools_replies),
    )
