"""Moodle's calculated questions, as questions with `vars`."""

import ast
import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from html import unescape
from typing import Any

from qbank.importers import bodies, variables
from qbank.importers.bodies import Answer
from qbank.importers.entry import Entry, Fields, mapped
from qbank.importers.markup.elements import Element
from qbank.importers.markup.texts import raw
from qbank.model.numbers import decimal, exponent
from qbank.read.limits import EXPRESSION_LENGTH

_NAME = re.compile(r"\{([^\W\d_][-\w ]*)\}")
_HOLE = re.compile(rf"\{{=((?:[^{{}}]|\{{[^{{}}]*\}})++)\}}|{_NAME.pattern}")
_RENAMED = {"deg2rad": "radians", "rad2deg": "degrees"}
_RELATIVE, _NOMINAL = "1", "2"
_INEXACT = ":.6g"


def _remainder(left: ast.expr, right: ast.expr, cut: str) -> ast.expr:
    """PHP's has the sign of `left`, and its `%` first cuts off the decimals."""
    a, b = ast.unparse(left), ast.unparse(right)
    source = f"(-1 if ({a}) < 0 else 1) * ({cut}(abs({a})) % {cut}(abs({b})))"
    if len(source) > EXPRESSION_LENGTH:
        raise ValueError(source)
    return ast.parse(source, mode="eval").body


class _FromPhp(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.BitXor):
            # Not a power, as it would be in a bank. The bank's reader names the unknown function.
            return ast.Call(ast.Name("bitwise_xor"), [node.left, node.right], [])
        return _remainder(node.left, node.right, "floor") if isinstance(node.op, ast.Mod) else node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name("pow"), [base, power]):
                return ast.BinOp(base, ast.Pow(), power)
            case ast.Call(ast.Name("fmod"), [left, right]):
                return _remainder(left, right, "")
            case ast.Call(ast.Name("pi"), []):
                return node.func
            case ast.Call(ast.Name(name)) if name in _RENAMED:
                node.func = ast.Name(_RENAMED[name])
        return node


def _expression(formula: str) -> str:
    """It is only parsed. What can't be is passed on, for the bank's reader to explain."""
    source = " ".join(_NAME.sub(lambda name: variables.name_for(name[1]), formula).split())
    try:
        tree = ast.parse(source[:EXPRESSION_LENGTH], mode="eval")
        return source if source[EXPRESSION_LENGTH:] else ast.unparse(_FromPhp().visit(tree))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return f"from_php({source})" if re.search("[%^]", source) else source


def _is_exact(expression: str) -> bool:
    return not re.search(r"/|\*\*|\b(?!abs|floor|ceil)\w+\(|\bpi\b", expression)


def _key_format(tolerance: Fraction, kind: str) -> str:
    """Rounding must be small beside the tolerance, since it moves the range."""
    if kind == _NOMINAL and tolerance > Fraction(1, 10**8):
        return f":.{max(0, 2 - exponent(tolerance))}f"
    return f":.{min(14, max(6, 4 - exponent(tolerance)))}g"


def numeric(answers: Sequence[Answer], element: Element, entry: Entry) -> Fields:
    converted = []
    for answer, source in zip(answers, element.iterchildren("answer"), strict=True):
        kind = (source.findtext("tolerancetype") or _RELATIVE).strip()
        tolerance = abs(bodies.number(answer.tolerance) or Fraction(0))
        if tolerance and kind not in (_RELATIVE, _NOMINAL):
            entry.flaw("its tolerance was geometric; give it as a percentage or with `accept`")
        if answer.text != "*":
            expression = _expression(answer.text)
            is_rounded = tolerance and not _is_exact(expression)
            shown = _key_format(tolerance, kind) if is_rounded else ""
            answer = replace(answer, text=f"<<{expression}{shown}>>")
        if tolerance and kind != _NOMINAL:
            answer = replace(answer, tolerance=f"{decimal(tolerance * 100)}%")
        converted.append(answer)
    return bodies.numeric(converted, entry)


def _values(definition: Element) -> list[str]:
    """Moodle keeps deleted rows, past `itemcount`."""
    typed = {
        bodies.number(item.findtext("number") or "") or place: (
            item.findtext("value") or ""
        ).strip()
        for place, item in enumerate(definition.iterfind("dataset_items/dataset_item"), 1)
    }
    count = bodies.number(definition.findtext("itemcount") or "")
    return [typed[place] for place in sorted(typed) if count is None or place <= count]


def with_vars(fields: Fields, element: Element, entry: Entry) -> Fields:
    columns = {}
    for definition in element.iterfind("dataset_definitions/dataset_definition"):
        columns[(definition.findtext("name/text") or "").strip()] = _values(definition)
        if (definition.findtext("status/text") or "").strip() == "shared":
            entry.note("its numbers are no longer shared with other questions")

    def filled(value: Any, shown: str = "") -> Any:
        def hole(found: re.Match[str]) -> str:
            if name := found[2]:
                return raw(f"<<{variables.name_for(name)}>>") if name in columns else found[0]
            expression = _expression(unescape(found[1]))
            return raw(f"<<{expression}{shown or ('' if _is_exact(expression) else _INEXACT)}>>")

        return mapped(value, lambda html: _HOLE.sub(hole, html))

    if "options" in fields:
        formats = map(_option_format, element.iterchildren("answer"))
        fields["options"] = list(map(filled, fields["options"], formats))
    return {**filled(fields), "vars": variables.from_columns(columns, entry)}


def _option_format(answer: Element) -> str:
    digits = (answer.findtext("correctanswerlength") or "").strip()
    figures = (answer.findtext("correctanswerformat") or "").strip() == "2"
    return f":.{digits}{'g' if figures else 'f'}" if re.fullmatch("[0-9]", digits) else ""
