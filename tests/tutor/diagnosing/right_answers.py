"""Model-written right answers, as source text. Each defines `f`."""

import functools
import linecache
import math
import random
import textwrap

import gtbook as gt
from gtbook.tutor.diagnosing.check import check_function
from gtbook.tutor.exercises.catalogue import Exercise, named


def compiled(source, function="f"):
    """The function `f`, with lines that a traceback can show, as in a notebook's cell."""
    source = textwrap.dedent(source).lstrip("\n")
    name = f"<cell {len(linecache.cache)}>"
    linecache.cache[name] = len(source), None, source.splitlines(True), name
    names = {"__name__": "__main__", "inf": math.inf, "gt": gt, "functools": functools}
    exec(compile(source, name, "exec"), names := {**names, "random": random})
    return names[function]


def checked(name, function):
    """What `gt.check` reports, without the search for a repair, which takes most of its time."""
    return check_function(named(Exercise, name).specification, function, repairs=False)


def edit(source, *changes):
    """The source with each old text replaced by the new text that follows it."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


LISTED = """
def f(s):
    if not s.moves(): return s.payoffs()[0], None
    options = [(f(s.play(m))[0], m) for m in s.moves()]
    return (max if s.player == 0 else min)(options, key=lambda o: o[0])
"""
LOOP = """
def f(s):
    if not s.moves(): return s.payoffs()[0], None
    high = s.player == 0
    best, move = (-inf if high else inf), s.moves()[0]
    for m in s.moves():
        v, below = f(s.play(m))
        if (v > best if high else v < best): best, move = v, m
    return best, move
"""
NEGAMAX = """
def g(s):
    if not s.moves(): return s.payoffs()[s.player], None
    best, move = -inf, s.moves()[0]
    for m in s.moves():
        c = s.play(m)
        v = g(c)[0] * (1 if c.player == s.player else -1)
        if v > best: best, move = v, m
    return best, move
def f(s):
    v, move = g(s)
    return (-v if s.player else v), move
"""
RANDOM_TIES = edit(LISTED, "key=lambda o: o[0]", "key=lambda o: (o[0], random.random())")
CACHED = "@functools.cache" + LISTED

SOFT = """
def f(s, a=-inf, b=inf):
    if not s.moves(): return s.payoffs()[0], None
    high = s.player == 0
    best, move = (-inf if high else inf), s.moves()[0]
    for m in s.moves():
        v = f(s.play(m), a, b)[0]
        if (v > best if high else v < best): best, move = v, m
        if high: a = max(a, v)
        else: b = min(b, v)
        if a >= b: break
    return best, move
"""
HARD = """
def up(s, a, b):
    move = s.moves()[0]
    for m in s.moves():
        v = f(s.play(m), a, b)[0]
        if v >= b: return b, m
        if v > a: a, move = v, m
    return a, move
def down(s, a, b):
    move = s.moves()[0]
    for m in s.moves():
        v = f(s.play(m), a, b)[0]
        if v <= a: return a, m
        if v < b: b, move = v, m
    return b, move
def f(s, a=-inf, b=inf):
    if not s.moves(): return s.payoffs()[0], None
    return (down if s.player else up)(s, a, b)
"""
WINDOW_NEGAMAX = """
def g(s, a, b):
    if not s.moves(): return s.payoffs()[s.player], None
    best, move = -inf, s.moves()[0]
    for m in s.moves():
        c = s.play(m)
        v = g(c, a, b)[0] if c.player == s.player else -g(c, -b, -a)[0]
        if v > best: best, move = v, m
        a = max(a, v)
        if a >= b: break
    return best, move
def f(s):
    v, move = g(s, -inf, inf)
    return (-v if s.player else v), move
"""
ROOT_APART = (
    edit(SOFT, "f(s", "g(s")
    + """
def f(s):
    if not s.moves(): return s.payoffs()[0], None
    a, b, options = -inf, inf, []
    for m in s.moves():
        options.append((g(s.play(m), a, b)[0], m))
        if s.player: b = min(b, options[-1][0])
        else: a = max(a, options[-1][0])
    return (min if s.player else max)(options, key=lambda o: o[0])
"""
)
TABLE = (
    edit(SOFT, "def f(s", "def g(s")
    + """
table = {}
def f(s, a=-inf, b=inf):
    low, high, move = table.get(s.key(), (-inf, inf, None))
    if s.key() in table and (low == high or low >= b): return low, move
    if s.key() in table and high <= a: return high, move
    v, move = g(s, a, b)
    table[s.key()] = (v if v > a else low), (v if v < b else high), move
    return v, move
"""
)
SCOUT = edit(
    WINDOW_NEGAMAX,
    "        v = g(c, a, b)[0] if c.player == s.player else -g(c, -b, -a)[0]",
    """        look = lambda a, b: g(c, a, b)[0] if c.player == s.player else -g(c, -b, -a)[0]
        v = look(a, a + 1) if -inf < a else None
        if v is None or a < v < b: v = look(a, b)""",
)


def limited(source):
    """A two-player search made depth-limited."""
    side = " * (-1 if s.player else 1)" * ("payoffs()[s.player]" in source)
    head, leaf, rest = source.partition("], None\n")
    source = f"{head}{leaf}    if d == 0: return e(s){side}, None\n{rest}"
    for old, new in (("(s.play(m)", "(s.play(m), d - 1, e"), ("g(c", "g(c, d - 1, e")):
        source = source.replace(old, new)
    return (
        source.replace("f(s)", "f(s, d, e)")
        .replace("g(s", "g(s, d, e")
        .replace("f(s, a", "f(s, d, e, a")
    )


def with_chance(source, mean):
    return edit(
        source,
        "[0], None\n",
        f"""[0], None
    if s.player is gt.CHANCE:
        odds, values = s.probabilities(), [f(s.play(m))[0] for m in s.moves()]
        return {mean}, None
""",
    )


def paranoid(source):
    source = edit(source, "f(s.play(m)", "f(s.play(m), me", "def f(s", "def f(s, me")
    return edit(source, "payoffs()[0]", "payoffs()[me]", "player == 0", "player == me")


MEAN = "sum(p * v for p, v in zip(odds, values))"
MAXN = """
def f(s):
    if not s.moves(): return s.payoffs(), None
    options = [(f(s.play(m))[0], m) for m in s.moves()]
    return max(options, key=lambda o: o[0][s.player])
"""
MAXN_LOOP = """
def f(s):
    if not s.moves(): return list(s.payoffs()), None
    best, move, q = None, None, s.player
    for m in s.moves():
        v = f(s.play(m))[0]
        if best is None or v[q] > best[q]: best, move = v, m
    return best, move
"""
SHALLOW = """
def f(s, maxsum, parent=None, bound=None):
    if not s.moves(): return s.payoffs(), None
    best, move, q = None, None, s.player
    for m in s.moves():
        v = f(s.play(m), maxsum, q, best and best[q])[0]
        if best is None or v[q] > best[q]: best, move = v, m
        if bound is not None and parent != q and bound + best[q] >= maxsum: break
    return best, move
"""
KORF = """
def f(s, maxsum, room=None):
    if not s.moves(): return s.payoffs(), None
    room = maxsum if room is None else room
    first, *rest = s.moves()
    best, move, q = f(s.play(first), maxsum)[0], first, s.player
    for m in rest:
        if best[q] >= room: break
        c = s.play(m)
        v = f(c, maxsum, maxsum - best[q] if c.player != q else maxsum)[0]
        if v[q] > best[q]: best, move = v, m
    return best, move
"""
SHALLOW_NONE = edit(
    SHALLOW, "maxsum: break", "maxsum: return None, None", "        if best is None or",
    "        if v is None: continue\n        if best is None or",
)  # fmt: skip
LAST_BRANCH = """
def f(s, maxsum, parent=None, grand=None):
    if not s.moves(): return s.payoffs(), None
    best, move, q = None, None, s.player
    for m in s.moves():
        last = m == s.moves()[-1]
        blocked = best and parent and parent[0] != q and best[parent[0]] <= parent[1]
        v = f(s.play(m), maxsum, best and (q, best[q]), parent if last and blocked else None)[0]
        if best is None or v[q] > best[q]: best, move = v, m
        if parent and parent[0] != q:
            if parent[1] + best[q] >= maxsum: break
            if grand and grand[0] != q and grand[1] + parent[1] + best[q] >= maxsum: break
    return best, move
"""
LAST_BRANCH_NONE = edit(
    LAST_BRANCH, "maxsum: break", "maxsum: return None, None", "        if best is None or",
    "        if v is None: continue\n        if best is None or",
)  # fmt: skip
SPECULATIVE = """
def f(s, maxsum, parent=None, grand=None):
    if not s.moves(): return s.payoffs(), None
    best, move, q, bets = None, None, s.player, []
    if parent and parent[0] == q: parent = grand = None
    blocked = lambda: best and parent and best[parent[0]] <= parent[1]
    for m in s.moves():
        v, why = f(s.play(m), maxsum, best and (q, best[q]), parent if blocked() else None)
        if v is None:
            if why == "bet": bets.append((m, best[q]))
            continue
        if best is None or v[q] > best[q]: best, move = v, m
        if parent and parent[1] + best[q] >= maxsum: return None, "refused"
        if grand and grand[0] != q and grand[1] + parent[1] + best[q] >= maxsum: return None, "bet"
    if bets and blocked(): return None, "refused"
    for m, old in bets:
        v = f(s.play(m), maxsum, (q, old))[0]
        rank = lambda v, m: (v[q], -s.moves().index(m))
        if v is not None and rank(v, m) > rank(best, move): best, move = v, m
    return best, move
"""
EAGER = edit(
    SPECULATIVE,
    "        if parent and parent[1] +",
    """        while bets and not blocked():
            again = bets.pop()[0]
            v = f(s.play(again), maxsum)[0]
            if v[q] >= best[q]: best, move = v, again
        if parent and parent[1] +""",
)
GENERAL = """
def f(s, maxsum, bounds=()):
    if not s.moves(): return s.payoffs(), None
    q, best, chosen, pending, moves = s.player, None, 0, [], s.moves()
    bounds = [(p, a) for p, a in bounds if p != q]
    blockers = lambda: [p for p, a in bounds if best[p] <= a]
    for i, m in enumerate(moves):
        down = [(q, best[q])] if best else []
        if best and blockers() and MAY_PASS: down = bounds + down
        r = f(s.play(m), maxsum, down)[0]
        if isinstance(r, set):
            if r != {q}: pending.append((i, best[q], r - {q}))
            continue
        if not best or r[q] > best[q]: best, chosen = r, i
        if best[q] >= maxsum: break
        for k in range(1, len(bounds) + 1):
            claimed = best[q] + sum(a for _, a in bounds[-k:])
            if (i < len(moves) - 1 or pending) and claimed >= maxsum:
                return {p for p, _ in bounds[-k:]}, None
    while pending and not blockers():
        i, old, _ = pending.pop(0)
        r = f(s.play(moves[i]), maxsum, [(q, old)])[0]
        if not isinstance(r, set) and (r[q], -i) > (best[q], -chosen): best, chosen = r, i
    if pending: return set(blockers()[-1:]).union(*[blame for *_, blame in pending]), None
    return best, moves[chosen]
"""


def strict(source):
    return source.replace(">= maxsum", "> maxsum").replace("<= parent", "< parent")


def last_wins(source):
    return edit(strict(source), "v[q] > best[q]", "v[q] >= best[q]")


RIGHT = {
    "minimax": [LISTED, LOOP, NEGAMAX, RANDOM_TIES, CACHED, SOFT, edit(LOOP, "v > b", "v >= b")],
    "depth-limited": list(map(limited, [LISTED, LOOP, NEGAMAX, CACHED, SOFT, WINDOW_NEGAMAX])),
    "alphabeta": [
        *(SOFT, HARD, WINDOW_NEGAMAX, ROOT_APART, TABLE, SCOUT),
        edit(SOFT, "a >= b", "a > b"),
        edit(SOFT, "a >= b", "a > b", "v > best", "v >= best", "v < best", "v <= best"),
        edit(HARD, "v >= b", "v > b", "v <= a", "v < a"),
    ],
    "maxn": [
        *(MAXN, MAXN_LOOP, "@functools.cache" + MAXN),
        edit(MAXN_LOOP, "v[q] > best[q]", "v[q] >= best[q]"),
        edit(MAXN, "o[0][s.player]", "(o[0][s.player], -o[0][0])"),
        edit(MAXN, "o[0][s.player]", "(o[0][s.player], random.random())"),
    ],
    "shallow": [
        *(SHALLOW, KORF, SHALLOW_NONE, strict(SHALLOW), last_wins(SHALLOW)),
        edit(GENERAL, "MAY_PASS", "False"),
    ],
    "last-branch": [
        *(LAST_BRANCH, LAST_BRANCH_NONE, strict(LAST_BRANCH), last_wins(LAST_BRANCH_NONE)),
        edit(GENERAL, "MAY_PASS", "i == len(moves) - 1"),
    ],
    "speculative": [
        *(SPECULATIVE, EAGER, strict(SPECULATIVE), strict(EAGER)),
        edit(SPECULATIVE, "maxsum, (q, old))", "maxsum)"),
        edit(last_wins(SPECULATIVE), "-s.moves()", "s.moves()"),
        edit(GENERAL, "MAY_PASS", "True"),
    ],
    "paranoid": list(map(paranoid, [LISTED, LOOP, SOFT, RANDOM_TIES, CACHED])),
    "expectiminimax": [
        *(with_chance(source, MEAN) for source in (LISTED, LOOP, SOFT, CACHED)),
        with_chance(LISTED, "sum(float(p) * v for p, v in zip(odds, values))"),
    ],
}


BOUNDS = """
def f(s, t, a=-inf, b=inf):
    if not s.moves(): return s.payoffs()[0], None
    low, high, move = t.get(s.key(), (-inf, inf, s.moves()[0]))
    if low == high or low >= b: return low, move
    if high <= a: return high, move
    first_a, first_b, best = a, b, None
    for m in s.moves():
        v = f(s.play(m), t, a, b)[0]
        if best is None or (v > best if s.player == 0 else v < best): best, move = v, m
        if s.player == 0: a = max(a, v)
        else: b = min(b, v)
        if a >= b: break
    t[s.key()] = (best if best > first_a else low), (best if best < first_b else high), move
    return best, move
"""
FLAGS = """
def g(s, t, a, b):
    if not s.moves(): return s.payoffs()[s.player], None
    if s in t:
        flag, v, move = t[s]
        if flag == 0 or (flag > 0 and v >= b) or (flag < 0 and v <= a): return v, move
    first_a, best, move = a, -inf, s.moves()[0]
    for m in s.moves():
        c = s.play(m)
        v = g(c, t, a, b)[0] if c.player == s.player else -g(c, t, -b, -a)[0]
        if v > best: best, move = v, m
        a = max(a, v)
        if a >= b: break
    t[s] = (-1 if best <= first_a else 1 if best >= b else 0), best, move
    return best, move
def f(s, t):
    v, move = g(s, t, -inf, inf)
    return (-v if s.player else v), move
"""
NARROWING = edit(
    BOUNDS, "    first_a, first_b,", "    a, b = max(a, low), min(b, high)\n    first_a, first_b,"
)


def quiescent(source):
    return edit(limited(source), "d == 0", "d <= 0 and s.is_quiet()")


COUNTING = """
class Spent(Exception): pass
def f(s, budget, e):
    left = [budget]
    def g(s, d):
        if not s.moves(): return s.payoffs()[0], None
        if d == 0: return e(s), None
        options = []
        for m in s.moves():
            if left[0] == 0: raise Spent
            left[0] -= 1
            options.append((g(s.play(m), d - 1)[0], m))
        return (max if s.player == 0 else min)(options, key=lambda o: o[0])
    depth = 1
    try:
        while True:
            answer = g(s, depth)
            depth += 1
    except Spent:
        return answer
"""
GIVING_UP = """
def g(s, d, e, left, a=-inf, b=inf):
    if not s.moves(): return s.payoffs()[0], None
    if d == 0: return e(s), None
    best, move = None, None
    for m in s.moves():
        left[0] -= 1
        found = g(s.play(m), d - 1, e, left, a, b) if left[0] >= 0 else None
        if found is None: return None
        v = found[0]
        if best is None or (v > best if s.player == 0 else v < best): best, move = v, m
        if s.player == 0: a = max(a, v)
        else: b = min(b, v)
        if a >= b: break
    return best, move
def f(s, budget, e):
    left, answer = [budget], None
    for d in range(1, budget + 1):
        answer = g(s, d, e, left) or answer
    return answer
"""
ON_ENTRY = edit(
    COUNTING,
    "            if left[0] == 0: raise Spent\n            left[0] -= 1\n", "",
    "    def g(s, d):\n",
    "    def g(s, d):\n        left[0] -= 1\n        if left[0] < 0: raise Spent\n",
)  # fmt: skip
DEEP = """
def f(s, maxsum, bounds=()):
    if not s.moves(): return s.payoffs(), None
    best, move, q = None, None, s.player
    for m in s.moves():
        v = f(s.play(m), maxsum, [*bounds, (q, best[q])] if best else bounds)[0]
        if best is None or v[q] > best[q]: best, move = v, m
        if any(p != q and a + best[q] >= maxsum for p, a in bounds): break
    return best, move
"""
DEEP_BY_PLAYER = """
def f(s, maxsum, bounds=(-inf,) * 3):
    if not s.moves(): return s.payoffs(), None
    options, q, bounds = [], s.player, list(bounds)
    for m in s.moves():
        options.append((f(s.play(m), maxsum, bounds)[0], m))
        best, move = max(options, key=lambda o: o[0][q])
        bounds[q] = max(bounds[q], best[q])
        if max(bounds[q - 1], bounds[q - 2]) + best[q] >= maxsum: break
    return best, move
"""
REPLY = """
def f(s, me, d, e, mine=True):
    if not s.moves(): return s.payoffs()[me], None
    if d == 0: return e(s)[me], None
    turns = [s.with_player(p) for p in range(3) if (p == me) == mine]
    options = [(f(c.play(m), me, d - 1, e, not mine)[0], m) for c in turns for m in c.moves()]
    return (max if mine else min)(options, key=lambda o: o[0])
"""
REPLY_IN_TWO = """
def up(s, me, d, e, a, b):
    if not s.moves(): return s.payoffs()[me], None
    if d == 0: return e(s)[me], None
    s, best, move = s.with_player(me), None, None
    for m in s.moves():
        v = down(s.play(m), me, d - 1, e, a, b)
        if best is None or v > best: best, move = v, m
        a = max(a, v)
        if a >= b: break
    return best, move
def down(s, me, d, e, a, b):
    if not s.moves(): return s.payoffs()[me]
    if d == 0: return e(s)[me]
    best = inf
    for q in ((me + 1) % 3, (me + 2) % 3):
        c = s.with_player(q)
        for m in c.moves():
            best = min(best, up(c.play(m), me, d - 1, e, a, min(b, best))[0])
            if best <= a: return best
    return best
def f(s, me, d, e): return up(s, me, d, e, -inf, inf)
"""
UCT = """
import math
def f(root, games, c, rng):
    visits, totals = {(): 0}, {}
    def promise(at):
        if at not in visits: return inf
        return totals[at] / visits[at] + c * math.sqrt(math.log(visits[at[:-1]]) / visits[at])
    for _ in range(games):
        s, path, chosen = root, (), []
        while s.moves() and path in visits:
            path = max([(*path, m) for m in s.moves()], key=promise)
            chosen.append((path, s.player))
            s = s.play(path[-1])
        while s.moves(): s = s.play(rng.choice(s.moves()))
        visits[()] += 1
        for at, q in chosen:
            visits[at] = visits.get(at, 0) + 1
            totals[at] = totals.get(at, 0) + s.payoffs()[q]
    return max(root.moves(), key=lambda m: visits.get((m,), 0))
"""
UCT_NODES = """
import math
class Node:
    def __init__(self, s, parent=None, move=None):
        self.s, self.parent, self.move, self.children, self.n, self.w = s, parent, move, [], 0, 0
def f(root, games, c, rng):
    top = Node(root)
    def promise(x):
        return x.w / x.n + c * math.sqrt(math.log(x.parent.n) / x.n) if x.n else inf
    for _ in range(games):
        x = top
        while x.children: x = max(x.children, key=promise)
        if x.n and x.s.moves():
            x.children = [Node(x.s.play(m), x, m) for m in x.s.moves()]
            x = rng.choice(x.children)
        s = x.s
        while s.moves(): s = s.play(rng.choice(s.moves()))
        scores = s.payoffs()
        while x:
            x.n += 1
            if x.parent: x.w += scores[x.parent.s.player]
            x = x.parent
    return max(top.children, key=lambda x: x.n).move
"""

RIGHT |= {
    "table": [
        *(BOUNDS, FLAGS, NARROWING, edit(BOUNDS, "if a >= b", "if a > b")),
        edit(FLAGS, "if a >= b", "if a > b", "v >= b", "v > b", "v <= a", "v < a"),
    ],
    "deepening": [COUNTING, GIVING_UP, ON_ENTRY],
    "quiescence": list(map(quiescent, [LISTED, LOOP, NEGAMAX, SOFT])),
    "deep": [DEEP, DEEP_BY_PLAYER],
    "best-reply": [REPLY, REPLY_IN_TWO],
    "uct": [UCT, UCT_NODES, edit(UCT, "rng.choice", "random.choice")],
}

BY_SPARE = """
def f(s, maxsum, parent=None, bound=None):
    if not s.moves(): return s.payoffs(), None
    won, best, move, q = s.secured(), None, None, s.player
    spare = maxsum - sum(won)
    if bound is not None and won[parent] + spare <= bound: return None, None
    for m in s.moves():
        v = f(s.play(m), maxsum, q, best and best[q])[0]
        if v is not None and (best is None or v[q] > best[q]): best, move = v, m
        left = spare - (best[q] - won[q])
        if left <= 0: break
        if bound is not None and parent != q and won[parent] + left <= bound: return None, None
    return best, move
"""
BY_SUMS = """
def f(s, maxsum, above=None):
    if not s.moves(): return s.payoffs(), None
    def total(claims): return sum(claims.get(p, w) for p, w in enumerate(s.secured()))
    above, best, move, q = above or {}, None, None, s.player
    if above and total(above) >= maxsum: return s.secured(), None
    for m in s.moves():
        v = f(s.play(m), maxsum, best and {q: best[q]})[0]
        if best is None or v[q] > best[q]: best, move = v, m
        if total({q: best[q]}) >= maxsum or total({**above, q: best[q]}) >= maxsum: break
    return best, move
"""
RIGHT["branch-and-bound"] = [BY_SPARE, BY_SUMS, edit(BY_SPARE, "<=", "<")]
