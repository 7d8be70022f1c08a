"""A unit as siunitx spells it, such as `\\kilo\\metre\\per\\hour` or `km/h`, rewritten as math."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from qbank.formula.errors import FormulaError
from qbank.formula.unit_names import PREFIXES, SHORT, UNITS
from qbank.spelling import meant

_POWERS_BEFORE = {r"\square": "2", r"\cubic": "3"}
_POWERS_AFTER = {r"\squared": "2", r"\cubed": "3"}
_GAPS = {*".~*·⋅", r"\cdot", r"\,", r"\;", "\\ "}
_UPRIGHT = {r"\mathrm", r"\text", r"\textrm", r"\rm", "{", "}"}
_WORDS = {*_POWERS_BEFORE, *_POWERS_AFTER, r"\per", r"\tothe", r"\raiseto", r"\of"}
_RAISED = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans(_RAISED, "-0123456789")
_TOKEN = re.compile(
    r"\^ *(?:\{ *\\circ *\}|\\circ)"
    r"|(\^|_|\\tothe|\\raiseto|\\of) *(?:\{([^{}]+)\}|(-?\d+|[A-Za-z]))"
    rf"|[{_RAISED}]+|\\[A-Za-z]+|\\.|(?:(?![{_RAISED}])[^\W_]|[°′″‰€£¥])+|\s+|.",
    re.S,
)
_SYMBOL = re.compile(r"(?:[^\W_]|[°′″‰€£¥])+")
_MOST_NESTED = 4
_MOST_FACTORS = 30


@dataclass(frozen=True, slots=True, kw_only=True)
class Notation:
    """How a bank writes quantities."""

    units: Mapping[str, str] = field(default_factory=dict)
    """Its own, by command."""
    decimal_mark: str = "."
    to: str = "to"
    """The word in a range."""


def is_unit_command(command: str, notation: Notation) -> bool:
    tables = (notation.units, UNITS, PREFIXES, _WORDS)
    return any(command in table for table in tables) or bool(SHORT.fullmatch(command))


@dataclass(frozen=True, slots=True, kw_only=True)
class _Factor:
    symbol: str = ""
    group: str = ""
    """In place of a symbol: the TeX of a bank's unit that has several factors."""
    power: str = "1"
    qualifier: str = ""

    @property
    def is_below(self) -> bool:
        return self.power.startswith("-")

    @property
    def inverse(self) -> "_Factor":
        return replace(self, power=self.power[1:] if self.is_below else f"-{self.power}")

    @property
    def tex(self) -> str:
        tex = self.group or _upright(self.symbol)
        if self.group and self.power != "1":
            tex = f"({tex})"
        tex += f"_{{{_upright(self.qualifier)}}}" if self.qualifier else ""
        return tex if self.power == "1" else f"{tex}^{{{self.power}}}"


def _upright(symbol: str) -> str:
    # \mathrm{\mu} is italic in pdflatex and MathJax.
    if symbol.isascii() and symbol.isalnum():
        return rf"\mathrm{{{symbol}}}"
    primes = {"′": "{}'", "″": "{}''", "%": r"\%"}
    return primes.get(symbol) or r"\text{" + re.sub("([%$])", r"\\\1", symbol) + "}"


def unit_tex(typed: str, notation: Notation, macros: Mapping[str, str], per_mode: str) -> str:
    """`macros` are the bodies of those without arguments. Raises FormulaError without a place."""
    return _written(_Reader(notation.units, macros, per_mode).read(typed), per_mode)


def _written(pieces: list[_Factor | str], per_mode: str) -> str:
    factors = [piece for piece in pieces if isinstance(piece, _Factor)]
    below = [factor.inverse.tex for factor in factors if factor.is_below]
    if below and per_mode != "power" and len(factors) == len(pieces):
        over = r"\,".join(factor.tex for factor in factors if not factor.is_below)
        under = r"\,".join(below)
        if per_mode == "fraction":
            return rf"\frac{{{over or 1}}}{{{under}}}"
        return f"{over or 1}/" + (f"({under})" if below[1:] else under)
    tex = ""
    for piece in pieces:
        if tex and not tex.endswith(("/", "(")) and not str(piece).startswith(("/", ")")):
            tex += r"\,"
        tex += piece if isinstance(piece, str) else piece.tex
    return tex


class _Reader:
    def __init__(
        self, own: Mapping[str, str], macros: Mapping[str, str], per_mode: str, depth: int = 0
    ) -> None:
        self.own, self.macros, self.per_mode, self.depth = own, macros, per_mode, depth
        self.pieces: list[_Factor | str] = []
        """Factors, slashes and brackets."""
        # What waits for the next symbol.
        self.prefix, self.power, self.per = "", "1", False

    def read(self, typed: str) -> list[_Factor | str]:
        joins = False
        for found in _TOKEN.finditer(typed):
            token = found[0]
            if token in _UPRIGHT:
                continue
            if _SYMBOL.fullmatch(token):
                self._add(token.replace("μ", "µ"), joins)
            elif found[1]:
                self._script(found[1], (found[2] or found[3]).strip())
            else:
                self._other(r"\circ" if r"\circ" in token else token, joins)
            # Letters run on into a command, as in k\ohm.
            joins = bool(_SYMBOL.fullmatch(token))
            if len(self.pieces) > _MOST_FACTORS:
                message = f"a unit has at most {_MOST_FACTORS} factors"
                raise FormulaError("math-limit", message, "shorten it")
        if self.prefix:
            self._add("")
        if self.per or self.power != "1":
            raise _error("this unit is unfinished", r"write it like \metre\per\second")
        return self.pieces

    def _other(self, token: str, joins: bool) -> None:
        if token in self.own:
            self._nested(token, self.own[token], {k: v for k, v in self.own.items() if k != token})
        elif token in UNITS:
            self._add(UNITS[token], joins)
        elif token in PREFIXES:
            self.prefix += PREFIXES[token]
        elif short := SHORT.fullmatch(token):
            self._add(short[1].replace("u", "µ") + {"ohm": "Ω", "l": "L"}.get(short[2], short[2]))
        elif token == r"\per":
            self.per = True
        elif token in _POWERS_BEFORE:
            self.power = _POWERS_BEFORE[token]
        elif token in _POWERS_AFTER or token[0] in _RAISED:
            self._script("^", _POWERS_AFTER.get(token) or token.translate(_LOWERED))
        elif token in ("/", "(", ")"):
            self.pieces.append(token)
        elif token in self.macros:
            self._nested(token, self.macros[token], self.own)
        elif not (token in _GAPS or token.isspace()):
            raise _unknown(token, [*self.own, *UNITS, *PREFIXES, *_WORDS])

    def _add(self, symbol: str, joins: bool = False, group: str = "") -> None:
        last = self.pieces[-1] if self.pieces else ""
        is_degrees = isinstance(last, _Factor) and last.symbol == "°" and symbol in ("C", "F")
        is_waiting = self.per or self.power != "1"
        if isinstance(last, _Factor) and (joins or is_degrees) and not (is_waiting or last.group):
            self.pieces[-1] = replace(last, symbol=last.symbol + self.prefix + symbol)
        else:
            if group and self.prefix:
                group = _upright(self.prefix) + group
            factor = _Factor(symbol=self.prefix + symbol, group=group, power=self.power)
            self.pieces.append(factor.inverse if self.per else factor)
        self.prefix, self.power, self.per = "", "1", False

    def _nested(self, command: str, typed: str, own: Mapping[str, str]) -> None:
        if self.depth == _MOST_NESTED:
            message = f"{command} is defined through more than {_MOST_NESTED} other units"
            raise FormulaError("math-limit", message, "write it in built-in units or letters")
        match _Reader(own, self.macros, self.per_mode, self.depth + 1).read(typed):
            case [_Factor(symbol=symbol, group="", power="1", qualifier="")]:
                self._add(symbol)
            case pieces:
                group = _written(pieces, self.per_mode)
                if len(group) > 20 * _MOST_FACTORS:
                    raise FormulaError("math-limit", f"{command} is too long", "shorten it")
                self._add("", group=group)

    def _script(self, mark: str, text: str) -> None:
        last = self.pieces[-1] if self.pieces else ""
        if mark == r"\raiseto":
            self.power = text
        elif last == ")" and mark == "^":
            self.pieces[-1] = f")^{{{text}}}"
        elif not isinstance(last, _Factor):
            raise _error(f"{text} is raised or lowered before any unit", "put it after its unit")
        elif mark in ("_", r"\of"):
            self.pieces[-1] = replace(last, qualifier=text)
        elif last.power not in ("1", "-1"):
            raise _error("two powers on one unit", r"write one, as in \metre\tothe{4}")
        else:
            raised = replace(last, power=text)
            self.pieces[-1] = raised.inverse if last.is_below else raised


def _error(message: str, help: str) -> FormulaError:
    return FormulaError("math-syntax", message, help)


def _unknown(token: str, known: list[str]) -> FormulaError:
    if not token[1:].isalpha():
        help = r"write \%" if token == "%" else r"write it like m/s^2 or \metre\per\second"
        return _error(f"{token} can't stand in a unit", help)
    near = meant(token, known)
    add = f"add {token[1:]} and its symbol under 'units' in qbank.yaml"
    help = f"did you mean {near}? If not, {add}" if near else add
    return FormulaError("math-unknown-command", f"unknown unit {token}", help)
