"""siunitx's commands, rewritten as plain math."""

import re

from qbank.formula.errors import FormulaError
from qbank.formula.grammar import Handlers, Parser
from qbank.formula.scanner import Scanner
from qbank.formula.units import Notation, unit_tex

# For each command: how many numbers it takes, and whether a unit follows them.
_SHAPES = {
    **dict.fromkeys([r"\qty", r"\SI"], (1, True)),
    **dict.fromkeys([r"\unit", r"\si"], (0, True)),
    **dict.fromkeys([r"\num", r"\ang"], (1, False)),
    **dict.fromkeys([r"\qtyrange", r"\SIrange"], (2, True)),
    r"\numrange": (2, False),
}
_OPTIONS = {
    "per-mode": ("power", "symbol", "fraction"),
    "range-units": ("repeat", "single"),
    "range-phrase": (),
    "parse-numbers": ("true", "false"),
    "separate-uncertainty": ("true",),
    "uncertainty-mode": ("separate",),
}
_DIGITS = r"(?:\d+\.?\d*|\.\d+)"
_NUMBER = re.compile(
    rf"(?P<before>(?:[<>]|\\(?:approx|sim|leq?|geq?|ll|gg))?(?:[-+]|\\pm|\\mp)?)"
    rf"(?P<digits>{_DIGITS})?(?:(?P<compact>\(\d+\))|\\pm(?P<margin>{_DIGITS}))?"
    r"(?:[eE](?P<power>[-+]?\d{1,4}))?",
    re.A,
)
# Other spellings, among them those of a drawn number.
_RESPELLINGS = (
    (r"\s|\\,|~", ""),
    ("−", "-"),
    (r"\+-|±", r"\\pm"),
    (r"\\times10\^\{([-+]?\d+)\}", r"e\1"),
    (r"[{}]", ""),
)
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)")
_ANGLE_MARKS = (r"\text{°}", "{}'", "{}''")
_GROUPED_FROM = 5


def read_arguments(scanner: Scanner, command: str) -> tuple[str, list[str]]:
    """The options and arguments of the command just read, as typed."""
    at, (numbers, has_unit) = scanner.start, _SHAPES[command]
    options = scanner.enclosed() if scanner.take("[") else ""
    arguments = []
    count = numbers + 1 if has_unit else numbers
    for _ in range(count):
        token = scanner.raw_token()
        if token != "{" and not token[1:].isalpha():
            raise scanner.missing_argument(count, at)
        arguments.append(scanner.enclosed() if token == "{" else token)
    return options, arguments


def _quantity(parser: Parser, command: str) -> str:
    at = parser.start
    typed, arguments = read_arguments(parser, command)
    parser.start = at
    try:
        tex = _tex(parser, command, _options(typed), arguments)
    except FormulaError as error:
        raise parser.error(error.message, error.help, rule=error.rule) from None
    # Read again as math, so that only what the grammar knows gets through.
    parser.replace(parser.position, f"{{{tex}}}")
    return parser.atom(parser.raw_token())


def _options(typed: str) -> dict[str, str]:
    options = {}
    for option in re.findall(r"(?:\{[^{}]*\}|\\.|[^,])+", typed):
        key, has_value, value = (part.strip() for part in option.partition("="))
        value = value if has_value else "true"
        if key not in _OPTIONS:
            help = "remove it; there are per-mode, range-phrase, range-units and parse-numbers"
            raise FormulaError("math-syntax", f"the option {key} is not known", help)
        if _OPTIONS[key] and value not in _OPTIONS[key]:
            help = f"use {' or '.join(_OPTIONS[key])}"
            raise FormulaError("math-syntax", f"{key} can't be {value}", help)
        options[key] = value
    return options


def _tex(parser: Parser, command: str, options: dict[str, str], arguments: list[str]) -> str:
    notation, (count, has_unit) = parser.notation, _SHAPES[command]
    if command == r"\ang":
        return _angle(arguments[0], notation)
    unit = ""
    if has_unit:
        macros = {name: macro.body for name, macro in parser.macros.items() if not macro.arity}
        unit = unit_tex(arguments[-1], notation, macros, options.get("per-mode", "power"))
    numbers = arguments[:count]
    if options.get("parse-numbers") != "false":
        numbers = [_number(typed, notation, bool(unit)) for typed in numbers]
    if not all(numbers) and (count == 2 or not unit):
        raise FormulaError("math-syntax", "a number is missing", "write it in the empty braces")
    if not any(numbers):
        return unit
    if unit and not unit.startswith(_ANGLE_MARKS):
        unit = unit[1:] if unit.startswith("1/") else r"\," + unit
    if count == 1:
        return numbers[0] + unit
    first = numbers[0] + ("" if options.get("range-units") == "single" else unit)
    phrase = options.get("range-phrase", f" {notation.to} ")
    return rf"{{{first}}}\text{{{phrase}}}{{{numbers[1]}{unit}}}"


def _angle(typed: str, notation: Notation) -> str:
    parts = [part.strip() for part in typed.split(";")]
    if len(parts) > len(_ANGLE_MARKS) or not any(parts):
        help = r"write \ang{30}, or \ang{30;15;0} with minutes and seconds"
        raise FormulaError("math-syntax", f"'{typed}' is not an angle", help)
    marked = zip(parts, _ANGLE_MARKS, strict=False)
    return "".join(_number(part, notation, True) + mark for part, mark in marked if part)


def _number(typed: str, notation: Notation, has_unit: bool) -> str:
    """What is no plain number, such as `\\frac{1}{2}` or `2\\pi`, stays the math that it is."""
    if notation.decimal_mark == "." and (found := _THOUSANDS.search(typed)):
        help = f"write {found[0].replace(',', '')} or {found[0].replace(',', '.')}"
        raise FormulaError("math-misprint", f"the comma of {found[0]} would be a point", help)
    plain = typed
    for pattern, spelling in _RESPELLINGS:
        plain = re.sub(pattern, spelling, plain)
    number = _NUMBER.fullmatch(plain.replace(",", "."))
    if not number or not (number["digits"] or number["power"]):
        if re.search(r"\d[.,]?[eEx]-?\d|\d[.,]\d+[.,]", plain):
            help = r"write it like 1.5, 1.5e-3, 1.5 \pm 0.1 or 2 \times 3"
            raise FormulaError("math-syntax", f"'{typed}' is not a number", help)
        return typed
    power = int(number["power"] or 0)
    tex = _digits(number["digits"] or "", notation) + (number["compact"] or "")
    tex = f"{number['before']} {tex}".lstrip()
    if number["margin"]:
        tex += rf"\pm {_digits(number['margin'], notation)}"
        tex = f"({tex})" if has_unit or power else tex
    if not number["digits"]:
        return f"{tex}10^{{{power}}}"
    return rf"{tex}\times 10^{{{power}}}" if power else tex


def _digits(typed: str, notation: Notation) -> str:
    whole, _, decimals = typed.partition(".")
    if len(whole) >= _GROUPED_FROM:
        whole = re.sub(r"\B(?=(?:\d{3})+$)", r"\\,", whole)
    if len(decimals) >= _GROUPED_FROM:
        decimals = re.sub(r"(\d{3})\B", r"\1\\,", decimals)
    mark = "." if notation.decimal_mark == "." else "{,}"
    return f"{whole or 0}{mark}{decimals}" if decimals else whole


HANDLERS: Handlers = dict.fromkeys(_SHAPES, _quantity)
