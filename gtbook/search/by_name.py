"""The searches by name, for the command line and for the menus of controls."""

from collections.abc import Callable
from functools import partial

from gtbook.errors import require_known
from gtbook.search.alphabeta import alphabeta
from gtbook.search.deep import deep, first_attempt
from gtbook.search.maxn import ALL_PRUNINGS, maxn
from gtbook.search.minimax import minimax
from gtbook.search.paranoid import paranoid
from gtbook.search.result import Result
from gtbook.search.uct import uct
from gtbook.trees.tree import Tree, scores_in

SEARCHES: dict[str, Callable[..., Result]] = {
    "minimax": minimax,
    "alphabeta": alphabeta,
    "maxn": maxn,
    **{name: partial(maxn, prune=name) for name in ALL_PRUNINGS},
    "paranoid": paranoid,
    "uct": uct,
    "deep": deep,
    "first-attempt": first_attempt,
}
UNSOUND = ("deep", "first-attempt")


def search_named(name: str) -> Callable[..., Result]:
    require_known(name, SEARCHES, "method")
    return SEARCHES[name]


def plain_method(tree: Tree) -> str:
    """Minimax where it applies, and else max^n."""
    return "minimax" if tree.players == 2 and len(scores_in(tree).sums) == 1 else "maxn"
