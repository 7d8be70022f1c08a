"""What qbank has to say about its input."""

from collections.abc import Iterable
from typing import Literal

from qbank.model.record import record
from qbank.model.source import Span

Severity = Literal["error", "warning"]


@record
class Finding:
    rule: str
    message: str
    """The cause."""
    span: Span
    help: str = ""
    """The mend."""
    id: str | None = None
    """The top-level question concerned."""
    severity: Severity = "error"


class QbankError(Exception):
    """The input is at fault or the job can't be done: print this and exit with 1."""

    def __init__(self, message: str = "", findings: Iterable[Finding] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.findings = tuple(findings)


def suggest(typed: str, known: Iterable[str]) -> str:
    """A mend for a name that is not known: the nearest one, or else some to choose from."""
    from rapidfuzz import fuzz, process

    names = list(dict.fromkeys(known))
    nearest = process.extractOne(
        typed, names, scorer=fuzz.ratio, processor=str.casefold, score_cutoff=65
    )
    if nearest:
        return f"did you mean {nearest[0]}?"
    if not names:
        return "there is none to choose from"
    return f"use one of: {', '.join(names[:24])}{', …' * (len(names) > 24)}"
