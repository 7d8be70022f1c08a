"""From single lines to paragraphs with line breaks, and to code where an indent has a meaning."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import dedent

from qbank.importers.markup import markdown
from qbank.importers.markup.markdown import Paragraph, Run

_INDENT = re.compile(r"[ \n]*+(\xa0[ \xa0]+)")
_CODE = re.compile(
    r"(?=.*(?:[={};]|\w\(|<-)|\s*(?:return|else|try|for|while|if|class|pass|break|end)\b).*[^.?]$"
    r"|\s*[{}]$"
)
_NEEDS_A_PARAGRAPH = re.compile(r"[-|&:]\S|\||\$\$|\\\[")
"""After a backslash these would pass for a shell command or a table, or leave an empty line."""
_SHORT_LINE = 100


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    markdown: str
    after_break: bool
    indent: int
    typed: str
    """With its indent. Empty if it is more than a short, plain text."""


def line(runs: Sequence[Run], after_break: bool, in_table: bool) -> Line:
    text = "".join(run.text for run in runs)
    indent = len(found[1]) if (found := _INDENT.match(text)) else 0
    is_short = len(text) < _SHORT_LINE
    is_plain = is_short and all(run.kind in ("prose", "code") and not run.styles for run in runs)
    typed = " " * indent + text.replace("\xa0", " ").replace("\n", " ").strip()
    return Line(
        markdown=markdown.line(runs, in_table),
        after_break=after_break,
        # The indent that opens a long paragraph is only its look.
        indent=indent if after_break or is_short else 0,
        typed=typed if is_plain and not in_table else "",
    )


def blocks(pieces: Sequence[Line | str]) -> list[str]:
    """A `str` is a finished block."""
    done: list[str] = []
    for piece in _with_code(pieces):
        if isinstance(piece, str):
            done.append(piece)
            continue
        text = piece.markdown
        if piece.indent and done:
            text = "$" + "\\quad" * ((piece.indent + 1) // 2) + f"${markdown.GLUE}{text}"
        joins = piece.after_break and done and isinstance(done[-1], Paragraph)
        if joins and not _NEEDS_A_PARAGRAPH.match(text) and not done[-1].endswith(("$$", "\\]")):
            text = f"{done.pop()}\n{text}"
        done.append(Paragraph(text))
    return done


def _with_code(pieces: Sequence[Line | str]) -> Iterator[Line | str]:
    code: list[Line] = []
    for piece in (*pieces, ""):
        if isinstance(piece, Line) and (
            _CODE.match(piece.typed) or (code and piece.typed and piece.indent)
        ):
            code.append(piece)
            continue
        if len({line.indent for line in code}) > 1:
            yield markdown.code_block(dedent("\n".join(line.typed for line in code)))
        else:
            yield from code
        code = []
        if piece:
            yield piece
