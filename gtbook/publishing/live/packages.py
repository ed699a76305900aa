"""The pinned packages that the live edition is made of, fetched once with pip and npm."""

import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen

# These go together: jupyterlite-core and its kernel, the kernel and the Pyodide that it names,
# Pyodide and this platform, and ipywidgets and jupyterlab_widgets.
_PLATFORM = "pyemscripten_2026_0_wasm32"
_PIP_OPTIONS = [
    *("--python-version=3.14", f"--platform={_PLATFORM}", "--only-binary=:all:"),
    *("--no-deps", "--disable-pip-version-check"),
]

# From npm, each with the files that the site needs of it.
SCRIPTS = {
    "pyodide@314.0.8": [
        "pyodide.mjs",
        "pyodide.asm.mjs",
        "pyodide.asm.wasm",
        "pyodide-lock.json",
        "python_stdlib.zip",
    ],
    "@viz-js/viz@3.27.0": ["dist/viz.js"],  # the same Graphviz as in pygraphviz's wheels
    "vega@6.2.0": ["build/vega.min.js", "LICENSE"],
    "vega-lite@6.4.3": ["build/vega-lite.min.js", "LICENSE"],
}
# From PyPI, spelt as in the wheels' names: what runs in the page, what every kernel loads, and what
# is fetched when its module is first imported.
FRONT_ENDS = [
    "jupyterlite_pyodide_kernel==0.8.8",
    "anywidget==0.11.0",
    "jupyterlab_widgets==3.0.17",
]
AT_START = [
    "asttokens==3.0.2",
    "comm==0.2.3",
    "decorator==5.3.2",
    "executing==2.3.0",
    "graphviz==0.21",
    "ipython==9.12.0",
    "ipython_pygments_lexers==1.2.0",
    "jedi==0.19.2",
    "micropip==0.11.1",
    "parso==0.8.8",
    "prompt_toolkit==3.0.53",
    "pure_eval==0.2.4",
    "pygments==2.21.1",
    "stack_data==0.6.3",
    "traitlets==5.16.1",
    "wcwidth==0.9.6",
]
ON_IMPORT = {
    "anywidget": "anywidget==0.11.0",
    "bs4": "beautifulsoup4==4.15.0",
    "ipywidgets": "ipywidgets==8.1.9",
    "numpy": "numpy==2.6.0",
    "psygnal": "psygnal==0.17.0",
    "soupsieve": "soupsieve==4.1.6",
    "tqdm": "tqdm==4.70.2",
    "typing_extensions": "typing_extensions==4.16.0",
}


def fetch_all(tell: Callable[[str], object]) -> dict[str, Path]:
    """The file of each pin. Only those that are not in the cache are fetched."""
    import platformdirs

    cache = platformdirs.user_cache_path("gtbook") / _PLATFORM
    cache.mkdir(parents=True, exist_ok=True)
    wheels = sorted({*FRONT_ENDS, *AT_START, *ON_IMPORT.values()})
    for pin in SCRIPTS:
        if not _files(cache, pin):
            npm = shutil.which("npm")
            if not npm:
                raise ValueError("The live edition needs npm, and found none. Install Node.js.")
            tell(f"Fetching {pin}")
            _download("npm", [npm, "pack", "--loglevel=error", pin], cache, tell)
    if missing := [pin for pin in wheels if not _files(cache, pin)]:
        pip = [sys.executable, "-u", "-m", "pip", "download", *_PIP_OPTIONS]
        _download("pip", [*pip, *missing], cache, tell)
    tell(f"The packages are kept in {cache}")
    return {pin: _files(cache, pin)[0] for pin in [*SCRIPTS, *wheels]}


def _files(cache: Path, pin: str) -> list[Path]:
    stem = re.sub("[/@]|==", "-", pin.lstrip("@"))
    return [*cache.glob(f"{stem}.tgz"), *cache.glob(f"{stem}-*.whl")]


def _download(tool: str, command: list[str], cache: Path, tell: Callable[[str], object]) -> None:
    """A file enters the cache only once it is whole."""
    said = []
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        with Popen(command, cwd=scratch, stdout=PIPE, stderr=STDOUT, errors="replace") as process:
            for line in process.stdout or ():
                said.append(line)
                if line.startswith("Collecting "):
                    tell(f"Fetching {line.split()[1]}")
        if process.returncode:
            last = "".join(said[-6:]).rstrip()
            raise ValueError(f"{tool} could not fetch what the live edition needs:\n{last}")
        for file in Path(scratch).iterdir():
            file.replace(cache / file.name)
