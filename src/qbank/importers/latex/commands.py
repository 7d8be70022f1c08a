"""Expanding a LaTeX document's own commands, conditionals and `\\input`."""

import re
from dataclasses import dataclass
from pathlib import Path

from qbank.formula.errors import FormulaError
from qbank.formula.macros import Macros, check_macro
from qbank.importers.entry import ImportJob
from qbank.importers.files import beside, read_text
from qbank.importers.latex.tokens import (
    COMMAND,
    MATH_TOKEN,
    TEXT_TOKEN,
    Stream,
    source_of,
    tokenise,
)
from qbank.model.findings import QbankError

MAX_GROWTH = 50
"""How many times its size a document may grow by its commands and `\\input`."""
MAX_ADDED = 5_000_000
"""The most characters that this may add for one file."""
_STARTS_MATH = re.compile(
    r"\$.|\\[(\[].|\\begin\{(?!verbatim|lstlisting|minted)[^}]*\}.", re.DOTALL
)
_DEFINERS = {"\\newcommand", "\\renewcommand", "\\providecommand", "\\DeclareRobustCommand"}


@dataclass(frozen=True, slots=True)
class _Definition:
    body: str
    arity: int = 0
    default: str | None = None
    is_final: bool = False
    """Its body is one of LaTeX's own commands, which is not looked up again."""


class Expander:
    def __init__(self, path: Path, job: ImportJob) -> None:
        self.path = path
        self.job = job
        self.definitions: dict[str, _Definition] = {}
        self.allowance = 0
        self.image_folders = [""]
        self.included: set[Path] = set()

    def document(self) -> list[str]:
        return self._expanded(self._file(self.path), TEXT_TOKEN)

    def _formula(self, tex: str) -> str:
        """Commands that the bank has, or can be given, as `macros` stay in place."""
        if "%" not in tex and self.definitions.keys().isdisjoint(COMMAND.findall(tex)):
            return tex
        return source_of(self._expanded(tokenise(tex, MATH_TOKEN), MATH_TOKEN))

    def _file(self, path: Path) -> list[str]:
        source = read_text(path, self.job.encoding)
        if path not in self.included:
            self.allowance += len(source) + min(MAX_GROWTH * (len(source) + 2000), MAX_ADDED)
        self.included.add(path)
        self._spend(len(source) + 200, "\\input")
        return tokenise(source)

    def _spend(self, size: int, command: str) -> None:
        self.allowance -= size
        if self.allowance < 0:
            raise QbankError(f"{self.path}: {command} expands without end; simplify or remove it")

    def _expanded(self, tokens: list[str], pattern: re.Pattern[str]) -> list[str]:
        stream, done = Stream(tokens), []
        while token := stream.next():
            if pattern is TEXT_TOKEN and _STARTS_MATH.match(token):
                done.append(self._formula(token))
            elif token[0] != "\\":
                done.append(token)
            elif token == "\\ensuremath" and pattern is MATH_TOKEN:
                continue
            elif token in self.definitions and not (pattern is MATH_TOKEN and self._kept(token)):
                result = tokenise(self._applied(token, stream), pattern)
                (done.extend if self.definitions[token].is_final else stream.push)(result)
            elif not self._obeyed(token, stream):
                done.append(token)
        return done

    def _applied(self, command: str, stream: Stream) -> str:
        definition = self.definitions[command]
        arguments = []
        if definition.default is not None:
            given = stream.optional()
            arguments.append(definition.default if given is None else source_of(given))
        while len(arguments) < definition.arity:
            arguments.append(source_of(stream.argument()))
        pieces = re.split("(#[1-9])", definition.body)
        pieces[1::2] = ["".join(arguments[int(p[1]) - 1 : int(p[1])]) for p in pieces[1::2]]
        self._spend(sum(map(len, pieces)) + 10, command)
        return "".join(
            f"{piece} " if re.search(r"\\[A-Za-z]+$", piece[-50:]) else piece for piece in pieces
        )

    def _kept(self, command: str) -> bool:
        definition, name, macros = self.definitions[command], command[1:], self.job.macros
        body = re.sub(r"^\\ensuremath(?=\{)", "", definition.body).strip()
        if name in macros or not self.job.may_add_macros or definition.default is not None:
            return macros.get(name) == body and definition.default is None
        if not self.definitions.keys().isdisjoint(COMMAND.findall(body)):
            return False
        candidate = Macros({name: body})
        try:
            check_macro(name, candidate)
        except FormulaError:
            return False
        if fits := candidate.by_command[command].arity == definition.arity and bool(body):
            macros[name] = body
        return fits

    def _obeyed(self, token: str, stream: Stream) -> bool:
        """Carry out a definition, a conditional or an `\\input`."""
        if token in _DEFINERS or token in ("\\newenvironment", "\\renewenvironment"):
            self._define(token, stream)
        elif token == "\\DeclareMathOperator":
            star = "*" if stream.take("*") else ""
            name, text = source_of(stream.argument()), source_of(stream.argument())
            self.definitions[name] = _Definition(f"\\operatorname{star}{{{text}}}")
        elif token == "\\def":
            name, parameters = stream.next(), source_of(stream.until("{", "", ""))
            body = source_of(stream.until("}"))
            if re.fullmatch(r"(?:#[1-9])*\s*", parameters):
                self.definitions[name] = _Definition(body, parameters.count("#"))
        elif token == "\\let":
            self._let(stream)
        elif token in ("\\ifprintanswers", "\\iffalse", "\\iftrue"):
            yes, no = _branches(stream)
            self._spend(len(yes) + len(no), token)
            if token == "\\ifprintanswers":
                spare = no.count("\\newpage") > 1 and not source_of(yes).strip("{} \n")
                no = ["\\sparepage"] if spare and "\\includegraphics" not in no else no
                stream.push(["\\answersonly", "{", *yes, "}", *no])
            else:
                stream.push(yes if token == "\\iftrue" else no)
        elif token == "\\begin{comment}":
            stream.environment("comment")
        elif token == "\\graphicspath":
            self.image_folders += re.findall(r"\{([^{}]*)\}", source_of(stream.argument()))[:20]
        elif token in ("\\input", "\\include"):
            stream.push(self._input(source_of(stream.argument()).strip()))
        else:
            return False
        return True

    def _define(self, definer: str, stream: Stream) -> None:
        stream.take("*")
        name = source_of(stream.argument()).strip()
        arity = source_of(stream.optional() or "0").strip()
        default = stream.optional()
        definition = _Definition(
            source_of(stream.argument()),
            int(arity) if re.fullmatch("[0-9]", arity) else 0,
            None if default is None else source_of(default),
        )
        if definer.endswith("environment"):
            self.definitions[f"\\begin{{{name}}}"] = definition
            self.definitions[f"\\end{{{name}}}"] = _Definition(source_of(stream.argument()))
        elif definer != "\\providecommand" or name not in self.definitions:
            self.definitions[name] = definition

    def _let(self, stream: Stream) -> None:
        name, meaning = stream.next(), stream.next()
        if meaning.strip() == "=":
            meaning = stream.next()
        # The new name must not follow a later change of the old one.
        self.definitions[name] = self.definitions.get(meaning) or _Definition(
            meaning, is_final=True
        )

    def _input(self, name: str) -> list[str]:
        if path := beside(self.path, f"{name}.tex") or beside(self.path, name):
            return self._file(path)
        self.job.notes.append(f"{self.path}: \\input{{{name}}} is not in this file's folder")
        return ["\\missinginput", "{", name or " ", "}"]


def _branches(stream: Stream) -> tuple[list[str], list[str]]:
    branches: tuple[list[str], list[str]] = ([], [])
    depth = side = 0
    while (token := stream.next()) and (depth or token != "\\fi"):
        if token == "\\else" and not depth:
            side = 1
            continue
        opens = token.startswith("\\if") and token not in ("\\iff", "\\ifthenelse")
        depth += opens - (token == "\\fi")
        branches[side].append(token)
    return branches
