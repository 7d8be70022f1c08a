"""LaTeX as a stream of tokens."""

import re
from collections.abc import Iterable

from qbank.importers.markup.texts import MATH

_COMMON = (
    r"(?P<comment>%[^\n]*+(?:\n[ \t]*+(?!\n))?)"
    r"|\\(?:begin|end)\s*+\{[^{}\\]*+\}|\\[^\W\d_]++[ \t]*+(?:\n(?![ \t]*\n)[ \t]*+)?|\\.?"
    r"|\n[ \t]*+\n\s*+|[{}\[\]&~$*\n]|[^\\%{}\[\]&~$*\n]++"
)
VERBATIM = re.compile(
    r"\\verb\*?(?P<fence>[^A-Za-z\s*])(?P<code>[^\n]{0,2000}?)(?P=fence)"
    r"|\\begin\{(?P<listing>verbatim|lstlisting|minted)\}(?:\[[^\]\n]*\])?(?:\{\w+\})?"
    r"(?P<lines>(?:[^\\]++|\\(?!(?:begin|end)\{(?P=listing)\}))*+)\\end\{(?P=listing)\}"
    r"|\\(?P<link>url|href)\{(?P<address>[^{}\n]*)\}"
)
_IN_DOLLARS = r"\$(?:\\(?:text|mbox)\{[^{}]*+\}|[^$\\\n%]++|\\.|%[^\n]*+|\n(?![ \t]*\n))++\$"
TEXT_TOKEN = re.compile(f"{VERBATIM.pattern}|{MATH.pattern}|{_IN_DOLLARS}|{_COMMON}", re.DOTALL)
MATH_TOKEN = re.compile(_COMMON, re.DOTALL)
COMMAND = re.compile(r"\\[^\W\d_]+")
STARTS_QUESTION = {"\\question", "\\titledquestion", "\\bonusquestion", "\\bonustitledquestion"}


class Located(str):
    """A command that starts a question."""

    line = 1


class Stream:
    def __init__(self, tokens: Iterable[str]) -> None:
        self.waiting = list(tokens)[::-1]

    def __bool__(self) -> bool:
        return bool(self.waiting)

    def next(self) -> str:
        return self.waiting.pop() if self.waiting else ""

    def peek(self) -> str:
        return self.waiting[-1] if self.waiting else ""

    def rest(self) -> list[str]:
        rest, self.waiting = self.waiting[::-1], []
        return rest

    def push(self, tokens: list[str]) -> None:
        self.waiting += reversed(tokens)

    def take(self, wanted: str) -> bool:
        """Skip `wanted`, and any space before it, if it comes next."""
        at = len(self.waiting) - 1
        while at >= 0 and self.waiting[at].isspace() and self.waiting[at].count("\n") < 2:
            at -= 1
        if found := at >= 0 and self.waiting[at] == wanted:
            del self.waiting[at:]
        return found

    def until(self, closer: str, opener: str = "{", balance: str = "}") -> list[str]:
        """Up to the matching `closer`, which is skipped."""
        taken: list[str] = []
        depth = 0
        while (token := self.next()) and (depth or token != closer):
            depth += (token == opener) - (token == balance)
            taken.append(token)
        return taken

    def environment(self, name: str) -> list[str]:
        return self.until(f"\\end{{{name}}}", f"\\begin{{{name}}}", f"\\end{{{name}}}")

    def optional(self) -> list[str] | None:
        return self.until("]") if self.take("[") else None

    def argument(self) -> list[str]:
        while self.peek().isspace():
            self.next()
        if self.take("{"):
            return self.until("}")
        token = self.next().lstrip()
        if len(token) > 1 and token[0] not in "\\$":
            self.push([token[1:]])
            return [token[0]]
        return [token] if token else []


def tokenise(source: str, pattern: re.Pattern[str] = TEXT_TOKEN) -> list[str]:
    tokens: list[str] = []
    line, counted = 1, 0
    for found in pattern.finditer(source):
        token = found[0]
        if token[0] == "\\" and token[1:2].isalpha():
            if token.startswith(("\\begin ", "\\end ")):
                token = token.replace(" ", "", 1)
            if pattern is MATH_TOKEN and token[-1].isspace():
                tokens += token.rstrip(), " "
                continue
            token = token.rstrip()
            if token in STARTS_QUESTION:
                line, counted = line + source.count("\n", counted, found.start()), found.start()
                token = Located(token)
                token.line = line
        if token[0] != "%":
            tokens.append(token)
    return tokens


def source_of(tokens: Iterable[str]) -> str:
    pieces: list[str] = []
    for token in tokens:
        if pieces and token[:1].isalpha() and COMMAND.fullmatch(pieces[-1]):
            pieces.append(" ")
        pieces.append(token)
    return "".join(pieces)
