"""What `qbank export moodle` adds to a text, found by its class."""

from collections.abc import Iterator
from html import escape

from lxml import etree

from qbank.importers.markup.elements import Element, text_of
from qbank.importers.markup.html import parsed
from qbank.importers.markup.texts import Html

ASIDE, ROW, LABEL = "qbank-aside", "qbank-row", "qbank-label"
_LINE = "________"
_BEFORE_CLASSES = {
    ASIDE: '<div style="font-size:.85em;opacity:.8;margin:.5em 0">',
    ROW: '<div style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline">',
    LABEL: "<small>",
}
"""The first release wrote these tags, without a class."""


def _tree(html: str) -> Element:
    for name, tag in _BEFORE_CLASSES.items():
        html = html.replace(tag, f'{tag[:-1]} class="{name}">')
    return parsed(html)[0][0]


def _content(element: Element) -> Html:
    inner = (etree.tostring(child, encoding="unicode", method="html") for child in element)
    return Html(escape(element.text or "", quote=False) + "".join(inner))


def _outermost(element: Element, name: str) -> Iterator[Element]:
    for child in element:
        yield from [child] if child.get("class") == name else _outermost(child, name)


def _without(root: Element, elements: list[Element]) -> Html:
    for element in elements:
        element.tag = "gone"
    etree.strip_elements(root, "gone", with_tail=False)
    return _content(root)


def asides(html: str) -> tuple[list[Html], Html]:
    """The content of each piece of small print, and what is left without them."""
    root = _tree(html)
    found = list(_outermost(root, ASIDE))
    return list(map(_content, found)), _without(root, found)


def rows(html: str) -> tuple[list[tuple[str, Html]], Html]:
    """The label and content of each row, and what is left without them."""
    root = _tree(html)
    found = [row for row in _outermost(root, ROW) if len(row) == 2]
    return [(text_of(label), _content(content)) for label, content in found], _without(root, found)


def without_bare_rows(html: str) -> Html:
    """Without the rows that only repeat a right answer, or that have been emptied."""

    def is_bare(row: Element) -> bool:
        if row.get("class") != ROW or len(row) != 2:
            return False
        label, content = row
        if label.text == "✓":
            return content.find(".//div") is None
        return not content.text and all(is_bare(inner) and not inner.tail for inner in content)

    root = _tree(html)
    return _without(root, list(filter(is_bare, root.iter("div"))))


def without_blank_labels(html: str, marks: Iterator[str] | None = None) -> Html:
    """With `marks`, each of them replaces the line that stands for a blank."""
    root = _tree(html)
    labels = list(_outermost(root, LABEL))
    for label in labels:
        label.tail = (label.tail or "").removeprefix("\xa0")
        if marks and label.tail.startswith(_LINE):
            label.tail = next(marks) + label.tail.removeprefix(_LINE)
    return _without(root, labels)


def count_lines(html: str) -> int:
    """How many blanks are only a line here, and are asked elsewhere."""
    labels = _outermost(_tree(html), LABEL)
    return sum((label.tail or "").startswith(f"\xa0{_LINE}") for label in labels)
