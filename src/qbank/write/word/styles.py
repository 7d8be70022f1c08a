"""The document's styles. All of its look is here, so that one change in Word restyles it."""

from qbank.write.paper.measure import LINE
from qbank.write.word.blocks import POINTS, twips

_BOLD, _ITALIC = "<w:b/><w:bCs/>", "<w:i/><w:iCs/>"
_KEEP, _CENTRED = "<w:keepNext/>", '<w:jc w:val="center"/>'
_RIGHT_TAB = f'<w:tabs><w:tab w:val="right" w:pos="{twips(LINE)}"/></w:tabs>'
_GREY = "B0B0B0"


def _font(name: str) -> str:
    return f'<w:rFonts w:ascii="{name}" w:hAnsi="{name}" w:cs="{name}"/>'


def _size(points: float) -> str:
    return f'<w:sz w:val="{round(2 * points)}"/><w:szCs w:val="{round(2 * points)}"/>'


def _space(before: int, after: int = 0) -> str:
    return f'<w:spacing w:before="{20 * before}" w:after="{20 * after}"/>'


def _borders(name: str, sides: str, eighths: int = 4, color: str = "000000", gap: int = 0) -> str:
    look = f'w:val="single" w:sz="{eighths}" w:space="{gap}" w:color="{color}"'
    return f"<w:{name}>{''.join(f'<w:{side} {look}/>' for side in sides.split())}</w:{name}>"


def _padding(left: float, right: float) -> str:
    sides = (
        f'<w:{side} w:w="{twips(ems)}" w:type="dxa"/>'
        for side, ems in (("left", left), ("right", right))
    )
    return f"<w:tblCellMar>{''.join(sides)}</w:tblCellMar>"


_RULED_BELOW = _borders("pBdr", "bottom", gap=3)
_ALL_SIDES = "top left bottom right insideH insideV"
# The settings of the paragraph, and those of its text.
_PARAGRAPHS = {
    "Normal": ("<w:widowControl/>", ""),
    "Body Text": (_space(4), ""),
    "Title": (_space(10, 4), _BOLD + _size(18)),
    "Subtitle": (_RULED_BELOW + _space(0, 6), ""),
    "heading 1": (
        _KEEP + _RULED_BELOW + _RIGHT_TAB + _space(20, 2) + '<w:outlineLvl w:val="0"/>',
        _BOLD + _size(13),
    ),
    "footer": (_RIGHT_TAB, _size(9)),
    "Quote": (_space(4), ""),
    "Course": (_RIGHT_TAB, ""),
    "Instructions": (_space(8), ""),
    "Question": (_space(14), ""),
    "Question Part": (_space(10), ""),
    "Answer": (_space(14), ""),
    "Solution": (_space(3), ""),
    "Reference": (_space(14), '<w:color w:val="595959"/>' + _size(9)),
    "Equation": (_space(6, 2) + _CENTRED, ""),
    "Figure": (_space(6, 2) + _CENTRED, ""),
    "Code": (
        _space(4, 2) + "<w:contextualSpacing/>",
        _font("Courier New") + "<w:noProof/>" + _size(9.5),
    ),
    "Table Text": (_space(2, 2), ""),
    "Total": (_borders("pBdr", "top", gap=4) + _space(16), _BOLD),
    "End": (_space(14) + _CENTRED, _BOLD),
    "Gap": ('<w:spacing w:line="100" w:lineRule="exact"/>', _size(4)),
}
_CHARACTERS = {
    "Strong": _BOLD,
    "Emphasis": _ITALIC,
    "Label": _BOLD,
    "Hint": _ITALIC,
    "Points": _size(10),
    "Inline Code": _font("Courier New") + "<w:noProof/>" + _size(10),
    "Tick": _font("Segoe UI Symbol"),
    "Blank": _font("Times New Roman"),
    "Letter Box": _BOLD
    + _size(13)
    + '<w:bdr w:val="single" w:sz="4" w:space="0" w:color="000000"/>',
}
_TABLES = {
    "Options": _padding(0, 0),
    "Data Table": _borders("tblBorders", "top bottom", 8) + _padding(0.5, 0.5),
    "Score Table": _borders("tblBorders", _ALL_SIDES) + _padding(0.5, 0.5),
    "Solution Box": _borders("tblBorders", "left", 12, _GREY) + _padding(0.7, 0),
    "Answer Lines": _borders("tblBorders", "bottom insideH", 4, _GREY) + _padding(0, 0),
    "Answer Box": _borders("tblBorders", _ALL_SIDES) + _padding(0.5, 0.5),
    "Answer Grid": _borders("tblBorders", _ALL_SIDES, 2, _GREY) + _padding(0, 0),
}
_HEADER_RULE = _borders("tcBorders", "bottom")
_HEADER = f'<w:tblStylePr w:type="firstRow"><w:tcPr>{_HEADER_RULE}</w:tcPr></w:tblStylePr>'


def styles(language: str) -> str:
    """The content of `w:styles`."""
    text = f'{_font("Cambria")}{_size(POINTS)}<w:lang w:val="{language}"/>'
    pieces = [f"<w:docDefaults><w:rPrDefault><w:rPr>{text}</w:rPr></w:rPrDefault></w:docDefaults>"]
    for name, (own, look) in _PARAGRAPHS.items():
        pieces.append(_style("paragraph", name, f"<w:pPr>{own}</w:pPr><w:rPr>{look}</w:rPr>"))
    pieces += (
        _style("character", name, f"<w:rPr>{look}</w:rPr>") for name, look in _CHARACTERS.items()
    )
    pieces += (
        _style("table", name, f"<w:tblPr>{look}</w:tblPr>{_HEADER}")
        for name, look in _TABLES.items()
    )
    return "".join(pieces)


def _style(kind: str, name: str, settings: str) -> str:
    default = ' w:default="1"' if name == "Normal" else ""
    base = '<w:basedOn w:val="Normal"/>' if kind == "paragraph" and not default else ""
    return (
        f'<w:style w:type="{kind}"{default} w:styleId="{name.title().replace(" ", "")}">'
        f'<w:name w:val="{name}"/>{base}<w:qFormat/>{settings}</w:style>'
    )
