"""The first pass: take out code, math and marks, so that Markdown cannot reach into them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from qbank.formula.check import DISPLAY_ENVIRONMENTS, prepare, with_decimal_commas
from qbank.formula.errors import FormulaError
from qbank.formula.grammar import Numbering
from qbank.model.direction import has_right_to_left
from qbank.model.text import Blank, Code, CodeBlock, Inline, Inlines, Math, Style
from qbank.read.text.context import Mode, TextContext, TextError
from qbank.read.text.dollars import closing_dollar, is_cell, is_doubtful, is_price, may_be_signs
from qbank.read.text.lines import FENCE_IT, joined_line
from qbank.read.text.quantities import as_prose, quantity_end
from qbank.read.text.styles import STYLES_END, read_styles


@dataclass(frozen=True, slots=True)
class LinkEnd:
    """`](https://…)`, which is a link if a `[` stands before it."""

    url: str


@dataclass(frozen=True, slots=True)
class StylesEnd:
    """`]{.bold}`, which likewise needs a `[`."""

    styles: tuple[Style, ...]
    typed: str


Atom = Inline | CodeBlock | LinkEnd | StylesEnd | tuple[Inline, ...]
"""A `str` is literal, and a tuple is a drawn text that has been parsed already."""

HOLE = re.compile(r"""<<(?!<)((?:"[^"\n]*"|'[^'\n]*'|[^<>]|<(?!<)|>(?!>))++)>>""")
# Each branch starts with a single character, which lets a search skip ahead.
_START = re.compile(
    r"\$|`|\\[$*|`(\[b]|\\(?:qty|SI|si|unit|num|ang|eqref|ref)|\[\[|\][({]|!\[|<<|~~~"
)
_FENCE = re.compile(r"(`{3,20}+|~{3,20}+) *+([^`\n]{0,200})\n")
_LINE_PREFIX = re.compile(r"[ >]*(?:(?:[-*+]|\d+[.)]) +)?")
_TICKS = re.compile(r"`+")
# From inside one quotation to the first letter of the next.
_LATEX_QUOTES = re.compile(r"""(?=[^`]*['"])[^`]*[\s(]`+[\w$\\]""")
_PARAGRAPH_END = re.compile(r"\n *\n")
_MARK = re.compile(r"\[\[ *(@?[\w.-]+) *\]\]")
_ENVIRONMENT = re.compile(r"\\begin *\{([A-Za-z]+\*?)\}")
_CLOSERS = {
    "\\(": re.compile(r"(?<!\\)(?:\\\\)*(\\\))"),
    "\\[": re.compile(r"(?<!\\)(?:\\\\)*(\\\])"),
    "$$": re.compile(r"(?<!\\)(?:\\\\)*(\$\$)"),
}
_URL = re.compile(r"\]\(((?:https?://|mailto:)(?:[^\s()]|\([^\s()]*\))++)\)", re.I)
_FIGURE = re.compile(
    r"!\[((?:[^\[\]]|\[[^\[\]]*\])*+)\]\(((?:[^()\n]|\([^()\n]*\))++)\)(\{[^{}\n]*\})?"
)
_WIDTH = re.compile(r"\{ *width *= *(100|[1-9]\d?) *% *\}", re.I)
_REFERENCE = re.compile(r"\\(eq)?ref *\{([^{}]*)\}")
_NEIGHBOURHOOD = 24
_MOST_FAULTS = 50

_Found = tuple[Atom, int] | None
"""An atom and where it ends."""


class AtomScanner:
    def __init__(
        self, source: str, context: TextContext, parse: Callable[[str, TextContext], Inlines]
    ) -> None:
        """`parse` reads a drawn value that holds markup."""
        self.parse = parse
        self.source = source
        self.context = context
        self._paragraph_end = 0
        self._faults = 0

    def atoms(self) -> list[tuple[int, int, Atom]]:
        """Each atom, after its start and end."""
        source, at, atoms = self.source, 0, []
        while self._faults < _MOST_FAULTS and (start := _START.search(source, at)):
            at, mark = start.start(), start[0]
            try:
                found = self._dollar(at) if mark == "$" else self._other(at, mark)
            except TextError as error:
                error.offset += at
                raise
            if found is None:
                at += 1
            else:
                atoms.append((at, found[1], found[0]))
                at = found[1]
        return atoms

    def _other(self, at: int, mark: str) -> _Found:
        match mark:
            case "`":
                return self._fence(at) or self._code_span(at)
            case "~~~":
                return self._fence(at)
            case "\\(" | "\\[":
                return self._delimited(at, mark)
            case "\\b":
                return self._environment(at)
            case "[[":
                return self._mark(at)
            case "](":
                url = _URL.match(self.source, at)
                return url and (LinkEnd(url[1]), url.end())
            case "]{":
                return self._styles(at)
            case "![":
                return self._figure(at)
            case "<<":
                return self._hole(at)
            case "\\eqref" | "\\ref":
                found = _REFERENCE.match(self.source, at)
                number = found and self._equation(found)
                return (number, found.end()) if found and number else None
            case _ if mark[1].isalpha():
                return self._quantity(at)
            case _:
                return mark[1], at + 2

    def _report(self, error: TextError, at: int, length: int) -> str:
        error.offset, error.length = at, length
        self.context.report(error)
        self._faults += 1
        return ""

    def _styles(self, at: int) -> _Found:
        found = STYLES_END.match(self.source, at)
        if not found:
            return None
        try:
            return StylesEnd(styles=read_styles(found[1]), typed=found[0]), found.end()
        except TextError as error:
            error.offset, error.length = found.start(1), len(found[1])
            self.context.doubt(error)
            return None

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

    def _equation(self, reference: re.Match[str]) -> str | None:
        number = self.context.equation(reference[2].strip())
        return f"({number})" if number and reference[1] else number

    def _equation_in_math(self, reference: re.Match[str]) -> str:
        number = self._equation(reference)
        return rf"\text{{{number}}}" if number else reference[0]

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

    def _math(self, start: int, end: int, display: bool) -> Math | str:
        typed = tex = self.source[start:end]
        if "\n" in tex and self._line_before(start).lstrip().startswith(">"):
            typed = tex = re.sub(r"\n[ >]*", lambda quote: quote[0].replace(">", " "), tex)
        for mark in _MARK.finditer(tex) if "[[" in tex else ():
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
        canonical = prepare(tex, display, self.context.macros, numbering)
        return with_decimal_commas(canonical) if self.context.decimal_comma else canonical

    def filled(self, start: int, text: str, mode: Mode) -> str:
        """`text`, which stands at `start`, with each `<<…>>` replaced by its value."""
        return HOLE.sub(lambda hole: self._value(hole, start, mode), text)

    def _value(self, hole: re.Match[str], start: int, mode: Mode) -> str:
        if mode == "code" and hole[1][0].isspace():
            return hole[0]  # cout << x >> y
        before = hole.string[max(0, hole.start() - _NEIGHBOURHOOD) : hole.start()]
        after = hole.string[hole.end() : hole.end() + _NEIGHBOURHOOD]
        is_inside_word = before[-1:].isalnum() and after[:1].isalnum()
        try:
            if mode == "code" and is_inside_word and ":" not in hole[1]:
                help = f"for a value, give it a format, as in <<{hole[1]}:.0f>>"
                raise TextError("vars-syntax", f"{hole[0]} could be a value or two shifts", help)
            return self.context.value(hole[1], mode, before, after)
        except TextError as error:
            if mode == "code":
                error.help += "; if this << is part of the code, put a space after it"
            self._report(error, start + hole.start(), len(hole[0]))
            return "{1}" if mode == "math" else "1"

    def _hole(self, at: int) -> _Found:
        if not self.context.has_vars or self.source.startswith("<<<", at):
            return None
        hole = HOLE.match(self.source, at)
        if not hole:
            if not self.source[at + 2 : at + 3].isalpha():
                return None
            raise TextError("vars-syntax", "this << is never closed", "end it with >>", 0, 2)
        value = self._value(hole, 0, "prose")
        if not _START.search(value) and "*" not in value:
            return value, hole.end()
        try:
            return self.parse(value, TextContext(self.context.macros)), hole.end()
        except TextError as error:
            return self._report(error, at, len(hole[0])), hole.end()

    def _line_before(self, at: int) -> str:
        return self.source[self.source.rfind("\n", 0, at) + 1 : at]

    def _fence(self, at: int) -> _Found:
        opening = _FENCE.match(self.source, at)
        if not opening or not _LINE_PREFIX.fullmatch(prefix := self._line_before(at)):
            return None
        fence = opening[1]
        closing = re.compile(rf"^[ >]*{fence}{fence[0]}*$", re.M).search(self.source, opening.end())
        if not closing:
            message = "this block of code never ends"
            raise TextError("code-unclosed", message, f"add a line with {fence}", 0, len(fence))
        if " " in opening[2]:
            message = "text after the fence would not be printed"
            help = "name only the language here, and start the code on the next line"
            raise TextError("code-fence", message, help, 0, len(opening[0]))
        marks = " >" if ">" in prefix else " "
        margin = re.compile(rf"^[{marks}]{{0,{len(prefix)}}}", re.M)
        code = margin.sub("", self.source[opening.end() : closing.start()].removesuffix("\n"))
        return CodeBlock(self._code(opening.end(), code.expandtabs(4)), opening[2]), closing.end()

    def _code_span(self, at: int) -> _Found:
        if self._paragraph_end <= at:
            gap = _PARAGRAPH_END.search(self.source, at)
            self._paragraph_end = gap.start() if gap else len(self.source)
        runs = _TICKS.finditer(self.source, at, self._paragraph_end)
        opening = next(runs)
        closing = next((run for run in runs if run[0] == opening[0]), None)
        if not closing:
            return opening[0], opening.end()
        code = self.source[opening.end() : closing.start()]
        if _LATEX_QUOTES.fullmatch(self.source, opening.end(), closing.end() + 1):
            message = "the text between these two LaTeX quotation marks is read as code"
            help = 'write "quotation" with plain quotation marks'
            self.context.doubt(TextError("pasted-markup", message, help, at, len(opening[0])))
        elif "\n" in code and (len(opening[0]) > 2 or joined_line(code.split("\n"))):
            message = "the lines of this code are joined into one"
            self.context.doubt(TextError("unfenced-code", message, FENCE_IT, at, len(opening[0])))
        code = code.replace("\n", " ").replace("\t", " ")
        if code.strip() and code[0] == code[-1] == " " and "`" in code:
            code = code[1:-1]
        return Code(self._code(opening.end(), code)), closing.end()

    def _code(self, start: int, code: str) -> tuple[str | Blank, ...]:
        if self.context.has_vars:
            code = self.filled(start, code, "code")
        pieces: list[str | Blank] = []
        done = 0
        for mark in _MARK.finditer(code):
            if self.context.is_blank(mark[1]):
                at = max(start, self.source.find(mark[0], start + mark.start()))
                blank = self._resolve(mark, at)
                pieces += [code[done : mark.start()], blank if isinstance(blank, Blank) else ""]
                done = mark.end()
        return tuple(piece for piece in (*pieces, code[done:]) if piece != "")

    def _mark(self, at: int) -> _Found:
        mark = _MARK.match(self.source, at)
        node = mark and self._resolve(mark, at)
        return None if mark is None or node is None else (node, mark.end())

    def _resolve(self, mark: re.Match[str], at: int) -> Inline | None:
        name = mark[1]
        try:
            return self.context.part(name[1:]) if name[0] == "@" else self.context.blank(name)
        except TextError as error:
            return self._report(error, at, len(mark[0]))

    def _figure(self, at: int) -> _Found:
        figure = _FIGURE.match(self.source, at)
        if not figure:
            return None
        alt, name = figure[1], figure[2].strip()
        if self.context.has_vars:
            alt = self.filled(figure.start(1), alt, "code")
            name = self.filled(figure.start(2), name, "code")
        width = _WIDTH.fullmatch(figure[3] or "")
        if figure[3] and not width:
            help = "write {width=60%}, with a whole number from 1 to 100"
            error = TextError("figure-width", f"{figure[3]} is not a width", help)
            return self._report(error, figure.start(3), len(figure[3])), figure.end()
        place = figure.start(2), len(figure[2])
        try:
            percent = int(width[1]) if width else None
            return self.context.figure(name, " ".join(alt.split()), percent, *place), figure.end()
        except TextError as error:
            return self._report(error, *place), figure.end()
