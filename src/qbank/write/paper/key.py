"""What the solutions say under a question."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import assert_never

from qbank.model import questions as q
from qbank.model.bank import Settings
from qbank.model.fields import tick_credits
from qbank.model.paper import Item, letter
from qbank.model.text import Text
from qbank.model.words import Words
from qbank.write.answers import accepted_range, references, with_spaces_kept
from qbank.write.paper.fields import are_equal, label_width, tied
from qbank.write.paper.renderer import Renderer
from qbank.write.paper.view import Note

_RULE = 1.0
"""The room taken by the rule that sets a key off."""


class Key:
    def __init__(self, renderer: Renderer, settings: Settings, *, for_author: bool) -> None:
        self.renderer, self.settings, self.words = renderer, settings, settings.words
        self.for_author = for_author
        # The range of a known mistake is not called "accepted".
        self._lesser = Words(self.words.code, {"accepted": self.words["span"]})

    def write(self, item: Item, room: float, top: q.Question) -> tuple[Note, ...]:
        question = item.question
        room -= _RULE
        notes = [
            Note("answer", self._answer(question, item.row_labels, room, self._heading("answer"))),
            *self._remarks(question, room),
            Note("references", self._references(question, top)),
        ]
        return tuple(note for note in notes if note.text)

    def _remarks(self, question: q.Question, room: float) -> Iterator[Note]:
        if question.solution:
            yield Note("solution", self._headed("solution", question.solution, room))
        if question.rubric:
            labels = [self.words.number(row.points) for row in question.rubric]
            rows = self._rows(labels, [("", row.text) for row in question.rubric], room)
            yield Note("rubric", self.renderer.call("stem", self._heading("rubric")) + rows)
        if question.grading:
            yield Note("grading", self._headed("grading", question.grading, room))

    def _heading(self, word: str) -> str:
        return self._strong(self.words[word] + self.words.colon) + self.renderer.words(" ")

    def _headed(self, word: str, text: Text, room: float) -> str:
        return self._heading(word) + self.renderer.text(text, room)

    def _strong(self, text: str) -> str:
        return self.renderer.call("strong", self.renderer.words(text))

    def _rows(
        self, labels: Sequence[str], rows: Sequence[tuple[str, Text]], room: float, style: str = ""
    ) -> str:
        """Each row is an opening remark and a text. Those with neither are left out."""
        renderer, indent = self.renderer, label_width(labels)
        written = []
        for label, (remark, text) in zip(labels, rows, strict=True):
            label = renderer.call(style, renderer.words(label)) if style else renderer.words(label)
            if remark:
                body = remark + renderer.words(" ") + renderer.text(text, room - indent)
                written.append(renderer.hang(label, indent, body))
            elif text:
                written.append(renderer.labelled(label, indent, text, room))
        return "".join(written)

    def _earns(self, credit: Fraction, question: q.Question) -> str:
        return self._remark(self.words.points(credit * question.points))

    def _remark(self, text: str) -> str:
        return self.renderer.call("hint", self.renderer.words(text + "."))

    def _answer(self, question: q.Question, labels: Sequence[str], room: float, lead: str) -> str:
        renderer, words, body = self.renderer, self.words, question.body
        match body:
            case q.Choice() | q.Multi():
                return self._options(question, body, room, lead)
            case q.TrueFalse():
                truths = [words["true" if row.true else "false"] for row in body.statements]
                whys = [row.why for row in body.statements]
                return self._by_row(labels, truths, whys, room, lead)
            case q.Matching():
                letters = [letter(pair.right) for pair in body.pairs]
                whys = [pair.why for pair in body.pairs]
                each = words.points(question.points / len(body.pairs))
                return self._by_row(labels, letters, whys, room, lead, each)
            case q.Ordering():
                each = words.points(question.points / len(body.order))
                return lead + renderer.words(", ".join(map(letter, body.order))) + self._each(each)
            case q.Numeric():
                values = [self._number(answer, body.unit, room) for answer in body.answers]
                return self._typed(question, values, body.answers, room, lead)
            case q.Short():
                values = [renderer.words(with_spaces_kept(a.text), room) for a in body.answers]
                return self._typed(question, values, body.answers, room, lead)
            case q.Cloze():
                return renderer.call("stem", lead) + "".join(self._blanks(body, labels, room))
            case q.Open() | q.Parts():
                return ""
            case _:
                assert_never(body)

    def _aside(self, text: str) -> str:
        return self.renderer.call("gap") + self.renderer.call(
            "hint", self.renderer.words(tied(text))
        )

    def _each(self, points: str) -> str:
        return self._aside(self.words.say("points_each", points=points))

    def _options(
        self, question: q.Question, body: q.Choice | q.Multi, room: float, lead: str
    ) -> str:
        renderer, words, options = self.renderer, self.words, body.options
        letters = list(map(letter, range(len(options))))
        line = lead + renderer.words(
            ", ".join(letters[at] for at, o in enumerate(options) if o.right)
        )
        if isinstance(body, q.Multi):
            credits = sorted(set(tick_credits(body)), reverse=True)
            ticks = (
                words.say(word, points=words.points(credit * question.points))
                for word, credit in zip(("right_tick", "wrong_tick"), credits, strict=False)
            )
            line += self._aside(" ".join(ticks))
            rows = [("", option.why) for option in options]
        else:
            if not lead and (right := next(o.text for o in options if o.right)).line:
                line = (
                    renderer.text(right, room) + renderer.words(" (") + line + renderer.words(")")
                )
            rows = [
                (self._earns(o.credit, question) if o.credit and not o.right else "", o.why)
                for o in options
            ]
        return line + self._rows(letters, rows, room, "letter")

    def _by_row(
        self,
        labels: Sequence[str],
        answers: Sequence[str],
        whys: Sequence[Text],
        room: float,
        lead: str,
        each: str = "",
    ) -> str:
        renderer = self.renderer
        pairs = (
            f"{label}\xa0{answer}".strip() for label, answer in zip(labels, answers, strict=True)
        )
        line = lead + renderer.words(", ".join(pairs)) + (self._each(each) if each else "")
        if labels == ("",):
            return line + (renderer.words(". ") + renderer.text(whys[0], room) if whys[0] else "")
        rows = [
            (self._remark(answer) if why else "", why)
            for answer, why in zip(answers, whys, strict=True)
        ]
        return line + self._rows(labels, rows, room)

    def _number(self, answer: q.NumericAnswer, unit: Text, room: float) -> str:
        renderer = self.renderer
        value = renderer.words(self.words.digits(answer.text), room)
        if unit:
            value += renderer.words("\xa0") + renderer.text(unit, room)
        accepted = accepted_range(answer, self.words if answer.credit == 1 else self._lesser)
        return value + (renderer.words(f" ({accepted})", room) if accepted else "")

    def _typed(
        self,
        question: q.Question,
        values: list[str],
        answers: Sequence[q.NumericAnswer | q.ShortAnswer],
        room: float,
        lead: str,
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
                    + self._earns(answer.credit, question)
                )
                rows.append((remark, answer.why))
        either = renderer.call("emphasis", renderer.words(f" {self.words['or']} "))
        others = self._rows(["•"] * len(rows), rows, room) if rows else ""
        return lead + either.join(right) + others

    def _blanks(self, body: q.Cloze, labels: Sequence[str], room: float) -> Iterator[str]:
        renderer, indent = self.renderer, label_width(labels)
        for label, blank in zip(labels, body.blanks, strict=True):
            answer = self._answer(blank, (), room - indent, "")
            if not are_equal(body.blanks):
                answer = self._earns(Fraction(1), blank) + renderer.words(" ") + answer
            remarks = (note.text for note in self._remarks(blank, room - indent))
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
