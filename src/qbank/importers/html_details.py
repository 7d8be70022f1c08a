"""What single HTML elements and MathJax formulas mean."""

import re
from string import ascii_lowercase

from lxml import etree

from qbank.importers.texts import BREAK, RAW_END, RAW_START

Element = etree._Element

_LINE_PIXELS = 640
_SMALL = {
    "sup": dict(zip("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻", strict=True)),
    "sub": dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True)),
}
_TEXT_ESCAPES = {ord(sign): f"\\{sign}" for sign in "{}$%#&_"} | {
    ord("\\"): "\\textbackslash{}",
    ord("^"): "\\textasciicircum{}",
    ord("~"): "\\textasciitilde{}",
}
_MATHJAX_ONLY = {"\\lt": "<", "\\gt": ">", "\\degree": "^\\circ ", "\\mathbbm": "\\mathbb"}
_DIALECT = re.compile(r"\\\\|\\%|%[^\n]*\n|\\require\{\w+\}|\\(?:[lg]t|degree|mathbbm)(?![A-Za-z])")
_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def text_of(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def formula(source: str, display: bool) -> str:
    """On one line, without comments, and with LaTeX's names for what only MathJax knows."""

    def in_latex(found: re.Match[str]) -> str:
        return found[0] if found[0] in ("\\\\", "\\%") else _MATHJAX_ONLY.get(found[0], "")

    source = source.replace(BREAK, "\n").replace(RAW_START, "").replace(RAW_END, "")
    tex = " ".join(_DIALECT.sub(in_latex, source).split())
    if tex.endswith("\\") and not tex.endswith("\\\\"):
        return f"{tex} {{}}"
    if display and "\\\\" in tex and "\\begin" not in tex and "\\substack" not in tex:
        rows = "aligned" if "&" in tex else "gathered"
        return f"\\begin{{{rows}}}{tex}\\end{{{rows}}}"
    return tex


def scripted(tag: str, words: str) -> str:
    """In Unicode's raised or lowered characters; nothing if one is missing."""
    small = _SMALL.get(tag, {})
    return "".join(map(small.__getitem__, words)) if small.keys() >= set(words) else ""


def in_text_mode(words: str) -> str:
    return f"\\text{{{' '.join(words.split()).translate(_TEXT_ESCAPES)}}}"


def counter(item_list: Element, number: int) -> str:
    """What stands before this item of a list."""
    if item_list.tag == "ul":
        return "- "
    named = re.search(r"(lower|upper)-(alpha|latin|roman)", item_list.get("style", ""))
    kind = item_list.get("type", "1")
    if named:
        kind = "i" if named[2] == "roman" else "a"
        kind = kind.upper() if named[1] == "upper" else kind
    if kind in ("a", "A") and 1 <= number <= len(ascii_lowercase):
        label = ascii_lowercase[number - 1]
    elif kind in ("i", "I") and 1 <= number < 40:
        label = "x" * (number // 10) + _ROMAN[number % 10]
    else:
        return f"{number}. "
    return f"{label.upper() if kind.isupper() else label}. "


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
    """False for a mere frame, and for a table with content outside its cells."""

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
            while covered_until.get(len(cells), 0) > number:
                cells.append(None)
            across, down = _span(cell.get("colspan", "")), _span(cell.get("rowspan", ""))
            covered_until |= dict.fromkeys(range(len(cells), len(cells) + across), number + down)
            cells += [cell, *[None] * (across - 1)]
        placed.append(cells)
    columns = max(map(len, placed))
    return [row + [None] * (columns - len(row)) for row in placed]


def _span(count: str) -> int:
    return max(1, min(int(count), 40)) if re.fullmatch("[0-9]{1,6}", count) else 1
