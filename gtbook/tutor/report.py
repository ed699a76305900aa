"""What `gt.check` answers."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from gtbook import theme
from gtbook.display.pictures.picture import Picture
from gtbook.trees.tree import Tree


@dataclass(frozen=True, repr=False)
class Report:
    """`ok` is also the report's truth value. `mistake` is a short name for the mistake, or None.

    `line` is the number of the reader's line that a tested repair changed, or None. In the texts,
    words in backticks are code, and a blank line starts a new paragraph.
    """

    ok: bool
    message: str
    mistake: str | None = None
    counterexample: Tree | None = None
    picture: Picture | None = None
    line: int | None = None
    tried: bool = True
    help: str = ""  # This and the repair stay folded until the reader opens them.
    repair: str = ""
    stepper: Callable[[], Any] | None = field(default=None, compare=False)
    is_plain_tree: bool = True  # whether the reader can hand the counterexample to the function
    exercise: str = ""

    def __bool__(self) -> bool:
        return self.ok

    @property
    def verdict(self) -> str:
        return "Right." if self.ok else "Not yet." if self.tried else "Not tried yet."

    def watch(self) -> Any:
        """A stepper for the function on the counterexample, open where it goes wrong."""
        if not self.stepper:
            raise ValueError("This report has no run to watch. Use gt.watch(function, tree).")
        return self.stepper()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """With a kernel the stepper comes too. The HTML is for a notebook that is only read."""
        if not self.stepper:
            return {}
        bundle: dict[str, Any] = self.watch()._under(self._repr_html_())._repr_mimebundle_()
        return bundle | {"text/plain": repr(self), "text/html": theme.still(self._repr_html_())}

    def __repr__(self) -> str:
        tree = f"\nThe tree: {self.counterexample}" if self.counterexample else ""
        return f"{self.verdict} {self.message}".strip() + tree

    def _repr_html_(self) -> str:
        colour = "#009e73" if self.ok else "#d55e00" if self.tried else "#8b93a1"
        parts = [paragraphs(self.message, f"<b>{'✓ ' if self.ok else ''}{self.verdict}</b> ")]
        parts += [self.picture._html()] if self.picture else []
        if self.counterexample and self.is_plain_tree:
            parts.append(f"<p>To try it: <code>{html.escape(repr(self.counterexample))}</code></p>")
        for title, text in ("Hint", self.help), ("Last hint: the repair", self.repair):
            parts += [f"<details><summary>{title}</summary>{paragraphs(text)}</details>"] * bool(
                text
            )
        return (
            f'<div style="border-left:4px solid {colour};padding:2px 12px">{"".join(parts)}</div>'
        )


def paragraphs(text: str, lead: str = "") -> str:
    """Plain text as HTML. A paragraph that is indented is kept as it is typed."""
    parts = []
    for i, part in enumerate(html.escape(text).split("\n\n")):
        if part.startswith("    "):
            parts.append(f"<pre>{part}</pre>")
        else:
            words = re.sub("`([^`]+)`", r"<code>\1</code>", part)
            parts.append(f"<p>{lead if i == 0 else ''}{words}</p>")
    return "".join(parts)
