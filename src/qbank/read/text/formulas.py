"""The part of the first pass that takes out formulas, quantities and equation numbers."""

import re
from functools import cached_property, lru_cache

from qbank.formula.check import DISPLAY_ENVIRONMENTS, prepare, with_decimal_commas
from qbank.formula.errors import FormulaError
from qbank.formula.grammar import Numbering
from qbank.model.direction import has_right_to_left
from qbank.model.text import Inline, Math
from qbank.read.text.context import TextError
from qbank.read.text.dollars import closing_dollar, is_cell, is_doubtful, is_price, may_be_signs
from qbank.read.text.holes import MARK, HoleScanner
from qbank.read.text.quantities import as_prose, quantity_end

_ENVIRONMENT = re.compile(r"\\begin *\{([A-Za-z]+\*?)\}")
_CLOSERS = {
    "\\(": re.compile(r"(?<!\\)(?:\\\\)*(\\\))"),
    "\\[": re.compile(r"(?<!\\)(?:\\\\)*(\\\])"),
    "$$": re.compile(r"(?<!\\)(?:\\\\)*(\$\$)"),
}
_REFERENCE = re.compile(r"\\(eq)?ref *\{([^{}]*)\}")
_prepare_once = lru_cache(maxsize=4096)(prepare)
"""A bank repeats its symbols, and each copy of a question with `vars` its formulas."""

_Found = tuple[Inline, int] | None
"""A node and where it ends."""


class FormulaScanner(HoleScanner):
    def _dollar(self, at: int) -> _Found:
        source = self.source
        if source.startswith("$$", at):
            return self._delimited(at, "$$")
        end = closing_dollar(source, at + 1)
        if is_price(source, at, end) or is_cell(source, at, end):
            return "$", at + 1
        if end is None or is_doubtful(source, at, end):
            help = "close the formula with another $; for a dollar sign write \\$, or use `code`"
            raise TextError("math-unclosed", "this $ starts a formula that never ends", help)
        if may_be_signs(source, at, end):
            message = "these two $ are read as a formula, so neither is printed"
            help = "for a dollar sign write \\$, or use `code`; for a formula write \\(…\\)"
            self.context.doubt(TextError("dollar-signs", message, help, at, end + 1 - at))
        return self._math(at + 1, end, display=False), end + 1

    def _delimited(self, at: int, opening: str) -> _Found:
        closing = _CLOSERS[opening].search(self.source, at + 2)
        if not closing:
            wanted = opening.replace("(", ")").replace("[", "]")
            message = f"this {opening} starts a formula that never ends"
            help = f"close it with {wanted}, or put it in `backticks` if it is no formula"
            raise TextError("math-unclosed", message, help, 0, 2)
        return self._math(at + 2, closing.start(1), opening != "\\("), closing.end()

    def _environment(self, at: int) -> _Found:
        begin = _ENVIRONMENT.match(self.source, at)
        if not begin or begin[1] not in DISPLAY_ENVIRONMENTS:
            return None
        closing = f"\\end{{{begin[1]}}}"
        end = self.source.find(closing, at)
        if end < 0:
            message = f"{begin[0]} never ends"
            raise TextError("math-unclosed", message, f"add {closing}", 0, len(begin[0]))
        end += len(closing)
        return self._math(at, end, display=True), end

    def _quantity(self, at: int) -> _Found:
        try:
            end = quantity_end(self.source, at)
        except FormulaError as error:
            fault = TextError(error.rule, error.message, error.help)
            return self._report(fault, at + error.offset, error.length), at + 1
        if end is None:
            return None
        quantity = self._math(at, end, display=False)
        # Among Hebrew or Arabic words, only a formula keeps its signs in order.
        if isinstance(quantity, str) or self._has_right_to_left:
            return quantity, end
        return as_prose(quantity), end

    @cached_property
    def _has_right_to_left(self) -> bool:
        return has_right_to_left(self.source)

    def _equation(self, reference: re.Match[str]) -> str | None:
        number = self.context.equation(reference[2].strip())
        return f"({number})" if number and reference[1] else number

    def _equation_in_math(self, reference: re.Match[str]) -> str:
        number = self._equation(reference)
        return rf"\text{{{number}}}" if number else reference[0]

    def _math(self, start: int, end: int, display: bool) -> Math | str:
        typed = tex = self.source[start:end]
        if "\n" in tex and self._line_before(start).lstrip().startswith(">"):
            typed = tex = re.sub(r"\n[ >]*", lambda quote: quote[0].replace(">", " "), tex)
        for mark in MARK.finditer(tex) if "[[" in tex else ():
            if mark[1][0] == "@" or self.context.is_blank(mark[1]):
                error = TextError(
                    "blank-in-math",
                    f"{mark[0]} cannot stand inside a formula",
                    "close the formula before it and open a new one after it",
                )
                return self._report(error, start + mark.start(), len(mark[0]))
        if self.context.has_vars:
            tex = self.filled(start, tex, "math")
        if "ref" in tex:
            tex = _REFERENCE.sub(self._equation_in_math, tex)
        try:
            canonical = self._prepared(tex, display, None)
            if display and (r"\label" in tex or r"\tag" in tex):
                return Math(self._prepared(tex, display, self.context.number), display, canonical)
            return Math(canonical, display)
        except FormulaError as error:
            offset = error.offset
            if tex != typed:
                offset = max(0, typed.find(tex[offset : offset + error.length]))
            fault = TextError(error.rule, error.message, error.help)
            return self._report(fault, start + offset, error.length)

    def _prepared(self, tex: str, display: bool, numbering: Numbering | None) -> str:
        macros = self.context.macros
        if numbering:
            canonical = prepare(tex, display, macros, numbering)
        else:
            canonical = _prepare_once(tex, display, macros)
        return with_decimal_commas(canonical) if self.context.decimal_comma else canonical

    def _reference(self, at: int) -> _Found:
        found = _REFERENCE.match(self.source, at)
        number = found and self._equation(found)
        return (number, found.end()) if found and number else None
