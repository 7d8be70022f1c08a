"""The text tree as HTML that survives Canvas's sanitiser and its MathJax."""

from qbank.model import text as tree
from qbank.write.ims.markup import QuizMarkup

LONGEST_TEXT = 16_000
"""In bytes. Past 16 KB, Canvas puts an error message in the place of a question's text."""


def wrapped(html: str) -> str:
    """A bare paragraph would be stored as plain text, and some sites typeset only this class."""
    return f'<div class="mathjax_process">{html}</div>'


class CanvasMarkup(QuizMarkup):
    table_class = "ic-Table ic-Table--condensed"
    image_style = "max-width:100%;height:auto;background-color:#fff"
    keeps_totals = False

    def prose(self, text: str) -> str:
        # Between two backticks, its MathJax reads AsciiMath.
        return super().prose(text).replace("`", "<span>`</span>")

    def math(self, math: tree.Math) -> str:
        # `\[` does not make Canvas load MathJax.
        html = super().math(math)
        return f"$${html[2:-2]}$$" if math.display else html

    def styled(self, style: tree.Style, html: str) -> str:
        return f"<del>{html}</del>" if style == "strike" else super().styled(style, html)

    def image_source(self, figure: tree.Figure) -> str:
        return f"%24IMS-CC-FILEBASE%24/{super().image_source(figure)}"
