"""What Moodle and Anki share: HTML that MathJax typesets, with no style sheet of ours."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from html import escape

from qbank.formula.mathjax import to_mathjax
from qbank.model import questions as q
from qbank.model import text as tree
from qbank.model.bank import Settings
from qbank.model.numbers import percent
from qbank.model.paper import PartLabels
from qbank.write.answers import (
    Reference,
    accepted_range,
    references,
    shown_number,
    space_before,
    with_spaces_kept,
)
from qbank.write.markup import Markup

RIGHT, WRONG = "✓", "✗"


class MathJaxMarkup(Markup):
    """A target supplies `protect` and `image_source`."""

    image_style = "max-width:100%;height:auto;background:#fff"

    def __init__(self, part_labels: PartLabels, settings: Settings) -> None:
        super().__init__(part_labels)
        self.settings = settings
        self.words = settings.words

    @abstractmethod
    def protect(self, html: str) -> str:
        """Hide as entities whatever the host program would take for its own syntax."""

    @abstractmethod
    def image_source(self, figure: tree.Figure) -> str: ...

    def verbatim(self, code: str) -> str:
        return self.protect(escape(code, quote=False))

    def prose(self, text: str) -> str:
        # MathJax reads decoded text, so only an element boundary keeps it from seeing a delimiter.
        html = self.protect(escape(text, quote=False))
        return html.replace("\\", "<span>\\</span>").replace("$", "<span>$</span>")

    def attribute(self, value: str) -> str:
        return self.protect(super().attribute(value)).replace("\\", "&#92;").replace("$", "&#36;")

    def math(self, math: tree.Math) -> str:
        tex = self.protect(escape(to_mathjax(math.tex), quote=False))
        if "\\\\" in tex:
            # Both hosts look for delimiters without minding a row break before a bracket.
            tex = tex.replace("\\\\", "&#92;&#92;")
        return f"\\[ {tex} \\]" if math.display else f"\\({tex}\\)"

    def figure(self, figure: tree.Figure) -> str:
        style = self.image_style + (f";width:{figure.width}%" if figure.width else "")
        alt = self.attribute(figure.alt)
        return f'<img src="{self.image_source(figure)}" alt="{alt}" style="{style}">'

    def aside(self, html: str) -> str:
        """Small print, which stays readable on any background."""
        return f'<div style="font-size:.85em;opacity:.8;margin:.5em 0">{html}</div>' if html else ""

    def rows(self, rows: Iterable[tuple[str, str]]) -> str:
        """Pairs of a label and HTML, with a hanging indent."""
        return "".join(
            f'<div style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline">'
            f'<div style="flex:none;min-width:1.3em">{label}</div>'
            f'<div style="flex:1;min-width:0">{html}</div></div>'
            for label, html in rows
        )

    def stem(self, question: q.Question, label: str = "", blanks: Sequence[str] = ()) -> str:
        """The label, title and text."""
        heading = " ".join(filter(None, (label, self.inline(question.title))))
        text = self.block(question.text, blanks)
        if not heading:
            return text
        if not question.title and text.startswith("<p>"):
            return f"<p><b>{heading}</b> {text[3:]}"
        return f"<p><b>{heading}</b></p>{text}"

    def reason(self, why: tree.Text) -> str:
        return f"<div>{self.inline(why)}</div>" if why else ""

    def typed_answer(self, answer: q.NumericAnswer | q.ShortAnswer, unit: tree.Text) -> str:
        """`0.52 cm (accepted: 0.51 to 0.53)`, with the share of the points if it is a part."""
        remarks = [] if answer.credit in (0, 1) else [percent(answer.credit)]
        text = with_spaces_kept(answer.text)
        if isinstance(answer, q.NumericAnswer):
            text = shown_number(text, self.words)
            if answer.credit and (accepted := accepted_range(answer, self.words)):
                remarks.append(accepted)
        html = self.prose(text) + (space_before(unit) + self.inline(unit) if unit else "")
        return f"{html} ({self.prose('; '.join(remarks))})" if remarks else html

    def references(self, question: q.Question) -> str:
        """Concepts, lectures and the source."""
        groups = [
            f"{self.prose(heading)}: {', '.join(map(self._reference, entries))}"
            for heading, entries in references(question, self.settings)
        ]
        if question.source:
            groups.append(self.prose(f"{self.words['source']}: {question.source}"))
        return self.aside(" · ".join(groups))

    def _reference(self, reference: Reference) -> str:
        name = self.prose(reference.name)
        return f'<a href="{self.attribute(reference.url)}">{name}</a>' if reference.url else name


def unit_of(body: q.Body) -> tree.Text:
    return body.unit if isinstance(body, q.Numeric) else tree.NO_TEXT
