"""Questions by topic, as papers."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from qbank.model import questions as q
from qbank.model.blueprint import Blueprint, Section
from qbank.model.filters import Filter
from qbank.model.paper import Item, Paper, PaperSection, numbered
from qbank.model.source import NOWHERE
from qbank.model.text import Paragraph, Text
from qbank.write.job import ExportJob


def volumes(job: ExportJob, size: int) -> Iterator[Paper]:
    """Each has at most `size` questions."""
    by_topic: dict[str, list[q.Question]] = {}
    for question in job.questions:
        by_topic.setdefault(question.topic, []).extend(job.copies[question])
    questions = [question for group in by_topic.values() for question in group]
    items = [numbered(question, at) for at, question in enumerate(questions, 1)]
    starts = range(0, len(items), size)
    for number, start in enumerate(starts, 1):
        name = job.bank.settings.words.say("volume", number=number, count=len(starts))
        sections = tuple(_sections(items[start : start + size]))
        plan = Blueprint("", tuple(section.plan for section in sections), sectioned=True)
        yield Paper(name if len(starts) > 1 else "", plan, sections, job.bank.settings.words)


def _sections(items: Sequence[Item]) -> Iterator[PaperSection]:
    for number, topic in enumerate(dict.fromkeys(item.question.topic for item in items), 1):
        title = Text((Paragraph((topic.replace("/", " / "),)),), topic, NOWHERE)
        plan = Section(Fraction(0), Filter(), title)
        yield PaperSection(number, plan, tuple(i for i in items if i.question.topic == topic))
