"""What a QTI engine would mark differently: only numbers that it can't be given or can't hold."""

from collections.abc import Sequence

from qbank.model.findings import Finding
from qbank.model.questions import Question
from qbank.write.faults import findings
from qbank.write.ims.numbers import number_obstacles
from qbank.write.job import ExportJob


def differences(copies: Sequence[Question], job: ExportJob) -> list[Finding]:
    return findings("QTI", copies, number_obstacles)
