"""A bank's own commands."""

import re
from collections.abc import Mapping

from qbank.formula.advice import explain
from qbank.formula.errors import FormulaError
from qbank.formula.parser import known_commands
from qbank.formula.scanner import Macro
from qbank.formula.units import Notation, is_unit_command
from qbank.formula.vocabulary import MAX_LENGTH, commands

_BODY_TOKEN = re.compile(r"\\[A-Za-z]+|\\.?|#[1-9]?|[{}%]", re.DOTALL)
_RESERVED = commands("begin end left right middle")


class Macros:
    """Definitions by name, without the backslash. `check_macro` says whether one is sound."""

    def __init__(self, definitions: Mapping[str, str], notation: Notation | None = None) -> None:
        self.notation = notation or Notation()
        self.by_command = {"\\" + name: _compile(body) for name, body in definitions.items()}


def _compile(body: str) -> Macro:
    pieces: list[str | int] = []
    arity = done = 0
    for token in _BODY_TOKEN.finditer(body):
        if token[0][0] == "#" and len(token[0]) == 2:
            number = int(token[0][1])
            pieces += body[done : token.start()], number - 1
            arity, done = max(arity, number), token.end()
    return Macro(body, arity, (*pieces, body[done:]))


def check_macro(name: str, macros: Macros) -> None:
    """Raise FormulaError for a bad name or body; its offset points into the body.

    A body may be a fragment, such as `\\left(`, so its grammar is checked where it is used.
    """
    command = "\\" + name
    if not (name.isascii() and name.isalpha()):
        help = "use only the letters a to z and A to Z, without the backslash"
        raise FormulaError("math-macro", f"'{name}' can't be the name of a macro", help)
    if command in _RESERVED:
        raise FormulaError("math-macro", f"{command} can't be redefined", "choose another name")
    macro = macros.by_command[command]
    if len(macro.body) > MAX_LENGTH:
        message = f"{command} is longer than {MAX_LENGTH} characters"
        raise FormulaError("math-limit", message, "shorten it")
    _check_tokens(command, macros)
    for index in range(macro.arity):
        if index not in macro.pieces:
            message = f"{command} uses #{macro.arity} but not #{index + 1}"
            raise FormulaError("math-macro", message, "number the arguments from #1, with no gap")
    if _uses_itself(command, macros):
        help = "define it without itself, or give it another name"
        raise FormulaError("math-macro", f"{command} is defined in terms of itself", help)


def _check_tokens(command: str, macros: Macros) -> None:
    opened: list[int] = []
    for match in _BODY_TOKEN.finditer(macros.by_command[command].body):
        token = match[0]
        if token == "{":
            opened.append(match.start())
        elif token == "}" and opened:
            opened.pop()
        elif token in ("}", "%", "#") or (
            token[0] == "\\"
            and token not in macros.by_command
            and token not in known_commands()
            and not is_unit_command(token, macros.notation)
        ):
            fault = explain(token, [*known_commands(), *macros.by_command])
            raise FormulaError(*fault, match.start(), len(token))
    if opened:
        raise FormulaError("math-syntax", "this { is never closed", "add a }", opened[-1])


def _uses_itself(command: str, macros: Macros) -> bool:
    reached: set[str] = set()
    waiting = [command]
    while waiting:
        body = macros.by_command[waiting.pop()].body
        used = {token for token in _BODY_TOKEN.findall(body) if token in macros.by_command}
        waiting += used - reached
        reached |= used
    return command in reached
