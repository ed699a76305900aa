"""A far larger test than the checker's, with oracles of its own, to find the wrong mutants."""

import functools
import random
from collections import defaultdict

import pytest

import gtbook as gt
from gtbook.trees.edits import shrink
from gtbook.trees.walking import turns_rotate
from tests import generated, oracles
from tests.tutor.diagnosing.right_answers import RIGHT, compiled

TREES = 1500
PRUNED = ("shallow", "last-branch", "speculative", "branch-and-bound")
LIMITED = ("depth-limited", "quiescence")


class Notes:
    def __init__(self, has_twins):
        self.has_twins, self.plays, self.reads = has_twins, 0, set()
        self.opened = defaultdict(set)  # the paths at which each position was searched


class Seen:
    """A position that takes notes. It is equal to no other, unless a table is being tried."""

    def __init__(self, tree, notes, path=()):
        self.tree, self.notes, self.path, self.player = tree, notes, path, tree.player
        self.moves, self.probabilities = tree.moves, tree.probabilities

    def play(self, move):
        self.notes.plays += 1
        assert self.notes.plays < 10_000
        self.notes.opened[self.tree if self.notes.has_twins else 0].add(self.path)
        return Seen(self.tree.play(move), self.notes, (*self.path, move))

    def payoffs(self):
        self.notes.reads.add(self.path)
        return self.tree.payoffs()

    def secured(self):
        return self.tree.estimate or self.payoffs()

    def is_quiet(self):
        return _is_quiet(self.tree)

    def key(self):
        return self.tree if self.notes.has_twins else (self.notes, self.path)

    def __eq__(self, other):
        return isinstance(other, Seen) and self.key() == other.key()

    def __hash__(self):
        return hash(self.key())


class AnyOrder:
    """A game for three in which anybody can move at any time. Its history seeds all the rest."""

    def __init__(self, history, player):
        self.history, self.player = history, player

    def _dice(self, about):
        return random.Random(f"{self.history} {about}")

    def moves(self):
        is_over = len(self.history) > 1 and self._dice("end").random() < 0.25
        return [] if is_over else list("abc"[: self._dice(self.player).randint(1, 3)])

    def play(self, move):
        assert move in self.moves() and len(self.history) < 8
        return AnyOrder((*self.history, (self.player, move)), (self.player + 1) % 3)

    def with_player(self, player):
        assert player in range(3)
        return AnyOrder(self.history, player)

    def payoffs(self, about="payoffs"):
        return tuple(self._dice(about).choices(range(-9, 10), k=3))

    def estimate(self):
        return self.payoffs("estimate")


def _estimate(state):
    tree = getattr(state, "tree", state)
    return (tree.size * 7 + len(str(tree))) % 11 - 5


def _is_quiet(tree):
    return (tree.size + len(str(tree))) % 3 > 0


def _run(name, function, tree, arguments):
    notes = Notes(has_twins=name == "table")
    state = Seen(tree, notes) if isinstance(tree, gt.Tree) else tree
    value, move = function(state, *([{}] if name == "table" else arguments))
    return tuple(value) if isinstance(value, list) else value, move, notes


def _limited(tree, depth, is_quiet):
    if not tree.children:
        return tree.payoffs()[0]
    if depth <= 0 and is_quiet(tree):
        return _estimate(tree)
    return (min if tree.player else max)(_limited(c, depth - 1, is_quiet) for c in tree.children)


def _replied(state, me, depth, movers):
    if not state.moves() or not depth:
        return (state.estimate() if state.moves() else state.payoffs())[me]
    turns = [state.with_player(player) for player in movers]
    others = {0, 1, 2} - movers
    values = [_replied(t.play(m), me, depth - 1, others) for t in turns for m in t.moves()]
    return max(values) if me in movers else min(values)


def _right_answers(name, tree, arguments):
    """Every right (value, move), by the plainest means."""
    if name in ("maxn", *PRUNED):
        best = gt.outcomes(tree)
        return [(v, m) for m in tree.moves() for v in gt.outcomes(tree.play(m)) & best]
    if name == "deep":
        return [_run(name, _right_functions(name)[0], tree, arguments)[:2]]
    if name == "deepening":
        plies, depth, spent = [len(path) for path, _ in oracles.walk(tree)], 0, 1
        while (spent := spent + sum(ply <= depth + 1 for ply in plies)) <= arguments[0]:
            depth += 1
        depths = range(min(max(depth, 1), tree.height), tree.height + 1)
        return [pair for d in depths for pair in _right_answers("depth-limited", tree, [d])]

    def value(state, less):
        if name in LIMITED:
            return _limited(state, arguments[0] - less, _is_quiet if name == "quiescence" else id)
        if name == "best-reply":
            me, depth, _ = arguments
            return _replied(state, me, depth - less, {0, 1, 2} - {me} if less else {me})
        return oracles.against_all(state, arguments[0] if name == "paranoid" else 0)

    if tree.player is gt.CHANCE:
        return [(value(tree, 0), None)]
    return [(value(tree, 0), m) for m in tree.moves() if value(tree.play(m), 1) == value(tree, 0)]


def _most_reads(name, tree, arguments):
    """If it must prune: how many leaves the right answers read between them."""
    if name in PRUNED:
        nodes = [node for _, node in oracles.walk(tree) if node.children]
        offers = [({v for c in n.children for v in gt.outcomes(c)}, n.player) for n in nodes]
        has_ties = any(len({v[p] for v in some}) < len(some) for some, p in offers)
        if has_ties or not (name in ("shallow", "branch-and-bound") or turns_rotate(tree)):
            return None
    elif name not in ("alphabeta", "table", "deep"):
        return None
    notes = [_run(name, function, tree, arguments)[2] for function in _right_functions(name)]
    if name == "table" and any(len(paths) > 1 for n in notes for paths in n.opened.values()):
        return None
    return len(set().union(*(n.reads for n in notes)))


@functools.cache
def _right_functions(name):
    return list(map(compiled, RIGHT[name]))


def _trial(name, tree, arguments):
    truth = _right_answers(name, tree, arguments), _most_reads(name, tree, arguments)
    return tree, arguments, *truth


def _with_twins(rng):
    """Each node's children are drawn from the few nodes made before it."""
    made = [str(rng.randint(-4, 4)) for _ in range(5)]
    for _ in range(rng.randint(4, 8)):
        children = rng.choices(made[-6:], k=rng.choice([1, 2, 2, 3]))
        made.append(f"P{rng.randint(1, 2)}[{', '.join(children)}]")
    return gt.tree(made[-1])


def _random_call(name, rng):
    if name == "branch-and-bound":
        tree = generated.scoring(rng, 3, minp=0)
        return tree, (gt.Bounds.of(tree).maxsum,)
    if name in (*PRUNED, "deep"):
        grow = rng.choice([generated.narrow, generated.narrow, generated.many_sided])
        tree = generated.baited(rng) if rng.random() < 0.1 else grow(rng, 3)
        tree = tree.shifted(-gt.Bounds.of(tree).minp)
        return tree, (gt.Bounds.of(tree).maxsum,)
    if name == "maxn":
        return generated.many_sided(rng, rng.randint(2, 4)), ()
    if name == "paranoid":
        return generated.many_sided(rng, 3), (rng.randrange(3),)
    if name == "best-reply":
        me = rng.randrange(3)
        return AnyOrder((rng.random(),), me), (me, rng.randint(1, 4), AnyOrder.estimate)
    if name == "expectiminimax":
        return generated.zero_sum(rng, chance=0.3), ()
    if name == "table" and rng.random() < 0.8:
        return _with_twins(rng), ()
    tree = generated.zero_sum(rng, rng.randint(3, 6), infinite=rng.random() < 0.2)
    if name == "deepening":
        return tree, (len(tree.children) + rng.randint(2, 3 * tree.size), _estimate)
    return tree, (rng.randint(1, 6), _estimate) if name in LIMITED else ()


@functools.cache
def _trials(name, count):
    rng = random.Random(name)
    return [_trial(name, *_random_call(name, rng)) for _ in range(count)]


def _fails(name, function, tree, arguments, answers, most):
    try:
        value, move, notes = _run(name, function, tree, arguments)
    except Exception:
        return True
    if isinstance(value, float):
        answers = [(v if isinstance(v, tuple) else pytest.approx(v), m) for v, m in answers]
    if name == "deepening" and notes.plays > arguments[0]:
        return True
    return (value, move) not in answers or (most is not None and len(notes.reads) > most)


@functools.cache
def _clear_choices(count):
    """Trees in which every mover's best child leads by 2, so that UCT soon settles on it."""
    rng, found = random.Random("uct"), []
    while len(found) < count:
        tree = generated.uneven(rng, lambda: tuple(rng.choices(range(10), k=3)), 3, depth=3)
        nodes = [node for _, node in oracles.walk(tree) if node.children[1:]]
        scores = [sorted(oracles.maxn(c)[0][n.player] for c in n.children) for n in nodes]
        if tree.children[1:] and all(own[-1] >= own[-2] + 2 for own in scores):
            found.append(tree)
    return found


def _misleads_uct(function, count):
    for tree in _clear_choices(count):
        try:
            if function(tree, 800, 6, random.Random(0)) != oracles.maxn(tree)[1][0]:
                return tree, ()
        except Exception:
            return tree, ()
    return None


def counterexample(name, source, count=TREES):
    """A small tree and the other arguments on which this function is wrong; or None."""
    function = compiled(source)
    if name == "uct":
        return _misleads_uct(function, count // 15)
    for tree, arguments, *truth in _trials(name, count):
        if _fails(name, function, tree, arguments, *truth):

            def keeps(smaller, arguments=arguments):
                return _fails(name, function, *_trial(name, gt.tree(str(smaller)), arguments))

            small = tree.history if name == "best-reply" else shrink(tree, keeps)
            return small, arguments[:1]
    return None
