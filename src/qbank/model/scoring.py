"""Scoring rules: how the rows of a question add up. A target translates a rule or refuses it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import assert_never

_ZERO = Fraction(0)


@dataclass(frozen=True, slots=True)
class PerRow:
    """Each row earns its own credit."""

    wrong: Fraction = _ZERO
    """Below 0: the credit of a wrong row, and then the question stops at 0."""

    def counted(self, credit: Fraction) -> Fraction:
        """What a row earns whose answer has this credit."""
        return self.wrong if self.wrong and credit <= 0 else credit


@dataclass(frozen=True, slots=True)
class ByMistakes:
    credits: tuple[Fraction, ...]
    """The share of the points for no mistake, for one, and so on. More earn 0."""


Scoring = PerRow | ByMistakes
PARTIAL = PerRow()
ALL_OR_NOTHING = ByMistakes((Fraction(1),))


@dataclass(frozen=True, slots=True)
class Row:
    """How one statement, pair, blank, place or box was answered."""

    points: Fraction
    credit: Fraction | None
    """None if it was left empty."""
    is_mistake: bool


def score(scoring: Scoring, rows: Sequence[Row], points: Fraction) -> list[Fraction]:
    """What each row earns of a question's `points`. Together they make the question's mark."""
    nothing = [_ZERO] * len(rows)
    if all(row.credit is None for row in rows):
        return nothing
    match scoring:
        case PerRow(wrong):
            earned = [
                _ZERO if row.credit is None else row.points * scoring.counted(row.credit)
                for row in rows
            ]
            return nothing if wrong and sum(earned) < 0 else earned
        case ByMistakes(credits):
            mistakes = sum(row.is_mistake for row in rows)
            if mistakes >= len(credits):
                return nothing
            # The mark is the question's; it is booked to the rows that earned it.
            has_right_row = mistakes < len(rows)
            weights = [_ZERO if row.is_mistake and has_right_row else row.points for row in rows]
            rate = credits[mistakes] * points / sum(weights)
            return [weight * rate for weight in weights]
        case _:
            assert_never(scoring)
