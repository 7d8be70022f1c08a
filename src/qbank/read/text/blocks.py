"""Paragraphs, lists, quotes, tables and blocks of code."""

import re
from dataclasses import dataclass

from qbank.formula.macros import Macros
from qbank.model import text as tree
from qbank.read import limits
from qbank.read.text.context import TextContext, TextError
from qbank.read.text.inline import BREAK, FENCED, Scanned, parse_inlines
from qbank.read.text.lines import before_break, is_wrapped, joined_line

_ITEM = re.compile(r"( *)(?:[-*+]|([0-9]{1,9})[.)]) +(?=\S)")
_QUOTE = re.compile(r" *>(?: |$)")
_MARKER = re.compile(f"{_ITEM.pattern}|{_QUOTE.pattern}")
_RULE_CELL = re.compile(r":?-+:?")
_RULE = re.compile(r"[-:| ]*")
_ROW = re.compile(r" *\|.*\|.*\|")


@dataclass(frozen=True, slots=True)
class _Line:
    offset: int
    text: str

    def after(self, count: int) -> "_Line":
        return _Line(self.offset + count, self.text[count:])

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))


def parse_blocks(source: str, context: TextContext | None = None) -> tree.Blocks:
    """Raises TextError; the context's `report` gets the faults that leave the rest readable."""
    scanned = Scanned(source.rstrip(), context or TextContext(Macros({})))
    if "\n" not in scanned.text.lstrip() and FENCED not in scanned.text:
        content = parse_inlines(scanned.text, scanned.atoms)
        return (tree.Paragraph(content),) if content else ()
    lines, offset = [], 0
    for text in scanned.text.split("\n"):
        lines.append(_Line(offset, text.rstrip()))
        offset += len(text) + 1
    return _Parser(scanned, lines, 0).blocks()


class _Parser:
    def __init__(self, scanned: Scanned, lines: list[_Line], depth: int) -> None:
        self.scanned = scanned
        self.lines = lines
        self.depth = depth
        self.at = 0

    def blocks(self) -> tree.Blocks:
        found: list[tree.Block] = []
        while self._skip_empty_lines():
            start, block = self.at, self._block()
            if isinstance(block, tree.ItemList | tree.Quote):
                self._check_markers(start, found[-1] if start and found else None)
            found.append(block)
        return tuple(found)

    def _check_markers(self, start: int, above: tree.Block | None) -> None:
        """A list or quote drops its markers, which may be the signs of a sum or a comparison."""
        first = self.lines[start]
        lines = (line for line in self.lines[start : self.at] if line.indent <= first.indent)
        markers = [m[0].strip() for line in lines if (m := _MARKER.match(line.text))]
        is_single = len(markers) == 1 or (markers[0] in "+-*" and len(set(markers)) > 1)
        if {"+", "-"} <= set(markers) or (
            isinstance(above, tree.Paragraph)
            and self.lines[start - 1].text
            and is_wrapped(above, first.text, is_single, self.depth > 0)
        ):
            kind = "quote" if markers[0] == ">" else "list"
            message = f"the {markers[0]} that begins this line starts a {kind}"
            help = (
                f"move it to the end of the line above; before a real {kind}, leave an empty line"
            )
            self.scanned.context.doubt(self._error("wrapped-line", message, help, first))

    def _peek(self, ahead: int = 0) -> str:
        at = self.at + ahead
        return self.lines[at].text if at < len(self.lines) else ""

    def _take(self) -> _Line:
        self.at += 1
        return self.lines[self.at - 1]

    def _skip_empty_lines(self) -> bool:
        while self.at < len(self.lines) and not self._peek():
            self.at += 1
        return self.at < len(self.lines)

    def _error(self, rule: str, message: str, help: str, line: _Line) -> TextError:
        start = self.scanned.offset_as_typed(line.offset)
        end = self.scanned.offset_as_typed(line.offset + len(line.text))
        return TextError(rule, message, help, start, end - start)

    def _block(self) -> tree.Block:
        text = self._peek()
        if _QUOTE.match(text):
            lines = []
            while quote := _QUOTE.match(self._peek()):
                lines.append(self._take().after(quote.end()))
            return tree.Quote(self._nested(lines))
        if item := _ITEM.match(text):
            return self._list(item)
        if text.lstrip() == FENCED:
            self._take()
            code = next(self.scanned.atoms)
            assert isinstance(code, tree.CodeBlock)
            return code
        if FENCED in text:
            help = "start the fence on a line of its own"
            raise self._error("code-fence", "a block of code cannot start here", help, self._take())
        if self._at_table():
            return self._table()
        return self._paragraph()

    def _nested(self, lines: list[_Line]) -> tree.Blocks:
        if self.depth == limits.TEXT_DEPTH:
            message = f"lists and quotes nest more than {limits.TEXT_DEPTH} deep"
            raise self._error("limit", message, "flatten them", lines[0])
        return _Parser(self.scanned, lines, self.depth + 1).blocks()

    def _continues_paragraph(self) -> bool:
        text = self._peek()
        item = _ITEM.match(text)
        # A sentence may be wrapped just before a number that ends it.
        starts_list = item and item[2] in (None, "1")
        return bool(text) and not (
            starts_list or FENCED in text or _QUOTE.match(text) or self._at_table()
        )

    def _paragraph(self) -> tree.Paragraph:
        lines = [self._take()]
        while self._continues_paragraph():
            lines.append(self._take())
            if all(_ROW.fullmatch(line.text) for line in lines[-2:]):
                message = "this table has no line of dashes under its header"
                raise self._error("table", message, "add one such as |---|---|", lines[-2])
        if lines[1:] and (joined := joined_line([line.text for line in lines])):
            doubt = self._error(joined.rule, joined.message, joined.help, lines[joined.index])
            self.scanned.context.doubt(doubt)
        text = ""
        for line in lines[:-1]:
            broken = before_break(line.text.lstrip())
            text += f"{line.text.lstrip()} " if broken is None else broken + BREAK
        text += lines[-1].text.lstrip()
        return tree.Paragraph(parse_inlines(text, self.scanned.atoms))

    def _list(self, first: re.Match[str]) -> tree.ItemList:
        start = None if first[2] is None else int(first[2])
        items: list[tree.Blocks] = []
        while self._skip_empty_lines() and (item := _ITEM.match(self._peek())):
            number = None if item[2] is None else int(item[2])
            # A list that skips a number starts afresh, so that each number prints as typed.
            expected = (None,) if start is None else (start + len(items), 1 if start == 1 else -1)
            if number not in expected:
                break
            items.append(self._nested(self._item_lines(item)))
        return tree.ItemList(tuple(items), start)

    def _item_lines(self, item: re.Match[str]) -> list[_Line]:
        lines = [self._take().after(item.end())]
        while self.at < len(self.lines):
            line = self.lines[self.at]
            if line.indent > len(item[1]) + 1 or not line.text:
                lines.append(self._take().after(min(line.indent, item.end())))
            elif lines[-1].text and not _ITEM.match(line.text) and self._continues_paragraph():
                lines.append(self._take())
            else:
                break
        return lines

    def _at_table(self) -> bool:
        rule = self._peek(1)
        return (
            "|" in self._peek()
            and "|" in rule
            and _RULE.fullmatch(rule) is not None
            and all(map(_RULE_CELL.fullmatch, _cells(rule)))
        )

    def _table(self) -> tree.Table:
        width = len(_cells(self._peek()))
        if width > limits.TABLE_COLUMNS:
            message = f"this table has more than {limits.TABLE_COLUMNS} columns"
            raise self._error("limit", message, "split or transpose it", self._take())
        header = self._row(width)
        alignments = tuple(map(_alignment, self._cells(width)))
        rows = []
        while "|" in self._peek() and FENCED not in self._peek():
            rows.append(self._row(width))
        return tree.Table(alignments, header, tuple(rows))

    def _cells(self, width: int) -> list[str]:
        line = self._take()
        cells = _cells(line.text)
        if len(cells) != width:
            message = f"this row has {len(cells)} cells, but the table's header has {width}"
            help = "add or remove a |; write \\| for a bar inside a cell"
            raise self._error("table", message, help, line)
        return cells

    def _row(self, width: int) -> tuple[tree.Inlines, ...]:
        return tuple(parse_inlines(cell, self.scanned.atoms) for cell in self._cells(width))


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.strip().removeprefix("|").removesuffix("|").split("|")]


def _alignment(rule: str) -> tree.Alignment:
    if rule.endswith(":"):
        return "center" if rule.startswith(":") else "right"
    return "left"
