"""PDFs from pdflatex. Starting it costs more than a paper does, so a run prints many."""

import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from shutil import copyfile

from qbank.model.findings import QbankError
from qbank.pdf.engine_errors import failure
from qbank.pdf.processes import Pool, Run, cores
from qbank.write.latex.writer import LatexWriter, joined, opening
from qbank.write.paper.source import Document

_ERROR = re.compile(r"^(?:(\S[^:\n]*):(\d+): |! ?)(.+)", re.MULTILINE)
_POLL_SECONDS = 0.003

Batch = Sequence[Document]


class Unfit(Exception):
    """This installation of TeX can't print these papers; the message says why."""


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
            source = joined(batch)
            run.go(source.encode(), used(self._writer.renderer.figures, source))
            self._running[run] = batch
            if ended:
                done(self._collect(*ended))
        if any(len(batch) > 1 for batch in self._running.values()):
            import pikepdf  # noqa: F401  (while there is nothing else to do)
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
        targets = [self._folder / f"{document.order.stem}.pdf" for document in batch]
        counts = [int(count) for count in re.findall(r"^qbank: (\d+) pages", log, re.MULTILINE)]
        printed = re.search(r"^Output written on .*\((\d+) pages?,", log, re.MULTILINE)
        if printed and len(batch) == 1:
            copyfile(run.folder / "job.pdf", targets[0])
        elif printed and len(counts) == len(batch) and sum(counts) == int(printed[1]):
            _split(run.folder / "job.pdf", counts, targets)
        else:
            raise QbankError("the templates must put each paper, whole, in one qbsheet environment")
        run.close()
        return len(batch)

    def _explained(self, run: Run, log: str, batch: Batch) -> Exception:
        if run.timed_out:
            cause = "; look for a loop in the templates" if self._customised else ""
            return QbankError(f"pdflatex took too long over {batch[0].order.stem}{cause}")
        error = _ERROR.search(log)
        if error is None:
            status = run.status() or 0
            if status > 0 and not log:
                return Unfit("pdflatex does not start")
            return QbankError(f"pdflatex was stopped ({_ending(status)}); run the command again")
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
        return failure("pdflatex", message, self._writer, document, line, help)


def used(figures: Mapping[str, bytes], source: str) -> dict[str, bytes]:
    return {name: figures[name] for name in _FIGURE.findall(source) if name in figures}


_FIGURE = re.compile(r"figure-[0-9a-f]+\.[a-z]+")


def _ending(status: int) -> str:
    return f"signal {-status}" if status < 0 else f"exit code {status}"


def _split(whole: Path, counts: Sequence[int], targets: Sequence[Path]) -> None:
    import pikepdf

    with pikepdf.open(whole) as source:
        pages = iter(list(source.pages))
        for count, target in zip(counts, targets, strict=True):
            with pikepdf.new() as paper:
                paper.pages.extend(next(pages) for _ in range(count))
                paper.trailer.Info = paper.copy_foreign(source.trailer.Info)
                if "/Lang" in source.Root:
                    paper.Root.Lang = str(source.Root.Lang)
                paper.save(
                    target,
                    deterministic_id=True,
                    min_version=source.pdf_version,
                    stream_decode_level=pikepdf.StreamDecodeLevel.none,
                )
