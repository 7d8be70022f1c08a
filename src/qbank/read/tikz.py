"""A `tikz` under `figures`: its source with numbers filled in, and the file that goes with it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from qbank.formula.macros import Macros
from qbank.model.figures import TIKZ_FOLDER, Tikz, not_compiled
from qbank.model.findings import Finding, QbankError
from qbank.model.source import Span
from qbank.read import limits
from qbank.read.nodes.tree import Scalar
from qbank.read.outline import PartPath
from qbank.read.reader import Fill
from qbank.read.text.context import Mode, TextError
from qbank.read.text.scanner import HOLE

if TYPE_CHECKING:
    from qbank.read.vars.plan import Plan

# Comments, escapes and arrow tips such as <<->> are passed over.
_TOKEN = re.compile(rf"\\[^<]|<<-+(?![\w(. ])|{HOLE.pattern}|%.*|\(\$|\$")
_IN_NUMBER = re.compile(r"\\(?:SI|qty|num|ang)\w*(?:\[[^]]*\])?(?:\{[^{}]*\})?\{[^{}]*$")
_COMMAND = re.compile(r"\\[A-Za-z]+")
_NEIGHBOURHOOD = 60
_DECIMAL_COMMA = r"""\ifdefined\sisetup \sisetup{output-decimal-marker={,}}\fi
\pgfkeys{/pgf/number format/.cd, use comma, 1000 sep={\,}}"""


@dataclass(frozen=True, eq=False, kw_only=True)
class TikzSource:
    name: str
    span: Scalar
    part: PartPath
    plan: "Plan | None"
    root: Path
    preamble: str
    macros: Macros

    def line(self, number: int) -> Span:
        return line_of(self.span, number)

    def filled(self, fill: Fill | None) -> Tikz:
        """Raises TextError."""
        typed, done = self.span.value, 0
        pieces: list[str] = []
        for hole, mode in self._holes():
            before = typed[max(0, hole.start() - _NEIGHBOURHOOD) : hole.start()]
            after = typed[hole.end() : hole.end() + _NEIGHBOURHOOD]
            try:
                if fill is None:
                    raise TextError("vars-syntax", f"{hole[0]} needs vars", "add vars: above it")
                mode = "code" if _IN_NUMBER.search(before) else mode
                value = fill(self.part, hole[1], mode, before if mode == "math" else "", after)
            except TextError as error:
                error.offset, error.length = hole.start(), len(hole[0])
                raise
            pieces += typed[done : hole.start()], re.sub(r"(?<!\\)%", r"\\%", value)
            done = hole.end()
        source = "".join([*pieces, typed[done:]]).rstrip()
        definitions = self._definitions(source)
        content = "\0".join((self.preamble, definitions, source))
        name = f"{sha256(content.encode()).hexdigest()[:16]}.svg"
        return Tikz(path=self.root / TIKZ_FOLDER / name, definitions=definitions, source=source)

    def versions(self) -> list[Tikz]:
        holes, plan = [hole[1] for hole, _ in self._holes()], self.plan
        if not (holes and plan):
            return [self.filled(None)]
        from qbank.read.tikz_draws import outcomes
        from qbank.read.vars.expression import parse
        from qbank.read.vars.formats import split_hole
        from qbank.read.vars.randomizer import Filler

        shown = {name for hole in holes for name in parse(split_hole(hole)[0]).names}
        most = limits.TIKZ_VERSIONS
        found = outcomes(plan, shown, lambda draw: self.filled(Filler(plan, draw)), most)
        if found is None:
            message = f"the picture {self.name} can take over {most} sets of values, "
            message += "or they come from too many draws to list"
            help = "draw from fewer values, or show symbols and give the values in the text"
            raise QbankError(findings=[Finding("limit", message, self.span, help)])
        return found

    def fault(self) -> Finding | None:
        try:
            is_compiled = all(picture.path.is_file() for picture in self.versions())
        except QbankError as error:
            return error.findings[0]
        return None if is_compiled else not_compiled(self.span)

    def _holes(self) -> Iterator[tuple[re.Match[str], Mode]]:
        """A number outside a formula may be a coordinate, as may one in calc's `($…$)`."""
        opener = ""
        for token in _TOKEN.finditer(self.span.value):
            if token[1]:
                yield token, "math" if opener in ("$", r"\(") else "code"
            elif token[0] in ("$", "($", r"\(", r"\)"):
                opener = "" if opener else token[0]

    def _definitions(self, source: str) -> str:
        used: dict[str, str] = {}
        texts = [source, self.preamble]
        while texts:
            for command in (c for c in _COMMAND.findall(texts.pop()) if c not in used):
                if macro := self.macros.by_command.get(command):
                    arguments = "".join(f"#{at + 1}" for at in range(macro.arity))
                    used[command] = f"\\def{command}{arguments}{{{macro.body}}}"
                    texts.append(macro.body)
                elif symbol := self.macros.notation.units.get(command):
                    used[command] = f"\\ifdefined\\sisetup\\DeclareSIUnit{command}{{{symbol}}}\\fi"
                    texts.append(symbol)
        is_comma = self.macros.notation.decimal_mark == ","
        return "\n".join([*used.values(), _DECIMAL_COMMA] if is_comma else used.values())


def line_of(node: Scalar, number: int) -> Span:
    """Where a line of a value, counted from 1, is typed."""
    lines = node.value.split("\n")
    at = max(0, min(number, len(node.value.rstrip().split("\n"))) - 1)
    return node.within(len("\n".join(lines[:at])), len(lines[at]) + 1)
