"""A course folder driven through the real gtbook and nbgrader commands."""

import contextlib
import copy
import csv
import io
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import nbformat
from click.testing import CliRunner

import gtbook as gt
from gtbook.cli import main
from gtbook.grading.assignments import data_file
from gtbook.grading.assignments.offered import OFFERED
from gtbook.grading.assignments.student_ids import pick
from gtbook.grading.assignments.tasks import label
from gtbook.tutor.answers.writing import typed
from gtbook.tutor.problems.kind import Kind

ROOT = Path(__file__).resolve().parents[1]


def run(folder, program, *arguments, root=ROOT, status=0):
    """What a command prints, with the gtbook that is in `root`."""
    done = subprocess.run(
        [sys.executable, "-m", program, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(root), "PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert done.returncode == status, done.stdout
    return done.stdout


def first_release(folder):
    """The gtbook of 640e5ae, unpacked into a folder; None where git does not have it."""
    done = subprocess.run(["git", "archive", "640e5ae", "gtbook"], cwd=ROOT, capture_output=True)
    if done.returncode:
        return None
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder


class Course:
    def __init__(self, folder, name, *options, root=ROOT):
        self.folder, self.name, self.root = folder, name, root
        self.gtbook("assign", *options)
        self.nbgrader("generate_assignment")

    def gtbook(self, command, *options, status=0):
        return run(
            self.folder, "gtbook", command, self.name, *options, root=self.root, status=status
        )

    def here(self, command, *options, status=0):
        """A gtbook command in this very process, which is quicker."""
        jobs = ["--jobs", "1"] * (command == "autograde")
        with contextlib.chdir(self.folder):
            arguments = [command, self.name, *map(str, options), *jobs]
            result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert status in (None, result.exit_code), result.output
        return result.output

    def copy_to(self, folder):
        twin = copy.copy(self)
        twin.folder = shutil.copytree(self.folder, folder)
        return twin

    def nbgrader(self, command, *options, status=0):
        return run(
            self.folder, "nbgrader", command, self.name, *options, root=self.root, status=status
        )

    def notebook_path(self, *step):
        return self.folder.joinpath(*step, self.name, f"{self.name}.ipynb")

    def notebook(self, *step):
        return nbformat.read(self.notebook_path(*step), 4)

    def right_cells(self, student):
        """What a student who makes no mistake types into each cell, by the cell's id."""
        cells = {c.id: c.source for c in self.notebook("source").cells if c.id.startswith("answer")}
        cells["id"] = f"student_id = {student!r}"
        data = data_file.load(self.folder / "source" / self.name / f"{self.name}.json")
        for number, problem in enumerate(data.problems, 1):
            if isinstance(kind := OFFERED.get(problem.kind), Kind):
                tree = gt.tree(problem.trees[pick(self.name, number, student, len(problem.trees))])
                for i, part in enumerate(kind.parts):
                    name = label(number, i)
                    cells[f"answer-{name}"] = f"answer_{name} = {typed(part.right(tree))}"
        return cells

    def submit(self, student, cells, start="release"):
        """Hand in the notebook with these cells changed. None deletes a cell."""
        notebook = self.notebook(start)
        notebook.cells = [cell for cell in notebook.cells if cells.get(cell.id, "") is not None]
        for cell in notebook.cells:
            cell.source = cells.get(cell.id, cell.source)
        folder = self.folder / "submitted" / student / self.name
        folder.mkdir(parents=True)
        nbformat.write(notebook, folder / f"{self.name}.ipynb")

    def scores(self):
        run(self.folder, "nbgrader", "export")
        with open(self.folder / "grades.csv", encoding="utf-8", newline="") as file:
            return {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
