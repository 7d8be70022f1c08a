"""Where running text breaks: inside long words, and around what stands on a line of its own."""

import re
from collections.abc import Iterator
from unicodedata import combining

from qbank.model import text as tree
from qbank.model.direction import is_right_to_left
from qbank.write.paper.measure import LINE, figure_lines, prose_width

_TALLEST_IN_LINE = 2.5
WIDEST_WHOLE_WORD = 16.0
_IN_NUMBER = re.compile(r"(?<=\d[.,])\d")
_JOINTS = "/_-.,:=&?\\"


def unbroken(text: str, width: float) -> list[str]:
    """The text, cut where a word that is too long may break."""
    widest = min(width, WIDEST_WHOLE_WORD)
    pieces, start = [], 0
    for word in re.finditer(f"[^ ]{{{max(2, int(widest))},}}", text):
        if prose_width(word[0]) * 1.1 > widest:
            for end in _seams(word[0], width):
                pieces.append(text[start : word.start() + end])
                start = word.start() + end
    return [*pieces, text[start:]]


def _seams(word: str, width: float) -> Iterator[int]:
    """After punctuation; and anywhere in a stretch without any that is wider than the line."""
    for stretch in re.finditer(f"[^{re.escape(_JOINTS)}]*[{re.escape(_JOINTS)}]*", word):
        if max(prose_width(stretch[0]) * 1.15, len(stretch[0]) / 2) > width:
            inside = range(stretch.start() + 2, stretch.end() - 1)
            yield from (at for at in inside if not combining(word[at]) and word[at] < "\u0590")
        if stretch.end() < len(word) and not _IN_NUMBER.match(word, stretch.end()):
            yield stretch.end()


def stands_apart(node: tree.Inline) -> bool:
    if isinstance(node, tree.Figure):
        return figure_lines(node, LINE) > _TALLEST_IN_LINE
    return isinstance(node, tree.Math) and node.display


def only_figures(content: tree.Inlines) -> bool:
    return all(isinstance(node, tree.Figure) or node == " " for node in content)


def trimmed(nodes: list[tree.Inline]) -> list[tree.Inline]:
    """What stands apart begins and ends a line by itself."""
    for end in (0, -1):
        if isinstance(nodes[end], tree.LineBreak):
            nodes[end] = ""
    if isinstance(nodes[0], str):
        nodes[0] = nodes[0].lstrip(" ")
    if isinstance(nodes[-1], str):
        nodes[-1] = nodes[-1].rstrip(" ")
    return nodes


def opens_with_block(blocks: tree.Blocks) -> bool:
    if not blocks:
        return False
    first = blocks[0]
    if not isinstance(first, tree.Paragraph) or is_right_to_left([first]):
        return True
    return stands_apart(first.content[0]) and not only_figures(first.content)
