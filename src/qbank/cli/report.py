"""Printing findings and notes."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TextIO

from qbank.model.findings import Finding
from qbank.model.source import NOWHERE

_EXCERPT_WIDTH = 110
_COLOURS = {"error": "1;31", "warning": "1;33", "dim": "2", "bold": "1"}
# An author's control characters must not steer the reader's terminal.
_PRINTABLE = dict.fromkeys([*range(10), *range(11, 32), *range(127, 160)], " ")


def is_colourful(stream: TextIO) -> bool:
    if not stream.isatty() or os.environ.get("NO_COLOR"):
        return False
    if os.name != "nt":
        return True
    from rich.console import Console

    return not Console(file=stream).legacy_windows  # An old console would print the codes.


def shown_path(path: Path) -> str:
    """Relative to the working folder, if it lies there. Windows takes slashes too."""
    here = Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def note(message: str) -> None:
    print(message.translate(_PRINTABLE), file=sys.stderr)


def print_written(files: Mapping[Path, bool]) -> None:
    for path, is_new in files.items():
        if is_new:
            print(f"wrote {shown_path(path)}")
        else:
            note(f"kept {shown_path(path)}, which exists already")


def progress_line(doing: str) -> Callable[[int, int], None] | None:
    """Draws a bar on one line of a terminal, and clears it at the end."""

    def show(done: int, total: int) -> None:
        line = f"{doing} [{'#' * (30 * done // max(total, 1)):<30}] {done}/{total}"
        print(line if done < total else " " * len(line), end="\r", file=sys.stderr, flush=True)

    return show if sys.stderr.isatty() else None


def print_findings(findings: Iterable[Finding], stream: TextIO) -> None:
    colour = is_colourful(stream)
    for finding in findings:
        print(finding_text(finding, colour), file=stream)


def stops_builds(finding: Finding) -> bool:
    return finding.stops and finding.severity == "warning"


def full_message(finding: Finding) -> str:
    return f"{finding.message} (stops builds)" if stops_builds(finding) else finding.message


def finding_text(finding: Finding, colour: bool = False) -> str:
    def paint(style: str, text: str) -> str:
        text = text.translate(_PRINTABLE)
        return f"\x1b[{_COLOURS[style]}m{text}\x1b[0m" if colour and style else text

    span = finding.span
    owner = f" {finding.id}:" if finding.id else ""
    headline = paint(finding.severity, f"{finding.severity}[{finding.rule}]")
    headline += paint("", f"{owner} {full_message(finding)}")
    if span is not NOWHERE:
        place = f"{shown_path(span.path)}:{span.line}:{span.column}:"
        headline = f"{paint('bold', place)} {headline}"
    if not span.source.text:
        return headline + (paint("", f"\n  {finding.help}") if finding.help else "")

    line, column = span.line_text, span.column - 1
    if (cut := column - _EXCERPT_WIDTH // 2) > 0 and len(line) > _EXCERPT_WIDTH:
        line, column = "…" + line[cut:], column - cut + 1
    if len(line) > _EXCERPT_WIDTH:
        line = line[:_EXCERPT_WIDTH] + "…"
    carets = "^" * max(1, min(span.end - span.start, len(line) - column))
    gutter = f"{span.line:>4} | "
    margin = paint("dim", "| ".rjust(len(gutter)))
    fits = column + len(carets) + len(finding.help) < _EXCERPT_WIDTH or not finding.help
    help = (" " if fits else f"\n{margin}") + paint("", finding.help)
    pointer = f"{margin}{' ' * column}{paint(finding.severity, carets)}{help}"
    return f"{headline}\n{paint('dim', gutter)}{paint('', line)}\n{pointer.rstrip()}"
