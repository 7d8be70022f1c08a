"""Commands that stand for other text: how they are declared, and how they take arguments."""

import re
from dataclasses import dataclass, replace
from typing import Literal, assert_never

from qbank.importers.latex.tokens import GAP, Code, Stream, code, is_text, source_of, tokenise

NO_VALUE, TRUE, FALSE = "\\qb@NoValue", "\\BooleanTrue", "\\BooleanFalse"
_LENGTH = r"\s*[-+]?[0-9.,]*\s*(?:true\s*)?(?:pt|cm|mm|in|em|ex|bp|pc|sp|mu|fil+)"
DIMENSION = re.compile(rf"\s*=?(?:{_LENGTH}(?:\s*(?:plus|minus){_LENGTH})*)\s?")
_FACTOR = re.compile(r"\s*=?\s*[-+]?[0-9.]*\s*$")
_USED = re.compile(r"#([1-9])")
_SPECIFIER = re.compile(r"\s*[+!]?(?:([mosgvb]|d\(\))|O\{((?:[^{}]|\{[^{}]*\})*)\})\s*")


@dataclass(frozen=True, slots=True)
class Parameter:
    kind: Literal["mandatory", "optional", "star", "braced", "bracketed", "until", "skip", "length"]
    text: str = NO_VALUE
    """The default of an optional one; or what ends it, or is skipped."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Definition:
    body: tuple[str, ...]
    parameters: tuple[Parameter, ...] = ()
    is_final: bool = False
    """Its body is one of LaTeX's own commands, which is not looked up again."""

    @property
    def is_plain(self) -> bool:
        return all(parameter.kind == "mandatory" for parameter in self.parameters)


_KINDS = {
    "m": Parameter("mandatory"),
    "v": Parameter("mandatory"),
    "o": Parameter("optional"),
    "s": Parameter("star"),
    "g": Parameter("braced"),
    "d()": Parameter("bracketed"),
}


def specified(specification: str, environment: str = "") -> tuple[Parameter, ...] | None:
    """The parameters of `\\NewDocumentCommand`; None if some kind is not known here."""
    if specification == "length":
        return (Parameter("length"),)
    if _SPECIFIER.sub("", specification):
        return None
    kinds = _KINDS | {"b": Parameter("until", f"\\end{{{environment}}}")}
    return tuple(
        kinds[letter] if letter else Parameter("optional", default)
        for letter, default in _SPECIFIER.findall(specification)
    )


def counted_parameters(stream: Stream) -> tuple[Parameter, ...]:
    """The `[2][default]` of `\\newcommand`."""
    count, default = stream.option(), stream.optional()
    parameters = [_KINDS["m"]] * (int(count) if re.fullmatch("[0-9]", count) else 0)
    if default is not None:
        parameters[:1] = [Parameter("optional", source_of(default))]
    return tuple(parameters)


def delimited_parameters(stream: Stream) -> tuple[Parameter, ...]:
    """The `(#1,#2)` of `\\def`, up to the brace that opens its body."""
    parameters: list[Parameter] = []
    for token in stream.until("{", "", ""):
        if token[0] == "#":
            parameters.append(_KINDS["m"])
        elif token is not GAP and parameters[-1:] == [_KINDS["m"]]:
            parameters[-1] = Parameter("until", token)
        elif token.strip():
            parameters.append(Parameter("skip", token.strip()))
    return tuple(parameters)


def arguments_of(definition: Definition, stream: Stream) -> list[list[str]]:
    taken = (_argument(parameter, stream) for parameter in definition.parameters)
    return [argument for argument in taken if argument is not None]


def _argument(parameter: Parameter, stream: Stream) -> list[str] | None:
    match parameter.kind:
        case "mandatory":
            return stream.argument()
        case "optional":
            given = stream.optional()
            return tokenise(parameter.text) if given is None else given
        case "star":
            return [TRUE if stream.take("*") else FALSE]
        case "braced":
            return stream.argument() if stream.peek() == "{" else [NO_VALUE]
        case "bracketed":
            return stream.until(")") if stream.match(re.compile(r"\s*\(")) else [NO_VALUE]
        case "until" if parameter.text.startswith("\\end{"):
            return stream.environment(parameter.text[5:-1])
        case "until":
            return stream.until(parameter.text)
        case "skip":
            stream.match(re.compile(rf"\s*{re.escape(parameter.text)}"))
            return None
        case "length":
            if length := stream.match(DIMENSION):
                return [length]
            return [stream.match(_FACTOR) or "1", *stream.argument()]
        case _:
            assert_never(parameter.kind)


def substituted(body: tuple[str, ...], arguments: list[list[str]]) -> list[str]:
    def argument(number: str) -> list[str]:
        return arguments[int(number) - 1] if int(number) <= len(arguments) else []

    def filled(text: str) -> str:
        return _USED.sub(lambda used: source_of(argument(used[1])), text)

    result: list[str] = []
    for token in body:
        if isinstance(token, Code):
            result.append(code(filled(token), filled(token.text), token.language, token.is_block))
        elif token.startswith("##"):
            result.append(token[token.count("#") // 2 :])
        else:
            result += argument(token[1]) if token[0] == "#" and len(token) == 2 else [token]
    return result


def as_source(command: str, definition: Definition) -> str | None:
    """For a document that TeX compiles; None if it has no simple spelling."""
    body, count = source_of(definition.body).strip(), len(definition.parameters)
    if definition.is_final:
        return f"\\let{command}{body}"
    if definition.is_plain:
        return f"\\def{command}{''.join(f'#{n + 1}' for n in range(count))}{{{body}}}"
    first, *others = definition.parameters
    if first.kind == "optional" and replace(definition, parameters=tuple(others)).is_plain:
        return f"\\let{command}\\relax\\newcommand{command}[{count}][{first.text}]{{{body}}}"
    return None


def without_gaps(tokens: list[str]) -> list[str]:
    return [token for token in tokens if not (token is GAP or (is_text(token) and token.isspace()))]
