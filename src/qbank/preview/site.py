"""What the preview shows: the last page that could be built, and the findings of now."""

import re
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from pathlib import Path
from threading import Lock
from typing import TypeVar

from qbank.assemble.instances import Instances
from qbank.model.bank import Bank, Settings
from qbank.model.findings import Finding, QbankError
from qbank.model.paper import numbered
from qbank.model.questions import Question
from qbank.model.results import History
from qbank.model.source import NOWHERE, Span
from qbank.preview.kept import KeptFiles
from qbank.preview.lint_process import lint_while
from qbank.read.results import histories
from qbank.write.html.content import Written, practice, script_json, written
from qbank.write.html.document import document
from qbank.write.targets import TARGETS

T = TypeVar("T")
_HERE = Path(__file__).parent
_RELOAD_SECONDS = 0.3
"""Lint waits this long, so as not to slow the reload down."""
_SECRET_KEY = re.compile(r"\bsecret\W*:(?! *(false|no|off) *([,}\n]|#|$))", re.IGNORECASE)
_KINDS = ("error", "stop", "warning")


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """A finding as the page lists it."""

    kind: str
    text: str
    id: str | None


@dataclass(frozen=True, slots=True)
class State:
    page: bytes = b""
    version: str = ""
    """Of the page, which reloads when this changes."""
    stamp: str = ""
    """Of the page and the findings together."""
    findings: tuple[Report, ...] = ()

    def news(self) -> dict[str, object]:
        findings = list(map(asdict, self.findings))
        return {"version": self.version, "stamp": self.stamp, "findings": findings}


class Site:
    def __init__(self, root: Path, secret: bool, describe: Callable[[Finding], str]) -> None:
        self.root = root.resolve()
        self.secret = secret
        self.describe = describe
        self.state = State()
        self._on_page: set[str] = set()
        self._public: set[str] = set()
        self._withheld: set[str] = set()
        """Like `_public`, the ids in the latest reading, which may be newer than the page."""
        self._files = KeptFiles(self.root)
        self._is_secret: dict[Question, bool] = {}
        self._cards: dict[Question, Written] = {}
        self._saves = 0
        self._lock = Lock()
        self._linter = ThreadPoolExecutor(1)

    def refresh(self) -> None:
        """The page comes first; lint, which takes longer, follows in the background."""
        with self._lock:
            self._saves += 1
        try:
            reading = self._files.read()
        except OSError as error:
            # A folder can vanish while it is listed, as when git changes branch.
            if not self.state.page:
                raise
            return self._report([Finding("preview", str(error), NOWHERE)], self._saves)
        bank, findings = reading.bank, reading.findings
        errors = [finding for finding in findings if finding.severity == "error"]
        everything = (*bank.questions, *bank.drafts)
        self._is_secret = _renewed(self._is_secret, everything, _may_be_secret)
        self._withheld = {q.id for q in everything if not self.secret and self._is_secret[q]}
        self._public = {q.id for q in everything} - self._withheld
        if not errors or self._is_page_unfit():
            try:
                self._publish(bank)
            except QbankError as error:
                errors += _as_findings(error)
        if self._is_page_unfit():
            self._publish(replace(bank, questions=(), drafts=()))
        if errors:
            self._report(errors, self._saves)
        self._linter.submit(self._lint, self._saves, errors)
        return None

    def close(self) -> None:
        self._saves += 1  # Calls lint off.
        self._linter.shutdown(cancel_futures=True)

    def _is_page_unfit(self) -> bool:
        """A question that has become secret leaves the page even while the bank has errors."""
        return not self.state.page or bool(self._on_page & self._withheld)

    def _publish(self, bank: Bank) -> None:
        version = str(time.time_ns())
        everything = (*bank.questions, *bank.drafts)
        shown = [question for question in everything if question.id in self._public]
        # Lint names those that wait for `qbank figures`.
        ready = [q for q in shown if not any(figure.fault() for figure in q.tikz)]
        ready.sort(key=lambda q: (q.span.path.parts, q.span.start))
        self._cards = _renewed(self._cards, ready, partial(_card, bank.settings))
        page = _page(bank, self._cards, len(everything) - len(shown), version)
        self._on_page = {question.id for question in shown}
        with self._lock:
            # Until lint has run again, so that the list does not flicker.
            warnings = tuple(
                row
                for row in self.state.findings
                if row.kind != "error" and row.id in self._on_page
            )
            self.state = State(page=page, version=version, stamp=version, findings=warnings)

    def _lint(self, save: int, errors: list[Finding]) -> None:
        def wanted() -> bool:
            return save == self._saves

        if wanted():
            time.sleep(_RELOAD_SECONDS)
        if wanted() and (findings := lint_while(wanted, self.root)) is not None:
            self._report([*errors, *findings], save)

    def _may_tell_secret(self, finding: Finding) -> bool:
        if self._withheld.intersection(re.findall(r"[\w.-]*\w", finding.message)):
            return True
        if finding.severity != "error" and finding.id in self._public:
            return False
        # A question that can't be read does not say whether it is secret, so its file must.
        return bool(_SECRET_KEY.search(finding.span.source.text))

    def _as_report(self, finding: Finding) -> Report:
        kind = "stop" if finding.stops and finding.severity != "error" else finding.severity
        if not self.secret and self._may_tell_secret(finding):
            place = "this" if finding.span is NOWHERE else _place(finding.span, self.root)
            message = f"{place} may be secret; for the details, run qbank lint or add --secret"
            finding = Finding("preview", message, NOWHERE, severity=finding.severity)
        return Report(kind=kind, text=self.describe(finding), id=finding.id)

    def _report(self, findings: Sequence[Finding], save: int) -> None:
        rows = dict.fromkeys(map(self._as_report, findings))
        errors_first = tuple(sorted(rows, key=lambda row: _KINDS.index(row.kind)))
        with self._lock:
            if save == self._saves:
                self.state = replace(self.state, stamp=str(time.time_ns()), findings=errors_first)


def _may_be_secret(question: Question) -> bool:
    """Indented too far, `secret: true` or a solution becomes a line of the text above it."""
    return question.secret or any(
        doubt.rule == "swallowed-key" and doubt.rule not in one.ignore
        for one in question.walk()
        for doubts in (one.doubts, *(text.doubts for text in one.texts()))
        for doubt in doubts
    )


def _as_findings(error: QbankError) -> list[Finding]:
    return list(error.findings) or [Finding("preview", error.message, NOWHERE)]


def _renewed(
    known: dict[Question, T], questions: Sequence[Question], work_out: Callable[[Question], T]
) -> dict[Question, T]:
    """A question that was not read again is the same object, and needs no new work."""
    return {q: known[q] if q in known else work_out(q) for q in questions}


def _card(settings: Settings, question: Question) -> Written:
    page = TARGETS["html"]
    copies = Instances(for_students=True).exported(question, page.instances, "", page.shuffle_seed)
    return written(map(numbered, copies), settings)


def _page(bank: Bank, shown: dict[Question, Written], withheld: int, version: str) -> bytes:
    content = practice(bank.settings, shown)
    content.scope = f"{bank.settings.id}/preview"
    try:
        used = histories(bank, shown)
    except QbankError:
        used = {}  # Lint says what is wrong with the results.
    notes = [_note(question, bank.root, used.get(question.id)) for question in shown]
    live = script_json({"version": version, "withheld": withheld, "notes": notes}).decode()
    script, style = ((_HERE / f"live.{kind}").read_text(encoding="utf-8") for kind in ("js", "css"))
    return document(content, f"const LIVE = {live};\n{script}", style)


def _note(question: Question, root: Path, history: History | None) -> list[str]:
    """The id, the place in the file, its last use, then whatever sets the question apart."""
    flags = [name for name, on in (("draft", question.draft), ("secret", question.secret)) if on]
    return [question.id, _place(question.span, root), str(history or ""), *flags]


def _place(span: Span, root: Path) -> str:
    return f"{_name(span.path, root)}:{span.line}"


@cache
def _name(path: Path, root: Path) -> str:
    return path.relative_to(root).as_posix()
