"""Reading TeX token by token, expanding macros on the way, and placing errors."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from qbank.formula.errors import FormulaError
from qbank.formula.vocabulary import MAX_EXPANSIONS, MAX_LENGTH

_TOKEN = re.compile(r"[ \t\r\n]*(\\[A-Za-z]+|\\.|.|)", re.DOTALL)
_BRACKET = re.compile(r"\\.|[{}\]]", re.DOTALL)
_COMMAND_AT_END = re.compile(r"\\[A-Za-z]+\Z")


@dataclass(frozen=True, slots=True)
class Macro:
    body: str
    arity: int
    # The body cut at its parameters: text, or the index of an argument.
    pieces: tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class _Expansion:
    command: str
    start: int
    old_end: int
    new_end: int
    # For each copy of an argument: where it is now, where it was, and its length.
    copies: list[tuple[int, int, int]]


class Scanner:
    """`source` is rewritten as macros are met; `start` is where the latest token begins."""

    def __init__(self, source: str, macros: Mapping[str, Macro]) -> None:
        self.source = source
        self.macros = macros
        self.position = 0
        self.start = 0
        self._expansions: list[_Expansion] = []

    def raw_token(self) -> str:
        """The next command or character after any white space; empty at the end."""
        match = _TOKEN.match(self.source, self.position)
        assert match
        self.start, self.position = match.span(1)
        return match[1]

    def token(self) -> str:
        while (token := self.raw_token()) in self.macros:
            self.expand(token)
        return token

    def peek(self) -> str:
        position, start = self.position, self.start
        token = self.token()
        self.position, self.start = position, start
        return token

    def take(self, token: str) -> bool:
        """Pass over `token` if it comes next."""
        found = self.peek() == token
        if found:
            self.token()
        return found

    def closing(self, opening: int) -> int:
        """Where the group or optional argument that opens at `opening` closes."""
        opener = self.source[opening]
        closer = "}" if opener == "{" else "]"
        depth = 0
        for match in _BRACKET.finditer(self.source, opening + 1):
            if match[0] == closer and depth == 0:
                return match.start()
            depth += {"{": 1, "}": -1}.get(match[0], 0)
            if depth < 0:
                break
        raise self.error(f"this {opener} is never closed", f"add a {closer}", opening)

    def word(self, command: str, example: str) -> str:
        """An argument that is a name or a length, not math."""
        at = self.start
        if self.token() != "{":
            help = f"write it like {command}{{{example}}}"
            raise self.error(f"{command} needs an argument in braces", help, at)
        return self.enclosed()

    def enclosed(self) -> str:
        """The source between the bracket just read and its partner."""
        self.position = self.closing(self.start) + 1
        return self.source[self.start + 1 : self.position - 1].strip()

    def expand(self, command: str, *, grouped: bool = False) -> None:
        """Replace the macro just read, and its arguments, by its body."""
        start, macro = self.start, self.macros[command]
        arguments = [self._argument_span(command, start) for _ in range(macro.arity)]
        text = "{" if grouped else ""
        copies = []
        for piece in macro.pieces:
            if isinstance(piece, int):
                first, last = arguments[piece]
                copies.append((start + len(text), first, last - first))
                piece = self.source[first:last]
            # A command must not run into the letters that come after it.
            text += piece + " " if _COMMAND_AT_END.search(piece) else piece
            if len(text) > MAX_LENGTH:
                break
        text += "}" if grouped else ""
        self._splice(_Expansion(command, start, self.position, start + len(text), copies), text)
        if len(self._expansions) > MAX_EXPANSIONS or len(self.source) > MAX_LENGTH:
            message = f"macros expand past {MAX_LENGTH} characters or {MAX_EXPANSIONS} uses"
            help = "split the formula, and see that no macro uses itself"
            raise self.error(message, help, start, rule="math-limit")

    def replace(self, end: int, text: str) -> None:
        """Read `text` in place of the source from the latest token up to `end`."""
        self._splice(_Expansion("", self.start, end, self.start + len(text), []), text)

    def _splice(self, expansion: _Expansion, text: str) -> None:
        self.source = self.source[: expansion.start] + text + self.source[expansion.old_end :]
        self.position = expansion.start
        self._expansions.append(expansion)

    def _argument_span(self, command: str, at: int) -> tuple[int, int]:
        token = self.raw_token()
        if token == "{":
            self.enclosed()
            return self.start + 1, self.position - 1
        if token in ("", "}", "&", "^", "_", "\\\\", "\\end", "\\right"):
            raise self.missing_argument(self.macros[command].arity, at)
        return self.start, self.position

    def typed_at(self, at: int) -> str:
        match = _TOKEN.match(self.source, at)
        assert match
        return match[1]

    def missing_argument(self, count: int, at: int) -> FormulaError:
        command = self.typed_at(at)
        needs = "an argument" if count == 1 else f"{count} arguments"
        help = f"write {command}{'{…}' * count}"
        if command == "_":
            help += r" for a subscript, or \_ for an underscore"
        return self.error(f"{command} needs {needs}", help, at)

    def error(
        self,
        message: str,
        help: str,
        at: int | None = None,
        length: int = 0,
        rule: str = "math-syntax",
    ) -> FormulaError:
        """An error on the token at `at`, or the latest one, placed in what the author typed."""
        if at is None:
            at, length = self.start, self.position - self.start
        length = length or len(self.typed_at(at))
        inside = ""
        for expansion in reversed(self._expansions):
            if at >= expansion.new_end:
                at += expansion.old_end - expansion.new_end
            elif at >= expansion.start:
                for now, before, size in expansion.copies:
                    if now <= at < now + size:
                        at, length = before + at - now, min(length, now + size - at)
                        break
                else:
                    at, length = expansion.start, len(expansion.command)
                    if expansion.command:
                        inside = f" (in the macro {expansion.command})"
            elif at + length > expansion.start:
                length = expansion.start - at
        return FormulaError(rule, message + inside, help, at, max(length, 1))
