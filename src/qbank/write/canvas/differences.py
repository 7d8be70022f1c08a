"""What Canvas would mark differently, and what it can't hold at all."""

from collections.abc import Iterable, Iterator, Sequence

from qbank.model import questions as q
from qbank.model.findings import Finding
from qbank.model.paper import numbered
from qbank.model.source import Span
from qbank.write.canvas import model
from qbank.write.canvas.marking import other_marks, rounding_obstacles
from qbank.write.canvas.markup import LONGEST_TEXT, CanvasMarkup
from qbank.write.canvas.questions import converted
from qbank.write.faults import Fault, findings
from qbank.write.ims.numbers import number_obstacles
from qbank.write.job import ExportJob

_SHORT_SOURCE = 500
"""Characters that only macros can make too long. The export still checks what it writes."""


def differences(copies: Sequence[q.Question], job: ExportJob) -> list[Finding]:
    return findings("Canvas", copies, lambda copy: (*obstacles(copy, job), *other_marks(copy)))


def obstacles(question: q.Question, job: ExportJob) -> Iterator[Fault]:
    yield from number_faults(question)
    shown = ([[part.text], *q.rows(part.body)] for part in question.walk())
    if sum(len(text.source) for lists in shown for own in lists for text in own) > _SHORT_SOURCE:
        made = converted(numbered(question), CanvasMarkup(job.bank.settings))
        yield from length_faults(made, question.span)


def number_faults(question: q.Question) -> list[Fault]:
    return list(number_obstacles(question)) or list(rounding_obstacles(question))


def length_faults(made: Iterable[model.Question], span: Span) -> Iterator[Fault]:
    if (size := max(len(one.text.encode()) for one in made)) > LONGEST_TEXT:
        cause = f"this text takes {size:,} bytes as HTML, and Canvas keeps {LONGEST_TEXT:,}"
        yield cause, span, "shorten it; tables and highlighted code take the most"
