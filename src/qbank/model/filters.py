"""Filters: which questions a section, a rule or a command is about."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from qbank.model.findings import Finding, suggest
from qbank.model.questions import DIFFICULTIES, TYPES, Question
from qbank.model.source import NOWHERE, Span


@cache
def topic_levels(topic: str) -> tuple[str, ...]:
    """`Trees` and `Trees/Boosting` for the latter."""
    names = topic.split("/")
    return tuple("/".join(names[: depth + 1]) for depth in range(len(names)))


FACETS: dict[str, Callable[[Question], tuple[str, ...]]] = {
    "id": lambda question: (question.id,),
    "type": lambda question: (question.type,),
    "topic": lambda question: topic_levels(question.topic),
    "concept": lambda question: question.concepts,
    "tag": lambda question: question.tags,
    "lecture": lambda question: question.lectures,
    "difficulty": lambda question: (question.difficulty,),
    "source": lambda question: (question.source,) if question.source else (),
}
"""For each key of a filter, the values by which a question matches."""


class Condition:
    """One key of a filter with its values, any of which may match. Case is ignored."""

    def __init__(self, facet: str, values: Sequence[str], span: Span = NOWHERE) -> None:
        if facet == "topic":
            values = [re.sub(r"\s*/\s*", "/", value).strip("/") for value in values]
        self.facet = facet
        self.values = tuple(values)
        self.span = span
        patterns = [value.casefold().split("*") for value in values]
        self.accepts = cache(lambda name: any(_fits(name.casefold(), p) for p in patterns))

    def matches(self, question: Question) -> bool:
        return any(map(self.accepts, FACETS[self.facet](question)))


def _fits(name: str, pieces: list[str]) -> bool:
    if len(pieces) == 1:
        return name == pieces[0]
    at = len(pieces[0])
    for piece in pieces[1:-1]:
        at = name.find(piece, at)
        if at < 0:
            return False
        at += len(piece)
    return name.startswith(pieces[0]) and name[at:].endswith(pieces[-1])


@dataclass(frozen=True, slots=True)
class Filter:
    conditions: tuple[Condition, ...] = ()
    excluded: tuple["Filter", ...] = ()

    def __bool__(self) -> bool:
        return bool(self.conditions or self.excluded)

    def __str__(self) -> str:
        kept = (f"{c.facet} {' or '.join(c.values)}" for c in self.conditions)
        return ", ".join([*kept, *(f"not {other}" for other in self.excluded)]) or "any question"

    def matches(self, question: Question) -> bool:
        return all(condition.matches(question) for condition in self.conditions) and not any(
            other.matches(question) for other in self.excluded
        )

    def unknown_values(self, questions: Sequence[Question]) -> Iterator[Finding]:
        """A value that no question has is a slip, except under `not`, where it may lie in wait."""
        for condition in self.conditions:
            facet = condition.facet
            known = sorted({name for question in questions for name in FACETS[facet](question)})
            for value in condition.values:
                if not any(map(Condition(facet, [value]).accepts, known)):
                    message = f"no question has the {facet} {value}"
                    span = condition.span.find(value)
                    yield Finding("filter-unknown-value", message, span, suggest(value, known))
        for other in self.excluded:
            yield from other._impossible_values()

    def _impossible_values(self) -> Iterator[Finding]:
        for condition in self.conditions:
            known = {"type": TYPES, "difficulty": DIFFICULTIES}.get(condition.facet)
            for value in condition.values:
                if known and not any(map(Condition(condition.facet, [value]).accepts, known)):
                    message = f"{value} is not a {condition.facet}"
                    span = condition.span.find(value)
                    yield Finding("filter-unknown-value", message, span, suggest(value, known))
