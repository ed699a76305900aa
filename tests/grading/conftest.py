import pytest

from tests.classroom import Course
from tests.grading import damage

ESSAY = '\n[[problem]]\nquestion = "Why?"\nsolution = "So."\n'


@pytest.fixture(scope="session")
def pattern(tmp_path_factory):
    """By-hand parts, a function, an instructor's own function and number, and the essay 5a."""
    folder = tmp_path_factory.mktemp("pattern")
    (folder / "own.toml").write_text(damage.OWN + ESSAY)
    return Course(folder, "hw1", *damage.OPTIONS)


@pytest.fixture
def course(pattern, tmp_path):
    return pattern.copy_to(tmp_path / "course")
