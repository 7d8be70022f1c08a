"""What a person must settle about an exam's scans, and recording what they decide."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Literal, get_args

from qbank.api.banks import AnyPath
from qbank.api.exams import load_exam
from qbank.api.scans import Pile
from qbank.assemble.key import key_text
from qbank.model import questions as q
from qbank.model.bank import Bank
from qbank.model.fields import ByHand, fields
from qbank.model.findings import QbankError
from qbank.model.numbers import percent
from qbank.model.paper import Paper
from qbank.model.plain import plain
from qbank.model.responses import Unreadable, read_points, read_response
from qbank.model.words import Words
from qbank.scan.decisions import Decision, What, add_decision
from qbank.scan.pile import image_path
from qbank.scan.scripts import UNKNOWN, Leaf, Script, Scripts
from qbank.scan.sheets import NAME
from qbank.write.answers import accepted_range, marking_notes, shown_number

Stage = Literal["page", "row", "written", "name"]
"""A page whose student is in doubt; a doubtful row; a written answer; a name to check."""
_LONGEST_STUDENT = 200


@dataclass(frozen=True, kw_only=True)
class Task:
    stage: Stage
    page: str
    row: str
    sheet: str
    """Its code."""
    number: int
    """Of the page in that sheet."""
    student: str
    source: str
    doubt: str
    guess: str
    decision: Decision | None
    rivals: Sequence[str] = ()
    """Other pages that claim the same place."""


@dataclass(frozen=True, kw_only=True)
class Guide:
    """For marking a written answer of one variant."""

    question: str
    """The same in every variant."""
    text: str
    key: Sequence[str]
    points: Fraction


class Review:
    def __init__(
        self,
        exam: AnyPath,
        bank: Bank,
        *,
        roster: AnyPath | None = None,
        encoding: str | None = None,
    ) -> None:
        """Raises QbankError if nothing has been scanned for the exam."""
        loaded = load_exam(exam, bank, accept_changed_keys=True)
        self.words, self.notes = bank.settings.words, loaded.changed_keys
        self.pile = Pile(loaded.folder, roster, encoding, loaded.papers)
        self.pile.scripts()
        if not self.pile.pages:
            raise QbankError(f"nothing is scanned yet; run: qbank scan {loaded.folder} FILE…")
        self._papers = {paper.name: paper for paper in loaded.papers}
        self._guides: dict[str, dict[str, Guide]] = {}
        self._write()

    def guides(self, variant: str) -> dict[str, Guide]:
        """By label."""
        if variant not in self._guides:
            self._guides[variant] = dict(_guides(self._papers[variant]))
        return self._guides[variant]

    def image(self, page: str) -> Path | None:
        return image_path(self.pile.folder, page) if page in self.pile.pages else None

    def tasks(self) -> list[Task]:
        """Stage by stage, and written answers question by question. Those decided are included."""
        scripts = self.pile.scripts()
        tasks = [
            task
            for script in scripts.all
            for leaf in script.leaves
            for task in _tasks(scripts, script, leaf)
        ]
        for page in scripts.ignored:
            leaf = Leaf(sheet=scripts.sheets[page.code], scans=[page], student="", doubt="")
            tasks.append(_task("page", scripts, leaf, NAME, "it is set aside", ""))
        questions: dict[str, int] = {}

        def question(task: Task) -> int:
            if task.stage != "written":
                return 0
            name = self.guides(scripts.sheets[task.sheet].variant)[task.row].question
            return questions.setdefault(name, len(questions))

        return sorted(tasks, key=lambda task: (get_args(Stage).index(task.stage), question(task)))

    def decide(
        self, page: str, row: str, what: What, value: str = "", *, write: bool = True
    ) -> None:
        """Saves it. Raises QbankError if it makes no sense.

        Writing the responses again takes a second for a large class; a later decision can do it.
        """
        scanned = self.pile.pages.get(page)
        if scanned is None or scanned.code not in self.pile.sheets:
            raise QbankError(f"there is no scanned page {page}")
        value, key = " ".join(value.split()), ""
        field = self.pile.fields(self.pile.sheets[scanned.code].variant).get(row)
        is_on_page = row in scanned.rows or row in self.pile.sheets[scanned.code].layout.elsewhere
        try:
            if row == NAME and what == "student":
                if not 0 < len(value) <= _LONGEST_STUDENT or UNKNOWN in value:
                    raise Unreadable("type the student's whole number")
            elif field and is_on_page and what == "points":
                read_points(value, field.points, self.words)
                key = self.pile.key(page, row)
            elif field and is_on_page and what == "response":
                read_response(field, value, self.words)
            elif what != "undecided" and (row, what) != (NAME, "ignore"):
                raise Unreadable(f"that page has no {row} that takes {what}")
        except Unreadable as error:
            raise QbankError(str(error)) from error
        decision = Decision(page=page, row=row, what=what, value=value, key=key)
        add_decision(self.pile.folder, decision, scanned.source)
        if write:
            self._write()

    def _write(self) -> None:
        # Excel locks a file that it has open. The decisions are safe, and `mark` writes it anew.
        with suppress(PermissionError):
            self.pile.write(self.pile.scripts())


def _tasks(scripts: Scripts, script: Script, leaf: Leaf) -> Iterator[Task]:
    rivals = [rival.page.id for rival in script.rivals(leaf)]
    doubt = f"{script.student} has another sheet too" if rivals else leaf.doubt
    if doubt or leaf.sheet.student is None or scripts.decision(leaf, NAME):
        yield _task("page" if doubt else "name", scripts, leaf, NAME, doubt, leaf.student, rivals)
    for label, reading in scripts.readings(leaf).items():
        is_written = leaf.sheet.layout.rows[label] in ("short", "long")
        if reading.doubt or scripts.decision(leaf, label):
            stage: Stage = "written" if is_written else "row"
            yield _task(stage, scripts, leaf, label, reading.doubt, reading.response)


def _task(
    stage: Stage,
    scripts: Scripts,
    leaf: Leaf,
    row: str,
    doubt: str,
    guess: str,
    rivals: Sequence[str] = (),
) -> Task:
    decision = None if rivals else scripts.decision(leaf, row)
    return Task(
        stage=stage,
        page=decision.page if decision else leaf.page.id,
        row=row,
        sheet=leaf.sheet.code,
        number=leaf.page.number,
        student=leaf.student,
        source=leaf.page.source,
        doubt=doubt,
        guess=guess,
        decision=decision,
        rivals=rivals,
    )


def _guides(paper: Paper) -> Iterator[tuple[str, Guide]]:
    for item in paper.items:
        parts = {part.full_label: part.question for part in item.walk()}
        for field in fields(item):
            question, key = parts[field.group], field.key
            if isinstance(key, q.Numeric | q.Short):
                lines = list(_answers(key, paper.words))
                lines += marking_notes(replace(question, body=key), paper.words)
            elif isinstance(key, ByHand):
                rubric = (f"{paper.words.points(r.points)}: {plain(r.text)}" for r in key.rubric)
                lines = [plain(question.solution), *rubric]
            else:
                lines = [key_text(key)]
            guide = Guide(
                question="/".join(filter(None, (item.question.id, field.id))),
                text=plain(question.text),
                key=list(filter(None, [*lines, plain(question.grading)])),
                points=field.points,
            )
            yield field.label, guide


def _answers(key: q.Numeric | q.Short, words: Words) -> Iterator[str]:
    for answer in key.answers:
        text, notes = answer.text, [percent(answer.credit) if answer.credit != 1 else ""]
        if isinstance(key, q.Numeric) and isinstance(answer, q.NumericAnswer):
            text = f"{shown_number(text, words)} {plain(key.unit)}".strip()
            notes.append(accepted_range(answer, words))
        shown = "; ".join(filter(None, notes))
        yield f"{text} ({shown})" if shown else text
