"""One question, or one part, as the Moodle question type that marks it as qbank does."""

from collections.abc import Sequence
from fractions import Fraction
from typing import assert_never

from qbank.model import questions as q
from qbank.model import text as tree
from qbank.model.fields import tick_credits
from qbank.model.paper import Item
from qbank.write.moodle import xml
from qbank.write.moodle.embedded import Passage, instructions, matches, may_shuffle, right_sides
from qbank.write.moodle.gaps import literal
from qbank.write.moodle.grading import intervals, is_listed, nearest_credit, percentage
from qbank.write.moodle.markup import MoodleMarkup

_ESSAY_LINES = (2, 3, 5, 10, 15, 20, 25, 30, 35, 40)
_USUAL_LINES = 10
_NO_UNITS = 3


class Converter:
    """`shuffle` is false where the order must stay as it was printed."""

    def __init__(self, markup: MoodleMarkup, shuffle: bool) -> None:
        self.markup = markup
        self.shuffle = shuffle

    def entry(self, item: Item, label: str, closing: str, above: Sequence[q.Question]) -> xml.Entry:
        """`closing` ends the feedback, and `above` holds the questions that this is a part of."""
        question, markup = item.question, self.markup
        body = question.body
        feedback = markup.block(question.solution) + closing
        extra = ""
        notes = instructions(question, markup)
        match body:
            case q.Choice():
                credits = [option.credit for option in body.options]
                kind, elements = "multichoice", self._options(question, body, credits)
            case q.Multi() if all(map(is_listed, shares := tick_credits(body))):
                kind, elements = "multichoice", self._options(question, body, shares)
            case q.TrueFalse([statement]):
                extra = markup.block(statement.text)
                feedback = markup.block(statement.why) + feedback
                kind, elements = "truefalse", self._verdicts(statement)
            case q.Numeric():
                if body.unit:
                    unit = markup.prose(markup.words["answer_unit"])
                    notes = f"{unit}: {markup.inline(body.unit)}{' · ' * bool(notes)}{notes}"
                answer = markup.typed_answer(body.answers[0], body.unit)
                feedback = f"<p>{markup.prose(markup.words['answer'])}: {answer}</p>{feedback}"
                kind, elements = "numerical", self._numbers(body)
            case q.Short():
                kind, elements = "shortanswer", self._texts(body)
            case q.Matching():
                entries, extra = right_sides(body, markup)
                told = [pair for pair in body.pairs if pair.why or extra]
                feedback = matches(body, told, markup) + feedback
                kind, elements = "matching", self._pairs(question, body, entries)
            case q.Ordering():
                kind, elements = "ordering", self._items(body)
            case q.Open():
                kind, elements = "essay", self._essay(question, above)
            case q.Multi() | q.TrueFalse() | q.Cloze() | q.Parts():
                passage = Passage(markup, self.shuffle)
                return passage.entry(passage.question(item, label), feedback)
            case _:
                assert_never(body)
        text = markup.stem(question, label) + extra + markup.aside(notes)
        return xml.Entry(kind, text, feedback, question.points, elements)

    def _answer(
        self, credit: Fraction, form: str, content: str, why: tree.Text, more: str = ""
    ) -> str:
        feedback = xml.field("feedback", self.markup.inline(why), self.markup.figures)
        share = percentage(nearest_credit(credit))
        return f'<answer fraction="{share}" format="{form}">{content}{feedback}{more}</answer>\n'

    def _rich(self, text: tree.Text) -> str:
        return xml.rich_text(self.markup.inline(text), self.markup.figures)

    def _options(
        self, question: q.Question, body: q.Choice | q.Multi, credits: Sequence[Fraction]
    ) -> str:
        return xml.settings(
            single="true" if isinstance(body, q.Choice) else "false",
            shuffleanswers=int(self.shuffle and may_shuffle(question)),
            answernumbering="ABCD",
            showstandardinstruction=0,
        ) + "".join(
            self._answer(credit, "html", self._rich(option.text), option.why)
            for option, credit in zip(body.options, credits, strict=True)
        )

    def _verdicts(self, statement: q.Statement) -> str:
        return "".join(
            self._answer(Fraction(true == statement.true), "plain_text", word, tree.NO_TEXT)
            for true, word in ((True, xml.text("true")), (False, xml.text("false")))
        )

    def _numbers(self, body: q.Numeric) -> str:
        return xml.settings(showunits=_NO_UNITS) + "".join(
            self._answer(
                answer.credit,
                "plain_text",
                xml.text(centre),
                answer.why,
                f"<tolerance>{tolerance}</tolerance>",
            )
            for index, answer in enumerate(body.answers)
            for centre, tolerance in intervals(answer, main=not index)
        )

    def _texts(self, body: q.Short) -> str:
        return xml.settings(usecase=int(body.match_case)) + "".join(
            self._answer(answer.credit, "plain_text", xml.text(literal(answer.text)), answer.why)
            for answer in body.answers
        )

    def _pairs(self, question: q.Question, body: q.Matching, entries: Sequence[str]) -> str:
        used = {pair.right for pair in body.pairs}
        sides = [(pair.left, pair.right) for pair in body.pairs]
        sides += [(tree.NO_TEXT, index) for index in range(len(entries)) if index not in used]
        return xml.settings(shuffleanswers=int(self.shuffle and question.shuffle)) + "".join(
            f'<subquestion format="html">{self._rich(left)}'
            f"<answer>{xml.text(entries[right])}</answer></subquestion>\n"
            for left, right in sides
        )

    def _items(self, body: q.Ordering) -> str:
        return xml.settings(
            layouttype="VERTICAL",
            selecttype="ALL",
            selectcount=len(body.items),
            gradingtype="ABSOLUTE_POSITION",
            showgrading="SHOW",
            numberingstyle="none",
            shownumcorrect=1,
        ) + "".join(
            f'<answer fraction="{place}" format="html">{self._rich(body.items[index])}</answer>\n'
            for place, index in enumerate(body.order, 1)
        )

    def _essay(self, question: q.Question, above: Sequence[q.Question]) -> str:
        wanted = question.lines or _USUAL_LINES
        guidance = "".join(map(self._guidance, (question, *reversed(above))))
        return xml.settings(
            responseformat="editor",
            responserequired=1,
            responsefieldlines=min(_ESSAY_LINES, key=lambda lines: abs(lines - wanted)),
            attachments=0,
            attachmentsrequired=0,
        ) + xml.field("graderinfo", guidance, self.markup.figures)

    def _guidance(self, question: q.Question) -> str:
        markup = self.markup
        rows = "".join(
            f"<li><b>{markup.prose(markup.words.points(row.points))}</b>: "
            f"{markup.inline(row.text)}</li>"
            for row in question.rubric
        )
        return (rows and f"<ul>{rows}</ul>") + markup.block(question.grading)
