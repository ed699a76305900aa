"""Right and wrong answers to the fifteen programming exercises.

The answers are model-written, from the contracts and the chapters, without sight of the checker.
Each wrong answer is one of the right ones with a single slip, which WRONG describes.
"""

import itertools
import math
import operator

import gtbook as gt

# Right answers


def minimax_pair(state):
    if state.player == 0:
        return minimax_pair_max(state)
    return minimax_pair_min(state)


def minimax_pair_max(state):
    if not state.moves():
        return state.payoffs()[0], None
    v, action = -math.inf, None
    for a in state.moves():
        v2, _ = minimax_pair(state.play(a))
        if action is None or v2 > v:
            v, action = v2, a
    return v, action


def minimax_pair_min(state):
    if not state.moves():
        return state.payoffs()[0], None
    v, action = math.inf, None
    for a in state.moves():
        v2, _ = minimax_pair(state.play(a))
        if action is None or v2 < v:
            v, action = v2, a
    return v, action


def minimax_comprehension(node):
    options = node.moves()
    if len(options) == 0:
        return node.payoffs()[0], None
    scored = [(minimax_comprehension(node.play(m))[0], m) for m in options]
    pick = max if node.player == 0 else min
    return pick(scored, key=lambda pair: pair[0])


def minimax_negamax(state):
    def side(s):
        return 1 if s.player == 0 else -1

    def nega(s, colour):
        if not s.moves():
            return colour * s.payoffs()[0], None
        top, arg = None, None
        for m in s.moves():
            t = s.play(m)
            if side(t) == colour:
                score = nega(t, colour)[0]
            else:
                score = -nega(t, -colour)[0]
            if top is None or score >= top:
                top, arg = score, m
        return top, arg

    score, move = nega(state, side(state))
    return side(state) * score, move


def minimax_stack(state):
    stack = [(state, list(state.moves()), [])]
    while True:
        pos, moves, values = stack[-1]
        if len(values) < len(moves):
            child = pos.play(moves[len(values)])
            stack.append((child, list(child.moves()), []))
            continue
        stack.pop()
        if not moves:
            value, move = pos.payoffs()[0], None
        else:
            value = max(values) if pos.player == 0 else min(values)
            move = moves[values.index(value)]
        if not stack:
            return value, move
        stack[-1][2].append(value)


def alphabeta_soft(state, alpha=-math.inf, beta=math.inf):
    moves = state.moves()
    if not moves:
        return state.payoffs()[0], None
    choice = moves[0]
    if state.player == 0:
        best = -math.inf
        for move in moves:
            value, _ = alphabeta_soft(state.play(move), alpha, beta)
            if value > best:
                best, choice = value, move
            alpha = max(alpha, best)
            if alpha >= beta:
                break
    else:
        best = math.inf
        for move in moves:
            value, _ = alphabeta_soft(state.play(move), alpha, beta)
            if value < best:
                best, choice = value, move
            beta = min(beta, best)
            if beta <= alpha:
                break
    return best, choice


def alphabeta_hard_pair(game):
    def value(s, a, b):
        if not s.moves():
            return s.payoffs()[0], None
        return max_value(s, a, b) if s.player == 0 else min_value(s, a, b)

    def max_value(s, a, b):
        act = s.moves()[0]
        for m in s.moves():
            v = value(s.play(m), a, b)[0]
            if v >= b:
                return b, m
            if v > a:
                a, act = v, m
        return a, act

    def min_value(s, a, b):
        act = s.moves()[0]
        for m in s.moves():
            v = value(s.play(m), a, b)[0]
            if v <= a:
                return a, m
            if v < b:
                b, act = v, m
        return b, act

    return value(game, float("-inf"), float("inf"))


def alphabeta_negamax(state):
    def search(pos, lo, hi, sign):
        if not pos.moves():
            return sign * pos.payoffs()[0], None
        record, reply = None, None
        for mv in pos.moves():
            nxt = pos.play(mv)
            if nxt.player == pos.player:
                got = search(nxt, lo, hi, sign)[0]
            else:
                got = -search(nxt, -hi, -lo, -sign)[0]
            if record is None or got > record:
                record, reply = got, mv
            lo = max(lo, got)
            if lo >= hi:
                break
        return record, reply

    sign = 1 if state.player == 0 else -1
    score, move = search(state, -math.inf, math.inf, sign)
    return sign * score, move


class AlphabetaClassStrict:
    def __init__(self):
        self.visited = 0

    def solve(self, node, floor, ceiling):
        self.visited += 1
        if not node.moves():
            return node.payoffs()[0], None
        maximising = node.player == 0
        result = None
        for action in node.moves():
            score = self.solve(node.play(action), floor, ceiling)[0]
            if result is None or (score > result[0] if maximising else score < result[0]):
                result = (score, action)
            if maximising:
                floor = max(floor, score)
            else:
                ceiling = min(ceiling, score)
            if floor > ceiling:
                break
        return result


def alphabeta_class_strict(state):
    return AlphabetaClassStrict().solve(state, -math.inf, math.inf)


def limited_loop(state, depth, evaluate):
    if not state.moves():
        return state.payoffs()[0], None
    if depth == 0:
        return evaluate(state), None
    best, choice = None, None
    for move in state.moves():
        value, _ = limited_loop(state.play(move), depth - 1, evaluate)
        if best is None or (value > best if state.player == 0 else value < best):
            best, choice = value, move
    return best, choice


def limited_count_up(root, limit, h):
    def worth(s, ply):
        if not s.moves():
            return s.payoffs()[0]
        if ply >= limit:
            return h(s)
        below = [worth(s.play(m), ply + 1) for m in s.moves()]
        return max(below) if s.player == 0 else min(below)

    if limit == 0 or not root.moves():
        return worth(root, 0), None
    scores = {m: worth(root.play(m), 1) for m in root.moves()}
    move = (max if root.player == 0 else min)(scores, key=scores.get)
    return scores[move], move


def limited_pruned(s, d, ev, a=-math.inf, b=math.inf):
    acts = s.moves()
    if not acts:
        return s.payoffs()[0], None
    if d <= 0:
        return ev(s), None
    v, act = (-math.inf if s.player == 0 else math.inf), acts[0]
    for x in acts:
        w = limited_pruned(s.play(x), d - 1, ev, a, b)[0]
        if s.player == 0 and w > v:
            v, act, a = w, x, max(a, w)
        elif s.player == 1 and w < v:
            v, act, b = w, x, min(b, w)
        if a >= b:
            break
    return v, act


def quiet_plain(state, depth, evaluate):
    if not state.moves():
        return state.payoffs()[0], None
    if depth <= 0 and state.is_quiet():
        return evaluate(state), None
    results = [(quiet_plain(state.play(m), depth - 1, evaluate)[0], m) for m in state.moves()]
    return (max if state.player == 0 else min)(results, key=lambda r: r[0])


def quiet_two_phases(state, depth, evaluate):
    def back_up(s, score):
        moves = list(s.moves())
        values = [score(s.play(m)) for m in moves]
        v = max(values) if s.player == 0 else min(values)
        return v, moves[values.index(v)]

    def settle(s):
        if not s.moves():
            return s.payoffs()[0], None
        if s.is_quiet():
            return evaluate(s), None
        return back_up(s, lambda t: settle(t)[0])

    def main(s, d):
        if d == 0 or not s.moves():
            return settle(s)
        return back_up(s, lambda t: main(t, d - 1)[0])

    return main(state, depth)


def deepen_exception(state, budget, evaluate):
    class Spent(Exception):
        pass

    used = 0

    def search(s, d):
        nonlocal used, stopped_short
        if not s.moves():
            return s.payoffs()[0], None
        if d == 0:
            stopped_short = True
            return evaluate(s), None
        found = []
        for m in s.moves():
            if used >= budget:
                raise Spent
            used += 1
            found.append((search(s.play(m), d - 1)[0], m))
        return (max if s.player == 0 else min)(found, key=lambda f: f[0])

    answer = None
    for depth in itertools.count(1):
        stopped_short = False
        try:
            answer = search(state, depth)
        except Spent:
            return answer
        if not stopped_short:
            return answer


class DeepenClassFlag:
    def __init__(self, fuel, guess):
        self.fuel, self.guess, self.aborted = fuel, guess, False

    def look(self, pos, plies):
        if not pos.moves():
            return pos.payoffs()[0], None
        if plies == 0:
            return self.guess(pos), None
        top, arg = None, None
        for mv in pos.moves():
            if self.fuel == 0:
                self.aborted = True
                break
            self.fuel -= 1
            v = self.look(pos.play(mv), plies - 1)[0]
            if v is None:
                break
            if top is None or (v > top if pos.player == 0 else v < top):
                top, arg = v, mv
        return top, arg


def deepen_class_flag(state, budget, evaluate):
    engine = DeepenClassFlag(budget, evaluate)
    last = engine.look(state, 1)
    for plies in range(2, budget + 2):
        attempt = engine.look(state, plies)
        if engine.aborted:
            break
        last = attempt
    return last


def table_flags(state, table, alpha=-math.inf, beta=math.inf):
    key = state.key()
    if key in table:
        flag, v, m = table[key]
        if flag == "exact" or (flag == "lower" and v >= beta) or (flag == "upper" and v <= alpha):
            return v, m
    if not state.moves():
        table[key] = ("exact", state.payoffs()[0], None)
        return table[key][1:]
    a, b = alpha, beta
    best, choice = None, None
    for move in state.moves():
        v, _ = table_flags(state.play(move), table, a, b)
        if best is None or (v > best if state.player == 0 else v < best):
            best, choice = v, move
        if state.player == 0:
            a = max(a, v)
        else:
            b = min(b, v)
        if a >= b:
            break
    flag = "upper" if best <= alpha else "lower" if best >= beta else "exact"
    table[key] = (flag, best, choice)
    return best, choice


def table_intervals(state, memo):
    def probe(s, a, b):
        if not s.moves():
            return s.payoffs()[0], None
        low, high = memo.get(s.key(), (-math.inf, math.inf))
        if low == high or low >= b:
            return low, None
        if high <= a:
            return high, None
        sign = 1 if s.player == 0 else -1
        x, y, g, act = a, b, None, None
        for m in s.moves():
            w = probe(s.play(m), x, y)[0]
            if g is None or sign * w > sign * g:
                g, act = w, m
            x, y = (max(x, g), y) if sign == 1 else (x, min(y, g))
            if x >= y:
                break
        if g > a:
            low = max(low, g)
        if g < b:
            high = min(high, g)
        memo[s.key()] = (low, high)
        return g, act

    return probe(state, -math.inf, math.inf)


def maxn_loop(state):
    if not state.moves():
        return state.payoffs(), None
    who = state.player
    best, choice = None, None
    for move in state.moves():
        scores, _ = maxn_loop(state.play(move))
        if best is None or scores[who] > best[who]:
            best, choice = scores, move
    return best, choice


def maxn_sorted_lists(pos):
    if not pos.moves():
        return list(pos.payoffs()), None
    kids = [(maxn_sorted_lists(pos.play(a))[0], a) for a in pos.moves()]
    kids.sort(key=lambda kid: kid[0][pos.player])
    return kids[-1]


def shallow_none(state, maxsum, bound=None):
    if not state.moves():
        return state.payoffs(), None
    p = state.player
    best, choice = None, None
    for move in state.moves():
        mine = None if best is None else (p, best[p])
        value, _ = shallow_none(state.play(move), maxsum, mine)
        if value is not None and (best is None or value[p] > best[p]):
            best, choice = value, move
        if best[p] >= maxsum:
            break
        if bound is not None and bound[0] != p and bound[1] + best[p] >= maxsum:
            return None, None
    return best, choice


def shallow_ceiling(state, total):
    def go(s, ceiling):
        if not s.moves():
            return s.payoffs(), None
        i = s.player
        first, *rest = s.moves()
        vec, act = go(s.play(first), total)[0], first
        for m in rest:
            if vec[i] >= ceiling:
                break
            t = s.play(m)
            other = go(t, total if t.player == i else total - vec[i])[0]
            if other[i] > vec[i]:
                vec, act = other, m
        return vec, act

    return go(state, total)


def deep_list(state, maxsum, bounds=()):
    if not state.moves():
        return state.payoffs(), None
    p = state.player
    best, choice = None, None
    for move in state.moves():
        below = bounds if best is None else bounds + ((p, best[p]),)
        value, _ = deep_list(state.play(move), maxsum, below)
        if best is None or value[p] > best[p]:
            best, choice = value, move
        if any(q != p and score + best[p] >= maxsum for q, score in bounds):
            break
    return best, choice


def deep_per_player(state, maxsum):
    def walk(node, claims):
        if not node.moves():
            return node.payoffs(), None
        me = node.player
        claims = dict(claims)
        rival = max((v for k, v in claims.items() if k != me), default=-math.inf)
        held = None
        for a in node.moves():
            vec = walk(node.play(a), claims)[0]
            if held is None or vec[me] > held[0][me]:
                held = (vec, a)
                claims[me] = max(claims.get(me, 0), vec[me])
            if rival + held[0][me] >= maxsum:
                break
        return held

    return walk(state, {})


def last_branch_pairs(state, maxsum, near=None, far=None):
    moves = state.moves()
    if not moves:
        return state.payoffs(), None
    p = state.player
    best, choice = None, None
    for i, move in enumerate(moves):
        mine = handed = None
        if best is not None:
            mine = (p, best[p])
            if near is not None and i == len(moves) - 1 and best[near[0]] <= near[1]:
                handed = near
        value, _ = last_branch_pairs(state.play(move), maxsum, mine, handed)
        if value is not None and (best is None or value[p] > best[p]):
            best, choice = value, move
        if best[p] >= maxsum or i == len(moves) - 1:
            break
        if near is not None and near[0] != p:
            if near[1] + best[p] >= maxsum:
                return None, None
            if far is not None and far[0] not in (p, near[0]):
                if far[1] + near[1] + best[p] >= maxsum:
                    return None, None
    return best, choice


def last_branch_chain(state, maxsum):
    def used_up(chain):
        return any(
            len({who for who, _ in chain[-n:]}) == n and sum(x for _, x in chain[-n:]) >= maxsum
            for n in (2, 3)
        )

    def visit(s, above):
        todo = list(s.moves())
        if not todo:
            return s.payoffs(), None
        act = todo.pop(0)
        top = visit(s.play(act), [])[0]
        while todo:
            own = [(s.player, top[s.player])]
            if used_up(above + own):
                return None, None
            m = todo.pop(0)
            blocked = above and top[above[-1][0]] <= above[-1][1]
            got = visit(s.play(m), above[-1:] + own if blocked and not todo else own)[0]
            if got is not None and got[s.player] > top[s.player]:
                top, act = got, m
        return top, act

    return visit(state, [])


def speculative_bets(state, maxsum, near=None, far=None):
    moves = state.moves()
    if not moves:
        return state.payoffs(), None
    p = state.player
    best, at, bets = None, None, []

    def blocked():
        return near is not None and best[near[0]] <= near[1]

    for i, move in enumerate(moves):
        mine = None if best is None else (p, best[p])
        handed = near if best is not None and blocked() else None
        value, _ = speculative_bets(state.play(move), maxsum, mine, handed)
        if value is None:
            if handed is not None:
                bets.append((i, mine))
        elif best is None or value[p] > best[p]:
            best, at = value, i
        if best[p] >= maxsum:
            break
        if i < len(moves) - 1 and near is not None and near[0] != p:
            if near[1] + best[p] >= maxsum:
                return None, None
            if far is not None and far[0] not in (p, near[0]):
                if far[1] + near[1] + best[p] >= maxsum:
                    return None, None
    if bets and not blocked():
        for i, old in bets:
            value, _ = speculative_bets(state.play(moves[i]), maxsum, old)
            if value is not None and (value[p], -i) > (best[p], -at):
                best, at = value, i
    return best, moves[at]


class SpeculativeClass:
    def __init__(self, maxsum):
        self.maxsum = maxsum

    def full(self, *claims):
        if None in claims or len({who for who, _ in claims}) < len(claims):
            return False
        return sum(score for _, score in claims) >= self.maxsum

    @staticmethod
    def refused(vec, claim):
        return claim is not None and vec[claim[0]] <= claim[1]

    def run(self, s, dad=None, grandad=None):
        acts = s.moves()
        if not acts:
            return s.payoffs(), None
        me = s.player
        seen = {0: self.run(s.play(acts[0]))[0]}
        doubts = {}

        def leader():
            return max(sorted(seen), key=lambda j: seen[j][me])

        for k in range(1, len(acts)):
            top = seen[leader()]
            own = (me, top[me])
            if self.full(dad, own) or self.full(grandad, dad, own):
                return None, None
            gamble = self.refused(top, dad)
            vec = self.run(s.play(acts[k]), own, dad if gamble else None)[0]
            if vec is not None:
                seen[k] = vec
            elif gamble:
                doubts[k] = own
        if not self.refused(seen[leader()], dad):
            for k, own in doubts.items():
                vec = self.run(s.play(acts[k]), own)[0]
                if vec is not None:
                    seen[k] = vec
        return seen[leader()], acts[leader()]


def speculative_class(state, maxsum):
    return SpeculativeClass(maxsum).run(state)


def paranoid_plain(state, me):
    if not state.moves():
        return state.payoffs()[me], None
    worth = {m: paranoid_plain(state.play(m), me)[0] for m in state.moves()}
    move = max(worth, key=worth.get) if state.player == me else min(worth, key=worth.get)
    return worth[move], move


def paranoid_pruned(state, hero, lo=-math.inf, hi=math.inf):
    if not state.moves():
        return state.payoffs()[hero], None
    friendly = state.player == hero
    kept, how = None, None
    for step in state.moves():
        got, _ = paranoid_pruned(state.play(step), hero, lo, hi)
        if kept is None or (got > kept if friendly else got < kept):
            kept, how = got, step
        if friendly:
            lo = max(lo, kept)
        else:
            hi = min(hi, kept)
        if lo >= hi:
            break
    return kept, how


def best_reply_flag(state, me, depth, evaluate, my_turn=True):
    if not state.moves():
        return state.payoffs()[me], None
    if depth == 0:
        return evaluate(state)[me], None
    movers = [me] if my_turn else [p for p in range(3) if p != me]
    options = []
    for p in movers:
        view = state.with_player(p)
        for m in view.moves():
            value, _ = best_reply_flag(view.play(m), me, depth - 1, evaluate, not my_turn)
            options.append((value, m))
    return (max if my_turn else min)(options, key=lambda o: o[0])


def best_reply_pair(state, me, depth, evaluate):
    def static(s):
        return evaluate(s)[me] if s.moves() else s.payoffs()[me]

    def mine(s, d, a, b):
        if d == 0 or not s.moves():
            return static(s), None
        s = s.with_player(me)
        v, act = -math.inf, s.moves()[0]
        for m in s.moves():
            w = theirs(s.play(m), d - 1, max(a, v), b)
            if w > v:
                v, act = w, m
            if v >= b:
                break
        return v, act

    def theirs(s, d, a, b):
        if d == 0 or not s.moves():
            return static(s)
        v = math.inf
        for foe in ((me + 1) % 3, (me + 2) % 3):
            t = s.with_player(foe)
            for m in t.moves():
                v = min(v, mine(t.play(m), d - 1, a, min(b, v))[0])
                if v <= a:
                    return v
        return v

    return mine(state, depth, -math.inf, math.inf)


def expecti_zip(state):
    moves = state.moves()
    if not moves:
        return state.payoffs()[0], None
    values = [expecti_zip(state.play(m))[0] for m in moves]
    if state.player is gt.CHANCE:
        return sum(p * v for p, v in zip(state.probabilities(), values)), None
    best = max(values) if state.player == 0 else min(values)
    return best, moves[values.index(best)]


def expecti_floats(state):
    def average(s):
        total = 0.0
        for i, outcome in enumerate(s.moves()):
            total += float(s.probabilities()[i]) * dispatch(s.play(outcome))[0]
        return total, None

    def decide(s, better):
        v, act = None, None
        for a in s.moves():
            w = dispatch(s.play(a))[0]
            if v is None or better(w, v):
                v, act = w, a
        return v, act

    def dispatch(s):
        if not s.moves():
            return s.payoffs()[0], None
        if s.player == gt.CHANCE:
            return average(s)
        return decide(s, operator.gt if s.player == 0 else operator.lt)

    return dispatch(state)


def uct_paths(state, games, c, rng):
    visits, total = {(): 0}, {}
    for _ in range(games):
        s, path, trail = state, (), []
        while s.moves():
            fresh = [m for m in s.moves() if path + (m,) not in visits]
            if fresh:
                move = fresh[0]
            else:
                move = max(
                    s.moves(),
                    key=lambda m: (
                        total[path + (m,)] / visits[path + (m,)]
                        + c * math.sqrt(math.log(visits[path]) / visits[path + (m,)])
                    ),
                )
            path += (move,)
            trail.append((path, s.player))
            s = s.play(move)
            if fresh:
                break
        while s.moves():
            s = s.play(rng.choice(s.moves()))
        result = s.payoffs()
        visits[()] += 1
        for node, chooser in trail:
            visits[node] = visits.get(node, 0) + 1
            total[node] = total.get(node, 0) + result[chooser]
    return max(state.moves(), key=lambda m: visits.get((m,), 0))


class UctNodes:
    def __init__(self, state, parent=None, move=None):
        self.state, self.parent, self.move = state, parent, move
        self.untried = list(state.moves())
        self.kids, self.n, self.wins = [], 0, 0

    def ucb(self, c):
        return self.wins / self.n + c * math.sqrt(math.log(self.parent.n) / self.n)


def uct_nodes(state, games, c, rng):
    root = UctNodes(state)
    for _ in range(games):
        node = root
        while node.kids and not node.untried:
            node = max(node.kids, key=lambda kid: kid.ucb(c))
        if node.untried:
            move = node.untried.pop(rng.randrange(len(node.untried)))
            node.kids.append(UctNodes(node.state.play(move), node, move))
            node = node.kids[-1]
        end = node.state
        while end.moves():
            end = end.play(rng.choice(end.moves()))
        scores = end.payoffs()
        while node is not None:
            node.n += 1
            if node.parent is not None:
                node.wins += scores[node.parent.state.player]
            node = node.parent
    return max(root.kids, key=lambda kid: kid.n).move


# Wrong answers


def minimax_alternates(state):
    if state.player == 0:
        return minimax_alternates_max(state)
    return minimax_alternates_min(state)


def minimax_alternates_max(state):
    if not state.moves():
        return state.payoffs()[0], None
    v, action = -math.inf, None
    for a in state.moves():
        v2, _ = minimax_alternates_min(state.play(a))
        if action is None or v2 > v:
            v, action = v2, a
    return v, action


def minimax_alternates_min(state):
    if not state.moves():
        return state.payoffs()[0], None
    v, action = math.inf, None
    for a in state.moves():
        v2, _ = minimax_alternates_max(state.play(a))
        if action is None or v2 < v:
            v, action = v2, a
    return v, action


def minimax_lost_no_move(state):
    if state.player == 0:
        return minimax_lost_no_move_max(state)
    return minimax_lost_no_move_min(state)


def minimax_lost_no_move_max(state):
    if not state.moves():
        return state.payoffs()[0], None
    v, action = -math.inf, None
    for a in state.moves():
        v2, _ = minimax_lost_no_move(state.play(a))
        if v2 > v:
            v, action = v2, a
    return v, action


def minimax_lost_no_move_min(state):
    if not state.moves():
        return state.payoffs()[0], None
    v, action = math.inf, None
    for a in state.moves():
        v2, _ = minimax_lost_no_move(state.play(a))
        if v2 < v:
            v, action = v2, a
    return v, action


def minimax_child_move(state):
    if state.player == 0:
        return minimax_child_move_max(state)
    return minimax_child_move_min(state)


def minimax_child_move_max(state):
    if not state.moves():
        return state.payoffs()[0], None
    v, action = -math.inf, None
    for a in state.moves():
        v2, a2 = minimax_child_move(state.play(a))
        if a == state.moves()[0] or v2 > v:
            v, action = v2, a2
    return v, action


def minimax_child_move_min(state):
    if not state.moves():
        return state.payoffs()[0], None
    v, action = math.inf, None
    for a in state.moves():
        v2, a2 = minimax_child_move(state.play(a))
        if a == state.moves()[0] or v2 < v:
            v, action = v2, a2
    return v, action


def minimax_second_payoff(node, mover=0):
    options = node.moves()
    if len(options) == 0:
        return node.payoffs()[mover], None
    scored = [(minimax_second_payoff(node.play(m), node.player)[0], m) for m in options]
    pick = max if node.player == 0 else min
    return pick(scored, key=lambda pair: pair[0])


def minimax_root_sign(state):
    def side(s):
        return 1 if s.player == 0 else -1

    def nega(s, colour):
        if not s.moves():
            return colour * s.payoffs()[0], None
        top, arg = None, None
        for m in s.moves():
            t = s.play(m)
            if side(t) == colour:
                score = nega(t, colour)[0]
            else:
                score = -nega(t, -colour)[0]
            if top is None or score >= top:
                top, arg = score, m
        return top, arg

    score, move = nega(state, side(state))
    return score, move


def minimax_falsy_zero(state):
    def side(s):
        return 1 if s.player == 0 else -1

    def nega(s, colour):
        if not s.moves():
            return colour * s.payoffs()[0], None
        top, arg = None, None
        for m in s.moves():
            t = s.play(m)
            if side(t) == colour:
                score = nega(t, colour)[0]
            else:
                score = -nega(t, -colour)[0]
            if not top or score >= top:
                top, arg = score, m
        return top, arg

    score, move = nega(state, side(state))
    return side(state) * score, move


def minimax_argmax_always(state):
    stack = [(state, list(state.moves()), [])]
    while True:
        pos, moves, values = stack[-1]
        if len(values) < len(moves):
            child = pos.play(moves[len(values)])
            stack.append((child, list(child.moves()), []))
            continue
        stack.pop()
        if not moves:
            value, move = pos.payoffs()[0], None
        else:
            value = max(values) if pos.player == 0 else min(values)
            move = moves[values.index(max(values))]
        if not stack:
            return value, move
        stack[-1][2].append(value)


def alphabeta_tie_move(state, alpha=-math.inf, beta=math.inf):
    moves = state.moves()
    if not moves:
        return state.payoffs()[0], None
    choice = moves[0]
    if state.player == 0:
        best = -math.inf
        for move in moves:
            value, _ = alphabeta_tie_move(state.play(move), alpha, beta)
            if value >= best:
                best, choice = value, move
            alpha = max(alpha, best)
            if alpha >= beta:
                break
    else:
        best = math.inf
        for move in moves:
            value, _ = alphabeta_tie_move(state.play(move), alpha, beta)
            if value < best:
                best, choice = value, move
            beta = min(beta, best)
            if beta <= alpha:
                break
    return best, choice


def alphabeta_beta_unused(state, alpha=-math.inf, beta=math.inf):
    moves = state.moves()
    if not moves:
        return state.payoffs()[0], None
    choice = moves[0]
    if state.player == 0:
        best = -math.inf
        for move in moves:
            value, _ = alphabeta_beta_unused(state.play(move), alpha, beta)
            if value > best:
                best, choice = value, move
            alpha = max(alpha, best)
            if alpha >= beta:
                break
    else:
        best = math.inf
        for move in moves:
            value, _ = alphabeta_beta_unused(state.play(move), alpha, beta)
            if value < best:
                best, choice = value, move
            if best <= alpha:
                break
    return best, choice


def alphabeta_continue(state, alpha=-math.inf, beta=math.inf):
    moves = state.moves()
    if not moves:
        return state.payoffs()[0], None
    choice = moves[0]
    if state.player == 0:
        best = -math.inf
        for move in moves:
            value, _ = alphabeta_continue(state.play(move), alpha, beta)
            if value > best:
                best, choice = value, move
            alpha = max(alpha, best)
            if alpha >= beta:
                continue
    else:
        best = math.inf
        for move in moves:
            value, _ = alphabeta_continue(state.play(move), alpha, beta)
            if value < best:
                best, choice = value, move
            beta = min(beta, best)
            if beta <= alpha:
                continue
    return best, choice


def alphabeta_small_window(game):
    def value(s, a, b):
        if not s.moves():
            return s.payoffs()[0], None
        return max_value(s, a, b) if s.player == 0 else min_value(s, a, b)

    def max_value(s, a, b):
        act = s.moves()[0]
        for m in s.moves():
            v = value(s.play(m), a, b)[0]
            if v >= b:
                return b, m
            if v > a:
                a, act = v, m
        return a, act

    def min_value(s, a, b):
        act = s.moves()[0]
        for m in s.moves():
            v = value(s.play(m), a, b)[0]
            if v <= a:
                return a, m
            if v < b:
                b, act = v, m
        return b, act

    return value(game, -1000, 1000)


def alphabeta_wrong_bound(game):
    def value(s, a, b):
        if not s.moves():
            return s.payoffs()[0], None
        return max_value(s, a, b) if s.player == 0 else min_value(s, a, b)

    def max_value(s, a, b):
        act = s.moves()[0]
        for m in s.moves():
            v = value(s.play(m), a, b)[0]
            if v >= b:
                return b, m
            if v > a:
                a, act = v, m
        return a, act

    def min_value(s, a, b):
        act = s.moves()[0]
        for m in s.moves():
            v = value(s.play(m), a, b)[0]
            if v <= a:
                return b, m
            if v < b:
                b, act = v, m
        return b, act

    return value(game, float("-inf"), float("inf"))


def alphabeta_unswapped(state):
    def search(pos, lo, hi, sign):
        if not pos.moves():
            return sign * pos.payoffs()[0], None
        record, reply = None, None
        for mv in pos.moves():
            nxt = pos.play(mv)
            if nxt.player == pos.player:
                got = search(nxt, lo, hi, sign)[0]
            else:
                got = -search(nxt, -lo, -hi, -sign)[0]
            if record is None or got > record:
                record, reply = got, mv
            lo = max(lo, got)
            if lo >= hi:
                break
        return record, reply

    sign = 1 if state.player == 0 else -1
    score, move = search(state, -math.inf, math.inf, sign)
    return sign * score, move


def alphabeta_no_deep_cuts(state):
    def search(pos, lo, hi, sign):
        if not pos.moves():
            return sign * pos.payoffs()[0], None
        record, reply = None, None
        for mv in pos.moves():
            nxt = pos.play(mv)
            if nxt.player == pos.player:
                got = search(nxt, lo, hi, sign)[0]
            else:
                got = -search(nxt, -math.inf, -lo, -sign)[0]
            if record is None or got > record:
                record, reply = got, mv
            lo = max(lo, got)
            if lo >= hi:
                break
        return record, reply

    sign = 1 if state.player == 0 else -1
    score, move = search(state, -math.inf, math.inf, sign)
    return sign * score, move


class AlphabetaSharedWindow:
    def __init__(self):
        self.visited = 0
        self.floor, self.ceiling = -math.inf, math.inf

    def solve(self, node):
        self.visited += 1
        if not node.moves():
            return node.payoffs()[0], None
        maximising = node.player == 0
        result = None
        for action in node.moves():
            score = self.solve(node.play(action))[0]
            if result is None or (score > result[0] if maximising else score < result[0]):
                result = (score, action)
            if maximising:
                self.floor = max(self.floor, score)
            else:
                self.ceiling = min(self.ceiling, score)
            if self.floor > self.ceiling:
                break
        return result


def alphabeta_shared_window(state):
    return AlphabetaSharedWindow().solve(state)


def limited_limit_first(state, depth, evaluate):
    if depth == 0:
        return evaluate(state), None
    if not state.moves():
        return state.payoffs()[0], None
    best, choice = None, None
    for move in state.moves():
        value, _ = limited_limit_first(state.play(move), depth - 1, evaluate)
        if best is None or (value > best if state.player == 0 else value < best):
            best, choice = value, move
    return best, choice


def limited_no_decrement(state, depth, evaluate):
    if not state.moves():
        return state.payoffs()[0], None
    if depth == 0:
        return evaluate(state), None
    best, choice = None, None
    for move in state.moves():
        value, _ = limited_no_decrement(state.play(move), depth, evaluate)
        if best is None or (value > best if state.player == 0 else value < best):
            best, choice = value, move
    return best, choice


def limited_flips_estimate(state, depth, evaluate):
    if not state.moves():
        return state.payoffs()[0], None
    if depth == 0:
        return evaluate(state) * (1 if state.player == 0 else -1), None
    best, choice = None, None
    for move in state.moves():
        value, _ = limited_flips_estimate(state.play(move), depth - 1, evaluate)
        if best is None or (value > best if state.player == 0 else value < best):
            best, choice = value, move
    return best, choice


def limited_extra_ply(root, limit, h):
    def worth(s, ply):
        if not s.moves():
            return s.payoffs()[0]
        if ply >= limit:
            return h(s)
        below = [worth(s.play(m), ply + 1) for m in s.moves()]
        return max(below) if s.player == 0 else min(below)

    if limit == 0 or not root.moves():
        return worth(root, 0), None
    scores = {m: worth(root.play(m), 0) for m in root.moves()}
    move = (max if root.player == 0 else min)(scores, key=scores.get)
    return scores[move], move


def limited_root_at_zero(root, limit, h):
    def worth(s, ply):
        if not s.moves():
            return s.payoffs()[0]
        if ply >= limit:
            return h(s)
        below = [worth(s.play(m), ply + 1) for m in s.moves()]
        return max(below) if s.player == 0 else min(below)

    if not root.moves():
        return worth(root, 0), None
    scores = {m: worth(root.play(m), 1) for m in root.moves()}
    move = (max if root.player == 0 else min)(scores, key=scores.get)
    return scores[move], move


def limited_root_max(root, limit, h):
    def worth(s, ply):
        if not s.moves():
            return s.payoffs()[0]
        if ply >= limit:
            return h(s)
        below = [worth(s.play(m), ply + 1) for m in s.moves()]
        return max(below) if s.player == 0 else min(below)

    if limit == 0 or not root.moves():
        return worth(root, 0), None
    scores = {m: worth(root.play(m), 1) for m in root.moves()}
    move = max(scores, key=scores.get)
    return scores[move], move


def limited_lost_no_move(s, d, ev, a=-math.inf, b=math.inf):
    acts = s.moves()
    if not acts:
        return s.payoffs()[0], None
    if d <= 0:
        return ev(s), None
    v, act = (-math.inf if s.player == 0 else math.inf), None
    for x in acts:
        w = limited_lost_no_move(s.play(x), d - 1, ev, a, b)[0]
        if s.player == 0 and w > v:
            v, act, a = w, x, max(a, w)
        elif s.player == 1 and w < v:
            v, act, b = w, x, min(b, w)
        if a >= b:
            break
    return v, act


def quiet_equals_zero(state, depth, evaluate):
    if not state.moves():
        return state.payoffs()[0], None
    if depth == 0 and state.is_quiet():
        return evaluate(state), None
    results = [(quiet_equals_zero(state.play(m), depth - 1, evaluate)[0], m) for m in state.moves()]
    return (max if state.player == 0 else min)(results, key=lambda r: r[0])


def quiet_uncalled(state, depth, evaluate):
    if not state.moves():
        return state.payoffs()[0], None
    if depth <= 0 and state.is_quiet:
        return evaluate(state), None
    results = [(quiet_uncalled(state.play(m), depth - 1, evaluate)[0], m) for m in state.moves()]
    return (max if state.player == 0 else min)(results, key=lambda r: r[0])


def quiet_stand_pat(state, depth, evaluate):
    if not state.moves():
        return state.payoffs()[0], None
    if depth <= 0 and state.is_quiet():
        return evaluate(state), None
    results = [(quiet_stand_pat(state.play(m), depth - 1, evaluate)[0], m) for m in state.moves()]
    if depth <= 0:
        results.append((evaluate(state), None))
    return (max if state.player == 0 else min)(results, key=lambda r: r[0])


def quiet_one_extension(state, depth, evaluate):
    def back_up(s, score):
        moves = list(s.moves())
        values = [score(s.play(m)) for m in moves]
        v = max(values) if s.player == 0 else min(values)
        return v, moves[values.index(v)]

    def settle(s):
        if not s.moves():
            return s.payoffs()[0], None
        if s.is_quiet():
            return evaluate(s), None
        return back_up(s, lambda t: evaluate(t) if t.moves() else t.payoffs()[0])

    def main(s, d):
        if d == 0 or not s.moves():
            return settle(s)
        return back_up(s, lambda t: main(t, d - 1)[0])

    return main(state, depth)


def deepen_one_over(state, budget, evaluate):
    class Spent(Exception):
        pass

    used = 0

    def search(s, d):
        nonlocal used, stopped_short
        if not s.moves():
            return s.payoffs()[0], None
        if d == 0:
            stopped_short = True
            return evaluate(s), None
        found = []
        for m in s.moves():
            if used > budget:
                raise Spent
            used += 1
            found.append((search(s.play(m), d - 1)[0], m))
        return (max if s.player == 0 else min)(found, key=lambda f: f[0])

    answer = None
    for depth in itertools.count(1):
        stopped_short = False
        try:
            answer = search(state, depth)
        except Spent:
            return answer
        if not stopped_short:
            return answer


def deepen_fresh_budget(state, budget, evaluate):
    class Spent(Exception):
        pass

    used = 0

    def search(s, d):
        nonlocal used, stopped_short
        if not s.moves():
            return s.payoffs()[0], None
        if d == 0:
            stopped_short = True
            return evaluate(s), None
        found = []
        for m in s.moves():
            if used >= budget:
                raise Spent
            used += 1
            found.append((search(s.play(m), d - 1)[0], m))
        return (max if s.player == 0 else min)(found, key=lambda f: f[0])

    answer = None
    for depth in itertools.count(1):
        stopped_short, used = False, 0
        try:
            answer = search(state, depth)
        except Spent:
            return answer
        if not stopped_short:
            return answer


def deepen_stops_on_repeat(state, budget, evaluate):
    class Spent(Exception):
        pass

    used = 0

    def search(s, d):
        nonlocal used, stopped_short
        if not s.moves():
            return s.payoffs()[0], None
        if d == 0:
            stopped_short = True
            return evaluate(s), None
        found = []
        for m in s.moves():
            if used >= budget:
                raise Spent
            used += 1
            found.append((search(s.play(m), d - 1)[0], m))
        return (max if s.player == 0 else min)(found, key=lambda f: f[0])

    answer = None
    for depth in itertools.count(1):
        stopped_short = False
        previous = answer
        try:
            answer = search(state, depth)
        except Spent:
            return answer
        if not stopped_short or answer == previous:
            return answer


class DeepenKeepsPartial:
    def __init__(self, fuel, guess):
        self.fuel, self.guess, self.aborted = fuel, guess, False

    def look(self, pos, plies):
        if not pos.moves():
            return pos.payoffs()[0], None
        if plies == 0:
            return self.guess(pos), None
        top, arg = None, None
        for mv in pos.moves():
            if self.fuel == 0:
                self.aborted = True
                break
            self.fuel -= 1
            v = self.look(pos.play(mv), plies - 1)[0]
            if v is None:
                break
            if top is None or (v > top if pos.player == 0 else v < top):
                top, arg = v, mv
        return top, arg


def deepen_keeps_partial(state, budget, evaluate):
    engine = DeepenKeepsPartial(budget, evaluate)
    last = engine.look(state, 1)
    for plies in range(2, budget + 2):
        attempt = engine.look(state, plies)
        if attempt[0] is not None:
            last = attempt
        if engine.aborted:
            break
    return last


def table_all_exact(state, table, alpha=-math.inf, beta=math.inf):
    key = state.key()
    if key in table:
        flag, v, m = table[key]
        if flag == "exact" or (flag == "lower" and v >= beta) or (flag == "upper" and v <= alpha):
            return v, m
    if not state.moves():
        table[key] = ("exact", state.payoffs()[0], None)
        return table[key][1:]
    a, b = alpha, beta
    best, choice = None, None
    for move in state.moves():
        v, _ = table_all_exact(state.play(move), table, a, b)
        if best is None or (v > best if state.player == 0 else v < best):
            best, choice = v, move
        if state.player == 0:
            a = max(a, v)
        else:
            b = min(b, v)
        if a >= b:
            break
    flag = "exact"
    table[key] = (flag, best, choice)
    return best, choice


def table_swapped_flags(state, table, alpha=-math.inf, beta=math.inf):
    key = state.key()
    if key in table:
        flag, v, m = table[key]
        if flag == "exact" or (flag == "lower" and v >= beta) or (flag == "upper" and v <= alpha):
            return v, m
    if not state.moves():
        table[key] = ("exact", state.payoffs()[0], None)
        return table[key][1:]
    a, b = alpha, beta
    best, choice = None, None
    for move in state.moves():
        v, _ = table_swapped_flags(state.play(move), table, a, b)
        if best is None or (v > best if state.player == 0 else v < best):
            best, choice = v, move
        if state.player == 0:
            a = max(a, v)
        else:
            b = min(b, v)
        if a >= b:
            break
    flag = "lower" if best <= alpha else "upper" if best >= beta else "exact"
    table[key] = (flag, best, choice)
    return best, choice


def table_fresh_dict(state, table, alpha=-math.inf, beta=math.inf):
    key = state.key()
    if key in table:
        flag, v, m = table[key]
        if flag == "exact" or (flag == "lower" and v >= beta) or (flag == "upper" and v <= alpha):
            return v, m
    if not state.moves():
        table[key] = ("exact", state.payoffs()[0], None)
        return table[key][1:]
    a, b = alpha, beta
    best, choice = None, None
    for move in state.moves():
        v, _ = table_fresh_dict(state.play(move), dict(table), a, b)
        if best is None or (v > best if state.player == 0 else v < best):
            best, choice = v, move
        if state.player == 0:
            a = max(a, v)
        else:
            b = min(b, v)
        if a >= b:
            break
    flag = "upper" if best <= alpha else "lower" if best >= beta else "exact"
    table[key] = (flag, best, choice)
    return best, choice


def table_exact_only(state, memo):
    def probe(s, a, b):
        if not s.moves():
            return s.payoffs()[0], None
        low, high = memo.get(s.key(), (-math.inf, math.inf))
        if low == high:
            return low, None
        sign = 1 if s.player == 0 else -1
        x, y, g, act = a, b, None, None
        for m in s.moves():
            w = probe(s.play(m), x, y)[0]
            if g is None or sign * w > sign * g:
                g, act = w, m
            x, y = (max(x, g), y) if sign == 1 else (x, min(y, g))
            if x >= y:
                break
        if g > a:
            low = max(low, g)
        if g < b:
            high = min(high, g)
        memo[s.key()] = (low, high)
        return g, act

    return probe(state, -math.inf, math.inf)


def table_key_uncalled(state, memo):
    def probe(s, a, b):
        if not s.moves():
            return s.payoffs()[0], None
        low, high = memo.get(s.key(), (-math.inf, math.inf))
        if low == high or low >= b:
            return low, None
        if high <= a:
            return high, None
        sign = 1 if s.player == 0 else -1
        x, y, g, act = a, b, None, None
        for m in s.moves():
            w = probe(s.play(m), x, y)[0]
            if g is None or sign * w > sign * g:
                g, act = w, m
            x, y = (max(x, g), y) if sign == 1 else (x, min(y, g))
            if x >= y:
                break
        if g > a:
            low = max(low, g)
        if g < b:
            high = min(high, g)
        memo[s.key] = (low, high)
        return g, act

    return probe(state, -math.inf, math.inf)


def maxn_zero_start(state):
    if not state.moves():
        return state.payoffs(), None
    who = state.player
    best, choice = (0, 0, 0, 0), None
    for move in state.moves():
        scores, _ = maxn_zero_start(state.play(move))
        if scores[who] >= best[who]:
            best, choice = scores, move
    return best, choice


def maxn_rotates(state, who=None):
    if not state.moves():
        return state.payoffs(), None
    who = state.player if who is None else who
    best, choice = None, None
    for move in state.moves():
        scores, _ = maxn_rotates(state.play(move), (who + 1) % 3)
        if best is None or scores[who] > best[who]:
            best, choice = scores, move
    return best, choice


def maxn_whole_tuples(pos):
    if not pos.moves():
        return list(pos.payoffs()), None
    kids = [(maxn_whole_tuples(pos.play(a))[0], a) for a in pos.moves()]
    kids.sort(key=lambda kid: kid[0])
    return kids[-1]


def maxn_margin(pos):
    if not pos.moves():
        return list(pos.payoffs()), None
    kids = [(maxn_margin(pos.play(a))[0], a) for a in pos.moves()]
    kids.sort(key=lambda kid: 2 * kid[0][pos.player] - sum(kid[0]))
    return kids[-1]


def shallow_same_player(state, maxsum, bound=None):
    if not state.moves():
        return state.payoffs(), None
    p = state.player
    best, choice = None, None
    for move in state.moves():
        mine = None if best is None else (p, best[p])
        value, _ = shallow_same_player(state.play(move), maxsum, mine)
        if value is not None and (best is None or value[p] > best[p]):
            best, choice = value, move
        if best[p] >= maxsum:
            break
        if bound is not None and bound[1] + best[p] >= maxsum:
            return None, None
    return best, choice


def shallow_fixed_ten(state, maxsum, bound=None):
    if not state.moves():
        return state.payoffs(), None
    p = state.player
    best, choice = None, None
    for move in state.moves():
        mine = None if best is None else (p, best[p])
        value, _ = shallow_fixed_ten(state.play(move), maxsum, mine)
        if value is not None and (best is None or value[p] > best[p]):
            best, choice = value, move
        if best[p] >= maxsum:
            break
        if bound is not None and bound[0] != p and bound[1] + best[p] >= 10:
            return None, None
    return best, choice


def shallow_bound_dropped(state, maxsum, bound=None):
    if not state.moves():
        return state.payoffs(), None
    p = state.player
    best, choice = None, None
    for move in state.moves():
        value, _ = shallow_bound_dropped(state.play(move), maxsum)
        if value is not None and (best is None or value[p] > best[p]):
            best, choice = value, move
        if best[p] >= maxsum:
            break
        if bound is not None and bound[0] != p and bound[1] + best[p] >= maxsum:
            return None, None
    return best, choice


def shallow_inherits_ceiling(state, total):
    def go(s, ceiling):
        if not s.moves():
            return s.payoffs(), None
        i = s.player
        first, *rest = s.moves()
        vec, act = go(s.play(first), total)[0], first
        for m in rest:
            if vec[i] >= ceiling:
                break
            t = s.play(m)
            other = go(t, total if t.player == i else ceiling - vec[i])[0]
            if other[i] > vec[i]:
                vec, act = other, m
        return vec, act

    return go(state, total)


def deep_parent_only(state, maxsum, bounds=()):
    if not state.moves():
        return state.payoffs(), None
    p = state.player
    best, choice = None, None
    for move in state.moves():
        below = () if best is None else ((p, best[p]),)
        value, _ = deep_parent_only(state.play(move), maxsum, below)
        if best is None or value[p] > best[p]:
            best, choice = value, move
        if any(q != p and score + best[p] >= maxsum for q, score in bounds):
            break
    return best, choice


def deep_strict_sum(state, maxsum, bounds=()):
    if not state.moves():
        return state.payoffs(), None
    p = state.player
    best, choice = None, None
    for move in state.moves():
        below = bounds if best is None else bounds + ((p, best[p]),)
        value, _ = deep_strict_sum(state.play(move), maxsum, below)
        if best is None or value[p] > best[p]:
            best, choice = value, move
        if any(q != p and score + best[p] > maxsum for q, score in bounds):
            break
    return best, choice


def deep_own_bounds(state, maxsum, bounds=()):
    if not state.moves():
        return state.payoffs(), None
    p = state.player
    best, choice = None, None
    for move in state.moves():
        below = bounds if best is None else bounds + ((p, best[p]),)
        value, _ = deep_own_bounds(state.play(move), maxsum, below)
        if best is None or value[p] > best[p]:
            best, choice = value, move
        if any(score + best[p] >= maxsum for q, score in bounds):
            break
    return best, choice


def deep_shared_claims(state, maxsum):
    def walk(node, claims):
        if not node.moves():
            return node.payoffs(), None
        me = node.player
        rival = max((v for k, v in claims.items() if k != me), default=-math.inf)
        held = None
        for a in node.moves():
            vec = walk(node.play(a), claims)[0]
            if held is None or vec[me] > held[0][me]:
                held = (vec, a)
                claims[me] = max(claims.get(me, 0), vec[me])
            if rival + held[0][me] >= maxsum:
                break
        return held

    return walk(state, {})


def last_branch_unblocked(state, maxsum, near=None, far=None):
    moves = state.moves()
    if not moves:
        return state.payoffs(), None
    p = state.player
    best, choice = None, None
    for i, move in enumerate(moves):
        mine = handed = None
        if best is not None:
            mine = (p, best[p])
            if near is not None and i == len(moves) - 1:
                handed = near
        value, _ = last_branch_unblocked(state.play(move), maxsum, mine, handed)
        if value is not None and (best is None or value[p] > best[p]):
            best, choice = value, move
        if best[p] >= maxsum or i == len(moves) - 1:
            break
        if near is not None and near[0] != p:
            if near[1] + best[p] >= maxsum:
                return None, None
            if far is not None and far[0] not in (p, near[0]):
                if far[1] + near[1] + best[p] >= maxsum:
                    return None, None
    return best, choice


def last_branch_any_child(state, maxsum, near=None, far=None):
    moves = state.moves()
    if not moves:
        return state.payoffs(), None
    p = state.player
    best, choice = None, None
    for i, move in enumerate(moves):
        mine = handed = None
        if best is not None:
            mine = (p, best[p])
            if near is not None and best[near[0]] <= near[1]:
                handed = near
        value, _ = last_branch_any_child(state.play(move), maxsum, mine, handed)
        if value is not None and (best is None or value[p] > best[p]):
            best, choice = value, move
        if best[p] >= maxsum or i == len(moves) - 1:
            break
        if near is not None and near[0] != p:
            if near[1] + best[p] >= maxsum:
                return None, None
            if far is not None and far[0] not in (p, near[0]):
                if far[1] + near[1] + best[p] >= maxsum:
                    return None, None
    return best, choice


def last_branch_never_last(state, maxsum, near=None, far=None):
    moves = state.moves()
    if not moves:
        return state.payoffs(), None
    p = state.player
    best, choice = None, None
    for i, move in enumerate(moves):
        mine = handed = None
        if best is not None:
            mine = (p, best[p])
            if near is not None and i == len(moves) and best[near[0]] <= near[1]:
                handed = near
        value, _ = last_branch_never_last(state.play(move), maxsum, mine, handed)
        if value is not None and (best is None or value[p] > best[p]):
            best, choice = value, move
        if best[p] >= maxsum or i == len(moves) - 1:
            break
        if near is not None and near[0] != p:
            if near[1] + best[p] >= maxsum:
                return None, None
            if far is not None and far[0] not in (p, near[0]):
                if far[1] + near[1] + best[p] >= maxsum:
                    return None, None
    return best, choice


def last_branch_same_players(state, maxsum):
    def used_up(chain):
        return any(len(chain) >= n and sum(x for _, x in chain[-n:]) >= maxsum for n in (2, 3))

    def visit(s, above):
        todo = list(s.moves())
        if not todo:
            return s.payoffs(), None
        act = todo.pop(0)
        top = visit(s.play(act), [])[0]
        while todo:
            own = [(s.player, top[s.player])]
            if used_up(above + own):
                return None, None
            m = todo.pop(0)
            blocked = above and top[above[-1][0]] <= above[-1][1]
            got = visit(s.play(m), above[-1:] + own if blocked and not todo else own)[0]
            if got is not None and got[s.player] > top[s.player]:
                top, act = got, m
        return top, act

    return visit(state, [])


def speculative_no_second(state, maxsum, near=None, far=None):
    moves = state.moves()
    if not moves:
        return state.payoffs(), None
    p = state.player
    best, at, bets = None, None, []

    def blocked():
        return near is not None and best[near[0]] <= near[1]

    for i, move in enumerate(moves):
        mine = None if best is None else (p, best[p])
        handed = near if best is not None and blocked() else None
        value, _ = speculative_no_second(state.play(move), maxsum, mine, handed)
        if value is None:
            if handed is not None:
                bets.append((i, mine))
        elif best is None or value[p] > best[p]:
            best, at = value, i
        if best[p] >= maxsum:
            break
        if i < len(moves) - 1 and near is not None and near[0] != p:
            if near[1] + best[p] >= maxsum:
                return None, None
            if far is not None and far[0] not in (p, near[0]):
                if far[1] + near[1] + best[p] >= maxsum:
                    return None, None
    return best, moves[at]


def speculative_same_bounds(state, maxsum, near=None, far=None):
    moves = state.moves()
    if not moves:
        return state.payoffs(), None
    p = state.player
    best, at, bets = None, None, []

    def blocked():
        return near is not None and best[near[0]] <= near[1]

    for i, move in enumerate(moves):
        mine = None if best is None else (p, best[p])
        handed = near if best is not None and blocked() else None
        value, _ = speculative_same_bounds(state.play(move), maxsum, mine, handed)
        if value is None:
            if handed is not None:
                bets.append((i, mine))
        elif best is None or value[p] > best[p]:
            best, at = value, i
        if best[p] >= maxsum:
            break
        if i < len(moves) - 1 and near is not None and near[0] != p:
            if near[1] + best[p] >= maxsum:
                return None, None
            if far is not None and far[0] not in (p, near[0]):
                if far[1] + near[1] + best[p] >= maxsum:
                    return None, None
    if bets and not blocked():
        for i, old in bets:
            value, _ = speculative_same_bounds(state.play(moves[i]), maxsum, old, near)
            if value is not None and (value[p], -i) > (best[p], -at):
                best, at = value, i
    return best, moves[at]


class SpeculativeInverted:
    def __init__(self, maxsum):
        self.maxsum = maxsum

    def full(self, *claims):
        if None in claims or len({who for who, _ in claims}) < len(claims):
            return False
        return sum(score for _, score in claims) >= self.maxsum

    @staticmethod
    def refused(vec, claim):
        return claim is not None and vec[claim[0]] <= claim[1]

    def run(self, s, dad=None, grandad=None):
        acts = s.moves()
        if not acts:
            return s.payoffs(), None
        me = s.player
        seen = {0: self.run(s.play(acts[0]))[0]}
        doubts = {}

        def leader():
            return max(sorted(seen), key=lambda j: seen[j][me])

        for k in range(1, len(acts)):
            top = seen[leader()]
            own = (me, top[me])
            if self.full(dad, own) or self.full(grandad, dad, own):
                return None, None
            gamble = self.refused(top, dad)
            vec = self.run(s.play(acts[k]), own, dad if gamble else None)[0]
            if vec is not None:
                seen[k] = vec
            elif gamble:
                doubts[k] = own
        if self.refused(seen[leader()], dad):
            for k, own in doubts.items():
                vec = self.run(s.play(acts[k]), own)[0]
                if vec is not None:
                    seen[k] = vec
        return seen[leader()], acts[leader()]


def speculative_inverted(state, maxsum):
    return SpeculativeInverted(maxsum).run(state)


class SpeculativeLastOnly:
    def __init__(self, maxsum):
        self.maxsum = maxsum

    def full(self, *claims):
        if None in claims or len({who for who, _ in claims}) < len(claims):
            return False
        return sum(score for _, score in claims) >= self.maxsum

    @staticmethod
    def refused(vec, claim):
        return claim is not None and vec[claim[0]] <= claim[1]

    def run(self, s, dad=None, grandad=None):
        acts = s.moves()
        if not acts:
            return s.payoffs(), None
        me = s.player
        seen = {0: self.run(s.play(acts[0]))[0]}
        doubts = {}

        def leader():
            return max(sorted(seen), key=lambda j: seen[j][me])

        for k in range(1, len(acts)):
            top = seen[leader()]
            own = (me, top[me])
            if self.full(dad, own) or self.full(grandad, dad, own):
                return None, None
            gamble = k == len(acts) - 1 and self.refused(top, dad)
            vec = self.run(s.play(acts[k]), own, dad if gamble else None)[0]
            if vec is not None:
                seen[k] = vec
            elif gamble:
                doubts[k] = own
        if not self.refused(seen[leader()], dad):
            for k, own in doubts.items():
                vec = self.run(s.play(acts[k]), own)[0]
                if vec is not None:
                    seen[k] = vec
        return seen[leader()], acts[leader()]


def speculative_last_only(state, maxsum):
    return SpeculativeLastOnly(maxsum).run(state)


def paranoid_first_payoff(state, me):
    if not state.moves():
        return state.payoffs()[0], None
    worth = {m: paranoid_first_payoff(state.play(m), me)[0] for m in state.moves()}
    move = max(worth, key=worth.get) if state.player == me else min(worth, key=worth.get)
    return worth[move], move


def paranoid_one_enemy(state, me):
    if not state.moves():
        return state.payoffs()[me], None
    worth = {m: paranoid_one_enemy(state.play(m), me)[0] for m in state.moves()}
    move = max(worth, key=worth.get) if state.player != (me + 1) % 3 else min(worth, key=worth.get)
    return worth[move], move


def paranoid_p1_maximises(state, hero, lo=-math.inf, hi=math.inf):
    if not state.moves():
        return state.payoffs()[hero], None
    friendly = state.player == 0
    kept, how = None, None
    for step in state.moves():
        got, _ = paranoid_p1_maximises(state.play(step), hero, lo, hi)
        if kept is None or (got > kept if friendly else got < kept):
            kept, how = got, step
        if friendly:
            lo = max(lo, kept)
        else:
            hi = min(hi, kept)
        if lo >= hi:
            break
    return kept, how


def best_reply_next_only(state, me, depth, evaluate, my_turn=True):
    if not state.moves():
        return state.payoffs()[me], None
    if depth == 0:
        return evaluate(state)[me], None
    movers = [me] if my_turn else [(me + 1) % 3]
    options = []
    for p in movers:
        view = state.with_player(p)
        for m in view.moves():
            value, _ = best_reply_next_only(view.play(m), me, depth - 1, evaluate, not my_turn)
            options.append((value, m))
    return (max if my_turn else min)(options, key=lambda o: o[0])


def best_reply_round_depth(state, me, depth, evaluate, my_turn=True):
    if not state.moves():
        return state.payoffs()[me], None
    if depth == 0:
        return evaluate(state)[me], None
    movers = [me] if my_turn else [p for p in range(3) if p != me]
    options = []
    for p in movers:
        view = state.with_player(p)
        for m in view.moves():
            left = depth if my_turn else depth - 1
            value, _ = best_reply_round_depth(view.play(m), me, left, evaluate, not my_turn)
            options.append((value, m))
    return (max if my_turn else min)(options, key=lambda o: o[0])


def best_reply_no_handback(state, me, depth, evaluate):
    def static(s):
        return evaluate(s)[me] if s.moves() else s.payoffs()[me]

    def mine(s, d, a, b):
        if d == 0 or not s.moves():
            return static(s), None
        v, act = -math.inf, s.moves()[0]
        for m in s.moves():
            w = theirs(s.play(m), d - 1, max(a, v), b)
            if w > v:
                v, act = w, m
            if v >= b:
                break
        return v, act

    def theirs(s, d, a, b):
        if d == 0 or not s.moves():
            return static(s)
        v = math.inf
        for foe in ((me + 1) % 3, (me + 2) % 3):
            t = s.with_player(foe)
            for m in t.moves():
                v = min(v, mine(t.play(m), d - 1, a, min(b, v))[0])
                if v <= a:
                    return v
        return v

    return mine(state, depth, -math.inf, math.inf)


def best_reply_estimates_end(state, me, depth, evaluate):
    def static(s):
        return evaluate(s)[me]

    def mine(s, d, a, b):
        if d == 0 or not s.moves():
            return static(s), None
        s = s.with_player(me)
        v, act = -math.inf, s.moves()[0]
        for m in s.moves():
            w = theirs(s.play(m), d - 1, max(a, v), b)
            if w > v:
                v, act = w, m
            if v >= b:
                break
        return v, act

    def theirs(s, d, a, b):
        if d == 0 or not s.moves():
            return static(s)
        v = math.inf
        for foe in ((me + 1) % 3, (me + 2) % 3):
            t = s.with_player(foe)
            for m in t.moves():
                v = min(v, mine(t.play(m), d - 1, a, min(b, v))[0])
                if v <= a:
                    return v
        return v

    return mine(state, depth, -math.inf, math.inf)


def expecti_uniform(state):
    moves = state.moves()
    if not moves:
        return state.payoffs()[0], None
    values = [expecti_uniform(state.play(m))[0] for m in moves]
    if state.player is gt.CHANCE:
        return sum(values) / len(values), None
    best = max(values) if state.player == 0 else min(values)
    return best, moves[values.index(best)]


def expecti_chance_move(state):
    moves = state.moves()
    if not moves:
        return state.payoffs()[0], None
    values = [expecti_chance_move(state.play(m))[0] for m in moves]
    if state.player is gt.CHANCE:
        return sum(p * v for p, v in zip(state.probabilities(), values)), moves[0]
    best = max(values) if state.player == 0 else min(values)
    return best, moves[values.index(best)]


def expecti_divides_again(state):
    def average(s):
        total = 0.0
        for i, outcome in enumerate(s.moves()):
            total += float(s.probabilities()[i]) * dispatch(s.play(outcome))[0]
        return total / len(s.moves()), None

    def decide(s, better):
        v, act = None, None
        for a in s.moves():
            w = dispatch(s.play(a))[0]
            if v is None or better(w, v):
                v, act = w, a
        return v, act

    def dispatch(s):
        if not s.moves():
            return s.payoffs()[0], None
        if s.player == gt.CHANCE:
            return average(s)
        return decide(s, operator.gt if s.player == 0 else operator.lt)

    return dispatch(state)


def uct_p1_payoff(state, games, c, rng):
    visits, total = {(): 0}, {}
    for _ in range(games):
        s, path, trail = state, (), []
        while s.moves():
            fresh = [m for m in s.moves() if path + (m,) not in visits]
            if fresh:
                move = fresh[0]
            else:
                move = max(
                    s.moves(),
                    key=lambda m: (
                        total[path + (m,)] / visits[path + (m,)]
                        + c * math.sqrt(math.log(visits[path]) / visits[path + (m,)])
                    ),
                )
            path += (move,)
            trail.append((path, s.player))
            s = s.play(move)
            if fresh:
                break
        while s.moves():
            s = s.play(rng.choice(s.moves()))
        result = s.payoffs()
        visits[()] += 1
        for node, chooser in trail:
            visits[node] = visits.get(node, 0) + 1
            total[node] = total.get(node, 0) + result[0]
    return max(state.moves(), key=lambda m: visits.get((m,), 0))


def uct_root_visits(state, games, c, rng):
    visits, total = {(): 0}, {}
    for _ in range(games):
        s, path, trail = state, (), []
        while s.moves():
            fresh = [m for m in s.moves() if path + (m,) not in visits]
            if fresh:
                move = fresh[0]
            else:
                move = max(
                    s.moves(),
                    key=lambda m: (
                        total[path + (m,)] / visits[path + (m,)]
                        + c * math.sqrt(math.log(visits[()]) / visits[path + (m,)])
                    ),
                )
            path += (move,)
            trail.append((path, s.player))
            s = s.play(move)
            if fresh:
                break
        while s.moves():
            s = s.play(rng.choice(s.moves()))
        result = s.payoffs()
        visits[()] += 1
        for node, chooser in trail:
            visits[node] = visits.get(node, 0) + 1
            total[node] = total.get(node, 0) + result[chooser]
    return max(state.moves(), key=lambda m: visits.get((m,), 0))


class UctBestMean:
    def __init__(self, state, parent=None, move=None):
        self.state, self.parent, self.move = state, parent, move
        self.untried = list(state.moves())
        self.kids, self.n, self.wins = [], 0, 0

    def ucb(self, c):
        return self.wins / self.n + c * math.sqrt(math.log(self.parent.n) / self.n)


def uct_best_mean(state, games, c, rng):
    root = UctBestMean(state)
    for _ in range(games):
        node = root
        while node.kids and not node.untried:
            node = max(node.kids, key=lambda kid: kid.ucb(c))
        if node.untried:
            move = node.untried.pop(rng.randrange(len(node.untried)))
            node.kids.append(UctBestMean(node.state.play(move), node, move))
            node = node.kids[-1]
        end = node.state
        while end.moves():
            end = end.play(rng.choice(end.moves()))
        scores = end.payoffs()
        while node is not None:
            node.n += 1
            if node.parent is not None:
                node.wins += scores[node.parent.state.player]
            node = node.parent
    return max(root.kids, key=lambda kid: kid.wins / kid.n).move


class UctFirstMovePlayout:
    def __init__(self, state, parent=None, move=None):
        self.state, self.parent, self.move = state, parent, move
        self.untried = list(state.moves())
        self.kids, self.n, self.wins = [], 0, 0

    def ucb(self, c):
        return self.wins / self.n + c * math.sqrt(math.log(self.parent.n) / self.n)


def uct_first_move_playout(state, games, c, rng):
    root = UctFirstMovePlayout(state)
    for _ in range(games):
        node = root
        while node.kids and not node.untried:
            node = max(node.kids, key=lambda kid: kid.ucb(c))
        if node.untried:
            move = node.untried.pop(rng.randrange(len(node.untried)))
            node.kids.append(UctFirstMovePlayout(node.state.play(move), node, move))
            node = node.kids[-1]
        end = node.state
        while end.moves():
            end = end.play(end.moves()[0])
        scores = end.payoffs()
        while node is not None:
            node.n += 1
            if node.parent is not None:
                node.wins += scores[node.parent.state.player]
            node = node.parent
    return max(root.kids, key=lambda kid: kid.n).move


RIGHT = [
    ("minimax", minimax_pair),
    ("minimax", minimax_comprehension),
    ("minimax", minimax_negamax),
    ("minimax", minimax_stack),
    ("alphabeta", alphabeta_soft),
    ("alphabeta", alphabeta_hard_pair),
    ("alphabeta", alphabeta_negamax),
    ("alphabeta", alphabeta_class_strict),
    ("depth-limited", limited_loop),
    ("depth-limited", limited_count_up),
    ("depth-limited", limited_pruned),
    ("quiescence", quiet_plain),
    ("quiescence", quiet_two_phases),
    ("deepening", deepen_exception),
    ("deepening", deepen_class_flag),
    ("table", table_flags),
    ("table", table_intervals),
    ("maxn", maxn_loop),
    ("maxn", maxn_sorted_lists),
    ("shallow", shallow_none),
    ("shallow", shallow_ceiling),
    ("deep", deep_list),
    ("deep", deep_per_player),
    ("last-branch", last_branch_pairs),
    ("last-branch", last_branch_chain),
    ("speculative", speculative_bets),
    ("speculative", speculative_class),
    ("paranoid", paranoid_plain),
    ("paranoid", paranoid_pruned),
    ("best-reply", best_reply_flag),
    ("best-reply", best_reply_pair),
    ("expectiminimax", expecti_zip),
    ("expectiminimax", expecti_floats),
    ("uct", uct_paths),
    ("uct", uct_nodes),
]


WRONG = [
    ("minimax", minimax_alternates, "assumes that turns alternate"),
    ("minimax", minimax_lost_no_move, "gives no move when every move loses infinitely"),
    ("minimax", minimax_child_move, "returns the child's reply in place of its own move"),
    ("minimax", minimax_second_payoff, "P2 minimises, but leaves give the last mover's payoff"),
    ("minimax", minimax_root_sign, "returns the value from the root mover's side"),
    ("minimax", minimax_falsy_zero, "treats a best score of 0 as no best yet"),
    ("minimax", minimax_argmax_always, "takes the move of the largest value for P2 too"),
    ("alphabeta", alphabeta_tie_move, "lets a cut child that ties take over the move"),
    ("alphabeta", alphabeta_beta_unused, "never lowers beta, so P1's nodes are never cut"),
    ("alphabeta", alphabeta_continue, "writes continue for break, and so never prunes"),
    ("alphabeta", alphabeta_small_window, "uses 1000 for infinity"),
    ("alphabeta", alphabeta_wrong_bound, "returns beta at a minimiser's cut"),
    ("alphabeta", alphabeta_unswapped, "negates the window without swapping its ends"),
    ("alphabeta", alphabeta_no_deep_cuts, "hands down only its own best, so misses deep cuts"),
    ("alphabeta", alphabeta_shared_window, "keeps the window on the object, shared by all nodes"),
    ("depth-limited", limited_limit_first, "estimates a finished game at the limit"),
    ("depth-limited", limited_no_decrement, "never reduces the depth"),
    ("depth-limited", limited_flips_estimate, "negates the estimate when P2 is to move"),
    ("depth-limited", limited_extra_ply, "counts the root's children as ply 0"),
    ("depth-limited", limited_root_at_zero, "still searches the root's moves at depth 0"),
    ("depth-limited", limited_root_max, "always maximises at the root"),
    ("depth-limited", limited_lost_no_move, "gives no move when every move loses infinitely"),
    ("quiescence", quiet_equals_zero, "tests for quiet only exactly at the limit"),
    ("quiescence", quiet_uncalled, "does not call is_quiet, so every position passes"),
    ("quiescence", quiet_stand_pat, "lets the mover stand pat"),
    ("quiescence", quiet_one_extension, "extends by one ply only"),
    ("deepening", deepen_one_over, "plays one move more than the budget"),
    ("deepening", deepen_fresh_budget, "gives each depth the whole budget"),
    ("deepening", deepen_stops_on_repeat, "stops when two depths agree, with budget to spare"),
    ("deepening", deepen_keeps_partial, "keeps the result of a search that was broken off"),
    ("table", table_all_exact, "stores bounds as exact values"),
    ("table", table_swapped_flags, "swaps upper and lower when it stores"),
    ("table", table_fresh_dict, "gives each child a copy of the table"),
    ("table", table_exact_only, "reuses exact values but never bounds"),
    ("table", table_key_uncalled, "stores under the method key, and looks up by key()"),
    ("maxn", maxn_zero_start, "starts from zeros, and so fails on negative scores"),
    ("maxn", maxn_rotates, "assumes that three players take turns in order"),
    ("maxn", maxn_whole_tuples, "compares whole tuples, not the mover's entry"),
    ("maxn", maxn_margin, "maximises the mover's share less all the others'"),
    ("shallow", shallow_same_player, "cuts on a bound of the mover's own"),
    ("shallow", shallow_fixed_ten, "uses 10 in place of maxsum in the shallow test"),
    ("shallow", shallow_bound_dropped, "never hands its bound down"),
    ("shallow", shallow_inherits_ceiling, "subtracts from its own ceiling, not from maxsum"),
    ("deep", deep_parent_only, "keeps only the parent's bound, so is merely shallow"),
    ("deep", deep_strict_sum, "cuts only when the sum exceeds maxsum"),
    ("deep", deep_own_bounds, "also cuts on the mover's own bounds from above"),
    ("deep", deep_shared_claims, "shares one dict, so bounds leak out of subtrees"),
    ("last-branch", last_branch_unblocked, "does not test that the parent's best is blocked"),
    ("last-branch", last_branch_any_child, "hands the far bound to every later child"),
    (
        "last-branch",
        last_branch_never_last,
        "is off by one in finding the last child, so is shallow",
    ),
    (
        "last-branch",
        last_branch_same_players,
        "adds bounds without testing that their players differ",
    ),
    ("speculative", speculative_no_second, "never searches a lost bet again"),
    ("speculative", speculative_same_bounds, "searches again with the far bound still in place"),
    ("speculative", speculative_inverted, "searches again when the bets are won, not lost"),
    ("speculative", speculative_last_only, "bets only on the last child"),
    ("paranoid", paranoid_first_payoff, "reads P1's payoff whoever is paranoid"),
    ("paranoid", paranoid_one_enemy, "lets only the next player minimise"),
    ("paranoid", paranoid_p1_maximises, "still lets P1 maximise, not the paranoid player"),
    ("best-reply", best_reply_next_only, "lets only the next opponent reply"),
    ("best-reply", best_reply_round_depth, "uses depth only on the opponents' layer"),
    ("best-reply", best_reply_no_handback, "does not give the turn back after a reply"),
    ("best-reply", best_reply_estimates_end, "estimates finished games"),
    ("expectiminimax", expecti_uniform, "ignores the probabilities"),
    ("expectiminimax", expecti_chance_move, "returns a move at a chance node"),
    ("expectiminimax", expecti_divides_again, "divides the weighted sum by the number of outcomes"),
    ("uct", uct_p1_payoff, "credits every node with P1's payoff"),
    ("uct", uct_root_visits, "uses the root's visits for N at every level"),
    ("uct", uct_best_mean, "returns the best mean, not the most visited move"),
    ("uct", uct_first_move_playout, "plays out with the first move, not a random one"),
]
