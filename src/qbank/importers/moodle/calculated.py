"""Moodle's calculated questions, as questions with `vars`."""

import ast
import keyword
import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from html import unescape
from typing import Any

from qbank.importers import bodies
from qbank.importers.bodies import Answer
from qbank.importers.entry import Entry, Fields
from qbank.importers.markup.elements import Element
from qbank.importers.markup.texts import Html, raw
from qbank.model.numbers import decimal
from qbank.read.limits import EXPRESSION_LENGTH
from qbank.read.vars.functions import CONSTANTS, DRAWS, FUNCTIONS

_ROW = "row"
_MOST_ROWS = 100
_NAME = re.compile(r"\{([^\W\d_][-\w ]*)\}")
_HOLE = re.compile(rf"\{{=((?:[^{{}}]|\{{[^{{}}]*\}})++)\}}|{_NAME.pattern}")
_RENAMED = {"deg2rad": "radians", "rad2deg": "degrees"}
_RELATIVE, _NOMINAL = "1", "2"
_INEXACT = ":.6g"


def _variable(name: str) -> str:
    name = re.sub(r"\W", "_", name, flags=re.ASCII)
    name = name if name[:1].isalpha() else f"v{name}"
    taken = name in FUNCTIONS or name in DRAWS or name in CONSTANTS or name == _ROW
    return f"{name}_value" if taken or keyword.iskeyword(name) else name


class _FromPhp(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name("pow"), [base, power]):
                return ast.BinOp(base, ast.Pow(), power)
            case ast.Call(ast.Name("pi"), []):
                return node.func
            case ast.Call(ast.Name(name)) if name in _RENAMED:
                node.func = ast.Name(_RENAMED[name])
        return node


def _expression(formula: str) -> str:
    """It is only parsed. What can't be is passed on, for the bank's reader to explain."""
    source = " ".join(_NAME.sub(lambda name: _variable(name[1]), formula).split())
    try:
        tree = ast.parse(source[:EXPRESSION_LENGTH], mode="eval")
        return source if source[EXPRESSION_LENGTH:] else ast.unparse(_FromPhp().visit(tree))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return source


def _is_exact(expression: str) -> bool:
    return not re.search(r"/|\*\*|\w\(|\bpi\b", expression)


def numeric(answers: Sequence[Answer], element: Element, entry: Entry) -> Fields:
    converted = []
    for answer, source in zip(answers, element.iterchildren("answer"), strict=True):
        kind = (source.findtext("tolerancetype") or _RELATIVE).strip()
        tolerance = abs(bodies.number(answer.tolerance) or Fraction(0))
        if tolerance and kind not in (_RELATIVE, _NOMINAL):
            entry.flaw("its tolerance was geometric; give it as a percentage or with `accept`")
        if answer.text != "*":
            expression = _expression(answer.text)
            shown = _INEXACT if tolerance and not _is_exact(expression) else ""
            answer = replace(answer, text=f"<<{expression}{shown}>>")
        if tolerance and kind != _NOMINAL:
            answer = replace(answer, tolerance=f"{decimal(tolerance * 100)}%")
        converted.append(answer)
    return bodies.numeric(converted, entry)


def with_vars(fields: Fields, element: Element, entry: Entry) -> Fields:
    """Moodle draws one row of its stored values, which the author may have picked with care."""
    columns = {}
    for definition in element.iterfind("dataset_definitions/dataset_definition"):
        items = definition.iterfind("dataset_items/dataset_item")
        values = [bodies.number(item.findtext("value") or "") for item in items]
        name = (definition.findtext("name/text") or "").strip()
        columns[name] = [decimal(value) for value in values if value is not None]
        if (definition.findtext("status/text") or "").strip() == "shared":
            entry.note("its numbers are no longer shared with other questions")
    rows = min([*map(len, columns.values()), _MOST_ROWS])
    if not columns or not rows:
        entry.flaw("it has no values for its variables; define them under `vars`")
    variables = {_ROW: f"randint(0, {max(0, rows - 1)})"}
    for name, column in columns.items():
        variables[_variable(name)] = f"[{', '.join(column[:rows])}][{_ROW}]"

    def filled(value: Any, shown: str = "") -> Any:
        def hole(found: re.Match[str]) -> str:
            if found[1] is None:
                return raw(f"<<{_variable(found[2])}>>") if found[2] in columns else found[0]
            expression = _expression(unescape(found[1]))
            return raw(f"<<{expression}{shown or ('' if _is_exact(expression) else _INEXACT)}>>")

        if isinstance(value, dict):
            return {key: filled(inner, shown) for key, inner in value.items()}
        if isinstance(value, list):
            return [filled(inner, shown) for inner in value]
        return Html(_HOLE.sub(hole, value)) if isinstance(value, Html) else value

    if "options" in fields:
        formats = map(_option_format, element.iterchildren("answer"))
        fields["options"] = list(map(filled, fields["options"], formats))
    return {**filled(fields), "vars": variables}


def _option_format(answer: Element) -> str:
    digits = (answer.findtext("correctanswerlength") or "").strip()
    figures = (answer.findtext("correctanswerformat") or "").strip() == "2"
    return f":.{digits}{'g' if figures else 'f'}" if re.fullmatch("[0-9]", digits) else ""
