"""Filters given as keywords."""

from collections.abc import Mapping, Sequence
from typing import TypedDict, cast

from qbank.model.filters import FACETS, Condition, Filter
from qbank.model.findings import QbankError, UsageError, suggest
from qbank.model.questions import Question

Names = str | Sequence[str] | None


class Filters(TypedDict, total=False):
    """Each takes a name or several, with `*` as a wildcard."""

    id: Names
    type: Names
    topic: Names
    concept: Names
    tag: Names
    lecture: Names
    difficulty: Names
    source: Names
    not_type: Names
    not_topic: Names
    not_tag: Names


def filter_of(filters: Filters) -> Filter:
    known = Filters.__annotations__
    for name in filters.keys() - known.keys():
        raise UsageError(f"there is no option {name}; {suggest(name, known)}")
    given = {
        name: [names] if isinstance(names, str) else names
        for name, names in cast(Mapping[str, Names], filters).items()
        if names
    }
    kept = (Condition(facet, given[facet]) for facet in FACETS if facet in given)
    excluded = (
        Filter((Condition(facet, given[f"not_{facet}"]),))
        for facet in FACETS
        if f"not_{facet}" in given
    )
    return Filter(tuple(kept), tuple(excluded))


def filtered(questions: Sequence[Question], wanted: Filter) -> tuple[Question, ...]:
    """Those that match; a value that no question has is refused."""
    if unknown := list(wanted.unknown_values(questions)):
        raise QbankError(findings=unknown)
    return tuple(filter(wanted.matches, questions))
