"""Adding up a script: the best of a section's questions, and bonus on top."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from qbank.model.paper import Paper


@dataclass(frozen=True, slots=True, kw_only=True)
class Totals:
    """A sum is None while one of its questions is not marked."""

    sections: tuple[Fraction | None, ...]
    total: Fraction | None
    """With bonus, so it can exceed `Paper.points`."""
    bonus: Fraction | None
    """How much of the total comes from bonus sections."""
    dropped: frozenset[str]
    """The ids of the questions that do not count, since others of their section are better."""


def totals(paper: Paper, marks: Mapping[str, Fraction | None]) -> Totals:
    """`marks` holds what each of the paper's questions earned, by its id."""
    sums: list[Fraction | None] = []
    dropped: set[str] = set()
    for section in paper.sections:
        ids = [item.question.id for item in section.items]
        earned = {id: mark for id in ids if (mark := marks[id]) is not None}
        if len(earned) < len(ids):
            sums.append(None)
            continue
        sums.append(section.plan.total(earned.values()))
        if section.plan.choose:
            dropped.update(sorted(ids, key=earned.__getitem__, reverse=True)[section.plan.choose :])
    extra = [own for own, section in zip(sums, paper.sections, strict=True) if section.plan.bonus]
    return Totals(
        sections=tuple(sums), total=_sum(sums), bonus=_sum(extra), dropped=frozenset(dropped)
    )


def _sum(marks: list[Fraction | None]) -> Fraction | None:
    return None if None in marks else sum(filter(None, marks), Fraction(0))
