"""A marked exam's results as they go into the bank: about questions, and about no student."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from hashlib import sha256
from pathlib import Path

from qbank.grade.advice import Advice
from qbank.grade.analysis import Item
from qbank.model.bank import Bank
from qbank.model.paper import Paper
from qbank.model.results import Figures, Flaw, Numbers, Results, Use, version_of
from qbank.read.results import FOLDER, encoded, read_results

_FEWEST = 5
"""The figures of fewer students would come close to telling their marks."""


def recorded(
    bank: Bank,
    papers: Sequence[Paper],
    items: Sequence[Item],
    advice: Sequence[Advice],
    *,
    students: int,
    reworded: Collection[str],
) -> tuple[Path, bytes]:
    """The file and its content. Recording an exam again replaces its earlier results."""
    names = [paper.full_name for paper in papers]
    path = bank.root / FOLDER / f"{papers[0].blueprint.name}-{papers[0].seed}.json"
    if path.exists() and read_results(path).papers[:1] != names[:1]:
        path = path.with_stem(f"{path.stem}-{sha256(names[0].encode()).hexdigest()[:6]}")
    day = read_results(path).date if path.exists() else date.today().isoformat()

    flaws: dict[Item, Flaw] = {one.item: one.flaw for one in reversed(advice) if one.flaw}
    parts: dict[str, dict[str, Figures]] = defaultdict(dict)
    for item in items:
        flaw = "void" if item.is_void else flaws.get(item)
        facility, r = (
            None if figure is None or item.n < _FEWEST else round(figure, 4)
            for figure in (item.facility, item.discrimination)
        )
        figures = Figures(n=item.n, facility=facility, discrimination=r, flaw=flaw)
        parts[item.piece.question][item.piece.part] = figures
    drawn: dict[str, dict[tuple[tuple[str, str], ...], Numbers]] = defaultdict(dict)
    for question in (item.question for paper in papers for item in paper.items):
        drawn[question.id][question.numbers] = dict(question.numbers)
    unseen = Figures(n=0, facility=None, discrimination=None, flaw=None)
    uses = [
        Use(
            exam=path.stem,
            date=day,
            id=id,
            version="" if id in reworded else version_of(bank.by_id[id]),
            sample=dict(bank.by_id[id].numbers),
            numbers=list(filter(None, drawn[id].values())),
            parts={"": unseen} | parts[id],
        )
        for id in sorted(drawn)
    ]
    results = Results(
        name=path.stem, date=day, bank=bank.settings.id, papers=names, students=students, uses=uses
    )
    return path, encoded(results)
