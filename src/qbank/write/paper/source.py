"""Papers as source files for one engine."""

from abc import ABC
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import ClassVar

from qbank.model.bank import Settings
from qbank.model.paper import Paper
from qbank.model.questions import Question
from qbank.write.paper.layout import Layout
from qbank.write.paper.page import Page
from qbank.write.paper.renderer import Renderer
from qbank.write.paper.templates import NAMES, Templates
from qbank.write.paper.view import Kind, PaperView


@dataclass(frozen=True, slots=True)
class PrintJob:
    """One PDF to make."""

    stem: str
    kind: Kind
    paper: Paper


@dataclass(frozen=True, slots=True)
class Document:
    job: PrintJob
    preamble: str
    body: str


class Writer(ABC):
    suffix: ClassVar[str]
    stock: ClassVar[Path]
    """The folder of the templates."""
    formulas: ClassVar[str]
    """What formulas need in the preamble."""
    marker: ClassVar[str]
    """The comment that stands before each question, followed by its position."""

    def __init__(
        self, renderer: Renderer, settings: Settings, own: dict[str, Path], font_size: float | None
    ) -> None:
        renderer.page = Page(font_size)
        self.renderer, self._settings = renderer, settings
        self._replaced = {name for name in NAMES if name + self.suffix in own}
        self._templates = Templates(self.stock, self.suffix, own, renderer)
        self._layouts: dict[Kind, tuple[Layout, str]] = {}
        self._saved: dict[Path, int] = {}

    def write(self, job: PrintJob, view: PaperView | None = None) -> Document:
        """All documents of one kind share their preamble, so an engine can take many at once."""
        layout, preamble = self._layout(job)
        body = self._templates.body(view or layout.view(job.paper), self.marker + "{}\n")
        return Document(job, preamble, body)

    def view(self, job: PrintJob) -> PaperView:
        """For a caller that adds to it, and then passes it to `write`."""
        return self._layout(job)[0].view(job.paper)

    def _layout(self, job: PrintJob) -> tuple[Layout, str]:
        if job.kind not in self._layouts:
            layout = Layout(job.kind, self.renderer, self._settings, self._replaced)
            name = layout.cover.name(job.paper)
            preamble = self._templates.preamble(self._settings, name, self.formulas)
            self._layouts[job.kind] = layout, preamble
        return self._layouts[job.kind]

    def save_figures(self, folder: Path) -> None:
        """Those of the documents so far that have not been saved there yet."""
        figures = self.renderer.figures
        for name, content in islice(figures.items(), self._saved.get(folder, 0), None):
            (folder / name).write_bytes(content)
        self._saved[folder] = len(figures)

    def question_at(self, document: Document, line: int) -> Question | None:
        """The last one that starts at or above this line of the body, counted from 1."""
        for text in reversed(document.body.split("\n")[: max(0, line)]):
            if text.startswith(self.marker):
                return document.job.paper.items[int(text.removeprefix(self.marker)) - 1].question
        return None
