"""The figures of a whole class."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, sqrt
from statistics import fmean, median

from qbank.grade.analysis import NOISE, Item
from qbank.grade.marks import Result

_FOR_VARIANTS = 10
"""Students a variant, below which its mean says little."""
_CLEAR_GAP = 3.0
"""Standard errors."""


@dataclass(frozen=True, kw_only=True)
class Spread:
    n: int
    mean: float | None
    median: float | None
    sd: float | None

    @classmethod
    def of(cls, values: Sequence[float]) -> "Spread":
        return cls(
            n=len(values),
            mean=fmean(values) if values else None,
            median=median(values) if values else None,
            sd=sqrt(variance(values)) if values[1:] else None,
        )


@dataclass(frozen=True, kw_only=True)
class Summary:
    """Of the students who are fully marked."""

    points: Spread
    percent: Spread
    variants: dict[str, Spread]
    """In percent."""
    alpha: float | None
    """Cronbach's, over whole questions, without bonus and what is void."""
    why_no_alpha: str

    @property
    def standard_error(self) -> float | None:
        return None if self.alpha is None else (self.points.sd or 0) * sqrt(1 - self.alpha)

    def unequal_variants(self) -> list[str]:
        """A line for each whose mean is further from the others' than chance explains."""
        whole, lines = self.percent, []
        for name, own in self.variants.items():
            others = whole.n - own.n
            if min(own.n, others) >= _FOR_VARIANTS and whole.sd and whole.mean and own.mean:
                rest = (whole.mean * whole.n - own.mean * own.n) / others
                if abs(own.mean - rest) > _CLEAR_GAP * whole.sd * sqrt(1 / own.n + 1 / others):
                    lines.append(
                        f"variant {name}: its {own.n} students averaged {own.mean:.0f}%, and the "
                        f"others {rest:.0f}%; check whether it was as hard as the rest."
                    )
        return lines[:1] if len(self.variants) == 2 else lines


def summarise(results: Sequence[Result], items: Sequence[Item]) -> Summary:
    totals = [(result.variant, result.total) for result in results if result.total]
    by_variant: dict[str, list[float]] = defaultdict(list)
    for variant, total in totals:
        by_variant[variant].append(float(total.percent))
    alpha = _alpha(results, items)
    return Summary(
        points=Spread.of([float(total.points) for _, total in totals]),
        percent=Spread.of([percent for own in by_variant.values() for percent in own]),
        variants={name: Spread.of(by_variant[name]) for name in sorted(by_variant)},
        alpha=None if isinstance(alpha, str) else alpha,
        why_no_alpha=alpha if isinstance(alpha, str) else "",
    )


def _alpha(results: Sequence[Result], items: Sequence[Item]) -> float | str:
    """Or why there is none."""
    schemes = [result.scheme for result in results if result.total and result.scheme]
    if len(schemes) < 3:
        return "there are too few students"
    if any(section.plan.choose for section in schemes[0].paper.sections):
        return "students chose among questions"
    counted = {
        frozenset(
            item.question.id
            for section in scheme.paper.sections
            if not section.plan.bonus
            for item in section.items
        )
        for scheme in set(schemes)
    }
    void = {item.piece.name for item in items if item.is_void}
    ids, *others = {own - void for own in counted}
    if others:
        return "students had different questions"
    questions = [item for item in items if item.piece.name in ids]
    if any(item.n < len(schemes) for item in questions):
        return "some points were given for whole problems"
    worths = [float(item.points) for item in questions]
    columns = [
        [x * most for x in item.shares] for item, most in zip(questions, worths, strict=True)
    ]
    count = len(columns)
    spread = variance(list(map(fsum, zip(*columns, strict=True)))) if count > 1 else 0
    if spread < NOISE:
        return "it needs several questions, and totals that differ"
    alpha = count / (count - 1) * (1 - fsum(map(variance, columns)) / spread)
    return min(1.0, alpha) if alpha >= 0 else f"it comes out at {alpha:.2f}, below 0"


def variance(values: Sequence[float]) -> float:
    """`statistics.variance` works in fractions, which is far slower."""
    mean = fmean(values)
    return fsum([(x - mean) ** 2 for x in values]) / (len(values) - 1)
