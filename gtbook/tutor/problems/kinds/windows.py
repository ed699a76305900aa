"""More on alpha-beta: its windows, a leaf that is unknown, and its cuts under chance."""

import random
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from gtbook.display.pictures.draw import draw
from gtbook.display.pictures.picture import Picture
from gtbook.display.pictures.sentences import say
from gtbook.scores import INF, exact_payoffs
from gtbook.search.alphabeta import alphabeta
from gtbook.search.events import Enter, Improve
from gtbook.search.minimax import minimax
from gtbook.search.reasons import OutOfWindow
from gtbook.search.result import Result
from gtbook.search.trace import trace
from gtbook.state import CHANCE, P1, P2, Number, player_name
from gtbook.theory.spans import ANYWHERE, NOWHERE, Span
from gtbook.theory.sweeping import Range, Sweep, sweep
from gtbook.trees.edits import lettered
from gtbook.trees.random_trees import random_tree
from gtbook.trees.tree import Tree, changed, grafted, locate, node_at, places_by_name, scores_in
from gtbook.trees.walking import count_leaves, inner_nodes, leaves_of
from gtbook.tutor.problems.cuts import first_error
from gtbook.tutor.problems.kind import Kind, Part
from gtbook.tutor.problems.parts import (
    LEFTMOST,
    TWO_PLAYERS,
    Search,
    choice_at,
    cutting_rule,
    root_value,
    skipped_leaves,
)

UNKNOWN = "x"


def _windows(search: Search, tree: Tree) -> dict[str, Any]:
    return {visit.node: tuple(visit.entry or ()) for visit in trace(search(tree)).rows[1:]}


def _wrong_window(search: Search, tree: Tree, given: Any) -> str:
    """A mistake spreads to the nodes that come later, so the first is the one to explain."""
    name, (alpha, beta) = next(w for w in _windows(search, tree).items() if given[w[0]] != w[1])
    place, owners = locate(tree, name), {}
    for event in search(tree)._recorded().events:
        if isinstance(event, Enter) and event.place == place:
            break
        if isinstance(event, Improve) and event.place == place[: len(event.place)]:
            node = node_at(tree, event.place)
            if event.value == (alpha, beta)[node.player == P2]:
                owners[node.player] = node.name

    def source(end: str, player: int, value: Number) -> str:
        who = player_name(player)
        if player in owners:
            return f"{end} is {say(value)}, {who}'s best so far at {owners[player]}."
        return f"{end} is still {say(value)}, as no node of {who}'s above it has a value yet."

    return (
        f"At {name}, {source('α', P1, alpha)} {source('β', P2, beta)} "
        f"You have {say(given[name])} there."
    )


def _grow_windows(rng: random.Random, size: int) -> Tree | None:
    """Every inner node is reached, so the question gives no cut away."""
    depth, branching = ((3, 2), (3, (2, 3)), (4, 2))[size - 1]
    tree = random_tree(depth, branching, seed=rng.getrandbits(32))
    if tree.size != (15, 21, 31)[size - 1]:
        return None
    result = alphabeta(tree)
    is_all_reached = len(trace(result).rows) == len(inner_nodes(tree))
    return tree if is_all_reached and 1 <= len(result.skipped) <= size + 1 else None


def _about_windows(strict: bool = False) -> Kind:
    search = partial(alphabeta, strict=strict)
    return Kind(
        name="windows",
        chapter=5,
        title="Alpha-beta's windows",
        rules=f"{TWO_PLAYERS} {cutting_rule(strict)} The root's window is (−∞, ∞).",
        parts=[
            Part(
                "With which window (α, β) does alpha-beta enter each other inner node that it "
                "reaches?",
                partial(_windows, search),
                partial(_wrong_window, search),
                points=3,
            ),
            root_value(minimax),
        ],
        growers=[_grow_windows],
        search=search,
        picture=lambda tree: draw(trace(search(tree))),
        needs=lambda tree: None if tree.height > 1 else "It has no inner node below the root.",
        variant=_about_windows,
    )


def _next_leaf(tree: Tree) -> str:
    names = [leaf.name for leaf in leaves_of(tree).values()]
    return next(iter(names[names.index(UNKNOWN) + 1 :]), "")


def _lacks_an_unknown(tree: Tree) -> str | None:
    if not places_by_name(tree).get(UNKNOWN) or tree[UNKNOWN].children:
        return f"Name the unknown leaf {UNKNOWN}, and give it any score, as in {UNKNOWN}=0."
    if scores_in(tree).sums != {0}:
        return "Write each leaf as one number."
    return None if _next_leaf(tree) else f"It has no leaf after {UNKNOWN}. Use gt.sweep instead."


def _together(ranges: list[Range]) -> Span:
    """Raising x only ever helps P1, so what we ask about holds in one unbroken stretch."""
    if not ranges:
        return NOWHERE
    return Span(ranges[0].low, ranges[-1].high, ranges[0].has_low, ranges[-1].has_high)


@lru_cache(maxsize=8)
def _ranges(strict: bool, tree: Tree) -> Sweep:
    return sweep(tree, UNKNOWN, strict=strict)


def _chosen_for(strict: bool, tree: Tree) -> Span:
    towards = tree.moves()[locate(tree, UNKNOWN)[0]]
    return _together([r for r in _ranges(strict, tree) if r.move == towards])


def _skipped_for(strict: bool, tree: Tree) -> Span:
    return _together([r for r in _ranges(strict, tree) if _next_leaf(tree) in r.skipped])


def _witness(right: Span, given: Span) -> Number:
    """An x on which the two disagree."""
    ends = sorted({0, *(end for s in (right, given) for end in (s.low, s.high) if abs(end) != INF)})
    tries = [*ends, ends[0] - 1, ends[-1] + 1]
    tries += [Span(low, high, False, False)._middle() for low in ends for high in ends]
    return next(x for x in tries if (x in right) != (x in given))


def _wrong_choice(strict: bool, tree: Tree, given: Span) -> str:
    x = _witness(_chosen_for(strict, tree), given)
    return f"Try x = {say(x)}. {choice_at(minimax, tree.with_leaf(UNKNOWN, x))}"


def _wrong_skip(strict: bool, tree: Tree, given: Span) -> str:
    x = _witness(_skipped_for(strict, tree), given)
    result = alphabeta(tree.with_leaf(UNKNOWN, x), strict=strict)
    return f"Try x = {say(x)}. {first_error(result, set(result.skipped) ^ {_next_leaf(tree)})}"


def _at_the_turn(strict: bool, tree: Tree) -> Picture:
    """The search at an x that just skips the next leaf, and at one that does not."""
    span = _skipped_for(strict, tree)
    turn = next((end for end in (span.low, span.high) if abs(end) != INF), 0)
    beyond = turn + (1 if (turn == span.high) == (turn in span) else -1)
    trees = {x: tree.with_leaf(UNKNOWN, x) for x in sorted((turn, beyond))}
    return draw({f"x = {say(x)}": alphabeta(tree, strict=strict) for x, tree in trees.items()})


def _grow_unknown(rng: random.Random, size: int) -> Tree | None:
    """Each answer has a threshold."""
    depth, branching = ((2, (2, 3)), (3, 2), (3, (2, 3)))[size - 1]
    tree = random_tree(depth, branching, seed=rng.getrandbits(32))
    if tree.size != (11, 15, 20)[size - 1]:
        return None
    place, leaf = rng.choice(list(leaves_of(tree).items())[:-1])
    if len({minimax(tree.with_leaf(place, x), record=False).move for x in (-10, 10)}) == 1:
        return None  # This is far quicker to see than all the ranges.
    tree = lettered(grafted(tree, place, changed(leaf, name=UNKNOWN, score=(0, 0))))
    spans = (answer(False, tree) for answer in (_skipped_for, _chosen_for))
    return tree if all(span not in (NOWHERE, ANYWHERE) for span in spans) else None


def _about_an_unknown(strict: bool = False) -> Kind:
    return Kind(
        name="unknown-leaf",
        chapter=5,
        title="An unknown leaf",
        rules=f"{TWO_PLAYERS} The score of one leaf, x, may be any number, whole or not. "
        f"{cutting_rule(strict)} {LEFTMOST}",
        parts=[
            Part(
                "For which x does the player at the root choose the child that leads to x?",
                partial(_chosen_for, strict),
                partial(_wrong_choice, strict),
                points=2,
            ),
            Part(
                "For which x does alpha-beta never read the next leaf after x?",
                partial(_skipped_for, strict),
                partial(_wrong_skip, strict),
                points=2,
            ),
        ],
        growers=[_grow_unknown],
        picture=partial(_at_the_turn, strict),
        allows_chance=True,
        needs=_lacks_an_unknown,
        unknown=UNKNOWN,
        variant=_about_an_unknown,
    )


def _span_of_leaves(tree: Tree) -> tuple[Number, Number]:
    scores = [payoffs[P1] for payoffs in scores_in(tree).leaves]
    return min(scores), max(scores)


def _grow_limited(rng: random.Random, size: int) -> Tree | None:
    """Leaves from 0 to 8, at least one chance node that is cut, and windows of whole numbers."""

    def leaf() -> Tree:
        return Tree("", P1, (), exact_payoffs(rng.randint(0, 8)))

    def outcome() -> Tree:
        return leaf() if size == 1 else Tree("", P2, (leaf(), leaf()), None)

    def toss() -> Tree:
        half, quarter = Fraction(1, 2), Fraction(1, 4)
        odds = (half, quarter, quarter) if size == 1 else (half, half)
        return Tree("", CHANCE, tuple([outcome() for _ in odds]), None, odds)

    tree = Tree("", P1, (leaf(), *(toss() for _ in range(3 if size == 3 else 2))), None)
    if _span_of_leaves(tree) != (0, 8):
        return None
    result = alphabeta(tree, scores=(0, 8))
    cuts_chance = any(isinstance(visit.cut, OutOfWindow) for visit in trace(result).rows)
    skipped = count_leaves(tree) - result.leaves
    return tree if cuts_chance and size <= skipped <= size + 1 else None


def _about_chance(strict: bool = False, scores: tuple[Number, Number] | None = None) -> Kind:
    def limits(tree: Tree) -> tuple[Number, Number]:
        return scores or _span_of_leaves(tree)

    def search(tree: Tree) -> Result:
        return alphabeta(tree, strict=strict, scores=limits(tree))

    return Kind(
        name="chance-pruning",
        chapter=18,
        title="Pruning under chance",
        limits=lambda tree: "Every leaf lies from {} to {}.".format(*map(say, limits(tree))),
        rules=f"{TWO_PLAYERS} A round node is chance, with the probabilities shown. Use the limits "
        f"to cut at and below chance nodes. {cutting_rule(strict)}",
        parts=[root_value(minimax), skipped_leaves("alpha-beta", search)],
        growers=[_grow_limited],
        search=search,
        allows_chance=True,
        variant=_about_chance,
    )


KINDS = [_about_windows(), _about_an_unknown(), _about_chance()]
