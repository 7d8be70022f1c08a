"""What marked exams have shown about a bank's questions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from typing import Literal, assert_never

from qbank.model import questions as q
from qbank.model.fields import ByHand, Key, Order, Pick, Ticks, fields
from qbank.model.findings import QbankError
from qbank.model.paper import numbered
from qbank.model.scoring import ByMistakes

Flaw = Literal["key", "negative", "weak", "hard", "void"]
FLAWS: Mapping[Flaw, str] = {
    "key": "the best students gave another answer than the key",
    "negative": "weaker students did better on it than strong ones",
    "weak": "it hardly told strong students from weak ones",
    "hard": "almost no one could answer it",
    "void": "it was taken out of the totals",
}
Numbers = Mapping[str, str]


@dataclass(frozen=True, kw_only=True)
class Figures:
    """Of a question, part or row. They are None where too few students had it."""

    n: int
    facility: float | None
    discrimination: float | None
    flaw: Flaw | None


@dataclass(frozen=True, kw_only=True)
class Use:
    """One question in one exam."""

    exam: str
    date: str
    """When the exam was first recorded, as `2027-06-30`."""
    id: str
    version: str
    """What `version_of` gave for the question with the numbers of `sample`."""
    sample: Numbers
    numbers: Sequence[Numbers]
    """Each set that was drawn."""
    parts: Mapping[str, Figures]
    """By `Field.id` or a part's path. The whole question has the empty one."""

    def is_of(self, question: q.Question) -> bool:
        """False once the question has been edited."""
        if question.randomizer and dict(question.numbers) != self.sample:
            try:
                question = question.randomizer.replay(self.sample)
            except QbankError:
                return False
        return version_of(question) == self.version


@dataclass(frozen=True, kw_only=True)
class Results:
    name: str
    date: str
    bank: str
    papers: Sequence[str]
    """Their full names, which tell this exam from another of the same name."""
    students: int
    uses: Sequence[Use]


@dataclass(frozen=True, kw_only=True)
class History:
    """All the uses of one question."""

    last: Use
    telling: Sequence[Use]
    """The uses of today's version; or, if it `is_old`, those of earlier ones."""
    is_old: bool

    @property
    def n(self) -> int:
        return sum(n for n, _ in self._facilities())

    @property
    def facility(self) -> Fraction | None:
        """Over all the students of `telling`."""
        earned = sum((n * share for n, share in self._facilities()), Fraction(0))
        return earned / self.n if self.n else None

    def _facilities(self) -> Iterator[tuple[int, Fraction]]:
        for whole in (use.parts[""] for use in self.telling):
            if whole.facility is not None:
                yield whole.n, Fraction(str(whole.facility))

    def __str__(self) -> str:
        line = f"last used in {self.last.exam}, {self.last.date}"
        if self.facility is not None:
            line += f"; facility {float(self.facility):.0%} of {self.n} students"
        return f"{line} (old: edited since)" if self.is_old else line


def version_of(question: q.Question) -> str:
    """Changes with what a student reads and with what earns marks, but not with a solution.

    Recorded results hold it, so it must stay the same from release to release.
    """
    lines = [
        " ".join(text.source.split())
        for one in question.walk()
        for texts in ([one.text], *q.rows(one.body))
        for text in texts
    ]
    for field in fields(numbered(question)):
        rule = field.scoring
        shares = rule.credits if isinstance(rule, ByMistakes) else (rule.wrong,)
        lines.append(" ".join(map(str, (field.points, *shares, *_deciding(field.key)))))
    return sha256("\n".join(lines).encode()).hexdigest()[:16]


def _deciding(key: Key) -> Sequence[object]:
    match key:
        case Pick(offers) | Ticks(offers):
            return [offer.credit for offer in offers]
        case Order():
            return key.right
        case q.Numeric(answers):
            units = [f"{unit.name} {unit.size} {key.without_unit}" for unit in key.units]
            return [*units, *(f"{a.low} {a.high} {a.credit}" for a in answers if a.credit)]
        case q.Short(answers):
            return [key.match_case, *(f"{a.text} {a.credit}" for a in answers if a.credit)]
        case ByHand():
            return []
        case _:
            assert_never(key)
