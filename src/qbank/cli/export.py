"""`qbank export`."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated, Literal

import typer

from qbank.cli.common import EXPORTS, BankOption, filtered, open_bank, with_filters
from qbank.cli.report import note, print_findings, shown_path
from qbank.model.filters import Filter
from qbank.model.findings import QbankError
from qbank.output import write_whole
from qbank.write.job import Export, ExportJob

MAX_INSTANCES = 1000
_TARGETS = {
    "moodle": ("qbank.write.moodle.export", "moodle.xml"),
    "anki": ("qbank.write.anki.export", "anki.csv"),
    "html": ("qbank.write.html.export", "practice.html"),
    "pdf": ("qbank.pdf.catalogue", "catalogue.pdf"),
}
"""The module whose `export` writes each target, and how its file's name ends."""


@with_filters
def export(
    target: Annotated[
        Literal["moodle", "anki", "html", "pdf"], typer.Argument(case_sensitive=False)
    ],
    exam: Annotated[
        Path | None, typer.Option(metavar="MANIFEST", help="Export this drawn exam.")
    ] = None,
    variant: Annotated[
        int | None, typer.Option(min=1, help="The variant of --exam. Default: the first.")
    ] = None,
    instances: Annotated[
        int | None,
        typer.Option(
            min=1, max=MAX_INSTANCES, help="Copies of each question that has random numbers."
        ),
    ] = None,
    seed: Annotated[str, typer.Option(help="Gives other numbers and orders.")] = "",
    hold_marks: Annotated[
        bool, typer.Option("--hold-marks", help="html with --exam: no marks until the end.")
    ] = False,
    engine: Annotated[
        Literal["auto", "latex", "typst"], typer.Option(case_sensitive=False, help="For pdf.")
    ] = "auto",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Default: in exports/.")
    ] = None,
    bank: BankOption = None,
    *,
    wanted: Filter,
) -> None:
    """Write Moodle XML, an Anki deck, a practice page or a PDF catalogue."""
    if exam and wanted:
        raise typer.BadParameter("--exam exports the whole exam, so it takes no filters")
    if variant and not exam:
        raise typer.BadParameter("--variant goes with --exam")
    if exam and (instances or seed):
        raise typer.BadParameter("--exam is drawn already, so it takes no --instances or --seed")
    if hold_marks and not (exam and target == "html"):
        raise typer.BadParameter("--hold-marks goes with html and --exam")
    loaded = open_bank(bank, exam)
    for_students = target != "moodle"
    paper = None
    if exam:
        from qbank.assemble.replay import load_paper

        paper = load_paper(exam, loaded, variant or 1)
        questions = tuple(item.question for item in paper.items)
        if for_students and (secret := [q.id for q in questions if q.secret]):
            raise QbankError(
                f"this exam has secret questions ({', '.join(secret)}), which never go into "
                f"an export to {target}; once it has been held, remove their `secret: true`"
            )
        name = f"{paper.blueprint.name}-{paper.name}"
    else:
        matching = filtered(loaded.questions, wanted)
        questions = tuple(q for q in matching if not (for_students and q.secret))
        if not questions:
            cause = f"none matches ({wanted})" if wanted else "the bank has no finished one"
            if matching or any(map(wanted.matches, loaded.drafts)):
                cause = f"all that match are {'secret' if matching else 'drafts'}"
            raise QbankError(f"there is no question to export: {cause}")
        name = loaded.settings.id

    module, ending = _TARGETS[target]
    path = output or EXPORTS / f"{name}-{ending}"
    if path.suffix.lower() in (".yaml", ".yml", ".json"):
        raise typer.BadParameter(f"{path} would pass for a bank file or manifest")
    job = ExportJob(loaded, questions, paper, instances, seed, hold_marks, engine)
    result: Export = import_module(module).export(job)
    write_whole(path, result.content)
    print_findings(result.losses, sys.stderr)
    for message in result.notes:
        note(message)
    print(f"{shown_path(path)}: {result.summary}")
