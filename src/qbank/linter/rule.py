"""What a rule is, and what it gets to see."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from qbank.model.bank import Bank
from qbank.model.findings import Finding
from qbank.model.paper import Item
from qbank.model.questions import Question
from qbank.model.source import Span
from qbank.model.text import Text


@dataclass(frozen=True, slots=True)
class Hit:
    span: Span
    message: str
    help: str
    id: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Node:
    """A question, part or blank, with the way to it."""

    question: Question
    lineage: tuple[Question, ...]
    """From the top-level question down to `question` itself."""
    texts: list[Text]
    """`question.texts()`, which many rules go through."""
    printed: Item | None = None
    """The top-level question with its labels, if it is being written."""

    @property
    def is_top(self) -> bool:
        return len(self.lineage) == 1

    def hit(self, span: Span, message: str, help: str) -> Hit:
        return Hit(span, message, help, self.lineage[0].id)


def nodes_of(
    question: Question, above: tuple[Question, ...] = (), printed: Item | None = None
) -> Iterator[Node]:
    lineage = (*above, question)
    yield Node(question=question, lineage=lineage, texts=question.texts(), printed=printed)
    for child in question.children:
        yield from nodes_of(child, lineage, printed)


def value_span(mapping: Span, key: str, value: str) -> Span:
    """Where a name is typed under `key`: in the mapping, or else among its file's defaults."""
    typed = rf"(?i:{key}s?):[^:]{{0,500}}?(?<![\w-])({re.escape(value)})(?![\w-])"
    text, pattern = mapping.source.text, re.compile(typed)
    found = pattern.search(text, mapping.start, mapping.end) or pattern.search(text)
    return Span(mapping.source, *found.span(1)) if found else mapping


Check = Callable[[list[Node], Bank], Iterable[Hit]]
"""Gets the nodes on which the rule is not switched off."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    name: str
    reason: str
    """Markdown: what is reported and why, then what is not."""
    example: str
    """A question file that draws the warning."""
    fixed: str
    files: Mapping[str, str]
    """What else the example's bank holds, by path."""
    check: Check
    stops: bool
    """Whether builds and exports refuse a question that draws it."""
    in_builds: bool
    """False if a build has no use for it, or checks the same thing on what it writes."""
    across_files: bool
    """Whether it compares questions of several files. It must then make do with a `Summary`."""

    def findings(self, nodes: Iterable[Node], bank: Bank) -> Iterator[Finding]:
        if self.name in bank.settings.ignore:
            return
        heeding = [node for node in nodes if self.name not in node.question.ignore]
        for hit in self.check(heeding, bank):
            yield Finding(self.name, hit.message, hit.span, hit.help, hit.id, "warning", self.stops)


def rule(
    name: str,
    example: str,
    fixed: str,
    *,
    stops: bool = False,
    in_builds: bool = True,
    across_files: bool = False,
    files: Mapping[str, str] | None = None,
) -> Callable[[Check], Rule]:
    """Makes a rule of a check, whose docstring is its entry in the rule reference."""
    return lambda check: Rule(
        name=name,
        reason=check.__doc__ or "",
        example=example,
        fixed=fixed,
        files=files or {},
        check=check,
        stops=stops,
        in_builds=in_builds,
        across_files=across_files,
    )


def doubts(nodes: Iterable[Node], name: str) -> Iterator[Hit]:
    """For a rule whose evidence only the reader sees: what it noted under this name."""
    for node in nodes:
        for doubt in node.question.doubts:
            if doubt.rule == name:
                yield node.hit(doubt.span, doubt.message, doubt.help)
