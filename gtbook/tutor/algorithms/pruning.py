"""Shallow, deep, last-branch and speculative pruning. Chapters 09 to 12."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from gtbook.formats import notation
from gtbook.search.bounds import Bounds
from gtbook.search.deep import deep
from gtbook.search.maxn import maxn
from gtbook.search.result import Result
from gtbook.state import P1, Move
from gtbook.theory.equilibria import outcomes
from gtbook.trees.random_trees import narrow_tree, split
from gtbook.trees.tree import Place, Tree
from gtbook.trees.walking import leaves_of, turns_rotate
from gtbook.tutor.algorithms.alphabeta import BOUND_AS_TIE
from gtbook.tutor.algorithms.maxn import OF_TUPLES
from gtbook.tutor.diagnosing import mistakes, stock
from gtbook.tutor.diagnosing.algorithm import Algorithm, algorithm
from gtbook.tutor.diagnosing.cases import Mistake, Trial, section
from gtbook.tutor.diagnosing.search_cases import TupleCase
from gtbook.tutor.taught_pruning import Rule, TaughtSearch, leaves_read

# In each, P3's first leaf invites a cut on P1's bound. They differ in what P2 has by then.
# The last leaf of P3 varies, so that any tuple that a cut hands up is wrong for one of them.
_TEMPTATIONS = (
    "[(5,4,1), [[(3,1,6), {}], (6,2,2)]]",  # no best
    "[(5,4,1), [(6,2,2), [(3,1,6), {}]]]",  # a best that is not blocked
    "[(5,4,1), [(3,1,6), [(3,1,6), {}], (6,2,2)]]",  # a move still to come
)


@dataclass(frozen=True, eq=False)
class PruningCase(TupleCase):
    method: str = "shallow"
    prunes = True

    def search(self, tree: Tree) -> Result:
        return maxn(tree, prune=self.method, bounds=self.limits)

    def has_ties(self) -> bool:
        """Whether a mover meets two different tuples that are equally good.

        The way that ties are broken changes the bounds, and so the cuts.
        """
        for node in self.tree.nodes():
            values = {value for child in node.children for value in outcomes(child)}
            if len({value[node.player] for value in values}) < len(values):  # type: ignore[index]
                return True
        return False

    def readings(self) -> Iterator[set[Place]]:
        rule, limits = Rule(self.method), Bounds(self.others["maxsum"])
        yield leaves_read(replace(rule, strict=True, cuts_immediately=False), self.tree, limits)
        if self.has_ties() or (self.method != "shallow" and not turns_rotate(self.tree)):
            yield set(leaves_of(self.tree))
            return
        yield self.record.scored()
        for convention in rule.conventions():
            search = TaughtSearch(convention, self.tree, limits)
            yield {*search.reads, *search.below_lost_bets}  # A second search need not use a bound.


class _DeepCase(PruningCase):
    is_sound = False

    def search(self, tree: Tree) -> Result:
        return deep(tree, bounds=self.limits, record=True)

    @cached_property
    def answers(self) -> list[tuple[Any, Move]]:
        """Deep pruning is unsound, so its answer is whatever its rule gives."""
        result = deep(self.tree, bounds=self.limits, record=False)
        return [(result.value, result.move)]

    def readings(self) -> Iterator[set[Place]]:
        yield self.record.scored()


def by_rules(*rules: Rule) -> mistakes.Models:
    """Models that must give the same value from the same leaves."""

    def fits(rule: Rule, trial: Trial) -> bool:
        search = TaughtSearch(rule, trial.case.tree, trial.case.limits)
        return trial.has_found(search.value, set(search.reads))

    variants = [replace(rule, uses_any_ancestor=flag) for rule in rules for flag in (False, True)]
    return lambda _: [partial(fits, form) for rule in variants for form in rule.conventions()]


def of_pruning(rule: Rule) -> list[Mistake]:
    """The mistakes that all these methods share."""
    return [
        mistakes.NO_PRUNING._replace(models=by_rules(replace(rule, method="immediate"))),
        Mistake(
            "own-bound",
            "It adds a player's bound to that same player's score. Only the scores of different "
            "players compete for `maxsum`, and a player may move twice running.",
            by_rules(replace(rule, skips_own_bound=False)),
            section=section(9, "Shallow pruning"),
        ),
        BOUND_AS_TIE._replace(
            models=by_rules(replace(rule, first_wins_ties=False)),
            faults=[] if rule.method == "deep" else ["value", "move"],
            section="",
        ),
    ]


_DEEP_RULES = [
    Rule("deep", deep_keeps=keeps, skips_own_bound=skips)
    for keeps in ("all", "latest", "nearest")
    for skips in (True, False)
]
_DEEP = Mistake(
    "deep-pruning",
    "It cuts on a bound from above the parent, as alpha-beta does. With three players, a "
    "skipped leaf can change what the player in between chooses.",
    by_rules(*_DEEP_RULES),
    section=section(10, "What went wrong"),
)
_ONLY_SHALLOW = Mistake(
    "only-shallow",
    "It prunes no more than shallow pruning does: it never cuts on a bound from above the parent.",
    by_rules(Rule("shallow")),
    ["leaves", "value"],
)
_ONLY_LAST_BRANCH = Mistake(
    "only-last-branch",
    "It prunes no more than last-branch pruning does. It never bets on a child that is not "
    "the last.",
    by_rules(Rule("last-branch")),
    ["leaves"],
)
_NOT_LAST = Mistake(
    "not-last",
    "It cuts on the grandparent's bound under a child that is not the last. A later child "
    "can then make the skipped leaves matter.",
    by_rules(Rule("speculative", searches_again=False)),
)


def _not_blocked(method: str) -> Mistake:
    lax = [Rule(method, needs_blocked=False, searches_again=again) for again in (False, True)]
    return Mistake(
        "not-blocked",
        "It cuts on the grandparent's bound without testing that the parent's best is blocked. "
        "If the grandparent would accept that best, the skipped leaves can still matter.",
        by_rules(*lax),
        section=section(11, "The missing condition"),
    )


def tempting() -> list[Tree]:
    texts = [text.format(leaf) for text in _TEMPTATIONS for leaf in ("(0,3,7)", "(1,0,9)")]
    texts += [text.replace("(3,1,6), (", "(1,3,6), (") for text in texts]
    return list(map(notation.tree, texts))


def _spine(rng: random.Random, depth: int, mover: int | None, in_turn: bool) -> Tree:
    """A long way down on which every node has a bound, of any size and of any player's."""
    mover = rng.randrange(3) if mover is None else mover
    children = [Tree("", P1, (), split(rng, 20, 3)) for _ in range(rng.randint(1, 3))]
    if depth:
        below = _spine(rng, depth - 1, (mover + 1) % 3 if in_turn else None, in_turn)
        children.insert(rng.randint(1, len(children)), below)
    return Tree("", mover, tuple(children), None)


def _cases(method: str) -> Iterator[PruningCase]:
    def case(tree: Tree, maxsum: int) -> PruningCase:
        return (_DeepCase if method == "deep" else PruningCase)(tree, {"maxsum": maxsum}, method)

    rng = random.Random(5)
    written = stock.written(stock.THREE_PLAYERS)
    trees = [*written, *stock.grown(rng, 45, lambda: split(rng, 10, 3)), *tempting()]
    built = [tree for tree in written + tempting() if tree.height > 1]
    trees += [stock.turned(tree, 1 + i % 2) for i, tree in enumerate(built)]
    trees += [notation.tree(f"P3[(0,0,0), {tree}]") for tree in built if tree.height > 2]
    trees += [narrow_tree(rng, depth) for depth in (3, 4, 5) * 20]
    trees += stock.grown(rng, 12, lambda: split(rng, rng.randint(7, 10), 3))
    yield from (case(tree, 10) for tree in trees)
    yield from (case(tree, 30) for tree in stock.grown(rng, 24, lambda: split(rng, 30, 3)))
    # With so few points, one player often has them all.
    yield from (case(tree, 2) for tree in stock.grown(rng, 40, lambda: split(rng, 2, 3)))
    yield from (case(_spine(rng, 2 + i % 5, None, i % 3 == 0), 20) for i in range(160))


def _pruning(name: str, place: tuple[int, str], more: list[Mistake], hint: str) -> Algorithm:
    return algorithm(
        name,
        f"{name.replace('-', '_')}(state, maxsum)",
        place,
        hint=hint,
        cases=partial(_cases, name),
        mistakes=[*of_pruning(Rule(name)), *more, *(OF_TUPLES if name != "deep" else ())],
    )


ALGORITHMS = [
    _pruning(
        "shallow",
        (9, "Shallow pruning in code"),
        [_DEEP],
        hint="Tell each child who moves at its parent, and what that player has so far. How much "
        "of `maxsum` can the child's own best still leave for them?",
    ),
    _pruning(
        "deep",
        (10, "A tempting rule"),
        [_ONLY_SHALLOW],
        hint="Hand each child all the bounds that you were given, and your own once you have "
        "one. A bound is a player and a score, and only another player's can cut.",
    ),
    _pruning(
        "last-branch",
        (11, "Last-branch pruning in code"),
        [_DEEP, _ONLY_SHALLOW, _NOT_LAST, _not_blocked("last-branch")],
        hint="Start from shallow pruning. A node may hand its parent's bound on to its last "
        "child, but only if the parent would refuse the node's best so far.",
    ),
    _pruning(
        "speculative",
        (12, "Speculative pruning in code"),
        [_DEEP, _ONLY_SHALLOW, _ONLY_LAST_BRANCH, _not_blocked("speculative")],
        hint="Start from last-branch pruning, and hand the bound on to any child. Remember which "
        "children were cut on it: they matter again if the parent would accept the node's "
        "best.",
    ),
]
