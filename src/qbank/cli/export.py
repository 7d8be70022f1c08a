"""`qbank export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from qbank.api import exports
from qbank.api.banks import load_bank
from qbank.api.filters import Filters
from qbank.cli.common import EXPORTS, BankOption, with_filters
from qbank.cli.report import note, print_findings, shown_path
from qbank.write.targets import TARGETS


@with_filters
def export(
    target: Annotated[str, typer.Argument(metavar="|".join(TARGETS), show_default=False)],
    exam: Annotated[
        Path | None, typer.Option(metavar="EXAM", help="Export this drawn exam.")
    ] = None,
    variant: Annotated[
        int | None,
        typer.Option(min=1, help="The variant of --exam. Default: the first; moodle-quiz: all."),
    ] = None,
    blueprint: Annotated[
        Path | None,
        typer.Option(metavar="NAME", help="moodle-quiz: draw a new exam for every attempt."),
    ] = None,
    instances: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=exports.MAX_INSTANCES,
            help="Copies of each question that has random numbers.",
        ),
    ] = None,
    seed: Annotated[str, typer.Option(help="Gives other numbers and orders.")] = "",
    secret: Annotated[
        bool, typer.Option("--secret", help="Put secret questions into a file for teachers.")
    ] = False,
    unfit: Annotated[
        exports.Unfit,
        typer.Option(case_sensitive=False, help="For questions that would be marked differently."),
    ] = "refuse",
    hold_marks: Annotated[
        bool, typer.Option("--hold-marks", help="html with --exam: no marks until the end.")
    ] = False,
    solutions: Annotated[
        bool, typer.Option("--solutions", help="docx with --exam: its solutions instead.")
    ] = False,
    engine: Annotated[exports.Engine, typer.Option(case_sensitive=False, help="For pdf.")] = "auto",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Default: in exports/.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace a file that qbank did not write.")
    ] = False,
    bank: BankOption = None,
    *,
    filters: Filters,
) -> None:
    """Write a quiz or questions for a learning platform, or cards, a page or a document."""
    result = exports.export(
        load_bank(bank, near=exam),
        target.lower(),
        exam=exam,
        variant=variant,
        blueprint=blueprint,
        instances=instances,
        seed=seed,
        secret=secret,
        unfit=unfit,
        hold_marks=hold_marks,
        solutions=solutions,
        engine=engine,
        output=output,
        folder=EXPORTS,
        force=force,
        **filters,
    )
    assert result.path
    print_findings(result.losses, sys.stderr)
    for message in result.notes:
        note(message)
    print(f"{shown_path(result.path)}: {result.summary}")
