"""The sizes past which gtbook refuses at once. docs/limits.md says what to do instead."""

NODES = 2_000_000  # in one tree
PLIES = 300  # from the root to a leaf
PLAYERS = 100
DIGITS = 300  # above and below the line of a fraction
FILE_BYTES = 100 * 2**20
PICTURE_NODES = 1_000
RECORD_NODES = 100_000
STEPS = 20_000  # in one stepper
GAMES_IN_PHASES = 100  # of UCT's, that a stepper tells phase by phase
LINES = 5_000  # of a watched function's run, that can be stepped through
REPLAY_PLIES = 1_000  # of a played game, that can be stepped through
BUTTONS = 500  # for the moves of one position
TABLE_CELLS = 1_000_000
MIXED_CELLS = 10_000  # in a table that is solved
MIXED_DIGITS = 2_000  # its shorter side, times the digits of a payoff over their common denominator
OUTCOMES = 100_000  # at one chance node
OUTCOME_PAIRS = 2_000_000  # that are added up, for one child of a chance node
ANSWER_LENGTH = 50_000  # characters in a typed answer
SLIDES = 500  # in the PDF of a stepper
SUBMISSION_BYTES = 100 * 2**20  # of one student's files, and again of what their zips hold
SUBMISSION_FILES = 1_000  # that are filed beside one student's notebook
STUDENT_MEGABYTES = 500  # of memory and files, for a student's process
REPLY_BYTES = 10 * 2**20  # of a value that a student's function returns
ARCHIVE_FILES = 100_000
GAMES = 1_000_000  # in one tournament
GAME_PLIES = 10_000  # in a game that is played out
