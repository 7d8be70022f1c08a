"""The LaTeX document around TikZ pictures."""

import re
from collections.abc import Sequence

from qbank.model.figures import Tikz

PREAMBLE_FILE = "preamble.tex"
_PREAMBLE_READ = "qbank: preamble read"
_LOADING = re.compile(
    r"^[ \t]*\\use(?:package|tikzlibrary|pgflibrary|pgfplotslibrary)(?:\[[^]\n]*\])?\{[^}\n]*\}",
    re.MULTILINE,
)
_PACKAGE = re.compile(r"^[^%\n]*?\\usepackage\s*\[([^]]*)\]\s*\{([\w-]+)\}", re.MULTILINE)
_CENTRED = re.compile(r"\\begin\{center\}(.*)\\end\{center\}", re.DOTALL)
_DRAWS = re.compile(r"\\(?:draw|fill|node|path|addplot)")
_IS_WHOLE = re.compile(r"\\begin *\{(?:tikzpicture|circuitikz)\}|\\(?:circui)?tikz\b|\\chem")
_LIBRARIES = (
    "angles,arrows,arrows.meta,automata,backgrounds,calc,decorations.markings,"
    "decorations.pathmorphing,decorations.pathreplacing,fit,intersections,matrix,patterns,"
    "positioning,quotes,shapes"
)
_ON_DEMAND = {
    r"\\bm\b": r"\usepackage{bm}",
    r"\\(?:SI|si|qty|unit|num|ang)(?:range|list)?\b|siunitx|DeclareSIUnit": r"\usepackage{siunitx}",
    r"axis\}|groupplot|pgfplots": r"\usepackage{pgfplots}\pgfplotsset{compat=1.16}",
    r"circuitikz|ctikz|\bto *\[ *(?:[RCLVID]|short|battery\d?) *[]=,]": r"\usepackage{circuitikz}",
    r"\\chem|\\setchemfig|\\schemestart": r"\usepackage{chemfig}",
    r"\\ce\b": r"\usepackage[version=4]{mhchem}",
}
_OPENING = r"""\documentclass[10pt]{article}
\IfFileExists{lmodern.sty}{\usepackage[T1]{fontenc}\usepackage{lmodern}}{}
\usepackage{amsmath,amssymb,tikz}
"""
# Each picture is a page of its own size. An empty file tells that it has been started.
_BODY = r"""
\newbox\qbankbox \newwrite\qbankfile
\hoffset=-1in \voffset=-1in
\def\qbankpicture#1{%
  \immediate\openout\qbankfile=#1.started \immediate\closeout\qbankfile
  \setbox\qbankbox=\hbox{\input{./#1.tex}\unskip\unskip}%
  \setbox\qbankbox=\vbox{\kern2pt\hbox{\kern2pt\box\qbankbox\kern2pt}\kern2pt}%
  \pdfpagewidth=\wd\qbankbox \pdfpageheight=\ht\qbankbox
  \shipout\box\qbankbox}
\begin{document}
"""


def head_of(picture: Tikz, preamble: str) -> str:
    """All that comes before the pictures. Those with the same head can share a run."""
    own = "\n".join(_LOADING.findall(picture.source))
    typed = "\n".join((preamble, picture.definitions, picture.source))
    # Passed ahead, since a package that is loaded already takes no more options.
    options = (
        rf"\PassOptionsToPackage{{{given}}}{{{package}}}"
        for given, package in _PACKAGE.findall(f"{preamble}\n{own}")
    )
    packages = (line for sign, line in _ON_DEMAND.items() if re.search(sign, typed))
    libraries = rf"\usetikzlibrary{{{_LIBRARIES}}}"
    reading = rf"\input{{./{PREAMBLE_FILE}}}\typeout{{{_PREAMBLE_READ}}}"
    return "\n".join([*options, _OPENING, libraries, *packages, reading, own, picture.definitions])


def is_in_preamble(log: str) -> bool:
    """Whether the run has ended in the bank's own preamble."""
    return f"(./{PREAMBLE_FILE}" in log and _PREAMBLE_READ not in log


def files_of(head: str, preamble: str, pictures: Sequence[Tikz]) -> tuple[str, dict[str, str]]:
    """The document, and the files that it reads: each keeps the author's line numbers."""
    files = {PREAMBLE_FILE: preamble}
    for at, picture in enumerate(pictures):
        files[f"{at}.tex"] = _as_one_box(_LOADING.sub(r"\\ignorespaces", picture.source))
    calls = "".join(f"\\qbankpicture{{{at}}}\n" for at in range(len(pictures)))
    return f"{head}{_BODY}{calls}\\end{{document}}\n", files


def _as_one_box(source: str) -> str:
    """Pasted from a paper, a picture may come centred, or without its environment."""
    if centred := _CENTRED.fullmatch(source):
        source = rf"\ignorespaces{centred[1]}"
    if _DRAWS.search(source) and not _IS_WHOLE.search(source):
        return f"\\begin{{tikzpicture}}{source}\n\\end{{tikzpicture}}"
    return source
