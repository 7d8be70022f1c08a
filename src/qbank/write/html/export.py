"""`qbank export html`."""

from qbank.model.numbers import counted
from qbank.model.paper import numbered
from qbank.write.html import content
from qbank.write.html.document import document
from qbank.write.job import Export, ExportJob


def export(job: ExportJob) -> Export:
    settings = job.bank.settings
    if job.paper:
        page = content.exam(settings, job.paper, job.hold_marks)
    else:
        cards = {
            question: content.written(map(numbered, copies), settings)
            for question, copies in job.copies.items()
        }
        page = content.practice(settings, cards)
    summary = counted(len(page.cards), "question")
    if job.hold_marks:
        summary += ", marked when the exam is handed in"
    return Export(document(page), summary)
