"""What the first page of the site tells a reader about the live edition."""

from pathlib import Path

from gtbook.files import write_whole
from gtbook.formats.notebooks import notebook_text, read_notebook

TEXT = """\
Every page here can be read at once. To change its code, use all its controls and have your answers
checked, press **Open live** at its top. Python then runs in your browser, with nothing to install.
Run a cell with **▶** or Shift+Enter, or all of them with **Run ▸ Run All Cells**.

**Your work lives in this browser, on this device, and nowhere else.** It is saved every few
seconds, and is there when you come back. It is lost when a private window closes, or when this
site's data is cleared, which a shared computer may do at each logout, and Safari after a week
without a visit.

**If a notebook is open in two tabs**, each shows what you last did in the other. If you change both
at once, one version is saved under a new name, and you are told which.

**To keep it or hand it in**, choose **File ▸ Download**. To carry on with gtbook installed, put
that file in the folder `gtbook-notebooks`. To carry on in another browser, choose **File ▸ Open**
there, and **Upload**.

**If a cell runs away**, press **■** or choose **Kernel ▸ Restart Kernel**, and confirm. What you
typed stays, but Python starts afresh, so run the cells above again.

**A newer edition never replaces a notebook that you have worked in.** You are told if there is
one. For a fresh copy, choose **File ▸ Rename** for yours, and press **Open live** again."""


def add_to(index: Path) -> None:
    """A book with a first page of its own gets these words at its end."""
    from nbformat.v4 import new_markdown_cell

    notebook = read_notebook(index)
    notebook.cells.append(new_markdown_cell(TEXT))  # type: ignore[no-untyped-call]
    write_whole(index, notebook_text(notebook))
