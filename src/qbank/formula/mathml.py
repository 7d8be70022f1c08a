"""Canonical TeX as MathML Core, for browsers."""

import re

from qbank.formula.core import DISGUISES, convert

CSS = """\
mtd { padding: 0.25ex 0.4em; }
mtable[displaystyle="true"] > mtr > mtd { padding-top: 0.5ex; padding-bottom: 0.5ex; }
mtr:last-child > mtd:only-child:empty { padding: 0; }
mtext { white-space: pre; }
mtext .math-core-sans-serif-font { font-family: sans-serif; }
menclose { position: relative; }
menclose[notation="box"] { border: 0.06em solid; padding: 0.25em; }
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
# math-core spaces a sign after & as an operator, which is right only at an alignment point.
_SIGN_OPENING_A_CELL = re.compile(r"(<mtd(?![^>]*padding-left: 0;)[^>]*><mo)(?=>[−+±∓]<)")


def to_mathml(tex: str, display: bool) -> str:
    """A `<math>` element, safe to put in HTML. It needs CSS and a math font."""
    mathml = convert(tex, display).replace("&ApplyFunction;", "\u2061")
    if "&" in tex:
        mathml = _SIGN_OPENING_A_CELL.sub(r'\1 lspace="0" rspace="0"', mathml)
    return mathml.translate(_UNDISGUISE) if r"\text" in tex else mathml
