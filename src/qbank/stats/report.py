"""The summary, as tables with bars, and as JSON."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from fractions import Fraction
from itertools import starmap
from textwrap import fill

from qbank.model.numbers import exact, fixed, rounded
from qbank.model.results import History
from qbank.stats.summary import Pool, Share, Summary

_BAR_WIDTH = 28
_EIGHTHS = " ▏▎▍▌▋▊▉"
_UNITS = {"points": "points", "count": "questions", "minutes": "minutes"}


def as_lines(summary: Summary) -> Iterator[tuple[str, bool]]:
    """Each line, with whether it is a heading."""
    rows = {facet: _share_rows(facet, shares) for facet, shares in summary.shares.items()}
    width = max((_width(row[0]) for table in rows.values() for row in table), default=0)
    for table in rows.values() if summary.total.questions else ():
        yield from _table(table, "<>><", width)
    if concepts := summary.untested_concepts:
        yield "", False
        yield "Concepts with no question", True
        yield fill(", ".join(concepts), 88, break_on_hyphens=False, break_long_words=False), False
    if (guess := summary.guessing).choices:
        table = [[f"Guessing in single choices ({guess.choices})", "Score", ""]]
        for name, earned in (
            ("always the longest option", guess.longest),
            ("at random", guess.random),
        ):
            share = earned / guess.points
            table.append([name, f"{fixed(share * 100, 0)}%", _bar(share)])
        yield from _table(table, "<><")
    if summary.thinnest_pools:
        heading = ["Blueprint", "Thinnest pool", "Needs", "Has", "Cover"]
        yield from _table([heading, *map(_pool_row, summary.thinnest_pools)], "<<>>>")
    if summary.results:
        heading = ["Question", "Last used in", "Recorded", "Students", "Facility", ""]
        yield from _table([heading, *starmap(_result_row, summary.results.items())], "<<<>><")


def _result_row(id: str, history: History) -> list[str]:
    share = history.facility
    facility = "–" if share is None else f"{fixed(share * 100, 0)}%"
    remark = "old: edited since" if history.is_old else _bar(max(share or Fraction(0), Fraction(0)))
    return [id, history.last.exam, history.last.date, str(history.n or "–"), facility, remark]


def _share_rows(facet: str, shares: dict[str, Share]) -> list[list[str]]:
    most = max((share.points for share in shares.values()), default=Fraction(1))
    rows = [[facet.capitalize(), "Questions", "Points", ""]]
    for name, share in shares.items():
        label = "  " * name.count("/") + name.rpartition("/")[2]
        points = exact(rounded(share.points, 2))
        rows.append([label, str(share.questions), points, _bar(share.points / most)])
    return rows


def _pool_row(pool: Pool) -> list[str]:
    needs = f"{exact(pool.needed)} {_UNITS[pool.measure]}"
    needs = needs.removesuffix("s") if pool.needed == 1 else needs
    has = exact(rounded(pool.available, 2))
    return [pool.blueprint, pool.name, needs, has, f"{fixed(pool.cover, 1)}×"]


def _bar(share: Fraction) -> str:
    whole, rest = divmod(max(round(share * _BAR_WIDTH * 8), int(share > 0)), 8)
    return "█" * whole + _EIGHTHS[rest]


def _width(text: str) -> int:
    """In a terminal's cells."""
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def _table(
    rows: Sequence[Sequence[str]], aligns: str, first: int = 0
) -> Iterator[tuple[str, bool]]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    widths[0] = max(widths[0], first)
    yield "", False
    for row in rows:
        cells = zip(row, aligns, widths, strict=True)
        padded = (
            f"{cell:{align}{width + len(cell) - _width(cell)}}" for cell, align, width in cells
        )
        yield "  ".join(padded).rstrip(), row is rows[0]


def as_json(summary: Summary) -> dict[str, object]:
    guess = summary.guessing
    return {
        **_share_json(summary.total),
        "drafts": summary.drafts,
        "secret": summary.secret,
        **{
            f"by_{facet}": {name: _share_json(share) for name, share in shares.items()}
            for facet, shares in summary.shares.items()
        },
        "concepts_without_question": summary.untested_concepts,
        "guessing": {name: _number(value) for name, value in asdict(guess).items()},
        "thinnest_pools": {
            pool.blueprint: {
                "pool": pool.name,
                "measure": pool.measure,
                "needed": _number(pool.needed),
                "available": _number(pool.available),
                "questions": pool.questions,
            }
            for pool in summary.thinnest_pools
        },
        "results": {
            id: {
                "last_exam": history.last.exam,
                "date": history.last.date,
                "n": history.n,
                "facility": None if history.facility is None else float(history.facility),
                "old": history.is_old,
            }
            for id, history in summary.results.items()
        },
    }


def _share_json(share: Share) -> dict[str, object]:
    return {"questions": share.questions, "points": _number(share.points)}


def _number(value: Fraction | int) -> int | float:
    return int(value) if value.denominator == 1 else float(value)
