"""`qbank build-exam`."""

from pathlib import Path
from typing import Annotated

import typer

from qbank.api import exams
from qbank.api.banks import load_bank
from qbank.api.exam_printing import Engine
from qbank.api.filters import Filters
from qbank.cli.common import BankOption, with_filters
from qbank.cli.marksheet import EncodingOption
from qbank.cli.report import note, progress_line, shown_path
from qbank.model.numbers import counted, exact

EngineOption = Annotated[
    Engine | None,
    typer.Option(case_sensitive=False, help="Makes the PDFs. Default: auto, or as before."),
]
TemplateOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Templates that replace the built-in ones.")
]
NoPdfOption = Annotated[bool, typer.Option("--no-pdf", help="Write all but the PDFs.")]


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
        typer.Option(
            metavar="PATH", help="Keep out the questions of this exam, or folder of exams."
        ),
    ] = None,
    weak: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Draw weak concepts first, by a student's progress.json."
        ),
    ] = None,
    variant: Annotated[
        int | None, typer.Option(metavar="K", help="Print only this variant of EXAM again.")
    ] = None,
    font_size: Annotated[
        int | None, typer.Option(metavar="PT", help="Add large print, from 14 to 24 pt.")
    ] = None,
    merge: Annotated[
        bool, typer.Option("--merge", help="Also write all papers as one PDF, exams.pdf.")
    ] = False,
    answer_sheet: Annotated[
        bool, typer.Option("--answer-sheet", help="Add answer sheets for `qbank scan`.")
    ] = False,
    id_digits: Annotated[
        int | None, typer.Option(metavar="N", help="Digits of a student's number on the sheets.")
    ] = None,
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Print a named sheet for each student.")
    ] = None,
    encoding: EncodingOption = None,
    engine: EngineOption = None,
    template: TemplateOption = None,
    no_pdf: NoPdfOption = False,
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
        weak=weak,
        variant=variant,
        font_size=font_size,
        merge=merge,
        answer_sheet=answer_sheet,
        id_digits=id_digits,
        roster=roster,
        encoding=encoding,
        engine=engine,
        template=template,
        pdf=not no_pdf,
        force=force,
        output=output,
        progress=progress_line("Printing"),
        **filters,
    )
    for message in exam.notes:
        note(message)
    first = exam.papers[0]
    papers = counted(len(exam.papers), "variant") if variant is None else f"variant {first.name}"
    size = f"{papers} of {counted(first.points, 'point')}"
    if first.bonus_points:
        size += f" and {exact(first.bonus_points)} as a bonus"
    if font_size:
        size += f", with large print in exam-{'…' if exam.papers[1:] else first.name}-{font_size}pt"
    print(f"{shown_path(exam.folder)}: {size}, seed {exam.seed}", *exam.overlap, sep="\n")
