"""What Moodle would mark or store differently. `lint` warns of it, and the export refuses it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from qbank.assemble.shuffle import instances
from qbank.model import questions as q
from qbank.model.bank import Settings
from qbank.model.findings import Finding, QbankError
from qbank.model.numbers import decimal_places, exact
from qbank.model.source import Span
from qbank.write.job import ExportJob
from qbank.write.moodle import grading, xml
from qbank.write.targets import TARGETS

_LONGEST_CATEGORY = 200
"""Of 255, which must also hold what the export adds to a name."""

Fault = tuple[str, Span, str]
"""The cause, its place and the fix."""


def limits(question: q.Question, settings: Settings) -> Iterator[Finding]:
    copies = [question]
    if question.randomizer and any(isinstance(part.body, q.Numeric) for part in question.walk()):
        try:
            copies = instances(question, TARGETS["moodle"].instances)
        except QbankError as error:
            yield from error.findings
    yield from refusals(copies, settings)


def differences(copies: Sequence[q.Question], job: ExportJob) -> Iterator[Finding]:
    return refusals(copies, job.bank.settings)


def refusals(copies: Sequence[q.Question], settings: Settings) -> Iterator[Finding]:
    """For the copies of one question: each place at fault once."""
    faults = {
        (fault[1].start, fault[2]): fault
        for copy in reversed(copies)
        for fault in (*_category_faults(copy, settings), *_faults(copy, blank=False))
    }
    for message, span, help in faults.values():
        yield Finding("moodle-limit", message, span, help, copies[0].id, "warning")


def _category_faults(question: q.Question, settings: Settings) -> Iterator[Fault]:
    for name in (settings.course, *question.topic.split("/")):
        if len(xml.plain_name(name)) > _LONGEST_CATEGORY:
            message = f"“{name[:30]}…” is too long for the name of a Moodle category"
            yield message, question.span, f"keep it within {_LONGEST_CATEGORY} characters"


def _faults(question: q.Question, blank: bool) -> Iterator[Fault]:
    body, points = question.body, question.points
    if not blank and not 0 < float(xml.mark(points)) < grading.MARK_LIMIT:
        help = f"give more than 0.0000001 points and fewer than {grading.MARK_LIMIT}"
        yield f"Moodle can't hold a mark of {exact(points)}", question.span, help
    elif not blank and sum(grading.weights(_gap_points(question))) >= grading.MARK_LIMIT:
        help = "give rounder points, or fractions such as 1/3"
        yield "these points have no whole-number ratio that Moodle can hold", question.span, help
    match body:
        case q.Choice() if not blank:
            for option in body.options:
                yield from _credit_faults(option.credit, option.text.span)
        case q.Numeric() | q.Short():
            for answer in body.answers:
                if not blank:
                    yield from _credit_faults(answer.credit, answer.span)
                if isinstance(answer, q.NumericAnswer) and not grading.intervals(answer, False):
                    yield _range_fault(answer)
        case q.Cloze():
            for child in body.blanks:
                yield from _faults(child, blank=True)
        case q.Parts():
            for child in body.parts:
                yield from _faults(child, blank=False)


def _gap_points(question: q.Question, whole: bool = False) -> list[Fraction]:
    """The points of each gap, where the question may become one cloze."""
    match question.body:
        case q.TrueFalse(statements):
            return [statement.points for statement in statements]
        case q.Cloze(blanks):
            return [blank.points for blank in blanks]
        case q.Parts(parts) if whole or question.randomizer:
            return [points for part in parts for points in _gap_points(part, whole=True)]
        case q.Matching(pairs) if whole:
            return [question.points / len(pairs)] * len(pairs)
    return [question.points] if whole else []


def _credit_faults(credit: Fraction, span: Span) -> Iterator[Fault]:
    if not grading.is_listed(credit):
        nearest = grading.percentage(grading.nearest_credit(credit))
        message = f"Moodle has no credit of {grading.percentage(credit)}%"
        yield message, span, f"the nearest it has is {nearest}%"


def _range_fault(answer: q.NumericAnswer) -> Fault:
    if answer.low == answer.high and decimal_places(answer.value) is None:
        cause = f"Moodle reads no fractions, so nobody could enter exactly {answer.text}"
        return cause, answer.span, "give a tolerance"
    cause = f"Moodle can't keep to the range accepted for {answer.text}"
    limit = "it keeps 14 figures and tells apart no numbers closer than 1e-28"
    return f"{cause}: {limit}", answer.span, "widen the tolerance, or ask in another unit"
