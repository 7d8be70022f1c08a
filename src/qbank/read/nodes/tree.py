"""YAML nodes. Each is its own span."""

import re
from dataclasses import dataclass
from itertools import islice

from qbank.model.source import Span

# What stands in the file for each visible character of a value.
_VISIBLE = {
    "'": re.compile(r"''|\S"),
    '"': re.compile(r"\\(?:x..|u....|U........|[^\snt])|(\\[\snt])|\S"),
}
_VISIBLE_AS_IS = re.compile(r"\S")
_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")


@dataclass(eq=False, slots=True)
class Scalar(Span):
    value: str = ""
    style: str = ""
    """Empty for plain text; else the quote, `|` or `>`."""

    def within(self, offset: int, length: int = 1) -> Span:
        """Where a stretch of `value` stands in the file, through any folding and quoting."""
        text = self.source.text
        properties = _PROPERTIES.match(text, self.start, self.end)
        start = properties.end() if properties else self.start
        if self.style in ("|", ">"):
            start = text.find("\n", start) + 1
        elif self.style:
            start += 1
        matches = _VISIBLE.get(self.style, _VISIBLE_AS_IS).finditer(text, start, self.end)
        before = len("".join(self.value[:offset].split()))
        count = max(1, len("".join(self.value[offset : offset + length].split())))
        found = list(islice((m for m in matches if not m.lastindex), before, before + count))
        return Span(self.source, found[0].start(), found[-1].end()) if found else self


@dataclass(eq=False, slots=True)
class Collection(Span):
    children: tuple["Node", ...] = ()
    """In a mapping, keys and values take turns."""
    is_mapping: bool = False
    is_flow: bool = False

    def pairs(self) -> "zip[tuple[Node, Node]]":
        return zip(self.children[::2], self.children[1::2], strict=True)


Node = Scalar | Collection


def peek(node: Node | None, key: str) -> Node | None:
    """A mapping's value, without checking or reporting anything."""
    if isinstance(node, Collection) and node.is_mapping:
        for name, value in node.pairs():
            if isinstance(name, Scalar) and name.value.lower() == key:
                return value
    return None


def peek_text(node: Node | None, key: str) -> str:
    value = peek(node, key)
    return value.value.strip() if isinstance(value, Scalar) else ""
