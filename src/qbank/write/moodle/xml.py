"""The elements of a Moodle XML file."""

import re
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from qbank.model.numbers import exact, rounded

if TYPE_CHECKING:
    from qbank.write.figures import WebFigure

FILE_PREFIX = "@@PLUGINFILE@@/"
MARK_DECIMALS = 7
_FILE_NAME = re.compile(f'<img src="{FILE_PREFIX}([^"]+)')
_FOUR_BYTES = re.compile("[\U00010000-\U0010ffff]")
_MARKUP_IN_NAME = re.compile(r"[<>]|&(?=#?\w+;)")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}


class Entry(NamedTuple):
    """One Moodle question, still without a name."""

    type: str
    text: str
    feedback: str = ""
    mark: Fraction = Fraction(0)
    """What Moodle will give it."""
    elements: str = ""
    """The XML that is particular to the type."""


def text(content: str) -> str:
    """Only CDATA keeps the white space between two tags."""
    return f"<text><![CDATA[{content.replace(']]>', ']]]]><![CDATA[>')}]]></text>"


def unfiltered(html: str) -> str:
    """Out of reach of the filter that turns `f(n)` into a picture."""
    return html and f'<span class="nolink">{html}</span>'


def three_byte(html: str) -> str:
    """Some MySQL sites fail on a character that takes four bytes."""
    return html if html.isascii() else _FOUR_BYTES.sub(lambda c: f"&#{ord(c[0])};", html)


def rich_text(html: str, figures: Mapping[str, "WebFigure"]) -> str:
    """HTML with the files it shows, which Moodle wants inside each element that uses them."""
    content = text(unfiltered(three_byte(html)))
    for name in dict.fromkeys(_FILE_NAME.findall(html)) if figures else ():
        encoded = b64encode(figures[name].content).decode()
        content += f'<file name="{name}" path="/" encoding="base64">{encoded}</file>'
    return content


def field(tag: str, html: str, figures: Mapping[str, "WebFigure"]) -> str:
    return f'<{tag} format="html">{rich_text(html, figures)}</{tag}>'


def settings(**values: str | int) -> str:
    return "".join(f"<{tag}>{value}</{tag}>" for tag, value in values.items()) + "\n"


def plain_name(name: str) -> str:
    """Moodle drops from a name whatever looks like a tag."""
    return three_byte(_MARKUP_IN_NAME.sub(lambda sign: _ENTITIES[sign[0]], name))


def category(path: Sequence[str]) -> str:
    levels = (plain_name(level).replace("/", "//") for level in path)
    # Spaces part a slash in a name from the next, and Moodle skips a level named `top`.
    padded = (f" {name} " if "/" in name else "Top" if name == "top" else name for name in levels)
    address = text("/".join(("$course$", "top", *padded)))
    return f'<question type="category"><category>{address}</category></question>\n'


def question(
    entry: Entry,
    name: str,
    idnumber: str,
    tags: Iterable[str],
    figures: Mapping[str, "WebFigure"],
) -> str:
    listed = "".join(f"<tag>{text(tag)}</tag>" for tag in tags)
    return (
        f'<question type="{entry.type}">\n'
        f"<name>{text(plain_name(name))}</name>\n"
        f"{field('questiontext', entry.text, figures)}\n"
        f"{field('generalfeedback', entry.feedback, figures)}\n"
        f"<defaultgrade>{mark(entry.mark)}</defaultgrade><idnumber>{idnumber}</idnumber>\n"
        f"{entry.elements}<tags>{listed}</tags>\n"
        "</question>\n"
    )


def mark(points: Fraction) -> str:
    return str(points) if points.denominator == 1 else exact(rounded(points, MARK_DECIMALS))


def document(questions: Iterable[str]) -> bytes:
    opening = '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
    return b"".join(piece.encode() for piece in (opening, *questions, "</quiz>\n"))
