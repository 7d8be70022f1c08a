"""What a build or an export must hear from the linter before it writes."""

from collections.abc import Iterable
from dataclasses import replace

from qbank.linter.run import warnings
from qbank.model.bank import Bank
from qbank.model.findings import QbankError
from qbank.model.numbers import counted
from qbank.model.questions import Question


def pass_gate(bank: Bank, questions: Iterable[Question]) -> list[str]:
    """Raises QbankError if any of them is stopped; else gives a note on the other warnings."""
    ids = {question.id for question in questions}
    found = list(warnings(replace(bank, questions=tuple(q for q in bank.questions if q.id in ids))))
    if stops := [replace(finding, severity="error") for finding in found if finding.stops]:
        count = counted(len({finding.id for finding in stops}), "question")
        raise QbankError(
            f"stopped at {count}; nothing was written. Where a question is right as it stands, "
            f"name the finding on it, as in `ignore: {stops[0].rule}`",
            stops,
        )
    if not found:
        return []
    return [f"These questions have {counted(len(found), 'warning')}; see `qbank lint`."]
