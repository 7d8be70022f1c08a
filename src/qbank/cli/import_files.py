"""`qbank import`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import typer

from qbank.cli.common import EXPORTS, BankOption
from qbank.cli.report import note, shown_path
from qbank.model.numbers import counted

Format = Literal[
    "moodle", "gift", "aiken", "canvas", "docx", "text", "markdown", "text2qti", "latex", "csv",
    "xlsx",
]  # fmt: skip


def import_files(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="Word, text, Markdown, LaTeX, spreadsheets, or Moodle and Canvas exports.",
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="DIR",
            help="A folder in your bank, or a new bank. Default: exports/imported.",
        ),
    ] = None,
    language: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="The files' language, such as de; it settles 1.000."),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="ROLE=HEADER", help="Name a spreadsheet's column: answer=Gabarito."),
    ] = None,
    first_is_right: Annotated[
        bool,
        typer.Option(
            "--first-is-right", help="In a spreadsheet with no answer column, option 1 is right."
        ),
    ] = False,
    solutions: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A LaTeX file with the solutions of a LaTeX paper."),
    ] = None,
    root: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Let a LaTeX paper read the files below DIR. Default: its folder."
        ),
    ] = None,
    source_format: Annotated[
        Format | None,
        typer.Option("--from", case_sensitive=False, help="Default: by each file's name."),
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="For files that are not UTF-8, such as windows-1252.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite existing files.")] = False,
    bank: BankOption = None,
) -> None:
    """Turn other programs' question files into YAML."""
    from qbank.api import imports
    from qbank.importers.summary import account, losses

    if encoding and not imports.is_encoding(encoding):
        raise typer.BadParameter(f"{encoding} is not a known encoding")
    columns: dict[str, list[str]] = {}
    for pair in column or ():
        role, _, header = pair.partition("=")
        columns.setdefault(role.strip().lower(), []).append(header.strip())
    result = imports.import_files(
        [match for file in files for match in _expanded(file)],
        output or EXPORTS / "imported",
        source_format=source_format,
        encoding=encoding,
        language=language,
        columns=columns,
        first_is_right=first_is_right,
        solutions=solutions,
        root=root,
        force=force,
        bank=bank,
    )

    for line in losses(result, shown_path):
        note(line)
    for path in dict.fromkeys(question.source for question in result.questions):
        print(f"{shown_path(path)}: {account([q for q in result.questions if q.source == path])}")
    figures = sum(name.startswith("figures/") for name in result.files)
    written = counted(len(result.files) - figures, "file")
    written += f" and {counted(figures, 'figure')}" if figures else ""
    kind = ", a new bank" if result.is_new_bank else ""
    print(f"Wrote {written} to {shown_path(result.folder)}{kind}.")
    if result.has_tikz:
        print("To compile the TikZ pictures, run `qbank figures` in the bank.")
    for name in result.files:
        if Path(name).parent.name == "exams":
            print(f"To print the paper, run `qbank build-exam {Path(name).stem}` in the bank.")


def _expanded(file: Path) -> list[Path]:
    """The shells of Windows pass `week*.gift` and `~` on as they are."""
    with suppress(RuntimeError, ValueError):
        if not file.exists():
            file = file.expanduser()
            return sorted(file.parent.glob(file.name)) or [file]
    return [file]
