"""The site's reference to the library, which is made from the docstrings."""

import inspect
import re
from collections.abc import Iterator
from typing import Any

import gtbook as gt

_OPENING = """\
# Reference

These are the names that `import gtbook as gt` gives. `gt.P1` to `gt.P4` are the players, which
count from 0, and `gt.CHANCE` is the mover at a chance node.
"""


def reference_page() -> str:
    things = {name: getattr(gt, name) for name in dir(gt)}
    things |= {f"unsound.{name}": getattr(gt.unsound, name) for name in gt.unsound.__all__}
    names = sorted((name for name in things if callable(things[name])), key=str.lower)
    parts = [part for name in names for part in _entry(name, things[name])]
    return "\n\n".join([_OPENING, *parts]) + "\n"


def _entry(name: str, thing: Any) -> Iterator[str]:
    yield f"## {name}"
    is_made_by_the_library = thing in (gt.State, gt.Result, gt.Tree)
    if not is_made_by_the_library:
        yield f"```python\ngt.{name}{_parameters(thing)}\n```"
    yield _as_markdown(thing)
    for member, value in vars(thing).items() if inspect.isclass(thing) else ():
        is_described = isinstance(value, property) or inspect.isfunction(value)
        if not member.startswith("_") and is_described and value.__doc__:
            call = _parameters(value) if callable(value) else ""
            yield f"**`.{member}{call}`** {_as_markdown(value)}"


def _parameters(function: Any) -> str:
    """The signature without its types, which name private modules, and without `self`."""
    signature = inspect.signature(function)
    parameters = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    return str(inspect.Signature([p for p in parameters if p.name != "self"]))


def _as_markdown(thing: Any) -> str:
    return re.sub(r"(?ms)^>>> .*?(?=\n\n|\Z)", r"```pycon\n\g<0>\n```", inspect.getdoc(thing) or "")
