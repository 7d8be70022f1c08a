"""The cells of an xlsx workbook, as text."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import date, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from qbank.importers.files import (
    MAX_FILE_BYTES,
    MAX_MARKUP,
    MAX_QUESTIONS,
    MAX_TAGS,
    MAX_TEXT_BYTES,
    check_count,
    check_size,
    cleaned,
    read_bytes,
)
from qbank.importers.markup.elements import scripted
from qbank.importers.spreadsheet.cells import MAX_COLUMNS, Number, Row
from qbank.importers.spreadsheet.looks import Looks, formatted, looks_of
from qbank.model.findings import QbankError

MAX_ROWS = 2_000_000
"""Empty ones too, since openpyxl walks through them."""
_ADDS_SIGNS = re.compile(r'[$€£¥/]|"[^"]*\w[^"]*"|\\[^\W_]')
"""A number format with a currency, a unit or a fraction."""
_PLACES = re.compile(r"[#,0]*0(?:\.([0#]+))?(E[-+])?")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s/>]")


def workbook_sheets(
    path: Path,
    notes: list[str],
    *,
    columns: int = MAX_COLUMNS,
    tags: int = MAX_TAGS,
    decimal_mark: str = ".",
    as_shown: bool = False,
) -> dict[str, list[Row]]:
    """`decimal_mark` is for numbers whose point could be taken to part thousands.

    `as_shown` rounds numbers as their cells do, fills merged cells, and tells what is hidden.
    """
    content = io.BytesIO(read_bytes(path))
    try:
        with warnings.catch_warnings(action="ignore"):
            has_formulas = _inspect(path, ZipFile(content), notes, tags)
            return _sheets(path, content, has_formulas, columns, decimal_mark, as_shown, notes)
    except QbankError:
        raise
    # openpyxl passes on whatever its ZIP and XML readers raise.
    except Exception as error:
        message = f"{path} can't be read as a workbook ({error}); save it again as .xlsx or CSV"
        raise QbankError(message) from error


def _inspect(path: Path, archive: ZipFile, notes: list[str], most_tags: int) -> bool:
    """Refuse what is too large, and name what openpyxl passes over. True if there are formulas."""
    check_size(path, sum(member.file_size for member in archive.infolist()), MAX_FILE_BYTES)
    tags, has_formulas = 0, False
    for member in archive.infolist():
        with archive.open(member) as file:
            content = file.read(member.file_size)
        tags += content.count(b"<")
        check_count(path, tags, most_tags, "XML tags")
        has_formulas |= bool(_FORMULA.search(content))
        is_sheet = member.filename.startswith("xl/worksheets/")
        for row in content.split(b"<row") if is_sheet else ():
            check_count(path, row.count(b"<c"), MAX_MARKUP, "cells in a row")
        if member.filename.startswith("xl/media/"):
            notes.append(f"{path}: pictures are left out; name their files in an Image column")
    return has_formulas


def _sheets(
    path: Path,
    content: io.BytesIO,
    has_formulas: bool,
    columns: int,
    decimal_mark: str,
    as_shown: bool,
    notes: list[str],
) -> dict[str, list[Row]]:
    typed = load_workbook(content, read_only=True) if has_formulas else None
    computed = load_workbook(content, read_only=True, data_only=True, rich_text=True)
    sheets: dict[str, list[Row]] = {}
    walked = size = 0
    for sheet in computed.worksheets:
        looks = None
        if as_shown and sheet.sheet_state != "visible":
            notes.append(f"{path}: the hidden sheet '{sheet.title}' is left out")
            continue
        if as_shown:
            looks = looks_of(ZipFile(content).read(getattr(sheet, "_worksheet_path")))  # noqa: B009
        rows = sheets[sheet.title] = []
        reaching: dict[int, tuple[int, str]] = {}
        formulas = _rows(typed[sheet.title], columns) if typed else None
        for line, values in enumerate(_rows(sheet, columns), 1):
            cells = next(formulas) if formulas else values
            walked += 1
            check_count(path, walked, MAX_ROWS, "rows, counting empty ones")
            if any(cell.value is not None for cell in cells):
                row = _row(line, values, cells, decimal_mark, looks)
                if looks and looks.merged:
                    _fill_merged(row, looks, reaching)
                if any(row.cells):
                    rows.append(row)
                    check_count(path, len(rows), MAX_QUESTIONS, "rows")
                # Any number of cells may share one long text.
                size += sum(map(len, row.cells)) + len(row.cells)
                check_size(path, size, MAX_TEXT_BYTES)
    return sheets


def _fill_merged(row: Row, looks: Looks, reaching: dict[int, tuple[int, str]]) -> None:
    """`reaching` holds, by column, the last row and the text of a cell that is merged downwards."""
    for at, text in enumerate(row.cells):
        if last := looks.merged.get((row.line, at)):
            reaching[at] = last, text
    for at, (last, text) in reaching.items():
        if row.line <= last:
            row.cells.extend([""] * (at + 1 - len(row.cells)))
            row.cells[at] = text


def _rows(sheet: Any, columns: int) -> Iterator[Any]:
    # Some programs record a wrong size.
    sheet.reset_dimensions()
    return (row[:columns] for row in sheet.iter_rows())


def _row(line: int, computed: Any, typed: Any, decimal_mark: str, looks: Looks | None) -> Row:
    cells, doubts = [""] * len(typed), {}
    for at, (cell, formula) in enumerate(zip(computed, typed, strict=True)):
        if formula.value is None:
            continue
        number_format = cell.number_format or ""
        text = _shown(cell.value, number_format, rounded=looks is not None)
        runs = looks.rich.get(cell.coordinate, cell.value) if looks and text else cell.value
        if formula.data_type == "f" and (cell.value is None or cell.data_type == "e"):
            text = str(formula.value)
            doubts[at] = f"cell {formula.coordinate} is a formula without a value; check it"
        elif isinstance(cell.value, date | time | timedelta):
            doubts[at] = f"cell {cell.coordinate} holds a date or time, {text}; check it"
        elif cell.data_type == "e":
            doubts[at] = f"cell {cell.coordinate} holds the error {text}; check it"
        elif cell.data_type == "n" and text and _ADDS_SIGNS.search(number_format):
            doubts[at] = f"cell {cell.coordinate} shows {text} as '{number_format}'; check it"
        elif isinstance(runs, list):
            text, is_whole = _rich(runs)
            if looks and not re.search(r"\$|\n[ \t]|_x", text):
                cells[at] = formatted(cleaned(text).strip(), runs)
                continue
            if not is_whole:
                doubts[at] = (
                    f"cell {cell.coordinate} has raised, lowered or struck-out text; check it"
                )
        elif cell.data_type == "n" and looks:
            cells[at] = Number(text)
            continue
        elif cell.data_type == "n" and text[-4:-3] == ".":
            text = text.replace(".", decimal_mark)
        cells[at] = cleaned(unescape(text) if "_x" in text else text).strip()
    return Row(
        line=line, cells=cells, doubts=doubts, is_hidden=bool(looks and line in looks.hidden_rows)
    )


def _rich(runs: list[Any]) -> tuple[str, bool]:
    """The text, with raised and lowered digits, and whether that says all that the cell shows."""
    pieces, is_whole = [], True
    for run in runs:
        font, text = getattr(run, "font", None), str(run)
        if font and font.vertAlign in ("superscript", "subscript") and text.strip():
            small = scripted(font.vertAlign[:3], text.strip())
            text = text.replace(text.strip(), small) if small else text
            is_whole &= bool(small)
        is_whole &= not (font and font.strike)
        pieces.append(text)
    return "".join(pieces), is_whole


def _shown(value: object, number_format: str, rounded: bool) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value).removesuffix(" 00:00:00")
    sign = "%" if number_format.endswith("%") else ""
    number = Decimal(f"{value * (100 if sign else 1):.15g}")
    if rounded and (places := _PLACES.match(number_format)):
        digits = len(places[1] or "")
        if places[2]:
            return f"{Context(digits + 1, ROUND_HALF_UP).plus(number):.{digits}e}"
        if -int(number.as_tuple().exponent) > digits:
            number = number.quantize(Decimal(1).scaleb(-digits), ROUND_HALF_UP)
    zeros = number_format.removesuffix("%").partition("0.")[2]
    if zeros and not zeros.strip("0") and len(zeros) > len(f"{number:f}".partition(".")[2]):
        return f"{number:.{len(zeros)}f}{sign}"
    return f"{number:f}{sign}".zfill(0 if number_format.strip("0") else len(number_format))
