"""`qbank export pdf`: questions with their ids and solutions, for proofreading."""

from pathlib import Path
from tempfile import TemporaryDirectory

from qbank.model.numbers import counted
from qbank.pdf.build import PdfBuilder
from qbank.write import catalogue
from qbank.write.job import Export, ExportJob
from qbank.write.paper.source import PrintJob
from qbank.write.targets import TARGETS

_VOLUME = 250
"""Questions printed at a time, which bounds an engine's memory and shares the work out."""


def export(job: ExportJob) -> Export:
    papers = [job.paper] if job.paper else list(catalogue.volumes(job, _VOLUME))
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
