"""What Moodle would mark differently, and what it can't hold at all."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from qbank.assemble.instances import instances
from qbank.model import questions as q
from qbank.model.bank import Settings
from qbank.model.fields import fields
from qbank.model.findings import Finding, QbankError
from qbank.model.numbers import decimal_places, exact
from qbank.model.paper import numbered
from qbank.model.source import Span
from qbank.write.faults import Fault, findings, refuse
from qbank.write.job import ExportJob
from qbank.write.moodle import model, numbers, units
from qbank.write.moodle.markup import MoodleMarkup, plain_name
from qbank.write.moodle.questions import Converter, Form, has_unlisted_credit
from qbank.write.moodle.scoring import marking
from qbank.write.targets import TARGETS

_LONGEST_CATEGORY = 200
"""Of 255, which must also hold what the export adds to a name."""
BACKUP_CODE = re.compile(r"\$@(?=[A-Z]+[*\w]*@\$)")
"""Starts what a restore replaces, such as `$@NULL@$`."""


def lint_findings(question: q.Question, settings: Settings) -> Iterator[Finding]:
    """What an export with the default options would stop at."""
    copies = [question]
    if question.randomizer and any(isinstance(part.body, q.Numeric) for part in question.walk()):
        try:
            copies = instances(question, TARGETS["moodle"].instances)
        except QbankError as error:
            yield from error.findings
    yield from in_form(copies, settings, Form())


def differences(copies: Sequence[q.Question], job: ExportJob) -> list[Finding]:
    return in_form(copies, job.bank.settings, Form(printed=bool(job.papers)))


def in_form(copies: Sequence[q.Question], settings: Settings, form: Form) -> list[Finding]:
    obstacles = findings("Moodle", copies, lambda copy: _obstacles(copy, settings, form))
    return obstacles + findings("Moodle", copies, lambda copy: _other_marks(copy, settings, form))


def refuse_obstacles(job: ExportJob, form: Form) -> None:
    refuse("Moodle", job, lambda copy: _obstacles(copy, job.bank.settings, form))


def _other_marks(question: q.Question, settings: Settings, form: Form) -> Iterator[Fault]:
    for part in question.walk():
        for unit in part.body.units if isinstance(part.body, q.Numeric) else ():
            if not units.can_hold(unit.name, unit.size):
                message = (
                    f"Moodle can't convert from {unit.name}, and would take it for a wrong unit"
                )
                yield message, part.span, "keep to plain signs, and to sizes from 1e-18 to 1e13"
    whole, has_unlisted = numbered(question), False
    for item in whole.walk():
        if not item.parts:
            marked = marking(item)
            has_unlisted |= any(map(has_unlisted_credit, marked.fields))
            if marked.difference:
                message = f"Moodle can't follow this scoring: {marked.difference}"
                yield message, item.question.span, "write scoring: partial"
    if not has_unlisted:
        return
    # Whether a credit must be on the list depends on the type that its question gets.
    for piece in Converter(MoodleMarkup(whole.part_labels, settings), form).pieces(whole):
        if not isinstance(piece.made.body, model.Cloze):
            yield from _credit_faults(piece.source)


def _credit_faults(question: q.Question) -> Iterator[Fault]:
    body = question.body
    given: list[tuple[Fraction, Span]] = []
    if isinstance(body, q.Choice):
        given = [(option.credit, option.text.span) for option in body.options]
    elif isinstance(body, q.Numeric | q.Short):
        given = [(answer.credit, answer.span) for answer in body.answers]
    elif isinstance(body, q.Multi) and has_unlisted_credit(marking(numbered(question)).fields[0]):
        message = "Moodle has no equal shares for over 10 right or 10 wrong options at these points"
        yield message, question.span, "give it whole points, or fewer options"
    for credit, span in given:
        if not numbers.is_listed(credit):
            nearest = numbers.percentage(numbers.nearest_credit(credit))
            message = f"Moodle has no credit of {numbers.percentage(credit)}%"
            yield message, span, f"the nearest it has is {nearest}%"


def _obstacles(question: q.Question, settings: Settings, form: Form) -> Iterator[Fault]:
    for name in () if form.backup else (settings.course, *question.topic.split("/")):
        if len(plain_name(name)) > _LONGEST_CATEGORY:
            message = f"“{name[:30]}…” is too long for the name of a Moodle category"
            yield message, question.span, f"keep it within {_LONGEST_CATEGORY} characters"
    own = fields(numbered(question))
    for points in (question.points, *(field.points for field in own)):
        if not 0 < float(numbers.mark(points)) < numbers.MARK_LIMIT:
            help = f"give more than 0.0000001 points and fewer than {numbers.MARK_LIMIT}"
            yield f"Moodle can't hold a mark of {exact(points)}", question.span, help
    for key in (field.key for field in own):
        for typed in key.answers if form.backup and isinstance(key, q.Short) else ():
            if BACKUP_CODE.search(typed.text):
                message = f"a restore would take {typed.text} for one of Moodle's own codes"
                yield message, typed.span, "ask for it in a `choice`"
        if not isinstance(key, q.Numeric):
            continue
        for answer in key.answers:
            if not numbers.intervals(answer, units.slack(key), main=False):
                yield _range_fault(answer)


def _range_fault(answer: q.NumericAnswer) -> Fault:
    if answer.low == answer.high and decimal_places(answer.value) is None:
        cause = f"Moodle reads no fractions, so nobody could enter exactly {answer.text}"
        return cause, answer.span, "give a tolerance"
    cause = f"Moodle can't keep to the range accepted for {answer.text}"
    limit = "it keeps 14 figures and tells apart no numbers closer than 1e-28"
    return f"{cause}: {limit}", answer.span, "widen the tolerance, or ask in another unit"
