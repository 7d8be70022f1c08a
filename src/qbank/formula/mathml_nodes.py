"""What math-core's MathML means, for the targets that translate it."""

import re
from xml.etree.ElementTree import Element

NO_FENCE = "\u2063"
"""What `\\left.` and `\\right.` become."""
_FENCES = frozenset("()[]{}⟨⟩⌈⌉⌊⌋|‖↑↓↕⇑⇓⇕" + NO_FENCE)


def css(node: Element) -> dict[str, str]:
    return dict(re.findall(r"([a-z-]+): *([^;]*)", node.get("style", "")))


def stretches(node: Element) -> bool:
    """As only `\\left`, `\\middle` and `\\right` do."""
    if node.tag != "mo" or "minsize" in node.attrib:
        return False
    return node.get("stretchy", "true" if node.text in _FENCES else "false") == "true"


def is_fenced(row: Element) -> bool:
    return len(row) > 1 and stretches(row[0]) and stretches(row[-1])
