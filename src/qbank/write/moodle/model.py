"""Moodle's questions as data: type, answers, weights and feedback.

`xml` and `quiz.questions` are its two spellings; `options` have the same names in both.
Texts are HTML unless they are typed answers or the entries of a drop-down.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from qbank.write.moodle.numbers import mark

Path = tuple[str, ...]
"""Of a category."""
Options = dict[str, str | int]
_TYPED_UNIT, _NO_UNITS = 0, 3
_SHARE_OF_CREDIT = 1
_PICTURES, _PICTURE_TYPES = 3, "web_image,.pdf"


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    text: str
    """An option, a pattern for typed text, or the centre of a range."""
    credit: Fraction
    feedback: str = ""
    tolerance: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class MultiChoice:
    answers: Sequence[Answer]
    single: bool = True
    shuffle: bool = False
    drop_down: bool = False
    """Only a gap can be one."""

    @property
    def options(self) -> Options:
        return {
            "shuffleanswers": int(self.shuffle),
            "answernumbering": "ABCD",
            "showstandardinstruction": 0,
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class ShortAnswer:
    answers: Sequence[Answer]
    match_case: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Unit:
    name: str
    multiplier: str
    """The number of this unit in one of the answers' unit."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Numerical:
    answers: Sequence[Answer]
    units: Sequence[Unit] = ()
    """The student types one of these, if there are any. A gap can have none."""
    unit_penalty: Fraction = Fraction(0)
    """The share of an answer's credit that a missing or wrong unit costs."""

    @property
    def options(self) -> Options:
        if not self.units:
            return {"showunits": _NO_UNITS}
        return {
            "unitgradingtype": _SHARE_OF_CREDIT,
            "unitpenalty": mark(self.unit_penalty),
            "showunits": _TYPED_UNIT,
            "unitsleft": 0,
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class TrueFalse:
    true: bool

    @property
    def answers(self) -> list[Answer]:
        verdicts = ((True, "true"), (False, "false"))
        return [Answer(text=word, credit=Fraction(true == self.true)) for true, word in verdicts]


@dataclass(frozen=True, slots=True, kw_only=True)
class Match:
    pairs: Sequence[tuple[str, str]]
    """A left side, empty for a distractor, and its entry in the drop-down."""
    shuffle: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Ordering:
    items: Sequence[str]
    """In the right order, and already out of the filters' reach."""
    all_or_nothing: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Essay:
    lines: int
    grader_info: str
    takes_picture: bool = False
    """A student may upload the answer, and need then type nothing."""

    @property
    def options(self) -> Options:
        return {
            "responseformat": "editor",
            "responserequired": int(not self.takes_picture),
            "responsefieldlines": self.lines,
            "attachments": _PICTURES if self.takes_picture else 0,
            "attachmentsrequired": 0,
            **({"filetypeslist": _PICTURE_TYPES} if self.takes_picture else {}),
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class GapSelect:
    groups: Sequence[Sequence[str]]
    right: Sequence[int]
    """For each gap, its right entry, counted from 1 through all the groups."""
    shuffle: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Gap:
    body: MultiChoice | ShortAnswer | Numerical
    points: Fraction


@dataclass(frozen=True, slots=True, kw_only=True)
class Cloze:
    gaps: Sequence[Gap]


@dataclass(frozen=True, slots=True)
class Description:
    pass


Body = (
    MultiChoice
    | ShortAnswer
    | Numerical
    | TrueFalse
    | Match
    | Ordering
    | Essay
    | GapSelect
    | Cloze
    | Description
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    body: Body
    text: str
    """Holds `gaps.place(n)` for each gap."""
    feedback: str = ""
    mark: Fraction = Fraction(0)
    name: str = ""
    idnumber: str = ""
    tags: Sequence[str] = ()


@dataclass(slots=True)
class Category:
    questions: list[Question] = field(default_factory=list)
    info: str = ""
    """Only teachers see it."""
