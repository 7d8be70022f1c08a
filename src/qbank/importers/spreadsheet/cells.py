"""The cells of a sheet as text, and those of a CSV file."""

import csv
import io
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from qbank.importers.files import MAX_QUESTIONS, check_count
from qbank.model.findings import QbankError

MAX_COLUMNS = 300


class Number(str):
    """A workbook's number, whose point is a decimal point in every language."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    line: int
    cells: list[str]
    doubts: Mapping[int, str] = field(default_factory=dict)
    """By column, from 0."""
    is_hidden: bool = False


def keyword(text: str) -> str:
    """Without case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def csv_rows(path: Path, text: str, delimiter: str, columns: int = MAX_COLUMNS) -> list[Row]:
    # After an unclosed quote, the added last row would be read as part of that cell.
    lines = io.StringIO(f"{text}\n\ufdd0")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith("\n\ufdd0"):
                raise csv.Error("a quote is never closed")
            if cells != ["\ufdd0"] and any(stripped := [cell.strip() for cell in cells]):
                rows.append(_row(path, line, stripped, columns))
                check_count(path, len(rows), MAX_QUESTIONS, "rows")
            line = reader.line_num + 1
    except csv.Error as error:
        message = f'{path}:{line}: {error}; put the cell in quotes, with "" for a quote in it'
        raise QbankError(message) from error
    return rows


def _row(path: Path, line: int, cells: list[str], columns: int) -> Row:
    if any(cells[columns:]):
        raise QbankError(f"{path}:{line}: more than {columns} columns; remove those not needed")
    return Row(line=line, cells=cells[:columns])
