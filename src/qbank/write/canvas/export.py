"""`qbank export canvas`."""

from collections.abc import Iterator, Sequence
from datetime import UTC
from fractions import Fraction
from math import ceil

from qbank.model.findings import Finding, QbankError
from qbank.model.numbers import some
from qbank.model.paper import Item
from qbank.model.source import Span
from qbank.write.archive import zipped
from qbank.write.canvas import model, xml
from qbank.write.canvas.differences import length_faults, number_faults
from qbank.write.canvas.markup import CanvasMarkup, wrapped
from qbank.write.canvas.questions import converted
from qbank.write.faults import refuse
from qbank.write.ims.outline import Outline, common_notes, outline, summary
from qbank.write.ims.package import (
    Element,
    document,
    element,
    identifier,
    manifest,
    points_text,
    resource,
)
from qbank.write.job import Export, ExportJob
from qbank.write.targets import TARGETS

_SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_LONGEST_NAME = 255


def export(job: ExportJob) -> Export:
    refuse("Canvas", job, number_faults)
    markup = CanvasMarkup(job.bank.settings)
    quiz = outline(job, markup)
    entries = _Entries(job, quiz, markup)
    root = element("section", *entries.all(), ident="root_section")
    name, title = quiz.identifier, quiz.title[:_LONGEST_NAME]
    assessment = element("assessment", root, ident=name, title=title)
    namespace = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
    questions, settings = f"{name}/{name}.xml", f"{name}/assessment_meta.xml"
    resources = [
        resource(name, "imsqti_xmlv1p2", [questions], [f"{name}_meta"]),
        resource(f"{name}_meta", _SETTINGS_TYPE, [settings]),
        *(resource(identifier(path), "webcontent", [path]) for path in markup.figures),
    ]
    points = sum((question.points for question in job.copies), Fraction(0))
    files = {
        "imsmanifest.xml": manifest(name, "IMS Content", "1.1.3", resources),
        questions: document(element("questestinterop", assessment, xmlns=namespace)),
        settings: document(_settings(quiz, title, points)),
        **{path: figure.content for path, figure in markup.figures.items()},
    }
    return Export(
        zipped(files, TARGETS["canvas"].signature),
        summary("quiz", job, points, entries.count),
        notes=(*common_notes(job), *_notes(job, quiz, entries.fixed)),
    )


def _settings(quiz: Outline, title: str, points: Fraction) -> Element:
    given = quiz.settings
    values = {
        "title": title,
        "description": quiz.intro and wrapped(quiz.intro),
        "quiz_type": "assignment",
        "points_possible": points_text(points),
        "scoring_policy": "keep_highest",
        "allowed_attempts": str(1 if given.attempts is None else given.attempts or -1),
        # One switch moves all options, also those that are pinned or named.
        "shuffle_answers": "false",
        # Canvas has no date from which to show the comments, which hold the solutions.
        "hide_results": "always",
        "show_correct_answers": "false",
        "available": "false",
    }
    if given.minutes:
        values["time_limit"] = str(ceil(given.minutes))
    moments = {"unlock_at": given.opens, "due_at": given.closes, "lock_at": given.closes}
    for name, moment in moments.items():
        if moment:
            values[name] = moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S")
    return element(
        "quiz",
        *(element(name, text=value) for name, value in values.items()),
        xmlns="http://canvas.instructure.com/xsd/cccv1p0",
        identifier=quiz.identifier,
    )


def _notes(job: ExportJob, quiz: Outline, fixed: Sequence[str]) -> Iterator[str]:
    settings = quiz.settings
    if fixed:
        yield (
            "These keep one set of numbers, since they become several questions, which Canvas "
            f"would draw separately: {some(fixed)}."
        )
    if noted := [one.id for one in job.copies if any(part.grading for part in one.walk())]:
        yield f"Left out `grading`, since Canvas has no place for markers alone: {some(noted)}."
    if settings.pass_mark is not None:
        yield "A Canvas quiz has no pass mark, so `pass` is left out."
    if settings.minutes and settings.minutes.denominator > 1:
        yield f"Canvas counts whole minutes, so the time limit is {ceil(settings.minutes)}."
    yield (
        "Import it under Settings → Import Course Content → QTI .zip file. The quiz arrives "
        "unpublished, and hides its answers until you tick “Let Students See Their Quiz Responses”."
    )


def _check_length(made: Sequence[model.Question], span: Span, id: str | None = None) -> None:
    if found := [Finding("canvas-limit", *fault, id) for fault in length_faults(made, span)]:
        raise QbankError(findings=found)


class _Entries:
    """The questions, groups and headings of the quiz."""

    def __init__(self, job: ExportJob, quiz: Outline, markup: CanvasMarkup) -> None:
        self.paper, self.quiz, self.markup = job.paper, quiz, markup
        self.count = 0
        self.fixed: list[str] = []
        """Ids of questions with random numbers that no group can draw."""

    def all(self) -> Iterator[Element]:
        for section in self.quiz.sections:
            yield from self._text(section.name, self.markup.heading(section.name) + section.text)
            for copies in section.questions:
                yield from self._question(copies)
        yield from self._text(self.markup.words["appendix"], self.quiz.appendix)

    def _text(self, name: str, html: str) -> Iterator[Element]:
        if not (self.paper and html):
            return
        made = model.Question(kind="text_only", text=html)
        _check_length([made], self.paper.blueprint.span)
        yield xml.item(made, identifier("text", self.quiz.scope, name), name)

    def _question(self, copies: Sequence[Item]) -> list[Element]:
        question = copies[0].question
        made = [converted(item, self.markup) for item in copies]
        if len(made) > 1 and any(len(pieces) > 1 for pieces in made):
            self.fixed.append(question.id)
            del made[1:]
        _check_length([piece for pieces in made for piece in pieces], question.span, question.id)
        items = []
        for copy, pieces in enumerate(made, 1):
            version = f"v{copy:02}" if question.randomizer and not self.paper else ""
            for piece in pieces:
                ident = identifier(question.id, self.quiz.scope, version, piece.key)
                title = " ".join(filter(None, (question.id, version, piece.label)))
                items.append(xml.item(piece, ident, title))
        self.count += len(items)
        if len(made) == 1:
            return items
        points = element("points_per_item", text=points_text(question.points))
        drawn = element("selection_number", text="1"), element("selection_extension", points)
        selection = element("selection_ordering", element("selection", *drawn))
        ident = identifier(question.id, self.quiz.identifier, "numbers")
        return [element("section", selection, *items, ident=ident, title=question.id)]
