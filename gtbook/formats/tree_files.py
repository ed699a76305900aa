"""Loading and saving trees."""

import re

from gtbook.errors import FormatError
from gtbook.files import PathLike, as_path, read_text, write_whole
from gtbook.formats import notation
from gtbook.formats.efg import read_efg
from gtbook.formats.efg_writing import write_efg
from gtbook.trees.tree import Tree, require_tree


def load(path: PathLike) -> Tree:
    """Read a tree from a file: Gambit's .efg, or else the notation.

    >>> gt.save(gt.tree([[4, 5], 3]), folder / "small.efg")
    >>> gt.load(folder / "small.efg")
    gt.tree('P1[P2[4, 5], 3]')
    """
    text = read_text(path)
    if not text.strip():
        raise FormatError(f"{path} is empty. A tree looks like [[4, 5], [1, 7]].")
    try:
        efg = _is_efg(path) or re.match(r"\s*EFG\s+2\s", text)
        return read_efg(text) if efg else notation.tree(text)
    except FormatError as error:
        raise FormatError(f"{path}: {error}") from None


def save(tree: Tree, path: PathLike) -> None:
    """Write a tree to a file: as .efg if the name ends so, or else in the notation.

    >>> gt.save(gt.tree([1, 2]), folder / "two.tree")
    >>> (folder / "two.tree").read_text()
    'P1[1, 2]\\n'
    """
    require_tree(tree, "save")
    write_whole(path, write_efg(tree) if _is_efg(path) else f"{tree}\n")


def _is_efg(path: PathLike) -> bool:
    return as_path(path).suffix.lower() == ".efg"
