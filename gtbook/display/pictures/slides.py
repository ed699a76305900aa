"""The steps of a stepper as the pages of one PDF."""

import io
import textwrap
from collections.abc import Iterator, Sequence

from gtbook import limits, theme
from gtbook.display.pictures.figure import Figure
from gtbook.display.pictures.marks import Mark, Marks
from gtbook.display.pictures.picture import Picture, embed, size_of
from gtbook.display.pictures.rendering import as_pdf, warn_of_other_scripts
from gtbook.display.pictures.replays import Frame
from gtbook.display.pictures.story import Story

_WIDTH, _HEIGHT, _MARGIN, _LINE = 1280, 720, 30, 32


def _frames(story: Story) -> Iterator[Frame]:
    figure = Figure(
        story.scene, [change for step in story.steps for change in step.changes.items()]
    )
    marks: Marks = {}
    for step in story.steps:
        marks |= step.changes
        now = {} if step.place is None else {step.place: marks.get(step.place, Mark()).plus("now")}
        yield Frame(Picture(figure.svg(marks | now), ""), step.sentence)


def _slide(frame: Frame, number: str, lines: int) -> str:
    """Every slide has room for as many lines, so that the picture stays where it is."""
    top = _MARGIN + _LINE * lines + 10
    width, height = size_of(frame.picture.svg)
    scale = min((_WIDTH - 2 * _MARGIN) / width, (_HEIGHT - top - _MARGIN) / height)
    parts = [
        embed(frame.picture.svg, (_WIDTH - scale * width) / 2, top, scale * width, scale * height)
    ]
    for i, line in enumerate(_wrapped(frame.sentence)):
        parts.append(theme.label(line, _WIDTH / 2, _MARGIN + _LINE * (i + 0.5), 24))
    parts.append(theme.label(number, _WIDTH - 70, _HEIGHT - 20, 16, f'fill="{theme.GREY}"'))
    return theme.canvas(_WIDTH, _HEIGHT, "".join(parts))


def _wrapped(sentence: str) -> list[str]:
    return textwrap.wrap(sentence, 95, max_lines=5, placeholder=" …")


def slides(steps: Story | Sequence[Frame]) -> bytes:
    count = len(steps.steps if isinstance(steps, Story) else steps)
    if count > limits.SLIDES:
        raise ValueError(
            f"This has {count:,} steps, and a PDF holds {limits.SLIDES}. Save it as .html."
        )
    frames = list(_frames(steps) if isinstance(steps, Story) else steps)
    warn_of_other_scripts(frames[-1].picture.svg + "".join(frame.sentence for frame in frames))
    lines = max(len(_wrapped(frame.sentence)) for frame in frames)
    return _joined(
        [as_pdf(_slide(frame, f"{i} of {count - 1}", lines)) for i, frame in enumerate(frames)]
    )


def _joined(pages: list[bytes]) -> bytes:
    from pypdf import PdfWriter

    writer, whole = PdfWriter(), io.BytesIO()
    for page in pages:
        writer.append(io.BytesIO(page))
    writer.write(whole)
    return whole.getvalue()
