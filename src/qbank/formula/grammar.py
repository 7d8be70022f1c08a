"""TeX's grammar for math, read strictly and written back in canonical form.

Only what the tables of this package name is ever written out, which is what confines TeX.
In canonical TeX a command's arguments are in braces, `\\text` and its kin hold no markup but
escapes, and a space follows every `\\\\`; the writers rely on this.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from qbank.formula import vocabulary as words
from qbank.formula.advice import explain
from qbank.formula.errors import FormulaError
from qbank.formula.scanner import Macro, Scanner
from qbank.formula.symbols import LARGE, SYMBOLS
from qbank.formula.units import Notation

# The characters that stand for themselves.
_PLAIN = r"[ \t\r\n!(-\[\]a-z|]"
# A run of those, and the token after it, which is empty at the end.
_NEXT = re.compile(rf"({_PLAIN}*+)(\\[A-Za-z]+|\\.|.|)", re.DOTALL)
_PLAIN_ARGUMENT = re.compile(rf"[ \t\r\n]*+(?:({_PLAIN})|\{{({_PLAIN}*+)\}})")

_OPERATORS = {*LARGE, *words.LIMIT_FUNCTIONS}
_VERBATIM = {*SYMBOLS, *words.FUNCTIONS, *words.SPACES, *words.STYLES, *words.ESCAPES}
_VERBATIM = (_VERBATIM | words.commands("| colon bmod")) - _OPERATORS
_ENDINGS = words.commands("\\ end right middle ) over choose atop") | {"", "}", "&", "$"}
_INFIX = {
    r"\over": r"\frac{%s}{%s}",
    r"\choose": r"\binom{%s}{%s}",
    r"\atop": r"\begin{subarray}{c}{%s}\\ {%s}\end{subarray}",
}
_LIMITS = words.commands("limits nolimits")
_NO_ARGUMENT = {*_ENDINGS, *"^_'", *words.STYLES, *words.FONT_SWITCHES, r"\color"}

# MathJax would put a script that follows these on what they already have above or below.
_UNGROUPED = (r"\overset", r"\underset", r"\xrightarrow", r"\xleftarrow", r"\boldsymbol")
_STACKED = r"[_^']|\\(?:over|under)set|\\x[a-z]+arrow"

# What the latest atom has so far.
_SUBSCRIPT, _SUPERSCRIPT, _OPEN_PRIMES = 1, 2, 4


Handlers = Mapping[str, Callable[["Parser", str], str]]
"""For each command that takes arguments: what reads them and gives its canonical form."""

Numbering = Callable[[Sequence[str], str], int]
"""Counts an equation, given its labels and its tag. One with a tag has no number of its own."""

OWN_COMMANDS = frozenset({*_VERBATIM, *_OPERATORS, *_ENDINGS, *_LIMITS, r"\label"})
"""The tokens that need no handler."""


class Parser(Scanner):
    # The token that ended the latest row.
    ending = ""
    depth = 0
    repeated_depth = 0
    # Without it, labels are ignored.
    numbering: Numbering | None = None
    # Those of the equation being read.
    labels: tuple[str, ...] = ()
    tag = ""

    def __init__(
        self,
        source: str,
        macros: Mapping[str, Macro],
        handlers: Handlers,
        known: Collection[str],
        notation: Notation,
    ) -> None:
        super().__init__(source, macros)
        self.handlers, self.known, self.notation = handlers, known, notation

    def formula(self) -> str:
        tex = self.row()
        if self.ending:
            raise self.unexpected(self.ending)
        number = self.number()
        return rf"{tex}\qquad{number}" if number else tex

    def number(self) -> str:
        """Ends an equation, and gives what is to stand beside it."""
        labels, tag, self.labels, self.tag = self.labels, self.tag, (), ""
        count = self.numbering(labels, tag) if self.numbering and labels else 0
        return tag or (rf"\text{{({count})}}" if count else "")

    def row(self) -> str:
        """Math up to the end of a group, cell or formula."""
        self.descend()
        tex = self.atoms()
        if template := _INFIX.get(self.ending):
            tex = template % (tex, self.atoms())
            if self.ending in _INFIX:
                raise self.error(f"{self.ending} is ambiguous here", r"write \frac{…}{…}")
        self.depth -= 1
        return tex

    def descend(self) -> None:
        self.depth += 1
        if self.depth > words.MAX_DEPTH:
            message = f"this formula nests more than {words.MAX_DEPTH} levels deep"
            raise self.error(message, "split it into smaller formulas", rule="math-limit")

    def repeated(self, at: int, read: Callable[[], str]) -> str:
        """What `read` gives, for the command at `at`, which engines set and measure repeatedly."""
        self.repeated_depth += 1
        if self.repeated_depth > words.MAX_REPEATED_DEPTH:
            message = f"{self.typed_at(at)} and its like nest over {words.MAX_REPEATED_DEPTH} deep"
            raise self.error(message, "simplify the formula", at, rule="math-limit")
        tex = read()
        self.repeated_depth -= 1
        # TeX can't measure what is over five metres wide. A space may be as wide as 50 letters.
        if len(tex) + 50 * tex.count(r"\hspace") > words.MAX_MEASURED_LENGTH and "\\\\" not in tex:
            message = f"{self.typed_at(at)} covers over {words.MAX_MEASURED_LENGTH} characters"
            raise self.error(message, "split it", at, rule="math-limit")
        return tex

    def atoms(self) -> str:
        out: list[str] = []
        scripts = 0
        nucleus = ""
        while True:
            match = _NEXT.match(self.source, self.position)
            assert match
            plain, token = match.groups()
            if plain:
                if not plain.isspace():
                    scripts, nucleus = 0, ""
                # TeX joins primes and a superscript only if nothing is between them.
                if not scripts & _OPEN_PRIMES:
                    out.append(plain)
            self.start, self.position = match.span(2)
            if token in self.macros:
                self.expand(token)
            elif token in _VERBATIM:
                out.append(token)
                scripts, nucleus = 0, token
            elif token in _ENDINGS:
                self.ending = token
                return "".join(out)
            elif token in "^_'":
                if not scripts and nucleus.startswith(_UNGROUPED) and re.search(_STACKED, nucleus):
                    out.append("{}")
                scripts = self._script(token, scripts, out)
            elif token in _LIMITS:
                limits = self._limits(token, nucleus, scripts)
                out = ["".join(out).rstrip(), limits]
                nucleus = ""
            elif token in words.IGNORED or token == r"\label":
                if token == r"\label":
                    self.labels += (self.word(token, "name"),)
                out.append("" if scripts & _OPEN_PRIMES else " ")
            elif token.isascii() or not self._respell(token):
                nucleus = self.atom(token)
                out.append(nucleus)
                scripts = 0

    def atom(self, token: str) -> str:
        """The canonical form of the token just read, with its arguments."""
        if handler := self.handlers.get(token):
            return handler(self, token)
        if token in _OPERATORS or token in _VERBATIM:
            return token
        if synonym := words.SYNONYMS.get(token):
            return self.atom(synonym) if synonym in self.handlers else synonym + " "
        if spelled := words.SPELLED_OUT.get(token):
            return spelled
        if not token.isascii() and len(token) == 1:
            from qbank.formula.characters import to_tex

            if tex := to_tex(token):
                return tex
        raise self.unexpected(token)

    def _respell(self, char: str) -> bool:
        """Turn a character such as ² or ′ into the script that it stands for."""
        from qbank.formula.characters import script_at

        script = script_at(self.source, self.start)
        if script:
            self.replace(*script)
        return bool(script)

    def _script(self, token: str, scripts: int, out: list[str]) -> int:
        kind = _SUBSCRIPT if token == "_" else _SUPERSCRIPT
        if scripts & kind and not (kind == _SUPERSCRIPT and scripts & _OPEN_PRIMES):
            name = "subscripts" if token == "_" else "superscripts"
            example = {"_": "x_{ab} or x_{a_b}", "^": "x^{a^b} or {x^a}^b", "'": "{f^2}'"}[token]
            raise self.error(f"two {name} on one symbol", f"group them, as in {example}")
        if token == "'":
            out.append(token)
            return scripts | _SUPERSCRIPT | _OPEN_PRIMES
        script = self.argument()
        bare = len(script) == 1 and self.source[self.position - 1] == script != "~"
        out.append(token + script if bare else f"{token}{{{script}}}")
        return (scripts | kind) & ~_OPEN_PRIMES

    def _limits(self, token: str, nucleus: str, scripts: int) -> str:
        nucleus = nucleus.rstrip()
        if scripts:
            raise self.error(f"{token} must come before the limits", rf"write \sum{token}_{{…}}")
        if nucleus in _OPERATORS or nucleus.startswith((r"\operatorname*", r"\mathop{")):
            return token + " "
        if nucleus in words.FUNCTIONS or nucleus.startswith((r"\operatorname", *words.BRACES)):
            return " "
        help = r"remove it, or write \underset{below}{symbol}"
        raise self.error(rf"{token} must follow an operator such as \sum", help)

    def argument(self, count: int = 1, at: int | None = None) -> str:
        """One of the `count` arguments of the command at `at`, without braces."""
        if plain := _PLAIN_ARGUMENT.match(self.source, self.position):
            self.position = plain.end()
            self.start = self.position - 1
            return plain[1] or plain[2]
        if at is None:
            at = self.start
        while (token := self.raw_token()) in self.macros:
            self.expand(token, grouped=True)
        if token == "{":
            return self.group()
        if token in _NO_ARGUMENT:
            raise self.missing_argument(count, at)
        self.descend()
        tex = self.atom(token)
        self.depth -= 1
        return tex

    def group(self) -> str:
        """The math between the { just read and its }."""
        at = self.start
        tex = self.row()
        if self.ending == "}":
            return tex
        self.closing(at)
        if not self.ending:
            raise self.error("this { is never closed", "add a }", at)
        raise self.unexpected(self.ending)

    def rest(self) -> str:
        """What a switch such as \\bf acts on: all up to the end of the group or cell."""
        self.descend()
        tex = self.atoms()
        self.depth -= 1
        if self.ending in _INFIX:
            raise self.error(f"{self.ending} can't follow a switch", r"write \frac{…}{…}")
        self.position = self.start
        return tex

    def optional(self) -> str:
        """An argument in square brackets, if one comes next."""
        if not self.take("["):
            return ""
        start, end = self.start, self.closing(self.start)
        inside = self.source[start + 1 : end]
        self.source = self.source[:start] + "{" + inside + "}" + self.source[end + 1 :]
        tex = self.row()
        if self.ending != "}":
            raise self.error("this [ is never closed", "add a ]", start)
        if r"\begin{" in tex:
            raise self.error("rows can't stand in square brackets here", "use one line", start)
        tex = tex.strip() if tex.strip().isalnum() or tex.isspace() else tex
        return f"[{tex}]" if tex.isalnum() else f"[{{{tex}}}]" if tex else ""

    def unexpected(self, token: str) -> FormulaError:
        rule, message, help = explain(token, [*self.known, *self.macros])
        return self.error(message, help, rule=rule)
