"""Lint that reads and checks only the files that have changed since an earlier run."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from hashlib import file_digest
from itertools import chain
from pathlib import Path
from typing import Any, TypedDict

from qbank.cache import Cache, digest
from qbank.linter.catalogue import RULES
from qbank.linter.run import in_order, unmet_blueprints, warnings
from qbank.linter.summary import Summary, labels_of, restored, summarised
from qbank.model.bank import Bank
from qbank.model.findings import Finding, QbankError
from qbank.model.source import Source, Span
from qbank.read.bank import QuestionFile, Reading, read_bank
from qbank.read.figures import is_spelled_right
from qbank.read.files import Outcome
from qbank.read.layout import SETTINGS_FILE, is_inside
from qbank.read.nodes.load import read_source
from qbank.read.nodes.tree import Collection, Scalar
from qbank.read.results import FOLDER
from qbank.read.values import Values


@dataclass(frozen=True, kw_only=True)
class Report:
    findings: list[Finding]
    questions: int
    blueprints: int


class _Entry(TypedDict):
    """A file of questions that has no errors."""

    pictures: dict[str, str | None]
    questions: list[dict[str, Any]]
    conflicts: list[list[str]]
    warnings: list[dict[str, Any]]


def lint_changes(root: Path) -> Report:
    """Finds what `lint_bank` finds."""
    files = _Files(root.resolve())
    reading = files.read_bank()
    bank = reading.bank
    unchecked = tuple(question for question in bank.questions if not isinstance(question, Summary))
    within_files = [rule for rule in RULES if not rule.across_files]
    found = list(warnings(replace(bank, questions=unchecked), within_files))
    files.keep(bank, found)
    found += warnings(bank, (rule for rule in RULES if rule.across_files))
    return Report(
        findings=in_order(
            [*reading.findings, *files.unmet_blueprints(reading), *files.warnings(), *found]
        ),
        questions=len(bank.questions),
        blueprints=len(bank.blueprints),
    )


class _Files:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.cache = Cache("lint")
        self.shared = self._shared()
        self.fresh: dict[Path, QuestionFile] = {}
        self.kept: dict[Path, tuple[QuestionFile, list[Finding]]] = {}
        self.picture_state = cache(self._state)

    def read_bank(self) -> Reading:
        """The questions of an unchanged file are summaries, where those are enough."""
        reading = read_bank(self.root, thorough=True, reuse=self._kept_or_read)
        bank = reading.bank
        sound = {*bank.questions, *bank.drafts}
        # A question with an error is hidden from the rules, and some count a file's questions.
        needs_content = _needs_content(bank)
        enough = {
            path: (file, found)
            for path, (file, found) in self.kept.items()
            if not needs_content and all(one.question in sound for one in file.outcomes)
        }
        if len(enough) == len(self.kept):
            return reading
        self.kept = enough
        return read_bank(self.root, thorough=True, reuse=self._known_or_read)

    def warnings(self) -> list[Finding]:
        return [finding for _, found in self.kept.values() for finding in found]

    def unmet_blueprints(self, reading: Reading) -> list[Finding]:
        """Most edits change no label, and the solver is slow even to load."""
        bank = reading.bank
        if reading.findings or not bank.blueprints or _needs_content(bank):
            return list(unmet_blueprints(reading))
        texts = [blueprint.span.source.text for blueprint in bank.blueprints.values()]
        labels = [(labels_of(question), question.conflicts) for question in bank.questions]
        key = digest(self.shared, texts, labels)
        if self.cache.get(key):
            return []
        if not (found := list(unmet_blueprints(reading))):
            self.cache.put({key: "met"})
        return found

    def keep(self, bank: Bank, found: list[Finding]) -> None:
        """Stores the files that were read, with what was `found` in them."""
        homes = {question.id: question.span.path for question in bank.questions}
        by_file: dict[Path, list[Finding]] = defaultdict(list)
        for finding in found:
            by_file[homes.get(finding.id or "", finding.span.path)].append(finding)
        sound = {*bank.questions, *bank.drafts}
        entries = {}
        for path, file in self.fresh.items():
            questions = [outcome.question for outcome in file.outcomes]
            if questions and sound.issuperset(questions) and _lasts(file, path, by_file[path]):
                entries[self._key(questions[0].span.source)] = self._entry(
                    file, by_file[path], bank
                )
        if self.shared == self._shared():  # Or else they were saved in the middle of this run.
            self.cache.put(entries)

    def _kept_or_read(self, path: Path, read: Callable[[], QuestionFile]) -> QuestionFile:
        try:
            source = read_source(path, self.root)
        except QbankError:
            return self._known_or_read(path, read)
        entry: _Entry | None = self.cache.get(self._key(source))
        if entry and all(self.picture_state(Path(p)) == s for p, s in entry["pictures"].items()):
            self.kept[path] = _restored_file(entry, source)
        return self._known_or_read(path, read)

    def _known_or_read(self, path: Path, read: Callable[[], QuestionFile]) -> QuestionFile:
        if path in self.kept:
            return self.kept[path][0]
        if path not in self.fresh:
            self.fresh[path] = read()
        return self.fresh[path]

    def _entry(self, file: QuestionFile, found: list[Finding], bank: Bank) -> _Entry:
        names = Values(bank.macros).names
        return _Entry(
            pictures={str(path): self.picture_state(path) for path in file.pictures()},
            questions=[summarised(outcome.question) for outcome in file.outcomes],
            conflicts=[list(names(outcome.conflicts, "conflicts")) for outcome in file.outcomes],
            warnings=[
                {name: getattr(finding, name) for name in Finding.__match_args__}
                | {"span": (finding.span.start, finding.span.end)}
                for finding in found
            ],
        )

    def _key(self, source: Source) -> str:
        return digest(self.shared, str(source.path), source.text)

    def _shared(self) -> str:
        """Of the files on which every question's findings depend."""
        paths = [self.root / SETTINGS_FILE, *sorted((self.root / FOLDER).glob("*.json"))]
        return digest([(str(path), self._state(path)) for path in paths])

    def _state(self, path: Path) -> str | None:
        with suppress(OSError):
            is_there = is_inside(path, self.root) and path.is_file()
            if is_there and is_spelled_right(self.root, path.relative_to(self.root).as_posix()):
                with path.open("rb") as file:
                    return file_digest(file, "sha256").hexdigest()
        return None


def _needs_content(bank: Bank) -> bool:
    """A recorded facility holds for a question only as long as all its content is the same."""
    return any(
        rule.measure == "facility"
        for blueprint in bank.blueprints.values()
        for rule in chain(blueprint.rules, *(section.rules for section in blueprint.sections))
    )


def _lasts(file: QuestionFile, path: Path, found: list[Finding]) -> bool:
    """Whether it would give the same again: a missing font or picture can turn up at any time."""
    return not (
        file.findings
        or any(finding.span.path != path or finding.rule == "print-limit" for finding in found)
        or any(figure.fault() for outcome in file.outcomes for figure in outcome.question.tikz)
    )


def _restored_file(entry: _Entry, source: Source) -> tuple[QuestionFile, list[Finding]]:
    outcomes = []
    for stored, names in zip(entry["questions"], entry["conflicts"], strict=True):
        ids = tuple(Scalar(source, value=name, style='"') for name in names)
        conflicts = Collection(source, children=ids) if ids else None
        outcomes.append(Outcome(restored(stored, source), [], conflicts))
    found = [replace(Finding(**one), span=Span(source, *one["span"])) for one in entry["warnings"]]
    return QuestionFile(outcomes=outcomes, findings=[], figure_files=frozenset()), found
