"""`qbank build-exam`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from qbank.api import exams
from qbank.api.banks import load_bank
from qbank.api.exam_folder import Engine
from qbank.api.filters import Filters
from qbank.cli.common import BankOption, with_filters
from qbank.cli.report import note, shown_path
from qbank.model.numbers import counted, exact


@with_filters
def build_exam(
    origin: Annotated[
        Path | None,
        typer.Argument(
            metavar="[BLUEPRINT | EXAM]",
            help="A name under exams/, a blueprint file, or an exam's folder to print again.",
        ),
    ] = None,
    points: Annotated[
        str | None, typer.Option(metavar="N", help="Draw this many points, without a blueprint.")
    ] = None,
    variants: Annotated[
        int | None, typer.Option(min=1, max=exams.MAX_VARIANTS, help="How many papers. Default: 1.")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="S", help="Repeats a draw. Default: a fresh one.")
    ] = None,
    same_questions: Annotated[
        bool, typer.Option("--same-questions", help="Vary only order and numbers.")
    ] = False,
    avoid: Annotated[
        list[Path] | None,
        typer.Option(metavar="EXAM", help="Count this exam's questions as used. Repeatable."),
    ] = None,
    engine: Annotated[Engine, typer.Option(case_sensitive=False, help="Makes the PDFs.")] = "auto",
    template: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Templates that replace the built-in ones.")
    ] = None,
    no_pdf: Annotated[bool, typer.Option("--no-pdf", help="Write all but the PDFs.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Accept a changed key; replace other or edited papers.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="Default: exports/NAME-SEED, or EXAM."),
    ] = None,
    bank: BankOption = None,
    *,
    filters: Filters,
) -> None:
    """Draw exams that meet their points exactly, and print them with solutions and a key."""
    exam = exams.build_exam(
        load_bank(bank, near=origin if origin and origin.exists() else None),
        origin,
        points=points,
        variants=variants,
        seed=seed,
        same_questions=same_questions,
        avoid=avoid or (),
        engine=engine,
        template=template,
        pdf=not no_pdf,
        force=force,
        output=output,
        progress=_show_progress if sys.stderr.isatty() else None,
        **filters,
    )
    for message in exam.notes:
        note(message)
    size = f"{counted(len(exam.papers), 'variant')} of {exact(exam.papers[0].points)} points"
    print(f"{shown_path(exam.folder)}: {size}, seed {exam.seed}", *exam.overlap, sep="\n")


def _show_progress(done: int, total: int) -> None:
    line = f"Printing {done}/{total}"
    print(line if done < total else " " * len(line), end="\r", file=sys.stderr, flush=True)
