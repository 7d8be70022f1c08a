"""Moodle's questions spelled as a backup's `questions.xml` and `files.xml`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from hashlib import sha1
from typing import assert_never
from xml.etree.ElementTree import Element

from qbank.write.moodle import gaps, model
from qbank.write.moodle.categories import QuestionBank
from qbank.write.moodle.differences import BACKUP_CODE
from qbank.write.moodle.markup import FILE_NAME, stored
from qbank.write.moodle.numbers import mark, nearest_credit
from qbank.write.moodle.quiz.elements import CONTENT_HASH, HTML, Value, element, inert, name_within

_ACTIVITY_LEVEL = 70
_PLAIN = 0
_DROP_DOWN, _VERTICAL = 0, 1
_ALL_OR_NOTHING, _ABSOLUTE_POSITION = -1, 0
_USUAL_PENALTY = "0.3333333"
_NO_FEEDBACK: dict[str, Value] = {
    f"{outcome}feedback{suffix}": value
    for outcome in ("correct", "partiallycorrect", "incorrect")
    for suffix, value in (("", ""), ("format", HTML))
}


class Questions:
    """The bank of one quiz. `ids` numbers everything in the whole backup."""

    def __init__(self, bank: QuestionBank, context: int, ids: Iterator[int]) -> None:
        self._figures, self._context, self._ids = bank.figures, context, ids
        self.categories: list[Element] = []
        self.files: list[Element] = []
        self.contents: dict[str, bytes] = {}
        """Of the files, by their place in the archive."""
        self.category_ids: dict[model.Path, int] = {}
        self.entry_ids: dict[tuple[model.Path, str], int] = {}
        """By category and ID number."""
        levels = (path[:depth] for path in bank.categories for depth in range(len(path) + 1))
        for path in dict.fromkeys(levels):
            self._category(path, bank.categories.get(path, model.Category()))

    def _category(self, path: model.Path, category: model.Category) -> None:
        id = self.category_ids[path] = next(self._ids)
        entries: list[Element] = []
        for question in category.questions:
            entry = self.entry_ids[path, question.idnumber] = next(self._ids)
            entries += self._entries(question, entry)
        made = element(
            "question_category",
            id,
            name=name_within(path[-1]) if path else "top",
            contextid=self._context,
            contextlevel=_ACTIVITY_LEVEL,
            info=inert(stored(category.info)),
            infoformat=HTML,
            stamp=_stamp(id),
            parent=self.category_ids[path[:-1]] if path else 0,
            sortorder=len(self.categories),
            question_bank_entries=entries,
        )
        self.categories.append(made)

    def _entries(self, question: model.Question, id: int) -> Iterator[Element]:
        """Its own, and one for each gap of a cloze."""
        body, html = question.body, question.text
        own: list[model.Gap] = []
        if isinstance(body, model.GapSelect):
            html = gaps.filled(html, [f"[[{right}]]" for right in body.right])
        elif isinstance(body, model.Cloze):
            html, own = gaps.numbered(html, body.gaps)
        children = [next(self._ids) for _ in own]
        yield self._entry(question, id, self._html(html, "questiontext", id), children)
        for child, gap, code in zip(children, own, gaps.codes(own), strict=True):
            part = model.Question(body=gap.body, text="", mark=gap.points, name=question.name)
            # Marking goes by the answers, and the editor by this text.
            yield self._entry(part, child, inert(code), parent=id)

    def _entry(
        self,
        question: model.Question,
        id: int,
        text: str,
        children: Sequence[int] = (),
        parent: int = 0,
    ) -> Element:
        body = question.body
        if not parent and isinstance(body, model.MultiChoice | model.ShortAnswer | model.Numerical):
            # The editor would save a credit that is a hair off its list as 0.
            listed = [replace(one, credit=nearest_credit(one.credit)) for one in body.answers]
            body = replace(body, answers=listed)
        kind, particular = self._body(body, id, children, is_gap=bool(parent))
        tags = [
            element("tag", next(self._ids), rawname=BACKUP_CODE.sub("$ @", tag)[:255])
            for tag in question.tags
        ]
        made = element(
            "question",
            id,
            parent=parent,
            name=name_within(question.name),
            questiontext=text,
            questiontextformat=HTML,
            generalfeedback=self._html(question.feedback, "generalfeedback", id),
            generalfeedbackformat=HTML,
            defaultmark=mark(question.mark),
            penalty=1 if isinstance(body, model.TrueFalse) else _USUAL_PENALTY,
            qtype=kind,
            length=int(bool(particular)),
            stamp=_stamp(id),
            createdby=None,
            modifiedby=None,
            **({f"plugin_qtype_{kind}_question": particular} if particular else {}),
            tags=tags,
        )
        version = element("question_versions", id, version=1, status="ready", questions=[made])
        return element(
            "question_bank_entry",
            id,
            idnumber=question.idnumber or None,
            ownerid=None,
            question_version=[version],
        )

    def _body(
        self, body: model.Body, id: int, children: Sequence[int], is_gap: bool
    ) -> tuple[str, list[Element]]:
        """The name of the type, and the elements that are particular to it."""
        match body:
            case model.MultiChoice():
                layout = _VERTICAL if is_gap and not body.drop_down else _DROP_DOWN
                options = body.options | {"layout": layout, "single": int(body.single)}
                own = element("multichoice", id, **options, **_NO_FEEDBACK)
                return "multichoice", [self._answers(body.answers, HTML), own]
            case model.TrueFalse():
                true, false = _ids(answers := self._answers(body.answers))
                own = element(
                    "truefalse", id, trueanswer=true, falseanswer=false, showstandardinstruction=0
                )
                return "truefalse", [answers, own]
            case model.ShortAnswer():
                own = element("shortanswer", id, usecase=int(body.match_case))
                return "shortanswer", [self._answers(body.answers), own]
            case model.Numerical():
                return "numerical", self._numerical(body, id)
            case model.Match():
                options = {"shuffleanswers": int(body.shuffle)}
                pairs = (self._pair(left, right) for left, right in body.pairs)
                own = element("matchoptions", id, **options, **_NO_FEEDBACK)
                return "match", [own, element("matches", None, *pairs)]
            case model.Ordering():
                items = [(item, Fraction(at), "") for at, item in enumerate(body.items, 1)]
                own = element(
                    "ordering",
                    id,
                    layouttype=0,
                    selecttype=0,
                    selectcount=len(items),
                    gradingtype=_ALL_OR_NOTHING if body.all_or_nothing else _ABSOLUTE_POSITION,
                    showgrading=1,
                    numberingstyle="none",
                    shownumcorrect=1,
                    **_NO_FEEDBACK,
                )
                return "ordering", [self._bare_answers(items), own]
            case model.Essay():
                own = element(
                    "essay",
                    id,
                    **body.options,
                    graderinfo=self._html(body.grader_info, "graderinfo", id, "qtype_essay"),
                    graderinfoformat=HTML,
                    responsetemplate="",
                    responsetemplateformat=HTML,
                )
                return "essay", [own]
            case model.GapSelect():
                groups = enumerate(body.groups, 1)
                # The feedback of an entry holds the number of its group.
                items = [(entry, Fraction(0), str(at)) for at, group in groups for entry in group]
                own = element("gapselect", id, shuffleanswers=int(body.shuffle), **_NO_FEEDBACK)
                return "gapselect", [self._bare_answers(items), own]
            case model.Cloze():
                sequence = ",".join(map(str, children))
                return "multianswer", [element("multianswer", id, sequence=sequence)]
            case model.Description():
                return "description", []
            case _:
                assert_never(body)

    def _numerical(self, body: model.Numerical, id: int) -> list[Element]:
        answers = self._answers(body.answers)
        units = (
            element("numerical_unit", next(self._ids), multiplier=unit.multiplier, unit=unit.name)
            for unit in body.units
        )
        records = (
            element("numerical_record", at, answer=at, tolerance=answer.tolerance)
            for at, answer in zip(_ids(answers), body.answers, strict=True)
        )
        return [
            answers,
            element("numerical_units", None, *units),
            element("numerical_options", None, element("numerical_option", id, **body.options)),
            element("numerical_records", None, *records),
        ]

    def _pair(self, left: str, right: str) -> Element:
        id = next(self._ids)
        text = self._html(left, "subquestion", id, "qtype_match")
        return element("match", id, questiontext=text, questiontextformat=HTML, answertext=right)

    def _answers(self, answers: Sequence[model.Answer], form: int = _PLAIN) -> Element:
        made = Element("answers")
        for one in answers:
            id = next(self._ids)
            text = self._html(one.text, "answer", id) if form == HTML else one.text
            feedback = self._html(one.feedback, "answerfeedback", id)
            made.append(_answer(id, text, form, one.credit, feedback))
        return made

    def _bare_answers(self, rows: Sequence[tuple[str, Fraction, str]]) -> Element:
        made = (_answer(next(self._ids), text, HTML, share, note) for text, share, note in rows)
        return element("answers", None, *made)

    def _html(self, html: str, area: str, item: int, component: str = "question") -> str:
        """Moodle wants a row for each place that shows a file."""
        for name in dict.fromkeys(FILE_NAME.findall(html)):
            content = self._figures[name].content
            digest = sha1(content, usedforsecurity=False).hexdigest()
            self.contents[f"files/{digest[:2]}/{digest}"] = content
            row = element(
                "file",
                next(self._ids),
                contenthash=digest,
                contextid=self._context,
                component=component,
                filearea=area,
                itemid=item,
                filepath="/",
                filename=name,
                mimetype=self._figures[name].mime,
                **dict.fromkeys(("userid", "source", "author", "license")),
                sortorder=0,
            )
            self.files.append(row)
        return inert(stored(html))


def _answer(id: int, text: str, form: int, credit: Fraction, feedback: str) -> Element:
    return element(
        "answer",
        id,
        answertext=text,
        answerformat=form,
        fraction=mark(credit),
        feedback=feedback,
        feedbackformat=HTML,
    )


def _ids(parent: Element) -> list[int]:
    return [int(child.attrib["id"]) for child in parent]


def _stamp(id: int) -> str:
    """Moodle takes an old question for a new one of the same stamp."""
    return f"qbank+{CONTENT_HASH}+{id}"
