"""A plot under `figures`."""

import math
from bisect import bisect_right
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import islice, pairwise

from qbank.model import plot as p
from qbank.model import text as tree
from qbank.read import keys, limits
from qbank.read.nodes.tree import Collection, Node, Scalar, peek
from qbank.read.plot_values import PlotError, PlotValues, as_number, some_values
from qbank.read.reader import Reader
from qbank.read.values import Keyed
from qbank.read.vars.arithmetic import Value

_OWN_KEYS = {
    "curve": ("from", "to", "style"),
    "line": ("style",),
    "points": (),
    "bars": (),
    "histogram": ("bins",),
}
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
        if log and any(end is not None and end <= 0 for end in (low, high)):
            message = "a logarithmic axis has only values above 0"
            raise PlotError("out-of-range", message, node, "start it at 1, or at 0.01")
        if step is not None and (log or step <= 0):
            message = "step must be above 0, and a logarithmic axis has none"
            raise PlotError("out-of-range", message, get("step") or node, "change or remove it")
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
        points = tuple((float(as_number(x, node)), y) for x, y in self._pairs(node))
        if kind == "line" and len(points) < 2:
            raise PlotError("too-few", "a line needs two points", node, "add one, or use points")
        return p.Line(points) if kind == "line" else p.Points(points)

    def _pairs(self, node: Node) -> list[tuple[Value, float]]:
        xs, ys = peek(node, "x"), peek(node, "y")
        pairs: tuple[Value, ...]
        if xs and ys and isinstance(node, Collection) and len(node.children) == 4:
            columns = self.values.row(xs), self.values.row(ys)
            if len(columns[0]) != len(columns[1]):
                message = f"x has {len(columns[0])} values, but y has {len(columns[1])}"
                raise PlotError("wrong-kind", message, node, "make them equally long")
            pairs = tuple(zip(*columns, strict=True))
        else:
            pairs = (True,) if _is_mapping(node) else self.values.row(node)
        found = [pair for pair in pairs if isinstance(pair, tuple) and len(pair) == 2]
        if len(found) < len(pairs):
            help = "write [[0, 0], [4, 8]], or {x: [0, 4], y: [0, 8]}"
            raise PlotError("wrong-kind", "each point is a pair of numbers", node, help)
        return [(x, float(as_number(y, node))) for x, y in found]

    def _bars(self, node: Node) -> p.Bars:
        pairs: list[tuple[Value | Scalar, float]]
        if named := _named_bars(node):
            pairs = [(self._name_or_number(x, node), self._height(y)) for x, y in named]
        elif not _is_mapping(node) and not isinstance((row := self.values.row(node))[0], tuple):
            pairs = [(Fraction(at), float(as_number(y, node))) for at, y in enumerate(row, 1)]
        else:
            pairs = list(self._pairs(node))
        points = tuple((self._position(x, node), y) for x, y in pairs)
        if max(len(points), len(self._names)) > limits.PLOT_BARS:
            message = f"a plot has more than {limits.PLOT_BARS} bars"
            raise PlotError("limit", message, node, "use a line or a histogram")
        if len({x for x, _ in points}) < len(points):
            raise PlotError("duplicate-key", "two bars stand in one place", node, "keep one")
        return p.Bars(points)

    def _height(self, node: Node) -> float:
        return float(self.values.number(node))

    def _name_or_number(self, node: Node, bars: Node) -> Value | Scalar:
        is_key = _is_mapping(bars) and not peek(bars, "x")
        is_name = isinstance(node, Scalar) and (is_key or _is_name(node))
        return node if isinstance(node, Scalar) and is_name else self.values.value(node)

    def _position(self, x: Value | Scalar, node: Node) -> float:
        if isinstance(x, Scalar):
            label = self._label(x)
            name = self.shown[-1]
        elif isinstance(x, str):
            name, label = x[: limits.PLOT_LABEL], (x[: limits.PLOT_LABEL],)
            self.shown.append(name)
        else:
            self._has_numbered_x = True
            return float(as_number(x, node))
        self._names.setdefault(name, label)
        return list(self._names).index(name) + 1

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
            raise PlotError("out-of-range", "the edges of the bins must rise", bins, "sort them")
        return edges

    def _check_points(self, node: Node, shape: p.Shape, x: p.Axis, y: p.Axis) -> None:
        points = p.corners(shape)
        is_counted = isinstance(shape, p.Histogram)
        if any((x.log and a <= 0) or (y.log and b <= 0 and not is_counted) for a, b in points):
            message = "a value of 0 or less has no place on a logarithmic axis"
            raise PlotError("out-of-range", message, node, "remove it, or remove log")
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
        if x.log and low <= 0:
            message = "a logarithmic axis has only values above 0"
            raise PlotError("out-of-range", message, node, "start the curve above 0")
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
        raise PlotError("out-of-range", message, node, "put the lower end first")


def _fits_label(node: tree.Block | tree.Inline) -> bool:
    return isinstance(node, str | tree.Styled) or (isinstance(node, tree.Math) and not node.display)


def _is_mapping(node: Node) -> bool:
    return isinstance(node, Collection) and node.is_mapping


def _is_name(node: Scalar) -> bool:
    return bool(node.value.strip("0123456789.-+/ ")) and not node.value.startswith("<<")


def _named_bars(node: Node) -> list[tuple[Node, Node]]:
    """Places and heights, if they are typed one by one: only then can a place be a bare name."""
    if not isinstance(node, Collection):
        return []
    xs, ys = peek(node, "x"), peek(node, "y")
    if node.is_mapping and not (xs and ys and len(node.children) == 4):
        return list(node.pairs())
    if isinstance(xs, Collection) and isinstance(ys, Collection):
        is_even = len(xs.children) == len(ys.children)
        return list(zip(xs.children, ys.children, strict=True)) if is_even else []
    rows = [row.children for row in node.children if isinstance(row, Collection)]
    are_pairs = len(rows) == len(node.children) and all(len(row) == 2 for row in rows)
    return [(row[0], row[1]) for row in rows] if are_pairs else []


def _round_edges(values: list[Fraction]) -> list[Fraction]:
    """About as many bins as Sturges's rule gives, with round edges."""
    low, high = min(values), max(values)
    width = p.round_step((high - low or Fraction(1)) / (len(values).bit_length() + 3))
    if all(value.denominator == 1 for value in values):
        width = max(width, Fraction(1))
    return [width * at for at in range(math.floor(low / width), math.floor(high / width) + 2)]
