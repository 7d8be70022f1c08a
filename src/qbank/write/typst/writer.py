"""Papers as Typst source."""

from pathlib import Path

from qbank.formula.typst import PREAMBLE
from qbank.model.bank import Settings
from qbank.write.sheet.source import Writer
from qbank.write.typst.pen import TypstPen


class TypstWriter(Writer):
    suffix = ".typ"
    stock = Path(__file__).with_name("templates")
    formulas = PREAMBLE
    marker = "// question "

    def __init__(self, settings: Settings, own: dict[str, Path]) -> None:
        super().__init__(TypstPen(settings.words.language), settings, own)
