"""The mistakes that the checker can name, in plain words, with the section that explains each."""

from typing import NamedTuple

from gtbook.tutor.diagnosing.sections import Section


class Mistake(NamedTuple):
    """Without a `section`, the place to look is the one that builds the algorithm."""

    words: str
    section: Section | None = None


MISTAKES = {
    "swapped": Mistake(
        "Max and min are swapped: each player takes the child that is worst for them."
    ),
    "both-maximise": Mistake(
        "Every player takes the largest value. An opponent wants it small.", Section.BACKING_UP
    ),
    "both-minimise": Mistake(
        "Every player takes the smallest value. The player whose score it is wants it large.",
        Section.BACKING_UP,
    ),
    "wrong-side": Mistake(
        "A value is taken from the wrong player's side. Payoffs, estimates and your answer all "
        "count for the same player, whoever is to move. Negamax must turn them to the mover's "
        "side on the way in, and back on the way out.",
        Section.NEGAMAX,
    ),
    "wrong-score": Mistake(
        "It looks at the wrong player's score. Check which entry of the tuple it uses, and at "
        "which node it asks for the player."
    ),
    "turn-from-depth": Mistake(
        "It assumes whose turn it is. Any player may move at the root, and a player may move "
        "twice running: only `state.player` can tell."
    ),
    "depth-off-by-one": Mistake(
        "The depth is off by one. At depth 0 the state itself is evaluated; at depth 1, the "
        "states one move on."
    ),
    "depth-ignored": Mistake("The depth limit never stops it: it searches to the end of the game."),
    "finished-game": Mistake(
        "It mishandles a game that ends at or above the depth limit. A finished game is worth its "
        "payoffs, however much depth is left, and is never evaluated."
    ),
    "finite-start": Mistake(
        "The best score, or a bound, starts at 0 or another finite number, which a real score "
        "may fail to beat. Before the first child there is no best."
    ),
    "wrong-start": Mistake(
        "The best value starts at the infinity that its mover likes most, so no child can beat it. "
        "It must start at the other one, or with the first child."
    ),
    "best-not-updated": Mistake(
        "What comes back is always the starting value: no child ever takes its place. Look at the "
        "comparison that decides whether a child is better, and at the assignment under it."
    ),
    "wrong-end": Mistake(
        "It returns the wrong end of the window. Having tried its moves, a node that fails hard "
        "returns the end that it narrows itself: α for P1, and β for P2.",
        Section.WINDOW,
    ),
    "wrong-maximiser": Mistake(
        "The wrong player maximises. The largest value is taken where `state.player` is `me`, "
        "whoever that is, and the smallest everywhere else."
    ),
    "no-move": Mistake(
        "No move comes back when every move loses, because none beats the starting value. The "
        "first move must count as the best so far, whatever it is worth."
    ),
    "no-pruning": Mistake(
        "No bound ever causes a cut. A cut needs a bound that is kept up to "
        "date, handed to the child (flipped, in negamax), and tested there."
    ),
    "root-window": Mistake(
        "It prunes lower down, but not on the root's own bound. What the root has found so far "
        "must reach its later children too."
    ),
    "one-sided": Mistake(
        "It cuts at only one player's nodes. Both ends of the window must narrow, and both "
        "players must stop when it closes.",
        Section.WINDOW,
    ),
    "no-deep-cuts": Mistake(
        "Every cut that it misses needs a bound from above the parent. The whole "
        "window must be passed down.",
        Section.DEEP_CUTS,
    ),
    "shared-window": Mistake(
        "The window is shared, so what one node learns narrows it for nodes elsewhere, or for "
        "the next search. Each call needs an alpha and a beta of its own.",
        Section.WINDOW,
    ),
    "window-not-flipped": Mistake(
        "A child gets the window the wrong way round. In negamax the opponent sees "
        "both ends negated and exchanged; with a case for each player, they stay as they are.",
        Section.WINDOW,
    ),
    "bound-as-tie": Mistake(
        "It takes a cut child for a tie. What a cut child hands up is only a bound, and the "
        "truth may be worse, so only a strictly better child may replace the best.",
        Section.CUTTING_ON_TIES,
    ),
    "table": Mistake(
        "It goes wrong only where a position is met twice, so its table reuses too much. A value "
        "found after a cut is only a bound, and one found at another depth is another value.",
        Section.TABLES,
    ),
    "leftover-state": Mistake(
        "The same call gives different answers at different times. Something outlives a call: "
        "look for a global variable, or a list or dict as a default argument."
    ),
    "first-move-only": Mistake(
        "Only the first move at each node counts. Look for a `return` or a cut in the first round "
        "of the loop, a comparison that never holds, or a window that is closed from the start, "
        "perhaps by an earlier call."
    ),
    "componentwise": Mistake(
        "It takes the largest of each score separately, which can give a tuple that no leaf has. "
        "The mover picks one child, and everyone gets that child's scores.",
        Section.EVERY_PLAYER,
    ),
    "whole-tuples": Mistake(
        "It compares whole tuples, so P1's score decides first. The mover compares only their own.",
        Section.MAXN,
    ),
    "always-p1": Mistake(
        "Every node takes the child that is best for P1. Each mover looks after their own score.",
        Section.EVERY_PLAYER,
    ),
    "deep-pruning": Mistake(
        "It cuts on a bound from above the parent, as alpha-beta does. With three players, a "
        "skipped leaf can change what the player in between chooses.",
        Section.DEEP_FAILS,
    ),
    "own-bound": Mistake(
        "It adds a player's bound to that same player's score. Only the scores of different "
        "players compete for `maxsum`, and a player may move twice running.",
        Section.SHALLOW_RULE,
    ),
    "not-blocked": Mistake(
        "It cuts on the grandparent's bound without testing that the parent's best is blocked. "
        "If the grandparent would accept that best, the skipped leaves can still matter.",
        Section.BLOCKED,
    ),
    "not-last": Mistake(
        "It cuts on the grandparent's bound under a child that is not the last. A later child "
        "can then make the skipped leaves matter."
    ),
    "only-shallow": Mistake(
        "It prunes no more than shallow pruning does: it never cuts on a bound from above the "
        "parent."
    ),
    "only-last-branch": Mistake(
        "It prunes no more than last-branch pruning does. It never "
        "bets on a child that is not the last."
    ),
    "points-unused": Mistake(
        "It prunes no more than shallow pruning does: no cut rests on the points already won."
    ),
    "not-paranoid": Mistake(
        "The other players look after their own scores, as in max^n. In paranoid search they all "
        "make your score as small as they can."
    ),
    "no-exploration": Mistake(
        "It always takes the best mean. The bonus for a child that has been neglected never counts."
    ),
    "chance-weights": Mistake(
        "A chance node's children are not weighted rightly. Each value counts in proportion to "
        "its own probability, and the probabilities already add up to 1."
    ),
    "chance-as-player": Mistake(
        "It lets a player choose at a chance node. Nobody chooses there: the node is worth the "
        "weighted average of its children."
    ),
}
