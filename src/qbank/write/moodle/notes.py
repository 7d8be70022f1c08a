"""What a teacher is told of both kinds of file."""

import re
from collections.abc import Iterator, Sequence

from qbank.model import questions as q
from qbank.model.findings import Finding
from qbank.model.numbers import some
from qbank.write.moodle.answers import may_shuffle
from qbank.write.moodle.categories import tags

_UPLOAD_LIMIT = 2 * 1024 * 1024
_UNFIT_TAG = re.compile("[<>`]|.{256}")


def tag_losses(questions: Sequence[q.Question]) -> Iterator[Finding]:
    for question in questions:
        for name in filter(_UNFIT_TAG.search, tags(question)):
            message = f"Moodle will change the tag “{name[:40]}”"
            help = "it drops <, > and ` and keeps 255 characters"
            yield Finding("moodle-loss", message, question.span, help, question.id, "warning")


def unit_notes(questions: Sequence[q.Question]) -> Iterator[str]:
    if given := dict.fromkeys(one.id for one in questions if any(map(_gives_unit, one.walk()))):
        yield (
            "Where a question prints its unit, Moodle marks the number alone, whatever follows it. "
            f"To have the unit marked, write `units` in {some(given)}."
        )


def order_notes(questions: Sequence[q.Question]) -> Iterator[str]:
    if fixed := [one.id for one in questions if any(map(_has_fixed_order, one.walk()))]:
        yield (
            "Moodle can't shuffle statements or around `pin` or `[[@id]]`, nor draw for `show`. "
            f"All students get one order, drawn at export, in {some(fixed)}."
        )


def size_notes(size: int, fix: str) -> Iterator[str]:
    if size > _UPLOAD_LIMIT:
        yield (
            f"The file is {size / 2**20:.1f} MB, and many Moodle sites take only 2 MB. If yours "
            f"refuses it, {fix}."
        )


def _gives_unit(question: q.Question) -> bool:
    return isinstance(question.body, q.Numeric) and bool(question.body.given_unit)


def _has_fixed_order(question: q.Question) -> bool:
    body = question.body
    if isinstance(body, q.TrueFalse):
        return question.shuffle and len(body.statements) > 1
    if isinstance(body, q.Choice) and body.show is not None and body.show < len(body.options):
        return True
    return question.shuffle and not may_shuffle(question)
