"""`qbank export docx`: an exam, its solutions, or a catalogue of questions."""

from xml.etree.ElementTree import fromstring

from qbank.model.numbers import counted
from qbank.write.catalogue import volumes
from qbank.write.job import Export, ExportJob
from qbank.write.paper.layout import Layout
from qbank.write.paper.view import Kind
from qbank.write.word.blocks import to_xml
from qbank.write.word.flow import Flow
from qbank.write.word.package import Package
from qbank.write.word.renderer import WordRenderer
from qbank.write.word.sheet import Sheet

_LONGEST_TITLE = 255
_SUMMARIES: dict[Kind, str] = {
    "exam": "an exam of {}, without answers",
    "solutions": "the solutions to {}",
    "catalogue": "a catalogue of {}, with answers",
}


def export(job: ExportJob) -> Export:
    kind: Kind = "solutions" if job.solutions else "exam" if job.paper else "catalogue"
    paper = job.paper or next(volumes(job, sum(map(len, job.copies.values()))))
    settings = job.bank.settings
    # A figure's description is out of sight, so nobody would notice that it tells the answer.
    renderer = WordRenderer(settings.words.code, describes_figures=kind != "exam")
    layout = Layout(kind, renderer, settings, replaced=())
    layout.may_grow = False
    sheet = Sheet(renderer, layout.view(paper))
    package = Package(settings, renderer.images)
    body, footer = (
        to_xml(Flow(package).write(fromstring(markup))) for markup in (sheet.body(), sheet.footer())
    )
    return Export(
        package.saved(body, footer, layout.cover.name(paper)[:_LONGEST_TITLE]),
        _SUMMARIES[kind].format(counted(len(job.questions), "question")),
        losses=tuple(renderer.losses),
    )
