"""A plot under `figures`."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice, pairwise
from typing import TypeGuard

from qbank.model import plot as p
from qbank.model import text as tree
from qbank.read import keys, limits
from qbank.read.nodes.tree import Collection, Node, Scalar, peek
from qbank.read.plot_values import PlotError, PlotValues, as_number, some_values
from qbank.read.reader import Reader
from qbank.read.text.scanner import HOLE
from qbank.read.values import Keyed
from qbank.read.vars.arithmetic import Value

_OWN_KEYS = {
    "curve": ("from", "to", "style"),
    "line": ("style",),
    "points": (),
    "bars": (),
    "histogram": ("bins",),
}
_TINY = 10.0**-limits.EXPONENT
_NARROWEST = 1e-9
"""The least length of an axis, as a share of its values."""


class PlotReader:
    """Raises PlotError, or reports to `reader`."""

    def __init__(self, reader: Reader) -> None:
        self.reader, self.values = reader, PlotValues(reader)
        self.shown: list[str] = []
        """For `Figure.drawn`."""
        self._names: dict[str, tree.Inlines] = {}
        self._has_numbered_x = False

    def read(self, keyed: Keyed) -> p.Plot:
        x, y = self._axis(keyed.get("x"), "x"), self._axis(keyed.get("y"), "y")
        nodes = self.reader.items(keyed.get("draw"), "draw", limits.PLOT_SERIES)
        series = {node: one for node in nodes if (one := self._series(node, x))}
        if self._names:
            if self._has_numbered_x or x.log:
                message = "bars with names can't share their axis with numbered bars or a log scale"
                raise PlotError("wrong-kind", message, keyed["draw"], "make two plots")
            high = len(self._names) + 0.6
            x = replace(x, names=tuple(self._names.values()), low=0.4, high=high)
        shapes = [one.shape for one in series.values()]
        for node, one in series.items():
            self._check_points(node, one.shape, x, y)
        for node, one in series.items():
            if isinstance(one.shape, p.Curve):
                self._check_curve(node, one.shape, x, p.x_extent(x, shapes))
        return p.Plot(
            x=x,
            y=y,
            series=tuple(series.values()),
            has_grid=self.reader.flag(keyed.get("grid"), "grid", True),
            decimal_mark=self.reader.language.decimal_mark,
        )

    def _axis(self, node: Node | None, name: str) -> p.Axis:
        get = (self.reader.keyed(node, keys.AXIS, f"the axis {name}") or {}).get
        low, high, step = (self.values.optional(get(key)) for key in ("from", "to", "step"))
        log = self.reader.flag(get("log"), "log")
        if node is None:
            return p.Axis()
        if log and any(end is not None and end < _TINY for end in (low, high)):
            message = "a logarithmic axis has only values above 0"
            raise PlotError("plot-range", message, node, "start it at 1, or at 0.01")
        if step is not None and (log or step <= 0):
            message = "step must be above 0, and a logarithmic axis has none"
            raise PlotError("plot-range", message, get("step") or node, "change or remove it")
        if low is not None and high is not None:
            _check_ends(low, high, node)
            if step and (high - low) / step > limits.PLOT_TICKS * (1 + _NARROWEST):
                message = f"this axis has more than {limits.PLOT_TICKS} steps"
                raise PlotError("limit", message, get("step") or node, "use a larger step")
        has_numbers = self.reader.flag(get("numbers"), "numbers", True)
        self.shown += (f"{end:.6g}" for end in (low, high) if end is not None and has_numbers)
        label = self._label(get("label"))
        return p.Axis(low=low, high=high, log=log, step=step, label=label, has_numbers=has_numbers)

    def _label(self, node: Node | None) -> tree.Inlines:
        text = self.reader.markdown(node, "a label")
        if node and len(text.source) > limits.PLOT_LABEL:
            message = f"a label is over {limits.PLOT_LABEL} characters long"
            raise PlotError("limit", message, node, "move the rest into the text")
        if node and not (text.line is not None and all(map(_fits_label, tree.walk(text.line)))):
            message = "a label is one line of words and formulas"
            raise PlotError("wrong-kind", message, node, "move the rest into the text")
        if node and not self.reader.filler and HOLE.search(text.source):
            raise PlotError("vars-syntax", "<<…>> needs vars", node, "add vars: above it")
        self.shown.append(text.source)
        return text.line or ()

    def _series(self, node: Node, x: p.Axis) -> p.Series | None:
        before = len(self.reader.findings)
        keyed = self.reader.keyed(node, keys.SERIES, "an item of draw")
        if keyed is None or len(self.reader.findings) > before:
            return None
        kinds = [kind for kind in _OWN_KEYS if kind in keyed]
        if len(kinds) != 1:
            message = f"an item of draw takes exactly one of {', '.join(_OWN_KEYS)}"
            raise PlotError("missing-key", message, node, "start each with its own dash")
        kind = kinds[0]
        for key in keyed.keys() - {kind, "label", *_OWN_KEYS[kind]}:
            raise PlotError("unknown-key", f"{key} has no effect on {kind}", node, "remove it")
        style = self.reader.word(keyed.get("style"), "style", keys.SERIES["style"].words)
        shape = self._shape(kind, keyed, x)
        if shape is None:
            return None
        return p.Series(shape=shape, label=self._label(keyed.get("label")), style=style)

    def _shape(self, kind: str, keyed: Keyed, x: p.Axis) -> p.Shape | None:
        node = keyed[kind]
        if kind == "curve":
            start, end = (self.values.optional(keyed.get(key)) for key in ("from", "to"))
            formula = self.reader.scalar(node, "curve")
            return self.values.curve(formula, start, end) if formula else None
        if kind == "histogram":
            return self._histogram(node, keyed.get("bins"), x)
        if kind == "bars":
            return self._bars(node)
        pairs = _pairs(self._rows(node, self.values.value), node)
        points = tuple((float(as_number(x, node)), y) for x, y in pairs)
        if kind == "line" and len(points) < 2:
            raise PlotError("too-few", "a line needs two points", node, "add one, or use points")
        return p.Line(points) if kind == "line" else p.Points(points)

    def _rows(self, node: Node, place: Callable[[Node], Value]) -> Sequence[Value]:
        """A pair for each point, if all is well. `place` reads an x that is typed by itself."""
        values = self.values
        if columns := _columns(node):
            across, ys = columns[0], values.row(columns[1])
            xs = list(map(place, values.items(across))) if _is_list(across) else values.row(across)
            if len(xs) != len(ys):
                message = f"x has {len(xs)} values, but y has {len(ys)}"
                raise PlotError("wrong-kind", message, node, "make them equally long")
            return list(zip(xs, ys, strict=True))
        if not _is_list(node):
            return values.row(node)
        return [
            (place(row.children[0]), *map(values.value, row.children[1:]))
            if _is_list(row)
            else values.value(row)
            for row in values.items(node)
        ]

    def _bars(self, node: Node) -> p.Bars:
        rows: Sequence[Value]
        if isinstance(node, Collection) and node.is_mapping and not _columns(node):
            rows = [(self._name(x), self.values.value(y)) for x, y in node.pairs()]
        else:
            rows = self._rows(
                node, lambda x: self._name(x) if _is_name(x) else self.values.value(x)
            )
        if len(rows) > limits.PLOT_BARS:
            message = f"a plot has more than {limits.PLOT_BARS} bars"
            raise PlotError("limit", message, node, "use a line or a histogram")
        if not any(isinstance(row, tuple) for row in rows):
            rows = [(Fraction(at), height) for at, height in enumerate(rows, 1)]
        points = tuple((self._position(x, node), y) for x, y in _pairs(rows, node))
        if len({x for x, _ in points}) < len(points):
            raise PlotError("duplicate-key", "two bars stand in one place", node, "keep one")
        return p.Bars(points)

    def _name(self, node: Node) -> str:
        label = self._label(node)
        self._names.setdefault(self.shown[-1], label)
        return self.shown[-1]

    def _position(self, x: Value, node: Node) -> float:
        if not isinstance(x, str):
            self._has_numbered_x = True
            return float(as_number(x, node))
        self._names.setdefault(x, (x,))
        self.shown.append(x)
        return list(self._names).index(x) + 1

    def _histogram(self, node: Node, bins: Node | None, x: p.Axis) -> p.Histogram:
        self._has_numbered_x = True
        values = [as_number(value, node) for value in self.values.row(node)]
        edges = self._edges(values, bins, x) if bins else _round_edges(values)
        inside = [value for value in values if edges[0] <= value <= edges[-1]]
        if len(inside) < len(values):
            self._clipped(node, "a value lies outside the bins, and is not counted")
        counts = Counter(min(bisect_right(edges, value), len(edges) - 1) for value in inside)
        return p.Histogram(
            edges=tuple(map(float, edges)), counts=tuple(counts[at] for at in range(1, len(edges)))
        )

    def _edges(self, values: list[Fraction], bins: Node, x: p.Axis) -> list[Fraction]:
        given = self.values.value(bins)
        if isinstance(given, tuple):
            edges = [as_number(edge, bins) for edge in given]
            count = Fraction(len(edges) - 1)
        else:
            count, edges = as_number(given, bins), []
        if count.denominator > 1 or not 1 <= count <= limits.PLOT_BARS:
            message = f"a histogram has from 1 to {limits.PLOT_BARS} bins"
            raise PlotError("limit", message, bins, "give their number, or a list of their edges")
        if not edges:
            low = min(values) if x.low is None else as_number(x.low, bins)
            high = max(values) if x.high is None else as_number(x.high, bins)
            width = (high - low or 1) / count
            edges = [low + width * at for at in range(int(count) + 1)]
        if any(left >= right for left, right in pairwise(edges)):
            raise PlotError("plot-range", "the edges of the bins must rise", bins, "sort them")
        return edges

    def _check_points(self, node: Node, shape: p.Shape, x: p.Axis, y: p.Axis) -> None:
        points = p.corners(shape)
        is_counted = isinstance(shape, p.Histogram)
        if any(
            (x.log and a < _TINY) or (y.log and b < _TINY and not is_counted) for a, b in points
        ):
            message = "a value of 0 or less has no place on a logarithmic axis"
            raise PlotError("plot-range", message, node, "remove it, or remove log")
        outside = [(a, b) for a, b in points if not (x.holds(a) and y.holds(b))]
        if outside and not isinstance(shape, p.Line):
            self._clipped(node, "({:g}, {:g}) lies outside the axes".format(*outside[0]))
        self.shown += (f"{a:.6g}_{b:.6g}" for a, b in points)

    def _check_curve(
        self, node: Node, curve: p.Curve, x: p.Axis, extent: tuple[float, float] | None
    ) -> None:
        if extent is None or extent[0] == extent[1]:
            help = "add a line such as x: {from: 0, to: 10}"
            raise PlotError("missing-key", "a curve needs the ends of the axis x", node, help)
        low = extent[0] if curve.start is None else curve.start
        high = extent[1] if curve.end is None else curve.end
        _check_ends(low, high, node)
        if x.log and low < _TINY:
            message = "a logarithmic axis has only values above 0"
            raise PlotError("plot-range", message, node, "start the curve above 0")
        try:
            values = list(islice(some_values(curve.function, low, high, x.log), 4))
        except ValueError as error:
            raise PlotError("limit", str(error), node, "work out more of it in vars") from None
        if not values:
            message = f"this curve is no number anywhere from {low:g} to {high:g}"
            help = "it must give one number for each x; for whole x only, use points or bars"
            raise PlotError("vars-value", message, node, help)
        self.shown += (f"{value:.6g}" for value in (low, high, *values))

    def _clipped(self, node: Node, message: str) -> None:
        self.reader.doubt("plot-clipped", message, node, "widen the range, or leave out its ends")


def _check_ends(low: float, high: float, node: Node) -> None:
    if high - low <= max(abs(low), abs(high), 1e-280) * _NARROWEST:
        message = f"from ({low:g}) must be less than to ({high:g})"
        raise PlotError("plot-range", message, node, "put the lower end first")


def _fits_label(node: tree.Block | tree.Inline) -> bool:
    return isinstance(node, str | tree.Styled) or (isinstance(node, tree.Math) and not node.display)


def _is_list(node: Node) -> TypeGuard[Collection]:
    return isinstance(node, Collection) and not node.is_mapping and bool(node.children)


def _is_name(node: Node) -> bool:
    """Where a bar's place is typed, a bare word is its name and not a variable."""
    return isinstance(node, Scalar) and not re.fullmatch(r"[-+\d./ e]*\d\.?|<<.*>>", node.value)


def _columns(node: Node) -> tuple[Node, Node] | None:
    xs, ys = peek(node, "x"), peek(node, "y")
    is_whole = isinstance(node, Collection) and len(node.children) == 4
    return (xs, ys) if xs and ys and is_whole else None


def _pairs(rows: Sequence[Value], node: Node) -> list[tuple[Value, float]]:
    pairs = [row for row in rows if isinstance(row, tuple) and len(row) == 2]
    if not pairs or len(pairs) < len(rows):
        help = "write [[0, 0], [4, 8]], or {x: [0, 4], y: [0, 8]}"
        raise PlotError("wrong-kind", "each point is a pair of numbers", node, help)
    return [(x, float(as_number(y, node))) for x, y in pairs]


def _round_edges(values: list[Fraction]) -> list[Fraction]:
    """About as many bins as Sturges's rule gives, with round edges."""
    low, high = min(values), max(values)
    width = p.round_step((high - low or Fraction(1)) / (len(values).bit_length() + 3))
    if all(value.denominator == 1 for value in values):
        width = max(width, Fraction(1))
    return [width * at for at in range(math.floor(low / width), math.floor(high / width) + 2)]
