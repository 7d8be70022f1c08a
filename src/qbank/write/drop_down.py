"""Texts as the entries of a drop-down, which holds no markup."""

from collections.abc import Sequence
from typing import assert_never

from qbank.model import text as tree
from qbank.model.paper import PartLabels


def bare_lines(texts: Sequence[tree.Text], labels: PartLabels) -> list[str] | None:
    """None if bare text would not say the same."""
    entries = []
    for text in texts:
        line = bare(text, labels)
        # A browser folds spaces, and MathJax reaches into a drop-down.
        if not line or "  " in line or "\\" in line or "$$" in line:
            return None
        entries.append(line.strip())
    return entries if len(set(entries)) == len(entries) else None


def bare(text: tree.Text, labels: PartLabels) -> str | None:
    """As one line of Unicode, if that loses nothing."""
    if (line := text.line) is None:
        return None
    pieces = []
    for node in line:
        if (piece := _bare(node, labels)) is None:
            return None
        pieces.append(piece)
    return "".join(pieces)


def _bare(node: tree.Inline, labels: PartLabels) -> str | None:
    match node:
        case str():
            return node
        case tree.Code([str(code)]):
            return code
        case tree.PartRef():
            return labels[node.path]
        case tree.Math():
            from qbank.formula.plain import to_unicode

            return to_unicode(node.tex)
        case tree.Code() | tree.Styled() | tree.Link() | tree.Figure() | tree.Blank():
            return None
        case tree.LineBreak():
            return None
        case _:
            assert_never(node)
