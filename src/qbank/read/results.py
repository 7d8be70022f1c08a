"""The files in a bank's results/ folder."""

import json
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import TypedDict

from qbank.model.bank import Bank
from qbank.model.findings import QbankError
from qbank.model.questions import Question
from qbank.model.results import FLAWS, Figures, History, Results, Use
from qbank.read.layout import is_inside
from qbank.stored import read_stored, refuse_damaged

FOLDER = "results"
FORMAT = 1
_FIX = "Restore it from git, or delete it and run `qbank mark EXAM --record` again"
_FLAWS = {str(flaw): flaw for flaw in FLAWS}


class _Figures(TypedDict):
    n: int
    facility: float | int | None
    discrimination: float | int | None
    flaw: str | None


class _Question(_Figures):
    id: str
    version: str
    sample: dict[str, str]
    numbers: list[dict[str, str]]
    parts: dict[str, _Figures]


class _File(TypedDict):
    format: int
    bank: str
    date: str
    papers: list[str]
    students: int
    questions: list[_Question]


def read_results(path: Path) -> Results:
    """Raises QbankError if the file is damaged."""
    stored = read_stored(path, _File, FORMAT, _FIX)

    def figures(row: _Figures) -> Figures:
        facility, r = row["facility"], row["discrimination"]
        if row["n"] < 0 or not all(-100 <= (share or 0) <= 1 for share in (facility, r)):
            refuse_damaged(path, "a figure is out of range", _FIX)
        flaw = _FLAWS.get(row["flaw"] or "")
        return Figures(n=row["n"], facility=facility, discrimination=r, flaw=flaw)

    uses = [
        Use(
            exam=path.stem,
            date=stored["date"],
            id=row["id"],
            version=row["version"],
            sample=row["sample"],
            numbers=row["numbers"],
            parts={"": figures(row)} | {id: figures(part) for id, part in row["parts"].items()},
        )
        for row in stored["questions"]
    ]
    return Results(
        name=path.stem,
        date=stored["date"],
        bank=stored["bank"],
        papers=stored["papers"],
        students=stored["students"],
        uses=uses,
    )


def encoded(results: Results) -> bytes:
    """With a line for each question, which keeps a diff short."""
    lines = [
        json.dumps(
            {"id": use.id, **vars(use.parts[""])}
            | {"version": use.version, "sample": use.sample, "numbers": use.numbers}
            | {"parts": {id: vars(part) for id, part in use.parts.items() if id}},
            ensure_ascii=False,
        )
        for use in results.uses
    ]
    facts = {name: getattr(results, name) for name in ("bank", "date", "students", "papers")}
    head = json.dumps({"format": FORMAT, **facts}, ensure_ascii=False).removesuffix("}")
    return (f'{head},\n "questions": [\n  ' + ",\n  ".join(lines) + "\n ]}\n").encode()


def recorded_files(root: Path) -> list[Path]:
    found = sorted(path for path in (root / FOLDER).glob("[!.]*.json") if path.is_file())
    if outside := [path for path in found if not is_inside(path, root)]:
        raise QbankError(f"{outside[0]} is a link to a file outside the bank; copy the file in")
    return found


def histories(bank: Bank, questions: Iterable[Question] | None = None) -> dict[str, History]:
    """By id, for those that have been used. Raises QbankError if a file is damaged."""
    uses: dict[str, list[Use]] = defaultdict(list)
    for results in sorted(map(read_results, recorded_files(bank.root)), key=lambda one: one.date):
        for use in results.uses:
            uses[use.id.casefold()].append(use)
    found = {}
    for question in bank.questions if questions is None else questions:
        if own := uses.get(question.id.casefold()):
            current = [use for use in own if use.is_of(question)]
            found[question.id] = History(last=own[-1], telling=current or own, is_old=not current)
    return found


def facilities(bank: Bank) -> dict[str, Fraction]:
    """By id, for the questions that have figures and have not been edited since."""
    return {
        id: history.facility
        for id, history in histories(bank).items()
        if history.facility is not None and not history.is_old
    }
