"""Canonical TeX as MathML Core, for browsers."""

import re

from qbank.formula.core import DISGUISES, convert

CSS = """\
mtable { border-collapse: collapse; }
mtr:has(> mtd[style*="border-top"]) { border-top: 0.05em solid; }
mtd { padding: 0.25ex 0.4em; }
mtable[displaystyle="true"] > mtr > mtd { padding-top: 0.5ex; padding-bottom: 0.5ex; }
mtr:last-child > mtd:only-child:empty { padding: 0; }
mover[accent="true"] > mo:last-child { padding-bottom: 0.1em; }
munder[accentunder="true"] > mo:last-child { padding-top: 0.1em; }
mtext { white-space: pre; }
mtext .math-core-sans-serif-font { font-family: sans-serif; }
menclose { position: relative; }
menclose[notation="box"] { border: 0.06em solid; padding: 0.25em; math-style: normal; }
.menclose-updiagonalstrike, .menclose-downdiagonalstrike {
  position: absolute; inset: 0; background: currentcolor; print-color-adjust: exact;
}
.menclose-updiagonalstrike {
  clip-path: polygon(0 100%, 0 calc(100% - 1px), calc(100% - 1px) 0, 100% 0, 100% 1px, 1px 100%);
}
.menclose-downdiagonalstrike {
  clip-path: polygon(0 0, 1px 0, 100% calc(100% - 1px), 100% 100%, calc(100% - 1px) 100%, 0 1px);
}
"""

_UNDISGUISE = {code: chr(char) for char, code in DISGUISES.items()} | {DISGUISES[ord("&")]: "&amp;"}
_SIGN_OPENING_A_CELL = re.compile(r"<mtd[^>]*><mo(?=>[−+±∓]<)")
# math-core leaves out TeX's thin space in `\sin{x}`.
_FUNCTION_BEFORE_A_GROUP = re.compile(r"<mo(?=>\u2061</mo>(?:<(?:mrow|msup|msub)>)*<m[in]\b)")


def to_mathml(tex: str, display: bool) -> str:
    """A `<math>` element, safe to put in HTML. It needs CSS and a math font."""
    mathml = convert(tex, display).replace("&ApplyFunction;", "\u2061")
    mathml = _FUNCTION_BEFORE_A_GROUP.sub('<mo lspace="0.1667em"', mathml)
    if "&" in tex:
        mathml = _SIGN_OPENING_A_CELL.sub(_space_sign, mathml)
    if r"\widetilde" in tex:
        # Math fonts have no wide forms of the ASCII tilde.
        mathml = mathml.replace('stretchy="true">~<', 'stretchy="true">˜<')
    return mathml.translate(_UNDISGUISE) if r"\text" in tex else mathml


def _space_sign(match: re.Match[str]) -> str:
    """A sign after & is an operator at an alignment point, and part of a number elsewhere."""
    aligned = "padding-left: 0;" in match[0]
    return match[0] + (' form="infix"' if aligned else ' lspace="0" rspace="0"')
