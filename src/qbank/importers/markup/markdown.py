"""Writing qbank's Markdown so that it reads back as the same text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from qbank.importers.markup.styles import BOLD, ITALIC, PLAIN, Styles
from qbank.importers.markup.texts import RAW_END, RAW_START
from qbank.read.text.inline import stars_are_code

_WIDTH = 88
GLUE = "\ufdd4"
"""A space at which a line must not be wrapped."""

_SPACES = re.compile(r"(?<!\xa0)\xa0*+[ \t\n][ \t\n\xa0]*+")
_NO_ESCAPE = re.compile(
    r"(\\[(\[]|\\begin *\{[A-Za-z*]*\}|\]\((?=(?i:https?://|mailto:))|!\["
    r"|\[\[ *@?[\w.-]+ *\]\]|~~~+|\]\{(?= *(?:\.[A-Za-z]|(?i:colo))))"
)
# Each branch starts with its sign, which lets a search skip ahead.
_ESCAPED = re.compile(r"\$|`|\*|\|(?<=\\.)")
_ESCAPED_WITHOUT_STYLES = re.compile(r"\$|`|\|(?<=\\.)|\*(?<![\w )].)|\*(?<= .)(?! )")
_STARTS_BLOCK = re.compile(r"(?:[-+>]|[0-9]{1,9}[.)]) |>$")
# Never before what would start a list, a quote, a table or a block of code.
_LINE = re.compile(
    rf"(.{{{_WIDTH // 2},{_WIDTH}}}|.{{{_WIDTH},}}?)(?<!\\) (?![-+>|:~0-9 ]|\* |``|\\?$)"
)
_JOINABLE = ("prose", "code")
_BEFORE_A_WORD = " ([{\"'“‘„«¿¡—–-"


@dataclass(frozen=True, slots=True, kw_only=True)
class Run:
    kind: Literal["prose", "code", "math", "display", "markdown"]
    text: str
    styles: Styles = PLAIN


class Paragraph(str):
    """Not yet wrapped, nor guarded against being read as a list. A line end is a break."""

    __slots__ = ()


def line(runs: Sequence[Run], in_table: bool = False) -> str:
    if not any(run.styles for run in runs):
        plain = _written(_merged(_protected(_merged(runs))), _ESCAPED_WITHOUT_STYLES, in_table)
        return plain.strip(f" \xa0{GLUE}")
    spans = [(key, list(group)) for key, group in groupby(_stylable(runs), lambda run: run.styles)]
    texts = [_written(_merged(_protected(_merged(span))), _ESCAPED, in_table) for _, span in spans]
    pieces = [" "]
    for index, ((styles, _), text) in enumerate(zip(spans, texts, strict=True)):
        if styles and (core := text.strip(" \xa0")):
            lead = "" if text[:1] == core[:1] else " "
            trail = "" if text[-1:] == core[-1:] else " "
            after = trail or "".join(texts[index + 1 : index + 2])[:2]
            text = f"{lead}{_styled(pieces[-1] + lead, core, after, styles)}{trail}"
        if pieces[-1][-1] == "\\" and text[:1] in "$`\\[(*|":
            text = GLUE + text
        pieces += filter(None, [text.lstrip(" ") if pieces[-1][-1] == " " else text])
    return "".join(pieces).strip(f" \xa0{GLUE}")


def _stylable(runs: Iterable[Run]) -> Iterator[Run]:
    """A style stands in square brackets, so those of the prose stay outside it."""
    for run in runs:
        if run.kind == "prose" and run.styles:
            for index, piece in enumerate(re.split(r"([][]+)", run.text)):
                if piece:
                    yield replace(run, text=piece, styles=PLAIN if index % 2 else run.styles)
        else:
            yield run


def _styled(before: str, core: str, after: str, styles: Styles) -> str:
    stars = (ITALIC in styles) + 2 * (BOLD in styles)
    if styles <= {BOLD, ITALIC} and _takes_stars(before, core, after, stars):
        return f"{'*' * stars}{core}{'*' * stars}"
    return f"[{core}]{{{GLUE.join(sorted(styles))}}}"


def _merged(runs: Iterable[Run]) -> list[Run]:
    merged: list[Run] = []
    for kind, alike in groupby((run for run in runs if run.text), lambda run: run.kind):
        group = list(alike)
        merged += (
            [Run(kind=kind, text="".join(run.text for run in group))]
            if kind in _JOINABLE and len(group) > 1
            else group
        )
    return merged


def _protected(runs: Iterable[Run]) -> Iterator[Run]:
    """What looks like markup and has no escape is safe as code."""
    for run in runs:
        if run.kind == "prose" and _NO_ESCAPE.search(run.text):
            for index, piece in enumerate(_NO_ESCAPE.split(run.text)):
                yield Run(kind="code" if index % 2 else "prose", text=piece)
        else:
            yield run


def _takes_stars(before: str, core: str, after: str, stars: int) -> bool:
    if stars_are_code("*" * stars, before, core, after or " "):
        return False
    before, after = before[-1], after[:1]
    opens = before in _BEFORE_A_WORD and core[0] not in ")]},;'\""
    closes = (
        core[-1] not in "([{\\" and not after.isdigit() and not (stars == 1 and after.isalpha())
    )
    return (opens or (before in " " and core[0] in "'\"")) and closes


def _written(runs: Sequence[Run], escaped: re.Pattern[str], in_table: bool) -> str:
    pieces = []
    for index, run in enumerate(runs):
        kind, text = run.kind, run.text
        if kind == "prose":
            pieces.append(_prose(text, escaped, in_table))
            continue
        if kind == "math":
            before = pieces[-1][-1:] if pieces else ""
            after = runs[index + 1].text[:1] if index + 1 < len(runs) else ""
            text = f"${text}$" if _takes_dollars(before, text, after) else f"\\({text}\\)"
        elif kind == "display":
            text = f"\\[{text}\\]" if "$" in text or text.endswith("\\") else f"$${text}$$"
        elif kind == "code":
            text = _code_span(text)
        # A backslash of the prose would escape the sign that opens this piece.
        gap = GLUE if pieces and pieces[-1].endswith("\\") and text[:1] in "$`\\[" else ""
        pieces.append(gap + text.replace(" ", GLUE))
    return "".join(pieces)


def _takes_dollars(before: str, tex: str, after: str) -> bool:
    if "$" in tex or tex[-1] == " " or after.isalnum() or after == "\\":
        return False
    return not before.isalnum() or tex[0] in "{\\"


def _prose(text: str, escaped: re.Pattern[str], in_table: bool) -> str:
    if "  " in text or not text.isprintable():
        text = _SPACES.sub(" ", text)
    text = escaped.sub(lambda sign: "\\" + sign[0], text)
    return re.sub(r"(?<!\\)\|", r"\\|", text) if in_table else text


def _without_marks(code: str) -> str:
    return code.replace(RAW_START, "").replace(RAW_END, "")


def _fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(ticks) + 1 for ticks in re.findall("`+", code))])


def _code_span(code: str) -> str:
    code = _without_marks(code).replace("\n", " ")
    if not code.strip():
        return code[:1]
    fence, padding = _fence(code, 1), " " if "`" in code else ""
    return f"{fence}{padding}{code}{padding}{fence}"


def code_block(code: str, language: str = "") -> str:
    fence = _fence(code, 3)
    return f"{fence}{language}\n{_without_marks(code)}\n{fence}"


def item(marker: str, blocks: Sequence[str]) -> str:
    return marker + stacked(blocks).replace("\n", "\n" + " " * len(marker))


def split_signs(line: str) -> tuple[str, str]:
    """The signs that make `line` a list or quote, and the rest."""
    text = re.sub(r"^(?:[->] |[0-9]+\. )*", "", line)
    return line[: len(line) - len(text)], text


def quote(blocks: Sequence[str]) -> str:
    return "\n".join(f"> {row}".rstrip() for row in stacked(blocks).split("\n"))


def table(rows: Sequence[Sequence[str]], alignments: Sequence[str]) -> str:
    """The first row is the header."""
    rules = {"center": ":-:", "right": "--:"}
    ruled = [rows[0], [rules.get(alignment, "---") for alignment in alignments], *rows[1:]]
    return "\n".join(f"| {' | '.join(row)} |" for row in ruled)


def stacked(blocks: Sequence[str]) -> str:
    return "\n\n".join(_guarded(b) if isinstance(b, Paragraph) else b for b in blocks)


def value(blocks: Sequence[str]) -> str:
    """A whole text."""
    alone = len(blocks) == 1 and isinstance(blocks[0], Paragraph) and "\n" not in blocks[0]
    # A text on one line is never read as a list or quote.
    text = blocks[0] if alone and _STARTS_BLOCK.match(blocks[0]) else stacked(blocks)
    return "\n".join(row.rstrip(" ") for row in text.split("\n")).replace(GLUE, " ")


def _guarded(paragraph: str) -> str:
    # Without the space, a backslash after `C:` would end a path.
    return "\n".join(map(_wrapped, paragraph.replace("\n", " \\\n").split("\n")))


def _wrapped(paragraph: str) -> str:
    if _STARTS_BLOCK.match(paragraph):
        paragraph = "`>`" if paragraph == ">" else paragraph.replace(" ", "\xa0", 1)
    lines, at = [], 0
    while len(paragraph) - at > _WIDTH and (cut := _LINE.match(paragraph, at)):
        lines.append(cut[1])
        at = cut.end()
    return "\n".join([*lines, paragraph[at:]])
