"""What single HTML elements and MathJax formulas mean."""

import re
from string import ascii_lowercase
from urllib.parse import unquote

from lxml import etree

from qbank.importers.markup.texts import BREAK, RAW_END, RAW_START
from qbank.model.numbers import roman
from qbank.read.limits import TABLE_COLUMNS

Element = etree._Element

_LINE_PIXELS = 640
_SMALL = {
    "sup": dict(zip("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻", strict=True)),
    "sub": dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True)),
}
_MATHJAX_ONLY = {"\\lt": "<", "\\gt": ">", "\\degree": "^\\circ ", "\\mathbbm": "\\mathbb"}
_DIALECT = re.compile(
    r"\\\\|\\%|%[^\n]*+\n?|\\require\{\w+\}|\\(?:[lg]t|degree|mathbbm)(?![A-Za-z])"
)
_HIDING_CLASSES = frozenset({"accesshide", "sr-only", "visually-hidden", "d-none", "hidden"})


def text_of(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def whole_number(attribute: str | None, default: int) -> int:
    return int(attribute) if attribute and re.fullmatch("[0-9]{1,6}", attribute) else default


def is_hidden(element: Element, style: str) -> bool:
    return bool(element.attrib) and (
        "display:none" in style
        or "visibility:hidden" in style
        or element.get("hidden") is not None
        or not _HIDING_CLASSES.isdisjoint(element.get("class", "").split())
    )


def is_line_to_write_on(element: Element, style: str) -> bool:
    if element.tag != "u" and "underline" not in style:
        return False
    text = text_of(element)
    return text.isspace() and text.count("\xa0") > 1 and element.find(".//img") is None


def lost_meaning(element: Element, style: str) -> str:
    """What to fix, where the element's look changes what its text says."""
    if "overline" in style:
        return "rewrite the text that had a line over it as a formula"
    if re.search(
        r"font-family:\W?(?:symbol|wingdings)",
        f"{style};font-family:{element.get('face', '').lower()}",
    ):
        return "some letters were in a font of symbols; type the signs that they stood for"
    return ""


def formula(source: str, display: bool) -> str:
    """On one line, without comments, and with LaTeX's names for what only MathJax knows."""

    def in_latex(found: re.Match[str]) -> str:
        if found[0][0] == "%":
            # On the last line it is more likely a percent sign, which the bank's reader reports.
            return "" if found[0][-1] == "\n" else found[0]
        return found[0] if found[0] in ("\\\\", "\\%") else _MATHJAX_ONLY.get(found[0], "")

    source = source.replace(BREAK, "\n").replace(RAW_START, "").replace(RAW_END, "")
    tex = " ".join(_DIALECT.sub(in_latex, source).split())
    if tex.endswith("\\") and not tex.endswith("\\\\"):
        return f"{tex} {{}}"
    if display and "\\\\" in tex and "\\begin" not in tex and "\\substack" not in tex:
        rows = "aligned" if "&" in tex else "gathered"
        return f"\\begin{{{rows}}}{tex}\\end{{{rows}}}"
    return tex


def pictured_formula(image: Element) -> str:
    """The TeX of a formula that Canvas shows as an image."""
    _, is_formula, address = image.get("src", "").partition("/equation_images/")
    # Canvas quotes the address twice.
    in_address = unquote(unquote(address.partition("?")[0])) if is_formula else ""
    return image.get("data-equation-content") or in_address


def scripted(tag: str, words: str) -> str:
    """In Unicode's raised or lowered characters; nothing if one is missing."""
    small = _SMALL.get(tag, {})
    return "".join(map(small.__getitem__, words)) if small.keys() >= set(words) else ""


def counter(item_list: Element, number: int) -> str:
    """What stands before this item of a list."""
    if item_list.tag == "ul":
        return "- "
    named = re.search(r"(lower|upper)-(alpha|latin|roman)", item_list.get("style", ""))
    kind = item_list.get("type", "1")
    if named:
        kind = "i" if named[2] == "roman" else "a"
        kind = kind.upper() if named[1] == "upper" else kind
    return f"{numeral(number, kind)}. "


def numeral(number: int, kind: str) -> str:
    """`kind` is the first of its series: 1, a, A, i or I."""
    if kind in ("a", "A") and 1 <= number <= len(ascii_lowercase):
        label = ascii_lowercase[number - 1]
    elif kind in ("i", "I") and 1 <= number < 40:
        label = roman(number)
    else:
        return str(number)
    return label.upper() if kind.isupper() else label


def width(image: Element) -> int | None:
    """In percent of the line."""
    given = f"{image.get('style', '')};width:{image.get('width', '')}"
    found = re.search(r"(?:^|;)\s*width:\s*([0-9]{1,5}(?:\.[0-9]+)?)\s*(%|px|pt|;|$)", given)
    if not found:
        return None
    scale = {"%": 1, "pt": 133 / _LINE_PIXELS}.get(found[2], 100 / _LINE_PIXELS)
    return max(1, min(100, round(float(found[1]) * scale)))


def alignment(cell: Element | None) -> str:
    if cell is None:
        return ""
    styled = re.search(r"text-align:\s*(\w+)", cell.get("style", ""))
    return styled[1] if styled else cell.get("align", "")


def table_rows(table: Element) -> list[list[Element]]:
    rows = (row.xpath("td|th") for row in table.xpath("tr|*/tr"))
    return [row for row in rows if row]


def is_grid(table: Element, rows: list[list[Element]]) -> bool:
    """False for a mere frame, and for a table that is too wide or has content outside its cells."""
    if any(sum(_span(cell.get("colspan")) for cell in row) > TABLE_COLUMNS for row in rows):
        return False

    def size(element: Element) -> int:
        letters = len("".join(text_of(element).replace(BREAK, "").split()))
        return letters + len(element.findall(".//img"))

    cells = [cell for row in rows for cell in row]
    return len(cells) > 1 and size(table) == sum(map(size, cells + table.findall("caption")))


def grid(rows: list[list[Element]]) -> list[list[Element | None]]:
    """Each cell in its column, with None where a merged cell reaches."""
    placed: list[list[Element | None]] = []
    covered_until: dict[int, int] = {}
    for number, row in enumerate(rows):
        cells: list[Element | None] = []
        for cell in row:
            while len(cells) < TABLE_COLUMNS and covered_until.get(len(cells), 0) > number:
                cells.append(None)
            across, down = _span(cell.get("colspan")), _span(cell.get("rowspan"))
            covered_until |= dict.fromkeys(range(len(cells), len(cells) + across), number + down)
            cells += [cell, *[None] * (across - 1)]
        placed.append(cells)
    columns = max(map(len, placed))
    return [row + [None] * (columns - len(row)) for row in placed]


def _span(count: str | None) -> int:
    return max(1, min(whole_number(count, 1), TABLE_COLUMNS))
