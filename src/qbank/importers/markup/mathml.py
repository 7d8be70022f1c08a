"""MathML as TeX."""

from qbank.importers.markup import tex
from qbank.importers.markup.elements import Element, text_of

_ROWS = ("math", "mrow", "mstyle", "mpadded", "mtd", "none")
_ENCLOSURES = {"box": "\\boxed", "top": "\\overline", "bottom": "\\underline"}
_ENCLOSURES |= {"updiagonalstrike": "\\cancel"}


def from_mathml(element: Element) -> str:
    """Raises NoFormulaError."""
    tag = str(element.tag).rpartition(":")[2]
    if tag in ("mi", "mn", "mo", "mtext"):
        return _token(tag, element)
    if tag == "semantics" and len(element):
        source = element.find("annotation[@encoding='application/x-tex']")
        return from_mathml(element[0]) if source is None else text_of(source)
    if tag == "mtable":
        return tex.matrix(map(from_mathml, row) for row in element)
    parts = list(map(from_mathml, element))
    whole = "".join(parts)
    match tag, parts:
        case _ if tag in _ROWS and not (element.text or "").strip():
            return whole
        case "mspace", []:
            return "\\ "
        case "mfrac", [above, below]:
            return tex.fraction(above, below, element.get("linethickness") not in ("0", "0px"))
        case "msqrt", _:
            return tex.root(whole)
        case "mroot", [radicand, degree]:
            return tex.root(radicand, degree)
        case "msup", [base, above]:
            return tex.scripts(base, above=above)
        case ("msub", [_, _]) | ("msubsup", [_, _, _]):
            return tex.scripts(*parts)
        case "mover" | "munder", [base, _] if text_of(element[1]).strip() in tex.ACCENTS:
            sign = text_of(element[1]).strip()
            is_line = tex.ACCENTS[sign].endswith("line")
            command = f"\\{tag[1:]}line" if is_line else tex.ACCENTS[sign]
            return f"{command}{{{base}}}"
        case "mover", [base, above]:
            return tex.limits(base, above=above)
        case ("munder", [_, _]) | ("munderover", [_, _, _]):
            return tex.limits(*parts)
        case "mfenced", _:
            inner = element.get("separators", ",")[:1].join(parts)
            return tex.fenced(element.get("open", "("), inner, element.get("close", ")"))
        case "menclose", _ if element.get("notation") in _ENCLOSURES:
            return f"{_ENCLOSURES[element.get('notation', '')]}{{{whole}}}"
    raise tex.NoFormulaError(tag)


def _token(tag: str, element: Element) -> str:
    typed, variant = text_of(element), element.get("mathvariant", "")
    if tag == "mtext":
        return tex.in_text_mode(typed)
    typed = typed.strip(" \n\t")
    if variant in tex.ALPHABETS and typed.isalnum():
        return f"{tex.ALPHABETS[variant]}{{{typed}}}"
    return tex.signs(typed, upright=len(typed) > 1 or variant == "normal")
