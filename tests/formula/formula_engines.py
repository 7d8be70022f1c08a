"""Set canonical formulas with pdflatex and Typst, one to a page."""

import re
import subprocess
import unicodedata
from collections import Counter

import typst

from qbank.formula import latex
from qbank.formula import typst as typst_math

# What the glyphs of TeX's font for large symbols show, by their names in that font.
_SIZED_GLYPHS = """
    parenleft (  parenright )  bracketleft [  bracketright ]  braceleft {  braceright }
    floorleft ⌊  floorright ⌋  ceilingleft ⌈  ceilingright ⌉  angbracketleft ⟨  angbracketright ⟩
    slash /  backslash \\  radical √  summation ∑  product ∏  coproduct ∐  integral ∫
    contintegral ∮  union ⋃  intersection ⋂  unionsq ⨆  unionmulti ⨄  logicaland ⋀  logicalor ⋁
    circledot ⨀  circleplus ⨁  circlemultiply ⨂
"""
_SIZES = ("big", "Big", "bigg", "Bigg", "text", "display", "tp")
_OTHER_GLYPHS = """
    vextendsingle |  vextenddouble ‖  hatwide ˆ  hatwider ˆ  hatwidest ˆ  tildewide ˜  tildewider ˜
    tildewidest ˜  arrowtp ↑  arrowbt ↓  arrowdbltp ⇑  arrowdblbt ⇓  radicalbt √  mapsto ⊦
    arrowhookleft ↪  arrowhookright ↩  dblarrowleft ⇇  dblarrowright ⇉  Digamma ϝ
    bracehtipdownleft ⏞  bracehtipdownright ⏞  bracehtipupleft ⏞  bracehtipupright ⏞
    greaternotequivlnt ⋧  lessornotsimilar ⋦  greaterornotsimilar ⋧
"""
_FILLERS = """
    parenleftex parenrightex parenleftbt parenrightbt bracketleftex bracketrightex bracketleftbt
    bracketrightbt braceex braceleftmid bracerightmid braceleftbt bracerightbt arrowvertex
    arrowvertexdbl radicalvertex radicaltp
"""
# A character of Typst's, and what pdftotext reads where TeX draws it, often from pieces.
_SAME_SYMBOLS = """
    ◻ □  Δ ∆  ◊ ♢  ⨝ ⋊⋉  ⟸ ⇐=  ⟺ ⇐⇒  ⟹ =⇒  ‖ ∥  ◯ \u20dd  ★ ⋆  ⧫ ♦  ▴ ▲  ▾ ▼  ⋈ ▷◁  ∙ •  ⋅ ·
    ⋯ ···  ∘ ◦  ≗ ⊜  ↺ ⟲  ↻ ⟳  Ⓡ ®  ⊝ ⊖  ≅ ∼=  ⇠ L99  ⇢ 99K  \u20db ...  ⋱ ...  ⋮ ...  ≐ .=
    ⋙ ≫  ⋘ ≪  ⊲ ◁  ⊳ ▷  ⟵ ←  ⟶ →  ⟷ ←→  ⟼ ⊦→  ↦ ⊦→  ∣ |  ⊨ |=  ≼ ⪯  ≽ ⪰  ⟂ ⊥  ⪷ ≾  ⪸ ≿  ∖ \\
    ▿ ▽  ▵ △  \u0338 /  ⏟ ⏞  ˆ \u0302  ˜ \u0303  \u20d7 →  \u20d6 ←  \u20e1 ←→  \u20ef →
    \u20ee ←  \u034d ←→  ı i  ȷ j  ↕ ↑↓  ` \u0300  ˇ \u030c  ⇕ ⇑⇓
"""


def _pairs(table):
    items = table.split()
    return list(zip(items[::2], items[1::2], strict=True))


def _glyph_meanings():
    meanings = [(name + size, char) for name, char in _pairs(_SIZED_GLYPHS) for size in _SIZES]
    meanings += _pairs(_OTHER_GLYPHS) + [(name, " ") for name in _FILLERS.split()]
    return "".join(f"\\pdfglyphtounicode{{{name}}}{{{ord(char):04X}}}\n" for name, char in meanings)


def set_with_pdflatex(formulas, folder):
    """`formulas` are pairs of canonical TeX and whether it is a display. Gives the PDF's path."""
    pages = (
        ("\\[%s\\]" if display else "\\(%s\\)") % latex.to_pdflatex(tex)
        for tex, display in formulas
    )
    source = (
        "\\documentclass{article}\\usepackage[T1]{fontenc}\\usepackage{lmodern}\n"
        + latex.PREAMBLE
        + "\\pagestyle{empty}\\tracinglostchars=3 \\paperwidth=100cm\\textwidth=90cm\n"
        + _glyph_meanings()
        + "\\begin{document}\n"
        + "".join(f"\\null {page}\\newpage\n" for page in pages)
        + "\\end{document}\n"
    )
    (folder / "latex.tex").write_text(source, encoding="utf-8")
    run = subprocess.run(
        ["pdflatex", "-no-shell-escape", "-halt-on-error", "-interaction=nonstopmode", "latex.tex"],
        cwd=folder,
        capture_output=True,
        encoding="latin-1",
        timeout=120,
    )
    assert run.returncode == 0, run.stdout[-1500:]
    return folder / "latex.pdf"


def typst_document(formulas):
    pages = (
        ("$ %s $" if display else "$%s$") % typst_math.to_typst(tex, display)
        for tex, display in formulas
    )
    return "#set page(width: 100cm)\n" + typst_math.PREAMBLE + "\n#pagebreak()\n".join(pages)


def set_with_typst(formulas, folder):
    pdf = typst.compile(typst_document(formulas).encode(), ignore_system_fonts=True)
    (folder / "typst.pdf").write_bytes(pdf)
    return folder / "typst.pdf"


def page_texts(pdf):
    text = subprocess.check_output(["pdftotext", "-raw", "-enc", "UTF-8", pdf, "-"])
    return text.decode().split("\f")[:-1]


def symbols(text):
    """How often each symbol shows on a page, whichever engine set it."""
    same = str.maketrans(dict(_pairs(_SAME_SYMBOLS)))
    text = text.replace("↪→", "↪").replace("←↩", "↩").translate(same)
    text = unicodedata.normalize("NFKD", text).translate(same)
    counts = Counter(re.sub("[\\s\ufe00\ufe01\u202b\u202c]", "", text))
    # TeX builds tall bars and wide braces from any number of pieces, and arrows from minus signs.
    for piece in "|∥⏞":
        counts[piece] = min(counts[piece], 1)
    if counts["→"] or counts["←"]:
        counts["−"] = 0
    return +counts


def differences(formulas, folder):
    """For each formula that the engines set differently: the symbols that only one of them has."""
    by_latex = page_texts(set_with_pdflatex(formulas, folder))
    by_typst = page_texts(set_with_typst(formulas, folder))
    pages = zip(formulas, map(symbols, by_latex), map(symbols, by_typst), strict=True)
    return {
        tex: ("".join(first - second), "".join(second - first))
        for (tex, _), first, second in pages
        if first != second
    }
