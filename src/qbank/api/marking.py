"""Marking a class."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from qbank.api.banks import AnyPath
from qbank.api.exam_printing import Progress
from qbank.api.exams import Exam
from qbank.api.marksheet import USUAL_NAMES, class_list, exam_to_mark
from qbank.grade import files as tables
from qbank.grade import folder as memories
from qbank.grade import rulings
from qbank.grade.advice import advise
from qbank.grade.analysis import Item, analyse
from qbank.grade.marks import Result, mark_scripts
from qbank.grade.notices import Notice
from qbank.grade.record import recorded
from qbank.grade.report import SIGNATURE, report
from qbank.grade.responses import Reader
from qbank.grade.scheme import Scheme
from qbank.grade.summary import Summary, summarise
from qbank.grade.table import as_csv
from qbank.model.bank import Bank
from qbank.model.findings import QbankError, UsageError
from qbank.model.numbers import counted, some
from qbank.output import check_replaceable, write_whole
from qbank.publish import publishing

_SCANNED = "responses.csv"
_SIGNATURES = {
    "marks.csv": ",".join(tables.MARKS).encode(),
    "items.csv": ",".join(tables.ITEMS).encode(),
    "report.html": SIGNATURE,
    "moodle-grades.csv": b" (percent)",
    "canvas-grades.csv": b"Points Possible,,,,,",
}


@dataclass(frozen=True, kw_only=True)
class MarkedClass:
    folder: Path
    """Where the files were written."""
    results: Sequence[Result]
    items: Sequence[Item]
    summary: Summary
    notices: Sequence[Notice]
    """About scripts."""
    advice: Sequence[str]
    """About questions and variants."""
    rulings: Sequence[str]
    """What is void, and each key that has been corrected."""
    changes: Sequence[str]
    """Whose total differs from that of the last run."""
    notes: Sequence[str]


def mark_class(
    bank: Bank,
    exam: AnyPath,
    files: AnyPath | Sequence[AnyPath] = (),
    *,
    roster: AnyPath | None = None,
    void: str | Sequence[str] = (),
    unvoid: str | Sequence[str] = (),
    feedback: bool = False,
    secret: bool = False,
    record: bool = False,
    encoding: str | None = None,
    force: bool = False,
    output: AnyPath | None = None,
    progress: Progress | None = None,
) -> MarkedClass:
    """Mark responses by today's key, and write marks, gradebook files and the report.

    A fault in one script is among the `notices`. Any other raises QbankError.
    """
    if secret and not feedback:
        raise UsageError("--secret is for --feedback")
    opened = exam_to_mark(exam, bank)
    home, papers = opened.folder, opened.papers
    folder = home if output is None else Path(output)
    memory = memories.recall(home)
    if (changed := memories.other_papers(memory, papers)) and not force:
        raise QbankError(
            f"variant {some(changed)} in {home} is no longer the paper that it was when marking "
            "began. If the responses are to today's papers, add --force"
        )
    students = class_list(opened, roster, encoding)
    voided = rulings.voided(papers, memory["void"], _listed(void), _listed(unvoid))
    schemes = [Scheme(paper, voided) for paper in papers]
    rulings.check_something_counts(schemes)
    notes = list(opened.notes)
    named = [files] if isinstance(files, str | PathLike) else files
    own, paths = _inputs(opened, list(map(Path, named)), memory["files"], notes)
    _guard_outputs(folder, [*paths, *([Path(roster)] if roster else [])], force)

    reader = Reader(schemes, encoding)
    for path in paths:
        reader.read(path)
    results, notices = mark_scripts(schemes, reader.scripts, students)
    notices = sorted([*reader.notices, *notices], key=lambda notice: notice.urgency)
    items = analyse(results)
    summary, advice = summarise(results, items), advise(items)
    in_force = [*(f"{name} is void" for name in voided), *opened.changed_keys]
    gradebook = tables.Gradebook(results, papers[0])
    notes += gradebook.notes()
    contents = {
        "marks.csv": as_csv(tables.marks_rows(results, papers[0])),
        "items.csv": as_csv(tables.items_rows(items)),
        "moodle-grades.csv": as_csv(gradebook.moodle_rows()),
        "canvas-grades.csv": as_csv(gradebook.canvas_rows()),
        "report.html": report(
            papers[0], results, items, summary, advice=advice, notices=notices, rulings=in_force
        ),
    }
    writes = []
    if record and summary.points.n:
        count, reworded = summary.points.n, opened.reworded
        writes.append(recorded(bank, papers, items, advice, students=count, reworded=reworded))
    elif record:
        notices.append(Notice(kind="error", message="no one is fully marked; nothing was recorded"))

    memories.keep_private(home)
    if not (folder.exists() and folder.samefile(home)):
        memories.keep_private(folder, [*contents, f"{memories.FEEDBACK}/"])
    if feedback:
        notes += _feedback(bank, opened, results, folder, memory["results"], secret, progress)
    with publishing(folder, lambda: ()) as staging:
        for name, content in contents.items():
            (staging / name).write_bytes(content)
    for path, content in writes:
        write_whole(path, content)
        notes.append(f"Recorded the results in {path}, which names no student.")
    today = rulings.standing(results)
    changes = list(rulings.changes(memory["results"], today))
    if changes and not feedback and (folder / memories.FEEDBACK).is_dir():
        notes.append("The PDFs in feedback/ have the earlier marks; add --feedback to renew them.")
    memory["papers"] = {paper.name: paper.full_name for paper in papers}
    memory["files"] = [_from(home, path) for path in own]
    memory["key"] = memories.key_digest(papers)
    memory["void"], memory["results"] = voided, today
    memories.remember(home, memory, students)
    return MarkedClass(
        folder=folder,
        results=results,
        items=items,
        summary=summary,
        notices=notices,
        advice=[*map(str, advice), *summary.unequal_variants()],
        rulings=in_force,
        changes=changes,
        notes=notes,
    )


def _listed(names: str | Sequence[str]) -> Sequence[str]:
    return [names] if isinstance(names, str) else names


def _from(home: Path, path: Path) -> str:
    """A file in the exam's folder moves with it."""
    home, path = home.resolve(), path.resolve()
    return (path.relative_to(home) if path.is_relative_to(home) else path).as_posix()


def _inputs(
    exam: Exam, named: list[Path], earlier: Sequence[str], notes: list[str]
) -> tuple[list[Path], list[Path]]:
    """The files to remember, and all those to mark.

    Without any named, they are the marksheet, the scans, and the files of the last run.
    """
    home = exam.folder
    usual = [home / name for name in (*USUAL_NAMES, _SCANNED) if (home / name).is_file()]
    before = [home / name for name in earlier]
    if not named and (lost := [path for path in before if not path.is_file()]):
        raise QbankError(f"{lost[0]} was marked last time, and is gone; name the files to mark")
    paths = list(named or [*usual, *before])
    if not named or _SCANNED in (_from(home, path) for path in named):
        paths += _scanned(exam)
    unique = {path.resolve(): path for path in paths}
    if not unique:
        raise QbankError(
            f"no responses in {home}: name their files, or start with `qbank marksheet {home}`"
        )
    if left := [str(path) for path in before if path.resolve() not in unique]:
        notes.append(f"Marked without {some(left)}, which the last run used.")
    return named or before, list(unique.values())


def _scanned(exam: Exam) -> Sequence[Path]:
    if not (exam.folder / "scanned").is_dir():
        return ()
    from qbank.api.scans import scanned_responses

    return scanned_responses(exam.folder, exam.papers)


def _guard_outputs(folder: Path, inputs: Sequence[Path], force: bool) -> None:
    for name, signature in _SIGNATURES.items():
        target = folder / name
        if target.exists() and any(path.exists() and path.samefile(target) for path in inputs):
            raise QbankError(f"marking writes {target}; give your file another name, or use -o")
        check_replaceable(target, signature, force)


def _feedback(
    bank: Bank,
    exam: Exam,
    results: Sequence[Result],
    folder: Path,
    earlier: Mapping[str, object],
    secret: bool,
    progress: Progress | None,
) -> list[str]:
    from qbank.api.scans import sheet_images
    from qbank.grade.feedback import file_name, write_feedback

    marked = [result for result in results if result.total]
    target = folder / memories.FEEDBACK
    ids = [*earlier, *(result.student.id for result in results)]

    def outdated() -> list[str]:
        return [name for name in map(file_name, ids) if (target / name).is_file()]

    notes = [f"Wrote feedback for {counted(len(marked), 'student')} to {target}."]
    target.mkdir(exist_ok=True)
    with publishing(target, outdated) as staging, TemporaryDirectory(dir=staging.parent) as work:
        scans = sheet_images(exam.folder)
        written = write_feedback(
            marked, bank.settings, Path(work), secret=secret, scans=scans, notes=notes
        )
        for done, path in enumerate(written, 1):
            # Moved, it would keep the work folder's permissions on Windows.
            (staging / path.name).write_bytes(path.read_bytes())
            path.unlink()
            if progress:
                progress(done, len(marked))
    if not secret and any(item.question.secret for paper in exam.papers for item in paper.items):
        notes.append("Feedback gives only the points of secret questions; --secret shows them.")
    return notes
