import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import gtbook as gt

PACKAGE = Path(gt.__file__).parent
LAYERS = [
    "limits", "words", "errors", "state", "scores", "files", "replacing", "theme", "vetting",
    "trees", "formats", "games", "search", "unsound", "matches", "theory", "drawing", "widgets",
    "checker", "sandbox", "problems", "exercises", "assignments", "grading", "league", "publishing",
    "__init__", "cli",
]  # fmt: skip


def imported(node):
    """The parts of gtbook that this code imports, other than to show itself in a notebook."""
    if isinstance(node, ast.ImportFrom | ast.Import):
        assert not getattr(node, "level", 0), "A relative import would slip past this test."
        prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
        paths = [(prefix + alias.name).split(".") for alias in node.names]
        return {path[1] if len(path) > 1 else "__init__" for path in paths if path[0] == "gtbook"}
    if isinstance(node, ast.FunctionDef) and node.name.startswith("_repr_"):
        return set()
    return set().union(*map(imported, ast.iter_child_nodes(node)))


def test_every_module_and_package_is_in_a_layer_and_on_the_architecture_page():
    found = {path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")}
    assert {name.removesuffix(".py") for name in found} == {*LAYERS, "__main__"}
    page = (Path(__file__).parents[1] / "docs/architecture.md").read_text("utf-8")
    rows = re.findall(r"^\| (`.*?) \|", page.partition("## Layout")[2].partition("##")[0], re.M)
    assert re.findall(r"`(\w+)/?`", " ".join(rows)) == LAYERS


def test_only_the_trees_package_uses_a_trees_private_members():
    private = {name for name in vars(gt.Tree) if re.match(r"_[a-z]", name)}
    for path in set(PACKAGE.rglob("*.py")) - set(PACKAGE.glob("trees/*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Attribute) and node.attr in private - {"_moves"}:
                is_hot_path = (path.name, node.attr) == ("leaves.py", "_score")
                assert ast.unparse(node.value) == "self" or is_hot_path, path


def test_each_lazy_name_is_where_the_type_checker_finds_it():
    body = ast.parse((PACKAGE / "__init__.py").read_text("utf-8")).body
    [checked] = [node.body for node in body if isinstance(node, ast.If)]
    homes = {alias.name: node.module for node in checked for alias in node.names}
    assert homes == {name: getattr(gt, name).__module__ for name in gt._LAZY}


def test_hints_and_checks_work_without_graphviz():
    code = (
        "import sys; sys.modules.update(pygraphviz=None, graphviz=None); import gtbook as gt; "
        "gt.hint('minimax'); assert gt.check('mark-the-cuts', 'K N O')"
    )
    subprocess.run([sys.executable, "-c", code], cwd=PACKAGE.parent, check=True)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_go_one_way(layer):
    files = [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]
    used = set().union(*(imported(ast.parse(file.read_text("utf-8"))) for file in files))
    assert files
    assert used <= set(LAYERS[: LAYERS.index(layer) + 1])


def test_importing_and_searching_load_no_heavy_dependency():
    code = "import sys, gtbook as gt; gt.minimax(gt.tree('[1]')); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=PACKAGE.parent, text=True)
    heavy = {"numpy", "graphviz", "pygraphviz", "ipywidgets", "anywidget", "vl_convert", "IPython"}
    assert not heavy & set(loaded.split())


def test_no_public_name_is_shadowed_by_a_module():
    modules = {path.stem for path in PACKAGE.iterdir()}
    assert modules & set(gt.__all__) == {"unsound"}
