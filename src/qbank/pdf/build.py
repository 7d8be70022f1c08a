"""Printing papers: choosing the engine, and writing the .tex files whichever it is."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from qbank.model.bank import Settings
from qbank.model.findings import Finding, QbankError
from qbank.model.paper import Paper
from qbank.pdf.locate import named, place_of
from qbank.pdf.pdflatex import Batch, Pdflatex
from qbank.pdf.processes import Pool, Unfit, cores
from qbank.programs import find_program
from qbank.write.latex.writer import LatexWriter, joined
from qbank.write.paper.source import PrintJob
from qbank.write.paper.templates import own_files
from qbank.write.paper.view import Kind

_BATCH = 50
_BATCH_QUESTIONS = 2000
"""Batches never depend on the number of cores, for a PDF's bytes depend on its batch."""
_KINDS: tuple[Kind, ...] = ("solutions", "exam")
_GET_TEX = "install TeX Live (on Debian: texlive-latex-base and lmodern)"


def print_papers(
    papers: Sequence[Paper],
    settings: Settings,
    folder: Path,
    *,
    engine: str = "auto",
    template_dir: Path | None = None,
    pdf: bool = True,
    font_size: float | None = None,
    progress: Callable[[int], object] | None = None,
) -> str:
    """Write each paper's exam and solutions. Returns a few words on the engine used, and why."""
    size = max(1, min(_BATCH, _BATCH_QUESTIONS // max(1, len(papers[0].items))))
    # An exam never shares a run with solutions, whose figures and glyphs it would inherit.
    batches = [
        [PrintJob(f"{kind}-{paper.name}", kind, paper) for paper in papers[start : start + size]]
        for start in range(0, len(papers), size)
        for kind in _KINDS
    ]
    builder = PdfBuilder(batches, settings, folder, own_files(template_dir), font_size)
    if progress:
        builder.on_progress = lambda before, now: progress(now // 2 - before // 2)
    if pdf:
        return f"Printed with {builder.print(engine)}."
    builder.write_only()
    return ""


class PdfBuilder:
    def __init__(
        self,
        batches: Sequence[Sequence[PrintJob]],
        settings: Settings,
        folder: Path,
        own: dict[str, Path],
        font_size: float | None = None,
    ) -> None:
        self._batches, self._settings, self._folder, self._own = batches, settings, folder, own
        self._font_size = font_size
        self._styled = {path.suffix.lower() for path in own.values()} & {".tex", ".typ"}
        self._latex: LatexWriter | None = None
        self._written = self._count = self._reported = 0
        self.on_progress: Callable[[int, int], object] = lambda before, now: None
        """Told how many documents were finished before, and how many are now."""

    def write_only(self) -> None:
        for batch in self._sources():
            self._done(len(batch))

    def print(self, engine: str) -> str:
        wanted = ".typ" if engine == "typst" else ".tex"
        if engine != "auto" and self._styled and wanted not in self._styled:
            raise QbankError(f"--engine {engine} needs {wanted} templates, and there are none")
        # Work files hold solutions, so they stay with the output.
        with TemporaryDirectory(
            prefix=".qbank-work-", dir=self._folder, ignore_cleanup_errors=True
        ) as work:
            return self._print(engine, Path(work).absolute())

    def _print(self, engine: str, work: Path) -> str:
        if engine == "typst":
            return self._with_typst(work, "")
        if self._styled == {".typ"}:
            return self._with_typst(work, "the templates are for it")
        try:
            self._with_pdflatex(work)
        except Unfit as unfit:
            # A failure in the user's own templates is for the user to see.
            can_yield = not self._styled or (".typ" in self._styled and not unfit.error)
            if engine == "auto" and can_yield:
                return self._with_typst(work, str(unfit))
            raise unfit.error or self._refusal(unfit, engine) from unfit
        return "pdflatex"

    def _with_pdflatex(self, work: Path) -> None:
        program = find_program("pdflatex")
        if program is None:
            raise Unfit("pdflatex is not installed")
        with Pool(program, work) as pool:
            pool.warm_up(min(cores(), len(self._batches)))
            engine = Pdflatex(pool, self._writer(), self._folder, customised=bool(self._styled))
            engine.print((self._ready(batch, work) for batch in self._sources()), self._done)

    def _with_typst(self, work: Path, why: str) -> str:
        from qbank.pdf.typst import Typst

        self._count = 0
        engine = Typst(self._settings, self._own, self._folder, work, self._font_size)
        engine.print(self._batches_with_sources(), self._done)
        return f"Typst, as {why}" if why else "Typst"

    def _batches_with_sources(self) -> Iterator[Sequence[PrintJob]]:
        """The .tex files of a batch are written while Typst prints it."""
        sources = self._sources()
        for batch in self._batches:
            yield batch
            next(sources, None)

    def _writer(self) -> LatexWriter:
        self._latex = self._latex or LatexWriter(self._settings, self._own, self._font_size)
        return self._latex

    def _sources(self) -> Iterator[Batch]:
        """Writes the .tex files that are still to write, and their figures."""
        writer = self._writer()
        while self._written < len(self._batches):
            documents = [writer.write(job) for job in self._batches[self._written]]
            for document in documents:
                (self._folder / f"{document.job.stem}.tex").write_bytes(joined([document]).encode())
            writer.save_figures(self._folder)
            self._written += 1
            yield documents

    def _ready(self, batch: Batch, work: Path) -> Batch:
        if char := self._writer().renderer.unprintable:
            raise Unfit(f"pdflatex can't print {named(char)}")
        self._writer().save_figures(work)
        return batch

    def _refusal(self, unfit: Unfit, engine: str) -> QbankError:
        other = "use --engine typst" if engine == "latex" else "add .typ templates for Typst"
        if self._latex and (char := self._latex.renderer.unprintable):
            papers = (job.paper for batch in self._batches for job in batch)
            span, owner = place_of(char, papers, self._settings)
            help = f"replace it, or {other}"
            return QbankError(findings=[Finding("print-limit", str(unfit), span, help, owner)])
        cause = f"the templates are for LaTeX, but {unfit}" if self._styled else str(unfit)
        return QbankError(f"{cause}; {_GET_TEX}, or {other}")

    def _done(self, count: int) -> None:
        self._count += count
        if self._count > self._reported:
            self.on_progress(self._reported, self._count)
            self._reported = self._count
