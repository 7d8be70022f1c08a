"""What the solutions say under a question."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import assert_never

from qbank.model import questions as q
from qbank.model.bank import Settings
from qbank.model.fields import Field, Order, Pick, Ticks, fields
from qbank.model.paper import Item
from qbank.model.text import Text
from qbank.model.words import Words
from qbank.write.answers import (
    accepted_range,
    references,
    shown_number,
    space_before,
    with_spaces_kept,
)
from qbank.write.paper.measure import label_width, tied
from qbank.write.paper.options import points_each, row_points, unequal_points
from qbank.write.paper.renderer import Renderer
from qbank.write.paper.view import Note

_RULE = 1.0
"""The width taken by the line that sets the notes off."""


class Solutions:
    def __init__(self, renderer: Renderer, settings: Settings, *, for_author: bool) -> None:
        self.renderer, self.settings, self.words = renderer, settings, settings.words
        self.for_author = for_author
        # The range of a known mistake is not called "accepted".
        self._lesser = Words(self.words.code, {"accepted": self.words["span"]})
        # Variants share most of their numbers, and ranges are slow to round.
        self._range = cache(accepted_range)

    def write(self, item: Item, width: float, top: q.Question) -> tuple[Note, ...]:
        question = item.question
        rows = [] if item.parts else fields(item)
        width -= _RULE
        notes = [
            Note(
                "answer",
                self._answer(question, item.row_labels, rows, width, self._heading("answer")),
            ),
            *self._remarks(question, width),
            Note("references", self._references(question, top)),
        ]
        return tuple(note for note in notes if note.text)

    def _remarks(self, question: q.Question, width: float) -> Iterator[Note]:
        if question.solution:
            yield Note("solution", self._headed("solution", question.solution, width))
        if question.rubric:
            labels = [self.words.number(row.points) for row in question.rubric]
            rows = self._rows(labels, [("", row.text) for row in question.rubric], width)
            yield Note("rubric", self.renderer.call("stem", self._heading("rubric")) + rows)
        if question.grading:
            yield Note("grading", self._headed("grading", question.grading, width))

    def _heading(self, word: str) -> str:
        return self._strong(self.words[word] + self.words.colon) + self.renderer.words(" ")

    def _headed(self, word: str, text: Text, width: float) -> str:
        return self._heading(word) + self.renderer.text(text, width)

    def _strong(self, text: str) -> str:
        return self.renderer.call("strong", self.renderer.words(text))

    def _rows(
        self, labels: Sequence[str], rows: Sequence[tuple[str, Text]], width: float, style: str = ""
    ) -> str:
        """Each row is an opening remark and a text. Those with neither are left out."""
        renderer, indent = self.renderer, label_width(labels)
        written = []
        for label, (remark, text) in zip(labels, rows, strict=True):
            label = renderer.call(style, renderer.words(label)) if style else renderer.words(label)
            if remark:
                body = remark + renderer.words(" ") + renderer.text(text, width - indent)
                written.append(renderer.hang(label, indent, body))
            elif text:
                written.append(renderer.labelled(label, indent, text, width))
        return "".join(written)

    def _earns(self, field: Field, credit: Fraction) -> str:
        if (points := row_points(field, credit)) is None:
            return self._remark(self.words["page_right" if credit == 1 else "page_wrong"])
        return self._remark(self.words.points(points))

    def _remark(self, text: str) -> str:
        return self.renderer.call("hint", self.renderer.words(text + "."))

    def _answer(
        self,
        question: q.Question,
        labels: Sequence[str],
        rows: list[Field],
        width: float,
        lead: str,
    ) -> str:
        renderer, words, body = self.renderer, self.words, question.body
        match body:
            case q.Choice():
                return self._choice(body, rows[0], width, lead)
            case q.Multi():
                return self._multi(body, rows[0], width, lead)
            case q.TrueFalse():
                truths = [words[_picked(row).lower()] for row in rows]
                whys = [row.why for row in body.statements]
                return self._by_row(labels, truths, whys, width, lead)
            case q.Matching():
                letters, whys = list(map(_picked, rows)), [pair.why for pair in body.pairs]
                return self._by_row(labels, letters, whys, width, lead, points_each(rows))
            case q.Ordering():
                key = rows[0].key
                assert isinstance(key, Order)
                order = ", ".join(key.offers[at].label for at in key.right)
                each = row_points(rows[0], key.offers[0].credit)
                return lead + renderer.words(order) + self._each(each)
            case q.Numeric():
                values = [self._number(answer, body.unit, width) for answer in body.answers]
                return lead + self._typed(rows[0], values, body.answers, width)
            case q.Short():
                values = [renderer.words(with_spaces_kept(a.text), width) for a in body.answers]
                return lead + self._typed(rows[0], values, body.answers, width)
            case q.Cloze():
                return renderer.call("stem", lead) + "".join(
                    self._blanks(body, labels, rows, width)
                )
            case q.Open() | q.Parts():
                return ""
            case _:
                assert_never(body)

    def _aside(self, text: str) -> str:
        return self.renderer.call("gap") + self.renderer.call(
            "hint", self.renderer.words(tied(text))
        )

    def _each(self, points: Fraction | None) -> str:
        if points is None:
            return ""
        return self._aside(self.words.say("points_each", points=self.words.points(points)))

    def _choice(self, body: q.Choice, field: Field, width: float, lead: str) -> str:
        renderer, key = self.renderer, field.key
        assert isinstance(key, Pick)
        line = lead + renderer.words(_picked(field))
        if not lead and (right := body.options[key.right].text).line:
            line = renderer.text(right, width) + renderer.words(" (") + line + renderer.words(")")
        rows = [
            (self._earns(field, offer.credit) if offer.credit and at != key.right else "", o.why)
            for at, (offer, o) in enumerate(zip(key.offers, body.options, strict=True))
        ]
        return line + self._rows([offer.label for offer in key.offers], rows, width, "letter")

    def _multi(self, body: q.Multi, field: Field, width: float, lead: str) -> str:
        words, key = self.words, field.key
        assert isinstance(key, Ticks)
        line = lead + self.renderer.words(", ".join(o.label for o in key.offers if o.credit > 0))
        ticks = [
            words.say("right_tick" if credit > 0 else "wrong_tick", points=words.points(points))
            for credit in sorted({offer.credit for offer in key.offers}, reverse=True)
            if (points := row_points(field, credit)) is not None
        ]
        if ticks:
            line += self._aside(" ".join(ticks))
        rows = [("", option.why) for option in body.options]
        return line + self._rows([offer.label for offer in key.offers], rows, width, "letter")

    def _by_row(
        self,
        labels: Sequence[str],
        answers: Sequence[str],
        whys: Sequence[Text],
        width: float,
        lead: str,
        each: Fraction | None = None,
    ) -> str:
        renderer = self.renderer
        pairs = (
            f"{label}\xa0{answer}".strip() for label, answer in zip(labels, answers, strict=True)
        )
        line = lead + renderer.words(", ".join(pairs)) + self._each(each)
        if labels == ("",):
            return line + (renderer.words(". ") + renderer.text(whys[0], width) if whys[0] else "")
        rows = [
            (self._remark(answer) if why else "", why)
            for answer, why in zip(answers, whys, strict=True)
        ]
        return line + self._rows(labels, rows, width)

    def _number(self, answer: q.NumericAnswer, unit: Text, width: float) -> str:
        renderer = self.renderer
        value = renderer.words(shown_number(answer.text, self.words), width)
        if unit:
            value += renderer.words(space_before(unit, "\xa0")) + renderer.text(unit, width)
        accepted = self._range(answer, self.words if answer.credit == 1 else self._lesser)
        return value + (renderer.words(f" ({accepted})", width) if accepted else "")

    def _typed(
        self,
        field: Field,
        values: list[str],
        answers: Sequence[q.NumericAnswer | q.ShortAnswer],
        width: float,
    ) -> str:
        """First all that are simply right, then the others with what they earn."""
        renderer = self.renderer
        right, rows = [], []
        for index, (value, answer) in enumerate(zip(values, answers, strict=True)):
            if index == 0 or (answer.credit == 1 and not answer.why):
                right.append(value)
            else:
                remark = (
                    value
                    + renderer.words(f"{self.words.colon} ")
                    + self._earns(field, answer.credit)
                )
                rows.append((remark, answer.why))
        either = renderer.call("emphasis", renderer.words(f" {self.words['or']} "))
        others = self._rows(["•"] * len(rows), rows, width) if rows else ""
        return either.join(right) + others

    def _blanks(
        self, body: q.Cloze, labels: Sequence[str], rows: list[Field], width: float
    ) -> Iterator[str]:
        renderer, indent = self.renderer, label_width(labels)
        worths = unequal_points(rows)
        for label, blank, field, points in zip(labels, body.blanks, rows, worths, strict=True):
            answer = self._answer(blank, (), [field], width - indent, "")
            if points is not None:
                answer = self._remark(self.words.points(points)) + renderer.words(" ") + answer
            remarks = (note.text for note in self._remarks(blank, width - indent))
            yield renderer.hang(
                renderer.words(label), indent, renderer.call("par").join([answer, *remarks])
            )

    def _references(self, question: q.Question, top: q.Question) -> str:
        renderer, words = self.renderer, self.words
        facts = []
        if question.source and (question is top or question.source != top.source):
            facts.append(renderer.words(f"{words['source']}{words.colon} {question.source}"))
        if question is top:
            for heading, names in references(question, self.settings):
                linked = (renderer.link(name.name, name.url) for name in names)
                facts.append(
                    renderer.words(f"{heading}{words.colon} ") + renderer.words(", ").join(linked)
                )
            if self.for_author:
                minutes = [f"{words.number(question.minutes)} min"] if question.minutes else []
                labels = (question.type, question.difficulty, *minutes, *question.tags)
                facts += map(renderer.words, labels)
            else:
                facts.append(renderer.call("code", renderer.words(question.id)))
        return renderer.call("faint", renderer.words("\xa0· ").join(facts)) if facts else ""


def _picked(field: Field) -> str:
    assert isinstance(field.key, Pick)
    return field.key.offers[field.key.right].label
