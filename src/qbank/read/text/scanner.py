"""The first pass: take out code, math and marks, so that Markdown cannot reach into them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from qbank.model.powers import with_powers_of_ten
from qbank.model.text import Blank, Code, CodeBlock, Inline, Inlines, Style
from qbank.read.text.context import TextContext, TextError
from qbank.read.text.formulas import FormulaScanner
from qbank.read.text.holes import HOLE as HOLE
from qbank.read.text.holes import MARK
from qbank.read.text.lines import FENCE_IT, joined_line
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
_URL = re.compile(r"\]\(((?:https?://|mailto:)(?:[^\s()]|\([^\s()]*\))++)\)", re.I)
_FIGURE = re.compile(
    r"!\[((?:[^\[\]]|\[[^\[\]]*\])*+)\]\(((?:[^()\n]|\([^()\n]*\))++)\)(\{[^{}\n]*\})?"
)
_WIDTH = re.compile(r"\{ *width *= *(100|[1-9]\d?) *% *\}", re.I)
_FIGURES = re.compile(r":.*\dg *$")
_POWER = re.compile(r" *[\^²³]")
_WINDOWS_PATH = re.compile(r"\b[A-Z]:(?:\\[\w.-]+)*\Z")
_LONGEST_PATH = 260
_MOST_FAULTS = 50

_Found = tuple[Atom, int] | None
"""An atom and where it ends."""


class AtomScanner(FormulaScanner):
    def __init__(
        self, source: str, context: TextContext, parse: Callable[[str, TextContext], Inlines]
    ) -> None:
        """`parse` reads a drawn value that holds markup."""
        super().__init__(source, context)
        self.parse = parse
        self._paragraph_end = 0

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
                return self._reference(at)
            case _ if mark[1].isalpha():
                return self._quantity(at)
            case _:
                if _WINDOWS_PATH.search(self.source, max(0, at - _LONGEST_PATH), at):
                    message = f"the backslash of {mark} is not printed"
                    help = "put the path in `backticks`"
                    self.context.doubt(TextError("pasted-markup", message, help, at, 2))
                return mark[1], at + 2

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

    def _hole(self, at: int) -> _Found:
        if not self.context.has_vars or self.source.startswith("<<<", at):
            return None
        hole = HOLE.match(self.source, at)
        if not hole:
            if not self.source[at + 2 : at + 3].isalpha():
                return None
            raise TextError("vars-syntax", "this << is never closed", "end it with >>", 0, 2)
        value = self._value(hole, 0, "prose")
        # A power of ten would change the meaning of a division or a power beside it.
        is_operand = self.source[max(0, at - 2) : at].rstrip().endswith(("/", "÷"))
        if _FIGURES.search(hole[1]) and not (is_operand or _POWER.match(self.source, hole.end())):
            value = with_powers_of_ten(value)
        if not _START.search(value) and "*" not in value:
            return value, hole.end()
        try:
            return self.parse(value, TextContext(self.context.macros)), hole.end()
        except TextError as error:
            return self._report(error, at, len(hole[0])), hole.end()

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
        for mark in MARK.finditer(code):
            if self.context.is_blank(mark[1]):
                at = max(start, self.source.find(mark[0], start + mark.start()))
                blank = self._resolve(mark, at)
                pieces += [code[done : mark.start()], blank if isinstance(blank, Blank) else ""]
                done = mark.end()
        return tuple(piece for piece in (*pieces, code[done:]) if piece != "")

    def _mark(self, at: int) -> _Found:
        mark = MARK.match(self.source, at)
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
