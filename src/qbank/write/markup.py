"""The text tree as HTML, for Moodle, Anki and the practice page."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from html import escape
from typing import assert_never

from qbank.model import text as tree
from qbank.model.paper import PartLabels


class Markup(ABC):
    """A target supplies math, figures and blanks, and overrides what it must protect."""

    table_class = ""

    def __init__(self, part_labels: PartLabels) -> None:
        self.part_labels = part_labels

    @abstractmethod
    def math(self, math: tree.Math) -> str: ...

    @abstractmethod
    def figure(self, figure: tree.Figure) -> str: ...

    @abstractmethod
    def blank(self, index: int) -> str: ...

    def prose(self, text: str) -> str:
        return escape(text, quote=False)

    def verbatim(self, code: str) -> str:
        """The inside of `<code>`."""
        return escape(code, quote=False)

    def attribute(self, value: str) -> str:
        return escape(value)

    def block(self, text: tree.Text) -> str:
        """With each paragraph in `<p>`."""
        return self.blocks(text.blocks)

    def inline(self, text: tree.Text) -> str:
        """Without `<p>` if it is a single paragraph."""
        return self._tight(text.blocks)

    def blocks(self, blocks: tree.Blocks) -> str:
        return "".join(map(self._block, blocks))

    def inlines(self, content: tree.Inlines) -> str:
        return "".join(map(self._inline, content))

    def _tight(self, blocks: tree.Blocks) -> str:
        if len(blocks) == 1 and isinstance(blocks[0], tree.Paragraph):
            return self.inlines(blocks[0].content)
        return self.blocks(blocks)

    def _block(self, node: tree.Block) -> str:
        match node:
            case tree.Paragraph():
                return f"<p>{self.inlines(node.content)}</p>"
            case tree.CodeBlock():
                return f"<pre>{self._code(node.content)}</pre>"
            case tree.Quote():
                return f"<blockquote>{self.blocks(node.blocks)}</blockquote>"
            case tree.ItemList():
                items = "".join(f"<li>{self._tight(item)}</li>" for item in node.items)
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
                f'<{tag} style="text-align:{alignment}">{self.inlines(cell)}</{tag}>'
                for alignment, cell in zip(table.alignments, cells, strict=True)
            )
            return f"<tr>{''.join(written)}</tr>"

        opening = f'<table class="{self.table_class}">' if self.table_class else "<table>"
        head = f"<thead>{row('th', table.header)}</thead>" if any(table.header) else ""
        body = "".join(row("td", cells) for cells in table.rows)
        return f"{opening}{head}<tbody>{body}</tbody></table>"

    def _code(self, content: Iterable[str | tree.Blank]) -> str:
        pieces = (self.verbatim(p) if isinstance(p, str) else self.blank(p.index) for p in content)
        return f"<code>{''.join(pieces)}</code>"

    def _inline(self, node: tree.Inline) -> str:
        match node:
            case str():
                return self.prose(node)
            case tree.Math():
                return self.math(node)
            case tree.Styled():
                tag = "em" if node.style == "emphasis" else "strong"
                return f"<{tag}>{self.inlines(node.content)}</{tag}>"
            case tree.Code():
                return self._code(node.content)
            case tree.Link():
                return f'<a href="{self.attribute(node.url)}">{self.inlines(node.content)}</a>'
            case tree.Figure():
                return self.figure(node)
            case tree.Blank():
                return self.blank(node.index)
            case tree.PartRef():
                return self.prose(self.part_labels[node.path])
            case _:
                assert_never(node)
