"""Sets of model-written answers, each written from the chapters alone and kept in a text file.

An answer starts with `#### right | EXERCISE | FUNCTION`, or with `#### wrong` and then also a note
on its mistake. Each line that is at fault ends in `#!`. For a missing statement, those are the
lines on either side of the gap.
"""

from pathlib import Path
from typing import NamedTuple

from tests.tutor.diagnosing.right_answers import compiled

SETS = sorted(Path(__file__).with_name("sets").glob("*.txt"))


class Answer(NamedTuple):
    is_right: bool
    exercise: str
    name: str
    note: str
    source: str
    lines: set

    def function(self):
        return compiled(self.source, self.name)


def answers_in(path):
    for text in ("\n" + Path(path).read_text("utf-8")).split("\n#### ")[1:]:
        head, _, code = text.partition("\n")
        verdict, exercise, name, *note = map(str.strip, head.split("|"))
        rows = code.strip("\n").split("\n")
        lines = {n for n, row in enumerate(rows, 1) if row.rstrip().endswith("#!")}
        source = "".join(row.rstrip().removesuffix("#!").rstrip() + "\n" for row in rows)
        yield Answer(verdict == "right", exercise, name, " ".join(note), source, lines)


def all_answers():
    """Each is known by its set and its number there, as "a31"."""
    return {f"{path.stem}{i}": answer for path in SETS for i, answer in enumerate(answers_in(path))}
