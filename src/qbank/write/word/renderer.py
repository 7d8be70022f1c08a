"""The paper's markup as an XML of its own, in which `call("name")` is the element `name`.

Word's XML can't be put together from pieces, as a paragraph holds no table and a run no other
run. So `flow` turns this tree into it.
"""

import re
from collections.abc import Iterator, Sequence
from html import escape

from qbank.formula.errors import FormulaError
from qbank.model import text as tree
from qbank.model.findings import Finding, QbankError
from qbank.write.figures import PaperFigure, for_paper
from qbank.write.paper.measure import figure_width, line_width, prose_width
from qbank.write.paper.renderer import Renderer
from qbank.write.paper.tables import column_widths
from qbank.write.word.equations import to_omml

_PADDING, _NARROWEST_COLUMN = 1.4, 1.6
_LOSSES = {
    re.compile(r"\\hline|\\begin\{array\}(\[.\])?\{(\||[^}]*\|\})"): (
        "Word's equations have no lines across or around an array, so these are left out",
        "make it a table, or draw the lines in Word",
    ),
    re.compile(r"\\(?:[bx]?cancel|boxed|color)\b"): (
        "LibreOffice does not show a formula's strokes, boxes and colours",
        "open and print the file with Word",
    ),
}


class WordRenderer(Renderer):
    def __init__(self, language: str, *, describes_figures: bool) -> None:
        super().__init__(language)
        self.describes_figures = describes_figures
        self.images: dict[str, PaperFigure] = {}
        self.losses: dict[Finding, None] = {}
        """What the markup so far can't show."""

    def escape(self, text: str) -> str:
        return escape(text)

    def verbatim(self, code: str) -> str:
        return escape(code)

    def string(self, text: str) -> str:
        return escape(text)

    def text(self, text: tree.Text, width: float, *, beside: bool = False) -> str:
        for node in text.walk():
            if not isinstance(node, tree.Math):
                continue
            try:
                to_omml(node.tex, node.display)
            except FormulaError as error:
                finding = Finding("print-limit", error.message, text.span, error.help)
                raise QbankError(findings=[finding]) from error
            for pattern, (message, help) in _LOSSES.items():
                if pattern.search(node.tex):
                    loss = Finding("word-loss", message, text.span, help, severity="warning")
                    self.losses[loss] = None
        return super().text(text, width, beside=beside)

    def right_to_left(self, markup: str, beside: bool) -> str:
        # Word shows Unicode's isolates as boxes, and knows the older left-to-right mark.
        return self.call("rtl", re.sub("[\u2066\u2069]", "\u200e", markup))

    def math(self, tex: str, display: bool) -> str:
        return self.call("math", values=[tex, int(display)])

    def call(self, name: str, *contents: str, values: Sequence[float | str] = ()) -> str:
        attributes = "".join(f' v{at}="{escape(str(value))}"' for at, value in enumerate(values))
        if len(contents) > 1:
            contents = tuple(f"<group>{content}</group>" for content in contents)
        return f"<{name}{attributes}>{''.join(contents)}</{name}>"

    def styled(self, style: tree.Style, markup: str) -> str:
        if isinstance(style, tree.Color):
            return self.call("color", markup, values=[style.name])
        return self.call(style, markup)

    def line_break(self) -> str:
        return self.call("break")

    def figure(self, figure: tree.Figure, width: float) -> str:
        image = for_paper(figure)
        self.images[image.name] = image
        description = figure.alt if self.describes_figures else ""
        return self.call("figure", values=[image.name, figure_width(figure, width), description])

    def table(self, alignments: Sequence[str], rows: list[list[str]], style: str) -> str:
        texts = ([re.sub("<[^>]*>", "", cell) for cell in row] for row in rows)
        widths = [max(map(prose_width, column)) for column in zip(*texts, strict=True)]
        return self._sized_table(alignments, rows, style, widths)

    def _table(self, table: tree.Table, width: float) -> Iterator[str]:
        """In one piece, since Word repeats the header on each page."""
        lines = [table.header, *table.rows] if any(table.header) else list(table.rows)
        columns = zip(column_widths(table, width), zip(*lines, strict=True), strict=False)
        widths = [
            wrapped or 1.15 * max(line_width(cell, width) for cell in cells)
            for wrapped, cells in columns
        ]
        rows = [
            [
                self._block(tree.Paragraph(cell), column, True) if cell else ""
                for cell, column in zip(line, widths, strict=True)
            ]
            for line in lines
        ]
        style = "headed" if any(table.header) else "plain"
        yield self._sized_table(table.alignments, rows, style, widths)

    def _sized_table(
        self, alignments: Sequence[str], rows: list[list[str]], style: str, widths: list[float]
    ) -> str:
        def row(cells: list[str]) -> Iterator[str]:
            for cell, width, side in zip(cells, widths, alignments, strict=True):
                yield self.call(
                    "cell", cell, values=[max(width, _NARROWEST_COLUMN) + _PADDING, side]
                )

        written = "".join(self.call("row", "".join(row(cells))) for cells in rows)
        return self.call("table", written, values=[style])
