"""Which way a text runs."""

import re
from collections.abc import Iterable
from dataclasses import replace

from qbank.model import text as tree

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_FIRST_WORD_VOTES = 3


def has_right_to_left(text: str) -> bool:
    return bool(_RIGHT_TO_LEFT.search(text))


def is_right_to_left(nodes: Iterable[tree.Block | tree.Inline]) -> bool:
    """The words vote, since a Hebrew sentence may begin with an English term, and vice versa."""
    prose = " ".join(tree.prose(nodes))
    if not has_right_to_left(prose):
        return False
    # Abbreviations such as DNA belong to no language.
    words = (word for word in prose.split() if any(map(str.isalpha, word)) and not word.isupper())
    votes = [1 if has_right_to_left(word) else -1 for word in words]
    return bool(votes) and sum(votes[1:]) + votes[0] * (_FIRST_WORD_VOTES + 0.5) > 0


def isolated(content: tree.Inlines) -> tree.Inlines:
    """With Unicode's marks around code and formulas, which so still run left to right."""
    nodes: list[tree.Inline] = []
    for node in content:
        if isinstance(node, tree.Code) or (isinstance(node, tree.Math) and not node.display):
            nodes += "\u2066", node, "\u2069"
        elif isinstance(node, tree.Styled):
            nodes.append(replace(node, content=isolated(node.content)))
        else:
            nodes.append(node)
    return tuple(nodes)
