"""CSV: writing it so that text stays text, and changing some cells of somebody else's file."""

import csv
import io
import re
from collections.abc import Iterable

from gtbook.files import decoded

_FORMULA = re.compile(r"[\t\r]|\s*[=@]|\s*[-+](?![\d.,]*%?\s*$)")


def csv_text(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    """A cell that would be run as a formula gets an apostrophe, as it would if it were typed.

    >>> csv_text([["=1+1", "-2.5", "-", "a,b"]]).strip()
    '\\'=1+1,-2.5,-,"a,b"'
    """
    text = io.StringIO()
    safe = ([f"'{cell}" if _FORMULA.match(str(cell)) else cell for cell in row] for row in rows)
    csv.writer(text, delimiter=delimiter).writerows(safe)
    return text.getvalue()


class Spreadsheet:
    """A CSV file whose cells can be changed while every other byte stays as it is.

    >>> table = Spreadsheet(b"Name;Mark\\r\\nDvo\\xf8\\xe1k;\\r\\n", ";")
    >>> table.write(1, 1, "7,5")
    >>> table.data()
    b'Name;Mark\\r\\nDvo\\xf8\\xe1k;7,5\\r\\n'
    """

    def __init__(self, data: bytes, delimiter: str) -> None:
        from bs4.dammit import EncodingDetector

        body, encoding = EncodingDetector.strip_byte_order_mark(data)
        self._start, self._encoding = data[: len(data) - len(body)], encoding or "utf-8"
        self.delimiter = delimiter
        self._cells: list[list[str]] = [[]]  # as they are written, with their quotes
        self._ends: list[str] = []
        cell = rf'((?: *"(?:[^"]|"")*+")?[^{delimiter}\r\n]*)({delimiter}|\r\n?|\n|\Z)'
        for found in re.finditer(cell, body.decode(self._encoding, "surrogateescape")):
            self._cells[-1].append(found[1])
            if found[2] != delimiter:
                self._ends.append(found[2])
                if not found[2]:
                    break
                self._cells.append([])

    def __len__(self) -> int:
        return len(self._cells)

    def row(self, number: int) -> list[str]:
        return list(map(_text_in, self._cells[number]))

    def write(self, row: int, column: int, text: str, is_new: bool = False) -> None:
        """With `is_new`, the cells from this column on move to the right."""
        cells = self._cells[row]
        cells += [""] * (column + (not is_new) - len(cells))
        if is_new:
            cells.insert(column, "")
        needs_quotes = cells[column].startswith('"') or set(text) & {self.delimiter, '"'}
        cells[column] = '"{}"'.format(text.replace('"', '""')) if needs_quotes else text

    def data(self) -> bytes:
        lines = zip(map(self.delimiter.join, self._cells), self._ends, strict=True)
        return self._start + "".join(map("".join, lines)).encode(self._encoding, "surrogateescape")


def _text_in(cell: str) -> str:
    if re.search("[\udc80-\udcff]", cell):
        cell = decoded(cell.encode("utf-8", "surrogateescape"), "The table")
    quoted = re.fullmatch(r' *"(.*)"\s*', cell, re.DOTALL)
    return (quoted[1].replace('""', '"') if quoted else cell).strip().strip("\x1a")
