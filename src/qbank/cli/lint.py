"""`qbank lint`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from qbank.cli.common import BankOption
from qbank.cli.report import full_message, note, print_findings, shown_path, stops_builds
from qbank.linter.banks import banks_of, banks_with_deletions, unread
from qbank.model.findings import Finding, QbankError
from qbank.model.numbers import counted, some
from qbank.read.layout import bank_files, choose_root


def lint(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...", help="Files or folders; their whole banks are checked."
        ),
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    style: Annotated[
        Literal["text", "json", "github"],
        typer.Option("--format", case_sensitive=False, help="How to print the findings."),
    ] = "text",
    deleted: Annotated[
        bool,
        typer.Option(
            "--deleted", help="For hooks: also check banks that lose a file in the staged commit."
        ),
    ] = False,
    bank: BankOption = None,
) -> None:
    """Check a bank for errors, and for what would embarrass you in the exam hall."""
    roots = _roots(paths or [], bank, deleted)
    findings: list[Finding] = []
    questions = blueprints = 0
    for root in roots:
        from qbank.linter.cached import lint_changes

        report = lint_changes(root)
        findings += report.findings
        questions += report.questions
        blueprints += report.blueprints

    if paths and (skipped := unread(paths, roots)):
        note(
            f"Skipped {some(map(str, skipped))}. A bank is read from the .yaml and .yml files "
            "under its qbank.yaml, apart from hidden ones and exports/, and the figures they name."
        )
    for path in (path for root in roots for path in bank_files(root).misnamed):
        note(f"Skipped {path.name}. Save it as plain text, with a name that ends in .yaml.")
    errors = sum(finding.severity == "error" for finding in findings)
    tally = {"error": errors, "warning": len(findings) - errors}
    summary = " and ".join(counted(n, noun) for noun, n in tally.items() if n) or "No findings"
    if not roots:
        summary = "Nothing to check: no file belongs to a bank (a folder with a qbank.yaml)"
    elif not errors:
        summary += f" in {counted(questions, 'question')} and {counted(blueprints, 'blueprint')}"
    if len(roots) > 1:
        summary += f" ({len(roots)} banks)"
    if stops := sum(map(stops_builds, findings)):
        summary += f"; {counted(stops, 'warning')} will stop builds and exports"
    _print(findings, f"{summary}.", style)
    if errors or (strict and findings):
        raise typer.Exit(1)


def _roots(paths: list[Path], bank: Path | None, deleted: bool) -> list[Path]:
    roots = banks_of(paths) + (banks_with_deletions() if deleted else [])
    if bank or not (paths or deleted):
        roots.insert(0, choose_root(bank, None))
    if not (roots or deleted) and all(path.is_dir() for path in paths):
        raise QbankError(
            f"there is no bank in {', '.join(map(str, paths))}: a bank is a folder with a "
            "qbank.yaml, and `qbank init` starts one"
        )
    return list(dict.fromkeys(root.resolve() for root in roots))


def _print(findings: list[Finding], summary: str, style: str) -> None:
    if style == "json":
        import json

        print(json.dumps(list(map(_record, findings)), indent=2, ensure_ascii=False))
        note(summary)
        return
    if style == "github":
        for finding in findings:
            print(_annotation(finding))
    else:
        print_findings(findings, sys.stdout)
    print(summary)


def _record(finding: Finding) -> dict[str, object]:
    return {
        "path": Path(shown_path(finding.span.path)).as_posix(),
        "line": finding.span.line,
        "column": finding.span.column,
        "severity": finding.severity,
        "stops": finding.stops,
        "rule": finding.rule,
        "id": finding.id,
        "message": finding.message,
        "help": finding.help,
    }


def _annotation(finding: Finding) -> str:
    """A workflow command of GitHub Actions, escaped so that a bank can't issue one of its own."""
    in_message = {ord(char): f"%{ord(char):02X}" for char in "%\r\n"}
    in_property = {ord(char): f"%{ord(char):02X}" for char in "%\r\n:,"}
    record = _record(finding)
    names = {"file": "path", "line": "line", "col": "column", "title": "rule"}
    place = ",".join(f"{n}={str(record[key]).translate(in_property)}" for n, key in names.items())
    owner = f"{finding.id}: " if finding.id else ""
    message = f"{owner}{full_message(finding)}\n{finding.help}".strip()
    return f"::{finding.severity} {place}::{message.translate(in_message)}"
