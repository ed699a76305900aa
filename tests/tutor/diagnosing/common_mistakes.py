"""Right and wrong answers to the algorithm exercises, in the styles that students use.

The answers are model-written, without sight of the checker, from the exercises' contracts and a
list of common mistakes. Each wrong answer makes one mistake, under its number in that list:

 1. Max and min are swapped, or both sides maximise.
 2. The value is from the wrong player's side.
 3. The turn is taken from the depth, not from the state.
 4. The depth is off by one.
 5. A game that ends above the depth limit is evaluated, or crashes.
 6. The best score starts at a finite number, or no move comes back when all lose.
 7. The move returned is not the one that earns the value.
 8. Nothing is pruned, or the window is not narrowed at the root, or not passed down.
 9. The window is shared between nodes, or not flipped in negamax.
10. A cut child's bound is taken for a tie at the root.
11. A table ignores bounds or depth.
12. Max^n takes the largest of each score, compares whole tuples, or always serves P1.
13. Max^n prunes deeply, or adds a player's bound to their own score.
14. Last-branch skips the test for being blocked, or speculative never searches again.
"""

import math
from operator import itemgetter

import gtbook as gt

INF = math.inf


def sign(state):
    return 1 if state.player == gt.P1 else -1


def better(state, value, best):
    return value > best if state.player == gt.P1 else value < best


def ab_value(state, alpha, beta):
    """The textbook's fail-soft value without a move, for answers that treat the root apart."""
    if not state.moves():
        return state.payoffs()[0]
    v = -INF if state.player == gt.P1 else INF
    for move in state.moves():
        score = ab_value(state.play(move), alpha, beta)
        if state.player == gt.P1:
            v = max(v, score)
            alpha = max(alpha, v)
        else:
            v = min(v, score)
            beta = min(beta, v)
        if alpha >= beta:
            break
    return v


# Right answers


def minimax_loop(state):
    if len(state.moves()) == 0:
        return state.payoffs()[0], None
    best, best_move = None, None
    for move in state.moves():
        value, _ = minimax_loop(state.play(move))
        if best is None or better(state, value, best):
            best, best_move = value, move
    return best, best_move


def minimax_textbook(state):
    def value(s):
        if not s.moves():
            return s.payoffs()[0], None
        return max_value(s) if s.player == gt.P1 else min_value(s)

    def max_value(s):
        v, move = -INF, None
        for a in s.moves():
            v2, _ = value(s.play(a))
            if v2 >= v:
                v, move = v2, a
        return v, move

    def min_value(s):
        v, move = INF, None
        for a in s.moves():
            v2, _ = value(s.play(a))
            if v2 <= v:
                v, move = v2, a
        return v, move

    return value(state)


def minimax_value_twice(state):
    def value(s):
        scores = [value(s.play(m)) for m in s.moves()]
        if not scores:
            return s.payoffs()[0]
        return max(scores) if s.player == 0 else min(scores)

    target = value(state)
    return target, next((m for m in state.moves() if value(state.play(m)) == target), None)


def minimax_memoised(state):
    memo = {}

    def solve(s):
        if s.key() not in memo:
            options = [(solve(s.play(m))[0], m) for m in s.moves()]
            pick = max if s.player == 0 else min
            memo[s.key()] = pick(options, key=itemgetter(0)) if options else (s.payoffs()[0], None)
        return memo[s.key()]

    return solve(state)


def limited_comprehension(state, depth, evaluate):
    if not state.moves():
        return state.payoffs()[0], None
    if depth == 0:
        return evaluate(state), None
    scores = {
        m: limited_comprehension(state.play(m), depth - 1, evaluate)[0] for m in state.moves()
    }
    move = (max if state.player == gt.P1 else min)(scores, key=scores.get)
    return scores[move], move


class Agent:
    def __init__(self, limit, evaluate):
        self.limit = limit
        self.evaluate = evaluate

    def search(self, state, ply=0):
        moves = list(state.moves())
        if not moves or ply >= self.limit:
            return (self.evaluate(state) if moves else state.payoffs()[0]), None
        values = [self.search(state.play(m), ply + 1)[0] for m in moves]
        best = min(values) if state.player else max(values)
        return best, moves[values.index(best)]


def limited_class(state, depth, evaluate):
    return Agent(depth, evaluate).search(state)


def limited_memoised(state, depth, evaluate, memo=None):
    memo = {} if memo is None else memo
    if not state.moves():
        return state.payoffs()[0], None
    if depth <= 0:
        return evaluate(state), None
    key = state.key(), depth
    if key not in memo:
        options = [
            (limited_memoised(state.play(m), depth - 1, evaluate, memo)[0], m)
            for m in state.moves()
        ]
        memo[key] = sorted(options, key=lambda o: sign(state) * o[0])[-1]
    return memo[key]


def limited_pruning(state, depth, evaluate, alpha=-INF, beta=INF):
    if not state.moves():
        return state.payoffs()[0], None
    if depth == 0:
        return evaluate(state), None
    best, choice = None, None
    for move in state.moves():
        v, _ = limited_pruning(state.play(move), depth - 1, evaluate, alpha, beta)
        if best is None or better(state, v, best):
            best, choice = v, move
        alpha, beta = (max(alpha, v), beta) if state.player == 0 else (alpha, min(beta, v))
        if alpha >= beta:
            break
    return best, choice


def ab_root_apart(state):
    if not state.moves():
        return state.payoffs()[0], None
    best, choice = -sign(state) * INF, state.moves()[0]
    for move in state.moves():
        window = (best, INF) if state.player == gt.P1 else (-INF, best)
        v = ab_value(state.play(move), *window)
        if better(state, v, best):
            best, choice = v, move
    return best, choice


def ab_fail_hard(state, alpha=-INF, beta=INF):
    moves = state.moves()
    if not moves:
        return max(alpha, min(beta, state.payoffs()[0])), None
    choice = moves[0]
    for move in moves:
        score, _ = ab_fail_hard(state.play(move), alpha, beta)
        if state.player == gt.P1:
            if score >= beta:
                return beta, move
            if score > alpha:
                alpha, choice = score, move
        else:
            if score <= alpha:
                return alpha, move
            if score < beta:
                beta, choice = score, move
    return (alpha if state.player == gt.P1 else beta), choice


def ab_strict(state, a=float("-inf"), b=float("inf")):
    if not state.moves():
        return state.payoffs()[0], None
    result = None
    for m in state.moves():
        v = ab_strict(state.play(m), a, b)[0]
        if result is None or better(state, v, result[0]):
            result = (v, m)
        if state.player == 0:
            if v > b:
                return result
            a = max(a, v)
        else:
            if v < a:
                return result
            b = min(b, v)
    return result


def ab_negamax(state):
    def negamax(s, alpha, beta, colour):
        if not s.moves():
            return colour * s.payoffs()[0], None
        if sign(s) != colour:
            v, move = negamax(s, -beta, -alpha, -colour)
            return -v, move
        best, choice = -INF, s.moves()[0]
        for move in s.moves():
            v, _ = negamax(s.play(move), max(alpha, best), beta, colour)
            if v > best:
                best, choice = v, move
            if best >= beta:
                break
        return best, choice

    return negamax(state, -INF, INF, 1)


def ab_table_with_flags(state):
    table = {}

    def search(s, alpha, beta):
        if not s.moves():
            return s.payoffs()[0], None
        if s.key() in table:
            flag, v, move = table[s.key()]
            if flag == "exact" or (v >= beta if flag == "lower" else v <= alpha):
                return v, move
        a, b, best, choice = alpha, beta, None, None
        for move in s.moves():
            v, _ = search(s.play(move), a, b)
            if best is None or better(s, v, best):
                best, choice = v, move
            a, b = (max(a, v), b) if s.player == 0 else (a, min(b, v))
            if a >= b:
                break
        flag = "upper" if best <= alpha else "lower" if best >= beta else "exact"
        table[s.key()] = flag, best, choice
        return best, choice

    return search(state, -INF, INF)


def maxn_comprehension(state):
    if not state.moves():
        return state.payoffs(), None
    options = ((maxn_comprehension(state.play(m))[0], m) for m in state.moves())
    return max(options, key=lambda option: option[0][state.player])


def maxn_last_wins(state):
    if not state.moves():
        return state.payoffs(), None
    top = -INF
    for move in state.moves():
        scores, _ = maxn_last_wins(state.play(move))
        if scores[state.player] >= top:
            top, answer = scores[state.player], (scores, move)
    return answer


def maxn_spiteful(state):
    if not state.moves():
        return state.payoffs(), None
    me = state.player
    values = {m: maxn_spiteful(state.play(m))[0] for m in state.moves()}
    move = max(values, key=lambda m: (values[m][me], -values[m][me - 1]))
    return values[move], move


def maxn_stack(state):
    stack = [(state, list(state.moves()), [])]
    while True:
        s, moves, values = stack[-1]
        if len(values) < len(moves):
            child = s.play(moves[len(values)])
            stack.append((child, list(child.moves()), []))
            continue
        if moves:
            own = [v[s.player] for v in values]
            i = own.index(max(own))
            answer = values[i], moves[i]
        else:
            answer = s.payoffs(), None
        stack.pop()
        if not stack:
            return answer
        stack[-1][2].append(answer[0])


def shallow_korf(state, maxsum):
    def shallow(node, bound):
        if not node.moves():
            return node.payoffs(), None
        p = node.player
        first, *rest = node.moves()
        best, choice = shallow(node.play(first), maxsum)[0], first
        for move in rest:
            if best[p] >= bound:
                break
            child = node.play(move)
            again = child.moves() and child.player == p
            current, _ = shallow(child, maxsum if again else maxsum - best[p])
            if current[p] > best[p]:
                best, choice = current, move
        return best, choice

    return shallow(state, maxsum)


def shallow_none_for_cut(state, maxsum, parent=None, bound=None):
    if not state.moves():
        return state.payoffs(), None
    me, best, choice = state.player, None, None
    for move in state.moves():
        v, _ = shallow_none_for_cut(state.play(move), maxsum, me, best[me] if best else None)
        if v is not None and (best is None or v[me] > best[me]):
            best, choice = v, move
        if bound is not None and parent != me and bound + best[me] >= maxsum:
            return None, None
        if best[me] == maxsum:
            break
    return best, choice


class Frame:
    def __init__(self, player, parent):
        self.player, self.parent = player, parent
        self.best = self.move = None
        self.last = False

    @property
    def own(self):
        return self.best[self.player]

    def offer(self, value, move):
        if self.best is None or value[self.player] > self.own:
            self.best, self.move = value, move

    def has_rival(self):
        up = self.parent
        return up is not None and up.best is not None and up.player != self.player

    def shallow_cut(self, maxsum):
        return self.own + (self.parent.own if self.has_rival() else 0) >= maxsum

    def last_branch_cut(self, maxsum):
        if not (self.has_rival() and self.parent.last and self.parent.has_rival()):
            return False
        up, top = self.parent, self.parent.parent
        if top.player == self.player or up.best[top.player] > top.own:
            return False
        return top.own + up.own + self.own >= maxsum


def shallow_frames(state, maxsum, parent=None):
    if not state.moves():
        return state.payoffs(), None
    frame = Frame(state.player, parent)
    for move in state.moves():
        frame.offer(shallow_frames(state.play(move), maxsum, frame)[0], move)
        if frame.shallow_cut(maxsum):
            break
    return frame.best, frame.move


def last_branch_frames(state, maxsum, parent=None):
    if not state.moves():
        return state.payoffs(), None
    frame = Frame(state.player, parent)
    for move in state.moves():
        frame.last = move == state.moves()[-1]
        value, _ = last_branch_frames(state.play(move), maxsum, frame)
        if value is not None:
            frame.offer(value, move)
        if frame.shallow_cut(maxsum):
            break
        if frame.last_branch_cut(maxsum):
            return None, None
    return frame.best, frame.move


def cuts(bounds, me, own, maxsum):
    """Whether the bounds, as (player, score) with the nearest last, leave nothing to gain."""
    seen, total = {me}, own
    for player, score in reversed(bounds):
        if player in seen:
            break
        seen.add(player)
        total += score
        if total >= maxsum:
            return True
    return False


def blocked(best, bounds):
    return any(best[player] <= score for player, score in bounds)


def last_branch_list(state, maxsum, bounds=()):
    moves = state.moves()
    if not moves:
        return state.payoffs(), None
    me, best, choice = state.player, None, None
    for i, move in enumerate(moves):
        down = [(me, best[me])] if best else []
        if best and i == len(moves) - 1 and blocked(best, bounds[-1:]):
            down = [bounds[-1], *down]
        v, _ = last_branch_list(state.play(move), maxsum, down)
        if v and (not best or v[me] > best[me]):
            best, choice = v, move
        if best[me] >= maxsum:
            break
        if cuts(bounds, me, best[me], maxsum):
            return None, None
    return best, choice


def with_blame(state, maxsum, bounds, speculate):
    """The general procedure. A cut node returns the set of players who would refuse it."""
    moves = state.moves()
    if not moves:
        return state.payoffs(), None
    q = state.player
    bounds = [b for b in bounds if b[0] != q]
    best, at, pending = None, None, []
    for i, move in enumerate(moves):
        last = i == len(moves) - 1
        down = [(q, best[q])] if best else []
        if best and blocked(best, bounds) and (speculate or last):
            down = bounds + down
        r, _ = with_blame(state.play(move), maxsum, down, speculate)
        if isinstance(r, set):
            if r != {q}:
                pending.append((i, best[q], r - {q}))
            continue
        if best is None or r[q] > best[q]:
            best, at = r, i
        if best[q] >= maxsum:
            break
        if pending or not last:
            for k in range(1, len(bounds) + 1):
                if sum(a for _, a in bounds[-k:]) + best[q] >= maxsum:
                    return {p for p, _ in bounds[-k:]}, None
    while pending and not blocked(best, bounds):
        i, old, _ = pending.pop(0)
        r, _ = with_blame(state.play(moves[i]), maxsum, [(q, old)], speculate)
        if not isinstance(r, set) and (r[q], -i) > (best[q], -at):
            best, at = r, i
    if pending:
        nearest = next(p for p, a in reversed(bounds) if best[p] <= a)
        return {nearest}.union(*(blame for _, _, blame in pending)), None
    return best, moves[at]


def last_branch_general(state, maxsum):
    return with_blame(state, maxsum, [], speculate=False)


def speculative_general(state, maxsum):
    return with_blame(state, maxsum, [], speculate=True)


def speculative_list(state, maxsum, bounds=()):
    moves = state.moves()
    if not moves:
        return state.payoffs(), None
    me, best, at, bets = state.player, None, None, []
    for i, move in enumerate(moves):
        down = [(me, best[me])] if best else []
        if best and blocked(best, bounds[-1:]):
            down = [bounds[-1], *down]
        v, _ = speculative_list(state.play(move), maxsum, down)
        if v is None:
            bets.append((i, best[me]))
        elif best is None or v[me] > best[me]:
            best, at = v, i
        if best[me] >= maxsum or cuts(bounds[-1:], me, best[me], maxsum):
            break
        if cuts(bounds, me, best[me], maxsum):
            return None, None
    for i, old in bets:
        if bounds[-1][0] != me and blocked(best, bounds[-1:]):
            break
        v, _ = speculative_list(state.play(moves[i]), maxsum, [(me, old)])
        if v[me] > best[me] or (v[me] == best[me] and i < at):
            best, at = v, i
    return best, moves[at]


class LostCause(Exception):
    pass


def speculative_exceptions(state, maxsum):
    def search(s, parent, grand):
        if not s.moves():
            return s.payoffs(), None
        me, found, skipped = s.player, {}, {}
        rival = parent if parent and parent[0] != me else None

        def leader():
            return max((m for m in s.moves() if m in found), key=lambda m: found[m][me])

        def refused():
            return rival and found[leader()][rival[0]] <= rival[1]

        for move in s.moves():
            mine = (me, found[leader()][me]) if found else None
            try:
                found[move], _ = search(s.play(move), mine, rival if mine and refused() else None)
            except LostCause:
                skipped[move] = mine
            total = found[leader()][me] + (rival[1] if rival else 0)
            if total >= maxsum:
                return found[leader()], leader()
            if rival and grand and grand[0] != me and total + grand[1] >= maxsum:
                raise LostCause
        for move, old in skipped.items():
            if not refused():
                found[move], _ = search(s.play(move), old, None)
        return found[leader()], leader()

    return search(state, None, None)


# Wrong answers


def minimax_swapped(state):
    """P1 minimises and P2 maximises."""
    if not state.moves():
        return state.payoffs()[0], None
    options = [(minimax_swapped(state.play(m))[0], m) for m in state.moves()]
    pick = min if state.player == gt.P1 else max
    return pick(options, key=itemgetter(0))


def minimax_both_maximise(state):
    """Both players maximise P1's score."""
    moves = state.moves()
    if len(moves) == 0:
        return state.payoffs()[0], None
    best = -INF
    best_move = moves[0]
    for move in moves:
        value, _ = minimax_both_maximise(state.play(move))
        if value > best:
            best = value
            best_move = move
    return best, best_move


def limited_players_from_one(state, depth, evaluate):
    """Player 1 is taken for the maximiser, which swaps the two."""
    if not state.moves():
        return state.payoffs()[0], None
    if depth == 0:
        return evaluate(state), None
    moves = list(state.moves())
    values = [limited_players_from_one(state.play(m), depth - 1, evaluate)[0] for m in moves]
    best = max(values) if state.player == 1 else min(values)
    return best, moves[values.index(best)]


def ab_movers_side(state):
    """Negamax returns the value to the root's mover."""

    def negamax(s, alpha, beta):
        best, choice = -INF, s.moves()[0]
        for move in s.moves():
            child = s.play(move)
            if not child.moves():
                v = sign(s) * child.payoffs()[0]
            elif child.player == s.player:
                v = negamax(child, alpha, beta)[0]
            else:
                v = -negamax(child, -beta, -alpha)[0]
            if v > best:
                best, choice = v, move
            alpha = max(alpha, v)
            if alpha >= beta:
                break
        return best, choice

    if not state.moves():
        return state.payoffs()[0], None
    value, move = negamax(state, -INF, INF)
    return value, move


def minimax_p2_side(state):
    """The search is right, but for P2's payoff."""
    if not state.moves():
        return state.payoffs()[1], None
    options = [(minimax_p2_side(state.play(m))[0], m) for m in state.moves()]
    pick = max if state.player == gt.P2 else min
    return pick(options, key=itemgetter(0))


def limited_flips_estimate(state, depth, evaluate):
    """The estimate is turned to the side of the player to move."""
    if not state.moves():
        return state.payoffs()[0], None
    if depth == 0:
        return sign(state) * evaluate(state), None
    moves = list(state.moves())
    values = [limited_flips_estimate(state.play(m), depth - 1, evaluate)[0] for m in moves]
    best = max(values) if state.player == 0 else min(values)
    return best, moves[values.index(best)]


def minimax_flag(state, maximising=True):
    """A flag starts at True and flips at every ply."""
    if not state.moves():
        return state.payoffs()[0], None
    options = [(minimax_flag(state.play(m), not maximising)[0], m) for m in state.moves()]
    pick = max if maximising else min
    return pick(options, key=itemgetter(0))


def ab_alternates(state, alpha=-INF, beta=INF, turn=None):
    """The root's mover is read, and then turns are assumed to alternate."""
    if not state.moves():
        return state.payoffs()[0], None
    turn = state.player if turn is None else turn
    best, choice = None, None
    for move in state.moves():
        v, _ = ab_alternates(state.play(move), alpha, beta, 1 - turn)
        if best is None or (v < best if turn else v > best):
            best, choice = v, move
        if turn == gt.P1:
            alpha = max(alpha, v)
        else:
            beta = min(beta, v)
        if alpha >= beta:
            break
    return best, choice


def maxn_rotates(state, ply=0):
    """The mover is the depth modulo the number of players."""
    if not state.moves():
        return state.payoffs(), None
    best, choice = None, None
    for move in state.moves():
        v, _ = maxn_rotates(state.play(move), ply + 1)
        me = ply % len(v)
        if best is None or v[me] > best[me]:
            best, choice = v, move
    return best, choice


def limited_too_deep(state, depth, evaluate):
    """It stops below zero, one ply too deep."""
    if not state.moves():
        return state.payoffs()[0], None
    if depth < 0:
        return evaluate(state), None
    moves = list(state.moves())
    values = [limited_too_deep(state.play(m), depth - 1, evaluate)[0] for m in moves]
    best = max(values) if state.player == 0 else min(values)
    return best, moves[values.index(best)]


def limited_too_shallow(state, depth, evaluate):
    """It stops at one, a ply too soon."""
    if not state.moves():
        return state.payoffs()[0], None
    if depth <= 1:
        return evaluate(state), None
    moves = list(state.moves())
    values = [limited_too_shallow(state.play(m), depth - 1, evaluate)[0] for m in moves]
    best = max(values) if state.player == 0 else min(values)
    return best, moves[values.index(best)]


def limited_root_is_free(state, depth, evaluate):
    """The root hands its children the whole depth."""
    if not state.moves():
        return state.payoffs()[0], None
    if depth == 0:
        return evaluate(state), None
    agent = Agent(depth, evaluate)
    options = [(agent.search(state.play(m))[0], m) for m in state.moves()]
    return max(options, key=lambda o: sign(state) * o[0])


def limited_evaluates_endings(state, depth, evaluate):
    """Every finished game is evaluated."""
    if depth == 0 or not state.moves():
        return evaluate(state), None
    moves = list(state.moves())
    values = [limited_evaluates_endings(state.play(m), depth - 1, evaluate)[0] for m in moves]
    best = max(values) if state.player == 0 else min(values)
    return best, moves[values.index(best)]


def limited_crashes(state, depth, evaluate):
    """A game that ends early reaches max() of an empty list."""
    if depth == 0:
        return (evaluate(state) if state.moves() else state.payoffs()[0]), None
    moves = list(state.moves())
    values = [limited_crashes(state.play(m), depth - 1, evaluate)[0] for m in moves]
    best = max(values) if state.player == 0 else min(values)
    return best, moves[values.index(best)]


def limited_depth_first(state, depth, evaluate):
    """A game that ends exactly at the limit is evaluated."""
    if depth == 0:
        return evaluate(state), None
    if not state.moves():
        return state.payoffs()[0], None
    moves = list(state.moves())
    values = [limited_depth_first(state.play(m), depth - 1, evaluate)[0] for m in moves]
    best = max(values) if state.player == 0 else min(values)
    return best, moves[values.index(best)]


def minimax_from_zero(state):
    """The best score starts at 0."""
    moves = state.moves()
    if len(moves) == 0:
        return state.payoffs()[0], None
    best = 0
    best_move = moves[0]
    for move in moves:
        value, _ = minimax_from_zero(state.play(move))
        if better(state, value, best):
            best = value
            best_move = move
    return best, best_move


def minimax_no_move(state):
    """No move comes back when every move loses infinitely."""
    moves = state.moves()
    if len(moves) == 0:
        return state.payoffs()[0], None
    best = -INF if state.player == 0 else INF
    best_move = None
    for move in moves:
        value, _ = minimax_no_move(state.play(move))
        if better(state, value, best):
            best = value
            best_move = move
    return best, best_move


def ab_big_number(state, alpha=-1_000_000, beta=1_000_000):
    """A million stands in for infinity."""
    moves = state.moves()
    if not moves:
        return max(alpha, min(beta, state.payoffs()[0])), None
    choice = moves[0]
    for move in moves:
        score, _ = ab_big_number(state.play(move), alpha, beta)
        if state.player == gt.P1:
            if score >= beta:
                return beta, move
            if score > alpha:
                alpha, choice = score, move
        else:
            if score <= alpha:
                return alpha, move
            if score < beta:
                beta, choice = score, move
    return (alpha if state.player == gt.P1 else beta), choice


def maxn_from_minus_one(state):
    """The mover's best score starts at -1."""
    if not state.moves():
        return state.payoffs(), None
    me, top, best, choice = state.player, -1, (-1,) * 4, None
    for move in state.moves():
        v, _ = maxn_from_minus_one(state.play(move))
        best = best[: len(v)]
        if v[me] > top:
            top, best, choice = v[me], v, move
    return best, choice


def minimax_last_move(state):
    """The move is updated outside the test, so it is the last one tried."""
    moves = state.moves()
    if len(moves) == 0:
        return state.payoffs()[0], None
    best = -INF if state.player == 0 else INF
    best_move = moves[0]
    for move in moves:
        value, _ = minimax_last_move(state.play(move))
        if better(state, value, best):
            best = value
        best_move = move
    return best, best_move


def ab_deeper_move(state, alpha=-INF, beta=INF):
    """The child's reply overwrites the move."""
    if not state.moves():
        return state.payoffs()[0], None
    best, choice = None, None
    for move in state.moves():
        v, reply = ab_deeper_move(state.play(move), alpha, beta)
        if best is None or better(state, v, best):
            best, choice = v, (move if reply is None else reply)
        if state.player == gt.P1:
            alpha = max(alpha, v)
        else:
            beta = min(beta, v)
        if alpha >= beta:
            break
    return best, choice


def maxn_loop_variable(state):
    """It returns the loop variable for the move."""
    if not state.moves():
        return state.payoffs(), None
    me, best = state.player, None
    for move in state.moves():
        v, _ = maxn_loop_variable(state.play(move))
        if best is None or v[me] > best[me]:
            best = v
    return best, move


def ab_never_breaks(state, alpha=-INF, beta=INF):
    """The cut says continue for break, so nothing is pruned."""
    if not state.moves():
        return state.payoffs()[0], None
    best, choice = None, None
    for move in state.moves():
        v, _ = ab_never_breaks(state.play(move), alpha, beta)
        if best is None or better(state, v, best):
            best, choice = v, move
        if state.player == gt.P1:
            alpha = max(alpha, v)
        else:
            beta = min(beta, v)
        if alpha >= beta:
            continue
    return best, choice


def ab_full_window_at_root(state):
    """Each child of the root gets the full window."""
    if not state.moves():
        return state.payoffs()[0], None
    best, choice = -sign(state) * INF, state.moves()[0]
    for move in state.moves():
        v = ab_value(state.play(move), -INF, INF)
        if better(state, v, best):
            best, choice = v, move
    return best, choice


def ab_parent_only(state, alpha=-INF, beta=INF):
    """A child gets only its parent's bound, so deep cuts are missed."""
    if not state.moves():
        return state.payoffs()[0], None
    best, choice = None, None
    for move in state.moves():
        own = -sign(state) * INF if best is None else best
        window = (own, INF) if state.player == gt.P1 else (-INF, own)
        v, _ = ab_parent_only(state.play(move), *window)
        if best is None or better(state, v, best):
            best, choice = v, move
        if state.player == gt.P1:
            alpha = max(alpha, v)
        else:
            beta = min(beta, v)
        if alpha >= beta:
            break
    return best, choice


def shallow_drops_bound(state, maxsum, parent=None, bound=0):
    """The bound is never passed down, so no shallow cut is made."""
    if not state.moves():
        return state.payoffs(), None
    me, best, choice = state.player, None, None
    if parent == me:
        bound = 0
    for move in state.moves():
        v, _ = shallow_drops_bound(state.play(move), maxsum, me)
        if best is None or v[me] > best[me]:
            best, choice = v, move
        if bound + best[me] >= maxsum:
            break
    return best, choice


def ab_not_flipped(state):
    """Negamax passes the window to the opponent as it is."""

    def negamax(s, alpha, beta):
        best, choice = -INF, s.moves()[0]
        for move in s.moves():
            child = s.play(move)
            if not child.moves():
                v = sign(s) * child.payoffs()[0]
            elif child.player == s.player:
                v = negamax(child, alpha, beta)[0]
            else:
                v = -negamax(child, alpha, beta)[0]
            if v > best:
                best, choice = v, move
            alpha = max(alpha, v)
            if alpha >= beta:
                break
        return best, choice

    if not state.moves():
        return state.payoffs()[0], None
    value, move = negamax(state, -INF, INF)
    return sign(state) * value, move


def ab_negated_not_swapped(state):
    """Negamax negates the bounds but does not swap them."""

    def negamax(s, alpha, beta):
        best, choice = -INF, s.moves()[0]
        for move in s.moves():
            child = s.play(move)
            if not child.moves():
                v = sign(s) * child.payoffs()[0]
            elif child.player == s.player:
                v = negamax(child, alpha, beta)[0]
            else:
                v = -negamax(child, -alpha, -beta)[0]
            if v > best:
                best, choice = v, move
            alpha = max(alpha, v)
            if alpha >= beta:
                break
        return best, choice

    if not state.moves():
        return state.payoffs()[0], None
    value, move = negamax(state, -INF, INF)
    return sign(state) * value, move


def ab_shared_window(state, window=None):
    """All nodes update one list that holds the window."""
    if not state.moves():
        return state.payoffs()[0], None
    window = window or [-INF, INF]
    best, choice = None, None
    for move in state.moves():
        v, _ = ab_shared_window(state.play(move), window)
        if best is None or better(state, v, best):
            best, choice = v, move
        if state.player == gt.P1:
            window[0] = max(window[0], v)
        else:
            window[1] = min(window[1], v)
        if window[0] >= window[1]:
            break
    return best, choice


def ab_root_takes_ties(state):
    """The root accepts an equal score, which may be only a bound."""
    if not state.moves():
        return state.payoffs()[0], None
    best, choice = -sign(state) * INF, state.moves()[0]
    for move in state.moves():
        window = (best, INF) if state.player == gt.P1 else (-INF, best)
        v = ab_value(state.play(move), *window)
        if v == best or better(state, v, best):
            best, choice = v, move
    return best, choice


def ab_fail_hard_ties(state, alpha=-INF, beta=INF):
    """Fail-hard search changes its move on an equal score."""
    moves = state.moves()
    if not moves:
        return max(alpha, min(beta, state.payoffs()[0])), None
    choice = moves[0]
    for move in moves:
        score, _ = ab_fail_hard_ties(state.play(move), alpha, beta)
        if state.player == gt.P1:
            if score >= beta:
                return beta, move
            if score >= alpha:
                alpha, choice = score, move
        else:
            if score <= alpha:
                return alpha, move
            if score <= beta:
                beta, choice = score, move
    return (alpha if state.player == gt.P1 else beta), choice


def ab_sorts_root(state):
    """The root sorts exact values and bounds together, and takes the last."""
    if not state.moves():
        return state.payoffs()[0], None
    alpha, beta, scored = -INF, INF, []
    for move in state.moves():
        v = ab_value(state.play(move), alpha, beta)
        scored.append((v, move))
        alpha, beta = (max(alpha, v), beta) if state.player == 0 else (alpha, min(beta, v))
    scored.sort(key=lambda pair: sign(state) * pair[0])
    return scored[-1]


def ab_table_of_bounds(state, alpha=-INF, beta=INF, table=None):
    """The table stores a cut node's bound as its value."""
    if not state.moves():
        return state.payoffs()[0], None
    table = {} if table is None else table
    if state.key() in table:
        return table[state.key()]
    best, choice = None, None
    for move in state.moves():
        v, _ = ab_table_of_bounds(state.play(move), alpha, beta, table)
        if best is None or better(state, v, best):
            best, choice = v, move
        if state.player == gt.P1:
            alpha = max(alpha, v)
        else:
            beta = min(beta, v)
        if alpha >= beta:
            break
    table[state.key()] = best, choice
    return best, choice


def limited_table_without_depth(state, depth, evaluate, memo=None):
    """The table's key leaves out the depth."""
    memo = {} if memo is None else memo
    if not state.moves():
        return state.payoffs()[0], None
    if depth <= 0:
        return evaluate(state), None
    key = state.key()
    if key not in memo:
        options = [
            (limited_table_without_depth(state.play(m), depth - 1, evaluate, memo)[0], m)
            for m in state.moves()
        ]
        memo[key] = sorted(options, key=lambda o: sign(state) * o[0])[-1]
    return memo[key]


def ab_table_half_flagged(state):
    """The table marks cuts, but takes a node that failed low for exact."""
    table = {}

    def search(s, alpha, beta):
        if not s.moves():
            return s.payoffs()[0], None
        if s.key() in table:
            flag, v, move = table[s.key()]
            if flag == "exact" or (v >= beta if flag == "lower" else v <= alpha):
                return v, move
        a, b, best, choice = alpha, beta, None, None
        for move in s.moves():
            v, _ = search(s.play(move), a, b)
            if best is None or better(s, v, best):
                best, choice = v, move
            a, b = (max(a, v), b) if s.player == 0 else (a, min(b, v))
            if a >= b:
                break
        flag = "exact" if a < b else "lower" if s.player == 0 else "upper"
        table[s.key()] = flag, best, choice
        return best, choice

    return search(state, -INF, INF)


def maxn_each_score(state):
    """It takes the largest of each score separately."""
    if not state.moves():
        return state.payoffs(), None
    values = {m: maxn_each_score(state.play(m))[0] for m in state.moves()}
    move = max(values, key=lambda m: values[m][state.player])
    return tuple(max(column) for column in zip(*values.values(), strict=True)), move


def maxn_whole_tuples(state):
    """It compares whole tuples."""
    if not state.moves():
        return state.payoffs(), None
    options = ((maxn_whole_tuples(state.play(m))[0], m) for m in state.moves())
    return max(options, key=itemgetter(0))


def maxn_serves_p1(state):
    """Every mover picks the best for P1."""
    if not state.moves():
        return state.payoffs(), None
    best, choice = None, None
    for move in state.moves():
        v, _ = maxn_serves_p1(state.play(move))
        if best is None or v[0] > best[0]:
            best, choice = v, move
    return best, choice


def shallow_own_bound(state, maxsum, bound=0):
    """A player who moves twice has their bound added to their own score."""
    if not state.moves():
        return state.payoffs(), None
    me, best, choice = state.player, None, None
    for move in state.moves():
        v, _ = shallow_own_bound(state.play(move), maxsum, best[me] if best else 0)
        if best is None or v[me] > best[me]:
            best, choice = v, move
        if bound + best[me] >= maxsum:
            break
    return best, choice


def shallow_deep(state, maxsum, alphas=(0, 0, 0)):
    """It cuts on the bound of any ancestor with another mover."""
    if not state.moves():
        return state.payoffs(), None
    me, best, choice, alphas = state.player, None, None, list(alphas)
    for move in state.moves():
        v, _ = shallow_deep(state.play(move), maxsum, alphas)
        if best is None or v[me] > best[me]:
            best, choice = v, move
        alphas[me] = max(alphas[me], best[me])
        if any(alphas[p] + best[me] >= maxsum for p in range(3) if p != me):
            break
    return best, choice


def last_branch_same_player(state, maxsum, bounds=()):
    """It adds up the bounds without asking whose they are."""
    moves = state.moves()
    if not moves:
        return state.payoffs(), None
    me, best, choice = state.player, None, None
    for i, move in enumerate(moves):
        down = [(me, best[me])] if best else []
        if best and i == len(moves) - 1 and blocked(best, bounds[-1:]):
            down = [bounds[-1], *down]
        v, _ = last_branch_same_player(state.play(move), maxsum, down)
        if v and (not best or v[me] > best[me]):
            best, choice = v, move
        if best[me] >= maxsum:
            break
        if bounds and sum(score for _, score in bounds) + best[me] >= maxsum:
            return None, None
    return best, choice


def last_branch_unblocked(state, maxsum, bounds=()):
    """The grandparent's bound goes to every last child, blocked or not."""
    moves = state.moves()
    if not moves:
        return state.payoffs(), None
    me, best, choice = state.player, None, None
    for i, move in enumerate(moves):
        down = [(me, best[me])] if best else []
        if best and i == len(moves) - 1 and bounds:
            down = [bounds[-1], *down]
        v, _ = last_branch_unblocked(state.play(move), maxsum, down)
        if v and (not best or v[me] > best[me]):
            best, choice = v, move
        if best[me] >= maxsum:
            break
        if cuts(bounds, me, best[me], maxsum):
            return None, None
    return best, choice


def speculative_never_again(state, maxsum, bounds=()):
    """A child cut on a bet is forgotten."""
    moves = state.moves()
    if not moves:
        return state.payoffs(), None
    me, best, at = state.player, None, None
    for i, move in enumerate(moves):
        down = [(me, best[me])] if best else []
        if best and blocked(best, bounds[-1:]):
            down = [bounds[-1], *down]
        v, _ = speculative_never_again(state.play(move), maxsum, down)
        if v is not None and (best is None or v[me] > best[me]):
            best, at = v, i
        if best[me] >= maxsum or cuts(bounds[-1:], me, best[me], maxsum):
            break
        if cuts(bounds, me, best[me], maxsum):
            return None, None
    return best, moves[at]


def last_branch_frames_unblocked(state, maxsum, parent=None):
    """It checks for three movers and a last child, but not for being blocked."""
    if not state.moves():
        return state.payoffs(), None
    frame = Frame(state.player, parent)
    for move in state.moves():
        frame.last = move == state.moves()[-1]
        value, _ = last_branch_frames_unblocked(state.play(move), maxsum, frame)
        if value is not None:
            frame.offer(value, move)
        if frame.shallow_cut(maxsum):
            break
        if frame.has_rival() and parent.last and parent.has_rival():
            top = parent.parent
            if top.player != frame.player and top.own + parent.own + frame.own >= maxsum:
                return None, None
    return frame.best, frame.move


RIGHT = [
    ("minimax", minimax_loop),
    ("minimax", minimax_textbook),
    ("minimax", minimax_value_twice),
    ("minimax", minimax_memoised),
    ("depth-limited", limited_comprehension),
    ("depth-limited", limited_class),
    ("depth-limited", limited_memoised),
    ("depth-limited", limited_pruning),
    ("alphabeta", ab_root_apart),
    ("alphabeta", ab_fail_hard),
    ("alphabeta", ab_strict),
    ("alphabeta", ab_negamax),
    ("alphabeta", ab_table_with_flags),
    ("maxn", maxn_comprehension),
    ("maxn", maxn_last_wins),
    ("maxn", maxn_spiteful),
    ("maxn", maxn_stack),
    ("shallow", shallow_korf),
    ("shallow", shallow_none_for_cut),
    ("shallow", shallow_frames),
    ("last-branch", last_branch_frames),
    ("last-branch", last_branch_list),
    ("last-branch", last_branch_general),
    ("speculative", speculative_general),
    ("speculative", speculative_list),
    ("speculative", speculative_exceptions),
]

WRONG = [
    ("minimax", minimax_swapped, 1),
    ("minimax", minimax_both_maximise, 1),
    ("depth-limited", limited_players_from_one, 1),
    ("alphabeta", ab_movers_side, 2),
    ("minimax", minimax_p2_side, 2),
    ("depth-limited", limited_flips_estimate, 2),
    ("minimax", minimax_flag, 3),
    ("alphabeta", ab_alternates, 3),
    ("maxn", maxn_rotates, 3),
    ("depth-limited", limited_too_deep, 4),
    ("depth-limited", limited_too_shallow, 4),
    ("depth-limited", limited_root_is_free, 4),
    ("depth-limited", limited_evaluates_endings, 5),
    ("depth-limited", limited_crashes, 5),
    ("depth-limited", limited_depth_first, 5),
    ("minimax", minimax_from_zero, 6),
    ("minimax", minimax_no_move, 6),
    ("alphabeta", ab_big_number, 6),
    ("maxn", maxn_from_minus_one, 6),
    ("minimax", minimax_last_move, 7),
    ("alphabeta", ab_deeper_move, 7),
    ("maxn", maxn_loop_variable, 7),
    ("alphabeta", ab_never_breaks, 8),
    ("alphabeta", ab_full_window_at_root, 8),
    ("alphabeta", ab_parent_only, 8),
    ("shallow", shallow_drops_bound, 8),
    ("alphabeta", ab_not_flipped, 9),
    ("alphabeta", ab_negated_not_swapped, 9),
    ("alphabeta", ab_shared_window, 9),
    ("alphabeta", ab_root_takes_ties, 10),
    ("alphabeta", ab_fail_hard_ties, 10),
    ("alphabeta", ab_sorts_root, 10),
    ("alphabeta", ab_table_of_bounds, 11),
    ("depth-limited", limited_table_without_depth, 11),
    ("alphabeta", ab_table_half_flagged, 11),
    ("maxn", maxn_each_score, 12),
    ("maxn", maxn_whole_tuples, 12),
    ("maxn", maxn_serves_p1, 12),
    ("shallow", shallow_own_bound, 13),
    ("shallow", shallow_deep, 13),
    ("last-branch", last_branch_same_player, 13),
    ("last-branch", last_branch_unblocked, 14),
    ("speculative", speculative_never_again, 14),
    ("last-branch", last_branch_frames_unblocked, 14),
]
