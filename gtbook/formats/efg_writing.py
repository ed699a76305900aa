"""Writing Gambit's .efg, so that Gambit and OpenSpiel see the same game."""

import functools
import itertools
import re
import warnings
from collections import Counter
from collections.abc import Sequence

from gtbook.scores import INF, show
from gtbook.state import CHANCE, player_name
from gtbook.trees.tree import Tree, scores_in
from gtbook.words import brief, joined

# OpenSpiel merges the branches of a node that share a label. So a child with no name of its own is
# labelled with its place as well, as in "#2". A file with this comment says so to our reader.
NUMBERED = "Labels that end in # and a number were numbered by gtbook to tell them apart."
PLACE = re.compile(r"(?:^| )#\d+\Z")


def write_efg(tree: Tree) -> str:
    scores = scores_in(tree)
    if scores.estimates or any(abs(x) == INF for payoffs in scores.leaves for x in payoffs):
        raise ValueError(".efg cannot hold estimates or infinite scores. Save as .tree instead.")
    numbers = {mover: itertools.count(1) for mover in (None, CHANCE, *range(tree.players))}
    name = _quote(tree.name)  # Any other node's name is the label of the action that leads to it.
    lines, names, is_numbered = [], {tree.name}, False
    for node in tree.nodes():
        if node.children:
            own = tuple([child.name for child in node.children])
            labels = _labels(own)
            names.update(own)
            is_numbered = is_numbered or labels != own
            lines.append(_choice(node, name, next(numbers[node.player]), labels))
        else:
            payoffs = ", ".join(map(show, node.payoffs()))
            lines.append(f't {name} {next(numbers[None])} "" {{ {payoffs} }}')
        name = '""'
    _warn_of_awkward(names)
    players = " ".join(_quote(player_name(player)) for player in range(tree.players))
    head = [f'EFG 2 R "" {{ {players} }}', _quote(NUMBERED if is_numbered else ""), ""]
    return "\n".join(head + lines) + "\n"


def _choice(node: Tree, name: str, number: int, labels: Sequence[str]) -> str:
    actions = list(map(_quote, labels))
    if node.player is not CHANCE:
        return f'p {name} {node.player + 1} {number} "" {{ {" ".join(actions)} }} 0'
    pairs = zip(actions, node.probabilities(), strict=True)
    return f'c {name} {number} "" {{ {" ".join(f"{action} {p}" for action, p in pairs)} }} 0'


@functools.lru_cache(maxsize=256)
def _labels(names: tuple[str, ...]) -> tuple[str, ...]:
    uses = Counter(names)
    return tuple(
        name if name and uses[name] == 1 and not PLACE.search(name) else joined(name, f"#{place}")
        for place, name in enumerate(names, 1)
    )


def _warn_of_awkward(names: set[str]) -> None:
    awkward = sorted(
        name
        for name in names
        if name != " ".join(name.split()) or '"' in name or not name.isprintable()
    )
    if awkward:
        warnings.warn(
            f"gtbook reads this file back, but Gambit or OpenSpiel may refuse the name "
            f"{brief(awkward[0])!r}. Avoid quotes, line breaks, and outer or doubled spaces.",
            stacklevel=4,
        )


def _quote(name: str) -> str:
    if name.endswith("\\") or "\r" in name or "\0" in name:
        raise ValueError(f".efg cannot hold the name {brief(name)!r}. Save as .tree instead.")
    return '"' + name.replace('"', '\\"') + '"'
