"""Explaining which leaves a search skips: all its cuts, or the first leaf that a student missed."""

import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

from gtbook.display.pictures.sentences import Narrator, say
from gtbook.display.pictures.story import Story
from gtbook.scores import average, probabilities
from gtbook.search.bounds import Bounds
from gtbook.search.events import Again, Cut, Enter, Event, Improve, Leave, Read
from gtbook.search.reasons import Above, Stakes, Window
from gtbook.search.result import Result
from gtbook.state import CHANCE, Mover, player_name
from gtbook.trees.tree import Place, Tree, node_at
from gtbook.trees.walking import is_at_or_below, leaves_of
from gtbook.words import listed


def cuts_told(result: Result) -> list[str]:
    """The stepper's sentence for each cut, and for each lost bet."""
    story = Story(result)
    return [
        f"At {story.words.node(step.event.place)}: {step.sentence}"
        for step in story.steps
        if isinstance(step.event, Cut | Again)
    ]


def first_error(result: Result, claimed: set[str], shallow: bool = False) -> str:
    """Why the leftmost leaf on which the claim is wrong is read, or is not.

    `shallow` says that the search never hands on its parent's bound.
    """
    record, skipped = result._recorded(), set(result.skipped)
    assert isinstance(record.root, Tree)
    leaves = {leaf.name: place for place, leaf in leaves_of(record.root).items()}
    if inner := sorted(claimed - leaves.keys()):
        return f"{inner[0]} is not a leaf. Name only leaves."
    name = next(name for name in leaves if (name in claimed) != (name in skipped))
    return why_read_or_not(result, leaves[name], shallow)


def why_read_or_not(
    result: Result, place: Place, shallow: bool, limits: Bounds | None = None
) -> str:
    """The same for the leaf at a place. Without `limits`, those of the tree itself apply."""
    record = result._recorded()
    assert isinstance(record.root, Tree)
    name, words = node_at(record.root, place).name, Narrator(record)
    is_skipped = place not in record.scored()
    before = list(itertools.takewhile(lambda event: event.place != place, record.events))
    on_the_way = [event for event in before if is_at_or_below(place, event.place)]
    cuts = [event for event in on_the_way if isinstance(event, Cut)]
    if is_skipped and not cuts:
        return f"{name} is never read, as the way to it has the probability 0."
    if is_skipped:
        cut = max(reversed(cuts), key=lambda event: len(event.place))
        return f"{name} is never read. At {words.node(cut.place)}: {words.cut(cut, skips=True)}"
    if cuts:
        again = next(event for event in reversed(on_the_way) if isinstance(event, Again))
        return f"{name} is skipped at first, but read later. {words.again(again)}"
    if not any(isinstance(event, Read) for event in before):
        return f"{name} is read: it is the very first leaf, so nothing is known yet."
    # The search turned towards this leaf at the lowest node where it had another child behind it.
    fork = place[: max(depth for depth, child in enumerate(place) if child)]
    if record.states[fork].player is CHANCE:
        return f"{name} is read. {_why_chance_goes_on(words, before, fork)}"
    why = _why_it_goes_on(words, on_the_way, fork, limits, shallow, not result.sound)
    return f"{name} is read. {why}"


class _Standing(NamedTuple):
    """What a node was handed, and what it had found, when the search went on below it."""

    handed: Any
    best: Any
    window: Window | None


def _standing(events: Sequence[Event], place: Place) -> _Standing:
    standing = _Standing(None, None, None)
    for event in events:
        if event.place == place and isinstance(event, Enter):
            standing = _Standing(event.why, None, None)
        elif event.place == place and isinstance(event, Improve):
            standing = _Standing(standing.handed, event.value, event.why)
    return standing


def _why_chance_goes_on(words: Narrator, events: Sequence[Event], place: Place) -> str:
    scores, handed = words.record.scores, _standing(events, place).handed
    if not scores:
        return f"Without limits on the scores, {words.node(place)} needs all its outcomes."
    odds = probabilities(words.record.states[place])
    seen = {
        event.place[-1]: event.value
        for event in events
        if isinstance(event, Read | Leave) and event.place[:-1] == place
    }
    least, most = (average(odds, [seen.get(i, end) for i in range(len(odds))]) for end in scores)
    return (
        f"{words.node(place)} can still average anything from {say(least)} to {say(most)}, and "
        f"that reaches into its window, from α = {say(handed.alpha)} to β = {say(handed.beta)}."
    )


def _why_points_are_left(stakes: Stakes, me: int, own: Any) -> str:
    left = stakes.spare - (own - stakes.won[me])
    if not stakes.above or stakes.above[0][0] == me:
        return f"No other player's bound applies, and that leaves {say(left)} of the spare points."
    [(rival, bound)] = stakes.above
    return (
        f"That leaves {say(left)} of the spare points, so {player_name(rival)} could still get "
        f"{say(stakes.won[rival])} + {say(left)}, which is more than {say(bound)}."
    )


def _why_it_goes_on(
    words: Narrator,
    events: Sequence[Event],
    place: Place,
    limits: Bounds | None,
    shallow: bool,
    deep: bool,
) -> str:
    handed, best, window = _standing(events, place)
    me = words.record.states[place].player
    start = f"At {words.node(place)}, {player_name(me)} has {say(best)} so far."
    if window:
        alpha, beta = map(say, window)
        if alpha == beta:
            return f"{start} α and β are both {alpha}, and a tie does not cut."
        return f"{start} The window is still open: α = {alpha} is below β = {beta}."
    if isinstance(handed, Stakes) and me is not CHANCE:
        return f"{start} {_why_points_are_left(handed, me, best[me])}"
    usable = _largest_of_a_rival(handed, me) if deep else _of_different_players(handed, me)
    if not usable:
        return f"{start} No other player's bound can be added to that here."
    assert isinstance(words.record.root, Tree)
    bounds = limits or Bounds.of(words.record.root)
    scores = [score for _, score in usable] + [best[me]]
    if bounds.minp and len(best) > len(scores):
        scores.append((len(best) - len(scores)) * bounds.minp)
    theirs = listed(f"{player_name(player)}'s {say(score)}" for player, score in usable)
    added = f"{' + '.join(map(say, scores))} = {say(sum(scores))}".replace("+ −", "− ")
    too_little = f"With {theirs} that makes {added}, which is less than {say(bounds.maxsum)}."
    if deep or len(handed) > 1 or not _standing(events, place[:-1]).handed:
        return f"{start} {too_little}"
    return f"{start} {too_little} {_held_back(words, events, place, shallow)}"


def _largest_of_a_rival(bounds: Above, me: Mover) -> Above:
    """Deep pruning tries each bound alone."""
    rivals = [(player, score) for player, score in bounds if player != me]
    return (max(rivals, key=lambda bound: bound[1]),) if rivals else ()


def _of_different_players(bounds: Above, me: Mover) -> Above:
    """The nearest bounds, as far up as each is a further player's."""
    players, count = {me}, 0
    for player, _ in reversed(bounds):
        if player in players:
            break
        players.add(player)
        count += 1
    return bounds[len(bounds) - count :]


def _held_back(words: Narrator, events: Sequence[Event], place: Place, shallow: bool) -> str:
    """Why the grandparent's bound did not come down to a node."""
    parent = _standing(events, place[:-1])
    player, score = parent.handed[-1]
    start = f"{player_name(player)}'s {say(score)} does not come down this far"
    if shallow:
        return f"{start}: shallow pruning uses only the parent's bound."
    for node in place[:-1], place:
        if words.record.states[node].player == player:
            return f"{start}: {player_name(player)} also moves at {words.node(node)}."
    if any(isinstance(event, Again) and event.place == place[:-1] for event in events):
        return f"{start} in a second search."
    if parent.best[player] > score:
        best = f"the best at {words.node(place[:-1])}, {say(parent.best)}"
        return f"{start}: {best}, gives {player_name(player)} more than that, so it is not blocked."
    return f"{start}: {words.node(place)} is not the last child of {words.node(place[:-1])}."
