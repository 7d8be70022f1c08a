"""`qbank marksheet`."""

from pathlib import Path
from typing import Annotated

import typer

from qbank.cli.common import BankOption
from qbank.cli.report import shown_path

ExamArgument = Annotated[
    Path, typer.Argument(metavar="EXAM", help="An exam's folder, or its manifest.")
]
RosterOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="The class, as CSV or xlsx. It is remembered."),
]
EncodingOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Of CSV files that are not in UTF-8.")
]


def marksheet(
    exam: ExamArgument,
    roster: RosterOption = None,
    encoding: EncodingOption = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace a file that has been filled in.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help=".xlsx or .csv. Default: EXAM/marksheet.xlsx."
        ),
    ] = None,
    bank: BankOption = None,
) -> None:
    """Write a workbook in which to enter the students' responses or points."""
    from qbank.api import marksheet as api
    from qbank.api.banks import load_bank

    loaded = load_bank(bank, near=exam if exam.exists() else None)
    path = api.marksheet(loaded, exam, roster=roster, encoding=encoding, force=force, output=output)
    named = f" {shown_path(path)}" if output else ""
    print(f"Wrote {shown_path(path)}. Fill it in, then run: qbank mark {exam}{named}")
