"""The parts of a question's text and feedback, as HTML."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import assert_never

from qbank.model import questions as q
from qbank.model import text as tree
from qbank.model.bank import Settings
from qbank.model.paper import Item, letter
from qbank.write.answers import marking_notes
from qbank.write.drop_down import bare_lines
from qbank.write.figures import WebFigure, for_web
from qbank.write.mathjax_markup import RIGHT, WRONG, MathJaxMarkup, unit_of

_UNSAFE_ENTRY = re.compile(r"`|&#?\w+;|.{120}")

Gap = Callable[[int, Sequence[str]], str]
"""The HTML for a blank, from its index and the entries of its drop-down, if it has one."""


def is_named(question: q.Question) -> bool:
    """Whether a text names its options or rows, which must then have labels and stay in place."""
    body = question.body
    rows: Sequence[q.Option | q.Statement] = ()
    if isinstance(body, q.Choice | q.Multi):
        rows = body.options
    elif isinstance(body, q.TrueFalse):
        rows = body.statements
    return question.names_rows or any(row.cited_as for row in rows)


class QuizMarkup(MathJaxMarkup):
    """Call `begin` for each question. Classes that start with `qbank-` mark our additions."""

    has_dark_theme = False
    keeps_totals: bool
    """Whether the platform can count the best questions of a section, and a bonus."""

    def __init__(self, settings: Settings) -> None:
        super().__init__({}, settings)
        self.figures: dict[str, WebFigure] = {}
        """Those written so far, by their path in the package."""
        self._lines: dict[tree.Text, str] = {}

    def begin(self, item: Item) -> None:
        self.part_labels, self._lines = item.part_labels, {}

    def inline(self, text: tree.Text) -> str:
        # The feedback repeats the options.
        if text not in self._lines:
            self._lines[text] = super().inline(text)
        return self._lines[text]

    def protect(self, html: str) -> str:
        return html

    def image_source(self, figure: tree.Figure) -> str:
        converted = for_web(figure)
        self.figures[path := f"images/{converted.name}"] = converted
        return path

    def aside(self, html: str) -> str:
        return html and f'<p class="qbank-aside"><small>{html}</small></p>'

    def heading(self, name: str) -> str:
        return name and f"<h3>{self.prose(name)}</h3>"

    def notes(self, notes: Iterable[str]) -> str:
        return self.aside(self.prose(" ".join(notes)))

    def instructions(self, question: q.Question) -> str:
        return self.notes(marking_notes(question, self.words))

    def labelled(self, label: str, html: str) -> str:
        if not label:
            return html
        start = "<p>" if html.startswith("<p>") else ""
        return f'{start}<b class="qbank-label">{label}</b> {html.removeprefix(start)}'

    def rows(self, rows: Iterable[tuple[str, str]]) -> str:
        return "".join(f'<div class="qbank-row">{self.labelled(*row)}</div>' for row in rows)

    def stems(self, items: Iterable[Item]) -> str:
        return "".join(self.stem(item.question, item.label) for item in items)

    def options(self, question: q.Question) -> list[str]:
        return [self._option(question, *row) for row in enumerate(q.rows(question.body)[0])]

    def _option(self, question: q.Question, at: int, text: tree.Text) -> str:
        """No platform letters them by itself."""
        return self.labelled(letter(at) if is_named(question) else "", self.inline(text))

    def drop_down(self, texts: Sequence[tree.Text], named: bool = False) -> tuple[list[str], str]:
        """Its entries as plain text, and the list that says what they are if they are letters."""
        entries = None if named else bare_lines(texts, self.part_labels)
        if entries and not any(map(_UNSAFE_ENTRY.search, entries)):
            return entries, ""
        letters = list(map(letter, range(len(texts))))
        return letters, self.rows(zip(letters, map(self.inline, texts), strict=True))

    def cloze(self, item: Item, gap: Gap) -> str:
        """Its text with the gaps, and below it what a student must know of each."""
        blanks, below, words = [], [], ""
        for at, blank in enumerate(item.question.children):
            label, entries, listed = item.row_labels[at], list[str](), ""
            if isinstance(blank.body, q.Choice):
                entries, listed = self.drop_down(q.rows(blank.body)[0], is_named(blank))
            if blank.takes_word:
                heading = self.words["word_bank"] + self.words.colon
                words, listed = listed or self.notes([heading, " · ".join(entries)]), ""
            blanks.append(self.blank(label, gap(at, entries)))
            if note := self.instructions(blank) + listed:
                below.append((label, note))
        return self.stem(item.question, item.label, blanks) + words + self.rows(below)

    def blank(self, label: str, gap: str) -> str:
        return f'<span class="qbank-label">{label}</span>\xa0{gap}'

    def reasons(self, question: q.Question, labels: Sequence[str] = ()) -> str:
        """Each response that has a reason, with that. `labels` are those of its rows."""
        rows: list[tuple[str, str, tree.Text]]
        match body := question.body:
            case q.Choice(options) | q.Multi(options):
                rows = [
                    (RIGHT if one.right else WRONG, self._option(question, at, one.text), one.why)
                    for at, one in enumerate(options)
                    if one.why
                ]
            case q.TrueFalse(statements):
                rows = [
                    (RIGHT if row.true else WRONG, self.inline(row.text), row.why)
                    for row in statements
                    if row.why
                ]
            case q.Matching(pairs, rights):
                rows = [
                    (RIGHT, f"{self.inline(p.left)} → {self.inline(rights[p.right])}", p.why)
                    for p in pairs
                    if p.why
                ]
            case q.Numeric() | q.Short():
                rows = [
                    (RIGHT if a.credit > 0 else WRONG, self.typed_answer(a, unit_of(body)), a.why)
                    for a in body.answers
                    if a.why
                ]
            case q.Cloze(blanks):
                told = zip(labels, map(self.explanation, blanks), strict=True)
                return self.rows((label, html) for label, html in told if html)
            case q.Ordering() | q.Open() | q.Parts():
                rows = []
            case _:
                assert_never(body)
        return self.rows((sign, html + self.reason(why)) for sign, html, why in rows)

    def explanation(self, question: q.Question, labels: Sequence[str] = ()) -> str:
        return self.reasons(question, labels) + self.block(question.solution)

    def rubric(self, question: q.Question) -> str:
        return self.rows(
            (self.prose(self.words.points(row.points)), self.inline(row.text))
            for row in question.rubric
        )
