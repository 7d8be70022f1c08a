"""`qbank mark`."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from qbank.cli.common import BankOption
from qbank.cli.marksheet import EncodingOption, ExamArgument, RosterOption
from qbank.cli.report import note, progress_line, shown_path
from qbank.model.numbers import counted

if TYPE_CHECKING:
    from qbank.api.marking import MarkedClass

_MOST_LINES = 50


def mark(
    exam: ExamArgument,
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE]...",
            help="Responses, as CSV or xlsx. Default: the marksheet, the scans, and the files "
            "of the last run.",
        ),
    ] = None,
    roster: RosterOption = None,
    void: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Take a question, or ID/PART, out of the totals."),
    ] = None,
    unvoid: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Undo an earlier --void.")
    ] = None,
    feedback: Annotated[
        bool, typer.Option("--feedback", help="Write a PDF for each student.")
    ] = False,
    secret: Annotated[
        bool, typer.Option("--secret", help="Show secret questions in the feedback.")
    ] = False,
    record: Annotated[
        bool, typer.Option("--record", help="Keep the questions' statistics in the bank.")
    ] = False,
    style: Annotated[
        Literal["text", "json"],
        typer.Option("--format", case_sensitive=False, help="How to print the summary."),
    ] = "text",
    encoding: EncodingOption = None,
    force: Annotated[
        bool, typer.Option("--force", help="Accept changed papers; replace others' files.")
    ] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIR", help="Default: EXAM.")
    ] = None,
    bank: BankOption = None,
) -> None:
    """Mark a class: totals, gradebook files, feedback, and which questions were bad."""
    from qbank.api.banks import load_bank
    from qbank.api.marking import mark_class

    marked = mark_class(
        load_bank(bank, near=exam if exam.exists() else None),
        exam,
        files or (),
        roster=roster,
        void=void or (),
        unvoid=unvoid or (),
        feedback=feedback,
        secret=secret,
        record=record,
        encoding=encoding,
        force=force,
        output=output,
        progress=progress_line("Feedback"),
    )
    seen: Counter[str] = Counter()
    for notice in marked.notices:
        seen[notice.kind] += 1
        if seen[notice.kind] <= _MOST_LINES:
            note(str(notice))
    for kind, count in seen.items():
        if count > _MOST_LINES:
            note(f"{kind}: {count - _MOST_LINES} more, which --format json lists")
    for message in marked.notes:
        note(message)
    if style == "json":
        print(json.dumps(_as_json(marked), indent=2, ensure_ascii=False))
    else:
        for line in _as_lines(marked):
            print("".join(char if char.isprintable() else " " for char in line))
    if seen["error"]:
        raise typer.Exit(1)


def _as_lines(marked: "MarkedClass") -> Iterator[str]:
    regraded = sum(", grade " in line for line in marked.changes)
    yield from _listing("Rulings in force:", marked.rulings, _MOST_LINES)
    yield from _listing("Changed since the last run:", marked.changes, max(regraded, _MOST_LINES))
    yield from _listing("To act on:", marked.advice, _MOST_LINES)
    summary, everyone = marked.summary, len(marked.results)
    line = f"Marked {summary.points.n} of {counted(everyone, 'student')}"
    if summary.points.mean is not None:
        line += f": mean {summary.points.mean:.2f} points ({summary.percent.mean:.1f}%)"
    line += "" if summary.points.sd is None else f", SD {summary.points.sd:.2f}"
    line += "" if summary.alpha is None else f", alpha {summary.alpha:.2f}"
    yield f"{line}."
    place = "this folder" if marked.folder.samefile(".") else shown_path(marked.folder)
    yield f"Wrote marks.csv, report.html and the gradebook files to {place}."


def _listing(heading: str, lines: Sequence[str], most: int) -> Iterator[str]:
    if lines:
        yield heading
        yield from (f"  {line}" for line in lines[:most])
    if len(lines) > most:
        yield f"  and {len(lines) - most} more, which --format json lists"


def _as_json(marked: "MarkedClass") -> dict[str, object]:
    summary = marked.summary
    return {
        "students": summary.points.n,
        "not_marked": [result.student.id for result in marked.results if not result.total],
        "mean": summary.points.mean,
        "sd": summary.points.sd,
        "alpha": summary.alpha,
        "why_no_alpha": summary.why_no_alpha,
        "standard_error": summary.standard_error,
        "percent": asdict(summary.percent),
        "variants": {name: asdict(own) for name, own in summary.variants.items()},
        "advice": marked.advice,
        "rulings": marked.rulings,
        "changes": marked.changes,
        "notices": list(map(vars, marked.notices)),
    }
