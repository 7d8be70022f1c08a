"""A question as Canvas marks it.

Canvas runs none of a file's rules. An answer is right or wrong, and rows have equal shares.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import assert_never

from qbank.model import questions as q
from qbank.model.marking import matched_answer
from qbank.model.numbers import percent, rounded
from qbank.model.scoring import PARTIAL, ByMistakes, PerRow
from qbank.model.source import Span
from qbank.write.faults import Fault

DECIMALS = 4
"""Its page rounds a typed number to these."""


def nearest(question: q.Question) -> q.Question:
    """For one without parts. What it tells students of its marking is then true."""
    if not _follows_scoring(question):
        question = replace(question, scoring=PARTIAL)
    is_even = isinstance(question.scoring, ByMistakes)
    share = question.points / _row_count(question.body)
    match body := question.body:
        case q.Choice(options):
            whole = tuple(replace(one, credit=Fraction(one.credit == 1)) for one in options)
            body = replace(body, options=whole)
        case q.Numeric(answers):
            ranges = tuple(replace(one, credit=Fraction(_is_right(body, one))) for one in answers)
            body = replace(body, answers=ranges, units=())
        case q.Short(answers):
            texts = tuple(replace(one, credit=Fraction(_is_right(body, one))) for one in answers)
            body = q.Short(texts, match_case=False)
        case q.Cloze(blanks):
            body = q.Cloze(
                tuple(nearest(replace(b, points=share) if is_even else b) for b in blanks)
            )
        case q.TrueFalse(statements) if is_even:
            body = q.TrueFalse(tuple(replace(row, points=share) for row in statements))
        case q.TrueFalse() | q.Multi() | q.Matching() | q.Ordering() | q.Open() | q.Parts():
            return question
        case _:
            assert_never(body)
    return replace(question, body=body)


def other_marks(question: q.Question) -> Iterator[Fault]:
    """With its parts."""
    if isinstance(question.body, q.Parts):
        yield from (fault for part in question.children for fault in other_marks(part))
        return
    if not (follows := _follows_scoring(question)):
        yield _scoring_fault(question)
    scoring = question.scoring if follows else PARTIAL
    for row in question.children or [question]:
        yield from _comparison_faults(row)
        for credit, span in _credits(row.body):
            earns = isinstance(scoring, PerRow) and (credit > 0 or not scoring.wrong)
            if earns and credit not in (0, 1):
                message = f"Canvas has no credit of {percent(credit)}, and would give 0"
                yield message, span, "remove this `credit`"


def rounding_obstacles(question: q.Question) -> Iterator[Fault]:
    for part in question.walk():
        for answer in part.body.answers if isinstance(part.body, q.Numeric) else ():
            if answer.credit == 1 and not answer.holds(rounded(answer.value, DECIMALS)):
                cause = (
                    f"Canvas rounds what is typed to {DECIMALS} decimals, so {answer.text} is wrong"
                )
                yield cause, answer.span, "ask in a smaller unit, or widen the tolerance"


def _is_right(key: q.Numeric | q.Short, answer: q.NumericAnswer | q.ShortAnswer) -> bool:
    """Never one that shares a response with an earlier answer that earns less."""
    if answer.credit != 1:
        return False
    if isinstance(answer, q.ShortAnswer):
        return (matched_answer(key, answer.text) or answer).credit == 1
    assert isinstance(key, q.Numeric)
    earlier = key.answers[: key.answers.index(answer)]
    return not any(a.credit != 1 and a.low <= answer.high and answer.low <= a.high for a in earlier)


def _row_count(body: q.Body) -> int:
    if isinstance(body, q.Multi | q.TrueFalse | q.Matching | q.Ordering):
        return len(q.rows(body)[-1])
    return len(q.children(body)) or 1


def _follows_scoring(question: q.Question) -> bool:
    body = question.body
    # Each mistake costs one of this many equal shares.
    shares = rows = _row_count(body)
    if isinstance(body, q.Multi):
        shares = sum(option.right for option in body.options)
    match question.scoring:
        case PerRow() if isinstance(body, q.Multi):
            return rows in (shares, 2 * shares)
        case PerRow(wrong):
            return not wrong or rows == 1
        case ByMistakes(credits):
            ours = (*credits, *[Fraction(0)] * rows)
            return all(ours[n] == max(0, 1 - Fraction(n, shares)) for n in range(rows + 1))
        case _:
            assert_never(question.scoring)


def _scoring_fault(question: q.Question) -> Fault:
    if not isinstance(body := question.body, q.Multi):
        cause = (
            "Canvas can't follow this scoring: each right row earns its share, whatever the rest"
        )
        return cause, question.span, "write scoring: partial"
    right = sum(option.right for option in body.options)
    cost = f"1/{right}" if right > 1 else "all"
    cause = f"Canvas takes off {cost} of the points for each wrong or missing tick"
    steps = ", ".join(percent(1 - Fraction(mistakes, right)) for mistakes in range(right))
    fix = "give it as many wrong options as right ones, with scoring: partial"
    return cause, question.span, fix if 100 % right else f"write scoring: [{steps}], or {fix}"


def _credits(body: q.Body) -> list[tuple[Fraction, Span]]:
    if isinstance(body, q.Choice):
        return [(option.credit, option.text.span) for option in body.options]
    if isinstance(body, q.Numeric | q.Short):
        return [(answer.credit, answer.span) for answer in body.answers]
    return []


def _comparison_faults(question: q.Question) -> Iterator[Fault]:
    body = question.body
    cased = body.answers if isinstance(body, q.Short) and body.match_case else ()
    if any(answer.text.lower() != answer.text.upper() for answer in cased):
        yield "Canvas ignores case", question.span, "remove `match_case`, or ask it as a choice"
    if not isinstance(body, q.Numeric):
        return
    if body.units:
        cause = "Canvas marks no unit, so it would print the answer's and ask for the number alone"
        yield cause, question.span, "write `unit` instead of `units`"
    for answer in (answer for answer in body.answers if answer.credit == 1):
        if not _is_right(body, answer):
            cause = f"{answer.text} overlaps an answer that earns less, so Canvas would not get it"
            yield cause, answer.span, "keep the ranges apart"
        elif 0 < (answer.high - answer.low) * 10**DECIMALS < 1:
            cause = f"Canvas rounds what is typed to {DECIMALS} decimals, which widens this range"
            yield cause, answer.span, "ask in a smaller unit, or widen the tolerance"
