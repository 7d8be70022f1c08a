"""LaTeX as a stream of tokens."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

COMMAND = re.compile(r"\\(?:[^\W\d_]|@)+")
STARTS_QUESTION = {"\\question", "\\titledquestion", "\\bonusquestion", "\\bonustitledquestion"}
_OPTIONS = r"(?:\[((?:[^\[\]{}]|\{(?:[^{}]|\{[^{}]*+\})*+\}){0,1000}+)\])?"
_BRACED = r"\{(?P<braced>(?:[^{}\n]|\{[^{}\n]{0,500}+\}){0,2000}+)\}"
_INLINE = re.compile(
    rf"\*?{_OPTIONS}{_OPTIONS}(?:{_BRACED}|(?P<fence>[^\w\s{{}}\\])(?P<code>.{{0,2000}}?)(?P=fence))"
)
_LANGUAGE_FIRST = re.compile(_OPTIONS + r"\{[\w+#-]+\}")
_LISTING_START = re.compile(rf"[ \t]*{_OPTIONS}{_OPTIONS}(?:\{{([\w+#-]*)\}})?")


class Gap(str):
    """The space after a command's name, which TeX skips."""


class Located(str):
    """A command, with its place."""

    path: Path | None = None
    line = 1


class Code(str):
    """Verbatim text. The token itself is its source, with the command or environment."""

    text = language = ""
    is_block = False


class Formula(str):
    """Between `\\(` and `\\)`, or `\\[` and `\\]`."""


class Picture(str):
    """The source of a drawing."""


class Unit(str):
    """A unit's command where siunitx reads it, which no definition of the paper's reaches."""


class Unread(Located):
    """The body of a document, which is read once the preamble has said what is verbatim."""


GAP = Gap(" ")


@dataclass(slots=True)
class Verbatim:
    """What a document reads as it stands."""

    commands: set[str] = field(
        default_factory=lambda: {"\\verb", "\\Verb", "\\lstinline", "\\mintinline"}
    )
    environments: dict[str, str] = field(
        default_factory=lambda: dict.fromkeys(
            ("verbatim", "verbatim*", "Verbatim", "BVerbatim", "lstlisting", "minted"), ""
        )
    )
    """With the language of each."""
    fences: str = ""
    """Single characters that enclose code."""


class Stream:
    def __init__(self, tokens: Iterable[str]) -> None:
        self.waiting = list(tokens)[::-1]

    def __bool__(self) -> bool:
        return bool(self.waiting)

    def next(self) -> str:
        return self.waiting.pop() if self.waiting else ""

    def peek(self) -> str:
        """The next token that is no space."""
        at = self._past_spaces()
        return self.waiting[at] if at >= 0 else ""

    def _past_spaces(self) -> int:
        at = len(self.waiting) - 1
        while at >= 0 and self.waiting[at].isspace() and self.waiting[at].count("\n") < 2:
            at -= 1
        return at

    def rest(self) -> list[str]:
        rest, self.waiting = self.waiting[::-1], []
        return rest

    def push(self, tokens: list[str]) -> None:
        self.waiting += reversed(tokens)

    def take(self, wanted: str) -> bool:
        """Skip `wanted`, and any space before it, if it comes next."""
        at = self._past_spaces()
        if found := at >= 0 and self.waiting[at] == wanted:
            del self.waiting[at:]
        return found

    def match(self, pattern: re.Pattern[str]) -> str:
        """Skip and return the start of the next text, as far as it fits the pattern."""
        at = self._past_spaces()
        found = pattern.match(self.waiting[at]) if at >= 0 else None
        if not (found and found[0]):
            return ""
        self.waiting[at:] = filter(None, [found.string[found.end() :]])
        return found[0]

    def until(self, closer: str, opener: str = "{", balance: str = "}") -> list[str]:
        """Up to the matching `closer`, which is skipped. It may be a character within a text."""
        taken: list[str] = []
        depth = 0
        while (token := self.next()) and (depth or token != closer):
            if not depth and closer in token and is_text(token):
                before, _, after = token.partition(closer)
                self.push([after] if after else [])
                return [*taken, before] if before else taken
            depth += (token == opener) - (token == balance)
            taken.append(token)
        return taken

    def environment(self, name: str) -> list[str]:
        return self.until(f"\\end{{{name}}}", f"\\begin{{{name}}}", f"\\end{{{name}}}")

    def optional(self) -> list[str] | None:
        return self.until("]") if self.take("[") else None

    def argument(self) -> list[str]:
        while self.waiting and self.waiting[-1].isspace():
            self.next()
        if self.take("{"):
            return self.until("}")
        token = "" if self.peek() == "}" else self.next()
        if is_text(token) and len(token := token.lstrip()) > 1:
            self.push([token[1:]])
            return [token[0]]
        return [token] if token else []

    def word(self) -> str:
        """An argument that is a name or a setting."""
        return source_of(self.argument()).strip()

    def option(self) -> str:
        return source_of(self.optional() or []).strip()


def is_text(token: str) -> bool:
    return type(token) is str and token[:1] not in "\\#"


@cache
def _pattern(fences: str) -> re.Pattern[str]:
    signs = r"{}\[\]&~$*\n" + re.escape(fences)
    return re.compile(
        r"%[^\n]*+(?:\n[ \t]*+(?!\n))?"
        r"|\\(?P<edge>begin|end)\s*+\{(?P<name>[^{}\\#]*+)\}"
        r"|(?P<command>\\(?:[^\W\d_]|@)++)(?P<gap>[ \t]*+(?:\n(?![ \t]*\n)[ \t]*+)?)"
        rf"|\\.?|\n[ \t]*+\n\s*+|#++[1-9]?|[{signs}]|[^\\%#{signs}]++",
        re.DOTALL,
    )


def tokenise(
    source: str, verbatim: Verbatim | None = None, path: Path | None = None, line: int = 1
) -> list[str]:
    verbatim = verbatim or Verbatim()
    pattern = _pattern(verbatim.fences)
    tokens: list[str] = []
    at = counted = 0
    while found := pattern.match(source, at):
        start, at = found.span()
        token = found["command"] or found[0]
        if found["edge"]:
            token = f"\\{found['edge']}{{{found['name'].strip()}}}"
        if code := _code(token, found, verbatim):
            token, at = code, start + len(code)
        elif token == "\\begin{document}" and path and path.suffix not in (".sty", ".cls"):
            line += source.count("\n", counted, at)
            return [*tokens, token, located(Unread(source[at:] + " "), path, line)]
        elif path and (found["edge"] or found["command"]):
            line, counted = line + source.count("\n", counted, start), start
            token = located(Located(token), path, line)
        elif token[0] == "%":
            continue
        tokens += (token, GAP) if found["gap"] and not code else (token,)
    return tokens


def located(token: Located, path: Path | None, line: int) -> Located:
    token.path, token.line = path, line
    return token


def code(source: str, text: str, language: str = "", is_block: bool = False) -> Code:
    token = Code(source or " ")
    token.text, token.language, token.is_block = text, language, is_block
    return token


def _code(token: str, found: re.Match[str], verbatim: Verbatim) -> Code | None:
    source, start = found.string, found.start()
    if found["edge"] == "begin" and (name := token[7:-1]) in verbatim.environments:
        return _listing(found, name, verbatim.environments[name])
    at = start + len(token)
    if token in ("\\url", "\\href", "\\path") or token in verbatim.commands:
        language = _LANGUAGE_FIRST.match(source, at) if token == "\\mintinline" else None
        inline = _INLINE.match(source, language.end() if language else at)
        if inline and (inline["braced"] is not None or token in verbatim.commands):
            return code(source[start : inline.end()], inline["braced"] or inline["code"] or "")
    elif len(token) == 1 and token in verbatim.fences:
        end = source.find(token, at, at + 500)
        if end > 0 and "\n" not in source[at:end]:
            return code(source[start : end + 1], source[at:end])
    return None


def _listing(found: re.Match[str], name: str, language: str) -> Code:
    source, closer = found.string, f"\\end{{{name}}}"
    head = found if name.startswith("verbatim") else _LISTING_START.match(source, found.end())
    assert head, "all of its pattern is optional"
    end = source.find(closer, head.end()) % (len(source) + 1)
    text = source[head.end() : end]
    if head is not found:
        language = language_in(head[1] or "") or head[3] or language
        # These drop what follows on the first line.
        text = text.partition("\n")[2] or text
    return code(source[found.start() : end + len(closer)], text, language, is_block=True)


def language_in(options: str) -> str:
    found = re.search(r"language\s*=\s*\{?(?:\[\w*\])?([\w+#]+)|^([\w+#]+)$", options)
    return (found[1] or found[2]).lower() if found else ""


def source_of(tokens: Iterable[str]) -> str:
    pieces: list[str] = []
    for token in tokens:
        if pieces and (token[:1].isalpha() or token[:1] == "@") and COMMAND.fullmatch(pieces[-1]):
            pieces.append(" ")
        pieces.append(token)
    return "".join(pieces)


def nesting(token: str) -> int:
    """1 if it opens a group or an environment, and -1 if it closes one."""
    if isinstance(token, Code | Picture):
        return 0
    return (token == "{" or token.startswith("\\begin{")) - (
        token == "}" or token.startswith("\\end{")
    )


def split(tokens: list[str], separators: Collection[str]) -> Iterator[tuple[str, list[str]]]:
    """Cut at the separators outside groups and environments. The first piece has none."""
    separator, piece, depth = "", list[str](), 0
    for token in tokens:
        if token in separators and depth <= 0:
            yield separator, piece
            separator, piece = token, []
        else:
            depth += nesting(token)
            piece.append(token)
    yield separator, piece


def key_values(source: str) -> dict[str, str]:
    """The settings of a list such as `lines=5, dots`."""
    pairs = (
        pair.partition("=") for pair in re.findall(r"(?:[^,{}]|\{(?:[^{}]|\{[^{}]*\})*\})+", source)
    )
    return {
        key.strip(): re.sub(r"(?s)^\{(.*)\}$", r"\1", value.strip())
        for key, _, value in pairs
        if key.strip()
    }
