"""`qbank export pdf`: questions with their ids and solutions, for proofreading."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

from qbank.model import questions as q
from qbank.model.blueprint import Blueprint, Section
from qbank.model.filters import Filter
from qbank.model.numbers import counted
from qbank.model.paper import Item, Paper, PaperSection, numbered
from qbank.model.source import NOWHERE
from qbank.model.text import Paragraph, Text
from qbank.pdf.build import PdfBuilder
from qbank.write.job import Export, ExportJob
from qbank.write.paper.source import PrintJob
from qbank.write.targets import TARGETS

_VOLUME = 250
"""Questions printed at a time, which bounds an engine's memory and shares the work out."""


def export(job: ExportJob) -> Export:
    papers = [job.paper] if job.paper else list(_volumes(job))
    prints = [PrintJob(f"catalogue-{at}", "catalogue", paper) for at, paper in enumerate(papers, 1)]
    if job.folder:
        job.folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".qbank-building-", dir=job.folder) as folder:
        builder = PdfBuilder([[one] for one in prints], job.bank.settings, Path(folder), {})
        engine = builder.print(job.engine)
        volumes = [Path(folder, f"{one.stem}.pdf").read_bytes() for one in prints]
    content = volumes[0]
    if len(volumes) > 1:
        from qbank.pdf.pages import bound

        content = bound(volumes)
    # A comment here moves no object, so every offset in the file stays right.
    body, _, ending = content.rpartition(b"startxref")
    content = body + TARGETS["pdf"].signature + b"startxref" + ending
    return Export(content, f"{counted(len(job.questions), 'question')}, printed with {engine}")


def _volumes(job: ExportJob) -> Iterator[Paper]:
    by_topic: dict[str, list[q.Question]] = {}
    for question in job.questions:
        by_topic.setdefault(question.topic, []).extend(job.copies[question])
    questions = [question for group in by_topic.values() for question in group]
    items = [numbered(question, at) for at, question in enumerate(questions, 1)]
    starts = range(0, len(items), _VOLUME)
    for number, start in enumerate(starts, 1):
        name = job.bank.settings.words.say("volume", number=number, count=len(starts))
        sections = tuple(_sections(items[start : start + _VOLUME]))
        plan = Blueprint("", tuple(section.plan for section in sections), sectioned=True)
        yield Paper(name if len(starts) > 1 else "", plan, sections, job.bank.settings.words)


def _sections(items: Sequence[Item]) -> Iterator[PaperSection]:
    for number, topic in enumerate(dict.fromkeys(item.question.topic for item in items), 1):
        title = Text((Paragraph((topic.replace("/", " / "),)),), topic, NOWHERE)
        plan = Section(Fraction(0), Filter(), title)
        yield PaperSection(number, plan, tuple(i for i in items if i.question.topic == topic))
