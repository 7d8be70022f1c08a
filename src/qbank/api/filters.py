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
    not_id: Names
    not_type: Names
    not_topic: Names
    not_concept: Names
    not_tag: Names


def names_of(filters: Filters) -> dict[str, list[str]]:
    known = Filters.__annotations__
    for name in filters.keys() - known.keys():
        raise UsageError(f"there is no option {name}; {suggest(name, known)}")
    given = cast(Mapping[str, Names], filters)
    return {
        name: [names] if isinstance(names, str) else list(names)
        for name in known
        if (names := given.get(name))
    }


def filter_of(filters: Filters) -> Filter:
    given = names_of(filters)
    kept = (Condition(facet, given[facet]) for facet in FACETS if facet in given)
    excluded = (
        Filter((Condition(facet, given[f"not_{facet}"]),))
        for facet in FACETS
        if f"not_{facet}" in given
    )
    return Filter(tuple(kept), tuple(excluded))


def filtered(questions: Sequence[Question], wanted: Filter) -> tuple[Question, ...]:
    """Those that match; a value that no question has is refused."""
    # A slip in an id or concept would let in the very question that was to stay out.
    named = (own for own in wanted.excluded if own.conditions[0].facet in ("id", "concept"))
    if unknown := [slip for own in (wanted, *named) for slip in own.unknown_values(questions)]:
        raise QbankError(findings=unknown)
    return tuple(filter(wanted.matches, questions))
