"""Sentences about a node of a case's tree. They are true whatever the reader's function did."""

from gtbook.display.pictures.sentences import say
from gtbook.state import CHANCE, player_name
from gtbook.trees.tree import Place, changed, node_at, walk
from gtbook.tutor.diagnosing.search_cases import SearchCase
from gtbook.tutor.problems.cuts import why_read_or_not
from gtbook.words import counted, joined


def turn(case: SearchCase, place: Place) -> str:
    is_chance = node_at(case.tree, place).player is CHANCE
    whose = "chance decides" if is_chance else f"it is {case.mover_at(place)}'s turn"
    return f"At {case.name_of(place)} {whose}."


def worth(case: SearchCase, place: Place) -> str:
    """As in "B is worth 3 for P1", which is only part of a sentence."""
    side = "" if case.gives_tuples else f" for {player_name(case.side)}"
    return f"{case.name_of(place)} is worth {' or '.join(map(say, case.worths(place)))}{side}"


def choice(case: SearchCase, place: Place) -> str:
    """How a node gets its value from its children's."""
    node, mover = node_at(case.tree, place), case.mover_at(place)
    if node.player is CHANCE:
        rule = f"Each child counts by its probability, {say(node.probabilities())}"
    elif case.gives_tuples:
        rule = f"{mover} takes the tuple in which {mover}'s own score is largest"
    else:
        rule = (
            f"{mover} takes the {'largest' if case.backed_up(node, [0, 1]) else 'smallest'} score"
        )
    rule = rule[0].upper() + rule[1:]  # A mover may be "an opponent".
    return f"{rule}, so {worth(case, place)}." if case.is_sound else f"{rule}, the first on a tie."


def stopping(case: SearchCase, place: Place) -> str:
    """Whether a search without cuts stops at a node, and why."""
    node, name, ply = node_at(case.tree, place), case.name_of(place), len(place)
    if not node.children:
        return f"At {name} the game is over, and {worth(case, place)}."
    down = f"{counted(ply, 'ply', 'plies')} down" if ply else "the root"
    then = f"its estimate counts: {worth(case, place)}"
    return joined(
        f"{name} is {down}, and the search has depth {case.depth}.",
        case.why_it_stops(node, ply),
        f"So {then if place in case.horizon else 'its moves must be tried'}.",
    )


def reading(case: SearchCase, leaf: Place) -> str:
    """Why the library's search reads a leaf or skips it, where the function must prune."""
    if not case.prunes:
        return ""
    is_shallow = case.result.method.startswith("shallow")
    return f"By the rule, {why_read_or_not(case.result, leaf, is_shallow, case.limits)}"


def repetition(case: SearchCase, place: Place) -> str:
    """It is empty unless an inner node is the same position as an earlier one."""
    node = changed(node_at(case.tree, place), name="")
    first = next(where for where, other in walk(case.tree) if changed(other, name="") == node)
    words = f"is the same position as {case.name_of(first)}, which came earlier"
    return f"{case.name_of(place)} {words}." if node.children and first != place else ""
