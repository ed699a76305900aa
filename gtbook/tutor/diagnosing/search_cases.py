"""The cases of a search: what is asked, which answers are right, and what may be read."""

import copy
import itertools
import numbers
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from gtbook.formats import notation
from gtbook.scores import alike, average
from gtbook.search.bounds import Bounds
from gtbook.search.maxn import maxn
from gtbook.search.minimax import minimax
from gtbook.search.record import Record
from gtbook.search.result import Result
from gtbook.state import CHANCE, P1, Move, player_name
from gtbook.theory.equilibria import outcomes
from gtbook.trees.edits import smaller_trees
from gtbook.trees.tree import Place, Tree, changed, node_at, scores_in, walk
from gtbook.trees.walking import count_leaves, is_at_or_below, leaves_of
from gtbook.tutor.diagnosing.cases import Case, Trial
from gtbook.tutor.running.guard import Trouble
from gtbook.tutor.running.positions import Arguments, Log
from gtbook.tutor.running.subjects import Subject
from gtbook.tutor.running.variables import text_of
from gtbook.words import counted, listed

UNSEEN: Any = type("Unseen", (), {})()  # the value of a search that returns only its move
NO_LIMIT = 1_000  # plies
_VAST = 100  # No ordinary case has a score this far from 0.
_SMALL = 8  # leaves. A larger counterexample is also tried without its root.


class ValueAndMove(NamedTuple):
    value: Any
    move: Move


def to_depth(depth: int) -> dict[str, Any]:
    """The last arguments of a search that stops at a depth."""
    return {"depth": depth, "evaluate": guess}


def guess(node: Tree) -> Any:
    """What `evaluate` gives: a node's estimate, and at a finished game never its true value.

    >>> guess(gt.tree("[1, 2] ~ 5")), guess(gt.tree("3")), guess(gt.tree("(0, 4, 6)"))
    (5, 0, (1, 0, 0))
    """
    if node.children:
        scores = node.estimate or (0,) * node.players
    else:
        scores = tuple([0 if payoff else 1 for payoff in node.payoffs()])
    return scores[0] if len(scores) == 2 else scores


@dataclass(frozen=True, eq=False)
class SearchCase(Case):
    """A call of minimax. Each other algorithm overrides what is different about it.

    `others` are the arguments after the state, by name. The case heeds `depth`, `me` and `maxsum`.

    >>> SearchCase(gt.tree([[3], [2, 9], [3]])).answers
    [(3, 0), (3, 2)]
    """

    tree: Tree
    others: dict[str, Any] = field(default_factory=dict)
    gives_tuples: ClassVar[bool] = False
    gives_a_move: ClassVar[bool] = True
    prunes: ClassVar[bool] = False  # whether it must, so that `readings` sets a limit
    is_sound: ClassVar[bool] = True
    legend: ClassVar[str] = ""  # what a reader needs to know in order to read the tree

    @property
    def arguments(self) -> Arguments:
        return self.tree, *map(copy.copy, self.others.values())

    @property
    def given(self) -> str:
        """The other arguments, in words."""
        words = {name: f"`{name}` = {text_of(value)}" for name, value in self.others.items()}
        special = {
            "evaluate": "an `evaluate` that gives each node's estimate",
            "me": f"`me` = {self.side} ({player_name(self.side)})",
        }
        return listed(special.get(name, text) for name, text in words.items()) if words else ""

    @property
    def depth(self) -> int:
        return int(self.others.get("depth", NO_LIMIT))

    @property
    def side(self) -> Any:
        """The player whose score is the value, where that is one number."""
        return self.others.get("me", P1)

    @property
    def limits(self) -> Bounds | None:
        return Bounds(self.others["maxsum"]) if "maxsum" in self.others else None

    def search(self, tree: Tree) -> Result:
        """The library's search of this case, on a copy of its tree."""
        return minimax(tree, self.depth, guess) if "depth" in self.others else minimax(tree)

    @cached_property
    def result(self) -> Result:
        return self.search(self.named)

    @property
    def record(self) -> Record:
        return self.result._recorded()

    def on(self, tree: Tree) -> Self:
        return replace(self, tree=tree)

    def smaller(self) -> Iterator[Self]:
        children = self.tree.children if count_leaves(self.tree) > _SMALL else ()
        # Read back from its text, each is the very tree that the reader will paste.
        trees = itertools.chain(smaller_trees(self.tree), children)
        return (self.on(notation.tree(str(tree))) for tree in trees)

    @property
    def is_unusual(self) -> bool:
        is_vast = any(not -_VAST < x < _VAST for leaf in scores_in(self.tree).leaves for x in leaf)
        return is_vast or not self.tree.children or not self.depth

    @cached_property
    def answers(self) -> list[tuple[Any, Move]]:
        """Every right (value, move)."""
        tree, value = self.tree, self.worth(self.tree, 0)
        if not tree.children or self.stops_at(tree, 0) or tree.player is CHANCE:
            return [(value, None)]
        options = zip(tree.children, tree.moves(), strict=True)
        return [(value, move) for child, move in options if self.worth(child, 1) == value]

    def stops_at(self, node: Tree, ply: int) -> bool:
        """Whether a game that goes on is to be evaluated here."""
        return ply >= self.depth

    def cut_off(self, node: Tree, ply: int = 0) -> Tree:
        """The tree without what lies below the nodes that are evaluated."""
        children = () if self.stops_at(node, ply) else node.children
        return changed(node, children=[self.cut_off(child, ply + 1) for child in children])

    @cached_property
    def horizon(self) -> set[Place]:
        """The nodes that a search without cuts scores."""
        return set(leaves_of(self.cut_off(self.tree)))

    def why_it_stops(self, node: Tree, ply: int) -> str:
        """Whatever has a say in `stops_at` besides the depth, in words."""
        return ""

    def estimate(self, node: Tree) -> Any:
        return guess(node)

    def worth(self, node: Tree, ply: int) -> Any:
        """A node's true value, where that is one number."""
        if not node.children:
            return node.payoffs()[self.side]
        if self.stops_at(node, ply):
            return self.estimate(node)
        return self.backed_up(node, [self.worth(child, ply + 1) for child in node.children])

    def backed_up(self, node: Tree, values: list[Any]) -> Any:
        if node.player is CHANCE:
            return average(node.probabilities(), values)
        return max(values) if node.player == self.side else min(values)

    def worths(self, place: Place) -> list[Any]:
        """A node's true value. Where it is a tuple, ties can allow several."""
        node = node_at(self.tree, place)
        return sorted(outcomes(node)) if self.gives_tuples else [self.worth(node, len(place))]

    def readings(self) -> Iterator[set[Place]]:
        """If it must prune: the leaves that each accepted convention reads, the most first."""
        yield {place for place, _ in walk(self.tree)}

    @cached_property
    def may_read(self) -> set[Place]:
        return set().union(*self.readings())

    def needs(self, place: Place) -> bool:
        """Whether some right search reads this node, or one below it."""
        return any(is_at_or_below(leaf, place) for leaf in self.may_read)

    @property
    def must_read(self) -> set[Place]:
        return self.record.scored().intersection(*self.readings())

    @cached_property
    def _usual_reads(self) -> int:
        return len(next(self.readings()))

    def fault(self, trial: Trial) -> str | None:
        given = trial.answer.value  # Another course's search may return only its move.
        moves = [move for value, move in self.answers if given is UNSEEN or alike(given, value)]
        if not moves:
            return "value"
        if self.gives_a_move and not any(alike(trial.answer.move, move) for move in moves):
            return "move"
        reads = len(trial.read)
        return "leaves" if reads > self._usual_reads and reads > len(self.may_read) else None

    def praise(self, count: int) -> str:
        right = "Its value and move are right" if self.gives_a_move else "It gives the right answer"
        return f"{right} in all {count} cases{', and it makes the cuts' * self.prunes}."

    def what_it_did(self, trial: Trial) -> str:
        """The words after "Your function", for a fault that is not in the value or the move."""
        if trial.fault == "budget":
            return f"plays {trial.plays} moves."
        read = f"reads {counted(len(trial.read), 'leaf', 'leaves')}"
        return f"gives the right answer, but {read}; {len(self.may_read)} would do."

    def call(self, subject: Subject, log: Log) -> ValueAndMove | Trouble:
        answer = super().call(subject, log)
        return answer if isinstance(answer, Trouble) else self.understood(answer)

    def understood(self, answer: Any) -> ValueAndMove | Trouble:
        if trouble := self._misshapen(answer):
            return trouble
        value, move = answer if self.gives_a_move else (answer, None)
        is_a_row = self.gives_tuples and value is not None
        return ValueAndMove(tuple(value) if is_a_row else value, move)

    def _is_value(self, thing: Any) -> bool:
        if not self.gives_tuples:
            return isinstance(thing, numbers.Real)
        is_row = isinstance(thing, tuple | list) or getattr(thing, "ndim", 0) == 1
        return is_row and all(isinstance(score, numbers.Real) for score in thing)

    def _misshapen(self, answer: Any) -> Trouble | None:
        shape = "a tuple with one score for each player" if self.gives_tuples else "one number"
        wanted = "a pair, `(value, move)`" if self.gives_a_move else shape
        if answer is None:
            return Trouble("returns-none", f"returned `None`. It must return {wanted}.")
        is_pair = self.gives_a_move and isinstance(answer, tuple | list) and len(answer) == 2
        if (is_pair or not self.gives_a_move) and self._is_value(answer[0] if is_pair else answer):
            return None
        said = f"returned `{text_of(answer)}`"
        if self.gives_a_move and (not is_pair or self._is_value(answer)):
            words = f"It must return {wanted}, in which the value is {shape}."
            return Trouble("not-a-pair", f"{said}. {words} At a leaf the move is `None`.")
        has_its_value_last = is_pair and self._is_value(answer[1])
        if has_its_value_last and (answer[0] is not None or not self.tree.children):
            return Trouble("not-a-pair", f"{said}. The value comes first: `(value, move)`.")
        if is_pair and answer[0] is None:
            return None  # The search found no best, which is a wrong value.
        return Trouble("value-shape", f"{said}. The value must be {shape}.")


class TupleCase(SearchCase):
    gives_tuples = True

    def search(self, tree: Tree) -> Result:
        return maxn(tree)

    @property
    def is_unusual(self) -> bool:
        return self.tree.players != 3 or super().is_unusual

    @cached_property
    def answers(self) -> list[tuple[Any, Move]]:
        best, options = outcomes(self.tree), zip(self.tree.children, self.tree.moves(), strict=True)
        pairs = [
            (value, move) for child, move in options for value in sorted(outcomes(child) & best)
        ]
        return pairs or [(self.tree.payoffs(), None)]
