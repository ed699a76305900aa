"""The folder from which the browser's kernel loads Python, its packages and gtbook."""

import hashlib
import json
import shutil
import tarfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gtbook.formats.notebooks import book_folder, notebook_text, read_notebook
from gtbook.publishing.live import packages
from gtbook.tutor.exercises.catalogue import files_beside

_HERE = Path(__file__).parent
_KERNELS_OWN = ("ipykernel", "piplite", "pyodide_kernel")  # wheels inside the kernel's wheel


def write_runtime(site: Path, archives: Mapping[str, Path], notebooks: Path) -> dict[str, Any]:
    """Add the folder to a JupyterLite site, and give the settings that make the kernel use it.

    The exercises that lie beside the `notebooks`, a folder, go in with those of the book.
    """
    # Its name changes with the packages, so a browser's cache never mixes two sets of them.
    folder = site / f"python-{hashlib.sha256(repr(list(archives)).encode()).hexdigest()[:10]}"
    folder.mkdir()
    for pin, members in packages.SCRIPTS.items():
        _unpack(archives[pin], members, folder)
    at_start = [archives[pin] for pin in packages.AT_START]
    at_start += [next(site.glob(f"extensions/**/{name}-*.whl")) for name in _KERNELS_OWN]
    on_import = {module: archives[pin] for module, pin in packages.ON_IMPORT.items()}
    for wheel in [*at_start, *on_import.values()]:
        shutil.copyfile(wheel, folder / wheel.name)
    _write_lock(folder / "pyodide-lock.json", at_start)
    _write_library(folder / "gtbook.zip", notebooks)
    shutil.copyfile(_HERE / "kernel" / "start.js", folder / "start.js")
    return {
        "pyodideUrl": f"./{folder.name}/start.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "packages": list(map(_project, at_start)),
            "onImport": {module: wheel.name for module, wheel in on_import.items()},
        },
    }


def _unpack(tarball: Path, members: list[str], folder: Path) -> None:
    with tarfile.open(tarball) as archive:
        for member in members:
            name = f"{tarball.stem}.LICENSE.txt" if member == "LICENSE" else Path(member).name
            content: Any = archive.extractfile(f"package/{member}")
            (folder / name).write_bytes(content.read())


def _project(wheel: Path) -> str:
    return wheel.name.split("-")[0].replace("_", "-")


def _write_lock(lock: Path, wheels: list[Path]) -> None:
    """Pyodide's own list names packages on another host. This one names only ours."""
    entries = {
        _project(wheel): {
            "name": _project(wheel),
            "version": wheel.name.split("-")[1],
            "file_name": wheel.name,
            "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
            "package_type": "package",
            "install_dir": "site",
            "depends": [],
            "imports": [],
        }
        for wheel in wheels
    }
    lock.write_text(json.dumps(json.loads(lock.read_bytes()) | {"packages": entries}))


def _write_library(target: Path, notebooks: Path) -> None:
    """This very gtbook, with the exercises and just those cells that `gt.solution` shows."""
    package = _HERE.parents[1]
    files = files_beside(book_folder()) | files_beside(notebooks)
    chapters = {path.name: path for path in [*book_folder().glob("*.ipynb"), *files]}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(package.rglob("*")):
            if path.is_file() and path.suffix != ".pyc" and book_folder() not in path.parents:
                archive.write(path, path.relative_to(package.parent))
        for name, path in sorted(chapters.items()):
            chapter = read_notebook(path)
            chapter.cells = list(filter(_is_a_solution, chapter.cells))
            archive.writestr(f"gtbook/book/{name}", notebook_text(chapter))
            if path in files:
                archive.write(files[path], f"gtbook/book/exercises/{files[path].name}")


def _is_a_solution(cell: Any) -> bool:
    return any(tag.startswith("solution-") for tag in cell.metadata.get("tags", ()))
