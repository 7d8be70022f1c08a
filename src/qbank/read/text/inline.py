"""Styles and links, in text whose atoms have been taken out."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

from qbank.model.text import CodeBlock, Inline, Inlines, LineBreak, Link, Math, Styled
from qbank.read.text.context import TextContext
from qbank.read.text.scanner import Atom, AtomScanner, LinkEnd, StylesEnd
from qbank.read.text.styles import styled

ATOM = "\0"
"""Stands for the next atom. No YAML value can hold it."""
FENCED = "\1"
"""Stands for the next atom where that is a block of code."""
BREAK = "\2"
"""Stands for a line break."""

# `\*\**` and not `\*+`, so that a search can skip ahead.
_TOKEN = re.compile(r"(\0|\x02|\*\**|\[|\])")
_SPACES = re.compile(r"[ \t\n\x85\u2028\u2029]{2,}|[\t\n\x85\u2028\u2029]")
_BEFORE_A_WORD = " ([{\"'“‘„«¿¡—–-"
_MOST_OPEN = 8
_BRACKETS = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)
_EXTENSION = re.compile(r"\.[a-z]")
_C_TYPE = re.compile(r"\b(?:char|int|long|float|double|void) ?$")
_SHELL = re.compile(r"(?:\b(?:ls|rm|cp|mv|grep)(?: -\w+)*| -i?name) [\"']?$")
_OPERAND = re.compile(r"(?:\d|\b[b-z]|= \w+) $")
_ARITHMETIC = re.compile(r"^[\d.]+$| [-+/] ")
_STARRED_NAME = re.compile(r"(?:nix|NIX|args|argv|ptr)\W.*\w")
_LOOK_BACK = 80


class Scanned:
    """A text with a stand-in for each atom. Parsers take the atoms in reading order."""

    def __init__(self, source: str, context: TextContext) -> None:
        self.context = context
        self._found = AtomScanner(source, context, _parse_line).atoms()
        pieces: list[str] = []
        atoms, done = [], 0
        for start, end, atom in self._found:
            pieces += source[done:start], FENCED if type(atom) is CodeBlock else ATOM
            atoms.append(atom)
            done = end
        self.text = "".join(pieces) + source[done:]
        self.atoms = iter(atoms)

    def offset_as_typed(self, offset: int) -> int:
        for start, end, _ in self._found:
            if start >= offset:
                break
            offset += end - start - 1
        return offset


def _parse_line(source: str, context: TextContext) -> Inlines:
    scanned = Scanned(source.replace("\n", " "), context)
    return parse_inlines(scanned.text, scanned.atoms)


def parse_inlines(text: str, atoms: Iterator[Atom]) -> Inlines:
    text = text.strip()
    if "  " in text or not text.replace(ATOM, "").isprintable():
        text = _SPACES.sub(" ", text)
    if len(tokens := _TOKEN.split(text)) == 1:
        return (text,) if text else ()
    content: list[Inline] = []
    # Each `[` or run of stars that may yet be closed, by its place in `content`.
    opened: list[int] = []
    for index, token in enumerate(tokens):
        if not index % 2:
            content.append(token)
        elif token == ATOM:
            _add_atom(next(atoms), content, opened)
        elif token == BREAK:
            content.append(LineBreak())
        elif token[0] == "*":
            before = tokens[index - 1][-1:] or (tokens[index - 2][-1] if index > 1 else " ")
            after = tokens[index + 1][:1] or "".join(tokens[index + 2 : index + 3])[:1] or " "
            before, after = before.replace(BREAK, " "), after.replace(BREAK, " ")
            _add_stars(token, before, after + tokens[index + 1][1:2], content, opened)
        else:
            if token == "[":
                _open(content, opened)
            elif (bracket := _last("[", content, opened)) is not None:
                del opened[bracket]
            content.append(token)
    return _joined(content)


def _open(content: list[Inline], opened: list[int]) -> None:
    """Forgetting the oldest bounds both the nesting and the search for a partner."""
    opened.append(len(content))
    del opened[:-_MOST_OPEN]


def _last(sign: str, content: list[Inline], opened: list[int]) -> int | None:
    return next((i for i in reversed(range(len(opened))) if sign in str(content[opened[i]])), None)


def _take(which: int, content: list[Inline], opened: list[int]) -> Inlines:
    """Remove and return all that follows an opener."""
    inner = _joined(content[opened[which] + 1 :])
    del content[opened[which] + 1 :], opened[which + 1 :]
    return inner


def _add_atom(atom: Atom, content: list[Inline], opened: list[int]) -> None:
    if isinstance(atom, LinkEnd):
        bracket = _last("[", content, opened)
        if bracket is None:
            content.append(f"]({atom.url})")
        else:
            inner = _take(bracket, content, opened)
            content[-1] = Link(atom.url, inner or (atom.url,))
            # A link cannot hold a link.
            opened[:] = [at for at in opened[:-1] if content[at] != "["]
    elif isinstance(atom, StylesEnd):
        _add_styles(atom, content, opened)
    elif isinstance(atom, tuple):
        content += atom
    elif not isinstance(atom, CodeBlock):
        content.append(atom)


def _add_styles(end: StylesEnd, content: list[Inline], opened: list[int]) -> None:
    bracket = _last("[", content, opened)
    inner = () if bracket is None else _take(bracket, content, opened)
    if bracket is not None:
        opened.pop()
    if not inner:
        content.append(end.typed)
        return
    for style in reversed(end.styles):
        inner = (styled(style, inner),)
    content[-1] = inner[0]


def _add_stars(run: str, before: str, rest: str, content: list[Inline], opened: list[int]) -> None:
    """`before` is the character before the run, and `rest` the next one or two."""
    after = rest[0]
    closes = before not in " ([{" and not after.isdigit() and not (run == "*" and after.isalpha())
    while closes and 0 < len(run) <= 3 and (which := _last("*", content, opened)) is not None:
        opener = str(content[opened[which]])
        if {len(opener), len(run)} == {1, 2}:
            break
        at = opened[which]
        if stars_are_code(run, _as_typed(content[at - 1 : at]), _as_typed(content[at + 1 :]), rest):
            del opened[which]
            continue
        used = min(len(opener), len(run), 2)
        inner = _take(which, content, opened)
        content[-1], run = opener[used:], run[used:]
        if not content[-1]:
            opened.pop()
        content.append(Styled("strong" if used == 2 else "emphasis", inner))
    is_quoted = before == after and after in "'\""
    if 0 < len(run) <= 3 and before in _BEFORE_A_WORD and after not in " )]},;" and not is_quoted:
        _open(content, opened)
    content.append(run)


def _as_typed(nodes: list[Inline]) -> str:
    return "".join(node if isinstance(node, str) else "x" for node in nodes)


def stars_are_code(run: str, before: str, inner: str, rest: str) -> bool:
    """Whether the stars around `inner` are those of `*.*`, `(*p)*2` or `*p = a*(b)`."""
    before = before[-_LOOK_BACK:]
    depths = list(accumulate(_BRACKETS[bracket] for bracket in re.findall(r"[][(){}]", inner)))
    if depths and min(depths) < 0 and before.count("(") > before.count(")"):
        return True
    if (depths and depths[-1] > 0 and rest[0] in ")]}") or inner[:1] == inner[-1:] == "/":
        return True
    return run == "*" and bool(
        not inner.strip("./?")
        or _EXTENSION.match(inner)
        or _EXTENSION.match(rest)
        or inner[0] == rest[0] == "-"
        or _STARRED_NAME.match(inner)
        or (rest[0] == "(" and " " in inner)
        or _SHELL.search(before)
        or (_OPERAND.search(before) and _ARITHMETIC.search(inner))
        or (_C_TYPE.search(before) and " " in inner and _C_TYPE.search(inner[-_LOOK_BACK:]))
    )


def _joined(content: Iterable[Inline]) -> Inlines:
    """With neighbouring prose merged, and no space beside displayed math."""
    merged: list[Inline] = []
    prose, after_display = "", False
    for node in content:
        if type(node) is str:
            prose += node.lstrip() if after_display and not prose else node
            continue
        after_display = type(node) is Math and node.display
        if prose := prose.rstrip() if after_display else prose:
            merged.append(prose)
            prose = ""
        merged.append(node)
    return (*merged, prose) if prose else tuple(merged)
