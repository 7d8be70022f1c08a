"""A blueprint as bounds on sums of whole numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import ceil, floor, lcm
from typing import Literal

from qbank.assemble.facility import expected_shares
from qbank.assemble.pools import can_offer, section_pool
from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint, Measure, Rule
from qbank.model.filters import FACETS, Filter
from qbank.model.findings import Finding, QbankError
from qbank.model.numbers import counted, exact, some
from qbank.model.questions import Question
from qbank.model.source import Span
from qbank.read.results import facilities

Slot = tuple[int, int]
"""A section, and a question in it, both by index."""
Kind = Literal["budget", "include", "rule", "conflict"]
_ONE = Fraction(1)
_FINE = 1000
"""A facility is rounded to so many steps, towards breaking its rule."""


@dataclass(eq=False, slots=True)
class Demand:
    """One thing that the author asked for: the drawn `weights` add up to `low` to `high`."""

    kind: Kind
    rule: Rule
    """The same bounds as typed, with their place."""
    about: str
    """The questions that count, in words; empty for all."""
    section: int | None
    weights: Mapping[int, int]
    scale: int
    """Whole numbers to one point, question or minute."""
    low: int
    high: int

    def covers(self, section: int) -> bool:
        return self.section is None or self.section == section

    def total(self, slots: Sequence[Slot]) -> int:
        return sum(self.weights.get(at, 0) for section, at in slots if self.covers(section))


@dataclass(frozen=True)
class Problem:
    questions: Sequence[Question]
    """All that any section may draw, by id, so that the order of files plays no part."""
    points: Sequence[int]
    pools: Sequence[frozenset[int]]
    demands: Sequence[Demand]

    @cached_property
    def demands_on(self) -> Sequence[Sequence[Demand]]:
        """For each question, the demands in which it counts."""
        index: list[list[Demand]] = [[] for _ in self.questions]
        for demand in self.demands:
            for at in demand.weights:
                index[at].append(demand)
        return index

    @cached_property
    def needs(self) -> Sequence[Demand]:
        """The demands that an empty exam fails."""
        return [demand for demand in self.demands if not demand.low <= 0 <= demand.high]

    def within(self, wanted: Set[int]) -> "Problem":
        """The same demands on fewer questions."""
        demands = [
            replace(demand, weights={at: w for at, w in demand.weights.items() if at in wanted})
            for demand in self.demands
        ]
        return replace(self, pools=[pool & wanted for pool in self.pools], demands=demands)

    def is_met_by(self, slots: Sequence[Slot]) -> bool:
        """The last word on any result, whatever found it."""
        return (
            len({at for _, at in slots}) == len(slots)
            and all(at in self.pools[section] for section, at in slots)
            and not self.broken_by(slots)
        )

    def broken_by(self, slots: Sequence[Slot]) -> list[Demand]:
        totals: Counter[Demand] = Counter(dict.fromkeys(self.needs, 0))
        for section, at in slots:
            for demand in self.demands_on[at]:
                totals[demand] += demand.weights[at] * demand.covers(section)
        return [
            demand for demand, total in totals.items() if not demand.low <= total <= demand.high
        ]


def pose(bank: Bank, blueprint: Blueprint) -> Problem:
    """Raises QbankError for an `include` that may not be drawn, or for missing `minutes`."""
    builder = _Builder(bank, blueprint)
    demands = list(builder.demands())
    if builder.findings:
        raise QbankError(findings=builder.findings)
    return Problem(builder.questions, builder.amounts["points"][1], builder.pools, demands)


def _whole_numbers(values: Sequence[Fraction]) -> tuple[int, list[int]]:
    scale = lcm(*{value.denominator for value in values})
    return scale, [value.numerator * (scale // value.denominator) for value in values]


class _Builder:
    def __init__(self, bank: Bank, blueprint: Blueprint) -> None:
        self.bank = bank
        self.blueprint = blueprint
        self.findings: list[Finding] = []
        pools = [section_pool(bank, blueprint, section) for section in blueprint.sections]
        self.questions = sorted({q for pool in pools for q in pool}, key=lambda q: q.id)
        self.index = {question.id: at for at, question in enumerate(self.questions)}
        self.pools = [frozenset(self.index[q.id] for q in pool) for pool in pools]
        none = Fraction(0)
        self.amounts: dict[Measure, tuple[int, list[int]]] = {
            "points": _whole_numbers([q.points for q in self.questions]),
            "minutes": _whole_numbers([q.minutes or none for q in self.questions]),
            "count": (1, [1] * len(self.questions)),
        }

    def demands(self) -> Iterator[Demand]:
        sections = list(enumerate(self.blueprint.sections))
        for number, plan in sections:
            points = plan.printed_points
            budget = Rule("points", points, points, Filter(), None, plan.span)
            yield self._demand("budget", budget, "", number, sorted(self.pools[number]))
        for number, plan in sections:
            for name in plan.include:
                yield from self._include(number, name, mention(plan.span, "include", name))
            for rule in plan.rules:
                yield from self._rule(rule, number, sorted(self.pools[number]))
        for rule in self.blueprint.rules:
            yield from self._rule(rule, None, range(len(self.questions)))
        yield from self._conflicts()

    def _demand(
        self, kind: Kind, rule: Rule, about: str, section: int | None, members: Sequence[int]
    ) -> Demand:
        scale, amounts = self.amounts[rule.measure]
        weights = {at: amounts[at] for at in members if amounts[at]}
        low = ceil((rule.low or 0) * scale)
        high = max(low, sum(weights.values())) if rule.high is None else floor(rule.high * scale)
        return Demand(kind, rule, about, section, weights, scale, low, high)

    def _include(self, section: int, name: str, span: Span) -> Iterator[Demand]:
        plan = self.blueprint.sections[section]
        if name in self.index and not can_offer(plan, question := self.bank.by_id[name]):
            each = counted(plan.points / (plan.choose or 1), "point")
            message = f"{name} is worth {exact(question.points)}, but each choice must be {each}"
            help = "students may only choose among questions of equal points"
            self.findings.append(Finding("blueprint-impossible", message, span, help))
        elif name in self.index:
            rule = Rule("count", _ONE, _ONE, Filter(), None, span)
            yield self._demand("include", rule, name, section, [self.index[name]])
        elif name in self.bank.by_id:
            message = f"{name} is secret, and this blueprint is not"
            help = "for a real exam, add `secret: true` to the blueprint"
            self.findings.append(Finding("include-secret", message, span, help))
        else:
            message = f"{name} is a draft, and drafts are never drawn"
            self.findings.append(Finding("include-draft", message, span, "remove its `draft`"))

    def _rule(self, rule: Rule, section: int | None, pool: Sequence[int]) -> Iterator[Demand]:
        covered = [at for at in pool if not rule.where or rule.where.matches(self.questions[at])]
        where = str(rule.where) if rule.where else ""
        groups = self._each(rule, rule.each, covered) if rule.each else {"": covered}
        if rule.measure == "minutes":
            self._check_minutes(rule, sorted({at for group in groups.values() for at in group}))
        for value, members in groups.items():
            about = ", ".join(filter(None, (value, where)))
            if rule.measure != "facility":
                yield self._demand("rule", rule, about, section, members)
            elif self._shares:
                yield from self._facility(rule, about, section, members)
        if rule.measure == "facility" and not self._shares:
            message = "this rule needs recorded results, and there are none for today's questions"
            help = "run `qbank mark EXAM --record` on an exam that has been sat, or remove the rule"
            self.findings.append(Finding("facility-missing", message, rule.span, help))

    @cached_property
    def _shares(self) -> dict[str, Fraction]:
        recorded = facilities(self.bank)
        return expected_shares(self.bank, recorded) if recorded else {}

    def _facility(
        self, rule: Rule, about: str, section: int | None, members: Sequence[int]
    ) -> Iterator[Demand]:
        """A mean keeps a bound if the margins, times their points, add up to 0 or more."""
        points = self.amounts["points"][1]
        for bound, sign in ((rule.low, 1), (rule.high, -1)):
            if bound is not None:
                margins = {at: self._shares[self.questions[at].id] - bound / 100 for at in members}
                weights = {at: points[at] * floor(sign * m * _FINE) for at, m in margins.items()}
                weights = {at: weight for at, weight in weights.items() if weight}
                most = sum(weight for weight in weights.values() if weight > 0)
                yield Demand("rule", rule, about, section, weights, _FINE, 0, most)

    def _each(self, rule: Rule, facet: str, covered: Sequence[int]) -> dict[str, list[int]]:
        groups: dict[str, tuple[str, list[int]]] = {}
        # `where: {concept: [a, b]}, each: concept` is not about their questions' other concepts.
        limits = [c for c in rule.where.conditions if c.facet == facet and facet != "topic"]
        for at in covered:
            values = FACETS[facet](self.questions[at])
            for value in values[:1] if facet == "topic" else values:
                if all(limit.accepts(value) for limit in limits):
                    groups.setdefault(value.casefold(), (f"{facet} {value}", []))[1].append(at)
        return dict(groups.values())

    def _check_minutes(self, rule: Rule, covered: Sequence[int]) -> None:
        lacking = [self.questions[at].id for at in covered if self.questions[at].minutes is None]
        if lacking:
            message = f"this rule counts minutes, which are missing on {some(lacking)}"
            help = "give each its `minutes`, or leave them out with `where`"
            self.findings.append(Finding("minutes-missing", message, rule.span, help))

    def _conflicts(self) -> Iterator[Demand]:
        for at, question in enumerate(self.questions):
            for name in question.conflicts:
                if self.index.get(name, at) != at:
                    rule = Rule("count", None, _ONE, Filter(), None, question.span)
                    about = f"{question.id} and {name}"
                    yield self._demand("conflict", rule, about, None, [at, self.index[name]])


def mention(near: Span, key: str, name: str) -> Span:
    """Where the list under `key` that is closest to `near` has `name`."""
    pattern = rf"\b{key} *:[^:]*?(?<![\w.-])({re.escape(name)})(?![\w.-])"
    found = re.finditer(pattern, near.source.text, re.IGNORECASE)
    best = min(found, key=lambda match: abs(match.start() - near.start), default=None)
    return Span(near.source, *best.span(1)) if best else near
