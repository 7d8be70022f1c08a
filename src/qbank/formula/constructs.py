"""Commands that take arguments or act on what follows them."""

import re

from qbank.formula import vocabulary as words
from qbank.formula.chemistry import read_chemistry
from qbank.formula.grammar import Handlers, Parser
from qbank.formula.symbols import BINARY, CAPITAL_GREEK, RELATIONS, SMALL_GREEK
from qbank.formula.text import TEXT_RUN

_POINTS = {"pt": 1, "mm": 2.85, "cm": 28.5, "in": 72.3, "em": 10, "ex": 4.3, "mu": 0.56}
_LENGTH = r"\s*([-+]?)\s*([0-9]+\.?[0-9]*|\.[0-9]+)\s*(pt|mm|cm|in|em|ex|mu)"
_RELATIONS = {*RELATIONS, *"=<>:"}
_BINARY = {*BINARY, *"+-*"}
_DELIMITER_SYNONYMS = {"<": r"\langle", ">": r"\rangle", "‖": r"\|"}
_NEGATED = {
    "=": r"\neq ",
    r"\in": r"\notin ",
    r"\exists": r"\nexists ",
    r"\implies": r"\;\not\Longrightarrow\;",
    r"\impliedby": r"\;\not\Longleftarrow\;",
    r"\iff": r"\;\not\Longleftrightarrow\;",
    "|": r"\nmid ",
}
_STACKED_ARROWS = {
    r"\xleftrightarrow": r"\longleftrightarrow",
    r"\xRightarrow": r"\Longrightarrow",
    r"\xLeftarrow": r"\Longleftarrow",
    r"\xLeftrightarrow": r"\Longleftrightarrow",
    r"\xmapsto": r"\longmapsto",
    r"\xrightleftharpoons": r"\rightleftharpoons",
}
_WRAPPERS = {
    r"\bra": r"\left\langle %s\right|",
    r"\ket": r"\left|%s\right\rangle ",
    r"\braket": r"\left\langle %s\right\rangle ",
    **dict.fromkeys(words.commands("ensuremath mathnormal smash mathclap"), "{%s}"),
}
# TeX's fonts for these alphabets hold other symbols where the missing letters would be.
_MISSING_LETTERS = {
    r"\mathbb": ("[a-z0-9]", "capital letters, and 1 by itself"),
    r"\mathcal": ("[a-z0-9]", "capital letters"),
    r"\mathscr": ("[a-z0-9]", "capital letters"),
    r"\mathfrak": ("(?!)", "Latin letters and digits"),
}
_ACCENT_FIRST = re.compile(
    r"(?:[\s{]|\\math[a-z]+\{)*\\(?:"
    + "|".join(name[1:] for name in words.ACCENTS)
    + r")\{.*[_^']",
    re.DOTALL,
)


def _arguments(parser: Parser, command: str, count: int) -> str:
    """The one or two arguments of the command just read, joined by }{."""
    at = parser.start

    def read() -> str:
        first = parser.argument(count, at)
        return first if count == 1 else first + "}{" + parser.argument(count, at)

    return parser.repeated(at, read) if command in words.REPEATED else read()


def _plain(parser: Parser, command: str) -> str:
    if command == r"\cfrac" and parser.peek() == "[":
        raise parser.error(r"\cfrac takes no [option] here", "remove the option")
    return command + "{" + _arguments(parser, command, words.ARGUMENT_COUNTS[command]) + "}"


def _braced(tex: str) -> str:
    # TeX drops the braces around a lone accented symbol, so its scripts would meet later ones.
    if "\\" in tex and _ACCENT_FIRST.match(tex) and not tex.endswith("{}"):
        tex += "{}"
    return "{" + tex + "}"


def _group(parser: Parser, _: str) -> str:
    return _braced(parser.group())


def _wrapper(parser: Parser, command: str) -> str:
    at = parser.start
    if command == r"\smash":
        parser.optional()
    tex = parser.argument(1, at)
    if command == r"\braket" and parser.peek() == "{":
        raise parser.error(r"\braket takes one argument", r"write \braket{a|b}")
    template = _WRAPPERS[command]
    return _braced(tex) if template == "{%s}" else template % tex


def _root(parser: Parser, command: str) -> str:
    at = parser.start
    if degree := parser.optional():
        return f"{command}{degree}{{{parser.repeated(at, lambda: parser.argument(1, at))}}}"
    return f"{command}{{{parser.argument(1, at)}}}"


def _arrow(parser: Parser, command: str) -> str:
    at = parser.start
    below = parser.repeated(at, parser.optional)
    above = parser.repeated(at, lambda: parser.argument(1, at))
    if command not in _STACKED_ARROWS:
        return f"{command}{below}{{{above}}}"
    arrow = rf"\overset{{{above}}}{{{_STACKED_ARROWS[command]}}}"
    return rf"\mathrel{{\underset{{{below[1:-1]}}}{{{arrow}}}}}" if below else arrow


def _font(parser: Parser, command: str) -> str:
    at = parser.start
    return _in_font(parser, command, _arguments(parser, command, 1), at)


def _font_switch(parser: Parser, command: str) -> str:
    at = parser.start
    return _in_font(parser, words.FONT_SWITCHES[command], parser.rest(), at)


def _in_font(parser: Parser, font: str, tex: str, at: int) -> str:
    tex = tex.lstrip()
    if font == r"\mathbb" and tex.rstrip() in ("1", "k"):
        return r"\mathbb{1}" if tex[0] == "1" else r"\Bbbk "
    if font in _MISSING_LETTERS and not (len(tex) == 1 and tex.isupper()):
        missing, present = _MISSING_LETTERS[font]
        for token in re.findall(rf"\\[A-Za-z]+|{missing}", tex):
            if token[0] != "\\" or token in CAPITAL_GREEK:
                message = f"{font} has only {present}; LaTeX would print a wrong symbol for {token}"
                help = f"keep the rest outside the braces, as in {font}{{R}}^n"
                raise parser.error(message, help, at, rule="math-misprint")
    if font == r"\mathfrak" and "I" in tex:
        # math-core prints a fraktur H for I.
        tex = re.sub(rf"{TEXT_RUN}|\\[A-Za-z]+|I", lambda m: r"{\Im}" if m[0] == "I" else m[0], tex)
    if font == r"\mathbf" and "\\" in tex:
        # \mathbf leaves small Greek letters as they are, though bold is meant.
        if tex.rstrip() in SMALL_GREEK:
            return rf"\boldsymbol{{{tex}}}"
        tex = re.sub(r"(?<!\\boldsymbol\{)\\[a-z]+", _bold_if_greek, tex)
    return font + _braced(tex)


def _bold_if_greek(match: re.Match[str]) -> str:
    return rf"\boldsymbol{{{match[0]}}}" if match[0] in SMALL_GREEK else match[0]


def _operator(parser: Parser, command: str) -> str:
    at = parser.start
    limits = command == r"\mathop" or parser.take("*")
    name = parser.argument(1, at)
    if command == r"\mathop":
        upright = re.fullmatch(r"\s*\\mathrm\{([^{}]*)\}\s*", name)
        if not upright:
            return rf"\mathop{{{name}}}"
        name = upright[1]
    if re.fullmatch(r" *[A-Za-z](?:[A-Za-z0-9 ]|\\,)*", name):
        return rf"\operatorname{'*' * limits}{{{name.replace(' ', '')}}}"
    if command != r"\mathop":
        name = name.replace("-", r"\text{-}") if re.fullmatch(r"[-A-Za-z0-9 ]+", name) else name
    operator = rf"\mathop{{\mathrm{_braced(name)}}}"
    return operator if limits else f"{{{operator}}}\\,"


def _delimiter(parser: Parser, command: str) -> str:
    at = parser.start
    braced = command in words.SIZES and parser.take("{")
    token = parser.token()
    token = _DELIMITER_SYNONYMS.get(token, token)
    if not token.isascii():
        token = parser.atom(token).rstrip()
    if token not in words.DELIMITERS or (braced and not parser.take("}")):
        if braced or token in ("{", "}"):
            help = rf"for a brace write {command}\{{ or {command}\}}"
        else:
            help = rf"write {command}(, {command}| or the like, or {command}. for none"
        raise parser.error(f"{command} must be followed by a bracket", help, at)
    if token == "." and command in words.SIZES:
        return "{}"
    return command + token + (" " if token[-1].isalpha() else "")


def _fenced(parser: Parser, command: str) -> str:
    at = parser.start
    tex, part = _delimiter(parser, command), parser.row()
    while parser.ending == r"\middle":
        # MathJax 2 can't find a \middle after \displaystyle or its like in the same group.
        tex += ("{" + part + "}" if "style" in part else part) + _delimiter(parser, parser.ending)
        part = parser.row()
    if parser.ending != r"\right":
        help = r"close it with \right), or \right. for no bracket, in the same group, cell and row"
        raise parser.error(r"this \left has no \right", help, at)
    return tex + part + _delimiter(parser, parser.ending)


def _not(parser: Parser, command: str) -> str:
    at = parser.start
    while (token := parser.token()) == r"\!":
        pass
    if not token.isascii():
        token = parser.atom(token).rstrip()
    if token in _NEGATED:
        return _NEGATED[token]
    if token not in _RELATIONS or token in (":", r"\ne", r"\neq", r"\notin"):
        help = r"write \not\equiv or the like; for logical negation write \neg"
        raise parser.error(r"\not must be followed by a relation", help, at)
    return f"{command}{token} "


def _dots(parser: Parser, _: str) -> str:
    following = parser.peek()
    return r"\cdots " if following in _BINARY or following in _RELATIONS else r"\ldots "


def length(parser: Parser, written: str) -> str:
    """A length in a form that every target reads; errors point at the latest token."""
    match = re.fullmatch(_LENGTH, written)
    if not match:
        help = "write a number and one of the units pt, mm, cm, in, em and ex, such as 2pt"
        raise parser.error(f"'{written}' is not a length", help)
    sign, size, unit = match[1].strip("+"), float(match[2]), match[3]
    if size * _POINTS[unit] > words.MAX_SPACE_POINTS:
        raise parser.error(f"{written} is wider than a page", "use less space", rule="math-limit")
    if unit == "mu":
        size, unit = size / 18, "em"
    return f"{sign}{round(size, 3):g}{unit}"


def _space(parser: Parser, command: str) -> str:
    if command in (r"\hspace", r"\mspace"):
        parser.take("*")
        written = parser.word(command, "1em")
    elif match := re.compile(_LENGTH).match(parser.source, parser.position):
        written, parser.position = match[0], match.end()
    else:
        raise parser.error(f"{command} needs a length", r"write \hspace{1em} or the like")
    return rf"\hspace{{{length(parser, written)}}}"


def _color(parser: Parser, command: str) -> str:
    at = parser.start
    name = parser.word(command, "red").lower().replace("grey", "gray")
    if name not in words.COLORS:
        help = "use one of " + ", ".join(words.COLORS)
        raise parser.error(f"unknown colour '{name}'", help, rule="math-unknown-command")
    tex = parser.rest() if command == r"\color" else parser.argument(2, at)
    # MathJax 2 colours one argument and the others the rest of the group; this suits all.
    colored = rf"{{\color{{{name}}}{_braced(tex)}}}"
    if tex.strip() in _RELATIONS:
        return r"\mathrel{" + colored + "}"
    return r"\mathbin{" + colored + "}" if tex.strip() in _BINARY else colored


HANDLERS: Handlers = {
    **dict.fromkeys(words.ARGUMENT_COUNTS, _plain),
    **dict.fromkeys(words.FONTS, _font),
    **dict.fromkeys(words.FONT_SWITCHES, _font_switch),
    **dict.fromkeys(words.SIZES, _delimiter),
    **dict.fromkeys(_WRAPPERS, _wrapper),
    **dict.fromkeys([r"\xrightarrow", r"\xleftarrow", *_STACKED_ARROWS], _arrow),
    **dict.fromkeys(words.commands("operatorname mathop"), _operator),
    **dict.fromkeys(words.commands("hspace mspace kern mkern hskip mskip"), _space),
    **dict.fromkeys(words.commands("color textcolor"), _color),
    "{": _group,
    r"\sqrt": _root,
    r"\left": _fenced,
    r"\not": _not,
    r"\dots": _dots,
    r"\ce": read_chemistry,
}
