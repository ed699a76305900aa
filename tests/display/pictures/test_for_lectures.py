"""TikZ, and the slides of a stepper."""

import shutil
import subprocess

import pytest
from pypdf import PdfReader

import gtbook as gt

NASTY = gt.tree(r'["\\input{x} 5% $a_b^c$"=[1, -inf], "#~&<>[]"=chance[1/3: 2, 2/3: "é--ü"=3]]')
PICTURES = {
    "names": lambda: NASTY,
    "windows": lambda: gt.trace(gt.alphabeta(gt.example("checkers"))),
    "tuples": lambda: gt.maxn(gt.example("bet-lost"), prune="speculative"),
    "boards": lambda: gt.minimax(gt.TicTacToe("XO./XO./..."), 1, lambda s: 0, record=True),
    "wide": lambda: gt.random_tree(3, 4, players=6),
}


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
@pytest.mark.parametrize("name", PICTURES)
def test_the_tikz_compiles_to_one_page_with_its_text_as_text(name, tmp_path):
    gt.draw(PICTURES[name]()).save(tmp_path / "tree.tex")
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "tree.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0 and "Overfull" not in done.stdout, done.stdout[-1500:]
    [page] = PdfReader(tmp_path / "tree.pdf").pages
    assert name != "names" or "input" in page.extract_text()


def test_tikz_has_every_node_and_no_command_of_the_users(tmp_path):
    gt.draw(NASTY).save(tmp_path / "tree.tikz")
    text = (tmp_path / "tree.tikz").read_text("utf-8")
    assert text.startswith(r"\begin{tikzpicture}") and text.count("box, minimum width") == 4
    assert r"\textbackslash{}input\{x\} 5\% \$a\_b" in text and r"\input" not in text
    with pytest.raises(ValueError, match="one tree has TikZ"):
        gt.draw(gt.TicTacToe()).save(tmp_path / "board.tex")


def test_a_pdf_has_a_page_for_each_step_with_its_sentence(tmp_path):
    players = dict.fromkeys("ab", lambda state: state.moves()[0])
    game = gt.match(gt.TicTacToe(), players, games=2, progress=False).games[0]
    for stepper in gt.step(gt.minimax(gt.tree([[1, 2], 3]))), gt.step(game):
        stepper.save(tmp_path / "steps.pdf")
        pages = [page.extract_text() for page in PdfReader(tmp_path / "steps.pdf").pages]
        for page, sentence in zip(pages, stepper.sentences, strict=True):
            assert "".join(sentence.split()) in "".join(page.split())


def test_too_many_slides_are_refused(tmp_path):
    with pytest.raises(ValueError, match="a PDF holds 500"):
        gt.step(gt.minimax(gt.random_tree(4, 5))).save(tmp_path / "steps.pdf")
