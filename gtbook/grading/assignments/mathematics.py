"""An instructor's words with LaTeX between dollar signs, for a notebook and for paper."""

import html
import importlib.util
import re
from collections.abc import Callable
from xml.etree import ElementTree

from gtbook.formats.notebooks import as_text
from gtbook.tutor.report import paragraphs
from gtbook.words import brief

_FORMULA = re.compile(r"`[^`\n]+`|\\\$|\$\$(?P<apart>.+?)\$\$|\$(?P<inline>[^$]+?)\$", re.DOTALL)
_SLOT = "\ue000"  # holds a formula's place while the words around it are made safe


def _around(text: str, words: Callable[[str], str], formula: Callable[[str, bool], str]) -> str:
    made = []

    def set_aside(found: re.Match[str]) -> str:
        if not (latex := found["apart"] or found["inline"]):
            return "$" if found[0] == r"\$" else found[0]
        made.append(formula(" ".join(latex.split()), bool(found["apart"])))
        return _SLOT

    safe = words(_FORMULA.sub(set_aside, text.replace(_SLOT, "")))
    return re.sub(_SLOT, lambda _: made.pop(0), safe)


def formulas_in(text: str) -> list[str]:
    return [found["apart"] or found["inline"] or "" for found in _FORMULA.finditer(text)]


def _as_mathml(latex: str, is_apart: bool) -> str:
    if not importlib.util.find_spec("latex2mathml"):
        raise ValueError(
            'Formulas need the "course" extra. Install gtbook[course] as you did gtbook.'
        )
    from latex2mathml.converter import convert_to_element

    try:
        element = convert_to_element(latex, display="block" if is_apart else "inline")
    except Exception:  # The converter has a class of error for each mistake, with no common base.
        raise ValueError(f"The formula ${brief(latex)}$ cannot be read.") from None
    for part in element.iter():
        part.text = part.text and html.unescape(part.text)
        part.attrib.pop("href", None)
    return ElementTree.tostring(element, "unicode")


def _as_latex(latex: str, is_apart: bool) -> str:
    dollars = "$$" if is_apart else "$"
    return dollars + latex.replace("<", r"\lt ").replace(">", r"\gt ") + dollars


def as_markdown(text: str, has_math: bool) -> str:
    return _around(text, as_text, _as_latex) if has_math else as_text(text)


def as_html(text: str, has_math: bool) -> str:
    return _around(text, paragraphs, _as_mathml) if has_math else paragraphs(text)
