"""Formulas as MathML 2, which QTI's schema demands. Browsers' MathML says much of this in CSS."""

import re
from functools import lru_cache

from lxml import etree

from qbank.formula.mathml import to_mathml
from qbank.write.ims.package import Element

_NAMESPACE = "http://www.w3.org/1998/Math/MathML"
_NEWER = re.compile("style=|scriptlevel=|<(?:menclose|mpadded|b>|i>|code|span)")
_VARIANTS = {
    "b": "bold",
    "i": "italic",
    "b i": "bold-italic",
    "code": "monospace",
    "span": "sans-serif",
}


@lru_cache(maxsize=4096)
def mathml(tex: str, display: bool) -> str:
    core = to_mathml(tex, display)
    valid = _downgraded(core) if _NEWER.search(core) else core
    return valid.replace("<math", f'<math xmlns="{_NAMESPACE}"', 1)


def _downgraded(core: str) -> str:
    root = etree.fromstring(core)
    for table in list(root.iter("mtable")):
        _rule(table)
    for text in list(root.iter("mtext")):
        if len(text):
            tags = " ".join(sorted({str(inner.tag) for inner in text.iterdescendants()}))
            text.set("mathvariant", _VARIANTS.get(tags, "normal"))
            etree.strip_tags(text, "*")
    for node in list(root.iterdescendants()):
        if node.attrib:
            _restyle(node)
    return etree.tostring(root, encoding="unicode")


def _css(node: Element) -> dict[str, str]:
    pairs = (rule.partition(":") for rule in node.get("style", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs}


def _wrap(node: Element, tag: str, attributes: dict[str, str]) -> None:
    node.addprevious(wrapper := etree.Element(tag, attributes))
    wrapper.append(node)


def _restyle(node: Element) -> None:
    css = _css(node)
    node.attrib.pop("style", "")
    if node.tag == "mtd" and "text-align" in css:
        node.set("columnalign", css["text-align"])
    if node.tag == "mspace" and "margin-left" in css:
        node.set("width", css["margin-left"])
    if node.tag == "menclose":
        # The schema takes one at a time.
        first, *others = node.get("notation", "").split()
        node.set("notation", first)
        for notation in others:
            _wrap(node, "menclose", {"notation": notation})
    if node.tag == "mpadded":
        node.attrib.update({name: "0em" for name, value in node.items() if value == "0"})
    if node.tag == "mstyle":
        return
    outer = {"mathcolor": css["color"]} if "color" in css else {}
    for name in ("scriptlevel",) if node.tag == "mtable" else ("scriptlevel", "displaystyle"):
        if name in node.attrib:
            outer[name] = node.attrib.pop(name)
    if outer:
        _wrap(node, "mstyle", outer)


def _rule(table: Element) -> None:
    """Its lines, and the narrow gaps at which equations are aligned."""
    rows = [list(map(_css, row)) for row in table]
    if not any(rows):
        return
    widest = max(rows, key=len)
    above = [bool(row) and "border-top" in row[0] for row in rows]
    after = ["border-right" in cell for cell in widest]
    sides = {
        "top": "border-top" in _css(table) or above[0],
        "bottom": len(rows) > 1 and above[-1] and not any(map(len, table[-1])),
        "left": "border-left" in _css(table) or "border-left" in widest[0],
        "right": after[-1],
    }
    if sides["bottom"]:
        del table[-1], above[-1]
    for name, lines in (("rowlines", above[1:]), ("columnlines", after[:-1])):
        if any(lines):
            table.set(name, " ".join("solid" if line else "none" for line in lines))
    if any(tight := [cell.get("padding-left") == "0" for cell in widest[1:]]):
        table.set("columnspacing", " ".join("0em" if one else "2em" for one in tight))
    if notation := " ".join(side for side, has_line in sides.items() if has_line):
        _wrap(table, "menclose", {"notation": notation})
