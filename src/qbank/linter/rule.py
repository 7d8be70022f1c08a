"""What a rule is, and what it gets to see."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from qbank.model.bank import Bank
from qbank.model.findings import Finding
from qbank.model.questions import Question
from qbank.model.source import Span


class Hit(NamedTuple):
    span: Span
    message: str
    help: str
    id: str | None = None


class Node(NamedTuple):
    """A question, part or blank, with the way to it."""

    question: Question
    lineage: tuple[Question, ...]
    """From the top-level question down to `question` itself."""

    @property
    def is_top(self) -> bool:
        return len(self.lineage) == 1

    def hit(self, span: Span, message: str, help: str) -> Hit:
        return Hit(span, message, help, self.lineage[0].id)


def nodes_of(question: Question, above: tuple[Question, ...] = ()) -> Iterator[Node]:
    lineage = (*above, question)
    yield Node(question, lineage)
    for child in question.children:
        yield from nodes_of(child, lineage)


def value_span(mapping: Span, key: str, value: str) -> Span:
    """Where a name is typed under `key`: in the mapping, or else among its file's defaults."""
    typed = rf"(?i:{key}s?):[^:]{{0,500}}?(?<![\w-])({re.escape(value)})(?![\w-])"
    text, pattern = mapping.source.text, re.compile(typed)
    found = pattern.search(text, mapping.start, mapping.end) or pattern.search(text)
    return Span(mapping.source, *found.span(1)) if found else mapping


Check = Callable[[list[Node], Bank], Iterable[Hit]]
"""Gets the nodes on which the rule is not switched off."""


class Rule(NamedTuple):
    name: str
    reason: str
    """Markdown: what is reported and why, then what is not."""
    example: str
    """A question file that draws the warning."""
    fixed: str
    check: Check
    stops: bool
    """Whether builds and exports refuse a question that draws it."""

    def findings(self, nodes: Iterable[Node], bank: Bank) -> Iterator[Finding]:
        heeding = [node for node in nodes if self.name not in node.question.ignore]
        for hit in self.check(heeding, bank):
            yield Finding(self.name, hit.message, hit.span, hit.help, hit.id, "warning", self.stops)


def rule(name: str, example: str, fixed: str, *, stops: bool = False) -> Callable[[Check], Rule]:
    """Makes a rule of a check, whose docstring is its entry in the rule reference."""
    return lambda check: Rule(name, check.__doc__ or "", example, fixed, check, stops)


def doubts(nodes: Iterable[Node], name: str) -> Iterator[Hit]:
    """For a rule whose evidence only the reader sees: what it noted under this name."""
    for node in nodes:
        for doubt in node.question.doubts:
            if doubt.rule == name:
                yield node.hit(doubt.span, doubt.message, doubt.help)
