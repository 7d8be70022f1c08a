"""Rosters and responses as rows under a header, from CSV or xlsx."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from qbank.importers.files import read_text
from qbank.importers.spreadsheet.cells import Row, csv_rows
from qbank.model.findings import QbankError, UsageError
from qbank.model.paper import letter

MAX_COLUMNS = 4000
_MAX_TAGS = 12_000_000
"""About two million cells."""
_HEADER_WITHIN = 50
_FORMULA = ("=", "+", "-", "@")
_NEGATIVE = re.compile(r"-[0-9]*\.?[0-9]*")

Likeness = Callable[[Sequence[str]], int]
"""How many of a row's cells are known headings; 0 if it can't be the header."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Table:
    name: str
    """The file, and the sheet if there are several."""
    header: Row
    rows: list[Row]

    def place(self, line: int, column: int) -> str:
        """`marks.csv:7: cell C7`."""
        return f"{self.name}:{line}: cell {letter(column)}{line}"


def cell(row: Row, column: int | None) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking it for a formula."""
    text = "" if column is None or column >= len(row.cells) else row.cells[column]
    return text[1:] if text.startswith("'") and text[1:2] in _FORMULA else text


def read_tables(
    path: Path, likeness: Likeness, *, encoding: str | None = None, decimal_mark: str = "."
) -> list[Table]:
    """One for each sheet that has a header. Raises QbankError if the file can't be read."""
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise QbankError(f"{path}: save it as .xlsx or CSV")
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        from qbank.importers.spreadsheet.workbook import workbook_sheets

        sheets = workbook_sheets(
            path, [], columns=MAX_COLUMNS, tags=_MAX_TAGS, decimal_mark=decimal_mark
        )
    else:
        sheets = {"": _csv(path, _text(path, encoding), likeness)}
    starts = {}
    for title, rows in sheets.items():
        scores = [likeness(row.cells) for row in rows[:_HEADER_WITHIN]]
        if any(scores):
            starts[title] = scores.index(max(scores))
    return [
        Table(
            name=f"{path}[{title}]" if len(starts) > 1 else str(path),
            header=(header := sheets[title][start]),
            # Files that were pasted together repeat their header.
            rows=[row for row in sheets[title][start + 1 :] if row.cells != header.cells],
        )
        for title, start in starts.items()
    ]


def _text(path: Path, encoding: str | None) -> str:
    """One option serves several files, so it must not garble those that are in UTF-8."""
    with suppress(QbankError):
        return read_text(path, None)
    try:
        return read_text(path, encoding)
    except LookupError:
        raise UsageError(f"there is no encoding {encoding}; try windows-1252") from None


def _csv(path: Path, text: str, likeness: Likeness) -> list[Row]:
    lines = text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN]
    delimiter = max(",;\t|", key=lambda sign: max(likeness(line.split(sign)) for line in lines))
    return csv_rows(path, text, delimiter, MAX_COLUMNS)


def as_csv(rows: Iterable[Iterable[str]]) -> bytes:
    """No cell becomes a formula, and the byte order mark tells Excel the encoding."""
    sheet = io.StringIO()
    csv.writer(sheet).writerows(map(_inert, row) for row in rows)
    return sheet.getvalue().encode("utf-8-sig")


def _inert(text: str) -> str:
    is_formula = text.lstrip().startswith(_FORMULA) and not _NEGATIVE.fullmatch(text)
    return f"'{text}" if is_formula else text
