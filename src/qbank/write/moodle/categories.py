"""Where each Moodle question goes, and what it is called."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import unescape
from itertools import accumulate
from typing import TYPE_CHECKING

from qbank.model import questions as q
from qbank.model import text as tree
from qbank.model.bank import Settings
from qbank.model.paper import Item, Paper, PartLabels, numbered
from qbank.model.plain import plain
from qbank.write.moodle import model
from qbank.write.moodle.markup import MoodleMarkup
from qbank.write.moodle.model import Path
from qbank.write.moodle.questions import Converter, Form, Piece, guidance

if TYPE_CHECKING:
    from qbank.write.figures import WebFigure

_GIST_LENGTH = 60


class QuestionBank:
    """Collects Moodle's categories with their questions."""

    def __init__(self, settings: Settings, form: Form) -> None:
        self.settings, self.form = settings, form
        self.words = settings.words
        self.categories: dict[Path, model.Category] = defaultdict(model.Category)
        self.figures: dict[str, WebFigure] = {}
        """By file name."""
        self.split: set[str] = set()
        """Ids of questions that became several Moodle questions."""

    def root(self, secret: bool, exam: bool = False) -> str:
        """Secret questions and exams lie beside the course, where its random slots don't reach."""
        word = "category_secret" if secret else "category_exams" if exam else None
        return f"{self.settings.course} ({self.words[word]})" if word else self.settings.course

    def add_question(self, copies: Sequence[q.Question]) -> None:
        """`copies` are shuffled: the question itself, or one for each set of numbers."""
        question, words = copies[0], self.words
        path = (self.root(question.secret), *question.topic.split("/"))
        items = list(map(numbered, copies))
        converted = list(map(self.pieces, items))
        if split := any(pieces[-1].position for pieces in converted):
            self.split.add(question.id)
        if not question.randomizer:
            own = (f"{question.id} ({words['category_parts']})",) if split else ()
            self.add(items[0], converted[0], (*path, *own), *names(copies)[0])
            return
        # A random slot starts at 1 mark, and the quiz shows its category's name beside that.
        worth = "" if split or question.points == 1 else f", {words.points(question.points)}"
        path += (f"{question.id}{worth} ({words['category_numbers']})",)
        for item, pieces, (name, idnumber) in zip(items, converted, names(copies), strict=True):
            self.add(item, pieces, (*path, name) if split else path, name, idnumber)

    def add_paper(self, paper: Paper) -> Path:
        """Into one category, with names that sort in the order of the paper."""
        secret = any(item.question.secret for item in paper.items)
        path = (self.root(secret, exam=True), paper.full_name)
        printed = list(steps(paper, self.markup({})))
        for number, step in enumerate(printed, 1):
            order = _padded(number, len(printed))
            if isinstance(step, Item):
                id = step.question.id
                self.add(step, self.pieces(step), path, f"{order} {id}", id)
            else:
                heading = replace(step, name=f"{order} {step.name}", idnumber=f"heading:{order}")
                self.categories[path].questions.append(heading)
        return path

    def markup(self, part_labels: PartLabels) -> MoodleMarkup:
        markup = MoodleMarkup(part_labels, self.settings)
        markup.figures = self.figures
        return markup

    def pieces(self, item: Item) -> list[Piece]:
        return Converter(self.markup(item.part_labels), self.form).pieces(item)

    def add(
        self, item: Item, pieces: Sequence[Piece], path: Path, name: str, idnumber: str
    ) -> list[model.Question]:
        """Returns the pieces with their names."""
        category, labels = self.categories[path], tags(item.question)
        for number, piece in enumerate(pieces, 1):
            title = name
            if pieces[-1].position:
                title = f"{name} {_padded(number, len(pieces))} {unescape(piece.label)}".rstrip()
            if gist := _gist(piece.source, item.part_labels):
                title += f": {gist}"
            place = ":" + ".".join(map(str, piece.position)) if piece.position else ""
            named = replace(piece.made, name=title, idnumber=idnumber + place, tags=labels)
            category.questions.append(named)
        # Only an essay has a field for its markers.
        for part in item.walk():
            if (part.question.rubric or part.question.grading) and not any(
                isinstance(inner.body, q.Open) for inner in part.question.walk()
            ):
                markup = self.markup(item.part_labels)
                heading = markup.prose(f"{name} {'' if part is item else part.full_label}".strip())
                html = markup.self_contained(guidance(part.question, markup))
                category.info += f"<details><summary>{heading}</summary>{html}</details>"
        return category.questions[-len(pieces) :]


def names(copies: Sequence[q.Question]) -> list[tuple[str, str]]:
    """For each copy of one question, how its name starts, and its ID number."""
    id = copies[0].id
    if not copies[0].randomizer:
        return [(id, id)]
    versions = (f"v{_padded(at + 1, len(copies))}" for at in range(len(copies)))
    return [(f"{id} {version}", f"{id}:{version}") for version in versions]


def steps(paper: Paper, markup: MoodleMarkup) -> Iterator[Item | model.Question]:
    """The questions, and between them each text that the paper prints."""

    def heading(name: str, html: str) -> model.Question:
        return model.Question(body=model.Description(), text=html, name=_shortened(name))

    plan = paper.blueprint
    if plan.instructions:
        title = f"<h4>{markup.inline(plan.title)}</h4>" if plan.title else ""
        yield heading(plan.plain_title, title + markup.block(plan.instructions))
    for section in paper.sections:
        if plan.sectioned:
            name = paper.section_name(section)
            title = f": {markup.inline(section.plan.title)}" if section.plan.title else ""
            html = f"<h4>{markup.prose(name)}{title}</h4>{markup.block(section.plan.text)}"
            yield heading(name, html)
        yield from section.items
    if plan.appendix:
        name = markup.words["appendix"]
        yield heading(name, f"<h4>{markup.prose(name)}</h4>{markup.block(plan.appendix)}")


def tags(question: q.Question) -> list[str]:
    lectures = (f"lecture:{lecture}" for lecture in question.lectures)
    labels = [*question.concepts, *question.tags, *lectures, f"difficulty:{question.difficulty}"]
    return list(dict.fromkeys([*labels, "secret"] if question.secret else labels))


def _padded(number: int, last: int) -> str:
    return str(number).zfill(max(2, len(str(last))))


def _gist(question: q.Question, labels: PartLabels) -> str:
    """The title, or else the first words."""
    text = question.title or question.text
    if not text and isinstance(question.body, q.TrueFalse):
        text = question.body.statements[0].text
    if not text:
        return ""
    first = text.blocks[0]
    if isinstance(first, tree.Paragraph):
        # Turning a formula into plain text is slow, so stop at what the name has room for.
        ends = accumulate(len(node) if isinstance(node, str) else 5 for node in first.content)
        kept = first.content[: bisect(list(ends), _GIST_LENGTH) + 1]
        labelled = (labels[node.path] if isinstance(node, tree.PartRef) else node for node in kept)
        first = tree.Paragraph(tuple(labelled))
    return _shortened(plain(tree.Text((first,), text.source, text.span)))


def _shortened(line: str) -> str:
    return line if len(line) <= _GIST_LENGTH else line[:_GIST_LENGTH].rsplit(" ", 1)[0] + "…"
