"""Papers written in LaTeX's `exam` class."""

from pathlib import Path

from qbank.importers import categories
from qbank.importers.entry import Entry, ImportJob
from qbank.importers.files import check_markup
from qbank.importers.latex import amc, context, outline, solutions
from qbank.importers.latex.answers import question_fields
from qbank.importers.latex.document import Document, read_document
from qbank.importers.latex.finishing import finish
from qbank.importers.latex.item import Item, without_asides
from qbank.importers.latex.outline import ANSWER_HEADING, HEADINGS, Piece, is_question
from qbank.importers.latex.surroundings import Surroundings
from qbank.importers.latex.text import NEW_PAGE
from qbank.importers.latex.tokens import Stream, source_of
from qbank.importers.markup.texts import EMPTY, Html, has_content, joined, words_of
from qbank.model.findings import QbankError


def read(path: Path, job: ImportJob) -> list[Entry]:
    document = read_document(path, job)
    job.language = job.language or document.language
    around = Surroundings(document, job)
    entries = amc.read(document, around) if amc.is_source(document) else _read(document, around)
    if not entries:
        cause = document.sources.unread() or (
            "qbank reads LaTeX's exam class and Auto Multiple Choice only. If the paper computes "
            "which files to read, import those files"
        )
        raise QbankError(f"{path}: there is no \\question; {cause}")
    around.finish()
    for number, entry in enumerate(entries, 1):
        finish(entry, document)
        context.check_context(entry, number, around.shows_data)
    return entries


def _read(document: Document, around: Surroundings) -> list[Entry]:
    pieces = outline.pieces_of(document.body)
    key = _start_of_key(pieces)
    reader = _Reader(document, around)
    for piece in pieces[:key]:
        reader.add(piece)
    reader.end()
    items, job = reader.items, around.job
    if key == len(pieces) and is_question(pieces[-1]) and "\\begin{questions}" in document.body:
        items[-1].entry.flaw("the file ends within this question; check that it is whole")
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
        self.shared: tuple[Html, Entry] | None = None
        """A text that several questions need, and what is wrong with it."""
        self.unused = EMPTY
        """The same, as long as no question has come."""
        self.sharing = 0
        """How many more questions need it."""

    def add(self, piece: Piece) -> None:
        if is_question(piece):
            self._question(piece)
        elif piece.start:
            self._heading(piece.tokens, is_topic=piece.is_inside or bool(self.items))
        else:
            tokens, asides = without_asides(piece.tokens)
            self._text(tokens)
            self._set_aside(asides)

    def end(self) -> None:
        self.around.text(joined(self.unused, *map(self.around.html, self.lead_in)))
        self.lead_in, self.sharing, self.unused = [], 0, EMPTY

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

    def _apart(self, tokens: list[str]) -> tuple[Html, Entry]:
        holder = Entry(self.document.path, 1)
        return Item(self.document, holder).renderer.html(tokens), holder

    def _give(self, item: Item, holder: Entry) -> None:
        self.document.holders[item.entry].add(holder)
        for flaw in holder.flaws:
            item.entry.flaw(flaw)

    def _text(self, tokens: list[str]) -> None:
        """A table right after a question that speaks of one is that question's."""
        html, holder = self._apart(tokens)
        near, page, far = html.partition(NEW_PAGE)
        if self.follows_question and context.SHOWS_DATA.search(near):
            last = self.items[-1]
            if context.lacks_data("".join(part.text for part in last.walk())):
                last.text, html = joined(last.text, near), Html(far)
                last.entry.note("what followed the list of questions is now part of its text")
                self._give(last, holder)
        self.follows_question &= not (page or words_of(html))
        if has_content(html):
            is_front = not (self.items or self.topic)
            self.shared = html, holder
            self.sharing = 0 if is_front else context.reach_of(html, is_lead_in=False)
            self.around.text(joined(self.unused, "" if self.sharing else html))
            self.unused = html if self.sharing else EMPTY

    def _question(self, piece: Piece) -> None:
        entry = self.document.entry_at(piece.start)
        entry.topic = self.topic
        check_markup(entry.path, entry.line, "".join(piece.tokens))
        if not outline.is_balanced(piece.tokens):
            entry.flaw("a { or \\begin has no partner; check the text around it")
        item = Item(self.document, entry)
        lead_in, holder = self._apart(
            [t for one in self.lead_in for t in ("{", *one, "}", "\\par")]
        )
        if has_content(lead_in):
            self.shared = lead_in, holder
            self.sharing = max(1, context.reach_of(lead_in, is_lead_in=True))
        item.read(piece.start, piece.tokens, [])
        if self.shared and self.sharing:
            if not has_content(lead_in):
                entry.note("a text that stood before several questions is now in each of them")
            item.text = joined(self.shared[0], item.text)
            self._give(item, self.shared[1])
            self.sharing -= 1
        self.around.section(item.is_bonus).entries.append(entry)
        self.items.append(item)
        self.lead_in, self.follows_question, self.unused = [], True, EMPTY
        self._set_aside(item.for_next)
