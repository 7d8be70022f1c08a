"""A question's scoring rule in Moodle's graders: the same marks, or else the nearest."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Any, assert_never

from qbank.model import questions as q
from qbank.model.fields import ByHand, Field, Order, Pick, Ticks, fields
from qbank.model.marking import mark_group
from qbank.model.numbers import counted
from qbank.model.paper import Item
from qbank.model.scoring import ALL_OR_NOTHING, PARTIAL, Row, Scoring, score
from qbank.model.words import Words
from qbank.write.moodle.numbers import SHARES

_ZERO, _ONE = Fraction(0), Fraction(1)


@dataclass(frozen=True, slots=True, kw_only=True)
class Marking:
    question: q.Question
    """With the credits that Moodle is to give, and a rule that is true of Moodle's marks."""
    fields: Sequence[Field]
    """With those credits. Moodle adds them up."""
    all_or_nothing: bool = False
    """An ordering's grader."""
    difference: str = ""
    """A response that Moodle marks otherwise than the bank."""


@dataclass(frozen=True, slots=True, kw_only=True)
class _Trial:
    """The points of one kind of response."""

    response: str
    bank: Fraction
    moodle: Fraction


def marking(item: Item) -> Marking:
    """For a question or part without parts. No nearest marking adds marks below 0."""
    question, own = item.question, fields(item)
    if own[0].scoring == PARTIAL:
        return Marking(question=question, fields=own)
    match key := own[0].key:
        case Ticks():
            choices = list(_for_ticks(question, own[0], key))
        case Order():
            choices = list(_for_order(question, own[0], key))
        case Pick() | q.Numeric() | q.Short():
            choices = [_for_rows(item, own)]
        case ByHand():
            return Marking(question=question, fields=own)
        case _:
            assert_never(key)
    nearest, trials = min(choices, key=lambda choice: sum(map(_error, choice[1])))
    worst = max(trials, key=_error)
    if not _error(worst):
        return nearest
    bank, moodle = (Words().points(points) for points in (worst.bank, worst.moodle))
    rule = ALL_OR_NOTHING if nearest.all_or_nothing else PARTIAL
    return replace(
        nearest,
        question=replace(nearest.question, scoring=rule),
        difference=f"with {worst.response}, the bank gives {bank} and Moodle {moodle}",
    )


def _error(trial: _Trial) -> Fraction:
    return abs(trial.bank - trial.moodle)


def _for_ticks(
    question: q.Question, field: Field, key: Ticks
) -> Iterator[tuple[Marking, list[_Trial]]]:
    """Right ticks share the points, which leaves the cost of a wrong one to choose."""
    right = [at for at, offer in enumerate(key.offers) if offer.credit > 0]
    wrong = [at for at, offer in enumerate(key.offers) if offer.credit <= 0]
    earned = {
        (hits, slips): mark_group([field], [frozenset(right[:hits] + wrong[:slips])])[0] or _ZERO
        for hits, slips in product(range(len(right) + 1), range(len(wrong) + 1))
    }
    gain = key.offers[right[0]].credit
    for cost in sorted(SHARES, reverse=True):
        offers = tuple(o if o.credit > 0 else replace(o, credit=-cost) for o in key.offers)
        trials = [
            _Trial(
                response=f"{hits} right and {counted(slips, 'wrong tick')}",
                bank=points,
                moodle=field.points * max(_ZERO, hits * gain - slips * cost),
            )
            for (hits, slips), points in earned.items()
        ]
        yield Marking(question=question, fields=[replace(field, key=Ticks(offers))]), trials


def _for_order(
    question: q.Question, field: Field, key: Order
) -> Iterator[tuple[Marking, list[_Trial]]]:
    """Moodle leaves no place empty, so one mistake alone can't happen."""
    right, count = key.right, len(key.right)
    earned = {
        moved: mark_group([field], [(*right[1:moved], right[0], *right[moved:])])[0] or _ZERO
        for moved in range(2, count + 1)
    }
    for all_or_nothing in (True, False):
        trials = [
            _Trial(
                response=f"{moved} items out of place",
                bank=points,
                moodle=_ZERO if all_or_nothing else field.points * (count - moved) / count,
            )
            for moved, points in earned.items()
        ]
        yield Marking(question=question, fields=[field], all_or_nothing=all_or_nothing), trials


def _for_rows(item: Item, own: Sequence[Field]) -> tuple[Marking, list[_Trial]]:
    """Moodle marks each row by itself."""
    scoring, total = own[0].scoring, sum((field.points for field in own), _ZERO)

    def trial(wrong: range) -> _Trial:
        rows = [
            Row(field.points, Fraction(at not in wrong), is_mistake=at in wrong)
            for at, field in enumerate(own)
        ]
        return _Trial(
            response=counted(len(wrong), "wrong answer"),
            bank=sum(score(scoring, rows, total), _ZERO),
            moodle=total - sum(own[at].points for at in wrong),
        )

    places = range(len(own))
    trials = [trial(range(start, at + 1)) for at in places for start in (0, at)]
    blanks = [_alone(blank, scoring) for blank in item.question.children]
    question = q.with_children(item.question, blanks)
    return Marking(question=question, fields=fields(replace(item, question=question))), trials


def _alone(blank: q.Question, scoring: Scoring) -> q.Question:
    """With the credits that its answers earn under the rule: to some, half right is a mistake."""

    def earned(credit: Fraction) -> Fraction:
        rows = [Row(_ONE, share, is_mistake=share != 1) for share in (credit, _ZERO)]
        own, miss = (score(scoring, [row], _ONE)[0] for row in rows)
        return own if own != miss or credit == 1 else _ZERO

    if isinstance(body := blank.body, q.Numeric):
        blank = replace(blank, body=replace(body, without_unit=earned(body.without_unit)))
    return with_credits(blank, earned)


def with_credits(question: q.Question, change: Callable[[Fraction], Fraction]) -> q.Question:
    body = question.body
    if isinstance(body, q.Choice):
        options = tuple(replace(one, credit=change(one.credit)) for one in body.options)
        body = replace(body, options=options)
    elif isinstance(body, q.Numeric | q.Short):
        answers: Any = tuple(replace(one, credit=change(one.credit)) for one in body.answers)
        body = replace(body, answers=answers)
    return replace(question, body=body)
