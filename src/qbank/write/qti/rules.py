"""Fields and their scoring rule as response processing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import assert_never

from qbank.model import questions as q
from qbank.model.fields import ByHand, Field, Order, Pick, Ticks
from qbank.model.scoring import ByMistakes, PerRow, Scoring
from qbank.model.units import unit_sizes
from qbank.write.ims.numbers import double
from qbank.write.ims.package import Element, element, points_text
from qbank.write.qti.patterns import short_pattern, unit_patterns

TALLY = "TALLY"
"""The outcome that adds up the rows of one question or part, before its rule is applied."""
_ZERO, _ONE = Fraction(0), Fraction(1)

Case = tuple[Element, Fraction]
"""A condition, and what it earns."""


@dataclass(frozen=True, slots=True)
class Asked:
    field: Field
    response: str
    """Its variable."""
    row: str = ""
    """Its side of the pairs, if the variable holds those of a whole table."""

    @property
    def unit(self) -> str:
        """The variable for a typed unit."""
        return f"{self.response}_UNIT"

    def value(self, offer: int) -> str:
        return f"{self.row} {self.choice(offer)}".lstrip()

    def choice(self, offer: int) -> str:
        """Unique in the item, and by its printed place, so that the page gives nothing away."""
        return f"{self.response}_C{offer + 1}"


def variable(name: str) -> Element:
    return element("variable", identifier=name)


def constant(value: str, type: str = "float") -> Element:
    return element("baseValue", text=value, baseType=type)


def number(value: Fraction) -> Element:
    return constant(points_text(value))


def assign(outcome: str, value: Element) -> Element:
    return element("setOutcomeValue", value, identifier=outcome)


def rounded(value: Element) -> Element:
    """Three thirds would otherwise fall short of a point."""
    return element("roundTo", value, roundingMode="decimalPlaces", figures="8")


def outcome(name: str, default: str = "0", type: str = "float", **attributes: str) -> Element:
    return element(
        "outcomeDeclaration",
        element("defaultValue", element("value", text=default)),
        identifier=name,
        cardinality="single",
        baseType=type,
        **attributes,
    )


def rules(group: Sequence[Asked]) -> Iterator[Element]:
    """Those that add the mark of one question or part to SCORE."""
    scoring, key = group[0].field.scoring, group[0].field.key
    rows = [row for asked in group for row in _rows(asked, scoring)]
    match scoring:
        case PerRow(wrong):
            stops_at_zero = bool(wrong) or isinstance(key, Ticks)
            if stops_at_zero:
                yield assign(TALLY, number(_ZERO))
            for points, cases in rows:
                earned = [(test, points * credit) for test, credit in cases]
                yield _first_of(earned, TALLY if stops_at_zero else "SCORE")
            if stops_at_zero:
                yield _add("SCORE", element("max", number(_ZERO), variable(TALLY)))
        case ByMistakes(credits):
            yield assign(TALLY, number(_ZERO))
            yield from (_first_of(cases, TALLY) for _, cases in rows)
            best = sum(any(credit > 0 for _, credit in cases) for _, cases in rows)
            points = sum((asked.field.points for asked in group), _ZERO)
            steps = [
                (_reaches(Fraction(best - mistakes), group), points * credit)
                for mistakes, credit in enumerate(credits)
            ]
            yield _first_of(steps, "SCORE")
        case _:
            assert_never(scoring)


def _reaches(tally: Fraction, group: Sequence[Asked]) -> Element:
    responses = dict.fromkeys(asked.response for asked in group)
    is_answered = element("or", *(_is_given(variable(name)) for name in responses))
    return element("and", is_answered, element("gte", variable(TALLY), number(tally)))


def _add(outcome: str, value: Element) -> Element:
    return assign(outcome, element("sum", variable(outcome), value))


def _first_of(cases: Sequence[Case], outcome: str) -> Element:
    """A condition on an empty response is null, which counts as false."""
    branches = (
        element("responseElseIf" if at else "responseIf", test, _add(outcome, number(value)))
        for at, (test, value) in enumerate(cases)
    )
    return element("responseCondition", *branches)


def _is_given(value: Element) -> Element:
    return element("not", element("isNull", value))


def _rows(asked: Asked, scoring: Scoring) -> Iterator[tuple[Fraction, list[Case]]]:
    """The points of each row, and its credits. A rule by mistakes counts right rows instead."""
    points, response = asked.field.points, asked.response

    def counted(cases: list[Case], is_answered: Element) -> list[Case]:
        if isinstance(scoring, ByMistakes):
            return [(test, Fraction(credit == 1)) for test, credit in cases]
        others = [(is_answered, scoring.wrong)] if scoring.wrong else []
        return [(test, scoring.counted(credit)) for test, credit in cases] + others

    match key := asked.field.key:
        case Ticks(offers):
            for at, offer in enumerate(offers):
                step = _ONE if offer.credit > 0 else -_ONE
                credit = step if isinstance(scoring, ByMistakes) else offer.credit
                yield points, [(_holds(asked, at), credit)]
        case Order(offers, right):
            for place, at in enumerate(right, 1):
                put, again = (element("index", variable(response), n=str(place)) for _ in range(2))
                yield (
                    points / len(offers),
                    counted([(_is(put, asked.choice(at)), _ONE)], _is_given(again)),
                )
        case Pick(offers, right) if asked.row:
            # An engine may let several be ticked in one row.
            others = [_holds(asked, at) for at in range(len(offers)) if at != right]
            alone = element("and", _holds(asked, right), *(element("not", one) for one in others))
            is_answered = element("or", *(_holds(asked, at) for at in range(len(offers))))
            yield points, counted([(alone, _ONE)], is_answered)
        case Pick() | q.Numeric() | q.Short():
            yield points, counted(list(_cases(key, asked)), _is_given(variable(response)))
        case ByHand():
            pass
        case _:
            assert_never(key)


def _is(value: Element, choice: str) -> Element:
    return element("match", value, constant(choice, "identifier"))


def _holds(asked: Asked, offer: int) -> Element:
    value = constant(asked.value(offer), "directedPair" if asked.row else "identifier")
    return element("member", value, variable(asked.response))


def _cases(key: Pick | q.Numeric | q.Short, asked: Asked) -> Iterator[Case]:
    match key:
        case Pick(offers):
            for at, offer in enumerate(offers):
                if offer.credit:
                    yield _is(variable(asked.response), asked.choice(at)), offer.credit
        case q.Short(answers, match_case):
            for typed in answers:
                yield _matches(asked.response, short_pattern(typed.text, match_case)), typed.credit
        case q.Numeric(answers):
            for answer in answers:
                if key.units:
                    yield element("or", *_conversions(key, answer, asked)), answer.credit
                share = key.without_unit if key.units else _ONE
                yield element("and", *_within(answer, asked, _ONE)), answer.credit * share
        case _:
            assert_never(key)


def _conversions(key: q.Numeric, answer: q.NumericAnswer, asked: Asked) -> Iterator[Element]:
    sizes = unit_sizes(key)
    for size in dict.fromkeys(sizes.values()):
        patterns = unit_patterns(name for name in sizes if sizes[name] == size)
        has_unit = element("or", *(_matches(asked.unit, pattern) for pattern in patterns))
        yield element("and", has_unit, *_within(answer, asked, size))


def _matches(response: str, pattern: str) -> Element:
    return element("patternMatch", variable(response), pattern=pattern)


def _within(answer: q.NumericAnswer, asked: Asked, size: Fraction) -> Iterator[Element]:
    # The engines disagree about the ends of a tolerance.
    for test, end in (("gte", answer.low), ("lte", answer.high)):
        yield element(test, variable(asked.response), constant(double(end / size)))
