"""`units` and `without_unit`: the unit that a student types after a number."""

import re
from dataclasses import replace
from fractions import Fraction

from qbank.model import questions as q
from qbank.model.numbers import exponent
from qbank.model.plain import plain
from qbank.model.responses import split_unit
from qbank.model.source import Span
from qbank.model.text import Paragraph, Text
from qbank.model.units import shown, spellings, without_spaces
from qbank.read import limits
from qbank.read.nodes.tree import Node, Scalar
from qbank.read.reader import Reader
from qbank.read.text.quantities import as_unit

_ONE = Fraction(1)
_MARKUP = re.compile(r"\\|\$.+\$")


def with_units(reader: Reader, body: q.Numeric, node: Node, without_unit: Fraction) -> q.Numeric:
    before = len(reader.findings)
    units = _units(reader, node)
    if len(reader.findings) > before:
        return body
    if body.unit:
        name = plain(body.unit)
        same = [one for one in units if without_spaces(name) in spellings(one.name)]
        if any(one.size != 1 for one in same):
            message = f"the answer is in {name}, so the size of {name} is 1"
            reader.error("bad-unit", message, node, "give each unit's size in the answer's unit")
        elif not same and _is_typable(reader, name, body.unit.span):
            units.insert(0, q.Unit(name, _ONE))
    units.sort(key=lambda one: one.size != 1)
    if not units or units[0].size != 1:
        help = "give the unit that the answer is in the size 1, as in {m: 1, km: 1000}"
        reader.error("bad-unit", "none of the units is the answer's", node, help)
        return body
    if body.decimals and body.answers and any(one.size != 1 for one in units):
        # A count of decimals holds in one unit only.
        figures = exponent(body.answers[0].value) + 1 + body.decimals
        body = replace(body, decimals=None, significant=max(1, figures))
    name = shown(units[0].name)
    unit = body.unit or Text((Paragraph((name,)),), name, node)
    return replace(body, unit=unit, units=tuple(units), without_unit=without_unit)


def _units(reader: Reader, node: Node) -> list[q.Unit]:
    if isinstance(node, Scalar) or not node.is_mapping:
        help = "write units: {m: 1, km: 1000}; for a unit that is only printed, write unit:"
        reader.error("wrong-kind", "units gives each unit with its size", node, help)
        return []
    entries = reader.entries(node, "units") or []
    if len(entries) > limits.UNITS:
        reader.error("limit", f"there are over {limits.UNITS} units", node, "keep the likely ones")
        return []
    units: dict[str, q.Unit] = {}
    for key, value in entries:
        is_markup = _MARKUP.search(key.value)
        name = _marked_up(reader, key) if is_markup else reader.text(key, "a unit")
        size = reader.number(value, "a unit's size")
        if not name or size is None or not _is_typable(reader, name, key):
            continue
        first = units.setdefault(without_spaces(shown(name)), q.Unit(name, size))
        if size <= 0:
            help = "give its size in the answer's unit: km: 1000 for an answer in m"
            reader.error("out-of-range", f"the size of {name} must be above 0", value, help)
        elif first.size != size:
            message = f"{name} and {first.name} are typed alike, but differ in size"
            reader.error("bad-unit", message, key, "keep one of them; spaces do not count")
    return list(units.values())


def _marked_up(reader: Reader, key: Scalar) -> str:
    return plain(as_unit(reader.heading(key, "a unit"), reader.macros))


def _is_typable(reader: Reader, name: str, span: Span) -> bool:
    if len(name) > limits.UNIT_LENGTH:
        message, help = f"a unit is over {limits.UNIT_LENGTH} characters long", "shorten it"
    elif re.search(r"[\\<>&,]", name):
        message, help = f"{name} is not a unit as students type it", "write it like m/s^2 or kΩ"
    elif split_unit(name)[0]:
        message = f"{name} would be read as a part of the number before it"
        help = "start it with a letter or sign: s^-1 for 1/s"
    else:
        return True
    reader.error("bad-unit", message, span, help)
    return False
