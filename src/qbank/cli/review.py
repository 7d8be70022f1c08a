"""`qbank review`."""

from contextlib import suppress
from typing import Annotated

import typer

from qbank.cli.common import BankOption
from qbank.cli.marksheet import EncodingOption, ExamArgument, RosterOption
from qbank.cli.report import note, shown_path


def review(
    exam: ExamArgument,
    roster: RosterOption = None,
    encoding: EncodingOption = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="Default: the first free one from 8700."),
    ] = None,
    open_browser: Annotated[
        bool, typer.Option("--open", help="Open the page in your browser.")
    ] = False,
    bank: BankOption = None,
) -> None:
    """Settle doubtful rows and names, and mark written answers, on a page on this computer."""
    from qbank.api.banks import load_bank
    from qbank.api.review import Review
    from qbank.preview.server import listen
    from qbank.review.site import Site

    opened = Review(
        exam,
        load_bank(bank, near=exam if exam.exists() else None),
        roster=roster,
        encoding=encoding,
    )
    for line in opened.notes:
        note(line)
    with suppress(KeyboardInterrupt), listen(Site(opened).respond, port, secret=True) as server:
        print(server.url, flush=True)
        note(f"Each decision is saved at once. Ctrl-C stops; then: qbank mark {shown_path(exam)}")
        if open_browser:
            typer.launch(server.url)
        server.serve_forever()
