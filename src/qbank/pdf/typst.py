"""PDFs from Typst, which runs inside this process."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread

from qbank.model.bank import Settings
from qbank.model.findings import Finding, QbankError
from qbank.pdf.engine_errors import failure
from qbank.pdf.locate import no_font, place_of
from qbank.pdf.processes import cores
from qbank.write.paper.source import Document, PrintJob
from qbank.write.typst.compiler import TypstFailure, lacking, run_typst
from qbank.write.typst.writer import TypstWriter

_PACKAGE = re.compile(r'"(@[\w-]+/[^"]*)"')
_WAKE_SECONDS = 0.1
"""On Windows, only a wait that ends lets Ctrl-C through."""


class Typst:
    def __init__(
        self, settings: Settings, own: dict[str, Path], folder: Path, font_size: float | None
    ) -> None:
        self._settings, self._folder = settings, folder
        self._writer = TypstWriter(settings, own, font_size)
        self._customised = any(name.endswith(".typ") for name in own)
        self._seen: set[str] = set()
        self._rare: set[str] = set()
        self._results: SimpleQueue[tuple[Document, bytes | TypstFailure]] = SimpleQueue()

    def print(self, jobs: Iterable[PrintJob], work: Path, done: Callable[[int], None]) -> None:
        running = 0
        for job in jobs:
            document = self._writer.write(job)
            self._writer.save_figures(work)
            arguments = (document, work, self._needs_system_fonts(document))
            if running == cores():
                self._collect(done)
                running -= 1
            # A daemon, so that Ctrl-C need not wait for it.
            Thread(target=self._compile, args=arguments, daemon=True).start()
            running += 1
        for _ in range(running):
            self._collect(done)

    def _needs_system_fonts(self, document: Document) -> bool:
        """They differ between computers, so they are used only where they must be."""
        source = document.preamble + document.body
        if self._customised and (package := _PACKAGE.search(source)):
            raise QbankError(f"a template can't use {package[1]}, as qbank stays offline")
        characters = set(source)
        rare = lacking(characters - self._seen, system_fonts=False)
        if absent := lacking(rare, system_fonts=True):
            raise self._no_font(absent, document.job)
        self._seen |= characters
        self._rare.update(rare)
        return self._customised or not self._rare.isdisjoint(characters)

    def _no_font(self, characters: Sequence[str], job: PrintJob) -> QbankError:
        by_line: dict[tuple[Path, int], Finding] = {}
        for char in characters[:200]:
            span, owner = place_of(char, [job.paper], self._settings)
            by_line.setdefault((span.path, span.line), no_font(char, span, owner))
        return QbankError(findings=[by_line[place] for place in sorted(by_line)])

    def _compile(self, document: Document, root: Path, system_fonts: bool) -> None:
        source = document.preamble + document.body
        try:
            pdf = run_typst(source, root, system_fonts=system_fonts, format="pdf")
        except BaseException as error:  # A panic in Typst is no Exception.
            problem = error if isinstance(error, TypstFailure) else TypstFailure(str(error), [])
            self._results.put((document, problem))
        else:
            self._results.put((document, pdf))

    def _collect(self, done: Callable[[int], None]) -> None:
        while True:
            try:
                document, result = self._results.get(timeout=_WAKE_SECONDS)
                break
            except Empty:
                continue
        if isinstance(result, TypstFailure):
            line = max(result.lines, default=0) - document.preamble.count("\n")
            help = "look at the templates" if self._customised else "try --engine latex"
            raise failure("Typst", str(result), self._writer, document, line, help)
        (self._folder / f"{document.job.stem}.pdf").write_bytes(result)
        done(1)
