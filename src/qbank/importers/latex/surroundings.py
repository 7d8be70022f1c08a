"""What a paper prints around its questions: a title, instructions, headings and an appendix."""

import re
from html import unescape
from textwrap import shorten

from qbank.importers.entry import Entry, ImportJob, Paper, Section
from qbank.importers.latex.context import SHOWS_DATA
from qbank.importers.latex.document import Document
from qbank.importers.latex.finishing import images_of
from qbank.importers.latex.item import Item
from qbank.importers.latex.references import without_idle_labels
from qbank.importers.markup.texts import EMPTY, Html, has_content, joined, words_of

_TAG = re.compile(r"<[^<>]*>")
_LINE_END = re.compile(r"(</?(?:div|li|td|br|table|pre|ul|ol)\b[^<>]*>)")
_SENTENCE_END = re.compile(r"(?<=[a-z)][.!?])\s+(?=[A-Z])")
_TABLE = re.compile(r"<table>.*?</table>", re.DOTALL)
_DATA_TABLE = re.compile(r"(?:<td[^<>]*>[^<\w]*[0-9][^<]*</td>(?:</?tr>)*){2}")
_TO_FILL_IN = re.compile(r"_____|<u>(?:\s|<[^<>]*>)+</u>")
_FIELD = re.compile(r"[^.:]{0,30}:\W*|\W*")
_UNUSABLE = re.compile(r'class=unknown|<ref |<img src="(?!\./)|\.eps"')
"""Among images, all but the files that were found."""
_PRINTED_ANYWAY = re.compile(
    r"^\s*(?:Section|Part|Teil|Partie|Parte|Del)\s+(?:[A-H1-9]|[IV]+)\b[\s.:–—-]*"
    r"|\s*\([0-9]+ (?:pts|points|marks)\)\s*$"
)
"""Of a section's title."""
_GENERAL = re.compile(r"instructions?|directions|rules|consignes|hinweise|instrucciones", re.I)


class Surroundings:
    def __init__(self, document: Document, job: ImportJob) -> None:
        self.document = document
        self.job = job
        self.paper = Paper(path=document.path, sections=[Section()])
        self.shows_data = False
        """Whether a table, a figure or code stands between the questions."""
        self._waiting: list[tuple[Html, Html]] = [(EMPTY, EMPTY)]
        """The headings since the last question, each with the text below it."""

    def html(self, tokens: list[str]) -> Html:
        item = Item(self.document, Entry(self.document.path, 1))
        return item.renderer.html(tokens)

    def heading(self, title: Html) -> None:
        self._waiting.append((title, EMPTY))

    def text(self, html: Html) -> None:
        is_front = len(self._waiting) == 1 and not self.paper.sections[0].entries
        self.shows_data |= not is_front and bool(SHOWS_DATA.search(html))
        title, before = self._waiting.pop()
        self._waiting.append((title, Html(f"{before}<div>{html}</div>")))

    def section(self, is_bonus: bool = False, is_own: bool = False) -> Section:
        """Where the next question goes. `is_own`: apart from those before it."""
        sections = self.paper.sections
        waiting = [(title, self._tidied(text)) for title, text in self._waiting]
        self._waiting = [(EMPTY, EMPTY)]
        if not sections[0].entries:
            is_front = len(waiting) == 1 or _GENERAL.search(words_of(waiting[-1][0]))
            self.paper.instructions = _stacked(waiting if is_front else waiting[:-1])
            waiting = [(EMPTY, EMPTY)] if is_front else waiting[-1:]
        title, text = waiting.pop()
        text = joined(_stacked(waiting), text)
        if not title and re.fullmatch(r"<b>[^<>.:?!]{1,60}</b>", _LINE_END.sub("", text).strip()):
            title, text = Html(_TAG.sub("", text)), EMPTY
        self.shows_data |= bool(_DATA_TABLE.search(self.paper.instructions))
        last = sections[-1]
        is_apart = is_own or last.drawn is not None or last.bonus != is_bonus
        if last.entries and (title or has_content(text) or is_apart):
            sections.append(last := Section())
        if not last.entries:
            last.title, last.text, last.bonus = Html(_PRINTED_ANYWAY.sub("", title)), text, is_bonus
        return last

    def finish(self) -> None:
        """A file with questions alone is no paper."""
        paper, document = self.paper, self.document
        paper.appendix = _stacked([(title, self._tidied(text)) for title, text in self._waiting])
        paper.title = self._tidied(self.html(document.declared("\\title")))
        date = self.html(document.declared("\\date"))
        paper.date = "" if "\\" in date else unescape(words_of(date))
        first = paper.sections[0]
        if not has_content(paper.title):
            paper.title, paper.instructions = _first_line(paper.instructions)
        if not paper.title and len(paper.sections) == 1:
            paper.title, first.title = first.title, EMPTY
            paper.instructions, first.text = joined(paper.instructions, first.text), EMPTY
        paper.title = Html(_LINE_END.sub(" ", re.sub("</?b>", "", paper.title)))
        texts = (paper.instructions, paper.appendix, *(s.text for s in paper.sections))
        paper.images = images_of("".join(texts), document)
        if document.preamble:
            self.job.papers.append(paper)

    def _tidied(self, html: str) -> Html:
        """Without the fields for a name, which every paper has anyway, and what can't be set."""
        html = _TABLE.sub(_as_lines, html)
        pieces = _LINE_END.split(without_idle_labels(html))
        following = ""
        for at in reversed(range(0, len(pieces), 2)):
            words = words_of(line := pieces[at])
            is_field = _TO_FILL_IN.search(line) and len(words.split()) <= 12
            names_field = _TO_FILL_IN.search(following) and _is_field_name(words)
            following = line if words or is_field else following
            if is_field or names_field:
                pieces[at] = _styles_of(line)
            elif "class=unknown" in "".join(pieces[at - 1 : at]):
                pieces[at] = self._lost(line)
            else:
                sentences = _SENTENCE_END.split(line)
                pieces[at] = " ".join(
                    self._lost(s) if _UNUSABLE.search(s) else s for s in sentences
                )
        return Html("".join(pieces))

    def _lost(self, html: str) -> str:
        words = words_of(html)
        shown = f"'{shorten(words, 60, placeholder='…')}'" if words else "a picture"
        self.job.notes.append(f"{self.document.path}: the blueprint lacks {shown}")
        return _styles_of(html)


def _styles_of(html: str) -> str:
    """They may reach beyond the words that are left out."""
    return "".join(re.findall(r"</?(?:b|i|u|span)\b[^<>]*>", html))


def _is_field_name(words: str) -> bool:
    return bool(_FIELD.fullmatch(words)) and not _GENERAL.search(words)


def _as_lines(table: re.Match[str]) -> str:
    """A table with a line for the name only lays out the head of the paper."""
    if not _TO_FILL_IN.search(table[0]):
        return table[0]
    return re.sub(r"<(/?)(?:td|tr|thead|table)\b[^<>]*>", r"<\1div>", table[0])


def _stacked(headed: list[tuple[Html, Html]]) -> Html:
    return joined(
        *(piece for title, text in headed for piece in (title and f"<b>{title}</b>", text))
    )


def _first_line(html: Html) -> tuple[Html, Html]:
    """It and the rest, if it looks like a title."""
    pieces = _LINE_END.split(html)
    at = next((at for at in range(0, len(pieces), 2) if words_of(pieces[at])), 0)
    words = words_of(pieces[at])
    is_nested = re.search("<(?:li|td|pre)", "".join(pieces[:at]))
    if is_nested or not 0 < len(words) <= 100 or words[-1] in ".:?!" or _GENERAL.search(words):
        return EMPTY, html
    title, pieces[at] = pieces[at], "".join(_TAG.findall(pieces[at]))
    return Html(re.sub("<img[^<>]*>", "", title)), Html("".join(pieces))
