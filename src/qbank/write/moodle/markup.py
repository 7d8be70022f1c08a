"""The text tree as HTML that survives Moodle's filters and question parsers."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from qbank.model import text as tree
from qbank.model.bank import Settings
from qbank.model.paper import PartLabels
from qbank.write.mathjax_markup import MathJaxMarkup
from qbank.write.moodle.xml import FILE_PREFIX, three_byte

if TYPE_CHECKING:
    from qbank.write.figures import WebFigure

_WIDEST_DROP_DOWN = 120
"""In characters of HTML; Moodle stores at most 255 for the right side of a match."""


class MoodleMarkup(MathJaxMarkup):
    table_class = "table table-bordered w-auto"

    def __init__(self, part_labels: PartLabels, settings: Settings) -> None:
        super().__init__(part_labels, settings)
        self.figures: dict[str, WebFigure] = {}
        """Those written so far, by file name."""
        self.blanks: Sequence[str] = ()
        """What to write for each blank of the text in hand."""

    def protect(self, html: str) -> str:
        # `{` starts a cloze gap and upsets the MathJax filter, `[[` starts a drop-down,
        # and `@@` the address of a file.
        return html.replace("{", "&#123;").replace("[[", "&#91;&#91;").replace("@@", "&#64;&#64;")

    def verbatim(self, code: str) -> str:
        # After an unclosed delimiter, even in code, the filter overlooks the formulas that follow.
        return super().verbatim(code).replace("\\", "&#92;").replace("$", "&#36;")

    def image_source(self, figure: tree.Figure) -> str:
        from qbank.write.figures import for_web

        converted = for_web(figure)
        self.figures[converted.name] = converted
        return FILE_PREFIX + converted.name

    def blank(self, index: int) -> str:
        return self.blanks[index]

    def drop_down(self, texts: Sequence[tree.Text]) -> list[str] | None:
        """The entries of a drop-down, or None if bare text would not say the same."""
        entries = []
        for text in texts:
            line = self.bare(text)
            # A browser folds spaces, and MathJax reaches into a drop-down.
            if not line or "  " in line or "\\" in line or "$$" in line:
                return None
            entries.append(three_byte(self.verbatim(line.strip())))
        fits = max(map(len, entries)) <= _WIDEST_DROP_DOWN
        return entries if fits and len(set(entries)) == len(entries) else None

    def bare(self, text: tree.Text) -> str | None:
        """As one line of Unicode, if that loses nothing."""
        if (line := text.line) is None:
            return None
        pieces = []
        for node in line:
            if (piece := self._bare(node)) is None:
                return None
            pieces.append(piece)
        return "".join(pieces)

    def _bare(self, node: tree.Inline) -> str | None:
        match node:
            case str():
                return node
            case tree.Code([str(code)]):
                return code
            case tree.PartRef():
                return self.part_labels[node.path]
            case tree.Math():
                from qbank.formula.plain import to_unicode

                return to_unicode(node.tex)
        return None
