"""Papers as .tex files."""

from collections.abc import Sequence
from pathlib import Path

from qbank.formula.latex import PREAMBLE
from qbank.model.bank import Settings
from qbank.write.latex.renderer import LatexRenderer
from qbank.write.paper.source import Document, Writer


class LatexWriter(Writer):
    suffix = ".tex"
    stock = Path(__file__).with_name("templates")
    formulas = PREAMBLE
    marker = "% question "
    renderer: LatexRenderer

    def __init__(
        self, settings: Settings, own: dict[str, Path], font_size: float | None = None
    ) -> None:
        super().__init__(LatexRenderer(settings.words.code), settings, own, font_size)


def opening(document: Document) -> str:
    return document.preamble + "\\begin{document}\n"


def joined(documents: Sequence[Document]) -> str:
    """One file that prints them one after the other. They must be of one kind."""
    bodies = "".join(document.body for document in documents)
    return f"{opening(documents[0])}{bodies}\\end{{document}}\n"
