"""Model-written wrong answers: right ones with one mistake put in."""

from tests.tutor.diagnosing import right_answers as r
from tests.tutor.diagnosing.right_answers import edit, limited, paranoid, with_chance

STOP, END = (
    "    if d == 0: return e(s), None\n",
    "    if not s.moves(): return s.payoffs()[0], None\n",
)
FLIP = "g(c, a, b)[0] if c.player == s.player else -g(c, -b, -a)[0]"
BOUND = "f(s.play(m), maxsum, q, best and best[q])"
DEEP = """
def f(s, maxsum, bounds=(None,) * 3):
    if not s.moves(): return s.payoffs(), None
    best, move, q, bounds = None, None, s.player, list(bounds)
    for m in s.moves():
        v = f(s.play(m), maxsum, bounds)[0]
        if best is None or v[q] > best[q]: best, move, bounds[q] = v, m, v[q]
        if any(p != q and a is not None and a + best[q] >= maxsum for p, a in enumerate(bounds)):
            break
    return best, move
"""
SHARED = """
def g(s, w):
    if not s.moves(): return s.payoffs()[0], None
    options = []
    for m in s.moves():
        options.append((g(s.play(m), w)[0], m))
        w[s.player] = (min if s.player else max)(w[s.player], options[-1][0])
        if w[0] >= w[1]: break
    return (min if s.player else max)(options, key=lambda o: o[0])
def f(s): return g(s, [-inf, inf])
"""


def naive_table(source, key, arguments):
    return (
        source.replace("def f(s", "def g(s")
        + f"""
table = {{}}
def f({arguments}):
    if {key} not in table: table[{key}] = g({arguments.replace("=-inf", "").replace("=inf", "")})
    return table[{key}]
"""
    )


# (algorithm, the mistake's name): answers that have it
WRONG = {
    ("minimax", "swapped"): [
        edit(r.LISTED, "== 0", "== 1"),
        edit(r.NEGAMAX, "-inf", "inf", "v > b", "v < b"),
    ],
    ("alphabeta", "swapped"): [
        edit(r.SOFT, "== 0", "== 1"),
        edit(r.HARD, "down if s.player else up", "up if s.player else down"),
    ],
    ("minimax", "both-maximise"): [
        edit(r.LISTED, "else min", "else max"),
        edit(r.LOOP, "s.player == 0", "True"),
    ],
    ("alphabeta", "both-maximise"): [edit(r.HARD, "down if s.player else up", "up")],
    ("minimax", "both-minimise"): [
        edit(r.LISTED, "max if", "min if"),
        edit(r.LOOP, "s.player == 0", "False"),
    ],
    ("minimax", "wrong-side"): [
        edit(r.NEGAMAX, "-v if s.player else v", "v"),
        edit(r.LISTED, "payoffs()[0]", "payoffs()[s.player]"),
        edit(r.LOOP, "payoffs()[0]", "payoffs()[1]"),
        edit(r.NEGAMAX, "payoffs()[s.player]", "payoffs()[0]"),
        edit(r.NEGAMAX, " else -1", " else 1"),
    ],
    ("depth-limited", "wrong-side"): [
        edit(limited(r.NEGAMAX), "e(s) * (-1 if s.player else 1)", "e(s)"),
        edit(limited(r.LOOP), "return e(s)", "return (-1) ** s.player * e(s)"),
    ],
    ("minimax", "turn-from-depth"): [
        edit(
            r.LISTED, "f(s)", "f(s, ply=0)", "play(m))", "play(m), ply + 1)", "s.player", "ply % 2"
        ),
        edit(r.NEGAMAX, "1 if c.player == s.player else -1", "-1"),
    ],
    ("alphabeta", "turn-from-depth"): [
        edit(
            r.SOFT,
            "b=inf",
            "b=inf, high=True",
            "    high = s.player == 0\n",
            "",
            "a, b)[0]",
            "a, b, not high)[0]",
        ),
        edit(r.WINDOW_NEGAMAX, FLIP, "-g(c, -b, -a)[0]"),
    ],
    ("depth-limited", "turn-from-depth"): [edit(limited(r.LISTED), "s.player", "d % 2")],
    ("maxn", "turn-from-depth"): [
        edit(
            r.MAXN,
            "f(s)",
            "f(s, q=0)",
            "play(m))",
            "play(m), (q + 1) % 3)",
            "s.player",
            "q % len(o[0])",
        ),
        edit(r.MAXN, "f(s)", "f(s, q=0)", "play(m))", "play(m), (q + 1) % 3)", "s.player", "q"),
    ],
    ("shallow", "turn-from-depth"): [
        edit(r.SHALLOW, "None, s.player", "None, 0 if parent is None else (parent + 1) % 3")
    ],
    ("depth-limited", "depth-off-by-one"): [
        edit(limited(r.LISTED), "d == 0", "d < 0"),
        edit(limited(r.SOFT), "d == 0", "d <= 1"),
        edit(limited(r.NEGAMAX), "d == 0", "d == 1"),
    ],
    ("depth-limited", "depth-ignored"): [
        edit(limited(r.LOOP), "d - 1", "d"),
        edit(limited(r.LISTED), STOP, ""),
    ],
    ("depth-limited", "finished-game"): [
        edit(limited(r.LISTED), END + STOP, STOP + END),
        edit(limited(r.LOOP), "s.payoffs()[0]", "e(s)"),
        edit(limited(r.LISTED), END, ""),
        edit(limited(r.LOOP), END, "", "s.moves()[0]", "None"),
    ],
    ("minimax", "finite-start"): [
        edit(r.LOOP, "(-inf if high else inf)", "0"),
        edit(r.NEGAMAX, "-inf", "-999999"),
        edit(r.LOOP, "inf", "1e308"),
        edit(r.LOOP, "-inf", "0"),
    ],
    ("alphabeta", "finite-start"): [
        edit(r.SOFT, "a=-inf", "a=0"),
        edit(r.HARD, "inf", "1000"),
        edit(r.SOFT, "a=-inf, b=inf", "a=-2, b=2"),
    ],
    ("maxn", "finite-start"): [
        edit(r.MAXN_LOOP, "None, None, s", "(0,) * 4, None, s"),
        edit(r.MAXN_LOOP, "best is None or v[q] > best[q]", "v[q] > (best[q] if best else -1)"),
    ],
    ("shallow", "finite-start"): [edit(r.SHALLOW, "None, None, s", "(0, 0, 0), None, s")],
    ("minimax", "no-move"): [
        edit(r.LOOP, "s.moves()[0]", "None"),
        edit(r.NEGAMAX, "s.moves()[0]", "None"),
    ],
    ("alphabeta", "no-move"): [edit(r.SOFT, "s.moves()[0]", "None")],
    ("minimax", "wrong-move"): [
        edit(r.LOOP, "return best, move", "return best, m"),
        edit(r.LOOP, "= v, m", "= v, m if below is None else below"),
        edit(r.LISTED, "[0], m) for m in s.moves()", "[0], i) for i, m in enumerate(s.moves())"),
    ],
    ("alphabeta", "wrong-move"): [edit(r.SOFT, "return best, move", "return best, m")],
    ("speculative", "wrong-move"): [
        edit(r.SPECULATIVE, "    return best, move", "    return best, s.moves()[0]")
    ],
    ("alphabeta", "no-pruning"): [
        r.LISTED,
        r.CACHED,
        edit(r.SOFT, "m), a, b)", "m))"),
        edit(r.SOFT, "break", "continue"),
    ],
    ("shallow", "no-pruning"): [
        edit(r.SHALLOW, "maxsum: break", "maxsum: pass"),
        edit(r.KORF, "maxsum - best[q]", "maxsum"),
    ],
    ("alphabeta", "root-window"): [
        edit(r.ROOT_APART, "append((g(s.play(m), a, b)", "append((g(s.play(m))"),
        edit(
            r.WINDOW_NEGAMAX,
            "g(s, a, b)",
            "g(s, a, b, root=False)",
            "a = max",
            "if not root: a = max",
            "-inf, inf)",
            "-inf, inf, True)",
        ),
    ],
    ("alphabeta", "one-sided"): [
        edit(r.SOFT, "if a >= b", "if high and a >= b"),
        edit(r.SOFT, "if a >= b", "if a >= b and not high"),
    ],
    ("alphabeta", "no-deep-cuts"): [
        edit(r.SOFT, "m), a, b)", "m), *((best, inf) if high else (-inf, best)))"),
        edit(r.WINDOW_NEGAMAX, "-b, -a", "-inf, -a"),
    ],
    ("alphabeta", "shared-window"): [
        SHARED,
        edit(
            r.SOFT,
            "def f(s, a=-inf, b=inf):",
            "def g(s):\n    global a, b",
            "f(s.play(m), a, b)",
            "g(s.play(m))",
        )
        + "def f(s):\n    global a, b\n    a, b = -inf, inf\n    return g(s)",
    ],
    ("alphabeta", "leftover-state"): [
        edit(SHARED, "s): return g(s, [-inf, inf])", "s, w=[-inf, inf]): return g(s, w)")
    ],
    ("alphabeta", "window-not-flipped"): [
        edit(r.WINDOW_NEGAMAX, "-b, -a", "-a, -b"),
        edit(r.WINDOW_NEGAMAX, "-b, -a", "b, a"),
        edit(r.WINDOW_NEGAMAX, "-b, -a", "a, b", "return best, move", "return a, move"),
    ],
    ("alphabeta", "bound-as-tie"): [
        edit(r.SOFT, "v > best", "v >= best", "v < best", "v <= best"),
        edit(r.HARD, "v > a", "v >= a", "v < b", "v <= b"),
    ],
    ("shallow", "bound-as-tie"): [edit(r.SHALLOW, "v[q] > best[q]", "v[q] >= best[q]")],
    ("alphabeta", "table"): [
        naive_table(r.SOFT, "s.key()", "s, a=-inf, b=inf"),
        naive_table(r.HARD, "str(s)", "s, a=-inf, b=inf"),
    ],
    ("depth-limited", "table"): [
        naive_table(limited(r.LOOP), "s", "s, d, e"),
        naive_table(limited(r.SOFT), "(s, d)", "s, d, e, a=-inf, b=inf"),
    ],
    ("minimax", "first-move-only"): [
        edit(r.LOOP, "    return best, move", "        return best, move"),
        edit(r.SOFT, "a >= b", "a <= b"),
    ],
    ("maxn", "componentwise"): [
        edit(
            r.MAXN,
            "return max(options, key=lambda o: o[0][s.player])",
            "return [max(c) for c in zip(*[v for v, _ in options])], options[0][1]",
        ),
        edit(
            r.MAXN_LOOP,
            "if best is None or v[q] > best[q]: best, move = v, m",
            "best, move = list(map(max, v, best or v)), m",
        ),
    ],
    ("maxn", "whole-tuples"): [
        edit(r.MAXN, ", key=lambda o: o[0][s.player]", ""),
        edit(r.MAXN_LOOP, "v[q] > best[q]", "v > best"),
    ],
    ("maxn", "always-p1"): [
        edit(r.MAXN, "[s.player]", "[0]"),
        edit(r.MAXN_LOOP, "v[q] > best[q]", "v[0] >= best[0]"),
    ],
    ("maxn", "wrong-score"): [edit(r.MAXN, "[s.player]", "[s.player - 1]")],
    ("shallow", "deep-pruning"): [
        DEEP,
        edit(
            r.SHALLOW, BOUND, "f(s.play(m), maxsum, *((q, best[q]) if best else (parent, bound)))"
        ),
    ],
    ("last-branch", "deep-pruning"): [DEEP],
    ("speculative", "deep-pruning"): [DEEP],
    ("shallow", "own-bound"): [
        edit(r.SHALLOW, " and parent != q", ""),
        edit(r.KORF, " if c.player != q else maxsum", ""),
    ],
    ("last-branch", "not-blocked"): [
        edit(r.LAST_BRANCH, " and best[parent[0]] <= parent[1]", ""),
        edit(r.LAST_BRANCH_NONE, " and best[parent[0]] <= parent[1]", ""),
    ],
    ("last-branch", "not-last"): [
        edit(r.LAST_BRANCH, "last and ", ""),
        edit(r.LAST_BRANCH_NONE, "last and ", ""),
    ],
    ("speculative", "no-second-search"): [
        edit(r.SPECULATIVE, "for m, old in bets", "for m, old in []"),
        edit(r.LAST_BRANCH, "last and ", ""),
        edit(r.GENERAL, "MAY_PASS", "True", "if r != {q}", "if False"),
    ],
    ("last-branch", "only-shallow"): [r.SHALLOW, r.KORF],
    ("branch-and-bound", "points-unused"): [r.SHALLOW, r.KORF],
    ("branch-and-bound", "no-pruning"): [edit(r.BY_SPARE, "q, best and best[q])", "q, None)")],
    ("branch-and-bound", "missed-cut"): [edit(r.BY_SUMS, "if above and", "if False and")],
    ("branch-and-bound", "moves-not-tried"): [
        edit(r.BY_SPARE, " and parent != q", ""),
        edit(r.BY_SPARE, "won[parent] + spare", "spare"),
        edit(r.BY_SPARE, "best[q] - won[q]", "best[q]"),
    ],
    ("speculative", "only-shallow"): [r.SHALLOW],
    ("speculative", "only-last-branch"): [r.LAST_BRANCH, r.strict(r.LAST_BRANCH_NONE)],
    ("paranoid", "not-paranoid"): [
        edit(r.MAXN, "f(s", "g(s") + "def f(s, me): return g(s)[0][me], g(s)[1]",
        edit(r.MAXN_LOOP, "f(s", "g(s", "] > b", "] >= b")
        + "def f(s, me): return g(s)[0][me], g(s)[1]",
    ],
    ("minimax", "leftover-state"): [
        edit(r.LISTED, "f(s):", "g(s):", "f(s.", "g(s.")
        + "def f(s, seen=[]):\n    seen.append(g(s))\n    return max(seen, key=lambda o: o[0])",
        edit(r.LISTED, "f(s):", "g(s):", "f(s.", "g(s.")
        + "best = -inf\ndef f(s):\n    global best\n"
        + "    best = max(best, g(s)[0])\n    return best, g(s)[1]",
    ],
    ("paranoid", "wrong-score"): [edit(paranoid(r.SOFT), "[me]", "[0]")],
    ("paranoid", "wrong-maximiser"): [
        edit(paranoid(source), "== me", "== 0") for source in (r.LISTED, r.SOFT)
    ],
    ("paranoid", "turn-from-depth"): [
        edit(
            paranoid(r.LISTED),
            "f(s, me)",
            "f(s, me, ply=0)",
            "m), me)",
            "m), me, ply + 1)",
            "s.player == me",
            "ply % 3 == 0",
        )
    ],
    ("expectiminimax", "chance-weights"): [
        with_chance(r.LISTED, "sum(values) / len(values)"),
        with_chance(r.LOOP, r.MEAN + " / len(odds)"),
    ],
    ("expectiminimax", "chance-as-player"): [r.LISTED, with_chance(r.LOOP, "max(values)")],
    ("alphabeta", "wrong-start"): [
        edit(r.SOFT, "(-inf if high else inf)", "-inf"),
        edit(r.WINDOW_NEGAMAX, "move = -inf", "move = inf"),
    ],
    ("alphabeta", "best-not-updated"): [edit(r.SOFT, "else v < best", "else v > best")],
    ("minimax", "best-not-updated"): [edit(r.LOOP, "best, move = v, m", "move = m")],
    ("alphabeta", "wrong-end"): [
        edit(r.HARD, "return b, move", "return a, move"),
        edit(r.SOFT, "return best, move", "return a, move"),
    ],
    ("table", "table"): [
        edit(r.BOUNDS, "best if best > first_a else low", "best"),
        edit(r.FLAGS, "flag == 0 or", "True or"),
    ],
    ("quiescence", "finished-game"): [edit(r.quiescent(r.LOOP), "s.payoffs()[0]", "e(s)")],
    ("deep", "only-shallow"): [r.SHALLOW],
    ("deep", "no-pruning"): [edit(r.DEEP, "break", "pass")],
    ("best-reply", "swapped"): [edit(r.REPLY, "max if mine else min", "min if mine else max")],
    # From here on no cause can be shown, so the name is that of what was seen.
    ("minimax", "moves-not-tried"): [
        "def f(s): return 0, None",
        edit(r.LISTED, "m in s.moves()]", "m in s.moves()[:2]]"),
        edit(r.LOOP, "= v, m\n", "= v, m\n        if best == (1 if high else -1): break\n"),
    ],
    ("alphabeta", "moves-not-tried"): [edit(r.SOFT, "a >= b", "a + 2 >= b")],
    ("shallow", "moves-not-tried"): [
        edit(r.SHALLOW, ">= maxsum", ">= maxsum - 1"),
        edit(r.SHALLOW, ">= maxsum", ">= 10"),
    ],
    ("minimax", "node-value"): [
        edit(r.LISTED, "[0], m)", "[0] + 1, m)"),
        edit(r.LOOP, "(-inf if high else inf)", "None", "if (v >", "if not best or (v >"),
        edit(
            r.LISTED,
            "    return (max",
            "    if s.player: return sum(v for v, _ in options) / len(options), s.moves()[0]\n"
            "    return (max",
        ),
        "class Search:\n"
        + edit(
            r.LOOP, "\n", "\n    ", "f(s)", "g(self, s)", "f(s.", "self.g(s.", "best", "self.best"
        )
        + "\nf = Search().g",
    ],
    ("shallow", "node-value"): [edit(r.SHALLOW, "v[q] > best[q]", "v[0] > best[0]")],
    ("last-branch", "moves-not-tried"): [edit(r.LAST_BRANCH, " and grand[0] != q", "")],
    ("minimax", "leaf-value"): [edit(r.LISTED, "payoffs()[0]", "payoffs()[0] * 2")],
    ("depth-limited", "estimate-value"): [edit(limited(r.LOOP), "return e(s)", "return e(s) + 1")],
    ("depth-limited", "position-evaluated"): [
        edit(
            limited(r.LOOP), "f(s, d, e)", "f(s, d, e, root=None)", "e(s)", "e(root or s)"
        ).replace("d - 1, e", "d - 1, e, root or s")
    ],
    ("depth-limited", "depth-handed-down"): [
        edit(limited(r.LOOP), "d - 1", "d", "        v, below", "        d -= 1\n        v, below"),
        edit(limited(r.LOOP), "d - 1", "d - s.player"),
    ],
    ("quiescence", "stops-early"): [limited(r.LISTED), limited(r.SOFT)],
    ("quiescence", "goes-too-deep"): [edit(r.quiescent(r.LOOP), "d <= 0", "d == 0")],
    ("alphabeta", "window-handed-down"): [
        edit(r.SOFT, "m), a, b)", "m), a + 2, b)"),
        edit(r.HARD, "a=-inf, b=inf", "a=0, b=0", "return b, m\n", "return v, m\n"),
    ],
    ("alphabeta", "missed-cut"): [
        edit(r.SOFT, "a >= b", "a >= b + 3"),
        edit(r.HARD, "        if v >= b: return b, m\n", ""),
    ],
    ("alphabeta", "move-order"): [edit(r.SOFT, "in s.moves()", "in s.moves()[::-1]")],
    ("table", "searched-again"): [edit(r.BOUNDS, "t[s.key()] =", "_ =")],
    ("deepening", "over-budget"): [
        edit(
            r.COUNTING,
            "            answer =",
            "            left[0] = budget + 1; answer =",
            "while True",
            "while depth < 9",
            "        return answer",
            "        pass\n    return answer",
        )
    ],
    ("deepening", "depth-kept"): [
        edit(r.GIVING_UP, "g(s, d, e, left) or answer", "answer or g(s, d, e, left)")
    ],
    ("best-reply", "out-of-turn"): [edit(r.REPLY, "not mine", "mine")],
}
WRONG_UCT = {
    "no-exploration": [edit(r.UCT, "+ c *", "+ 0 *"), edit(r.UCT_NODES, "+ c *", "+ 0 *")],
    "always-p1": [edit(r.UCT, "payoffs()[q]", "payoffs()[0]")],
    "wrong-score": [edit(r.UCT_NODES, "x.parent.s.player", "x.s.player")],
    "selection": [edit(r.UCT, "totals[at] / visits[at]", "totals[at]")],
    "untried-move": [edit(r.UCT, "return inf", "return 0")],
    "playout": [edit(r.UCT, "rng.choice(s.moves())", "s.moves()[0]")],
    "game-count": [edit(r.UCT, "range(games)", "range(games - 2)")],
    "final-move": [edit(r.UCT, "return max(root", "return min(root")],
}
