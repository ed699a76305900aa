"""The course's `nbgrader_config.py`, which switches on gtbook's plugins."""

import re
from pathlib import Path

from gtbook.files import fingerprints, write_all

LINES = "from gtbook.grading.plugins import configure\n\nconfigure(get_config())  # noqa: F821\n"
_WHY = "# With these lines, nbgrader confines students' code and gives points outside its reach.\n"


def configure_course(course: Path) -> str:
    """See that the file has our lines. Says so if they were added to the instructor's own."""
    path = course / "nbgrader_config.py"
    seen, own = fingerprints([path]), path.read_bytes() if path.exists() else b""
    if re.search(rb"(?m)^[^#\n]*gtbook\.grading\.plugins", own):
        return ""
    write_all({path: own + b"\n\n" * bool(own) + (_WHY + LINES).encode()}, seen)
    return f"Added gtbook's plugins at the end of {path}." if own else ""
