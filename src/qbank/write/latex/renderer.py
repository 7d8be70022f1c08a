"""LaTeX's syntax. `call("name")` is `\\qbname` in templates/preamble.tex."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import assert_never
from urllib.parse import quote

from qbank.formula.latex import to_pdflatex
from qbank.model import text as tree
from qbank.write.latex.characters import beyond_pdflatex, with_symbols
from qbank.write.paper.measure import line_width
from qbank.write.paper.renderer import Renderer

_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "{}$&#_%"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "'": r"\textquotesingle{}",
        "`": r"\textasciigrave{}",
    }
)
# Between two characters that the fonts would join into another.
_LIGATURE = re.compile(r"(?<=[-–‐‑‒])(?=-)|(?<=([<>,‘’]))(?=\1)|(?<=[!?])(?=‘)")
_ENDS_LINE = frozenset({"par", "hang", "beside", "row", "line", "display", "stem"})
_RULES = {"underline": "height-0.13em depth0.17em", "strike": "height0.27em depth-0.23em"}


class LatexRenderer(Renderer):
    unprintable: str | None = None
    """The first character met that pdflatex can't print."""

    def escape(self, text: str) -> str:
        return self._printable(_LIGATURE.sub("{}", text.translate(_ESCAPES)))

    def verbatim(self, code: str) -> str:
        return self._printable(_LIGATURE.sub("{}", code.translate(_ESCAPES)).replace(" ", "\\ "))

    def string(self, text: str) -> str:
        return f"<FEFF{text.encode('utf-16-be').hex().upper()}>"

    def address(self, url: str) -> str:
        return quote(url, safe="%/:=&?~#+!$,;'@()*[]").encode().hex()

    def math(self, tex: str, display: bool) -> str:
        style = r"\displaystyle " if display else ""
        return f"${style}{self._printable(to_pdflatex(tex)) or '{}'}$"

    def call(self, name: str, *contents: str, values: Sequence[float | str] = ()) -> str:
        written = [value if isinstance(value, str) else f"{value:.4g}" for value in values]
        arguments = "}{".join([*written, *contents])
        return (
            f"\\qb{name}{{{arguments}}}%\n" if name in _ENDS_LINE else f"\\qb{name}{{{arguments}}}"
        )

    def styled(self, style: tree.Style, markup: str) -> str:
        match style:
            case "emphasis" | "strong":
                return self.call(style, markup)
            case "underline" | "strike":
                rule = rf"\rlap{{\vrule width\wd0 {_RULES[style]}}}"
                return rf"\leavevmode{{\setbox0\hbox{{{markup}}}{rule}\box0}}"
            case "sup" | "sub":
                return rf"\text{'super' if style == 'sup' else 'sub'}script{{{markup}}}"
            case tree.Color():
                return r"\textcolor[RGB]{{{},{},{}}}{{{}}}".format(*style.rgb, markup)
            case _:
                assert_never(style)

    def line_break(self) -> str:
        return r"\leavevmode\null\hfill\break{}"

    def _styled(self, node: tree.Styled, width: float) -> str:
        """A rule needs a box, which no line break can enter, so each word gets its own."""
        if node.style not in ("underline", "strike"):
            return super()._styled(node, width)
        pieces = []
        for word in _words(node.content):
            if word == " ":
                pieces.append(rf"\leavevmode\leaders\hrule {_RULES[node.style]}\hskip0.333em{{}}")
            else:
                markup = self._inline(word, width)
                is_bare = any(isinstance(n, tree.LineBreak | tree.Math) for n in tree.walk([word]))
                is_bare = is_bare or line_width([word], width) > width  # It must be free to break.
                pieces.append(markup if is_bare else self.styled(node.style, markup))
        return "".join(pieces)

    def table(self, alignments: Sequence[str], rows: list[list[str]], style: str) -> str:
        lines = [" & ".join(f"{{{cell}}}" for cell in row) + "\\\\\n" for row in rows]
        columns = [alignment[0] for alignment in alignments]
        if style == "ruled":
            return self.call("grid", f"|{'|'.join(columns)}|", "\\hline ".join([*lines, ""]))
        if style == "headed":
            lines.insert(1, "\\qbmidrule\n")
        return self.call("table", "".join(columns), "%\n" + "".join(lines))

    def _printable(self, tex: str) -> str:
        self.unprintable = self.unprintable or beyond_pdflatex(tex)
        return with_symbols(tex)


def _words(content: tree.Inlines) -> Iterator[tree.Inline]:
    """Words in their styles, and bare spaces and line breaks between them."""
    for node in content:
        if isinstance(node, str):
            yield from filter(None, re.split("( )", node))
        elif isinstance(node, tree.Styled):
            for word in _words(node.content):
                is_gap = word == " " or isinstance(word, tree.LineBreak)
                yield word if is_gap else replace(node, content=(word,))
        else:
            yield node
