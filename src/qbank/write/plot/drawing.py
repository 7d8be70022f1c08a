"""A plot as a Typst document. Only places on the page go into it, and no values."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import assert_never

from qbank.formula.errors import FormulaError
from qbank.formula.typst import PREAMBLE, to_typst
from qbank.model import plot as p
from qbank.model import text as tree
from qbank.write.plot.curves import Sampler, Stroke, joined
from qbank.write.plot.scales import Scale, Tick, scale_for
from qbank.write.typst.compiler import quoted

_LINE, _MARGINS, _USUAL_WIDTH = 469, 55, 56
"""The paper's line and what stands beside the axes, in points; and a percentage of the line."""
_NARROWEST, _HIGHEST = 120, 220
_HEADROOM = 0.03
_BAR_SHARE = 0.7
_MOST_MARKS = 16
# All are dark, and differ for the colour-blind too. Dashes and marks tell them apart in grey.
_COLORS = ("#0b4f9e", "#b8400a", "#006b4f", "#7a2f86", "#000000")
_SHADES = ("#9dbfe3", "#8f3208", "#f4f4f4", "#3f8f74", "#1a1a1a", "#e3d2e8")
_DASHES = {"solid": "none", "dashed": "(5pt, 3pt)", "dotted": "(1.2pt, 2pt)"}
_DASH_ORDER = (*_DASHES.values(), "(6pt, 2pt, 1.2pt, 2pt)", "(11pt, 3pt)", "(2.5pt, 2pt)")
_STYLES = {"emphasis": "emph", "sup": "super"}


@cache
def _functions() -> str:
    return PREAMBLE + Path(__file__).with_name("plot.typ").read_text("utf-8")


def typst_source(plot: p.Plot, percent: int | None) -> tuple[str, str]:
    """With the words that it prints. Raises ValueError."""
    wide = max(_LINE * (percent or _USUAL_WIDTH) // 100 - _MARGINS, _NARROWEST)
    drawing = _Drawing(plot, wide, min(wide * 2 // 3, _HIGHEST))
    try:
        return drawing.source(), drawing.words
    except FormulaError as error:
        raise ValueError(error.message) from error


class _Drawing:
    def __init__(self, plot: p.Plot, wide: int, high: int) -> None:
        self.plot, self.words = plot, ""
        self.shapes = [series.shape for series in plot.series]
        self.bars = [shape for shape in self.shapes if isinstance(shape, p.Bars)]
        self.places = sorted({x for bars in self.bars for x, _ in bars.points})
        self.slot = min((b - a for a, b in pairwise(self.places)), default=1.0)
        self.x = self._across(wide)
        self.samplers = {s: Sampler(s, self.x) for s in self.shapes if isinstance(s, p.Curve)}
        self.y = self._up(high)

    def _across(self, length: int) -> Scale:
        values: list[float] = list(p.x_extent(self.plot.x, self.shapes) or ())
        marks: list[float] = self.places
        if self.places:
            values += self.places[0] - 0.6 * self.slot, self.places[-1] + 0.6 * self.slot
        for shape in self.shapes:
            marks = list(shape.edges) if isinstance(shape, p.Histogram) else marks
        # Numbers at the bars suit an axis that reaches no further than they do.
        is_filled = bool(marks) and max(values) - min(values) < 1.3 * (
            marks[-1] - marks[0] + self.slot
        )
        marks = marks if is_filled and len(marks) <= _MOST_MARKS else []
        return scale_for(self.plot.x, values, length, is_upright=False, marks=marks)

    def _up(self, length: int) -> Scale:
        axis = self.plot.y
        values = [y for shape in self.shapes for _, y in p.corners(shape)]
        if axis.low is None or axis.high is None:
            values += (value for sampler in self.samplers.values() for value in sampler.extent())
        are_bars = [isinstance(shape, p.Bars | p.Histogram) for shape in self.shapes]
        are_counts = all(are_bars) and all(value == int(value) for value in values)
        if any(are_bars):
            values.append(min((v for v in values if v > 0), default=1) / 2 if axis.log else 0)
        if not axis.log and (top := max(values, default=0)):
            values.append(top + (top - min(values)) * _HEADROOM)
        return scale_for(axis, values, length, is_upright=True, least_step=int(are_counts))

    def source(self) -> str:
        plot, x, y = self.plot, self.x, self.y
        across = self._numbers(x)
        if plot.x.names:
            across = [(x.place(at), self._text(name)) for at, name in enumerate(plot.x.names, 1)]
        drawn = list(zip(plot.series, self._drawn(), strict=True))
        legend = (f"({key},{self._text(one.label)})" for one, (_, key) in drawn if one.label)
        bars = [code for one, (code, _) in drawn if isinstance(one.shape, p.Bars | p.Histogram)]
        others = [code for _, (code, _) in drawn if code not in bars]
        arguments = (
            _array(f"({place:.2f},{label})" for place, label in across),
            _array(f"({place:.2f},{label})" for place, label in self._numbers(y)),
            f"{x.place(2) - x.place(1):.2f}" if plot.x.names else "0",
            *(self._text(axis.label) if axis.label else "none" for axis in (plot.x, plot.y)),
            _array(legend),
            "{" + "\n".join([*self._grid(), *bars, *self._axes(), *others]) + "}",
        )
        size = f"#let (wide, high) = ({x.length}, {y.length})\n"
        return f"{size}{_functions()}#plot({','.join(arguments)})"

    def _grid(self) -> Iterator[str]:
        x, y = self.x, self.y
        strokes = [[(0, at), (x.length, at)] for at in (y.place(t.value) for t in y.ticks)]
        if not self.bars:
            strokes += ([(at, 0), (at, y.length)] for at in (x.place(t.value) for t in x.ticks))
        if self.plot.has_grid:
            yield _lines("0.4pt + luma(185)", strokes)

    def _axes(self) -> Iterator[str]:
        x, y = self.x, self.y
        strokes: list[Stroke] = [[(0, y.length), (0, 0), (x.length, 0)]]
        if y.low < 0 <= y.high:
            strokes.append([(0, y.place(0)), (x.length, y.place(0))])
        if x.low < 0 < x.high and not self.bars:
            strokes.append([(x.place(0), 0), (x.place(0), y.length)])
        if not self.plot.x.names:
            strokes += ([(at, 0), (at, -2.5)] for at, _ in self._numbers(x))
        strokes += ([(0, at), (-2.5, at)] for at, _ in self._numbers(y))
        yield _lines("0.6pt", strokes)

    def _drawn(self) -> Iterator[tuple[str, str]]:
        """Each series, and its key in the legend."""
        seen: Counter[str] = Counter()
        x, y = self.x, self.y
        for series in self.plot.series:
            shape = series.shape
            color = f'rgb("{_COLORS[(seen["line"] + seen["mark"]) % len(_COLORS)]}")'
            match shape:
                case p.Curve() | p.Line():
                    dash = _DASH_ORDER[seen["line"] % len(_DASH_ORDER)]
                    pen = f"pen({color},{_DASHES[series.style] if series.style else dash})"
                    seen["line"] += 1
                    yield _lines(pen, self._strokes(shape)), f"line(length:22pt,stroke:{pen})"
                case p.Points():
                    mark = f"mark({seen['mark'] % 8},{color})"
                    seen["mark"] += 1
                    # Sorted, since the order of the data can't be seen.
                    places = sorted((x.place(a), y.place(b)) for a, b in shape.points)
                    shown = {at: None for at in places if _is_on(x, at[0]) and _is_on(y, at[1])}
                    yield f"marks({mark},{_array(map(_numbers, shown))})", mark
                case p.Bars() | p.Histogram():
                    shade = f'rgb("{_SHADES[seen["bar"] % len(_SHADES)]}")'
                    if isinstance(shape, p.Histogram) and seen["bar"]:
                        shade += ".transparentize(45%)"
                    boxes = _array(map(_numbers, self._boxes(shape, seen["side by side"])))
                    seen["bar"] += 1
                    seen["side by side"] += isinstance(shape, p.Bars)
                    yield f"bars({shade},{boxes})", f"bar({shade},10,7)"
                case _:
                    assert_never(shape)

    def _strokes(self, shape: p.Curve | p.Line) -> list[Stroke]:
        if isinstance(shape, p.Curve):
            return self.samplers[shape].strokes(self.y)
        places = ((self.x.place(a), self.y.place(b)) for a, b in shape.points)
        return joined(pairwise(places), self.x, self.y)

    def _boxes(self, shape: p.Bars | p.Histogram, rank: int) -> Iterator[tuple[float, ...]]:
        """The left, right, bottom and top of each bar."""
        bars: Iterable[tuple[float, float, float]]
        if isinstance(shape, p.Histogram):
            bars = zip(shape.edges, shape.edges[1:], shape.counts, strict=False)
        else:
            width = self.slot * _BAR_SHARE / len(self.bars)
            shift = width * (rank - len(self.bars) / 2)
            bars = ((x + shift, x + shift + width, y) for x, y in sorted(shape.points))
        for start, end, height in bars:
            left, right = (_kept_on(self.x, value) for value in (start, end))
            bottom, top = sorted(_kept_on(self.y, value) for value in (0, height))
            if left < right and bottom < top:
                yield left, right, bottom, top

    def _numbers(self, scale: Scale) -> list[tuple[float, str]]:
        return [(scale.place(t.value), self._number(t)) for t in scale.ticks if t.is_numbered]

    def _number(self, tick: Tick) -> str:
        digits = tick.digits.replace(".", self.plot.decimal_mark).replace("-", "−")
        if tick.power is None:
            return f"[#{quoted(digits)}]"
        ten = f"{digits}\u2009×\u200910" if digits else "10"
        return f"[#{quoted(ten)}#super({quoted(str(tick.power).replace('-', '−'))})]"

    def _text(self, content: tree.Inlines) -> str:
        return f"[{''.join(map(self._inline, content))}]"

    def _inline(self, node: tree.Inline) -> str:
        if isinstance(node, tree.Styled):
            if isinstance(node.style, tree.Color):
                return f'#qbcolor("{node.style.hex}",{self._text(node.content)});'
            return f"#{_STYLES.get(node.style, node.style)}({self._text(node.content)});"
        if isinstance(node, tree.Math):
            self.words += node.tex
            return f"${to_typst(node.tex, False)}$"
        assert isinstance(node, str)
        self.words += node
        return f"#{quoted(node)};"


def _is_on(scale: Scale, place: float) -> bool:
    return -0.01 < place < scale.length + 0.01


def _kept_on(scale: Scale, value: float) -> float:
    return max(0, min(scale.place(value), scale.length))


def _array(items: Iterable[str]) -> str:
    return f"({''.join(f'{item},' for item in items)})"


def _numbers(values: Iterable[float]) -> str:
    return f"({','.join(f'{value:.2f}' for value in values)})"


def _lines(stroke: str, strokes: Iterable[Stroke]) -> str:
    return f"lines({stroke},{_array(_array(map(_numbers, points)) for points in strokes)})"
