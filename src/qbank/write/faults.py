"""What a platform would mark differently or can't hold, as findings."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from qbank.model.findings import Finding, QbankError
from qbank.model.questions import Question
from qbank.model.source import Span
from qbank.write.job import ExportJob

Fault = tuple[str, Span, str]
"""The cause, its place and the fix."""
FaultsOf = Callable[[Question], Iterable[Fault]]


def findings(platform: str, copies: Sequence[Question], faults_of: FaultsOf) -> list[Finding]:
    """For the copies of one question: each place at fault once."""
    faults = {(one[1].start, one[2]): one for copy in reversed(copies) for one in faults_of(copy)}
    rule = f"{platform.lower()}-limit"
    return [Finding(rule, *one, copies[0].id, "warning") for one in faults.values()]


def refuse(platform: str, job: ExportJob, obstacles: FaultsOf) -> None:
    """Obstacles are the differences that have no nearest marking."""
    found = [
        replace(finding, severity="error")
        for copies in job.copies.values()
        for finding in findings(platform, copies, obstacles)
    ]
    if found:
        advice = "Change it, or add --unfit skip to leave it out"
        raise QbankError(f"{platform} has nothing near to this. {advice}", found)
