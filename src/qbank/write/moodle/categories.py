"""Where each Moodle question goes, and what it is called."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from qbank.model import questions as q
from qbank.model import text as tree
from qbank.model.bank import Settings
from qbank.model.paper import Item, Paper, numbered
from qbank.model.plain import plain
from qbank.write.moodle import xml
from qbank.write.moodle.embedded import fits_passage
from qbank.write.moodle.markup import MoodleMarkup
from qbank.write.moodle.questions import Converter

Path = tuple[str, ...]
_GIST_LENGTH = 60


class Piece(NamedTuple):
    """One Moodle question."""

    entry: xml.Entry
    item: Item
    position: tuple[int, ...]
    """Of the part within its question, from 1."""

    @property
    def points(self) -> Fraction:
        return self.item.question.points if self.entry.mark else Fraction(0)


class Filing:
    """Collects the XML of each category."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.words = settings.words
        self.categories: dict[Path, list[str]] = {}
        self.rescaled: dict[str, Fraction] = {}
        """The mark to set in the quiz, for each question or part that imports with another."""
        self.split_copies: list[str] = []
        """Ids of questions whose copies are each several Moodle questions."""

    def root(self, secret: bool, exam: bool = False) -> str:
        """Secret questions and exams lie beside the course, where its random slots don't reach."""
        word = "category_secret" if secret else "category_exams" if exam else None
        return f"{self.settings.course} ({self.words[word]})" if word else self.settings.course

    def add_question(self, copies: Sequence[q.Question]) -> None:
        """`copies` are shuffled: the question itself, or one for each set of numbers."""
        question = copies[0]
        path = (self.root(question.secret), *question.topic.split("/"))
        split = isinstance(question.body, q.Parts)
        if not question.randomizer:
            own = (f"{question.id} ({self.words['category_parts']})",) if split else ()
            self._add(numbered(question), (*path, *own), question.id, question.id, split)
            return
        path += (f"{question.id} ({self.words['category_numbers']})",)
        if split := split and not fits_passage(question):
            self.split_copies.append(question.id)
        for number, copy in enumerate(copies, 1):
            version = f"v{_padded(number, len(copies))}"
            name, idnumber = f"{question.id} {version}", f"{question.id}:{version}"
            self._add(numbered(copy), (*path, name) if split else path, name, idnumber, split)

    def add_paper(self, paper: Paper) -> Path:
        """Into one category, with names that sort in the order of the paper."""
        secret = any(item.question.secret for item in paper.items)
        path = (self.root(secret, exam=True), f"{paper.blueprint.name}-{paper.name}")
        markup = MoodleMarkup({}, self.settings)
        steps = list(_steps(paper, markup))
        for number, step in enumerate(steps, 1):
            order = _padded(number, len(steps))
            if isinstance(step, Item):
                name = f"{order} {step.question.id}"
                self._add(step, path, name, step.question.id, split=True, printed=True)
            else:
                name, entry = f"{order} {_shortened(step[0])}", xml.Entry("description", step[1])
                written = xml.question(entry, name, f"heading:{order}", (), markup.figures)
                self.categories.setdefault(path, []).append(written)
        return path

    def _add(
        self, item: Item, path: Path, name: str, idnumber: str, split: bool, printed: bool = False
    ) -> None:
        markup = MoodleMarkup(item.part_labels, self.settings)
        converter = Converter(markup, shuffle=not printed)
        references = markup.references(item.question)
        if split:
            pieces = list(_pieces(converter, item, (), (), references))
        else:
            pieces = [Piece(converter.entry(item, "", references, ()), item, ())]
        labels = tags(item.question)
        filed = self.categories.setdefault(path, [])
        for number, piece in enumerate(pieces, 1):
            title, label = name, _label(piece.item, piece.position)
            if isinstance(item.question.body, q.Parts) and split:
                title = f"{name} {_padded(number, len(pieces))} {label}".rstrip()
            if piece.entry.mark != piece.points:
                self.rescaled[f"{item.question.id} {label}".rstrip()] = piece.points
                title += f" [{self.words.say('set_mark', mark=xml.mark(piece.points))}]"
            gist = _gist(piece.item)
            place = ":" + ".".join(map(str, piece.position)) if piece.position else ""
            title = f"{title}: {gist}" if gist else title
            filed.append(xml.question(piece.entry, title, idnumber + place, labels, markup.figures))


def _steps(paper: Paper, markup: MoodleMarkup) -> Iterator[Item | tuple[str, str]]:
    """The questions, and between them the name and HTML of each text that the paper prints."""
    plan = paper.blueprint
    if plan.instructions:
        title = f"<h4>{markup.inline(plan.title)}</h4>" if plan.title else ""
        yield plain(plan.title) or plan.name, title + markup.block(plan.instructions)
    for section in paper.sections:
        if plan.sectioned:
            name = f"{markup.words['problem']} {section.number}"
            title = f": {markup.inline(section.plan.title)}" if section.plan.title else ""
            yield name, f"<h4>{markup.prose(name)}{title}</h4>{markup.block(section.plan.text)}"
        yield from section.items


def _pieces(
    converter: Converter,
    item: Item,
    position: tuple[int, ...],
    above: tuple[q.Question, ...],
    closing: str,
) -> Iterator[Piece]:
    """A description for each stem and a question for each part; `closing` follows the last."""
    question, markup = item.question, converter.markup
    label = _label(item, position)
    if not item.parts:
        yield Piece(converter.entry(item, label, closing, above), item, position)
        return
    if question.text or question.title:
        stem = markup.stem(question, label)
        yield Piece(xml.Entry("description", stem), item, position)
    closing = markup.block(question.solution) + closing
    for number, part in enumerate(item.parts, 1):
        ending = closing if number == len(item.parts) else ""
        yield from _pieces(converter, part, (*position, number), (*above, question), ending)


def _label(item: Item, position: tuple[int, ...]) -> str:
    """As references to a part print it: `b(ii)`. A whole question has Moodle's own number."""
    return item.part_labels[tuple(number - 1 for number in position)] if position else ""


def tags(question: q.Question) -> list[str]:
    lectures = (f"lecture:{lecture}" for lecture in question.lectures)
    names = [*question.concepts, *question.tags, *lectures, f"difficulty:{question.difficulty}"]
    return list(dict.fromkeys(names + ["secret"] * question.secret))


def _padded(number: int, last: int) -> str:
    return str(number).zfill(max(2, len(str(last))))


def _gist(item: Item) -> str:
    """The title, or else the first words."""
    question, labels = item.question, item.part_labels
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
