"""Multi-player pruning as the chapters teach it, and its variants.

`gt.maxn` prunes a little more, since it lets any ancestor's bound block a best. A student cannot
know that, so the keys of by-hand problems come from here. The checker uses the same search in
every convention that it accepts, and with a condition left out to model a mistake.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from gtbook.search.bounds import Bounds
from gtbook.search.events import Enter
from gtbook.search.maxn import maxn
from gtbook.search.reasons import Above, Inequality, LostBet
from gtbook.search.record import Record
from gtbook.search.result import Result
from gtbook.search.run import Line
from gtbook.state import Number, Payoffs
from gtbook.trees.tree import Place, Tree
from gtbook.trees.walking import leaves_of


@dataclass(frozen=True)
class Rule:
    """`method` is "immediate", "shallow", "last-branch", "speculative" or "deep"."""

    method: str
    counts_won: bool = False  # the points that the players have already won
    # Each of these conditions can be left out, which is a mistake.
    needs_blocked: bool = True
    searches_again: bool = True
    skips_own_bound: bool = True
    first_wins_ties: bool = True
    deep_keeps: str = "all"  # of the bounds; or only each player's "latest", or the "nearest"
    # These are conventions. They change which leaves are read, and never the value.
    strict: bool = False  # A sum that only equals the limit does not cut.
    cuts_immediately: bool = True
    hands_up_best: bool = False  # A node that is cut hands up its best so far, and not None.
    settles_at_once: bool = False  # A lost bet does not wait for the last child.
    as_coded: bool = False  # It tests after the last child too, and doubts every cut under a bet.
    uses_any_ancestor: bool = False  # as `gt.maxn` does

    def conventions(self) -> Iterator["Rule"]:
        names = ["strict", "cuts_immediately", "hands_up_best"]
        names += ["as_coded"] * (self.method in ("last-branch", "speculative", "deep"))
        names += ["settles_at_once"] * (self.method == "speculative")
        for values in itertools.product((False, True), repeat=len(names)):
            yield replace(self, **dict(zip(names, values, strict=True)))  # type: ignore[arg-type]

    def reaches(self, score: Number, limit: Number) -> bool:
        return score > limit or (score == limit and not self.strict)

    def usable(self, above: Above, me: int) -> Above:
        """The bounds that compete with the mover's own score. The nearest is last."""
        if not self.skips_own_bound:
            return above
        if self.uses_any_ancestor or self.method == "deep":
            return tuple(bound for bound in above if bound[0] != me)
        players = [me]
        for player, _ in reversed(above):
            if player in players:
                break
            players.append(player)
        return above[len(above) + 1 - len(players) :]

    def is_blocked(self, best: Payoffs, above: Above) -> bool:
        """Whether a player higher up already has as much as this tuple would give them."""
        judges = above if self.uses_any_ancestor else above[-1:]
        return any(self.reaches(score, best[player]) for player, score in judges)

    def handed_down(self, above: Above, me: int, best: Payoffs, is_last: bool) -> Above:
        """The bounds that a child gets. `best` is empty until the first child is done."""
        mine = ((me, best[me]),) if best and self.method != "immediate" else ()
        if self.method == "deep":
            kept = {"all": above, "latest": tuple(b for b in above if b[0] != me), "nearest": ()}
            return kept[self.deep_keeps] + mine if mine else above
        inherited = self.usable(above, me) if self.uses_any_ancestor else above[-1:]
        may_hand_on = self.method == "speculative" or (self.method == "last-branch" and is_last)
        if best and may_hand_on and (not self.needs_blocked or self.is_blocked(best, inherited)):
            return inherited + mine
        return mine

    def claims(self, bounds: Above, node: Tree, best: Payoffs) -> list[Number]:
        """The scores that are added up: the bounds, the mover's best, and what others have won."""
        me = cast(int, node.player)
        scores = [*bounds, *([(me, best[me])] if best else [])]
        won = enumerate(node.estimate or ()) if self.counts_won else ()
        return [score for _, score in scores] + [n for p, n in won if p not in dict(scores)]

    def reason_to_cut(
        self, above: Above, node: Tree, best: Payoffs, limits: Bounds
    ) -> Above | None:
        """The fewest bounds that allow a cut, which may be none at all; or None if there is no cut.

        >>> node = gt.tree("P3[(4,2,4), (0,5,5)]")
        >>> Rule("speculative").reason_to_cut(((0, 5), (1, 3)), node, (4, 2, 4), Bounds(10))
        ((0, 5), (1, 3))
        """
        bounds = self.usable(above, cast(int, node.player))
        if not best:  # On entering a node, even its own mover's bound can cut it.
            groups = [above] if self.counts_won and above else []
        elif self.method == "deep":
            groups = [(bound,) for bound in reversed(bounds)] + [()] * self.cuts_immediately
        else:
            groups = [
                bounds[start:] for start in reversed(range(len(bounds) + self.cuts_immediately))
            ]
        for group in groups:
            claims = self.claims(group, node, best)
            bystanders = (len(best) - len(claims)) * limits.minp
            if self.reaches(sum(claims) + bystanders, limits.maxsum):
                return group
        return None


class _Answer(NamedTuple):
    """A node's tuple and line. A node that is cut says how many bounds the cut needed."""

    value: Payoffs | None
    line: Line = ()
    bounds_used: int = 0


class TaughtSearch:
    """It searches at once. Afterwards it has the root's `value` and `line`, and its `reads`."""

    def __init__(self, rule: Rule, tree: Tree, limits: Bounds, log: Record | None = None) -> None:
        self._rule, self._limits, self._log = rule, limits, log
        self.reads: list[Place] = []
        self.below_lost_bets: list[Place] = []  # the leaves of the children that are searched again
        self.value, self.line, _ = self._search(tree, (), ())

    def _search(self, node: Tree, place: Place, above: Above) -> _Answer:
        log, rule = self._log, self._rule
        if log:
            log.enter(node, above)
        if not node.children:
            self.reads.append(place)
            if log:
                log.read(node.payoffs(), "end")
            return _Answer(node.payoffs())
        if rule.counts_won and rule.reason_to_cut(above, node, (), self._limits):
            return _Answer(None, (), 1)

        me = cast(int, node.player)
        best: Payoffs = ()
        chosen, line, bets = 0, cast(Line, ()), list[tuple[int, Above]]()

        def try_child(i: int, bounds: Above, is_last: bool = True) -> None:
            nonlocal best, chosen, line
            if log:
                log.toward(node.moves()[i])
            value, rest, bounds_used = self._search(node.children[i], (*place, i), bounds)
            is_a_bet = len(bounds) > 1 and bounds_used >= (1 if rule.as_coded else 2)
            if is_a_bet and rule.method != "deep":
                bets.append((i, bounds[-1:]))
                value = value if is_last or not rule.searches_again else None
            # The earlier child wins a tie, even if it is searched later.
            wins_a_tie = (i < chosen) == rule.first_wins_ties
            if value and (
                not best or value[me] > best[me] or (value[me] == best[me] and wins_a_tie)
            ):
                best, chosen, line = value, i, (node.moves()[i], *rest)
                if log:
                    log.improve(best)

        def search_again() -> None:
            are_lost = bets and rule.searches_again and not rule.is_blocked(best, above)
            while bets and are_lost:
                i, old = bets.pop(0)
                if log:
                    log.again(i, LostBet(best, old[0][1], (above[-1][0],)))
                self.below_lost_bets += [(*place, i, *at) for at in leaves_of(node.children[i])]
                try_child(i, old)

        for i in range(len(node.children)):
            is_last = i == len(node.children) - 1
            try_child(i, rule.handed_down(above, me, best, is_last), is_last)
            if rule.settles_at_once:
                search_again()
            if is_last and not rule.as_coded:
                break
            if best and (bounds := rule.reason_to_cut(above, node, best, self._limits)) is not None:
                if log:
                    log.cut(best, self._inequality(bounds, best, me))
                if bounds:
                    return self._refused(best, line, bounds, len(bounds))
                break  # An immediate cut leaves the node's tuple exact.
        if bets and rule.is_blocked(best, above):
            return self._refused(best, line, above[-1:], 0)
        search_again()
        if log:
            log.leave(best)
        return _Answer(best, line)

    def _inequality(self, bounds: Above, best: Payoffs, me: int) -> Inequality:
        maxsum, others = self._limits.maxsum, (len(best) - 1 - len(bounds)) * self._limits.minp
        if bounds:
            return Inequality(bounds, best[me], others, maxsum, False)
        return Inequality((), best[me], 0, maxsum - others, False)

    def _refused(self, best: Payoffs, line: Line, by: Above, bounds_used: int) -> _Answer:
        if self._log:
            self._log.leave(None, sorted(player for player, _ in by))
        return _Answer(best if self._rule.hands_up_best else None, line, bounds_used)


def taught_search(method: str, tree: Tree) -> Result:
    """The search that a student should make by hand, with its record."""
    search = TaughtSearch(Rule(method), tree, Bounds.of(tree), log := Record(tree))
    return Result(
        method=f"{method} pruning",
        value=search.value,
        line=search.line,
        leaves=len(search.reads),
        nodes=sum(isinstance(event, Enter) for event in log.events),
        record=log,
    )


_TEN_POINTS = Bounds(10)


def leaves_read(rule: Rule, tree: Tree, limits: Bounds = _TEN_POINTS) -> set[Place]:
    return set(TaughtSearch(rule, tree, limits).reads)


def skipped_by_each_reading(method: str, tree: Tree) -> list[set[str]]:
    """What the chapter's words, the chapter's function and the library skip. All are sound."""
    bounds = Bounds.of(tree)
    rules = Rule(method), Rule(method, as_coded=True)
    reads = [leaves_read(rule, tree, bounds) for rule in rules]
    reads.append(maxn(tree, prune=method, bounds=bounds, record=True)._recorded().scored())
    leaves = leaves_of(tree)
    return [{leaves[place].name for place in leaves.keys() - read} for read in reads]
