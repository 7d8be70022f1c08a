"""`qbank export qti`."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from qbank.model import text as tree
from qbank.model.numbers import some
from qbank.model.paper import Item
from qbank.model.questions import Question
from qbank.write.archive import zipped
from qbank.write.faults import refuse
from qbank.write.ims.numbers import number_obstacles
from qbank.write.ims.outline import Outline, Section, common_notes, outline, summary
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
from qbank.write.qti import items
from qbank.write.qti.markup import CSS, STYLE_SHEET, QtiMarkup, files_of, parsed, style_sheet
from qbank.write.qti.rules import assign, number, outcome, rounded, variable
from qbank.write.targets import TARGETS

_TEST = "test.xml"


def export(job: ExportJob) -> Export:
    refuse("QTI", job, number_obstacles)
    markup = QtiMarkup(job.bank.settings)
    quiz = outline(job, markup)
    package = _Package(quiz, markup, is_exam=bool(job.paper))
    test = package.test()
    texts = quiz.intro + quiz.appendix + "".join(section.text for section in quiz.sections)
    names = [one.get("identifier", "") for one in package.resources]
    listed = resource(quiz.identifier, "imsqti_test_xmlv2p1", [_TEST, *files_of(texts)], names)
    files = {
        "imsmanifest.xml": manifest(
            quiz.identifier, "QTIv2.1 Package", "1.0.0", [listed, *package.resources]
        ),
        _TEST: document(test),
        **package.files,
        STYLE_SHEET: CSS.encode(),
        **{path: figure.content for path, figure in markup.figures.items()},
    }
    return Export(
        zipped(files, TARGETS["qti"].signature),
        summary("test", job, quiz.points, len(package.files)),
        notes=(*common_notes(job), *_notes(job, quiz)),
    )


def _notes(job: ExportJob, quiz: Outline) -> Iterator[str]:
    settings = quiz.settings
    given = {"attempts": settings.attempts, "opens": settings.opens, "closes": settings.closes}
    if unsaid := [f"`{name}`" for name, value in given.items() if value is not None]:
        yield f"QTI has no place for {', '.join(unsaid)}. Set that on the platform."
    if any(one.plan and (one.plan.choose or one.plan.bonus) for one in quiz.sections):
        yield (
            "The test's own rule for its total follows `choose` and `bonus`. A platform's editor "
            "may replace that rule, so do not edit the test there, and check the total in a trial."
        )
    if styled := [question.id for question in job.copies if _needs_styles(question)]:
        yield (
            "Underlining, striking out and colour need the package's style sheet. See that the "
            f"platform shows them in {some(styled)}."
        )


def _needs_styles(question: Question) -> bool:
    return any(
        isinstance(node, tree.Styled) and node.style not in ("emphasis", "strong", "sup", "sub")
        for part in question.walk()
        for text in part.texts()
        if "]{" in text.source
        for node in text.walk()
    )


def _section(name: str, title: str, *content: Element, visible: bool = False) -> Element:
    shown = "true" if visible else "false"
    return element("assessmentSection", *content, identifier=name, title=title, visible=shown)


class _Package:
    """Collects the items as it writes the test."""

    def __init__(self, quiz: Outline, markup: QtiMarkup, is_exam: bool) -> None:
        self.quiz, self.markup, self.is_exam = quiz, markup, is_exam
        self.files: dict[str, bytes] = {}
        self.resources: list[Element] = []
        self.questions = 0

    def test(self) -> Element:
        quiz, settings = self.quiz, self.quiz.settings
        sections = [self._section(at, one) for at, one in enumerate(quiz.sections, 1)]
        outcomes = [outcome("SCORE"), outcome("MAXSCORE", points_text(quiz.points))]
        steps = [assign("SCORE", rounded(element("sum", *map(_total, quiz.sections, sections))))]
        if settings.pass_mark is not None:
            outcomes.append(outcome("PASS", "false", "boolean"))
            least = rounded(number(quiz.points * settings.pass_mark / 100))
            steps.append(assign("PASS", element("gte", variable("SCORE"), least)))
        seconds = [settings.minutes * 60] if settings.minutes else []
        # If items were handed in one by one, a student who may change an answer would by the
        # standard be shown the solution first.
        part = element(
            "testPart",
            element("itemSessionControl", showFeedback="false", showSolution="false"),
            *sections,
            identifier="part",
            navigationMode="nonlinear",
            submissionMode="simultaneous",
        )
        return element(
            "assessmentTest",
            *outcomes,
            *(element("timeLimits", maxTime=points_text(limit)) for limit in seconds),
            part,
            element("outcomeProcessing", *steps),
            xmlns=items.NAMESPACE,
            identifier=quiz.identifier,
            title=quiz.title,
            toolName="qbank",
        )

    def _section(self, number: int, section: Section) -> Element:
        quiz = self.quiz
        # A text is shown with the items of its section, and a formula sheet must be with all.
        text = (quiz.intro if number == 1 else "") + section.text + quiz.appendix
        content = list(map(self._question, section.questions))
        if text:
            content.insert(0, element("rubricBlock", parsed(text), style_sheet(), view="candidate"))
        title = section.name or quiz.title
        return _section(f"section{number}", title, *content, visible=True)

    def _question(self, copies: Sequence[Item]) -> Element:
        self.questions += 1
        made = [self._copy(item, at) for at, item in enumerate(copies, 1)]
        if len(made) == 1:
            return made[0]
        name = identifier(copies[0].question.id, self.quiz.scope, "numbers")
        return _section(name, self._title(copies[0]), element("selection", select="1"), *made)

    def _title(self, item: Item) -> str:
        """Students see it, and an id may give the answer away."""
        label = item.full_label if self.is_exam else f"{self.questions}{item.full_label}"
        return f"{self.markup.words['question']} {label}"

    def _copy(self, item: Item, copy: int) -> Element:
        id, references = item.question.id, []
        version = f"v{copy:02}" if item.question.randomizer and not self.is_exam else ""
        for piece in items.pieces(item):
            name = identifier(id, self.quiz.scope, version, piece.key)
            made = items.written(piece, self.markup, shuffle=not self.is_exam)
            part = piece.item.full_label if piece.above else ""
            label = " ".join(filter(None, (id, version, part)))
            made.root.attrib.update(
                {"identifier": name, "title": self._title(piece.item), "label": label}
            )
            self.files[path := f"{name}.xml"] = document(made.root)
            self.resources.append(resource(name, "imsqti_item_xmlv2p1", [path, *made.files]))
            references.append(element("assessmentItemRef", identifier=name, href=path))
        if len(references) == 1:
            return references[0]
        return _section(identifier(id, self.quiz.scope, version), self._title(item), *references)


def _total(section: Section, written: Element) -> Element:
    zero = Fraction(0)
    if not (section.plan and (best := section.plan.choose) and best < len(section.questions)):
        name = written.get("identifier", "")
        scores = element("testVariables", sectionIdentifier=name, variableIdentifier="SCORE")
        return element("sum", scores)
    questions = written[-len(section.questions) :]

    def score(question: Element) -> Element:
        parts = question.iter("assessmentItemRef")
        return element("sum", *(variable(f"{one.get('identifier')}.SCORE") for one in parts))

    def bound(floor: Element) -> Element:
        gains = (element("subtract", score(other), score(floor)) for other in questions)
        above = (element("max", number(zero), gain) for gain in gains)
        return element("sum", element("product", number(Fraction(best)), score(floor)), *above)

    # QTI can't sort. The best k add up to at most k times any score plus what the others have
    # above that one, and to just so much for the k-th best.
    return element("min", *map(bound, questions))
