"""Each chapter in real JupyterLab: every control is worked, and its picture is seen to change."""

import contextlib
import inspect
import re
import urllib.error
import urllib.request
from collections import defaultdict

import pytest
from playwright.sync_api import expect

import gtbook as gt
from gtbook.formats.notebooks import book_folder
from gtbook.tutor.problems.dealing import deal
from tests.lab import Lab, server
from tests.own_games import Stones

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def address(page, tmp_path_factory):
    with server(tmp_path_factory.mktemp("lab")) as address:
        yield address


@pytest.fixture(scope="module")
def lab(page, address):
    return Lab(page, address)


def run(lab, number):
    lab.open(next(book_folder().glob(f"{number}-*.ipynb")).name)
    lab.run_all()


def picture(control):
    return control.locator(".gt-view > svg").last


@contextlib.contextmanager
def redrawn(control):
    before = picture(control).inner_html()
    yield
    control.page.wait_for_function(
        "([root, old]) => [...root.querySelectorAll('.gt-view > svg')].at(-1).innerHTML !== old",
        arg=[control.element_handle(), before],
    )
    expect(control.locator(".gt-error")).to_have_count(0)


def button(control, name):
    return control.get_by_role("button", name=name, exact=True).first


def click(control, name):
    with redrawn(control):
        button(control, name).click()


def slide(control, label, key):
    with redrawn(control):
        control.locator(".widget-slider", has_text=label).get_by_role("slider").first.press(key)


def step_to(control, words):
    sentence = control.locator(".gt-sentence").first
    while words not in sentence.inner_text():
        click(control, "Forward")


def test_the_command_opens_chapter_00_and_keeps_the_token_on(lab, address):
    expect(lab.notebook.locator("h1")).to_contain_text("Start here")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(re.sub(r"(:\d+)/.*", r"\1/api/contents", address))


@pytest.mark.parametrize(
    "settings",
    [
        ["ServerApp.root_dir", "ServerApp.preferred_dir", "ContentsManager.preferred_dir"],
        ["FileContentsManager.root_dir", "FileContentsManager.preferred_dir"],
        ["AsyncLargeFileManager.root_dir", "ServerApp.notebook_dir"],
    ],
    ids=" ".join,
)
def test_the_book_opens_whatever_folders_jupyter_is_set_to(settings, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    config = defaultdict(dict)
    for owner, name in (setting.split(".") for setting in settings):
        config[owner][name] = str(tmp_path / "elsewhere")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with server(tmp_path, config=config) as address:
        assert "/lab/tree/00-start-here.ipynb" in address
        assert direct.open(address.replace("/lab/tree/", "/api/contents/")).status == 200
        assert '"preferredPath": "/"' in direct.open(address).read().decode()


def test_a_chapter_not_yet_run_shows_its_pictures_and_stills(lab):
    lab.open("02-strategies.ipynb")
    image = lab.output('gt.example("strategies")').locator("img")
    expect(image).to_have_attribute("alt", re.compile("h, worth 7"))
    assert image.evaluate("async img => (await img.decode(), img.naturalWidth)") > 200
    expect(lab.output("gt.strategy_picker")).to_contain_text("choose Run ▸ Run All Cells")
    expect(lab.output("gt.strategy_picker").locator("img")).to_be_visible()


def test_the_stepper_and_the_tree_lab(lab):
    run(lab, "00")
    stepper = lab.output("gt.step(result)")
    step_to(stepper, "Read this leaf: 4")
    click(stepper, "Back")
    with redrawn(stepper):
        stepper.get_by_label("Step", exact=True).press("End")
    expect(stepper).to_contain_text("the value is 4 and the move is left")
    button(stepper, "Play").press("Enter")
    expect(stepper).to_contain_text("Go down to left")
    button(stepper, "Pause").click()

    tree_lab = lab.output("gt.tree_lab")
    with redrawn(tree_lab):
        button(tree_lab, "1").press("Enter")
    expect(tree_lab.get_by_label("Leaf's score")).to_be_focused()
    lab.page.keyboard.type("6")
    expect(picture(tree_lab)).to_contain_text("value 6, move right")
    tree_lab.get_by_label("Tree", exact=True).fill("[[4, 5]\n [9, 1]]")
    expect(tree_lab.locator(".gt-error")).to_contain_text("line 2, column 2")
    expect(picture(tree_lab)).to_contain_text("value 6, move right")
    tree_lab.get_by_label("Tree", exact=True).fill('["<b>x</b>"=[3], [3, 0]]')
    tree_lab.get_by_label("Search").select_option("alphabeta")
    expect(picture(tree_lab)).to_contain_text("value 3, move <b>x</b>; 2 leaves")


def test_the_strategy_picker_and_practice_at_counting(lab):
    run(lab, "02")
    picker = lab.output("gt.strategy_picker")
    for node in "wpg":
        click(picker, node)
    expect(picker).to_contain_text("t-w-p-g scores 3")
    expect(picker.locator("td[aria-current]")).to_have_text("3")

    practice = lab.output("gt.practice")
    for part, count in zip("ab", deal("strategies").answer.values(), strict=True):
        practice.get_by_label(f"Answer ({part})", exact=True).fill(f"1 + {count - 1}")
    click(practice, "Check")
    expect(practice).to_contain_text("(a) Right.(b) Right.")


def test_a_wrong_answer_is_drawn_and_a_readers_function_can_be_stepped(lab):
    run(lab, "03")
    step_to(lab.output("gt.watch(first_move"), "returns")
    report = lab.rewrite("def my_minimax", 'gt.check("minimax", buggy)')
    expect(report).to_contain_text("Not yet.")
    expect(report.locator("img")).to_have_count(2)
    expect(report.locator(".gt-lit")).to_contain_text("return (max if maximising else min)")
    expect(report.locator(".gt-frame").first).to_contain_text("maximising = ")
    button(report, "Previous line").press("ArrowUp")
    expect(report.locator(".gt-frame").first).to_contain_text("returns (2, None)")
    expect(report.locator("details p").first).to_be_hidden()
    report.get_by_text("Hint", exact=True).click()
    expect(report.locator("details p").first).to_be_visible()

    practice = lab.output("gt.practice")
    practice.get_by_label("A", exact=True).fill("9**9**9")
    button(practice, "Check").click()
    expect(practice).to_contain_text("The entry for A cannot be read")
    click(practice, "Show the answer")
    expect(practice).not_to_contain_text("Not yet")


def test_the_checkers_controls(lab):
    run(lab, "04")
    tree = lab.output("gt.search_tree")
    slide(tree, "Depth", "ArrowRight")
    expect(tree).to_contain_text("minimax to depth 2")
    with redrawn(tree):
        tree.get_by_label("Alpha-beta", exact=True).check()
    tree.get_by_label("FEN").fill("B:W33:B1")
    tree.get_by_label("FEN").press("Enter")
    expect(tree.locator(".gt-error")).to_contain_text("There is no square 33")

    weights = lab.output("gt.evaluation_lab")
    expect(weights).to_contain_text("Black plays 9-14")
    slide(weights, "back_row", "Home")
    expect(weights).not_to_contain_text("Black plays 9-14")

    board = lab.output("gt.play_against(start)")
    for _ in range(3):
        expect(board).to_contain_text("Your move")
        move(board, re.search(r"Your move: ([\dx-]+)", board.inner_text())[1])
    expect(board).to_contain_text(re.compile("The machine played .* and expects"))
    click(board, "Undo")
    click(board, "New game")
    expect(board).to_contain_text("Your move: 9-13")


def move(board, written):
    for square in re.split("[x-]", written):
        with redrawn(board):
            board.locator(f'[data-pick="{square}"]').click()


def test_a_multi_jump_is_clicked_hop_by_hop_and_a_failing_evaluation_is_shown(lab):
    lab.open("15-which-method-when.ipynb")
    code = 'gt.play_against("B:W6,7,14,15,32:B2", lambda state: 1 / 0)'
    board = lab.rewrite("gt.Tricks", f"import gtbook as gt; {code}")
    expect(board).to_contain_text("Your move: 2x9x18, 2x11x18.")
    move(board, "2x11")
    expect(board).to_contain_text("Your move: 2x11x18.")
    board.locator('[data-pick="18"]').press("Enter")
    expect(board.locator(".gt-error")).to_contain_text("ZeroDivisionError")
    expect(board.locator(".gt-view")).to_have_attribute(
        "aria-label", re.compile("Black men: 18. White men: 6, 14 and 32")
    )
    button(board, "Undo").click()
    expect(board).to_contain_text("Your move: 2x9x18, 2x11x18.")


def test_an_interrupted_search_leaves_the_notebook_usable(lab):
    lab.open("15-which-method-when.ipynb")
    code = 'import gtbook as gt; print("begun", flush=True); gt.maxn(gt.Reversi())'
    output = lab.rewrite("gt.Tricks", code)
    expect(output).to_contain_text("begun")
    lab.command("notebook:interrupt-kernel")
    expect(output).to_contain_text("KeyboardInterrupt")
    expect(lab.rewrite("gt.maxn", "gt.minimax(gt.Nim(4, most=2))")).to_contain_text("value 1")


def test_windows_cuts_and_predicting_them(lab):
    run(lab, "05")
    stepper = lab.output("gt.step(gt.alphabeta(three))")
    step_to(stepper, "skip the rest")
    expect(picture(stepper)).to_contain_text("α=3 β=2")
    click(lab.output("gt.watch(no_pruning"), "First difference")

    practice, (first, *rest) = lab.output("gt.practice"), sorted(deal("alphabeta").answer)
    for leaf in rest:
        click(practice, leaf)
    button(practice, "Check").click()
    expect(practice).to_contain_text(f"{first} is never read")
    click(practice, first)
    practice.get_by_label("Answer (a)", exact=True).fill(str(deal("alphabeta").search().value))
    click(practice, "Check")
    expect(practice).to_contain_text("(a) Right.(b) Right.")
    click(practice, "New problem")
    slide(practice, "Size", "ArrowRight")


def test_the_tie_explorer(lab):
    run(lab, "08")
    explorer = lab.output("gt.tie_explorer")
    with redrawn(explorer):
        explorer.get_by_label("P2 follows").select_option("yellow")
    expect(explorer).to_contain_text("at A, P1 gets 4 instead of 1")
    click(explorer, "C")
    expect(explorer).to_contain_text("The splice is an equilibrium")


def test_the_skipped_leaf_and_the_zipper(lab):
    run(lab, "10")
    leaf = lab.output("gt.leaf_lab")
    expect(leaf).to_contain_text("True root: (5, 4, 1). Pruned root: (6, 2, 2).")
    slide(leaf, "P2", "Home")
    expect(picture(leaf)).to_contain_text("(0, 0, 10)")
    expect(leaf).to_contain_text("True root: (6, 2, 2).")
    with redrawn(leaf):
        leaf.get_by_label("Pruning", exact=True).select_option("shallow")

    zipper = lab.output("gt.zipper_lab")
    slide(zipper, "Depth", "Home")
    expect(zipper).to_contain_text("The root is (3, 1, 6)")
    click(zipper, "Flip Z")
    expect(zipper).to_contain_text("and so goes on. The root is (6, 3, 1)")


def test_a_lost_bet_and_the_methods_side_by_side(lab):
    run(lab, "12")
    stepper = lab.output("gt.step(result)")
    step_to(stepper, "5 + 3 + 4 ≥ 10")
    step_to(stepper, "The bet is lost")
    expect(picture(stepper)).to_contain_text("searched again")
    comparison = lab.output("gt.compare")
    click(comparison, "New random tree")
    with redrawn(comparison):
        comparison.get_by_label("Best moves first").check()
    charts = lab.output("gt.pruning_charts")
    with redrawn(charts):
        charts.get_by_label("Against", exact=True).select_option("branching")
    with redrawn(charts):
        charts.get_by_label("Best moves first").check()
    click(lab.output("gt.practice"), min(deal("speculative").answer))


def test_paranoid_beside_maxn_and_the_board_for_three(lab):
    run(lab, "13")
    click(lab.output("gt.compare"), "New random tree")
    board = lab.output("gt.play_against")
    board.get_by_label("P3", exact=True).select_option("uct")
    click(board, "d2")
    expect(board).to_contain_text(re.compile(r"P2 \(paranoid.*P3 \(uct.*Your move"))


def test_a_probability_changes_the_move_and_uct_grows_its_tree(lab):
    run(lab, "14")
    odds = lab.output("gt.chance_lab")
    expect(picture(odds)).to_contain_text("move enter")
    expect(odds.locator(".widget-readout")).to_have_text("1/3")
    slide(odds, "Probability", "Home")
    expect(picture(odds)).to_contain_text("move stay")
    stepper = lab.output("gt.step(grown)")
    hidden = stepper.locator("g.hidden").count()
    for _ in range(12):
        button(stepper, "Forward").click()
    expect(stepper).to_contain_text("Game 3: back up")
    assert stepper.locator("g.hidden").count() < hidden


def test_a_prediction_takes_a_click_a_choice_or_a_number_and_only_then_tells(lab):
    run(lab, "05")
    choice = lab.output("any-other-number")
    expect(button(choice, "Yes")).to_be_visible()
    expect(choice).not_to_contain_text("at most 2")
    expect(choice.get_by_role("button")).to_have_count(2)
    button(choice, "Yes").click()
    expect(choice).to_contain_text(re.compile("Not quite.*it is P2 who chooses.*at most 2"))
    button(lab.output("which-first"), "M").press("Enter")
    expect(lab.output("which-first")).to_contain_text("Right.")
    solution = lab.notebook.locator(".jp-CodeCell", has_text="# Our alphabeta").first
    expect(solution.get_by_text("best, choice = None, None")).to_be_hidden()
    run(lab, "01")
    number = lab.output("how-many-games")
    number.get_by_label("Your number").fill("17")
    number.get_by_label("Your number").press("Enter")
    expect(number).to_contain_text("That counts all the nodes")


def test_a_stepper_asks_at_each_decision(lab):
    run(lab, "05")
    stepper = lab.output("gt.step(gt.alphabeta(three))")
    stepper.get_by_label("Ask me").check()
    question = stepper.locator(".gt-question")
    for _ in range(5):  # The fourth and the fifth are held back.
        button(stepper, "Forward").press("ArrowRight")
    expect(question).to_contain_text("At B: cut, or go on?")
    button(question, "Cut").click()
    expect(stepper).to_contain_text(re.compile("Not quite.*the window had not closed. Read F"))
    button(question, "Go on").click()
    expect(question).to_contain_text("What comes back from B?")
    expect(stepper.locator(".open.guess .value").first).to_be_hidden()
    button(question, "3").click()
    expect(question).to_contain_text("2 of 3 right")


def test_keys_in_a_control_are_its_own_and_a_saved_chapter_reopens_with_its_stills(page, tmp_path):
    page = page.context.browser.new_page()
    chapter = tmp_path / "gtbook-notebooks/03-minimax.ipynb"
    with server(tmp_path) as address:
        lab = Lab(page, address)
        run(lab, "03")
        cells = lab.notebook.locator(".jp-Cell")
        count, stepper = cells.count(), lab.output("gt.step(result)")
        verdict = lab.rewrite("nim-losers", 'gt.check("nim-losers", {4, 8, 12})')
        expect(verdict).to_contain_text("Right.")
        slider = stepper.get_by_label("Step", exact=True)
        for key in ["ArrowRight"] * 3 + ["ArrowLeft"] * 2:
            slider.press(key)
        expect(stepper.locator(".gt-counter")).to_contain_text("1 of")
        button(lab.output("first-backup"), "B").focus()
        for key in ("ArrowLeft", "ArrowLeft", "x"):
            page.keyboard.press(key)
        click(stepper, "Forward")
        page.keyboard.press("x")
        page.keyboard.press("ArrowRight")
        expect(stepper.locator(".gt-counter")).to_contain_text("3 of")
        expect(cells).to_have_count(count)
        expect(lab.output("gt.practice")).to_be_visible()
        with page.expect_response(
            lambda response: response.request.method == "PUT" and "contents" in response.url
        ):
            page.keyboard.press("Control+s")
    assert "{4, 8, 12}" in chapter.read_text("utf-8")
    page.close()
    page = page.context.browser.new_page()
    with server(tmp_path) as address:
        assert "03-minimax.ipynb: 1 of 6 exercises right" in (tmp_path / "lab.log").read_text()
        lab = Lab(page, address)
        expect(lab.output("gt.step(result)").locator("img")).to_be_visible()
        expect(lab.output("nim-losers")).to_contain_text("Right.")
        expect(lab.notebook).not_to_contain_text(re.compile("model not found|Loading widget"))
    page.close()


def test_a_saved_stepper_steps_with_no_server(page, tmp_path):
    file = tmp_path / "stepper.html"
    gt.step(gt.alphabeta(gt.tree('["</script><i>"=[3], [2, 9]]'))).save(file)
    context = page.context.browser.new_context(offline=True)
    saved = context.new_page()
    saved.goto(file.as_uri())
    control = saved.locator("main")
    step_to(control, "Go down to </script><i>")
    step_to(control, "skip the rest")
    expect(control.locator(".cut .bar")).to_have_css("display", "inline")
    context.close()


def test_connect_four_a_replay_and_a_game_of_only_four_members_are_played(lab):
    run(lab, "16")
    replay = lab.output("gt.step(lost")
    click(replay, "Forward")
    expect(replay).to_contain_text("The opening is random")
    with redrawn(replay):
        lab.page.keyboard.press("ArrowRight")
    expect(replay.locator(".gt-counter")).to_contain_text("2 of")

    own = lab.output("player=ordered")
    click(own, "3")
    expect(own).to_contain_text(re.compile(r"P2 played \d. It put the value at .*Your move"))

    board = lab.output("gt.play_against(gt.ConnectFour())")
    for turn in range(21):
        expect(board).to_contain_text(re.compile("Your move|The payoffs"))
        if "The payoffs" in board.inner_text():
            break
        with redrawn(board):  # The focus stays on the board while the machine thinks.
            lab.page.keyboard.press("Enter") if turn else board.locator("[data-pick]").first.click()
    expect(board).to_contain_text("P2 wins")

    code = inspect.getsource(Stones).partition("    def with_player")[0]
    lab.notebook.locator(".jp-CodeCell .cm-content", has_text="start = ...").fill(code)
    lab.page.keyboard.press("Control+Enter")
    stones = lab.rewrite("def winning_moves", "gt.play_against(Stones(4))")
    click(stones, "1")
    expect(stones).to_contain_text(re.compile("P2 played .*Your move"))
    last = re.search(r"left = (\d)", picture(stones).text_content())[1]
    with redrawn(stones):
        button(stones, last).press("Enter")
    expect(stones).to_contain_text("you win!")


def test_mixing_the_rows_and_playing_them(lab):
    run(lab, "17")
    guesser = lab.output("gt.play_against(solution)")
    button(guesser, "1A").click()
    expect(guesser).to_contain_text("after 1 round")
    button(guesser, "1B").press("Enter")
    expect(guesser).to_contain_text("You played 1B")
    button(guesser, "Let a die play 1,000 rounds").click()
    expect(guesser).to_contain_text("after 1,000 rounds")
    mixer = lab.output("gt.strategy_picker(solution)")
    for _ in range(8):
        slide(mixer, "1A", "ArrowLeft")
    expect(mixer).to_contain_text("sure of 29/7 (4.14). No mix is sure of more.")
    table = lab.rewrite('gt.practice("mixed")', 'gt.practice("mixed", tree=[[7, 2], [3, 5]])')
    expect(table).not_to_contain_text("New problem")
    table.get_by_label("Answer (a)").fill("2/7, 5/7")
    button(table, "Check").click()
    expect(table).to_contain_text("(a) Right")


def test_sweeping_a_leaf_and_practising_on_an_own_tree(lab):
    run(lab, "18")
    sweep = lab.output('gt.sweep(toss, "D"')
    expect(sweep.locator("table")).to_contain_text("1 < x ≤ 9")
    for _ in range(3):  # to 1/2, 1 and 2
        slide(sweep, "x", "ArrowRight")
    expect(sweep).to_contain_text("2 is in the range 1 < x ≤ 9")
    step_to(lab.output("gt.step(pruned)"), "C would average at most 1")
    own = 'gt.practice("alphabeta", tree="[3, [3, z=0]]", strict=True)'
    practice = lab.rewrite('gt.practice("chance-pruning")', own)
    expect(practice).to_contain_text("do not cut on ties")
    click(practice, "z")
    button(practice, "Check").press("Enter")
    expect(practice).to_contain_text("a tie does not cut")
