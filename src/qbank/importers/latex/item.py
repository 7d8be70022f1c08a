"""A question or part of the `exam` class, as its source has it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from qbank.importers import gaps
from qbank.importers.entry import Entry
from qbank.importers.latex import blocks
from qbank.importers.latex.conditions import ANSWER_WORDS
from qbank.importers.latex.document import Document
from qbank.importers.latex.text import PARAGRAPH, Renderer
from qbank.importers.latex.tokens import Stream, source_of, split
from qbank.importers.markup.elements import numeral
from qbank.importers.markup.texts import EMPTY, Html, has_content, joined, raw

PARTS = {
    f"\\begin{{{level}s}}": {f"\\{level}", f"\\bonus{level}", "\\item"}
    for level in ("part", "subpart", "subsubpart")
}
RIGHT = {"\\CorrectChoice", "\\correctchoice"}
ASIDES = {"\\fullwidth", "\\uplevel"}
_CHOICES = re.compile(r"\\begin\{((?:randomize)?(?:onepar)?(?:choices|checkboxes))\}")
_SOLUTION = re.compile(r"\\begin\{(solution(?:or(box|lines|dottedlines|grid)|box)?|solutions)\}")
_SPACING = re.compile(
    r"\s|[{}]|\\(?:newpage|par)\b|\\qb@answerspace\{\w+\}\{(?:[^{}]|\{[^{}]*\})*+\}"
)
_LIST_PLACE = "<div class=list></div>"
_LINE_POINTS = 22


def without_asides(tokens: list[str]) -> tuple[list[str], list[list[str]]]:
    """Text set apart after all that an item has to say leads in to the next one."""
    pieces, asides = list(split(tokens, ASIDES)), list[list[str]]()
    while len(pieces) > 1:
        after = Stream(pieces[-1][1])
        aside = after.argument()
        if _SPACING.sub("", source_of(after.rest())):
            break
        pieces.pop()
        asides.append(aside)
    return [token for marker, piece in pieces for token in (marker, *piece) if token], asides[::-1]


class Item:
    def __init__(self, document: Document, entry: Entry, above: "Item | None" = None) -> None:
        self.document = document
        self.entry = entry
        self.above = above
        self.renderer: Renderer = Renderer(
            document, entry, self.hook, above.renderer.depth if above else 0
        )
        self.id = self.label = self.points = ""
        self.is_bonus = self.is_shuffled = self.in_solution = False
        self.title = self.text = EMPTY
        self.solutions: list[Html] = []
        self.options: list[tuple[Html, bool]] = []
        self.parts: list[Item] = []
        self.fillins: list[Html] = []
        self.answer_lines: list[Html] = []
        self.space, self.height = "lines", 0.0
        self.for_next: list[list[str]] = []
        """Text that ends its parts, and belongs to what comes after them."""
        self._lists: list[Item] = []
        """The first part of each list."""

    @property
    def lines(self) -> int:
        """Less than two is the gap between paragraphs."""
        return round(self.height / _LINE_POINTS) if self.height >= 1.5 * _LINE_POINTS else 0

    def walk(self) -> Iterator["Item"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def read(self, start: str, tokens: list[str], lead_in: list[list[str]]) -> None:
        stream, html = Stream(tokens), self.renderer.html
        if "titled" in start:
            self.title = html(stream.argument())
        given = stream.option()
        self.points, self.is_bonus = "" if start == "\\item" else given, "bonus" in start
        own, asides = without_asides(stream.rest())
        before = joined(*map(html, lead_in))
        text, *between = html(own).split(_LIST_PLACE)
        for first, piece in zip(self._lists[1:], between[:-1], strict=False):
            first.text = joined(piece, first.text)
        after = between[-1:] if len(between) == len(self._lists) else between
        if any(map(has_content, after)):
            self.entry.note("text that followed the choices or parts now stands before them")
        self.text = joined(before, text, *after)
        self.for_next += asides

    def solution(self, tokens: list[str]) -> None:
        outer, self.in_solution = self.in_solution, True
        at = len(self.solutions)
        self.solutions.insert(at, self.renderer.html(tokens))
        self.in_solution = outer

    def hook(self, token: str, stream: Stream) -> str | None:
        html = self.renderer.html
        if token == "\\qb@answersonly":
            self.solution(stream.argument())
        elif token == "\\qb@restissolution":
            self.solution(stream.rest())
        elif found := _SOLUTION.fullmatch(token):
            height = stream.word() if found[1] == "solutionbox" else stream.option()
            self._add_space("box" if found[1].endswith("box") else found[2] or "", height)
            self.solution(stream.environment(found[1]))
        elif token == "\\begin{proof}":
            return self._proof(stream)
        elif self.in_solution:
            return self._in_solution(token, stream)
        elif found := _CHOICES.fullmatch(token):
            self.is_shuffled = "random" in token or "overload" in self.document.packages.get(
                "exam-randomizechoices", ""
            )
            return self._choices(stream.environment(found[1])) + _LIST_PLACE
        elif token in PARTS:
            self._parts(stream.environment(token[7:-1]), token)
            return _LIST_PLACE
        elif token == "\\fillin":
            self.fillins.append(html(stream.optional() or []))
            stream.optional()
            return gaps.mark(f"gap{len(self.fillins)}")
        elif token == "\\answerline":
            self.answer_lines.append(html(stream.optional() or []))
        elif token == "\\qb@answerspace":
            self._add_space(stream.word(), stream.word())
            return PARAGRAPH
        elif token in ASIDES:
            return f"<div>{html(stream.argument())}</div>"
        elif token == "\\qb@sparepage":
            self.entry.note("a spare page for the answer is left out")
        else:
            return None
        return ""

    def _in_solution(self, token: str, stream: Stream) -> str | None:
        """There, parts and choices are mere lists."""
        if token in PARTS:
            label = "(a)" if token == "\\begin{parts}" or not self.above else "(i)"
            return blocks.items(stream.environment(token[7:-1]), PARTS[token], self.renderer, label)
        if token in ("\\fillin", "\\answerline"):
            answer, _ = stream.optional(), stream.optional()
            return self.renderer.html(answer or [])
        return self.renderer.html(stream.argument()) if token in ASIDES else None

    def _proof(self, stream: Stream) -> str:
        title, tokens = stream.option(), stream.environment("proof")
        if self.in_solution:
            return f"<div>{self.renderer.html(tokens)}</div>"
        if re.search(rf"\b(?:{ANSWER_WORDS}|response|réponse)\b", title, re.IGNORECASE):
            self.solution(tokens)
            return ""
        inside = self.renderer.html(tokens)
        if has_content(inside):
            self.entry.flaw("its text holds a proof; if that is the answer, move it to `solution`")
        return f"<div><i>Proof.</i> {inside}</div>"

    def _add_space(self, kind: str, height: str) -> None:
        self.height += blocks.points_of(height)
        if kind in ("box", "grid"):
            self.space = kind

    def _choices(self, tokens: list[str]) -> Html:
        """Returns what stands before the first."""
        if self.options:
            self.entry.flaw("it has two lists of choices; make each a part of its own")
        stream, outer = Stream(tokens), self.renderer.place
        if stream.option() and self.is_shuffled:
            self.is_shuffled = False  # Some or all of them were to keep their places.
        (_, before), *options = split(stream.rest(), {"\\choice", "\\item", *RIGHT})
        for number, (marker, option) in enumerate(options, 1):
            self.renderer.place = replace(outer, kind="choice", shown=numeral(number, "A"))
            self.is_shuffled &= "\\label" not in option
            self.options.append((self.renderer.html(option), marker in RIGHT))
        self.renderer.place = outer
        return self.renderer.html(before)

    def _parts(self, tokens: list[str], opener: str) -> None:
        (_, before), *pieces = split(tokens, PARTS[opener])
        lead_in = [*self.for_next, before]
        for number, (marker, piece) in enumerate(pieces, 1):
            part = Item(self.document, self.entry, self)
            part.label = numeral(number, "a" if opener == "\\begin{parts}" else "i")
            own = numeral(len(self.parts) + 1, "i" if self.above else "a")
            part.id = f"{self.id}-{own}" if self.above else own
            part.renderer.place = replace(
                self.renderer.place, kind="part", shown=raw(f"[[@{part.id}]]")
            )
            self.parts.append(part)
            self._lists += [part] if number == 1 else []
            part.read(marker, piece, lead_in)
            lead_in = part.for_next
        self.for_next = lead_in

    def find(self, labels: list[str]) -> str:
        """The id of the part that a reader here would take these labels for, if there is one."""
        found: Item | None = self
        for label in labels:
            parts = found.parts if found else []
            fitting = [part for part in parts if part.label == label]
            fitting = fitting or [part for part in parts if part.id == label]
            found = fitting[0] if len(fitting) == 1 else None
        if found:
            return found.id
        return self.above.find(labels) if self.above else ""
