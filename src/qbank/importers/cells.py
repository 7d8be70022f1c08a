"""The cells of CSV files and workbooks, as text."""

import csv
import io
import warnings
from collections.abc import Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from qbank.importers.files import check_size, cleaned, read_bytes
from qbank.model.findings import QbankError

MAX_COLUMNS = 300


class Row(NamedTuple):
    line: int
    cells: list[str]
    doubts: tuple[str, ...] = ()


def csv_rows(path: Path, text: str, delimiter: str) -> Iterator[Row]:
    # After an unclosed quote, the added last row would be read as part of that cell.
    lines = io.StringIO(f"{text}\n\ufdd0")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith("\n\ufdd0"):
                raise csv.Error("a quote is never closed")
            if cells != ["\ufdd0"] and any(stripped := [cell.strip() for cell in cells]):
                yield Row(line, stripped)
            line = reader.line_num + 1
    except csv.Error as error:
        message = f'{path}:{line}: {error}; put the cell in quotes, with "" for a quote in it'
        raise QbankError(message) from error


def workbook_sheets(path: Path) -> dict[str, list[Row]]:
    content = io.BytesIO(read_bytes(path))
    try:
        with warnings.catch_warnings(action="ignore"):
            check_size(path, sum(member.file_size for member in ZipFile(content).infolist()))
            return _sheets(content)
    except QbankError:
        raise
    # openpyxl passes on whatever its ZIP and XML readers raise.
    except Exception as error:
        message = f"{path} can't be read as a workbook ({error}); save it again as .xlsx or CSV"
        raise QbankError(message) from error


def _sheets(content: io.BytesIO) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    typed = load_workbook(content, read_only=True)
    computed = load_workbook(content, read_only=True, data_only=True)
    sheets = {}
    for sheet in computed.worksheets:
        rows = zip(_rows(sheet), _rows(typed[sheet.title]), strict=True)
        read = (_row(line, *cells) for line, cells in enumerate(rows, 1) if cells[0])
        sheets[sheet.title] = [row for row in read if any(row.cells)]
    return sheets


def _rows(sheet: Any) -> Any:
    # Some programs record a wrong size.
    sheet.reset_dimensions()
    return (row[:MAX_COLUMNS] for row in sheet.iter_rows())


def _row(line: int, computed: Any, typed: Any) -> Row:
    cells, doubts = [], []
    for cell, formula in zip(computed, typed, strict=True):
        text = _shown(cell.value, cell.number_format or "")
        if formula.data_type == "f" and (cell.value is None or cell.data_type == "e"):
            text = str(formula.value)
            doubts.append(f"cell {formula.coordinate} is a formula without a value; check it")
        elif isinstance(cell.value, date | time | timedelta):
            doubts.append(f"cell {cell.coordinate} holds a date or time, {text}; check it")
        cells.append(cleaned(text).strip())
    return Row(line, cells, tuple(doubts))


def _shown(value: object, number_format: str) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value).removesuffix(" 00:00:00")
    sign = "%" if number_format.endswith("%") else ""
    number = Decimal(f"{value * (100 if sign else 1):.15g}")
    zeros = number_format.removesuffix("%").partition("0.")[2]
    if zeros and not zeros.strip("0") and len(zeros) > len(f"{number:f}".partition(".")[2]):
        return f"{number:.{len(zeros)}f}{sign}"
    return f"{number:f}{sign}"
