"""Decisions about a whole class, and whose marks they change."""

from collections.abc import Iterator, Mapping, Sequence

from qbank.grade.marks import Result, shown_points
from qbank.grade.scheme import Scheme
from qbank.model.findings import QbankError, suggest
from qbank.model.paper import Paper


def voided(
    papers: Sequence[Paper], earlier: Sequence[str], void: Sequence[str], unvoid: Sequence[str]
) -> list[str]:
    """The names of the pieces that are void from now on. Raises QbankError for unknown ones."""
    if not (earlier or void or unvoid):
        return []
    pieces = [piece for paper in papers for piece in Scheme(paper).pieces]
    known = {piece.name.casefold(): piece.name for piece in pieces}
    for typed in void:
        if typed.casefold() not in known:
            labelled = list(dict.fromkeys(piece.name for piece in pieces if piece.label == typed))
            fix = suggest(typed, known.values())
            if labelled:
                fix = f"{typed} is a label, which here stands for {' or '.join(labelled[:8])}"
            raise QbankError(f"--void takes an id, and this exam has no {typed}; {fix}")
    names = dict.fromkeys(name.casefold() for name in (*earlier, *void))
    for typed in unvoid:
        if names.pop(typed.casefold(), True):
            raise QbankError(f"--unvoid: {typed} is not void; {suggest(typed, earlier)}")
    if lost := [name for name in names if name not in known]:
        raise QbankError(
            f"{lost[0]} was void, but this exam no longer has that id; "
            f"give --unvoid {lost[0]}, and --void with its new id"
        )
    return [known[name] for name in names]


def check_something_counts(schemes: Sequence[Scheme]) -> None:
    for scheme in schemes:
        if scheme.void and not scheme.out_of(frozenset()):
            raise QbankError(f"with all that void, variant {scheme.paper.name} has no points left")


def standing(results: Sequence[Result]) -> dict[str, list[str]]:
    return {
        result.student.id: [shown_points(total.points), shown_points(total.out_of), total.grade]
        for result in results
        if (total := result.total)
    }


def changes(before: Mapping[str, list[str]], now: Mapping[str, list[str]]) -> Iterator[str]:
    """Changes of grade come first."""
    changed = [id for id in before if before[id] != now.get(id)]
    regraded = {id for id in changed if id in now and before[id][2:] != now[id][2:]}
    for id in sorted(changed, key=lambda id: id not in regraded):
        was, today = (" of ".join(one[:2]) or "not marked" for one in (before[id], now.get(id, [])))
        line = f"{id}: {was} → {today}"
        if id in regraded:
            old, new = ("".join(one[id][2:]) or "none" for one in (before, now))
            line += f", grade {old} → {new}"
        yield line
