"""Expanding a document's own commands, conditionals, loops and `\\input`."""

import re

from qbank.formula.units import Notation, is_unit_command
from qbank.importers.latex import built_in, formulas
from qbank.importers.latex.conditions import Conditions, Verdict
from qbank.importers.latex.declarations import declare
from qbank.importers.latex.definitions import DIMENSION, Definition, arguments_of, substituted
from qbank.importers.latex.pictures import Pictures
from qbank.importers.latex.scope import Scope
from qbank.importers.latex.sources import Sources
from qbank.importers.latex.tokens import (
    GAP,
    STARTS_QUESTION,
    Code,
    Located,
    Stream,
    Unit,
    Unread,
    code,
    key_values,
    located,
    nesting,
    source_of,
    tokenise,
)
from qbank.importers.markup.elements import numeral, whole_number
from qbank.model.findings import QbankError

MAX_NESTING = 40
_NEVER_READ = {"exam", "automultiplechoice", "siunitx", "exam-randomizechoices", "comment"}
"""A copy of these beside the paper would take their meaning from the commands that qbank knows."""
_NUMERALS = {"\\arabic": "1", "\\value": "1", "\\alph": "a", "\\Alph": "A"}
_NUMERALS |= {"\\roman": "i", "\\Roman": "I"}
_IMPORTS = {"\\import", "\\subimport", "\\inputfrom", "\\subinputfrom", "\\subincludefrom"}
_LISTINGS = {"\\lstinputlisting", "\\verbatiminput", "\\VerbatimInput", "\\inputminted"}
_BARE_NAME = re.compile(r"\s*[^\s]+")
_REGISTER = re.compile(
    r"\\[A-Za-z]*(?:length|skip|sep|width|height|indent|margin|rule|rep|penalty)"
)
_ASSIGNMENT = re.compile(rf"{DIMENSION.pattern}|\s*=\s*-?[0-9]+\s")
_SWITCHES = ("bfseries", "itshape", "ttfamily", "em", "bf", "it", "tt")
_BEFORE_UNIT = {"\\si": 0, "\\unit": 0, "\\SI": 1, "\\qty": 1, "\\SIrange": 2, "\\qtyrange": 2}
"""How many numbers stand between the command and its unit."""
_RANGE = re.compile(r"([0-9]{1,4}),\.\.\.,([0-9]{1,4})")


class Expander:
    """What it gives holds no command of the document's own, and each formula as one token."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.scope = Scope()
        self.pictures = Pictures(self.scope, sources.job)
        self.conditions = Conditions(scope=self.scope, sources=sources, expanded=self.source)
        self.in_preamble = False
        self._depth = self._lists = 0

    def document(self) -> list[str]:
        return self.text(self.sources.tokens(self.sources.path))

    def source(self, tokens: list[str]) -> str:
        return source_of(self.text(tokens))

    def text(self, tokens: list[str]) -> list[str]:
        if self._depth > MAX_NESTING:
            raise QbankError(f"{self.sources.path}: commands nest too deep; simplify them")
        self._depth += 1
        stream, done = Stream(tokens), list[str]()
        while token := self.next(stream):
            if token in formulas.OPENERS:
                done += formulas.read(token, stream, self)
            elif token is not GAP:
                done.append((not self.in_preamble and self.pictures.take(token, stream)) or token)
        self._depth -= 1
        return done

    def next(self, stream: Stream, in_math: bool = False) -> str:
        """The next token that stands for itself."""
        scope = self.scope
        while token := stream.next():
            if isinstance(token, Unread):
                self.in_preamble = False
                stream.push(tokenise(token, self.sources.verbatim, token.path, token.line))
                continue
            if token[0] != "\\" or isinstance(token, Code | Unit):
                if token in ("{", "}"):
                    scope.enter() if token == "{" else scope.leave()
                return token
            own = scope.definitions.get(token)
            if token in _BEFORE_UNIT and not (own or token in scope.from_packages):
                _mark_units(stream, _BEFORE_UNIT[token])
                return token
            if own and own.is_final:
                token, own = own.body[0], None
                if token in scope.definitions and not scope.built_in(token, in_math):
                    return token
            elif own and in_math and formulas.stays_a_macro(token, scope, self.sources.job):
                return token
            if definition := own or scope.built_in(token, in_math):
                self._apply(token, definition, stream)
            elif not self._obeyed(token, stream, in_math):
                return token
        return ""

    def _apply(self, command: str, definition: Definition, stream: Stream) -> None:
        result = substituted(definition.body, arguments_of(definition, stream))
        self.sources.spend(sum(map(len, result)) + 5, command)
        _place_at(command, result)
        stream.push(result)

    def _obeyed(self, token: str, stream: Stream, in_math: bool) -> bool:
        if choice := self.conditions.choice(token, stream, in_math):
            self.sources.spend(len(choice[1]) + len(choice[2]), token)
            stream.push(self._chosen(*choice))
            return True
        return (
            declare(token, stream, self.scope, self.sources.verbatim)
            or self.pictures.set_up(token, stream, self.in_preamble)
            or self._loaded(token, stream)
            or self._computed(token, stream)
        )

    def _chosen(self, verdict: Verdict, yes: list[str], no: list[str]) -> list[str]:
        if isinstance(verdict, bool):
            return yes if verdict else no
        if verdict == "unknown":
            if self.scope.undecided > MAX_NESTING:  # It is a loop that only TeX can end.
                return ["\\qb@undecided"]
            return ["\\qb@undecided", "\\qb@startdoubt", *yes, *no, "\\qb@enddoubt"]
        key, paper = (yes, no) if verdict == "answers" else (no, yes)
        if no.count("\\newpage") > 1 and not source_of(key).strip("{} \n"):
            paper = paper if "\\includegraphics" in paper else ["\\qb@sparepage"]
        return ["\\qb@answersonly", "{", *key, "}", *paper]

    def _loaded(self, token: str, stream: Stream) -> bool:
        """What names a file."""
        sources = self.sources
        if token in ("\\documentclass", "\\LoadClass", "\\usepackage", "\\RequirePackage"):
            self.in_preamble |= token == "\\documentclass" and "\\begin{document}" in stream.waiting
            options, names = stream.option(), stream.word().split(",")
            loaded = (self._style(name.strip(), options, "lass" in token) for name in names)
            stream.push([piece for tokens in loaded for piece in tokens])
        elif token in ("\\input", "\\include", "\\subfile"):
            given = stream.argument() if stream.peek() == "{" else [stream.match(_BARE_NAME)]
            stream.push(self._input(self.source(given).strip()))
        elif token in _IMPORTS:
            stream.take("*")
            folder, name = (self.source(stream.argument()).strip() for _ in range(2))
            above = sources.folders[-1] if "sub" in token else ""
            sources.folders.append(f"{above}{folder.rstrip('/') or '.'}/")
            stream.push([*self._input(name), "\\qb@endimport"])
        elif token == "\\qb@endimport":
            sources.folders[1:] = sources.folders[1:-1]
        elif token == "\\graphicspath":
            sources.image_folders[1:] = re.findall(r"\{([^{}]*)\}", stream.word())[:20]
        elif token == "\\includegraphics":
            stream.take("*")
            options, name = (self.source(t or []) for t in (stream.optional(), stream.argument()))
            address = sources.image(name.strip())
            stream.push(["\\qb@image", code(options, options), code(address, address)])
        elif token in _LISTINGS:
            stream.push(self._listing(token, stream))
        else:
            return False
        return True

    def _style(self, name: str, options: str, is_class: bool) -> list[str]:
        base = name.rpartition("/")[2]
        self.scope.packages[base] = ",".join(filter(None, (self.scope.packages.get(base), options)))
        self.scope.from_packages |= built_in.PACKAGES.get(base, {})
        suffix = ".cls" if is_class else ".sty"
        if base in _NEVER_READ or not (path := self.sources.style(name, suffix)):
            return []
        self.pictures.own_packages.add(base)
        tokens = self.sources.tokens(path)
        return tokens[: tokens.index("\\endinput")] if tokens.count("\\endinput") == 1 else tokens

    def _input(self, name: str) -> list[str]:
        if path := self.sources.find(name):
            return self.sources.tokens(path)
        self.sources.miss(name)
        return ["\\qb@missinginput", code(name, name)]

    def _listing(self, command: str, stream: Stream) -> list[str]:
        options = key_values(stream.option())
        language = stream.word() if command == "\\inputminted" else options.get("language", "")
        name = self.source(stream.argument()).strip()
        if not (path := self.sources.find(name, [""])) or "linerange" in options:
            return ["\\qb@missinginput", code(name, name)]
        first, last = (options.get(end, "") for end in ("firstline", "lastline"))
        lines = self.sources.text(path).split("\n")
        lines = lines[: whole_number(last, len(lines))][max(whole_number(first, 1) - 1, 0) :]
        return [code(command + name, "\n".join(lines), language.lower(), is_block=True)]

    def _computed(self, token: str, stream: Stream) -> bool:
        """The little of TeX's programming that papers use."""
        scope = self.scope
        if token in ("\\qb@startdoubt", "\\qb@enddoubt"):
            scope.undecided = max(0, scope.undecided + (1 if token == "\\qb@startdoubt" else -1))
        elif token in ("\\edef", "\\xdef") and (name := stream.word()):
            scope.define(
                name, Definition(body=tuple(self.text(stream.argument()))), token[1] == "x"
            )
        elif token == "\\xspace":
            following = stream.peek().lstrip()[:1]
            stream.push([] if following in ".,;:!?)'/-}" else [" "])
        elif token == "\\csname":
            stream.push(["\\" + self.source(stream.until("\\endcsname")).strip()])
        elif token == "\\expandafter":
            first, second = stream.argument(), stream.argument()
            if definition := scope.definitions.get("".join(second)):
                self._apply(second[0], definition, stream)
            elif second != ["\\csname"] or not self._computed(second[0], stream):
                stream.push(second if len(second) == 1 else ["{", *second, "}"])
            stream.push(first)
        elif token in _NUMERALS and stream.peek() == "{":
            name = stream.word()
            if name not in scope.counters:
                stream.push(["{", name or " ", "}"])
                return False
            stream.push([numeral(scope.counters[name], _NUMERALS[token])])
        elif token == "\\foreach":
            self._loop(stream)
        elif _REGISTER.fullmatch(token):
            return bool(stream.match(_ASSIGNMENT))
        elif token in ("\\begin{enumerate}", "\\end{enumerate}"):
            self._label_items(token, stream)
            return False
        elif token.startswith(("\\begin{", "\\end{")):
            return self._command_as_environment(token, stream)
        else:
            return False
        return True

    def _label_items(self, token: str, stream: Stream) -> None:
        """Give a list the label that the document has chosen for all of its level."""
        self._lists = max(0, self._lists + nesting(token))
        counter, known = "enum" + "i" * min(self._lists, 3), self.scope.definitions
        if token[1] == "b" and stream.peek() != "[":
            if f"\\label{counter}" in known:
                stream.push(tokenise(f"[label={{\\label{counter}}}]"))
            elif f"\\the{counter}" in known:
                stream.push(tokenise(f"[label={{\\the{counter}.}}]"))

    def _command_as_environment(self, token: str, stream: Stream) -> bool:
        """`\\begin{x}` is `\\x` in a group, and `\\end{x}` is `\\endx`."""
        name, known = token[token.index("{") + 1 : -1], self.scope.definitions
        is_switch = name in _SWITCHES or built_in.GENERAL.get(f"\\{name}") == ("", "")
        if not (is_switch or f"\\end{name}" in known):
            return False
        end = [f"\\end{name}", "}"] if f"\\end{name}" in known else ["}"]
        stream.push(["{", f"\\{name}"] if token[1] == "b" else end)
        return True

    def _loop(self, stream: Stream) -> None:
        name = stream.word()
        if not stream.match(re.compile(r"\s*in\s*")):
            stream.push(["\\qb@undecided"])
            return
        values = re.sub(r"\s*,\s*", ",", self.source(stream.argument()).strip())
        body, result = stream.argument(), list[str]()
        if ends := _RANGE.fullmatch(values):
            values = ",".join(map(str, range(int(ends[1]), int(ends[2]) + 1)))
        for value in values.split(",") if "..." not in values else ["\\qb@undecided"]:
            self.sources.spend(len(body) + 10, "\\foreach")
            result += ["{", "\\def", name, "{", *tokenise(value), "}", *body, "}"]
        stream.push(["\\qb@undecided"] if "..." in values else result)


def _mark_units(stream: Stream, numbers: int) -> None:
    options = stream.optional()
    tokens = [] if options is None else ["[", *options, "]"]
    for at in range(numbers + 1):
        if stream.peek() != "{":
            break
        inside = stream.argument()
        if at == numbers:
            inside = [Unit(t) if is_unit_command(t, Notation()) else t for t in inside]
        tokens += ["{", *inside, "}"]
    stream.push(tokens)


def _place_at(command: str, result: list[str]) -> None:
    """A question that a command of the paper's own starts is found where that is used."""
    if isinstance(command, Located) and command.path:
        for at, token in enumerate(result):
            if token in STARTS_QUESTION or token == "\\begin{questionmult}":
                result[at] = located(Located(token), command.path, command.line)
