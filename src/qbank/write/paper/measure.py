"""How wide things will be, near enough to choose a layout. All widths are in ems of body text.

A wrong guess costs looks and never content: the engines wrap or shrink whatever is too wide.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil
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
BLANK = 6.5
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


@lru_cache(maxsize=4096)
def prose_width(text: str) -> float:
    return sum(_WIDTHS.get(char) or 0.56 * cells(char) for char in text)


def label_width(labels: Sequence[str]) -> float:
    widest = max(map(prose_width, labels))
    return max(1.6, ceil((widest * 1.15 + 0.45) * 5) / 5) if widest else 0


@lru_cache(maxsize=4096)
def tied(phrase: str) -> str:
    """With no line break between a number and its noun."""
    return re.sub(r"(?<=\d) (?=[^\W\d])", "\xa0", phrase)


def figure_width(figure: tree.Figure, width: float, scale: float = 1) -> float:
    """`scale` is that of large print, where a figure grows with the type as far as it fits."""
    image = for_paper(figure)
    wanted = scale * width * figure.width / 100 if figure.width else image.width / EM
    return min(wanted, width, _TALLEST_FIGURE / scale * image.width / image.height)


def figure_lines(figure: tree.Figure, width: float, scale: float = 1) -> float:
    image = for_paper(figure)
    return figure_width(figure, width, scale) * image.height / image.width / _LEADING


def text_lines(text: tree.Text, width: float, scale: float = 1) -> float:
    between = 0.3 * max(0, len(text.blocks) - 1)
    return between + sum(_lines(node, width, scale) for node in text.walk())


def _lines(node: tree.Block | tree.Inline, width: float, scale: float) -> float:
    """What a node adds to the nodes inside it."""
    match node:
        case tree.Paragraph():
            prose = (inner for inner in tree.walk(node.content) if isinstance(inner, str))
            return 0.6 + sum(map(len, prose)) * _CHARACTER / width
        case tree.Math(tex, display):
            rows = 1.5 * tex.count("\\\\")
            return rows + (1.8 if display else len(tex) * _CHARACTER / width)
        case tree.Figure():
            return figure_lines(node, width, scale)
        case tree.Table():
            return 1.2 * len(node.rows) + 2
        case tree.CodeBlock():
            return 1 + sum(piece.count("\n") for piece in node.content if isinstance(piece, str))
        case tree.ItemList():
            return 0.3 * len(node.items)
        case tree.Link():
            return len(node.url) * _CHARACTER / width
        case tree.Blank():
            return BLANK / width
        case tree.LineBreak():
            return 0.6
        case str() | tree.Styled() | tree.Code() | tree.Quote() | tree.PartRef():
            return 0
        case _:
            assert_never(node)


def line_width(content: Iterable[tree.Inline], width: float) -> float:
    """If it were all on one line."""
    return sum(_width(node, width) for node in content)


@lru_cache(maxsize=4096)
def text_width(text: tree.Text, width: float) -> float:
    """Infinite for anything more than a paragraph."""
    return float("inf") if text.line is None else line_width(text.line, width)


def widest_word(content: tree.Inlines, width: float) -> float:
    return max(
        (
            max(map(prose_width, node.split(" "))) * _BOLD
            if isinstance(node, str)
            else _width(node, width)
            for node in tree.walk(content)
            if isinstance(node, str | tree.Math | tree.Figure | tree.Blank | tree.Code)
        ),
        default=0,
    )


def _width(node: tree.Inline, width: float) -> float:
    match node:
        case str():
            return prose_width(node)
        case tree.Math():
            return formula_width(node.tex)
        case tree.Styled():
            return line_width(node.content, width) * (_BOLD if node.style == "strong" else 1)
        case tree.Code():
            return sum(MONO * len(p) if isinstance(p, str) else BLANK for p in node.content)
        case tree.Link():
            return line_width(node.content, width) + prose_width(node.url)
        case tree.Figure():
            return figure_width(node, width)
        case tree.Blank():
            return BLANK
        case tree.PartRef():
            return 2
        case tree.LineBreak():
            return LINE
        case _:
            assert_never(node)
