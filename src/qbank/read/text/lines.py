"""Line breaks that Markdown would read otherwise than their author may have meant."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from qbank.model import text as tree

_CODE = re.compile(
    r"""(?:def|class|for|while|if|elif|except)\b.*[(=<>\[].*:$
    | (?:else|try|finally|class\ \w+|for\ \w+\ in\ \w+|(?:if|while)\ \w+):$
    | (?!Let\ |Given\ |Sei\ |Soit\ |Sea\ )
      (?:\w+\ )?\*?[A-Za-z_\0][\w.\[\]]*(?:,\ \w+)*\ ?(?:[-+*/:]?=|<-)
      (?!.*(?:\ [a-z]{2,}){3}).*[^,.?]$
    | [\w.]+\(.*\);?$
    | (?=.*;$)(?:.*\w\(.*\)|.*(?:\+\+|--|<<.+)|return\b.*);$ | .*\{$ | \}
    | (?:>>>|\#include|SELECT|FROM|WHERE|(?:\w+\ )?JOIN|(?:GROUP|ORDER)\ BY)\s
    | (?:from\ [\w.]+\ )?import\ [\w.]+(?:\ as\ \w+)?$ | return\ \S+(?:\ \W\ \S+)*$""",
    re.X,
)
_LONGEST_CODE = 200
_OPTION = re.compile(r" *(?:--?[a-z]{2}|-[A-Za-z] |&&|\|)")
_LABEL = re.compile(r"(\(?)([A-Za-z]|[ivx]+|[IVX]+|\d+)([.)]) +\S")
_SECOND = {"a": "b", "A": "B", "i": "ii", "I": "II", "1": "2"}
_OPERAND = re.compile(r"[\d\0(.$€£]|\w\b")
_FINISHED = tuple(".:?!;…。：？؟")
FENCE_IT = "if it is code, put a line of ``` above and below it"
_PATH = re.compile(r"\S\\\S*[^\s\\]\\$|\b[A-Z]:\\$|\b[A-Z]:\\.*\w\\$")


def before_break(line: str) -> str | None:
    """The line without the one or two backslashes that end it, unless they end a path."""
    if not line.endswith("\\") or _PATH.search(line[-_LONGEST_CODE:]):
        return None
    return line[:-1].removesuffix("\\").rstrip()


@dataclass(frozen=True, slots=True)
class JoinedLine:
    index: int
    rule: str
    message: str
    help: str


def joined_line(lines: Sequence[str]) -> JoinedLine | None:
    """The first of a paragraph's lines that seems to need its line break."""
    is_code = [len(line) < _LONGEST_CODE and bool(_CODE.match(line.strip())) for line in lines]
    is_set_off = all(_indent(line) > 1 for line in lines) and not _is_finished(lines[-1])
    for index, (above, line) in enumerate(pairwise(lines), 1):
        if before_break(above) is not None:
            if _OPTION.match(line):
                message = "the backslash above this line is read as a line break, and not printed"
                return JoinedLine(index, "unfenced-code", message, FENCE_IT)
            continue
        is_indented = _indent(line) > _indent(above) + 1
        if is_set_off or (is_code[index - 1] and (is_code[index] or is_indented)):
            message = "this line is joined to the one above, and loses its indent"
            return JoinedLine(index, "unfenced-code", message, FENCE_IT)
    awaited = set()
    for index, line in enumerate(lines):
        if label := _LABEL.match(line.strip()):
            if label.groups() in awaited and before_break(lines[index - 1]) is None:
                message = (
                    f"the line that starts with {label[0].split()[0]} is joined to the one above"
                )
                help = "end each line above a label with a backslash, or make them parts"
                return JoinedLine(index, "pasted-markup", message, help)
            awaited.add((label[1], _SECOND.get(label[2]), label[3]))
    return None


def _is_finished(prose: str) -> bool:
    return prose.rstrip("\"'”’»)*").endswith(_FINISHED)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def is_wrapped(above: tree.Paragraph, line: str, is_single: bool, is_nested: bool) -> bool:
    """Whether `line`, which starts a list or quote right below a paragraph, may continue it.

    `is_single` says that no second item follows with the same marker.
    """
    last = above.content[-1]
    while isinstance(last, tree.Styled):
        last = last.content[-1]
    marker, _, rest = line.strip().partition(" ")
    if isinstance(last, str) and _is_finished(last):
        # A list of one number is rarer than a number with a sign.
        return is_single and not is_nested and marker in "+-" and rest[:1].isdigit()
    if isinstance(last, tree.Figure) or (isinstance(last, tree.Math) and last.display):
        return False
    is_operand = bool(_OPERAND.match(rest.lstrip()))
    if is_operand and not marker[0].isdigit() and isinstance(last, str) and last[-1].isdigit():
        return is_single or marker == "+" or not any(map(str.isalpha, rest))
    if is_nested or not is_single:
        return False
    return is_operand or marker[0].isdigit() or (marker != ">" and rest[:1].islower())
