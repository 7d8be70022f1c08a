from qbank.write.moodle.differences import differences
from qbank.write.moodle.differences import lint_findings as limits

__all__ = ["differences", "limits"]
