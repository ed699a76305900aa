"""What a picture can say about a node, over and above the tree itself."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from gtbook import theme
from gtbook.scores import pretty, show
from gtbook.state import Mover
from gtbook.trees.tree import Place
from gtbook.words import brief


class Mark(NamedTuple):
    """`look` holds classes of STYLE. `value` fills the node's box; its middle part is bold."""

    look: str = ""
    value: tuple[str, str, str] | None = None
    note: str = ""

    def plus(self, look: str) -> "Mark":
        return self._replace(look=" ".join(dict.fromkeys([*self.look.split(), *look.split()])))

    def minus(self, look: str) -> "Mark":
        return self._replace(look=" ".join(c for c in self.look.split() if c not in look.split()))


Marks: TypeAlias = dict[Place, Mark]

STYLE = f"""
.gt .edge{{stroke:#8b93a1;stroke-width:1.2;stroke-linecap:round}}
.gt .box{{fill:#fff;stroke:#8b93a1}} .gt .leaf .box{{stroke:{theme.INK}}}
.gt .own{{font-weight:bold;text-decoration:underline}} .gt .name{{font-style:italic}}
.gt .note{{stroke:#fff;stroke-width:4px;stroke-linejoin:round;paint-order:stroke}}
.gt .bar,.gt .glow,.gt .hidden{{display:none}}
.gt .best .edge{{stroke:{theme.INK};stroke-width:2}}
.gt .open .edge{{stroke:{theme.YELLOW};stroke-width:3.5}}
.gt .line .edge{{stroke:{theme.INK};stroke-width:4.5}}
.gt .blue .edge{{stroke:{theme.BLUE};stroke-width:5}}
.gt .yellow .edge{{stroke:{theme.YELLOW};stroke-width:5;stroke-dasharray:9 8}}
.gt .read .box{{fill:#e4e8ee}} .gt .guess .box{{stroke-dasharray:3 2}}
.gt .guess .value{{font-style:italic;fill:{theme.GREY}}}
.gt .faded .edge{{stroke-dasharray:3 4;opacity:.6}} .gt .faded .node{{opacity:.42}}
.gt .cut .bar,.gt .now .glow{{display:inline}}
.gt .cut .note,.gt .bad .note,.gt .again .note{{fill:{theme.ALERT};font-weight:bold}}
.gt .again .edge{{stroke:{theme.ALERT};stroke-width:3}}
.gt .picked .box{{stroke:{theme.BLUE};stroke-width:3;fill:#cfe6f5}}
.gt .good .box{{stroke:{theme.GOOD};stroke-width:3}} .gt .good .note{{fill:{theme.GOOD}}}
.gt .bad .box{{stroke:{theme.ALERT};stroke-width:3}}
"""


def value_text(value: Any, chooser: Mover | None = None) -> tuple[str, str, str]:
    """A value for a node's box. In a tuple, the score that `chooser` looks at stands out."""
    if not isinstance(value, tuple):
        return brief(pretty(show(value)), 24), "", ""
    scores = [brief(pretty(show(score)), 16) for score in value]
    if not isinstance(chooser, int) or chooser >= len(scores):
        return f"({', '.join(scores)})", "", ""
    before = "".join(f"{score}, " for score in scores[:chooser])
    return f"({before}", scores[chooser], "".join(f", {s}" for s in scores[chooser + 1 :]) + ")"


def add(marks: Marks, places: Iterable[Place], look: str) -> Marks:
    for place in places:
        marks[place] = marks.get(place, Mark()).plus(look)
    return marks


def way_to(place: Place) -> list[Place]:
    """The nodes on the way down to this one, without the root."""
    return [place[: i + 1] for i in range(len(place))]
