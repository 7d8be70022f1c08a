"""A table in columns that fit the line and pieces that fit the page."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from qbank.model import text as tree
from qbank.write.paper.measure import figure_lines, line_width, widest_word

_PADDING = 1.2
_SHRINK = 1.1
"""A table that is this much too wide is shrunk rather than wrapped."""
_LONGEST_WORD = 10.0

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


def narrowed(table: tree.Table, width: float) -> Iterator[tree.Table]:
    """For large print, which must not shrink: some columns at a time, each time after the first."""
    columns = list(zip(table.header, *table.rows, strict=True))
    needs = [max(widest_word(cell, width) for cell in column) + _PADDING for column in columns]
    groups = [[0]]
    for at in range(1, len(columns)):
        if len(groups[-1]) > 1 and sum(needs[n] for n in (*groups[-1], at)) > width * _SHRINK:
            groups.append([0])
        groups[-1].append(at)
    for group in groups:
        header, *rows = zip(*(columns[at] for at in group), strict=True)
        alignments = tuple(table.alignments[at] for at in group)
        yield replace(table, alignments=alignments, header=header, rows=tuple(rows))


def pages(
    table: tree.Table, widths: list[float | None], width: float, most_lines: float
) -> Iterator[list[Row]]:
    """The rows, in pieces of about equal height that each go under a copy of the header."""
    heights = [_height(row, widths, width) for row in table.rows]
    most = sum(heights) / max(1, ceil(sum(heights) / most_lines))
    piece: list[Row] = []
    used = 0.0
    for row, height in zip(table.rows, heights, strict=True):
        if piece and (used >= most or used + height > most_lines):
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
