"""From entries to YAML that the bank's own reader has accepted."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from qbank.importers import yaml_writer
from qbank.importers.bodies import DESCRIPTION
from qbank.importers.entry import Entry, Fields, Lines
from qbank.importers.figures import Figures
from qbank.importers.files import cleaned
from qbank.importers.markup.html import LINE_SIGN, convert
from qbank.importers.markup.texts import Html
from qbank.importers.names import slug
from qbank.linter.catalogue import RULES
from qbank.linter.run import warnings
from qbank.model.findings import Finding
from qbank.model.questions import Question
from qbank.model.text import Text
from qbank.read.bank import read_bank
from qbank.read.layout import SETTINGS_FILE

_OPTIONAL = {"text", "title", "solution", "why", "also", "extra", "unit", "tags", "concepts"}
_OPTIONAL |= {"vars", "conflicts", "blanks", "rubric", "grading"}
_FOLLOW_FROM_FLAWS = ("figure-missing", "right-options")
_STOPPING = [rule for rule in RULES if rule.stops and rule.name != "figure-uncompiled"]
"""Importing runs no TeX, so every picture is still to be compiled."""
_BATCH = 500
_MOST_FLAWS = 6


@dataclass(slots=True, eq=False)
class Written:
    """An entry whose texts are Markdown."""

    entry: Entry
    fields: Fields = field(default_factory=dict)
    prose: dict[str, str] = field(default_factory=dict)
    """For each text, what should be read back from it."""

    def yaml(self) -> str:
        entry = self.entry
        draft = {"draft": True} if entry.flaws else {}
        named = slug(entry.name) not in entry.id and not entry.code
        comments = [
            *([f"Name in the source: {entry.name[:300]}"] if named else []),
            *dict.fromkeys(remark[:1000] for remark in entry.remarks),
            *(
                f"Fix ({(entry.included or entry.path).name}:{entry.line}): {flaw}"
                + ("" if flaw[-1] == "…" else ".")
                for flaw in entry.flaws
            ),
            *(f"Note: {note}." for note in entry.notes),
        ]
        # An entity may have spelt a character that YAML can't hold.
        return yaml_writer.question(
            {"id": entry.id, **draft, **self.fields}, map(cleaned, comments)
        )


def written(entry: Entry, figures: Figures) -> Written:
    result = Written(entry)

    def in_markdown(value: Any) -> Any:
        if isinstance(value, Html):
            if not value:
                return ""
            converted = convert(value, entry, figures)
            text = cleaned(converted.markdown)
            result.prose[text] = cleaned(converted.prose)
            return text
        if isinstance(value, Lines):
            return cleaned(value)
        if isinstance(value, list):
            return list(map(in_markdown, value))
        if isinstance(value, dict):
            pairs = ((key, in_markdown(inner)) for key, inner in value.items())
            return {key: inner for key, inner in pairs if inner or key not in _OPTIONAL}
        return cleaned(value).replace("\n", " ") if isinstance(value, str) else value

    fields = result.fields = in_markdown(entry.fields)
    if fields.get("points") == "1" and _counts_one(fields):
        del fields["points"]
    entry.images.clear()
    return result


def _counts_one(fields: Fields) -> bool:
    rows = fields.get("statements") or fields.get("blanks") or fields.get("pairs") or [fields]
    return len(rows) == 1 and "parts" not in fields


def check(questions: Sequence[Written], settings: str, figures: Mapping[str, bytes]) -> None:
    """Give a flaw to each question that would not build, or that reads back as another text."""
    with TemporaryDirectory(prefix="qbank-import-") as folder:
        root = Path(folder).resolve()
        for name, content in {SETTINGS_FILE: settings.encode(), **figures}.items():
            (root / name).parent.mkdir(exist_ok=True)
            (root / name).write_bytes(content)
        for start in range(0, len(questions), _BATCH):
            # The second round makes sure that the new drafts are no longer errors.
            if failed := _failures(root, questions[start : start + _BATCH]):
                for question in _failures(root, failed):
                    question.entry.left_out = f"it can't be kept: {question.entry.flaws[0]}"


def _failures(root: Path, questions: Sequence[Written]) -> list[Written]:
    by_id = {question.entry.id: question for question in questions}
    path = root / "questions.yaml"
    path.write_bytes(yaml_writer.question_file("any", [q.yaml() for q in questions]).encode())
    reading = read_bank(root, thorough=True)
    errors = [finding for finding in reading.findings if finding.severity == "error"]
    if general := [finding for finding in errors if finding.id not in by_id]:
        if len(questions) > 1:
            half = len(questions) // 2
            return _failures(root, questions[:half]) + _failures(root, questions[half:])
        questions[0].entry.flaw(general[0].message)
        return list(questions)
    had_flaws = {id for id, question in by_id.items() if question.entry.flaws}
    for finding in reading.findings:
        if finding.id in by_id and (finding.severity == "error" or finding.id in had_flaws):
            _add_flaw(by_id[finding.id].entry, finding, finding.id in had_flaws)
    for finding in warnings(reading.bank, _STOPPING):
        if finding.id in by_id:
            _add_flaw(by_id[finding.id].entry, finding, finding.id in had_flaws)
    for question in reading.bank.questions:
        by_id[question.id].entry.points = question.points
        if not question.randomizer and not by_id[question.id].entry.flaws:
            _compare(question, by_id[question.id])
    return [by_id[id] for id in dict.fromkeys(finding.id for finding in errors) if id]


def _add_flaw(entry: Entry, finding: Finding, has_flaws: bool) -> None:
    repeats = has_flaws and (finding.rule in _FOLLOW_FROM_FLAWS or DESCRIPTION in entry.flaws)
    if not repeats and len(entry.flaws) < _MOST_FLAWS:
        # Its line numbers are those of the trial copy.
        message = re.sub(r"the one on line [0-9]+", "an earlier one", finding.message)
        entry.flaw("; ".join(filter(None, (message, finding.help))))


def _compare(question: Question, source: Written) -> None:
    for text in (text for part in question.walk() for text in part.texts()):
        expected = source.prose.get(text.source.strip())
        if expected is not None and _letters([expected], text) != _letters(text.walk(), text):
            start = " ".join(text.source.split())[:40]
            source.entry.flaw(
                f"Markdown may change the text '{start}…'; compare it with the source"
            )


def _letters(nodes: Iterable[object], text: Text) -> str:
    prose = "".join([node for node in nodes if type(node) is str])
    if "\\eqref" in text.source:
        prose = re.sub(r"\([0-9]+\)", "", prose)
    return "".join(prose.replace(LINE_SIGN, "").split())
