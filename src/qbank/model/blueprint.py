"""What an exam must look like."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from typing import Literal

from qbank.model.filters import Filter
from qbank.model.plain import plain
from qbank.model.source import NOWHERE, Span
from qbank.model.text import NO_TEXT, Text

Measure = Literal["points", "count", "minutes", "facility"]
Numbering = Literal["sections", "continuous", "lettered"]
"""`lettered` is `sections` with an a) even on a lone question. Only older manifests have it."""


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
    """The most that a student can earn in it."""
    pool: Filter
    title: Text = NO_TEXT
    text: Text = NO_TEXT
    include: tuple[str, ...] = ()
    """Ids as their owners spell them. They are drawn even if `pool` would pass them over."""
    rules: tuple[Rule, ...] = ()
    """The section's `count` is the first of them."""
    order: Literal["random", "bank", "listed"] = "random"
    """`listed` is that of `include`, in a section that has nothing else."""
    choose: int | None = None
    """How many of its questions count. More are drawn, all worth the same."""
    bonus: bool = False
    span: Span = NOWHERE

    @property
    def printed_points(self) -> Fraction:
        """Those of all its questions together."""
        if self.choose and self.rules and self.rules[0].low:
            return self.points * self.rules[0].low / self.choose
        return self.points

    def total(self, marks: Iterable[Fraction]) -> Fraction:
        """What its questions' marks add up to."""
        return sum(sorted(marks, reverse=True)[: self.choose], Fraction(0))


@dataclass(frozen=True, slots=True, kw_only=True)
class Quiz:
    """Settings of an online quiz; None where the blueprint is silent."""

    minutes: Fraction | None = None
    attempts: int | None = None
    """0 for any number."""
    opens: datetime | None = None
    """Without a time zone, it is in that of this computer."""
    closes: datetime | None = None
    pass_mark: Fraction | None = None
    """A percentage."""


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
    prefer: Filter = field(default_factory=Filter)
    answers: Literal["paper", "booklet"] = "paper"
    numbering: Numbering = "sections"
    cover: Literal["heading", "page"] = "heading"
    appendix: Text = NO_TEXT
    quiz: Quiz = field(default_factory=Quiz)
    span: Span = NOWHERE

    @property
    def plain_title(self) -> str:
        """Its name, if it has no title."""
        return plain(self.title) or self.name

    @property
    def points(self) -> Fraction:
        return sum((plan.points for plan in self.sections if not plan.bonus), Fraction(0))
