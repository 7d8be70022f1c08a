"""Writing the file that markers fill in, and what that shares with marking it."""

from collections.abc import Sequence
from pathlib import Path

from qbank.api.banks import AnyPath
from qbank.api.exams import Exam, load_exam
from qbank.grade import folder as memories
from qbank.grade import marksheet as sheets
from qbank.grade.responses import VARIANT, Reader
from qbank.grade.roster import Student, read_roster
from qbank.grade.scheme import Scheme
from qbank.model.bank import Bank
from qbank.model.findings import QbankError, UsageError
from qbank.output import write_whole

USUAL_NAMES = ("marksheet.xlsx", "marksheet.csv")


def exam_to_mark(exam: AnyPath, bank: Bank) -> Exam:
    """With today's keys."""
    try:
        return load_exam(exam, bank, accept_changed_keys=True)
    except QbankError as error:
        message = error.message.replace("printed again", "marked")
        raise QbankError(message, error.findings) from error


def class_list(exam: Exam, roster: AnyPath | None, encoding: str | None) -> list[Student]:
    """The roster that is named, or else the one that the exam's folder remembers."""
    if roster is None:
        return memories.remembered_roster(exam.folder)
    return read_roster(Path(roster), encoding)


def marksheet(
    bank: Bank,
    exam: AnyPath,
    *,
    roster: AnyPath | None = None,
    encoding: str | None = None,
    force: bool = False,
    output: AnyPath | None = None,
) -> Path:
    """Write a workbook or CSV file with a column for each thing to mark, and return its path.

    Raises QbankError, and then writes nothing.
    """
    opened = exam_to_mark(exam, bank)
    path = opened.folder / USUAL_NAMES[0] if output is None else Path(output)
    writers = {".xlsx": sheets.as_workbook, ".csv": sheets.as_text}
    if path.suffix.lower() not in writers:
        raise UsageError("-o names a file that ends in .xlsx or .csv")
    memory = memories.recall(opened.folder)
    schemes = [Scheme(paper) for paper in opened.papers]
    students = class_list(opened, roster, encoding)
    if path.exists() and not force and not _is_blank(path, schemes, students):
        raise QbankError(
            f"{path} exists, and is not an empty marksheet of this exam; "
            "choose another name with -o, or replace it with --force"
        )
    content = writers[path.suffix.lower()](schemes, students)
    memories.keep_file_private(path, opened.folder)
    write_whole(path, content)
    # Once responses have been marked, only `mark --force` accepts other papers for them.
    if not memory["key"]:
        memory["papers"] = {paper.name: paper.full_name for paper in opened.papers}
    memories.remember(opened.folder, memory, students)
    return path


def _is_blank(path: Path, schemes: Sequence[Scheme], students: Sequence[Student]) -> bool:
    reader = Reader(schemes)
    try:
        reader.read(path)
    except QbankError:
        return False
    printed = {student.id: {VARIANT: student.variant} for student in students}
    return not reader.notices and all(
        script.entries in ({}, printed.get(script.id)) for script in reader.scripts.values()
    )
