"""`qbank swap`."""

from pathlib import Path
from typing import Annotated

import typer

from qbank.api import swap as api
from qbank.api.banks import load_bank
from qbank.cli.build_exam import EngineOption, NoPdfOption, TemplateOption
from qbank.cli.common import BankOption
from qbank.cli.report import note, progress_line


def swap(
    exam: Annotated[Path, typer.Argument(metavar="EXAM", help="An exam's folder or manifest.")],
    id: Annotated[str, typer.Argument(metavar="ID", help="The question to take out.")],
    with_id: Annotated[
        str | None,
        typer.Option(
            "--with", metavar="ID", help="The question to put in. Default: one that fits."
        ),
    ] = None,
    variant: Annotated[
        int | None, typer.Option(metavar="K", help="Only in this variant. Default: in all.")
    ] = None,
    engine: EngineOption = None,
    template: TemplateOption = None,
    no_pdf: NoPdfOption = False,
    force: Annotated[
        bool, typer.Option("--force", help="Accept a changed key; replace edited or sat papers.")
    ] = False,
    bank: BankOption = None,
) -> None:
    """Replace one question of an exam by another that keeps every budget and rule."""
    swapped = api.swap(
        load_bank(bank, near=exam if exam.exists() else None),
        exam,
        id,
        with_id=with_id,
        variant=variant,
        engine=engine,
        template=template,
        pdf=not no_pdf,
        force=force,
        progress=progress_line("Printing"),
    )
    for message in swapped.notes:
        note(message)
    print(*swapped.swaps, sep="\n")
