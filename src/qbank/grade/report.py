"""report.html: one file that needs no network and no script."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from pathlib import Path
from statistics import fmean

from qbank.grade.advice import FOR_DISCRIMINATION, Advice, described
from qbank.grade.analysis import Answer, Item
from qbank.grade.marks import Result
from qbank.grade.notices import Notice
from qbank.grade.summary import Summary
from qbank.model.fields import Pick, Ticks
from qbank.model.paper import Paper
from qbank.model.plain import plain

SIGNATURE = b'<meta name="generator" content="qbank mark">'
_COMMON_ANSWERS = 5
_LISTED_NOTICES = 200


@dataclass(frozen=True, kw_only=True)
class Choice:
    """An option or a typed answer, and who gave it."""

    text: str
    is_right: bool
    count: int
    share: float
    best: int
    """Of the best third."""
    rest: float | None
    """Their mean share of the other points."""


def report(
    paper: Paper,
    results: Sequence[Result],
    items: Sequence[Item],
    summary: Summary,
    *,
    advice: Sequence[Advice],
    notices: Sequence[Notice],
    rulings: Sequence[str],
) -> bytes:
    from jinja2 import Environment, StrictUndefined

    totals = [result.total for result in results if result.total]
    bins = Counter(max(0, min(19, int(total.percent) // 5)) for total in totals)
    given = Counter(total.grade for total in totals)
    grades = [grade for grade, _ in paper.blueprint.grades]
    environment = Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )
    environment.filters |= {"plain": plain, "choices": _choices, "number": _number}
    source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    page = environment.from_string(source).render(
        title=paper.blueprint.plain_title,
        summary=summary,
        waiting=sum(1 for result in results if not result.total),
        advice=advice,
        flagged={one.item.piece.name for one in advice},
        notices=[notice for notice in notices if notice.kind != "absent"][:_LISTED_NOTICES],
        absent=[notice.student for notice in notices if notice.kind == "absent"],
        rulings=rulings,
        bins=[bins[at] for at in range(20)],
        grades=[
            (grade, given[grade]) for grade in (*grades, "") if grades and (grade or given[""])
        ],
        items=items,
        few=FOR_DISCRIMINATION,
        sqrt=sqrt,
    )
    return page.encode()


def _number(value: float | None, style: str) -> str:
    return "–" if value is None else format(value, f"z{style}").replace("-", "−")


def _choices(item: Item) -> Iterator[Choice]:
    """Options stand in the order of the file, whatever their printed letters."""
    if not any(item.answers):
        return
    rests: dict[Answer | None, list[float]] = defaultdict(list)
    for answer, rest in zip(item.answers, item.rests, strict=True):
        rests[answer].append(rest)
    best = Counter(item.best_third())

    def choice(
        answers: Sequence[Answer | None], text: str, is_right: bool, place: str = ""
    ) -> Choice:
        own = [rest for answer in answers for rest in rests[answer]]
        return Choice(
            text=text,
            is_right=is_right,
            count=len(own),
            share=len(own) / (item.shown[place] or item.n),
            best=sum(best[answer] for answer in answers),
            rest=fmean(own) if own else None,
        )

    answers = sorted(filter(None, rests), key=lambda one: (not one.is_right, -len(rests[one])))
    if item.piece.field and isinstance(item.piece.field.key, Pick | Ticks):
        for id in sorted(item.offers, key=lambda id: (id.isdecimal() and int(id), id != "true")):
            yield choice([one for one in answers if id in one.offers], *item.offers[id], id)
    else:
        right = [answer for answer in answers if answer.is_right]
        wrong = answers[len(right) :]
        yield choice(right, "Right", True)
        yield from (choice([one], described(item, one), False) for one in wrong[:_COMMON_ANSWERS])
        if others := wrong[_COMMON_ANSWERS:]:
            yield choice(others, "Other answers", False)
    if None in rests:
        yield choice([None], "No response", False)
