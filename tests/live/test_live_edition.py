"""One reader's days with the live edition, in order: `pytest -n0 tests/live`."""

import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

import gtbook as gt
from gtbook.formats.notebooks import book_folder
from gtbook.publishing.live import edition
from gtbook.publishing.outputs import executed
from tests.live.hosting import browser, hosted
from tests.live.notebook_page import NotebookPage
from tests.tutor.diagnosing.answer_sets import all_answers

WRONG = {key: answer for key, answer in all_answers().items() if not answer.is_right}
CHAPTER = "09-shallow-pruning.ipynb"
MINE = "def my_shallow(state, maxsum, bound=None):\n    return (0, 0, 10), None  # my own words\n"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """An instructor publishes a chapter and a released assignment."""
    home = tmp_path_factory.mktemp("live")

    def run(command, folder=home):
        subprocess.run([sys.executable, "-m", *command.split()], cwd=folder, check=True)

    own = "[[problem]]\nquestion = 'What is $2^3$?'\nmath = true\nanswer = 8"
    (home / "own.toml").write_text(own)
    problems = "--problem minimax,connect-four --own own.toml"
    run(f"gtbook assign hw1 {problems} --personal --pool 2 --out course")
    run("nbgrader generate_assignment hw1", home / "course")
    shutil.copytree(home / "course/release/hw1", home / "book")
    shutil.copy(book_folder() / CHAPTER, home / "book")
    run("gtbook site --live --book book --out site")
    return home


@pytest.fixture(scope="module")
def host(home):
    with hosted(home / "site") as host:
        yield host


@pytest.fixture(scope="module")
def asked():
    return []


@pytest.fixture(scope="module")
def page(home, asked):
    with browser(home / "profile", has_touch=True) as context:
        context.on("request", lambda request: asked.append(request.url))
        yield context.pages[0]


def open_live(page, host, name):
    page.goto(host.address + name.replace(".ipynb", ".html"))
    page.get_by_role("link", name="Open live").click()
    return NotebookPage(page)


@pytest.fixture(scope="module")
def chapter(page, host):
    chapter = open_live(page, host, CHAPTER)
    chapter.run_all()
    return chapter


def test_the_first_page_says_where_work_lives_and_how_to_stop_a_cell(page, host):
    page.goto(host.address)
    expect(page.locator("article")).to_contain_text("Your work lives in this browser")
    expect(page.locator("article")).to_contain_text("If a cell runs away")
    expect(page.get_by_role("link", name="Open live")).to_have_attribute(
        "href", re.compile(CHAPTER)
    )


def test_a_chapter_runs_and_draws_a_chart(chapter):
    expect(chapter.page.get_by_text("saved in this browser only")).to_be_visible()
    assert all(cell.get("execution_count", 1) for cell in chapter.cells())
    chart = chapter.output("gt.chart(").locator("img")
    chart.scroll_into_view_if_needed()
    assert chart.evaluate("async img => (await img.decode(), img.naturalWidth)") > 460
    svg = chart.evaluate("async img => (await fetch(img.src)).text()")
    assert svg.count('class="mark-line') == 4 and "shallow, best case" in svg


@pytest.mark.parametrize(
    "thing", ["gt.random_tree(3, 3, players=3, seed=1)", "gt.solve(gt.Nim(9, most=2))"]
)
def test_a_tree_or_a_graph_is_laid_out_as_it_is_outside_a_browser(chapter, thing):
    code = f"gt.draw({thing}).svg"
    there, here = (
        [float(x) for x in re.findall(r' x="([\d.]+)"', svg)]
        for svg in (chapter.execute(f"print({code})"), eval(code, {"gt": gt}))
    )
    assert len(here) > 27 and there == pytest.approx(here, abs=3)


def test_a_control_is_answered_by_the_kernel(chapter):
    control = chapter.output("gt.leaf_lab")
    control.locator(".widget-slider", has_text="P2").get_by_role("slider").press("Home")
    expect(control.locator(".gt-view > svg")).to_contain_text("(1, 0, 9)")


def test_a_wrong_answer_gets_a_diagnosis(chapter):
    chapter.rewrite("def my_shallow", MINE + 'gt.check("shallow", my_shallow)')
    report = chapter.output("my own words")
    expect(report).to_contain_text("Not yet")
    expect(report).to_contain_text("Your function stopped without trying B")
    assert chapter.execute('gt.check("shallow", shallow)').startswith("Right.")


@pytest.mark.parametrize("key", [key for key in WRONG if key.startswith("b")][::9])
def test_an_answer_gets_the_same_report_as_outside_the_browser(chapter, key):
    answer = WRONG[key]
    here = gt.check(answer.exercise, answer.function())
    code = f"r = gt.check({answer.exercise!r}, {answer.name}); print((r.line, r.mistake, r.repair))"
    assert (
        chapter.execute(f"{answer.source}\n{code}") == f"{here.line, here.mistake, here.repair}\n"
    )


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("def f(s):\n while True:\n  try:\n   while True: pass\n  except: pass", "did not finish"),
        ("def f(s): return f(s)", "calls itself without end"),
        (
            "from functools import cache\ng = cache(lambda n: g(n + 1))\nf = lambda s: g(0)",
            "itself",
        ),
    ],
    ids=["loop", "recursion", "recursion through C"],
)
def test_an_endless_answer_is_stopped_and_the_kernel_lives(chapter, code, verdict):
    assert verdict in chapter.execute(f'{code}\ngt.check("minimax", f)')
    assert chapter.execute("result.move") == "'B'"


def test_numpy_is_fetched_only_when_it_is_used(chapter, host):
    assert not [name for name, _ in host.sent if "numpy" in name]
    assert chapter.execute("int(gt.payoff_table(gt.tree([[4, 5], [9, 1]])).sum())") == "38"


def test_every_public_name_loads_and_a_solution_shows(chapter):
    assert chapter.execute("all(getattr(gt, name) is not None for name in dir(gt))") == "True"
    assert "def minimax(state)" in chapter.execute('gt.solution("minimax")')


def test_what_cannot_work_is_refused_and_an_svg_is_saved(chapter):
    for call in (
        "draw(game).save('a.png')",
        "draw(game).save('a.pdf')",
        "step(result).save('a.pdf')",
    ):
        assert "cannot make a PNG or a PDF" in chapter.execute(f"gt.{call}")
    for name in ("ThreadPoolExecutor", "ProcessPoolExecutor"):
        assert "no executor" in chapter.execute(f"from concurrent.futures import {name}\n{name}()")
    assert chapter.execute("gt.draw(game).save('t.svg'); open('t.svg').read(4)") == "'<svg'"


def test_no_check_of_the_text_is_there_and_a_still_on_the_site_leads_here(chapter, home):
    assert not [cell for cell in chapter.cells() if "assert " in cell["source"]]
    page = (home / "site" / CHAPTER).with_suffix(".html").read_text("utf-8")
    assert "press Open live" in page and "Run All" not in page and "Checks of what" not in page


def test_progress_and_review_come_from_the_work_that_the_browser_has_saved(chapter):
    chapter.wait_until_saved()
    assert f"{CHAPTER}: 0 of 6 exercises right, and 1 not right yet" in chapter.execute(
        "gt.progress()"
    )
    for _ in range(2):  # The second time, its file is there already.
        code = "quiz = gt.review(); quiz._reveal(); print(quiz.skills, quiz._error.value)"
        assert chapter.execute(code).strip() == "['shallow']"
    assert '"streak": 0' in chapter.execute("print(open('review.json').read())")
    code = "gt.progress().save('progress.html'); print(open('progress.html').read())"
    assert "9.5" in chapter.execute(code)


def test_stop_ends_a_cell_that_runs_away_and_leaves_stills_for_the_controls(chapter):
    chapter.rewrite("gt.practice(", "print('away', end='ward', flush=True)\nwhile True: pass")
    expect(chapter.output("while True: pass")).to_contain_text("awayward")
    chapter.page.locator('[data-command="notebook:interrupt-kernel"]').click()
    with chapter.page.expect_worker():
        chapter.page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(chapter.rewrite("while True: pass", "6 * 7")).to_contain_text("42", timeout=120_000)
    expect(chapter.output("gt.leaf_lab")).to_contain_text("choose Run ▸ Run All Cells")


def test_an_edit_is_there_after_a_reload_with_stills_for_controls(chapter):
    chapter.wait_until_saved()
    chapter.page.reload()
    expect(chapter.output("my own words")).to_contain_text("Not yet")
    expect(chapter.output("gt.leaf_lab")).to_contain_text("choose Run ▸ Run All Cells")


def test_an_assignment_finds_its_data_and_its_download_runs_outside_the_browser(page, host, home):
    assert "Traceback" not in (home / "site/hw1.html").read_text("utf-8")
    homework = open_live(page, host, "hw1.ipynb")
    homework.rewrite('student_id = ""', 'student_id = "ada"')
    homework.command("notebook:run-all-cells")
    code_cells = [cell for cell in homework.cells() if cell["cell_type"] == "code"]
    assert "There is no answer" in str(code_cells) and all(c["execution_count"] for c in code_cells)
    tree = homework.output("assignment.show(1)").locator("img")
    project = 'def player(state): return state.moves()[0]\nassignment.confirm("2a")'
    assert "Your player won" in homework.execute(project)
    assert "your answer is 8" in homework.execute('answer_3a = 8\nassignment.confirm("3a")')
    (home / "downloads").mkdir()
    shutil.copy(home / "book/hw1.json", home / "downloads")
    cells = executed(homework.download(home / "downloads")).cells
    [shown] = [cell.outputs[0].data for cell in cells if cell.source == "assignment.show(1)"]
    assert tree.get_attribute("alt") in shown["text/html"]


def test_a_newer_edition_keeps_the_readers_copy_and_offers_its_own(chapter, page, host, home):
    notebook = nbformat.read(home / "book" / CHAPTER, 4)
    notebook.cells.insert(
        0, nbformat.v4.new_markdown_cell("[Second edition](mine.ipynb#Shallow-pruning)")
    )
    nbformat.write(notebook, home / "book" / CHAPTER)
    shutil.rmtree(home / "site/live")
    edition.build([home / "book" / CHAPTER], [], home / "site", "Game Trees", print)

    mine = open_live(page, host, CHAPTER)
    expect(page.get_by_text("There is a newer version")).to_be_visible()
    assert "my own words" in mine.download(home / "downloads").read_text("utf-8")
    mine.choose("File", "Rename…")
    page.locator(".jp-Dialog input").fill("mine.ipynb")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("mine.ipynb"))
    open_live(page, host, CHAPTER)
    with page.context.expect_page() as tab:
        page.get_by_role("link", name="Second edition").click()
    expect(tab.value.locator('[data-jupyter-id="Shallow-pruning"]')).to_be_in_viewport()
    assert "my own words" in str(NotebookPage(tab.value).cells())
    tab.value.close()


def test_a_chapter_that_is_only_read_leaves_no_copy_in_the_way_of_the_next_edition(page):
    page.evaluate(
        "async () => { await jupyterapp.shell.currentWidget.sessionContext.session.kernel.info }"
    )
    NotebookPage(page).wait_until_saved()
    address = page.evaluate(
        "name => jupyterapp.serviceManager.contents.getDownloadUrl(name)", CHAPTER
    )
    assert address.endswith(f"/live/files/{CHAPTER}")


def test_a_dark_site_opens_dark_and_a_phone_shows_the_whole_bar(page, host):
    page.goto(host.address)
    page.evaluate("localStorage.setItem('mode', 'dark')")
    page.set_viewport_size({"width": 390, "height": 800})
    open_live(page, host, CHAPTER)
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    # The kernel's badge has this width for as long as Python is loading.
    page.add_style_tag(content=".jp-NotebookKernelStatus { min-width: 110px; }")
    expect(page.locator(".lm-MenuBar-item", has_text="Help")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Trusted")).to_be_hidden()


def test_no_other_host_was_asked_for_anything(chapter, host, asked):
    hosts = {urlsplit(url).netloc for url in asked if url.startswith(("http", "ws"))}
    assert hosts == {urlsplit(host.address).netloc}
    assert any(url.endswith("pyodide.asm.wasm") for url in asked), "A worker's requests count too."
