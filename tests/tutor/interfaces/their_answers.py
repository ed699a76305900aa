"""Right searches in five styles for each interface, as source, and slips to make in them."""

AIMA = {
    "nested": (
        "minimax",
        """
def decide(state, game):
    me = game.to_move(state)

    def hers(s):
        if game.terminal_test(s):
            return game.utility(s, me)
        top = -math.inf
        for a in game.actions(s):
            top = max(top, his(game.result(s, a)))
        return top

    def his(s):
        if game.terminal_test(s):
            return game.utility(s, me)
        low = math.inf
        for a in game.actions(s):
            low = min(low, hers(game.result(s, a)))
        return low

    return max(game.actions(state), key=lambda a: his(game.result(state, a)))
""",
    ),
    "negamax": (
        "minimax",
        """
def decide(g, s):
    if g.is_terminal(s):
        return g.utility(s, s.to_move), None
    options = [(-decide(g, g.result(s, a))[0], a) for a in g.actions(s)]
    return max(options)
""",
    ),
    "pairs": (
        "alphabeta",
        """
def decide(game, state):
    me = state.to_move

    def up(s, alpha, beta):
        if game.is_terminal(s):
            return game.utility(s, me), None
        best, pick = -math.inf, None
        for a in game.actions(s):
            got, _ = down(game.result(s, a), alpha, beta)
            if got > best:
                best, pick = got, a
            alpha = max(alpha, best)
            if best >= beta:
                break
        return best, pick

    def down(s, alpha, beta):
        if game.is_terminal(s):
            return game.utility(s, me), None
        best, pick = math.inf, None
        for a in game.actions(s):
            got, _ = up(game.result(s, a), alpha, beta)
            if got < best:
                best, pick = got, a
            beta = min(beta, best)
            if best <= alpha:
                break
        return best, pick

    return up(state, -math.inf, math.inf)
""",
    ),
    "helper": (
        "alphabeta",
        """
def worth(game, s, me, alpha, beta):
    if not game.actions(s):
        return game.utility(s, me)
    for a in game.actions(s):
        got = worth(game, game.result(s, a), me, alpha, beta)
        if game.to_move(s) == me:
            alpha = max(alpha, got)
        else:
            beta = min(beta, got)
        if alpha > beta:
            break
    return alpha if game.to_move(s) == me else beta


def decide(position, rules, verbose=False):
    top, pick = -9999, None
    for a in rules.actions(position):
        got = worth(rules, rules.result(position, a), rules.to_move(position), top, 9999)
        if got > top:
            top, pick = got, a
    return pick
""",
    ),
    "dice": (
        "expectimax",
        """
def decide(state, game):
    me = game.to_move(state)

    def after(s, a):
        s = game.result(s, a)
        if game.terminal_test(s):
            return game.utility(s, me)
        total = 0
        for roll in game.chances(s):
            rolled = game.outcome(s, roll)
            pick = max if rolled.to_move == me else min
            total += game.probability(roll) * pick(after(rolled, b) for b in game.actions(rolled))
        return total

    return max(game.actions(state), key=lambda a: after(state, a))
""",
    ),
}

BERKELEY = {
    "one-method": (
        "minimax",
        """
class Agent(Base):
    def getAction(self, gameState):
        actions = gameState.getLegalActions(0)
        return max(actions, key=lambda a: self.value(gameState.generateSuccessor(0, a), 1, 0))

    def value(self, state, agent, done):
        if agent == state.getNumAgents():
            agent, done = 0, done + 1
        if state.isWin() or state.isLose() or done == self.depth:
            return self.evaluationFunction(state)
        values = []
        for a in state.getLegalActions(agent):
            values.append(self.value(state.generateSuccessor(agent, a), agent + 1, done))
        return max(values) if agent == 0 else min(values)
""",
    ),
    "plies": (
        "minimax",
        """
class Agent:
    def getAction(self, state):
        n = state.getNumAgents()

        def search(s, ply):
            if ply == n * self.depth or not s.getLegalActions():
                return self.evaluationFunction(s), None
            who = ply % n
            actions = s.getLegalActions(who)
            scored = [(search(s.getNextState(who, a), ply + 1)[0], a) for a in actions]
            return min(scored) if who else max(scored)

        return search(state, 0)[1]
""",
    ),
    "two-methods": (
        "alphabeta",
        """
class Agent(Base):
    def getAction(self, gameState):
        return self.pacman(gameState, self.depth, -math.inf, math.inf)[1]

    def pacman(self, state, depth, alpha, beta):
        if depth == 0 or state.isWin() or state.isLose():
            return self.evaluationFunction(state), None
        best, pick = -math.inf, None
        for a in state.getLegalActions(0):
            got = self.ghost(state.generateSuccessor(0, a), 1, depth, alpha, beta)
            if got > best:
                best, pick = got, a
            if best > beta:
                break
            alpha = max(alpha, best)
        return best, pick

    def ghost(self, state, agent, depth, alpha, beta):
        if state.isWin() or state.isLose():
            return self.evaluationFunction(state)
        best = math.inf
        for a in state.getLegalActions(agent):
            child = state.generateSuccessor(agent, a)
            if agent + 1 < state.getNumAgents():
                best = min(best, self.ghost(child, agent + 1, depth, alpha, beta))
            else:
                best = min(best, self.pacman(child, depth - 1, alpha, beta)[0])
            if best < alpha:
                break
            beta = min(beta, best)
        return best
""",
    ),
    "kept-on-self": (
        "alphabeta",
        """
class Agent(Base):
    def __init__(self):
        super().__init__()
        self.choice = None

    def getAction(self, state):
        self.search(state, 0, -999999, 999999)
        return self.choice

    def search(self, state, ply, alpha, beta):
        agent = ply % state.getNumAgents()
        if ply // state.getNumAgents() == self.depth or not state.getLegalActions(agent):
            return self.evaluationFunction(state)
        best = 999999 if agent else -999999
        for a in state.getLegalActions(agent):
            got = self.search(state.generateSuccessor(agent, a), ply + 1, alpha, beta)
            if ply == 0 and got > best:
                self.choice = a
            best = min(best, got) if agent else max(best, got)
            alpha, beta = (alpha, min(beta, best)) if agent else (max(alpha, best), beta)
            if alpha > beta:
                break
        return best
""",
    ),
    "averages": (
        "expectimax",
        """
def expect(agent, state, who, left):
    if left == 0 or state.isWin() or state.isLose():
        return agent.evaluationFunction(state)
    after = (who + 1) % state.getNumAgents()
    rest = left if after else left - 1
    actions = state.getLegalActions(who)
    values = [expect(agent, state.generateSuccessor(who, a), after, rest) for a in actions]
    if who == 0:
        return max(values)
    return sum(values) / len(values)


class Agent(Base):
    def getAction(self, state):
        scores = {}
        for a in state.getLegalPacmanActions():
            scores[a] = expect(self, state.generatePacmanSuccessor(a), 1, self.depth)
        return max(scores, key=scores.get)
""",
    ),
}

# The style, the text to replace, its replacement, and some words that the report must have.
SLIPS = {
    "aima": [
        ("nested", "low = min(low,", "low = max(low,", "P2 takes the smallest"),
        ("nested", "top = -math.inf", "top = 0", "Your function returned 0."),
        ("nested", "me = game.to_move(state)", "me = 'X'", "B is worth −1 for P1"),
        ("nested", "lambda a: his(", "lambda a: hers(", "P2 takes the smallest"),
        ("nested", "return max(game.actions", "return min(game.actions", "That leads to"),
        (
            "nested",
            "game.utility(s, me)\n        low",
            "game.utility(s, s.to_move)\n        low",
            "the game is over",
        ),
        ("negamax", "[(-decide", "[(decide", "A is worth 7 for P1"),
        ("pairs", "if got > best:", "if got >= best:", "That leads to"),
        ("pairs", "            beta = min(beta, best)\n", "", "it hands down"),
        ("pairs", "if best <= alpha:", "if best >= alpha:", "without trying"),
        ("helper", "return pick", "return top", "It must return a move"),
        ("dice", "game.probability(roll) * ", "", "That leads to"),
        ("dice", "return total", "return total / len(game.chances(s))", "That leads to"),
    ],
    "berkeley": [
        ("one-method", "done == self.depth", "done > self.depth", "Your function went on to"),
        ("one-method", " or state.isLose()", "", "where the game is over"),
        ("one-method", "agent == state.getNumAgents()", "agent == 2", "It is the turn of agent 2"),
        ("one-method", "else min(values)", "else max(values)", "Ghost 1 takes the smallest"),
        ("plies", "ply == n * self.depth", "ply == self.depth", "So its moves must be tried"),
        ("plies", "search(state, 0)[1]", "search(state, 0)[0]", "one of Pacman's actions"),
        ("two-methods", "if best < alpha:", "if best <= alpha:", "a tie does not cut"),
        ("two-methods", "if best > beta:", "if best >= beta:", "a tie does not cut"),
        ("two-methods", "            alpha = max(alpha, best)\n", "", "it hands down"),
        (
            "two-methods",
            "agent + 1, depth, alpha",
            "agent + 1, depth - 1, alpha",
            "Your function went on to",
        ),
        (
            "kept-on-self",
            "        best = 999999 if",
            "        [state.getNextState(agent, a) for a in state.getLegalActions(agent)]\n"
            "        best = 999999 if",
            "only when its turn has come",
        ),
        ("averages", "sum(values) / len", "sum(values) // len", "counts by its probability"),
    ],
}
