"""Canonical TeX for pdflatex."""

import re

from qbank.formula.text import TEXT_RUN
from qbank.formula.vocabulary import COLORS, MAX_COLUMNS

# Needs only LaTeX's base packages. Loading one of them twice without options is harmless.
PREAMBLE = (
    r"""\usepackage{amsmath,amssymb,color}
\DeclareMathAlphabet{\mathscr}{U}{eus}{m}{n}
\makeatletter
% amsmath's own accents fail on \hat{\bar x + \bar y} and print a tilde for \mathbf{\vec x}.
\def\mathaccentV#1#2#3#4#5{\mathaccent"0#2#3#4{#5}}
\DeclareRobustCommand\qbankone{{%
  \pdfliteral page{/Span<</ActualText<FEFFD835DFD9>>>BDC}%
  \mathrm{1\mkern-4.5mu l}\pdfliteral page{EMC}}}
\def\qbank@strike#1#2#3{\begingroup
  \setbox\z@\hbox{$\m@th#2{#3}$}%
  \edef\W{\strip@pt\wd\z@\space}%
  \edef\T{\strip@pt\dimexpr\ht\z@+1pt\relax\space}%
  \edef\B{\strip@pt\dimexpr-\dp\z@-1pt\relax\space}%
  \hbox{\pdfliteral{q .4 w #1 S Q}\box\z@}\endgroup}
\DeclareRobustCommand\cancel[1]{{\mathpalette{\qbank@strike{0 \B m \W\T l}}{#1}}}
\DeclareRobustCommand\bcancel[1]{{\mathpalette{\qbank@strike{0 \T m \W\B l}}{#1}}}
\DeclareRobustCommand\xcancel[1]{{\mathpalette{\qbank@strike{0 \B m \W\T l 0 \T m \W\B l}}{#1}}}
\makeatother
"""
    + f"\\setcounter{{MaxMatrixCols}}{{{MAX_COLUMNS}}}\n"
)

_CHANGES = re.compile(TEXT_RUN + r"|\\mathbb\{1\}|\\color\{([a-z]+)\}")
# Pairs that the T1 fonts would join into another character.
_LIGATURE = re.compile(
    r"(?<=-)(?=-)|(?<=<)(?=<)|(?<=>)(?=>)|(?<=,)(?=,)|(?<=‘)(?=‘)|(?<=’)(?=’)|(?<=–)(?=-)|(?<=[!?])(?=‘)"
)


def to_pdflatex(tex: str) -> str:
    """TeX for a document with PREAMBLE. Characters beyond ASCII occur only in text."""
    return _CHANGES.sub(_change, tex)


def _change(match: re.Match[str]) -> str:
    font, content, color = match.groups()
    if color:
        return r"\color[RGB]{{{},{},{}}}".format(*COLORS[color])
    if not font:
        return r"\qbankone "
    if font == "texttt":
        content = content.replace("'", r"\textquotesingle{}").replace("`", r"\textasciigrave{}")
    return "\\" + font + "{" + _LIGATURE.sub(r"\\kern0pt ", content) + "}"
