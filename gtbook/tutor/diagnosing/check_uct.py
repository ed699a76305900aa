"""The check of UCT, as a reader has written it."""

import functools
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gtbook.display.pictures.draw import marked
from gtbook.display.pictures.marks import Mark
from gtbook.display.pictures.scene import scene_of
from gtbook.formats import notation
from gtbook.scores import pretty
from gtbook.search.maxn import maxn
from gtbook.state import P1, player_name
from gtbook.trees.edits import lettered
from gtbook.trees.tree import Place, Tree, node_at
from gtbook.tutor.diagnosing.mistakes import MISTAKES
from gtbook.tutor.diagnosing.sections import Section
from gtbook.tutor.diagnosing.slips import Seen
from gtbook.tutor.diagnosing.uct_games import Replayed, games_in
from gtbook.tutor.report import Replay, Report
from gtbook.tutor.running.alike import alike
from gtbook.tutor.running.guard import Guard, Trouble, guarded, misfit, steady
from gtbook.tutor.running.positions import Log, call_on_positions
from gtbook.tutor.running.tracing import Moment, Tracer
from gtbook.tutor.running.variables import Variables
from gtbook.words import counted, joined, listed

# So small that every leaf joins the tree, and any UCT settles on the one best move.
_SMALL = """
    [1, 9, 4]
    P2[6, 8, 2]
    [4, [9, 8, 0, 9]]
    [[2, 3], [7, [1, 8]]]
    P2[(3,4,3), P2[(5,1,4), (1,8,1)]]
    [(4,3,3), [(8,1,1), (1,6,3)]]
"""
# Each is a mistake, whose payoffs it averages, and what it makes of c.
_FAULTY: list[tuple[str, Callable[[Tree, Place], Any], int]] = [
    ("no-exploration", lambda tree, child: node_at(tree, child[:-1]).player, 0),
    ("always-p1", lambda tree, child: P1, 1),
    ("wrong-score", lambda tree, child: tree.player, 1),
    ("wrong-score", lambda tree, child: node_at(tree, child).player, 1),
]


@dataclass(frozen=True, eq=False)
class _Case:
    tree: Tree
    games: int
    c: float
    is_small: bool = False

    def name_of(self, place: Place) -> str:
        return node_at(self.tree, place).name


def _with_a_trap(at: int) -> Tree:
    """One move looks good until a game falls in. By then it may have the most visits."""

    def replies(*scores: int) -> list[Any]:
        return [[[[score] * 2] * 2] * 2 for score in scores]

    return notation.tree([replies(*[-99 if i == at else 9 for i in range(6)]), replies(*[0] * 6)])


@functools.cache
def _cases() -> list[_Case]:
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
    deep = [
        _Case(
            lettered(grow(widths, i // 2 % 2, [0] * (2 + i % 2), i % 3 < 2)), games, 2 + i % 4 * 2
        )
        for i, (widths, games) in enumerate(shapes)
    ]
    small = [lettered(notation.tree(text)) for text in _SMALL.strip().splitlines()]
    traps = [_Case(lettered(_with_a_trap(at)), 8, 2) for at in range(6)]
    return [*deep, *traps, *(_Case(tree, 300, 6, is_small=True) for tree in small)]


@dataclass(frozen=True)
class _Run:
    case: _Case
    answer: Any
    moments: list[Moment]
    skip: int = 0  # games played from the root itself, before any child joins the tree

    @classmethod
    def of(cls, guard: Guard, function: Any, case: _Case, with_lines: bool = False) -> "_Run":
        tracer = Tracer(Variables(case.name_of) if with_lines else None)
        log = Log(transpose=False, tracer=tracer if with_lines or not case.is_small else None)
        arguments = case.tree, case.games, case.c, random.Random(case.tree.size)
        answer = call_on_positions(guard, function, arguments, log)
        return cls(case, answer, tracer.moments[:])

    def replayed(self, scale: int = 1, **faults: Any) -> Replayed:
        grown = Replayed(self.case.tree, self.case.c * scale, **faults)
        return grown.follow(games_in(self.moments), self.skip)


def _in_their_convention(runs: Sequence[_Run]) -> list[_Run]:
    """It is the one in which the games keep to the rule for longest."""

    def lasts(run: _Run) -> int:
        breach = run.replayed().breach
        return breach.number - run.skip if breach else run.case.games

    both = [[replace(run, skip=skip) for run in runs] for skip in (0, 1)]
    return max(both, key=lambda some: sum(map(lasts, some)))


def _move_fits(run: _Run, grown: Replayed) -> bool:
    visits = [grown.visits.get(child, 0) for child in grown.children(())]
    pairs = zip(run.case.tree.moves(), visits, strict=True)
    return not grown.is_whole or any(alike(run.answer, m) and n == max(visits) for m, n in pairs)


def _slip(run: _Run) -> tuple[str, str, int] | None:
    """The kind of its first slip, the words for it, and its moment."""
    case, answer, last = run.case, run.answer, len(run.moments) - 1
    if isinstance(answer, Trouble):
        return answer.mistake, f"your function {answer.words}", last
    said = f"your function returned `{steady(repr(answer))}`"
    if not any(alike(answer, move) for move in case.tree.moves()):
        mistake = "returns-none" if answer is None else Seen.FINAL_MOVE
        return mistake, f"{said}. It must return just one of the moves `{case.tree.moves()}`.", last
    if case.is_small:
        best = maxn(case.tree).move
        words = (
            f"{said}. UCT finds {best} long before that. Here the games reach ends that are in "
            "the tree already, and each of those games must be backed up too."
        )
        return None if alike(answer, best) else (Seen.FINAL_MOVE, words, last)
    grown, games = run.replayed(), games_in(run.moments)
    if grown.breach:
        return *_breach(case, grown), grown.breach.game.moment
    if grown.is_whole and len(games) != case.games and len(grown.playouts) != case.games:
        return Seen.GAME_COUNT, f"your function played {counted(len(games), 'game')}.", last
    if not _move_fits(run, grown):
        counts = [f"{case.name_of(c)} {grown.visits.get(c, 0)}" for c in grown.children(())]
        words = f"{said}. Its games gave {listed(counts)} visits, and the most visited move wins."
        return Seen.FINAL_MOVE, words, last
    return None


def _breach(case: _Case, grown: Replayed) -> tuple[str, str]:
    assert grown.breach
    number, _, child = grown.breach
    parent, siblings = child[:-1], grown.children(child[:-1])
    mover = player_name(node_at(case.tree, parent).player)
    start = (
        f"your function first goes wrong in game {number}, at {case.name_of(parent)}, where it is "
        f"{mover}'s turn. That game went to {case.name_of(child)}"
    )
    if untried := [case.name_of(place) for place in siblings if place not in grown.visits]:
        return Seen.UNTRIED_MOVE, (
            f"{start} again, while {listed(untried)} had not yet joined the tree. Each game adds "
            "one node, and a move that has no node comes first."
        )
    rows = [
        f"    {case.name_of(s)}: {grown.mean(s):.2f} + {case.c} * sqrt(ln {grown.visits_to(parent)}"
        f" / {grown.visits[s]}) = {grown.promise(s):.2f}"
        for s in siblings
    ]
    words = f"{start}. But the games so far, with {mover}'s own payoffs, give:"
    return Seen.SELECTION, f"{words}\n\n" + "\n".join(rows)


def _playouts_fault(runs: Sequence[_Run]) -> str:
    """Fair playouts fail these tests far less than once in a million."""
    tails = [tail[-3:] for run in runs for tail in run.replayed().playouts if len(tail) >= 3]
    counts = Counter(tails)
    if len(tails) < 100 or (len(counts) == 8 and max(counts.values()) < len(tails) / 3):
        return ""
    return (
        f"The playouts are not random. Their last three moves can go 8 ways, and of {len(tails)} "
        f"playouts, {max(counts.values())} went the same way. Below the tree, every move must be "
        "drawn afresh, as by `rng.choice(state.moves())`."
    )


def _causes(runs: Sequence[_Run]) -> Iterator[str]:
    for mistake, owner, scale in _FAULTY:
        if not any(run.replayed(scale, owner=owner).breach for run in runs):
            yield mistake


def check_uct(function: Any) -> Report:
    """Whether `function(state, games, c, rng)` samples as UCT does, and returns its move.

    >>> check_uct(lambda state, games, c, rng: state.moves()[0]).mistake
    'game-count'
    """
    if trouble := misfit(function, "uct(state, games, c, rng)", 4):
        return Report(False, f"Your answer {trouble.words}", trouble.mistake)
    with guarded() as guard:
        runs = _in_their_convention([_Run.of(guard, function, case) for case in _cases()])
        failed = next(filter(_slip, runs), None)
        again = failed and _Run.of(guard, function, failed.case, with_lines=True)
    deep = [run for run in runs if not run.case.is_small]
    if not failed:
        if words := _playouts_fault(deep):
            return Report(False, f"{words}\n\nSee {Section.UCT}.", Seen.PLAYOUT.value)
        return Report(True, f"Its games keep to the rule in all {len(runs)} cases.")
    again = replace(again or failed, skip=failed.skip)
    return _report(again if again.moments and _slip(again) else failed, deep)


def _report(run: _Run, others: Sequence[_Run]) -> Report:
    case, slip = run.case, _slip(run)
    assert slip
    kind, words, moment = slip
    cause = next(_causes(others), None) if kind == Seen.SELECTION else None
    message = joined(
        f"With `games` = {case.games} and `c` = {case.c}, {words}",
        cause and f"The cause: {MISTAKES[cause].words}",
        f"See {Section.UCT}.",
        by="\n\n",
    )
    grown = Replayed(case.tree, case.c) if case.is_small else run.replayed()
    opened = {place[:-1] for place in grown.visits}
    scene = scene_of(case.tree, lambda p: case.is_small or not p or p in opened)
    marks = {
        place: Mark(value=(pretty(f"{grown.mean(place):.2f}"), "", ""), note=f"{visits}×")
        for place, visits in grown.visits.items()
        if place in scene
    }
    trouble = run.answer if isinstance(run.answer, Trouble) else None
    replay = Replay(case.tree, run.moments, moment, trouble) if run.moments else None
    return Report(
        False,
        message,
        cause or str(kind),
        case.tree,
        marked(scene, marks),
        replay=replay,
        is_plain_tree=case.is_small,
    )
