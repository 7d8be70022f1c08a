"""What YAML would accept but silently change, found from the nodes and the source text."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from qbank.model.findings import Finding
from qbank.model.source import Span
from qbank.read.nodes.tree import Collection, Scalar

QUOTE_IT = "put the whole text in 'single quotes'"
_ESCAPE = re.compile(r"\\(?:[xuU][0-9A-Fa-f]+|(?P<word>[A-Za-z]+)|(?P<sign>[_/0 ])|.)", re.S)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
_DEPTHS = {"\\[": 1, "\\(": 1, "\\begin": 1, "\\]": -1, "\\)": -1, "\\end": -1}
_LINE_MARKUP_OR_MATH = re.compile(
    r"(?<=[^\n])\n(?P<indent> *)(?P<markup>- |\* |1\. |```|\|(?=.*\|$))|\$\$?|\\(?:begin|end|.)",
    re.M,
)
_LOST_LINE = re.compile(r"\n( +)#[^\s#]")
_PRICE = re.compile(r"\$\d[\d.]*(?: [^$=+^_\\]*)?")


def text_trap(node: Scalar, is_command: Callable[[str], bool]) -> Finding | None:
    """`is_command` tells whether a name, without its backslash, is a math command."""
    if node.style == "|":
        return None
    if not node.style and (finding := _comment(node)):
        return finding
    if node.style == '"' and (finding := _escape(node, is_command)):
        return finding
    if node.source.text.find("\n", node.start, node.end) >= 0:
        return _folded_markup(node)
    return None


def _comment(node: Scalar) -> Finding | None:
    text = node.source.text
    if text.startswith((" #", "\t#"), node.end):
        at = node.end + 1
    elif (lost := _LOST_LINE.match(text, node.end)) and len(lost[1]) > key_column(node):
        at = lost.end(1)
    else:
        return None
    message = "YAML takes this # for the start of a comment, and drops the rest of the line"
    help = f"{QUOTE_IT}, or put two spaces before a comment's # and one after it"
    return Finding("yaml-comment", message, Span(node.source, at, at + 1), help)


def key_column(node: Scalar) -> int:
    line = node.line_text
    return len(line) - len(line.lstrip(" -"))


def _escape(node: Scalar, is_command: Callable[[str], bool]) -> Finding | None:
    raw = node.text
    help = "use 'single quotes', where a backslash is just a backslash"
    for escape in _ESCAPE.finditer(raw):
        word, before = escape["word"], raw[max(0, escape.start() - 2) : escape.start()]
        if word and word[0] == "n":
            meant = not is_command(word) and not re.fullmatch(r"[A-Z]:", before)
        elif escape["sign"] == " ":
            meant = before.isspace()  # How programs fold a long line.
        else:
            meant = word == "t" or not (word or escape["sign"])
        if not meant:
            message = f"in double quotes YAML turns the {escape[0][:2]} of {escape[0]} into "
            span = Span(node.source, node.start + escape.start(), node.start + escape.end())
            return Finding("yaml-escape", message + "another character", span, help)
    if _CONTROL.search(node.value):
        return Finding("yaml-escape", "an escape here gives a control character", node, help)
    return None


def _folded_markup(node: Scalar) -> Finding | None:
    raw = node.text
    first = raw.find("\n") + 1 if node.style == ">" else 0
    margin = len(raw[first:]) - len(raw[first:].lstrip(" "))
    depth, dollars = 0, False
    for token in _LINE_MARKUP_OR_MATH.finditer(raw, first):
        if token["markup"] is None:
            dollars ^= token[0][0] == "$"
            depth += _DEPTHS.get(token[0], 0)
        # Under >, a line that is indented further keeps its line break.
        elif not (depth > 0 or dollars or (node.style == ">" and len(token["indent"]) > margin)):
            span = Span(node.source, *(node.start + at for at in token.span("markup")))
            help = "line an item up with the dashes above; put text with lists or tables under a |"
            return Finding("yaml-joined", "YAML joins this line to the one above", span, help)
    return None


def comma_traps(node: Collection) -> Iterator[Finding]:
    """Commas inside `[…]` or `{…}` that the author did not mean as separators."""
    text = node.source.text
    for index, (left, right) in enumerate(pairwise(node.children)):
        if not isinstance(left, Scalar) or left.style or not text.startswith(",", left.end):
            continue
        comma = Span(node.source, left.end, left.end + 1)
        if left.value[-1:].isdigit() and text[left.end + 1].isdigit():
            message = "inside [ ] or { }, YAML splits a number at its comma"
            help = "put a decimal comma in 'quotes', or a space after a comma that separates"
            yield Finding("yaml-comma", message, comma, help)
        elif is_unfinished(left.value) or (node.is_mapping and index % 2 and _is_no_key(right)):
            message = "inside [ ] or { }, this comma ends the text"
            yield Finding("yaml-comma", message, comma, QUOTE_IT)


def is_unfinished(value: str) -> bool:
    open_math = (value.count("$") - value.count("\\$")) % 2 and not _PRICE.fullmatch(value)
    return bool(open_math) or value.count("(") > value.count(")")


def _is_no_key(node: Span) -> bool:
    return not node.source.text[node.end : node.end + 20].lstrip().startswith(":")
