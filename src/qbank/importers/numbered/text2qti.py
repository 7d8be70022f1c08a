"""text2qti's dialect, in which the sign that starts a line gives its role."""

import re
from collections.abc import Sequence
from dataclasses import replace

from qbank.importers import bodies
from qbank.importers.entry import Fields
from qbank.importers.numbered.items import Item, Option, Outline
from qbank.importers.numbered.labels import Label
from qbank.importers.numbered.lines import Line, words

_START = re.compile(
    r"(?:(?P<question>[0-9]+\.)|(?P<option>\*?[A-Za-z]\)|\[[ *]?\])"
    r"|(?P<short>\*(?! +\**[A-Ea-e][.)] ))"
    r"|(?P<why>\.\.\.)"
    r"|(?P<if_right>\+)|(?P<if_wrong>-)|(?P<solution>!)|(?P<number>=)|(?P<title>[Tt]itle:)"
    r"|(?P<points>[Pp]oints:)|(?P<each>[Pp]oints per question:)|(?P<text>[Tt]ext:)"
    r"|(?P<topic>[Qq]uiz [Tt]itle:)|(?P<setting>(?i:quiz description|text title|(?:solutions )?pick"
    r"|shuffle answers|show correct answers|one question at a time|can't go back"
    r"|feedback is solution|solutions (?:sample|randomize) groups):))[ \t]+(?=\S)"
    r"|(?:(?P<essay>___+)|(?P<upload>\^\^\^+)|(?P<group>GROUP)|(?P<end>END_GROUP))\s*$"
    r"|(?P<program>```+\s*\{.*\.run.*)"
)
_ONLY_HERE = {"why", "solution", "number", "each", "text", "topic", "setting", "essay", "upload"}
_ONLY_HERE |= {"group", "program", "short", "title", "points", "if_right"}
_COMMENT = re.compile(r"^COMMENT *\n(?s:.*?)(?:^END_COMMENT *$|\Z)|^%.*", re.MULTILINE)


def without_comments(text: str) -> str:
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)


def is_dialect(lines: Sequence[Line]) -> bool:
    """Every line must fit, and one must be neither a question, an option nor a bullet."""
    starts = [_START.match(line.text) for line in lines if _starts_block(line)]
    roles = {found.lastgroup for found in starts if found}
    has_marks = any(found and found[0].startswith(("*", "[*]")) for found in starts)
    return all(starts) and "question" in roles and (has_marks or bool(roles & _ONLY_HERE))


def _starts_block(line: Line) -> bool:
    return bool(line.text[:1].strip()) and not line.is_code


def outline(lines: Sequence[Line]) -> Outline:
    items: list[Item] = []
    left_out: list[int] = []
    ahead = Item(line=0)
    each, group, is_sure = "", False, False
    for role, sign, block in _blocks(lines):
        item, value = items[-1] if items else ahead, words(block)
        is_sure |= role not in ("question", "short", "if_wrong", "if_right")
        match role:
            case "question":
                points = each or ("1" if group else ahead.points)
                items.append(replace(ahead, line=block[0].number, stem=block, points=points))
                if group:
                    items[-1].notes.append("it was one of a group, from which the quiz drew some")
                ahead = Item(line=0, topic=ahead.topic)
            case "title" | "points" | "topic":
                setattr(ahead, role, value)
            case "each":
                each = value
            case "group" | "end":
                each, group = "", role == "group"
            case "text":
                ahead.lead += block
                ahead.flaws.append("the text before it now opens it; check which questions need it")
            case "program":
                body = {"type": "open"}
                flaw = "this program makes questions, and qbank runs none; rewrite it with `vars`"
                code = [replace(block[0], text="```"), *block[1:]]
                items.append(Item(line=block[0].number, stem=code, body=body, flaws=[flaw]))
            case "setting":
                left_out += [block[0].number] if "description" in sign else []
            case "":
                item.flaws.append(f"line {block[0].number} has no role in text2qti; check it")
                item.explanation += block
            case _:
                _add(item, role, sign, block)
    for item in items:
        if len(item.body.get("answer", ())) > 1 and item.body["type"] == "short" and not is_sure:
            item.flaws.append("its starred lines may be options or accepted answers; check which")
    return items, left_out


def _blocks(lines: Sequence[Line]) -> list[tuple[str, str, list[Line]]]:
    """The role, the sign and the lines of each."""
    blocks: list[tuple[str, str, list[Line]]] = []
    for line in lines:
        if _starts_block(line):
            found = _START.match(line.text)
            role, sign = (found.lastgroup or "", found[0]) if found else ("", "")
            blocks.append((role, sign.strip(), [line.cut(len(sign))]))
        elif blocks:
            blocks[-1][2].append(line)
    return blocks


def _add(item: Item, role: str, sign: str, block: list[Line]) -> None:
    kind = item.body.get("type", "choice" if item.options else "")
    match role:
        case "option":
            mark = "[*]" if sign == "[*]" else "*" if "*" in sign else ""
            label = Label(place=0, style="", end=0, mark=mark)
            item.options.append(Option(label=label, typed=block[0], lines=block))
        case "why" if item.options:
            item.options[-1].why += block
        case "why" | "solution":
            item.explanation += [*block, Line(number=0, text="")]
        case "if_right":
            item.if_right += block
        case "if_wrong":
            item.if_wrong += block
        case "short":
            item.body = {"type": "short", "answer": [*item.body.get("answer", ()), words(block)]}
        case "number":
            item.body = _numeric(words(block))
        case _:
            item.body = {"type": "open", **({"space": "box"} if role == "upload" else {})}
    if kind not in ("", item.body.get("type", "choice")) or (item.body and item.options):
        item.flaws.append("it has answers of two kinds; check them")


def _numeric(answer: str) -> Fields:
    answer = answer.replace("_", "")
    low, high = map(bodies.number, answer.strip("[]").partition(",")[::2])
    if answer.startswith("[") and low is not None and high is not None:
        return {"type": "numeric", **bodies.between(low, high)}
    value, _, margin = answer.partition("+-")
    return {"type": "numeric", "answer": value.strip(), "tolerance": margin.strip() or "0"}
