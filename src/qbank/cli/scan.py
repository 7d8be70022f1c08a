"""`qbank scan`."""

from pathlib import Path
from typing import Annotated

import typer

from qbank.cli.marksheet import EncodingOption, ExamArgument, RosterOption
from qbank.cli.report import note, progress_line, shown_path
from qbank.model.numbers import counted, some


def scan(
    exam: ExamArgument,
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="PDF, TIFF, JPEG or PNG files, or folders of them."),
    ],
    roster: RosterOption = None,
    encoding: EncodingOption = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Default: responses.csv in EXAM."),
    ] = None,
) -> None:
    """Read scanned or photographed answer sheets. More can be added later."""
    from qbank.api.scans import scan_sheets

    progress = progress_line("Reading")
    result = scan_sheets(
        exam, files, roster=roster, encoding=encoding, output=output, progress=progress
    )
    for line in (*(f"Refused {line}" for line in result.refused), *result.problems):
        note(line)
    if result.blank:
        note(f"Skipped {counted(len(result.blank), 'blank page')}: {some(result.blank, 3)}")
    counts = [f"{counted(result.read, 'page')} read"]
    for count, what in ((result.repeated, "read before"), (len(result.refused), "refused")):
        counts += [f"{count} {what}"] if count else []
    students = counted(result.students, "student")
    print(f"{shown_path(result.responses)}: {students}; {', '.join(counts)}")
    waiting = ", ".join(counted(count, kind) for kind, count in result.undecided.items())
    step = f"To review: {waiting}. Next: qbank review" if waiting else "Next: qbank mark"
    print(step, shown_path(exam))
    if result.refused:
        raise typer.Exit(1)
