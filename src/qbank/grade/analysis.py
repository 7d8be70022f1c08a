"""Item analysis, by question id over the students who had it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Context
from fractions import Fraction
from math import atanh, fsum, sqrt, tanh
from statistics import correlation, fmean
from typing import assert_never

from qbank.grade.marks import Result
from qbank.grade.scheme import Piece, Scheme
from qbank.model import questions as q
from qbank.model.fields import ByHand, Order, Pick, Ticks
from qbank.model.marking import matched_answer
from qbank.model.plain import plain
from qbank.model.responses import Quantity, Response, comparable

_Z = 1.959964
NOISE = 1e-12
_TEN_DIGITS = Context(prec=10)


@dataclass(frozen=True, eq=False)
class Answer:
    """A response in a form that is the same in every variant."""

    offers: tuple[str, ...] = ()
    """Their ids."""
    text: str = ""
    """If it was typed."""
    is_right: bool = False
    is_foreseen: bool = True
    """False for a typed answer that the author did not list."""


@dataclass(kw_only=True, eq=False)
class Item:
    """A question, part or row."""

    piece: Piece
    """In the first variant that has it."""
    is_void: bool
    points: Fraction
    """Without those of its parts that are void."""
    labels: dict[str, str] = field(default_factory=dict)
    """By variant."""
    offers: dict[str, tuple[str, bool]] = field(default_factory=dict)
    """By id: its text, and whether it is right."""
    shown: Counter[str] = field(default_factory=Counter)
    """How many students had each offer before them."""
    shares: list[float] = field(default_factory=list)
    """Each student's share of its points."""
    rests: list[float] = field(default_factory=list)
    """The same student's share of all the other points."""
    answers: list[Answer | None] = field(default_factory=list)
    """The same student's response; None if there is none, or only points."""
    discrimination: float | None = None
    """Pearson's r of `shares` and `rests`."""

    @property
    def n(self) -> int:
        return len(self.shares)

    @property
    def facility(self) -> float | None:
        return fmean(self.shares) if self.shares else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """95% for the discrimination, by Fisher's transformation."""
        if self.discrimination is None or self.n < 4:
            return None
        centre = atanh(max(-1 + NOISE, min(1 - NOISE, self.discrimination)))
        half = _Z / sqrt(self.n - 3)
        return tanh(centre - half), tanh(centre + half)

    def best_third(self) -> list[Answer | None]:
        """Their responses. Those who tie with the last of them are taken too."""
        least = sorted(self.rests)[-max(1, self.n // 3)]
        return [a for a, rest in zip(self.answers, self.rests, strict=True) if rest >= least]


def analyse(results: Sequence[Result]) -> list[Item]:
    """Of the scripts that are fully marked."""
    by_scheme: dict[Scheme, list[Result]] = defaultdict(list)
    for result in results:
        if result.total and result.scheme:
            by_scheme[result.scheme].append(result)
    items: dict[str, Item] = {}
    answers: dict[tuple[object, ...], Answer] = {}
    for scheme in sorted(by_scheme, key=lambda scheme: scheme.paper.name):
        pile = _Pile(scheme, by_scheme[scheme], answers)
        for piece in scheme.pieces:
            if piece.name not in items:
                counting = scheme.counting(piece.places)
                points = scheme.worth(counting or piece.places)
                items[piece.name] = Item(piece=piece, is_void=not counting, points=points)
            pile.add_to(items[piece.name], piece)
    for item in items.values():
        if all(xs and max(xs) - min(xs) > NOISE for xs in (item.shares, item.rests)):
            item.discrimination = max(-1.0, min(1.0, correlation(item.shares, item.rests)))
    order = {name: at for at, name in enumerate(items)}
    return sorted(items.values(), key=lambda item: order[item.piece.question])


class _Pile:
    """The scripts of one variant, as a column for each field."""

    def __init__(
        self, scheme: Scheme, results: Sequence[Result], answers: dict[tuple[object, ...], Answer]
    ) -> None:
        self._scheme, self._answers = scheme, answers
        self._marked = [result.marked for result in results if result.marked]
        self._totals = [result.total for result in results if result.total]
        self._earned = list(zip(*(one.values for one in self._marked), strict=True))
        self._responses = list(zip(*(one.responses for one in self._marked), strict=True))
        self._points = [float(total.points) for total in self._totals]
        self._out_of = [float(total.out_of) for total in self._totals]
        self._with_points = [(at, one) for at, one in enumerate(self._marked) if one.given]
        self._plans = {
            piece.question: (section.plan, piece.places)
            for section, tops in zip(scheme.paper.sections, scheme.sections, strict=True)
            for piece in tops
        }

    def add_to(self, item: Item, piece: Piece) -> None:
        scheme = self._scheme
        item.labels[scheme.paper.name] = piece.label
        places = scheme.counting(piece.places) or piece.places
        worth = float(item.points)
        plan, _ = self._plans[piece.question]
        columns = [self._earned[at] for at in places]
        earned = columns[0] if len(columns) == 1 else list(map(fsum, zip(*columns, strict=True)))
        missing = set(self._missing(piece))
        # What is not marked is NaN, which differs from itself.
        had = [at for at, x in enumerate(earned) if x == x and at not in missing] if worth else []
        item.shares += [earned[at] / worth for at in had]
        for at in had:
            counts = not item.is_void and piece.question not in self._totals[at].dropped
            points = self._points[at] - (earned[at] if counts else 0)
            out_of = self._out_of[at] - (worth if counts and not plan.bonus else 0)
            item.rests.append(round(points / out_of, 12) if out_of > NOISE else 0.0)
        if piece.field and not isinstance(piece.field.key, ByHand):
            column = self._responses[piece.places.start]
            known: dict[int, Answer | None] = {}
            # Equal entries share one response, and its id is far quicker to look up.
            for at in had:
                if id(column[at]) not in known:
                    known[id(column[at])] = self._answer(piece, column[at])
            item.answers += [known[id(column[at])] for at in had]
            _note_offers(item, piece, len(had))

    def _missing(self, piece: Piece) -> Iterator[int]:
        """Those with points only for something larger, or who chose other questions."""
        plan, whole = self._plans[piece.question]
        yield from (at for at, one in self._with_points if one.is_within_given(piece.places))
        for at, marked in enumerate(self._marked if plan.choose else ()):
            if not marked.has_tried(whole):
                yield at

    def _answer(self, piece: Piece, response: Response) -> Answer | None:
        assert piece.field
        if response is None:
            return None
        match key := piece.field.key:
            case Pick(offers) | Ticks(offers):
                assert isinstance(response, frozenset)
                ids = tuple(sorted(offers[at].id for at in response))
                wanted = {key.right} if isinstance(key, Pick) else set(key.right)
                answer = Answer(ids, "", response == wanted)
            case Order(offers, right):
                assert isinstance(response, tuple)
                ids = tuple("-" if at is None else offers[at].id for at in response)
                answer = Answer(ids, "", response == right)
            case q.Numeric() | q.Short():
                met = matched_answer(key, response)
                answer = Answer((), _typed(key, response), bool(met and met.credit == 1), bool(met))
            case ByHand():
                return None
            case _:
                assert_never(key)
        return self._answers.setdefault(tuple(vars(answer).values()), answer)


def _typed(key: q.Numeric | q.Short, response: Response) -> str:
    if isinstance(response, Quantity):
        response = response.number * (response.size or 1)
    if isinstance(response, str):
        return comparable(response, isinstance(key, q.Short) and key.match_case)
    assert isinstance(response, Fraction)
    return f"{_TEN_DIGITS.divide(*response.as_integer_ratio()):g}"


def _note_offers(item: Item, piece: Piece, students: int) -> None:
    key = piece.field.key if piece.field else None
    if not isinstance(key, Pick | Ticks | Order):
        return
    for at, offer in enumerate(key.offers):
        item.shown[offer.id] += students
        if offer.id not in item.offers:
            text = plain(piece.offer_texts[at]) if piece.offer_texts else offer.label
            is_right = at == key.right if isinstance(key, Pick) else offer.credit > 0
            item.offers[offer.id] = text, is_right
