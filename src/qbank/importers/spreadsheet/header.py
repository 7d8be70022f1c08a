"""Finding a sheet's header, and what to say when it does not explain the columns."""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from qbank.importers.entry import ImportJob
from qbank.importers.spreadsheet.cells import Row, keyword
from qbank.importers.spreadsheet.columns import ROLES, Columns, columns, named_places
from qbank.model.findings import QbankError, suggest

HEADER_WITHIN = 50
_HINTS = {
    "wrong": "incor|wrong|errad|sbagl|fals|fout|distra|bled|feil|fel",
    "answer": "corre|right|richtig|gabarito|giust|juist|popraw|ratt|key|clave",
    "option": "op[ctz]|altern|choi|scelta|keuze|first|second|third|[0-9]$",
    "answer ": "resp|risp|antw|svar|odpow|ans",
}
"""For the command that a refusal shows; nothing is read by them."""


def check_roles(job: ImportJob) -> None:
    for role, headers in job.columns.items():
        if role not in ROLES or not all(headers):
            raise QbankError(
                f"--column takes ROLE=HEADER, and '{role}' is no such pair; {suggest(role, ROLES)}"
            )


def find_header(rows: Sequence[Row], job: ImportJob) -> Row | None:
    def likeness(row: Row) -> tuple[int, int]:
        titled = sum(name[0] != "@" for name in named_places(row.cells, job.columns))
        return titled, columns(row.cells, job.columns).known

    best = max(islice(rows, HEADER_WITHIN), key=likeness, default=None)
    return best if best and columns(best.cells, job.columns).known else None


def no_header(path: Path, rows: Sequence[Row]) -> QbankError:
    widest = max(rows[:HEADER_WITHIN], key=lambda row: sum(map(bool, row.cells)), default=None)
    message = f"{path}: no header row with a column named Question; add one, as in "
    message += "Question,A,B,C,Answer"
    if widest is None or len(widest.cells) < 2:
        return QbankError(message)
    body = [row for row in rows if row.line > widest.line]
    return QbankError(f"{message}. {_naming(path, widest, body, columns(widest.cells, {}))}")


def check_columns(
    path: Path, header: Row, body: Sequence[Row], layout: Columns, job: ImportJob
) -> None:
    place = f"{path}:{header.line}"
    found = named_places(header.cells, job.columns)
    for name in (name for names in job.columns.values() for name in names if name not in found):
        titles = ", ".join(filter(None, header.cells))
        raise QbankError(f"{place}: no column is called '{name}'; the headers are {titles}")
    for rival in _filled(layout.rivals, body):
        raise QbankError(
            f"{place}: column {rival + 1}, '{header.cells[rival]}', means the same as an earlier "
            "one; keep one Question and one Answer, and name options A, B… Or give it another "
            f"role, as in --column option=@{rival + 1}"
        )
    unused = _filled(list(layout.unused), body)
    titles = ", ".join(header.cells[at] or f"column {at + 1}" for at in unused)
    naming = f" (not understood: {titles}). {_naming(path, header, body, layout)}" if unused else ""
    if "answer" in layout.roles:
        if job.first_is_right:
            job.notes.append(f"{place}: there is an answer column, so --first-is-right is not used")
        if len(unused) > 1 and _may_be_options(unused, body, layout):
            raise QbankError(f"{place}: some columns seem to hold options{naming}")
    elif layout.options and not job.first_is_right:
        raise QbankError(
            f"{place}: no column says which option is right. Add or name one Answer; or, if the "
            f"first option is always the right one, pass --first-is-right{naming}"
        )
    elif unused and not layout.options and layout.roles.keys().isdisjoint({"solution", "type"}):
        raise QbankError(f"{place}: no column is known to hold the answer{naming}")
    if unused:
        job.notes.append(
            f"{path}: columns with an unknown header are left out: {titles}; "
            "to keep one, name its role with --column"
        )


def _filled(places: Sequence[int], body: Sequence[Row]) -> list[int]:
    return [at for at in places if any(any(row.cells[at : at + 1]) for row in body)]


def _may_be_options(unused: Sequence[int], body: Sequence[Row], layout: Columns) -> bool:
    if layout.options or layout.distractors:
        return False
    answers = [(row, row.cells[layout.roles["answer"]]) for row in body]
    naming_one = sum(
        bool(re.fullmatch("[A-Ea-e]", answer)) or answer in (row.cells[at] for at in unused)
        for row, answer in answers
        if answer
    )
    hinted = [_hinted(layout.unused[at]) in ("wrong", "option") for at in unused]
    return 2 * naming_one > len(body) or sum(hinted) > 1


def _hinted(title: str) -> str:
    hints = (role for role, hint in _HINTS.items() if re.search(hint, keyword(title)))
    return next(hints, "").strip()


def _naming(path: Path, header: Row, body: Sequence[Row], layout: Columns) -> str:
    roles = {at: _hinted(layout.unused[at]) for at in _filled(list(layout.unused), body)}
    if "question" not in layout.roles and roles:
        longest = max(roles, key=lambda at: sum(len("".join(r.cells[at : at + 1])) for r in body))
        roles[longest] = "question"
    pairs = (
        f"{role or 'ROLE'}={title if _is_safe(title, header) else f'@{at + 1}'}"
        for at, role in roles.items()
        for title in [header.cells[at]]
    )
    options = "".join(f" --column {_quoted(pair)}" for pair in pairs)
    return (
        "You can say what each column holds: question, answer, option, wrong, points, solution, "
        f"topic or ignore. Check the roles in this command:\n  qbank import "
        f"{_quoted(str(path))}{options}"
    )


def _is_safe(title: str, header: Row) -> bool:
    """Whether it names one column, and means the same in double quotes to every shell."""
    return header.cells.count(title) == 1 and bool(re.fullmatch(r'[^"$`\\%!\n]{1,40}', title))


def _quoted(argument: str) -> str:
    return argument if re.fullmatch(r"[\w=./@-]+", argument) else f'"{argument}"'
