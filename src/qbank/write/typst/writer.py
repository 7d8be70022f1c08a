"""Papers as Typst source."""

from dataclasses import replace
from pathlib import Path

from qbank.formula.typst import PREAMBLE
from qbank.model.bank import Settings
from qbank.write.paper.source import Writer
from qbank.write.typst.renderer import TypstRenderer


class TypstWriter(Writer):
    suffix = ".typ"
    stock = Path(__file__).with_name("templates")
    formulas = PREAMBLE
    marker = "// question "
    renderer_type = TypstRenderer

    def __init__(
        self, settings: Settings, own: dict[str, Path], font_size: float | None = None
    ) -> None:
        settings = replace(settings, words=settings.words.isolated())
        super().__init__(self.renderer_type(settings.words.code), settings, own, font_size)
