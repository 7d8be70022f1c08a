"""`qbank import`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from qbank.cli.common import EXPORTS, BankOption
from qbank.cli.report import note, shown_path
from qbank.model.numbers import counted

if TYPE_CHECKING:
    from qbank.importers.entry import Entry

_MOST_NAMED = 5


def import_files(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Moodle XML, GIFT, Aiken, LaTeX, CSV or xlsx."),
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
        Literal["moodle", "gift", "aiken", "latex", "csv", "xlsx"] | None,
        typer.Option("--from", case_sensitive=False, help="Default: by each file's name."),
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="For files that are not UTF-8, such as windows-1252.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite existing files.")] = False,
    bank: BankOption = None,
) -> None:
    """Turn other programs' question files into YAML."""
    from qbank.importers import run
    from qbank.importers.destination import Destination
    from qbank.importers.entry import ImportJob

    try:
        "".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise typer.BadParameter(f"{encoding} is not a known encoding") from None
    place = Destination(output or EXPORTS / "imported", bank)
    job = ImportJob(
        encoding=encoding, first_is_right=first_is_right, solutions=solutions, root=root
    )
    result = run.import_files(files, place, job, source_format, force)

    _report(result.entries)
    for message in dict.fromkeys(job.notes):
        note(f"note: {message}")
    for path in dict.fromkeys(entry.path for entry in result.entries):
        print(f"{shown_path(path)}: {_account([e for e in result.entries if e.path == path])}")
    figures = sum(name.startswith("figures/") for name in result.files)
    written = counted(len(result.files) - figures, "file")
    written += f" and {counted(figures, 'figure')}" if figures else ""
    print(f"Wrote {written} to {shown_path(place.folder)}{', a new bank' * place.is_new}.")
    if any("figures" in entry.fields for entry in result.entries):
        print("To compile the TikZ pictures, run `qbank figures` in the bank.")
    for name in result.files:
        if Path(name).parent.name == "exams":
            print(f"To print the paper, run `qbank build-exam {Path(name).stem}` in the bank.")


def _report(entries: Sequence["Entry"]) -> None:
    noted: dict[str, list[str]] = {}
    for entry in entries:
        place = f"{shown_path(entry.included or entry.path)}:{entry.line}"
        if entry.left_out:
            note(f"{place}: left out {entry.name or entry.id}: {entry.left_out}")
            continue
        if entry.flaws:
            more = f" (and {len(entry.flaws) - 1} more)" if len(entry.flaws) > 1 else ""
            note(f"{place}: draft {entry.id}: {entry.flaws[0]}{more}")
        for message in entry.notes:
            noted.setdefault(message, []).append(entry.id)
    for message, ids in noted.items():
        more = f" and {len(ids) - _MOST_NAMED} more" if len(ids) > _MOST_NAMED else ""
        note(f"note: {message}: {', '.join(ids[:_MOST_NAMED])}{more}")


def _account(entries: Sequence["Entry"]) -> str:
    fates: Counter[str] = Counter()
    for entry in entries:
        fates["left out" if entry.left_out else "draft" if entry.flaws else "ready"] += entry.count
    joined = fates.total() - len(entries)
    return (
        f"{counted(fates.total(), 'question')}: {fates['ready']} ready, "
        f"{counted(fates['draft'], 'draft')}, {fates['left out']} left out"
        + f" (parts joined again: {len(entries)} in the bank)"
        * bool(joined)
    )
