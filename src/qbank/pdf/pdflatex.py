"""PDFs from pdflatex. Starting it costs more than a paper does, so a run prints many."""

import re
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from qbank.model.findings import QbankError
from qbank.pdf.engine_errors import failure
from qbank.pdf.processes import Pool, Run, Unfit, cores
from qbank.write.latex.writer import LatexWriter, joined, opening
from qbank.write.paper.source import Document

ERROR = re.compile(r"^(?:((?:[A-Za-z]:)?[^\s:][^:\n]*):(\d+): |! ?)(.+)", re.MULTILINE)
_POLL_SECONDS = 0.003

Batch = Sequence[Document]


class Pdflatex:
    def __init__(self, pool: Pool, writer: LatexWriter, folder: Path, *, customised: bool) -> None:
        self._pool, self._writer, self._folder = pool, writer, folder
        self._customised = customised
        self._running: dict[Run, Batch] = {}

    def print(self, batches: Iterable[Batch], done: Callable[[int], None]) -> None:
        """Python's share, writing the next batch and splitting the last, overlaps with TeX's."""
        for batch in batches:
            ended = self._wait() if len(self._running) >= cores() else None
            run = self._pool.take()
            run.go(joined(batch).encode())
            self._running[run] = batch
            if ended:
                done(self._collect(*ended))
        while self._running:
            done(self._collect(*self._wait()))

    def _wait(self) -> tuple[Run, Batch]:
        while True:
            for run in self._running:
                if run.status() is not None:
                    return run, self._running.pop(run)
            time.sleep(_POLL_SECONDS)

    def _collect(self, run: Run, batch: Batch) -> int:
        log = run.log()
        if run.status() != 0:
            raise self._explained(run, log, batch)
        counts = [int(count) for count in re.findall(r"^qbank: (\d+) pages", log, re.MULTILINE)]
        printed = re.search(r"^Output written on .*\((\d+) pages?,", log, re.MULTILINE)
        adds_up = printed and len(counts) == len(batch) and sum(counts) == int(printed[1])
        if not printed or (len(batch) > 1 and not adds_up):
            fix = "the templates must put each paper, whole, in one qbsheet environment"
            reason = "pdflatex left pages out"
            raise Unfit(reason, QbankError(fix if self._customised else reason))
        pdfs = [(run.folder / "job.pdf").read_bytes()]
        if len(batch) > 1:
            from qbank.pdf.pages import split

            pdfs = split(pdfs[0], counts)
        for document, pdf in zip(batch, pdfs, strict=True):
            (self._folder / f"{document.job.stem}.pdf").write_bytes(pdf)
        run.close()
        return len(batch)

    def _explained(self, run: Run, log: str, batch: Batch) -> Unfit:
        if run.timed_out:
            cause = "; look for a loop in the templates" if self._customised else ""
            reason = f"pdflatex took too long over {batch[0].job.stem}"
            return Unfit(reason, QbankError(reason + cause))
        error = ERROR.search(log)
        if error is None:
            status = run.status() or 0
            if status > 0 and not log:
                return Unfit("pdflatex does not start")
            ending = f"signal {-status}" if status < 0 else f"exit code {status}"
            reason = f"pdflatex was stopped ({ending})"
            return Unfit(reason, QbankError(f"{reason}; see that the disk has room, and try again"))
        message = error[3].removeprefix("LaTeX Error: ").rstrip(".")
        if lacks := re.search(r"File `(.*)' not found|Font \S*=(\S+).* not loadable", message):
            return Unfit(f"pdflatex lacks {lacks[1] or lacks[2]}")
        line = int(error[2]) if error[1] and error[1].endswith("job.tex") else 0
        line -= opening(batch[0]).count("\n")
        if line <= 0 and not self._customised:
            return Unfit(f"pdflatex can't read qbank's preamble ({message})")
        if context := re.search(r"^l\.\d+ (.*)", log[error.end() :], re.MULTILINE):
            message += f" (at `{context[1].strip()}`)"
        for document in batch:
            length = document.body.count("\n")
            if line <= length or document is batch[-1]:
                break
            line -= length
        help = "look at the templates" if self._customised else "try --engine typst"
        located = failure("pdflatex", message, self._writer, document, line, help)
        return Unfit(f"pdflatex failed ({message})", located)
