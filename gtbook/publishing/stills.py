"""How controls show on the web site, where no kernel runs. Only the site's build imports this."""

import html
from typing import Any

from IPython.core.getipython import get_ipython

from gtbook.display.controls.control import Control

WORDS = "This is a still of a control. To use it, open the notebook"


def for_the_web(control: Control) -> dict[str, str]:
    """A stepper is a page of its own in a frame, so it still steps. The rest keep their still."""
    page = control._still_html(WORDS)
    if control._canvas.steps:
        title, inside = control._canvas.alt, control._canvas.page(control._canvas.alt)
        frame = f'<iframe class="gt-stepper" title="{html.escape(title)}" '
        frame += f'srcdoc="{html.escape(inside)}"></iframe>'
        more = "<p>In the notebook, this control has more to change.</p>"
        page = frame + more if len(control.children) > 1 else frame
    return {"text/html": page, "text/plain": repr(control)}


def install() -> None:
    shell: Any = get_ipython()
    shell.display_formatter.mimebundle_formatter.for_type(Control, for_the_web)
