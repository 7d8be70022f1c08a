"""Typst's syntax. `call("name")` is `qb-name` in templates/preamble.typ."""

import re
from collections.abc import Sequence
from typing import assert_never

from qbank.formula.errors import FormulaError
from qbank.formula.typst import to_typst
from qbank.model.findings import Finding, QbankError
from qbank.model.text import Color, Style, Text
from qbank.write.paper.renderer import Renderer
from qbank.write.typst.compiler import quoted

_SYMBOL, _SHORT = 2, 30
# Typst would break a line after the slash of a unit.
_QUANTITY = re.compile(r"((?<!\S)[^ /]{1,30}\u202f[^ /]{0,20}/[^ ]{1,20}(?![^ ]))")
_TIMES_TEN = re.compile(r"(?<=\d)\\times (?=10\^\{)")
# The body font has only ¹, ² and ³, and the rest would be smaller than those.
_RAISED = re.compile("([¹²³]*+[⁻⁰⁴-⁹][⁻⁰¹²³⁴-⁹]*)")
_RAISED_FONT = 'font:"Libertinus Serif",size:1.15em,top-edge:0.65em,bottom-edge:-0.2em'


class TypstRenderer(Renderer):
    def escape(self, text: str) -> str:
        pieces = _QUANTITY.split(text) if "\u202f" in text else [text]
        pieces[::2] = map(self._raised, pieces[::2])
        pieces[1::2] = (f"#box([{self._raised(unit)}])" for unit in pieces[1::2])
        return "".join(pieces)

    def _raised(self, text: str) -> str:
        pieces = _RAISED.split(text)
        pieces[::2] = map(self.verbatim, pieces[::2])
        pieces[1::2] = (f"#text({_RAISED_FONT},{quoted(run)})" for run in pieces[1::2])
        return "".join(pieces)

    def verbatim(self, code: str) -> str:
        # As a string, where no character is markup.
        return "#" + quoted(code) if code else ""

    def string(self, text: str) -> str:
        return quoted(text)

    def text(self, text: Text, width: float, *, beside: bool = False) -> str:
        try:
            return super().text(text, width, beside=beside)
        except FormulaError as error:
            finding = Finding("print-limit", error.message, text.span, error.help)
            raise QbankError(findings=[finding]) from error

    def right_to_left(self, markup: str, beside: bool) -> str:
        # A short option stays by its own letter, and not by that of the next column.
        width = "auto" if beside else "100%"
        return f"#block(width:{width})[#set text(dir:rtl);{markup}]"

    def math(self, tex: str, display: bool) -> str:
        # No line breaks at an ordinary symbol.
        source = to_typst(tex if display else _TIMES_TEN.sub(r"\\:{\\times}\\:", tex), display)
        if display:
            return f"$ {source} $"
        # Typst would break a line inside a formula as readily as between words.
        return f"#box(${source}$)" if _SYMBOL < len(tex) < _SHORT else f"${source}$"

    def call(self, name: str, *contents: str, values: Sequence[float | str] = ()) -> str:
        written = [quoted(value) if isinstance(value, str) else f"{value:.4g}" for value in values]
        arguments = ",".join([*written, *(f"[{content}]" for content in contents)])
        return self.shared(f"#qb-{name}({arguments})")

    def styled(self, style: Style, markup: str) -> str:
        match style:
            case "emphasis" | "strong":
                return self.call(style, markup)
            case "underline":
                return f"#underline(evade:false,offset:0.15em,[{markup}])"
            case "strike":
                return f"#strike([{markup}])"
            case "sup" | "sub":
                return f"#{'super' if style == 'sup' else 'sub'}(typographic:false,[{markup}])"
            case Color():
                return f'#text(fill:rgb("{style.hex}"),[{markup}])'
            case _:
                assert_never(style)

    def line_break(self) -> str:
        return "#linebreak()"

    def table(self, alignments: Sequence[str], rows: list[list[str]], style: str) -> str:
        cells = ",".join(f"[{cell}]" for row in rows for cell in row)
        return f'#qb-table("{style}",({",".join(alignments)},),{cells})'
