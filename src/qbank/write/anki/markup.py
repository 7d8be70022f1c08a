"""The text tree as HTML for a card, in day and night mode: it sets no colour for text."""

from qbank.model import text as tree
from qbank.write.mathjax_markup import MathJaxMarkup

_GREY = "rgba(128,128,128,.5)"
_CELL = f"border:1px solid {_GREY};padding:.2em .6em;"
_STYLED = {
    "<table>": '<table style="border-collapse:collapse;margin:.6em 0">',
    '<th style="': f'<th style="{_CELL}',
    '<td style="': f'<td style="{_CELL}',
    "<pre>": '<pre style="background:rgba(128,128,128,.15);padding:.6em;overflow-x:auto">',
    "<blockquote>": f'<blockquote style="border-left:3px solid {_GREY};margin:0;padding-left:1em">',
}


class AnkiMarkup(MathJaxMarkup):
    def protect(self, html: str) -> str:
        # `[` starts a sound, a LaTeX image or an input box, and `{{` a cloze deletion.
        return html.replace("[", "&#91;").replace("{{", "&#123;&#123;")

    def image_source(self, figure: tree.Figure) -> str:
        from qbank.write.figures import for_web

        return for_web(figure).data_uri

    def context(self, html: str) -> str:
        """Set off what a card only repeats from another part."""
        return f"<blockquote>{html}</blockquote>"

    def side(self, html: str) -> str:
        """A whole field. The stock note type centres its text and styles nothing else."""
        for bare, styled in _STYLED.items():
            html = html.replace(bare, styled)
        return f'<div style="text-align:left;max-width:42em;margin:auto">{html}</div>'
