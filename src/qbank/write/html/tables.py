"""What each response earns, in the form the page's script looks up.

A table belongs to one field of a question. Marks are points, written as exact fractions.
"""

from collections.abc import Iterable
from fractions import Fraction

from qbank.model import questions as q
from qbank.model.fields import tick_credits
from qbank.model.responses import comparable

Table = dict[str, object]
NOTES: Table = {"kind": "notes"}
"""Free writing, which is kept but not marked."""


def _pick(earned: Iterable[Fraction | int]) -> Table:
    return {"kind": "pick", "marks": list(map(str, earned))}


def choice(body: q.Choice, points: Fraction) -> Table:
    return _pick(option.credit and points * option.credit for option in body.options)


def statement(row: q.Statement) -> Table:
    """True is offered first."""
    return _pick(row.points if row.true == said else 0 for said in (True, False))


def multi(body: q.Multi, points: Fraction) -> Table:
    return {
        "kind": "ticks",
        "marks": [str(points * credit) for credit in tick_credits(body)],
        "least": "0",
    }


def pair(body: q.Matching, row: int, points: Fraction) -> Table:
    right = body.pairs[row].right
    earned = points / len(body.pairs)
    return _pick(earned if at == right else 0 for at in range(len(body.rights)))


def ordering(body: q.Ordering, points: Fraction) -> Table:
    """For each place, the items that earn something there."""
    places = []
    for item in body.order:
        places.append({item: str(points / len(body.order))})
    return {"kind": "order", "places": places}


def numeric(body: q.Numeric, points: Fraction) -> Table:
    rows = [
        {"low": str(answer.low), "high": str(answer.high), "mark": str(points * answer.credit)}
        for answer in body.answers
    ]
    return {"kind": "number", "rows": rows}


def short(body: q.Short, points: Fraction) -> Table:
    rows = [
        {"text": comparable(a.text, body.match_case), "mark": str(points * a.credit)}
        for a in body.answers
    ]
    return {"kind": "text", "rows": rows, "matchCase": body.match_case}


def rubric(rows: Iterable[q.RubricRow]) -> Table:
    return {
        "kind": "ticks",
        "marks": [str(row.points) for row in rows],
        "least": "0",
        "own": True,
    }


def own_mark(steps: Iterable[Fraction]) -> Table:
    return _pick(steps) | {"own": True}
