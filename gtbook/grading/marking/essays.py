"""What a student's words become on a page that the instructor or the student opens."""

import html
import re
from contextlib import suppress
from typing import Any

from bs4 import BeautifulSoup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

_TAGS = re.compile(
    r"a|blockquote|br|code|del|div|em|h\d|hr|img|li|ol|p|pre|span|strong|t(able|body|d|h|head|r)|ul"
)
_ATTRIBUTES = re.compile(
    r"(alt|class|id|start|title)=.*|style=text-align:\w+|href=https?:.*|src=data:image/(png|jpeg|gif);.*"
)


def as_harmless_html(cell: Any) -> str:
    """A written answer, with its Markdown set and any HTML shown as text.

    It is one line of HTML, which Markdown passes on as it is, in Formgrader and in the feedback.
    An answer that would give anything but plain elements is shown as it was typed.
    """
    page = f'<pre style="white-space:pre-wrap">{html.escape(cell.source)}</pre>'
    pictures = cell.get("attachments", {})
    renderer = IPythonRenderer(escape=True, exclude_anchor_links=True, attachments=pictures)
    with suppress(Exception):  # Such as a link to a picture that is not there.
        soup = BeautifulSoup(MarkdownWithMath(renderer=renderer).render(cell.source), "html.parser")
        page = soup.decode() if all(map(_is_plain, soup.find_all())) else page
    return re.sub("[\r\n]", "&#10;", f"<div>{page}</div>")


def _is_plain(tag: Any) -> bool:
    attributes = (f"{name}={value}" for name, value in tag.attrs.items())
    return bool(_TAGS.fullmatch(tag.name)) and all(map(_ATTRIBUTES.fullmatch, attributes))
