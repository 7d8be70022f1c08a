"""Questions. A shuffled question, or one with fresh numbers, is again just a `Question`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, Literal, Protocol, assert_never, get_args

from qbank.model.figures import TikzFigure
from qbank.model.findings import Finding
from qbank.model.rng import Rng
from qbank.model.scoring import PARTIAL, Scoring
from qbank.model.source import Span
from qbank.model.text import NO_TEXT, Text

DIFFICULTIES = ("easy", "medium", "hard")
Space = Literal["lines", "box", "grid", "none"]
SPACES: tuple[Space, ...] = get_args(Space)


@dataclass(frozen=True, slots=True)
class Option:
    id: str
    """The author's, or else the position in the file from 1."""
    text: Text
    right: bool
    credit: Fraction
    """The share of the points for picking it in a `choice`: 1 if right, and may be negative."""
    why: Text
    pin: bool
    cited_as: tuple[int, ...] = ()
    """Its `PartRef.path`, if a text refers to it."""

    @property
    def is_always_shown(self) -> bool:
        return self.right or self.pin or bool(self.cited_as)


@dataclass(frozen=True, slots=True)
class Choice:
    type: ClassVar["Type"] = "choice"
    options: tuple[Option, ...]
    show: int | None = None
    """How many options to draw; None for all, and once they have been drawn."""
    from_words: bool = False
    """A blank whose options are the word bank of its cloze."""


@dataclass(frozen=True, slots=True)
class Multi:
    type: ClassVar["Type"] = "multi"
    options: tuple[Option, ...]


@dataclass(frozen=True, slots=True)
class Statement:
    id: str
    """The author's, or else the position in the file from 1."""
    text: Text
    true: bool
    points: Fraction
    why: Text
    cited_as: tuple[int, ...] = ()
    """Its `PartRef.path`, if a text refers to it."""


@dataclass(frozen=True, slots=True)
class TrueFalse:
    type: ClassVar["Type"] = "truefalse"
    statements: tuple[Statement, ...]


@dataclass(frozen=True, slots=True)
class NumericAnswer:
    text: str
    """As typed: `2.50` keeps its zero."""
    value: Fraction
    low: Fraction
    high: Fraction
    """Both ends are included."""
    credit: Fraction
    why: Text
    span: Span

    def holds(self, number: Fraction) -> bool:
        return self.low <= number <= self.high


@dataclass(frozen=True, slots=True)
class Unit:
    name: str
    size: Fraction
    """In the answer's unit."""


@dataclass(frozen=True, slots=True)
class Numeric:
    type: ClassVar["Type"] = "numeric"
    answers: tuple[NumericAnswer, ...]
    """The main answer, then `also`. The first match wins."""
    unit: Text
    """That of the answers. A question shows only `given_unit`."""
    decimals: int | None
    """The decimals to ask the student for; None where that would mean nothing."""
    significant: int | None = None
    """The significant figures to ask for instead."""
    units: tuple[Unit, ...] = ()
    """The student types one of these, if there are any. The first is the answer's."""
    without_unit: Fraction = Fraction(0)
    """What is left of an answer's credit if the typed unit is missing or wrong."""

    @property
    def given_unit(self) -> Text:
        return NO_TEXT if self.units else self.unit


@dataclass(frozen=True, slots=True)
class ShortAnswer:
    text: str
    credit: Fraction
    why: Text
    span: Span


@dataclass(frozen=True, slots=True)
class Short:
    type: ClassVar["Type"] = "short"
    answers: tuple[ShortAnswer, ...]
    """Each text of `answer`, then `also`. The first match wins."""
    match_case: bool


@dataclass(frozen=True, slots=True)
class Cloze:
    type: ClassVar["Type"] = "cloze"
    blanks: tuple["Question", ...]
    """In reading order. Each has the blank's name as id, and is a Choice, Short or Numeric."""

    @property
    def words(self) -> tuple[Text, ...]:
        """Its word bank, to be printed once: the options of each blank that `takes_word`."""
        banks = (rows(blank.body)[0] for blank in self.blanks if blank.takes_word)
        return tuple(next(banks, ()))


@dataclass(frozen=True, slots=True)
class Pair:
    id: str
    """The position in the file from 1."""
    left: Text
    right: int
    """Into `Matching.rights`; several pairs may share one."""
    why: Text


@dataclass(frozen=True, slots=True)
class Matching:
    type: ClassVar["Type"] = "matching"
    pairs: tuple[Pair, ...]
    rights: tuple[Text, ...]
    """Each distinct right side once, `extra` included."""
    right_ids: tuple[str, ...]
    """Their positions in the file from 1."""


@dataclass(frozen=True, slots=True)
class Ordering:
    type: ClassVar["Type"] = "ordering"
    items: tuple[Text, ...]
    order: tuple[int, ...]
    """The right order, as indices into `items`."""


@dataclass(frozen=True, slots=True)
class Open:
    type: ClassVar["Type"] = "open"


@dataclass(frozen=True, slots=True)
class Parts:
    type: ClassVar["Type"] = "parts"
    parts: tuple["Question", ...]


Body = Choice | Multi | TrueFalse | Numeric | Short | Cloze | Matching | Ordering | Open | Parts
Type = Literal[
    "choice",
    "multi",
    "truefalse",
    "numeric",
    "short",
    "cloze",
    "matching",
    "ordering",
    "open",
    "parts",
]
TYPES: tuple[Type, ...] = get_args(Type)


@dataclass(frozen=True, slots=True)
class RubricRow:
    points: Fraction
    """Negative for a deduction."""
    text: Text


class Randomizer(Protocol):
    """Makes copies of a question that has `vars`. Both methods may raise QbankError."""

    def instantiate(self, rng: Rng) -> "Question":
        """The question with fresh numbers."""

    def replay(self, numbers: Mapping[str, str]) -> "Question":
        """The question with the `numbers` of an earlier copy."""


@dataclass(eq=False, slots=True, weakref_slot=True, kw_only=True)
class Question:
    """A top-level question, a part or a blank. Change it only by `dataclasses.replace`."""

    id: str
    """For a part: the author's, or else its position from 1; unique among its siblings."""
    body: Body
    points: Fraction
    span: Span
    text: Text = NO_TEXT
    title: Text = NO_TEXT
    solution: Text = NO_TEXT
    rubric: tuple[RubricRow, ...] = ()
    grading: Text = NO_TEXT
    topic: str = ""
    """Levels joined by `/`. Parts and blanks carry their question's."""
    concepts: tuple[str, ...] = ()
    lectures: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    """Like `concepts` and `lectures`: a question's own and those of its parts."""
    source: str = ""
    difficulty: str = "medium"
    minutes: Fraction | None = None
    conflicts: tuple[str, ...] = ()
    """Ids as their owners spell them, in one direction only."""
    draft: bool = False
    secret: bool = False
    shuffle: bool = True
    names_rows: bool = False
    """A text names its options, statements or pairs: a target must label them and not move them."""
    scoring: Scoring = PARTIAL
    space: Space = "lines"
    """What the answer space on paper looks like; `lines` gives its height."""
    lines: int | None = None
    ignore: frozenset[str] = frozenset()
    """Warnings switched off here or on an enclosing question."""
    doubts: tuple[Finding, ...] = ()
    """What its reader could not be sure of. The linter's rule of each name reports them."""
    randomizer: Randomizer | None = None
    """On a top-level question with `vars` anywhere in it. The bank holds one sample copy."""
    numbers: tuple[tuple[str, str], ...] = ()
    """What this copy drew, by name, for the manifest."""
    tikz: tuple[TikzFigure, ...] = ()
    """On a top-level question: its own and those of its parts."""

    @property
    def type(self) -> Type:
        return self.body.type

    @property
    def children(self) -> tuple["Question", ...]:
        """Its parts or blanks."""
        return children(self.body)

    @property
    def takes_word(self) -> bool:
        """Whether this is a blank to fill from a word bank."""
        return isinstance(self.body, Choice) and self.body.from_words

    def walk(self) -> Iterator["Question"]:
        """This question, then its parts and blanks at any depth."""
        yield self
        for child in self.children:
            yield from child.walk()

    def texts(self) -> list[Text]:
        """Every text of this question alone, without those of its parts and blanks."""
        rubric = (row.text for row in self.rubric)
        own = (self.title, self.text, *_body_texts(self.body), self.solution, *rubric, self.grading)
        return [text for text in own if text.blocks]


def children(body: Body) -> tuple[Question, ...]:
    match body:
        case Parts(inner) | Cloze(inner):
            return inner
        case Choice() | Multi() | TrueFalse() | Matching() | Ordering():
            return ()
        case Numeric() | Short() | Open():
            return ()
        case _:
            assert_never(body)


def with_children(question: Question, inner: Iterable[Question]) -> Question:
    match body := question.body:
        case Parts():
            return replace(question, body=replace(body, parts=tuple(inner)))
        case Cloze():
            return replace(question, body=replace(body, blanks=tuple(inner)))
        case Choice() | Multi() | TrueFalse() | Matching() | Ordering():
            return question
        case Numeric() | Short() | Open():
            return question
        case _:
            assert_never(body)


def rows(body: Body) -> list[Sequence[Text]]:
    """The lists whose order a shuffle may change."""
    match body:
        case Choice() | Multi():
            return [[option.text for option in body.options]]
        case TrueFalse():
            return [[statement.text for statement in body.statements]]
        case Matching():
            return [body.rights, [pair.left for pair in body.pairs]]
        case Ordering():
            return [body.items]
        case Numeric() | Short() | Open() | Cloze() | Parts():
            return []
        case _:
            assert_never(body)


def _body_texts(body: Body) -> list[Text]:
    match body:
        case Choice() | Multi():
            return [text for option in body.options for text in (option.text, option.why)]
        case TrueFalse():
            return [text for row in body.statements for text in (row.text, row.why)]
        case Numeric():
            return [body.unit, *(answer.why for answer in body.answers)]
        case Short():
            return [answer.why for answer in body.answers]
        case Matching():
            return [*(text for pair in body.pairs for text in (pair.left, pair.why)), *body.rights]
        case Ordering():
            return list(body.items)
        case Cloze() | Open() | Parts():
            return []
        case _:
            assert_never(body)
