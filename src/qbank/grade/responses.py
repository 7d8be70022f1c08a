"""Files of responses, merged into one script for each student."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from qbank.grade.notices import Notice
from qbank.grade.roster import (
    id_columns,
    id_fault,
    is_about_student,
    is_sum,
    same_id,
    student_columns,
)
from qbank.grade.scheme import Scheme
from qbank.grade.table import Table, cell, read_tables
from qbank.importers.spreadsheet.cells import Row, keyword
from qbank.model.findings import QbankError, suggest

UNMARKED = "?"
NO_ANSWER = "-"
VARIANT = "variant"
_REMARKS = ("", "comment", "comments", "note", "notes", "marker", "group", "groups")


@dataclass(frozen=True, kw_only=True, eq=False)
class Sheet:
    table: Table
    ids: list[int]
    about: dict[str, int]
    """The columns that say who the student is."""
    columns: dict[int, str]
    """Those of `VARIANT` and of `Scheme.columns`, by position."""
    names: frozenset[str]

    def entries(self, row: Row) -> list[tuple[str, str]]:
        """Column and text, without the empty ones."""
        return [
            (self.columns[at], cell(row, at) if text[0] == "'" else text)
            for at, text in enumerate(row.cells)
            if text and at in self.columns
        ]


@dataclass(kw_only=True, eq=False)
class Script:
    id: str
    name: str = ""
    variant: str = ""
    rows: list[tuple[Sheet, Row]] = field(default_factory=list)
    entries: dict[str, str] = field(default_factory=dict)
    """By column, without the empty ones."""
    clashes: set[str] = field(default_factory=set)
    """The columns for which two files differ, if only in spelling."""
    doubts: dict[str, str] = field(default_factory=dict)
    """Why the cell of a column can't be trusted."""
    is_sound: bool = True
    """False once an error has been reported that keeps it from being marked."""

    def cells(self, column: str) -> list[tuple[str, str]]:
        """Place and text of each, the filled ones first."""
        found = [
            (sheet.table.place(row.line, at), cell(row, at))
            for sheet, row in self.rows
            if column in sheet.names
            for at, name in sheet.columns.items()
            if name == column
        ]
        return sorted(found, key=lambda pair: pair[1] in ("", UNMARKED))

    def place(self, column: str = "") -> str:
        """That of the column's cell, or else of the id."""
        sheet, row = self.rows[0]
        cells = self.cells(column)
        return cells[0][0] if cells else sheet.table.place(row.line, sheet.ids[0])


def _heading(typed: str) -> str:
    """`2 a)` and `2A` both head the column of `2a`."""
    bare = "".join(unicodedata.normalize("NFKC", typed).lower().split())
    return re.sub(r"[.)](?=$|points$)", "", bare) if "(" not in bare else bare


class Reader:
    def __init__(self, schemes: Sequence[Scheme], encoding: str | None = None) -> None:
        self._known = {_heading(name): name for one in schemes for name in sorted(one.columns)}
        self._encoding = encoding
        self._decimal_mark = schemes[0].paper.words.language.decimal_mark
        self.scripts: dict[str, Script] = {}
        """By `same_id`."""
        self.notices: list[Notice] = []

    def read(self, path: Path) -> None:
        """Raises QbankError if the whole file is unfit."""
        tables = read_tables(
            path, self._likeness, encoding=self._encoding, decimal_mark=self._decimal_mark
        )
        sheets = [sheet for sheet in map(self._sheet, tables) if sheet.names - {VARIANT}]
        if not sheets:
            raise QbankError(
                f"{path}: no header row with student and a label of this exam's answer key; "
                "`qbank marksheet` writes a file to fill in"
            )
        for sheet in sheets:
            self.notices += self._strange_columns(sheet)
            for row in sheet.table.rows:
                self._add(sheet, row)

    def _likeness(self, header: Sequence[str]) -> int:
        if not id_columns(student_columns(header)):
            return 0
        labels = {name for name in map(_heading, header) if name in self._known}
        return len(labels) + sum(map(is_about_student, header))

    def _sheet(self, table: Table) -> Sheet:
        about = student_columns(table.header.cells)
        headings = enumerate(map(_heading, table.header.cells))
        columns = {at: self._known[name] for at, name in headings if name in self._known}
        columns |= {about[VARIANT]: VARIANT} if VARIANT in about else {}
        names = frozenset(columns.values())
        return Sheet(table=table, ids=id_columns(about), about=about, columns=columns, names=names)

    def _strange_columns(self, sheet: Sheet) -> Iterator[Notice]:
        table = sheet.table
        for at, typed in enumerate(table.header.cells):
            if at in sheet.columns or is_about_student(typed) or keyword(typed) in _REMARKS:
                continue
            if any(cell(row, at) for row in table.rows):
                message = f"the column {typed} is not read, as no variant has that label"
                place = table.place(table.header.line, at)
                if typed[0].isdigit() or "point" in typed.lower():
                    message += f"; {suggest(typed, self._known.values())}"
                    yield Notice(kind="error", place=place, message=message)
                else:
                    yield Notice(kind="check", place=place, message=message)

    def _add(self, sheet: Sheet, row: Row) -> None:
        names = sheet.columns
        filled = sheet.entries(row)
        at = next((at for at in sheet.ids if cell(row, at)), sheet.ids[0])
        id = cell(row, at)

        def error(message: str, column: int = at) -> None:
            place = sheet.table.place(row.line, column)
            self.notices.append(Notice(kind="error", place=place, student=id, message=message))

        if not id or UNMARKED in id:
            if any(name != VARIANT for name, _ in filled):
                error("it is not known whose responses these are; give the student's id")
            return None
        if is_sum(id):
            message, place = f"the row {id} is taken for a sum", sheet.table.place(row.line, at)
            return self.notices.append(Notice(kind="check", place=place, message=message))
        if fault := row.doubts.get(at) or id_fault(id):
            return error(fault)
        script = self.scripts.setdefault(same_id(id), Script(id=id))
        script.name = script.name or cell(row, sheet.about.get("name"))
        if any(row.cells[len(sheet.table.header.cells) :]):
            script.is_sound = False
            error("this row has more cells than the header; put a response with a comma in quotes")
        if twin := next((one for home, one in script.rows if home is sheet), None):
            said = sheet.entries(twin)
            if said and filled and set(dict(said)) != {VARIANT} != set(dict(filled)):
                script.is_sound &= said == filled
                state = "the same entries, which count once" if said == filled else "other entries"
                error(f"row {twin.line} has this id too, with {state}; correct or delete one")
        script.rows.append((sheet, row))
        script.doubts |= {names[at]: doubt for at, doubt in row.doubts.items() if at in names}
        _merge(script, filled)
        return None


def _merge(script: Script, filled: Iterable[tuple[str, str]]) -> None:
    entries = script.entries
    for name, text in filled:
        earlier = entries.setdefault(name, text)
        if earlier == UNMARKED:
            entries[name] = text
        elif text not in (earlier, UNMARKED):
            script.clashes.add(name)


def usual_columns(scripts: Sequence[tuple[Script, Scheme]]) -> frozenset[str]:
    """The columns of points that are filled in for most of the students who have them."""
    filled = Counter(name for script, _ in scripts for name in script.entries)
    sizes = Counter(scheme for _, scheme in scripts)
    return frozenset(
        name
        for name, count in filled.items()
        if " " in name and 2 * count > sum(n for one, n in sizes.items() if name in one.columns)
    )
