"""The agent classes of Berkeley's Pacman project, whose search is the method `getAction`.

In a tree, Pacman is P1 and every ghost is P2, or chance if the ghosts move at random.
"""

import functools
import inspect
import itertools
import random
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple, Self

from gtbook.search.alphabeta import alphabeta
from gtbook.search.minimax import minimax
from gtbook.search.result import Result
from gtbook.state import CHANCE, P1, P2, Mover, Number
from gtbook.trees.tree import Place, Tree, walk
from gtbook.tutor.diagnosing import facts, wrong_calls
from gtbook.tutor.diagnosing.cases import Specification, Trial
from gtbook.tutor.diagnosing.check import check_subject
from gtbook.tutor.diagnosing.runs import TracedRun
from gtbook.tutor.diagnosing.search_cases import UNSEEN, ValueAndMove, guess
from gtbook.tutor.diagnosing.searches import explain_search
from gtbook.tutor.diagnosing.wrong_calls import WrongCall
from gtbook.tutor.interfaces import cases
from gtbook.tutor.interfaces.cases import MoveCase, TheirState
from gtbook.tutor.report import Report
from gtbook.tutor.running.guard import Trouble
from gtbook.tutor.running.positions import Position
from gtbook.tutor.running.subjects import in_this_process
from gtbook.tutor.running.tracing import places_in
from gtbook.tutor.running.variables import text_of
from gtbook.words import counted, joined

COURSE = "Berkeley's Pacman project"


class _Setting(NamedTuple):
    agents: int
    rounds: int


def _agent_name(agent: int) -> str:
    return f"ghost {agent}" if agent else "Pacman"


class _GameState(TheirState):
    offers = "getLegalActions, generateSuccessor, getNumAgents, isWin, isLose and getScore"

    def getNumAgents(self) -> int:
        return int(self._setting.agents)

    def getLegalActions(self, agentIndex: int = 0) -> list[str]:
        """As in the real game, an agent also has an action while it is not its turn."""
        if not (moves := self._position.moves()):
            return []
        if agentIndex not in range(agents := self.getNumAgents()):
            raise IndexError(f"There is no agent {agentIndex!r}; they are 0 to {agents - 1}.")
        is_its_turn = agentIndex == len(self._place) % agents
        return list(moves) if is_its_turn else [f"an action of {_agent_name(agentIndex)}"]

    def generateSuccessor(self, agentIndex: int, action: str) -> Self:
        mover = len(self._place) % self.getNumAgents()
        if agentIndex != mover and self._node.children:
            raise ValueError(
                f"It is the turn of agent {mover} here, and not of agent {agentIndex!r}."
            )
        return self._after(action)

    getNextState = generateChild = generateSuccessor  # Other years of the course call it so.

    def getLegalPacmanActions(self) -> list[str]:
        return self.getLegalActions(0)

    def generatePacmanSuccessor(self, action: str) -> Self:
        return self.generateSuccessor(0, action)

    def isWin(self) -> bool:
        return not self._position.moves() and self._node.payoffs()[P1] > 0

    def isLose(self) -> bool:
        return not self._position.moves() and not self.isWin()

    def getScore(self) -> Number:
        if not self._node.children:
            return self._position.payoffs()[P1]
        score: Number = guess(self._node)
        self._position._log.note("estimate", self._place, score)
        return score


def _evaluation(state: Any) -> Any:
    if not isinstance(state, _GameState):
        raise TypeError(f"The evaluation function needs a state, and not {text_of(state)}.")
    return state.getScore()


def _bind(kind: type, root: Position, setting: _Setting) -> tuple[Any, ...]:
    takes_a_depth = "depth" in inspect.signature(kind).parameters
    agent = kind(depth=setting.rounds) if takes_a_depth else kind()
    agent.index, agent.depth, agent.evaluationFunction = 0, setting.rounds, _evaluation
    return agent.getAction, _GameState(root, setting)


class _PacmanCase(MoveCase):
    legend = "Pacman is P1. The ghosts move in turn after him, and each node of theirs is P2's."

    @property
    def depth(self) -> int:
        return int(self.setting.agents * self.setting.rounds)

    @property
    def given(self) -> str:
        return (
            f"{counted(self.setting.agents - 1, 'ghost')} and `self.depth` = {self.setting.rounds}"
        )

    def why_it_stops(self, node: Tree, ply: int) -> str:
        return f"That is {counted(self.setting.rounds, 'round')} of {self.setting.agents} moves."

    def mover_at(self, place: Place) -> str:
        return _agent_name(len(place) % self.setting.agents)

    def is_possible(self) -> bool:
        return bool(self.tree.children) and all(
            (node.player == P1) == (len(place) % self.setting.agents == 0)
            for place, node in walk(self.tree)
            if node.children
        )

    def search(self, tree: Tree) -> Result:
        return minimax(self.cut_off(tree))

    def understood(self, answer: Any) -> ValueAndMove | Trouble:
        if isinstance(answer, str):
            return ValueAndMove(UNSEEN, answer)
        words = f"returned `{text_of(answer)}`. `getAction` must return one of Pacman's actions."
        return Trouble("returns-none" if answer is None else "not-a-move", words)


class _PruningCase(_PacmanCase):
    """The course asks for just the states that its own search makes, which never cuts on a tie."""

    prunes = True

    def search(self, tree: Tree) -> Result:
        return alphabeta(self.cut_off(tree), strict=True)

    @functools.cached_property
    def due(self) -> set[Place]:
        return set(self.record.states) - {()}

    def readings(self) -> Iterator[set[Place]]:
        yield self.record.scored()

    def fault(self, trial: Trial) -> str | None:
        return super().fault(trial) or ("states" if trial.made != self.due else None)

    def what_it_did(self, trial: Trial) -> str:
        if trial.fault == "leaves":
            return super().what_it_did(trial)
        return "gives the right move, but does not generate the states that the course asks for."


class _RandomGhostsCase(_PacmanCase):
    legend = "Pacman is P1. The ghosts move in turn after him, at random, so their nodes are round."

    def smaller(self) -> Iterator[Self]:
        """Ghosts that choose can lose a move, which a chance node cannot."""
        for case in _PacmanCase(self.tree.with_mover(CHANCE, P2), setting=self.setting).smaller():
            yield self.on(case.tree.with_mover(P2, CHANCE))


def _first_wrong_call(run: TracedRun) -> WrongCall:
    """Most slips show in the leaves, but not that of making a state which is never searched."""
    case, trial = run.trial.case, run.trial
    if trial.fault != "states" or (place := min(trial.made ^ case.due)) in case.due:
        return wrong_calls.first_wrong_call(run)
    if len(place) > case.depth:
        kind, words = "goes-too-deep", "which lies below the depth limit."
    else:
        advice = "Generate each successor only when its turn has come."
        kind, words = "needless-state", f"although a cut comes first. {advice}"
    words = f"Your function generated {case.name_of(place)}, {words}"
    words = joined(facts.turn(case, place[:-1]), words)
    moment = places_in(run.moments, run.calls[0], "play")[place]
    return wrong_calls.out_of_order(run) or WrongCall(kind, place[:-1], words, moment)


def _cases(name: str) -> Iterator[MoveCase]:
    rng = random.Random(5)
    kind = {"minimax": _PacmanCase, "alphabeta": _PruningCase}.get(name, _RandomGhostsCase)
    ghost: Mover = CHANCE if kind is _RandomGhostsCase else P2
    for case in cases.from_stock(_PacmanCase, _Setting(2, 4)):
        yield kind(case.tree.with_mover(P2, ghost), setting=case.setting)
    for agents, rounds, count in (
        (2, 1, 24),
        (3, 1, 24),
        (4, 1, 12),
        (2, 2, 30),
        (3, 2, 15),
        (2, 3, 6),
    ):
        trees = cases.grown(rng, agents * rounds + 1, lambda ply: ply % agents == 0, True)  # noqa: B023
        for tree in itertools.islice((tree for tree in trees if tree.size < 70), count):
            yield kind(tree.with_mover(P2, ghost), setting=_Setting(agents, rounds))


@functools.cache
def _specification(name: str, ours: Specification) -> Specification:
    theirs = cases.specification("getAction(self, gameState)", _cases(name), ours)
    return replace(theirs, explain=lambda failure: explain_search(failure, _first_wrong_call))


def check(name: str, ours: Specification, agent: Any) -> Report:
    if not is_written_for_it(agent):
        words = (
            "Hand in your agent's class, such as `MinimaxAgent`. It needs the method `getAction`."
        )
        return Report(False, words, "not-a-function")
    with in_this_process(agent if isinstance(agent, type) else type(agent), _bind) as subject:
        return check_subject(_specification(name, ours), subject)


def is_written_for_it(answer: Any) -> bool:
    return callable(getattr(answer, "getAction", None))
