"""`watch`: a stepper for the reader's own function."""

import html
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets

from gtbook import limits
from gtbook.display.controls.control import column
from gtbook.display.controls.stepper import Stepper
from gtbook.display.pictures.picture import Picture, side_by_side
from gtbook.display.pictures.story import Story
from gtbook.scores import alike
from gtbook.search.events import Enter, Event, Leave, Read
from gtbook.search.reasons import Bound, Window
from gtbook.search.result import Result
from gtbook.search.run import Line
from gtbook.state import P2, State, require_state
from gtbook.trees.tree import Place, Tree, node_at
from gtbook.tutor.running.guard import Trouble, guarded, misfit
from gtbook.tutor.running.positions import Log, Logged
from gtbook.tutor.running.subjects import Local
from gtbook.tutor.running.tracing import Moment, Tracer
from gtbook.tutor.running.variables import Variables
from gtbook.tutor.watching.listing import Listing
from gtbook.tutor.watching.retelling import MOST_VISITS, error_in, is_pair, retold
from gtbook.words import brief

_GRACE = 2.0  # extra seconds, because a watched function runs slowly
_TOO_LONG = Trouble(
    "too-long",
    f"was stopped, because a stepper holds {MOST_VISITS:,} visits and {limits.PLIES} plies. "
    "Watch it on a smaller game, or give it a depth limit.",
)


class Watcher(Stepper):
    """A stepper. With `beside`, `other` is the library's stepper, and `difference` the pair of
    steps at which the two part, or None."""

    def __init__(
        self,
        story: Story,
        listing: Listing,
        title: str,
        answer: Any,
        printed: str,
        beside: Result | None,
    ) -> None:
        super().__init__(story, title)
        self._canvas.show_lines(listing.for_canvas())
        self.other: Stepper | None = None
        self.difference: tuple[int, int] | None = None
        rows: list[Any] = [self._canvas]
        if beside is not None:
            theirs = Story(beside)
            self.other = Stepper(theirs, repr(beside))
            self.difference = _first_difference(story, theirs, beside.line, answer)
            button = self._button("First difference", self.first_difference)
            panels = [
                column(_heading(title), self._canvas),
                column(_heading(beside.method), self.other),
            ]
            rows = [[button, self._status], panels]
        self._failure = _block(error_in(answer), 'class="gt-error" role="alert"')
        self._arrange(*rows, widgets.HTML(self._failure + _block(printed)), self._error)

    def first_difference(self) -> None:
        """Move both steppers to the first step at which they part."""
        if self.other is None:
            raise ValueError("There is nothing to compare with. Pass beside=gt.minimax(tree).")
        if self.difference is None:
            self._say("No difference: both visit the same nodes, and their values agree.")
        else:
            self.index, self.other.index = self.difference
            mine, theirs = self.sentences[self.index], self.other.sentences[self.other.index]
            self._say(f"Yours: {mine}", f"The library's: {theirs}")

    def _under(self, report: str) -> Any:
        """A report's HTML, with this stepper under it."""
        heading = _heading("Step through your function on this tree")
        return widgets.VBox([widgets.HTML(report), heading, self]).add_class("gt-control")

    def _still(self) -> Picture | None:
        mine, theirs = super()._still(), self.other and self.other._still()
        if mine and theirs and self.other:
            return side_by_side({self._title: mine, self.other._title: theirs})
        return mine

    def _still_html(self) -> str:
        return super()._still_html() + self._failure


def _heading(text: str) -> Any:
    return widgets.HTML(f"<b>{html.escape(text)}</b>")


def _block(text: str, attributes: str = "") -> str:
    return f"<pre {attributes}>{html.escape(text)}</pre>" if text else ""


def _landmarks(story: Story) -> Iterator[tuple[int, Event, Any]]:
    """The steps that any search has: the index of each, its event, and its node's window."""
    windows: dict[Place, Any] = {}
    for i, step in enumerate(story.steps):
        event = step.event
        if isinstance(event, Enter):
            windows[event.place] = event.why
        if isinstance(event, Enter | Read | Leave):
            yield i, event, windows.get(event.place)


def _agree(mine: Event, theirs: Event, window: Any, state: State) -> bool:
    if mine[:2] != theirs[:2]:
        return False
    value: Any = theirs.value
    if not isinstance(mine, Leave) or None in (mine.value, value) or isinstance(value, Bound):
        return True
    right: list[Any] = [value]
    if isinstance(window, Window):
        right.append(max(window.alpha, min(window.beta, value)))  # fail-hard
    if mine.place and state.player == P2 and not isinstance(value, tuple):
        right += [-value for value in right]  # negamax
    return any(alike(mine.value, value) for value in right)


def _first_difference(
    story: Story, other: Story, line: Line, answer: Any
) -> tuple[int, int] | None:
    last, record = (0, 0), other.record
    pairs = zip(_landmarks(story), _landmarks(other), strict=False)
    for (i, mine, _), (j, theirs, window) in pairs:
        if not _agree(mine, theirs, window, record.states[theirs.place]):
            break
        last = i, j
    else:
        has_its_move = not is_pair(answer) or alike(answer[1], line[0] if line else None)
        if not error_in(answer) and any(last) and has_its_move:
            return None
    return last[0] + 1, last[1] + 1


def watch(
    function: Callable[..., Any], state: State, *args: Any, beside: Result | None = None
) -> Watcher:
    """A stepper for `function(state, *args)`: where it goes, what it reads and what it returns.

    Beside the tree stand its source, the calls that are waiting, and their variables.

    `beside` is a library search of the same game. It gets a stepper too, and a button jumps to
    the first step at which the two part. If the function fails, the steps so far are kept.

    >>> def first_leaf(state):
    ...     moves = state.moves()
    ...     return first_leaf(state.play(moves[0])) if moves else state.payoffs()[0]
    >>> gt.watch(first_leaf, gt.tree("A=[B=4, C=7]")).sentences[2:]
    ['Read B: 4.', 'A returns 4, with 1 move not tried.',
     'Done: it returns 4. It never read 1 leaf: C.']
    """
    name = getattr(function, "__name__", "").strip("<>") or "function"
    if trouble := misfit(function, f"{name}(state{', ...' if args else ''})", 1 + len(args)):
        words = f"The function to watch {trouble.words}".replace("`", "")
        if trouble.mistake == "arguments":
            words += " Put its other arguments after the state."
        raise ValueError(words)
    require_state(state)
    if beside is not None:
        if not isinstance(beside, Result):
            raise ValueError("beside is the result of a search, as in beside=gt.minimax(tree).")
        root = beside._recorded().root
        if type(root).__eq__ is not object.__eq__ and root != state:
            raise ValueError("beside is a search of another position. Give both the same one.")
    states: dict[Place, State] = {(): state}

    def keep(moment: Moment) -> None:
        if moment.kind == "play" and moment.place:
            if log.plays > MOST_VISITS or len(moment.place) > limits.PLIES:
                log.stop(_TOO_LONG)
            states[moment.place] = moment.detail

    tracer = Tracer(Variables(partial(_name_of, states)), keep, type(state))
    log = Log(tracer=tracer)
    with guarded() as guard:
        answer = Local(function, lambda: guard).call((state, *args), log, Logged, _GRACE, 0)
    story, listing = retold(states.__getitem__, tracer.moments[:], answer, state.moves())
    return Watcher(story, listing, f"Your {name}", answer, guard.printed.getvalue(), beside)


def replayed(
    tree: Tree,
    moments: Sequence[Moment],
    moment: int,
    answer: Any,
    mover_at: Callable[[Place], str] | None,
) -> Watcher:
    """The stepper for a failed check, open at one moment of the run."""
    outermost: Any = next((m.detail for m in moments if m.kind == "call"), None)
    answer = outermost.returned if outermost and outermost.ended is not None else answer
    story, listing = retold(partial(node_at, tree), moments, answer, (), mover_at)
    watcher = Watcher(story, listing, "Your function", None, "", None)
    watcher.index = listing.step_at(moment)
    watcher._canvas.stop = listing.stop_at(moment)
    return watcher


def _name_of(states: dict[Place, State], place: Place) -> str:
    state = states[place]
    if isinstance(state, Tree) and state.name:
        return brief(state.name, 20)
    if not place:
        return "the root"
    moves = [str(states[place[:ply]].moves()[place[ply]]) for ply in range(len(place))[-4:]]
    return f"<after {'…, ' if len(place) > 4 else ''}{', '.join(moves)}>"
