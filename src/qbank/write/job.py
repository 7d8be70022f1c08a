"""What `export` hands to a target, and what it gets back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint
from qbank.model.filters import Filter
from qbank.model.findings import Finding
from qbank.model.paper import Paper
from qbank.model.questions import Question


@dataclass(frozen=True, slots=True, kw_only=True)
class ExportJob:
    bank: Bank
    copies: Mapping[Question, Sequence[Question]]
    """For each question in the bank's order, a shuffled copy for each set of numbers.

    With `papers`, each of their questions as printed; with `blueprint`, all that it may draw.
    The guards have been applied.
    """
    papers: Sequence[Paper] = ()
    """The variant that was asked for; several only for a target with `every_variant`."""
    blueprint: Blueprint | None = None
    """The target is to draw from it."""
    wanted: Filter = field(default_factory=Filter)
    seed: str = ""
    hold_marks: bool = False
    """Practice page: show no marks until the exam is handed in."""
    solutions: bool = False
    """Word: the solutions of the paper, and not the exam."""
    engine: str = "auto"
    """Catalogue: `auto`, `latex` or `typst`."""
    folder: Path | None = None
    """The output's parent, where work files belong. None if nothing is to be written."""

    @property
    def paper(self) -> Paper | None:
        return self.papers[0] if self.papers else None

    @property
    def questions(self) -> tuple[Question, ...]:
        return tuple(self.copies)


@dataclass(frozen=True, slots=True)
class Export:
    """A target raises QbankError instead where a text would come out different."""

    content: bytes
    summary: str
    """Such as `29 questions in 4 categories`."""
    losses: tuple[Finding, ...] = ()
    notes: tuple[str, ...] = ()
    file_name: str = ""
    """The usual name of its file."""
    path: Path | None = None
    """Where it was written, if it was."""
