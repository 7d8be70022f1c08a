"""What one question gathers while it is written: its ids, and a fingerprint of what it asks."""

import re
from collections.abc import Callable, Iterator
from hashlib import sha256
from html import escape

from qbank.formula.mathml import to_mathml
from qbank.model import text as tree
from qbank.model.fields import fields
from qbank.model.paper import Item, PartLabels
from qbank.model.powers import with_e
from qbank.model.questions import Question
from qbank.model.words import Words
from qbank.write.html.field_data import field_data, rule
from qbank.write.markup import Markup

_DIRECTION = re.compile("</?bdi[^>]*>")
_LISTING = re.compile("<pre>.*?</pre>", re.S)
_HIGHLIGHT = re.compile(r'<(strong|em|span(?= style="color))[^>]*>([^<]*)</\1>')


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def after(html: str, style: str = "") -> str:
    """Neither shown nor read aloud until the question is closed."""
    return f'<div class="after {style}" hidden>{html}</div>' if html else ""


class PageMarkup(Markup):
    def __init__(self, part_labels: PartLabels, figures: dict[str, str]) -> None:
        super().__init__(part_labels)
        self.figures = figures
        """Shared by the page, which so holds each figure once."""

    def math(self, math: tree.Math) -> str:
        formula = to_mathml(math.tex, math.display)
        return f'<span class="display">{formula}</span>' if math.display else formula

    def figure(self, figure: tree.Figure) -> str:
        from qbank.write.figures import for_web

        image = for_web(figure)
        if image.name not in self.figures:
            self.figures[image.name] = image.data_uri
        width = f' style="--width:{figure.width}%"' if figure.width else ""
        return f'<img data-figure="{escape(image.name)}" alt="{escape(figure.alt)}"{width}>'

    def right_to_left(self, tag: str, html: str) -> str:
        return f'<bdi dir="rtl" class="{tag}">{html}</bdi>'


class CardBuilder:
    def __init__(self, item: Item, figures: dict[str, str], words: Words) -> None:
        self.markup = PageMarkup(item.part_labels, figures)
        self.words = words
        self.fields = [data for field in fields(item) for data in field_data(field)]
        self.written = 0
        """How many of the fields have their controls."""
        self.concepts: dict[str, list[int]] = {}
        """The fields that test each."""
        self._asked: list[tuple[tree.Text, str]] = []
        self._prefix = f"q{digest(item.question.id)[:10]}"
        self._ids = 0

    def say(self, key: str, **values: object) -> str:
        return escape(self.words.say(key, **values))

    def ask(self, text: tree.Text, write: Callable[[tree.Text], str] | None = None) -> str:
        """Write a text that an answer depends on; reasons and solutions are not among them."""
        html = (write or self.markup.inline)(text)
        self._asked.append((text, html))
        return html

    def next_field(self) -> int:
        self.written += 1
        return self.written - 1

    def new_id(self) -> str:
        self._ids += 1
        return f"{self._prefix}-{self._ids}"

    def earned(self, first: int) -> str:
        """Where the script shows the marks of the fields from `first` up to the latest."""
        return f'<span class="earned" data-from="{first}" data-to="{self.written}"></span>'

    def add_concepts(self, question: Question, first: int) -> None:
        """For the fields from `first` up to the latest. Its parts have added their own."""
        inner = {name for child in question.children for name in child.concepts}
        for name in question.concepts:
            if name not in inner:
                self.concepts.setdefault(name, []).extend(range(first, self.written))

    def fingerprints(self) -> list[str]:
        """Saved answers count only while one of these stays the same.

        Answers are saved under the first, which does not depend on how a text becomes HTML.
        Pages of the first release saved them under the second, and marked no direction,
        keyword or equation number.
        """
        keys = [repr([field.key for field in self.fields])]
        keys += [repr(own) for field in self.fields if (own := rule(field.scoring))]
        content = ["\1".join(_content(text)) for text, _ in self._asked]
        html = [_as_released(text, html) for text, html in self._asked]
        return [digest(with_e("\0".join([*texts, *keys]))) for texts in (content, html)]


def _as_released(text: tree.Text, html: str) -> str:
    for node in text.walk() if 'class="display"' in html else ():
        if isinstance(node, tree.Math) and node.unnumbered:
            html = html.replace(to_mathml(node.tex, True), to_mathml(node.unnumbered, True))
    return _LISTING.sub(lambda code: _HIGHLIGHT.sub(r"\2", code[0]), _DIRECTION.sub("", html))


def _content(text: tree.Text) -> Iterator[str]:
    """Its words, formulas and pictures. Any other node only parts them."""
    for node in text.walk():
        if isinstance(node, tree.Figure):
            from qbank.write.figures import for_web

            yield for_web(node).name
        elif isinstance(node, tree.Math):
            yield node.unnumbered or node.tex
        elif isinstance(node, tree.PartRef):
            yield str(node.path)
        else:
            yield node if isinstance(node, str) else ""
