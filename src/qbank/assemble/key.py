"""The answer key: a row for each thing to mark."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import assert_never

from qbank.model import questions as q
from qbank.model.fields import ByHand, Field, Key, Order, Pick, Ticks, fields
from qbank.model.numbers import decimal, decimal_places, exact, percent, rounded
from qbank.model.paper import Paper
from qbank.model.plain import plain
from qbank.model.scoring import ALL_OR_NOTHING, PARTIAL, ByMistakes, PerRow, Scoring

FILE_NAME = "answer-key.csv"
_COLUMNS = ("variant", "label", "id", "points", "answer", "accepted", "unit", "scoring")
_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE]-?[0-9]+)?")
_CONVERTIBLE = re.compile(r"(?=.*\d)[\d\s.,:/%$€£()+eE-]+|[a-zA-Z]{3,9}[ /-]?\d{1,4}")
"""What a spreadsheet may turn into a number or date: 007, 1/2, 12:30, 1e3, SEPT2."""
_PLACES = 6


def key_text(key: Key) -> str:
    """All that decides the mark, and none of the wording that a corrected typo would change.

    Manifests hold this text, so it must stay the same from release to release.
    """
    match key:
        case Pick(offers, right):
            partial = ", ".join(
                f"{offer.label} {percent(offer.credit)}"
                for at, offer in enumerate(offers)
                if at != right and offer.credit
            )
            return f"{offers[right].label} ({partial})" if partial else offers[right].label
        case Ticks(offers):
            return ", ".join(offer.label for offer in offers if offer.credit > 0)
        case Order(offers, order):
            return ", ".join(offers[at].label for at in order)
        case q.Numeric(answers):
            return "; ".join(map(_exact_range, _deciding(answers))) + _units(key)
        case q.Short():
            return _short_answers(key) + (" (case matters)" if key.match_case else "")
        case ByHand():
            return "(by hand)"
        case _:
            assert_never(key)


def scoring_rules(marked: Iterable[Field]) -> dict[str, str]:
    """As an author writes them, by the label of the question or part. The default is left out."""
    return {field.group: _rule(field.scoring) for field in marked if field.scoring != PARTIAL}


def _rule(scoring: Scoring) -> str:
    match scoring:
        case PerRow(wrong):
            return f"{{wrong: {exact(wrong * 100)}%}}"
        case ByMistakes(credits):
            shares = ", ".join(f"{exact(credit * 100)}%" for credit in credits)
            return "all" if scoring == ALL_OR_NOTHING else f"[{shares}]"
        case _:
            assert_never(scoring)


def _share(credit: Fraction) -> str:
    return "" if credit == 1 else f" ({percent(credit)})"


def _short_answers(key: q.Short) -> str:
    return " | ".join(
        answer.text + _share(answer.credit) for answer in key.answers if answer.credit
    )


def _deciding(answers: Sequence[q.NumericAnswer]) -> Sequence[q.NumericAnswer]:
    """An answer without credit matters only if it shadows a later one that has some."""
    return [
        answer
        for at, answer in enumerate(answers)
        if answer.credit
        or any(a.credit and a.low <= answer.high and answer.low <= a.high for a in answers[at:])
    ]


def _exact_range(answer: q.NumericAnswer) -> str:
    ends = "" if answer.low == answer.high else f" [{exact(answer.low)}, {exact(answer.high)}]"
    return exact(answer.value) + ends + _share(answer.credit)


def _units(key: q.Numeric) -> str:
    sizes = ", ".join(f"{unit.name} = {exact(unit.size)}" for unit in key.units)
    return sizes and f"; units: {sizes}; without unit: {exact(key.without_unit * 100)}%"


def _cells(key: Key) -> tuple[str, str, str]:
    """The columns `answer`, `accepted` and `unit`."""
    match key:
        case q.Numeric(answers):
            accepted = " | ".join(map(_readable_range, _deciding(answers))) + _units(key)
            return _number(answers[0]), _no_formula(accepted), _typed(plain(key.unit))
        case q.Short():
            return _typed(_short_answers(key)), _typed(key_text(key)), ""
        case Pick() | Ticks() | Order() | ByHand():
            text = key_text(key)
            return text, text, ""
        case _:
            assert_never(key)


def _number(answer: q.NumericAnswer) -> str:
    typed = answer.text.replace(",", ".")
    return typed if _NUMBER.fullmatch(typed) else decimal(answer.value)


def _readable_range(answer: q.NumericAnswer) -> str:
    """Its words keep a spreadsheet from rounding it, or reading it as a date."""
    if answer.low == answer.high:
        value = _number(answer) if decimal_places(answer.value) is not None else answer.value
        return f"{value} exactly{_share(answer.credit)}"
    low, high = (Decimal(decimal(end)) for end in (answer.low, answer.high))
    return f"{_number(answer)} ({low:g} to {high:g}){_share(answer.credit)}"


def _typed(text: str) -> str:
    """Text that a spreadsheet will show as the author typed it."""
    if re.fullmatch(r"0|-?[1-9][0-9]{0,10}", text):
        return text
    return _no_formula(f"{text} (as typed)" if _CONVERTIBLE.fullmatch(text) else text)


def _no_formula(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def answer_key(papers: Iterable[Paper]) -> bytes:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(_COLUMNS)
    for paper in papers:
        rows = [(item.question.id, field) for item in paper.items for field in fields(item)]
        points = _summable(field.points for _, field in rows)
        for (id, field), worth in zip(rows, points, strict=True):
            rule = "" if field.scoring == PARTIAL else _rule(field.scoring)
            cells = _cells(field.key)
            writer.writerow((paper.name, field.label, _no_formula(id), worth, *cells, rule))
    # Without the byte order mark, Excel reads the file in the computer's own code page.
    return sheet.getvalue().encode("utf-8-sig")


def _summable(points: Iterable[Fraction]) -> Iterator[str]:
    """A spreadsheet takes 1/3 for a date, so thirds are rounded such that their sum stays right."""
    owed = Fraction(0)
    for worth in points:
        if decimal_places(worth) is None:
            shown = rounded(worth + owed, _PLACES)
            owed, worth = worth + owed - shown, shown
        yield exact(worth)
