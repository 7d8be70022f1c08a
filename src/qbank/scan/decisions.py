"""decisions.txt: a line for each thing that a reviewer has settled. The last line counts."""

import csv
import io
import os
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Literal, cast, get_args

from qbank.model.findings import QbankError

FILE_NAME = "decisions.txt"
_HEADING = "# page\trow\twhat\tvalue\tkey\tscan\n"

What = Literal["response", "points", "student", "ignore", "undecided"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    page: str
    row: str
    what: What
    value: str = ""
    key: str = ""
    """Stands for the answer key that points were given by."""


Decisions = dict[tuple[str, str], Decision]
"""By page and row, from the oldest."""


def read_decisions(folder: Path) -> Decisions:
    path = folder / FILE_NAME
    decisions: Decisions = {}
    try:
        lines = path.read_text("utf-8-sig").split("\n") if path.exists() else []
    except UnicodeDecodeError as error:
        raise QbankError(f"{path} is not in UTF-8; save it as such") from error
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.lstrip('"').startswith("#"):
            continue
        cells = [cell.strip() for cell in next(csv.reader([line[:10_000]], "excel-tab"))]
        page, row, what, value, key = [*cells, "", "", "", ""][:5]
        if what not in get_args(What):
            raise QbankError(
                f"{path}:{number}: this is not a page, a row, one of "
                f"{', '.join(get_args(What))}, and a value, with tabs between; correct or delete it"
            )
        decisions.pop((page, row), None)
        if what != "undecided":
            kind = cast(What, what)
            decisions[page, row] = Decision(page=page, row=row, what=kind, value=value, key=key)
    return decisions


def add_decision(folder: Path, decision: Decision, source: str) -> None:
    """It is on the disk when this returns. `source` is there for people who read the file."""
    line = io.StringIO()
    cells = (" ".join(cell.split()) for cell in (*astuple(decision), source))
    csv.writer(line, "excel-tab", lineterminator="\n").writerow(cells)
    with (folder / FILE_NAME).open("a+b") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
        before = {b"": _HEADING, b"\n": ""}.get(file.read(1), "\n")
        file.write((before + line.getvalue()).encode(errors="replace"))
        file.flush()
        os.fsync(file.fileno())
