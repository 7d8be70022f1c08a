"""Word's native equations (OMML) as TeX."""

from qbank.importers.markup import tex
from qbank.importers.markup.elements import Element

_ROWS = ("oMath", "e", "num", "den", "sub", "sup", "deg", "lim", "fName", "box", "ins", "sdt")
_UNSEEN = ("del", "bookmarkStart", "bookmarkEnd", "proofErr")
_OFF = ("0", "false", "off")


def from_omml(element: Element) -> str:
    """`element` has no namespaces. Raises NoFormulaError."""
    tag = str(element.tag)

    def part(name: str) -> str:
        return "".join(map(from_omml, element.iterchildren(name)))

    def setting(name: str, default: str) -> str:
        found = element.find(f"{tag}Pr/{name}")
        return default if found is None else found.get("val", "on" if "Chr" not in name else "")

    match tag:
        case _ if tag in _UNSEEN or tag.endswith("Pr"):
            return ""
        case _ if tag in _ROWS:
            return "".join(map(from_omml, element))
        case "r":
            return _run(element)
        case "f" if setting("type", "") == "lin":
            return "/".join(s if s.isalnum() else f"({s})" for s in (part("num"), part("den")))
        case "f":
            return tex.fraction(part("num"), part("den"), ruled=setting("type", "") != "noBar")
        case "sSup" | "sSub" | "sSubSup":
            return tex.scripts(part("e"), part("sub"), part("sup"))
        case "sPre":
            return tex.scripts("", part("sub"), part("sup")) + part("e")
        case "rad":
            return tex.root(part("e"), part("deg"))
        case "d":
            inner = tex.signs(setting("sepChr", "|")).join(map(from_omml, element.findall("e")))
            return tex.fenced(setting("begChr", "("), inner, setting("endChr", ")"))
        case "nary":
            operator = tex.scripts(tex.signs(setting("chr", "∫")), part("sub"), part("sup"))
            return f"{operator} {part('e')}"
        case "func":
            return f"{part('fName')} {part('e')}"
        case "limLow":
            return tex.limits(part("e"), below=part("lim"))
        case "limUpp":
            return tex.limits(part("e"), above=part("lim"))
        case "acc" if setting("chr", "\u0302") in tex.ACCENTS:
            return f"{tex.ACCENTS[setting('chr', chr(0x302))]}{{{part('e')}}}"
        case "groupChr" if (sign := setting("chr", "⏟")) in "⏟⏞" and sign:
            return f"{tex.ACCENTS[sign]}{{{part('e')}}}"
        case "groupChr":
            arrow = tex.signs(setting("chr", ""))
            is_above = setting("pos", "bot") == "top"
            return tex.limits(arrow, part("e")) if is_above else tex.limits(arrow, above=part("e"))
        case "bar":
            return f"\\{'over' if setting('pos', 'bot') == 'top' else 'under'}line{{{part('e')}}}"
        case "borderBox":
            is_struck = any(
                "strike" in str(inner.tag) for inner in element.iterfind("borderBoxPr/*")
            )
            return f"\\{'cancel' if is_struck else 'boxed'}{{{part('e')}}}"
        case "phant":
            return f"\\phantom{{{part('e')}}}" if setting("show", "on") in _OFF else part("e")
        case "m":
            return tex.matrix(map(from_omml, row.findall("e")) for row in element.findall("mr"))
        case "eqArr":
            rows = ([from_omml(row).replace("\\&", "&")] for row in element.findall("e"))
            return tex.matrix(rows, "aligned")
    raise tex.NoFormulaError(tag)


def _run(run: Element) -> str:
    typed = "".join(text.text or "" for text in run.iter("t"))
    settings = {str(inner.tag): inner.get("val", "on") for inner in run.iterfind("rPr/*")}
    style = settings.get("sty", "i")
    if settings.get("nor", "0") not in _OFF and any(map(str.isalpha, typed)):
        return tex.in_text_mode(typed)
    alphabet = {"b": "bold", "bi": "bold-italic"}.get(style, "")
    alphabet = settings["scr"] if settings.get("scr") in tex.ALPHABETS else alphabet
    if alphabet and any(map(str.isalpha, typed)):
        return f"{tex.ALPHABETS[alphabet]}{{{tex.signs(typed)}}}"
    # Word shows the spaces that were typed between words.
    return tex.signs(typed, upright=style == "p").replace(" ", "\\ " if _has_words(typed) else " ")


def _has_words(typed: str) -> bool:
    return " " in typed and all(word.isalnum() for word in typed.split())
