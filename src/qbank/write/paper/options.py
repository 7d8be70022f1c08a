"""What the student chooses from: options, statements, pairs and items to order."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import cycle, zip_longest
from math import ceil
from typing import assert_never

from qbank.model import questions as q
from qbank.model import text as tree
from qbank.model.fields import Field, fields
from qbank.model.paper import Item, letter
from qbank.model.scoring import ByMistakes, PerRow
from qbank.model.words import Words
from qbank.write.paper.breaks import opens_with_block
from qbank.write.paper.measure import (
    KEEP,
    figure_lines,
    label_width,
    prose_width,
    text_lines,
    text_width,
)
from qbank.write.paper.renderer import Renderer

_MARK = 0.84
_TICK = 1.4
_SLOT = 2.5
_GUTTER = 1.0
_MOST_COLUMNS = 5
_LINES_IN_A_ROW = 10
"""Text longer than this gets no neighbours, so that a page can break inside it."""


def row_points(field: Field, credit: Fraction = Fraction(1)) -> Fraction | None:
    """What an answer with this credit earns. None where only the whole question has a mark."""
    match scoring := field.scoring:
        case PerRow():
            return field.points * scoring.counted(credit)
        case ByMistakes():
            return None
        case _:
            assert_never(scoring)


def points_each(rows: Sequence[Field]) -> Fraction | None:
    """What every row earns, if they all earn the same."""
    points = set(map(row_points, rows))
    return points.pop() if len(points) == 1 else None


def unequal_points(rows: Sequence[Field]) -> list[Fraction | None]:
    """What to print beside each row, where one figure can't speak for all."""
    return list(map(row_points, rows)) if points_each(rows) is None else [None] * len(rows)


class Options:
    def __init__(self, renderer: Renderer, words: Words, *, boxes: bool, filled: bool) -> None:
        """Without `boxes` there is nothing to tick, for the student answers elsewhere."""
        self.renderer, self.words, self.boxes, self.filled = renderer, words, boxes, filled
        self._letters, self._tick = cache(self._write_letters), cache(self._write_tick)

    def together(self, rows: str, top_line: float) -> str:
        whole = self.renderer.pages_since(top_line) <= KEEP
        return self.renderer.call("choices", rows, values=[int(whole)]) if rows else ""

    def columns(self, lists: Sequence[Sequence[tree.Text]], width: float) -> list[list[float]]:
        """For each list of options to tick, the widths of its columns. They line up."""
        needs = [self._needs(texts, width, ticked=self.boxes) for texts in lists]
        beside = [need for need in needs if len(_columns(need, width)) > 1]
        widest = [max(column) for column in zip_longest(*beside, fillvalue=0)]
        return [_columns(widest, width) if need in beside else [width] for need in needs]

    def options(self, body: q.Choice | q.Multi, width: float, columns: Sequence[float] = ()) -> str:
        shape = "circle" if isinstance(body, q.Choice) else "square"
        ticks = [self._tick(shape, option.right) for option in body.options if self.boxes]
        return self.lettered([option.text for option in body.options], width, ticks, columns)

    def lettered(
        self,
        texts: Sequence[tree.Text],
        width: float,
        ticks: Sequence[str] = (),
        columns: Sequence[float] = (),
    ) -> str:
        """Side by side, if each fits on a line of its column."""
        renderer = self.renderer
        indent = _indent(texts, ticked=bool(ticks))
        labels = self._letters(len(texts))
        if ticks:
            labels = [tick + label for tick, label in zip(ticks, labels, strict=True)]
        widths = columns or _columns(self._needs(texts, width, ticked=bool(ticks)), width)
        if len(widths) == 1:
            return "".join(
                renderer.labelled(label, indent, text, width)
                for label, text in zip(labels, texts, strict=True)
            )
        top_line, inner = renderer.lines, _widest_option(texts, width)
        cells = [
            self._cell(renderer.labelled(label, indent, text, inner), column)
            for label, text, column in zip(labels, texts, cycle(widths))
        ]
        renderer.lines = top_line + (renderer.lines - top_line) / len(widths) + 1
        rows = ("".join(cells[at : at + len(widths)]) for at in range(0, len(cells), len(widths)))
        return "".join(renderer.call("row", row) for row in rows)

    def true_or_false(self, statement: q.Statement, width: float, indent: str = "") -> str:
        cells = (
            self._tick("circle", statement.true == truth) + self.renderer.words(self.words[word])
            for word, truth in (("true", True), ("false", False))
        )
        row = "".join(self._cell(cell, max(width / 4, min(6, width / 2))) for cell in cells)
        return self.renderer.call("row", indent + row) if self.boxes else ""

    def statements(self, body: q.TrueFalse, item: Item, width: float) -> str:
        renderer, labels = self.renderer, item.row_labels
        names = [self.words["true"], self.words["false"]]
        column = min(max(map(prose_width, names)) + 0.8, width / 5)
        left, indent = width - 2 * column, label_width(labels)
        lines = sum(text_lines(row.text, left - _GUTTER - indent) + 0.5 for row in body.statements)
        # Large print has no room for columns, and a long list would go on without their heads.
        is_short = lines <= KEEP * renderer.page.lines
        in_columns = self.boxes and is_short and not renderer.page.font_size
        inner = (left - _GUTTER if in_columns else width) - indent
        heads = [self._cell(renderer.words(name, column), column, "center") for name in names]
        head = renderer.call("stem", renderer.call("row", self._cell("", left) + "".join(heads)))
        rows = [head] if in_columns else []
        worths = unequal_points(fields(item))
        for label, statement, points in zip(labels, body.statements, worths, strict=True):
            text = renderer.text(statement.text, inner, beside=True)
            if points is not None:
                text += renderer.words(" ")
                text += renderer.call("points", renderer.words(self.words.points(points)))
            block = opens_with_block(statement.text.blocks)
            text = renderer.hang(renderer.words(label), indent, text, block=block)
            if not self.boxes:
                rows.append(text)
                continue
            if not in_columns:
                renderer.lines += 1.5
                ticks = self.true_or_false(statement, inner, self._cell("", indent))
                rows.append(renderer.call("stem", text) + ticks + renderer.call("par"))
                continue
            ticks = "".join(
                self._cell(self._tick("circle", statement.true == truth, _MARK), column, "center")
                for truth in (True, False)
            )
            if _is_tall(statement.text, inner):
                rows.append(renderer.call("stem", text))
                text = ""
            cell = self._cell(text, left - _GUTTER) + self._cell("", _GUTTER)
            rows.append(renderer.call("row", cell + ticks) + renderer.call("par"))
        return "".join(rows)

    def matching(self, body: q.Matching, labels: Sequence[str], width: float) -> str:
        renderer, numbers = self.renderer, label_width(labels)
        indent, letters = numbers + (_SLOT if self.boxes else 0), _letter_width(len(body.rights))
        lefts = [pair.left for pair in body.pairs]
        left = max(text_width(text, width) for text in lefts) + indent + 2 * _GUTTER
        right = max(text_width(text, width) for text in body.rights) + letters
        # In two columns, if no side then needs much more than two lines.
        apart = left + right > 1.9 * width
        share = 0.5 if max(left, right) < width / 2 else left / (left + right)
        split = width if apart else width * min(max(share, 0.3), 0.7)
        column = width if apart else split - _GUTTER
        rows = [
            renderer.labelled(
                self._cell(renderer.words(label), numbers) + self._slot(pair.right),
                indent,
                pair.left,
                column,
            )
            for label, pair in zip(labels, body.pairs, strict=True)
        ]
        if apart or max(len(rows), len(body.rights)) > _LINES_IN_A_ROW:
            top_line = renderer.lines
            return "".join(rows) + self.together(self.lettered(body.rights, width), top_line)
        rights = (
            renderer.labelled(label, letters, text, width - split)
            for label, text in zip(self._letters(len(body.rights)), body.rights, strict=True)
        )
        cells = self._cell("".join(rows), column) + self._cell("", _GUTTER)
        return renderer.call("row", cells + self._cell("".join(rights), width - split))

    def ordering(self, body: q.Ordering, width: float) -> str:
        renderer = self.renderer
        slots = (
            renderer.words(f"{place}.\xa0") + self._slot(index)
            for place, index in enumerate(body.order, 1)
        )
        line = renderer.call("write", renderer.call("gap").join(slots)) if self.boxes else ""
        return self.lettered(body.items, width) + line

    def _needs(self, texts: Sequence[tree.Text], width: float, *, ticked: bool) -> list[float]:
        """The width of the column that each needs."""
        is_large = self.renderer.page.font_size is not None
        if any(_is_indented_code(text) or (is_large and _has_figure(text)) for text in texts):
            return [width] * len(texts)
        indent = _indent(texts, ticked=ticked)
        inner = _widest_option(texts, width) - indent
        return [text_width(text, inner) + indent + _GUTTER for text in texts]

    def _write_letters(self, count: int) -> list[str]:
        return [
            self.renderer.call("letter", self.renderer.words(letter(at))) for at in range(count)
        ]

    def _write_tick(self, shape: str, right: bool, width: float = _TICK) -> str:
        return self.renderer.call(shape, values=[int(self.filled and right), width])

    def _slot(self, index: int) -> str:
        content = self.renderer.words(letter(index)) if self.filled else ""
        return self.renderer.call("slot", content) if self.boxes else ""

    def _cell(self, markup: str, width: float, alignment: str = "left") -> str:
        return self.renderer.call("cell", markup, values=[width, alignment])


def _columns(needs: list[float], width: float) -> list[float]:
    """Their widths: as few rows as can be, and those about equally full."""
    most = max(1, min(int(width / max(needs)), _MOST_COLUMNS))
    if most < len(needs) <= 3 and sum(needs) <= width:
        return [need + (width - sum(needs)) / len(needs) for need in needs]
    count = ceil(len(needs) / ceil(len(needs) / most))
    # Two short options would look lost half a line apart.
    return [width / (3 if len(needs) == 2 < most else count)] * count


def _indent(texts: Sequence[tree.Text], *, ticked: bool) -> float:
    return _letter_width(len(texts)) + (_TICK if ticked else 0)


def _widest_option(texts: Sequence[tree.Text], width: float) -> float:
    """Figures without a width of their own are shrunk to stand in pairs."""
    return width / 2 - _GUTTER - 0.01 if all(map(_is_unsized_figure, texts)) else width


def _has_figure(text: tree.Text) -> bool:
    return any(isinstance(node, tree.Figure) for node in text.walk())


def _letter_width(count: int) -> float:
    return 1.5 if count <= 26 else 2.3


def _is_indented_code(text: tree.Text) -> bool:
    """Indents can be compared only in one column."""
    match text.line:
        case (tree.Code((str(code), *_)), *_):
            return code.startswith(" ")
    return False


def _is_unsized_figure(text: tree.Text) -> bool:
    line = text.line or ()
    return len(line) == 1 and isinstance(line[0], tree.Figure) and not line[0].width


def _is_tall(text: tree.Text, width: float) -> bool:
    """Whether a page may have to break inside it, as it can't inside one figure."""
    figures = [figure_lines(node, width) for node in text.walk() if isinstance(node, tree.Figure)]
    return len(figures) > 1 or text_lines(text, width) - sum(figures) > _LINES_IN_A_ROW
