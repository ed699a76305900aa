"""A class tournament of 200 players who search two plies, beside the first release's."""

import json
import tempfile
import time
from pathlib import Path

from tests.benchmarks.measure import Row
from tests.classroom import ROOT, first_release
from tests.classroom import run as command

PLAYERS = 200
PLAYER = "import gtbook as gt\ndef player(state):\n    return gt.alphabeta(state, 2, lambda s: 0)"


def elapsed(root):
    with tempfile.TemporaryDirectory() as folder:
        for i in range(PLAYERS):
            Path(folder, f"student-{i}.py").write_text(PLAYER)
        start = time.perf_counter()
        command(folder, "gtbook", "tournament", ".", root=root)
        waited = time.perf_counter() - start
        lines = Path(folder, "tournament/games.jsonl").read_text().strip().splitlines()
    games = [game for line in lines for game in json.loads(line)["games"]]
    assert len(games) == 4_000 and not any(game["forfeit"] for game in games)
    return waited


def run():
    yield Row(
        f"gtbook tournament, {PLAYERS} players, 4,000 games", f"{(now := elapsed(ROOT)):.0f} s"
    )
    with tempfile.TemporaryDirectory() as folder:
        if root := first_release(Path(folder)):
            before = elapsed(root)
            words = f"{before:.0f} s; the ratio is {now / before:.2f}"
            yield Row("The same with the first release", words, "0.25", now <= before / 4)
