"""Placing a paper's fields on the pages of its answer sheet. Lengths are in mm."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from math import dist
from typing import Literal, Self, assert_never

from qbank.model import questions as q
from qbank.model.fields import ByHand, Field, Order, Pick, Ticks
from qbank.model.words import Words
from qbank.scan.sheets import BOX, CLEAR, NAME, Box, Dot, Frame, Kind, Layout, digest

PAPER_SIZES = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN, TOP, BOTTOM = 12.0, 28.0, 27.0
INSET = 4.0
"""From the dots at a column's edge to what it holds."""
NAME_HEIGHT, HELP_HEIGHT = 14.0, 34.0
PITCH, LETTERS = 8.0, 3.6
DIGITS_WIDTH = 10 * PITCH + 8
_STATEMENT_PITCH = 13.0
_SHORT, _LINE, _FEWEST_LINES = 10.0, 8.0, 2
_LINES_PER_HEADING = 5
_DOT_SPACING, _AROUND_DOT = 26.0, 3.0
_Style = Literal["label", "letter", "unit"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Caption:
    """A line of text, which is made smaller if it is wider than `width`."""

    page: int
    text: str
    x: float
    y: float
    """Of its middle."""
    width: float
    style: _Style


@dataclass(frozen=True, kw_only=True)
class Design:
    layout: Layout
    captions: Sequence[Caption]
    """What only the printer needs."""


@dataclass(frozen=True, slots=True, kw_only=True)
class _Line:
    """Boxes side by side."""

    caption: str
    values: Sequence[str]
    letters: tuple[str, ...]
    pitch: float = PITCH
    place: int = 0


def design(
    every: Sequence[Field],
    words: Words,
    paper: str,
    *,
    digits: int,
    lines: Mapping[str, int],
    units: Mapping[str, str],
) -> Design:
    """`digits` is 0 where the student's number is printed.

    `lines` and `units` are by label: the room for an answer that is marked by hand, which gets no
    frame without any, and what is printed after a number.
    """

    def flow(columns: int, last: tuple[int, float] = (0, 0)) -> _Flow:
        return _Flow(every, words, paper, digits, columns, last).place_all(lines, units)

    best = min(flow(3), flow(2), key=lambda flow: (flow.unboxed, flow.page, flow.wraps))
    # The columns of the last page are made as even as they can be.
    for bottom in range(int(best.top + 2 * PITCH), int(best.bottom), int(PITCH)):
        even = flow(best.columns, (best.column_pages, bottom))
        if even.column_pages == best.column_pages:
            return even.finished()
    return best.finished()


def _kind(field: Field) -> Kind:
    match field.key:
        case Pick():
            return "one"
        case Ticks():
            return "many"
        case Order():
            return "order"
        case q.Numeric() | q.Short():
            return "short"
        case ByHand():
            return "long"
        case _:
            assert_never(field.key)


class _Flow:
    """Rows run down each column in turn. Long answers follow, across the whole page."""

    def __init__(
        self,
        every: Sequence[Field],
        words: Words,
        paper: str,
        digits: int,
        columns: int,
        last: tuple[int, float],
    ) -> None:
        """`last` is a page whose columns end early, and where."""
        self.every, self.words, self.digits, self.columns = every, words, digits, columns
        self.width, self.height = PAPER_SIZES[paper]
        self.column_width = (self.width - 2 * MARGIN) / columns
        longest = max(len(f.label) + (3 if isinstance(f.key, Order) else 0) for f in every)
        self.label_width = min(1.6 * longest + 1, 14.0)
        self.room = self.column_width - 2 * INSET - self.label_width - CLEAR - 1
        if digits:
            self.top = TOP + 4 + max(NAME_HEIGHT + HELP_HEIGHT, 6 + LETTERS + digits * PITCH)
        else:
            self.top = TOP + 4 + NAME_HEIGHT + 8
        self.bottom = self.height - BOTTOM
        self.last = last
        self.rows: dict[str, Kind] = {f"student-{at + 1}": "digit" for at in range(digits)}
        self.rows |= {field.label: _kind(field) for field in every}
        self.boxes: list[Box] = []
        self.frames: list[Frame] = []
        self.captions: list[Caption] = []
        self.page = self.column = self.wraps = self.unboxed = self.column_pages = 0
        self.y = self.lowest = self.top
        self.heading: tuple[str, ...] = ()
        self.under_heading = 0
        self._new_page()

    def place_all(self, lines: Mapping[str, int], units: Mapping[str, str]) -> Self:
        for field in self.every:
            if isinstance(field.key, Pick | Ticks | Order):
                self._place_boxes(field.label, list(self._lines(field.label, field.key)))
            elif not isinstance(field.key, ByHand):
                self._place_short(field.label, units.get(field.label, ""))
        self.y, self.column_pages = self.lowest + 2, self.page
        for field in self.every:
            if isinstance(field.key, ByHand) and lines.get(field.label):
                self._place_long(field.label, lines[field.label])
        return self

    def finished(self) -> Design:
        layout = Layout(
            name="",
            width=self.width,
            height=self.height,
            pages=self.page,
            rows=self.rows,
            boxes=self.boxes,
            frames=self.frames,
            dots=[dot for page in range(1, self.page + 1) for dot in self._dots(page)],
        )
        return Design(layout=replace(layout, name=digest(asdict(layout))), captions=self.captions)

    def _lines(self, label: str, key: Pick | Ticks | Order) -> Iterator[_Line]:
        values = [offer.label for offer in key.offers]
        if isinstance(key, Pick) and key.is_statement:
            verdicts = (self.words["true"], self.words["false"])
            yield _Line(caption=label, values=values, letters=verdicts, pitch=_STATEMENT_PITCH)
            return
        most = int((self.room - BOX) // PITCH) + 1
        for place in range(1, len(values) + 1) if isinstance(key, Order) else [0]:
            caption = f"{label}: {place}." if place else label
            for start in range(0, len(values), most):
                some = tuple(values[start : start + most])
                self.wraps += start > 0
                yield _Line(caption=caption, values=some, letters=some, place=place)

    def _place_boxes(self, label: str, lines: Sequence[_Line]) -> None:
        """They stay in one column. If they don't fit in one, the student writes the letters."""
        headings = 1 if len({line.letters for line in lines}) == 1 else len(lines)
        height = len(lines) * PITCH + headings * LETTERS
        if height > self.bottom - self.top:
            self.rows[label], self.unboxed = "short", self.unboxed + 1
            self._place_short(label, "")
            return
        if len(lines) > 1:
            self.heading = ()
            self._make_room(height)
        for at, line in enumerate(lines):
            is_due = at == 0 and self.under_heading >= _LINES_PER_HEADING
            if is_due or self.heading[: len(line.letters)] != line.letters:
                self.heading = ()
            self._make_room(PITCH if self.heading else PITCH + LETTERS)
            left = self._left() + self.label_width + CLEAR + 1
            if not self.heading:
                self._letters(line, left, self.y)
                self.heading, self.under_heading, self.y = line.letters, 0, self.y + LETTERS
            self._label(line.caption, self.y + PITCH / 2)
            self._row(label, line, left, self.y)
            self.under_heading += 1
            self._advance(PITCH)

    def _place_short(self, label: str, unit: str) -> None:
        self._make_room(_SHORT + 3)
        left = self._left() + self.label_width + CLEAR + 1
        after = min(1.6 * len(unit) + 3, 13.0) if unit else 0
        middle = self.y + 1.5 + _SHORT / 2
        self._label(label, middle)
        self._frame(label, left, self.y + 1.5, self.room - after, _SHORT)
        if unit:
            x = left + self.room - after + 2.5
            self._caption("unit", unit, x, middle, after - 2.5)
        self.heading = ()
        self._advance(_SHORT + 3)

    def _place_long(self, label: str, lines: int) -> None:
        """What is longer than a page gets a page."""
        height = min(max(lines, _FEWEST_LINES) * _LINE, self.bottom - self.top - 4)
        if self.y + 2 + height > self.bottom:
            self._new_page()
        self.column = 0
        left = self._left() + self.label_width + CLEAR + 1
        self._label(label, self.y + 5)
        self._frame(label, left, self.y + 2, self.width - MARGIN - INSET - left, height)
        self.y += height + 4

    def _make_room(self, height: float) -> None:
        while self.y + height > (self.last[1] if self.page == self.last[0] else self.bottom) + 0.01:
            self.column, self.y, self.heading = self.column + 1, self.top, ()
            if self.column == self.columns:
                self._new_page()

    def _advance(self, height: float) -> None:
        self.y += height
        self.lowest = max(self.lowest, self.y)

    def _new_page(self) -> None:
        """Every page says whose it is, since pages may be scanned in any order."""
        self.page, self.column = self.page + 1, 0
        self.y = self.lowest = self.top
        left, grid = MARGIN + INSET, self.width - MARGIN - INSET - DIGITS_WIDTH
        self._frame(NAME, left, TOP + 2, grid - left - 2 * INSET, NAME_HEIGHT)
        digits = tuple("0123456789")
        line = _Line(caption="", values=digits, letters=digits)
        if self.digits:
            self._letters(line, grid + 11, TOP + 7)
        for at in range(self.digits):
            self._row(f"student-{at + 1}", line, grid + 11, TOP + 7 + LETTERS + at * PITCH)

    def _left(self) -> float:
        return MARGIN + self.column * self.column_width + INSET

    def _label(self, text: str, y: float) -> None:
        self._caption("label", text, self._left(), y, self.label_width)

    def _letters(self, line: _Line, left: float, top: float) -> None:
        width = line.pitch - 1
        for at, text in enumerate(line.letters):
            x = left + at * line.pitch + (BOX - width) / 2
            self._caption("letter", text, x, top + 1.8, width)

    def _caption(self, style: _Style, text: str, x: float, y: float, width: float) -> None:
        self.captions.append(Caption(page=self.page, text=text, x=x, y=y, width=width, style=style))

    def _row(self, row: str, line: _Line, left: float, top: float) -> None:
        y = round(top + (PITCH - BOX) / 2, 2)
        for at, value in enumerate(line.values):
            x = round(left + at * line.pitch, 2)
            self.boxes.append(Box(page=self.page, row=row, value=value, x=x, y=y, place=line.place))

    def _frame(self, row: str, *place: float) -> None:
        x, y, width, height = (round(length, 2) for length in place)
        self.frames.append(Frame(page=self.page, row=row, x=x, y=y, width=width, height=height))

    def _dots(self, page: int) -> list[Dot]:
        frames = [frame for frame in self.frames if frame.page == page]
        edges = [MARGIN + at * self.column_width for at in range(self.columns + 1)]
        in_head = [edges[0], self.width - MARGIN - 2 * INSET - DIGITS_WIDTH, edges[-1]]
        count = int((self.bottom - TOP - 8) // _DOT_SPACING)
        dots: list[Dot] = []
        for step in range(count + 1):
            y = TOP + 5 + step * (self.bottom - TOP - 8) / count
            for x in in_head if y < self.top else edges:
                if all(dist((x, y), _nearest(frame, x, y)) > _AROUND_DOT for frame in frames):
                    dots.append(Dot(page=page, x=round(x, 2), y=round(y, 2)))
        return dots


def _nearest(frame: Frame, x: float, y: float) -> tuple[float, float]:
    right, bottom = frame.x + frame.width, frame.y + frame.height
    return min(max(x, frame.x), right), min(max(y, frame.y), bottom)
