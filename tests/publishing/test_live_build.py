"""The parts of the live edition's build that need no browser and fetch nothing."""

import importlib
import json
import sys

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from gtbook.cli import main
from gtbook.publishing.live import first_page, packages
from gtbook.publishing.live.contents import write_contents
from gtbook.publishing.live.kernel.late_imports import LateImports
from gtbook.publishing.selection import files_to_publish, require_no_secrets
from tests.classroom import Course


def write(path, *cells):
    path.parent.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), path)
    return path


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache, no npm, and a pip that looks in no index."""
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    return tmp_path / "cache"


def refusal(tmp_path):
    write(tmp_path / "book/a.ipynb", new_markdown_cell("# A"))
    arguments = ["site", "--live", f"--book={tmp_path / 'book'}", f"--out={tmp_path / 'site'}"]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 1 and not (tmp_path / "site").exists()
    return result.output


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlite_core", None)
    assert "Install gtbook[live]" in refusal(tmp_path)


def test_a_missing_npm_is_named(tmp_path, cache):
    assert "needs npm" in refusal(tmp_path)


def test_a_package_that_pip_cannot_get_is_named_and_nothing_is_cached(tmp_path, cache, monkeypatch):
    monkeypatch.setattr(packages, "SCRIPTS", {})
    said = refusal(tmp_path)
    assert "pip could not fetch" in said and "anywidget==" in said
    assert not list(cache.glob("*/*"))


def test_a_full_cache_needs_neither_pip_nor_npm(cache, monkeypatch):
    pins = {"SCRIPTS": {"@a/b@1.0": []}, "FRONT_ENDS": ["c_d==2"], "AT_START": [], "ON_IMPORT": {}}
    for name, value in pins.items():
        monkeypatch.setattr(packages, name, value)
    (folder := cache / packages._PLATFORM).mkdir(parents=True)
    files = {"@a/b@1.0": folder / "a-b-1.0.tgz", "c_d==2": folder / "c_d-2-py3-none-any.whl"}
    for file in [*files.values(), folder / "c_d-2.1-py3-none-any.whl"]:
        file.touch()
    assert packages.fetch_all(print) == files


def test_a_name_that_an_address_cannot_hold_is_refused(tmp_path):
    write(tmp_path / "book/100%.ipynb")
    assert "cannot open" in refusal(tmp_path)


def test_only_files_that_are_named_or_asked_for_are_published_and_each_is_told(tmp_path):
    code = "import os, mine  # not 'gradebook.db'\n%run lab.py\nopen('./hw1.json'), '.env'"
    prose = "![](my%20tree.png) <img src='b.svg'> is not in gradebook.csv, nor in `gradebook.db`."
    chapter = write(tmp_path / "book/a.ipynb", new_code_cell(code), new_markdown_cell(prose))
    write(tmp_path / "book/answers/key.ipynb")
    named = {"hw1.json", "mine.py", "lab.py", "my tree.png", "b.svg", "deep.py", "1.txt"}
    for name in *named, ".env", "gradebook.csv", "gradebook.db", "key.png":
        (tmp_path / "book" / name).write_text("import deep" if name == "mine.py" else "{}")
    others, told = files_to_publish([chapter], ["*.txt"]), []
    write_contents([chapter], others, tmp_path / "files", told.append)
    assert {path.name for path in (tmp_path / "files").iterdir()} == {"a.ipynb", *named}
    assert len(told) == 7 and "Included hw1.json, which every reader can open" in told
    with pytest.raises(ValueError, match="fits no file"):
        files_to_publish([chapter], ["*.pdf"])


def test_an_assignment_with_its_answers_is_refused(tmp_path):
    (tmp_path / "own.toml").write_text("[[problem]]\nquestion = 'Why?'\nsolution = 'So.'")
    course = Course(tmp_path, "hw1", "--problem", "minimax", "--own", "own.toml")
    course.submit(
        "ann", course.right_cells("ann") | {"answer-1a": "answer_1a = 1", "answer-1b": "1"}
    )
    require_no_secrets([course.notebook_path("release")])
    for folder, *options in ["source/hw1"], ["source/hw1", "--live"], ["submitted/ann/hw1"]:
        arguments = ["site", "--book", str(tmp_path / folder), "--out", str(tmp_path / "site")]
        result = CliRunner().invoke(main, [*arguments, *options])
        assert result.exit_code and "release/hw1" in result.output
    assert not (tmp_path / "site").exists()


def test_a_version_changes_with_the_cells_and_not_with_their_outputs(tmp_path):
    picture = new_output("display_data", {"text/html": "data:image/svg+xml", "image/png": "AAAA"})
    photo = new_output("display_data", {"image/png": "BBBB"})
    chapters = [
        write(tmp_path / "book/a.ipynb", new_code_cell("1", outputs=[picture, photo])),
        write(tmp_path / "book/b.ipynb", new_code_cell("1")),
        write(tmp_path / "book/c.ipynb", new_code_cell("2")),
    ]
    a, b, c = write_contents(chapters, [], tmp_path / "files", print).values()
    assert a == b != c
    published = (tmp_path / "files/a.ipynb").read_text("utf-8")
    assert json.loads(published)["metadata"]["gtbook_version"] == a
    assert "AAAA" not in published and "BBBB" in published


def test_a_books_own_first_page_keeps_its_words_and_gains_ours(tmp_path):
    first_page.add_to(index := write(tmp_path / "index.ipynb", new_markdown_cell("# Mine")))
    mine, ours = nbformat.read(index, 4).cells
    assert mine.source == "# Mine" and "Your work lives in this browser" in ours.source


def test_an_import_that_could_not_be_fetched_says_so_and_can_be_tried_again(tmp_path, monkeypatch):
    def unpack(name):
        (tmp_path / "site" / f"{name}.py").write_text("word = 'here'")

    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path, LateImports({"late_one"}, unpack)])
    with pytest.raises(ImportError, match="Could not fetch late_one"):
        importlib.import_module("late_one")
    (tmp_path / "site").mkdir()
    assert importlib.import_module("late_one").word == "here"
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("late_two")
