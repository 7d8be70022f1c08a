"""The text tree on paper. An engine supplies its syntax, and its preamble defines each `call`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import assert_never
from unicodedata import normalize

from qbank.model import text as tree
from qbank.model.direction import is_right_to_left, isolated
from qbank.model.paper import PartLabels, blank_label
from qbank.write.figures import for_paper
from qbank.write.highlight import STYLES, Kind, Run
from qbank.write.paper import tables
from qbank.write.paper.breaks import (
    WIDEST_WHOLE_WORD,
    only_figures,
    opens_with_block,
    stands_apart,
    trimmed,
    unbroken,
)
from qbank.write.paper.formulas import cut, formula_width
from qbank.write.paper.listings import Cell, listing
from qbank.write.paper.measure import (
    BLANK,
    KEEP,
    LINE,
    figure_width,
    prose_width,
    text_lines,
)
from qbank.write.paper.page import Page
from qbank.write.paper.quotes import curled

_INDENT = 1.5
_BULLET = "•"
_NARROWEST = 8.0
_TABLE_SHARE = 0.64


class Renderer(ABC):
    """All methods return markup. `width` is that of the line at hand, in ems."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.page = Page()
        self.part_labels: PartLabels = {}
        """Those of the question that is being written."""
        self.blanks: tuple[str, ...] = ()
        """The markup for each blank of the text at hand; without it they show their labels."""
        self.figures: dict[str, bytes] = {}
        """The files that the markup so far refers to."""
        self.lines = 0.0
        """Roughly how many have been written."""
        self._texts: dict[object, tuple[str, float]] = {}
        self._words: dict[object, str] = {}
        self._labelled: dict[object, str] = {}
        self._refers_to_part = False

    @abstractmethod
    def escape(self, text: str) -> str: ...

    @abstractmethod
    def verbatim(self, code: str) -> str:
        """Like `escape`, but each space counts."""

    @abstractmethod
    def string(self, text: str) -> str:
        """Text for the PDF's metadata."""

    def address(self, url: str) -> str:
        """A value for `call`."""
        return url

    def shared(self, markup: str) -> str:
        """Other variants may print the same, so an engine can define it once for all."""
        return markup

    def right_to_left(self, markup: str, beside: bool) -> str:
        """A paragraph of Hebrew or Arabic, for an engine that can print one."""
        return markup

    @abstractmethod
    def math(self, tex: str, display: bool) -> str: ...

    @abstractmethod
    def call(self, name: str, *contents: str, values: Sequence[float | str] = ()) -> str: ...

    @abstractmethod
    def styled(self, style: tree.Style, markup: str) -> str:
        """In the engine's own commands, so that a bank's own preamble need not define any."""

    @abstractmethod
    def line_break(self) -> str: ...

    @abstractmethod
    def table(self, alignments: Sequence[str], rows: list[list[str]], style: str) -> str:
        """`style` is `headed`, `plain` or `ruled`."""

    def words(self, text: str, width: float = LINE) -> str:
        """Plain text, exactly as it is."""
        key = (text, width)
        if key not in self._words:
            self._words[key] = self.shared(self._breakable(text, width, code=False))
        return self._words[key]

    def text(self, text: tree.Text, width: float, *, beside: bool = False) -> str:
        """Written once for all variants. `beside` a label, a figure is not centred."""
        if not text.blocks:
            return ""
        key, width = (text, width, beside, self.blanks), max(width, _NARROWEST)
        written = self._texts.get(key)
        if written is None:
            self._refers_to_part = False
            lines = text_lines(text, width, self.page.scale)
            written = self.shared(self._blocks(text.blocks, width, beside)), lines
            if not self._refers_to_part:
                self._texts[key] = written
        self.lines += written[1]
        return written[0]

    def pages_since(self, line: float) -> float:
        return (self.lines - line) / self.page.lines

    def hang(self, label: str, indent: float, body: str, *, block: bool = False) -> str:
        """`body` indented after `label`. If it opens with a `block`, that starts level with it."""
        return self.call("beside" if block else "hang", label, body, values=[indent])

    def labelled(self, label: str, indent: float, text: tree.Text, width: float) -> str:
        body = self.text(text, width - indent, beside=True)
        key = (label, indent, body)
        if key not in self._labelled:
            self._labelled[key] = self.hang(*key, block=opens_with_block(text.blocks))
        return self._labelled[key]

    def link(self, name: str, url: str | None) -> str:
        if url is None or prose_width(name) > WIDEST_WHOLE_WORD:
            return self.words(name)
        return self.call("link", self.words(name), values=[self.address(url)])

    def figure(self, figure: tree.Figure, width: float) -> str:
        image = for_paper(figure)
        self.figures[image.name] = image.content
        size = figure_width(figure, width, self.page.scale)
        return self.call("figure", values=[image.name, size])

    def _blocks(self, blocks: tree.Blocks, width: float, beside: bool) -> str:
        return self.call("par").join(self._block(block, width, beside) for block in blocks)

    def _block(self, node: tree.Block, width: float, beside: bool) -> str:
        match node:
            case tree.Paragraph() if only_figures(node.content):
                figures = self._inlines(node.content, width)
                return figures if beside else self.call("center", figures)
            case tree.Paragraph():
                content = curled(node.content, self.language)
                if is_right_to_left(content):
                    return self.right_to_left(self._paragraph(isolated(content), width), beside)
                return self._paragraph(content, width)
            case tree.CodeBlock():
                return self._listing(node, width)
            case tree.Quote():
                return self.call("quote", self._blocks(node.blocks, width - _INDENT, False))
            case tree.ItemList():
                return self.call("list", "".join(self._items(node, width)))
            case tree.Table():
                pieces = tables.narrowed(node, width) if self.page.font_size else [node]
                return "".join(part for piece in pieces for part in self._table(piece, width))
            case _:
                assert_never(node)

    def _paragraph(self, content: tree.Inlines, width: float) -> str:
        pieces = []
        for apart, group in groupby(content, stands_apart):
            if not apart:
                pieces.append(self._inlines(trimmed(list(group)), width))
                continue
            for node in group:
                if isinstance(node, tree.Math):
                    pieces.append(self._display(node.tex, width))
                else:
                    pieces.append(self.call("center", self._inline(node, width)))
        return "".join(pieces)

    def _display(self, tex: str, width: float) -> str:
        lines = cut(tex, width * 0.95) if formula_width(tex) > width * 1.15 else [tex]
        return "".join(self.call("display", self.math(line, True)) for line in lines)

    def _formula(self, node: tree.Math, width: float) -> str:
        style = r"\displaystyle " if node.display else ""
        if len(node.tex) < width / 2 or formula_width(node.tex) < width * 0.6:
            return self.math(style + node.tex, False)
        pieces = (self.math(style + piece, False) for piece in cut(node.tex, width / 3))
        return self.call("seam").join(self.call("fit", piece, values=[width]) for piece in pieces)

    def _items(self, node: tree.ItemList, width: float) -> Iterator[str]:
        labels = [
            _BULLET if node.start is None else f"{node.start + at}."
            for at in range(len(node.items))
        ]
        indent = max(_INDENT, prose_width(labels[-1]) + 0.6)
        for label, item in zip(labels, node.items, strict=True):
            body = self._blocks(item, max(width - indent, _NARROWEST), True)
            yield self.hang(self.words(label), indent, body, block=opens_with_block(item))

    def _table(self, table: tree.Table, width: float) -> Iterator[str]:
        widths = tables.column_widths(table, width)

        def row(cells: tables.Row) -> Iterator[str]:
            for cell, column, alignment in zip(cells, widths, table.alignments, strict=True):
                content = curled(cell, self.language)
                if is_right_to_left(content):
                    markup = self.right_to_left(
                        self._inlines(isolated(content), column or width), True
                    )
                else:
                    markup = self._inlines(content, column or width)
                yield self.call("cell", markup, values=[column, alignment]) if column else markup

        header = [tuple((tree.Styled("strong", cell),) for cell in table.header)]
        headed = any(table.header)
        for piece in tables.pages(table, widths, width, _TABLE_SHARE * self.page.lines):
            rows = [list(row(cells)) for cells in ([*header, *piece] if headed else piece)]
            style = "headed" if headed else "plain"
            yield self.call("display", self.table(table.alignments, rows, style))

    def _listing(self, block: tree.CodeBlock, width: float) -> str:
        size, lines = listing(block, width - _INDENT)
        written = []
        for line in lines:
            markup = self._code_line(line.content)
            if line.continues is not None:
                markup = self.verbatim(" " * line.continues) + self.call("hook") + markup
            written.append(self.call("line", markup))
        return self.call(
            "listing", "".join(written), values=[int(len(lines) <= KEEP * self.page.lines), size]
        )

    def _code_line(self, cells: list[Cell]) -> str:
        pieces = []
        for kind, same in groupby(cells, _kind):
            if isinstance(kind, tree.Blank):
                pieces.append(self._inline(kind, LINE))
                continue
            code = "".join(cell.text for cell in same if isinstance(cell, Run))
            markup = self.verbatim(normalize("NFC", code))
            pieces.append(self.styled(STYLES[kind], markup) if kind else markup)
        return "".join(pieces)

    def _inlines(self, content: Sequence[tree.Inline], width: float) -> str:
        return "".join([self._inline(node, width) for node in content])

    def _inline(self, node: tree.Inline, width: float) -> str:
        match node:
            case str():
                return self._breakable(node, width, code=False)
            case tree.Math():
                return self._formula(node, width)
            case tree.Styled():
                return self._styled(node, width)
            case tree.LineBreak():
                return self.line_break()
            case tree.Code():
                pieces = (
                    self._breakable(p, width, code=True)
                    if isinstance(p, str)
                    else self._inline(p, 0)
                    for p in node.content
                )
                return self.call("code", "".join(pieces))
            case tree.Link():
                return self._inlines(_spelled_out(node, self.language), width)
            case tree.Figure():
                return self.figure(node, width)
            case tree.Blank():
                if self.blanks:
                    return self.blanks[node.index]
                return self.call("blank", self.words(blank_label(node.index)), values=[BLANK])
            case tree.PartRef():
                self._refers_to_part = True
                return self.words(self.part_labels[node.path])
            case _:
                assert_never(node)

    def _styled(self, node: tree.Styled, width: float) -> str:
        return self.styled(node.style, self._inlines(node.content, width))

    def _breakable(self, text: str, width: float, *, code: bool) -> str:
        """Nothing is hyphenated, so a word that is too long gets places to break without a mark."""
        write = self.verbatim if code else self.escape
        text = normalize("NFC", text.replace("\t", " ").replace("\n", " "))
        return self.call("seam").join(map(write, unbroken(text, width)))


def _kind(cell: Cell) -> Kind | tree.Blank | None:
    return cell.kind if isinstance(cell, Run) else cell


def _spelled_out(link: tree.Link, language: str) -> tree.Inlines:
    """Paper can't be clicked, so the address is printed too."""
    address = tree.Code((link.url.removeprefix("mailto:"),))
    if link.content in ((link.url,), address.content):
        return (address,)
    return (*curled(link.content, language), " (", address, ")")
