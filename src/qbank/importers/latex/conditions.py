"""Deciding TeX's conditionals, as far as the source alone can."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from qbank.importers.latex.definitions import NO_VALUE, TRUE, without_gaps
from qbank.importers.latex.scope import Scope
from qbank.importers.latex.sources import Sources
from qbank.importers.latex.tokens import Stream, source_of

Verdict = bool | Literal["answers", "no answers", "unknown"]
"""`answers`: true in the teacher's copy only."""

ANSWER_WORDS = (
    r"sol(?:utions?|ns?|s|ucion(?:es)?)?|ans(?:wers?)?|(?:answer)?key|l(?:oe|ö)sung(?:en)?"
    r"|corrige|correction|respuestas?|fasit|teacher|instructor"
)
_FOR_ANSWERS = re.compile(
    rf"(?P<hides>hide|no|without)?(?:\w*solutions?|(?:show|print|with|is)?(?:{ANSWER_WORDS}))"
    r"(?:mode|version|on)?|(?P<student>student\w*)",
    re.IGNORECASE,
)
_PRIMITIVES = {
    f"\\if{name}"
    for name in ("", "x", "num", "dim", "odd", "case", "cat", "defined", "csname", "true", "false")
}
_COMPARE = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_COMPARISON = re.compile(r"\s*(-?[0-9]{1,9})\s*([<=>])\s*(-?[0-9]{1,9})\s?")
_OF_ARGUMENT = re.compile(r"\\If(NoValue|Value|Boolean|Blank)(TF|T|F)")
_EQUALS = {"\\ifstrequal", "\\IfStrEq", "\\ifnumequal", "\\ifdefstring"}
_FLAGS = {"\\iftoggle", "\\ifbool"}
_EMPTY = {"\\ifblank", "\\ifstrempty"}
_UNDEFINED = {"\\@ifundefined", "\\ifcsundef", "\\ifundef"}
_OTHERS = {"\\ifthenelse", "\\IfFileExists", "\\@ifnextchar", "\\@ifstar"}
_WITH_ARGUMENTS = _EQUALS | _FLAGS | _EMPTY | _UNDEFINED | _OTHERS


@dataclass(frozen=True, slots=True, kw_only=True)
class Conditions:
    scope: Scope
    sources: Sources
    expanded: Callable[[list[str]], str]

    def choice(
        self, token: str, stream: Stream, in_math: bool
    ) -> tuple[Verdict, list[str], list[str]] | None:
        """The verdict and both branches; None if the token is no conditional."""
        if found := _OF_ARGUMENT.fullmatch(token):
            given = stream.word()
            wanted = {"Boolean": TRUE, "Blank": ""}.get(found[1], NO_VALUE)
            yes = stream.argument() if "T" in found[2] else []
            no = stream.argument() if "F" in found[2] else []
            return (given == wanted) != (found[1] == "Value"), yes, no
        if token in _WITH_ARGUMENTS:
            return self._of_arguments(token, stream)
        if not self._opens(token, stream):
            return None
        verdict = in_math if token == "\\ifmmode" else self._primitive(token, stream)
        return verdict, *self._branches(stream)

    def _opens(self, token: str, stream: Stream) -> bool:
        if not token.startswith("\\if") or token == "\\iff" or token in self.scope.definitions:
            return False
        is_known = token in _PRIMITIVES or token[3:] in (*self.scope.flags, "printanswers", "mmode")
        return is_known or (token not in _WITH_ARGUMENTS and stream.peek() != "{")

    def _branches(self, stream: Stream) -> tuple[list[str], list[str]]:
        branches: tuple[list[str], list[str]] = ([], [])
        depth = side = 0
        before = ""
        while (token := stream.next()) and (depth or token != "\\fi"):
            if token == "\\else" and not depth:
                side = 1
                continue
            depth += (before != "\\newif" and self._opens(token, stream)) - (token == "\\fi")
            branches[side].append(token)
            before = before if token.isspace() else token
        return branches

    def _flag(self, name: str, otherwise: Verdict = "unknown") -> Verdict:
        if found := _FOR_ANSWERS.fullmatch(name.replace("@", "")):
            return "no answers" if found["hides"] or found["student"] else "answers"
        return self.scope.flags.get(name, otherwise)

    def _is_defined(self, name: str) -> Verdict:
        return self._flag(name.removeprefix("if"), self.scope.knows(f"\\{name}"))

    def _primitive(self, token: str, stream: Stream) -> Verdict:
        if token in ("\\iftrue", "\\iffalse"):
            return token == "\\iftrue"
        if token == "\\ifdefined":
            return self._is_defined(stream.word()[1:])
        if token == "\\ifx":
            first, second = stream.word(), stream.word()
            if "undefined" in first + second:
                return _negated(self._is_defined((second if "undefined" in first else first)[1:]))
            one, other = (self.scope.definitions.get(name) for name in (first, second))
            if "\\empty" in (first, second) and (defined := one or other):
                return not defined.body
            return first == second or (one is not None and one == other)
        if token == "\\if":
            pair = stream.word(), stream.word()
            is_open = any(one in self.scope.definitions for one in pair)
            return "unknown" if is_open else pair[0] == pair[1]
        if token == "\\ifnum":
            return self._compared(stream)
        return "unknown" if token in _PRIMITIVES else self._flag(token[3:])

    def _compared(self, stream: Stream) -> Verdict:
        taken: list[str] = []
        while stream and len(taken) < 12 and stream.peek() not in ("\\else", "\\fi"):
            taken.append(stream.next())
            if taken.count("{") != taken.count("}") or taken[-1] == "\\value":
                continue
            if found := _COMPARISON.match(self.expanded(taken)):
                stream.push([rest] if (rest := found.string[found.end() :]) else [])
                verdict = _COMPARE[found[2]](int(found[1]), int(found[3]))
                return self._by_name(taken, found[2] + found[3], verdict)
        return "unknown"

    def _by_name(self, tokens: list[str], test: str, verdict: Verdict) -> Verdict:
        """`\\ifnum\\solutions=1` asks for the teacher's copy, whatever the command is set to."""
        named = self._flag("".join(without_gaps(tokens)[:1]).lstrip("\\"), True)
        if isinstance(named, bool):
            return verdict
        return _negated(named) if test.lower() in ("=0", "<1", "=false", "=no") else named

    def _of_arguments(self, token: str, stream: Stream) -> tuple[Verdict, list[str], list[str]]:
        verdict: Verdict
        if token in ("\\@ifnextchar", "\\@ifstar"):
            wanted = "*" if token == "\\@ifstar" else stream.word().replace("\\bgroup", "{")
            yes, no = stream.argument(), stream.argument()
            verdict = stream.take("*") if wanted == "*" else stream.peek().lstrip()[:1] == wanted
            return verdict, yes, no
        test = stream.argument()
        if token == "\\ifthenelse":
            verdict = self._if_then(Stream(test))
        elif token in _EQUALS:
            verdict = self._equal(test, stream.argument())
        elif token in _FLAGS:
            verdict = self._flag(source_of(test).strip())
        elif token in _EMPTY:
            verdict = not source_of(test).strip()
        elif token in _UNDEFINED:
            verdict = _negated(self._is_defined(source_of(test).strip("\\ ")))
        else:
            verdict = self.sources.find(self.expanded(test).strip()) is not None
        return verdict, stream.argument(), stream.argument()

    def _equal(self, one: list[str], other: list[str]) -> Verdict:
        first, second = self.expanded(one), self.expanded(other)
        is_open = "\\" in first + second and first != second and first and second
        return self._by_name(one, f"={second}", "unknown" if is_open else first == second)

    def _if_then(self, test: Stream) -> Verdict:
        verdict: Verdict
        is_negated = test.take("\\not") or test.take("\\NOT")
        if test.take("\\equal"):
            verdict = self._equal(test.argument(), test.argument())
        elif test.take("\\boolean"):
            verdict = self._flag(test.word())
        elif test.take("\\isempty"):
            verdict = not test.word()
        elif test.take("\\isundefined"):
            verdict = _negated(self._is_defined(test.word()[1:]))
        else:
            verdict = self._compared(test)
        if test.peek():
            return "unknown"
        return _negated(verdict) if is_negated else verdict


def _negated(verdict: Verdict) -> Verdict:
    if isinstance(verdict, bool):
        return not verdict
    if verdict == "unknown":
        return verdict
    return "no answers" if verdict == "answers" else "answers"
