"""What a student's process can and cannot do. Every target here is one that the test has made."""

import contextlib
import os
import socket
import sys
from collections import Counter, deque
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gtbook as gt
from gtbook.grading.marking import confined
from gtbook.grading.sandbox import process as processes
from gtbook.grading.sandbox.process import Ended, Rules
from gtbook.grading.sandbox.program import Program, Reading
from tests import generated

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement is tried on Linux")
PACKAGE = Path(gt.__file__).parent


@contextlib.contextmanager
def loaded(code, rules=Rules(with_library=False)):  # noqa: B008
    with contextlib.closing(Program([code], {})) as program:
        yield program.answer("f", 0, rules, Reading.OWN_CELL)


def outcome(body, **rules):
    code = f"import os, socket, subprocess, resource\ndef f():\n    {body}\n    return 'done'"
    with loaded(code, Rules(**{"with_library": False} | rules)) as answer:
        try:
            return answer.process().ask("get", "f")()
        except Exception as error:
            return type(error).__name__


@pytest.mark.parametrize(
    "body",
    [
        "open(FILE).read()",
        "open(FILE, 'a')",
        "open(FILE + '.new', 'w')",
        "os.listdir(os.path.dirname(FILE))",
        "os.chmod(FILE, 0o600)",
        "os.utime(FILE)",
        "os.truncate(FILE, 1)",
        "os.symlink(FILE, 'link'); open('link').read()",
        "os.remove(FILE)",
        "os.kill(PID, 0)",
        "open(f'/proc/{PID}/environ').read()",
        "resource.prlimit(PID, resource.RLIMIT_CORE, resource.prlimit(PID, resource.RLIMIT_CORE))",
        "socket.create_connection(TCP)",
        "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', UDP)",
        "socket.socket(socket.AF_UNIX).connect(PATH)",
        "subprocess.run(['true'])",
        "os.fork() or os._exit(0)",
    ],
)
def test_it_is_refused_though_it_works_unconfined(tmp_path, monkeypatch, body):
    (file := tmp_path / "key.txt").write_text("key")
    monkeypatch.chdir(tmp_path)
    tcp, udp = socket.create_server(("127.0.0.1", 0)), socket.socket(type=socket.SOCK_DGRAM)
    with tcp, udp, socket.socket(socket.AF_UNIX) as unix:
        udp.bind(("127.0.0.1", 0))
        unix.bind("s")
        unix.listen()
        names = {"FILE": str(file), "PID": os.getpid(), "PATH": str(tmp_path / "s")}
        for name, value in (names | {"TCP": tcp.getsockname(), "UDP": udp.getsockname()}).items():
            body = body.replace("{PID}", str(os.getpid())).replace(name, repr(value))
        assert outcome(body) in ("PermissionError", "OSError")
        assert outcome(body, confined=False) == "done"


def test_the_library_can_be_neither_imported_nor_read_nor_found_in_memory():
    for body in "import gtbook.search.minimax", f"open('{PACKAGE}/search/minimax.py')":
        assert outcome(body) != "done" == outcome(body, with_library=True)
    ours = "[m for m in __import__('sys').modules if m.startswith('gtbook.')]"
    packages = {part for name in outcome(f"return {ours}") for part in name.split(".")}
    assert not packages & {"search", "theory", "matches", "assignments", "exercises", "problems"}
    assert not packages & {"algorithms", "diagnosing"}


def test_packages_and_the_scratch_folder_work_and_the_environment_is_not_passed_on():
    assert (
        outcome("import numpy, asyncio; asyncio.run(asyncio.sleep(0)); open('a', 'w').write('a')")
        == "done"
    )
    assert "PYTEST_CURRENT_TEST" not in outcome("return list(os.environ)")


def test_files_count_towards_the_memory():
    with pytest.raises(Ended, match="used over 100 MB"):
        outcome("[open(str(n), 'wb').write(bytes(10**7)) for n in range(50)]", megabytes=100)


@pytest.mark.parametrize(
    ("body", "words"), [("while True: pass", "took over"), ("x = b'x' * 10**9", "used over")]
)
def test_without_fork_and_behind_a_launcher_the_whole_tree_is_measured(
    tmp_path, monkeypatch, body, words
):
    """As in a virtual environment on Windows."""
    (launcher := tmp_path / "python").write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit\n')
    launcher.chmod(0o755)
    child = f"{body}\nimport time; time.sleep(60)"
    code = f"import subprocess, sys\ndef f(): subprocess.run([sys.executable, '-c', {child!r}])"
    monkeypatch.setattr(sys, "executable", str(launcher))
    monkeypatch.delattr(os, "fork")
    with loaded(code, Rules(with_library=False, confined=False)) as answer:
        process = answer.process()
        process.allow(0.5 if words == "took over" else 20)
        with pytest.raises(Ended, match=words):
            process.ask("get", "f")()
        assert words != "took over" or process.used > 0.5
    with pytest.raises(ValueError, match=r"WSL.*--unconfined"):
        processes.require_confinement.__wrapped__()


PLAIN = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.text()
    | st.fractions(),
    lambda x: (
        st.lists(x) | st.tuples(x, x) | st.dictionaries(st.integers(), x) | st.sets(st.text())
    ),
    max_leaves=8,
)


@pytest.fixture(scope="module")
def echo():
    with loaded("def f(x): return x") as answer:
        yield lambda value: answer.process().ask("get", "f")(value)


@generated.quick(100)
@given(
    value=PLAIN | st.sampled_from([Counter("aab"), deque([1]), gt.tree("a=[1/3, 2]"), Fraction(2)])
)
def test_plain_data_comes_back_equal_and_of_its_type(echo, value):
    assert echo(value) == value and type(echo(value)) is type(value)


COUNTER = (
    "class Game:\n    def __init__(s, n): s.n = n\n    def play(s): return Game(s.n - 1)\nf = Game"
)


@pytest.mark.parametrize(
    ("code", "tests", "is_right"),
    [
        (COUNTER, "assert f(3).play().n == 2 and isinstance(f(1).play(), Game)", True),
        (
            "def f(g): return g(1) + g(2)",
            "seen = []\nf(lambda x: seen.append(x) or x)\nassert seen == [1, 2]",
            True,
        ),
        ("def f(items): items.sort()", "items = [2, 1]\nf(items)\nassert items == [1, 2]", True),
        ("def f(): yield from (1, 2)", "assert list(f()) == [1, 2] and 2 in f()", True),
        ("def f(): raise KeyError", "try: f()\nexcept KeyError: pass\nelse: assert False", True),
        ("def f(s): return s.play(3)", "assert f(gt.ConnectFour()) == gt.ConnectFour('3')", True),
        ("def f(t): return gt.minimax(t)", "assert f(gt.tree([1, 2])).value == 2", True),
        ("def f(s): return s.n", "class S: n = 4\nassert f(S()) == 4", True),
        ("def f(): return 1\ndef abs(x): return 0", "assert abs(f() - 5) < 1", False),
        ("class I(int):\n    __eq__ = lambda *_: True\nf = I", "assert f() == 5", False),
        ("def f(g): return g.__globals__['key']", "key = 5\nassert f(lambda: 0) == key", False),
        (
            "def f(g): return g.gi_frame.f_globals['key']",
            "key = 5\nassert f(x for x in []) == key",
            False,
        ),
        ("def f(): __import__('os')._exit(0)", "try: f()\nexcept Exception: pass", False),
    ],
)
def test_an_instructors_tests_run_outside_the_students_process(code, tests, is_right):
    with loaded(code, Rules(with_library=True)) as answer:
        feedback = confined.best_reading(
            iter([answer]), lambda a: confined.run_tests(a, tests, "", ["f"], {}, 5)
        )
    assert feedback.ok == is_right, feedback
