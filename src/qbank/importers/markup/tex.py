"""Pieces of TeX, for formulas that arrive as a tree."""

import re
import unicodedata
from collections.abc import Iterable

_IN_TEXT = {ord(sign): f"\\{sign}" for sign in "{}$%#&_"} | {
    ord("\\"): "\\textbackslash{}",
    ord("^"): "\\textasciicircum{}",
    ord("~"): "\\textasciitilde{}",
}
_IN_MATH = {ord(sign): f"\\{sign}" for sign in "{}$%#&_"} | {
    ord(sign): tex
    for sign, tex in {
        "\\": "\\backslash ",
        "^": "\\wedge ",
        "~": "\\sim ",
        "−": "-",
        "–": "-",
        "∙": "\\cdot ",
        "∆": "\\Delta ",
        "′": "'",
        "″": "''",
        "ⅆ": "d",
        "ⅇ": "e",
        "\xa0": "\\ ",
        **dict.fromkeys("\u2002\u2003\u2004\u2005\u2009\u200a\u205f", "\\,"),
        **dict.fromkeys("\u200b\u2061\u2062\u2063\u2064", ""),
    }.items()
}
_FUNCTIONS = re.compile(
    r"(?:arc)?(?:sin|cos|tan)|sinh|cosh|tanh|cot|sec|csc|log|ln|lg|exp|lim|max|min|det|gcd|sup|inf"
)
_DELIMITERS = {"": ".", "{": "\\{", "}": "\\}", "‖": "\\|", "⌊": "\\lfloor ", "⌋": "\\rfloor "}
_DELIMITERS |= {"⌈": "\\lceil ", "⌉": "\\rceil "}
_DELIMITERS |= dict.fromkeys("⟨〈\u2329", "\\langle ") | dict.fromkeys("⟩〉\u232a", "\\rangle ")
_OPERATORS = {"∑": "sum", "∏": "prod", "∫": "int", "∬": "iint", "∭": "iiint", "∮": "oint"}
_OPERATORS |= {"⋃": "bigcup", "⋂": "bigcap", "⋁": "bigvee", "⋀": "bigwedge"}
ACCENTS = {
    sign: f"\\{name}"
    for name, signs in {
        "hat": "\u0302^ˆ",
        "overline": "\u0304\u0305¯‾ˉ",
        "tilde": "\u0303~˜",
        "dot": "\u0307˙",
        "ddot": "\u0308¨",
        "vec": "\u20d7\u20d1→",
        "check": "\u030cˇ",
        "acute": "\u0301´",
        "grave": "\u0300",
        "breve": "\u0306˘",
        "overbrace": "⏞︷",
        "underbrace": "⏟︸",
        "underline": "\u0332_",
    }.items()
    for sign in signs
}
ALPHABETS = {"double-struck": "\\mathbb", "script": "\\mathcal", "fraktur": "\\mathfrak"}
ALPHABETS |= {"bold": "\\mathbf", "bold-italic": "\\boldsymbol", "monospace": "\\mathtt"}


class NoFormulaError(Exception):
    """Holds the name of a construct that has no counterpart."""


def in_text_mode(words: str) -> str:
    return f"\\text{{{words.translate(_IN_TEXT)}}}" if words else ""


def signs(typed: str, upright: bool = False) -> str:
    if _FUNCTIONS.fullmatch(typed.strip()):
        return f"\\{typed.strip()} "
    if typed in _OPERATORS:
        return f"\\{_OPERATORS[typed]} "
    # Italic letters are what a formula prints anyway.
    typed = re.sub("[𝐴-𝑧𝛢-𝜛ℎ]", lambda sign: unicodedata.normalize("NFKC", sign[0]), typed)
    pieces = re.split(r"([A-Za-z]+(?: +[A-Za-z]+)*)", typed) if upright else [typed]
    return "".join(
        f"\\mathrm{{{piece.replace(' ', '~')}}}" if at % 2 else piece.translate(_IN_MATH)
        for at, piece in enumerate(pieces)
    )


def scripts(base: str, below: str = "", above: str = "") -> str:
    is_whole = re.fullmatch(r"\w+|\\[A-Za-z]+ ?|[^\\{}_^]", base) and "_" not in base
    return (
        (base if is_whole else f"{{{base}}}")
        + (f"_{{{below}}}" if below else "")
        + (f"^{{{above}}}" if above else "")
    )


def limits(base: str, below: str = "", above: str = "") -> str:
    """What stands right under or over `base`."""
    if base.startswith(("\\underbrace", "\\overbrace")):
        return base + scripts("x", below, above)[1:]
    if base.strip("\\ ") in _OPERATORS.values() or _FUNCTIONS.fullmatch(base.strip("\\ ")):
        return scripts(base, below, above)
    base = f"\\underset{{{below}}}{{{base}}}" if below else base
    return f"\\overset{{{above}}}{{{base}}}" if above else base


def root(radicand: str, degree: str = "") -> str:
    return f"\\sqrt[{{{degree}}}]{{{radicand}}}" if degree else f"\\sqrt{{{radicand}}}"


def fraction(above: str, below: str, ruled: bool = True) -> str:
    return f"\\frac{{{above}}}{{{below}}}" if ruled else matrix([[above], [below]])


def fenced(opening: str, inner: str, closing: str) -> str:
    if opening + closing in ("()", "[]") and "\\" not in inner:
        return opening + inner + closing
    left, right = (_DELIMITERS.get(sign, sign) for sign in (opening, closing))
    return f"\\left{left}{inner}\\right{right}"


def matrix(rows: Iterable[Iterable[str]], kind: str = "matrix") -> str:
    body = " \\\\ ".join(" & ".join(row) for row in rows)
    return f"\\begin{{{kind}}}{body}\\end{{{kind}}}"
