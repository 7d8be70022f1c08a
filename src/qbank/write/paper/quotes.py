"""Straight quotation marks as the language's own. Inches, primes and code stay as they are."""

import re
from collections.abc import Iterator
from dataclasses import replace

from qbank.model import text as tree
from qbank.model.languages import language

_THING = "\ufffc"  # Stands for a formula, code or anything else that is not prose.
_BEFORE_OPENING = r"\s(\[{—–/¿¡"
_DOUBLE = re.compile(
    # A mark after a digit closes the quotation only if no later one does.
    rf'(?<![^{_BEFORE_OPENING}\'])"(?=\S)(?:[^"]|(?<=\d)"(?=[^"]*[^\s"(\[{{]"))*?(?<=\S)"(?!\w)'
    r'(?!(?<=\d")[^"]*[^\s"(\[{]")'
)
_SINGLE = re.compile(
    rf"(?<![^{_BEFORE_OPENING}\"])'(?=[^\s'])(?:[^']|(?<=\w)'(?=\w)){{1,400}}?(?<=\S)'(?![\w(])"
)
_APOSTROPHE = re.compile(rf"(?<=[\w{_THING}])'(?=[^\W\d_]|{_THING})|(?<=[^\W\d_]{{2}}s)'(?![('])")
_HALF_CURLED = re.compile(r'„[^„“”"]{1,400}(?<![\s\d])"')
_IN_CODE = re.compile(
    r"""\w[(\[](?:[^()\[\]]{0,80}[ ,=])?[a-z]?["']  # f(x, "a")
    | [\[{]["'][^"']*["'][,:\]}] | (?:[=+]|<<|<-)\ ?[a-z]?["'] | ["']\.\w+\( | ["']\ (?:[+*]|==)\ \S
    | (?:\b(?:echo|printf|puts|grep|LIKE|VALUES|IN)|\#include|^(?:print|return|import)|\ --?[a-z]+)
      \ \(?["']""",
    re.X,
)
_FRENCH_SPACE = re.compile(r" (?=[:;!?»])|(?<=«) ")


def curled(content: tree.Inlines, code: str) -> tree.Inlines:
    """Only marks that pair up change, also across formulas and emphasis."""
    rules = language(code)
    line = "".join(_flat(content))
    if '"' not in line and "'" not in line and not rules.space_before_punctuation:
        return content
    if _IN_CODE.search(line):
        return content
    marks = rules.quotes
    chars = list(line)
    for match in _APOSTROPHE.finditer(line):
        chars[match.start()] = "’"
    for pattern, (opening, closing) in ((_DOUBLE, marks[:2]), (_SINGLE, marks[2:])):
        for match in pattern.finditer(line):
            chars[match.start()], chars[match.end() - 1] = opening, closing
    for match in _HALF_CURLED.finditer(line):
        chars[match.end() - 1] = marks[1] if marks[0] == "„" else "”"
    if rules.space_before_punctuation:
        for match in _FRENCH_SPACE.finditer(line):
            chars[match.start()] = "\xa0"
    return _rebuilt(content, iter(chars))


def _flat(content: tree.Inlines) -> Iterator[str]:
    for node in content:
        if isinstance(node, tree.Styled):
            yield from _flat(node.content)
        elif isinstance(node, tree.LineBreak):
            yield "\n"
        else:
            yield node if isinstance(node, str) else _THING


def _rebuilt(content: tree.Inlines, chars: Iterator[str]) -> tree.Inlines:
    nodes: list[tree.Inline] = []
    for node in content:
        if isinstance(node, str):
            nodes.append("".join(next(chars) for _ in node))
        elif isinstance(node, tree.Styled):
            nodes.append(replace(node, content=_rebuilt(node.content, chars)))
        else:
            next(chars)
            nodes.append(node)
    return tuple(nodes)
