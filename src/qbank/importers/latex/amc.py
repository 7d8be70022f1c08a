"""Sources of Auto Multiple Choice."""

import re
from dataclasses import dataclass, field

from qbank.importers import categories
from qbank.importers.entry import Entry, Fields
from qbank.importers.files import check_markup
from qbank.importers.latex import amc_scoring
from qbank.importers.latex.amc_scoring import Option
from qbank.importers.latex.document import Document
from qbank.importers.latex.outline import HEADINGS, flattened, is_balanced
from qbank.importers.latex.surroundings import Surroundings
from qbank.importers.latex.text import Renderer
from qbank.importers.latex.tokens import Stream, key_values, tokenise
from qbank.importers.markup.elements import whole_number
from qbank.importers.markup.texts import EMPTY, has_content, joined
from qbank.model.findings import QbankError

_QUESTIONS = {f"\\begin{{question{kind}}}" for kind in ("", "mult", "ouverte")}
_ENDS = {token.replace("begin", "end") for token in _QUESTIONS}
_GROUPING = {"\\insertgroup", "\\copygroup", "\\cleargroup", "\\shufflegroup"}
_CUTS = {*_QUESTIONS, *_GROUPING, *HEADINGS, "\\element", "\\onecopy", "\\AMCformBegin"}
_CUTS |= {"\\scoringDefaultS", "\\scoringDefaultM"}


def is_source(document: Document) -> bool:
    signs = {"\\element", "\\wrongchoice", "\\begin{questionmult}", "\\AMCOpen"}
    return "automultiplechoice" in document.packages or not signs.isdisjoint(document.body)


def read(document: Document, around: Surroundings) -> list[Entry]:
    if around.job.solutions:
        raise QbankError(f"{document.path} holds its own key; leave --solutions out")
    reader = _Reader(document=document, around=around)
    stream = Stream(flattened([*document.preamble, *document.body], _CUTS))
    while stream:
        reader.step(stream)
    # Defaults hold for the whole paper, wherever they stand.
    for question in reader.questions:
        question.entry.fields = question.fields(reader.defaults)
    reader.end()
    return [question.entry for question in reader.questions]


@dataclass(slots=True, kw_only=True)
class _Reader:
    document: Document
    around: Surroundings
    questions: list["_Question"] = field(default_factory=list)
    groups: dict[str, list[Entry]] = field(default_factory=dict)
    defaults: dict[str, str] = field(default_factory=dict)
    group: str = ""
    """That of the element which is being read."""
    lead_in: list[str] = field(default_factory=list)
    is_printing: bool = False
    """Whether text here is on the paper."""

    def step(self, stream: Stream) -> None:
        token = stream.next()
        if token in _QUESTIONS:
            self._question(token, stream)
        elif token == "\\element":
            self.group = stream.word()
            self.lead_in = _up_to_next(stream)
        elif token == "\\onecopy":
            stream.optional(), stream.argument()
            self.group, self.lead_in, self.is_printing = "", [], True
        elif token == "\\AMCformBegin":
            _up_to_next(stream)  # The answer sheet is qbank's to make.
        elif token.startswith("\\scoringDefault"):
            self.defaults[token[-1]] = stream.word()
        elif token in _GROUPING:
            self._regroup(token, stream)
        elif token in HEADINGS and self.is_printing:
            stream.take("*")
            self.around.heading(self.around.html(stream.argument()))
        else:
            tokens = [token, *_up_to_next(stream)]
            if self.is_printing and not self.group:
                self.around.text(self.around.html([t for t in tokens if t != "\\AMCform"]))

    def end(self) -> None:
        """A section that draws needs questions of one worth."""
        if self.is_printing and not self.around.paper.sections[0].entries:
            self.around.section().entries += (question.entry for question in self.questions)
            self._note("its groups could not be followed, so the blueprint takes every question")
        for section in self.around.paper.sections:
            worths = {entry.fields.get("points", "1") for entry in section.entries}
            leaves_some = section.drawn is not None and section.drawn < len(section.entries)
            if leaves_some and len(worths) > 1:
                section.drawn = None
                self._note("a group's questions differ in points, so the blueprint takes them all")

    def _note(self, message: str) -> None:
        self.around.job.notes.append(f"{self.document.path}: {message}")

    def _question(self, start: str, stream: Stream) -> None:
        entry = self.document.entry_at(start)
        stream.optional()
        entry.code = "" if "ouverte" in start else stream.word()
        entry.topic = categories.topic(self.group) if self.group else ()
        tokens = _up_to_next(stream, {*_ENDS, *_QUESTIONS, "\\element"})
        check_markup(entry.path, entry.line, "".join(tokens))
        if not (any(map(stream.take, _ENDS)) and is_balanced(tokens)):
            entry.flaw("a { or \\begin has no partner; check the text around it")
        after = [t for t in _up_to_next(stream) if t != "}"] if self.group else []
        question = _Question(self.document, entry, start)
        question.text = joined(*map(question.renderer.html, (self.lead_in, tokens)))
        if stream.peek() in _QUESTIONS:
            self.lead_in += after
        elif has_content(html := self.around.html(after)) and "class=unknown" not in html:
            question.text = joined(question.text, html)
        self.questions.append(question)
        if self.group:
            self.groups.setdefault(self.group, []).append(entry)
        else:
            self.around.section().entries.append(entry)

    def _regroup(self, command: str, stream: Stream) -> None:
        count, name = stream.option(), stream.word()
        self.group, self.lead_in = "", []
        entries = self.groups.get(name, [])
        taken = min(whole_number(count, 0) or len(entries), len(entries))
        if command == "\\cleargroup":
            self.groups[name] = []
        elif command == "\\copygroup":
            self.groups.setdefault(stream.word(), []).extend(entries[:])
            self.document.sources.spend(len(entries), command)
            if taken < len(entries):
                self._note(f"the blueprint takes all of the group {name}, not {taken}")
        elif command == "\\insertgroup":
            placed = {entry for section in self.around.paper.sections for entry in section.entries}
            if fresh := [entry for entry in dict.fromkeys(entries) if entry not in placed]:
                section = self.around.section(is_own=taken < len(entries))
                section.entries += fresh
                section.drawn = taken if taken < len(entries) else None


def _up_to_next(stream: Stream, cuts: set[str] = _CUTS) -> list[str]:
    tokens = []
    while stream and stream.peek() not in cuts:
        tokens.append(stream.next())
    return tokens


class _Question:
    def __init__(self, document: Document, entry: Entry, start: str) -> None:
        self.entry = entry
        self.renderer = Renderer(document, entry, self._hook)
        self.is_multiple, self.is_open = "mult" in start, "ouverte" in start
        self.adds_none = "completemulti" in document.packages.get("automultiplechoice", "")
        self.text = self.solution = EMPTY
        self.options: list[Option] = []
        self.scoring = ""
        self.settings: dict[str, str] = {}
        self.value: str | None = None
        self.is_ordered = self.is_pinned = self.in_options = False

    def _hook(self, token: str, stream: Stream) -> str | None:
        if token == "\\begin{choices}":
            self.is_ordered = stream.option() == "o"
            return self._options(stream.environment("choices"))
        if token == "\\AMCOpen":
            self.is_open, self.settings = True, key_values(stream.word())
            return self._options(stream.argument())
        if token in ("\\correctchoice", "\\wrongchoice"):
            stream.optional()
            option = Option(is_right="correct" in token, is_pinned=self.is_pinned)
            self.options.append(option)
            option.text = self.renderer.html(stream.argument())
        elif token == "\\scoring" and self.in_options and self.options:
            self.options[-1].scoring = stream.word()
        elif token == "\\scoring":
            self.scoring += f",{stream.word()}"
        elif token == "\\lastchoices":
            self.is_pinned = True
        elif token in ("\\explain", "\\qb@answersonly"):
            self.solution = joined(self.solution, self.renderer.html(stream.argument()))
        elif token == "\\AMCnumericChoices":
            self.value, self.settings = stream.word(), key_values(stream.word())
        elif token == "\\QuestionIndicative":
            self.entry.flaw("it did not count for the mark; give it points, or remove it")
        else:
            return None
        return ""

    def _options(self, tokens: list[str]) -> str:
        if self.options:
            self.entry.flaw("it has two lists of choices; make each a part of its own")
        self.in_options = True
        between = self.renderer.html(tokens)
        self.in_options = False
        if has_content(between):
            self.entry.flaw("text stood between its choices; check where it belongs")
        return between

    def fields(self, defaults: dict[str, str]) -> Fields:
        entry, options = self.entry, self.options
        strategy = f"{defaults.get('M' if self.is_multiple else 'S', '')},{self.scoring}"
        if self.value is not None:
            body = amc_scoring.numeric(self.value, self.settings, entry)
        elif self.is_open:
            body = amc_scoring.open_question(options, strategy, entry)
            lines = self.settings.get("lines", "")
            body |= {"lines": lines} if re.fullmatch("[1-9][0-9]?", lines) else {}
            if answer := self.settings.get("answer"):
                tokens = self.renderer.document.expander.text(tokenise(answer))
                self.solution = joined(self.solution, self.renderer.html(tokens))
        elif self.is_multiple:
            body = amc_scoring.multiple(options, strategy, entry)
            if self.adds_none:
                entry.note("the added box 'None of these' is left out")
        else:
            body = amc_scoring.single(options, strategy, entry)
        for row, option in zip(body.get("options", []), options, strict=False):
            row |= {"pin": True} if option.is_pinned else {}
        order = {"shuffle": False} if self.is_ordered else {}
        return {**body, **order, "text": self.text, "solution": self.solution}
