"""The numbers, lists and functions of a plot, which are expressions like those of `vars`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import pairwise

from qbank.model.findings import Finding
from qbank.model.plot import Curve, between
from qbank.model.rng import Rng
from qbank.read import limits
from qbank.read.nodes.tree import Collection, Node, Scalar
from qbank.read.reader import Reader
from qbank.read.text.scanner import HOLE
from qbank.read.vars.arithmetic import ExpressionError, Value, as_fraction
from qbank.read.vars.expression import NAME, Effort, Expression, Names, parse
from qbank.read.vars.plan import refuse_draw

_STEPS_AT_A_POINT = 500
_TRIES = 400
_GOLDEN = 0.6180339887498949


class PlotError(Exception):
    """The first fault of a plot. Those after it would mostly follow from it."""

    def __init__(self, rule: str, message: str, node: Node, help: str) -> None:
        self.finding = Finding(rule, message, node, help)


@contextmanager
def _blamed_on(node: Node) -> Iterator[None]:
    try:
        yield
    except ExpressionError as error:
        raise PlotError(error.rule, error.message, node, error.help) from None


class PlotValues:
    """Its methods raise PlotError."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.effort = Effort(Rng())

    def value(self, node: Node) -> Value:
        if isinstance(node, Scalar):
            with _blamed_on(node):
                expression, names = self._expression(node)
                return expression.evaluate(names, self.effort)
        if node.is_mapping:
            help = "write a list such as [1, 2, 3], or for points {x: [0, 4], y: [0, 8]}"
            raise PlotError("wrong-kind", "keys and values can't stand here", node, help)
        return tuple(map(self.value, self.items(node)))

    def items(self, node: Collection) -> tuple[Node, ...]:
        """`[0,5]` is two numbers, as in an expression; `[0,5, 1,5]` was meant as decimals."""
        if len(node.children) > limits.LIST_LENGTH:
            message = f"a list in a plot has more than {limits.LIST_LENGTH:,} items"
            raise PlotError("limit", message, node, "use fewer, or a curve")
        gaps = {node.source.text[a.end : b.start] == "," for a, b in pairwise(node.children)}
        if len(gaps) > 1 and all(child.text.lstrip("-").isdigit() for child in node.children):
            help = "write decimals with a point here, and put a space after each comma"
            raise PlotError("yaml-comma", "YAML splits a number at its comma", node, help)
        return node.children

    def number(self, node: Node) -> Fraction:
        return as_number(self.value(node), node)

    def optional(self, node: Node | None) -> float | None:
        return None if node is None else float(self.number(node))

    def row(self, node: Node) -> tuple[Value, ...]:
        value = self.value(node)
        if not isinstance(value, tuple) or not value:
            help = "write a list such as [1, 2, 3], or name one from vars"
            raise PlotError("wrong-kind", "a list of values is needed here", node, help)
        return value

    def curve(self, node: Scalar, start: float | None, end: float | None) -> Curve:
        with _blamed_on(node):
            expression, names = self._expression(node, free="x")
        effort = Effort(Rng())

        def function(x: float) -> float | None:
            effort.steps = _STEPS_AT_A_POINT
            try:
                value = expression.evaluate(names | {"x": x}, effort)
            except ExpressionError:
                if effort.steps < 0:
                    raise ValueError("its curve takes too much work at each point") from None
                return None
            return None if isinstance(value, str | tuple) else float(value)

        formula = NAME.sub(lambda name: str(names.get(name[0], name[0])), expression.source)
        return Curve(function=function, formula=formula, start=start, end=end)

    def _expression(self, node: Scalar, free: str = "") -> tuple[Expression, Names]:
        """With the value of each name in it, except `free`."""
        evaluate, path = self.reader.evaluate, self.reader.path
        names: Names = {}

        def named(hole: str) -> str:
            if not evaluate:
                raise PlotError("vars-syntax", "<<…>> needs vars", node, "add vars: above it")
            name = f"drawn_{len(names)}"
            names[name] = evaluate(path, hole)
            return name

        if not node.value.strip():
            raise PlotError("empty-value", "a value is missing", node, "fill it in")
        source = HOLE.sub(lambda hole: named(hole[1]), node.value)
        try:
            expression = parse(source)
        except ExpressionError as error:
            error.message = error.message.replace(source.strip(), node.value.strip())
            raise
        refuse_draw(expression)
        try:
            if evaluate:
                unbound = (name for name in expression.names if name not in (free, *names))
                names |= {name: evaluate(path, name) for name in unbound}
            else:
                expression.check_names([free] if free else [])
        except ExpressionError as error:
            if free and "x" not in expression.names:
                error.help = "write a curve in terms of x, whatever its axis is called"
            raise
        return expression, names


def as_number(value: Value, node: Node) -> Fraction:
    if isinstance(value, str | tuple | bool):
        found = "a list" if isinstance(value, tuple) else "a text or a condition"
        help = "write it like 12, -0.75 or 2 * v"
        raise PlotError("not-a-number", f"{found} stands where a number is needed", node, help)
    return as_fraction(value)


def some_values(
    function: Callable[[float], float | None], low: float, high: float, log: bool
) -> Iterator[float]:
    """At places that are spread evenly, and in step with no period."""
    for at in range(1, _TRIES):
        if (value := function(between(low, high, at * _GOLDEN % 1, log))) is not None:
            yield value
