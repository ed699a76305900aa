"""Shallow, last-branch and speculative pruning exactly as chapters 09, 11 and 12 teach them.

`gt.maxn` prunes a little more, since it lets any ancestor's bound block a best. A student cannot
know that, so the keys come from here. A `Rule` can also leave a condition out, which is how the
dealer finds trees on which that condition matters.
"""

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


class Rule(NamedTuple):
    method: str
    needs_blocked: bool = True
    searches_again: bool = True
    # The chapters' functions also test for a cut after the last child, and they count any cut
    # under a bet as doubtful. In rare trees that changes what is read.
    as_coded: bool = False


def taught_search(method: str, tree: Tree) -> Result:
    """The search that a student should make by hand, with its record."""
    bounds, log = Bounds.of(tree), Record(tree)
    search = _Search(Rule(method), bounds.maxsum, bounds.minp, log)
    value, line, _ = search.node(tree, (), ())
    return Result(
        method=f"{method} pruning",
        value=value,
        line=line,
        leaves=len(search.reads),
        nodes=sum(isinstance(event, Enter) for event in log.events),
        record=log,
    )


def leaves_read(rule: Rule, tree: Tree, maxsum: Number = 10, minp: Number = 0) -> set[Place]:
    search = _Search(rule, maxsum, minp, None)
    search.node(tree, (), ())
    return set(search.reads)


def skipped_by_each_reading(method: str, tree: Tree) -> list[set[str]]:
    """What the chapter's words, the chapter's function and the library skip. All are sound."""
    bounds = Bounds.of(tree)
    rules = Rule(method), Rule(method, as_coded=True)
    reads = [leaves_read(rule, tree, bounds.maxsum, bounds.minp) for rule in rules]
    reads.append(maxn(tree, prune=method, bounds=bounds, record=True)._recorded().scored())
    leaves = leaves_of(tree)
    return [{leaves[place].name for place in leaves.keys() - read} for read in reads]


class _Answer(NamedTuple):
    """A node's tuple and line; or no tuple, and how many bounds its cut needed."""

    value: Payoffs | None
    line: Line = ()
    bounds_used: int = 0


class _Search:
    def __init__(self, rule: Rule, maxsum: Number, minp: Number, log: Record | None) -> None:
        self.rule, self.maxsum, self.minp, self.log = rule, maxsum, minp, log
        self.reads: list[Place] = []

    def node(self, node: Tree, place: Place, above: Above) -> _Answer:
        log, rule = self.log, self.rule
        if log:
            log.enter(node, above)
        if not node.children:
            self.reads.append(place)
            if log:
                log.read(node.payoffs(), "end")
            return _Answer(node.payoffs())

        me = cast(int, node.player)
        best: Payoffs = ()
        chosen, line, bets = 0, cast(Line, ()), list[tuple[int, Above]]()

        def try_child(i: int, bounds: Above) -> int:
            nonlocal best, chosen, line
            if log:
                log.toward(node.moves()[i])
            value, rest, bounds_used = self.node(node.children[i], (*place, i), bounds)
            # The earlier child wins a tie, even if it is searched later.
            if value and (not best or (value[me], -i) > (best[me], -chosen)):
                best, chosen, line = value, i, (node.moves()[i], *rest)
                if log:
                    log.improve(best)
            return bounds_used

        for i in range(len(node.children)):
            is_last = i == len(node.children) - 1
            mine = ((me, best[me]),) if best else ()
            hands_on = bool(best and above) and self.hands_on(best, above, is_last)
            bounds_used = try_child(i, above[-1:] + mine if hands_on else mine)
            if hands_on and bounds_used >= (1 if rule.as_coded else 2):
                bets.append((i, mine))
            why = self.reason_to_cut(best, me, above) if rule.as_coded or not is_last else None
            if why and log:
                log.cut(best, why)
            if why and why.bounds:
                return self.refused(why.bounds, len(why.bounds))
            if why:  # An immediate cut leaves the node's tuple exact.
                break
        if bets and _is_blocked(best, above):
            return self.refused(above[-1:], 0)
        for i, old in bets if rule.searches_again else ():
            if log:
                log.again(i, LostBet(best, old[0][1], (above[-1][0],)))
            try_child(i, old)
        if log:
            log.leave(best)
        return _Answer(best, line)

    def hands_on(self, best: Payoffs, above: Above, is_last: bool) -> bool:
        """Whether a child gets its grandparent's bound too."""
        method = self.rule.method
        is_in_place = method == "speculative" or (method == "last-branch" and is_last)
        return is_in_place and (_is_blocked(best, above) or not self.rule.needs_blocked)

    def reason_to_cut(self, best: Payoffs, me: int, above: Above) -> Inequality | None:
        """The immediate test; then the parent's bound; then the grandparent's as well."""
        players, claimed = {me}, best[me]
        most = self.maxsum - (len(best) - 1) * self.minp
        if claimed >= most:
            return Inequality((), claimed, 0, most, False)
        for count, (player, score) in enumerate(reversed(above), 1):
            if player in players:
                break
            players.add(player)
            claimed += score
            bystanders = (len(best) - len(players)) * self.minp
            if claimed + bystanders >= self.maxsum:
                return Inequality(above[-count:], best[me], bystanders, self.maxsum, False)
        return None

    def refused(self, by: Above, bounds_used: int) -> _Answer:
        if self.log:
            self.log.leave(None, sorted(player for player, _ in by))
        return _Answer(None, (), bounds_used)


def _is_blocked(best: Payoffs, above: Above) -> bool:
    player, score = above[-1]
    return best[player] <= score
