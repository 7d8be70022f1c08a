"""A table in columns that fit the line and pieces that fit the page."""

from collections.abc import Iterator
from math import ceil

from qbank.model import text as tree
from qbank.write.paper.measure import figure_lines, line_width, widest_word

_PADDING = 1.2
_SHRINK = 1.1
"""A table that is this much too wide is shrunk rather than wrapped."""
_LONGEST_WORD = 10.0
_MOST_LINES = 32

Row = tuple[tree.Inlines, ...]


def column_widths(table: tree.Table, width: float) -> list[float | None]:
    """None for a column whose cells each stay on one line."""
    header = tuple((tree.Styled("strong", cell),) for cell in table.header)
    columns = list(zip(header, *table.rows, strict=True))
    natural = [max(line_width(cell, width) for cell in column) for column in columns]
    spare = width - _PADDING * len(columns)
    widths: list[float | None] = [None] * len(columns)
    if sum(natural) <= spare + width * (_SHRINK - 1):
        return widths
    for done, index in enumerate(sorted(range(len(columns)), key=natural.__getitem__)):
        word = max(widest_word(cell, width) for cell in columns[index])
        share = max(spare / (len(columns) - done), min(word, _LONGEST_WORD))
        if natural[index] > share:
            widths[index] = round(share, 2)
        spare -= min(natural[index], share)
    return widths


def pages(table: tree.Table, widths: list[float | None], width: float) -> Iterator[list[Row]]:
    """The rows, in pieces of about equal height that each go under a copy of the header."""
    heights = [_height(row, widths, width) for row in table.rows]
    most = sum(heights) / max(1, ceil(sum(heights) / _MOST_LINES))
    piece: list[Row] = []
    used = 0.0
    for row, height in zip(table.rows, heights, strict=True):
        if piece and (used >= most or used + height > _MOST_LINES):
            yield piece
            piece, used = [], 0
        piece.append(row)
        used += height
    yield piece


def _height(row: Row, widths: list[float | None], width: float) -> float:
    lines = [1.0]
    for cell, column in zip(row, widths, strict=True):
        if column:
            lines.append(ceil(line_width(cell, column) / column))
        figures = (node for node in cell if isinstance(node, tree.Figure))
        lines += (figure_lines(figure, column or width) for figure in figures)
    return max(lines)
