"""What may stand in the braces of `[word]{.underline}`."""

import re

from qbank.formula.vocabulary import COLORS
from qbank.model.findings import suggest
from qbank.model.text import Color, Style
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
