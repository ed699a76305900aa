"""The results of a class tournament, as a page and as CSV."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2

from gtbook.formats.spreadsheets import csv_text
from gtbook.grading.tournament.pairings import GameRecord
from gtbook.matches.tournament import wilson_interval

FILES = ("leaderboard.html", "leaderboard.csv")


class Line(NamedTuple):
    rank: int
    player: str
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    share: float
    low: float
    high: float
    first_forfeit: str


def table_of(games: Sequence[GameRecord]) -> list[Line]:
    """The best first. Players with equal shares have the same rank."""
    results = defaultdict(list)
    for game in games:
        for name, points in (game.first, game.points), (game.second, 1 - game.points):
            if points and game.other_forfeit:
                results[name].append((0.0, game.other_forfeit))
            else:
                results[name].append((points, "" if points else game.forfeit))
    shares = {name: sum(points for points, _ in own) / len(own) for name, own in results.items()}
    lines = []
    for name, own in results.items():
        rank = 1 + sum(other > shares[name] for other in shares.values())
        wins, draws, losses = (sum(points == p for points, _ in own) for p in (1, 0.5, 0))
        faults = [fault for _, fault in own if fault]
        share, low, high = (
            round(x, 4) for x in (shares[name], *wilson_interval(shares[name], len(own)))
        )
        first = faults[0] if faults else ""
        lines.append(
            Line(rank, name, len(own), wins, draws, losses, len(faults), share, low, high, first)
        )
    return sorted(lines)


def page_and_csv(
    games: Sequence[GameRecord], remarks: Sequence[str], absent: Mapping[str, str]
) -> list[str]:
    pages = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent))
    pages.autoescape = pages.trim_blocks = True
    table = table_of(games)
    page = pages.get_template(FILES[0]).render(
        table=table, games=games, remarks=remarks, absent=absent
    )
    return [page, csv_text([Line._fields, *table])]
