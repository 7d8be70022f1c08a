"""What may stand in the braces of `[word]{.underline}`."""

import re
from dataclasses import replace

from qbank.formula.vocabulary import COLORS
from qbank.model.findings import suggest
from qbank.model.text import Color, Inline, Inlines, Math, Style, Styled
from qbank.read.text.context import TextError

_ATTRIBUTE = r"""\.[a-z]+|colou?r *= *["']?[#\w]+["']?"""
STYLES_END = re.compile(rf"\]\{{((?: *(?:{_ATTRIBUTE}))++) *\}}", re.I)
CLASSES: dict[str, Style] = {
    ".bold": "strong",
    ".italic": "emphasis",
    ".underline": "underline",
    ".strike": "strike",
    ".sup": "sup",
    ".sub": "sub",
}
_IN_MATH: dict[Style, str] = {"underline": r"\underline", "strike": r"\cancel"}


def styled(style: Style, content: Inlines) -> Styled:
    """Most targets draw no line across a formula, so a formula draws its own."""
    command = _IN_MATH.get(style)
    return Styled(style, tuple(_lined(node, command) for node in content) if command else content)


def _lined(node: Inline, command: str) -> Inline:
    if isinstance(node, Styled):
        return replace(node, content=tuple(_lined(inner, command) for inner in node.content))
    if isinstance(node, Math) and command not in node.tex:
        return replace(node, tex=f"{command}{{{node.tex}}}")
    return node


def read_styles(attributes: str) -> tuple[Style, ...]:
    """Each once, and only the last colour."""
    styles: dict[str, Style] = {}
    for attribute in re.findall(_ATTRIBUTE, attributes.lower()):
        color = attribute.partition("=")[2].strip(" \"'").replace("grey", "gray")
        if attribute in CLASSES:
            styles[attribute] = CLASSES[attribute]
        elif color in COLORS:
            styles["color"] = Color(color)
        else:
            message = f"{color or attribute} is not a {'colour' if color else 'style'}"
            help = suggest(color or attribute, COLORS if color else CLASSES)
            raise TextError("pasted-markup", f"{message}, so it prints as typed", help)
    return tuple(styles.values())
