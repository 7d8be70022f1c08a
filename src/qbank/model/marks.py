"""What a response earns, as a share of the points. Every target's marks must agree with these.

A `choice` earns its option's `credit`; statements and blanks carry their own points.
"""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction

from qbank.model.questions import (
    Matching,
    Multi,
    Numeric,
    NumericAnswer,
    Ordering,
    RubricRow,
    Short,
    ShortAnswer,
)


def tick_credits(body: Multi) -> tuple[Fraction, ...]:
    """What ticking each option adds or takes away."""
    right = sum(option.right for option in body.options)
    wrong = len(body.options) - right
    return tuple(Fraction(1, right) if o.right else Fraction(-1, wrong) for o in body.options)


def multi_credit(body: Multi, ticked: Collection[int]) -> Fraction:
    credits = tick_credits(body)
    return max(Fraction(0), sum((credits[index] for index in ticked), Fraction(0)))


def numeric_match(body: Numeric, value: Fraction) -> NumericAnswer | None:
    return next((answer for answer in body.answers if answer.low <= value <= answer.high), None)


def comparable(typed: str, match_case: bool) -> str:
    """The form in which short answers are compared."""
    typed = unicodedata.normalize("NFC", typed.strip())
    return typed if match_case else typed.lower()


def short_match(body: Short, typed: str) -> ShortAnswer | None:
    wanted = comparable(typed, body.match_case)
    return next((a for a in body.answers if comparable(a.text, body.match_case) == wanted), None)


def matching_credit(body: Matching, picked: Sequence[int | None]) -> Fraction:
    """`picked` holds an index into `rights` for each pair."""
    hits = sum(pair.right == pick for pair, pick in zip(body.pairs, picked, strict=True))
    return Fraction(hits, len(body.pairs))


def ordering_credit(body: Ordering, order: Sequence[int]) -> Fraction:
    hits = sum(right == given for right, given in zip(body.order, order, strict=True))
    return Fraction(hits, len(body.order))


def rubric_points(ticked: Iterable[RubricRow]) -> Fraction:
    """Points, not a share: deductions stop at 0."""
    return max(Fraction(0), sum((row.points for row in ticked), Fraction(0)))
