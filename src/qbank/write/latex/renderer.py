"""LaTeX's syntax. `call("name")` is `\\qbname` in templates/preamble.tex."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from qbank.formula.latex import to_pdflatex
from qbank.write.latex.characters import beyond_pdflatex, with_symbols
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
