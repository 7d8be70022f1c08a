"""Expressions. Python's parser gives their shape, and nothing in them is ever executed."""

import ast
import operator
import re
from collections.abc import Callable, Collection
from fractions import Fraction
from functools import cached_property, lru_cache, partial

from qbank.model.findings import suggest
from qbank.model.rng import Rng
from qbank.read import limits
from qbank.read.vars import arithmetic as calc
from qbank.read.vars.advice import outside_domain, unknown_function
from qbank.read.vars.arithmetic import ExpressionError, Value
from qbank.read.vars.functions import (
    CONSTANTS,
    DRAWS,
    FUNCTIONS,
    OF_RADIANS,
)

KEYWORDS = frozenset(("and", "or", "not", "if", "else", "in"))
NAME = re.compile(r"[^\W\d]\w*")
_TOKEN = re.compile(
    r"""(?P<text>"[^"]*"|'[^']*')|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?)"""
    rf"""|(?P<name>{NAME.pattern})|\*\*|//|[<>=!]=|[-+*/%^<>()\[\],−×·]|(?P<other>\S)"""
)
_COMMA_OR_BRACKET = re.compile(r""""[^"]*"|'[^']*'|[][()]|(?P<tight>(?<=\d),\d)|(?P<spaced>, )""")
_SPELLINGS = {"^": "**", "−": "-", "×": "*", "·": "*"}
_ARITHMETIC: dict[type, Callable[..., calc.Number | int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: lambda a, b: Fraction(a // b),
    ast.Mod: operator.mod,
    ast.Pow: calc.power,
    ast.USub: calc.negated,
    ast.UAdd: operator.pos,
}
_ORDER = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
_SYNTAX_HELP = "use * for every product, == to compare, and match each bracket and quote"


class Effort:
    """The source of chance for one set of numbers, and the work left for it."""

    def __init__(self, rng: Rng) -> None:
        self.rng = rng
        self.steps = limits.STEPS

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            message = f"the numbers take more than {limits.STEPS:,} steps to draw"
            raise ExpressionError(message, "use shorter lists, or a looser require", "limit")


Names = dict[str, Value]
_Step = Callable[[Names, Effort], Value]


def _syntax(message: str, help: str = _SYNTAX_HELP) -> ExpressionError:
    return ExpressionError(message, help, "vars-syntax")


def _refuse_decimal_commas(source: str) -> None:
    """`pick(1,2,3)` and `pick(1, 2)` are lists, but `pick(0,1, 0,2)` was meant as decimals."""
    commas: list[set[str | None]] = [set()]
    for token in _COMMA_OR_BRACKET.finditer(source):
        if token[0] in "([":
            commas.append(set())
        elif token[0] in ")]":
            commas = commas[:-1] or commas
        elif token.lastgroup:
            commas[-1].add(token.lastgroup)
            if len(commas[-1]) > 1:
                help = "write decimals with a point here, and put a space after each comma"
                raise _syntax("a comma between two digits parts them into two values", help)


class Expression:
    """Raises ExpressionError, when built or evaluated."""

    def __init__(self, source: str) -> None:
        if len(source) > limits.EXPRESSION_LENGTH:
            message = f"an expression is over {limits.EXPRESSION_LENGTH} characters long"
            raise ExpressionError(message, "split it into several vars", "limit")
        _refuse_decimal_commas(source)
        self.names: dict[str, None] = {}
        """The variables that it reads, in order."""
        self.source = source.strip()
        self.is_random = False
        self._angles: list[tuple[str, ast.expr]] = []
        self._atoms: list[re.Match[str]] = []
        try:
            # Our own tokens, so that `lambda` is a name and 0.1 is exact.
            tree = ast.parse(
                _TOKEN.sub(self._stand_in, re.sub(r"\s", " ", source)).strip(), "", "eval"
            )
        except (SyntaxError, RecursionError, MemoryError):
            raise _syntax(f"{source.strip()} is not a complete expression") from None
        self._run = self._compile(tree.body, 0)
        self.copied_name = self._copied_name(tree.body)
        """The variable, if this is no more than a variable or an element of one."""

    @cached_property
    def angles(self) -> list[tuple[str, "Expression"]]:
        """Each function in it that takes radians, with its argument."""

        def typed(node: ast.expr) -> str:
            return re.sub(r"\ba(\d+)", lambda atom: self._atoms[int(atom[1])][0], ast.unparse(node))

        angles = ((name, parse(typed(node))) for name, node in self._angles)
        return [(name, angle) for name, angle in angles if not angle.is_random]

    def check_names(self, known: Collection[str]) -> None:
        for name in self.names:
            if name not in known and name not in CONSTANTS:
                message = f"there is no variable {name} at this point"
                raise ExpressionError(message, suggest(name, known), "vars-unknown-name")

    def evaluate(self, names: Names, effort: Effort) -> Value:
        effort.spend(len(self._atoms))
        try:
            return self._run(names, effort)
        except ZeroDivisionError:
            raise ExpressionError("division by zero", "rule it out with require") from None
        except OverflowError:
            message = f"a value is beyond 1e{limits.EXPONENT}"
            raise ExpressionError(message, "use smaller numbers", "limit") from None
        except ValueError:
            message = "a negative number has no such power, nor has 0"
            raise ExpressionError(message, "rule it out with require") from None

    def _stand_in(self, token: re.Match[str]) -> str:
        if token["other"]:
            raise _syntax(f"{token[0]} has no meaning in an expression")
        if not token.lastgroup or token[0] in KEYWORDS:
            return f" {_SPELLINGS.get(token[0], token[0])} "
        self._atoms.append(token)
        return f" a{len(self._atoms) - 1} "

    def _atom(self, node: ast.Name) -> re.Match[str]:
        return self._atoms[int(node.id[1:])]

    def _copied_name(self, node: ast.expr) -> str | None:
        while isinstance(node, ast.Subscript):
            node = node.value
        return self._atom(node)["name"] if isinstance(node, ast.Name) else None

    def _compile(self, node: ast.expr, depth: int) -> _Step:
        if depth > limits.EXPRESSION_DEPTH:
            raise ExpressionError("an expression nests too deeply", "split it", "limit")

        def steps(*nodes: ast.expr) -> list[_Step]:
            return [self._compile(child, depth + 1) for child in nodes]

        match node:
            case ast.Name():
                return self._leaf(self._atom(node))
            case ast.List(elts):
                return _strict(_list, steps(*elts))
            case ast.UnaryOp(ast.Not(), operand):
                return _strict(lambda value: not truth(value), steps(operand))
            case ast.UnaryOp(sign, operand):
                return _strict(_arithmetic(sign), steps(operand))
            case ast.BinOp(left, sign, right):
                return _strict(_arithmetic(sign), steps(left, right))
            case ast.Compare(left, signs, rights):
                return _strict(lambda *values: _compare(signs, values), steps(left, *rights))
            case ast.Subscript(values, index):
                return _strict(_element, steps(values, index))
            case ast.BoolOp(sign, operands):
                combine, tests = all if isinstance(sign, ast.And) else any, steps(*operands)
                return lambda names, effort: combine(truth(t(names, effort)) for t in tests)
            case ast.IfExp(condition, if_true, if_false):
                test, yes, no = steps(condition, if_true, if_false)
                return lambda n, effort: (yes if truth(test(n, effort)) else no)(n, effort)
            case ast.Call(ast.Name() as name, arguments, []) if self._atom(name)["name"]:
                called = self._atom(name)[0]
                if called in OF_RADIANS:
                    self._angles += [(called, argument) for argument in arguments]
                return self._call(called, steps(*arguments))
            case ast.Tuple():
                raise _syntax("a comma stands outside a list", "write 0.5, or a list as [a, b]")
        raise _syntax("this is not arithmetic")

    def _leaf(self, token: re.Match[str]) -> _Step:
        if name := token["name"]:
            self.names[name] = None
            return lambda names, _: names[name] if name in names else CONSTANTS[name]
        if token["text"]:
            return lambda *_: token[0][1:-1]
        value = calc.literal(token[0])
        return lambda names, _: calc.bounded(value)

    def _call(self, name: str, arguments: list[_Step]) -> _Step:
        function = DRAWS.get(name) or FUNCTIONS.get(name)
        if function is None:
            raise unknown_function(name)
        if not function.least <= len(arguments) <= function.most:
            raise _syntax(f"{name} cannot take {len(arguments)} values", f"use {function.usage}")
        self.is_random |= name in DRAWS

        def call(names: Names, effort: Effort) -> Value:
            values = [argument(names, effort) for argument in arguments]
            if function.steps:
                effort.spend(function.steps * max(map(calc.size, values)))
            try:
                result = function.call(*([effort.rng] if name in DRAWS else []), *values)
            except ValueError:
                raise outside_domain(name) from None
            effort.spend(4 * sum(map(calc.size, (result, *values))))
            return result

        return call


@lru_cache(maxsize=4096)
def parse(source: str) -> Expression:
    return Expression(source)


def truth(value: Value) -> bool:
    if not isinstance(value, bool):
        raise ExpressionError("a condition is needed here", "compare two values: a > b, a != b")
    return value


def _strict(operation: Callable[..., Value], operands: list[_Step]) -> _Step:
    def step(names: Names, effort: Effort) -> Value:
        values = [operand(names, effort) for operand in operands]
        effort.spend(sum(map(calc.size, values)))
        return operation(*values)

    return step


def _arithmetic(sign: ast.AST) -> Callable[..., Value]:
    operation = _ARITHMETIC.get(type(sign))
    if operation is None:
        raise _syntax("this is not arithmetic")

    def once(*values: Value) -> Value:
        return calc.bounded(operation(*map(calc.number, values)))

    return partial(calc.elementwise, once)


def _list(*values: Value) -> Value:
    calc.check_length(sum(map(calc.size, values)))
    return values


def _element(values: Value, index: Value) -> Value:
    elements, position = calc.row(values), calc.whole(index)
    if not -len(elements) <= position < len(elements):
        message = f"a list of {len(elements)} has no element {position}"
        raise ExpressionError(message, "count from 0")
    return elements[position]


def _compare(signs: list[ast.cmpop], values: tuple[Value, ...]) -> Value:
    if len(signs) > 1:
        return all(truth(_compare([sign], values[at : at + 2])) for at, sign in enumerate(signs))
    sign, (left, right) = signs[0], values
    if isinstance(sign, ast.In | ast.NotIn):
        return (left in calc.row(right)) == isinstance(sign, ast.In)
    if isinstance(sign, ast.Eq | ast.NotEq):
        wanted = isinstance(sign, ast.Eq)
        return calc.elementwise(lambda a, b: (_settled(a) == _settled(b)) == wanted, left, right)
    order = _ORDER[type(sign)]
    return calc.elementwise(
        lambda *pair: order(*(calc.as_fraction(calc.number(v)) for v in pair)), left, right
    )


def _settled(value: Value) -> Value:
    return calc.as_fraction(value) if isinstance(value, float) else value
