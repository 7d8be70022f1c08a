"""What qbank has to say about its input."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from qbank.model.source import NOWHERE, Span
from qbank.spelling import meant

Severity = Literal["error", "warning"]
_MOST_OFFERED = 24


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    message: str
    """The cause."""
    span: Span
    help: str = ""
    """The fix."""
    id: str | None = None
    """The top-level question concerned."""
    severity: Severity = "error"
    stops: bool = False
    """A warning that stops its question from being built or exported, unless it is ignored."""

    def __str__(self) -> str:
        span = self.span
        place = "" if span is NOWHERE else f"{span.path}:{span.line}:{span.column}: "
        owner = f" {self.id}:" if self.id else ""
        help = f"\n  {self.help}" if self.help else ""
        return f"{place}{self.severity}[{self.rule}]{owner} {self.message}{help}"


class QbankError(Exception):
    """The input is at fault or the job can't be done: print this and exit with 1."""

    def __init__(self, message: str = "", findings: Iterable[Finding] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.findings = tuple(findings)

    def __str__(self) -> str:
        return "\n".join(filter(None, [*map(str, self.findings), self.message]))


class UsageError(QbankError):
    """Options that do not go together, or a value that one does not take: exit with 2."""


def suggest(typed: str, known: Iterable[str], *, is_keyword: bool = False) -> str:
    """A fix for a name that is not known: the one that was meant, or else some to choose from."""
    names = list(dict.fromkeys(known))
    if name := meant(typed, names, is_keyword=is_keyword):
        return f"did you mean {name}?"
    if not names:
        return "there is none to choose from"
    if len(names) > _MOST_OFFERED:
        from rapidfuzz import fuzz

        names.sort(key=lambda name: -fuzz.ratio(typed, name, processor=str.casefold))
        names[_MOST_OFFERED:] = ["…"]
    return f"use one of: {', '.join(names)}"
