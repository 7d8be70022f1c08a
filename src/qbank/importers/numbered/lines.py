"""The lines of a document, with the look of each character, and their way to HTML."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape
from itertools import groupby

from qbank.importers.markup.texts import DOLLAR_MATH, Html, from_markdown, unwrapped

OBJECT = "\ufffc"
"""Stands for a picture, a table or a formula."""
BOLD, HIGHLIGHT = "b", "mark"
_FENCE = re.compile(r"(?:^|\s)(`{3,}|~{3,})[^`]*$")
_MARKED = re.compile(
    r"`[^`]*`|\$[^$]*\$"
    r"|(?<![\w\\])\*\*(?P<b>\S(?:(?!\*\*).)*+\*?)(?<=\S)\*\*(?!\w)"
    r"|(?<![\w=])==(?P<mark>[^\s=][^=]*+)(?<=\S)==(?![\w=])"
)
_HEADING = re.compile(r" {0,3}#{1,6} +")
_RULE = re.compile(r"\s*(?:-{3,}|={3,}|\*{3,})\s*$")


@dataclass(frozen=True, slots=True)
class Look:
    tags: tuple[str, ...] = ()
    """HTML's, without their brackets."""
    html: str = ""
    """What an OBJECT stands for."""


PLAIN = Look()


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    number: int
    text: str
    looks: tuple[Look, ...] = ()
    """One for each character, or none at all."""
    is_heading: bool = False
    is_code: bool = False
    flaws: tuple[str, ...] = ()

    @property
    def indent(self) -> int:
        return len(self.text[: len(self.text) - len(self.text.lstrip())].expandtabs(4))

    @property
    def is_blank(self) -> bool:
        return not (self.text.strip() or self.is_code or self.flaws)

    def cut(self, start: int, end: int | None = None) -> "Line":
        return replace(self, text=self.text[start:end], looks=self.looks[start:end])

    def without(self, found: re.Match[str]) -> "Line":
        """`found` stands at one of its ends."""
        return self.cut(0, found.start()) if found.start() else self.cut(found.end())

    def spans(self) -> Iterator[tuple[str, Look]]:
        if not self.looks:
            yield self.text, PLAIN
            return
        for look, group in groupby(zip(self.text, self.looks, strict=True), lambda pair: pair[1]):
            yield "".join(sign for sign, _ in group), look


Render = Callable[[Sequence[Line]], Html]


def words(lines: Sequence[Line]) -> str:
    return " ".join(" ".join(line.text for line in lines).split())


def shared_tags(lines: Sequence[Line]) -> set[str]:
    """Those that every letter and digit has."""
    spans = (span for line in lines for span in line.spans())
    tags = [set(look.tags) for text, look in spans if look.html or any(map(str.isalnum, text))]
    return set.intersection(*tags) if tags else set()


def without_tags(lines: Sequence[Line], tags: set[str]) -> list[Line]:
    def bare(look: Look) -> Look:
        return replace(look, tags=tuple(tag for tag in look.tags if tag not in tags))

    looks = {look: bare(look) for line in lines for look in set(line.looks)}
    return [replace(line, looks=tuple(map(looks.__getitem__, line.looks))) for line in lines]


def plain_lines(text: str) -> list[Line]:
    rows = enumerate(text.split("\n"), 1)
    return [Line(number=at, text="" if _RULE.match(row) else row.rstrip()) for at, row in rows]


def markdown_lines(text: str) -> list[Line]:
    """Bold and highlighted text is a look here, as in Word, since it may mark the key."""
    lines, fence = [], ""
    for number, row in enumerate(map(str.rstrip, text.split("\n")), 1):
        if fence:
            lines.append(Line(number=number, text=row, is_code=True))
            fence = "" if row.strip().startswith(fence) else fence
            continue
        if opening := _FENCE.search(row):
            fence = opening[1]
        heading = _HEADING.match(row)
        row = "" if _RULE.match(row) else row[heading.end() if heading else 0 :]
        lines.append(replace(_with_looks(number, row), is_heading=bool(heading)))
    return lines


def _with_looks(number: int, row: str) -> Line:
    pieces: list[tuple[str, Look]] = []
    done = 0
    for found in _MARKED.finditer(row):
        if tag := found.lastgroup:
            pieces += (row[done : found.start()], PLAIN), (found[tag], Look((tag,)))
            done = found.end()
    return line_of(number, [*pieces, (row[done:], PLAIN)])


def line_of(number: int, pieces: Sequence[tuple[str, Look]]) -> Line:
    has_looks = any(look != PLAIN for _, look in pieces)
    looks = tuple(look for text, look in pieces for _ in text) if has_looks else ()
    return Line(number=number, text="".join(text for text, _ in pieces), looks=looks)


def _dedented(lines: Sequence[Line]) -> Iterator[tuple[int, Line]]:
    """Each with the indent that it has beside the others. The first stood after a label."""
    margin = min((line.indent for line in lines[1:] if line.text.strip()), default=0)
    if lines and lines[0].text.endswith(("):", "{")):
        margin = min(margin, 3)
    for at, line in enumerate(lines):
        bare = line.cut(len(line.text) - len(line.text.lstrip()))
        yield max(0, line.indent - margin) if at else 0, bare


def as_typed(lines: Sequence[Line]) -> Html:
    rows = (
        "\xa0" * indent + "".join(_span(text, look) for text, look in line.spans())
        for indent, line in _dedented(lines)
    )
    return Html(unwrapped("\n".join(rows).strip()).replace("\n", "<br>"))


def _span(text: str, look: Look) -> str:
    if look.html:
        html = look.html * len(text)
    elif "code" in look.tags:
        html = escape(text, quote=False)
    else:
        html = escape(DOLLAR_MATH.sub(r"\\(\1\\)", text), quote=False)
    for tag in look.tags if html else ():
        html = f"<{tag}>{html}</{tag.split()[0]}>"
    return html


def as_markdown(lines: Sequence[Line]) -> Html:
    def source(text: str, look: Look) -> str:
        if not (look.tags and (core := text.strip())):
            return text
        return text.replace(core, f"**{core}**" if BOLD in look.tags else f"<mark>{core}</mark>")

    rows = (
        " " * indent + "".join(source(text, look) for text, look in line.spans())
        for indent, line in _dedented(lines)
    )
    text = "\n".join(rows).strip("\n")
    # A lone `> 5` or `1999.` is no quotation or list.
    return from_markdown(text, typed=True, inline="\n" not in text)
