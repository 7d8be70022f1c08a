"""Words inside a formula: `\\text` and its kin."""

import re
import unicodedata

from qbank.formula import quantities
from qbank.formula.grammar import Handlers, Parser
from qbank.formula.vocabulary import ESCAPES, SPACES, SYNONYMS, commands

# One run of text in canonical TeX: the name of its command, and its escaped content. With the
# backslash outside the group, a search for it skips ahead several times as fast.
TEXT_RUN = r"\\(text(?:bf|it|tt|sf)?)\{((?:[^\\{}]|\\text[a-z]+\{\}|\\.)*)\}"

_FONTS = {
    **dict.fromkeys(commands("text mbox hbox textrm textnormal textup"), r"\text"),
    **dict.fromkeys(commands("textit emph textsl"), r"\textit"),
    **{font: font for font in commands("textbf texttt textsf")},
}
_SWITCHES = {
    **dict.fromkeys(commands("rm rmfamily normalfont upshape"), r"\text"),
    **dict.fromkeys(commands("it em itshape"), r"\textit"),
    **dict.fromkeys(commands("bf bfseries"), r"\textbf"),
    **dict.fromkeys(commands("tt ttfamily"), r"\texttt"),
    **dict.fromkeys(commands("sf sffamily"), r"\textsf"),
}
_NAMED_ESCAPES = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_ESCAPE = str.maketrans({escape[1]: escape for escape in ESCAPES} | _NAMED_ESCAPES)
_NAMES = """
    ss ß  ae æ  AE Æ  oe œ  OE Œ  o ø  O Ø  aa å  AA Å  l ł  L Ł  S §  P ¶  pounds £  euro €
    texteuro €  textdegree °  textmu µ  textperthousand ‰  copyright ©  dots …  ldots …
    textendash –  textemdash —  textless <  textgreater >  textbar |  textunderscore _
    textbackslash \\  textasciitilde ~  textasciicircum ^
""".split()  # noqa: SIM905
_CHARACTERS = {"\\" + name: char for name, char in zip(_NAMES[::2], _NAMES[1::2], strict=True)}
_CHARACTERS |= {escape: escape[1] for escape in ESCAPES}
_ACCENTS = {
    "\\" + name: mark
    for name, mark in zip(
        "`'^~=u.\"rHvc",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        strict=True,
    )
}
_LIGATURES = (("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("`", "‘"), ("'", "’"))
_SPECIAL = re.compile(r"(\\[A-Za-z]+)[ \t\r\n]*|\\.?|[{}$%#&^_~]|\Z", re.DOTALL)

TEXT_COMMANDS = frozenset({*_SWITCHES, *_CHARACTERS, *_ACCENTS, r"\("})


def unescape(content: str) -> str:
    """The characters that the content of a canonical run of text stands for."""
    if "\\" not in content:
        return content
    return re.sub(r"(\\text[a-z]+)\{\}|\\.", lambda m: _CHARACTERS[m[1] or m[0]], content)


class _Runs:
    """Text in one font after another, with math in between (whose font is empty)."""

    def __init__(self) -> None:
        self.runs: list[tuple[str, str]] = []

    def add(self, font: str, content: str) -> None:
        if font and self.runs and self.runs[-1][0] == font:
            content = self.runs.pop()[1] + content
        if content:
            self.runs.append((font, content))

    def tex(self) -> str:
        pieces = [_write(font, content) if font else content for font, content in self.runs]
        if len(pieces) == 1 and self.runs[0][0]:
            return pieces[0]
        return "{" + "".join(pieces) + "}"


def _write(font: str, content: str) -> str:
    if not content.isascii():
        content = unicodedata.normalize("NFC", content)
    if "  " in content:
        content = re.sub("  +", " ", content)
    return f"{font}{{{content.translate(_ESCAPE)}}}"


def _text(parser: Parser, command: str) -> str:
    runs = _Runs()
    _argument(parser, _FONTS[command], runs)
    return runs.tex()


def _argument(parser: Parser, font: str, runs: _Runs) -> None:
    at = parser.start
    while (token := parser.raw_token()) in parser.macros:
        parser.expand(token, grouped=True)
    if token == "{":
        _group(parser, font, runs)
    elif token.isalnum():
        runs.add(font, token)
    else:
        raise parser.missing_argument(1, at)


def _group(parser: Parser, font: str, runs: _Runs) -> None:
    at = parser.start
    parser.descend()
    while True:
        match = _SPECIAL.search(parser.source, parser.position)
        assert match
        runs.add(font, _words(parser, match.start(), font))
        token = match[1] or match[0]
        parser.start, parser.position = match.start(), match.start() + len(token)
        if token == "}":
            parser.depth -= 1
            return
        if not token:
            raise parser.error("this { is never closed", "add a }", at)
        if token in parser.macros:
            parser.expand(token)
        elif token in _SWITCHES:
            font = _combine(parser, font, _SWITCHES[token])
            parser.position = match.end()
        elif token in _CHARACTERS:
            runs.add(font, _CHARACTERS[token])
            parser.position = match.end()
        else:
            _markup(parser, token, font, runs)


def _words(parser: Parser, end: int, font: str) -> str:
    """The source up to `end`, which holds no markup."""
    words = parser.source[parser.position : end]
    if not words.isprintable():
        for index, char in enumerate(words):
            if not char.isprintable() and char not in "\t\r\n\xa0\u2009\u202f\u200c\u200d":
                parser.start = parser.position + index
                parser.position = parser.start + 1
                raise parser.unexpected(char)
        words = re.sub(r"\s", " ", words)
    if font != r"\texttt":
        for typed, char in _LIGATURES:
            words = words.replace(typed, char)
    return words


def _markup(parser: Parser, token: str, font: str, runs: _Runs) -> None:
    token = SYNONYMS.get(token, token)
    if token == "{":
        _group(parser, font, runs)
    elif token in _FONTS:
        inner = font if token in (r"\text", r"\mbox") else _combine(parser, font, _FONTS[token])
        _argument(parser, inner, runs)
    elif token in ("$", r"\("):
        at = parser.start
        tex = parser.row()
        if parser.ending != ("$" if token == "$" else r"\)"):
            help = r"close it before the text ends, or write \$ for a dollar sign"
            raise parser.error(f"this {token} is never closed", help, at)
        runs.add("", "{" + tex + "{}}")
    elif token in quantities.HANDLERS:
        runs.add("", parser.atom(token))
    elif token in ("~", "\\ "):
        runs.add(font, " ")
    elif token in SPACES:
        runs.add("", token + " ")
    elif token in _ACCENTS:
        runs.add(font, _accented(parser, token))
    elif token in ("^", "_"):
        escape = r"\_" if token == "_" else r"\^{}"
        help = f"write {escape} for the character, or close the text before the math"
        raise parser.error(f"{token} can't stand in text", help)
    elif token in ("%", "#", "&", "\\"):
        raise parser.error(f"{token} can't stand in text", f"write \\{token}")
    else:
        error = parser.unexpected(token)
        if error.rule == "math-unknown-command":
            raise error
        help = f"close the text before it, or write ${parser.typed_at(parser.start)}$"
        raise parser.error(f"{token} can't stand in text", help)


def _combine(parser: Parser, outer: str, inner: str) -> str:
    if r"\text" not in (outer, inner) and outer != inner:
        message = "MathJax can't show two text styles at once"
        raise parser.error(message, f"keep either {outer} or {inner}", rule="math-misprint")
    return inner


def _accented(parser: Parser, accent: str) -> str:
    match = re.compile(r"\s*(?:([A-Za-z])|\{([A-Za-z]?)\})").match(parser.source, parser.position)
    letter = (match[1] or match[2]) if match else ""
    char = unicodedata.normalize("NFC", letter + _ACCENTS[accent]) if letter else accent[1]
    if not match or len(char) > 1 or not (letter or char in "^~"):
        raise parser.error(f"{accent} needs a letter that takes it", "type the letter itself")
    parser.position = match.end()
    return char


def _boxed_text(parser: Parser, _: str) -> str:
    runs = _Runs()
    _argument(parser, r"\text", runs)
    return rf"\boxed{{{runs.tex()}}}"


def _tag(parser: Parser, _: str) -> str:
    bare = parser.take("*")
    runs = _Runs()
    runs.add(r"\text", "" if bare else "(")
    _argument(parser, r"\text", runs)
    runs.add(r"\text", "" if bare else ")")
    if parser.numbering:
        parser.tag += runs.tex()
        return " "
    # Wherever it is typed, a tag ends its cell.
    return parser.rest().strip() + r"\qquad" + runs.tex()


HANDLERS: Handlers = {
    **dict.fromkeys(_FONTS, _text),
    r"\fbox": _boxed_text,
    r"\tag": _tag,
}
