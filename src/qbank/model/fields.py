"""Fields: the things that are marked. Every target takes its marks from these."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import assert_never

from qbank.model import questions as q
from qbank.model.paper import Item, joined, letter
from qbank.model.scoring import Scoring

_ZERO, _ONE = Fraction(0), Fraction(1)
VERDICTS = ("True", "False")


@dataclass(frozen=True, slots=True)
class Offer:
    """An option, verdict, right side or item, at its printed place."""

    id: str
    """The same in every shuffle: the author's, or else its place in the file from 1."""
    label: str
    """Its letter, or one of `VERDICTS`."""
    credit: Fraction
    """The share of the field's points that choosing it adds or takes away."""


@dataclass(frozen=True, slots=True)
class Pick:
    """One of the offers. Several at once are a wrong answer that earns 0."""

    offers: tuple[Offer, ...]
    right: int

    @property
    def is_statement(self) -> bool:
        return self.offers[0].label == VERDICTS[0]


@dataclass(frozen=True, slots=True)
class Ticks:
    """Any of the offers; the right ones have a credit above 0. The field stops at 0."""

    offers: tuple[Offer, ...]

    @property
    def right(self) -> tuple[int, ...]:
        return tuple(at for at, offer in enumerate(self.offers) if offer.credit > 0)


@dataclass(frozen=True, slots=True)
class Order:
    """An offer in each place. It earns its credit in its right place."""

    offers: tuple[Offer, ...]
    right: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ByHand:
    rubric: tuple[q.RubricRow, ...]


Key = Pick | Ticks | Order | q.Numeric | q.Short | ByHand


@dataclass(frozen=True, slots=True, kw_only=True)
class Field:
    """One response, and one row of the answer key."""

    id: str
    """The same in every variant: the ids of its parts and its row, joined by `/`.

    It is counted from the item that was split, and is empty for the whole of that.
    """
    label: str
    """As printed, and unique on the paper: `2a(ii)`."""
    points: Fraction
    key: Key
    group: str
    """The label of the question or part whose fields `scoring` adds up."""
    scoring: Scoring


def fields(item: Item) -> list[Field]:
    """Those of a question or part and of all its parts, in the printed order."""
    return list(_fields(item, ()))


def _fields(item: Item, path: tuple[str, ...]) -> Iterator[Field]:
    for part in item.parts:
        yield from _fields(part, (*path, part.question.id))
    rows = list(_rows(item.question))
    for (id, points, key), label in zip(rows, item.row_labels or [""] * len(rows), strict=True):
        yield Field(
            id="/".join(filter(None, (*path, id))),
            label=joined(item.full_label, label),
            points=points,
            key=key,
            group=item.full_label,
            scoring=item.question.scoring,
        )


def _rows(question: q.Question) -> Iterator[tuple[str, Fraction, Key]]:
    points = question.points
    match body := question.body:
        case q.Choice(options):
            offers = _offers([o.id for o in options], [o.credit for o in options])
            yield "", points, Pick(offers, [o.right for o in options].index(True))
        case q.Multi(options):
            yield "", points, Ticks(_offers([o.id for o in options], tick_credits(body)))
        case q.TrueFalse(statements):
            for row in statements:
                yield row.id, row.points, _VERDICT_KEYS[row.true]
        case q.Matching(pairs):
            for pair in pairs:
                credits = [_ONE if at == pair.right else _ZERO for at in range(len(body.rights))]
                key = Pick(_offers(body.right_ids, credits), pair.right)
                yield pair.id, points / len(pairs), key
        case q.Ordering(items, order):
            ids = [str(order.index(at) + 1) for at in range(len(items))]
            yield "", points, Order(_offers(ids, [Fraction(1, len(items))] * len(items)), order)
        case q.Numeric() | q.Short():
            yield "", points, body
        case q.Open():
            yield "", points, ByHand(question.rubric)
        case q.Cloze(blanks):
            for blank in blanks:
                yield from ((blank.id, worth, key) for _, worth, key in _rows(blank))
        case q.Parts():
            pass
        case _:
            assert_never(body)


def _offers(ids: Sequence[str], credits: Sequence[Fraction]) -> tuple[Offer, ...]:
    return tuple(map(Offer, ids, map(letter, range(len(ids))), credits))


def tick_credits(body: q.Multi) -> list[Fraction]:
    """Ticking everything earns nothing, unless everything is right."""
    options = body.options
    right = sum(option.right for option in options)
    wrong = len(options) - right
    return [Fraction(1, right) if option.right else Fraction(-1, wrong) for option in options]


def _verdict_key(right: int) -> Pick:
    offers = (Offer(name.lower(), name, Fraction(at == right)) for at, name in enumerate(VERDICTS))
    return Pick(tuple(offers), right)


_VERDICT_KEYS = {True: _verdict_key(0), False: _verdict_key(1)}
