"""What an exam must look like."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from qbank.model.filters import Filter
from qbank.model.source import NOWHERE, Span
from qbank.model.text import NO_TEXT, Text

Measure = Literal["points", "count", "minutes"]


@dataclass(frozen=True, slots=True)
class Rule:
    """One bound. A rule in the file that bounds several measures gives several of these."""

    measure: Measure
    low: Fraction | None
    high: Fraction | None
    where: Filter
    each: str | None
    """A key of `FACETS`: the bound holds for each of its values in the pool."""
    span: Span


@dataclass(frozen=True, slots=True)
class Section:
    points: Fraction
    pool: Filter
    title: Text = NO_TEXT
    text: Text = NO_TEXT
    include: tuple[str, ...] = ()
    """Ids as their owners spell them. They are drawn even if `pool` would pass them over."""
    rules: tuple[Rule, ...] = ()
    """The section's `count` is one of them."""
    order: Literal["random", "bank"] = "random"
    span: Span = NOWHERE


@dataclass(frozen=True, slots=True)
class Blueprint:
    name: str
    sections: tuple[Section, ...]
    sectioned: bool
    """False where the file has no `sections`; there is then exactly one, without a heading."""
    title: Text = NO_TEXT
    date: str = ""
    duration: str = ""
    instructions: Text = NO_TEXT
    grades: tuple[tuple[str, Fraction], ...] = ()
    """Each grade with its lowest percentage, best first."""
    rules: tuple[Rule, ...] = ()
    secret: bool = False
    span: Span = NOWHERE

    @property
    def points(self) -> Fraction:
        return sum((section.points for section in self.sections), Fraction(0))
