"""A whole bank, and what must hold across its files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from qbank.formula.macros import Macros
from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint
from qbank.model.findings import Finding, QbankError
from qbank.model.questions import Question
from qbank.model.source import Source, Span
from qbank.model.text import Text
from qbank.read import limits
from qbank.read.files import FileReader, Outcome
from qbank.read.ids import KnownIds, check_unique
from qbank.read.layout import SETTINGS_FILE, bank_files
from qbank.read.nodes.load import load_file
from qbank.read.nodes.tree import Scalar
from qbank.read.reader import Reader
from qbank.read.settings import read_settings
from qbank.read.values import Values


@dataclass(frozen=True, slots=True)
class Reading:
    bank: Bank
    """Whatever could be read without errors."""
    findings: list[Finding]


@dataclass(frozen=True, slots=True, kw_only=True)
class QuestionFile:
    """What one file gives by itself. It depends on that file, the settings and `pictures`."""

    outcomes: list[Outcome]
    findings: list[Finding]
    """Those outside any question."""
    figure_files: frozenset[Path]

    def pictures(self) -> list[Path]:
        """`figure_files`, and those of its TikZ pictures that are compiled."""
        drawn = [one for outcome in self.outcomes for one in outcome.question.tikz]
        compiled = (picture.path for one in drawn if not one.fault() for picture in one.versions())
        return [*self.figure_files, *compiled]


Reuse = Callable[[Path, Callable[[], QuestionFile]], QuestionFile]
"""Gives what it has kept of a file, or else calls the function that reads it."""


def load_bank(root: Path) -> Bank:
    """Raises QbankError if the bank has errors."""
    reading = read_bank(root)
    _refuse_errors(reading.findings)
    return reading.bank


def load_blueprint(path: Path, bank: Bank) -> Blueprint:
    """A blueprint that may lie outside the bank. Raises QbankError."""
    findings: list[Finding] = []
    reader = _reader(bank)
    questions = bank.questions + bank.drafts
    blueprint = _read_blueprint(path.resolve(), None, reader, questions, findings)
    _refuse_errors(findings)
    assert blueprint
    return blueprint


def read_markdown(source: str, bank: Bank, near: Path) -> Text:
    """A value kept outside the bank's files; its figures are relative to the file `near`."""
    reader = _reader(bank)
    node = Scalar(Source(near, f"\n{source}"), 0, len(source) + 1, source, "|")
    text = reader.markdown(node if source.strip() else None, "the text")
    _refuse_errors(reader.findings)
    return text


def _reader(bank: Bank) -> Reader:
    return Reader(bank.macros, bank.settings.words.code, bank.root)


def _refuse_errors(findings: list[Finding]) -> None:
    errors = [finding for finding in findings if finding.severity == "error"]
    if errors:
        errors.sort(key=lambda finding: (finding.span.path, finding.span.start))
        count = f"{len(errors)} errors" if errors[1:] else "an error"
        raise QbankError(f"the bank has {count}; nothing was written", errors)


def read_bank(root: Path, thorough: bool = False, reuse: Reuse | None = None) -> Reading:
    """`thorough` tries many draws of each question's numbers, and not just one."""
    root = root.resolve()
    values = Values(Macros({}))
    findings = values.findings
    place = Span(Source(root / SETTINGS_FILE))
    try:
        settings = read_settings(values, load_file(place.path, root, findings), place)
    except QbankError as error:
        # Without its macros and concepts, every question would seem to be wrong.
        settings = read_settings(Values(values.macros), None, place)
        empty = Bank(
            root=root,
            settings=settings,
            macros=values.macros,
            questions=(),
            drafts=(),
            blueprints={},
        )
        return Reading(bank=empty, findings=list(error.findings))

    files = bank_files(root)
    new_file_reader = partial(FileReader, values.macros, root, settings, thorough)
    outcomes: list[Outcome] = []
    before = len(findings)
    for path in files.questions:
        read = partial(_read_questions, path, root, new_file_reader())
        file = reuse(path, read) if reuse else read()
        outcomes += file.outcomes
        findings += file.findings
    everything = [outcome.question for outcome in outcomes] if len(findings) == before else None
    sound = _cross_check(outcomes, KnownIds(everything), values)

    blueprints: dict[str, Blueprint] = {}
    for path in files.blueprints:
        reader = new_file_reader().new_reader()
        blueprint = _read_blueprint(path, root, reader, everything, findings)
        if blueprint and blueprints.setdefault(blueprint.name, blueprint) is not blueprint:
            message = f"another blueprint is called {blueprint.name} too"
            values.error("duplicate-id", message, blueprint.span, "rename one of the files")
    questions = tuple(question for question in sound if not question.draft)
    drafts = tuple(question for question in sound if question.draft)
    bank = Bank(
        root=root,
        settings=settings,
        macros=values.macros,
        questions=questions,
        drafts=drafts,
        blueprints=blueprints,
    )
    return Reading(bank=bank, findings=_once_each(findings))


def _read_questions(path: Path, root: Path, reader: FileReader) -> QuestionFile:
    outcomes: list[Outcome] = []
    findings: list[Finding] = []
    try:
        if document := load_file(path, root, findings):
            outcomes += _up_to_the_limit(reader.read(document, findings), findings)
    except QbankError as error:
        findings += error.findings
    figure_files = frozenset(reader.figure_files)
    return QuestionFile(outcomes=outcomes, findings=findings, figure_files=figure_files)


def _up_to_the_limit(outcomes: Iterable[Outcome], findings: list[Finding]) -> Iterator[Outcome]:
    """A file of other data can hold a million faults, which nobody would read."""
    faulty = 0
    for outcome in outcomes:
        faulty += bool(outcome.findings) and not outcome.question.draft
        if faulty > limits.FAULTY_QUESTIONS:
            message = f"over {limits.FAULTY_QUESTIONS:,} questions of this file have errors"
            help = "fix those above; the rest of the file was not read"
            findings.append(Finding("limit", message, outcome.question.span, help))
            return
        yield outcome


def _cross_check(outcomes: Sequence[Outcome], ids: KnownIds, values: Values) -> list[Question]:
    """Reports each outcome's findings to `values`, and returns the questions that have none."""
    # Drafts last, so that a clash is the draft's fault and only a warning.
    ranked = sorted((outcome.question for outcome in outcomes), key=lambda question: question.draft)
    clashes = Values(values.macros)
    check_unique(clashes, (q.id for q in ranked), (q.span for q in ranked))
    clash_at = {finding.span: finding for finding in clashes.findings}
    sound = []
    for outcome in outcomes:
        question, findings, conflicts = outcome.question, [*outcome.findings], outcome.conflicts
        if conflicts:
            checker = Values(values.macros)
            question.conflicts = ids.resolve(checker, conflicts, "conflicts")
            findings += checker.findings
            if question.id in question.conflicts:
                message = "a question cannot conflict with itself"
                findings.append(Finding("unknown-id", message, conflicts, "name the other one"))
        if clash := clash_at.get(question.span):
            findings.append(clash)
        if not findings:
            sound.append(question)
        values.findings += (
            replace(f, id=question.id or None, severity="warning" if question.draft else "error")
            for f in findings
        )
    return sound


def _read_blueprint(
    path: Path,
    root: Path | None,
    reader: Reader,
    questions: Sequence[Question] | None,
    findings: list[Finding],
) -> Blueprint | None:
    from qbank.read.blueprints import BlueprintReader

    blueprint = None
    try:
        if document := load_file(path, root, reader.findings):
            blueprint = BlueprintReader(reader, questions).read(document)
        else:
            help = "give it at least a line such as points: 20"
            reader.error("missing-key", "this blueprint is empty", Span(Source(path)), help)
    except QbankError as error:
        reader.findings += error.findings
    findings += reader.findings
    return None if reader.findings else blueprint


def _once_each(findings: Iterable[Finding]) -> list[Finding]:
    """A value that aliases repeat is at fault only once."""
    return list({(f.span.path, f.span.start, f.rule, f.message): f for f in findings}.values())
