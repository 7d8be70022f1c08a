"""MathML's leaves as Typst, and the space between them.

math-core spaces a formula by TeX's rules. Typst adds space of its own around relations and
operators, where it also breaks lines; explicit space is written wherever the two differ.
"""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from qbank.formula.errors import FormulaError
from qbank.formula.symbols import BINARY, CAPITAL_GREEK, LARGE, RELATIONS

THIN, MEDIUM, THICK = 3 / 18, 4 / 18, 5 / 18
# Each character's class in Typst, and the space before and after it.
_CLASSES = {
    **dict.fromkeys([*BINARY.values(), *"+−"], ("binary", MEDIUM, MEDIUM)),
    **dict.fromkeys([*RELATIONS.values(), *"=<>:"], ("relation", THICK, THICK)),
    **dict.fromkeys(LARGE.values(), ("large", THIN, THIN)),
    **dict.fromkeys(",;", ("punctuation", 0, THIN)),
}
_RIGHT_CLASS_ALREADY = frozenset("=<>≤≥≈∈,;")
_BIG_SIZES = {"1.2em": "1.2em", "1.623em": "1.8em", "2.047em": "2.4em", "2.47em": "3em"}
_TEXT_STYLES = {
    "": "qbtext(#%s)",
    "b": 'qbtext(#%s,weight:#"bold")',
    "i": 'qbtext(#%s,style:#"italic")',
    "code": "mono(upright(%s))",
    "span": "sans(upright(%s))",
}


@dataclass(frozen=True, slots=True)
class Atom:
    """A piece of Typst math, or bare space if it has no source. Widths are in em."""

    source: str
    left: float = 0
    right: float = 0
    # What Typst would put before and after it unasked.
    automatic: tuple[float, float] = (0, 0)
    moves_limits: bool = False


def space(width: float) -> Atom:
    return Atom("", width)


def ems(length: str) -> float:
    match = re.fullmatch(r"(-?[0-9.]+)(r?em|ex|)", length)
    if not match:
        raise FormulaError("math-syntax", f"Typst can't set a space of {length}", "use em or pt")
    return float(match[1]) * (0.43 if match[2] == "ex" else 1)


def join(atoms: list[Atom], *, outermost: bool = False) -> str:
    pieces: list[str] = []
    wanted = automatic = 0.0
    for atom in atoms:
        wanted += atom.left
        if not atom.source:
            continue
        if pieces:
            automatic = max(automatic, atom.automatic[0])
        if abs(wanted - automatic) > 0.01 or (atom.automatic[0] and not pieces and not outermost):
            pieces.append(f"#h({wanted:.3f}em)")
        pieces.append(atom.source)
        wanted, automatic = atom.right, atom.automatic[1]
    if abs(wanted) > 0.01 or (automatic and not outermost):
        pieces.append(f"#h({wanted:.3f}em)")
    # Typst prints a blank that touches a string or a box; an empty comment separates unseen.
    source = " ".join(pieces)
    return ("/**/".join(pieces) if '"' in source or "qb" in source else source) or '""'


def glyph(text: str) -> str:
    """A character, with any marks on it, or a word, in a form that Typst's syntax leaves alone."""
    if len(text.rstrip("\ufe00\ufe01\u0338")) != 1:
        return f"upright({_string(text)})"
    if text.isalnum() or (len(text) > 1 and not text[0].isascii()):
        return text
    return "\\" + text if len(text) == 1 else _string(text)


def _string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def identifier(node: Element) -> Atom:
    text = node.text or ""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
        return Atom(text)
    source = glyph(text)
    if not text[:1].isalnum():
        return Atom(f'class("normal",{source})')
    if node.get("mathvariant") == "normal":
        return Atom(f"upright({source})")
    return Atom(f"italic({source})" if text in CAPITAL_GREEK.values() else source)


def words(node: Element) -> Atom:
    text = "".join(node.itertext())
    if not text.strip():
        return space(len(text) / 3)
    return Atom(_TEXT_STYLES[node[0].tag if len(node) else ""] % _string(text))


def operator(node: Element) -> list[Atom]:
    text = node.text or ""
    negated = text.endswith("\u0338") or text in "≢≉≄⊄⊅∌≭≴≵≸≹⋢⋣"
    kind, before, after = _CLASSES.get("=" if negated else text, ("normal", 0, 0))
    left = ems(node.attrib["lspace"]) if "lspace" in node.attrib else before
    right = ems(node.attrib["rspace"]) if "rspace" in node.attrib else after
    if text in ("\u2061", "\u2063", ""):
        return [space(ems(node.get("lspace", "0")) + ems(node.get("rspace", "0")))]
    source = glyph(text)
    if size := node.get("minsize"):
        source = f'lr(class("opening",{source}),size:#{_BIG_SIZES.get(size, size)})'
        return [Atom(source, ems(node.get("lspace", "0")), ems(node.get("rspace", "0")))]
    if kind == "large":
        return [Atom(source, left, right, (before, after), node.get("movablelimits") != "false")]
    if text in "()[]":
        return [Atom(source, left, right)]
    if kind == "normal" or not (left or right):
        return [Atom(f'class("normal",{source})', left, right)]
    if text not in _RIGHT_CLASS_ALREADY:
        source = f'class("{kind}",{source})'
    return [Atom(source, left, right, (before, after))]
