"""Papers written in LaTeX's `exam` class."""

import re
from pathlib import Path

from qbank.importers import categories
from qbank.importers.entry import Entry, ImportJob
from qbank.importers.files import check_markup
from qbank.importers.latex import amc, outline, solutions
from qbank.importers.latex.answers import question_fields
from qbank.importers.latex.document import Document, read_document
from qbank.importers.latex.finishing import all_text, finish
from qbank.importers.latex.item import Item, without_asides
from qbank.importers.latex.outline import ANSWER_HEADING, HEADINGS, Piece, is_question
from qbank.importers.latex.surroundings import SHOWS_DATA, Surroundings
from qbank.importers.latex.text import NEW_PAGE
from qbank.importers.latex.tokens import Stream, source_of
from qbank.importers.markup.texts import Html, joined, words_of
from qbank.model.findings import QbankError

_DATA = r"(?:table|figure|graph|diagram|picture|image|plot|chart|code|listing|data|circuit)s?"
_POINTS_AT_DATA = re.compile(
    rf"\b{_DATA} (?:\w+ ){{0,2}}(?:above|below|on the \w+ page|at the end|[0-9]+\b)"
    rf"|\b(?:above|attached|following|see the|use the|using the|refer to the) {_DATA}\b"
    r"|\b(?:shown|given|listed) (?:above|below)|\b(?:Tabelle|Abbildung)\b|\bci-dess?o?us\b",
    re.IGNORECASE,
)
_POINTS_DOWN = re.compile(rf"\b(?:below|following|unten|folgenden?|ci-dessous|{_DATA})\b", re.I)
_QUESTION = r"(?:question|problem|exercise)"
_OTHER_QUESTION = re.compile(
    rf"\b(?:previous|preceding|last) {_QUESTION}\b|\b(?:in|from|to|of|see) {_QUESTION} "
    r"(?P<number>[0-9]+)\b(?![.,]?[0-9]| ?\(?[a-z]?\)? (?:of|on|in|from) )",
    re.IGNORECASE,
)
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_SHARED = re.compile(
    rf"{_QUESTION}s\W+(?P<first>[0-9]+)\s*(?:[-–]|to|and|through)\s*(?P<last>[0-9]+)"
    rf"|(?:next|following) (?P<count>[0-9]|{'|'.join(_COUNTS)}) {_QUESTION}s",
    re.IGNORECASE,
)


def read(path: Path, job: ImportJob) -> list[Entry]:
    document = read_document(path, job)
    job.language = job.language or document.language
    around = Surroundings(document, job)
    entries = amc.read(document, around) if amc.is_source(document) else _read(document, around)
    if not entries:
        causes = "".join(f"\n  {message}" for message in document.sources.missing)
        raise QbankError(
            f"{path}: there is no \\question; qbank reads LaTeX's exam class and Auto Multiple "
            f"Choice only. If a program picks the files of its questions, import those{causes}"
        )
    around.finish()
    for number, entry in enumerate(entries, 1):
        finish(entry, document)
        _check_context(entry, number, around.shows_data)
    return entries


def _read(document: Document, around: Surroundings) -> list[Entry]:
    pieces = outline.pieces_of(document.body)
    key = _start_of_key(pieces)
    reader = _Reader(document, around)
    for piece in pieces[:key]:
        reader.add(piece)
    reader.end()
    items, job = reader.items, around.job
    if job.solutions and items:
        solutions.from_file(job.solutions, items, document, job)
    elif pieces[key:]:
        try:
            solutions.take(pieces[key + 1 :], items, document)
        except QbankError as error:
            job.notes.append(f"its list of answers is left out: {error.message}")
    for item in items:
        item.entry.fields = question_fields(item)
    if any(part.points for item in items for part in item.walk()):
        for item in (item for item in items if not any(part.points for part in item.walk())):
            item.entry.note("the paper gives it no points, so it has the usual ones")
    return [item.entry for item in items]


def _start_of_key(pieces: list[Piece]) -> int:
    """What follows a heading such as "Answers" must reach neither a question nor the appendix."""
    first = next((at for at, piece in enumerate(pieces) if is_question(piece)), len(pieces))
    for at, piece in enumerate(pieces[first:], first):
        if piece.start in HEADINGS and ANSWER_HEADING.fullmatch(source_of(piece.tokens)):
            return at
    return len(pieces)


class _Reader:
    """What one question leaves for the next: a heading, and text that stands between them."""

    def __init__(self, document: Document, around: Surroundings) -> None:
        self.document = document
        self.around = around
        self.items: list[Item] = []
        self.topic: tuple[str, ...] = ()
        self.lead_in: list[list[str]] = []
        self.follows_question = False
        self.sharing = 0
        """How many more questions need a text that stands before an earlier one."""

    def add(self, piece: Piece) -> None:
        if is_question(piece):
            self._question(piece)
        elif piece.start:
            self._heading(piece.tokens, is_topic=piece.is_inside or bool(self.items))
        else:
            tokens, asides = without_asides(piece.tokens)
            self._text(self.around.html(tokens))
            self._set_aside(asides)

    def end(self) -> None:
        self._text(joined(*map(self.around.html, self.lead_in)))
        self.lead_in = []

    def _heading(self, tokens: list[str], is_topic: bool) -> None:
        self.end()
        self.around.heading(title := self.around.html(tokens))
        self.follows_question = False
        if is_topic:
            self.topic = categories.topic(words_of(title))

    def _set_aside(self, asides: list[list[str]]) -> None:
        for tokens in asides:
            aside = Stream(tokens)
            if any(map(aside.take, HEADINGS)):
                aside.take("*")
                self._heading(aside.argument(), is_topic=True)
            self.lead_in.append(aside.rest())

    def _text(self, html: Html) -> None:
        """A table right after a question that speaks of one is that question's."""
        near, page, far = html.partition(NEW_PAGE)
        if self.follows_question and SHOWS_DATA.search(near):
            last = self.items[-1]
            texts = "".join(part.text for part in last.walk())
            is_usable = "class=unknown" not in near
            if is_usable and _POINTS_DOWN.search(texts) and not SHOWS_DATA.search(texts):
                last.text, html = joined(last.text, near), Html(far)
                last.entry.note("what followed the list of questions is now part of its text")
        self.follows_question &= not (page or words_of(html))
        self.around.text(html)

    def _question(self, piece: Piece) -> None:
        entry = self.document.entry_at(piece.start)
        entry.topic = self.topic
        check_markup(entry.path, entry.line, "".join(piece.tokens))
        if not outline.is_balanced(piece.tokens):
            entry.flaw("a { or \\begin has no partner; check the text around it")
        item = Item(self.document, entry)
        item.read(piece.start, piece.tokens, self.lead_in)
        self._share(entry, " ".join(map(source_of, self.lead_in)))
        self.around.section(item.is_bonus).entries.append(entry)
        self.items.append(item)
        self.lead_in, self.follows_question = [], True
        self._set_aside(item.for_next)

    def _share(self, entry: Entry, lead_in: str) -> None:
        if found := _SHARED.search(lead_in.replace("--", "-")):
            count = found["count"] or str(int(found["last"][:4]) - int(found["first"][:4]) + 1)
            self.sharing = _COUNTS.get(count.lower()) or int(count)
        if self.sharing > 0:
            entry.flaw("it shares a text with its neighbours; make them parts of one question")
            self.sharing -= 1


def _check_context(entry: Entry, number: int, paper_shows_data: bool) -> None:
    """A bank may draw the question without what stands around it."""
    html = all_text(entry.fields, leaving_out="solution")
    words = words_of(html)
    if paper_shows_data and not SHOWS_DATA.search(html) and _POINTS_AT_DATA.search(words):
        entry.flaw(
            "it may need a table or figure that is now in the blueprint; if so, copy it here"
        )
    if (found := _OTHER_QUESTION.search(words)) and found["number"] != str(number):
        entry.flaw(f"'{found[0]}' names another question; make them parts of one, or reword it")
