"""The text tree as HTML, for Moodle, Anki and the practice page."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import assert_never

from qbank.model import text as tree
from qbank.model.direction import is_right_to_left
from qbank.model.paper import PartLabels
from qbank.write.highlight import STYLES, Run, highlighted

_TAGS = {
    "emphasis": "em",
    "strong": "strong",
    "underline": "u",
    "strike": "s",
    "sup": "sup",
    "sub": "sub",
}


class Markup(ABC):
    """A target supplies math and figures, and overrides what it must protect."""

    table_class = ""
    has_dark_theme = True

    def __init__(self, part_labels: PartLabels) -> None:
        self.part_labels = part_labels

    @abstractmethod
    def math(self, math: tree.Math) -> str: ...

    @abstractmethod
    def figure(self, figure: tree.Figure) -> str: ...

    def prose(self, text: str) -> str:
        return escape(text, quote=False)

    def verbatim(self, code: str) -> str:
        """The inside of `<code>`."""
        return escape(code, quote=False)

    def attribute(self, value: str) -> str:
        return escape(value)

    def styled(self, style: tree.Style, html: str) -> str:
        if not isinstance(style, tree.Color):
            return f"<{_TAGS[style]}>{html}</{_TAGS[style]}>"
        css = f"color:{style.hex}"
        if self.has_dark_theme:
            paler = bytes((2 * channel + 3 * 255) // 5 for channel in style.rgb).hex()
            css += f";color:light-dark({style.hex},#{paler})"
        return f'<span style="{css}">{html}</span>'

    def right_to_left(self, tag: str, html: str) -> str:
        inner = html.replace("<code>", '<code dir="ltr">')
        return f'<{tag} dir="rtl" style="text-align:start">{inner}</{tag}>'

    def block(self, text: tree.Text, blanks: Sequence[str] = ()) -> str:
        """With each paragraph in `<p>`. `blanks` holds the HTML for each blank of a cloze."""
        return _Writer(self, blanks).blocks(text.blocks)

    def inline(self, text: tree.Text) -> str:
        """Without `<p>` if it is a single paragraph."""
        return _Writer(self, ()).tight(text.blocks)


@dataclass(frozen=True, slots=True)
class _Writer:
    markup: Markup
    blanks: Sequence[str]

    def blocks(self, blocks: tree.Blocks) -> str:
        return "".join(
            self.markup.right_to_left("div", self._block(node))
            if is_right_to_left([node])
            else self._block(node)
            for node in blocks
        )

    def tight(self, blocks: tree.Blocks) -> str:
        if len(blocks) == 1 and isinstance(blocks[0], tree.Paragraph):
            return self._line(blocks[0].content)
        return self.blocks(blocks)

    def _line(self, content: tree.Inlines) -> str:
        html = self._inlines(content)
        return self.markup.right_to_left("span", html) if is_right_to_left(content) else html

    def _inlines(self, content: tree.Inlines) -> str:
        return "".join(map(self._inline, content))

    def _block(self, node: tree.Block) -> str:
        match node:
            case tree.Paragraph():
                return f"<p>{self._inlines(node.content)}</p>"
            case tree.CodeBlock():
                return f"<pre><code>{''.join(map(self._run, highlighted(node)))}</code></pre>"
            case tree.Quote():
                return f"<blockquote>{self.blocks(node.blocks)}</blockquote>"
            case tree.ItemList():
                items = "".join(f"<li>{self.tight(item)}</li>" for item in node.items)
                if node.start is None:
                    return f"<ul>{items}</ul>"
                return f'<ol start="{node.start}">{items}</ol>'
            case tree.Table():
                return self._table(node)
            case _:
                assert_never(node)

    def _table(self, table: tree.Table) -> str:
        def row(tag: str, cells: Iterable[tree.Inlines]) -> str:
            written = (
                f'<{tag} style="text-align:{alignment}">{self._line(cell)}</{tag}>'
                for alignment, cell in zip(table.alignments, cells, strict=True)
            )
            return f"<tr>{''.join(written)}</tr>"

        style = self.markup.table_class
        opening = f'<table class="{style}">' if style else "<table>"
        head = f"<thead>{row('th', table.header)}</thead>" if any(table.header) else ""
        body = "".join(row("td", cells) for cells in table.rows)
        return f"{opening}{head}<tbody>{body}</tbody></table>"

    def _run(self, run: Run | tree.Blank) -> str:
        if isinstance(run, tree.Blank):
            return self.blanks[run.index]
        html = self.markup.verbatim(run.text)
        return self.markup.styled(STYLES[run.kind], html) if run.kind else html

    def _code(self, content: Iterable[str | tree.Blank]) -> str:
        pieces = (
            self.markup.verbatim(p) if isinstance(p, str) else self.blanks[p.index] for p in content
        )
        return f"<code>{''.join(pieces)}</code>"

    def _inline(self, node: tree.Inline) -> str:
        match node:
            case str():
                return self.markup.prose(node)
            case tree.Math():
                return self.markup.math(node)
            case tree.Styled():
                return self.markup.styled(node.style, self._inlines(node.content))
            case tree.LineBreak():
                return "<br>"
            case tree.Code():
                return self._code(node.content)
            case tree.Link():
                return (
                    f'<a href="{self.markup.attribute(node.url)}">{self._inlines(node.content)}</a>'
                )
            case tree.Figure():
                return self.markup.figure(node)
            case tree.Blank():
                return self.blanks[node.index]
            case tree.PartRef():
                return self.markup.prose(self.markup.part_labels[node.path])
            case _:
                assert_never(node)
