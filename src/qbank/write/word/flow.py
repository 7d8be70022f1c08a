"""The tree of `WordRenderer` as paragraphs and table rows."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from urllib.parse import quote
from xml.etree.ElementTree import Element

from qbank.write.paper.measure import LINE
from qbank.write.word.blocks import Block, Cell, Paragraph, Row, Table, hold
from qbank.write.word.package import Package
from qbank.write.word.runs import BREAK, MARKS, TAB, equation, field, text_runs

_INDENT, _NARROWEST = 1.5, 8.0
_PITCH, _SQUARE = 2.2, 1.29
"""Of ruled lines, and of a grid of 5 mm."""
_SHORT_TABLE = 15
_TICKS = {"circle": "○●", "square": "☐☒"}
_FIELDS = {"page": "PAGE", "pages": "NUMPAGES"}
_SPACES = {"gap": "\u2003", "hook": "↪ ", "seam": "", "score": ""}
_PARAGRAPH_STYLES = {
    "center": "Figure",
    "display": "Equation",
    "faint": "Reference",
    "line": "Code",
    "write": "Answer",
}
_LAYOUT = Table(style="Options")


@dataclass(frozen=True, slots=True, kw_only=True)
class _Place:
    style: str = "BodyText"
    left: float = 0
    right: float = LINE
    side: str = "left"
    marks: tuple[str, ...] = ()
    is_right_to_left: bool = False

    @property
    def width(self) -> float:
        return max(self.right - self.left, _NARROWEST)


@dataclass(frozen=True, slots=True, kw_only=True)
class _Label:
    """It waits for the paragraph or row that it stands before."""

    node: Element
    place: _Place
    end: float
    list_id: int = 0


class Flow:
    """That of the document, the footer or one cell."""

    def __init__(self, package: Package) -> None:
        self.package = package
        self.blocks: list[Block] = []
        self._open: Paragraph | None = None
        self._labels: list[_Label] = []
        self._starts_page = False

    def write(self, node: Element, place: _Place | None = None) -> list[Block]:
        self._inside(node, place or _Place())
        return self.blocks

    def _inside(self, node: Element, place: _Place) -> None:
        self._text(node.text, place)
        for child in node:
            if not self._in_line(child, place):
                self._block(child, place)
            self._text(child.tail, place)

    def _text(self, text: str | None, place: _Place, *marks: str) -> None:
        if text and (self._open or text != " " or place.style == "Code"):
            runs = text_runs(text, (*place.marks, *marks), right_to_left=place.is_right_to_left)
            self._paragraph(place).runs += runs

    def _paragraph(self, place: _Place) -> Paragraph:
        if self._open is None:
            labels, self._labels = self._labels, []
            self._open = made = Paragraph(style=place.style, left=place.left, side=place.side)
            made.starts_page, self._starts_page = self._starts_page, False
            made.is_right_to_left = place.is_right_to_left
            self.blocks.append(made)
            for label in labels:
                if label is labels[0]:
                    made.hanging = place.left - label.place.left
                    made.style = made.style if place.style == "Code" else label.place.style
                if label.list_id and len(labels) == 1:
                    made.list_id = label.list_id
                else:
                    self._inside(label.node, label.place)
                    made.runs.append(TAB)
                    made.tabs.append(label.end)
        return self._open

    def _set_off_labels(self, place: _Place) -> None:
        """What follows can't share their line."""
        if self._labels:
            self._paragraph(place).holds_next = True
        self._open = None

    @contextmanager
    def _apart(self) -> Iterator[list[Block]]:
        """In paragraphs of its own, which are in the list afterwards."""
        self._open, start = None, len(self.blocks)
        written: list[Block] = []
        yield written
        self._open = None
        written += self.blocks[start:]

    def _in_line(self, node: Element, place: _Place) -> bool:
        """False, and nothing done, if it is a block."""
        first = node.get("v0", "")
        match node.tag:
            case "math":
                self._paragraph(place).runs.append(
                    equation(first, node.get("v1") == "1", place.marks)
                )
            case "figure":
                picture = self.package.picture(first, float(node.attrib["v1"]), node.attrib["v2"])
                self._paragraph(place).runs.append(picture)
            case "break" | "tab":
                self._paragraph(place).runs.append(TAB if node.tag == "tab" else BREAK)
            case "link":
                address = quote(first, safe="%/:?#&=@+,;")
                self._paragraph(place).runs.append(field(f'HYPERLINK "{address}"', node.text or ""))
            case "page" | "pages":
                self._paragraph(place).runs.append(field(_FIELDS[node.tag], "1"))
            case "circle" | "square":
                self._text(_TICKS[node.tag][int(first)], place, "tick")
                self._text("\xa0" if float(node.attrib["v1"]) > 1 else "", place)
            case "slot":
                self._text(f"\xa0{node.text}\xa0" if node.text else "\xa0" * 6, place, "slot")
            case "rule" | "blank" | "writein":
                label = node.text or ""
                self._text(label, place)
                self._text("_" * max(3, round(2 * float(first)) - len(label)), place, "rule")
            case "filled":
                self._text(f"{node[0].text}\xa0", place)
                self._inside(node[1], replace(place, marks=(*place.marks, "underline")))
            case "points":
                self._text(f"({node.text})", place, "points")
            case "cell":  # Outside a row, it is part of a label.
                self._inside(node, place)
                self._paragraph(place).runs.append(TAB)
                self._paragraph(place).tabs.append(place.left + float(first))
            case "fit":
                self._inside(node, place)
            case tag if tag in _SPACES:
                self._text(_SPACES[tag], place)
            case tag if tag in MARKS or tag == "color":
                self._inside(node, replace(place, marks=(*place.marks, first or tag)))
            case _:
                return False
        return True

    def _block(self, node: Element, place: _Place) -> None:
        first = node.get("v0", "")
        if node.tag in ("center", "display", "listing", "table", "lines", "frame", "key"):
            self._set_off_labels(place)
        with self._apart() as written:
            match node.tag:
                case "hang" | "beside":
                    self._hang(node, place)
                case "list":
                    list_id = self.package.new_list(node[0][0].text or "") if len(node) else 0
                    for item in node:
                        self._hang(item, place, list_id)
                case "rtl":
                    self._inside(node, replace(place, is_right_to_left=True))
                case "quote":
                    self._inside(node, replace(place, style="Quote", left=place.left + _INDENT))
                case "row":
                    self._row(node, place)
                case "table":
                    self._table(node, place)
                case "lines" | "frame":
                    self.blocks += self._space(node, place)
                case "key":
                    cell = self._cell(node, replace(place, style="Solution"), place.width, 0.7)
                    # The first paragraph speaks for its row, which must not hold the next question.
                    for block in cell.blocks[:1]:
                        block.holds_next = False
                    table = Table(style="SolutionBox", number=len(self.blocks))
                    self.blocks.append(
                        Row(table=table, left=place.left, cells=[cell], may_split=True)
                    )
                case "held":
                    hold(self.blocks[-1:])
                case "newpage":
                    self._starts_page = True
                case "line" if not len(node) and not node.text:
                    self._paragraph(replace(place, style="Code"))
                case tag if tag == "styled" or tag in _PARAGRAPH_STYLES:
                    self._inside(node, replace(place, style=first or _PARAGRAPH_STYLES[tag]))
                case "par" | "stem" | "choices" | "listing":
                    self._inside(node, place)
                case tag:
                    raise NotImplementedError(f"Word has no {tag}")
        if node.tag == "stem":
            hold(written)
        elif node.tag in ("choices", "listing") and first == "1":
            hold(written[:-1])

    def _hang(self, node: Element, place: _Place, list_id: int = 0) -> None:
        """A question names the style of its first paragraph."""
        label, body = node
        inner = replace(place, left=place.left + float(node.attrib["v0"]))
        own = replace(place, style=node.get("v1", place.style))
        with self._apart():
            self._labels.append(_Label(node=label, place=own, end=inner.left, list_id=list_id))
            if inner.left == place.left:
                self._labels.pop()
            self._inside(body, inner)
            if self._labels:
                self._paragraph(inner)

    def _cell(self, node: Element, place: _Place, width: float, padding: float = 0) -> Cell:
        inner = replace(place, left=0, right=width - padding, side=node.get("v1", "left"))
        return Cell(width=width, blocks=Flow(self.package).write(node, inner))

    def _row(self, node: Element, place: _Place) -> None:
        labels, self._labels = self._labels, []
        cells = [self._cell(one.node, one.place, one.end - one.place.left) for one in labels]
        cells += (self._cell(cell, place, float(cell.attrib["v0"])) for cell in node)
        left = labels[0].place.left if labels else place.left
        self.blocks.append(Row(table=_LAYOUT, left=left, cells=cells))

    def _table(self, node: Element, place: _Place) -> None:
        """Centred, and no wider than the line."""
        if not len(node):
            return
        kind, room = node.attrib["v0"], place.width
        style = "ScoreTable" if kind == "ruled" else "DataTable"
        table = Table(style=style, number=len(self.blocks) + 1, has_header=kind == "headed")
        widths = [float(cell.attrib["v0"]) for cell in node[0]]
        scale = min(1, room / sum(widths))
        left = place.left + (room - scale * sum(widths)) / 2
        for at, row in enumerate(node):
            is_header = table.has_header and not at
            inner = replace(place, style="TableText", marks=("strong",) if is_header else ())
            cells = [
                self._cell(cell, inner, scale * width)
                for cell, width in zip(row, widths, strict=True)
            ]
            is_written_in = row.find("cell/score") is not None
            holds = at + 1 < len(node) and (is_header or len(node) <= _SHORT_TABLE)
            height = _PITCH if is_written_in else 0
            self.blocks.append(
                Row(table=table, left=left, cells=cells, height=height, holds_next=holds)
            )

    def _space(self, node: Element, place: _Place) -> Iterable[Row]:
        width = place.width
        kind, count = node.get("v0"), float(node.get("v1") or node.attrib["v0"])
        if kind == "box":
            style, heights, widths = "AnswerBox", [count * _PITCH], [width]
        elif kind == "grid":
            style, heights = "AnswerGrid", [_SQUARE] * int(count * _PITCH / _SQUARE)
            widths = [_SQUARE] * int(width / _SQUARE)
        else:
            style, heights, widths = "AnswerLines", [_PITCH] * int(count), [width]
        table = Table(style=style, number=len(self.blocks) + 1)
        # In a single cell one can type, with the usual type.
        blocks: list[Block] = [] if kind == "grid" else [Paragraph(style="BodyText")]
        cells = [Cell(width=one, blocks=blocks) for one in widths]
        rows = [Row(table=table, left=place.left, cells=cells, height=one) for one in heights]
        hold(rows[:-1] if kind == "grid" else rows[:-1][:2] + rows[-2:-1])
        return rows
