"""Where a printed character was typed."""

from collections.abc import Iterable, Iterator

from qbank.model.bank import Settings
from qbank.model.findings import Finding
from qbank.model.paper import Paper
from qbank.model.questions import Question, Short
from qbank.model.source import Span
from qbank.model.text import Math

Passage = tuple[str, Span]


def passages(question: Question, *, expanded: bool) -> Iterator[Passage]:
    """All of a question that gets printed, as typed, with where it stands."""
    for part in question.walk():
        for text in part.texts():
            yield text.source, text.span
            # A macro's characters are not in the source.
            if expanded:
                yield from ((node.tex, text.span) for node in text.walk() if isinstance(node, Math))
        if isinstance(part.body, Short):
            yield from ((answer.text, answer.span) for answer in part.body.answers)
    for name in (question.source, *question.concepts, *question.lectures):
        yield name, question.span


def place_of(char: str, papers: Iterable[Paper], settings: Settings) -> tuple[Span, str | None]:
    """Where a printed character was typed, and in which question."""
    for paper in papers:
        for item in paper.items:
            for typed, span in passages(item.question, expanded=True):
                if char in typed:
                    return span.find(char), item.question.id
        for span in (paper.blueprint.span, *(item.question.span for item in paper.items)):
            if (at := span.source.text.find(char)) >= 0:
                return Span(span.source, at, at + 1), None
    whole = Span(settings.span.source, 0, len(settings.span.source.text))
    return whole.find(char), None


def named(char: str) -> str:
    return f"{char} (U+{ord(char):04X})" if char.isprintable() else f"U+{ord(char):04X}"


def no_font(char: str, span: Span, owner: str | None) -> Finding:
    message = f"no font on this computer has {named(char)}"
    return Finding("print-limit", message, span, "install a font that has it, or replace it", owner)
