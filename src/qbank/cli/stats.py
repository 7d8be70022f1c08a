"""`qbank stats`."""

import sys
from typing import Annotated, Literal

import typer

from qbank.api.banks import load_bank
from qbank.api.filters import Filters, filter_of
from qbank.cli.common import BankOption, with_filters
from qbank.cli.report import is_colourful
from qbank.model.numbers import counted


@with_filters
def stats(
    style: Annotated[
        Literal["text", "json"],
        typer.Option("--format", case_sensitive=False, help="How to print the figures."),
    ] = "text",
    bank: BankOption = None,
    *,
    filters: Filters,
) -> None:
    """Show what the bank covers, where it is thin, how well guessing pays, and recorded results."""
    from qbank.api.stats import bank_stats
    from qbank.stats.report import as_json, as_lines

    loaded, wanted = load_bank(bank), filter_of(filters)
    found = bank_stats(loaded, **filters)
    if style == "json":
        import json

        print(json.dumps(as_json(found), indent=2, ensure_ascii=False))
        return

    count, points = found.total.questions, found.total.points
    title = f"{loaded.settings.course}{f' ({wanted})' if wanted else ''}: "
    title += f"{counted(count, 'question')}, {counted(points, 'point')}"
    title += f"; {found.secret} secret" if found.secret else ""
    title += f"; {counted(found.drafts, 'draft')} not counted" if found.drafts else ""
    colour = is_colourful(sys.stdout)
    for line, is_heading in [(title, True), *as_lines(found)]:
        line = "".join(char if char.isprintable() or char == "\n" else " " for char in line)
        print(f"\x1b[1m{line}\x1b[0m" if colour and is_heading else line)
