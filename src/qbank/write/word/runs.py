"""What stands within a line, as Word's XML. `marks` are the names of the styles around it."""

import re
from collections.abc import Iterator, Sequence
from unicodedata import bidirectional
from xml.sax.saxutils import escape

from qbank.formula.vocabulary import COLORS
from qbank.model.direction import has_right_to_left
from qbank.write.word.equations import to_omml

TAB, BREAK = "<w:r><w:tab/></w:r>", "<w:r><w:br/></w:r>"
CHARACTER_STYLES = {
    "strong": "Strong",
    "emphasis": "Emphasis",
    "letter": "Label",
    "hint": "Hint",
    "points": "Points",
    "code": "InlineCode",
    "tick": "Tick",
    "rule": "Blank",
    "slot": "LetterBox",
}
# A run has one style, so those around it become its own settings. In the schema's order.
_SETTINGS = {
    "code": '<w:rFonts w:ascii="Courier New" w:hAnsi="Courier New" w:cs="Courier New"/>',
    "strong": "<w:b/><w:bCs/>",
    "emphasis": "<w:i/><w:iCs/>",
    "strike": "<w:strike/>",
    **{name: f'<w:color w:val="{bytes(rgb).hex()}"/>' for name, rgb in COLORS.items()},
    "underline": '<w:u w:val="single"/>',
    "sup": '<w:vertAlign w:val="superscript"/>',
    "sub": '<w:vertAlign w:val="subscript"/>',
}
MARKS = CHARACTER_STYLES.keys() | _SETTINGS.keys()
_SCRIPTS = {"sup": "^", "sub": "_"}
_DIRECTIONS = {"L": "L", "R": "R", "AL": "R", "EN": "1"}
_AGAINST = {True: re.compile("L(?:[^R]*[L1])?"), False: re.compile("R(?:[^L]*R)?")}


def text_runs(text: str, marks: Sequence[str], *, right_to_left: bool = False) -> Iterator[str]:
    style = next((mark for mark in reversed(marks) if mark in CHARACTER_STYLES), None)
    own = {mark for mark in marks if mark != style}
    for rivals in (COLORS, _SCRIPTS):
        own -= {*rivals} - {next((mark for mark in reversed(marks) if mark in rivals), "")}
    look = f'<w:rStyle w:val="{CHARACTER_STYLES[style]}"/>' if style else ""
    look += "".join(setting for mark, setting in _SETTINGS.items() if mark in own) if own else ""
    for piece, is_reversed in _stretches(text, right_to_left and "code" not in marks):
        if piece:
            settings = look + "<w:rtl/>" if is_reversed else look
            content = f'<w:t xml:space="preserve">{escape(piece)}</w:t>'
            yield f"<w:r><w:rPr>{settings}</w:rPr>{content}</w:r>"


def _stretches(text: str, right_to_left: bool) -> Iterator[tuple[str, bool]]:
    """Word takes the direction of spaces and punctuation from their run."""
    start = 0
    if right_to_left or has_right_to_left(text):
        directions = "".join(_DIRECTIONS.get(bidirectional(char), " ") for char in text)
        for match in _AGAINST[right_to_left].finditer(directions):
            yield text[start : match.start()], right_to_left
            yield text[match.start() : match.end()], not right_to_left
            start = match.end()
    yield text[start:], right_to_left


def equation(tex: str, display: bool, marks: Sequence[str]) -> str:
    for mark in reversed(marks):
        if mark in _SCRIPTS:
            tex = f"{{}}{_SCRIPTS[mark]}{{{tex}}}"
        elif mark in COLORS:
            tex = rf"{{\color{{{mark}}}{tex}}}"
    written = to_omml(tex, display)
    return f"<m:oMathPara>{written}</m:oMathPara>" if display else written


def field(instruction: str, shown: str) -> str:
    code = escape(instruction, {'"': "&quot;"})
    return f'<w:fldSimple w:instr="{code}">{"".join(text_runs(shown, ()))}</w:fldSimple>'
