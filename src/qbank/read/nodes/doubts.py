"""What YAML reads in a way that its author may or may not have meant."""

import re
from collections.abc import Iterator
from textwrap import dedent

from qbank.model.findings import Finding
from qbank.model.source import Span
from qbank.read import keys
from qbank.read.nodes.traps import QUOTE_IT, is_unfinished, key_column
from qbank.read.nodes.tree import Scalar
from qbank.read.text.lines import joined_line

_COMMENT = re.compile(r"\s+(#.*)")
_NOTE = re.compile(r"#+ *(?:TODO|FIXME|NOTE|NB)\b", re.I)
_CODE = re.compile(r"\w\(| = |<-|;")
_MARKED_UP = re.compile(r"\$[^$]*\$|`[^`]*`")
_SENTENCE_ENDS = tuple(".?!:")
_KEY_OR_FENCE = re.compile(
    r"^[ >]*(?P<dash>- +)?(?:(?P<fence>```|~~~)|(?P<key>[A-Za-z]+):(?= |$) *(?P<value>.*))", re.M
)
_SETTING = re.compile(r"(?:\S*[^\s.,?]|\[.*\])(?: +#.*)?")
_KEYS = frozenset().union(
    keys.QUESTION, keys.FILE, keys.BLUEPRINT, *keys.OWN_KEYS.values(), ("why", "right", "wrong")
)
_STEM_REACH = 1000
_ITEM_KEYS = ("id", "right", "wrong")
_LEAKING = ("solution", "answer", "grading", "rubric")


def yaml_doubts(node: Scalar) -> Iterator[Finding]:
    if not node.style:
        yield from _cut_text(node)
    if node.style in ("|", ">"):
        yield from _swallowed_keys(node)
    if node.style != "|" and "\n" in node.text and not re.search(r"\$\$|\\\[|\\begin", node.value):
        yield from _folded_lines(node)


def _cut_text(node: Scalar) -> Iterator[Finding]:
    """Two spaces mark a real comment, but also stand before one in a line of Python."""
    found = _COMMENT.match(node.source.text, node.end)
    if not found or node.value.endswith(_SENTENCE_ENDS) or _NOTE.match(comment := found[1]):
        return
    span = Span(node.source, *found.span(1))
    if "\n" in found[0] and span.column - 1 <= key_column(node):
        return
    is_stem = node.line_text.lstrip(" -").lower().startswith("text:")
    is_sentence = node.value.count(" ") > 1 and comment.endswith(_SENTENCE_ENDS)
    is_code = _CODE.search(_MARKED_UP.sub("", node.value))
    if (
        node.value.count("`") % 2
        or (is_unfinished(node.value) and re.search("[)$]", comment))
        or (is_sentence and (is_stem or not comment.lstrip("# ")[:1].isupper()))
        or (is_code and (is_stem or _is_comment_of_code(node, comment)))
    ):
        message = "YAML takes this # for the start of a comment, and the text ends before it"
        yield Finding("cut-text", message, span, f"{QUOTE_IT}, leaving a real comment outside")


def _is_comment_of_code(node: Scalar, comment: str) -> bool:
    """In an option or answer: the comment names the variable, or the question is about comments."""
    if not re.match(r"[ -]*(?:right|wrong|true|false|answer):", node.line_text):
        return False
    above = node.source.text[max(0, node.start - _STEM_REACH) : node.start].rpartition("text:")[2]
    name = node.value.partition(" = ")[0]
    return name in comment.split() or bool(re.search("(?i)[ck]omm?ent", above.partition("#")[0]))


def _swallowed_keys(node: Scalar) -> Iterator[Finding]:
    text, is_code, beside = node.source.text, False, None
    for found in _KEY_OR_FENCE.finditer(text, text.find("\n", node.start) + 1, node.end):
        is_code ^= bool(found["fence"])
        key = (found["key"] or "").lower()
        if is_code or key not in _KEYS:
            continue
        span = Span(node.source, *found.span("key"))
        beside = beside or _keys_beside(node)
        is_new = key in _ITEM_KEYS or not (found["dash"] or key in beside)
        if is_new and not _is_prose(span, found["value"], "text" in beside):
            message = f"{found['key']}: is indented as part of the text above, so it is no key"
            help = "line it up with the other keys; if it is text, put it in `backticks`"
            yield Finding("swallowed-key", message, span, help)
            return


def _is_prose(key: Span, value: str, is_in_question: bool) -> bool:
    """Prose may hold a label such as "Source:", or be wrapped just before a word with a colon."""
    name = key.text.lower()
    if name in ("secret", "draft") and _SETTING.fullmatch(value):
        return False
    if name != key.text:
        return not (name == "solution" and is_in_question and value)
    above = key.source.lines[key.line - 2]
    is_wrapped = above[-1:].isalpha() or above.endswith(",")
    return is_wrapped and name not in _LEAKING and not _SETTING.fullmatch(value)


def _keys_beside(node: Scalar) -> set[str]:
    """The keys of the mapping that holds `node`."""
    column, lines, found = key_column(node), node.source.lines, set()
    for indices in (range(node.line - 1, -1, -1), range(node.line, len(lines))):
        for index in indices:
            margin, rest = lines[index][:column], lines[index][column:]
            if margin.strip() and indices.step == 1:
                break
            found.add(rest.partition(":")[0].lower())
            if margin.strip():
                break
    return found


def _folded_lines(node: Scalar) -> Iterator[Finding]:
    first, _, rest = node.text.partition("\n")
    lines = [first, *dedent(rest).split("\n")]
    if joined := joined_line(lines):
        help = f"start the text with a | and put it on the lines below; {joined.help}"
        span = node.source.line_span(node.line + joined.index).find(lines[joined.index].strip())
        yield Finding(joined.rule, joined.message, span, help)
