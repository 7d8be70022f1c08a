"""A block of code in lines that fit the page."""

from collections.abc import Iterator
from dataclasses import dataclass

from qbank.model.text import Blank, CodeBlock
from qbank.write.highlight import Run, highlighted
from qbank.write.paper.measure import BLANK, MONO, cells

_SMALLER = 0.85
_TAB = 4
_HOOK = 2
"""The columns taken by the arrow that begins a continued line."""

_SPACE = Run(text=" ", kind=None)

Cell = Run | Blank


@dataclass(frozen=True, slots=True)
class CodeLine:
    content: list[Cell]
    """Single characters and blanks."""
    continues: int | None
    """If this is the rest of the line above: the spaces to put before its arrow."""


def listing(block: CodeBlock, width: float) -> tuple[float, list[CodeLine]]:
    """The size of type, as a share of the usual, and the lines."""
    lines = _lines(block)
    fits = all(sum(map(_columns, line)) * MONO <= width for line in lines)
    size = 1 if fits else _SMALLER
    columns = max(4 * _HOOK, int(width / MONO / size))
    return size, [piece for line in lines for piece in _wrapped(line, columns)]


def _columns(cell: Cell) -> int:
    return cells(cell.text) if isinstance(cell, Run) else int(BLANK / MONO / _SMALLER) + 1


def _lines(block: CodeBlock) -> list[list[Cell]]:
    lines: list[list[Cell]] = [[]]
    for run in highlighted(block):
        if isinstance(run, Blank):
            lines[-1].append(run)
            continue
        for char in run.text:
            if char == "\n":
                lines.append([])
            elif char == "\t":
                lines[-1] += [_SPACE] * (_TAB - len(lines[-1]) % _TAB)
            else:
                lines[-1].append(_SPACE if char == " " else Run(text=char, kind=run.kind))
    return lines if lines[-1] else lines[:-1]


def _wrapped(line: list[Cell], columns: int) -> Iterator[CodeLine]:
    indent = min(next((at for at, cell in enumerate(line) if cell is not _SPACE), 0), columns // 3)
    start, space, used, continues = 0, 0, 0, None
    for at, cell in enumerate(line):
        if used + _columns(cell) > columns and at > start:
            end = space if space > (start + at) // 2 else at
            yield CodeLine(line[start:end], continues)
            start, continues = end, indent
            used = indent + _HOOK + sum(map(_columns, line[end:at]))
        used += _columns(cell)
        if cell is _SPACE:
            space = at + 1
    yield CodeLine(line[start:], continues)
