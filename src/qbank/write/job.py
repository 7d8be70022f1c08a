"""What `qbank export` hands to a target, and what it gets back."""

from qbank.assemble.paper import Paper
from qbank.model.bank import Bank
from qbank.model.findings import Finding
from qbank.model.questions import Question
from qbank.model.record import record


@record
class ExportJob:
    bank: Bank
    questions: tuple[Question, ...]
    """Filtered, in bank order and not shuffled; with `paper`, its questions as printed.

    Never drafts, and secret ones only for Moodle.
    """
    paper: Paper | None = None
    instances: int | None = None
    """Copies of each question with `vars`; None for the target's default."""
    seed: str = ""
    hold_marks: bool = False
    """Practice page: show no marks until the exam is handed in."""
    engine: str = "auto"
    """Catalogue: `auto`, `latex` or `typst`."""


@record
class Export:
    """A target raises QbankError instead where a mark or a text would come out different."""

    content: bytes
    summary: str
    """Such as `29 questions in 4 categories`."""
    losses: tuple[Finding, ...] = ()
    notes: tuple[str, ...] = ()
