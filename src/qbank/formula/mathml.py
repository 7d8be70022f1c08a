"""Canonical TeX as MathML Core, for browsers."""

from qbank.formula.core import convert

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


def to_mathml(tex: str, display: bool) -> str:
    """A `<math>` element, safe to put in HTML. It needs CSS and a math font."""
    return convert(tex, display).replace("&ApplyFunction;", "\u2061")
