"""What responses earn. Every target's marks must agree with these."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby, islice
from typing import assert_never

from qbank.model import questions as q
from qbank.model.fields import ByHand, Field, Order, Pick, Ticks, fields
from qbank.model.findings import QbankError, suggest
from qbank.model.paper import Paper
from qbank.model.responses import (
    Quantity,
    Response,
    Unreadable,
    comparable,
    read_number,
    read_response,
)
from qbank.model.scoring import Row, score

_ZERO = Fraction(0)


def mark(paper: Paper, responses: Mapping[str, str]) -> dict[str, Fraction | None]:
    """The points of each label of the answer key, for responses as a marker types them.

    A label that is left out is unanswered. One that is marked by hand gets None, unless its
    response is its points. Raises QbankError for unknown labels and unreadable responses.
    """
    every = [field for item in paper.items for field in fields(item)]
    labels = dict.fromkeys(field.label for field in every)
    faults = [
        f"variant {paper.name} has no label {label}; {suggest(label, labels)}"
        for label in responses
        if label not in labels
    ]
    read: dict[str, Response] = {}
    for field in every:
        typed = responses.get(field.label, "")
        try:
            if not isinstance(field.key, ByHand) or _is_number(typed, paper):
                read[field.label] = read_response(field, typed, paper.words)
        except Unreadable as error:
            faults.append(f"{field.label}: {error}")
    if faults:
        raise QbankError("\n".join(faults))
    return {
        field.label: earned
        for group in groups(every)
        for field, earned in zip(
            group, mark_group(group, [read.get(one.label) for one in group]), strict=True
        )
    }


def _is_number(typed: str, paper: Paper) -> bool:
    with suppress(Unreadable):
        return read_number(typed, paper.words.language.decimal_mark) is not None
    return False


def groups(every: Sequence[Field]) -> list[list[Field]]:
    """The fields that one scoring rule adds up."""
    return [list(group) for _, group in groupby(every, lambda field: field.group)]


def mark_group(group: Sequence[Field], responses: Sequence[Response]) -> list[Fraction | None]:
    """The points of each field; None for one marked by hand that has none yet."""
    if isinstance(group[0].key, ByHand):
        return [points if isinstance(points, Fraction) else None for points in responses]
    rows = [list(_rows(*answered)) for answered in zip(group, responses, strict=True)]
    points = sum((field.points for field in group), _ZERO)
    earned = iter(score(group[0].scoring, [row for own in rows for row in own], points))
    totals = (sum(islice(earned, len(own)), _ZERO) for own in rows)
    return [
        max(total, _ZERO) if isinstance(field.key, Ticks) else total
        for field, total in zip(group, totals, strict=True)
    ]


def _rows(field: Field, response: Response) -> Iterator[Row]:
    key, points = field.key, field.points
    match key:
        case Ticks(offers):
            ticked = response if isinstance(response, frozenset) else frozenset()
            for at, offer in enumerate(offers):
                credit = offer.credit if at in ticked else None
                yield Row(points, credit, is_mistake=(at in ticked) != (offer.credit > 0))
        case Order(offers, right):
            given = response if isinstance(response, tuple) else (None,) * len(right)
            for wanted, put in zip(right, given, strict=True):
                credit = None if put is None else Fraction(put == wanted)
                yield Row(points * offers[wanted].credit, credit, is_mistake=put != wanted)
        case Pick() | q.Numeric() | q.Short():
            credit = _credit(key, response)
            yield Row(points, credit, is_mistake=credit != 1)
        case ByHand():
            raise ValueError("a field that is marked by hand has no rows")
        case _:
            assert_never(key)


def _credit(key: Pick | q.Numeric | q.Short, response: Response) -> Fraction | None:
    if isinstance(key, Pick):
        if not (response and isinstance(response, frozenset)):
            return None
        return key.offers[min(response)].credit if len(response) == 1 else _ZERO
    if response is None:
        return None
    answer = matched_answer(key, response)
    if answer is None:
        return _ZERO
    if isinstance(key, q.Numeric) and isinstance(response, Quantity):
        assert isinstance(answer, q.NumericAnswer)
        return answer.credit * (1 if _is_converted(response, answer) else key.without_unit)
    return answer.credit


def _is_converted(response: Quantity, answer: q.NumericAnswer) -> bool:
    """Whether number and unit together meet the answer."""
    return response.size is not None and answer.holds(response.number * response.size)


def matched_answer(
    key: q.Numeric | q.Short, response: Response
) -> q.NumericAnswer | q.ShortAnswer | None:
    """The first of the author's answers that a typed response meets."""
    if isinstance(key, q.Numeric) and isinstance(response, Fraction):
        return next((a for a in key.answers if a.holds(response)), None)
    if isinstance(key, q.Numeric) and isinstance(response, Quantity):
        met = (a for a in key.answers if _is_converted(response, a) or a.holds(response.number))
        return next(met, None)
    if isinstance(key, q.Short) and isinstance(response, str):
        wanted = comparable(response, key.match_case)
        return next((a for a in key.answers if comparable(a.text, key.match_case) == wanted), None)
    return None
