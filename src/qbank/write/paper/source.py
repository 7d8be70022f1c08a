"""Papers as source files for one engine."""

from abc import ABC
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from qbank.model.bank import Settings
from qbank.model.paper import Paper
from qbank.model.questions import Question
from qbank.write.paper.layout import Kind, Layout
from qbank.write.paper.renderer import Renderer
from qbank.write.paper.templates import Templates


@dataclass(frozen=True, slots=True)
class PrintJob:
    """One PDF to make."""

    stem: str
    kind: Kind
    paper: Paper


@dataclass(frozen=True, slots=True)
class Document:
    order: PrintJob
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

    def __init__(self, renderer: Renderer, settings: Settings, own: dict[str, Path]) -> None:
        self.renderer, self._settings = renderer, settings
        self._templates = Templates(self.stock, self.suffix, own, renderer)
        self._layouts: dict[Kind, tuple[Layout, str]] = {}

    def write(self, order: PrintJob) -> Document:
        """All documents of one kind share their preamble, so an engine can take many at once."""
        if order.kind not in self._layouts:
            layout = Layout(order.kind, self.renderer, self._settings)
            name = layout.name(order.paper)
            preamble = self._templates.preamble(self._settings, name, self.formulas)
            self._layouts[order.kind] = layout, preamble
        layout, preamble = self._layouts[order.kind]
        body = self._templates.body(layout.sheet(order.paper), self.marker + "{}\n")
        return Document(order, preamble, body)

    def questions_above(self, document: Document, line: int) -> Iterator[Question]:
        """Going up from this line of the body, counted from 1."""
        for text in reversed(document.body.split("\n")[: max(0, line)]):
            if text.startswith(self.marker):
                yield document.order.paper.items[int(text.removeprefix(self.marker)) - 1].question
