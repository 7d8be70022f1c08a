"""Text as one line without markup, for names, drop-downs and the answer key."""

from collections.abc import Callable, Iterable
from typing import assert_never

from qbank.model import text as tree


def plain(text: tree.Text, math: Callable[[str], str] | None = None) -> str:
    """`math` turns TeX into text; by default, into a readable approximation."""
    return " ".join(_flatten(text.blocks, math or _approximate).split())


def _approximate(tex: str) -> str:
    from qbank.formula.plain import approximate

    return approximate(tex)


def _flatten(nodes: Iterable[tree.Block | tree.Inline], math: Callable[[str], str]) -> str:
    return "".join(_node(node, math) for node in nodes)


def _node(node: tree.Block | tree.Inline, math: Callable[[str], str]) -> str:
    match node:
        case str():
            return node
        case tree.Math():
            return f" {math(node.tex)} " if node.display else math(node.tex)
        case tree.Paragraph() | tree.CodeBlock():
            return _flatten(node.content, math) + " "
        case tree.LineBreak():
            return " "
        case tree.Styled("sup" | "sub" as place):
            from qbank.formula.characters import as_script

            return as_script(_flatten(node.content, math), "^" if place == "sup" else "_")
        case tree.Styled() | tree.Link() | tree.Code():
            return _flatten(node.content, math)
        case tree.Figure():
            return f"[{node.alt}]"
        case tree.Blank():
            return "____"
        case tree.PartRef():
            return f"({'.'.join(str(position + 1) for position in node.path)})"
        case tree.Quote():
            return _flatten(node.blocks, math)
        case tree.ItemList():
            return "".join(_flatten(item, math) for item in node.items)
        case tree.Table():
            rows = (node.header, *node.rows) if any(node.header) else node.rows
            return "; ".join(", ".join(_flatten(c, math) for c in row) for row in rows) + " "
        case _:
            assert_never(node)
