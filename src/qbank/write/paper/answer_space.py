"""Where the student answers: blanks, options and lines. Solutions show them filled in."""

from collections.abc import Iterator
from math import ceil
from typing import assert_never

from qbank.model import questions as q
from qbank.model import text as tree
from qbank.model.paper import Item, blank_label, letter
from qbank.model.words import Words
from qbank.write.answers import shown_number, with_spaces_kept
from qbank.write.paper.measure import BLANK, label_width, prose_width, text_width
from qbank.write.paper.options import Options
from qbank.write.paper.renderer import Renderer

_MOST_LINES = 20
_FEWEST_IN_A_FRAME, _TALLEST_FRAME = 6, 20
_RULED_LINE = 1.8
"""In lines of text."""
_NUMBER_RULE, _WORD_RULE = 10.0, 18.0
_MARKED_BLANK, _LETTER_BLANK, _NUMBER_BLANK, _WORD_BLANK = 3.0, 4.5, 8.0, 12.0
_CELL_PADDING = 1.2


def answer_lines(question: q.Question) -> int:
    """Going by type and points alone: the length of the answer must not show."""
    if question.space == "none":
        return 0
    if question.lines is not None:
        return question.lines
    count = min(2 + ceil(2 * question.points), _MOST_LINES)
    if question.space != "lines":
        return max(count, _FEWEST_IN_A_FRAME)
    if isinstance(question.body, q.Open):
        return count
    if isinstance(question.body, q.Numeric) and question.points > 1:
        return min(ceil(question.points), _MOST_LINES // 2)
    return 0


def coded_blanks(question: q.Question) -> set[int]:
    """Those in a block of code, whose lines leave no room to write."""
    blocks = (node for node in question.text.walk() if isinstance(node, tree.CodeBlock))
    return {node.index for node in tree.walk(blocks) if isinstance(node, tree.Blank)}


class AnswerSpace:
    def __init__(
        self, renderer: Renderer, words: Words, *, is_written_on: bool, filled: bool
    ) -> None:
        """Solutions are not written on, nor a paper that has a booklet or an answer sheet."""
        self.renderer, self.words = renderer, words
        self.is_written_on, self.filled = is_written_on, filled
        self._options = Options(renderer, words, boxes=is_written_on or filled, filled=filled)

    def text(self, question: q.Question, width: float) -> str:
        """With its blanks in place. A lone statement is part of the question's text."""
        renderer, body, texts = self.renderer, question.body, [question.text]
        if isinstance(body, q.TrueFalse) and len(body.statements) == 1:
            texts.append(body.statements[0].text)
        if isinstance(body, q.Cloze):
            top_line = renderer.lines
            renderer.blanks = tuple(self._in_place(question, body, width))
            renderer.lines = top_line
        written = [renderer.text(text, width) for text in texts if text]
        renderer.blanks = ()
        return renderer.call("par").join(written)

    def choices(self, item: Item, width: float) -> str:
        options, top_line = self._options, self.renderer.lines
        match body := item.question.body:
            case q.Choice() | q.Multi():
                rows = options.options(body, width)
            case q.TrueFalse([statement]):
                rows = options.true_or_false(statement, width)
            case q.TrueFalse():
                rows = options.statements(body, item, width)
            case q.Cloze():
                rows = self.renderer.call("par").join(self._below(body, item, options, width))
            case q.Matching():
                rows = options.matching(body, item.row_labels, width)
            case q.Ordering():
                rows = options.ordering(body, width)
            case q.Numeric() | q.Short() | q.Open() | q.Parts():
                rows = ""
            case _:
                assert_never(body)
        return options.together(rows, top_line)

    def space(self, kind: q.Space, count: int) -> str:
        """Lines, a box or a grid. A frame that no page could hold comes in pieces."""
        renderer = self.renderer
        if not count:
            return ""
        renderer.lines += count * _RULED_LINE
        if kind == "lines":
            return renderer.call("lines", values=[count])
        pieces = ceil(count / _TALLEST_FRAME)
        height = min(count / pieces, _TALLEST_FRAME / renderer.page.scale)
        return renderer.call("frame", values=[kind, height]) * pieces

    def answer_line(self, question: q.Question, width: float) -> str:
        renderer, body = self.renderer, question.body
        if not isinstance(body, q.Numeric | q.Short) or self.filled:
            return ""
        label = self.words["answer"] + self.words.colon + " "
        if self.is_written_on:
            renderer.lines += _RULED_LINE
            rule = self._rule(body, width - prose_width(label) - 0.5)
            return renderer.call("write", renderer.words(label) + rule)
        if unit := self._unit(body, width):
            label = self.words["answer_unit"] + self.words.colon
            return renderer.call("write", renderer.call("hint", renderer.words(label)) + unit)
        return ""

    def _rule(self, body: q.Numeric | q.Short, width: float) -> str:
        length = _NUMBER_RULE if isinstance(body, q.Numeric) else _WORD_RULE
        return self.renderer.call("rule", values=[min(length, width)]) + self._unit(body, width)

    def _unit(self, body: q.Body, width: float) -> str:
        unit = body.given_unit if isinstance(body, q.Numeric) else tree.NO_TEXT
        return self.renderer.words("\xa0") + self.renderer.text(unit, width) if unit else ""

    def _in_place(self, question: q.Question, body: q.Cloze, width: float) -> Iterator[str]:
        renderer, coded = self.renderer, coded_blanks(question)
        widest = {
            node.index: max(BLANK, width / len(table.alignments) - _CELL_PADDING)
            for table in question.text.walk()
            if isinstance(table, tree.Table)
            for node in tree.walk([table])
            if isinstance(node, tree.Blank)
        } | dict.fromkeys(coded, BLANK)
        for at, blank in enumerate(body.blanks):
            label, room = renderer.words(blank_label(at)), widest.get(at, width)
            unit = "" if at in coded else self._unit(blank.body, width)
            length = min(_blank_length(blank), room)
            if self.filled:
                answer, needed = self._answer(blank, width)
                if needed <= min(room, _WORD_RULE):
                    yield renderer.call("filled", label, renderer.call("strong", answer)) + unit
                    continue
                if at not in coded:
                    yield label + renderer.words("\xa0") + renderer.call("strong", answer) + unit
                    continue
            if self.is_written_on and length and at not in coded:
                yield renderer.call("writein", label, values=[length, int(at in widest)]) + unit
            else:
                yield renderer.call("blank", label, values=[_MARKED_BLANK]) + unit

    def _answer(self, blank: q.Question, width: float) -> tuple[str, float]:
        """What fills a blank in the solutions, and how wide the blank then is."""
        body, space = blank.body, 2.5
        if isinstance(body, q.Choice):
            at, text = next((at, o.text) for at, o in enumerate(body.options) if o.right)
            if text.line and not any(map(_is_too_tall_for_a_blank, text.walk())):
                return self.renderer.text(text, width), text_width(text, width) * 1.15 + space
            typed = letter(at)
        elif isinstance(body, q.Numeric):
            typed = shown_number(body.answers[0].text, self.words)
            if body.units:
                typed += "\xa0" + body.units[0].name
        else:
            assert isinstance(body, q.Short)
            typed = with_spaces_kept(body.answers[0].text)
        return self.renderer.words(typed, width), prose_width(typed) * 1.15 + space

    def _below(self, body: q.Cloze, item: Item, options: Options, width: float) -> Iterator[str]:
        """The word bank, then the options of each blank, and a line for each blank in code."""
        renderer, indent = self.renderer, label_width(item.row_labels)
        inner, coded = width - indent, coded_blanks(item.question)
        if body.words:
            yield options.lettered(body.words, width)
        lists = {
            at: [option.text for option in blank.body.options]
            for at, blank in enumerate(body.blanks)
            if isinstance(blank.body, q.Choice) and not blank.takes_word
        }
        columns = dict(zip(lists, options.columns(list(lists.values()), inner), strict=True))
        for at, (label, blank) in enumerate(zip(item.row_labels, body.blanks, strict=True)):
            if at in lists and isinstance(blank.body, q.Choice):
                rows = options.options(blank.body, inner, columns[at])
                yield renderer.hang(renderer.words(label), indent, rows, block=True)
            elif at in coded and self.is_written_on:
                renderer.lines += _RULED_LINE
                length = min(_WORD_RULE, 2 * _blank_length(blank), inner)
                line = renderer.call("rule", values=[length]) + self._unit(blank.body, inner)
                yield renderer.hang(renderer.words(label), indent, line)
            elif at in coded and not self.filled and (unit := self._unit(blank.body, inner)):
                line = renderer.words(self.words["answer_unit"] + self.words.colon) + unit
                yield renderer.hang(renderer.words(label), indent, line)


def _blank_length(blank: q.Question) -> float:
    """Going by its type alone; 0 where the student ticks an option instead."""
    if isinstance(blank.body, q.Choice):
        return _LETTER_BLANK if blank.takes_word else 0
    return _NUMBER_BLANK if isinstance(blank.body, q.Numeric) else _WORD_BLANK


def _is_too_tall_for_a_blank(node: tree.Block | tree.Inline) -> bool:
    return isinstance(node, tree.Figure) or (isinstance(node, tree.Math) and node.display)
