"""Papers written in LaTeX's `exam` class."""

import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from qbank.importers import bodies, categories, gaps
from qbank.importers.bodies import Answer
from qbank.importers.entry import Entry, Fields, ImportJob
from qbank.importers.files import check_markup
from qbank.importers.latex.commands import Expander
from qbank.importers.latex.text import Renderer, split
from qbank.importers.latex.tokens import STARTS_QUESTION, Located, Stream, source_of
from qbank.importers.markup.texts import Html, has_content, joined, words_of
from qbank.model.findings import QbankError
from qbank.model.numbers import exact

_PARTS = {
    f"\\begin{{{level}s}}": {f"\\{level}", f"\\bonus{level}"}
    for level in ("part", "subpart", "subsubpart")
}
_CHOICES = re.compile(r"\\begin\{((?:randomize)?(?:onepar)?(?:choices|checkboxes))\}")
_SOLUTION = re.compile(r"\\begin\{(solution(?:or(?:box|lines|dottedlines|grid)|box)?)\}")
_RIGHT = {"\\CorrectChoice", "\\correctchoice"}
_SECTIONS = {"\\section", "\\subsection", "\\subsubsection"}
_ASIDES = {"\\fullwidth", "\\uplevel"}
_SPACING = re.compile(r"\s|\\(?:newpage|clearpage|vfill|vspace\*?\{(?:[^{}]|\{[^{}]*\})*+\})")
_NUMBER = re.compile(r"(?:\\\(\s*)?(-?[0-9]*\.?[0-9]+)(?:\s*\\\))?")
_LIST_PLACE = "<div class=list></div>"
_ASKS_VERDICT = re.compile(r"\btrue\W+(?:or\W+)?false\b|\bT ?/ ?F\b", re.IGNORECASE)
_VERDICTS = {"t": True, "true": True, "f": False, "false": False}


def read(path: Path, job: ImportJob) -> Iterator[Entry]:
    expander = Expander(path, job)
    tokens = expander.document()
    if "\\end{document}" in tokens:
        tokens = tokens[: tokens.index("\\end{document}")]
    if STARTS_QUESTION.isdisjoint(tokens):
        raise QbankError(f"{path}: there is no \\question; qbank reads LaTeX's exam class only")
    paper = _Paper(path, expander)
    # A file made for \input has no environment around its questions.
    inside = "\\begin{questions}" not in tokens
    stream, piece = Stream(tokens), list[str]()
    start = ""
    while token := stream.next():
        if token in STARTS_QUESTION or token in ("\\begin{questions}", "\\end{questions}"):
            yield from paper.entries(start, piece, inside)
            inside = token != "\\end{questions}"
            start, piece = token if token in STARTS_QUESTION else "", []
        else:
            piece.append(token)
    yield from paper.entries(start, piece, inside)
    if paper.has_other_text or paper.lead_in:
        job.notes.append(f"{path}: text outside the questions, such as instructions, is left out")


class _Paper:
    """What one question leaves for the next: a heading, and text that stands between them."""

    def __init__(self, path: Path, expander: Expander) -> None:
        self.path = path
        self.expander = expander
        self.topic: tuple[str, ...] = ()
        self.lead_in: list[str] = []
        self.has_other_text = False
        self.started = False

    def entries(self, start: str, tokens: list[str], inside: bool) -> Iterator[Entry]:
        if not start:
            self._between(tokens, inside)
            return
        self.started = True
        entry = Entry(
            path=self.path, line=start.line if isinstance(start, Located) else 1, topic=self.topic
        )
        check_markup(self.path, entry.line, "".join(tokens))
        entry.folders = tuple(self.expander.image_folders)
        item = _Item(entry)
        entry.fields = item.read(start, tokens, self.lead_in)
        _share_points(entry.fields, entry)
        self.lead_in = item.for_next
        self.topic = categories.topic(item.heading) or self.topic
        yield entry

    def _between(self, tokens: list[str], inside: bool) -> None:
        if "\\begin{document}" in tokens:
            tokens = tokens[tokens.index("\\begin{document}") + 1 :]
        item = _Item(Entry(path=self.path, line=1))
        text = item.text.html(item.without_asides(tokens) if inside else tokens)
        self.has_other_text |= has_content(text) or bool(self.lead_in)
        self.lead_in = item.for_next if inside else []
        if (inside or self.started) and item.heading:
            self.topic = categories.topic(item.heading)


class _Item:
    """A question or a part, which collects what its text holds besides prose."""

    def __init__(self, entry: Entry, depth: int = 0) -> None:
        self.entry = entry
        self.text = Renderer(entry, self._hook, depth)
        self.solutions: list[Html] = []
        self.options: list[tuple[Html, bool]] = []
        self.parts: list[Fields] = []
        self.fillins: list[Html] = []
        self.answer_lines: list[Html] = []
        self.for_next: list[str] = []
        self.heading = ""

    def read(self, start: str, tokens: list[str], lead_in: list[str]) -> Fields:
        stream, fields = Stream(tokens), Fields()
        if "titled" in start:
            fields["title"] = self.text.html(stream.argument())
        if points := source_of(stream.optional() or []).replace(" ", ""):
            whole = points.removesuffix("\\half")
            fields |= bodies.points(points if whole == points else f"{whole or 0}.5")
        if "bonus" in start:
            self.entry.note("bonus points became ordinary points")
        own = self.without_asides(stream.rest())
        text = joined(self.text.html(lead_in), self.text.html(own))
        if has_content(text.partition(_LIST_PLACE)[2]):
            self.entry.note("text that followed the choices or parts now stands before them")
        return {**self._body(text), **fields, "solution": joined(*self.solutions)}

    def _hook(self, token: str, stream: Stream) -> str | None:
        if token == "\\answersonly":
            self.solutions.append(self.text.html(stream.argument()))
        elif found := _SOLUTION.fullmatch(token):
            stream.argument() if found[1] == "solutionbox" else stream.optional()
            self.solutions.append(self.text.html(stream.environment(found[1])))
        elif found := _CHOICES.fullmatch(token):
            return self._choices(stream.environment(found[1])) + _LIST_PLACE
        elif token in _PARTS:
            self._parts(stream.environment(token[7:-1]), _PARTS[token])
            return _LIST_PLACE
        elif token == "\\fillin":
            self.fillins.append(self.text.html(stream.optional() or []))
            stream.optional()
            return gaps.mark(f"gap{len(self.fillins)}")
        elif token == "\\answerline":
            self.answer_lines.append(self.text.html(stream.optional() or []))
        elif token in _ASIDES:
            return f"<div>{self.text.html(stream.argument())}</div>"
        elif token == "\\sparepage":
            self.entry.note("a spare page for the answer is left out")
        elif token in _SECTIONS:
            stream.take("*")
            self.heading = words_of(self.text.html(stream.argument()))
        else:
            return None
        return ""

    def without_asides(self, tokens: list[str]) -> list[str]:
        """Text set apart after all that an item has to say leads in to the next one."""
        pieces = list(split(tokens, _ASIDES))
        while len(pieces) > 1:
            after = Stream(pieces[-1][1])
            aside = Stream(after.argument())
            if _SPACING.sub("", source_of(after.rest())):
                break
            pieces.pop()
            if (command := next((c for c in _SECTIONS if aside.take(c)), None)) is not None:
                self._hook(command, aside)
            self.for_next[:0] = ["{", *aside.rest(), "}", "\\par"]
        return [token for marker, piece in pieces for token in (marker, *piece) if token]

    def _choices(self, tokens: list[str]) -> Html:
        """Returns what stands before the first."""
        if self.options:
            self.entry.flaw("it has two lists of choices; make each a part of its own")
        stream = Stream(tokens)
        stream.optional()
        (_, before), *options = split(stream.rest(), {"\\choice", *_RIGHT})
        for marker, option in options:
            self.options.append((self.text.html(option), marker in _RIGHT))
        return self.text.html(before)

    def _parts(self, tokens: list[str], markers: set[str]) -> None:
        (_, lead_in), *parts = split(tokens, markers)
        for marker, part in parts:
            item = _Item(self.entry, self.text.depth)
            self.parts.append(item.read(marker, part, lead_in))
            lead_in = item.for_next
        self.for_next[:0] = lead_in

    def _body(self, text: Html) -> Fields:
        answers = [*self.fillins, *filter(has_content, self.answer_lines)]
        if not (self.parts or self.options) and answers and all(map(_can_be_typed, answers)):
            return self._typed(text, [words_of(answer) for answer in answers])
        # An answer that can't be typed on a line, such as a formula, is marked by hand.
        self.solutions[:0] = [Html("; ".join(filter(has_content, answers)))]
        text = _with_lines(text)
        if self.parts:
            if self.options:
                self.entry.flaw("it has both choices and parts; make the choices a part")
                text = joined(text, *(option for option, _ in self.options))
            return {"type": "parts", "text": text, "parts": self.parts}
        if self.options:
            options = [(_with_lines(option), right) for option, right in self.options]
            return {**bodies.ticked(options, self.entry), "text": text}
        return {"type": "open", "text": text}

    def _typed(self, text: Html, answers: list[str]) -> Fields:
        if len(answers) == 1 and answers[0].lower() in _VERDICTS and _is_statement(text):
            return bodies.true_false(_with_lines(text, ""), _VERDICTS[answers[0].lower()])
        blanks = {f"gap{n}": self._blank(answer) for n, answer in enumerate(answers, 1)}
        if not self.fillins and len(answers) == 1:
            return {**blanks["gap1"], "text": text}
        text = joined(text, *map(gaps.mark, list(blanks)[len(self.fillins) :]))
        return {"type": "cloze", "text": text, "blanks": blanks}

    def _blank(self, answer: str) -> Fields:
        if number := _NUMBER.fullmatch(answer):
            return bodies.numeric([Answer(text=number[1], credit=Fraction(1))], self.entry)
        return bodies.short(
            [Answer(text=answer.replace("*", "\\*"), credit=Fraction(1))], False, self.entry
        )


def _with_lines(text: str, line: str = "_____") -> Html:
    return Html(gaps.MARK.sub(line, text))


def _is_statement(text: Html) -> bool:
    """F may also answer a question, or complete a sentence, about fluorine or force."""
    before, _, after = words_of(text).partition(gaps.mark("gap1"))
    is_whole = not before or (not after.strip(" .") and before.rstrip().endswith((".", "。")))
    return is_whole or bool(_ASKS_VERDICT.search(before + after))


def _can_be_typed(answer: Html) -> bool:
    words = words_of(answer)
    plain = "\\" not in words and "<su" not in answer and 0 < len(words.split()) <= 4
    return plain or bool(_NUMBER.fullmatch(words))


def _share_points(fields: Fields, entry: Entry) -> None:
    """Parts without points share what is left of their question's."""
    parts = fields.get("parts", [])
    total = _points(fields) if "points" in fields else None
    bare = [part for part in parts if _points(part) is None]
    if total is not None and bare:
        left = total - sum(_points(part) or 0 for part in parts)
        if left > 0:
            entry.note("parts without points share their question's equally")
            for part in bare:
                part["points"] = exact(left / len(bare))
    for part in parts:
        _share_points(part, entry)


def _points(fields: Fields) -> Fraction | None:
    if "points" in fields:
        over, _, under = fields["points"].partition("/")
        return (bodies.number(over) or Fraction(0)) / (bodies.number(under) or 1)
    given = [p for part in fields.get("parts", []) if (p := _points(part)) is not None]
    return sum(given, Fraction(0)) if given else None
