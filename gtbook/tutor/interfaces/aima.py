"""Searches for aima-python's `Game`: `search(state, game)` or `search(game, state)`."""

import functools
import inspect
import itertools
import random
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from gtbook.state import CHANCE, P1, P2, Number
from gtbook.trees.tree import Tree, changed, walk
from gtbook.tutor.algorithms.alphabeta import AlphaBetaCase
from gtbook.tutor.diagnosing.cases import Specification
from gtbook.tutor.diagnosing.check import check_subject
from gtbook.tutor.diagnosing.search_cases import UNSEEN, ValueAndMove
from gtbook.tutor.interfaces.cases import MoveCase, TheirState, from_stock, grown, specification
from gtbook.tutor.report import Report
from gtbook.tutor.running.guard import Trouble, misfit
from gtbook.tutor.running.positions import Log, Position
from gtbook.tutor.running.source import definitions_of
from gtbook.tutor.running.subjects import in_this_process
from gtbook.tutor.running.variables import text_of
from gtbook.tutor.watching.retelling import is_number
from gtbook.words import brief

COURSE = "aima-python"
_SIGNATURE = "search(state, game)"


class _State(TheirState):
    """Its setting is the names of P1 and P2."""

    offers = "to_move"

    @property
    def to_move(self) -> str:
        """Before the dice are rolled, it is the player who will use them."""
        node = self._node.children[0] if self._node.player is CHANCE else self._node
        return str(self._setting[node.player])


class _Roll(NamedTuple):
    before: _State
    move: str

    def __repr__(self) -> str:
        return f"<roll {self.move}>"


class _Game:
    """It has the names of both editions, and those of a `StochasticGame`."""

    def __init__(self, initial: _State) -> None:
        self.initial = initial

    def to_move(self, state: _State) -> str:
        return _checked(state).to_move

    def actions(self, state: _State) -> list[str]:
        if _checked(state)._node.player is CHANCE:
            raise ValueError(
                "The dice come first here: use chances(state) and outcome(state, chance)."
            )
        return list(state._position.moves())

    def result(self, state: _State, move: str) -> _State:
        self.actions(state)
        return state._after(move)

    def terminal_test(self, state: _State) -> bool:
        return not _checked(state)._position.moves()

    is_terminal = terminal_test

    def utility(self, state: _State, player: str) -> Number:
        if player not in tuple(_checked(state)._setting):
            raise ValueError(f"The players are 'X' and 'O', and not {text_of(player)}.")
        return state._position.payoffs()[int(state._setting.index(player))]

    def chances(self, state: _State) -> list[_Roll]:
        if _checked(state)._node.player is not CHANCE:
            raise ValueError("Dice are rolled only after a move that does not end the game.")
        return [_Roll(state, move) for move in state._position.moves()]

    def outcome(self, state: _State, chance: _Roll) -> _State:
        """As in a real game, a new roll replaces one that the state already has."""
        return chance.before._after(chance.move)

    def probability(self, chance: _Roll) -> float:
        node = chance.before._node
        return float(node.probabilities()[node.moves().index(chance.move)])

    def __repr__(self) -> str:
        return "<game>"


def _checked(state: Any) -> _State:
    if not isinstance(state, _State):
        raise TypeError(f"The game needs a state here, and not {brief(text_of(state))}.")
    return state


class _AimaCase(MoveCase):
    @property
    def given(self) -> str:
        return "P1 as `{!r}` and P2 as `{!r}`".format(*self.setting)

    def is_possible(self) -> bool:
        """The players take turns. Where there are dice, they come between every two moves."""
        turns = [P1, CHANCE, P2, CHANCE] if isinstance(self, _DiceCase) else [P1, P2]
        return bool(self.tree.children) and all(
            node.player == turns[len(place) % len(turns)]
            if node.children
            else turns[(len(place) - 1) % len(turns)] is not CHANCE
            for place, node in walk(self.tree)
        )

    def understood(self, answer: Any) -> ValueAndMove | Trouble:
        if isinstance(answer, tuple | list) and len(answer) == 2 and any(map(is_number, answer)):
            return ValueAndMove(*(answer if is_number(answer[0]) else answer[::-1]))
        if isinstance(answer, str):
            return ValueAndMove(UNSEEN, answer)
        words = f"returned `{text_of(answer)}`. It must return a move, or a pair, `(value, move)`."
        return Trouble("returns-none" if answer is None else "not-a-move", words)


class _PruningCase(_AimaCase, AlphaBetaCase):
    pass


class _DiceCase(_AimaCase):
    pass


def _with_dice(tree: Tree, rng: random.Random) -> Tree:
    """Each move that does not end the game leads to a roll among it and its inner siblings."""
    inner = [child for child in tree.children if child.children]

    def roll(child: Tree) -> Tree:
        sides = [child, *(other for other in inner if other is not child and rng.random() < 0.8)]
        weights = [rng.randint(1, 4) for _ in sides]
        odds = tuple(Fraction(weight, sum(weights)) for weight in weights)
        return Tree("", CHANCE, tuple(_with_dice(side, rng) for side in sides), None, odds)

    return changed(tree, children=[roll(c) if c.children else c for c in tree.children])


def _cases(name: str) -> Iterator[MoveCase]:
    rng, names = random.Random(5), itertools.cycle(["XO", "OX"])
    trees = [case.tree for case in from_stock(_AimaCase, "")]
    for plies, count in (1, 6), (2, 24), (3, 30), (4, 30):
        trees += itertools.islice(grown(rng, plies, lambda ply: ply % 2 == 0, False), count)
    for tree in trees:
        if name != "expectiminimax":
            yield (_PruningCase if name == "alphabeta" else _AimaCase)(tree, setting=next(names))
        elif (tree := _with_dice(tree, rng)).size < 70:
            yield _DiceCase(tree, setting=next(names))


@functools.cache
def _specification(name: str, ours: Specification) -> Specification:
    return specification(_SIGNATURE, _cases(name), ours)


def _bind(is_game_first: bool, function: Any, root: Position, names: str) -> tuple[Any, ...]:
    game = _Game(state := _State(root, names))
    return (function, game, state) if is_game_first else (function, state, game)


def check(name: str, ours: Specification, function: Any) -> Report:
    if trouble := misfit(function, _SIGNATURE, 2):
        return Report(False, f"Your answer {trouble.words}", trouble.mistake)
    theirs, first = _specification(name, ours), next(iter(inspect.signature(function).parameters))

    def suits(is_game_first: bool) -> tuple[bool, bool]:
        """In the wrong order it can ask nothing of the game. Failing that, the names decide."""
        with in_this_process(function, functools.partial(_bind, is_game_first)) as subject:
            theirs.cases()[0].run(subject, log := Log())
        return log._notes > 0, ("game" in first.lower()) == is_game_first

    bind = functools.partial(_bind, max(False, True, key=suits))
    with in_this_process(function, bind) as subject:
        return check_subject(theirs, subject)


def is_written_for_it(answer: Any) -> bool:
    source = " ".join(definition.text for definition in definitions_of(answer))
    return not misfit(answer, "", 2) and ".actions(" in source and ".result(" in source
