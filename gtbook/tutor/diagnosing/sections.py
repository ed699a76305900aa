"""The sections of the book to which the checker sends a reader."""

from enum import Enum


class Section(Enum):
    """A chapter's number, and one of its headings."""

    BACKING_UP = 3, "Backing values up"
    MINIMAX = 3, "Minimax in code"
    NEGAMAX = 3, "Negamax"
    STOPPING_EARLY = 4, "Stopping early"
    WINDOW = 5, "The window"
    ALPHABETA = 5, "Alpha-beta in code"
    DEEP_CUTS = 5, "Deep cut-offs"
    CUTTING_ON_TIES = 5, "Cutting on ties"
    DEEPENING = 6, "Iterative deepening"
    TABLES = 6, "Transposition tables"
    QUIESCENCE = 6, "Quiescence"
    EVERY_PLAYER = 7, "Every player for themselves"
    MAXN = 7, "Max^n in code"
    SHALLOW_RULE = 9, "Shallow pruning"
    SHALLOW = 9, "Shallow pruning in code"
    DEEP = 10, "A tempting rule"
    DEEP_FAILS = 10, "What went wrong"
    BLOCKED = 11, "The missing condition"
    LAST_BRANCH = 11, "Last-branch pruning in code"
    LOST_BET = 12, "A bet lost"
    SPECULATIVE = 12, "Speculative pruning in code"
    PARANOID = 13, "Paranoid search"
    BEST_REPLY = 13, "Best-reply search"
    CHANCE_NODES = 14, "Chance nodes"
    UCT = 14, "Monte Carlo tree search"
    LEARNING_BY_REGRET = 17, "Learning by regret"
    EXPECTIMAX = 18, "Expectimax in code"
    STAR1 = 18, "Star1 in code"
    BRANCH_AND_BOUND = 19, "Branch-and-bound in code"
    THE_UPDATE = 20, "The update in code"

    @property
    def chapter(self) -> int:
        return self.value[0]

    def __str__(self) -> str:
        chapter, heading = self.value
        return f'chapter {chapter:02}, "{heading}"'
