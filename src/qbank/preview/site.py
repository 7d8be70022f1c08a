"""What the preview shows: the last page that could be built, and the findings of now."""

import json
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock

from qbank.lint.run import lint_bank
from qbank.model.bank import Bank
from qbank.model.findings import Finding, QbankError
from qbank.model.questions import Question
from qbank.model.source import NOWHERE
from qbank.read.bank import read_bank
from qbank.write.html.content import practice
from qbank.write.html.document import document

_HERE = Path(__file__).parent
_RELOAD_SECONDS = 0.3
"""Lint waits this long, so as not to slow the reload down."""


@dataclass(frozen=True, slots=True)
class State:
    page: bytes = b""
    version: str = ""
    """Of the page, which reloads when this changes."""
    stamp: str = ""
    """Of the page and the findings together."""
    findings: tuple[tuple[str, str], ...] = ()
    """Each one's severity and text."""

    def news(self) -> dict[str, object]:
        return {"version": self.version, "stamp": self.stamp, "findings": self.findings}


class Site:
    def __init__(self, root: Path, secret: bool, describe: Callable[[Finding], str]) -> None:
        self.root = root
        self.secret = secret
        self.describe = describe
        self.state = State()
        self._withheld: set[str] = set()
        self._saves = 0
        self._lock = Lock()
        self._linter = ThreadPoolExecutor(1)

    def refresh(self) -> None:
        """The page comes first; lint, which takes longer, follows in the background."""
        with self._lock:
            self._saves += 1
        try:
            bank, findings = read_bank(self.root)
        except OSError as error:
            # A folder can vanish while it is listed, as when git changes branch.
            if not self.state.page:
                raise
            return self._report([Finding("preview", str(error), NOWHERE)], self._saves)
        errors = [finding for finding in findings if finding.severity == "error"]
        if not (errors and self.state.page):
            try:
                self._publish(bank)
            except QbankError as error:
                errors += _as_findings(error)
        if not self.state.page:
            self._publish(replace(bank, questions=(), drafts=()))
        if errors:
            self._report(errors, self._saves)
        self._linter.submit(self._lint, self._saves, errors)
        return None

    def close(self) -> None:
        self._saves += 1  # Calls off a lint that is waiting.
        self._linter.shutdown(cancel_futures=True)

    def _publish(self, bank: Bank) -> None:
        version = str(time.time_ns())
        self._withheld = {
            q.id for q in (*bank.questions, *bank.drafts) if q.secret and not self.secret
        }
        page = _page(bank, self._withheld, version)
        with self._lock:
            # Until lint has run again, so that the list does not flicker.
            warnings = tuple(row for row in self.state.findings if row[0] == "warning")
            self.state = State(page, version, version, warnings)

    def _lint(self, save: int, errors: list[Finding]) -> None:
        if save == self._saves:
            time.sleep(_RELOAD_SECONDS)
        if save == self._saves:
            self._report([*errors, *lint_bank(self.root).findings], save)

    def _text(self, finding: Finding) -> str:
        if finding.id in self._withheld:
            message = "this question is secret, so see qbank lint for the details"
            finding = replace(finding, message=message, span=NOWHERE, help="")
        return self.describe(finding)

    def _report(self, findings: Sequence[Finding], save: int) -> None:
        rows = dict.fromkeys((finding.severity, self._text(finding)) for finding in findings)
        errors_first = tuple(sorted(rows, key=lambda row: row[0] != "error"))
        with self._lock:
            if save == self._saves:
                self.state = replace(self.state, stamp=str(time.time_ns()), findings=errors_first)


def _as_findings(error: QbankError) -> list[Finding]:
    return list(error.findings) or [Finding("preview", error.message, NOWHERE)]


def _page(bank: Bank, withheld: set[str], version: str) -> bytes:
    everything = sorted(
        (*bank.questions, *bank.drafts), key=lambda q: (q.span.path.parts, q.span.start)
    )
    shown = [question for question in everything if question.id not in withheld]
    content = practice(bank.settings, shown)
    content.scope = f"{bank.settings.id}/preview"
    by_id = {question.id: question for question in shown}
    for card in content.cards:
        card["note"] = _note(by_id[str(card["id"])], bank.root)
    live = json.dumps({"version": version, "withheld": len(withheld)})
    script, style = ((_HERE / f"live.{kind}").read_text(encoding="utf-8") for kind in ("js", "css"))
    return document(content, f"const LIVE = {live};\n{script}", style)


def _note(question: Question, root: Path) -> list[str]:
    """The id, then the place in the file, then whatever sets the question apart."""
    place = f"{question.span.path.relative_to(root).as_posix()}:{question.span.line}"
    return [question.id, place, *["draft"] * question.draft, *["secret"] * question.secret]
