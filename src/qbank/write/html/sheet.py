"""What one question gathers while it is written: its fields, and a fingerprint of what it asks."""

from collections.abc import Callable
from fractions import Fraction
from hashlib import sha256
from html import escape

from qbank.formula.mathml import to_mathml
from qbank.model import text as tree
from qbank.model.paper import PartLabels
from qbank.model.words import Words
from qbank.write.html.tables import Table
from qbank.write.markup import Markup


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
        self.blanks: list[str] = []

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

    def blank(self, index: int) -> str:
        return self.blanks[index]


class Sheet:
    def __init__(self, question_id: str, markup: PageMarkup, words: Words) -> None:
        self.markup = markup
        self.words = words
        self.tables: list[Table] = []
        self._asked: list[str] = []
        self._prefix = f"q{digest(question_id)[:10]}"
        self._ids = 0

    def say(self, key: str, **values: object) -> str:
        return escape(self.words.say(key, **values))

    def ask(self, text: tree.Text, write: Callable[[tree.Text], str] | None = None) -> str:
        """Write a text that an answer depends on; reasons and solutions are not among them."""
        html = (write or self.markup.inline)(text)
        self._asked.append(html)
        return html

    def field(self, table: Table) -> int:
        self.tables.append(table)
        return len(self.tables) - 1

    def new_id(self) -> str:
        self._ids += 1
        return f"{self._prefix}-{self._ids}"

    def earned(self, first: int, points: Fraction) -> str:
        """Where the script shows the marks of the fields from `first` up to the latest."""
        return (
            f'<span class="earned" data-from="{first}" data-to="{len(self.tables)}" '
            f'data-most="{points}"></span>'
        )

    def fingerprint(self) -> str:
        """Saved answers count only while this stays the same."""
        return digest("\0".join([*self._asked, repr(self.tables)]))
