"""From a chart's spec to SVG, and from SVG to PNG and PDF, through vl-convert.

It is imported late, as it is large. The live edition has none, and replaces the names that use it.
"""

import struct
import unicodedata
import warnings
import zlib
from typing import Any

from gtbook.words import brief

can_make_png = True


def chart_as_svg(spec: dict[str, Any]) -> str:
    import vl_convert

    return vl_convert.vegalite_to_svg(spec)


def as_pdf(svg: str) -> bytes:
    import vl_convert

    return vl_convert.svg_to_pdf(svg)


def as_png(svg: str, zoom: float) -> bytes:
    """With `zoom` pixels to each of the drawing's. It prints at its size on a screen."""
    import vl_convert

    return _packed(vl_convert.svg_to_png(svg, scale=72 / 96, ppi=96 * zoom))


def _packed(png: bytes) -> bytes:
    """vl-convert hardly compresses, and every picture in a notebook has a PNG. This saves 60%."""
    head, pixels, at = png[:8], b"", 8
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        if kind == b"IDAT":
            pixels += png[at + 8 : at + 8 + length]
        elif not pixels:
            head += png[at : at + 12 + length]
        at += 12 + length
    return head + _chunk(b"IDAT", zlib.compress(zlib.decompress(pixels))) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def warn_of_other_scripts(svg: str) -> None:
    """The font that comes with vl-convert has the Latin, Greek and Cyrillic letters."""
    others = [
        letter
        for letter in sorted(set(svg))
        if letter.isalpha() or unicodedata.east_asian_width(letter) == "W"
        if not unicodedata.name(letter, "").startswith(("LATIN", "GREEK", "CYRILLIC"))
    ]
    if others:
        warnings.warn(
            f"{brief(''.join(others), 12)} will show as boxes unless this machine has a font for "
            "it. Look at the file, or save it as .svg.",
            stacklevel=3,
        )
