"""A Moodle quiz as data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from qbank.model import blueprint
from qbank.write.moodle.categories import QuestionBank
from qbank.write.moodle.model import Path


@dataclass(frozen=True, slots=True, kw_only=True)
class Slot:
    category: Path
    idnumber: str | None
    """None draws at random from the category."""
    mark: Fraction
    number: str
    """What students see as the question's number."""
    page: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Quiz:
    name: str
    intro: str
    bank: QuestionBank
    slots: Sequence[Slot]
    headings: Mapping[int, str]
    """By the slot, from 1, at which each starts."""
    settings: blueprint.Quiz
    is_practice: bool
    """It shows marks and answers at once, and not only after it has closed."""
    bands: Sequence[tuple[str, Fraction]] = ()
    """The feedback from each percentage upwards, best first."""
    group: str = ""
    """Only its members see the quiz."""

    @property
    def points(self) -> Fraction:
        return sum((slot.mark for slot in self.slots), Fraction(0))
