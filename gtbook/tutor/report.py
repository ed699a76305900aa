"""What `gt.check` answers."""

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from gtbook import theme
from gtbook.display.pictures.picture import Picture
from gtbook.trees.tree import Place, Tree
from gtbook.tutor.running.guard import Trouble
from gtbook.tutor.running.tracing import Moment

if TYPE_CHECKING:
    from gtbook.tutor.watching.watcher import Watcher


class Replay(NamedTuple):
    """The run on which a report rests, and the moment at which it goes wrong."""

    tree: Tree
    moments: Sequence[Moment]
    moment: int
    trouble: Trouble | None = None
    mover_at: Callable[[Place], str] | None = None


@dataclass(frozen=True, repr=False)
class Report:
    """`ok` is also the report's truth value. `mistake` is a short stable name, or None.

    In `message` and `help`, text in backticks is code and blank lines part paragraphs.
    """

    ok: bool
    message: str
    mistake: str | None = None
    counterexample: Tree | None = None
    picture: Picture | None = None
    tried: bool = True
    help: str = ""  # stays folded until the reader opens it
    replay: Replay | None = field(default=None, compare=False)
    is_plain_tree: bool = True  # whether the reader can hand the counterexample to the function

    def __bool__(self) -> bool:
        return self.ok

    @property
    def verdict(self) -> str:
        return "Right." if self.ok else "Not yet." if self.tried else "Not tried yet."

    def watch(self) -> "Watcher":
        """A stepper for the function on the counterexample, open where it goes wrong."""
        from gtbook.tutor.watching.watcher import replayed

        if not self.replay:
            raise ValueError("This report has no run to watch. Use gt.watch(function, tree).")
        return replayed(self.replay)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """With a kernel the stepper comes too. The HTML is for a notebook that is only read."""
        if not self.replay:
            return {}
        from gtbook.tutor.watching.watcher import with_words

        bundle: dict[str, Any] = with_words(self._repr_html_(), self.watch())._repr_mimebundle_()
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
        if self.help:
            parts.append(f"<details><summary>Hint</summary>{paragraphs(self.help)}</details>")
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
