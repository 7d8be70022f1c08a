"""What a sheet shows beyond its values: merged cells, hidden rows and styled text."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

from lxml import etree
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.cell import range_boundaries

from qbank.importers.files import cleaned
from qbank.importers.markup.texts import Formatted, Html

_SIGNS = re.compile(rb"hidden=|mergeCell |[<:]r>")
_TAGS = {"b": "b", "i": "i", "u": "u", "strike": "s"}


@dataclass(slots=True)
class Looks:
    hidden_rows: set[int] = field(default_factory=set)
    merged: dict[tuple[int, int], int] = field(default_factory=dict)
    """The last row of each merged range, by its first row and column (from 0)."""
    rich: dict[str, Any] = field(default_factory=dict)
    """By coordinate, the styled texts that openpyxl reads as plain ones."""


def looks_of(sheet: bytes) -> Looks:
    looks = Looks()
    tags = ("{*}row", "{*}mergeCell", "{*}is")
    events: Any = etree.iterparse(io.BytesIO(sheet), tag=tags, resolve_entities=False)
    for _, element in events if _SIGNS.search(sheet) else ():
        match etree.QName(element).localname:
            case "mergeCell":
                left, top, _, bottom = range_boundaries(element.get("ref"))
                looks.merged[top or 1, (left or 1) - 1] = bottom or 1
            case "is" if element.find("{*}r") is not None:
                looks.rich[element.getparent().get("r")] = CellRichText.from_tree(element)
            case "row" if element.get("hidden") in ("1", "true"):
                looks.hidden_rows.add(int(element.get("r", 0)))
        element.clear()
    return looks


def formatted(text: str, runs: Sequence[Any]) -> Formatted:
    """A style that the whole cell has is only its look."""
    styles = [_tags(getattr(run, "font", None)) for run in runs]
    shared = set.intersection(*map(set, styles)) - {"sup", "sub", "s"}
    pieces = []
    for run, tags in zip(runs, styles, strict=True):
        html = escape(cleaned(str(run)), quote=False).replace("\n", "<br>")
        for tag in (tag for tag in tags if tag not in shared):
            html = f"<{tag}>{html}</{tag.split()[0]}>"
        pieces.append(html)
    cell = Formatted(text)
    cell.html = Html("".join(pieces))
    return cell


def _tags(font: Any) -> list[str]:
    if font is None:
        return []
    tags = [tag for name, tag in _TAGS.items() if getattr(font, name)]
    if font.vertAlign in ("superscript", "subscript"):
        tags.insert(0, font.vertAlign[:3])
    if font.color and font.color.type == "rgb":
        tags.append(f'font color="#{font.color.rgb[-6:]}"')
    return tags
