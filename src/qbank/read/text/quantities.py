"""Quantities outside formulas. They become prose where Unicode can say the same, so that they
match the text around them and can stand in a drop-down."""

import re
from dataclasses import replace

from qbank.formula.check import prepare
from qbank.formula.errors import FormulaError
from qbank.formula.macros import Macros
from qbank.formula.quantities import HANDLERS, read_arguments
from qbank.formula.scanner import Scanner
from qbank.formula.text import TEXT_RUN
from qbank.formula.vocabulary import MAX_LENGTH
from qbank.model.powers import raised
from qbank.model.text import Inline, Math, Paragraph, Text

_SPACES = str.maketrans(" \ue000", "\u202f ")
_COMMAND = re.compile(rf"({'|'.join(map(re.escape, HANDLERS))})(?= *[{{\[])")
_UPRIGHT = re.compile(rf"{TEXT_RUN}|\\mathrm\{{\w*\}}|\\(?:times|pm|approx|leq?|geq?)(?![a-z])")
_PHRASE = re.compile(r"\\text\{( [^{}\\]* )\}")
_POWER = re.compile(r"\^(?:\{(-?\d+)\}|(-?\d+)(?![.,]\d))")


def quantity_end(source: str, at: int) -> int | None:
    """Where the command at `at` ends, if it is one of siunitx's. Raises FormulaError."""
    command = _COMMAND.match(source, at)
    if not command:
        return None
    scanner = Scanner(source[at : at + MAX_LENGTH], {})
    read_arguments(scanner, scanner.raw_token())
    return at + scanner.position


def as_prose(quantity: Math) -> Inline:
    from qbank.formula.plain import to_unicode

    if re.search("[A-Za-z]", _UPRIGHT.sub("", quantity.tex)):
        return quantity
    # A line may break around the word in a range, and nowhere else.
    line = to_unicode(_PHRASE.sub(lambda word: word[0].replace(" ", "\ue000"), quantity.tex))
    return line.replace("′′", "″").translate(_SPACES) if line else quantity


def as_unit(text: Text, macros: Macros) -> Text:
    """A question's `unit`, which needs no `\\unit{…}` around `m/s^2` or `\\metre\\per\\second`."""
    match text.line:
        case (str(typed),) if "\\" in typed or "^" in typed:
            try:
                tex = prepare(rf"\unit{{{typed}}}", False, macros) if "\\" in typed else None
            except FormulaError:
                return text  # The linter says what is left over.
            plain = _POWER.sub(lambda power: raised(power[1] or power[2]), typed)
            unit = as_prose(Math(tex, display=False)) if tex else plain
            return replace(text, blocks=(Paragraph((unit,)),))
    return text
