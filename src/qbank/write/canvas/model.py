"""A Canvas question as data."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

Kind = Literal[
    "multiple_choice",
    "multiple_answers",
    "multiple_dropdowns",
    "fill_in_multiple_blanks",
    "matching",
    "short_answer",
    "numerical",
    "essay",
    "text_only",
]


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    """HTML for an option, and otherwise plain text."""
    right: bool = True
    feedback: str = ""


@dataclass(frozen=True, slots=True)
class Row:
    prompt: str
    """A blank's name, or a left side as HTML."""
    answers: Sequence[Answer]


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    kind: Kind
    text: str
    feedback: str = ""
    points: Fraction = Fraction(0)
    key: str = ""
    """Which part or row it asks, the same at every export."""
    label: str = ""
    answers: Sequence[Answer] = ()
    rows: Sequence[Row] = ()
    ranges: Sequence[tuple[Fraction, Fraction]] = ()
