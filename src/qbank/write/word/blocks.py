"""Paragraphs and table rows as Word's XML. Lengths are in ems of body text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise
from typing import assert_never

POINTS = 11
"""The size of body text."""
_GAP = '<w:p><w:pPr><w:pStyle w:val="Gap"/>{}</w:pPr></w:p>'
_KEEP = "<w:keepNext/>"


@dataclass(slots=True, kw_only=True)
class Paragraph:
    style: str
    left: float = 0
    hanging: float = 0
    tabs: list[float] = field(default_factory=list)
    side: str = "left"
    runs: list[str] = field(default_factory=list)
    is_right_to_left: bool = False
    holds_next: bool = False
    starts_page: bool = False
    list_id: int = 0


@dataclass(slots=True, kw_only=True)
class Cell:
    width: float
    blocks: list["Block"] = field(default_factory=list)


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """Neighbouring rows with an equal one are one table."""

    style: str
    number: int = 0
    has_header: bool = False


@dataclass(slots=True, kw_only=True)
class Row:
    table: Table
    left: float
    cells: list[Cell]
    height: float = 0
    may_split: bool = False
    holds_next: bool = False


Block = Paragraph | Row


def twips(ems: float) -> int:
    return round(ems * POINTS * 20)


def hold(blocks: Sequence[Block]) -> None:
    """Keeps each on a page with what follows it."""
    for block in blocks:
        block.holds_next = True


def to_xml(blocks: Sequence[Block], *, held: bool = False) -> Iterator[str]:
    """Word joins tables that touch, and wants a paragraph at the end of a cell or a document."""
    previous: Block | None = None
    for table, group in groupby(blocks, lambda one: one.table if isinstance(one, Row) else None):
        rows: list[Row] = []
        for block in group:
            match block:
                case Paragraph():
                    yield _paragraph(block, held)
                case Row():
                    if not rows and previous and (isinstance(previous, Row) or block.table.number):
                        yield _GAP.format(_KEEP if previous.holds_next else "")
                    rows.append(block)
                case _:
                    assert_never(block)
            previous = block
        if table:
            yield _table(table, rows)
    if not isinstance(previous, Paragraph):
        yield _GAP.format(_KEEP if held else "")


def _paragraph(paragraph: Paragraph, held: bool) -> str:
    settings = "".join(_settings(paragraph, held))
    runs = "".join(paragraph.runs)
    if paragraph.runs and all(run.startswith("<m:oMath>") for run in paragraph.runs):
        # Word would centre a formula that has a paragraph to itself.
        runs += "<w:r><w:t>\u200b</w:t></w:r>"
    return f"<w:p><w:pPr>{settings}</w:pPr>{runs}</w:p>"


def _settings(paragraph: Paragraph, held: bool) -> Iterator[str]:
    yield f'<w:pStyle w:val="{paragraph.style}"/>'
    if paragraph.holds_next or held:
        yield _KEEP
    if paragraph.starts_page:
        yield "<w:pageBreakBefore/>"
    if paragraph.list_id:
        yield f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{paragraph.list_id}"/></w:numPr>'
    if paragraph.tabs:
        stops = (f'<w:tab w:val="left" w:pos="{twips(at)}"/>' for at in paragraph.tabs)
        yield f"<w:tabs>{''.join(stops)}</w:tabs>"
    if paragraph.is_right_to_left:
        yield "<w:bidi/>"
    if paragraph.left:
        yield f'<w:ind w:left="{twips(paragraph.left)}" w:hanging="{twips(paragraph.hanging)}"/>'
    if paragraph.side != "left":
        yield f'<w:jc w:val="{paragraph.side}"/>'
    if paragraph.hanging and any("<w:drawing>" in run for run in paragraph.runs[-1:]):
        yield '<w:textAlignment w:val="top"/>'


def _table(table: Table, rows: list[Row]) -> str:
    """Its rows may have different cells, so the grid has a line wherever one of them ends."""
    edges = [
        list(map(twips, accumulate((cell.width for cell in row.cells), initial=row.left)))
        for row in rows
    ]
    grid = sorted({edge for own in edges for edge in own})
    column = {edge: at for at, edge in enumerate(grid)}
    written = []
    for row, own in zip(rows, edges, strict=True):
        skipped = {"gridBefore": column[own[0]], "gridAfter": len(grid) - 1 - column[own[-1]]}
        settings = "".join(
            f'<w:{name} w:val="{count}"/>' for name, count in skipped.items() if count
        )
        settings += "" if row.may_split else "<w:cantSplit/>"
        settings += f'<w:trHeight w:val="{twips(row.height)}"/>' if row.height else ""
        settings += "<w:tblHeader/>" if table.has_header and row is rows[0] else ""
        cells = (
            f'<w:tc><w:tcPr><w:tcW w:w="{end - start}" w:type="dxa"/>'
            f'<w:gridSpan w:val="{column[end] - column[start]}"/></w:tcPr>'
            f"{''.join(to_xml(cell.blocks, held=row.holds_next and not row.may_split))}</w:tc>"
            for cell, (start, end) in zip(row.cells, pairwise(own), strict=True)
        )
        written.append(f"<w:tr><w:trPr>{settings}</w:trPr>{''.join(cells)}</w:tr>")
    look = "0620" if table.has_header else "0600"
    columns = "".join(f'<w:gridCol w:w="{end - start}"/>' for start, end in pairwise(grid))
    return (
        f'<w:tbl><w:tblPr><w:tblStyle w:val="{table.style}"/>'
        f'<w:tblW w:w="{grid[-1] - grid[0]}" w:type="dxa"/><w:tblInd w:w="{grid[0]}" w:type="dxa"/>'
        f'<w:tblLayout w:type="fixed"/><w:tblLook w:val="{look}"/>'
        f"</w:tblPr><w:tblGrid>{columns}</w:tblGrid>{''.join(written)}</w:tbl>"
    )
