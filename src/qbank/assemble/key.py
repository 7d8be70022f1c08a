"""The answer key: a row for each thing to mark."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, assert_never

from qbank.model import questions as q
from qbank.model.numbers import decimal, decimal_places, exact, percent, rounded
from qbank.model.paper import Item, Paper, joined, letter

FILE_NAME = "answer-key.csv"
_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE]-?[0-9]+)?")
_CONVERTIBLE = re.compile(r"(?=.*\d)[\d\s.,:/%$€£()+eE-]+|[a-zA-Z]{3,9}[ /-]?\d{1,4}")
"""What a spreadsheet may turn into a number or date: 007, 1/2, 12:30, 1e3, SEPT2."""
_PLACES = 6


class KeyRow(NamedTuple):
    label: str
    points: Fraction
    answer: str
    """For the spreadsheet."""
    key: str
    """All that decides the mark, and none of the wording that a corrected typo would change."""


def key_rows(question: Item) -> Iterator[KeyRow]:
    for item in question.walk():
        labels = [joined(item.full_label, label) for label in item.row_labels]
        yield from _rows(item.question, item.full_label, labels)


def _rows(question: q.Question, label: str, row_labels: Sequence[str]) -> Iterator[KeyRow]:
    def row(answer: str, key: str = "") -> KeyRow:
        return KeyRow(label, question.points, answer, key or answer)

    body = question.body
    match body:
        case q.Choice():
            partial = [
                f"{letter(at)} {percent(option.credit)}"
                for at, option in enumerate(body.options)
                if option.credit and not option.right
            ]
            yield row(_ticked(body.options) + f" ({', '.join(partial)})" * bool(partial))
        case q.Multi():
            yield row(_ticked(body.options))
        case q.Ordering():
            yield row(", ".join(map(letter, body.order)))
        case q.Numeric():
            yield row(*_numeric(question))
        case q.Short():
            texts = " | ".join(a.text + _share(a.credit) for a in body.answers if a.credit)
            yield row(_typed(texts), texts + " (case matters)" * body.match_case)
        case q.Open():
            yield row("(by hand)")
        case q.TrueFalse():
            for own, statement in zip(row_labels, body.statements, strict=True):
                yield KeyRow(own, statement.points, str(statement.true), str(statement.true))
        case q.Matching():
            for own, pair in zip(row_labels, body.pairs, strict=True):
                share = question.points / len(body.pairs)
                yield KeyRow(own, share, letter(pair.right), letter(pair.right))
        case q.Cloze():
            for own, blank in zip(row_labels, body.blanks, strict=True):
                yield from _rows(blank, own, ())
        case q.Parts():
            pass
        case _:
            assert_never(body)


def _ticked(options: Sequence[q.Option]) -> str:
    return ", ".join(letter(at) for at, option in enumerate(options) if option.right)


def _share(credit: Fraction) -> str:
    return "" if credit == 1 else f" ({percent(credit)})"


@lru_cache(maxsize=2**14)
def _numeric(question: q.Question) -> tuple[str, str]:
    """Its answer and its key. Variants share the question unless its numbers differ."""
    assert isinstance(question.body, q.Numeric)
    main, *_ = answers = question.body.answers
    typed = main.text.replace(",", ".")
    value = typed if _NUMBER.fullmatch(typed) else decimal(main.value)
    return value, "; ".join(map(_range, _deciding(answers)))


def _deciding(answers: Sequence[q.NumericAnswer]) -> Sequence[q.NumericAnswer]:
    """An answer without credit matters only if it shadows a later one that has some."""
    return [
        answer
        for at, answer in enumerate(answers)
        if answer.credit
        or any(a.credit and a.low <= answer.high and answer.low <= a.high for a in answers[at:])
    ]


def _range(answer: q.NumericAnswer) -> str:
    ends = f" [{exact(answer.low)}, {exact(answer.high)}]" * (answer.low != answer.high)
    return exact(answer.value) + ends + _share(answer.credit)


def _typed(text: str) -> str:
    """A short answer that a spreadsheet will show as the author typed it."""
    if re.fullmatch(r"0|-?[1-9][0-9]{0,10}", text):
        return text
    return _no_formula(text + " (as typed)" * bool(_CONVERTIBLE.fullmatch(text)))


def _no_formula(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def answer_key(papers: Iterable[Paper]) -> bytes:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(("variant", "label", "id", "points", "answer"))
    for paper in papers:
        rows = [(item.question.id, row) for item in paper.items for row in key_rows(item)]
        points = _summable(row.points for _, row in rows)
        writer.writerows(
            (paper.name, row.label, _no_formula(name), worth, row.answer)
            for (name, row), worth in zip(rows, points, strict=True)
        )
    return sheet.getvalue().encode()


def _summable(points: Iterable[Fraction]) -> Iterator[str]:
    """A spreadsheet takes 1/3 for a date, so thirds are rounded such that their sum stays right."""
    owed = Fraction(0)
    for worth in points:
        if decimal_places(worth) is None:
            shown = rounded(worth + owed, _PLACES)
            owed, worth = worth + owed - shown, shown
        yield exact(worth)
