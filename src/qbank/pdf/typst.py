"""PDFs from Typst, which runs inside this process."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from qbank.model.bank import Settings
from qbank.model.findings import Finding, QbankError
from qbank.pdf.engine_errors import failure
from qbank.pdf.locate import no_font, place_of
from qbank.pdf.processes import cores
from qbank.write.paper.source import Document, PrintJob
from qbank.write.typst.compiler import Compiler, TypstFailure, lacking
from qbank.write.typst.sharing import SharingWriter, are_worth_sharing
from qbank.write.typst.writer import TypstWriter

_PACKAGE = re.compile(r'"(@[\w-]+/[^"]*)"')
_WAKE_SECONDS = 0.1
"""On Windows, only a wait that ends lets Ctrl-C through."""
_AHEAD = 8
"""Documents that wait for each thread, so that it has work while the next batch is written."""


@dataclass(frozen=True, slots=True)
class _Task:
    document: Document
    module: str = ""
    """The file that it shares with other variants, if any."""
    system_fonts: bool = False
    outcome: Future[bytes | TypstFailure] = field(default_factory=Future)


def _serve(tasks: SimpleQueue[_Task | None], root: Path) -> None:
    """A thread's work, until it is given None."""

    @lru_cache(maxsize=1)  # A compiler keeps every module that it has read.
    def compiler(module: str, system_fonts: bool) -> Compiler:
        return Compiler(root, system_fonts=system_fonts)

    while task := tasks.get():
        if not task.outcome.set_running_or_notify_cancel():
            continue
        source = task.document.preamble + task.document.body
        try:
            pdf = compiler(task.module, task.system_fonts).run(source, format="pdf")
        except BaseException as error:  # A panic in Typst is no Exception.
            problem = error if isinstance(error, TypstFailure) else TypstFailure(str(error), [])
            task.outcome.set_result(problem)
        else:
            task.outcome.set_result(pdf)


class Typst:
    def __init__(
        self,
        settings: Settings,
        own: dict[str, Path],
        folder: Path,
        work: Path,
        font_size: float | None,
    ) -> None:
        self._settings, self._folder, self._work = settings, folder, work
        self._font_size = font_size
        self._writer = TypstWriter(settings, own, font_size)
        self._customised = any(name.endswith(".typ") for name in own)
        self._seen: set[str] = set()
        self._rare: set[str] = set()
        self._installed: set[str] = set()
        self._queue: SimpleQueue[_Task | None] = SimpleQueue()

    def print(self, batches: Iterable[Sequence[PrintJob]], done: Callable[[int], None]) -> None:
        pending: deque[_Task] = deque()
        threads = cores()

        def collect(leaving: int) -> None:
            while len(pending) > leaving:
                self._save(pending.popleft())
                done(1)

        try:
            for _ in range(threads):
                # A daemon, unlike an executor's thread, so that Ctrl-C need not wait for it.
                Thread(target=_serve, args=(self._queue, self._work), daemon=True).start()
            for batch in batches:
                for task in self._tasks(batch):
                    self._queue.put(task)
                    pending.append(task)
                    collect(_AHEAD * threads)
            collect(0)
        finally:
            for task in pending:
                task.outcome.cancel()
            for _ in range(threads):
                self._queue.put(None)

    def _tasks(self, jobs: Sequence[PrintJob]) -> Iterator[_Task]:
        """Variants share a module, unless a user's templates or the computer's fonts take part."""
        while are_worth_sharing(jobs) and not self._customised:
            writer, name = SharingWriter(self._settings, self._font_size), f"{jobs[0].stem}.typ"
            module, documents = writer.write_some(jobs, name)
            if self._rare_in(module):
                break
            (self._work / name).write_bytes(module.encode())
            writer.save_figures(self._work)
            yield from (_Task(document, module=name) for document in documents)
            jobs = jobs[len(documents) :]
        yield from map(self._single, jobs)

    def _single(self, job: PrintJob) -> _Task:
        document = self._writer.write(job)
        self._writer.save_figures(self._work)
        return _Task(document, system_fonts=self._needs_system_fonts(document))

    def _needs_system_fonts(self, document: Document) -> bool:
        """They differ between computers, so they are used only where they must be."""
        source = document.preamble + document.body
        if self._customised and (package := _PACKAGE.search(source)):
            raise QbankError(f"a template can't use {package[1]}, as qbank stays offline")
        rare = self._rare_in(source)
        if absent := lacking(rare - self._installed, system_fonts=True):
            raise self._no_font(absent, document.job)
        self._installed |= rare
        return self._customised or bool(rare)

    def _rare_in(self, source: str) -> set[str]:
        """The characters that Typst's own fonts lack."""
        characters = set(source)
        self._rare.update(lacking(characters - self._seen, system_fonts=False))
        self._seen |= characters
        return self._rare & characters

    def _no_font(self, characters: Sequence[str], job: PrintJob) -> QbankError:
        by_line: dict[tuple[Path, int], Finding] = {}
        for char in characters[:200]:
            span, owner = place_of(char, [job.paper], self._settings)
            by_line.setdefault((span.path, span.line), no_font(char, span, owner))
        return QbankError(findings=[by_line[place] for place in sorted(by_line)])

    def _save(self, task: _Task) -> None:
        while not task.outcome.done():
            wait([task.outcome], _WAKE_SECONDS)
        document, result = task.document, task.outcome.result()
        if isinstance(result, bytes):
            (self._folder / f"{document.job.stem}.pdf").write_bytes(result)
        elif task.module:  # Only a document that stands alone tells which question failed.
            single = self._single(document.job)
            self._queue.put(single)
            self._save(single)
        else:
            line = max(result.lines, default=0) - document.preamble.count("\n")
            help = "look at the templates" if self._customised else "try --engine latex"
            raise failure("Typst", str(result), self._writer, document, line, help)
