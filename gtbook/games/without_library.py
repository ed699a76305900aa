"""All that a student's code finds in `gt`, where a problem does not allow the library."""

from gtbook import state
from gtbook.formats import notation
from gtbook.games.checkers.rules import Checkers
from gtbook.games.connect_four import ConnectFour
from gtbook.games.dice import Dice
from gtbook.games.nim import Nim
from gtbook.games.othello import Othello
from gtbook.games.poker import Poker
from gtbook.games.reversi import Reversi
from gtbook.games.tictactoe import TicTacToe
from gtbook.games.tricks import Tricks
from gtbook.trees.tree import Tree

WITHOUT_LIBRARY = {
    "tree": notation.tree,
    **{name: getattr(state, name) for name in ("CHANCE", "P1", "P2", "P3", "P4", "State")},
    **{kind.__name__: kind for kind in (Tree, Checkers, ConnectFour, Othello, TicTacToe)},
    **{kind.__name__: kind for kind in (Dice, Nim, Poker, Reversi, Tricks)},
}
