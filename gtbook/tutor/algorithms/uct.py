"""UCT. Chapter 14.

Whatever its random numbers, each choice of UCT has a rule. The ends of its games say which way each
one went, and so what its tree must hold by then. So its games are replayed against that rule.
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from gtbook.display.pictures.draw import marked
from gtbook.display.pictures.marks import Mark, way_to
from gtbook.display.pictures.scene import scene_of
from gtbook.formats import notation
from gtbook.scores import alike, pretty
from gtbook.search.maxn import maxn
from gtbook.state import P1
from gtbook.trees.edits import lettered, smaller_trees
from gtbook.trees.tree import Place, Tree, node_at
from gtbook.trees.walking import leaves_of
from gtbook.tutor.algorithms.maxn import ALWAYS_P1, WRONG_SCORE
from gtbook.tutor.diagnosing import stock
from gtbook.tutor.diagnosing.algorithm import algorithm
from gtbook.tutor.diagnosing.cases import Case, Explanation, Failure, Mistake, Model, Trial
from gtbook.tutor.running.positions import Arguments, Log
from gtbook.tutor.running.subjects import Subject
from gtbook.tutor.running.tracing import Listener, Moment
from gtbook.tutor.running.variables import text_of
from gtbook.words import counted, listed

# So small that every leaf joins the tree, and any UCT settles on the one best move.
_SMALL = """
    A=[left=1, middle=9, right=4]
    P2[2, 8]
    P2[6, 8, 2]
    [4, [9, 8, 0, 9]]
    [[2, 3], [7, [1, 8]]]
    P2[(3,4,3), P2[(5,1,4), (1,8,1)]]
    [(4,3,3), [(8,1,1), (1,6,3)]]
"""


def _games_in(moments: Sequence[Moment]) -> list[tuple[Place, int]]:
    """The end of each game, and its moment. A leaf that is read again at once is no new game."""
    games, has_moved = [], False
    for now, (kind, place, _, _) in enumerate(moments):
        if kind == "read" and has_moved and place:
            games.append((place, now))
        has_moved = kind == "play" or (has_moved and kind != "read")
    return games


def _mover(tree: Tree, child: Place) -> Any:
    return node_at(tree, child[:-1]).player


class _Replay:
    """The tree that UCT must have grown, up to the first game that breaks the rule.

    Some programs play their first game from the root itself: they `skip` one. To model a mistake,
    `scale` multiplies the bonus, and `owner` says whose payoffs make a child's mean.
    """

    def __init__(self, trial: Trial, skip: int, scale: int = 1, owner: Any = _mover) -> None:
        self.tree, self.c = trial.case.tree, trial.case.c * scale
        self.games = _games_in(trial.moments) if trial.case.aim != "move" else []
        self.results: dict[Place, list[float]] = {(): []}  # of the games that went through a node
        self.playouts: list[Place] = []
        self.breach: tuple[int, Place] | None = None  # the game's number, and where it went
        self.is_whole = True  # Near the leaves, a game may need no new move, and cannot be seen.
        for number, (end, _) in enumerate(self.games[skip:], skip + 1):
            way = [place for place in way_to(end) if place[:-1] in self.results]
            if child := next((place for place in way if not self._allows(place)), None):
                self.breach = number, child
                return
            self.playouts.append(end[len(way) :])
            for place in (), *way:
                payoff = node_at(self.tree, end).payoffs()[owner(self.tree, place)]
                self.results.setdefault(place, []).append(float(payoff))
            if len(way) >= self.tree.height - 1:
                self.is_whole = False
                return

    def children(self, place: Place) -> list[Place]:
        return [(*place, i) for i in range(len(node_at(self.tree, place).children))]

    def visits(self, place: Place) -> int:
        return len(self.results.get(place, ()))

    def mean(self, child: Place) -> float:
        return sum(self.results[child]) / self.visits(child)

    def promise(self, child: Place, more: int = 0) -> float:
        parent = max(1, self.visits(child[:-1]) + more)
        return float(self.mean(child) + self.c * math.sqrt(math.log(parent) / self.visits(child)))

    def _allows(self, child: Place) -> bool:
        siblings = self.children(child[:-1])
        if not all(map(self.visits, siblings)):
            return not self.visits(child)
        # Programs differ on whether a parent's visits count its first game, or this one.
        return any(
            self.promise(child, more) >= max(self.promise(s, more) for s in siblings) - 1e-9
            for more in (0, -1, 1)
        )


@dataclass(frozen=True, eq=False)
class _UctCase(Case):
    """The `aim` is to test the "rule", the "move" on which it settles, or its "playouts"."""

    tree: Tree
    games: int
    c: float
    aim: str = "rule"

    @property
    def arguments(self) -> Arguments:
        return self.tree, self.games, self.c, random.Random(self.tree.size)

    @property
    def steps(self) -> int:
        return 3_000 + 400 * self.games

    @property
    def is_unusual(self) -> bool:
        return self.aim != "rule"

    def run(self, subject: Subject, log: Log | None = None) -> Trial:
        return super().run(subject, log or Log(transpose=False, tracer=Listener()))

    def fault(self, trial: Trial) -> str | None:
        return "rule" if _first_error(trial, 0) and _first_error(trial, 1) else None

    def praise(self, count: int) -> str:
        return f"Its games keep to the rule in all {count} cases."

    def smaller(self) -> Iterator["_UctCase"]:
        if self.aim == "rule":
            yield from (replace(self, games=games) for games in range(1, self.games))
            for tree in smaller_trees(self.tree):
                if min(map(len, leaves_of(tree))) == self.tree.height:
                    yield replace(self, tree=tree)


def _games_skipped(trials: Sequence[Trial]) -> int:
    """1 if the function seems to play its first game from the root itself, and otherwise 0."""
    deep = [trial for trial in trials if trial.case.aim == "rule"]
    return max((0, 1), key=lambda skip: sum(len(_Replay(trial, skip).playouts) for trial in deep))


def _first_error(trial: Trial, skip: int) -> tuple[str, str, int] | None:
    """Its kind, the words for it, and its moment."""
    case, answer, last = trial.case, trial.answer, len(trial.moments) - 1
    if trial.trouble:
        return trial.trouble.mistake, f"your function {trial.trouble.words}", last
    said = f"your function returned `{text_of(answer)}`"
    if not any(alike(answer, move) for move in case.tree.moves()):
        kind = "returns-none" if answer is None else "final-move"
        return kind, f"{said}. It must return just one of the moves `{case.tree.moves()}`.", last
    if case.aim == "move":
        words = f"{said}. UCT settles on {(due := maxn(case.tree).move)} long before that."
        return None if alike(answer, due) else ("final-move", words, last)
    grown = _Replay(trial, skip)
    if grown.breach:
        return *_breach(case, grown, *grown.breach), grown.games[grown.breach[0] - 1][1]
    if grown.is_whole and case.games not in (len(grown.games), len(grown.playouts)):
        return "game-count", f"your function played {counted(len(grown.games), 'game')}.", last
    visits = [grown.visits(child) for child in grown.children(())]
    best = [move for move, n in zip(case.tree.moves(), visits, strict=True) if n == max(visits)]
    if grown.is_whole and not any(alike(answer, move) for move in best):
        counts = [f"{case.name_of(child)} {grown.visits(child)}" for child in grown.children(())]
        words = f"{said}. Its games gave {listed(counts)} visits, and the most visited move wins."
        return "final-move", words, last
    ways = Counter(playout[-3:] for playout in grown.playouts)
    # Fair playouts fail this test less than once in a hundred thousand.
    if case.aim == "playouts" and (len(ways) < 8 or max(ways.values()) > ways.total() / 3):
        words = (
            f"the playouts are not random. Their last three moves can go 8 ways, and of "
            f"{ways.total()} playouts, {max(ways.values())} went the same way."
        )
        return "playout", words, last
    return None


def _breach(case: _UctCase, grown: _Replay, number: int, child: Place) -> tuple[str, str]:
    parent, siblings = child[:-1], grown.children(child[:-1])
    mover = case.mover_at(parent)
    start = (
        f"your function first goes wrong in game {number}, at {case.name_of(parent)}, where it is "
        f"{mover}'s turn. That game went to {case.name_of(child)}"
    )
    if untried := [case.name_of(place) for place in siblings if not grown.visits(place)]:
        return "untried-move", (
            f"{start} again, while {listed(untried)} had not yet joined the tree. Each game adds "
            "one node, and a move that has no node comes first."
        )
    rows = [
        f"    {case.name_of(s)}: {grown.mean(s):.2f} + {case.c} * sqrt(ln {grown.visits(parent)}"
        f" / {grown.visits(s)}) = {grown.promise(s):.2f}"
        for s in siblings
    ]
    words = f"{start}. But the games so far, with {mover}'s own payoffs, give:"
    return "selection", f"{words}\n\n" + "\n".join(rows)


def _with_a_trap(at: int) -> Tree:
    """One move looks good until a game falls in. By then it may have the most visits."""

    def replies(*scores: int) -> list[Any]:
        return [[[[score] * 2] * 2] * 2 for score in scores]

    return notation.tree([replies(*[-99 if i == at else 9 for i in range(6)]), replies(*[0] * 6)])


def _cases() -> list[_UctCase]:
    rng = random.Random(5)

    def grow(widths: Sequence[int], mover: int, lean: Sequence[int], in_turn: bool) -> Tree:
        """Each move adds something to each player's score, so the means really differ."""
        if not widths:
            return Tree("", mover, (), tuple(lean))
        children = []
        for _ in range(widths[0]):
            after = (mover + 1) % len(lean) if in_turn else rng.randrange(len(lean))
            gains = [score + rng.randint(-2, 2) for score in lean]
            gains = [gains[0], -gains[0]] if len(lean) == 2 else gains
            children.append(grow(widths[1:], after, gains, in_turn))
        return Tree("", mover, tuple(children), None)

    shapes = [((2,) * 4, 5)] * 4 + [((3, 2, 2, 2, 2), 10)] * 4 + [((3, 3, 2, 2, 2, 2), 30)] * 10
    cases = []
    for i, (widths, games) in enumerate(shapes):
        tree = grow(widths, i // 2 % 2, [0] * (2 + i % 2), i % 3 < 2)
        cases.append(_UctCase(lettered(tree), games, 2 + i % 4 * 2))
    cases += [_UctCase(lettered(_with_a_trap(at)), 8, 2) for at in range(6)]
    cases += [_UctCase(tree, 300, 6, "move") for tree in stock.written(_SMALL)]
    wide = lettered(notation.tree([[[[[[0] * 2] * 2] * 2] * 5] * 5] * 5))
    return [*cases, _UctCase(wide, 110, 2, "playouts")]


def _explain(failure: Failure) -> Explanation:
    trial, case = failure.traced(transpose=False), failure.trial.case
    skip = _games_skipped(failure.trials)
    kind, words, moment = _first_error(trial, skip) or ("", "", 0)
    said = [f"With `games` = {case.games} and `c` = {case.c}, {words}"]
    if case.aim == "playouts":
        return Explanation(trial, said, kind, shows_tree=False)  # It is far too large.
    grown = _Replay(trial, skip)
    opened = {place[:-1] for place in grown.results}
    scene = scene_of(case.tree, lambda place: case.aim == "move" or place in opened)
    marks = {
        place: Mark(value=(pretty(f"{grown.mean(place):.2f}"), "", ""), note=f"{len(games)}×")
        for place, games in grown.results.items()
        if place and place in scene
    }
    is_short = case.tree.size <= 40  # The picture is enough for a tree whose text would fill lines.
    return Explanation(trial, said, kind, marked(scene, marks), moment, shows_tree=is_short)


def _selecting(*variants: dict[str, Any]) -> Callable[[Failure], Iterable[Model]]:
    """Models that choose by another rule. They apply only where a choice broke the true one."""

    def fits(skip: int, faults: dict[str, Any], trial: Trial) -> bool:
        return not _Replay(trial, skip, **faults).breach

    def models(failure: Failure) -> list[Model]:
        skip = _games_skipped(failure.trials)
        has_a_breach = failure.trial.case.aim == "rule" and _Replay(failure.trial, skip).breach
        return [partial(fits, skip, faults) for faults in variants if has_a_breach]

    return models


_OWNERS = [lambda tree, child: tree.player, lambda tree, child: node_at(tree, child).player]
_MISTAKES = [
    Mistake(
        "no-exploration",
        "It always takes the best mean. The bonus for a child that has been neglected never "
        "counts.",
        _selecting({"scale": 0}),
        ["rule"],
    ),
    ALWAYS_P1._replace(
        models=_selecting({"owner": lambda tree, child: P1}), faults=["rule"], section=""
    ),
    WRONG_SCORE._replace(
        models=_selecting(*({"owner": owner} for owner in _OWNERS)), faults=["rule"]
    ),
]

ALGORITHMS = [
    algorithm(
        "uct",
        "uct(state, games, c, rng)",
        (14, "Monte Carlo tree search"),
        hint="Know each node of the tree by the moves that lead to it, and keep two dicts: its "
        "visits, and the total payoff of the player who chose it.",
        cases=_cases,
        mistakes=_MISTAKES,
        explain=_explain,
    ),
]
