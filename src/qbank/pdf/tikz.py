"""TikZ pictures as SVG. Starting TeX costs more than a picture does, so a run draws many."""

import re
import sys
import time
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

from qbank.model.bank import Settings
from qbank.model.figures import Tikz, TikzFigure
from qbank.model.findings import Finding, QbankError
from qbank.pdf.pdflatex import ERROR
from qbank.pdf.processes import Run, Unfit, cores
from qbank.pdf.tikz_confine import Confinement
from qbank.pdf.tikz_source import PREAMBLE_FILE, files_of, head_of, is_in_preamble
from qbank.read.nodes.tree import Collection, Scalar, peek
from qbank.read.tikz import line_of
from qbank.write.typst.compiler import run_typst

SECONDS = 30
"""For one picture."""
MOST_BYTES = 2 * 2**20
MOST_CENTIMETRES = 100
_BATCH, _LEAST_BATCH = 50, 8
_EMPTY_POINTS = 5
_POLL_SECONDS = 0.01
_ONE_PAGE = """#set page(width: auto, height: auto, margin: 0pt, fill: none)
#image("job.pdf", page: {})"""
_SIZE = re.compile(rb'viewBox="0 0 ([\d.]+) ([\d.]+)"')
_NO_FILES = "a picture can't read other files; put all that it needs in it"
_ONE_PICTURE = "give one picture, without \\documentclass or \\begin{document}"


@dataclass(kw_only=True)
class _Batch:
    pictures: list[Tikz]
    run: Run
    started: int = 0
    """How many of its pictures TeX has begun, the last of them at `since`."""
    since: float

    def has_ended(self) -> bool:
        has_ended = self.run.status() is not None
        while (self.run.folder / f"{self.started}.started").exists():
            self.started, self.since = self.started + 1, time.monotonic()
        return has_ended or time.monotonic() > self.since + SECONDS


class TikzCompiler:
    def __init__(
        self, pdflatex: Path, work: Path, settings: Settings, figures: Mapping[Tikz, TikzFigure]
    ) -> None:
        self.pdflatex, self.work, self.settings, self.figures = pdflatex, work, settings, figures
        self.confinement = Confinement(pdflatex, work, SECONDS * (_BATCH + 1))
        self.faults: dict[TikzFigure, Finding] = {}
        """The first of each figure, whose other versions are then passed over."""
        self._numbers = count()
        self._heads = {picture: head_of(picture, settings.tikz_preamble) for picture in figures}
        self._waiting = list(figures)
        self._size = max(_LEAST_BATCH, min(_BATCH, -(-len(figures) // cores())))

    def compile(self, progress: Callable[[int], object]) -> Generator[tuple[Tikz, bytes]]:
        """Raises QbankError if no picture could be compiled."""
        running: list[_Batch] = []
        with ExitStack() as stack:
            while self._waiting or running:
                while self._waiting and len(running) < cores():
                    running.append(self._start())
                    stack.enter_context(closing(running[-1].run))
                time.sleep(_POLL_SECONDS)
                for batch in [batch for batch in running if batch.has_ended()]:
                    running.remove(batch)
                    yield from self._collect(batch)
                    batch.run.close()
                    self._waiting = [p for p in self._waiting if self.figures[p] not in self.faults]
                left = sum(len(batch.pictures) - max(0, batch.started - 1) for batch in running)
                progress(len(self.figures) - len(self._waiting) - left)

    def _start(self) -> _Batch:
        head = self._heads[self._waiting[0]]
        pictures = [picture for picture in self._waiting if self._heads[picture] == head]
        del pictures[self._size :]
        for picture in pictures:
            self._waiting.remove(picture)
        confine = None if sys.platform == "win32" else self.confinement.apply
        try:
            run = Run(self.pdflatex, self.work / str(next(self._numbers)), ["-recorder"], confine)
        except Unfit as unfit:
            raise QbankError(str(unfit)) from unfit
        document, files = files_of(head, self.settings.tikz_preamble, pictures)
        for name, text in files.items():
            (run.folder / name).write_bytes(text.encode())
        run.go(document.encode(), seconds=float("inf"))
        return _Batch(pictures=pictures, run=run, since=time.monotonic())

    def _collect(self, batch: _Batch) -> Iterator[tuple[Tikz, bytes]]:
        run, pictures = batch.run, batch.pictures
        if run.status() != 0 or batch.started < len(pictures):
            culprit = self.figures[pictures[max(0, min(batch.started, len(pictures)) - 1)]]
            self.faults.setdefault(culprit, self._explained(batch, culprit))
            self._waiting += pictures
        elif fault := self._fault_of_run(batch):
            # Alone, each picture shows whether it is to blame.
            if len(pictures) > 1:
                self._size = 1
                self._waiting += pictures
            else:
                self._refuse(pictures[0], *fault)
        else:
            for page, picture in enumerate(pictures, 1):
                svg = run_typst(_ONE_PAGE.format(page), run.folder, format="svg")
                if fault := _fault_of_svg(svg):
                    self._refuse(picture, *fault)
                else:
                    yield picture, svg

    def _refuse(self, picture: Tikz, cause: str, help: str) -> None:
        figure = self.figures[picture]
        finding = Finding("tikz", f"the picture {figure.name} {cause}", figure.line(1), help)
        self.faults.setdefault(figure, finding)

    def _fault_of_run(self, batch: _Batch) -> tuple[str, str] | None:
        if name := self.confinement.stray_read(batch.run.folder / "job.fls"):
            return f"reads the file {name}", _NO_FILES
        pages = re.search(r"^Output written on .*\((\d+) pages?,", batch.run.log(), re.MULTILINE)
        if not pages or int(pages[1]) != len(batch.pictures):
            return "does not make exactly one page", _ONE_PICTURE
        return None

    def _explained(self, batch: _Batch, figure: TikzFigure) -> Finding:
        log, status = batch.run.log(), batch.run.status()
        # A missing file is reported without a line, and then again with one.
        errors = list(islice(ERROR.finditer(log), 2))
        error = errors[0] if errors else None
        if status is None:
            message, help = f"TeX took over {SECONDS} seconds", "look for a loop, or simplify it"
        elif error:
            message, help = _in_words(error[3], log[error.end() :], is_loading=not batch.started)
        elif not (log or batch.started):
            raise QbankError("pdflatex does not start")
        elif status == 1:  # What the system refuses it, TeX does not log.
            message, help = "TeX was refused a file or more memory", _NO_FILES
        else:
            message, help = "TeX ended early, or wrote too much", _ONE_PICTURE
        file, line = next(((Path(e[1]).name, int(e[2])) for e in errors if e[1]), ("", 1))
        document = self.settings.span
        preamble = peek(document, "tikz_preamble") if isinstance(document, Collection) else None
        if isinstance(preamble, Scalar) and is_in_preamble(log):
            place = line_of(preamble, line if file == PREAMBLE_FILE else 1)
            finding = Finding("tikz", message, place, help)
            raise QbankError("no picture can be compiled with this preamble", [finding])
        place = figure.line(line if file == f"{batch.started - 1}.tex" else 1)
        return Finding("tikz", f"in the picture {figure.name}: {message}", place, help)


def _in_words(error: str, after: str, *, is_loading: bool) -> tuple[str, str]:
    """The cause and the fix."""
    message = error.removeprefix("LaTeX Error: ").strip().rstrip(".")
    if is_loading and (lacks := re.search(r"(?:File|find file) `(.*)'", message)):
        return f"TeX lacks {lacks[1]}", "install the package that has it"
    if re.search(r"not found|can't find file|Could not read|Permission denied", message):
        return message, _NO_FILES
    if message == "Undefined control sequence":
        command = re.match(r"\n.*(\\[A-Za-z@]+) *\n", after)
        help = "correct it, or define it under tikz_preamble in qbank.yaml"
        return f"TeX does not know {command[1] if command else 'a command'}", help
    if "Can be used only in preamble" in message:
        return message, _ONE_PICTURE
    return message, "correct it; packages and styles go under tikz_preamble in qbank.yaml"


def _fault_of_svg(svg: bytes) -> tuple[str, str] | None:
    size = _SIZE.search(svg)
    longest = max(map(float, size.groups())) if size else 0
    if longest < _EMPTY_POINTS:
        return "is empty", r"draw something between \begin{tikzpicture} and \end{tikzpicture}"
    if longest > MOST_CENTIMETRES * 72 / 2.54:
        return f"is over {MOST_CENTIMETRES} cm long", "give it a scale; coordinates are in cm"
    if len(svg) > MOST_BYTES:
        return f"takes over {MOST_BYTES >> 20} MB as SVG", "use fewer samples or shapes"
    return None
