"""How wide things will be, near enough to choose a layout. All widths are in ems of body text.

A wrong guess costs looks and never content: the engines wrap or shrink whatever is too wide.
"""

from collections.abc import Callable, Iterable
from typing import assert_never
from unicodedata import combining, east_asian_width

from qbank.model import text as tree
from qbank.write.figures import for_paper
from qbank.write.paper.formulas import formula_width

EM = 10.95
"""In points."""
LINE = 43.0
"""The same on A4 and letter, so that both break their lines alike."""
PAGE_LINES = 50
KEEP = 0.62
"""What takes no more than this share of a page is not split."""
MONO = 0.48
BLANK = 4.5
_TALLEST_FIGURE = 38.0
_LEADING = 1.24
_CHARACTER = 0.46
_BOLD = 1.15
_WIDTHS = {
    char: width
    for chars, width in (
        ("il.,:;!|'’‘[]", 0.28),
        (" \xa0fj-I", 0.33),
        ("rst()", 0.39),
        ("cez", 0.45),
        ("agovxyk0123456789/", 0.51),
        ("wABCDEFGHKLNOPQRTUVXYZ+=<>&@#", 0.74),
        ("mM%", 0.86),
        ("W—", 1.0),
    )
    for char in chars
}


def cells(char: str) -> int:
    """The columns that a character takes in code."""
    return 0 if combining(char) else 2 if east_asian_width(char) in "WF" else 1


def prose_width(text: str) -> float:
    return sum(_WIDTHS.get(char) or 0.56 * cells(char) for char in text)


def figure_width(figure: tree.Figure, room: float) -> float:
    image = for_paper(figure)
    wanted = room * figure.width / 100 if figure.width else image.width / EM
    return min(wanted, room, _TALLEST_FIGURE * image.width / image.height)


def figure_lines(figure: tree.Figure, room: float) -> float:
    image = for_paper(figure)
    return figure_width(figure, room) * image.height / image.width / _LEADING


def text_lines(text: tree.Text, room: float) -> float:
    if text.line is not None and not any(mark in text.source for mark in ("![", "$$", "\\\\")):
        return 0.6 + len(text.source) * _CHARACTER / room
    return _block_lines(text.blocks, room)


def _block_lines(blocks: tree.Blocks, room: float) -> float:
    lines = 0.0
    for node in tree.walk(blocks):
        match node:
            case tree.Paragraph():
                prose = (n for n in node.content if not isinstance(n, tree.Figure | tree.Math))
                lines += 0.9 + line_width(prose, room) / room
            case tree.Math():
                lines += (1.8 + 1.5 * node.tex.count("\\\\")) if node.display else 0.08
            case tree.Figure():
                lines += figure_lines(node, room)
            case tree.Table():
                lines += 1.2 * len(node.rows) + 2
            case tree.CodeBlock():
                lines += 1 + sum(str(piece).count("\n") for piece in node.content)
    return lines


def line_width(content: Iterable[tree.Inline], room: float) -> float:
    """If it were all on one line."""
    return sum(_width(node, room) for node in content)


def text_width(text: tree.Text, room: float) -> float:
    """Infinite for anything more than a paragraph."""
    return float("inf") if text.line is None else line_width(text.line, room)


def widest_word(content: tree.Inlines, room: float) -> float:
    def longest(text: str, width: Callable[[str], float]) -> float:
        return max(map(width, text.split(" ")))

    return max(
        (
            longest(node, prose_width) * _BOLD if isinstance(node, str) else _width(node, room)
            for node in tree.walk(content)
            if isinstance(node, str | tree.Math | tree.Figure | tree.Blank | tree.Code)
        ),
        default=0,
    )


def _width(node: tree.Inline, room: float) -> float:
    match node:
        case str():
            return prose_width(node)
        case tree.Math():
            return formula_width(node.tex)
        case tree.Styled():
            return line_width(node.content, room) * (_BOLD if node.style == "strong" else 1)
        case tree.Code():
            return sum(MONO * len(p) if isinstance(p, str) else BLANK for p in node.content)
        case tree.Link():
            return line_width(node.content, room) + prose_width(node.url)
        case tree.Figure():
            return figure_width(node, room)
        case tree.Blank():
            return BLANK
        case tree.PartRef():
            return 2
        case _:
            assert_never(node)
