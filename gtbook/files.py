"""Reading files as people save them."""

import json
import os
from pathlib import Path
from typing import TypeAlias

from gtbook import limits
from gtbook.words import brief

PathLike: TypeAlias = str | os.PathLike[str]


def as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"Expected the name of a file, but this is {brief(path)}.")
    return Path(path)


def read_text(path: PathLike) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with any line endings."""
    return decoded(read_bytes(path), path)


def read_bytes(path: PathLike) -> bytes:
    try:
        with as_path(path).open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > limits.FILE_BYTES:
        raise ValueError(f"{path} is over {limits.FILE_BYTES >> 20} MB. Split it, or cut it down.")
    return data


def decoded(data: bytes, path: PathLike) -> str:
    from bs4 import UnicodeDammit  # It takes as long to import as all of gtbook.

    if not data:
        return ""
    guesses = [json.detect_encoding(data), "cp1252"]
    text = UnicodeDammit(data, user_encodings=guesses).unicode_markup or ""
    if "\0" in text:
        raise ValueError(f"{path} is not a text file. Save it as plain text.")
    return tidy(text)


def tidy(text: str) -> str:
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
