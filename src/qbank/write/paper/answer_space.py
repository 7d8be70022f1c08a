"""Where the student answers: options, boxes and lines. Solutions show the boxes filled in."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import cycle
from math import ceil
from typing import assert_never

from qbank.model import questions as q
from qbank.model import text as tree
from qbank.model.fields import Field, fields
from qbank.model.paper import Item, letter
from qbank.model.scoring import PARTIAL, ByMistakes, PerRow
from qbank.model.words import Words
from qbank.write.answers import marking_notes
from qbank.write.paper.measure import KEEP, figure_lines, prose_width, text_lines, text_width
from qbank.write.paper.renderer import Renderer, opens_with_block

_MARK = 0.84
_TICK = 1.4
_SLOT = 2.5
_GUTTER = 1.0
_MOST_COLUMNS = 5
_MOST_LINES = 20
_RULED_LINE = 1.8
"""In lines of text."""
_LINES_IN_A_ROW = 10
"""Text longer than this gets no neighbours, so that a page can break inside it."""


def label_width(labels: Sequence[str]) -> float:
    widest = max(map(prose_width, labels))
    return max(1.6, ceil((widest * 1.15 + 0.45) * 5) / 5) if widest else 0


def tied(phrase: str) -> str:
    """With no line break between a number and its noun."""
    return re.sub(r"(?<=\d) (?=[^\W\d])", "\xa0", phrase)


def answer_lines(question: q.Question) -> int:
    """Going by type and points alone: the length of the answer must not show."""
    if question.lines is not None:
        return question.lines
    if isinstance(question.body, q.Open):
        return min(2 + ceil(2 * question.points), _MOST_LINES)
    if isinstance(question.body, q.Numeric) and question.points > 1:
        return min(ceil(question.points), _MOST_LINES // 2)
    return 0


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


class AnswerSpace:
    def __init__(self, renderer: Renderer, words: Words, *, filled: bool) -> None:
        self.renderer, self.words, self.filled = renderer, words, filled
        self._widths: dict[tuple[tree.Text, float], float] = {}

    def hint(self, item: Item) -> str:
        """How to answer, and then how it is marked."""
        words = self.words
        match body := item.question.body:
            case q.Choice():
                notes = [words["choose_one"]]
            case q.TrueFalse(statements):
                notes = [words["judge_statement"], *self._each(item)] if len(statements) > 1 else []
            case q.Cloze():
                notes = [words["fill_blanks"], *self._each(item)]
            case q.Matching():
                notes = [words["write_matches"]]
            case q.Ordering():
                notes = [words["write_order"]]
            case q.Multi() | q.Numeric() | q.Short() | q.Open() | q.Parts():
                notes = []
            case _:
                assert_never(body)
        return self.renderer.words(tied(" ".join([*notes, *marking_notes(item.question, words)])))

    def write(self, item: Item, width: float) -> str:
        question, body, renderer = item.question, item.question.body, self.renderer
        count = 0 if self.filled else answer_lines(question)
        renderer.lines += count * _RULED_LINE
        top_line = renderer.lines
        space = renderer.call("lines", values=[count]) if count else ""
        match body:
            case q.Choice() | q.Multi():
                rows = self._options(body, width)
            case q.TrueFalse([statement]):
                rows = self._true_or_false(statement, width)
            case q.TrueFalse():
                rows = self._statements(body, item, width)
            case q.Cloze():
                rows = self._blanks(body, item, width)
            case q.Matching():
                rows = self._matching(body, item.row_labels, width)
            case q.Ordering():
                rows = self._ordering(body, width)
            case q.Numeric() | q.Short() if not self.filled:
                label = renderer.words(self.words["answer"] + self.words.colon + " ")
                return space + renderer.call("write", label + self._rule(body, width))
            case q.Numeric() | q.Short() | q.Open() | q.Parts():
                return space
            case _:
                assert_never(body)
        return self._together(rows, top_line) + space

    def _together(self, rows: str, top_line: float) -> str:
        whole = self.renderer.pages_since(top_line) <= KEEP
        return self.renderer.call("choices", rows, values=[int(whole)]) if rows else ""

    def _each(self, item: Item) -> list[str]:
        rows = fields(item)
        if len(rows) == 1 or (points := points_each(rows)) is None:
            return []
        return [self.words.say("points_each", points=self.words.points(points))]

    def _points(self, points: Fraction) -> str:
        return self.renderer.call("points", self.renderer.words(self.words.points(points)))

    def _tick(self, shape: str, right: bool, width: float = _TICK) -> str:
        return self.renderer.call(shape, values=[int(self.filled and right), width])

    def _slot(self, index: int) -> str:
        return self.renderer.call("slot", self.renderer.words(letter(index)) if self.filled else "")

    def _rule(self, body: q.Numeric | q.Short, width: float) -> str:
        unit = body.unit if isinstance(body, q.Numeric) else tree.NO_TEXT
        rule = self.renderer.call("rule", values=[10 if isinstance(body, q.Numeric) else 18])
        return rule + (self.renderer.words(" ") + self.renderer.text(unit, width) if unit else "")

    def _cell(self, markup: str, width: float, alignment: str = "left") -> str:
        return self.renderer.call("cell", markup, values=[width, alignment])

    def _width(self, text: tree.Text, width: float) -> float:
        if (text, width) not in self._widths:
            self._widths[text, width] = text_width(text, width)
        return self._widths[text, width]

    def _options(self, body: q.Choice | q.Multi, width: float) -> str:
        shape = "circle" if isinstance(body, q.Choice) else "square"
        ticks = [self._tick(shape, option.right) for option in body.options]
        return self._lettered([option.text for option in body.options], width, ticks)

    def _lettered(self, texts: Sequence[tree.Text], width: float, ticks: Sequence[str] = ()) -> str:
        """Side by side, if each fits on a line of its column."""
        renderer = self.renderer
        indent = _letter_width(len(texts)) + (_TICK if ticks else 0)
        labels = self._letters(len(texts))
        if ticks:
            labels = [tick + label for tick, label in zip(ticks, labels, strict=True)]
        inner = width / 2 - _GUTTER - 0.01 if all(map(_is_unsized_figure, texts)) else width
        needs = [self._width(text, inner - indent) + indent + _GUTTER for text in texts]
        widths = [width] if any(map(_is_indented_code, texts)) else _columns(needs, width)
        if len(widths) == 1:
            return "".join(
                renderer.labelled(label, indent, text, width)
                for label, text in zip(labels, texts, strict=True)
            )
        top_line = renderer.lines
        cells = [
            self._cell(renderer.labelled(label, indent, text, inner), column)
            for label, text, column in zip(labels, texts, cycle(widths))
        ]
        renderer.lines = top_line + (renderer.lines - top_line) / len(widths) + 1
        rows = ("".join(cells[at : at + len(widths)]) for at in range(0, len(cells), len(widths)))
        return "".join(renderer.call("row", row) for row in rows)

    def _letters(self, count: int) -> list[str]:
        return [
            self.renderer.call("letter", self.renderer.words(letter(at))) for at in range(count)
        ]

    def _true_or_false(self, statement: q.Statement, width: float) -> str:
        cells = (
            self._tick("circle", statement.true == truth) + self.renderer.words(self.words[word])
            for word, truth in (("true", True), ("false", False))
        )
        return self.renderer.call("row", "".join(self._cell(cell, width / 4) for cell in cells))

    def _statements(self, body: q.TrueFalse, item: Item, width: float) -> str:
        renderer, labels = self.renderer, item.row_labels
        names = [self.words["true"], self.words["false"]]
        column = min(max(map(prose_width, names)) + 0.8, width / 5)
        left, indent = width - 2 * column, label_width(labels)
        heads = [self._cell(renderer.words(name, column), column, "center") for name in names]
        rows = [renderer.call("stem", renderer.call("row", self._cell("", left) + "".join(heads)))]
        worths = unequal_points(fields(item))
        for label, statement, points in zip(labels, body.statements, worths, strict=True):
            inner = left - indent - _GUTTER
            text = renderer.text(statement.text, inner, beside=True)
            if points is not None:
                text += renderer.words(" ") + self._points(points)
            block = opens_with_block(statement.text.blocks)
            text = renderer.hang(renderer.words(label), indent, text, block=block)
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

    def _blanks(self, body: q.Cloze, item: Item, width: float) -> str:
        renderer, indent = self.renderer, label_width(item.row_labels)
        rows, worths = [], unequal_points(fields(item))
        for label, blank, points in zip(item.row_labels, body.blanks, worths, strict=True):
            # The question's rule takes the place of a drop-down's own penalty.
            is_overruled = isinstance(blank.body, q.Choice) and item.question.scoring != PARTIAL
            notes = "" if is_overruled else " ".join(marking_notes(blank, self.words))
            asides = [] if points is None else [self._points(points)]
            asides += [renderer.call("hint", renderer.words(notes))] if notes else []
            aside = renderer.words(" ").join(asides)
            if isinstance(blank.body, q.Choice):
                options = self._options(blank.body, width - indent)
                rows.append(
                    renderer.hang(renderer.words(label), indent, aside + options, block=not aside)
                )
            elif isinstance(blank.body, q.Numeric | q.Short) and not self.filled:
                line = self._rule(blank.body, width - indent) + renderer.words(" ") + aside
                rows.append(renderer.hang(renderer.words(label), indent, line))
        return renderer.call("par").join(rows)

    def _matching(self, body: q.Matching, labels: Sequence[str], width: float) -> str:
        renderer, numbers = self.renderer, label_width(labels)
        indent, letters = numbers + _SLOT, _letter_width(len(body.rights))
        lefts = [pair.left for pair in body.pairs]
        left = max(self._width(text, width) for text in lefts) + indent + 2 * _GUTTER
        right = max(self._width(text, width) for text in body.rights) + letters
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
            return "".join(rows) + self._together(self._lettered(body.rights, width), top_line)
        rights = (
            renderer.labelled(label, letters, text, width - split)
            for label, text in zip(self._letters(len(body.rights)), body.rights, strict=True)
        )
        cells = self._cell("".join(rows), column) + self._cell("", _GUTTER)
        return renderer.call("row", cells + self._cell("".join(rights), width - split))

    def _ordering(self, body: q.Ordering, width: float) -> str:
        renderer = self.renderer
        slots = (
            renderer.words(f"{place}.\xa0") + self._slot(index)
            for place, index in enumerate(body.order, 1)
        )
        return self._lettered(body.items, width) + renderer.call(
            "write", renderer.call("gap").join(slots)
        )


def _columns(needs: list[float], width: float) -> list[float]:
    """Their widths: as few rows as can be, and those about equally full."""
    most = max(1, min(int(width / max(needs)), _MOST_COLUMNS))
    if most < len(needs) <= 3 and sum(needs) <= width:
        return [need + (width - sum(needs)) / len(needs) for need in needs]
    count = ceil(len(needs) / ceil(len(needs) / most))
    # Two short options would look lost half a line apart.
    return [width / (3 if len(needs) == 2 < most else count)] * count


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
